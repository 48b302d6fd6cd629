//! What a script tells the table, besides events.

use crate::base::{Refusal, Seat};
use crate::content::cards::Attribute;
use crate::content::script::Fact;
use crate::dice::assault::Symbol;

#[derive(Clone, Debug)]
pub enum Notice {
    /// The script's own words.
    Instruction(String),
    ObjectPlaced {
        name: String,
        health: i32,
        count: i32,
    },
    FigurePlaced {
        name: String,
        health: i32,
        place: Option<String>,
        count: i32,
    },
    Pushed {
        figures: Vec<String>,
        spaces: i32,
    },
    TakenOff {
        figure: String,
    },
    BroughtBack {
        figure: String,
    },
    HealthChanged {
        figure: String,
        before: i32,
        after: i32,
    },
    Drawn(String),
    Recalled(Fact, i32),
    RollReported {
        symbol: Symbol,
        count: i32,
    },
    CounterSet {
        counter: String,
        before: i32,
        after: i32,
    },
    TokenCarried {
        token: String,
        figure: String,
    },
    TokenDropped {
        token: String,
    },
    DeploymentGranted,
    DeploymentEnded {
        threat: i32,
    },
    ChoseInSecret(Seat),
    Chose {
        seat: Seat,
        option: String,
    },
    TestReported {
        attribute: Attribute,
        passed: bool,
    },
    EffectSkipped(Refusal),
    LoopStopped {
        event: String,
    },
}
