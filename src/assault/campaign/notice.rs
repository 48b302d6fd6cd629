//! What the rules of a campaign tell the table, besides events.

use crate::assault::field::Modifier;
use crate::base::Seat;

/// Heroes, cards and missions go by their titles. Rows count from 1.
#[derive(Clone, Debug)]
pub enum Notice {
    Begun {
        name: String,
        heroes: Vec<String>,
        class: String,
    },
    HeadStart {
        xp: i32,
        heroes: usize,
        credits_each: i32,
        credits: i32,
    },
    ImperialHeadStart {
        xp: i32,
    },
    AgendaSets(Vec<String>),
    GreenMissions(Vec<String>),

    MissionForced {
        mission: String,
    },
    RowLacksPack {
        row: i32,
    },
    RowSkipped {
        row: i32,
    },
    RowNote(String),
    SideMissionsDrawn(Vec<String>),
    ActiveSideMissions(Vec<String>),
    Recorded {
        mission: String,
        winner: Seat,
    },

    NoSpectreAvailable,
    SpectreChosen {
        ally: String,
    },
    OpenGroupPicked {
        card: String,
    },
    OpenGroupDropped {
        id: String,
    },
    OpenGroupsAllowed(i32),
    OutlinesSet(bool),
    AllyPicked(Option<String>),
    LeftBehind {
        hero: String,
        cards: Vec<String>,
    },
    Stowed {
        card: String,
        stowed: bool,
    },

    Mounted {
        card: String,
        weapon: Option<String>,
    },
    /// What a card does, as it is gained.
    CardExplained {
        card: String,
        summary: String,
    },
    ImperialRewardsMissing,
    RewardsPaid {
        hero_xp: i32,
        imperial_xp: i32,
        influence: i32,
    },
    /// The credits are from the mission, or for the card, of that title.
    CreditsChanged {
        before: i32,
        change: i32,
        after: i32,
        title: String,
        is_sale: bool,
    },
    AllyEarned {
        card: String,
    },
    VillainEarned {
        card: String,
    },
    VillainUnearnable {
        card: String,
    },

    RebelUpgradeBegun,
    ItemsDrawn {
        tier: i32,
        at_start: usize,
        items: Vec<String>,
    },
    OfferCleared,
    PutOnSale {
        item: String,
    },
    XpSpent {
        hero: String,
        before: i32,
        cost: i32,
        after: i32,
    },
    CardGained {
        hero: String,
        card: String,
    },
    CardTraded {
        hero: String,
        card: String,
    },
    /// `None` is a card that changes no number.
    EffectSet {
        card: String,
        modifier: Option<Box<Modifier>>,
    },

    ImperialUpgradeBegun,
    ClassCardBought {
        card: String,
        before: i32,
        cost: i32,
        after: i32,
    },
    ImperialRewardGained {
        card: String,
    },
    AgendasDrawn(Vec<String>),
    AgendaBought {
        before: i32,
        cost: i32,
        after: i32,
    },
    AgendaInHand {
        agenda: String,
    },
    AgendaMissionRevealed {
        mission: String,
        forced: bool,
    },
    AgendaPlayed {
        agenda: String,
        reminder: String,
    },
    /// `None` is one that is still secret.
    AgendaRetired {
        agenda: Option<String>,
        shuffled: bool,
    },
    FigureReturned {
        figure: String,
    },
    PassedOver {
        mission: String,
    },
}
