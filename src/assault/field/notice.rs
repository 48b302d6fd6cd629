//! What the rules about figures tell the table, besides events.

use super::hero_cards::CardState;
use super::{BonusSource, Distributed, FigureAction, Modifier, Stat};
use crate::base::{Refusal, Seat};
use crate::content::abilities::Perk;
use crate::content::cards::{Attribute, Bonus, Condition, PowerToken, Surge};
use crate::content::script::Effect;
use crate::dice::assault::{Die, Symbols};

/// Figures and groups go by their titles.
#[derive(Clone, Debug)]
pub enum Notice {
    RivalSeated {
        side: Seat,
        difficulty: super::rival::Difficulty,
    },
    RoundLeftToTheRival(Seat),
    OrderFellThrough {
        title: String,
        words: String,
        instead: String,
    },
    ActionTaken {
        figure: String,
        action: FigureAction,
        speed: i32,
    },
    Bled {
        figure: String,
    },
    Rested {
        hero: String,
    },
    Readied {
        group: String,
    },
    SkippedHeroesReadyCards,

    AlreadyHasCondition {
        figure: String,
        condition: Condition,
    },
    LackedCondition {
        figure: String,
        condition: Condition,
    },
    TooManyTokens {
        figure: String,
        gained: PowerToken,
    },
    StyleChanged {
        hero: String,
        before: i32,
        change: i32,
        after: i32,
    },
    Distributed {
        what: Distributed,
        given: i32,
        total: i32,
    },

    DiceRolled(Vec<(Die, usize)>),
    DieRerolled(Die),
    AttackModified(Box<Modifier>),
    TargetOutOfReach(bool),
    DiceTotalled {
        rolled: Symbols,
        bonuses: Vec<(BonusSource, Bonus)>,
    },
    SurgesSpent {
        spent: i32,
        available: i32,
        abilities: Vec<Surge>,
    },
    AbilityToResolve {
        name: String,
        reminder: String,
    },
    BlastDealt {
        damage: i32,
        victims: usize,
    },
    CleaveDealt {
        damage: i32,
        victims: usize,
    },
    /// The mode says what is paid, and to whom.
    PaymentDue {
        from: Seat,
        amount: i32,
    },
    /// The attack in which this side offered to buy off damage is abandoned.
    BargainOff(Seat),

    TestStarted {
        figure: String,
        attribute: Attribute,
    },
    TestModified(Box<Modifier>),
    TestDeclined {
        figure: String,
    },
    TestAbandoned,
    SuccessesBanked {
        object: String,
        count: i32,
    },

    CardStateChanged {
        hero: String,
        card: String,
        state: CardState,
    },
    CardLeftOut {
        card: String,
        why: Refusal,
    },
    ModifierGained {
        figure: String,
        modifier: Box<Modifier>,
    },
    ModifierLost {
        figure: String,
        name: String,
    },
    WeaponDropped {
        hero: String,
        weapon: String,
    },
    WeaponEquipped {
        hero: String,
        weapon: String,
    },

    GroupAdded {
        group: String,
        side: Seat,
    },
    ObjectAdded {
        object: String,
        health: i32,
    },
    Removed {
        figure: String,
    },
    StatSet {
        figure: String,
        stat: Stat,
        number: i32,
    },
    /// An empty text removes each of these three.
    StickerSet {
        group: String,
        text: String,
    },
    MarkSet {
        figure: String,
        text: String,
    },
    ReminderSet {
        ability: String,
        text: String,
    },
    /// With `is_reminder`, the table carries it out.
    AbilityUsed {
        by: String,
        ability: String,
        summary: String,
        is_reminder: bool,
    },
    AbilityLapsed {
        by: String,
        ability: String,
    },
    AbilitiesLooped,
    OfferGivenBack {
        ability: String,
    },
    PerkApplied {
        figure: String,
        perk: Perk,
    },
    /// The mission carries these three out.
    ThreatMoved {
        ability: String,
        change: i32,
    },
    OpenGroupGained(String),
    ScriptRun(Vec<Effect>),
    Errand(Box<super::abilities::Errand>),
    /// With no side, it is the table's.
    Tallied {
        side: Option<Seat>,
        name: String,
        count: i32,
    },
    GroupExhausted {
        group: String,
    },
    /// Its card has gone back to the hand if it was the last of its group.
    FigureReturned {
        figure: String,
        card_from_hand: Option<String>,
    },
    MarkersChanged {
        holder: String,
        marker: String,
        count: i32,
    },
    CardGiven {
        holder: String,
        card: String,
        on: Option<String>,
        summary: String,
    },
    AutomationSet {
        reminders_only: bool,
    },
    AbilitySwitched {
        ability: String,
        on: bool,
    },
    Refreshed,
    ModifierRetired {
        figure: String,
        card: String,
    },
}
