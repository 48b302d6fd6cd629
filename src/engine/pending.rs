//! What a game waits for: the questions that it stores, and the one decision that is due.

use crate::base::{Actor, Id, Refusal, Ruling, Seat, is_default};
use serde::{Deserialize, Serialize};

/// A question in a game's queue. `Q` is what is asked, and `T` is what goes on once it is answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question<Q, T: Default + PartialEq = ()> {
    pub id: Id,
    /// Whose it is, where the query does not tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Seat>,
    pub query: Q,
    #[serde(default = "T::default", skip_serializing_if = "is_default")]
    pub then: T,
}

impl<Q, T: Default + PartialEq> Question<Q, T> {
    pub fn new(id: Id, query: Q) -> Question<Q, T> {
        Question { id, owner: None, query, then: T::default() }
    }
}

/// The one decision that is due. The dialog, the parser and the session all read this.
#[derive(Clone, Copy, Debug)]
pub struct Pending<D> {
    /// An answer may carry it, so that a stale one is refused.
    pub id: Id,
    /// Who is being waited for; `None` if either side may answer.
    pub owner: Option<Seat>,
    /// It completes "Only that seat may ...". Without it, any seat may enter what the owner did at the table.
    pub only_owner_may: Option<&'static str>,
    pub decision: D,
}

impl<D> Pending<D> {
    /// A decision that any seat may enter.
    pub fn new(id: Id, owner: Option<Seat>, decision: D) -> Pending<D> {
        Pending { id, owner, only_owner_may: None, decision }
    }

    /// A decision that no other seat may make.
    pub fn only_for(id: Id, owner: Seat, to_do: &'static str, decision: D) -> Pending<D> {
        Pending { id, owner: Some(owner), only_owner_may: Some(to_do), decision }
    }

    pub fn map<E>(self, wrap: impl FnOnce(D) -> E) -> Pending<E> {
        let Pending { id, owner, only_owner_may, decision } = self;
        Pending { id, owner, only_owner_may, decision: wrap(decision) }
    }

    pub fn require_owner(&self, actor: Actor) -> Ruling {
        match (self.owner, self.only_owner_may) {
            (Some(owner), Some(to_do)) => actor.require(owner, to_do),
            _ => Ok(()),
        }
    }
}

/// For an action that holds the answer to some other question. No parsed command does.
pub fn answer_does_not_fit<T>() -> Ruling<T> {
    Refusal::input("That answer does not fit the open question.")
}
