//! Attacks in which VPs or threat change hands. Nothing is paid until the attack is resolved.

use super::Attack;
use crate::assault::Context;
use crate::assault::field::{Field, Notice};
use crate::base::{Id, Ruling};
use crate::content::abilities::format_1::AbilityRule;
use crate::content::cards::Condition;

/// The defender pays `price`, or the attack gains `damage`.
pub struct Demand<'a> {
    pub ability: &'a str,
    pub price: i32,
    pub damage: i32,
}

impl Field {
    pub(in crate::assault::field) fn demand(&self, attack: &Attack) -> Option<Demand<'_>> {
        self.side_of(attack.target)?;
        self.abilities_of(self.figures.get(&attack.attacker)?).iter().find_map(|ability| {
            match ability.rule? {
                AbilityRule::PayOrSuffer(price, damage) => {
                    Some(Demand { ability: &ability.name, price: price.into(), damage: damage.into() })
                }
                _ => None,
            }
        })
    }

    pub(super) fn has_open_demand(&self, attack: &Attack) -> bool {
        self.demand(attack).is_some() && attack.pays.is_none() && !attack.has_begun_rolling()
    }

    pub fn defender(&self) -> Option<Id> {
        self.attack().ok().map(|attack| attack.target)
    }

    pub fn buy_off_damage(&mut self, vps: i32, cx: &mut Context) -> Ruling {
        self.edit_attack(cx, |_, attack, _| {
            (attack.bought_off, attack.surges) = (Some(vps), None);
            Ok(())
        })
    }

    pub(super) fn settle_bargains(&mut self, attack: &Attack, cx: &mut Context) -> Ruling {
        let price = self.demand(attack).filter(|_| attack.pays == Some(true)).map(|demand| demand.price);
        let Some(from) = self.side_of(attack.target) else { return Ok(()) };
        for amount in price.into_iter().chain(attack.bought_off) {
            cx.emit(Notice::PaymentDue { from, amount });
        }
        attack.bought_off.map_or(Ok(()), |_| self.gain_condition(attack.target, Condition::Focused, cx))
    }
}
