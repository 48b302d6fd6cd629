//! A campaign mission: threat, deployment, doors and the mission's script.

mod action;
mod board;
mod by_hand;
mod commands;
mod corrections;
mod deployment;
mod doors;
mod flow;
mod host;
mod notice;
mod offers;
pub mod present;
mod reserves;
mod rewards;
mod rival;
mod setup;
mod tiles;

pub use action::Action;
pub use deployment::Place;
pub use flow::{Answer, Decision};
pub use notice::{Notice, ScriptedHealth};
pub use rewards::{Outcome, RewardEdit};
pub use rival::pick_open_groups;
pub use setup::{
    AllyRule, MissionSetup, bar_on_copy, bar_on_open_group, can_be_ally, check_heroes, open_slots,
};

use super::Phase;
use super::field::Field;
use super::script::Question;
use crate::base::tracked::tracked;
use crate::base::{Id, Seat, record};
use crate::content::script::{Correction, Earning, Script};
use crate::engine::Standing;
use doors::DoorState;
use flow::Step;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const SIDES: [Seat; 2] = [Seat::Rebel, Seat::Imperial];

tracked! {
    pub struct Mission / MissionChange {
        pub script: Arc<Script>,
        pub field: Field,
        /// It is played as part of its own mini campaign.
        pub in_mini_campaign: bool,
        pub round: i32,
        pub round_limit: Option<i32>,
        pub phase: Phase,
        /// What is left of setup or of the Status Phase. It waits while a question is open.
        pub steps: Vec<Step>,
        pub questions: Vec<Question>,
        pub threat: i32,
        pub threat_level: i32,
        pub hand: Vec<String>,
        pub reserves: Vec<Reserve>,
        /// The group of the ally that the Rebels brought.
        pub ally: Option<Id>,
        pub ally_strain: i32,
        /// With three heroes: the group with the extra activation, this round and the round before.
        pub heroic: Option<Id>,
        pub heroic_before: Option<Id>,
        pub crates: i32,
        pub doors: BTreeMap<String, DoorState>,
        /// The active deployment points.
        pub points: Vec<String>,
        pub counters: BTreeMap<String, i32>,
        /// Who carries each token.
        pub carried: BTreeMap<String, Id>,
        /// The tiles on the map, once they differ from the script's list.
        pub changed_tiles: Option<BTreeMap<String, i32>>,
        pub objective: String,
        /// The mission rules revealed so far.
        pub rules: Vec<String>,
        /// For each event, how often its triggers have occurred, and how often it has happened.
        pub occurrences: BTreeMap<String, i32>,
        pub happened: BTreeMap<String, i32>,
        /// Events that wait for the end of the round.
        pub delayed: Vec<String>,
        pub outcome: Option<Outcome>,
        /// The objective as the script wrote it, if it has counters in it.
        pub live_objective: String,
        /// How often each offer with a limit has been taken this round.
        pub offers_taken: BTreeMap<String, i32>,
        /// Groups that are neither reinforced nor deployed again.
        pub lone_groups: BTreeSet<Id>,
        /// The steps that the Status Phase goes without.
        pub skips_threat: bool,
        pub skips_deployment: bool,
        pub first_turn: Seat,
        /// What the script has added to the rewards, with its amounts fixed.
        pub earnings: Vec<Earning>,
        /// `None` outside a campaign.
        pub past: Option<Past>,
        /// The event that was read out last.
        pub last_section: Option<String>,
        /// How each event differs from the script as it was shipped. `script` already has these changes.
        pub corrections: BTreeMap<String, Correction>,
    }
}

record! {
    /// A group that only the script can bring in (THR-8).
    pub struct Reserve {
        /// What the script calls it. It differs from `card` after a swap.
        pub role: String,
        pub card: String,
        pub deployed: bool,
        /// The script has deployed it, and nobody has yet done so by hand.
        pub by_script: bool,
    }
}

record! {
    /// What a campaign knows as a mission begins.
    pub struct Past {
        pub boons: i32,
        pub banes: i32,
        /// The missions that the Rebels have won.
        pub won: Vec<String>,
    }
}

impl Standing for Mission {
    fn sides(&self) -> [Seat; 2] {
        SIDES
    }

    fn round(&self) -> i32 {
        self.round
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn turn(&self) -> Option<Seat> {
        self.field.turn().filter(|_| self.phase == Phase::Activation)
    }

    fn is_in_sequence(&self) -> bool {
        self.field.is_in_attack()
    }
}
