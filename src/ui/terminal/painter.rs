//! Turns frames into the fewest bytes that update a terminal. It never asks the terminal anything.

use super::ansi::{cells, write_changes};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use std::io::{self, Write};

const FURTHEST_SCROLL: usize = 8;
/// Fewer lines than this are cheaper to draw again than to scroll.
const WORTH_SCROLLING: usize = 3;

#[derive(Default)]
pub struct Painter {
    /// What the terminal shows, if that is known.
    shown: Option<(Buffer, Option<Position>)>,
}

impl Painter {
    /// A frame to draw on. `Buffer::empty` clones each cell, which is slower than writing it.
    pub fn blank(area: Rect) -> Buffer {
        Buffer { area, content: std::iter::repeat_with(|| Cell::EMPTY).take(area.area() as usize).collect() }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// The bytes that show `frame`: none, if nothing has changed.
    pub fn paint(&mut self, frame: Buffer, cursor: Option<Position>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let (mut shown, shown_cursor) =
            self.shown.take().filter(|(shown, _)| shown.area == frame.area).unwrap_or_else(|| {
                bytes.extend(b"\x1b[0m\x1b[2J\x1b[?25l");
                (Buffer::empty(frame.area), None)
            });
        let mut changed: Vec<bool> =
            (0..frame.area.height.into()).map(|row| cells(&shown, row) != cells(&frame, row)).collect();
        scroll(&mut shown, &frame, &mut changed, &mut bytes)?;
        let rows = frame.area.rows().zip(changed).filter_map(|(row, changed)| changed.then_some(row));
        write_changes(&shown, &frame, rows, &mut bytes)?;
        match cursor {
            Some(Position { x, y }) if !bytes.is_empty() || cursor != shown_cursor => {
                write!(bytes, "\x1b[{};{}H\x1b[?25h", y + 1, x + 1)?
            }
            None if shown_cursor.is_some() => bytes.extend(b"\x1b[?25l"),
            _ => {}
        }
        self.shown = Some((frame, cursor));
        Ok(bytes)
    }
}

/// A new log line moves all the others up. The terminal can do that itself, for a few bytes.
fn scroll(shown: &mut Buffer, frame: &Buffer, changed: &mut [bool], bytes: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (usize::from(frame.area.width), usize::from(frame.area.height));
    let same = |old: usize, new: usize| cells(shown, old) == cells(frame, new);
    let mut runs = Vec::new();
    for by in 1..=FURTHEST_SCROLL {
        let mut from = 0;
        // No run is worth starting inside another.
        while let Some(top) = (from..height).find(|row| changed[*row]) {
            let rows = (top..height.saturating_sub(by)).take_while(|row| same(row + by, *row)).count();
            runs.push((rows, top, by));
            from = top + rows + 1;
        }
    }
    let Some((rows, top, by)) =
        runs.into_iter().filter(|(rows, ..)| *rows >= WORTH_SCROLLING).max_by_key(|(rows, ..)| *rows)
    else {
        return Ok(());
    };
    let bottom = top + rows + by;
    write!(bytes, "\x1b[{};{bottom}r\x1b[{bottom};1H{}\x1b[r", top + 1, "\n".repeat(by))?;
    let region = &mut shown.content[top * width..bottom * width];
    region.rotate_left(by * width);
    region[rows * width..].fill(Cell::EMPTY);
    changed[top..top + rows].fill(false);
    changed[top + rows..bottom].fill(true);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha20Rng;
    use ratatui::style::{Color, Modifier, Style};

    #[test]
    fn a_terminal_shows_each_frame_exactly() {
        let mut random = ChaCha20Rng::seed_from_u64(1);
        let plain = Style::new();
        let styles = [plain, plain, plain.dim(), plain.cyan().bold(), plain.light_red().reversed()];
        let mut terminal = vt100::Parser::new(12.try_into().unwrap(), 20.try_into().unwrap(), 0);
        let (mut painter, mut frame) = (Painter::default(), Buffer::empty(Rect::new(0, 0, 20, 12)));
        for _ in 0..500 {
            frame.content[40..200].rotate_left(20 * random.random_range(0..3));
            for _ in 0..random.random_range(0..30) {
                let cell = &mut frame.content[random.random_range(0..240)];
                cell.reset();
                cell.set_char(*['a', 'b', ' ', '─'].choose(&mut random).unwrap());
                cell.set_style(*styles.choose(&mut random).unwrap());
            }
            terminal.process(&painter.paint(frame.clone(), None).unwrap());
            assert_eq!(painter.paint(frame.clone(), None).unwrap(), b"");
            for place in frame.area.positions() {
                let (wanted, shown) = (&frame[place], terminal.screen().cell(place.y, place.x).unwrap());
                let colour = match wanted.fg {
                    Color::Cyan => vt100::Color::Idx(6),
                    Color::LightRed => vt100::Color::Idx(9),
                    _ => vt100::Color::Default,
                };
                let modifiers = [Modifier::BOLD, Modifier::DIM, Modifier::REVERSED];
                assert_eq!(
                    (shown.contents().trim(), shown.fgcolor(), [shown.bold(), shown.dim(), shown.inverse()]),
                    (
                        wanted.symbol().trim(),
                        colour,
                        modifiers.map(|modifier| wanted.modifier.contains(modifier))
                    )
                );
            }
        }
    }
}
