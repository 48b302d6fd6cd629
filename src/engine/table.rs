//! The table of commands. Parsing, keys, the bottom bar, help and completion all read it.

use super::Call;
use crate::base::{Refusal, Ruling};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Figures,
    Attacks,
    Round,
    Mission,
    Campaign,
    Score,
    Table,
    Screen,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Spec {
    pub name: &'static str,
    /// The words after the name: blanks in braces, optional parts in brackets.
    pub arguments: &'static str,
    /// Default keys, separated by spaces.
    pub keys: &'static str,
    pub topic: Topic,
    pub help: &'static str,
}

pub const fn spec(
    topic: Topic,
    keys: &'static str,
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
) -> Spec {
    Spec { name, arguments, keys, topic, help }
}

impl Spec {
    /// The command with its required blanks, which its key asks for one by one.
    pub fn template(&self) -> String {
        format!("{} {}", self.name, self.arguments.split('[').next().unwrap_or_default()).trim().to_string()
    }

    /// `damage FIGURES AMOUNT`.
    pub fn synopsis(&self) -> String {
        synopsis(format!("{} {}", self.name, self.arguments).trim())
    }
}

/// A template with its blanks in capitals.
pub fn synopsis(template: &str) -> String {
    template
        .split(['{', '}'])
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { part.to_uppercase() } else { part.into() })
        .collect()
}

/// A command, and the rule that carries it out on a state `S`.
pub struct Command<S> {
    spec: Spec,
    run: fn(&mut S, &mut Call) -> Ruling,
}

pub const fn command<S>(spec: Spec, run: fn(&mut S, &mut Call) -> Ruling) -> Command<S> {
    Command { spec, run }
}

pub fn specs<S>(tables: &[&'static [Command<S>]]) -> Vec<&'static Spec> {
    tables.iter().copied().flatten().map(|command| &command.spec).collect()
}

/// Runs `verb` from the first table that has it.
pub fn dispatch<S>(tables: &[&[Command<S>]], state: &mut S, verb: &str, call: &mut Call) -> Ruling {
    match tables.iter().copied().flatten().find(|command| command.spec.name == verb) {
        Some(command) => (command.run)(state, call),
        None => Refusal::input(format!("`{verb}` has no use at this point of the game.")),
    }
}
