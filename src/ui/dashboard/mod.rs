//! The dashboard: one player's window on a game, with its own selection and popups.

mod attack_pane;
mod bar;
mod board;
mod chat;
mod completion;
mod draft;
mod export;
mod figures;
mod guide;
mod help;
mod hosting;
mod key_names;
mod keys;
mod known;
mod layout;
mod log;
mod mouse;
mod odds;
mod offers;
mod panels;
mod question_pane;
mod review;
mod scene;
mod screen;
mod seats;
mod secrets;
mod tracker;

pub use hosting::{FREEZES_GUESTS, Hosting, SECOND_THOUGHTS, StartHosting};

use super::draw::Hotspots;
use super::input::Key;
use super::keymap::{Keymap, SCREEN};
use super::picker::Picker;
use crate::base::{Id, Refusal, Seat, Viewer};
use crate::command::{Spec, Topic};
use crate::engine::LogKind;
use crate::home::Home;
use crate::session::{Failure, Session, SharedSession, Submission, Ticket, Waker};
use crate::view::{Panel, Piece, Tone};
use draft::CommandDraft;
use std::cell::{Cell, RefCell};

/// What a screen asks of whatever is running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    ToStart,
}

/// Who sits at a dashboard, and what they may do there.
#[derive(Clone)]
pub struct Place {
    /// The seat whose secrets are shown at first. `None` is a screen that the whole table sees.
    pub seat: Option<Seat>,
    /// The folders of the machine that the player sits at. A guest from elsewhere has none.
    pub home: Option<Home>,
    pub keymap: Keymap,
    pub waker: Option<Waker>,
}

enum Mode {
    Idle,
    /// A command's blanks are being filled in.
    Draft(Box<CommandDraft>),
    /// The `:` line.
    Line(completion::CommandLine),
    Search,
    Help(Picker),
    Reminders(Picker),
    /// Labels mark figures.
    Marking,
    Reader(Reader),
    Review(Box<review::ReviewScreen>),
    Look(Box<board::Look>),
}

#[derive(Default)]
struct Reader {
    panel: Panel,
    scroll: usize,
    /// How far it could scroll when it was last drawn.
    most: Cell<usize>,
    /// It came up by itself, so any other key closes it and keeps its meaning.
    unasked: bool,
    hides_panes: bool,
}

impl Reader {
    fn open(panel: Panel, unasked: bool) -> Mode {
        Mode::Reader(Reader { panel, unasked, ..Reader::default() })
    }
}

pub struct Dashboard {
    session: SharedSession,
    place: Place,
    ticket: Ticket,
    company: seats::Company,
    chat: chat::Chat,
    /// The version of the game that this screen's latest entry made.
    own_version: u64,
    viewer: Viewer,
    bindings: Vec<(&'static Spec, Vec<Key>)>,
    /// The game as this player last saw it.
    scene: scene::Scene,
    version: u64,
    can_undo: bool,
    course: guide::Course,
    clock: crate::view::Rich,
    clock_runs: bool,
    odds: odds::Odds,
    /// The offers in the order of their keys, with those that have gone since the attack began.
    offer_order: Vec<offers::OfferName>,
    /// The pressing offers that stood when this player last moved the game on.
    passed_over: Vec<String>,
    marked: Vec<Id>,
    mode: Mode,
    afterword: Option<known::Afterword>,
    /// The seat that the table is looking away for, and the question that this lasts for.
    secret_step: Option<(Seat, Id)>,
    /// The question whose caution the last key brought up.
    cautioned: Option<Id>,
    hotspots: RefCell<Hotspots>,
    notice: Option<Piece>,
    /// The latest command that a rule refused.
    forcible: Option<String>,
    typed_before: Vec<String>,
    last_save_failed: bool,
    /// How often the game had gone on in another file when this screen last looked.
    save_moves: usize,
    /// The latest pointing that this screen has shown.
    pointing: Option<crate::session::Pointing>,
}

/// The first line of an event or, with no board, of an entry in which the rival has the table move cardboard.
fn first_to_announce(fresh: &[&crate::session::Logged], view: &crate::view::GameView) -> Option<usize> {
    let instructs = |entry: u64| {
        fresh.iter().any(|logged| logged.entry == entry && logged.line.kind == LogKind::Instruction)
    };
    let is_the_rivals = |by: Option<Seat>| by.is_some() && by == view.rival && view.map.is_none();
    fresh.iter().position(|logged| {
        logged.line.kind == LogKind::Event || is_the_rivals(logged.by) && instructs(logged.entry)
    })
}

impl Dashboard {
    pub fn new(session: SharedSession, place: Place) -> Dashboard {
        // Only a game that nobody has played yet opens on its briefing.
        let (version, viewer) = {
            let mut session = session.lock();
            session.watch_the_rival();
            let view = session.view(Viewer::PUBLIC);
            // Against Holotable, the one side that people play has no secrets from the screen.
            let seat = place.seat.or(view.rival().map(Seat::opponent));
            (if view.is_unplayed() { 0 } else { view.version() }, seat.map_or(Viewer::PUBLIC, Viewer::Seat))
        };
        let ticket = session.lock().join(place.waker.clone(), place.seat.filter(|_| place.home.is_none()));
        let save_moves = session.lock().moves();
        let pointing = session.lock().presence.pointing;
        let mut dashboard = Dashboard {
            ticket,
            company: seats::Company::default(),
            chat: chat::Chat::default(),
            own_version: 0,
            session,
            viewer,
            place,
            bindings: Vec::new(),
            scene: scene::Scene::default(),
            version,
            can_undo: false,
            course: guide::Course::default(),
            clock: Vec::new(),
            clock_runs: false,
            odds: odds::Odds::default(),
            offer_order: Vec::new(),
            passed_over: Vec::new(),
            afterword: None,
            secret_step: None,
            cautioned: None,
            hotspots: RefCell::default(),
            marked: Vec::new(),
            mode: Mode::Idle,
            notice: None,
            forcible: None,
            typed_before: Vec::new(),
            last_save_failed: false,
            save_moves,
            pointing,
        };
        dashboard.refresh();
        dashboard
    }

    pub fn session(&self) -> &SharedSession {
        &self.session
    }

    /// How soon the screen changes by itself. Only a running clock and the rival's turn make it.
    pub fn next_tick(&self) -> Option<std::time::Duration> {
        let rivals = self.session.lock().rivals_pause().filter(|_| self.watches_the_rival());
        self.clock_runs.then_some(std::time::Duration::from_millis(500)).into_iter().chain(rivals).min()
    }

    /// Its steps wait while this player reads or types.
    fn watches_the_rival(&self) -> bool {
        matches!(self.mode, Mode::Idle) && self.version > 0
    }

    /// Takes in whatever has changed in the game.
    pub fn refresh(&mut self) {
        let shared = self.session.clone();
        let mut session = shared.lock();
        if self.watches_the_rival()
            && let Err(error) = session.let_the_rival_play()
        {
            self.last_save_failed = true;
            self.notice = self.place.home.as_ref().map(|_| Tone::Bad.of(error.to_string()));
        }
        let notices = self.news_of_the_save(&mut session);
        self.meet(session.presence.guests());
        self.company.dropped = session.presence.dropped();
        (self.clock, self.clock_runs) = session.read_clock();
        let pointing =
            session.presence.pointing.filter(|pointing| self.pointing.replace(*pointing) != Some(*pointing));
        let view = session.view(self.viewer);
        let question = self.own_question().filter(|_| view.version() != self.own_version);
        let was_in_attack = self.scene.view.is_in_sequence;
        if view.version() != self.version || self.bindings.is_empty() {
            self.bind(view.commands_at_hand());
        }
        self.scene.log.leaves_out_chat = self.is_among_seats();
        self.scene.refresh(&view, view.moment(), &self.bindings);
        let actor = self.actor();
        if let Some(dialog) = &mut self.scene.view.dialog {
            dialog.offers.retain(|offer| offer.side.is_none_or(|side| actor.acts_for(side)));
        }
        if self.is_among_seats() {
            self.chat.refresh(&view, self.actor().seat);
        }
        if let Mode::Review(review) = &mut self.mode {
            review.refresh(&self.bindings);
        }
        self.note_question(question);
        let question = self.open_question();
        self.secret_step.take_if(|(_, step)| Some(*step) != question);
        self.marked.retain(|id| self.scene.index_of(*id).is_some());
        self.can_undo = view.can_undo();
        self.drop_stale_afterword(view.version());
        self.odds.follow(&self.scene.view, self.place.waker.as_ref());
        self.number_offers(was_in_attack);
        if view.version() != self.version {
            // A notice about the game as it was would hide what is asked now.
            self.notice = view
                .recap()
                .map(|recap| Tone::Info.of(recap))
                .or(self.notice.take().filter(|_| view.version() == self.own_version));
            let fresh = view.log_since(self.version);
            if let Some(first) = first_to_announce(&fresh, &self.scene.view) {
                let lines =
                    fresh[first..].iter().map(|logged| log::styled(logged, &self.scene.keys)).collect();
                self.announce(Panel::new(&self.scene.view.title, lines));
            }
            self.version = view.version();
            self.tell_of_offers_passed_over();
        }
        if let Some(crate::session::Pointing { seat, square, .. }) = pointing {
            (self.scene.map.pointer, self.scene.map.focus) = (Some(square), Some(square.into()));
            self.notice = seat.map(|seat| Tone::Info.of(format!("{}: look at {square}.", seat.title())));
        }
        self.warn("About the save", &notices);
    }

    fn bind(&mut self, commands: Vec<&'static Spec>) {
        let has_maps = commands.iter().any(|spec| spec.topic == Topic::Board);
        let all = commands.into_iter().chain(
            SCREEN.iter().filter(move |spec| has_maps || !super::keymap::OF_THE_MAP.contains(&spec.name)),
        );
        if !self.bindings.iter().map(|(spec, _)| spec.name).eq(all.clone().map(|spec| spec.name)) {
            self.bindings = all.map(|spec| (spec, self.place.keymap.keys(spec))).collect();
        }
    }

    /// What has happened to the save since this screen last said. It waits while something is being typed.
    fn news_of_the_save(&mut self, session: &mut Session) -> Vec<String> {
        if !matches!(self.mode, Mode::Idle | Mode::Reader(_)) {
            return Vec::new();
        } else if self.place.home.is_some() {
            return session.take_notices();
        }
        // The host's paths are not a guest's business.
        let has_moved = std::mem::replace(&mut self.save_moves, session.moves()) != session.moves();
        let news = "Another program changed the host's save, so the game is continued in another file. Nothing is lost.";
        Vec::from_iter(has_moved.then(|| news.into()))
    }

    /// Puts a panel up, unless that would interrupt typing. The log has the same lines.
    fn announce(&mut self, panel: Panel) {
        if matches!(self.mode, Mode::Idle) {
            self.mode = Reader::open(panel, true);
        }
    }

    pub fn warn(&mut self, title: &str, problems: &[String]) {
        if !problems.is_empty() {
            self.mode = Reader::open(
                Panel::new(title, problems.iter().map(|problem| vec![Tone::Warning.of(problem)]).collect()),
                true,
            );
        }
    }

    fn open_question(&self) -> Option<Id> {
        self.scene.view.dialog.as_ref().map(|dialog| dialog.id)
    }

    fn key_for(&self, name: &str) -> Option<Key> {
        self.bindings.iter().find(|(spec, _)| spec.name == name).and_then(|(_, keys)| keys.first().copied())
    }

    fn refuse_late_answer(&mut self) {
        self.notice =
            Some(Tone::Warning.of("Another player has just changed the question, so nothing was done."));
    }

    /// Sends a command to the game. `answers` is the question that was on screen when it was begun.
    /// Returns whether it was carried out.
    fn submit(&mut self, line: &str, answers: Option<Option<Id>>) -> bool {
        if answers.is_some() && self.is_too_hasty() {
            self.refuse_late_answer();
            return false;
        }
        let due = self.due_offers();
        let mut session = self.session.lock();
        let outcome = session.submit(Submission { actor: self.actor(), line, answers });
        let (version, command) =
            (session.view(self.viewer).version(), session.view(self.viewer).command_of(line));
        drop(session);
        let is_made = outcome.is_ok();
        if is_made {
            self.own_version = version;
            self.practise(command.map_or("", |spec| spec.name));
        }
        self.forcible = None;
        self.last_save_failed = matches!(outcome, Err(Failure::Save(_)));
        match outcome {
            Ok(receipt) => {
                self.scene.log.follow();
                let kept = self.place.home.as_ref().map_or(Ok(()), |home| home.remember(&receipt.remember));
                self.notice = kept.err().map(|problem| Tone::Warning.of(problem));
                self.passed_over =
                    if command.is_some_and(|spec| spec.topic == Topic::Round) { due } else { Vec::new() };
            }
            Err(Failure::Refused(Refusal::Rule(reason))) => {
                let how = self
                    .key_for("force")
                    .map_or("`force` overrules that.".into(), |key| format!("Press {key} to do it anyway."));
                self.notice = Some(Tone::Bad.of(format!("{reason} {how}")));
                self.forcible = Some(line.into());
            }
            // The host's paths are not a guest's business.
            Err(Failure::Save(_)) if self.place.home.is_none() => {
                self.notice = Some(Tone::Bad.of("The host cannot write the save, so nothing was done."))
            }
            Err(Failure::Save(error)) => self.notice = Some(Tone::Bad.of(error.to_string())),
            Err(Failure::Refused(Refusal::Input(reason) | Refusal::Seat(reason))) => {
                self.notice = Some(Tone::Bad.of(reason.to_string()));
            }
        }
        is_made
    }
}
