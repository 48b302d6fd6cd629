//! Measuring, cutting and wrapping marked text.

use crate::view::{Piece, Rich, Tone};
use std::borrow::Cow;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How far the later lines of a wrapped line are indented.
const HANG: usize = 2;

pub fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

pub fn width(line: &[Piece]) -> usize {
    line.iter().map(|piece| columns(&piece.text)).sum()
}

/// Splits text after as much of it as fits in `room` columns.
fn split_at_column(text: &str, room: usize) -> (&str, &str) {
    let mut used = 0;
    let end = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > room
    });
    text.split_at(end.map_or(text.len(), |(index, _)| index))
}

/// Drops about `count` columns from the start. Returns how many went, and what is left.
pub fn skip_columns(text: &str, count: usize) -> (usize, &str) {
    let (gone, rest) = split_at_column(text, count);
    (columns(gone), rest)
}

pub fn cut(text: &str, room: usize) -> String {
    match room {
        _ if columns(text) <= room => text.into(),
        0 => String::new(),
        _ => format!("{}…", split_at_column(text, room - 1).0),
    }
}

/// Text of exactly `room` columns.
pub fn pad(text: &str, room: usize) -> String {
    let text = cut(text, room);
    let spaces = room.saturating_sub(columns(&text));
    text + &" ".repeat(spaces)
}

/// The line, or its start and an ellipsis.
pub fn fit(line: &[Piece], room: usize) -> Cow<'_, [Piece]> {
    if width(line) <= room {
        return Cow::Borrowed(line);
    }
    let (mut fitted, mut left) = (Rich::new(), room);
    for piece in line {
        if columns(&piece.text) >= left {
            fitted.push(piece.tone.of(cut(&format!("{} ", piece.text), left)));
            break;
        }
        left -= columns(&piece.text);
        fitted.push(piece.clone());
    }
    Cow::Owned(fitted)
}

/// Breaks a line between words, and a word that is too long anywhere.
pub fn wrap(line: &[Piece], room: usize) -> Vec<Rich> {
    if width(line) <= room || room <= 2 * HANG {
        return vec![line.to_vec()];
    }
    let (mut lines, mut current, mut used) = (Vec::new(), Rich::new(), 0);
    for (tone, mut word) in
        line.iter().flat_map(|piece| piece.text.split_inclusive(' ').map(|word| (piece.tone, word)))
    {
        while used + columns(word.trim_end()) > room {
            if used <= HANG || columns(word.trim_end()) > room - HANG {
                let (head, tail) = split_at_column(word, room.saturating_sub(used));
                current.push(tone.of(head));
                word = tail;
            }
            lines.push(trimmed(std::mem::replace(&mut current, vec![Tone::Plain.of(" ".repeat(HANG))])));
            used = HANG;
        }
        used += columns(word);
        match current.last_mut() {
            Some(last) if last.tone == tone => last.text.push_str(word),
            _ => current.push(tone.of(word)),
        }
    }
    lines.push(trimmed(current));
    lines
}

fn trimmed(mut line: Rich) -> Rich {
    while let Some(last) = line.last_mut() {
        last.text.truncate(last.text.trim_end().len());
        if !last.text.is_empty() {
            break;
        }
        line.pop();
    }
    line
}

pub fn wrap_all(lines: &[Rich], room: usize) -> Vec<Rich> {
    lines.iter().flat_map(|line| wrap(line, room)).collect()
}

/// Sets items side by side, starting a new line where the next does not fit.
pub fn flow(items: impl IntoIterator<Item = Rich>, room: usize) -> Vec<Rich> {
    let mut lines: Vec<Rich> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if width(line) + 2 + width(&item) <= room => {
                line.push(Tone::Plain.of("  "));
                line.extend(item);
            }
            _ => lines.push(item),
        }
    }
    lines
}

/// The first of these that fits, or else the last.
pub fn first_fitting(ways: impl IntoIterator<Item = Rich>, room: usize) -> Rich {
    let mut last = Rich::new();
    for way in ways {
        if width(&way) <= room {
            return way;
        }
        last = way;
    }
    last
}
