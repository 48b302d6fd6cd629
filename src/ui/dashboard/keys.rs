//! What keys do on the dashboard.

use super::completion::{self, CommandLine};
use super::draft::CommandDraft;
use super::{Dashboard, Exit, Mode, Reader};
use crate::base::names::Keyword;
use crate::base::{Seat, Viewer};
use crate::command::{Spec, Topic};
use crate::ui::editor::Editor;
use crate::ui::input::{Event, Key};
use crate::view::{OfferKey, Tone};

const PAGE: isize = 10;
const FAR: isize = isize::MAX / 2;

pub fn key_of(offer_key: OfferKey) -> Key {
    match offer_key {
        OfferKey::Char(c) => Key::Char(c),
        OfferKey::Enter => Key::Enter,
        OfferKey::Esc => Key::Esc,
    }
}

impl Dashboard {
    /// Carries out a choice from one of the screen's own menus. Returns false for a command of the game.
    pub(super) fn run_locally(&mut self, words: &[String]) -> bool {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["secrets", side] => {
                let side = Seat::parse(side, "seat").ok().filter(|side| self.may_see(*side));
                self.viewer = side.map_or(self.viewer, Viewer::Seat);
            }
            ["export", scope, secrets] => self.export(scope, secrets == "secret"),
            ["ping", square] => match square.parse::<crate::geometry::Square>() {
                Ok(square) => self.point_out(square),
                Err(fault) => self.notice = Some(Tone::Bad.of(fault)),
            },
            ["host", ref choice @ ..] => return self.choose_hosting(choice),
            _ => return false,
        }
        true
    }

    pub fn handle(&mut self, event: &Event) -> Option<Exit> {
        if *event == Event::Key(Key::Ctrl('c')) {
            return (!self.warns_of_guests()).then_some(Exit::Quit);
        }
        if let Event::Click { column, row } = *event {
            return self.click(column, row);
        }
        let Some(event) = &self.hear_afterword(event) else {
            self.refresh();
            return None;
        };
        self.cautioned.take_if(|_| *event != Event::Key(Key::Enter));
        // Esc puts a refusal away, and must not also abandon what it was about.
        let refused = self.notice.take().is_some_and(|notice| notice.tone == Tone::Bad);
        if refused
            && *event == Event::Key(Key::Esc)
            && matches!(self.mode, Mode::Idle)
            && self.scene.view.dialog.is_some()
        {
            return None;
        }
        let exit = match std::mem::replace(&mut self.mode, Mode::Idle) {
            Mode::Idle => self.idle(event),
            Mode::Reader(reader) => self.read(reader, event),
            Mode::Help(picker) => self.help(picker, event),
            Mode::Line(line) => self.type_command(line, event),
            Mode::Draft(draft) => {
                self.continue_entry(*draft, event);
                None
            }
            Mode::Reminders(picker) => {
                self.browse_reminders(picker, event);
                None
            }
            Mode::Review(mut review) => {
                if review.handle(event) {
                    self.mode = Mode::Review(review);
                }
                None
            }
            Mode::Search => {
                self.search(event);
                None
            }
            Mode::Look(look) => {
                self.look(look, event);
                None
            }
            Mode::Marking => {
                self.mark_by_label(event);
                None
            }
        };
        self.refresh();
        exit
    }

    fn idle(&mut self, event: &Event) -> Option<Exit> {
        let key = match event {
            Event::Key(key) => *key,
            Event::Wheel { lines, row } => {
                if self.scene.log.is_under(*row) {
                    self.scene.log.scroll_by(-lines)
                } else {
                    self.scene.move_selection(*lines)
                }
                return None;
            }
            Event::Click { .. } => return None,
            Event::Paste(_) => {
                self.notice = Some(
                    Tone::Warning
                        .of("Pasted text is not taken as keys. Open the command line to paste a command."),
                );
                return None;
            }
        };
        if self.is_offered(key) {
            self.take_offer(key);
        } else if key == Key::Esc {
            self.secret_step = None;
            self.marked.clear();
            self.scene.log.reset();
        } else if let Some((spec, _)) = self.bindings.iter().find(|(_, keys)| keys.contains(&key)) {
            let exit = self.act(spec);
            // The minus key is also the sign of the amount that follows.
            if let (Key::Char('-'), Mode::Draft(draft)) = (key, &mut self.mode) {
                draft.subtract();
            }
            return exit;
        } else {
            let help = self.key_for("help").map_or(String::new(), |key| format!(" {key} lists the keys."));
            self.notice = Some(Tone::Muted.of(format!("{key} does nothing here.{help}")));
        }
        None
    }

    pub(super) fn is_offered(&self, key: Key) -> bool {
        self.scene.view.dialog.as_ref().is_some_and(|dialog| {
            dialog.offers.iter().any(|offer| key_of(offer.key) == key)
                || key == Key::Enter && dialog.caution.is_some() && !dialog.offers.is_empty()
        })
    }

    fn take_offer(&mut self, key: Key) {
        let Some(dialog) = &self.scene.view.dialog else { return };
        let Some(offer) = dialog.offers.iter().find(|offer| key_of(offer.key) == key) else {
            self.notice = dialog.caution.clone().map(|caution| Tone::Warning.of(caution));
            return;
        };
        if let Some(caution) =
            dialog.caution.as_ref().filter(|_| key == Key::Enter && self.own_question().is_some())
            && self.cautioned.replace(dialog.id) != Some(dialog.id)
        {
            self.notice = Some(Tone::Warning.of(format!("{caution} Enter again goes on.")));
            return;
        }
        // The question's title says more than a label that was written to stand under it.
        let is_vague =
            offer.label.is_empty() || offer.label.starts_with("to ") || offer.template.starts_with("answer");
        let title = if is_vague {
            dialog.fight.as_ref().map_or(&dialog.title, |fight| &fight.how)
        } else {
            &offer.label
        };
        let was_in_attack = dialog.fight.is_some() && offer.key == OfferKey::Esc;
        self.begin(CommandDraft::new(title, &offer.template, Some(Some(dialog.id))));
        if was_in_attack && self.notice.is_none() && self.session.lock().view(self.viewer).undo_resumes() {
            self.notice = Some(Tone::Info.of("The attack is dropped. `undo` brings it back as it was."));
        }
    }

    /// Does what a row of the command table says.
    pub(super) fn act(&mut self, spec: &'static Spec) -> Option<Exit> {
        if spec.topic == Topic::Screen {
            self.practise(spec.name);
        }
        match spec.name {
            "reminders" => self.open_reminders(),
            "review" => self.open_review(),
            "chat" => self.open_chat(),
            "map" | "sight" => self.look_round(None, spec.name == "sight"),
            "panes" | "ping" if self.scene.view.map.is_none() => {
                self.notice = Some(Tone::Muted.of("This game has no board. `board` switches it on."))
            }
            "panes" => self.scene.map.is_put_away = !self.scene.map.is_put_away,
            "ability" => self.open_offers(),
            "quit" | "leave" if self.warns_of_guests() => {}
            "quit" => return Some(Exit::Quit),
            "leave" => return Some(Exit::ToStart),
            "host" => self.hosting_menu(),
            "export" => self.export_menu(),
            "up" => self.step(-1),
            "down" => self.step(1),
            "top" => self.step(-FAR),
            "bottom" => self.step(FAR),
            "older" => self.scene.log.scroll_by(self.scene.log.page()),
            "newer" => self.scene.log.scroll_by(-self.scene.log.page()),
            "focus" => self.scene.log.focused = !self.scene.log.focused,
            "log" => self.scene.log.toggle_full_screen(),
            "search" => {
                self.scene.log.query = Editor::default();
                self.mode = Mode::Search;
            }
            "select" => {
                self.toggle_mark(self.scene.selected);
                self.scene.move_selection(1);
            }
            "select-group" => self.mode = Mode::Marking,
            "card" => {
                let card = self
                    .scene
                    .selected_row()
                    .and_then(|row| self.session.lock().view(self.viewer).card(row.id));
                self.mode = card.map_or(Mode::Idle, |card| Reader::open(card, false));
            }
            "rules" => {
                let mut briefing = self.session.lock().view(self.viewer).briefing();
                self.scene.keys.spell_all(&mut briefing.lines);
                self.mode = Reader::open(briefing, false);
            }
            "secrets" => self.toggle_secrets(),
            "command-line" => self.mode = Mode::Line(CommandLine::over(&self.scene.view)),
            "help" => self.mode = Mode::Help(self.help_list()),
            "force" => match self.forcible.take() {
                Some(line) => drop(self.submit(&format!("force {line}"), None)),
                None => {
                    self.notice = Some(Tone::Muted.of("Nothing to force: no rule has just refused an entry."))
                }
            },
            name => self.begin(CommandDraft::new(
                spec.title(),
                &spec.template(),
                is_answer(name).then(|| self.open_question()),
            )),
        }
        None
    }

    fn step(&mut self, lines: isize) {
        if self.scene.log.focused {
            self.scene.log.scroll_by(-lines)
        } else {
            self.scene.move_selection(lines)
        }
    }

    fn toggle_mark(&mut self, index: usize) {
        let Some(id) = self.scene.view.rows.get(index).map(|row| row.id) else { return };
        match self.marked.iter().position(|marked| *marked == id) {
            Some(index) => drop(self.marked.remove(index)),
            None => self.marked.push(id),
        }
    }

    fn mark_by_label(&mut self, event: &Event) {
        match event {
            Event::Key(Key::Enter | Key::Char(' ')) => return,
            Event::Key(Key::Esc) => return self.marked.clear(),
            Event::Key(Key::Char(label)) => {
                if let Some(index) = self.row_with_label(*label) {
                    self.toggle_mark(index);
                }
            }
            _ => {}
        }
        self.mode = Mode::Marking;
    }

    /// Finds a label on the view that this player sees, or says that it is not there.
    pub(super) fn row_with_label(&mut self, label: char) -> Option<usize> {
        let index = self.scene.view.rows.iter().position(|row| row.label == Some(label));
        if index.is_none() {
            self.notice =
                Some(Tone::Bad.of(format!("Nothing has the label {label}. Press another, or Esc.")));
        }
        index
    }

    fn read(&mut self, mut reader: Reader, event: &Event) -> Option<Exit> {
        let lines = match event {
            Event::Key(Key::Up) => -1,
            Event::Key(Key::Down) => 1,
            Event::Key(Key::PageUp) => -PAGE,
            Event::Key(Key::PageDown) => PAGE,
            Event::Wheel { lines, .. } => *lines,
            Event::Key(Key::Enter | Key::Esc) => return None,
            Event::Key(_) if reader.unasked => return self.idle(event),
            Event::Key(Key::Char('k')) => -1,
            Event::Key(Key::Char('j')) => 1,
            Event::Key(Key::Char(' ')) => PAGE,
            Event::Key(_) => return None,
            Event::Paste(_) | Event::Click { .. } => 0,
        };
        reader.scroll = reader.scroll.saturating_add_signed(lines).min(reader.most.get());
        self.mode = Mode::Reader(reader);
        None
    }

    fn search(&mut self, event: &Event) {
        match event {
            Event::Key(Key::Esc) => self.scene.log.reset(),
            Event::Key(Key::Enter) => self.scene.log.focused = !self.scene.log.query.text().is_empty(),
            _ => {
                self.scene.log.query.handle(event);
                self.scene.log.follow();
                self.mode = Mode::Search;
            }
        }
    }

    pub(super) fn spec_named(&self, name: &str) -> Option<&'static Spec> {
        self.bindings.iter().map(|(spec, _)| *spec).find(|spec| spec.name == name)
    }

    fn type_command(&mut self, mut line: CommandLine, event: &Event) -> Option<Exit> {
        match event {
            Event::Key(Key::Esc) => return None,
            Event::Key(Key::Backspace) if line.editor.text().is_empty() => return None,
            Event::Key(Key::Enter) => return self.run_typed(&line),
            Event::Key(Key::Up) => line.recall(&self.typed_before, 1),
            Event::Key(Key::Down) => line.recall(&self.typed_before, -1),
            Event::Key(Key::Tab) => line.complete(1),
            Event::Key(Key::BackTab) => line.complete(-1),
            _ => line.edit(event),
        }
        line.suggest(&self.session.lock().view(self.viewer), &self.scene.view);
        self.mode = Mode::Line(line);
        None
    }

    fn run_typed(&mut self, line: &CommandLine) -> Option<Exit> {
        let typed = line.editor.text().trim();
        if typed.is_empty() {
            return None;
        }
        self.typed_before.retain(|earlier| earlier != typed);
        self.typed_before.push(typed.into());
        let name = if typed == "q" { "quit" } else { typed };
        if let Some(spec) = self.spec_named(&name.to_lowercase()).filter(|spec| spec.topic == Topic::Screen) {
            return self.act(spec);
        }
        let words: Vec<String> = typed.split_whitespace().map(str::to_lowercase).collect();
        if words.len() == 2 && words[0] == "ping" && self.run_locally(&words) {
            return None;
        }
        let (pinned, answers) = {
            let session = self.session.lock();
            let view = session.view(self.viewer);
            (
                completion::pin_figures(typed, &view, &line.seen),
                view.command_of(typed).is_some_and(|spec| is_answer(spec.name)),
            )
        };
        self.submit(&pinned, answers.then(|| line.seen.dialog.as_ref().map(|dialog| dialog.id)));
        None
    }
}

/// These mean something different once the open question has changed.
fn is_answer(command: &str) -> bool {
    matches!(command, "done" | "answer")
}
