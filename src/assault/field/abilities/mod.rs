//! Cards' abilities in play.
//!
//! A [`Source`] is an ability that somebody has. A [`Case`] is a source at one of its moments. Its effects are planned
//! into [`Step`]s, which either change the attack under way or are carried out on the figures.

mod apply;
mod cases;
mod command_cards;
mod costs;
#[cfg(test)]
mod firing_test;
mod giving;
mod holdings;
mod judge;
mod ledger;
mod moments;
mod offers;
mod places;
mod plan;
mod refresh;
mod sources;
mod standing;
mod take;

pub use crate::engine::{Automation, Switch};
pub use cases::{Case, Surroundings};
pub use command_cards::Errand;
pub use giving::{Giving, bar_on_mounting};
use ledger::Ledger;
pub use offers::Offered;
pub use plan::{Ask, Choices, Step};
pub use sources::Source;
pub use take::{Hearing, Request};

use super::Figure;
use super::hero_cards::HeldCard;
use crate::base::tracked::tracked;
use crate::base::{Id, Seat, is_default, record};
use crate::content::abilities::{Does, Moment, Until};
use crate::content::cards::{PowerToken, Weapon};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

tracked! {
    pub struct Abilities / AbilitiesChange {
        pub automation: Automation,
        /// The names, as ids, of those that the table has switched off.
        pub off: BTreeSet<String>,
        /// What each side holds as a whole.
        pub side_cards: BTreeMap<Seat, Vec<HeldCard>>,
        /// What has just happened, for as long as some ability could still answer it.
        pub moments: Vec<Occurrence>,
        /// The figures that those moments name, and that have left the table.
        pub fallen: Vec<(Id, Figure)>,
        pub uses: Vec<CountedUse>,
        pub grants: Vec<Grant>,
        /// Supply cards that are yet to be drawn or named: who draws, and any trait that the card must have.
        pub draws: Vec<(Id, String)>,
        /// The Supply cards that are out of the deck.
        pub supplies_drawn: Vec<String>,
        /// Off the next group that is deployed.
        pub discount: i32,
        pub ledger: Ledger,
    }
}

/// Where a card lies. A figure's own Deployment card or hero sheet lies with the figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Figure(Id),
    Group(Id),
    Side(Seat),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityId {
    pub holder: Holder,
    /// The key of its card's text.
    pub card: String,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountedUse {
    pub ability: AbilityId,
    pub by: Option<Id>,
    pub until: Until,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occurrence {
    pub moment: Moment,
    #[serde(default, skip_serializing_if = "is_default")]
    pub figure: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: Option<AttackFacts>,
    /// The key of the one card that it concerns, if it is not for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<String>,
    /// Its automatic abilities have acted.
    pub fired: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub answered_by: Vec<AbilityId>,
    /// The figure that brought it about, and how much was suffered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub amount: i32,
    /// The automatic abilities that wait for the board to have the figures concerned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undecided: Vec<AbilityId>,
}

impl Occurrence {
    pub fn of(moment: Moment, figure: Option<Id>) -> Occurrence {
        Occurrence {
            moment,
            figure,
            attack: None,
            card: None,
            fired: false,
            answered_by: Vec::new(),
            cause: None,
            amount: 0,
            undecided: Vec::new(),
        }
    }
}

record! {
    /// What abilities can ask about an attack.
    pub struct AttackFacts {
        pub attacker: Id,
        pub target: Id,
        pub weapon: String,
        pub ranged: bool,
        pub reach: bool,
        /// The least and the most that it can be.
        pub range: (i32, i32),
        /// The names, as ids, of the abilities in it, and of those among them that surges bought.
        pub used: Vec<String>,
        pub bought: Vec<String>,
        pub spend: Option<PowerToken>,
        pub resist: Option<PowerToken>,
        pub missed: bool,
        pub dealt: i32,
        pub suffered: i32,
        pub felled: bool,
        /// The results as they stand would defeat the defender. Only offers are told, since the results depend on the rest.
        pub lethal: bool,
    }
}

/// An offer that has been taken in the attack under way, and is paid for when that is resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Taken {
    pub ability: AbilityId,
    pub you: Option<Id>,
    pub that: Option<Id>,
    pub choices: Choices,
}

record! {
    /// An attack that an ability has given to a figure.
    pub struct Grant {
        pub figure: Id,
        /// The ability's name, and its side.
        pub name: String,
        pub side: Seat,
        pub weapon: Option<Weapon>,
        pub with: Vec<Does>,
        /// The one figure that it may be made at.
        pub target: Option<Id>,
    }
}

record! {
    /// How much of a figure's Health, Endurance and Speed comes from abilities.
    #[derive(Copy)]
    pub struct Boost {
        pub health: i32,
        pub endurance: i32,
        pub speed: i32,
    }
}

crate::base::tracked::tracked_whole!(Boost);
