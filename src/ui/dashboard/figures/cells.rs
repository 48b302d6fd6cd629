//! The words and signs of a figure, in as much detail as its place has room for.

use crate::ui::draw::text;
use crate::view::{Piece, Readiness, Rich, Row, Tag, Tone, meter, pips};

const ELITE: char = '★';

/// A figure's part in the attack under way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Target,
}

impl Role {
    pub fn sign(self) -> Piece {
        match self {
            Role::Attacker => Tone::Key.of("▶"),
            Role::Target => Tone::Bad.of("◎"),
        }
    }
}

/// The longest name that fits, or else the shortest. Only a player's own long word is ever cut.
pub fn name(row: &Row, number: &str, room: usize) -> String {
    let numbered = |name: &str| if number.is_empty() { name.into() } else { format!("{name} {number}") };
    let whole: String = numbered(&row.title);
    if text::columns(&whole) <= room {
        return whole;
    }
    let (is_elite, printed) = row.rank_and_name();
    let ranked = |name: &str| numbered(&if is_elite { format!("{ELITE}{name}") } else { name.into() });
    match ranked(printed) {
        name if text::columns(&name) <= room => name,
        _ if row.short.is_empty() => ranked(&whole_words(printed, room.saturating_sub(number.len() + 1))),
        _ => ranked(&row.short),
    }
}

/// The end of a name says most: a noun, or the number that its player gave it.
fn whole_words(name: &str, room: usize) -> String {
    let room = room.max(crate::content::titles::LONGEST_SHORT_NAME);
    let mut ends = std::iter::once(name).chain(name.match_indices(' ').map(|(index, _)| &name[index + 1..]));
    let is_telling = |end: &&str| text::columns(end) <= room && end.contains(char::is_alphabetic);
    ends.find(is_telling).map_or_else(|| text::cut(name, room), String::from)
}

pub fn name_tone(row: &Row) -> Tone {
    if row.readiness == Readiness::Exhausted || row.health.0 == 0 { Tone::Muted } else { row.tone() }
}

pub fn readiness(row: &Row) -> Piece {
    match row.readiness {
        Readiness::Ready => row.tone().of("●"),
        Readiness::ReadyTwice => row.tone().of("2"),
        Readiness::Acting => Tone::Key.of("▶"),
        Readiness::Exhausted => Tone::Muted.of("○"),
        Readiness::Never => Tone::Plain.of(" "),
    }
}

fn meter_tone((left, maximum): (i32, i32)) -> Tone {
    match left * 4 / maximum.max(1) {
        ..=0 => Tone::Bad,
        1 => Tone::Warning,
        _ => Tone::Good,
    }
}

/// A number is in the terminal's own ink, which is legible on any background, unless it is nearly gone.
pub fn health_tone(row: &Row) -> Tone {
    match row.health {
        (left, maximum) if left == maximum => Tone::Plain,
        (left, maximum) if left * 3 <= maximum => Tone::Bad,
        _ => Tone::Strong,
    }
}

pub fn health(row: &Row) -> String {
    format!("{}/{}", row.health.0, row.health.1)
}

fn strain(row: &Row, is_tight: bool) -> Option<Piece> {
    let (strain, limit) = row.strain?;
    let shown = if is_tight && limit > 3 { format!("◆{strain}/{limit}") } else { pips(strain, limit) };
    Some(if strain > 0 { Tone::Warning } else { Tone::Muted }.of(format!(" {shown}")))
}

pub fn strain_width(row: &Row) -> usize {
    strain(row, false).map_or(0, |strain| text::columns(&strain.text))
}

fn long_tags(row: &Row) -> impl Iterator<Item = Piece> {
    row.tags.iter().map(|tag| tag.tone.of(format!(" {}", tag.long)))
}

/// Run together, after one space.
pub fn tight_tags<'a>(tags: impl Iterator<Item = &'a Tag>) -> impl Iterator<Item = Piece> {
    tags.enumerate()
        .map(|(index, tag)| tag.tone.of(format!("{}{}", if index == 0 { " " } else { "" }, tag.short)))
}

/// What follows the Health. The meter gives way first, since the number says the same.
pub fn tail(row: &Row, room: usize, meter_width: usize, strain_width: usize) -> Rich {
    let gap = " ".repeat(1 + strain_width.saturating_sub(self::strain_width(row)));
    let bar = || {
        [Tone::Plain.of(&gap)].into_iter().chain(meter(
            row.health.0,
            row.health.1,
            meter_width,
            meter_tone(row.health),
        ))
    };
    let short = || row.tags.iter().map(|tag| tag.tone.of(format!(" {}", tag.short)));
    let way = |detail: u8| -> Rich {
        let strain = strain(row, detail == 0).into_iter();
        match detail {
            3 => strain.chain(bar()).chain(long_tags(row)).collect(),
            2 => strain.chain(long_tags(row)).collect(),
            1 => strain.chain(short()).collect(),
            _ => strain.chain(tight_tags(row.tags.iter())).collect(),
        }
    };
    text::first_fitting((0..=2 + u8::from(meter_width > 0)).rev().map(way), room)
}

/// All that a row could say.
pub fn in_full(row: &Row) -> Rich {
    let lead = [
        Tone::Strong.of(format!("{} ", row.label.unwrap_or(' '))),
        row.tone().of(row.full_title()),
        health_tone(row).of(format!(" {}", health(row))),
    ];
    lead.into_iter().chain(strain(row, false)).chain(long_tags(row)).collect()
}
