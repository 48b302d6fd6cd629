//! What happens in a game of Imperial Assault, as scripts, scoring and the journal read it.
//!
//! Saves hold these, so they grow as `docs/saves.md` says.

use super::field::board::Travel;
use super::field::{HeroState, Thrown, Verdict};
use crate::base::{Id, Seat};
use crate::content::cards::{Attribute, Condition, PowerToken};
use crate::content::script::Amount;
use crate::dice::assault::Symbols;
use crate::engine::Named;
use crate::geometry::Patch;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    RoundStarted(i32),
    StatusPhaseStarted(i32),
    ActivationStarted {
        group: Named,
        hero: bool,
    },
    /// `left` is how many more activations the group has this round.
    ActivationEnded {
        group: Named,
        left: i32,
    },
    Deployed {
        group: Named,
        side: Seat,
        card: String,
    },

    AttackDeclared {
        attacker: Named,
        target: Named,
    },
    AttackResolved(Box<AttackRecord>),
    AttackAbandoned,
    Tested {
        figure: Named,
        attribute: Attribute,
        successes: Successes,
        banked: i32,
        total: i32,
        needed: i32,
    },

    /// `suffered` is as much of `amount` as the figure had Health for.
    Damaged {
        figure: Named,
        amount: i32,
        suffered: i32,
        left: i32,
        health: i32,
        cause: Cause,
    },
    Healed {
        figure: Named,
        recovered: i32,
        left: i32,
        health: i32,
    },
    Strained {
        figure: Named,
        amount: i32,
        fate: StrainFate,
    },
    /// `surplus` goes on to recover damage.
    StrainRecovered {
        figure: Named,
        amount: i32,
        recovered: i32,
        strain: i32,
        endurance: i32,
        surplus: i32,
    },
    ConditionGained {
        figure: Named,
        condition: Condition,
    },
    ConditionDiscarded {
        figure: Named,
        condition: Condition,
    },
    TokenGained {
        figure: Named,
        token: PowerToken,
    },
    TokenSpent {
        figure: Named,
        token: PowerToken,
    },
    TokenDiscarded {
        figure: Named,
        token: PowerToken,
    },

    Defeated {
        figure: Named,
        group: Id,
        side: Seat,
        card: String,
        cause: Cause,
    },
    /// `role` is what the script calls the group.
    GroupDefeated {
        group: Named,
        side: Seat,
        card: String,
        role: String,
    },
    Destroyed {
        object: Named,
        card: String,
        door: Option<String>,
        cause: Cause,
    },
    /// With the values that the hero has afterwards.
    HeroStateChanged {
        figure: Named,
        hero: String,
        before: HeroState,
        after: HeroState,
        health: i32,
        endurance: i32,
        speed: i32,
        stays_on_map: bool,
        cause: Cause,
    },

    /// `after` falls short of the sum where the dial stops.
    ThreatChanged {
        before: i32,
        parts: Vec<(i32, ThreatCause)>,
        after: i32,
    },
    DoorOpened {
        door: String,
        name: String,
        one_of_many: bool,
    },
    /// An event with no name is a standing rule, with no section to read.
    ScriptEventFired {
        id: String,
        name: String,
        page: Option<i32>,
    },
    MissionEnded {
        winner: Seat,
        reason: String,
    },

    /// Totals include the `provisional` VPs. `after` falls short of the sum where VPs stop at 0.
    Scored {
        side: Seat,
        before: i32,
        change: i32,
        after: i32,
        provisional: i32,
        cause: ScoreCause,
    },
    CommandCardPlayed {
        side: Seat,
        card: String,
        name: String,
    },
    SkirmishEnded {
        winner: Seat,
        reason: String,
    },

    MissionChosen {
        mission: String,
        name: String,
        page: Option<i32>,
        threat_level: i32,
    },
    CampaignEnded {
        winner: Seat,
    },
    /// The path begins where the figure stood.
    Moved {
        figure: Named,
        path: Vec<Patch>,
        travel: Travel,
    },
    Placed(Vec<(Named, Patch)>),
}

/// Where damage or a defeat comes from. An id is that of the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// It was entered by hand.
    Table,
    Attack(Id),
    /// `None` for a question that was saved before attackers were kept.
    Blast(Option<Id>),
    Cleave(Option<Id>),
    Strain,
    Script,
    /// With the figure that used it, if any did.
    Ability(Option<Id>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRecord {
    pub attacker: Named,
    pub target: Named,
    /// Empty for the attack on a Deployment card.
    pub weapon: String,
    /// The faces are `None` where totals were entered.
    pub dice: Vec<Thrown>,
    pub rolled: Symbols,
    pub verdict: Verdict,
    /// The mean damage of this pool. `None` if it was not rolled, is not known, or is too big to work out at once.
    pub expected: Option<f64>,
}

/// What an attribute test came to, before anything banked is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Successes {
    Rolled(i32),
    /// A figure with no hero sheet does not roll (TST-4).
    Elite,
    Regular,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StrainFate {
    /// A hero holds `held` of it, and suffers the rest as damage.
    Held {
        held: i32,
        strain: i32,
        endurance: i32,
    },
    Damage,
    /// In a skirmish, Command cards may cancel it.
    OwnerChooses,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThreatCause {
    Table,
    ThreatLevel,
    AllyStrain {
        left: i32,
    },
    AllyCost,
    HalfAllyCost {
        cost: i32,
    },
    /// These two hold the title of the card or group.
    Deployment(String),
    Reinforcement(String),
    Bargain,
    Script(Amount),
    Ability(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScoreCause {
    Table,
    /// The title of the figure or attachment.
    Kill(String),
    Veteran,
    Award(String),
    Held {
        what: String,
        count: i32,
        each: i32,
    },
    Ability(String),
    Spent,
    PaidTo(Seat),
    PaidBy(Seat),
}

impl Cause {
    /// Whose doing it is.
    pub fn figure(self) -> Option<Id> {
        match self {
            Cause::Attack(id) => Some(id),
            Cause::Blast(id) | Cause::Cleave(id) | Cause::Ability(id) => id,
            Cause::Table | Cause::Strain | Cause::Script => None,
        }
    }
}

impl ScoreCause {
    pub fn is_kill(&self) -> bool {
        matches!(self, ScoreCause::Kill(_) | ScoreCause::Veteran)
    }
}
