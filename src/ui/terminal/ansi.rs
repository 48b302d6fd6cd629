//! Writes changed cells in few bytes. crossterm's sequences are longer, and obey the host's `NO_COLOR`.

use super::marks::{COVERED, Mark};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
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
pub struct Ink {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Ink {
    pub fn of(cell: &Cell) -> Ink {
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

/// Turns a terminal that shows `shown` into `frame`, whose marks are `wanted`. The ink is plain before and after.
pub fn write_changes(shown: &[Mark], wanted: &[Mark], frame: &Buffer, bytes: &mut Vec<u8>) -> io::Result<()> {
    let width = usize::from(frame.area.width.max(1));
    let rows = shown.chunks(width).zip(wanted.chunks(width)).zip(0..).filter(|((old, new), _)| old != new);
    let changes = rows.flat_map(|((old, new), y)| {
        let changed = old.iter().zip(new).zip(0..).filter(|((old, new), _)| old != new && **new != COVERED);
        changed.map(move |(_, x): (_, u16)| (x, y, &frame[(x, y)]))
    });
    let (mut ink, mut cursor) = (Ink::default(), None::<Position>);
    for (x, y, cell) in changes {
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
