//! What the rules of a mission tell the table, besides events.

use super::Outcome;
use super::deployment::Place;
use crate::base::Seat;
use crate::content::script::Amount;

/// Cards, groups, figures and doors go by their titles.
#[derive(Clone, Debug)]
pub enum Notice {
    Begun {
        name: String,
        threat_level: i32,
    },
    VillainMustBeEarned {
        villain: String,
    },
    NeedsHabitat {
        card: String,
        habitat: String,
    },
    Heroes(Vec<String>),
    Upgrades {
        hero: String,
        cards: Vec<String>,
    },
    Legendary {
        health: i32,
    },
    Heroic {
        health: i32,
    },
    InitialGroups(Vec<String>),
    OpenGroups(Vec<String>),
    HandShown(Vec<String>),
    AllyPlaced {
        ally: String,
    },
    AllyStrainSetAside(i32),
    AllyStrainDiscarded(i32),

    AllReadied,
    Discounted {
        card: String,
        ability: String,
        amount: i32,
    },
    HeroicTokenHeld {
        hero: String,
    },
    CrateClaimed {
        hero: String,
        count: i32,
    },
    RuleRevealed(String),
    ObjectiveRevealed(String),
    ObjectiveSet(String),
    RoundLimitSet(Option<i32>),
    ThreatLevelSet(i32),
    StatusStepsSet {
        threat: bool,
        deployment: bool,
    },
    OfferTaken {
        by: String,
        label: String,
    },
    /// What the script has done by itself, in words that follow "has already".
    AlreadyDone(String),
    QuestionsSkipped,
    LockIgnored {
        door: String,
    },
    Corrected {
        event: String,
    },
    CorrectionKept {
        event: String,
        is_kept: bool,
    },
    CorrectionsInUse(usize),
    CorrectionUnreadable {
        key: String,
        fault: String,
    },
    ManyOpenGroups {
        limit: i32,
    },
    EventNotDue {
        event: String,
    },

    /// On a board, which says where.
    Arrived(String),
    PlacedAtActivePoint {
        title: String,
        points: Vec<String>,
    },
    /// `moves` is true of a unique figure that is already on the map.
    DeployedByScript {
        group: String,
        moves: bool,
        point: Option<String>,
        place: Option<String>,
        /// The card that plays a named character.
        model: Option<String>,
        health: Option<ScriptedHealth>,
    },
    ReturnedToHand {
        card: String,
    },
    PointSet {
        point: String,
        active: bool,
    },
    Swapped {
        old: String,
        new: String,
        place: Place,
    },
    AddedToHand {
        card: String,
    },
    RemovedFromHand {
        card: String,
    },
    Reserved {
        card: String,
    },
    Unreserved {
        card: String,
    },

    DoorAdded {
        door: String,
    },
    DoorClosed {
        door: String,
    },
    LockSet {
        door: String,
        sides: Vec<Seat>,
        locked: bool,
    },
    TilesReplaced {
        removed: Vec<String>,
        added: Vec<String>,
    },

    RewardsProposed(Box<Outcome>),
    RewardsCorrected(Box<Outcome>),
}

/// The Health that a script gives a group in place of its printed one.
#[derive(Clone, Debug)]
pub struct ScriptedHealth {
    pub printed: i32,
    pub total: i32,
    pub source: Amount,
    /// The amount is added to the printed Health, and does not replace it.
    pub is_extra: bool,
}
