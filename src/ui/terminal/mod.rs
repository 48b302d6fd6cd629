//! What the local terminal and those of guests have in common, so that they behave alike.

mod ansi;
mod decoder;
mod keyboard;
mod local;
mod marks;
mod painter;

pub use decoder::{Decoder, MAX_PASTE};
pub use local::run;
pub use painter::Painter;

use ratatui::layout::{Rect, Size};

/// The alternate screen, mouse reports and bracketed paste.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?1000h\x1b[?1006h\x1b[?2004h";
pub const LEAVE: &[u8] = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?1049l\x1b[?25h";

const LARGEST: Size = Size::new(400, 200);
const USUAL: Size = Size::new(80, 24);

/// The area to draw in, for columns and rows that may be absurd. A zero means that the terminal does not know.
pub fn window((width, height): (u32, u32), before: Rect) -> Rect {
    let fit = |given: u32, before: u16, usual: u16, largest: u16| match (given, before) {
        (0, 0) => usual,
        (0, before) => before,
        _ => given.min(largest.into()) as u16,
    };
    Rect::new(
        0,
        0,
        fit(width, before.width, USUAL.width, LARGEST.width),
        fit(height, before.height, USUAL.height, LARGEST.height),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zero_keeps_the_size_and_a_huge_one_is_bounded() {
        let wide = window((160, 50), Rect::ZERO);
        assert_eq!(window((0, 0), Rect::ZERO).as_size(), USUAL);
        assert_eq!(window((0, 0), wide), wide);
        assert_eq!(window((0, 30), wide).as_size(), Size::new(160, 30));
        assert_eq!(window((65535, u32::MAX), wide).as_size(), LARGEST);
    }
}
