//! The figures, in a box for each side.

mod arrange;
mod cells;

pub use arrange::{Arrangement, arrange};
pub use cells::{Role, in_full, name_tone, readiness};

use crate::base::{Id, Seat};
use crate::ui::draw::{Canvas, Hit, share, text};
use crate::view::{GameView, Piece, Readiness, Rich, Row, Tone};
use arrange::{Column, Form, Line};
use ratatui::layout::Rect;
use std::ops::Range;

/// The pointer, the label and the sign, with their spaces.
const LEAD: usize = 5;
/// What a row keeps for its Health and tags, and for strain if it has any.
const NUMBERS: usize = 12;
const STRAIN: usize = 5;
const LONGEST_NAME: usize = 30;
/// The least and the most that a figure gets on its group's line.
const MEMBER: (usize, usize) = (7, 20);

pub struct Figures<'a> {
    pub view: &'a GameView,
    pub selected: usize,
    pub marked: &'a [Id],
    /// A label is being waited for, so the labels stand out.
    pub is_picking: bool,
}

/// The widths that the lines of one side share, within one box.
struct Widths {
    name: usize,
    health: usize,
    strain: usize,
    meter: usize,
}

fn part(line: Rect, start: usize, width: usize) -> Rect {
    Rect { x: line.x + start as u16, width: width as u16, ..line }.intersection(line)
}

/// The 1 of 1a. Objects share none.
fn group_number(row: &Row) -> &str {
    if row.side.is_none() { "" } else { row.number.trim_end_matches(char::is_alphabetic) }
}

impl Figures<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, arrangement: &Arrangement) {
        let Arrangement { form, columns, across, .. } = arrangement;
        let holds_selected = |column: &Column| {
            column
                .lines
                .iter()
                .any(|line| matches!(line, Line::Figures(range) if range.contains(&self.selected)))
        };
        let across = (*across).max(1);
        let page = columns.iter().position(holds_selected).unwrap_or(0) / across;

        for (index, column) in columns.iter().skip(page * across).take(across).enumerate() {
            self.draw_column(canvas, share(area, index, across), column, *form);
        }
        if columns.len() > across {
            let pages = columns.len().div_ceil(across);
            canvas.footer(area, &[Tone::Warning.of(format!("↑↓ page {} of {pages}", page + 1))]);
        }
    }

    /// A side that goes on in a further box has its note only on the first.
    fn heading(&self, side: Option<Seat>, is_first: bool, room: usize) -> Rich {
        let name = side.map_or(Tone::Strong.of(" Objects "), |side| {
            Tone::SideName(side).of(format!(" {} ", side.title()))
        });
        let note = self.view.side_notes.iter().find(|(own, _)| is_first && Some(*own) == side);
        let noted = note.map(|(_, note)| vec![name.clone(), Tone::Plain.of(format!("· {note} "))]);
        text::first_fitting(noted.into_iter().chain([vec![name]]), room)
    }

    fn draw_column(&self, canvas: &mut Canvas, area: Rect, column: &Column, form: Form) {
        let room = usize::from(area.width).saturating_sub(2);
        let first = self.view.rows.iter().position(|row| row.side == column.side);
        let is_first =
            matches!(column.lines.first(), Some(Line::Figures(range)) if Some(range.start) == first);
        let inner = canvas.framed(
            area,
            &self.heading(column.side, is_first, room),
            column.side.map_or(Tone::Muted, Tone::Side),
        );
        let mut places = inner.rows();
        for run in column.lines.chunk_by(|_, next| matches!(next, Line::Figures(_))) {
            let widths = self.widths(run, form, room);
            for (line, place) in run.iter().zip(&mut places) {
                match line {
                    Line::Heading(side) => {
                        canvas.line(place, &[side.map_or(Tone::Muted, Tone::Side).of("─".repeat(room))]);
                        canvas.line(place, &self.heading(*side, true, room));
                    }
                    Line::Figures(range) if range.len() > 1 => {
                        self.draw_group(canvas, place, range.clone(), &widths)
                    }
                    Line::Figures(range) => self.draw_figure(canvas, place, range.start, form, &widths),
                }
            }
        }
    }

    fn widths(&self, run: &[Line], form: Form, room: usize) -> Widths {
        let lines = || {
            run.iter().filter_map(|line| {
                if let Line::Figures(range) = line { self.view.rows.get(range.clone()) } else { None }
            })
        };
        let health = lines()
            .filter(|rows| rows.len() == 1)
            .map(|rows| cells::health(&rows[0]).len())
            .max()
            .unwrap_or(0);
        let strain = lines().flatten().map(cells::strain_width).max().unwrap_or(0);
        // Suppression can pass its limit, and is then a figure. Names must not shift for that.
        let numbers = NUMBERS + if strain > 0 { STRAIN } else { 0 };
        let most = match lines().map(<[Row]>::len).max() {
            _ if form == Form::Narrow => room.saturating_sub(numbers + 1),
            Some(members @ 2..) => room.saturating_sub(LEAD + members * MEMBER.0),
            _ => room.saturating_sub(LEAD + numbers),
        };
        let name = |rows: &[Row]| {
            let number = if rows.len() > 1 { group_number(&rows[0]) } else { &rows[0].number };
            text::columns(&cells::name(&rows[0], number, most.min(LONGEST_NAME)))
        };
        let meter = match room {
            _ if form == Form::Narrow => 0,
            ..48 => 5,
            48..66 => 8,
            _ => 14,
        };
        Widths { name: lines().map(name).max().unwrap_or(0), health, strain, meter }
    }

    fn role(&self, row: &Row) -> Option<Role> {
        let fight = self.view.fight()?;
        (fight.target == row.id)
            .then_some(Role::Target)
            .or((fight.attacker == Some(row.id)).then_some(Role::Attacker))
    }

    fn pointer(&self, index: usize, row: &Row) -> Piece {
        Tone::Key.of(match self.marked.contains(&row.id) {
            true => "✓",
            false if index == self.selected => "›",
            false => " ",
        })
    }

    /// The first of a group shows whether it is ready, and a line ties the others to it.
    fn sign(&self, index: usize, row: &Row) -> Piece {
        let is_with = |other: Option<usize>| {
            other.and_then(|other| self.view.rows.get(other)).is_some_and(|other| row.is_grouped_with(other))
        };
        match self.role(row) {
            Some(role) => role.sign(),
            None if is_with(index.checked_sub(1)) => {
                cells::name_tone(row).of(if is_with(Some(index + 1)) { "│" } else { "└" })
            }
            None => cells::readiness(row),
        }
    }

    fn draw_figure(&self, canvas: &mut Canvas, place: Rect, index: usize, form: Form, widths: &Widths) {
        let row = &self.view.rows[index];
        let (gap, lead) = if form == Form::Narrow { ("", LEAD - 2) } else { (" ", LEAD) };
        let name = cells::name(row, &row.number, widths.name);
        let name_width = text::columns(&name);
        let mut line = vec![
            self.pointer(index, row),
            Tone::Key.of(format!("{}{gap}", row.label.unwrap_or(' '))),
            self.sign(index, row),
            cells::name_tone(row).of(format!("{gap}{}", text::pad(&name, widths.name.max(name_width)))),
            cells::health_tone(row).of(format!(" {:>1$}", cells::health(row), widths.health)),
        ];
        line.extend(cells::tail(
            row,
            usize::from(place.width).saturating_sub(text::width(&line)),
            widths.meter,
            widths.strain,
        ));
        canvas.line(place, &line);
        let is_acting = row.readiness == Readiness::Acting && self.view.fight().is_none();
        self.emphasise(canvas, place, part(place, lead, name_width), index, is_acting);
    }

    fn draw_group(&self, canvas: &mut Canvas, place: Rect, range: Range<usize>, widths: &Widths) {
        let first = &self.view.rows[range.start];
        let name = cells::name(first, group_number(first), widths.name);
        let name_width = text::columns(&name);
        let mut head = vec![
            Tone::Plain.of("   "),
            cells::readiness(first),
            cells::name_tone(first).of(format!(" {name}")),
        ];
        head.extend(cells::tight_tags(first.tags.iter().filter(|tag| tag.is_shared)));
        let room = usize::from(place.width);
        // Its sticker may take a little from its figures' cells.
        let start =
            text::width(&head).min(room.saturating_sub(range.len() * (MEMBER.0 - 2))).max(LEAD + widths.name);
        canvas.line(part(place, 0, start), &head);
        canvas.hotspot(place, Hit::Row(first.id));
        if first.readiness == Readiness::Acting {
            canvas.highlight(part(place, LEAD, name_width));
        }
        let width = (room.saturating_sub(start) / range.len()).min(MEMBER.1);
        let pitch = if room.saturating_sub(start) / 3 >= MEMBER.0 + 2 {
            width.min((room - start) / 3)
        } else {
            width
        };
        for (slot, index) in range.enumerate() {
            let (row, cell) = (&self.view.rows[index], part(place, start + slot * pitch, pitch));
            let line = self.member(index, row, pitch);
            canvas.line(cell, &line);
            self.emphasise(canvas, cell, part(cell, 1, text::width(&line[1..3])), index, false);
        }
    }

    fn member(&self, index: usize, row: &Row, room: usize) -> Rich {
        let own = || row.tags.iter().filter(|tag| !tag.is_shared);
        let way = |detail: u8| -> Rich {
            let lead = self.role(row).map_or(self.pointer(index, row), Role::sign);
            let health = if detail > 1 { cells::health(row) } else { row.health.0.to_string() };
            let head = [
                lead,
                Tone::Key.of(row.label.unwrap_or(' ')),
                cells::health_tone(row).of(format!(" {health}")),
            ]
            .into_iter();
            match detail {
                3 => head.chain(own().map(|tag| tag.tone.of(format!(" {}", tag.long)))).collect(),
                0 => head.chain(own().map(|tag| tag.tone.of(&tag.short))).collect(),
                _ => head.chain(cells::tight_tags(own())).collect(),
            }
        };
        text::first_fitting((0..=3).rev().map(way), room)
    }

    /// `whole` starts with the pointer and the label.
    fn emphasise(&self, canvas: &mut Canvas, whole: Rect, name: Rect, index: usize, is_acting: bool) {
        let row = &self.view.rows[index];
        canvas.hotspot(whole, Hit::Row(row.id));
        if self.is_picking || self.marked.contains(&row.id) {
            canvas.highlight(part(whole, 1, 1));
        }
        if is_acting || self.role(row).is_some() {
            canvas.highlight(name);
        } else if index == self.selected {
            canvas.underline(name);
        }
    }
}
