//! Text that is marked by meaning. The theme decides what each meaning looks like.

use crate::base::{Seat, keywords};

keywords! {
    /// A colour that something on the table really has.
    pub enum Paint {
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
        Purple = "purple",
        Black = "black",
        White = "white",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Strong,
    Good,
    Bad,
    Warning,
    Info,
    Secret,
    Key,
    Side(Seat),
    /// A side's colour, for a heading.
    SideName(Seat),
    /// A side's colour as the background. The watch seat's has no colour.
    Chip(Seat),
    Paint(Paint),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub tone: Tone,
}

/// One line.
pub type Rich = Vec<Piece>;

impl Tone {
    pub fn of(self, text: impl Into<String>) -> Piece {
        Piece { text: text.into(), tone: self }
    }
}

pub fn line(text: impl Into<String>) -> Rich {
    vec![Tone::Plain.of(text)]
}

pub fn heading(text: impl Into<String>) -> Rich {
    vec![Tone::Strong.of(text)]
}

pub fn plain(line: &[Piece]) -> String {
    line.iter().map(|piece| piece.text.as_str()).collect()
}

/// A bar that is full only at the maximum, and empty only at nothing.
pub fn meter(value: i32, maximum: i32, width: usize, tone: Tone) -> [Piece; 2] {
    let share = value.max(0) as usize * width / maximum.max(1) as usize;
    let filled = share.max(usize::from(value > 0)).min(width);
    [tone.of("▇".repeat(filled)), Tone::Muted.of("░".repeat(width - filled))]
}

/// Tokens drawn one by one, or as a figure where they are too many to count at a glance.
pub fn pips(value: i32, maximum: i32) -> String {
    if maximum > 6 || value > maximum {
        return format!("◆{value}/{maximum}");
    }
    (0..maximum).map(|index| if index < value { '◆' } else { '◇' }).collect()
}
