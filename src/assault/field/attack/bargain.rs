//! Attacks in which VPs or threat change hands. Nothing is paid until the attack is resolved.

use super::Attack;
use crate::assault::Context;
use crate::assault::field::{Field, Notice};
use crate::base::{Id, Ruling};
use crate::content::cards::Condition;

/// The defender pays `price`, or the attack gains `damage`.
#[derive(Clone, Debug)]
pub struct Demand {
    pub ability: String,
    pub price: i32,
    pub damage: i32,
}

impl Field {
    pub(in crate::assault::field) fn demand(&self, attack: &Attack) -> Option<Demand> {
        self.pool(attack).ok()?.demand
    }

    pub(super) fn has_open_demand(&self, attack: &Attack) -> bool {
        attack.pays.is_none() && !attack.has_begun_rolling() && self.demand(attack).is_some()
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

    pub(super) fn settle_bargains(
        &mut self,
        attack: &Attack,
        demand: Option<Demand>,
        cx: &mut Context,
    ) -> Ruling {
        let price = demand.filter(|_| attack.pays == Some(true)).map(|demand| demand.price);
        let Some(from) = self.present_or_fallen(attack.target).and_then(|target| target.side) else {
            return Ok(());
        };
        for amount in price.into_iter().chain(attack.bought_off) {
            cx.emit(Notice::PaymentDue { from, amount });
        }
        attack
            .bought_off
            .filter(|_| self.figures.contains_key(&attack.target))
            .map_or(Ok(()), |_| self.gain_condition(attack.target, Condition::Focused, cx))
    }
}
