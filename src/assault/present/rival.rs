//! The setup questions of a game against Holotable.

use crate::assault::field::rival::Difficulty;
use crate::base::Ruling;
use crate::base::names::Keyword;
use crate::setup::{Answers, WizardPage};
use crate::view::Choice;
use std::ops::ControlFlow::{self, Break, Continue};

/// `None` if people play both sides.
pub fn difficulty(answers: &Answers) -> Ruling<ControlFlow<Option<Difficulty>, WizardPage>> {
    let choices = [
        Choice::new("normal", "Normal").detail("weighs the odds, and uses all its cards"),
        Choice::new("easy", "Easy").detail("misjudges targets, and forgets half its abilities"),
        Choice::new("hard", "Hard").detail("also times its groups, and saves for dear ones"),
    ];
    Ok(match answers.one("difficulty") {
        _ if !answers.has_a_rival => Break(None),
        Some(typed) => Break(Some(Difficulty::parse(typed, "difficulty")?)),
        None => Continue(WizardPage::one(
            "difficulty",
            "Difficulty",
            "Holotable keeps to the printed rules at each.",
            choices,
        )),
    })
}

pub fn board_page() -> WizardPage {
    let choices = [
        Choice::new("no", "On our own table").detail("Holotable gives orders, and you move its figures"),
        Choice::new("yes", "On Holotable's board").detail("it moves and attacks by itself"),
    ];
    WizardPage::one("board", "Board", "Where do the figures stand?", choices)
}
