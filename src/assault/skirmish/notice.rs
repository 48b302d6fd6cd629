//! What the rules of a skirmish tell the table, besides events.

use crate::base::{Refusal, Seat};
use crate::content::abilities::{CardMove, Pile};
use crate::content::skirmishes::SkirmishMission;
use std::sync::Arc;

/// Cards, groups and figures go by their titles.
#[derive(Clone, Debug)]
pub enum Notice {
    Begun(Option<Arc<SkirmishMission>>),
    Fielded {
        side: Seat,
        cost: i32,
        cards: Vec<String>,
    },
    ListWarning {
        side: Seat,
        warning: String,
    },
    Initiative {
        side: Seat,
        by_lot: bool,
    },
    VeteranPicked(Seat),
    VeteranRevealed {
        side: Seat,
        group: String,
    },
    Deployment {
        mission: Option<Arc<SkirmishMission>>,
        first: Seat,
    },

    Passed {
        side: Seat,
        ready: usize,
        opponents: usize,
    },
    TimeCalled,
    AllReadied,
    RoundEndRules(Arc<SkirmishMission>),
    ProvisionalSet {
        side: Seat,
        banked: i32,
        provisional: i32,
    },
    NothingScored {
        what: String,
    },
    BoonHandedOver(Seat),
    MovementGained {
        figure: String,
        points: i32,
    },

    /// These three are for decks on the table.
    DrawAtTable {
        side: Seat,
        count: i32,
    },
    RoundDrawAtTable,
    /// By each side, on a board.
    TerminalsControlled([i32; 2]),
    DiscardTopAtTable {
        side: Seat,
        count: i32,
    },
    Drew {
        side: Seat,
        count: usize,
        left: usize,
    },
    CardsDrawn(Vec<String>),
    DiscardedTop {
        side: Seat,
        cards: Vec<String>,
    },
    Discarded {
        side: Seat,
        card: String,
    },
    OpeningDraw {
        ability: String,
        side: Seat,
        draws: u8,
        discards: u8,
    },
    TakenBack {
        side: Seat,
        card: String,
    },
    GroupMovement {
        points: i32,
    },
    NoDraw(Seat),
    Shuffled {
        side: Seat,
        is_at_table: bool,
    },
    Looks {
        viewer: Seat,
        owner: Seat,
        pile: Pile,
        count: i32,
        is_at_table: bool,
    },
    CardsSeen {
        owner: Seat,
        pile: Pile,
        cards: Vec<String>,
    },
    MoveAtTable {
        side: Seat,
        cards: CardMove,
    },
    /// With no `cards`, they stay secret.
    CardsMoved {
        owner: Seat,
        from: Pile,
        to: Pile,
        count: usize,
        cards: Vec<String>,
    },
    NothingMoved(String),
    /// At a shared screen, what was seen is among this side's secrets.
    SeenInSecret(Seat),
    TokenDropped {
        figure: String,
        token: String,
        count: i32,
    },
    NotCarriedOut {
        card: String,
        why: Refusal,
    },
    Cancelled(String),
    PassedOn {
        card: String,
        group: String,
    },
    PassingSet {
        side: Seat,
        passes: bool,
    },
    PlayerNamed {
        side: Seat,
        name: String,
    },
    /// With the set's note.
    CardSetChosen(String),
    Deployed,
    /// A sentence of the mission's.
    ByHand(String),
    PiecePlaced(String),
    NoPieceLeft(String),
    Picked(Seat),
    PickRevealed(String),
}
