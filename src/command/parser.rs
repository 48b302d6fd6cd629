//! Turns the words of a command into an action. Each game adds the methods that read its own names.

use super::Spec;
use crate::base::{Actor, Args, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::engine::{Pending, Standing};

/// A command, and how its words are read against a state `S` as an action `A`. `commands!` writes these.
pub struct Command<S, A> {
    pub spec: Spec,
    pub parse: fn(&mut Parser<S>) -> Ruling<A>,
}

pub fn specs<S, A>(tables: &[&'static [Command<S, A>]]) -> Vec<&'static Spec> {
    tables.iter().copied().flatten().map(|command| &command.spec).collect()
}

pub struct Parser<'a, S> {
    pub state: &'a S,
    pub library: &'a Library,
    pub args: Args<'a>,
    actor: Actor,
    /// The one seat that may read these words, if they can name a secret.
    pub keeper: Option<Seat>,
}

impl<'a, S> Parser<'a, S> {
    pub fn new(state: &'a S, library: &'a Library, args: Args<'a>, actor: Actor) -> Parser<'a, S> {
        Parser { state, library, args, actor, keeper: None }
    }

    /// Reads the words of `verb`, or returns `None` if none of the tables has it.
    pub fn try_command<A>(&mut self, tables: &[&[Command<S, A>]], verb: &str) -> Option<Ruling<A>> {
        let command = tables.iter().copied().flatten().find(|command| command.spec.name == verb)?;
        Some((command.parse)(self))
    }

    pub fn command<A>(&mut self, tables: &[&[Command<S, A>]], verb: &str) -> Ruling<A> {
        self.try_command(tables, verb)
            .unwrap_or_else(|| Refusal::input(format!("`{verb}` has no use at this point of the game.")))
    }

    /// Reads on against a part of the state.
    pub fn within<P, T>(&mut self, part: &'a P, read: impl FnOnce(&mut Parser<'a, P>) -> T) -> T {
        let mut inner =
            Parser { keeper: self.keeper, ..Parser::new(part, self.library, self.args, self.actor) };
        let value = read(&mut inner);
        (self.args, self.keeper) = (inner.args, inner.keeper);
        value
    }

    /// Call this before looking a secret up, since even a suggestion would give it away.
    pub fn secret_of(&mut self, seat: Seat, to_do: &str) -> Ruling {
        self.keeper = Some(seat);
        self.actor.require(seat, to_do)
    }

    /// The words that answer a decision are as private as the decision.
    pub fn answering<D>(&mut self, pending: &Pending<D>) -> Ruling {
        self.keeper = pending.owner.filter(|_| pending.only_owner_may.is_some());
        pending.require_owner(self.actor)
    }

    /// What is left to say when there are no words, or no question for them.
    pub fn no_answer<T>(&self) -> Ruling<Option<T>> {
        if self.args.is_empty() { Ok(None) } else { Refusal::input("No question is open.") }
    }

    /// `None` if no words are left.
    pub fn if_given<T>(&mut self, read: impl FnOnce(&mut Self) -> Ruling<T>) -> Ruling<Option<T>> {
        if self.args.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    /// Reads until no words are left.
    pub fn any_number_of<T>(&mut self, read: impl Fn(&mut Self) -> Ruling<T>) -> Ruling<Vec<T>> {
        let mut values = Vec::new();
        while !self.args.is_empty() {
            values.push(read(self)?);
        }
        Ok(values)
    }

    pub fn one_or_more<T>(&mut self, read: impl Fn(&mut Self) -> Ruling<T>) -> Ruling<Vec<T>> {
        let mut values = vec![read(self)?];
        values.extend(self.any_number_of(read)?);
        Ok(values)
    }

    pub fn amount(&mut self) -> Ruling<i32> {
        self.args.amount()
    }

    pub fn positive(&mut self) -> Ruling<i32> {
        self.args.positive()
    }

    pub fn change(&mut self) -> Ruling<i32> {
        self.args.change()
    }

    /// A number from 1 up, as an index from 0.
    pub fn index(&mut self) -> Ruling<usize> {
        Ok(self.args.positive()? as usize - 1)
    }

    /// One count for each side.
    pub fn counts_by_side(&mut self) -> Ruling<[i32; 2]> {
        Ok([self.args.amount()?, self.args.amount()?])
    }

    /// A name that the player is making up, as typed.
    pub fn name(&mut self) -> Ruling<String> {
        Ok(self.args.new_name()?.1)
    }

    /// The same, as an id.
    pub fn new_id(&mut self) -> Ruling<String> {
        Ok(self.args.new_name()?.0)
    }

    pub fn label(&mut self) -> Ruling<String> {
        self.args.label()
    }

    pub fn text(&mut self) -> Ruling<String> {
        Ok(self.args.rest().into())
    }
}

impl<S: Standing> Parser<'_, S> {
    pub fn side(&mut self) -> Ruling<Seat> {
        self.args.seat(self.state.sides())
    }
}
