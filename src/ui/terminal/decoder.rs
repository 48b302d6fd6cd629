//! Turns the bytes that a terminal sends into events, in bounded memory.

use crate::ui::{Event, Key};
use std::time::{Duration, Instant};
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// A longer paste is cut just past this, so that whatever it is pasted into refuses it.
pub const MAX_PASTE: usize = 1 << 20;
/// No key takes more bytes than this.
const MAX_SEQUENCE: usize = 64;

#[derive(Default)]
pub struct Decoder {
    parser: termina::Parser,
    /// The bytes since the last event.
    pending: Vec<u8>,
    /// Pastes are collected here: the parser would hold any amount, and to reset it would turn the rest into keys.
    paste: Option<Vec<u8>>,
    last_fed: Option<Instant>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for byte in bytes {
            if self.paste.is_none() && !self.can_take(*byte) {
                events.extend(self.give_up());
            }
            self.pending.push(*byte);
            if let Some(paste) = &mut self.paste {
                if self.pending.len() > PASTE_END.len() {
                    let byte = self.pending.remove(0);
                    paste.extend((paste.len() <= MAX_PASTE).then_some(byte));
                }
                if self.pending == PASTE_END {
                    events.extend(self.give_up());
                }
            } else if self.pending == PASTE_START {
                *self = Decoder { paste: Some(Vec::new()), ..Decoder::default() };
            } else {
                self.parser.parse(&[*byte], true);
                while let Some(event) = self.parser.pop() {
                    self.pending.clear();
                    events.extend(translate(event));
                }
            }
        }
        self.last_fed = Some(Instant::now());
        events
    }

    /// Whether any bytes come to this key. Ctrl-I, for one, is the same byte as Tab.
    pub fn can_give(key: Key) -> bool {
        let gives = |bytes: &[u8]| Decoder::default().feed(bytes) == [Event::Key(key)];
        match key {
            Key::Ctrl(_) => (0..b' ').any(|byte| gives(&[byte])),
            Key::Function(_) => (0..u8::MAX).any(|code| gives(format!("\x1b[{code}~").as_bytes())),
            _ => true,
        }
    }

    /// Whether a byte can go on from those pending. Holotable asks its terminal nothing, so no other sequence comes.
    fn can_take(&self, byte: u8) -> bool {
        match self.pending[..] {
            [] => true,
            _ if byte == ESC => false,
            [ESC] => b"[O".contains(&byte),
            [ESC, b'O'] => b"ABCDFHPQRS".contains(&byte),
            _ => self.pending.len() < MAX_SEQUENCE,
        }
    }

    /// How much longer to wait for the rest of an unfinished sequence.
    pub fn patience(&self) -> Option<Duration> {
        let whole = match self.pending[..] {
            _ if self.paste.is_some() => Duration::from_secs(5),
            [] => return None,
            [ESC] => Duration::from_millis(40),
            _ => Duration::from_millis(500),
        };
        Some(whole.saturating_sub(self.last_fed?.elapsed()))
    }

    /// What an unfinished sequence comes to, once the wait for its rest is over.
    pub fn overdue(&mut self) -> Vec<Event> {
        if self.patience() == Some(Duration::ZERO) { self.give_up() } else { Vec::new() }
    }

    /// Ends whatever is unfinished. An escape byte that led nowhere was the Esc key.
    fn give_up(&mut self) -> Vec<Event> {
        let Decoder { pending, paste, .. } = std::mem::take(self);
        match (paste, &pending[..]) {
            (Some(text), _) => vec![Event::Paste(String::from_utf8_lossy(&text).into())],
            (None, [ESC]) => vec![Event::Key(Key::Esc)],
            (None, [ESC, typed]) => vec![Event::Key(Key::Esc), Event::Key(Key::Char(char::from(*typed)))],
            _ => Vec::new(),
        }
    }
}

pub(super) fn translate(event: termina::Event) -> Vec<Event> {
    match event {
        termina::Event::Key(key) if key.kind != KeyEventKind::Release => {
            // Esc and a key typed quickly after it can arrive as Alt with that key.
            let escape = key.modifiers.contains(Modifiers::ALT).then_some(Key::Esc);
            let key = key_of(key.code, key.modifiers.contains(Modifiers::CONTROL));
            escape.into_iter().chain(key).map(Event::Key).collect()
        }
        termina::Event::Paste(text) => vec![Event::Paste(text)],
        termina::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                vec![Event::Click { column: mouse.column, row: mouse.row }]
            }
            MouseEventKind::ScrollUp => vec![Event::Wheel { lines: -1, row: mouse.row }],
            MouseEventKind::ScrollDown => vec![Event::Wheel { lines: 1, row: mouse.row }],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn key_of(code: KeyCode, control: bool) -> Option<Key> {
    Some(match code {
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(c) if control => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Function(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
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
            decoder.give_up();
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
        let bytes = [PASTE_START, &b"q".repeat(MAX_PASTE + 9), PASTE_END].concat();
        assert_eq!(Decoder::default().feed(&bytes), [Event::Paste("q".repeat(MAX_PASTE + 1))]);
    }

    #[test]
    fn esc_swallows_no_key_that_comes_with_it() {
        let keys = |bytes: &[u8]| {
            let mut decoder = Decoder::default();
            [decoder.feed(bytes), decoder.give_up()].concat()
        };
        assert_eq!(keys(b"\x1b\x1b[A"), [Key::Esc, Key::Up].map(Event::Key));
        assert_eq!(keys(b"\x1bOq"), [Key::Esc, Key::Char('O'), Key::Char('q')].map(Event::Key));
        for typed in b' '..=b'~' {
            let wanted = [Key::Esc, Key::Char(typed.into()), Key::Esc, Key::Char('é')].map(Event::Key);
            assert_eq!(keys(&[&[ESC, typed, ESC], "é".as_bytes()].concat()), wanted);
        }
    }
}
