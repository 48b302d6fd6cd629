//! A campaign mission: threat, deployment, doors and the mission's script.

mod asks;
mod commands;
mod deployment;
mod doors;
mod effects;
mod events;
mod flow;
mod questions;
mod reserves;
mod rewards;
mod setup;
mod tiles;
mod tokens;
mod view;
pub mod wizard;

pub use rewards::Outcome;
pub use setup::{
    AllyRule, MissionSetup, bar_on_copy, bar_on_open_group, can_be_ally, check_heroes, open_slots,
};

use super::Phase;
use super::field::{self, Field};
use crate::base::tracked::tracked;
use crate::base::{Id, Ruling, Seat, Viewer, record};
use crate::content::Library;
use crate::content::cards::Attribute;
use crate::content::script::{Effect, Script, Target};
use crate::engine::{Call, Json, Rules, Spec, dispatch, specs};
use crate::view::{Ask, Board, Dialog, Panel};
use doors::DoorState;
use flow::Step;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
    }
}

record! {
    /// A group that only the script can bring in (THR-8).
    pub struct Reserve {
        /// What the script calls it. It differs from `card` after a swap.
        pub role: String,
        pub card: String,
        pub deployed: bool,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    id: Id,
    query: Query,
    /// The rest of the event that asked.
    then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Query {
    OptionalDeployment,
    Choice(Seat, String, Vec<(String, Vec<Effect>)>),
    /// The quick panel, with the section that the book is open at.
    ByTheBook(String),
    Number {
        owner: Seat,
        prompt: String,
        counter: String,
    },
    Carrier {
        owner: Seat,
        token: String,
        among: Target,
    },
    Test {
        attribute: Attribute,
        need: i32,
        pass: Vec<Effect>,
        fail: Vec<Effect>,
    },
}

impl Rules for Mission {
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

    fn commands(&self) -> Vec<&'static Spec> {
        [specs(field::COMMANDS), specs(&[commands::COMMANDS])].concat()
    }

    fn run(&mut self, verb: &str, call: &mut Call) -> Ruling {
        call.rule(self.outcome.is_none(), "The mission is over. Undo the ending to play on.")?;
        if specs(field::COMMANDS).iter().any(|spec| spec.name == verb) {
            dispatch(field::COMMANDS, &mut self.field, verb, call)?;
        } else {
            dispatch(&[commands::COMMANDS], self, verb, call)?;
        }
        self.settle(call)
    }

    fn is_in_sequence(&self) -> bool {
        self.field.is_in_attack()
    }

    fn dialog(&self, viewer: Viewer) -> Option<Dialog> {
        self.field.dialog().or_else(|| self.own_dialog(viewer))
    }

    fn board(&self, viewer: Viewer) -> Board {
        view::board(self, viewer)
    }

    fn card(&self, row: Id, library: &Library) -> Option<Panel> {
        self.field.sheet(row, library)
    }

    fn briefing(&self, viewer: Viewer) -> Panel {
        view::briefing(self, viewer)
    }

    fn ask(&self, name: &str, words: &[String], library: &Library) -> Option<Ask> {
        asks::ask(self, name).or_else(|| self.field.ask(name, words, library))
    }

    fn json(&self, viewer: Viewer) -> Json {
        view::json(self, viewer)
    }
}
