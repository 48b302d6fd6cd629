//! The one owner of a game in play. The dashboard, scripts and remote seats all go through it.

mod clock;
mod commands;
mod continued;
mod entry;
mod error;
mod export;
mod history;
mod journal;
mod lines;
mod plan;
mod presence;
pub mod review;
mod rival;
mod save_file;
mod seat_view;

pub use presence::{Pointing, Ticket, Waker};

pub use commands::session_specs;
pub use error::SaveError;
pub use history::{History, Logged};
pub use plan::Submission;
pub use seat_view::SeatView;
#[cfg(test)]
pub use {
    entry::Start,
    lines::{accounts, encode, header, read},
    plan::start,
};

use crate::base::{Refusal, Seat, Viewer};
use crate::content::Library;
use crate::engine::{LogKind, LogLine};
use crate::game::Setup;
#[cfg(test)]
pub use clock::Clock;
pub use clock::Moment;
use entry::EntryKind;
pub use entry::{GameId, JournalEntry};
use journal::Journal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// A crash loses at most this much of a running clock.
const CLOCK_CHECKPOINT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Save(#[from] SaveError),
}

pub struct Session {
    history: History,
    journal: Journal,
    library: Arc<Library>,
    /// When the running clock was last journalled. No save holds this, so a game always resumes paused.
    ticking: Option<Instant>,
    hosted: bool,
    /// The clock was running when a seat lost its connection, and goes on when all are back.
    awaits_return: bool,
    pub presence: presence::Presence,
    pacing: rival::Pacing,
}

/// A game, with the text of its save, which alone holds its events.
pub struct Record {
    pub history: History,
    pub save: Vec<u8>,
}

/// What a finished command leaves for its front end to do.
#[derive(Debug, Default)]
pub struct Receipt {
    /// What to keep for later games.
    pub remember: Vec<(String, String)>,
    clock_runs: Option<bool>,
}

impl Session {
    fn of(history: History, journal: Journal, library: Arc<Library>) -> Session {
        Session {
            history,
            journal,
            library,
            ticking: None,
            hosted: false,
            awaits_return: false,
            presence: Default::default(),
            pacing: Default::default(),
        }
    }

    /// Starts a game in a new file. `forced` sets it up even against the rules.
    pub fn create(
        path: &Path,
        setup: &Setup,
        seed: u64,
        forced: bool,
        library: Arc<Library>,
    ) -> Result<Session, Failure> {
        let start = plan::start(setup, seed, forced, now(), &library)?;
        let start = entry::Start { serial: rand::random_range(1..=u64::MAX), ..start };
        let journal = Journal::create(path, &start)?;
        let mut session = Session::of(History::new(start), journal, library);
        session.let_the_rival_play()?;
        Ok(session)
    }

    /// Takes the save's lock, and repairs the file if it must. [`Session::take_notices`] then says so.
    pub fn open(path: &Path, library: Arc<Library>) -> Result<Session, SaveError> {
        let (journal, history) = Journal::open(path)?;
        Ok(Session::of(history, journal, library))
    }

    /// Reads a save without locking or changing it. Also returns what its reader should know about the file.
    pub fn peek(path: &Path) -> Result<(History, Vec<String>), SaveError> {
        journal::peek(path).map(|(record, notices)| (record.history, notices))
    }

    /// The same, with all that a review needs.
    pub fn peek_record(path: &Path) -> Result<(Record, Vec<String>), SaveError> {
        journal::peek(path)
    }

    /// A copy of the game so far, which can be reviewed while play goes on.
    pub fn record(&self) -> Record {
        Record { history: self.history.clone(), save: self.journal.contents().into() }
    }

    pub fn library(&self) -> Arc<Library> {
        self.library.clone()
    }

    /// Gives the file that resuming each path opens.
    pub fn newest_files() -> impl FnMut(&Path) -> PathBuf {
        let mut finder = continued::Finder::default();
        move |path| finder.newest(path).0
    }

    /// The path, and then each save that it continues.
    pub fn earlier_names(path: &Path) -> Vec<PathBuf> {
        continued::lineage(path)
    }

    /// Carries out one command. When this returns `Ok`, the command is on disk.
    pub fn submit(&mut self, submission: Submission) -> Result<Receipt, Failure> {
        let verb = self.history.parse(submission.line).map_or("", |line| line.spec.name);
        let may_play = submission.actor.seat != Some(Seat::Watch);
        if may_play && verb == "done" && self.history.holdup.is_some() {
            self.urge_the_rival()?;
            return Ok(Receipt::default());
        } else if may_play
            && self.history.holdup != Some(rival::Holdup::Offer)
            && session_specs().iter().all(|spec| spec.name != verb)
        {
            // Nothing is entered in the middle of its turn.
            self.urge_the_rival()?;
        }
        let seen = self.offers_beside_the_rival();
        let (entry, receipt) = self.history.plan(submission, self.moment(), &self.library)?;
        self.append(entry)?;
        // A later correction builds on this one.
        for (key, value) in receipt.remember.iter().cloned() {
            let remembered = &mut Arc::make_mut(&mut self.library).remembered;
            if value.is_empty() {
                remembered.remove(&key)
            } else {
                remembered.insert(key, value)
            };
        }
        if let Some(runs) = receipt.clock_runs {
            (self.ticking, self.awaits_return) = (runs.then(Instant::now), false);
        }
        // The command is on disk whatever becomes of these, and the next one reports a disk that has failed.
        let _ = self.hand_over_to_the_rival(seen);
        self.ticking.take_if(|_| self.history.game.standing().is_over());
        Ok(receipt)
    }

    fn append(&mut self, entry: JournalEntry) -> Result<(), SaveError> {
        let ticking = self.ticking.map(|_| Instant::now());
        let notices = self.journal.notices.len();
        let appended = self.journal.append(self.history.length(), &entry);
        if appended.is_ok() {
            self.history.apply(entry);
            self.ticking = ticking;
        }
        // Even a failed append may have moved the game to another file.
        if appended.is_ok() || self.journal.notices.len() > notices {
            self.presence.wake_all();
        }
        appended
    }

    fn moment(&self) -> Moment {
        let running = self.ticking.map(|since| {
            let mut clock = self.history.clock.clone();
            clock.charge(self.history.game.standing().turn(), since.elapsed().as_millis() as u64);
            clock
        });
        Moment { at: now(), running, hosted: self.hosted }
    }

    /// The game clock as it reads now, and whether it is running. It is empty if the game has none.
    pub fn read_clock(&mut self) -> (crate::view::Rich, bool) {
        if self.ticking.is_some_and(|since| since.elapsed() >= CLOCK_CHECKPOINT) {
            // The next command reports a disk that has failed.
            let _ = self.journal_clock();
        }
        let (running, sides) = (self.moment().running, self.history.game.standing().sides());
        (running.as_ref().unwrap_or(&self.history.clock).face(running.is_some(), sides), running.is_some())
    }

    pub fn view(&self, viewer: Viewer) -> SeatView<'_> {
        SeatView::new(&self.history, &self.library, viewer)
    }

    pub fn set_hosted(&mut self, hosted: bool) {
        self.hosted = hosted;
        self.presence.forget_guests();
    }

    pub fn join(&mut self, waker: Option<Waker>, guest: Option<Seat>) -> Ticket {
        let ticket = self.presence.join(waker, guest);
        if self.presence.dropped().is_empty() && std::mem::take(&mut self.awaits_return) {
            self.announce("Both sides are connected again, and the clock runs.".into());
            self.ticking = Some(Instant::now());
        }
        ticket
    }

    /// Nobody's time runs while a player is cut off.
    pub fn leave(&mut self, ticket: Ticket) {
        let before = self.presence.dropped();
        self.presence.leave(ticket);
        let dropped = self.presence.dropped().into_iter().find(|seat| !before.contains(seat));
        if let Some(seat) = dropped.filter(|_| self.ticking.is_some()) {
            self.announce(format!("{} is disconnected, so the clock is paused.", seat.title()));
            (self.ticking, self.awaits_return) = (None, true);
        }
    }

    fn announce(&mut self, text: String) {
        let line =
            LogLine { round: self.history.game.standing().round(), kind: LogKind::Warning, only: None, text };
        // The next command reports a disk that has failed.
        let _ = self.append(JournalEntry::new(&self.moment(), None, EntryKind::aside(vec![line])));
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    pub fn game_id(&self) -> GameId {
        self.history.game_id
    }

    fn journal_clock(&mut self) -> Result<(), SaveError> {
        self.append(JournalEntry::new(&self.moment(), None, EntryKind::aside(Vec::new())))
    }

    /// Makes sure that the whole game is on disk, and lets the save go. Notices may follow.
    pub fn close(&mut self) -> Result<(), SaveError> {
        let saved = if self.ticking.is_some() { self.journal_clock() } else { self.journal.ensure_kept() };
        self.ticking = None;
        self.journal.unlock();
        saved
    }

    /// How often the game has had to go on in another file.
    pub fn moves(&self) -> usize {
        self.journal.moves
    }

    /// What has happened to the file that the players should know of.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.journal.notices)
    }
}

/// A session that several screens use.
#[derive(Clone)]
pub struct SharedSession(Arc<Mutex<Session>>);

impl SharedSession {
    pub fn new(session: Session) -> SharedSession {
        SharedSession(Arc::new(Mutex::new(session)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        // Rules run on a copy, so a panic under the lock cannot have left the game half changed.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
