//! The two lines at the bottom: what is being asked or refused, and the keys that apply now.

use super::draft::{CommandDraft, DraftStage};
use super::question_pane::choice_hint;
use super::{Dashboard, Mode};
use crate::ui::draw::{Canvas, hint, text};
use crate::view::{Rich, Tone, line};
use ratatui::layout::Rect;

impl Dashboard {
    /// A notice wraps, so that no reason is ever cut off. `None` leaves the line to the current mode.
    pub(super) fn notice_lines(&self, room: usize) -> Option<Vec<Rich>> {
        self.notice.as_ref().map(|notice| text::wrap(&[notice.tone.of(format!(" {}", notice.text))], room))
    }

    pub(super) fn draw_prompt(&self, canvas: &mut Canvas, area: Rect) {
        match &self.mode {
            Mode::Line(line) => canvas.editor(area, &[Tone::Key.of(" :")], &line.editor),
            Mode::Search => canvas.editor(area, &[Tone::Key.of(" Search the log: ")], &self.log.query),
            Mode::Marking => canvas.line(area, &line(" Press the labels of the figures to mark.")),
            Mode::Draft(draft) => draw_entry(canvas, area, draft),
            Mode::Help(picker) => {
                let spec = picker.current().and_then(|choice| self.spec_named(&choice.template));
                let usage = spec.map(|spec| {
                    vec![Tone::Key.of(format!(" :{}  ", spec.synopsis())), Tone::Muted.of(spec.help)]
                });
                canvas.line(area, &usage.unwrap_or_default());
            }
            Mode::Idle if !self.marked.is_empty() => {
                canvas.line(
                    area,
                    &[Tone::Info.of(format!(
                        " {} marked: the next entry applies to all. Esc unmarks.",
                        self.marked.len()
                    ))],
                );
            }
            Mode::Reminders(_) => {}
            Mode::Idle | Mode::Reader(_) => {
                let prompt =
                    self.game_view.dialog.iter().map(|dialog| Tone::Strong.of(format!(" {}", dialog.prompt)));
                canvas.line(area, &self.banner().into_iter().chain(prompt).collect::<Rich>());
            }
        }
    }

    pub(super) fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let room = usize::from(area.width).saturating_sub(2);
        let cancel = hint("Esc", "cancel");
        let (hints, last): (Vec<Rich>, Vec<Rich>) = match &self.mode {
            Mode::Reader(reader) if !reader.unasked => {
                (vec![hint("↑↓", "scroll")], vec![hint("Esc", "close")])
            }
            Mode::Idle | Mode::Reader(_) => self.idle_hints(),
            Mode::Search => (vec![hint("Enter", "keep and scroll")], vec![cancel]),
            Mode::Marking => (vec![hint("a-z", "mark or unmark"), hint("Enter", "done")], vec![cancel]),
            Mode::Reminders(_) => (vec![hint("↑↓", "move")], vec![hint("Esc", "close")]),
            Mode::Help(_) => (vec![hint("↑↓", "move"), hint("Enter", "do it")], vec![hint("Esc", "close")]),
            Mode::Line(line) if line.suggestions.is_empty() && !line.synopsis.is_empty() => {
                (vec![vec![Tone::Muted.of(&line.synopsis)]], vec![cancel])
            }
            Mode::Line(line) if line.suggestions.is_empty() => {
                (vec![hint("Tab", "complete"), hint("↑↓", "history"), hint("Enter", "run")], vec![cancel])
            }
            Mode::Line(line) => {
                let words = line.suggestions.iter().enumerate().skip(line.chosen.unwrap_or(0)).take(20);
                let words = words.map(|(index, word)| {
                    vec![if Some(index) == line.chosen { Tone::Key } else { Tone::Muted }.of(word)]
                });
                (words.collect(), vec![hint("Tab", "complete")])
            }
            Mode::Draft(draft) => (self.entry_hints(draft, room), vec![cancel]),
        };
        // The last hints always show. Of the others, as many as fit.
        let reserved: usize = last.iter().map(|hint| text::width(hint) + 2).sum();
        let first = text::flow(hints, room.saturating_sub(reserved)).into_iter().next();
        let bar = text::flow(first.into_iter().chain(last), usize::MAX / 2).concat();
        canvas.line(Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }, &bar);
    }

    fn idle_hints(&self) -> (Vec<Rich>, Vec<Rich>) {
        // The open question's keys outrank their usual meanings.
        let free = |key: &crate::ui::input::Key| {
            self.game_view
                .dialog
                .iter()
                .flat_map(|dialog| &dialog.offers)
                .all(|offer| super::keys::key_of(offer.key) != *key)
        };
        // A question says for itself what `done` would do.
        let applies = |name: &str| name != "done" || self.game_view.dialog.is_none();
        let named = |name: &&str| {
            self.key_for(name).filter(|key| free(key) && applies(name)).map(|key| hint(key, name))
        };
        let hints = if self.log.focused {
            vec![hint("↑↓", "scroll"), hint("Esc", "back")]
                .into_iter()
                .chain(["search", "log"].iter().filter_map(named))
                .collect()
        } else {
            let force = self.forcible.as_ref().filter(|_| self.notice.is_some()).map(|_| &"force");
            force
                .into_iter()
                .chain(&self.game_view.hints)
                .chain(&["reminders", "card", "command-line", "quit"])
                .filter_map(named)
                .collect()
        };
        (hints, ["undo", "help"].iter().filter_map(named).collect())
    }

    fn entry_hints(&self, draft: &CommandDraft, room: usize) -> Vec<Rich> {
        match &draft.stage {
            DraftStage::Warning(_) => vec![hint("Enter", "show")],
            DraftStage::Row => vec![hint("a-z", "its label"), hint("↑↓ Enter", "the selected one")],
            DraftStage::RowList(_) => {
                vec![hint("a-z", "add"), hint("Backspace", "take back"), hint("Enter", "done")]
            }
            DraftStage::Amount { sign } => [hint("1-9", "amount"), hint("0", "type a larger one")]
                .into_iter()
                .chain(sign.map(|_| hint("+ -", "add or subtract")))
                .collect(),
            DraftStage::Typing { .. } => vec![hint("Enter", "done")],
            DraftStage::Keys(choices) if self.choices_fit_in_bar(choices, room) => {
                choices.iter().map(choice_hint).collect()
            }
            DraftStage::Keys(_) => Vec::new(),
            DraftStage::Search(_) => vec![hint("↑↓", "move"), hint("Enter", "choose")],
        }
    }
}

fn draw_entry(canvas: &mut Canvas, area: Rect, draft: &CommandDraft) {
    let asked = if matches!(draft.stage, DraftStage::Warning(_)) {
        "has everyone else looked away?"
    } else {
        &draft.prompt
    };
    // What has been entered gives way to the question, and to the text being typed.
    let typing = matches!(draft.stage, DraftStage::Typing { .. });
    let room = usize::from(area.width) * if typing { 3 } else { 4 } / 4;
    let so_far = text::cut(draft.shown.join(" ").trim(), room.saturating_sub(text::columns(asked) + 7));
    let lead = if so_far.is_empty() { " ".into() } else { format!(" {so_far}: ") };
    let mut prompt = vec![Tone::Strong.of(lead), Tone::Plain.of(format!("{asked} "))];
    match &draft.stage {
        DraftStage::Typing { editor, before, after } => {
            prompt.push(Tone::Key.of(if after.is_empty() { format!("› {before}") } else { "› ".into() }));
            return canvas.editor(area, &prompt, editor);
        }
        DraftStage::Amount { sign: Some(sign) } => prompt.push(Tone::Key.of(*sign)),
        DraftStage::RowList(rows) => {
            prompt.extend(rows.iter().map(|(_, label)| Tone::Key.of(format!("{label} "))))
        }
        _ => {}
    }
    canvas.line(area, &prompt);
}
