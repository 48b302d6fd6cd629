//! Entering a command key by key: each blank of its template is asked for in turn.

use super::board::SquarePick;
use super::known::Skipped;
use super::{Dashboard, Mode};
use crate::base::text::{capitalised, joined};
use crate::base::{Id, Seat, Viewer};
use crate::ui::editor::Editor;
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, Input, Row, Tone};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub struct CommandDraft {
    words: Vec<String>,
    /// The command so far, in the player's terms.
    shown: Vec<String>,
    rest: VecDeque<String>,
    pub prompt: String,
    pub stage: DraftStage,
    /// The seat whose secrets this one entry may show.
    pub peeking: Option<Seat>,
    answers: Option<Option<Id>>,
    /// The blank before this one, if that was filled without asking and no key has come since.
    pub skipped: Option<Box<Skipped>>,
    /// No warning was needed, so an Enter that was meant for one does nothing.
    awaits_spare_enter: bool,
    used_marks: bool,
    subtracts: bool,
    takes_any_name: bool,
    /// The rows that the rules allow for this blank, if they are known.
    pub shortlist: Option<Vec<Choice>>,
}

#[derive(Clone, Default)]
pub enum DraftStage {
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
    Square(Box<SquarePick>),
}

/// The name of the blank, if the word is one.
pub fn blank(word: &str) -> Option<&str> {
    word.strip_prefix('{')?.strip_suffix('}')
}

impl CommandDraft {
    pub fn new(title: &str, template: &str, answers: Option<Option<Id>>) -> CommandDraft {
        let rest = template.split_whitespace().map(String::from).collect();
        CommandDraft { shown: vec![capitalised(title)], rest, answers, ..CommandDraft::default() }
    }

    pub fn so_far(&self) -> String {
        joined(self.shown.iter().filter(|part| !part.is_empty()), " › ")
    }

    pub fn rows_so_far(&self) -> impl Iterator<Item = Id> {
        self.words.iter().filter_map(|word| Id::parse(word))
    }

    pub fn is_at_last_blank(&self) -> bool {
        self.rest.len() == 1
    }

    /// A numbered menu of the screen's own, whose choice follows `verb`.
    pub fn menu(verb: &str, prompt: &str, choices: Vec<Choice>) -> CommandDraft {
        let stage = DraftStage::Keys(
            choices.into_iter().zip('1'..='9').map(|(choice, key)| choice.on(key)).collect(),
        );
        CommandDraft {
            words: vec![verb.into()],
            prompt: prompt.into(),
            stage,
            ..CommandDraft::new(verb, verb, None)
        }
    }

    /// A menu in which each choice is a whole command.
    pub fn among_commands(title: &str, prompt: &str, choices: Vec<Choice>) -> CommandDraft {
        let (shown, stage) = (vec![title.into()], DraftStage::Keys(choices));
        CommandDraft { shown, prompt: prompt.into(), stage, ..CommandDraft::default() }
    }

    pub fn subtract(&mut self) {
        self.subtracts = true;
        if let DraftStage::Amount { sign: Some(sign) } = &mut self.stage {
            *sign = '-';
        }
    }

    fn fill(&mut self, word: String, shown: String) {
        self.rest.pop_front();
        self.words.push(word);
        self.shown.push(shown);
    }

    pub fn fill_with(&mut self, row: &Row) {
        self.fill(row.id.to_string(), row.full_title());
    }

    fn expand(&mut self, template: &str) {
        self.rest.pop_front();
        template.split_whitespace().rev().for_each(|word| self.rest.push_front(word.into()));
    }

    pub fn choose(&mut self, choice: &Choice) {
        if self.words.is_empty() && self.rest.is_empty() {
            self.shown.clear();
        }

        self.expand(&choice.template);
        self.shown
            .push(choice.key.filter(|_| choice.label.is_empty()).map_or(choice.label.clone(), String::from));
    }
}

impl Dashboard {
    /// Moves on to the entry's next blank, or submits it if it has none left.
    pub(super) fn begin(&mut self, mut draft: CommandDraft) {
        while let Some(word) = draft.rest.front() {
            let Some(name) = blank(word) else {
                draft.words.extend(draft.rest.pop_front());
                continue;
            };
            let ask = self
                .session
                .lock()
                .view(draft.peeking.map_or(self.viewer, Viewer::Seat))
                .blank_prompt(name, &draft.words);
            let ask = match ask {
                Ok(ask) => ask,
                Err(keeper) if self.is_in_secret_step(keeper) => {
                    (draft.peeking, draft.awaits_spare_enter) = (Some(keeper), true);
                    continue;
                }
                Err(keeper) if self.may_see(keeper) => {
                    self.mode =
                        Mode::Draft(Box::new(CommandDraft { stage: DraftStage::Warning(keeper), ..draft }));
                    return;
                }
                Err(keeper) => {
                    self.notice = Some(Tone::Bad.of(match self.scene.view.rival {
                        Some(_) => format!("Holotable plays the {keeper} side, and does that itself."),
                        None => format!("Only the {keeper} seat may do that."),
                    }));
                    return;
                }
            };
            let typing = |quote: &'static str| DraftStage::Typing {
                editor: Editor::default(),
                before: quote.into(),
                after: quote,
            };
            draft.stage = match ask.input {
                Input::MarkedRows if !self.marked.is_empty() => {
                    draft.fill(joined(&self.marked, ","), format!("{} marked", self.marked.len()));
                    draft.used_marks = true;
                    continue;
                }
                Input::Keys(choices) | Input::Search(choices) | Input::Ranked(choices)
                    if choices.is_empty() =>
                {
                    match draft.skipped {
                        Some(skipped) => self.mode = Mode::Draft(Box::new(skipped.asked)),
                        None => {
                            self.notice = Some(
                                Tone::Warning
                                    .of(format!("{}: there is nothing to choose from.", draft.so_far())),
                            )
                        }
                    }
                    return;
                }
                Input::Then(template) => {
                    draft.expand(&template);
                    continue;
                }
                Input::Row | Input::MarkedRows => DraftStage::Row,
                Input::RowList => DraftStage::RowList(Vec::new()),
                Input::Amount => DraftStage::Amount { sign: None },
                Input::Change => DraftStage::Amount { sign: Some(if draft.subtracts { '-' } else { '+' }) },
                Input::Word => typing("\""),
                Input::Text => typing(""),
                Input::Keys(choices) => DraftStage::Keys(choices),
                Input::Square(prompt) => match &self.scene.view.map {
                    Some(map) => {
                        self.scene.map.is_put_away = false;
                        // The second of two squares starts at the first.
                        let near = draft.words.last().and_then(|word| word.parse().ok()).or(self
                            .scene
                            .map
                            .focus
                            .map(|focus| focus.at));
                        DraftStage::Square(Box::new(SquarePick::new(prompt, map, near)))
                    }
                    None => typing(""),
                },
                Input::Search(choices) => DraftStage::Search(Picker::new(choices)),
                Input::Ranked(choices) => DraftStage::Search(Picker::ranked(choices)),
            };
            (draft.prompt, draft.takes_any_name, draft.shortlist) =
                (ask.prompt, ask.takes_any_name, ask.shortlist);
            if ask.known.is_some_and(|known| self.skip_asking(&mut draft, known)) {
                continue;
            }
            self.mode = Mode::Draft(Box::new(draft.with_keys_apart()));
            return;
        }
        if self.run_locally(&draft.words) {
            return;
        }
        if draft.used_marks {
            self.marked.clear();
        }
        let is_made = self.submit(&draft.words.join(" "), draft.answers);
        self.await_afterword(draft.skipped, is_made);
        // The reason for a refusal may name the secret, so the table must go on looking away.
        if let Some(notice) = self.notice.as_mut().filter(|_| draft.peeking.is_some()) {
            notice.text = format!("Still secret, until the next key: {}", notice.text);
        }
    }

    pub(super) fn continue_entry(&mut self, mut draft: CommandDraft, event: &Event) {
        if *event == Event::Key(Key::Esc) {
            return;
        }
        if std::mem::take(&mut draft.awaits_spare_enter) && *event == Event::Key(Key::Enter) {
            return self.mode = Mode::Draft(Box::new(draft));
        }
        // Letters name squares, so it is Backspace that asks who moves after all.
        if matches!(draft.stage, DraftStage::Square(_))
            && let Some(skipped) = draft.skipped.take()
            && *event == Event::Key(Key::Backspace)
        {
            return self.mode = Mode::Draft(Box::new(skipped.asked));
        }
        if !matches!(draft.stage, DraftStage::Row)
            && let Some(skipped) = draft.skipped.take()
            && skipped.is_answered_by(event)
        {
            return self.continue_entry(skipped.asked, event);
        }
        if self.feed(&mut draft, event) {
            self.begin(draft)
        } else {
            self.mode = Mode::Draft(Box::new(draft))
        }
    }

    /// Gives the entry one event. Returns whether its blank is now filled.
    fn feed(&mut self, draft: &mut CommandDraft, event: &Event) -> bool {
        let key = if let Event::Key(key) = event { Some(*key) } else { None };
        match (&mut draft.stage, key) {
            (DraftStage::Warning(keeper), Some(Key::Enter)) => {
                self.begin_secret_step(*keeper);
                draft.peeking = Some(*keeper);
            }
            // Where both sides have secrets, the other's stay hidden.
            (DraftStage::Warning(keeper), Some(key)) if self.key_for("secrets") == Some(key) => {
                match self.keepers().len() {
                    ..=1 => self.show_own_secrets(),
                    _ => self.viewer = Viewer::Seat(*keeper),
                }
            }
            (DraftStage::Row, _) => {
                let Some(index) = self.pick_row(event, Key::Enter) else { return false };
                return self.take_row(draft, index);
            }
            (DraftStage::RowList(rows), Some(Key::Enter)) => {
                let word = joined(rows.iter().map(|(id, _)| id), ",");
                draft.fill(word, String::new());
            }
            (DraftStage::RowList(rows), Some(Key::Backspace)) => {
                rows.pop();
                return false;
            }
            (DraftStage::RowList(rows), _) => {
                let row =
                    self.pick_row(event, Key::Char(' ')).and_then(|index| self.scene.view.rows.get(index));
                rows.extend(row.map(|row| (row.id, row.label.unwrap_or('?'))).filter(|_| rows.len() < 99));
                return false;
            }
            (DraftStage::Amount { sign: Some(sign) }, Some(Key::Char(typed @ ('+' | '-')))) => {
                *sign = typed;
                return false;
            }
            (DraftStage::Amount { sign }, Some(Key::Char(digit @ '0'..='9'))) => {
                let sign: String = sign.iter().collect();
                if digit == '0' {
                    draft.stage = DraftStage::Typing { editor: Editor::default(), before: sign, after: "" };
                    return false;
                }
                draft.fill(format!("{sign}{digit}"), format!("{sign}{digit}"));
            }
            (DraftStage::Typing { editor, before, after }, Some(Key::Enter)) => {
                let text = if after.is_empty() {
                    editor.text().to_string()
                } else {
                    editor.text().replace('"', "'")
                };
                let word = format!("{before}{}{after}", text.trim());
                draft.fill(word, text);
            }
            (DraftStage::Typing { editor, .. }, _) => {
                editor.handle(event);
                return false;
            }
            (DraftStage::Keys(choices), Some(key)) => {
                // Enter takes the only choice, or the one that adds nothing.
                let only = choices
                    .iter()
                    .find(|choice| key == Key::Enter && (choices.len() == 1 || choice.template.is_empty()));
                let Some(choice) =
                    choices.iter().find(|choice| choice.key.map(Key::Char) == Some(key)).or(only).cloned()
                else {
                    self.refuse_key(key);
                    return false;
                };
                draft.choose(&choice);
            }
            (DraftStage::Search(picker), Some(Key::Enter)) => {
                let Some(choice) = picker.current().cloned() else { return false };
                draft.choose(&choice);
            }
            (DraftStage::Search(picker), _) => {
                picker.handle(event);
                if draft.takes_any_name {
                    // Braces would be read as a blank.
                    let name = picker.query.text().replace('"', "'").replace(['{', '}'], "");
                    let typed = Choice::new(format!("\"{}\"", name.trim()), name.trim())
                        .detail("not listed: enter it by hand");
                    picker.also_offer(Vec::from_iter((!name.trim().is_empty()).then_some(typed)), false);
                }
                return false;
            }
            (DraftStage::Square(pick), Some(Key::Enter)) => {
                let words = pick.words();
                draft.fill(words.clone(), words);
            }
            (DraftStage::Square(pick), Some(key)) => {
                if !self
                    .scene
                    .view
                    .map
                    .as_ref()
                    .is_some_and(|map| pick.handle(key, map, self.key_for("sight")))
                {
                    self.refuse_key(key);
                }
                return false;
            }
            (DraftStage::Amount { .. }, Some(key)) => {
                self.refuse_key(key);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn refuse_key(&mut self, key: Key) {
        self.notice =
            Some(Tone::Bad.of(format!("{key} is no answer to this. Press one that is shown, or Esc.")));
    }

    /// A label picks its row. So do the arrows and then `confirm`, for a row that has no label.
    fn pick_row(&mut self, event: &Event, confirm: Key) -> Option<usize> {
        match event {
            Event::Key(key) if *key == confirm => return Some(self.scene.selected),
            Event::Key(Key::Char(label)) => {
                self.scene.selected = self.row_with_label(*label)?;
                return Some(self.scene.selected);
            }
            Event::Key(Key::Up) => self.scene.move_selection(-1),
            Event::Key(Key::Down) => self.scene.move_selection(1),
            Event::Wheel { lines, .. } => self.scene.move_selection(*lines),
            _ => {}
        }
        None
    }
}
