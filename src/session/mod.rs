//! The one owner of a game in play. The dashboard, scripts and remote seats all go through it.

mod entry;
mod history;
mod journal;
mod lines;
mod plan;
mod seat_view;

pub use history::{History, Logged};
pub use journal::SaveError;
pub use plan::{COMMANDS, Order};
pub use seat_view::SeatView;
#[cfg(test)]
pub use {
    lines::{encode, header, read},
    plan::start,
};

use crate::base::{Refusal, Viewer};
use crate::content::Library;
use crate::game::Setup;
use journal::Journal;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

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
}

/// What a finished command leaves for its front end to do.
#[derive(Debug, Default)]
pub struct Receipt {
    /// What to keep for later games.
    pub remember: Vec<(String, String)>,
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
        Ok(Session { history: History::new(start), journal, library })
    }

    /// Takes the save's lock, and repairs the file if it must. [`Session::take_notices`] then says so.
    pub fn open(path: &Path, library: Arc<Library>) -> Result<Session, SaveError> {
        let (journal, history) = Journal::open(path)?;
        Ok(Session { history, journal, library })
    }

    /// Reads a save without locking or changing it. Also returns what was wrong with it, if anything.
    pub fn peek(path: &Path) -> Result<(History, Option<String>), SaveError> {
        journal::peek(path)
    }

    /// Carries out one command. When this returns `Ok`, the command is on disk.
    pub fn submit(&mut self, order: Order) -> Result<Receipt, Failure> {
        let (entry, remember) = self.history.plan(order, now(), &self.library)?;
        self.journal.append(self.history.length(), &entry)?;
        self.history.apply(entry);
        Ok(Receipt { remember })
    }

    pub fn view(&self, viewer: Viewer) -> SeatView<'_> {
        SeatView::new(&self.history, &self.library, viewer)
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    /// Writes the save again if it has gone from its place.
    pub fn ensure_saved(&mut self) -> Result<(), SaveError> {
        self.journal.ensure_in_place()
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
