//! Asking a player for a command's next word.
//!
//! A *template* is a command with blanks, such as `damage {figures} {amount}`. The game says, with a
//! [`BlankPrompt`], how each blank is filled.

use crate::base::names::Keyword;
use crate::base::text::spaced;
use crate::base::{Id, Seat};

#[derive(Clone, Debug, PartialEq)]
pub struct BlankPrompt {
    pub prompt: String,
    pub input: Input,
    /// The seat whose secret the choices are.
    pub keeper: Option<Seat>,
    /// The secret is the mission's, and not one that the keeper has picked.
    pub is_from_the_book: bool,
    pub known: Option<Known>,
    /// A search also offers whatever is typed, as a name.
    pub takes_any_name: bool,
    /// The rows that the rules allow, where those are known. Any other can still be named.
    pub shortlist: Option<Vec<Choice>>,
}

/// An answer that goes without asking. A player who gives one all the same is still understood.
#[derive(Clone, Debug, PartialEq)]
pub enum Known {
    /// The template of one of the choices.
    Choice(String),
    /// The selected row if it is one of these, and otherwise the first.
    Acting(Vec<Id>),
    /// The same, where no other row could be meant.
    OnlyActing(Vec<Id>),
    /// It is still asked for, but this row is selected first.
    Likely(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// One row, by its label.
    Row,
    /// The marked rows, or else one row.
    MarkedRows,
    /// Any number of rows, each any number of times.
    RowList,
    /// One digit, or 0 and then any number.
    Amount,
    /// The same, with a minus before it to subtract.
    Change,
    /// One name or number, which may have spaces in it.
    Word,
    /// Text that is passed on as typed.
    Text,
    /// Nothing is asked: the blank stands for this template.
    Then(String),
    /// One key picks a choice.
    Keys(Vec<Choice>),
    /// Typing narrows the choices.
    Search(Vec<Choice>),
    /// The same, for choices that are listed the likeliest first, and stay so.
    Ranked(Vec<Choice>),
    /// A square of the map.
    Square(super::map::SquarePrompt),
}

impl BlankPrompt {
    pub fn new(prompt: impl Into<String>, input: Input) -> BlankPrompt {
        BlankPrompt {
            prompt: prompt.into(),
            input,
            keeper: None,
            is_from_the_book: false,
            known: None,
            takes_any_name: false,
            shortlist: None,
        }
    }

    /// Numbers the choices if there are few enough for one digit, and offers a search otherwise.
    pub fn pick(prompt: impl Into<String>, choices: impl IntoIterator<Item = Choice>) -> BlankPrompt {
        let choices: Vec<Choice> = choices.into_iter().collect();
        if choices.len() > 9 {
            return BlankPrompt::new(prompt, Input::Search(choices));
        }
        BlankPrompt::new(
            prompt,
            Input::Keys(choices.into_iter().zip('1'..='9').map(|(choice, key)| choice.on(key)).collect()),
        )
    }

    pub fn then(template: impl Into<String>) -> BlankPrompt {
        BlankPrompt::new("", Input::Then(template.into()))
    }

    /// One of a range of digits, each on its own key.
    pub fn digit(prompt: impl Into<String>, range: std::ops::RangeInclusive<u32>) -> BlankPrompt {
        let digits = range.filter_map(|digit| char::from_digit(digit, 10));
        BlankPrompt::new(prompt, Input::Keys(digits.map(|digit| Choice::new(digit, "").on(digit)).collect()))
    }

    /// A numbered menu of templates and their labels.
    pub fn menu<const N: usize>(prompt: &str, items: [(&str, &str); N]) -> BlankPrompt {
        BlankPrompt::pick(prompt, items.map(|(template, label)| Choice::new(template, label)))
    }

    pub fn keywords<K: Keyword>(prompt: impl Into<String>, keywords: &[K]) -> BlankPrompt {
        BlankPrompt::pick(prompt, keywords.iter().map(|keyword| Choice::word(keyword.word())))
    }

    pub fn knowing(self, known: Option<Known>) -> BlankPrompt {
        BlankPrompt { known, ..self }
    }

    /// Does not ask where there is just one choice.
    pub fn unless_alone(self) -> BlankPrompt {
        let known = match &self.input {
            Input::Keys(choices) if choices.len() == 1 => Some(Known::Choice(choices[0].template.clone())),
            _ => None,
        };
        self.knowing(known)
    }

    pub fn or_any_name(self) -> BlankPrompt {
        BlankPrompt { takes_any_name: true, ..self }
    }

    pub fn in_the_book_of(self, keeper: Seat) -> BlankPrompt {
        BlankPrompt { is_from_the_book: true, ..self.kept_by(keeper) }
    }

    pub fn kept_by(self, keeper: Seat) -> BlankPrompt {
        BlankPrompt { keeper: Some(keeper), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// What goes into the command. It may hold further blanks.
    pub template: String,
    pub label: String,
    pub detail: String,
    /// What it does, at more length than a list has room for.
    pub about: String,
    pub key: Option<char>,
    /// The heading that it stands under in a long list.
    pub topic: &'static str,
}

impl Choice {
    pub fn new(template: impl Into<String>, label: impl Into<String>) -> Choice {
        Choice { template: template.into(), label: label.into(), ..Choice::default() }
    }

    pub fn word(word: &str) -> Choice {
        Choice::new(word, spaced(word))
    }

    pub fn detail(self, detail: impl Into<String>) -> Choice {
        Choice { detail: detail.into(), ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Choice {
        Choice { about: about.into(), ..self }
    }

    pub fn on(self, key: char) -> Choice {
        Choice { key: Some(key), ..self }
    }
}
