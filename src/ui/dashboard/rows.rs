//! The figures pane: a full row each while they fit, and columns of short cells when they do not.

use crate::base::Id;
use crate::ui::draw::{Canvas, row as line_at, text, window_start};
use crate::view::{Piece, Readiness, Rich, Row, Tone, meter, pips};
use ratatui::layout::Rect;

/// The pointer, the label and the readiness sign, with their spaces.
const LEAD: usize = 5;
const NARROWEST_CELL: usize = 16;

pub struct RowsPane<'a> {
    pub title: &'a str,
    pub rows: &'a [Row],
    pub selected: usize,
    pub marked: &'a [Id],
    /// A label is being waited for, so the labels stand out.
    pub picking: bool,
}

/// The widths that all full rows share.
struct Columns {
    name: usize,
    meter: usize,
    health: usize,
}

fn full_name(row: &Row) -> String {
    if row.number.is_empty() { row.title.clone() } else { format!("{} {}", row.title, row.number) }
}

/// The mark of an elite figure, and the rest of its title.
fn rank_and_title(row: &Row) -> (&'static str, &str) {
    row.title.strip_prefix("Elite ").map_or(("", &row.title), |rest| ("e", rest))
}

/// At most `room` characters. A first word shrinks to its initial if the cut would leave two titles alike.
fn short_title(row: &Row, room: usize, rows: &[Row]) -> String {
    let (rank, title) = rank_and_title(row);
    let start: String = title.chars().take(room.saturating_sub(rank.len())).collect();
    let is_alike =
        |(other_rank, other): (&str, &str)| other_rank == rank && other != title && other.starts_with(&start);
    let title = match title.split_once(' ') {
        Some((first, rest)) if start != title && rows.iter().map(rank_and_title).any(is_alike) => {
            first.chars().take(1).chain(rest.chars()).collect()
        }
        _ => start,
    };
    rank.chars().chain(title.chars()).take(room).collect()
}

/// A name of exactly `room` columns. The number is what tells figures apart, so it is never cut.
fn name_in(row: &Row, room: usize, rows: &[Row]) -> String {
    if text::columns(&full_name(row)) <= room {
        return text::pad(&full_name(row), room);
    }
    let number =
        if room < 10 || row.number.is_empty() { row.number.clone() } else { format!(" {}", row.number) };
    let title = short_title(row, room.saturating_sub(number.len()), rows);
    text::pad(&format!("{}{number}", title.trim_end()), room)
}

fn health_tone((left, maximum): (i32, i32)) -> Tone {
    match left * 4 / maximum.max(1) {
        ..=0 => Tone::Bad,
        1 => Tone::Warning,
        _ => Tone::Good,
    }
}

fn tags(row: &Row, long: bool) -> impl Iterator<Item = Piece> {
    row.tags.iter().map(move |tag| tag.tone.of(format!(" {}", if long { &tag.long } else { &tag.short })))
}

impl RowsPane<'_> {
    fn lead(&self, index: usize, row: &Row, tight: bool) -> Rich {
        let pointer = if self.marked.contains(&row.id) {
            "✓"
        } else if index == self.selected {
            "›"
        } else {
            " "
        };
        let (sign, tone) = match row.readiness {
            Readiness::Ready => ("●", row.tone),
            Readiness::ReadyTwice => ("2", row.tone),
            Readiness::Acting => ("▶", Tone::Key),
            Readiness::Exhausted => ("○", Tone::Muted),
            Readiness::Never => (" ", Tone::Muted),
        };
        let gap = if tight { "" } else { " " };
        vec![
            Tone::Key.of(format!("{pointer}{}", row.label.unwrap_or(' '))),
            tone.of(format!("{gap}{sign}{gap}")),
        ]
    }

    fn name(&self, row: &Row, room: usize) -> Piece {
        let spent = row.readiness == Readiness::Exhausted || row.health.0 == 0;
        if spent { Tone::Muted } else { row.tone }.of(name_in(row, room, self.rows))
    }

    /// A row without its tags.
    fn full_row(&self, index: usize, row: &Row, columns: &Columns) -> Rich {
        let mut line = self.lead(index, row, false);
        line.extend([self.name(row, columns.name), Tone::Plain.of(" ")]);
        line.extend(meter(row.health.0, row.health.1, columns.meter, health_tone(row.health)));
        line.push(Tone::Plain.of(format!(
            " {:>1$}",
            format!("{}/{}", row.health.0, row.health.1),
            columns.health
        )));
        line.extend(row.strain.map(|(strain, limit)| {
            if strain > 0 { Tone::Warning } else { Tone::Muted }.of(format!(" {}", pips(strain, limit)))
        }));
        line
    }

    fn columns(&self, width: usize) -> Columns {
        let widest = |size: fn(&Row) -> usize| self.rows.iter().map(size).max().unwrap_or(0);
        Columns {
            name: widest(|row| text::columns(&full_name(row))).min((width * 3 / 8).max(12)),
            meter: if width >= 70 { 12 } else { 5 },
            health: widest(|row| format!("{}/{}", row.health.0, row.health.1).len()),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.boxed(area, self.title, Tone::Muted);
        if inner.is_empty() {
            return;
        }
        if self.rows.len() <= inner.height.into() {
            self.draw_rows(canvas, inner)
        } else {
            self.draw_cells(canvas, area, inner)
        }
    }

    /// Tags that do not fit take a further line while there are lines to spare, and their short forms after that.
    fn draw_rows(&self, canvas: &mut Canvas, inner: Rect) {
        let width = usize::from(inner.width);
        let columns = self.columns(width);
        let (mut y, mut spare) = (0, usize::from(inner.height) - self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            let base = self.full_row(index, row, &columns);
            let long: Rich = tags(row, true).collect();
            let with = |tags: Rich| [base.clone(), tags].concat();
            let lines = if text::width(&base) + text::width(&long) <= width {
                vec![with(long)]
            } else if spare > 0 {
                spare -= 1;
                let second =
                    if LEAD + text::width(&long) <= width { long } else { tags(row, false).collect() };
                vec![base, [vec![Tone::Plain.of(" ".repeat(LEAD))], second].concat()]
            } else {
                let short: Rich = tags(row, false).collect();
                // The name gives way, since the label already identifies the row.
                let name = columns
                    .name
                    .saturating_sub((text::width(&base) + text::width(&short)).saturating_sub(width))
                    .max(6);
                vec![[self.full_row(index, row, &Columns { name, ..columns }), short].concat()]
            };
            canvas.lines(Rect { y: inner.y + y as u16, height: lines.len() as u16, ..inner }, &lines);
            self.emphasise(canvas, line_at(inner, y), row);
            y += lines.len();
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, area: Rect, inner: Rect) {
        let (height, width) = (usize::from(inner.height), usize::from(inner.width));
        let across = self.rows.len().div_ceil(height).min(width / NARROWEST_CELL).max(1);
        let room = width / across;
        let first = window_start(self.selected, self.rows.len(), across * height);
        let columns = self.columns(room);
        for (index, row) in self.rows.iter().enumerate().skip(first).take(across * height) {
            let (column, y) = ((index - first) / height, (index - first) % height);
            let place = Rect { x: inner.x + (column * room) as u16, width: room as u16, ..line_at(inner, y) };
            let cell = if room >= 48 {
                [self.full_row(index, row, &columns), tags(row, false).collect()].concat()
            } else {
                self.cell(index, row, room)
            };
            canvas.line(place, &cell);
            self.emphasise(canvas, place, row);
        }
        let hidden = self.rows.len().saturating_sub(across * height);
        if hidden > 0 {
            canvas.line_right(
                Rect { y: area.y, height: 1, ..inner },
                &[Tone::Warning.of(format!(" {hidden} more ↑↓ "))],
            );
        }
        if let Some(row) = self.rows.get(self.selected) {
            let mut detail = vec![row.tone.of(full_name(row))];
            detail.extend(
                row.strain.map(|(strain, limit)| Tone::Warning.of(format!(" {}", pips(strain, limit)))),
            );
            detail.extend(tags(row, true));
            canvas.footer(area, &detail);
        }
    }

    fn cell(&self, index: usize, row: &Row, room: usize) -> Rich {
        let mut numbers = vec![health_tone(row.health).of(format!(" {}/{}", row.health.0, row.health.1))];
        numbers.extend(
            row.strain
                .filter(|(strain, _)| *strain > 0)
                .map(|(strain, _)| Tone::Warning.of(format!("◆{strain}"))),
        );
        // Without the space, a tag would read as part of the number before it.
        numbers.extend((!row.tags.is_empty()).then(|| Tone::Plain.of(" ")));
        numbers.extend(row.tags.iter().map(|tag| tag.tone.of(&tag.short)));
        let lead = self.lead(index, row, room < 22);
        let free = room.saturating_sub(text::width(&lead));
        // Names line up, and give way only to a figure's own tags.
        let name = free.saturating_sub((text::width(&numbers) + usize::from(room >= 22)).max(6)).max(5);
        [lead, vec![self.name(row, name)], numbers].concat()
    }

    fn emphasise(&self, canvas: &mut Canvas, place: Rect, row: &Row) {
        if self.picking || self.marked.contains(&row.id) {
            canvas.highlight(Rect { x: place.x + 1, width: 1, ..place });
        }
    }
}
