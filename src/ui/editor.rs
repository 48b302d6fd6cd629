//! One line of text being typed.

use super::input::{Event, Key};
use crate::base::text::{clean, is_unsafe};
use tui_input::{Input, InputRequest};

const MAX_LENGTH: usize = 500;

#[derive(Clone, Debug, Default)]
pub struct Editor(Input);

impl Editor {
    pub fn with(text: impl Into<String>) -> Editor {
        Editor(Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// The cursor's column.
    pub fn cursor(&self) -> usize {
        self.0.visual_cursor()
    }

    pub fn handle(&mut self, event: &Event) {
        let request = match event {
            Event::Paste(text) => return clean(text).chars().take(MAX_LENGTH).for_each(|c| self.insert(c)),
            Event::Key(Key::Char(c)) => return self.insert(*c),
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
        self.0.handle(request);
    }

    fn insert(&mut self, c: char) {
        if !is_unsafe(c) && self.text().chars().count() < MAX_LENGTH {
            self.0.handle(InputRequest::InsertChar(c));
        }
    }
}
