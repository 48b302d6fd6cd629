//! Everything that the rules may use while they carry out one command.

use super::{LogKind, LogLine, Words};
use crate::base::text::clean;
use crate::base::{Actor, Id, Refusal, Ruling, Seat};
use crate::content::Library;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub struct Call<'a> {
    pub words: Words<'a>,
    pub library: &'a Library,
    pub actor: Actor,
    /// The table has overruled the rules for this command.
    pub forced: bool,
    /// The game clock has run out.
    pub time_is_up: bool,
    /// The round that log lines are filed under.
    pub round: i32,
    /// While set, only this seat may read the lines that are logged.
    pub audience: Option<Seat>,
    pub effects: Effects,
    dice: ChaCha8Rng,
}

/// How undo treats an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum UndoRole {
    /// One undo takes it back.
    #[default]
    Step,
    /// It starts a sequence, such as an attack.
    Opens,
    /// It ends the sequence, all of which becomes one step.
    Closes,
    /// Undo passes it by.
    Outside,
}

/// What a command did besides changing the state.
#[derive(Debug, Default)]
pub struct Effects {
    pub log: Vec<LogLine>,
    pub last_id: Id,
    pub undo: UndoRole,
    /// It showed a secret or rolled dice, which no undo makes unseen.
    pub reveals: bool,
    /// The seat that must agree first, and what to.
    pub needs_approval: Option<(Seat, &'static str)>,
    /// What to keep for later games. An empty value forgets.
    pub remember: Vec<(String, String)>,
}

impl<'a> Call<'a> {
    /// Each journal entry draws from its own stream of the game's seed, so dice never rewind.
    pub fn new(library: &'a Library, actor: Actor, last_id: Id, seed: u64, entry: u64) -> Call<'a> {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        dice.set_stream(entry);
        let effects = Effects { last_id, ..Effects::default() };
        Call {
            words: Words::default(),
            library,
            actor,
            forced: false,
            time_is_up: false,
            round: 0,
            audience: None,
            effects,
            dice,
        }
    }

    pub fn fresh_id(&mut self) -> Id {
        self.effects.last_id = Id(self.effects.last_id.0.wrapping_add(1));
        self.effects.last_id
    }

    pub fn dice(&mut self) -> &mut ChaCha8Rng {
        self.effects.reveals = true;
        &mut self.dice
    }

    /// Refuses with `reason` unless the rule `holds` or the command is forced.
    pub fn rule(&mut self, holds: bool, reason: impl Into<String>) -> Ruling {
        match (holds, self.forced) {
            (true, _) => Ok(()),
            (false, false) => Err(Refusal::Rule(reason.into())),
            (false, true) => {
                self.log(LogKind::Warning, format!("Forced past a rule: {}", reason.into()));
                Ok(())
            }
        }
    }

    /// Refuses unless the actor plays `owner`. Forcing does not help. `deed` completes "Only that seat may ...".
    pub fn own(&self, owner: Seat, deed: &str) -> Ruling {
        if self.actor.acts_for(owner) {
            Ok(())
        } else {
            Err(Refusal::Seat(format!("Only the {owner} seat may {deed}.")))
        }
    }

    /// Holds the whole command back until `seat` agrees, unless that seat entered it in private.
    pub fn needs_approval(&mut self, seat: Seat, reason: &'static str) {
        if self.actor.shared_screen || !self.actor.acts_for(seat) {
            self.effects.needs_approval.get_or_insert((seat, reason));
        }
    }

    /// The same, but only where `seat` is played from somewhere else.
    pub fn needs_consent(&mut self, seat: Seat, reason: &'static str) {
        if !self.actor.acts_for(seat) {
            self.needs_approval(seat, reason);
        }
    }

    pub fn log(&mut self, kind: LogKind, text: impl AsRef<str>) {
        self.effects.log.push(LogLine {
            round: self.round,
            kind,
            only: self.audience,
            text: clean(text.as_ref()),
        });
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.log(LogKind::Plain, text);
    }

    /// Tells the table to do something with the cardboard.
    pub fn instruct(&mut self, text: impl AsRef<str>) {
        self.log(LogKind::Instruction, text);
    }

    /// Logs a line that only `seat` may read.
    pub fn whisper(&mut self, seat: Seat, text: impl AsRef<str>) {
        let audience = self.audience.replace(seat);
        self.say(text);
        self.audience = audience;
    }

    pub fn start_round(&mut self, round: i32) {
        self.round = round;
        self.log(LogKind::Round, format!("Round {round} begins."));
    }
}
