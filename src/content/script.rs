//! The language of campaign mission files. `docs/writing-missions.md` is its manual.

use super::cards::{Attribute, Condition};
use crate::base::text::{capitalised, spaced};
use crate::base::{Seat, is_default, keywords, record};
use crate::dice::assault::Die;
use serde::{Deserialize, Serialize};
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

/// In `barred_allies`: no ally may be brought.
pub const ALL_ALLIES: &str = "all";
/// In a reward's `allies`: the Rebels choose one.
pub const ALLY_CHOICES: [&str; 2] = [ANY_SPECTRE, ANY_NON_UNIQUE];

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
    }
}

record! {
    /// A number that the script keeps. A flag is a counter that is 0 or 1.
    pub struct Counter {
        pub id: String,
        pub start: i32,
        pub secret: bool,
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

impl ScriptEvent {
    pub fn title(&self) -> String {
        if self.name.is_empty() { capitalised(spaced(&self.id)) } else { self.name.clone() }
    }

    /// Whether the table must say when it is triggered.
    pub fn is_reported(&self) -> bool {
        self.when.iter().any(Trigger::is_reported)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    RoundStart(i32),
    EveryRoundStart,
    StatusPhase,
    RoundEnd(i32),
    EveryRoundEnd,
    EveryRoundEndFrom(i32),
    /// The end of the last round, wherever the limit stands by then.
    RoundLimit,
    AnyDoorOpened,
    DoorOpened(String),
    Deployed(String),
    /// The last figure of a group with this card falls.
    Defeated(String),
    Destroyed(String),
    HeroWounded,
    HeroWithdrawn,
    AllHeroesWounded,
    AllHeroesWithdrawn,
    CrateClaimed,
    /// A counter rises to this value or past it.
    CounterReaches(String, i32),
    After(String),
    /// Something on the board, which the table reports with the `event` command.
    #[serde(rename = "Deed")]
    Reported(String),
    /// Reports of the common kinds: a Rebel enters an area, interacts with something, or attacks it.
    Entered(String),
    Interacted(String),
    Attacked(String),
    /// A figure takes this token.
    PickedUp(String),
    /// Its carrier puts it down or leaves the map.
    Dropped(String),
    TilePlaced(String),
}

impl Trigger {
    /// Whether only the table can know that it has occurred.
    pub fn is_reported(&self) -> bool {
        matches!(
            self,
            Trigger::Reported(_) | Trigger::Entered(_) | Trigger::Interacted(_) | Trigger::Attacked(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    Fixed(i32),
    /// This many times the threat level.
    ThreatLevel(i32),
    PerHero(i32),
    Round,
    Counter(String),
    Sum(Vec<Amount>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Happened(String),
    DoorOpen(String),
    /// A group with this card, a hero or an object is on the map.
    InPlay(String),
    Carried(String),
    AllHeroesWounded,
    AtLeast(Amount, Amount),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Heroes,
    Side(Seat),
    /// Every figure with this card, or the hero or object with this id.
    Named(String),
    Carrier(String),
    Any(Vec<Target>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// An instruction for the table.
    Say(String),
    /// A mission rule, which stays on the rules page.
    Rule(String),
    Objective(String),
    Threat(Amount),
    OptionalDeployment,
    Deploy {
        card: String,
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<String>,
        /// Replaces the printed Health.
        #[serde(default, skip_serializing_if = "is_default")]
        health: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        extra_health: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        damage: Option<Amount>,
    },
    Object {
        name: String,
        health: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        defense: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        block: i32,
        /// The door that opens when this object is destroyed.
        #[serde(default, skip_serializing_if = "is_default")]
        door: Option<String>,
        /// How many there are; one if absent.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<Amount>,
    },
    /// A figure with no Deployment card.
    Figure {
        name: String,
        side: Seat,
        health: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        speed: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        defense: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Vec<Die>,
        #[serde(default, skip_serializing_if = "is_default")]
        ranged: bool,
    },
    /// Gives a token to one of the targets. The seat picks, if there are several.
    Carry(String, Seat, Target),
    Drop(String),
    /// Tells the table to push something up to so many spaces.
    Push(Target, Amount),
    /// From now on a hero who would withdraw stays on the map, incapacitated.
    Incapacitation,
    ReplaceTiles {
        #[serde(default, skip_serializing_if = "is_default")]
        remove: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        add: Vec<String>,
    },
    AttributeTest {
        attribute: Attribute,
        /// The successes needed; one if absent.
        #[serde(default, skip_serializing_if = "is_default")]
        need: Option<Amount>,
        #[serde(default, skip_serializing_if = "is_default")]
        pass: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        fail: Vec<Effect>,
    },
    /// Asks a seat for a number, and keeps it in a counter.
    AskNumber(Seat, String, String),
    /// Opens the quick panel, where the Imperial player does what the book says.
    ByTheBook,
    ActivatePoint(String),
    DeactivatePoint(String),
    Lock(String, Vec<Seat>),
    Unlock(String, Vec<Seat>),
    Open(String),
    Close(String),
    Damage(Target, Amount),
    Strain(Target, Amount),
    Heal(Target, Amount),
    Apply(Target, Condition),
    /// Takes figures off the map without defeating them.
    Remove(Target),
    Set(String, Amount),
    Add(String, Amount),
    RoundLimit(Option<i32>),
    If(Test, Vec<Effect>, Vec<Effect>),
    /// Asks a seat to pick one of the labelled lists of effects.
    Choose(Seat, String, Vec<(String, Vec<Effect>)>),
    Fire(String),
    /// Ends the mission, and says why.
    Win(Seat, String),
}

record! {
    pub struct Rewards {
        pub rebel_win: Reward,
        pub imperial_win: Reward,
        /// Paid on top, whoever wins (CMP-4).
        pub always: Reward,
    }
}

record! {
    pub struct Reward {
        pub credits_per_hero: i32,
        pub hero_xp: i32,
        /// `None` where no source gives it, and the Imperial player is asked.
        pub imperial_xp: Option<i32>,
        pub influence: Option<i32>,
        /// Card ids, or `any-spectre` or `any-non-unique` for a free choice.
        pub allies: Vec<String>,
        pub villains: Vec<String>,
        /// Reward cards, by name.
        pub cards: Vec<String>,
        /// Paid per hero in place of the cards, if the mission's own hero is not in the team.
        pub credits_if_hero_absent: i32,
        /// Further credits per hero, each with the condition that the table judges.
        pub bonuses: Vec<(i32, String)>,
        /// The missions that may come next.
        pub next: Vec<String>,
        /// A mission that must be played first.
        pub forced: Option<String>,
        pub ends_campaign: bool,
    }
}

impl Script {
    pub fn bars_ally(&self, card: &str) -> bool {
        self.barred_allies.iter().any(|barred| barred == card || barred == ALL_ALLIES)
    }

    /// All that a side's win pays (CMP-4). `mini` says whether it is played in a mini campaign.
    pub fn reward_for(&self, winner: Seat, mini: bool) -> Reward {
        let rewards = self.mini_rewards.as_ref().filter(|_| mini).unwrap_or(&self.rewards);
        let (won, always) = (
            if winner == Seat::Rebel { &rewards.rebel_win } else { &rewards.imperial_win }.clone(),
            rewards.always.clone(),
        );
        let sum = |first: Option<i32>, second: Option<i32>| {
            first.into_iter().chain(second).reduce(|sum, amount| sum + amount)
        };
        Reward {
            credits_per_hero: won.credits_per_hero + always.credits_per_hero,
            hero_xp: won.hero_xp + always.hero_xp,
            imperial_xp: sum(won.imperial_xp, always.imperial_xp),
            influence: sum(won.influence, always.influence),
            allies: [won.allies, always.allies].concat(),
            villains: [won.villains, always.villains].concat(),
            cards: [won.cards, always.cards].concat(),
            credits_if_hero_absent: won.credits_if_hero_absent + always.credits_if_hero_absent,
            bonuses: [won.bonuses, always.bonuses].concat(),
            next: [won.next, always.next].concat(),
            forced: won.forced.or(always.forced),
            ends_campaign: won.ends_campaign || always.ends_campaign,
        }
    }

    pub fn coverage(&self) -> &'static str {
        if self.outline { "outline" } else { "scripted" }
    }

    /// Every effect in the file, however deeply nested, with the place that it belongs to.
    pub fn all_effects(&self) -> Vec<(String, &Effect)> {
        let setup = std::iter::once(("setup".to_string(), &self.setup));
        let events = self.events.iter().map(|event| (format!("event \"{}\"", event.id), &event.effects));
        let placed = setup.chain(events).flat_map(|(place, effects)| {
            flattened(effects).into_iter().map(move |effect| (place.clone(), effect))
        });
        placed.collect()
    }

    /// Every card that the mission may put on the map.
    pub fn cards(&self) -> Vec<&str> {
        let deployed = self.all_effects().into_iter().filter_map(|(_, effect)| match effect {
            Effect::Deploy { card, .. } => Some(card),
            _ => None,
        });
        self.initial.iter().chain(&self.reserved).chain(deployed).map(String::as_str).collect()
    }
}

/// These effects and all that are nested in them.
pub fn flattened(effects: &[Effect]) -> Vec<&Effect> {
    let (mut pending, mut found): (Vec<&Effect>, Vec<&Effect>) = (effects.iter().rev().collect(), Vec::new());
    while let Some(effect) = pending.pop() {
        match effect {
            Effect::If(_, then, otherwise) | Effect::AttributeTest { pass: then, fail: otherwise, .. } => {
                pending.extend(then.iter().chain(otherwise).rev())
            }
            Effect::Choose(_, _, options) => pending.extend(options.iter().flat_map(|(_, list)| list).rev()),
            _ => {}
        }
        found.push(effect);
    }
    found
}

/// In a reward's allies, these stand for a free choice.
pub const ANY_SPECTRE: &str = "any-spectre";
pub const ANY_NON_UNIQUE: &str = "any-non-unique";
