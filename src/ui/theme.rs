//! What each meaning looks like.
//!
//! Only the terminal's own 16 colours are used, on its own background, so a dark or a light palette
//! both stay legible.

use crate::base::Seat;
use crate::base::text::is_unsafe;
use crate::view::{Paint, Tone};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
}

impl Theme {
    /// Chooses from a terminal's environment variables.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Theme {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let old = term == "dumb" || term.starts_with("vt");
        let locale = set("LC_ALL").or_else(|| set("LC_CTYPE")).or_else(|| set("LANG"));
        let narrow = locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"));
        Theme {
            colour: set("NO_COLOR").is_none() && !old,
            ascii: set("HOLOTABLE_ASCII").is_some() || old || narrow,
        }
    }

    pub fn style(self, tone: Tone) -> Style {
        let plain = Style::new();
        let (colour, style) = match tone {
            Tone::SideName(side) => return self.style(Tone::Side(side)).bold(),
            Tone::Chip(side) => return self.style(Tone::Side(side)).bold().reversed(),
            Tone::Plain | Tone::Paint(Paint::White) | Tone::Side(Seat::Watch) => (None, plain),
            Tone::Muted => (None, plain.dim()),
            Tone::Strong | Tone::Paint(Paint::Black) => (None, plain.bold()),
            Tone::Good | Tone::Paint(Paint::Green) => (Some(Color::Green), plain),
            Tone::Bad => (Some(Color::Red), plain.bold()),
            Tone::Paint(Paint::Red) => (Some(Color::Red), plain),
            Tone::Warning | Tone::Paint(Paint::Yellow) => (Some(Color::Yellow), plain),
            Tone::Info => (Some(Color::Cyan), plain),
            Tone::Secret | Tone::Paint(Paint::Purple) => (Some(Color::Magenta), plain),
            Tone::Key => (Some(Color::Cyan), plain.bold()),
            Tone::Paint(Paint::Blue) | Tone::Side(Seat::Imperial | Seat::P1 | Seat::Blue) => {
                (Some(Color::LightBlue), plain)
            }
            Tone::Side(Seat::Rebel | Seat::P2 | Seat::Red) => (Some(Color::LightRed), plain),
        };
        colour.filter(|_| self.colour).map_or(style, |colour| style.fg(colour))
    }

    /// The last stop before the terminal: nothing unsafe gets past, nor anything that it cannot show.
    pub fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            let symbol = cell.symbol();
            if matches!(symbol.as_bytes(), [b' '..=b'~']) {
                continue;
            }
            if symbol.chars().any(is_unsafe) {
                cell.set_char('?');
            } else if self.ascii {
                cell.set_char(symbol.chars().next().map_or(' ', to_ascii));
            }
        }
    }
}

fn to_ascii(c: char) -> char {
    match c {
        '─' | '·' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '✓' => '+',
        '█' | '▇' | '▆' | '▅' => '#',
        '▄' | '▃' | '▂' | '▁' => '=',
        '░' | '◇' | '○' => '.',
        '●' | '◆' | '•' => '*',
        '▶' | '›' | '→' => '>',
        '←' => '<',
        '◎' => 'X',
        '★' => 'e',
        '└' => '\\',
        '━' => '=',
        '┃' => '|',
        '…' => '~',
        '°' => 'd',
        '↑' => '^',
        '↓' => 'v',
        _ => deunicode::deunicode_char(c)
            .and_then(|text| text.chars().next())
            .filter(char::is_ascii_graphic)
            .unwrap_or('?'),
    }
}
