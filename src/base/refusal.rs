//! Why a command was not carried out.

/// A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A game rule forbids it. `force` overrides this kind, and only this kind.
    #[error("{0}")]
    Rule(String),
    /// The words make no sense, or name something that is not there.
    #[error("{0}")]
    Input(String),
    /// It is another seat's to do.
    #[error("{0}")]
    Seat(String),
}

pub type Ruling<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn input<T>(message: impl Into<String>) -> Ruling<T> {
        Err(Refusal::Input(message.into()))
    }
}
