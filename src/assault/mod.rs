//! The rules of Imperial Assault. Comments cite the ids of `docs/rule-ids.md`.

pub mod army;
pub mod campaign;
mod event;
pub mod field;
pub mod mission;
mod present;
pub mod script;
pub mod skirmish;

pub use event::{Cause, Event};

use crate::base::keywords;
use crate::engine::{self, messages};

keywords! {
    pub enum Phase {
        Setup = "setup",
        Activation = "activation",
        Status = "status",
        Over = "over",
    }
}

messages! {
    Event(Event),
    Common(engine::Notice),
    Field(field::Notice),
    Board(field::board::Notice),
    Script(script::Notice),
    Mission(mission::Notice),
    Skirmish(skirmish::Notice),
    Campaign(campaign::Notice),
}

pub type Context<'a> = engine::Context<'a, Message>;
