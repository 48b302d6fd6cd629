//! A copy of a game that can be wound to any of its entries. An entry here is what one undo takes back.

use crate::session::history::UndoGroup;
use crate::session::{History, Logged};

pub struct Replay {
    /// The game and its log at the present position.
    history: History,
    entries: Vec<UndoGroup>,
    /// The rest of the log, the latest line first.
    later_lines: Vec<Logged>,
    position: usize,
}

impl Replay {
    pub(super) fn new(mut history: History) -> Replay {
        let entries = std::mem::take(&mut history.done);
        (history.undone, history.request, history.recap) = (Vec::new(), None, None);
        Replay { history, position: entries.len(), entries, later_lines: Vec::new() }
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    /// How many entries have been made by the present position. The setup is position 0.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn end(&self) -> usize {
        self.entries.len()
    }

    /// The number in the journal from which the log's lines are those of the present entry.
    pub fn first_entry(&self) -> u64 {
        self.latest().map_or(0, |entry| entry.first_entry)
    }

    pub(super) fn latest(&self) -> Option<&UndoGroup> {
        self.entries.get(self.position.checked_sub(1)?)
    }

    pub(super) fn seek(&mut self, position: usize) {
        let position = position.min(self.end());
        // Each change was applied once to get here, so it fits.
        for entry in self.entries.iter_mut().take(self.position).skip(position).rev() {
            entry.flip(&mut self.history.game);
        }
        for entry in self.entries.iter_mut().take(position).skip(self.position) {
            entry.flip(&mut self.history.game);
        }
        self.position = position;
        let (log, later) = (&mut self.history.log, &mut self.later_lines);
        let next = self.entries.get(position).map_or(u64::MAX, |entry| entry.first_entry);
        later.extend(std::iter::from_fn(|| log.pop_if(|logged| logged.entry >= next)));
        log.extend(std::iter::from_fn(|| later.pop_if(|logged| logged.entry < next)));
    }
}
