//! What a player can do to a screen, whichever terminal they sit at.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMED: [(&str, Key); 15] = [
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("Shift-Tab", Key::BackTab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
];

impl Key {
    /// Reads `d`, `D`, `space`, `ctrl-r` or `f5`. Only a single character's case matters.
    pub fn parse(name: &str) -> Option<Key> {
        let single =
            |text: &str| text.chars().next().filter(|c| c.len_utf8() == text.len() && !c.is_control());
        let lower = name.to_lowercase().replace('+', "-");
        single(name)
            .map(Key::Char)
            .or_else(|| {
                NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(&lower)).map(|(_, key)| *key)
            })
            .or_else(|| single(lower.strip_prefix("ctrl-")?).map(Key::Ctrl))
            .or_else(|| {
                lower
                    .strip_prefix('f')?
                    .parse()
                    .ok()
                    .filter(|number| (1..=24).contains(number))
                    .map(Key::Function)
            })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Key::Char(c)) => write!(f, "{c}"),
            (_, Key::Ctrl(c)) => write!(f, "Ctrl-{c}"),
            (_, Key::Function(number)) => write!(f, "F{number}"),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// Pasted text goes only where text is being typed.
    Paste(String),
    /// `lines` is negative for up. `row` is where the pointer is.
    Wheel {
        lines: isize,
        row: u16,
    },
    /// The left button, pressed.
    Click {
        column: u16,
        row: u16,
    },
}
