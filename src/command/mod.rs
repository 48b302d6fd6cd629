//! The command language: what players are told of each command, and how its words become an action.

pub mod common;
mod grammar;
mod parser;
mod spec;

pub(crate) use grammar::{commands, details, listed, one_form, optional};
pub use parser::{Command, Parser, specs};
pub use spec::{Spec, Topic, synopsis, verb};

use crate::base::Ruling;
use crate::engine::Rules;

/// The commands of one kind of game.
pub trait Commands: Rules + Sized {
    /// Those that it has now.
    fn specs(&self) -> Vec<&'static Spec>;

    /// Its own at every stage, for the manual and the key file.
    fn all_specs(&self) -> Vec<&'static Spec> {
        self.specs()
    }

    /// An action that `verb` implies, and that must be played before its words can be read.
    fn implied_by(&self, _verb: &str) -> Option<Self::Action> {
        None
    }

    fn parse(verb: &str, parser: &mut Parser<Self>) -> Ruling<Self::Action>;
}
