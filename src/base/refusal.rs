//! Why a command was not carried out.

use std::fmt;

/// A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A game rule forbids it. `force` overrides this kind, and only this kind.
    #[error("{0}")]
    Rule(Reason),
    /// The words make no sense, or name something that is not there.
    #[error("{0}")]
    Input(Reason),
    /// It is another seat's to do.
    #[error("{0}")]
    Seat(Reason),
}

pub type Ruling<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn input<T>(reason: impl Into<Reason>) -> Ruling<T> {
        Err(Refusal::Input(reason.into()))
    }
}

/// A sentence. The commands that it recommends stand in backticks, where a dashboard puts their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason(String);

impl Reason {
    /// Goes on with the name of a command, and then with more text.
    pub fn command(self, name: &'static str, then: &str) -> Reason {
        Reason(format!("{self}`{name}`{then}"))
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Reason {
        Reason(text)
    }
}

impl From<&str> for Reason {
    fn from(text: &str) -> Reason {
        Reason(text.into())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
