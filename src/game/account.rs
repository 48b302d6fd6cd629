//! What the journal keeps of an entry for programs to read: the command, and its events.

use crate::base::{Seat, is_default};
use crate::{assault, legion};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// As it was entered. The setup has none.
    #[serde(skip_serializing_if = "is_default")]
    pub command: Option<Addressed<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Addressed<GameEvent>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Addressed<T> {
    /// The one seat that may read it; `None` if it is public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Seat>,
    pub is: T,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameEvent {
    Assault(assault::Event),
    Legion(legion::Event),
}

impl Account {
    pub fn is_empty(&self) -> bool {
        self.command.is_none() && self.events.is_empty()
    }
}

/// A game's message, which may be one of its events.
pub trait MaybeEvent {
    fn into_event(self) -> Option<GameEvent>;
}

impl MaybeEvent for assault::Message {
    fn into_event(self) -> Option<GameEvent> {
        if let assault::Message::Event(event) = self { Some(GameEvent::Assault(event)) } else { None }
    }
}

impl MaybeEvent for legion::Message {
    fn into_event(self) -> Option<GameEvent> {
        if let legion::Message::Event(event) = self { Some(GameEvent::Legion(event)) } else { None }
    }
}
