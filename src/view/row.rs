//! A figure, unit or object, as the dashboard lists it.

use super::{Paint, Tone};
use crate::base::names::Keyword;
use crate::base::{Id, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    ReadyTwice,
    Acting,
    Exhausted,
    #[default]
    Never,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub id: Id,
    /// The key that picks it.
    pub label: Option<char>,
    /// What commands call it.
    pub name: String,
    pub title: String,
    /// What players call it for short, without its rank. It is empty if the data has no such name.
    pub short: String,
    /// Tells it from its like. It survives when the title must be shortened.
    pub number: String,
    /// An object has neither.
    pub side: Option<Seat>,
    pub group: Option<Id>,
    pub readiness: Readiness,
    /// What is left, and the maximum.
    pub health: (i32, i32),
    /// What is suffered, and the limit.
    pub strain: Option<(i32, i32)>,
    pub tags: Vec<Tag>,
}

impl Row {
    pub fn tone(&self) -> Tone {
        self.side.map_or(Tone::Plain, Tone::Side)
    }

    pub fn full_title(&self) -> String {
        if self.number.is_empty() { self.title.clone() } else { format!("{} {}", self.title, self.number) }
    }

    /// Whether it is elite, and the name on its card.
    pub fn rank_and_name(&self) -> (bool, &str) {
        self.title.strip_prefix("Elite ").map_or((false, &self.title), |name| (true, name))
    }

    pub fn is_grouped_with(&self, other: &Row) -> bool {
        // Like objects stand together as a group's figures do.
        let are_like_objects = self.side.is_none() && other.side.is_none() && self.title == other.title;
        (self.group.is_some() && self.group == other.group) || are_like_objects
    }

    pub fn is_foe_of(&self, other: &Row) -> bool {
        self.side.is_some() && self.side == other.side.map(Seat::opponent)
    }
}

/// A condition, token or mark on a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub long: String,
    /// For when space is short.
    pub short: String,
    pub tone: Tone,
    /// Every figure of the group has it.
    pub is_shared: bool,
}

impl Tag {
    pub fn new(long: impl Into<String>, short: impl Into<String>, tone: Tone) -> Tag {
        Tag { long: long.into(), short: short.into(), tone, is_shared: false }
    }

    pub fn shared(self) -> Tag {
        Tag { is_shared: true, ..self }
    }

    /// A group's ID sticker, in its own colour if it names one.
    pub fn sticker(sticker: &str) -> Tag {
        let paint = Paint::ALL.iter().find(|paint| sticker.to_lowercase().contains(paint.word()));
        let short: String = sticker.chars().take(3).collect();
        Tag::new(
            format!("({sticker})"),
            format!("({short})"),
            paint.map_or(Tone::Plain, |paint| Tone::Paint(*paint)),
        )
        .shared()
    }

    pub fn mark(mark: &str) -> Tag {
        Tag::new(
            format!("\"{mark}\""),
            format!("\"{}\"", mark.chars().take(3).collect::<String>()),
            Tone::Plain,
        )
    }
}
