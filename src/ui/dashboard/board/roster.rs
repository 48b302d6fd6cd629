//! The figures in a narrow column, beside the map.

use crate::base::Id;
use crate::ui::dashboard::figures::{name_tone, readiness};
use crate::ui::draw::{Canvas, Hit, row, text, window_start};
use crate::view::{GameView, Piece, Rich, Row, Tone};
use ratatui::layout::Rect;

pub struct Roster<'a> {
    pub view: &'a GameView,
    pub selected: Option<Id>,
    pub marked: &'a [Id],
}

fn health(row: &Row) -> Tone {
    if row.health.0 < row.health.1 { Tone::Warning } else { Tone::Plain }
}

impl Roster<'_> {
    fn label(&self, row: &Row) -> Piece {
        let tone = match (Some(row.id) == self.selected, self.marked.contains(&row.id)) {
            (true, _) => Tone::Chip(row.side.unwrap_or(crate::base::Seat::Watch)),
            (_, true) => Tone::Secret,
            _ => Tone::Key,
        };
        tone.of(row.label.unwrap_or(' '))
    }

    /// The name gives way to the numbers. A star stands for tags that have no room.
    fn line(&self, rows: &[Row], room: usize) -> Rich {
        let Some(first) = rows.first() else { return Rich::new() };
        let (is_elite, name) = first.rank_and_name();
        let name = if first.short.is_empty() { name } else { &first.short };
        let name = format!("{}{name}", if is_elite { "★" } else { "" });
        let star = |row: &Row| Tone::Info.of(if row.tags.is_empty() { "" } else { "*" });
        let (head, tails) = match rows {
            [row] => {
                let mut numbers = vec![health(row).of(format!(" {}/{}", row.health.0, row.health.1))];
                numbers.extend(row.strain.map(|(strain, most)| Tone::Plain.of(format!(" ◆{strain}/{most}"))));
                let tags = row.tags.iter().map(|tag| tag.tone.of(format!(" {}", tag.short)));
                let tails =
                    [numbers.iter().cloned().chain(tags).collect(), [numbers, vec![star(row)]].concat()];
                (vec![readiness(row), self.label(row), Tone::Plain.of(" ")], tails.to_vec())
            }
            _ => {
                let each = |row: &Row| {
                    [
                        Tone::Plain.of(" "),
                        self.label(row),
                        health(row).of(row.health.0.to_string()),
                        star(row),
                    ]
                };
                (vec![readiness(first), Tone::Plain.of("  ")], vec![rows.iter().flat_map(each).collect()])
            }
        };
        let room = room.saturating_sub(text::width(&head));
        let tail = text::first_fitting(tails, room.saturating_sub(text::columns(&name).min(8)));
        let name = text::pad(&name, room.saturating_sub(text::width(&tail)).min(16));
        [head, vec![name_tone(first).of(name)], tail].concat()
    }

    /// With its box. Each figure has a line if there is room, and otherwise each group.
    pub fn height(&self, most: u16) -> u16 {
        self.lines(most.saturating_sub(2)).len().min(999) as u16 + 2
    }

    fn lines(&self, room: u16) -> Vec<&[Row]> {
        let rows = &self.view.rows;
        rows.chunk_by(|row, next| rows.len() > room.into() && row.is_grouped_with(next)).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.boxed(area, self.view.rows_title, Tone::Muted);
        let lines = self.lines(inner.height);
        let selected = lines.iter().position(|rows| rows.iter().any(|row| Some(row.id) == self.selected));
        let start = window_start(selected.unwrap_or(0), lines.len(), inner.height.into());
        for (index, rows) in lines.iter().skip(start).take(inner.height.into()).enumerate() {
            canvas.line(row(inner, index), &self.line(rows, inner.width.into()));
            canvas.hotspot(row(inner, index), Hit::Row(rows[0].id));
        }
        if lines.len() > inner.height.into() {
            canvas.footer(
                area,
                &[Tone::Muted.of(format!("↑↓ {} more", lines.len() - usize::from(inner.height)))],
            );
        }
    }
}
