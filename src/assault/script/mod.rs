//! The interpreter of the script language. It runs on any game that has a field and can be its [`Host`].

mod commands;
mod effects;
mod figures;
mod menus;
mod notice;
mod occurrences;
pub mod present;
mod questions;
mod scene;
mod tokens;
mod triggers;

pub use notice::Notice;
pub use questions::{Answer, Query, Question, pending};
pub use scene::Scene;

use super::field::Field;
use super::{Context, Message};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::script::{Counter, Effect, Fact, Focus, Script, ScriptEvent};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The content that is being run.
pub trait Program {
    fn events(&self) -> &[ScriptEvent];

    /// The seat from which nothing in it is secret, if any of it is secret at all.
    fn keeper(&self) -> Option<Seat> {
        None
    }

    fn counter(&self, _id: &str) -> Option<&Counter> {
        None
    }

    fn is_secret_counter(&self, id: &str) -> bool {
        self.counter(id).is_some_and(|counter| counter.secret)
    }

    /// Where its sections are printed.
    fn page(&self) -> Option<i32> {
        None
    }
}

impl Program for Script {
    fn events(&self) -> &[ScriptEvent] {
        &self.events
    }

    fn keeper(&self) -> Option<Seat> {
        Some(Seat::Imperial)
    }

    fn counter(&self, id: &str) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.id == id)
    }

    fn page(&self) -> Option<i32> {
        self.page
    }
}

/// What a script changes and keeps. Each host stores these in its own state.
pub struct Memory<'a> {
    pub field: &'a mut Field,
    pub counters: &'a mut BTreeMap<String, i32>,
    /// Who carries each token.
    pub carried: &'a mut BTreeMap<String, Id>,
    /// For each event, how often its triggers have occurred, and how often it has happened. The first also counts options.
    pub occurrences: &'a mut BTreeMap<String, i32>,
    pub happened: &'a mut BTreeMap<String, i32>,
    /// Events that wait for the end of the round.
    pub delayed: &'a mut Vec<String>,
    pub questions: &'a mut Vec<Question>,
}

/// A game that a script runs in.
pub trait Host {
    fn program(&self) -> Arc<dyn Program>;

    fn scene(&self) -> Scene<'_>;

    fn memory(&mut self) -> Memory<'_>;

    /// `None` if the table must be asked.
    fn recall(&self, _fact: &Fact) -> Option<i32> {
        None
    }

    /// Whether a counter is shown some other way, so that the log need not tell of it.
    fn shows_counter(&self, _id: &str) -> bool {
        false
    }

    /// Reacts to a message by the game's own rules, before the script does.
    fn hear(&mut self, _message: &Message, _interpreter: &mut Interpreter, _cx: &mut Context) {}

    /// Carries out an effect on something other than figures, counters and tokens.
    fn run_effect(&mut self, _effect: Effect, _interpreter: &mut Interpreter, _cx: &mut Context) -> Ruling {
        no_such_effect()
    }
}

pub fn no_such_effect() -> Ruling {
    Refusal::input("This kind of game has nothing for it to change.")
}

enum Task {
    Fire(String, Focus),
    Run(Vec<Effect>),
}

/// What a script has yet to do within one action. An event finishes before those that it triggers begin.
#[derive(Default)]
pub struct Interpreter {
    tasks: VecDeque<Task>,
    /// The name of the event being run, if any.
    section: String,
    pub focus: Focus,
}

impl Interpreter {
    pub fn queue_event(&mut self, id: String) {
        self.tasks.push_back(Task::Fire(id, self.focus));
    }

    pub fn queue_effects(&mut self, effects: Vec<Effect>) {
        self.tasks.push_back(Task::Run(effects));
    }

    /// What the script sees, with `That` and `Result` as they stand.
    pub fn scene<'a>(&self, host: &'a dyn Host) -> Scene<'a> {
        Scene { focus: self.focus, ..host.scene() }
    }

    pub fn is_idle(&self) -> bool {
        self.tasks.is_empty()
    }
}
