//! What sets an event off, and the amounts, tests and targets that effects are made of.

use crate::base::{Seat, keywords};
use crate::content::cards::Condition;
use serde::{Deserialize, Serialize};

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
    /// Its carrier gives it to another, who is then `That`.
    HandedOn(String),
    /// It happens to one of the targets, which is then `That`.
    On(Target, Happening),
    /// The last Imperial figure on the map falls.
    AllImperialsDefeated,
}

keywords! {
    pub enum Happening {
        Activates = "activates",
        EndsActivation = "ends an activation",
        Attacks = "attacks",
        IsAttacked = "is attacked",
        IsDamaged = "suffers damage",
        RunsOutOfHealth = "runs out of Health",
        Falls = "is defeated",
        Rests = "rests",
        Leaves = "leaves the map",
    }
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
    Product(Vec<Amount>),
    Least(Vec<Amount>),
    Most(Vec<Amount>),
    /// Rounded down.
    Divided(Box<Amount>, i32),
    Threat,
    /// How often this event has happened.
    Times(String),
    Count(Target),
    DamageOn(Target),
    /// How many its group has each round.
    Activations(Target),
    Marks(Target, String),
    Crates,
    /// What the last roll, test or question came to.
    Result,
    /// How many of the map's spots of this name a side controls. It is 0 with no board.
    Controls(Seat, String),
    Speed(Target),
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
    Exists(Target),
    Equal(Amount, Amount),
    /// There is a board, and every figure is on it.
    OnBoard,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Heroes,
    Side(Seat),
    /// Every figure with this card, or the hero or object with this id.
    Named(String),
    Carrier(String),
    Any(Vec<Target>),
    All(Vec<Target>),
    Not(Box<Target>),
    /// The figure that the event is about, or that has just been picked.
    That,
    /// The figures of the group that came last.
    Newest,
    Healthy,
    Wounded,
    Withdrawn,
    /// It has left the map by `Leave`.
    Away,
    Trait(String),
    Has(Condition),
    Marked(String),
    /// With no board, these four are nobody. The first is about the map's spots of this name.
    Near(i32, String),
    Within(i32, Box<Target>),
    SeenBy(Box<Target>),
    Exterior,
    /// This where `OnBoard` holds, and otherwise anybody. A board makes a `PickAny` that has it.
    Placed(Box<Target>),
}

impl Target {
    /// Whether a board settles which figures it means.
    pub fn is_by_place(&self) -> bool {
        match self {
            Target::All(targets) => targets.iter().any(Target::is_by_place),
            _ => matches!(self, Target::Placed(_)),
        }
    }

    /// Whether it can mean a figure that is not on the map.
    pub fn reaches_off_the_map(&self) -> bool {
        match self {
            Target::That | Target::Withdrawn | Target::Away => true,
            Target::Any(targets) | Target::All(targets) => targets.iter().any(Target::reaches_off_the_map),
            _ => false,
        }
    }
}
