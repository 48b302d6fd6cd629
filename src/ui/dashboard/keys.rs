//! What keys do on the dashboard.

use super::completion::{self, CommandLine};
use super::draft::CommandDraft;
use super::{Dashboard, Exit, Mode, Reader};
use crate::base::names::Keyword;
use crate::base::text::joined;
use crate::base::{Seat, Viewer};
use crate::command::{Spec, Topic};
use crate::ui::editor::Editor;
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, OfferKey, Tone};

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
            ["export", scope, secrets] => self.export(scope == "mission", secrets == "secret"),
            ["host", ref choice @ ..] => return self.choose_hosting(choice),
            _ => return false,
        }
        true
    }

    pub fn handle(&mut self, event: &Event) -> Option<Exit> {
        if *event == Event::Key(Key::Ctrl('c')) {
            return (!self.warns_of_guests()).then_some(Exit::Quit);
        }
        // Esc puts a refusal away, and must not also abandon what it was about.
        let refused = self.notice.take().is_some_and(|notice| notice.tone == Tone::Bad);
        if refused
            && *event == Event::Key(Key::Esc)
            && matches!(self.mode, Mode::Idle)
            && self.game_view.dialog.is_some()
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
            Mode::Search => {
                self.search(event);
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
                if self.log.is_under(*row) {
                    self.log.scroll_by(-lines)
                } else {
                    self.move_selection(*lines)
                }
                return None;
            }
            Event::Paste(_) => {
                self.notice = Some(
                    Tone::Warning
                        .of("Pasted text is not taken as keys. Open the command line to paste a command."),
                );
                return None;
            }
        };
        let mut offers = self.game_view.dialog.iter().flat_map(|dialog| &dialog.offers);
        if let Some(offer) = offers.find(|offer| key_of(offer.key) == key) {
            let mut draft = CommandDraft::new(&offer.template, Some(self.open_question()));
            // The question's title says more than the word `answer`.
            if let Some(dialog) = self.game_view.dialog.as_ref().filter(|_| draft.shown == ["answer"]) {
                draft.shown = vec![dialog.title.clone()];
            }
            self.begin(draft);
        } else if key == Key::Esc {
            self.marked.clear();
            self.log.reset();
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

    /// Does what a row of the command table says.
    fn act(&mut self, spec: &'static Spec) -> Option<Exit> {
        if spec.topic == Topic::Screen {
            self.practise(spec.name);
        }
        match spec.name {
            "reminders" => self.open_reminders(),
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
            "older" => self.log.scroll_by(self.log.page()),
            "newer" => self.log.scroll_by(-self.log.page()),
            "focus" => self.log.focused = !self.log.focused,
            "log" => self.log.toggle_full_screen(),
            "search" => {
                self.log.query = Editor::default();
                self.mode = Mode::Search;
            }
            "select" => {
                self.toggle_mark(self.selected);
                self.move_selection(1);
            }
            "select-group" => self.mode = Mode::Marking,
            "card" => self.mode = self.card.clone().map_or(Mode::Idle, |card| Reader::open(card, false)),
            "rules" => self.mode = Reader::open(self.session.lock().view(self.viewer).briefing(), false),
            "secrets" => self.toggle_secrets(),
            "command-line" => self.mode = Mode::Line(CommandLine::over(&self.game_view)),
            "help" => self.mode = Mode::Help(self.help_list()),
            "force" => match self.forcible.take() {
                Some(line) => self.submit(&format!("force {line}"), None),
                None => {
                    self.notice = Some(Tone::Muted.of("Nothing to force: no rule has just refused an entry."))
                }
            },
            name => {
                self.begin(CommandDraft::new(&spec.template(), is_answer(name).then(|| self.open_question())))
            }
        }
        None
    }

    fn step(&mut self, lines: isize) {
        if self.log.focused { self.log.scroll_by(-lines) } else { self.move_selection(lines) }
    }

    pub(super) fn move_selection(&mut self, rows: isize) {
        self.selected =
            self.selected.saturating_add_signed(rows).min(self.game_view.rows.len().saturating_sub(1));
    }

    fn toggle_mark(&mut self, index: usize) {
        let Some(id) = self.game_view.rows.get(index).map(|row| row.id) else { return };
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
        let index = self.game_view.rows.iter().position(|row| row.label == Some(label));
        if index.is_none() {
            self.notice =
                Some(Tone::Bad.of(format!("Nothing has the label {label}. Press another, or Esc.")));
        }
        index
    }

    pub(super) fn may_see(&self, keeper: Seat) -> bool {
        self.actor().acts_for(keeper)
    }

    fn toggle_secrets(&mut self) {
        let keepers: Vec<Seat> =
            self.game_view.keepers.iter().copied().filter(|keeper| self.may_see(*keeper)).collect();
        match keepers[..] {
            _ if keepers.iter().any(|keeper| self.viewer.knows(*keeper)) => self.viewer = Viewer::PUBLIC,
            [] => self.notice = Some(Tone::Muted.of("This seat has no secrets to show.")),
            [keeper] => self.viewer = Viewer::Seat(keeper),
            _ => self.begin(CommandDraft::new("secrets {side}", None)),
        }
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
            Event::Paste(_) => 0,
        };
        reader.scroll = reader.scroll.saturating_add_signed(lines).min(reader.most.get());
        self.mode = Mode::Reader(reader);
        None
    }

    fn search(&mut self, event: &Event) {
        match event {
            Event::Key(Key::Esc) => self.log.reset(),
            Event::Key(Key::Enter) => self.log.focused = !self.log.query.text().is_empty(),
            _ => {
                self.log.query.handle(event);
                self.log.follow();
                self.mode = Mode::Search;
            }
        }
    }

    fn help_list(&self) -> Picker {
        let mut bindings: Vec<&(&Spec, Vec<Key>)> = self.bindings.iter().collect();
        bindings.sort_by_key(|(spec, keys)| (spec.topic, keys.is_empty()));
        Picker::new(bindings.into_iter().map(|(spec, _)| Choice::word(spec.name).detail(spec.help)).collect())
    }

    /// The keys of a command, as the help lists them.
    pub(super) fn keys_text(&self, name: &str) -> String {
        joined(
            self.bindings
                .iter()
                .filter(|(spec, _)| spec.name == name)
                .flat_map(|(_, keys)| keys.iter().take(2)),
            " ",
        )
    }

    pub(super) fn spec_named(&self, name: &str) -> Option<&'static Spec> {
        self.bindings.iter().map(|(spec, _)| *spec).find(|spec| spec.name == name)
    }

    fn help(&mut self, mut picker: Picker, event: &Event) -> Option<Exit> {
        match event {
            Event::Key(Key::Esc | Key::Char('?')) => None,
            Event::Key(Key::Enter) => self.act(self.spec_named(&picker.current()?.template)?),
            _ => {
                picker.handle(event);
                self.mode = Mode::Help(picker);
                None
            }
        }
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
        line.suggest(&self.session.lock().view(self.viewer), &self.game_view);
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
