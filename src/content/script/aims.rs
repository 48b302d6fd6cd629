//! What the Empire is after in a mission, for when Holotable plays it.

use super::{Target, Test};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissionAim {
    /// What the players would call the place, and what the board calls its spots or doors.
    Guard(String, Vec<String>),
    Reach(String, Vec<String>),
    Escort(Target),
    Hunt(Target),
    /// Its own figures that must not fall.
    Spare(Target),
    /// Rebel figures that it does not attack, and figures of its own that do nothing.
    Shun(Target),
    Idle(Target),
    /// The id of an Imperial offer. With `Try`, the table is asked whether it can be taken.
    Take(String),
    Try(String),
    /// How the label of an option starts.
    Prefer(String),
    /// These three give how a question starts: one for the table, a pick with a condition that only the table can
    /// see, and a pick of so many.
    Fact(String),
    Rank(String),
    Most(String, i32),
    /// How the table is to make a choice that the script leaves in words.
    Tell(String),
    For(Target, Vec<MissionAim>),
    While(Test, Vec<MissionAim>),
}

impl MissionAim {
    /// This aim, and all that it holds.
    pub fn all_within(&self) -> Vec<&MissionAim> {
        let inner = match self {
            MissionAim::For(_, inner) | MissionAim::While(_, inner) => &inner[..],
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(MissionAim::all_within)).collect()
    }
}

/// Whether a question or a label starts with these words. The script fills in what follows a brace.
pub fn starts_as(text: &str, start: &str) -> bool {
    !start.is_empty() && !start.contains('{') && text.starts_with(start)
}
