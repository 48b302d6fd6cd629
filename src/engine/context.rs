//! Everything that the rules may use while they carry out one action.

use super::{Emitted, Notice};
use crate::base::{Actor, Id, Reason, Refusal, Ruling, Seat};
use crate::content::Library;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Who acts, and at what point of the journal.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub library: &'a Library,
    pub actor: Actor,
    /// The table has overruled the rules for this action.
    pub forced: bool,
    /// The game clock has run out.
    pub time_is_up: bool,
    pub last_id: Id,
    pub seed: u64,
    /// The number of the journal entry that is being made.
    pub entry: u64,
}

/// `M` is the game's own type of message.
pub struct Context<'a, M> {
    pub library: &'a Library,
    pub actor: Actor,
    pub forced: bool,
    pub time_is_up: bool,
    /// The round that messages are filed under.
    pub round: i32,
    /// While set, only this seat may learn of what is emitted.
    audience: Option<Seat>,
    emitted: Vec<Emitted<M>>,
    /// How many of those the game has reacted to.
    heard: usize,
    consequences: Consequences,
    dice: ChaCha8Rng,
}

/// What an action did besides changing the state and emitting messages.
#[derive(Debug, Default)]
pub struct Consequences {
    pub last_id: Id,
    /// It showed a secret or rolled dice, which no undo makes unseen.
    pub reveals: bool,
    pub approval: Option<Approval>,
    /// What to keep for later games. An empty value forgets.
    pub remember: Vec<(String, String)>,
}

/// The whole action is held back until a seat agrees.
#[derive(Clone, Copy, Debug)]
pub struct Approval {
    pub seat: Seat,
    /// It completes "That ...".
    pub reason: &'static str,
    /// How many messages came before the one that must not be seen early, if there is one.
    pub spoiler_from: Option<usize>,
}

impl<'a, M: From<Notice>> Context<'a, M> {
    /// Each journal entry draws from its own stream of the game's seed, so dice never rewind.
    pub fn new(occasion: Occasion<'a>, round: i32) -> Context<'a, M> {
        let Occasion { library, actor, forced, time_is_up, last_id, seed, entry } = occasion;
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        dice.set_stream(entry);
        Context {
            library,
            actor,
            forced,
            time_is_up,
            round,
            audience: None,
            emitted: Vec::new(),
            heard: 0,
            consequences: Consequences { last_id, ..Consequences::default() },
            dice,
        }
    }

    pub fn finish(self) -> (Vec<Emitted<M>>, Consequences) {
        (self.emitted, self.consequences)
    }

    pub fn fresh_id(&mut self) -> Id {
        let last_id = &mut self.consequences.last_id;
        *last_id = Id(last_id.0.wrapping_add(1));
        *last_id
    }

    pub fn dice(&mut self) -> &mut ChaCha8Rng {
        self.reveal();
        &mut self.dice
    }

    /// Notes that the action shows a secret.
    pub fn reveal(&mut self) {
        self.consequences.reveals = true;
    }

    /// Keeps an answer for later games. An empty value forgets.
    pub fn remember(&mut self, key: String, value: String) {
        self.consequences.remember.push((key, value));
    }

    /// Refuses with `reason` unless the rule `holds` or the action is forced.
    pub fn require_rule(&mut self, holds: bool, reason: impl Into<Reason>) -> Ruling {
        if holds { Ok(()) } else { self.break_rule(reason.into()) }
    }

    /// The same, for a rule that gives a reason only when it is broken.
    pub fn require_no_bar(&mut self, bar: Option<String>) -> Ruling {
        bar.map_or(Ok(()), |reason| self.break_rule(reason.into()))
    }

    fn break_rule(&mut self, reason: Reason) -> Ruling {
        if !self.forced {
            return Err(Refusal::Rule(reason));
        }
        self.emit(Notice::RuleForced(reason));
        Ok(())
    }

    /// Refuses unless the actor plays `seat`. `to_do` completes "Only that seat may ...".
    pub fn require_seat(&self, seat: Seat, to_do: &str) -> Ruling {
        self.actor.require(seat, to_do)
    }

    /// Holds the whole action back until `seat` agrees to what comes next, unless that seat entered it in private.
    pub fn needs_approval(&mut self, seat: Seat, reason: &'static str) {
        if self.actor.shared_screen || !self.actor.acts_for(seat) {
            let spoiler_from = Some(self.emitted.len());
            self.consequences.approval.get_or_insert(Approval { seat, reason, spoiler_from });
        }
    }

    /// Holds the whole action back until `seat` agrees, if that seat is played from somewhere else.
    pub fn needs_consent(&mut self, seat: Seat, reason: &'static str) {
        if !self.actor.acts_for(seat) {
            self.consequences.approval.get_or_insert(Approval { seat, reason, spoiler_from: None });
        }
    }

    pub fn emit(&mut self, message: impl Into<M>) {
        self.emitted.push(Emitted { round: self.round, only: self.audience, message: message.into() });
    }

    /// Emits a message that only `seat` may learn of.
    pub fn whisper(&mut self, seat: Seat, message: impl Into<M>) {
        self.in_secret(seat, |cx| cx.emit(message));
    }

    /// Keeps all that `work` emits to one seat, even the reason of a forced rule.
    pub fn in_secret<T>(&mut self, seat: Seat, work: impl FnOnce(&mut Self) -> T) -> T {
        let audience = self.audience.replace(seat);
        let result = work(self);
        self.audience = audience;
        result
    }

    /// Drops all that `work` emits, for a caller that sums it up. The game does not react to it either.
    pub fn in_silence<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let said = self.emitted.len();
        let result = work(self);
        self.emitted.truncate(said);
        result
    }

    /// The oldest message that the game has not yet reacted to.
    pub fn next_unheard(&mut self) -> Option<M>
    where
        M: Clone,
    {
        let message = self.emitted.get(self.heard)?.message.clone();
        self.heard += 1;
        Some(message)
    }
}
