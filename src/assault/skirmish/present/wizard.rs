//! The questions with which the start screen sets up a skirmish.

use crate::assault::army::{Army, present::new_builder};
use crate::assault::skirmish::{MissionChoice, SkirmishSetup};
use crate::base::{Refusal, Ruling};
use crate::content::Library;
use crate::setup::army_page;
use crate::setup::{Answers, WizardPage};
use crate::view::Choice;
use std::ops::ControlFlow::{self, Break, Continue};

pub fn next(answers: &Answers, library: &Library) -> Ruling<ControlFlow<SkirmishSetup, WizardPage>> {
    let mut armies = [Army::default(), Army::default()];
    for (army, (name, title)) in armies.iter_mut().zip([("p1", "Army of P1"), ("p2", "Army of P2")]) {
        let Some(list) = answers.one(name) else {
            return Ok(Continue(army_page(name, title, new_builder, library)));
        };
        *army = Army::parse(list, library).map_err(|faults| Refusal::Input(faults.join(" ").into()))?;
    }
    let Some(mission) = answers.one("mission") else {
        let mut missions: Vec<_> = library.owned_skirmishes().collect();
        missions.sort_by_key(|mission| mission.outline);
        let named = missions.into_iter().map(|mission| {
            Choice::new(&mission.id, &mission.name).detail(format!(
                "{}, {}",
                mission.map,
                if mission.outline { "outline" } else { "scripted" }
            ))
        });
        let choices = [
            Choice::new("random", "Draw one at random"),
            Choice::new("", "No mission").detail("a plain tracker"),
        ]
        .into_iter()
        .chain(named);
        return Ok(Continue(WizardPage::one(
            "mission",
            "Mission",
            "An outline offers its scoring only: the card decides.",
            choices,
        )));
    };
    let decks = answers.one("decks");
    if decks.is_none() && armies.iter().all(|army| !army.commands.is_empty()) {
        let choices = [
            Choice::new("real", "The real cards").detail("the log reminds you to draw"),
            Choice::new("held", "Holotable holds them").detail("shuffled, with secret hands"),
        ];
        return Ok(Continue(WizardPage::one(
            "decks",
            "Command decks",
            "Who keeps the Command cards?",
            choices,
        )));
    }
    Ok(Break(SkirmishSetup {
        mission: MissionChoice::named(mission, |id| library.skirmish(id))?,
        armies,
        initiative: None,
        holds_decks: decks == Some("held"),
    }))
}
