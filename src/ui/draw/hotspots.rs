//! What a click means at each place of the last frame.

use super::{Canvas, text};
use crate::base::Id;
use crate::ui::input::Key;
use crate::view::{Rich, Tone};
use ratatui::layout::{Position, Rect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hit {
    Keys(Vec<Key>),
    Row(Id),
    /// So many lines down from a list's cursor.
    Choice(isize),
    /// A position of the review.
    Entry(usize),
    Square(crate::geometry::Square),
}

#[derive(Default)]
pub struct Hotspots(Vec<(Rect, Hit)>);

impl Hotspots {
    pub fn at(&self, column: u16, row: u16) -> Option<Hit> {
        self.0.iter().rfind(|(area, _)| area.contains(Position::new(column, row))).map(|(_, hit)| hit.clone())
    }

    pub(super) fn cover(&mut self, area: Rect) {
        self.0.retain(|(under, _)| !under.intersects(area));
    }
}

/// One key by its name, or the two with which an ability is taken.
fn keys_in(shown: &str) -> Option<Vec<Key>> {
    let pair = || (shown.len() == 2).then(|| shown.chars().map(Key::Char).collect());
    Key::parse(shown).filter(|_| shown.is_ascii()).map(|key| vec![key]).or_else(pair)
}

impl Canvas<'_> {
    pub fn hotspot(&mut self, area: Rect, hit: Hit) {
        self.hotspots.0.push((area, hit));
    }

    pub fn take_hotspots(&mut self) -> Hotspots {
        std::mem::take(&mut self.hotspots)
    }

    /// Draws lines in which a click on a key, or on the words after it, presses that key.
    pub fn keys(&mut self, area: Rect, lines: &[Rich]) {
        self.lines(area, lines);
        for (place, line) in area.rows().zip(lines) {
            let mut x = place.x;
            for item in line.chunk_by(|_, next| next.tone != Tone::Key) {
                let width = text::width(item).min(usize::from(place.right() - x)) as u16;
                if let Some(keys) = keys_in(item[0].text.trim()).filter(|_| item[0].tone == Tone::Key) {
                    self.hotspot(Rect { x, width, ..place }, Hit::Keys(keys));
                }
                x += width;
            }
        }
    }
}
