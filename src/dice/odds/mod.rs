//! The exact odds of an Imperial Assault attack, and the best reroll.
//!
//! All dice are rolled. The attacker picks dice to reroll, then the defender does, then a die is
//! turned, results are converted and surges are spent.
//! The attacker maximises mean damage and the defender minimises it. A tie goes to rerolling fewer dice.

mod advice;
mod attribute;
mod contest;
mod distribution;
pub mod enumeration;
mod graph;
mod limits;
mod pool;
mod prospect;
mod surges;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod twist_tests;
mod twists;

pub use advice::{Rolled, best_reroll};
pub use attribute::{by_promise, chance_of_surges};
pub use distribution::{Odds, odds, quick, quick_mean};
pub use limits::{MAX_CONVERSIONS, TooLarge, is_quick};
pub use prospect::Prospect;
pub use surges::twists_made;
pub use twists::{Conversion, Face, Faces, Reroll, Scope, Shown};

use super::assault::{Die, Symbols};

/// A surge ability, usable once in an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SurgeOption {
    pub cost: i32,
    /// Surges and evades here do nothing, since evades have cancelled surges before any is spent.
    pub gives: Symbols,
}

/// Everything that bears on the damage of one attack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matchup {
    pub attack: Vec<Die>,
    pub defense: Vec<Die>,
    /// What both sides add to the dice.
    pub bonus: Symbols,
    pub surges: Vec<SurgeOption>,
    /// 0 is melee.
    pub distance: i32,
    pub attack_rerolls: usize,
    pub defense_rerolls: usize,
    /// Those that are not simply of a player's own dice.
    pub rerolls: Vec<Reroll>,
    /// The attacker may turn one die that shows one of these.
    pub turns: Faces,
    pub conversions: Vec<Conversion>,
}

impl Matchup {
    fn reads_faces(&self) -> bool {
        !self.rerolls.is_empty()
            || self.turns != Faces::default()
            || self.conversions.iter().any(|conversion| matches!(conversion, Conversion::IfShown(..)))
    }
}
