//! Looking back over a game: any moment of it, and its sums. Nothing here can change it.

mod json;
mod pages;
mod replay;
mod sums;

pub use pages::Page;
use replay::Replay;

use super::{Record, SeatView};
use crate::base::Viewer;
use crate::content::Library;
use std::sync::Arc;
use sums::Chapter;

pub struct Review {
    replay: Replay,
    library: Arc<Library>,
    viewer: Viewer,
    /// One for each mission of a campaign, and otherwise just one.
    chapters: Vec<Chapter>,
}

/// Where a round begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub position: usize,
    pub chapter: usize,
    pub round: i32,
}

impl Review {
    /// It opens at the latest entry.
    pub fn new(record: Record, library: Arc<Library>, viewer: Viewer) -> Review {
        let mut replay = Replay::new(record.history);
        let chapters = sums::count(&mut replay, &record.save, viewer);
        Review { replay, library, viewer, chapters }
    }

    /// The game as the viewer saw it at the present position.
    pub fn view(&self) -> SeatView<'_> {
        SeatView::new(self.replay.history(), &self.library, self.viewer)
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn seek(&mut self, position: usize) {
        self.replay.seek(position);
    }

    /// In the order of play.
    pub fn landmarks(&self) -> impl DoubleEndedIterator<Item = Landmark> {
        self.chapters.iter().enumerate().flat_map(|(chapter, sums)| {
            sums.rounds.iter().map(move |round| Landmark {
                position: round.begins,
                chapter,
                round: round.number,
            })
        })
    }
}
