//! What the journal records. `docs/saves.md` describes the format.

use crate::base::{Actor, Id, Seat, is_default};
use crate::engine::LogLine;
use crate::game::{Game, GameChange};
use serde::{Deserialize, Serialize};

/// The first entry: the game as it was set up.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: u64,
    pub seed: u64,
    pub last_id: Id,
    pub game: Game,
    pub log: Vec<LogLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Seconds since 1970.
    pub at: u64,
    /// `None` if it was entered for the whole table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Seat>,
    /// The highest id in use, if the entry took any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_id: Option<Id>,
    /// It closes the request that was waiting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settles: bool,
    /// The game clock's reading, if that has changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<super::clock::Clock>,
    pub deed: Deed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Deed {
    Play {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        changes: Vec<GameChange>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        log: Vec<LogLine>,
        /// It showed a secret or rolled dice.
        #[serde(default, skip_serializing_if = "is_default")]
        reveals: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        undo: crate::engine::UndoRole,
    },
    Undo,
    Redo,
    Ask(Request),
    /// The waiting request is dropped, for this reason.
    Decline(String),
}

/// A command that is held back until another seat agrees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub id: Id,
    pub from: Actor,
    pub approver: Seat,
    pub line: String,
    /// What the approver is shown.
    pub summary: String,
    pub reason: String,
    /// It concerns the latest entry, and lapses when there is a newer one.
    pub fleeting: bool,
}

impl Entry {
    pub fn new(moment: &super::clock::Moment, by: Option<Seat>, deed: Deed) -> Entry {
        Entry { at: moment.at, by, last_id: None, settles: false, clock: moment.running.clone(), deed }
    }
}

impl Deed {
    /// Lines for the log that change nothing, and that undo passes by.
    pub fn aside(log: Vec<LogLine>) -> Deed {
        Deed::Play { changes: Vec::new(), log, reveals: false, undo: crate::engine::UndoRole::Outside }
    }
}
