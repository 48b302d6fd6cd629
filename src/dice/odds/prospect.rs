//! What an attack is worth as it stands, before the roll or after it.

use super::{Matchup, Rolled, TooLarge, best_reroll, odds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub matchup: Matchup,
    /// Every die, once all of them show a face. Until then it is empty, and the matchup's pools count.
    pub rolled: Vec<Rolled>,
}

impl Prospect {
    pub fn mean(&self) -> Result<f64, TooLarge> {
        if self.rolled.is_empty() {
            odds(&self.matchup).map(|odds| odds.mean())
        } else {
            best_reroll(&self.matchup, &self.rolled, true).map(|advice| advice.mean_if_rerolled)
        }
    }
}
