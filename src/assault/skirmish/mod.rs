//! A skirmish: two armies, victory points, and optionally the Command decks.

mod action;
mod board;
mod commands;
mod decks;
mod errands;
mod flow;
mod format_1;
mod mission;
mod moves;
mod notice;
mod objectives;
mod playing;
pub mod present;
mod rival;
mod score;
mod seats;
mod setup;
mod strain;

pub use notice::Notice;
pub use setup::{MissionChoice, SkirmishSetup, both_have_decks};

use super::Phase;
use super::field::Field;
use super::field::abilities::Errand;
use crate::base::tracked::tracked;
use crate::base::{Id, Seat, record};
use crate::content::command_cards::CommandCard;
use crate::content::skirmishes::{Scoring, SkirmishMission};
use crate::engine::{Question, Standing};
use flow::{Query, Step};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const SIDES: [Seat; 2] = [Seat::P1, Seat::P2];

tracked! {
    pub struct Skirmish / SkirmishChange {
        pub mission: Option<Arc<SkirmishMission>>,
        /// The mission's scoring, as the players have corrected it.
        pub scoring: Vec<Scoring>,
        pub field: Field,
        pub round: i32,
        pub phase: Phase,
        pub initiative: Seat,
        pub steps: Vec<Step>,
        pub questions: Vec<Question<Query>>,
        pub first: Player,
        pub second: Player,
        /// The VPs that end the game.
        pub goal: i32,
        /// Time has been called, so this round is the last.
        pub last_round: bool,
        /// Holotable holds the Command decks.
        pub holds_decks: bool,
        pub command_cards: BTreeMap<String, Arc<CommandCard>>,
        /// The card attached to each group that has one.
        pub attachments: BTreeMap<Id, String>,
        /// What each group's fallen figures have scored so far.
        pub scored: BTreeMap<Id, i32>,
        pub outcome: Option<Outcome>,
        /// The id of the set whose cards are played. Empty for the official ones.
        pub card_set: String,
        /// The hands are not to be seen yet.
        pub is_deploying: bool,
        /// The cards that have yet to take effect. Each answers the one before.
        pub plays: Vec<playing::Play>,
        /// Moves of cards, and what follows them, in order.
        pub errands: Vec<Errand>,
        pub moving: Option<moves::Moving>,
        /// The last two cards that were moved.
        pub moved_lately: Vec<String>,
        /// The latest move was made at the table, so only the table knows what it took.
        pub is_move_unknown: bool,
    }
}

tracked! {
    pub struct Player / PlayerChange {
        pub army: String,
        pub cost: i32,
        /// Skirmish Upgrades that are attached to no group.
        pub upgrades: Vec<String>,
        pub kills: i32,
        pub objectives: i32,
        /// VPs that count only while some state lasts.
        pub provisional: i32,
        /// All VPs ever scored by defeating figures, spent or not. It breaks ties.
        pub kills_ever: i32,
        pub boons: i32,
        /// Secret until both sides have chosen.
        pub veteran: Option<Id>,
        pub used_abilities: Vec<String>,
        /// The top card is last.
        pub deck: Vec<String>,
        pub hand: Vec<String>,
        pub discards: Vec<String>,
        /// Cards that are out of the game, and those that can be played once this round from where they lie.
        pub boxed: Vec<String>,
        pub borrowed: Vec<String>,
        pub copied: Vec<String>,
        /// Off the next draw.
        pub short_draw: i32,
        pub name: String,
        /// How many it has had of each scoring that runs out, by its index.
        pub scored: BTreeMap<usize, i32>,
        /// How much of `provisional` Holotable has worked out.
        pub known_provisional: i32,
        /// The groups picked in secret, in the order of the mission's picks.
        pub picks: Vec<Option<Id>>,
    }
}

record! {
    pub struct Outcome {
        pub winner: Seat,
        pub reason: String,
    }
}

impl Skirmish {
    fn player(&self, side: Seat) -> &Player {
        if side == SIDES[0] { &self.first } else { &self.second }
    }

    fn player_mut(&mut self, side: Seat) -> &mut Player {
        if side == SIDES[0] { &mut self.first } else { &mut self.second }
    }
}

impl Standing for Skirmish {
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
