//! What is refused, so that no answer takes more than a few seconds and no sum overflows.

use super::Matchup;
use super::pool::Pool;
use crate::dice::assault::Symbols;

// Means are compared as damage times 6^dice, so raising these must keep that within an `i64`.
const MAX_ATTACK_DICE: usize = 10;
const MAX_DEFENSE_DICE: usize = 5;
const MAX_SURGE_ABILITIES: usize = 12;
pub const MAX_CONVERSIONS: usize = 6;
const MAX_AMOUNT: i32 = 99_999;

/// A step is one of the attacker's choices weighed against one defense roll.
const MAX_STEPS: u64 = 2_200_000_000;
/// What listing a choice costs, in steps. This also bounds the memory that the list takes.
const STEPS_TO_LIST_A_CHOICE: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("Odds are limited to {MAX_ATTACK_DICE} attack dice.")]
    AttackDice,
    #[error("Odds are limited to {MAX_DEFENSE_DICE} defense dice.")]
    DefenseDice,
    #[error("Odds are limited to {MAX_SURGE_ABILITIES} surge abilities.")]
    SurgeAbilities,
    #[error("Odds are limited to amounts from -{MAX_AMOUNT} to {MAX_AMOUNT}.")]
    Amount,
    #[error("With this many dice, odds are limited to {}.", crate::base::text::counted(.most, "attack reroll"))]
    AttackRerolls { most: usize },
    #[error("These abilities, on this many dice, give too many choices to work out.")]
    Abilities,
}

pub fn check_size(matchup: &Matchup, attack_dice: usize, defense_dice: usize) -> Result<(), TooLarge> {
    let amounts = |Symbols { damage, surge, accuracy, pierce, block, evade, dodge }| {
        [damage, surge, accuracy, pierce, block, evade, dodge]
    };
    let surges = matchup.surges.iter().flat_map(|surge| amounts(surge.gives).into_iter().chain([surge.cost]));
    let mut all = surges.chain(amounts(matchup.bonus)).chain([matchup.distance]);
    if attack_dice > MAX_ATTACK_DICE {
        Err(TooLarge::AttackDice)
    } else if defense_dice > MAX_DEFENSE_DICE {
        Err(TooLarge::DefenseDice)
    } else if matchup.surges.len() > MAX_SURGE_ABILITIES {
        Err(TooLarge::SurgeAbilities)
    } else if matchup.conversions.len() > MAX_CONVERSIONS {
        Err(TooLarge::Abilities)
    } else if all.any(|amount| !(-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount)) {
        Err(TooLarge::Amount)
    } else {
        Ok(())
    }
}

/// Whether the odds are cheap enough to work out while a command waits.
pub fn is_quick(matchup: &Matchup) -> bool {
    matchup.attack.len() <= if matchup.reads_faces() { 4 } else { 6 }
        && matchup.defense.len() <= 3
        && matchup.attack_rerolls.min(matchup.attack.len()) <= 3
}

/// Only the attacker's rerolls can be too many: the defender has few dice to choose among.
pub fn check_rerolls(attack: &Pool, defense: &Pool, rerolls: usize) -> Result<(), TooLarge> {
    let steps_per_choice = defense.distinct_rolls() + STEPS_TO_LIST_A_CHOICE;
    let steps = |rerolls| attack.distinct_rolls() * attack.choices_per_roll(rerolls) * steps_per_choice;
    match (1..=rerolls.min(attack.size())).find(|rerolls| steps(*rerolls) > MAX_STEPS) {
        Some(too_many) => Err(TooLarge::AttackRerolls { most: too_many - 1 }),
        None => Ok(()),
    }
}
