//! The two lines at the bottom: what is being asked or refused, and the keys that apply now.

use super::draft::{CommandDraft, DraftStage};
use super::figures::in_full;
use super::question_pane::choice_hint;
use super::{Dashboard, Mode};
use crate::base::Seat;
use crate::command::Topic;
use crate::ui::draw::{Canvas, hint, text};
use crate::view::{Face, Lettering, Rich, Tone, line};
use ratatui::layout::Rect;

impl Dashboard {
    /// A notice wraps, so that no reason is ever cut off.
    pub(super) fn notice_lines(&self, room: usize) -> Vec<Rich> {
        let Some(notice) = &self.notice else { return Vec::new() };
        // Yellow words are faint on a light background, so a warning has only a yellow sign.
        let mut line = match notice.tone {
            Tone::Warning => vec![Tone::Warning.of(" ● "), Tone::Strong.of(&notice.text)],
            tone => vec![tone.of(format!(" {}", notice.text))],
        };
        self.scene.keys.spell(&mut line);
        // News of an undo must not hide which die is next.
        let asked = self
            .scene
            .view
            .dialog
            .iter()
            .filter(|_| notice.tone == Tone::Info && matches!(self.mode, Mode::Idle));
        line.extend(asked.map(|dialog| Tone::Strong.of(format!(" {}", dialog.prompt))));
        text::wrap(&line, room)
    }

    /// What the question asks, or else whatever the rows may have had no room to say of the selected figure.
    fn draw_idle_prompt(&self, canvas: &mut Canvas, area: Rect) {
        let view = &self.scene.view;
        let mut prompt = Rich::from_iter(self.secret_step_banner().or_else(|| self.banner()));
        let asked = view.dialog.iter().filter(|dialog| !dialog.prompt.is_empty());
        prompt.extend(asked.map(|dialog| Tone::Strong.of(format!(" {}", dialog.prompt))));
        if let Some(key) = self.key_for("review").filter(|_| view.is_over) {
            prompt.extend(
                [
                    line(" It is over. "),
                    hint(key, "looks back over it, with charts and the luck of the dice."),
                ]
                .concat(),
            );
        } else if let Some(row) = self
            .scene
            .selected_row()
            .filter(|row| prompt.is_empty() && !row.tags.is_empty() && !self.scene.is_in_attack())
        {
            prompt = [line(" ›"), in_full(row)].concat();
        }
        let faces = view
            .dialog
            .as_ref()
            .filter(|_| canvas.lettering() == Lettering::Icons)
            .map_or(&[][..], |dialog| &dialog.faces);
        let legend = Tone::Muted.of(format!("   {}", Face::legend(faces)));
        let with_legend = [prompt.clone(), vec![legend]].concat();
        canvas.keys(area, &[text::first_fitting([with_legend, prompt], area.width.into())]);
    }

    pub(super) fn draw_prompt(&self, canvas: &mut Canvas, area: Rect) {
        match &self.mode {
            Mode::Line(line) => canvas.editor(area, &[Tone::Key.of(" :")], &line.editor),
            Mode::Search => canvas.editor(area, &[Tone::Key.of(" Search the log: ")], &self.scene.log.query),
            Mode::Marking => canvas.line(area, &line(" Press the labels of the figures to mark.")),
            Mode::Draft(draft) => draw_entry(canvas, area, draft, self.scene.view.map.as_ref()),
            Mode::Look(look) => canvas.line(area, &self.look_prompt(look)),
            Mode::Help(picker) => {
                let spec = picker.current().and_then(|choice| self.spec_named(&choice.template));
                let usage = spec.map(|spec| line(format!(" {}.", spec.help)));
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
            Mode::Reminders(_) | Mode::Review(_) => {}
            Mode::Idle | Mode::Reader(_) => self.draw_idle_prompt(canvas, area),
        }
    }

    pub(super) fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let room = usize::from(area.width).saturating_sub(2);
        let cancel = hint("Esc", "cancel");
        let (hints, last): (Vec<Rich>, Vec<Rich>) = match &self.mode {
            Mode::Reader(reader) if !reader.unasked => (
                Vec::from_iter((reader.most.get() > 0).then(|| hint("↑↓", "scroll"))),
                vec![hint("Enter", "close")],
            ),
            Mode::Reader(_) => (
                [hint("Enter", "go on")].into_iter().chain(self.setup_hint()).collect(),
                Vec::from_iter(self.hint_after_reading()),
            ),
            Mode::Idle | Mode::Review(_) => self.idle_hints(area.width.into()),
            Mode::Look(look) => (self.look_hints(look), vec![hint("Esc", "close")]),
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
        draw_hints(canvas, area, hints, last);
    }

    fn setup_hint(&self) -> Option<Rich> {
        self.key_for("map")
            .filter(|_| self.scene.view.wants_map)
            .map(|key| hint(key, "the map and its tiles"))
    }

    fn hint_after_reading(&self) -> Option<Rich> {
        let view = &self.scene.view;
        let name = view
            .after_reading
            .filter(|_| view.keepers.iter().all(|keeper| self.actor().acts_for(*keeper)))?;
        Some(hint(self.key_for(name)?, self.spec_named(name)?.title()))
    }

    fn idle_hints(&self, window: usize) -> (Vec<Rich>, Vec<Rich>) {
        let view = &self.scene.view;
        let applies = |name: &str| match name {
            "undo" => self.can_undo,
            "secrets" => !self.keepers().is_empty(),
            "card" => !view.rows.is_empty(),
            "export" => self.place.home.is_some(),
            "event" => view.keepers.iter().all(|keeper| self.may_see(*keeper)),
            _ => true,
        };
        let named = |name: &&str| {
            let spec = self
                .spec_named(name)
                .filter(|spec| spec.topic == Topic::Screen || self.actor().seat != Some(Seat::Watch))?;
            // The open question's keys outrank their usual meanings.
            self.key_for(name)
                .filter(|key| !self.is_offered(*key) && applies(name))
                .map(|key| hint(key, spec.title()))
        };
        let force = self.forcible.as_ref().filter(|_| self.notice.is_some()).and_then(|_| named(&"force"));
        let hints: Vec<Rich> = match &view.dialog {
            _ if self.scene.log.focused => [hint("↑↓", "scroll"), hint("Esc", "back")]
                .into_iter()
                .chain(["search", "log"].iter().filter_map(named))
                .collect(),
            Some(dialog) if dialog.fight.is_some() && self.own_question().is_some() => {
                self.attack_keys(dialog, window).1
            }
            _ if view.is_over => {
                ["review", "export", "rules", "leave", "quit"].iter().filter_map(named).collect()
            }
            _ => view
                .hints
                .iter()
                .take(3)
                .chain(
                    &["sight", "map"][if view.map.is_some() {
                        0
                    } else if view.wants_map {
                        1
                    } else {
                        2
                    }..],
                )
                .chain(view.hints.iter().skip(3))
                .chain(&["card", "reminders", "review", "command-line", "quit"])
                .filter_map(named)
                .collect(),
        };
        (force.into_iter().chain(hints).collect(), ["undo", "help"].iter().filter_map(named).collect())
    }

    fn entry_hints(&self, draft: &CommandDraft, room: usize) -> Vec<Rich> {
        match &draft.stage {
            DraftStage::Warning(_) => {
                let alone = self.key_for("secrets").map(|key| hint(key, "I have the screen to myself"));
                [hint("Enter", "show")].into_iter().chain(alone).collect()
            }
            DraftStage::Row if draft.skipped.is_some() => {
                vec![hint("a-z", "the target's label, or first another attacker's")]
            }
            DraftStage::Row => vec![hint("a-z", "its label"), hint("↑↓ Enter", "the selected one")],
            DraftStage::RowList(_) => {
                vec![hint("a-z", "add"), hint("Backspace", "take back"), hint("Enter", "done")]
            }
            DraftStage::Amount { sign } => [hint("1-9", "amount"), hint("0", "type a larger one")]
                .into_iter()
                .chain(sign.map(|_| hint("+ -", "add or subtract")))
                .collect(),
            DraftStage::Typing { .. } => vec![hint("Enter", "done")],
            DraftStage::Square(pick) => pick.hints(self.key_for("sight")),
            DraftStage::Keys(choices) if self.choices_fit_in_bar(choices, room) => {
                choices.iter().map(choice_hint).collect()
            }
            DraftStage::Keys(_) => Vec::new(),
            DraftStage::Search(_) => vec![hint("↑↓", "move"), hint("Enter", "choose")],
        }
    }
}

/// The `last` hints always show. Of the others, as many as fit.
pub fn draw_hints(canvas: &mut Canvas, area: Rect, hints: Vec<Rich>, last: Vec<Rich>) {
    let reserved: usize = last.iter().map(|hint| text::width(hint) + 2).sum();
    let first = text::flow(hints, usize::from(area.width).saturating_sub(2 + reserved)).into_iter().next();
    let bar = text::flow(first.into_iter().chain(last), usize::MAX / 2);
    canvas.keys(Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }, &bar);
}

fn draw_entry(
    canvas: &mut Canvas,
    area: Rect,
    draft: &CommandDraft,
    map: Option<&crate::view::map::MapView>,
) {
    let asked = if matches!(draft.stage, DraftStage::Warning(_)) {
        "has everyone else looked away?"
    } else {
        &draft.prompt
    };
    // What has been entered gives way to the question, and to the text being typed.
    let typing = matches!(draft.stage, DraftStage::Typing { .. });
    let room = usize::from(area.width) * if typing { 3 } else { 4 } / 4;
    let so_far = text::cut(&draft.so_far(), room.saturating_sub(text::columns(asked) + 7));
    let lead = if so_far.is_empty() { " ".into() } else { format!(" {so_far}: ") };
    let mut prompt = vec![Tone::Strong.of(lead), Tone::Plain.of(format!("{asked} "))];
    match &draft.stage {
        DraftStage::Typing { editor, before, after } => {
            prompt.push(Tone::Key.of(if after.is_empty() { format!("› {before}") } else { "› ".into() }));
            return canvas.editor(area, &prompt, editor);
        }
        DraftStage::Square(pick) => {
            let square = map.map(|map| pick.describe(map)).unwrap_or_default();
            let short = [line(format!(" {asked} ")), square.clone()].concat();
            prompt = text::first_fitting([[prompt, square].concat(), short], area.width.into());
        }
        DraftStage::Amount { sign: Some(sign) } => prompt.push(Tone::Key.of(*sign)),
        DraftStage::RowList(rows) => {
            prompt.push(Tone::Muted.of("› "));
            prompt.extend(rows.iter().map(|(_, label)| Tone::Key.of(format!("{label} "))))
        }
        _ => {}
    }
    canvas.line(area, &prompt);
}
