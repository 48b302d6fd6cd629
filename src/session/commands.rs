//! The commands that every game has, which the session carries out itself.

use super::History;
use super::clock::ClockAction;
use crate::base::{Args, Refusal, Ruling, names};
use crate::command::Topic::Table;
use crate::command::{Parser, Spec, commands, details, specs, verb};

pub enum SessionAction {
    Undo,
    Redo,
    Note(String),
    Clock(ClockAction),
}

commands! {
    pub static COMMANDS: History => SessionAction;

    verb(Table, "undo", "Take back the latest entry").key("u"),
        => SessionAction::Undo;
    verb(Table, "redo", "Restore what was undone").key("U ctrl-r"),
        => SessionAction::Redo;
    verb(Table, "note", "Write in the log").key("N"),
        {note as "text"} => SessionAction::Note(note);
    verb(Table, "clock", "Start or pause the game clock; 65 minutes unless set").key("Z"),
        (clock: CLOCK) => SessionAction::Clock(clock);
}

details! {
    const CLOCK; fn clock_action() for History => ClockAction, "clock command";
    listed {
        "start" => ClockAction::Start,
        "pause" => ClockAction::Pause,
        "set" {positive as "number"} => ClockAction::SetMinutes(positive),
        "off" => ClockAction::Off,
    }
    unlisted {}
}

/// It comes before another command, so `History::parse` reads it.
static FORCE: Spec = Spec {
    grammar: [" {command}", ""],
    ..verb(Table, "force", "Carry out a command although a rule forbids it").called("do it anyway").key("!")
};

/// In the order of the help, where `force` follows undo and redo.
pub fn session_specs() -> Vec<&'static Spec> {
    let mut specs = specs(&[COMMANDS]);
    specs.insert(2, &FORCE);
    specs
}

/// A line whose first word has been read.
#[derive(Clone, Copy)]
pub struct CommandLine<'a> {
    pub text: &'a str,
    pub spec: &'static Spec,
    pub forced: bool,
    pub args: Args<'a>,
}

impl History {
    pub fn commands(&self) -> Vec<&'static Spec> {
        [self.game.specs(), session_specs()].concat()
    }

    pub(super) fn parse<'a>(&self, text: &'a str) -> Ruling<CommandLine<'a>> {
        let commands = self.commands();
        let (mut args, mut forced) = (Args::new(text), false);
        loop {
            let typed = args.word("a command")?;
            let among = |with_newer: bool| {
                let known = commands.iter().filter(|spec| with_newer || !spec.is_newer);
                names::resolve(typed, "command", known.map(|spec| (spec.name, *spec)))
            };
            let spec = among(true).or_else(|refusal| among(false).map_err(|_| refusal))?;
            args.follow(spec);
            if *spec != FORCE {
                return Ok(CommandLine { text, spec, forced, args });
            }
            forced = true;
        }
    }
}

impl Parser<'_, History> {
    fn note(&mut self) -> Ruling<String> {
        if self.args.is_empty() { Refusal::input("A note needs some text.") } else { self.text() }
    }

    fn clock(&mut self) -> Ruling<ClockAction> {
        Ok(self.if_given(Self::clock_action)?.unwrap_or(ClockAction::Toggle))
    }
}
