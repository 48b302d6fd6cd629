//! What a player can be asked: a command's next word, or the answer to an open question.
//!
//! A *template* is a command with blanks, such as `damage {figures} {amount}`. The game says, with an
//! [`Ask`], how each blank is filled.

use super::Rich;
use crate::base::names::Keyword;
use crate::base::{Id, Seat};

#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub prompt: String,
    pub input: Input,
    /// The seat whose secret the choices are.
    pub keeper: Option<Seat>,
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
}

impl Ask {
    pub fn new(prompt: impl Into<String>, input: Input) -> Ask {
        Ask { prompt: prompt.into(), input, keeper: None }
    }

    /// Numbers the choices if there are few enough for one digit, and offers a search otherwise.
    pub fn pick(prompt: impl Into<String>, choices: impl IntoIterator<Item = Choice>) -> Ask {
        let choices: Vec<Choice> = choices.into_iter().collect();
        if choices.len() > 9 {
            return Ask::new(prompt, Input::Search(choices));
        }
        Ask::new(
            prompt,
            Input::Keys(choices.into_iter().zip('1'..='9').map(|(choice, key)| choice.on(key)).collect()),
        )
    }

    pub fn then(template: impl Into<String>) -> Ask {
        Ask::new("", Input::Then(template.into()))
    }

    /// One of a range of digits, each on its own key.
    pub fn digit(prompt: impl Into<String>, range: std::ops::RangeInclusive<u32>) -> Ask {
        let digits = range.filter_map(|digit| char::from_digit(digit, 10));
        Ask::new(prompt, Input::Keys(digits.map(|digit| Choice::new(digit, "").on(digit)).collect()))
    }

    /// A numbered menu of templates and their labels.
    pub fn menu<const N: usize>(prompt: &str, items: [(&str, &str); N]) -> Ask {
        Ask::pick(prompt, items.map(|(template, label)| Choice::new(template, label)))
    }

    pub fn keywords<K: Keyword>(prompt: impl Into<String>, keywords: &[K]) -> Ask {
        Ask::pick(prompt, keywords.iter().map(|keyword| Choice::word(keyword.word())))
    }

    pub fn kept_by(self, keeper: Seat) -> Ask {
        Ask { keeper: Some(keeper), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// What goes into the command. It may hold further blanks.
    pub template: String,
    pub label: String,
    pub detail: String,
    pub key: Option<char>,
}

impl Choice {
    pub fn new(template: impl Into<String>, label: impl Into<String>) -> Choice {
        Choice { template: template.into(), label: label.into(), ..Choice::default() }
    }

    pub fn word(word: &str) -> Choice {
        Choice::new(word, word)
    }

    pub fn detail(self, detail: impl Into<String>) -> Choice {
        Choice { detail: detail.into(), ..self }
    }

    pub fn on(self, key: char) -> Choice {
        Choice { key: Some(key), ..self }
    }
}

/// The first open question.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    pub id: Id,
    /// Its name in JSON.
    pub kind: &'static str,
    /// Who is being waited for; `None` if either side may answer.
    pub owner: Option<Seat>,
    pub title: String,
    pub lines: Vec<Rich>,
    pub forecast: Option<super::Forecast>,
    /// What is being asked, where the title does not say.
    pub prompt: String,
    pub faces: Vec<Face>,
    pub offers: Vec<Offer>,
}

/// One side of a die, drawn so that it can be matched to the die on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub key: char,
    pub text: String,
    pub foot: String,
    pub tone: super::Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Char(char),
    Enter,
    Esc,
}

/// A key that a question offers. It outranks the key's usual meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub trigger: Trigger,
    /// Empty if the dialog's own lines show the key.
    pub label: String,
    pub template: String,
}

impl Dialog {
    pub fn asking(
        kind: &'static str,
        owner: Option<Seat>,
        title: impl Into<String>,
        text: impl Into<String>,
        offers: Vec<Offer>,
    ) -> Dialog {
        Dialog {
            kind,
            owner,
            title: title.into(),
            lines: vec![super::line(text)],
            offers,
            ..Dialog::default()
        }
    }

    /// Adds what Enter does.
    pub fn or(mut self, label: &str, template: &str) -> Dialog {
        self.offers.push(Offer::enter(label, template));
        self
    }
}

impl Offer {
    /// Gives labelled templates the keys 1, 2, 3 and so on.
    pub fn numbered<L: Into<String>, T: Into<String>>(items: impl IntoIterator<Item = (L, T)>) -> Vec<Offer> {
        items
            .into_iter()
            .zip('1'..='9')
            .map(|((label, template), key)| Offer::key(key, label, template))
            .collect()
    }

    /// The digits from 0 to `most`, under one label. Each takes the place of the `#` in the template.
    pub fn digits(most: i32, label: &str, template: &str) -> Vec<Offer> {
        let most = most.clamp(0, 9);
        let label = |key: char| if key == '0' { format!("to {most}: {label}") } else { String::new() };
        ('0'..='9')
            .take(most as usize + 1)
            .map(|key| Offer::key(key, label(key), template.replace('#', &key.to_string())))
            .collect()
    }

    pub fn key(key: char, label: impl Into<String>, template: impl Into<String>) -> Offer {
        Offer { trigger: Trigger::Char(key), label: label.into(), template: template.into() }
    }

    pub fn enter(label: impl Into<String>, template: impl Into<String>) -> Offer {
        Offer { trigger: Trigger::Enter, label: label.into(), template: template.into() }
    }

    pub fn esc(label: impl Into<String>, template: impl Into<String>) -> Offer {
        Offer { trigger: Trigger::Esc, label: label.into(), template: template.into() }
    }
}
