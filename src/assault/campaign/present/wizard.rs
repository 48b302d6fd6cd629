//! The questions with which the start screen sets up a campaign.

use crate::assault::campaign::CampaignSetup;
use crate::assault::campaign::setup::AGENDA_SETS;
use crate::assault::mission::present::wizard::heroes_page;
use crate::assault::present::rival;
use crate::base::text::{joined, title_case};
use crate::base::{Ruling, names};
use crate::content::Library;
use crate::content::script::MissionKind;
use crate::setup::{Answers, WizardPage};
use crate::view::Choice;
use std::ops::ControlFlow::{self, Break, Continue};

pub fn next(answers: &Answers, library: &Library) -> Ruling<ControlFlow<CampaignSetup, WizardPage>> {
    let collection = library.collection();
    let Some(log) = answers.one("campaign") else {
        let logs = library.campaigns().values().filter(|log| collection.owns(&log.id));
        let choices = logs.map(|log| {
            Choice::new(&log.id, &log.name).detail(if log.head_start.is_some() {
                "mini campaign"
            } else {
                "full campaign"
            })
        });
        let help = if collection.0.is_empty() {
            "Every box counts as owned. If not, go back and set your Collection first."
        } else {
            "It keeps your collection as that is now."
        };
        return Ok(Continue(WizardPage::one("campaign", "Campaign", help, choices)));
    };
    let log = names::resolve(log, "campaign", library.campaigns())?.clone();
    let Some(heroes) = answers.all("heroes") else { return Ok(Continue(heroes_page(library))) };
    let difficulty = match rival::difficulty(answers)? {
        Continue(page) => return Ok(Continue(page)),
        Break(difficulty) => difficulty,
    };
    let Some(class) = answers.one("class") else {
        let classes =
            library.classes().values().filter(|class| collection.owns(&class.product)).map(|class| {
                Choice::new(&class.id, &class.name).detail(library.product_title(&class.product))
            });
        return Ok(Continue(WizardPage::one(
            "class",
            "Imperial class",
            if answers.has_a_rival {
                "The Class deck that the Empire plays with."
            } else {
                "The Imperial player picks one Class deck."
            },
            answers.has_a_rival.then(|| Choice::new("", "Holotable picks it")).into_iter().chain(classes),
        )));
    };
    let mut setup = CampaignSetup {
        log,
        heroes: heroes.iter().map(|id| library.hero(id)).collect::<Ruling<_>>()?,
        class: (!class.is_empty())
            .then(|| names::resolve(class, "class", library.classes()).cloned())
            .transpose()?,
        difficulty,
        collection,
        ..CampaignSetup::default()
    };
    let Some(sets) = answers.all("agendas").or(answers.has_a_rival.then_some(&[])) else {
        let sets = setup
            .agenda_sets(library)
            .into_iter()
            .filter(|(_, (_, bar))| bar.is_none())
            .map(|(id, (name, _))| Choice::new(id, name));
        let step = WizardPage::one(
            "agendas",
            "Agenda sets",
            format!("The Imperial player picks {AGENDA_SETS}. Any left unpicked are drawn at random."),
            sets,
        );
        return Ok(Continue(WizardPage {
            hidden_from: Some("Rebel players"),
            ..step.taking(0..=AGENDA_SETS)
        }));
    };
    let green = answers.all("green");
    if green.is_none() && setup.log.green > 0 {
        let missions = setup.side_missions(MissionKind::Ally, library).into_iter().map(|script| {
            Choice::new(&script.id, &script.name).detail(joined(
                script.rewards.rebel_win.allies.iter().map(|id| {
                    library.cards().get(id).map_or_else(|| title_case(id), |card| card.full_title())
                }),
                ", ",
            ))
        });
        let help = format!("The Rebels pick {}. Any left unpicked are drawn at random.", setup.log.green);
        return Ok(Continue(
            WizardPage::one("green", "Green side missions", help, missions)
                .taking(0..=setup.log.green as usize),
        ));
    }
    let Some(start) = answers.one("start") else {
        let choices = [
            Choice::new("fresh", "From the beginning"),
            Choice::new("join", "We have begun on paper").detail("enter the log so far"),
            Choice::new("outlines", "From the beginning, by the book")
                .detail("events are named, and you read what they do"),
            Choice::new("board", "From the beginning, on Holotable's board").detail("with positions"),
        ];
        return Ok(Continue(WizardPage::one("start", "Start", "Where does the campaign stand?", choices)));
    };
    (setup.agenda_sets, setup.green, setup.joining) =
        (sets.into(), green.unwrap_or_default().into(), start == "join");
    (setup.outlines, setup.has_board) = (start == "outlines", start == "board");
    Ok(Break(setup))
}
