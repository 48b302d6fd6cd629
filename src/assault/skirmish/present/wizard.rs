//! The questions with which the start screen sets up a skirmish.

use crate::assault::army::{Army, present::new_builder};
use crate::assault::present::rival;
use crate::assault::skirmish::{MissionChoice, SkirmishSetup, both_have_decks};
use crate::base::Seat;
use crate::base::{Refusal, Ruling};
use crate::content::Library;
use crate::content::card_sets::OFFICIAL;
use crate::setup::army_page;
use crate::setup::{Answers, WizardPage};
use crate::view::Choice;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

const ROTATION: &str = "rotation of maps";
const ON_THE_BOARD: &str = "on the board";
const OTHER_CARDS: &str = "another card set";

const BOARD_PAGE: &str = "mission on the board";

fn mission_page(name: &'static str, armies: &[Army; 2], library: &Library) -> WizardPage {
    let named = library
        .owned_skirmishes()
        .map(|mission| Choice::new(&mission.id, &mission.name).detail(&mission.map));
    let set = if armies[0].card_set.is_empty() { OFFICIAL } else { &armies[0].card_set };
    let choices = [
        Choice::new("random", "Draw one at random"),
        Choice::new("", "No mission").detail("a plain tracker"),
        Choice::new(ROTATION, "Draw one from a rotation").detail("pick its maps"),
    ];
    let first = [
        (name == "mission")
            .then(|| Choice::new(OTHER_CARDS, "Choose the card set first").detail(format!("now {set}"))),
        (name != BOARD_PAGE).then(|| {
            Choice::new(ON_THE_BOARD, "Play on Holotable's board")
                .detail("with positions; then pick the mission")
        }),
    ];
    let choices = choices.into_iter().filter(|choice| name != BOARD_PAGE || !choice.template.is_empty());
    let choices = choices.chain(first.into_iter().flatten()).chain(named);
    WizardPage::one(name, "Mission", "A random one is shown once the initiative is chosen.", choices)
}

pub fn next(answers: &Answers, library: &Library) -> Ruling<ControlFlow<SkirmishSetup, WizardPage>> {
    let mut lists = ["", ""];
    for (list, (name, title)) in lists.iter_mut().zip(match answers.has_a_rival {
        true => [("p1", "Your army"), ("p2", "Holotable's army")],
        false => [("p1", "Army of P1"), ("p2", "Army of P2")],
    }) {
        let Some(answer) = answers.one(name) else {
            return Ok(Continue(army_page(name, title, new_builder, library)));
        };
        *list = answer;
    }
    let [first, second] = Army::parse_pair(lists, answers.one("cards"), library)?
        .map(|army| army.map_err(|faults| Refusal::Input(faults.join(" ").into())));
    let armies = [first?, second?];
    let page = if answers.one("mission") == Some(OTHER_CARDS) { "mission after cards" } else { "mission" };
    if page != "mission" && answers.one("cards").is_none() {
        let sets = library.card_sets().map(|set| Choice::new(&set.id, &set.name).about(&set.note));
        let choices = [Choice::new(OFFICIAL, "Official").detail("as printed")].into_iter().chain(sets);
        return Ok(Continue(WizardPage::one("cards", "Card set", "Both armies play with it.", choices)));
    }
    let difficulty = match rival::difficulty(answers)? {
        Continue(page) => return Ok(Continue(page)),
        Break(difficulty) => difficulty,
    };
    let has_board = answers.has_a_rival || answers.one(page) == Some(ON_THE_BOARD);
    let page = if has_board { BOARD_PAGE } else { page };
    let mission = match (answers.one(page), answers.all("maps")) {
        (None, _) => return Ok(Continue(mission_page(page, &armies, library))),
        (Some(ROTATION), Some(maps)) => MissionChoice::rotation(maps, library)?,
        (Some(ROTATION), None) => {
            let maps: BTreeSet<&String> = library.owned_skirmishes().map(|mission| &mission.map).collect();
            let (count, choices) = (maps.len(), maps.into_iter().map(|map| Choice::new(map, map)));
            let help = "One of the missions on these maps is drawn.";
            return Ok(Continue(WizardPage::one("maps", "Rotation", help, choices).taking(1..=count)));
        }
        (Some(typed), _) => MissionChoice::named(typed, |id| library.skirmish(id))?,
    };
    let decks = answers.one("decks");
    if decks.is_none() && !answers.has_a_rival && both_have_decks(&armies) {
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
        mission,
        players: Default::default(),
        armies,
        initiative: None,
        holds_decks: decks == Some("held"),
        has_board,
        rival: difficulty.map(|difficulty| (Seat::P2, difficulty)),
    }))
}
