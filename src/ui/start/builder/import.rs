//! The builder's page for typing, pasting or mending a list.

use crate::base::text::{clean, joined, with_line_feeds};
use crate::ui::draw::Canvas;
use crate::ui::input::{Event, Key};
use crate::ui::terminal::MAX_PASTE;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea};
use std::path::PathBuf;

/// JSON spends several lines on each card.
const MAX_LINES: usize = 10_000;

pub struct Draft(Box<TextArea<'static>>);

impl Default for Draft {
    fn default() -> Draft {
        let mut area = TextArea::default();
        area.set_line_number_style(Style::new().dim());
        area.set_cursor_line_style(Style::new());
        Draft(Box::new(area))
    }
}

impl Draft {
    /// The error says why the text cannot be edited here.
    pub fn with(text: &str) -> Result<Draft, String> {
        let mut draft = Draft::default();
        draft.insert(text).map(|()| draft)
    }

    /// Puts the cursor after a line, counted from 1.
    pub fn at_end_of(mut self, line: u16) -> Draft {
        self.0.move_cursor(CursorMove::Jump(line.saturating_sub(1), u16::MAX));
        self
    }

    pub fn text(&self) -> String {
        self.0.lines().join("\n")
    }

    /// The contents of the file that the draft names, if all it holds is a path.
    pub fn named_file(&self) -> Option<Result<String, String>> {
        let text = self.text();
        let typed = text.trim().trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| PathBuf::from(typed));
        if path.is_file() {
            return Some(crate::home::read_text(&path).map_err(|fault| format!("{typed} {fault}")));
        }
        let is_path = path.is_absolute() || typed.ends_with(".txt") || typed.ends_with(".json");
        (is_path && !typed.contains('\n')).then(|| Err(format!("There is no file {typed}.")))
    }

    fn insert(&mut self, text: &str) -> Result<(), String> {
        let text = with_line_feeds(text);
        let (lines, held) = (self.0.lines(), self.0.lines().iter().map(String::len).sum::<usize>());
        if held + text.len() > MAX_PASTE || lines.len() + text.matches('\n').count() > MAX_LINES {
            return Err(format!(
                "That is too long for a list: this page takes {MAX_LINES} lines and {} MB.",
                MAX_PASTE >> 20
            ));
        }
        // A tab parts the columns of a spreadsheet.
        let lines = text.split('\n').map(|line| joined(line.split('\t').map(clean), "\t"));
        self.0.insert_str(joined(lines, "\n"));
        Ok(())
    }

    pub fn handle(&mut self, event: &Event) -> Result<(), String> {
        let area = &mut self.0;
        match event {
            Event::Paste(text) => return self.insert(text),
            Event::Key(Key::Char(c)) => return self.insert(&c.to_string()),
            Event::Key(Key::Enter) => return self.insert("\n"),
            Event::Key(Key::Backspace) => drop(area.delete_char()),
            Event::Key(Key::Delete) => drop(area.delete_next_char()),
            Event::Key(Key::Ctrl('w')) => drop(area.delete_word()),
            Event::Key(Key::Ctrl('u')) => {
                area.move_cursor(CursorMove::End);
                area.delete_line_by_head();
            }
            Event::Key(Key::Up) | Event::Wheel { lines: ..0, .. } => area.move_cursor(CursorMove::Up),
            Event::Key(Key::Down) | Event::Wheel { .. } => area.move_cursor(CursorMove::Down),
            Event::Key(Key::Left) => area.move_cursor(CursorMove::Back),
            Event::Key(Key::Right) => area.move_cursor(CursorMove::Forward),
            Event::Key(Key::Home | Key::Ctrl('a')) => area.move_cursor(CursorMove::Head),
            Event::Key(Key::End | Key::Ctrl('e')) => area.move_cursor(CursorMove::End),
            Event::Key(Key::PageUp) => area.move_cursor(CursorMove::Top),
            Event::Key(Key::PageDown) => area.move_cursor(CursorMove::Bottom),
            Event::Key(_) | Event::Click { .. } => {}
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.widget(area, &*self.0);
    }
}
