//! What one seat may see of a game, in terms that no longer depend on which game it is.
//!
//! Each `present` module builds these values and the panes draw them. A secret is never in them to begin with.

mod blank;
mod dialog;
mod forecast;
mod offer;
mod present;
mod rich;

pub use blank::{BlankPrompt, Choice, Input};
pub use dialog::{Dialog, Face, Offer, OfferKey};
pub use forecast::{Forecast, Gain, percent};
pub use offer::{AbilityOffer, AbilityOffers};
pub use present::{Json, Log, Present, Wording, fields};
pub use rich::{Paint, Piece, Rich, Tone, heading, line, meter, pips, plain};

use crate::base::Id;
use crate::base::names::Keyword;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameView {
    pub title: String,
    pub tracker: Tracker,
    pub rows_title: &'static str,
    /// What this game calls a row's `strain`.
    pub strain_name: &'static str,
    pub rows: Vec<Row>,
    /// Shown in place of the rows, where a game has none just now.
    pub page: Vec<Rich>,
    /// The line of the page to keep in sight.
    pub page_focus: usize,
    pub panels: Vec<Panel>,
    pub dialog: Option<Dialog>,
    pub offers: AbilityOffers,
    /// The commands that matter most just now, for the bottom bar.
    pub hints: Vec<&'static str>,
    /// The seats that have secrets in this game.
    pub keepers: Vec<crate::base::Seat>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracker {
    /// 0 outside the rounds of a game.
    pub round: i32,
    pub limit: Option<i32>,
    /// The phase, and whose turn it is.
    pub status: Rich,
    /// Who is still to act.
    pub ready: Rich,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    ReadyTwice,
    Acting,
    Exhausted,
    #[default]
    Never,
}

/// A figure, unit or object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub id: Id,
    /// The key that picks it.
    pub label: Option<char>,
    /// What commands call it.
    pub name: String,
    pub title: String,
    /// Tells it from its like. It survives when the title must be cut.
    pub number: String,
    pub tone: Tone,
    pub readiness: Readiness,
    /// What is left, and the maximum.
    pub health: (i32, i32),
    /// What is suffered, and the limit.
    pub strain: Option<(i32, i32)>,
    pub tags: Vec<Tag>,
}

/// A condition, token or mark on a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub long: String,
    /// For when space is short.
    pub short: String,
    pub tone: Tone,
}

impl Tag {
    pub fn new(long: impl Into<String>, short: impl Into<String>, tone: Tone) -> Tag {
        Tag { long: long.into(), short: short.into(), tone }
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
    }

    pub fn mark(mark: &str) -> Tag {
        Tag::new(
            format!("\"{mark}\""),
            format!("\"{}\"", mark.chars().take(3).collect::<String>()),
            Tone::Plain,
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Rich>,
}

impl Panel {
    pub fn new(title: impl Into<String>, lines: Vec<Rich>) -> Panel {
        Panel { title: title.into(), lines }
    }
}
