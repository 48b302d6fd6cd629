//! Turns frames into the fewest bytes that update a terminal. It never asks the terminal anything.

use super::ansi::write_changes;
use super::marks::{BLANK, Mark, Marker};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use std::io::{self, Write};

const FURTHEST_SCROLL: usize = 8;
/// Fewer lines than this are cheaper to draw again than to scroll.
const WORTH_SCROLLING: usize = 3;

#[derive(Default)]
pub struct Painter {
    /// What the terminal shows, if that is known.
    shown: Option<(Rect, Vec<Mark>, Option<Position>)>,
    marker: Marker,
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
        let wanted = self.marker.marks(&frame);
        let (_, mut shown, shown_cursor) =
            self.shown.take().filter(|(area, ..)| *area == frame.area).unwrap_or_else(|| {
                bytes.extend(b"\x1b[0m\x1b[2J\x1b[?25l");
                (frame.area, vec![BLANK; wanted.len()], None)
            });
        scroll(&mut shown, &wanted, frame.area, &mut bytes)?;
        write_changes(&shown, &wanted, &frame, &mut bytes)?;
        match cursor {
            Some(Position { x, y }) if !bytes.is_empty() || cursor != shown_cursor => {
                write!(bytes, "\x1b[{};{}H\x1b[?25h", y + 1, x + 1)?
            }
            None if shown_cursor.is_some() => bytes.extend(b"\x1b[?25l"),
            _ => {}
        }
        self.shown = Some((frame.area, wanted, cursor));
        Ok(bytes)
    }
}

/// A new log line moves all the others up. The terminal can do that itself, for a few bytes.
fn scroll(shown: &mut [Mark], wanted: &[Mark], area: Rect, bytes: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let same = |old: usize, new: usize| shown[old * width..][..width] == wanted[new * width..][..width];
    let changed: Vec<bool> = (0..height).map(|row| !same(row, row)).collect();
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
    let region = &mut shown[top * width..bottom * width];
    region.rotate_left(by * width);
    region[rows * width..].fill(BLANK);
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

    #[test]
    fn wide_characters_come_and_go_whole() {
        let mut random = ChaCha20Rng::seed_from_u64(2);
        let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 20.try_into().unwrap(), 0);
        let mut painter = Painter::default();
        for _ in 0..500 {
            let text: String = (0..8)
                .map(|_| *["a", "a", " ", "星", "星", "🙂", "é", "─", "★"].choose(&mut random).unwrap())
                .collect();
            let mut frame = Painter::blank(Rect::new(0, 0, 20, 3));
            frame.set_string(0, 0, &text, Style::new());
            terminal.process(&painter.paint(frame, None).unwrap());
            assert_eq!(terminal.screen().contents().trim_end(), text.trim_end());
        }
    }
}
