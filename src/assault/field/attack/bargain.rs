//! Attacks in which VPs or threat change hands. Nothing is paid until the attack is applied.

use super::Attack;
use crate::assault::field::{Field, News};
use crate::base::{Id, Ruling};
use crate::content::cards::{AbilityRule, Condition, PlayMode};
use crate::engine::Call;
use crate::view::{Dialog, Offer};

/// The defender pays `price`, or the attack gains `damage`.
pub struct Demand<'a> {
    pub ability: &'a str,
    pub price: i32,
    pub damage: i32,
}

impl Field {
    pub(super) fn demand(&self, attack: &Attack) -> Option<Demand<'_>> {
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

    /// Puts the demand to the defender, if it is still open.
    pub(super) fn offer_demand(&self, attack: &Attack, dialog: &mut Dialog) -> bool {
        let Some(demand) =
            self.demand(attack).filter(|_| attack.pays.is_none() && !attack.has_begun_rolling())
        else {
            return false;
        };
        let price = if self.mode == PlayMode::Campaign {
            format!("{} more threat", demand.price)
        } else {
            format!("pay {} VPs", demand.price)
        };
        dialog.owner = self.side_of(attack.target);
        dialog.prompt = format!("{}: the defending side chooses.", demand.ability);
        dialog.offers.extend([
            Offer::key('1', price, "declare pay"),
            Offer::key('2', format!("{} more damage", demand.damage), "declare suffer"),
        ]);
        true
    }

    pub fn defender(&self) -> Option<Id> {
        self.attack().ok().map(|attack| attack.target)
    }

    pub fn buy_off_damage(&mut self, vps: i32, call: &mut Call) -> Ruling {
        self.edit_attack(call, |_, attack, _| {
            (attack.bought_off, attack.surges) = (Some(vps), None);
            Ok(())
        })
    }

    pub(super) fn settle_bargains(&mut self, attack: &Attack, call: &mut Call) -> Ruling {
        let price = self.demand(attack).filter(|_| attack.pays == Some(true)).map(|demand| demand.price);
        if let Some(from) = self.side_of(attack.target) {
            self.news.extend(
                price.into_iter().chain(attack.bought_off).map(|amount| News::Payment { from, amount }),
            );
        }
        attack.bought_off.map_or(Ok(()), |_| self.gain_condition(attack.target, Condition::Focused, call))
    }
}
