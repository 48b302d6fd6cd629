//! A frame as one number for each cell. That is a fifth of its size, and rows of numbers compare at once.

use super::ansi::Ink;
use ratatui::buffer::Buffer;
use std::hash::BuildHasher;
use unicode_width::UnicodeWidthStr;

/// Cells look alike if their marks are equal.
pub type Mark = u64;

/// A space in the plain ink, which is what a terminal clears to.
pub const BLANK: Mark = b' ' as Mark;
/// The second half of a wide character.
pub const COVERED: Mark = 0;

/// Numbers the inks as it meets them. A theme has only a few.
pub struct Marker {
    inks: Vec<Ink>,
}

impl Default for Marker {
    fn default() -> Marker {
        Marker { inks: vec![Ink::default()] }
    }
}

impl Marker {
    fn number(&mut self, ink: Ink) -> Mark {
        let known = self.inks.iter().position(|known| *known == ink);
        self.inks.extend(known.is_none().then_some(ink));
        known.unwrap_or(self.inks.len() - 1) as Mark
    }

    pub fn marks(&mut self, frame: &Buffer) -> Vec<Mark> {
        let mut marks = Vec::with_capacity(frame.content.len());
        let (mut ink, mut number) = (Ink::default(), 0);
        for row in frame.content.chunks(frame.area.width.max(1).into()) {
            let mut cells = row.iter();
            while let Some(cell) = cells.next() {
                if Ink::of(cell) != ink {
                    ink = Ink::of(cell);
                    number = self.number(ink) << 48;
                }
                let (symbol, width) = match *cell.symbol().as_bytes() {
                    [byte] => (Mark::from(byte), 1),
                    // The lines and blocks of borders and meters.
                    [0xe2, middle @ 0x94..=0x96, last] => (Mark::from(middle) << 8 | Mark::from(last), 1),
                    _ => (rustc_hash::FxBuildHasher.hash_one(cell.symbol()) >> 16, cell.symbol().width()),
                };
                marks.push(number | symbol);
                if width > 1 {
                    marks.extend(cells.by_ref().take(width - 1).map(|_| COVERED));
                }
            }
        }
        marks
    }
}
