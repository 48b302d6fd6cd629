//! Drawing a list that typing narrows.

use super::{Canvas, Hit, row, text, window_start};
use crate::base::names::did_you_mean;
use crate::ui::picker::Picker;
use crate::view::{Choice, Piece, Tone};
use ratatui::layout::Rect;

/// The room under a list for what its current choice does.
const ABOUT_LINES: u16 = 7;

enum Line<'a> {
    Topic(&'a str),
    Choice(usize, &'a Choice),
}

/// A search ranks its finds, and so has no use for headings.
fn lines(picker: &Picker) -> Vec<Line<'_>> {
    let (mut lines, mut topic) = (Vec::new(), "");
    for (index, choice) in picker.shown().enumerate() {
        if picker.query.text().is_empty() && std::mem::replace(&mut topic, choice.topic) != choice.topic {
            lines.push(Line::Topic(topic));
        }
        lines.push(Line::Choice(index, choice));
    }
    lines
}

impl Canvas<'_> {
    /// A query line and the choices that match it. `lead` says what stands before each.
    pub fn picker(&mut self, area: Rect, picker: &Picker, lead: impl Fn(&Choice) -> Piece) {
        self.editor(row(area, 0), &[Tone::Muted.of(" Type to search: ")], &picker.query);
        let mut list = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        if picker.shown().any(|choice| !choice.about.is_empty()) {
            let height = ABOUT_LINES.min(list.height / 2);
            list.height -= height;
            let about = picker.current().map(|choice| vec![Tone::Info.of(&choice.about)]).unwrap_or_default();
            self.paragraph(
                Rect { x: area.x + 1, y: list.bottom(), width: area.width.saturating_sub(1), height },
                &[about],
            );
        }
        let count = picker.shown().len();
        let lines = lines(picker);
        let current =
            lines.iter().position(|line| matches!(line, Line::Choice(index, _) if *index == picker.cursor));
        let first = window_start(current.unwrap_or(0), lines.len(), list.height.into());
        let widest = picker
            .shown()
            .map(|choice| text::columns(&choice.label))
            .max()
            .unwrap_or(0)
            .min(usize::from(area.width) * 3 / 5);
        for (place, line) in list.rows().zip(&lines[first..]) {
            let (index, choice) = match *line {
                Line::Choice(index, choice) => (index, choice),
                Line::Topic(topic) => {
                    self.line(place, &[Tone::Strong.of(format!(" {topic}"))]);
                    continue;
                }
            };
            self.hotspot(place, Hit::Choice(index as isize - picker.cursor as isize));
            let pointer = Tone::Key.of(if index == picker.cursor { "›" } else { " " });
            let label = if choice.detail.is_empty() {
                choice.label.clone()
            } else {
                text::pad(&choice.label, widest)
            };

            self.line(
                place,
                &[
                    pointer,
                    lead(choice),
                    Tone::Plain.of(label),
                    Tone::Muted.of(format!("  {}", choice.detail)),
                ],
            );
            if index == picker.cursor {
                self.highlight(place);
            }
        }
        match count {
            0 => self.line(list, &[Tone::Warning.of(" Nothing matches.")]),
            _ => self.line_right(row(area, 0), &[Tone::Muted.of(format!("{}/{count} ", picker.cursor + 1))]),
        }
        if !picker.near_misses().is_empty() {
            let below = Rect { y: list.y + 1, height: list.height.saturating_sub(1), ..list };
            self.paragraph(below, &[vec![Tone::Warning.of(did_you_mean(picker.near_misses()))]]);
        }
    }
}
