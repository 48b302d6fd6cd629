//! The language of campaign mission files. `docs/writing-missions.md` is its manual.

mod aims;
mod correction;
mod effects;
mod outline;
mod rewards;
mod terms;

pub use aims::{MissionAim, starts_as};
pub use correction::Correction;
pub use effects::{Chooser, Effect, Fact, Focus, MenuOption, Terms, Trial, flattened};
pub use rewards::{ALLY_CHOICES, ANY_NON_UNIQUE, ANY_SPECTRE, Earning, Reward, Rewards};
pub use terms::{Amount, Happening, Target, Test, Trigger};

use super::Library;
use super::cards::Attribute;
use crate::base::text::{capitalised, spaced};
use crate::base::{Seat, keywords, record};
use std::collections::BTreeMap;

keywords! {
    /// Where a mission belongs in a campaign. The first four are the red, green and gray side missions, and Agendas.
    pub enum MissionKind {
        General = "general",
        Personal = "personal",
        Ally = "ally",
        Agenda = "agenda",
        Threat = "threat",
        Story = "story",
        Forced = "forced",
    }
}

keywords! {
    /// Whether the Rebels must bring a Spectre ally.
    pub enum SpectreRule {
        None = "none",
        // In its mini campaign, one that they have not brought before.
        Fresh = "fresh",
        // Always; with none earned, they borrow one.
        Borrowed = "borrowed",
    }
}

keywords! {
    pub enum TileType {
        Interior = "interior",
        Forest = "forest",
        Desert = "desert",
        Snow = "snow",
    }
}

keywords! {
    /// What a script's facts rest on.
    pub enum Sourcing {
        Unstated = "unstated",
        OneApp = "one fan source",
        TwoApps = "two fan sources",
        Print = "checked against print",
    }
}

/// In `barred_allies`: no ally may be brought.
pub const ALL_ALLIES: &str = "all";

record! {
    pub struct Script {
        pub id: String,
        pub name: String,
        /// Other ids that it answers to.
        pub aliases: Vec<String>,
        pub product: String,
        pub page: Option<i32>,
        pub kind: MissionKind,
        /// The hero whose personal mission it is.
        pub hero: Option<String>,
        /// The first and last time period that it may be played in.
        pub period: Option<(i32, i32)>,
        /// Its events are known only by name and trigger, and the book says what they do.
        pub outline: bool,
        pub sourcing: Sourcing,
        /// What the Imperial player should check in the book.
        pub doubts: Vec<String>,
        /// Events that only the table fires, and reserved cards that no event deploys, each with the reason.
        pub unused: BTreeMap<String, String>,
        /// Card ids, or `all`.
        pub barred_allies: Vec<String>,
        pub spectre: SpectreRule,
        /// Tile number and side, with how many.
        pub tiles: BTreeMap<String, i32>,
        /// The types of the tiles, where known. It may include tiles that come in later.
        pub tile_types: BTreeMap<String, TileType>,
        pub initial: Vec<String>,
        pub reserved: Vec<String>,
        /// `None` where the number is not known, and the Imperial player's word is taken.
        pub open_groups: Option<i32>,
        /// Traits and affiliations that no open group may have.
        pub banned: Vec<String>,
        pub round_limit: Option<i32>,
        pub doors: Vec<Door>,
        /// Deployment points other than the green ones, which start active.
        pub points: Vec<String>,
        pub counters: Vec<Counter>,
        /// Tokens that figures pick up with the `carry` command.
        pub tokens: Vec<String>,
        /// The special setup and the Mission Briefing.
        pub setup: Vec<Effect>,
        pub events: Vec<ScriptEvent>,
        pub aims: Vec<MissionAim>,
        pub rewards: Rewards,
        /// Replace `rewards` in the mission's own mini campaign.
        pub mini_rewards: Option<Rewards>,
        /// Passing this Agenda mission over gives the Empire its reward.
        pub reward_if_skipped: bool,
    }
}

record! {
    pub struct Door {
        pub id: String,
        pub name: String,
        /// The id stands for any number of like doors.
        pub many: bool,
        pub locked_to: Vec<Seat>,
        /// It is not on the map until `AddDoor`.
        pub absent: bool,
    }
}

record! {
    /// A number that the script keeps. A flag is a counter that is 0 or 1.
    pub struct Counter {
        pub id: String,
        pub start: i32,
        pub secret: bool,
        /// It is the script's own bookkeeping, which no pane or log line shows.
        pub quiet: bool,
    }
}

record! {
    #[serde(rename = "Event")]
    pub struct ScriptEvent {
        pub id: String,
        /// The heading of the section to read aloud.
        pub name: String,
        /// Any one of these triggers it. With none, only `Fire` or the `event` command does.
        pub when: Vec<Trigger>,
        /// It is also on offer, whenever it can happen.
        pub offer: Option<Box<Offering>>,
        /// On a board, a move sets it off, in place of its offer or the table's report.
        pub arrival: Option<Box<Arrival>>,
        /// Which occurrence of the triggers counts; the first if absent.
        pub nth: Option<i32>,
        /// It also happens on every later occurrence.
        pub repeats: bool,
        pub only_if: Option<Test>,
        /// Once triggered, it waits for the end of the round.
        pub at_round_end: bool,
        /// The briefing tells of it, so it waits for no go-ahead, and its questions are asked openly.
        pub public: bool,
        pub effects: Vec<Effect>,
    }
}

record! {
    /// An action that a mission gives, or a report that anyone may know to make.
    pub struct Offering {
        pub label: String,
        /// What the table must see to, such as where the figure stands.
        pub note: String,
        pub side: Seat,
        /// Who can take it. That figure is then `That`.
        pub by: Option<Target>,
        pub actions: i32,
        pub threat: i32,
        pub strain: i32,
        pub per_round: Option<i32>,
        /// With any of these, the event happens only if the figure passes.
        pub test: Vec<Attribute>,
        pub need: Option<Amount>,
        pub bank: Option<String>,
        pub fail: Vec<Effect>,
        /// What the board calls the things that it is done to.
        pub spots: Vec<String>,
        /// On a board: how far from one of those its taker may be, and whether that one then leaves the map.
        pub within: Option<i32>,
        pub uses_up: bool,
        /// The movement points that it costs on a board. Its note says so too.
        pub points: i32,
    }
}

record! {
    /// A figure coming to some place on the board. That figure is then `That`.
    pub struct Arrival {
        /// Any Rebel figure, if absent.
        pub by: Option<Target>,
        pub spots: Vec<String>,
        pub within: i32,
        /// Passing through does not count.
        pub stops: bool,
    }
}

impl ScriptEvent {
    /// Its own effects, and those of a failed attempt, however deeply nested.
    pub fn all_effects(&self) -> Vec<&Effect> {
        let failure = self.offer.iter().flat_map(|offer| flattened(&offer.fail));
        flattened(&self.effects).into_iter().chain(failure).collect()
    }

    /// The side that wins as soon as it happens, and why.
    pub fn ending(&self) -> Option<(Seat, &str)> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Win(side, reason) => Some((*side, reason.as_str())),
            _ => None,
        })
    }

    pub fn title(&self) -> String {
        if self.name.is_empty() { capitalised(spaced(&self.id)) } else { self.name.clone() }
    }

    /// Whether taking its offer gives no secret away.
    pub fn is_a_public_offer(&self) -> bool {
        self.offer.is_some() && (self.public || self.name.is_empty())
    }

    /// Whether nothing but the table's report can set it off.
    pub fn awaits_a_report(&self) -> bool {
        self.offer.is_none() && !self.when.is_empty() && self.when.iter().all(Trigger::is_reported)
    }

    /// Whether the table must say when it is triggered.
    pub fn is_reported(&self) -> bool {
        self.when.iter().any(Trigger::is_reported)
    }
}

impl Script {
    pub fn event(&self, id: &str) -> Option<&ScriptEvent> {
        self.events.iter().find(|event| event.id == id)
    }

    pub fn bars_ally(&self, card: &str) -> bool {
        self.barred_allies.iter().any(|barred| barred == card || barred == ALL_ALLIES)
    }

    /// Whether it comes from a fan's adaptation, so that the book may well differ.
    pub fn is_adapted(&self) -> bool {
        matches!(self.sourcing, Sourcing::OneApp | Sourcing::TwoApps)
    }

    /// The commonest number among like missions for which one is known. A full campaign's introduction has none.
    pub fn usual_open_groups(&self, library: &Library) -> i32 {
        let full = library.campaigns().values().filter(|log| log.head_start.is_none());
        let is_first = full.filter_map(|log| log.rows.first()).any(|row| row.options.contains(&self.id));
        match self.kind {
            _ if is_first => 0,
            MissionKind::Story => 2,
            _ => 3,
        }
    }

    pub fn coverage(&self) -> String {
        match self.sourcing {
            _ if self.outline => "outline".into(),
            Sourcing::Unstated => "scripted".into(),
            sourcing => format!("scripted, {sourcing}"),
        }
    }

    /// Every effect in the file, however deeply nested.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        flattened(&self.setup).into_iter().chain(self.events.iter().flat_map(ScriptEvent::all_effects))
    }

    /// The same, each with the place that it belongs to.
    pub fn placed_effects(&self) -> Vec<(String, &Effect)> {
        let setup = std::iter::once(("setup".to_string(), flattened(&self.setup)));
        let events = self.events.iter().map(|event| (format!("event \"{}\"", event.id), event.all_effects()));
        let placed = setup.chain(events);
        placed
            .flat_map(|(place, effects)| effects.into_iter().map(move |effect| (place.clone(), effect)))
            .collect()
    }

    pub fn all_aims(&self) -> impl Iterator<Item = &MissionAim> {
        self.aims.iter().flat_map(MissionAim::all_within)
    }

    /// Every card that the mission may put on the map.
    pub fn cards(&self) -> Vec<&str> {
        let deployed = self.all_effects().filter_map(|effect| match effect {
            Effect::Deploy { card, .. } | Effect::AddToHand(card) => Some(card),
            _ => None,
        });
        self.initial.iter().chain(&self.reserved).chain(deployed).map(String::as_str).collect()
    }
}
