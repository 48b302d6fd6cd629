//! The few abilities that format 1 names by a word of their own, as the language says them.
//!
//! Saves and users' files may still hold those words. Nothing else in the rules knows them.

use super::{CardAbility, Check, Dice, Does, Moment, Perk};
use crate::content::cards::Ability;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AbilityRule {
    ManyAttacks,
    AttackReroll,
    DefenseReroll,
    StyleAfterMelee,
    PayOrSuffer(u8, u8),
    /// Once a game, its opponent loses this many VPs and its player gains as many.
    TakeVps(u8),
    /// As round 1 starts, its player draws and then discards so many Command cards.
    OpeningDraw(u8, u8),
    SharesOpenSlot,
}

/// The two that move VPs and Command cards have no counterpart, and the skirmish rules read them as they are.
pub fn translated(printed: &[Ability]) -> Vec<CardAbility> {
    let translate = |ability: &Ability| {
        let in_place = || vec![Check::Table("it applies".into())];
        let (when, only_if, does) = match ability.rule? {
            AbilityRule::ManyAttacks => (None, Vec::new(), Does::Perk(Perk::ManyAttacks)),
            AbilityRule::SharesOpenSlot => (None, Vec::new(), Does::Perk(Perk::SharesOpenSlot)),
            AbilityRule::AttackReroll => (Some(Moment::Attacking), in_place(), Does::Reroll(Dice::Attack, 1)),
            AbilityRule::DefenseReroll => {
                (Some(Moment::Defending), in_place(), Does::Reroll(Dice::Defense, 1))
            }
            AbilityRule::StyleAfterMelee => {
                (Some(Moment::AfterAttacking), vec![Check::Melee], Does::Style(1))
            }
            AbilityRule::PayOrSuffer(price, damage) => {
                (Some(Moment::Declaring), Vec::new(), Does::Demand(price.into(), damage.into()))
            }
            AbilityRule::TakeVps(_) | AbilityRule::OpeningDraw(..) => return None,
        };
        let (name, when) = (ability.name.clone(), Vec::from_iter(when));
        Some(CardAbility { name, when, only_if, does: vec![does], ..CardAbility::default() })
    };
    printed.iter().filter_map(translate).collect()
}
