//! The one owner of a game in play. The dashboard, scripts and remote seats all go through it.

mod clock;
mod commands;
mod entry;
mod export;
mod history;
mod journal;
mod lines;
mod plan;
mod presence;
mod seat_view;

pub use presence::{Ticket, Waker};

pub use commands::session_specs;
pub use history::{History, Logged};
pub use journal::SaveError;
pub use plan::Submission;
pub use seat_view::SeatView;
#[cfg(test)]
pub use {
    entry::Start,
    lines::{accounts, encode, header, read},
    plan::start,
};

use crate::base::{Refusal, Viewer};
use crate::content::Library;
use crate::game::Setup;
#[cfg(test)]
pub use clock::Clock;
pub use clock::Moment;
use entry::EntryKind;
pub use entry::JournalEntry;
use journal::Journal;
use std::path::Path;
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
    pub presence: presence::Presence,
}

/// What a finished command leaves for its front end to do.
#[derive(Debug, Default)]
pub struct Receipt {
    /// What to keep for later games.
    pub remember: Vec<(String, String)>,
    clock_runs: Option<bool>,
}

impl Session {
    /// Starts a game in a new file. `forced` sets it up even against the rules.
    pub fn create(
        path: &Path,
        setup: &Setup,
        seed: u64,
        forced: bool,
        library: Arc<Library>,
    ) -> Result<Session, Failure> {
        let start = plan::start(setup, seed, forced, now(), &library)?;
        let journal = Journal::create(path, &start)?;
        Ok(Session {
            history: History::new(start),
            journal,
            library,
            ticking: None,
            hosted: false,
            presence: Default::default(),
        })
    }

    /// Takes the save's lock, and repairs the file if it must. [`Session::take_notices`] then says so.
    pub fn open(path: &Path, library: Arc<Library>) -> Result<Session, SaveError> {
        let (journal, history) = Journal::open(path)?;
        Ok(Session { history, journal, library, ticking: None, hosted: false, presence: Default::default() })
    }

    /// Closes the save, and leaves the game's memory for the exit to free, which is quicker than piece by piece.
    pub fn close_for_exit(self) {
        std::mem::forget(self.history);
    }

    /// Reads a save without locking or changing it. Also returns what was wrong with it, if anything.
    pub fn peek(path: &Path) -> Result<(History, Option<String>), SaveError> {
        journal::peek(path)
    }

    /// Carries out one command. When this returns `Ok`, the command is on disk.
    pub fn submit(&mut self, submission: Submission) -> Result<Receipt, Failure> {
        let (entry, receipt) = self.history.plan(submission, self.moment(), &self.library)?;
        self.record(entry)?;
        if let Some(runs) = receipt.clock_runs {
            self.ticking = runs.then(Instant::now);
        }
        self.ticking.take_if(|_| self.history.game.standing().is_over());
        Ok(receipt)
    }

    fn record(&mut self, entry: JournalEntry) -> Result<(), SaveError> {
        let ticking = self.ticking.map(|_| Instant::now());
        self.journal.append(self.history.length(), &entry)?;
        self.history.apply(entry);
        self.ticking = ticking;
        self.presence.wake_all();
        Ok(())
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
            let _ = self.ensure_saved();
        }
        let (running, sides) = (self.moment().running, self.history.game.standing().sides());
        (running.as_ref().unwrap_or(&self.history.clock).face(running.is_some(), sides), running.is_some())
    }

    pub fn view(&self, viewer: Viewer) -> SeatView<'_> {
        SeatView::new(&self.history, &self.library, viewer)
    }

    pub fn set_hosted(&mut self, hosted: bool) {
        self.hosted = hosted;
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    /// Journals a running clock, and writes the save again if it has gone from its place.
    pub fn ensure_saved(&mut self) -> Result<(), SaveError> {
        match self.ticking {
            Some(_) => self.record(JournalEntry::new(&self.moment(), None, EntryKind::aside(Vec::new()))),
            None => self.journal.ensure_in_place(),
        }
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
