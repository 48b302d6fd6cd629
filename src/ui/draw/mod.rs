//! Drawing that every screen shares: text, boxes and popups.

mod hotspots;
mod list;
pub mod text;

pub use hotspots::{Hit, Hotspots};

use super::editor::{self, Editor};
use crate::view::map::{Glyph, Inks};

use super::theme::Theme;

use crate::view::{Lettering, Panel, Piece, Rich, Tone};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

pub const MIN_WIDTH: u16 = 40;
pub const MIN_HEIGHT: u16 = 12;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: Theme,
    /// Where the terminal's cursor goes, if text is being typed.
    cursor: Option<Position>,
    hotspots: Hotspots,
}

/// Draws one frame, or a notice if the window is too small for any. Returns the cursor's place.
pub fn frame(buffer: &mut Buffer, theme: Theme, draw: impl FnOnce(&mut Canvas, Rect)) -> Option<Position> {
    let area = buffer.area;
    let mut canvas = Canvas { buffer, theme, cursor: None, hotspots: Hotspots::default() };
    if area.width < MIN_WIDTH || area.height < MIN_HEIGHT {
        let notice = format!(
            "Too small: Holotable needs {MIN_WIDTH}x{MIN_HEIGHT}, and is best from 80x24. The game is saved."
        );
        canvas.paragraph(area, &[crate::view::line(notice)]);
    } else {
        draw(&mut canvas, area);
    }
    let cursor = canvas.cursor;
    theme.finish(buffer);
    cursor
}

/// One row of an area. It is empty if the area has no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    let y = area.y.saturating_add(u16::try_from(index).unwrap_or(u16::MAX));
    if y < area.bottom() { Rect { y, height: 1, ..area } } else { Rect::ZERO }
}

/// One of `count` parts of an area, side by side.
pub fn share(area: Rect, index: usize, count: usize) -> Rect {
    let edge = |index: usize| (usize::from(area.width) * index / count.max(1)) as u16;
    Rect { x: area.x + edge(index), width: edge(index + 1) - edge(index), ..area }
}

pub fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

pub fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub fn take_right(area: &mut Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}

/// A key and what it does.
pub fn hint(key: impl std::fmt::Display, label: impl std::fmt::Display) -> Rich {
    vec![Tone::Key.of(key.to_string()), Tone::Plain.of(format!(" {label}"))]
}

/// The first of `count` items to show, in a window of `height`, so that `cursor` is near the middle.
pub fn window_start(cursor: usize, count: usize, height: usize) -> usize {
    cursor.saturating_sub(height / 2).min(count.saturating_sub(height))
}

/// Printable ASCII, and the lines, blocks and shapes of borders and meters.
fn fills_one_cell(character: char) -> bool {
    matches!(character, ' '..='~' | '›' | '─'..='◯' | '★' | '·')
}

impl Canvas<'_> {
    /// Draws one line in the area's first row, cut short if it must be.
    pub fn line(&mut self, area: Rect, line: &[Piece]) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for piece in text::fit(line, area.width.into()).iter() {
            let room = usize::from(area.right().saturating_sub(x));
            let style = Style::reset().patch(self.theme.style(piece.tone));
            x = if piece.text.chars().all(fills_one_cell) {
                self.write_simple(Position::new(x, area.y), piece.text.chars().take(room), style)
            } else {
                self.buffer.set_stringn(x, area.y, &piece.text, room, style).0
            };
        }
    }

    /// Spares nearly all text the search for graphemes. Returns the column after it.
    fn write_simple(&mut self, mut place: Position, text: impl Iterator<Item = char>, style: Style) -> u16 {
        let mut inked = Cell::EMPTY;
        inked.set_style(style);
        let Some(start) = self.buffer.area.contains(place).then(|| self.buffer.index_of(place.x, place.y))
        else {
            return place.x;
        };
        let (room, mut last) = (usize::from(self.buffer.area.right() - place.x), None);
        for (cell, character) in self.buffer.content[start..][..room].iter_mut().zip(text) {
            // Rules and padding repeat one character, and a copy is cheaper than making it again.
            if last.replace(character) != Some(character) {
                inked.set_char(character);
            }
            cell.clone_from(&inked);
            place.x += 1;
        }
        place.x
    }

    pub fn line_right(&mut self, area: Rect, line: &[Piece]) {
        let width = (text::width(line) as u16).min(area.width);
        self.line(Rect { x: area.right() - width, width, ..area }, line);
    }

    pub fn lines(&mut self, area: Rect, lines: &[Rich]) {
        for (index, line) in lines.iter().take(area.height.into()).enumerate() {
            self.line(row(area, index), line);
        }
    }

    pub fn paragraph(&mut self, area: Rect, lines: &[Rich]) {
        self.lines(area, &text::wrap_all(lines, area.width.into()));
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area, self.buffer);
    }

    pub fn highlight(&mut self, area: Rect) {
        self.buffer.set_style(area, Style::new().reversed());
    }

    pub fn underline(&mut self, area: Rect) {
        self.buffer.set_style(area, Style::new().bold().underlined());
    }

    pub fn inks(&self) -> Inks {
        Inks { is_ascii: self.theme.ascii, has_colour: self.theme.colour }
    }

    /// One row of a map's picture.
    pub fn glyphs(&mut self, start: Position, glyphs: &[Glyph]) {
        for (glyph, x) in
            glyphs.iter().zip(start.x..).filter(|(glyph, _)| glyph.sign != ' ' || glyph.tone != Tone::Plain)
        {
            let style = Style::reset().patch(self.theme.style(glyph.tone));
            self.write_simple(
                Position { x, ..start },
                std::iter::once(glyph.sign),
                if glyph.is_underlined { style.underlined() } else { style },
            );
        }
    }

    pub fn put_cursor(&mut self, place: Position) {
        self.cursor = Some(place);
    }

    pub fn lettering(&self) -> Lettering {
        if self.theme.ascii { Lettering::Words } else { Lettering::Icons }
    }

    /// Draws a titled border, and returns the area inside it.
    pub fn boxed(&mut self, area: Rect, title: &str, tone: Tone) -> Rect {
        let title_tone = if tone == Tone::Muted { Tone::Strong } else { tone };
        self.framed(area, &[title_tone.of(format!(" {title} "))], tone)
    }

    pub fn framed(&mut self, area: Rect, title: &[Piece], tone: Tone) -> Rect {
        let inner = area.inner(Margin::new(1, 1));
        // Ratatui's block would also visit every cell inside it.
        if area.width >= 2 && area.height >= 2 {
            let style = Style::reset().patch(self.theme.style(tone));
            let rule = |left: char, right: char| {
                std::iter::once(left)
                    .chain(std::iter::repeat_n('─', usize::from(area.width) - 2))
                    .chain([right])
            };
            self.write_simple(area.as_position(), rule('╭', '╮'), style);
            self.write_simple(Position::new(area.x, area.bottom() - 1), rule('╰', '╯'), style);
            for y in area.y + 1..area.bottom() - 1 {
                for x in [area.x, area.right() - 1] {
                    self.write_simple(Position::new(x, y), std::iter::once('│'), style);
                }
            }
        }
        self.line(Rect { y: area.y, height: area.height.min(1), ..inner }, title);
        inner
    }

    /// Writes on the bottom border of a box.
    pub fn footer(&mut self, area: Rect, line: &[Piece]) {
        let border = Rect {
            x: area.x + 1,
            y: area.bottom().saturating_sub(1),
            width: area.width.saturating_sub(2),
            height: area.height.min(1),
        };
        let line = [&[Tone::Plain.of(" ")], line, &[Tone::Plain.of(" ")]].concat();
        let width = (text::width(&line) as u16).min(border.width);
        self.keys(Rect { x: border.right() - width, width, ..border }, &[line]);
    }

    /// Draws a rule across a box, with a title on it.
    pub fn divider(&mut self, inner_row: Rect, title: &str) {
        if !inner_row.is_empty() {
            let across = Rect { x: inner_row.x.saturating_sub(1), width: inner_row.width + 2, ..inner_row };
            self.line(across, &[Tone::Muted.of(format!("├{}┤", "─".repeat(inner_row.width.into())))]);
            self.line(inner_row, &[Tone::Strong.of(format!(" {title} "))]);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        self.hotspots.cover(area);
    }

    /// A line being typed, after its prompt. Long text scrolls to keep the cursor in sight.
    pub fn editor(&mut self, area: Rect, prompt: &[Piece], editor: &Editor) {
        let prompt = text::fit(prompt, usize::from(area.width) * 3 / 4);
        let indent = text::width(&prompt);
        let hidden = (editor.cursor() + indent + 2).saturating_sub(area.width.into());
        let (skipped, visible) = text::skip_columns(editor.text(), hidden);
        self.line(area, &[&prompt[..], &[Tone::Plain.of(visible)]].concat());
        self.cursor =
            Some(Position::new(area.x + (indent + editor.cursor().saturating_sub(skipped)) as u16, area.y));
        if editor.overflowed {
            self.line(
                area,
                &[Tone::Bad.of(format!(" Too long: a line takes {} characters. ", editor::MAX_LENGTH))],
            );
        }
    }

    /// A box of text in the middle of `area`, from line `scroll` on. Returns how far it can scroll.
    pub fn reader(&mut self, area: Rect, panel: &Panel, scroll: usize, close: &str) -> usize {
        let width = area.width.min(84);
        let lines = text::wrap_all(&panel.lines, usize::from(width).saturating_sub(4));
        let outer =
            area.centered(Constraint::Length(width), Constraint::Length(lines.len().min(999) as u16 + 2));
        self.clear(outer);
        let inner = self.boxed(outer, &panel.title, Tone::Key);
        let most = lines.len().saturating_sub(inner.height.into());
        self.lines(
            Rect { x: inner.x + 1, width: inner.width.saturating_sub(1), ..inner },
            &lines[scroll.min(most)..],
        );
        let more = if scroll < most { hint("↓", "more  ") } else { Rich::new() };
        self.footer(outer, &[more, hint("Enter", close)].concat());
        most
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_draws_what_ratatui_would() {
        let theme = Theme { colour: true, ascii: false };
        let text: String = ('\0'..='\u{2fff}').filter(|character| fills_one_cell(*character)).collect();
        let area = Rect::new(0, 0, text.chars().count() as u16, 1);
        let (mut drawn, mut wanted) = (Buffer::empty(area), Buffer::empty(area));
        Canvas { buffer: &mut drawn, theme, cursor: None, hotspots: Hotspots::default() }
            .line(area, &[Tone::Bad.of(&text)]);
        wanted.set_string(0, 0, &text, theme.style(Tone::Bad));
        assert_eq!(drawn, wanted);
    }
}
