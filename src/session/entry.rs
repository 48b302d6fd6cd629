//! What the journal records. `docs/saves.md` describes the format.

use crate::base::{Actor, Id, Seat, is_default};
use crate::engine::LogLine;
use crate::game::{Account, Game, GameChange};
use serde::{Deserialize, Serialize};

/// The first entry: the game as it was set up.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: u64,
    pub seed: u64,
    /// A random number that tells this game from every other. It is 0 in a save of the first release.
    #[serde(default, skip_serializing_if = "is_default")]
    pub serial: u64,
    pub last_id: Id,
    pub game: Game,
    pub log: Vec<LogLine>,
    /// It is stored beside the entry, as `lines` says.
    #[serde(skip)]
    pub account: Account,
}

/// What a game is known by, wherever its save is moved or copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameId {
    Serial(u64),
    /// A save of the first release has only its start and its seed to go by.
    Unnumbered {
        at: u64,
        seed: u64,
    },
}

impl Start {
    pub fn game_id(&self) -> GameId {
        match self.serial {
            0 => GameId::Unnumbered { at: self.at, seed: self.seed },
            serial => GameId::Serial(serial),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalEntry {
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
    #[serde(rename = "settles")]
    pub closes_request: bool,
    /// The game clock's reading, if that has changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<super::clock::Clock>,
    /// It is a step of the side that Holotable plays, which undo takes back with the entry that it follows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: bool,
    #[serde(rename = "deed")]
    pub kind: EntryKind,
    /// It is stored beside the entry, as `lines` says.
    #[serde(skip)]
    pub account: Account,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum EntryKind {
    Play {
        /// A `Vec` would keep room for four, which undo would hold for the whole game.
        #[serde(default, skip_serializing_if = "is_default")]
        changes: Box<[GameChange]>,
        #[serde(default, skip_serializing_if = "is_default")]
        log: Box<[LogLine]>,
        /// It showed a secret or rolled dice.
        #[serde(default, skip_serializing_if = "is_default")]
        reveals: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        undo: UndoRole,
    },
    Undo,
    Redo,
    #[serde(rename = "Ask")]
    Request(Request),
    /// The waiting request is dropped, for this reason.
    Decline(String),
}

/// How undo treats an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum UndoRole {
    /// One undo takes it back.
    #[default]
    #[serde(rename = "Step")]
    Alone,
    /// It starts a sequence, such as an attack.
    Opens,
    /// It ends the sequence, all of which one undo then takes back.
    Closes,
    /// Undo passes it by.
    Outside,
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
    #[serde(rename = "fleeting")]
    pub lapses: bool,
}

impl JournalEntry {
    pub fn new(moment: &super::clock::Moment, by: Option<Seat>, kind: EntryKind) -> JournalEntry {
        JournalEntry {
            at: moment.at,
            by,
            last_id: None,
            closes_request: false,
            follows: false,
            clock: moment.running.clone(),
            kind,
            account: Account::default(),
        }
    }
}

impl EntryKind {
    /// Lines for the log that change nothing, and that undo passes by.
    pub fn aside(log: Vec<LogLine>) -> EntryKind {
        EntryKind::Play { changes: Box::default(), log: log.into(), reveals: false, undo: UndoRole::Outside }
    }
}
