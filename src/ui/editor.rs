//! One line of text being typed.

use super::input::{Event, Key};
use crate::base::text::clean;
use tui_input::{Input, InputRequest};

pub const MAX_LENGTH: usize = 500;

#[derive(Clone, Debug, Default)]
pub struct Editor {
    input: Input,
    /// The latest key or paste did not fit, and was left out whole.
    pub overflowed: bool,
}

impl Editor {
    pub fn with(text: impl Into<String>) -> Editor {
        Editor { input: Input::new(text.into()), overflowed: false }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The cursor's column.
    pub fn cursor(&self) -> usize {
        self.input.visual_cursor()
    }

    pub fn handle(&mut self, event: &Event) {
        self.overflowed = false;
        let request = match event {
            Event::Paste(text) => return self.insert(text),
            Event::Key(Key::Char(c)) => return self.insert(&c.to_string()),
            Event::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Event::Key(Key::Delete) => InputRequest::DeleteNextChar,
            Event::Key(Key::Left) => InputRequest::GoToPrevChar,
            Event::Key(Key::Right) => InputRequest::GoToNextChar,
            Event::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Event::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            Event::Key(Key::Ctrl('w')) => InputRequest::DeletePrevWord,
            Event::Key(Key::Ctrl('u')) => InputRequest::DeleteLine,
            _ => return,
        };
        self.input.handle(request);
    }

    fn insert(&mut self, text: &str) {
        let text = clean(text);
        self.overflowed = self.text().chars().count() + text.chars().count() > MAX_LENGTH;
        if !self.overflowed {
            for c in text.chars() {
                self.input.handle(InputRequest::InsertChar(c));
            }
        }
    }
}
