//! Entering a command key by key: each blank of its template is asked for in turn.

use super::{Dashboard, Mode};
use crate::base::text::joined;
use crate::base::{Id, Seat, Viewer};
use crate::ui::editor::Editor;
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, Input, Tone};
use std::collections::VecDeque;

#[derive(Default)]
pub struct Entry {
    words: Vec<String>,
    /// The command so far, in the player's terms.
    pub shown: Vec<String>,
    rest: VecDeque<String>,
    pub prompt: String,
    pub stage: Stage,
    /// The seat whose secrets this one entry may show.
    pub peeking: Option<Seat>,
    answers: Option<Option<Id>>,
    /// How many words at the end of `rest` came from no choice.
    unchosen: usize,
    used_marks: bool,
    subtracts: bool,
}

#[derive(Default)]
pub enum Stage {
    /// The next choices are this seat's secret, and the table is told to look away.
    Warning(Seat),
    #[default]
    Row,
    RowList(Vec<(Id, char)>),
    /// `sign` is `None` for an amount that has none.
    Amount {
        sign: Option<char>,
    },
    Typing {
        editor: Editor,
        before: String,
        after: &'static str,
    },
    Keys(Vec<Choice>),
    Search(Picker),
}

/// The name of the blank, if the word is one.
pub fn blank(word: &str) -> Option<&str> {
    word.strip_prefix('{')?.strip_suffix('}')
}

impl Entry {
    pub fn new(template: &str, answers: Option<Option<Id>>) -> Entry {
        let rest: VecDeque<String> = template.split_whitespace().map(String::from).collect();
        Entry {
            shown: rest.front().cloned().into_iter().collect(),
            unchosen: rest.len(),
            rest,
            answers,
            ..Entry::default()
        }
    }

    /// A numbered menu of the screen's own, whose choice follows `verb`.
    pub fn menu(verb: &str, prompt: &str, choices: Vec<Choice>) -> Entry {
        let stage =
            Stage::Keys(choices.into_iter().zip('1'..='9').map(|(choice, key)| choice.on(key)).collect());
        Entry { words: vec![verb.into()], prompt: prompt.into(), stage, ..Entry::new(verb, None) }
    }

    pub fn subtract(&mut self) {
        self.subtracts = true;
        if let Stage::Amount { sign: Some(sign) } = &mut self.stage {
            *sign = '-';
        }
    }

    fn fill(&mut self, word: String, shown: String) {
        self.rest.pop_front();
        self.words.push(word);
        self.shown.push(shown);
    }

    fn expand(&mut self, template: &str) {
        self.rest.pop_front();
        template.split_whitespace().rev().for_each(|word| self.rest.push_front(word.into()));
    }

    fn choose(&mut self, choice: &Choice) {
        self.unchosen = self.unchosen.min(self.rest.len().saturating_sub(1));
        self.expand(&choice.template);
        self.shown
            .push(choice.key.filter(|_| choice.label.is_empty()).map_or(choice.label.clone(), String::from));
    }
}

impl Dashboard {
    /// Moves on to the entry's next blank, or submits it if it has none left.
    pub(super) fn begin(&mut self, mut entry: Entry) {
        while let Some(word) = entry.rest.front() {
            let Some(name) = blank(word) else {
                // Words that a chosen label already stands for are not shown again.
                let is_news = !entry.words.is_empty() && entry.rest.len() <= entry.unchosen;
                entry.shown.extend(is_news.then(|| word.clone()));
                entry.words.extend(entry.rest.pop_front());
                continue;
            };
            let ask = self
                .session
                .lock()
                .view(entry.peeking.map_or(self.viewer, Viewer::Seat))
                .ask(name, &entry.words);
            let ask = match ask {
                Ok(ask) => ask,
                Err(keeper) if self.may_see(keeper) => {
                    return self.mode =
                        Mode::Entry(Box::new(Entry { stage: Stage::Warning(keeper), ..entry }));
                }
                Err(keeper) => {
                    return self.notice = Some(Tone::Bad.of(format!("Only the {keeper} seat may do that.")));
                }
            };
            let typing = |quote: &'static str| Stage::Typing {
                editor: Editor::default(),
                before: quote.into(),
                after: quote,
            };
            entry.stage = match ask.input {
                Input::MarkedRows if !self.marked.is_empty() => {
                    entry.fill(joined(&self.marked, ","), format!("{} marked", self.marked.len()));
                    entry.used_marks = true;
                    continue;
                }
                Input::Keys(choices) | Input::Search(choices) if choices.is_empty() => {
                    return self.notice = Some(
                        Tone::Warning
                            .of(format!("{}: there is nothing to choose from.", entry.shown.join(" "))),
                    );
                }
                Input::Then(template) => {
                    entry.expand(&template);
                    continue;
                }
                Input::Row | Input::MarkedRows => Stage::Row,
                Input::RowList => Stage::RowList(Vec::new()),
                Input::Amount => Stage::Amount { sign: None },
                Input::Change => Stage::Amount { sign: Some(if entry.subtracts { '-' } else { '+' }) },
                Input::Word => typing("\""),
                Input::Text => typing(""),
                Input::Keys(choices) => Stage::Keys(choices),
                Input::Search(choices) => Stage::Search(Picker::new(choices)),
            };
            entry.prompt = ask.prompt;
            return self.mode = Mode::Entry(Box::new(entry));
        }
        if self.run_locally(&entry.words) {
            return;
        }
        if entry.used_marks {
            self.marked.clear();
        }
        self.submit(&entry.words.join(" "), entry.answers);
        // The reason for a refusal may name the secret, so the table must go on looking away.
        if let Some(notice) = self.notice.as_mut().filter(|_| entry.peeking.is_some()) {
            notice.text = format!("Still secret, until the next key: {}", notice.text);
        }
    }

    pub(super) fn continue_entry(&mut self, mut entry: Entry, event: &Event) {
        if *event == Event::Key(Key::Esc) {
            return;
        }
        if self.feed(&mut entry, event) {
            self.begin(entry)
        } else {
            self.mode = Mode::Entry(Box::new(entry))
        }
    }

    /// Gives the entry one event. Returns whether its blank is now filled.
    fn feed(&mut self, entry: &mut Entry, event: &Event) -> bool {
        let key = if let Event::Key(key) = event { Some(*key) } else { None };
        match (&mut entry.stage, key) {
            (Stage::Warning(keeper), Some(Key::Enter)) => entry.peeking = Some(*keeper),
            (Stage::Row, _) => {
                let Some(row) = self.pick_row(event, Key::Enter).and_then(|index| self.board.rows.get(index))
                else {
                    return false;
                };
                entry.fill(row.id.to_string(), format!("{} {}", row.title, row.number).trim().into());
            }
            (Stage::RowList(rows), Some(Key::Enter)) => {
                let word = joined(rows.iter().map(|(id, _)| id), ",");
                entry.fill(word, String::new());
            }
            (Stage::RowList(rows), Some(Key::Backspace)) => {
                rows.pop();
                return false;
            }
            (Stage::RowList(rows), _) => {
                let row = self.pick_row(event, Key::Char(' ')).and_then(|index| self.board.rows.get(index));
                rows.extend(row.map(|row| (row.id, row.label.unwrap_or('?'))).filter(|_| rows.len() < 99));
                return false;
            }
            (Stage::Amount { sign: Some(sign) }, Some(Key::Char(typed @ ('+' | '-')))) => {
                *sign = typed;
                return false;
            }
            (Stage::Amount { sign }, Some(Key::Char(digit @ '0'..='9'))) => {
                let sign: String = sign.iter().collect();
                if digit == '0' {
                    entry.stage = Stage::Typing { editor: Editor::default(), before: sign, after: "" };
                    return false;
                }
                entry.fill(format!("{sign}{digit}"), format!("{sign}{digit}"));
            }
            (Stage::Typing { editor, before, after }, Some(Key::Enter)) => {
                let text = if after.is_empty() {
                    editor.text().to_string()
                } else {
                    editor.text().replace('"', "'")
                };
                let word = format!("{before}{}{after}", text.trim());
                entry.fill(word, text);
            }
            (Stage::Typing { editor, .. }, _) => {
                editor.handle(event);
                return false;
            }
            (Stage::Keys(choices), Some(key)) => {
                // Enter takes the only choice, or the one that adds nothing.
                let only = choices
                    .iter()
                    .find(|choice| key == Key::Enter && (choices.len() == 1 || choice.template.is_empty()));
                let Some(choice) =
                    choices.iter().find(|choice| choice.key.map(Key::Char) == Some(key)).or(only).cloned()
                else {
                    return false;
                };
                entry.choose(&choice);
            }
            (Stage::Search(picker), Some(Key::Enter)) => {
                let Some(choice) = picker.current().cloned() else { return false };
                entry.choose(&choice);
            }
            (Stage::Search(picker), _) => {
                picker.handle(event);
                return false;
            }
            _ => return false,
        }
        true
    }

    /// A label picks its row. So do the arrows and then `confirm`, for a row that has no label.
    fn pick_row(&mut self, event: &Event, confirm: Key) -> Option<usize> {
        match event {
            Event::Key(key) if *key == confirm => return Some(self.selected),
            Event::Key(Key::Char(label)) => {
                self.selected = self.row_with_label(*label)?;
                return Some(self.selected);
            }
            Event::Key(Key::Up) => self.move_selection(-1),
            Event::Key(Key::Down) => self.move_selection(1),
            Event::Wheel { lines, .. } => self.move_selection(*lines),
            _ => {}
        }
        None
    }
}
