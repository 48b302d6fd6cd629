//! Turns the bytes that a client's terminal sends into events, in bounded memory.

use crate::ui::{Event, Key};
use std::time::Duration;
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseEventKind};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_PASTE: usize = 4096;
/// No key takes more bytes than this.
const MAX_SEQUENCE: usize = 64;

#[derive(Default)]
pub struct Decoder {
    parser: termina::Parser,
    /// The bytes since the last event.
    pending: Vec<u8>,
    /// Pastes are collected here: the parser would hold any amount, and to reset it would turn the rest into keys.
    paste: Option<Vec<u8>>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for byte in bytes {
            self.pending.push(*byte);
            if let Some(paste) = &mut self.paste {
                if self.pending.len() > PASTE_END.len() {
                    let byte = self.pending.remove(0);
                    paste.extend((paste.len() < MAX_PASTE).then_some(byte));
                }
                if self.pending == PASTE_END {
                    events.extend(self.give_up());
                }
            } else if self.pending.ends_with(PASTE_START) {
                *self = Decoder { paste: Some(Vec::new()), ..Decoder::default() };
            } else if self.pending == [ESC, ESC] {
                // The first was the Esc key, and the second may start a sequence.
                self.pending.pop();
                events.push(Event::Key(Key::Esc));
            } else if self.pending.len() > MAX_SEQUENCE {
                *self = Decoder::default();
            } else {
                self.parser.parse(&[*byte], true);
                while let Some(event) = self.parser.pop() {
                    self.pending.clear();
                    events.extend(translate(event));
                }
            }
        }
        events
    }

    /// How long to wait for the rest of an unfinished sequence.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.paste.is_some() => Some(Duration::from_secs(5)),
            [] => None,
            [ESC] => Some(Duration::from_millis(40)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    /// Ends whatever is unfinished. A lone escape byte was the Esc key.
    pub fn give_up(&mut self) -> Option<Event> {
        let Decoder { pending, paste, .. } = std::mem::take(self);
        paste
            .map(|text| Event::Paste(String::from_utf8_lossy(&text).into()))
            .or((pending == [ESC]).then_some(Event::Key(Key::Esc)))
    }
}

fn translate(event: termina::Event) -> Vec<Event> {
    use crossterm::event::{Event as Raw, KeyCode as Code, KeyEvent, KeyModifiers};
    let key = match event {
        termina::Event::Key(key) if key.kind != KeyEventKind::Release => key,
        termina::Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => {
            return vec![Event::Wheel { lines: -1, row: mouse.row }];
        }
        termina::Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => {
            return vec![Event::Wheel { lines: 1, row: mouse.row }];
        }
        _ => return Vec::new(),
    };
    let code = match key.code {
        KeyCode::Char(c) => Code::Char(c),
        KeyCode::Function(number) => Code::F(number),
        KeyCode::Enter => Code::Enter,
        KeyCode::Escape => Code::Esc,
        KeyCode::Tab => Code::Tab,
        KeyCode::BackTab => Code::BackTab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        _ => return Vec::new(),
    };
    let mut modifiers = KeyModifiers::empty();
    modifiers.set(KeyModifiers::CONTROL, key.modifiers.contains(Modifiers::CONTROL));
    modifiers.set(KeyModifiers::ALT, key.modifiers.contains(Modifiers::ALT));
    Event::from_terminal(Raw::Key(KeyEvent::new(code, modifiers)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha20Rng;

    /// Random bytes seldom get far into a sequence, so most of the input is made of these.
    const PIECES: &str = "\x1b \x1b[ \x1b[< \x1b[? \x1b[> \x1b[M \x1b[[ \x1bO \x1b] \x1bP \x1b\\ \x1b[200~ \x1b[201~ \x07 \
        ; ; : 0 1 2 27 255 65535 65536 4294967296 M m R u ~ A Z c n t y $y $r q rgb: / é 𝄞";

    fn noise(random: &mut ChaCha20Rng) -> Vec<u8> {
        let pieces: Vec<&str> = PIECES.split(' ').collect();
        let mut bytes = Vec::new();
        for _ in 0..random.random_range(1..40) {
            match random.random_range(0..8) {
                0 => bytes.push(random.random()),
                _ => bytes.extend(pieces.choose(random).unwrap().as_bytes()),
            }
        }
        bytes
    }

    #[test]
    fn noise_decodes_alike_however_it_is_split_and_leaves_the_decoder_working() {
        let mut random = ChaCha20Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let bytes = noise(&mut random);
            let (mut decoder, mut events) = (Decoder::default(), Vec::new());
            for chunk in bytes.chunks(random.random_range(1..8)) {
                events.extend(decoder.feed(chunk));
                assert!(decoder.pending.len() <= MAX_SEQUENCE);
            }
            assert_eq!(events, Decoder::default().feed(&bytes), "{}", bytes.escape_ascii());
            if decoder.patience().is_some() {
                decoder.give_up();
            }
            assert_eq!(decoder.feed(b"q"), [Event::Key(Key::Char('q'))], "{}", bytes.escape_ascii());
        }
    }

    #[test]
    fn odd_mouse_and_cursor_reports_are_survived() {
        let numbers = ["", "0", "1", "64", "65535", "65536"];
        for (start, end) in [("<", "M"), ("<", "m"), ("", "M"), ("", "R"), ("", "u"), ("", "~"), ("?", "u")] {
            for (a, b) in numbers.iter().flat_map(|a| numbers.map(|b| (a, b))) {
                for body in
                    [format!("{a};{b}"), format!("64;{a};{b}"), format!("32;{a};{b}"), format!("{a}:{b}")]
                {
                    Decoder::default().feed(format!("\x1b[{start}{body}{end}").as_bytes());
                }
            }
        }
        for byte in 0..=u8::MAX {
            Decoder::default().feed(&[ESC, b'[', b'M', b'`', byte, byte]);
        }
    }

    #[test]
    fn a_huge_paste_is_cut_short_and_never_becomes_keys() {
        let bytes = [PASTE_START, &b"q".repeat(10 * MAX_PASTE), PASTE_END].concat();
        assert_eq!(Decoder::default().feed(&bytes), [Event::Paste("q".repeat(MAX_PASTE))]);
    }
}
