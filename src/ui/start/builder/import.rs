//! The builder's page for typing, pasting or mending a list.

use crate::base::text::clean;
use crate::content::lists::MAX_LINES;
use crate::ui::draw::{Canvas, row, window_start};
use crate::ui::editor::Editor;
use crate::ui::input::{Event, Key};
use crate::view::Tone;
use ratatui::layout::Rect;
use std::path::PathBuf;

/// JSON spends several lines on each card.
const MAX_DRAFT_LINES: usize = MAX_LINES * 20;

/// Lines of text, with the one being edited between those above and those below it.
#[derive(Default)]
pub struct Draft {
    above: Vec<String>,
    current: Editor,
    /// The last line first.
    below: Vec<String>,
}

impl Draft {
    pub fn with(text: &str) -> Draft {
        let mut draft = Draft::default();
        draft.paste(text);
        draft
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        let above = self.above.iter().map(String::as_str);
        above.chain([self.current.text()]).chain(self.below.iter().rev().map(String::as_str))
    }

    pub fn text(&self) -> String {
        self.lines().collect::<Vec<_>>().join("\n")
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

    fn paste(&mut self, text: &str) {
        let text = format!("{}{}", self.current.text(), text.replace("\r\n", "\n"));
        self.above.extend(text.split(['\n', '\r']).map(clean));
        self.above.truncate(MAX_DRAFT_LINES);
        self.current = Editor::with(self.above.pop().unwrap_or_default());
    }

    pub fn handle(&mut self, event: &Event) {
        let line = self.current.text().to_string();
        match event {
            Event::Paste(text) => self.paste(text),
            Event::Key(Key::Enter) => self.paste("\n"),
            Event::Key(Key::Backspace) if line.is_empty() => {
                self.current =
                    Editor::with(self.above.pop().or_else(|| self.below.pop()).unwrap_or_default());
            }
            Event::Key(key @ (Key::Up | Key::Down)) => {
                let (from, to) = if *key == Key::Up {
                    (&mut self.above, &mut self.below)
                } else {
                    (&mut self.below, &mut self.above)
                };
                if let Some(next) = from.pop() {
                    to.push(line);
                    self.current = Editor::with(next);
                }
            }
            _ => self.current.handle(event),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let first = window_start(self.above.len(), self.lines().count(), area.height.into());
        for (index, line) in self.lines().enumerate().skip(first).take(area.height.into()) {
            let (number, place) = (Tone::Muted.of(format!("{:>3} ", index + 1)), row(area, index - first));
            if index == self.above.len() {
                canvas.editor(place, &[number], &self.current);
            } else {
                canvas.line(place, &[number, Tone::Plain.of(line)]);
            }
        }
    }
}
