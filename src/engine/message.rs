//! What the rules say has happened. Each game adds its own events and notices.

use crate::base::{Id, Reason, Seat};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares a game's `Message`, which any of its parts converts into.
macro_rules! messages {
    ($($variant:ident($part:ty),)*) => {
        /// All that the rules emit. The journal keeps an event as data, and of a notice only its wording.
        #[derive(Clone, Debug)]
        pub enum Message { $($variant($part),)* }

        $(impl From<$part> for Message {
            fn from(part: $part) -> Message {
                Message::$variant(part)
            }
        })*
    };
}
pub(crate) use messages;

pub struct Emitted<M> {
    pub round: i32,
    /// The one seat that may learn of it; `None` if it is public.
    pub only: Option<Seat>,
    pub message: M,
}

/// The notices that every game has.
#[derive(Clone, Debug)]
pub enum Notice {
    RuleForced(Reason),
    ValueSet { name: String, before: i32, after: i32 },
}

/// A figure, group or unit with its title, since an event may outlive it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named(pub Id, pub String);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}
