//! Writes changed cells in few bytes. crossterm's sequences are longer, and obey the host's `NO_COLOR`.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Up to this many unchanged letters are cheaper to write again than to skip.
const SHORT_GAP: u16 = 3;
const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

#[derive(Clone, Copy, Default, PartialEq)]
struct Ink {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Ink {
    fn of(cell: &Cell) -> Ink {
        Ink { foreground: cell.fg, background: cell.bg, modifier: cell.modifier }
    }

    fn write(self, bytes: &mut Vec<u8>) -> io::Result<()> {
        bytes.extend(b"\x1b[");
        if self != Ink::default() {
            bytes.push(b'0');
            for (_, code) in MODIFIERS.iter().filter(|(modifier, _)| self.modifier.contains(*modifier)) {
                write!(bytes, ";{code}")?;
            }
            write_colour(self.foreground, 30, bytes)?;
            write_colour(self.background, 40, bytes)?;
        }
        bytes.write_all(b"m")
    }
}

/// `black` is the code for black: 30 for the foreground and 40 for the background.
fn write_colour(colour: Color, black: u8, bytes: &mut Vec<u8>) -> io::Result<()> {
    let offset = match colour {
        Color::Reset => return Ok(()),
        Color::Indexed(index) => return write!(bytes, ";{};5;{index}", black + 8),
        Color::Rgb(red, green, blue) => return write!(bytes, ";{};2;{red};{green};{blue}", black + 8),
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
    };
    write!(bytes, ";{}", black + offset)
}

/// One row of a frame.
pub fn cells(frame: &Buffer, row: usize) -> &[Cell] {
    let width = usize::from(frame.area.width);
    &frame.content[row * width..][..width]
}

/// From a row's first changed cell to its last, with a neighbour on each side that a wide character may share.
fn changed_span(shown: &Buffer, frame: &Buffer, row: Rect) -> Option<Rect> {
    let mut pairs = cells(shown, row.y.into()).iter().zip(cells(frame, row.y.into()));
    let first = pairs.clone().position(|(old, new)| old != new)? as u16;
    let last = pairs.rposition(|(old, new)| old != new)? as u16;
    let x = first.saturating_sub(1);
    Some(Rect { x, width: (last + 2).min(row.width) - x, ..row })
}

/// Turns these rows of a terminal that shows `shown` into those of `frame`. The ink is plain before and after.
pub fn write_changes(
    shown: &Buffer,
    frame: &Buffer,
    rows: impl Iterator<Item = Rect>,
    bytes: &mut Vec<u8>,
) -> io::Result<()> {
    // Ratatui's comparison measures every cell, which costs more than copying out the few that changed.
    let strip = |buffer: &Buffer, area: Rect| Buffer {
        area,
        content: cells(buffer, area.y.into())[area.left().into()..area.right().into()].to_vec(),
    };
    let spans = rows.filter_map(|row| changed_span(shown, frame, row));
    let strips: Vec<(Buffer, Buffer)> = spans.map(|span| (strip(shown, span), strip(frame, span))).collect();
    let (mut ink, mut cursor) = (Ink::default(), None::<Position>);
    for (x, y, cell) in strips.iter().flat_map(|(before, after)| before.diff(after)) {
        match cursor.filter(|at| at.y == y && at.x <= x) {
            Some(at) => {
                let gap = (at.x..x).map(|x| &frame[(x, y)]);
                let is_cheap = |cell: &Cell| cell.symbol().len() == 1 && Ink::of(cell) == ink;
                if x - at.x <= SHORT_GAP && gap.clone().all(is_cheap) {
                    bytes.extend(gap.flat_map(|cell| cell.symbol().bytes()));
                } else {
                    write!(bytes, "\x1b[{}C", x - at.x)?;
                }
            }
            None if x == 0 => write!(bytes, "\x1b[{}H", y + 1)?,
            None => write!(bytes, "\x1b[{};{}H", y + 1, x + 1)?,
        }
        if ink != Ink::of(cell) {
            ink = Ink::of(cell);
            ink.write(bytes)?;
        }
        bytes.extend(cell.symbol().bytes());
        // Terminals disagree about wide characters, so after one the cursor is placed afresh.
        cursor = (cell.symbol().width() == 1).then_some(Position::new(x + 1, y));
    }
    if ink == Ink::default() { Ok(()) } else { Ink::default().write(bytes) }
}
