//! The rules of Legion, in its original six-round edition. Comments cite the rule ids of `docs/rules.md`.

mod activation;
pub mod army;
mod asks;
mod attack;
mod attack_dialog;
mod battle;
mod command_phase;
mod commands;
mod dialogs;
mod edits;
mod flow;
mod setup;
mod unit;
mod unlisted;
mod view;
pub mod wizard;

pub use setup::LegionSetup;

use crate::base::tracked::tracked;
use crate::base::{Id, Ruling, Seat, Viewer, keywords, record};
use crate::content::Library;
use crate::content::legion::{BattleCard, OrderCard, Rank};
use crate::engine::{Call, Json, Rules, Spec, dispatch, specs};
use crate::view::{Ask, Board, Dialog, Panel};
use std::collections::BTreeMap;
use std::sync::Arc;

const SIDES: [Seat; 2] = [Seat::Blue, Seat::Red];
const ROUNDS: i32 = 6;

keywords! {
    pub enum Phase {
        Setup = "setup",
        Command = "command",
        Activation = "activation",
        End = "end",
        Over = "over",
    }
}

tracked! {
    pub struct Legion / LegionChange {
        pub round: i32,
        pub phase: Phase,
        /// Names the Command Phase's current step as a question.
        pub step_id: Id,
        pub steps: Vec<flow::Step>,
        pub questions: Vec<flow::Question>,
        pub blue: Side,
        pub red: Side,
        pub units: BTreeMap<Id, unit::Unit>,
        pub resting_labels: String,
        /// The battle cards of each kind that are left. The first of each row is played.
        pub rows: Vec<Vec<Arc<BattleCard>>>,
        /// The wounds on each objective token.
        pub objectives: Vec<i32>,
        /// How often each mine has detonated. One that has is spent.
        pub mines: Vec<i32>,
        /// The command cards are face up.
        pub revealed: bool,
        pub priority: Option<Seat>,
        pub next_side: Seat,
        pub active: Option<Id>,
        /// The order token that was drawn, and waits for a unit.
        pub drawn: Option<Rank>,
        /// At most one. A map lets the journal record it field by field.
        pub attacks: BTreeMap<Id, attack::Attack>,
        pub outcome: Option<Outcome>,
    }
}

tracked! {
    pub struct Side / SideChange {
        pub army: String,
        /// Empty if no hand was given, in which case any card that the army could hold may be played.
        pub hand: Vec<Arc<OrderCard>>,
        pub used: Vec<String>,
        pub card: Option<Arc<OrderCard>>,
        pub orders_issued: i32,
        /// The tokens of defeated units, which stay in the pool for the round (LEG-ACT-3).
        pub dead_tokens: Vec<Rank>,
        pub victory: i32,
        /// The points of the enemy units that it has defeated.
        pub points_defeated: i32,
    }
}

record! {
    pub struct Outcome {
        pub winner: Seat,
        pub reason: String,
    }
}

impl Legion {
    fn side(&self, seat: Seat) -> &Side {
        if seat == Seat::Blue { &self.blue } else { &self.red }
    }

    fn side_mut(&mut self, seat: Seat) -> &mut Side {
        if seat == Seat::Blue { &mut self.blue } else { &mut self.red }
    }
}

impl Rules for Legion {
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
        self.side_to_act().filter(|_| self.phase == Phase::Activation)
    }

    fn commands(&self) -> Vec<&'static Spec> {
        specs(&[commands::COMMANDS, edits::COMMANDS])
    }

    fn run(&mut self, verb: &str, call: &mut Call) -> Ruling {
        call.rule(self.outcome.is_none(), "The game is over. Undo the ending to play on.")?;
        dispatch(&[commands::COMMANDS, edits::COMMANDS], self, verb, call)?;
        self.settle(call)
    }

    fn is_in_sequence(&self) -> bool {
        !self.attacks.is_empty()
            || self.questions.iter().any(|question| {
                matches!(question.query, flow::Query::Detonation(_) | flow::Query::Blasted(_))
            })
    }

    fn dialog(&self, _: Viewer) -> Option<Dialog> {
        self.attack_dialog().or_else(|| dialogs::dialog(self))
    }

    fn board(&self, viewer: Viewer) -> Board {
        view::board(self, viewer)
    }

    fn card(&self, row: Id, _: &Library) -> Option<Panel> {
        self.units.get(&row).map(|unit| view::card(self, unit))
    }

    fn briefing(&self, viewer: Viewer) -> Panel {
        view::briefing(self, viewer)
    }

    fn ask(&self, name: &str, words: &[String], library: &Library) -> Option<Ask> {
        asks::ask(self, name, words, library)
    }

    fn json(&self, viewer: Viewer) -> Json {
        view::json(self, viewer)
    }
}
