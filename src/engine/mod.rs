//! What every game's rules are built from: commands, their words, and the log.

mod call;
pub mod common;
mod log;
pub mod muster;
mod setup;
mod table;
mod words;

pub use call::{Call, UndoRole};
pub use log::{LogKind, LogLine};
pub use setup::{Answers, Step};
pub use table::{Command, Spec, Topic, command, dispatch, spec, specs, synopsis};
pub use words::{Words, number};

use crate::base::{Ruling, Seat, Viewer};
use crate::content::Library;
use crate::view::{Ask, Board, Dialog, Panel};
use serde_json::{Map, Value};

pub type Json = Map<String, Value>;

/// The fields of a `json!` object.
pub fn fields(object: Value) -> Json {
    if let Value::Object(fields) = object { fields } else { Json::new() }
}

/// One kind of game. Nothing here may touch a file, a clock or a terminal.
pub trait Rules {
    fn sides(&self) -> [Seat; 2];

    fn round(&self) -> i32;

    fn is_over(&self) -> bool;

    /// Whose time the clock is counting.
    fn turn(&self) -> Option<Seat>;

    fn commands(&self) -> Vec<&'static Spec>;

    /// Its own commands at every stage, for the manual and the key file.
    fn all_commands(&self) -> Vec<&'static Spec> {
        self.commands()
    }

    /// Carries out the command named `verb` with all that it triggers. After a refusal the state is thrown away.
    fn run(&mut self, verb: &str, call: &mut Call) -> Ruling;

    /// True in the middle of something that one undo takes back whole once it is finished.
    fn is_in_sequence(&self) -> bool;

    /// The first open question.
    fn dialog(&self, viewer: Viewer) -> Option<Dialog>;

    fn board(&self, viewer: Viewer) -> Board;

    /// The details of one row.
    fn card(&self, row: crate::base::Id, library: &Library) -> Option<Panel>;

    /// The rules of this game that the viewer may read by now.
    fn briefing(&self, viewer: Viewer) -> Panel;

    /// How to fill the blank `name` in a command that starts with `words`.
    fn ask(&self, name: &str, words: &[String], library: &Library) -> Option<Ask>;

    fn json(&self, viewer: Viewer) -> Json;
}
