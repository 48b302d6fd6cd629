//! The faults of each effect in a mission's script.

use super::mission::MissionCheck;
use crate::base::MAX_FIGURES;
use crate::base::text::slug;
use crate::content::abilities::{CardText, Deck};
use crate::content::cards::{Bonus, Weapon};
use crate::content::script::{Amount, Effect, Fact, Reward, Target, flattened};

/// They are copied for every figure.
const MOST_FOR_EACH_FIGURE: i32 = 100;

impl MissionCheck<'_> {
    /// A name for a figure that no card has.
    fn own_name(&mut self, name: &str) {
        if slug(name).is_empty() || self.cards.contains(slug(name).as_str()) {
            self.faults.add(format!("A `Figure` needs a name that no card has, not \"{name}\"."));
        }
    }

    fn option_count(&mut self, effect: &str, count: usize, most: usize) {
        if !(1..=most).contains(&count) {
            self.faults.add(format!("`{effect}` needs 1 to {most} options."));
        }
    }

    pub fn effect(&mut self, effect: &Effect) {
        effect.target().into_iter().for_each(|target| self.target(target));
        if let Effect::PickOne(.., each) | Effect::PickAny(.., each) | Effect::ForEach(_, each) = effect {
            self.faults.within(
                "the number of effects for each figure",
                flattened(each).len() as i32,
                0..=MOST_FOR_EACH_FIGURE,
            );
        }
        match effect {
            Effect::Threat(amount) | Effect::SetThreatLevel(amount) | Effect::MoveLimit(amount) => {
                self.amount(amount)
            }
            Effect::Deploy { card, at, health, extra_health, damage, name, figures, side, .. } => {
                side.iter().for_each(|side| self.side(*side));
                name.iter().for_each(|name| self.own_name(name));
                self.faults.within("figures", figures.unwrap_or(1), 1..=9);
                if figures.is_some() && name.is_none() {
                    self.faults.add("`figures` goes with a `name`.");
                }
                self.faults.known("card", card, &self.cards);
                at.iter().for_each(|point| self.faults.known("deployment point", point, &self.points));
                [health, extra_health, damage].into_iter().flatten().for_each(|amount| self.amount(amount));
            }
            Effect::Figure { name, side, health, speed, innate, surges, armor, figures, .. } => {
                self.side(*side);
                self.amount(health);
                self.faults.within("speed", *speed, 0..=99);
                self.faults.within("figures", figures.unwrap_or(1), 1..=9);
                self.faults.bonus(armor);
                self.faults.weapon(&Weapon {
                    innate: Bonus::clone(innate),
                    surges: surges.clone(),
                    ..Weapon::default()
                });
                self.own_name(name);
            }

            Effect::Drop(token) | Effect::Discard(token) => self.faults.known("token", token, &self.tokens),
            Effect::ReplaceTiles { remove, .. } => {
                remove.iter().for_each(|tile| self.faults.known("tile", tile, &self.tiles))
            }
            Effect::AttributeTest { need, .. } => need.iter().for_each(|need| self.amount(need)),
            Effect::AskNumber(side, _, counter) => {
                self.side(*side);
                self.faults.known("counter", counter, &self.counters);
            }
            Effect::Object { health, door, block, count, .. } => {
                match count {
                    Some(Amount::Fixed(count)) if *count > 0 => {
                        self.faults.within("count", *count, 1..=MAX_FIGURES as i32)
                    }
                    _ => count.iter().for_each(|count| self.amount(count)),
                }
                self.amount(health);
                self.faults.within("block", *block, 0..=99);
                door.iter().for_each(|door| self.faults.known("door", door, &self.doors));
            }
            Effect::ActivatePoint(point) | Effect::DeactivatePoint(point) => {
                self.faults.known("deployment point", point, &self.points);
            }
            Effect::Lock(door, _)
            | Effect::Unlock(door, _)
            | Effect::Open(door)
            | Effect::Close(door)
            | Effect::AddDoor(door) => {
                self.faults.known("door", door, &self.doors);
            }
            Effect::Damage(_, amount)
            | Effect::Strain(_, amount)
            | Effect::Push(_, amount)
            | Effect::Move(_, amount)
            | Effect::Go(_, amount)
            | Effect::Recover(_, amount)
            | Effect::AddHealth(_, amount)
            | Effect::Mark(_, _, amount)
            | Effect::Heal(_, amount) => {
                self.amount(amount);
            }
            Effect::Apply(..)
            | Effect::Cure(..)
            | Effect::Token(..)
            | Effect::Remove(_)
            | Effect::Defeat(_)
            | Effect::Restore(_)
            | Effect::Leave(_)
            | Effect::Return(_)
            | Effect::Ready(_)
            | Effect::Exhaust(_)
            | Effect::FreeAttack(_)
            | Effect::NoReturn(_)
            | Effect::ForEach(..) => {}
            Effect::Activations(_, count) => {
                self.faults.within("Activations", *count, 0..=9);
            }
            Effect::Carry(_, side, _) | Effect::PickOne(side, ..) | Effect::PickAny(side, ..) => {
                self.side(*side)
            }
            Effect::Test(trial) => {
                trial.need.iter().for_each(|need| self.amount(need));
                self.faults.within("the number of attributes", trial.attributes.len() as i32, 1..=3);
            }
            Effect::Roll(dice, ..) => self.faults.within("the number of dice", dice.len() as i32, 1..=9),
            Effect::Recall(Fact::Won(id)) => self.faults.known("mission", id, self.missions),
            Effect::Options { options, .. } => {
                self.option_count("Options", options.len(), 8);
                for option in options {
                    self.faults.within("times", option.times.unwrap_or(1), 1..=99);
                    option.only_if.iter().for_each(|test| self.test(test));
                }
            }
            Effect::Grant(name, target, abilities) => {
                let side = if let Target::Side(side) = target { Some(*side) } else { None };
                let text = CardText { side, ..CardText::granted(name, abilities) };
                for fault in super::abilities::granted(&text, self.own_pieces, self.library) {
                    self.faults.add(fault);
                }
            }
            Effect::Revoke(name) => {
                let granted = self.script.all_effects().filter_map(|effect| {
                    if let Effect::Grant(name, ..) = effect { Some(name.as_str()) } else { None }
                });
                self.faults.known("grant", name, &granted.collect());
            }
            Effect::Repeal(start) => {
                let is_meant =
                    |effect: &Effect| matches!(effect, Effect::Rule(rule) if rule.starts_with(start));
                if !self.script.all_effects().any(is_meant) {
                    self.faults.add(format!("No `Rule` starts with \"{start}\"."));
                }
            }
            Effect::Deployment(terms) => {
                terms.at.iter().for_each(|point| self.faults.known("deployment point", point, &self.points));
                terms.budget.iter().for_each(|budget| self.amount(budget));
                self.faults.within("discount", terms.discount, 0..=20);
            }
            Effect::Companion(side, id) => {
                self.side(*side);
                self.faults.known(
                    "companion",
                    id,
                    &self.library.deck(Deck::Companion).map(|text| text.id.as_str()).collect(),
                );
            }
            Effect::AddToHand(card) => self.faults.known("card", card, &self.cards),
            Effect::Earn(earning) => {
                let mut earning = earning.clone();
                earning.amounts_mut().for_each(|amount| self.amount(amount));
                let (allies, villains, next, forced) =
                    (earning.allies, earning.villains, earning.next, earning.forced);
                self.reward(&Reward { allies, villains, next, forced, ..Reward::default() });
            }
            Effect::Resume(_) | Effect::Taken(_) => {
                self.faults.add("`Resume` and `Taken` belong to saves, and not to scripts.")
            }
            Effect::Set(counter, amount) | Effect::Add(counter, amount) => {
                self.faults.known("counter", counter, &self.counters);
                self.amount(amount);
            }
            Effect::RoundLimit(limit) => self.faults.within("RoundLimit", limit.unwrap_or(1), 1..=99),
            Effect::If(test, ..) => self.test(test),
            Effect::Choose(side, _, options) => {
                self.side(*side);
                self.option_count("Choose", options.len(), 9);
            }
            Effect::Fire(event) => self.faults.known("event", event, &self.events),
            Effect::Win(side, _) | Effect::Ask(side, _) | Effect::FirstTurn(side) => self.side(*side),
            Effect::Say(_)
            | Effect::Rule(_)
            | Effect::Objective(_)
            | Effect::OptionalDeployment
            | Effect::Incapacitation
            | Effect::Recall(_)
            | Effect::StatusPhase { .. }
            | Effect::ByTheBook => {}
        }
    }
}
