//! The pending decision, as a seat is shown it.

use super::{Face, Rich};
use crate::base::{Id, Seat};
use crate::engine::Pending;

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
    pub fight: Option<Fight>,
    /// Why Enter may be a slip just now. A dashboard says so first, and goes on at the second Enter if that is on offer.
    pub caution: Option<String>,
}

/// An attack, for a pane that shows its two figures itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fight {
    /// `None` if it is no figure that attacks.
    pub attacker: Option<Id>,
    pub target: Id,
    /// The weapon and the range.
    pub how: String,
    /// The first of the dialog's lines, with icons for its words, if it has any.
    pub dice_in_icons: Option<Rich>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKey {
    Char(char),
    Enter,
    Esc,
}

/// A key that a question offers. It outranks the key's usual meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub key: OfferKey,
    /// Empty if the dialog's own lines show the key.
    pub label: String,
    pub template: String,
    /// The one side whose screen has it, if it is not for both.
    pub side: Option<Seat>,
}

impl Dialog {
    pub fn asking(
        kind: &'static str,
        title: impl Into<String>,
        text: impl Into<String>,
        offers: Vec<Offer>,
    ) -> Dialog {
        Dialog { kind, title: title.into(), lines: vec![super::line(text)], offers, ..Dialog::default() }
    }

    /// Takes its id and its owner from the decision that it shows.
    pub fn of<D>(self, pending: &Pending<D>) -> Dialog {
        Dialog { id: pending.id, owner: pending.owner, ..self }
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
        Offer { key: OfferKey::Char(key), label: label.into(), template: template.into(), side: None }
    }

    pub fn only_for(self, side: Option<Seat>) -> Offer {
        Offer { side, ..self }
    }

    pub fn enter(label: impl Into<String>, template: impl Into<String>) -> Offer {
        Offer { key: OfferKey::Enter, label: label.into(), template: template.into(), side: None }
    }

    pub fn esc(label: impl Into<String>, template: impl Into<String>) -> Offer {
        Offer { key: OfferKey::Esc, label: label.into(), template: template.into(), side: None }
    }
}
