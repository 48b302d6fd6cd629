//! The few abilities that format 1 names by a word of their own, as the language says them.
//!
//! Saves and users' files may still hold those words. Nothing else in the rules knows them.

use super::{AbilityKind, CardText, Cost, Fit};
use super::{CardAbility, Check, Dice, Does, Moment, Perk};
use crate::content::cards::Ability;
use crate::content::cards::Card;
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

/// What `agenda play` carries out by itself. It leaves any other card to be taken as an offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AgendaRule {
    ExtraOpenGroup(String),
    /// A figure with this trait, and at most this reinforcement cost, comes back as it is defeated.
    ReturnFallen(String, i32),
}

impl AgendaRule {
    pub fn of(text: &CardText) -> Option<AgendaRule> {
        let [ability] = &text.abilities[..] else { return None };
        match (&ability.when[..], &ability.cost[..], ability.does.first()?, &ability.only_if[..]) {
            ([Moment::MissionStart], [Cost::Discard], Does::OpenGroup(card), []) => {
                Some(AgendaRule::ExtraOpenGroup(card.clone()))
            }
            (
                _,
                [Cost::Discard],
                Does::Return,
                [Check::Is(_, Fit::Trait(kind)), Check::Is(_, Fit::CostsAtMost(most)), ..],
            ) => Some(AgendaRule::ReturnFallen(kind.clone(), *most)),
            _ => None,
        }
    }
}

/// A card with only as much of its text as format 1 had words for, to join a game that has not been refreshed.
pub fn card_as_it_was(card: &Card, text: &CardText) -> Card {
    let rule = |ability: &CardAbility| {
        let is_in_place = ability.kind() == AbilityKind::Automatic && ability.checks(Check::needs_the_table);
        match ability.does[..] {
            [Does::Perk(Perk::ManyAttacks)] => Some(AbilityRule::ManyAttacks),
            [Does::Perk(Perk::SharesOpenSlot)] => Some(AbilityRule::SharesOpenSlot),
            [Does::Reroll(Dice::Attack, 1)] if is_in_place => Some(AbilityRule::AttackReroll),
            [Does::Reroll(Dice::Defense, 1)] if is_in_place => Some(AbilityRule::DefenseReroll),
            [Does::Demand(price, damage)] => {
                Some(AbilityRule::PayOrSuffer(price.try_into().ok()?, damage.try_into().ok()?))
            }
            _ => None,
        }
    };
    let mut card = card.clone();
    for printed in &mut card.abilities {
        printed.rule =
            printed.rule.or(text.abilities.iter().filter(|own| own.name == printed.name).find_map(rule));
    }
    card
}
