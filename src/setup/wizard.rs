//! The questions that set a game up.
//!
//! A mode's setup is a function of the answers so far, so going back is forgetting the last answer.

use super::NewArmyBuilder;
use crate::view::Choice;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct WizardPage {
    /// The answer is filed under this name.
    pub name: &'static str,
    pub title: String,
    pub help: String,
    pub choices: Vec<Choice>,
    /// How many picks make an answer.
    pub count: RangeInclusive<usize>,
    /// One choice may be picked several times.
    pub repeats: bool,
    /// Who must look away while it is answered.
    pub hidden_from: Option<&'static str>,
    /// The choice `BUILD_ARMY` opens the army builder on this, and its list becomes the answer.
    pub builder: Option<NewArmyBuilder>,
}

impl WizardPage {
    pub fn one(
        name: &'static str,
        title: &str,
        help: impl Into<String>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> WizardPage {
        let choices = choices.into_iter().collect();
        WizardPage {
            name,
            title: title.into(),
            help: help.into(),
            choices,
            count: 1..=1,
            repeats: false,
            hidden_from: None,
            builder: None,
        }
    }

    pub fn taking(self, count: RangeInclusive<usize>) -> WizardPage {
        WizardPage { count, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Answers {
    given: Vec<(&'static str, Vec<String>)>,
    /// Holotable is to play one side.
    pub has_a_rival: bool,
}

impl Answers {
    pub fn new(has_a_rival: bool) -> Answers {
        Answers { given: Vec::new(), has_a_rival }
    }

    pub fn push(&mut self, name: &'static str, picks: Vec<String>) {
        self.given.push((name, picks));
    }

    pub fn pop(&mut self) -> Option<Vec<String>> {
        self.given.pop().map(|(_, picks)| picks)
    }

    pub fn all(&self, name: &str) -> Option<&[String]> {
        self.given.iter().find(|(asked, _)| *asked == name).map(|(_, picks)| picks.as_slice())
    }

    pub fn one(&self, name: &str) -> Option<&str> {
        self.all(name).map(|picks| picks.first().map_or("", String::as_str))
    }
}
