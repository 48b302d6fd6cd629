//! Modifiers: how the table enters the many cards that the engine does not model.

use super::changes::LIMIT;
use super::{Change, Changes, Field, Notice, Quantity};
use crate::assault::{Cause, Context};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling, names, record};
use crate::content::cards::{Bonus, Surge};
use crate::dice::assault::Die;

const MAX_MODIFIERS: usize = 30;

record! {
    pub struct Modifier {
        pub name: String,
        /// The one weapon that it is for.
        pub weapon: Option<String>,
        pub health: i32,
        pub endurance: i32,
        pub speed: i32,
        pub add: Vec<Die>,
        pub remove: Vec<Die>,
        pub bonus: Bonus,
        pub rerolls: i32,
        pub defense_rerolls: i32,
        pub surges: Vec<Surge>,
        /// It ends with the figure's next attack.
        pub next_attack_only as "fleeting": bool,
        /// Style tokens that are spent on it.
        pub style: i32,
    }
}

impl Modifier {
    pub fn of(changes: &Changes) -> Modifier {
        let mut modifier = Modifier::default();
        modifier.change(changes);
        modifier
    }

    /// Returns false if a number has had to stop at the limit.
    pub fn change(&mut self, changes: &Changes) -> bool {
        let (mut in_ability, mut fits) = (false, true);
        for change in &changes.0 {
            match change {
                Change::Add(quantity, amount) => {
                    let slot = self.slot(*quantity, in_ability);
                    fits &= (*slot + amount).abs() <= LIMIT;
                    *slot = (*slot + amount).clamp(-LIMIT, LIMIT);
                }
                Change::AddDie(die) => self.add.push(*die),
                Change::RemoveDie(die) => self.remove.push(*die),
                Change::OnlyWeapon(weapon) => self.weapon = Some(weapon.clone()),
                Change::Condition(condition) => self.bonus_mut(in_ability).conditions.push(*condition),
                Change::Reach => self.bonus_mut(in_ability).reach = true,
                Change::SurgeAbility(cost) => {
                    fits &= *cost <= LIMIT;
                    self.surges.push(Surge { cost: LIMIT.min(*cost), ..Surge::default() });
                    in_ability = true;
                }
            }
        }
        fits
    }

    pub fn change_within_limit(&mut self, changes: &Changes) -> Ruling {
        if self.change(changes) {
            Ok(())
        } else {
            Refusal::input(format!("A modifier changes each number by at most {LIMIT}. Give a smaller one."))
        }
    }

    fn bonus_mut(&mut self, in_ability: bool) -> &mut Bonus {
        match self.surges.last_mut() {
            Some(surge) if in_ability => &mut surge.gives,
            _ => &mut self.bonus,
        }
    }

    fn slot(&mut self, quantity: Quantity, in_ability: bool) -> &mut i32 {
        match quantity {
            Quantity::Damage => &mut self.bonus_mut(in_ability).damage,
            Quantity::Surge => &mut self.bonus_mut(in_ability).surge,
            Quantity::Accuracy => &mut self.bonus_mut(in_ability).accuracy,
            Quantity::Pierce => &mut self.bonus_mut(in_ability).pierce,
            Quantity::Blast => &mut self.bonus_mut(in_ability).blast,
            Quantity::Cleave => &mut self.bonus_mut(in_ability).cleave,
            Quantity::Recover => &mut self.bonus_mut(in_ability).recover,
            Quantity::Block => &mut self.bonus_mut(in_ability).block,
            Quantity::Evade => &mut self.bonus_mut(in_ability).evade,
            Quantity::Dodge => &mut self.bonus_mut(in_ability).dodge,
            Quantity::Rerolls => &mut self.rerolls,
            Quantity::DefenseRerolls => &mut self.defense_rerolls,
            Quantity::Health => &mut self.health,
            Quantity::Endurance => &mut self.endurance,
            Quantity::Speed => &mut self.speed,
            Quantity::Style => &mut self.style,
        }
    }
}

impl Field {
    pub fn modify_next_attack(&mut self, id: Id, name: &str, changes: &Changes, cx: &mut Context) -> Ruling {
        let modifier = Modifier { name: name.into(), next_attack_only: true, ..Modifier::of(changes) };
        let figure = self.figure_mut(id)?;
        cx.emit(Notice::ModifierGained { figure: figure.title.clone(), modifier: modifier.clone().into() });
        figure.modifiers.push(modifier);
        Ok(())
    }

    /// Gives a figure a standing modifier, replacing any of the same name. Without changes, only removes that.
    pub fn set_modifier(
        &mut self,
        id: Id,
        name: &str,
        changes: Option<&Changes>,
        cx: &mut Context,
    ) -> Ruling {
        let mut new = Modifier { name: name.into(), ..changes.map(Modifier::of).unwrap_or_default() };
        let figure = self.figure_mut(id)?;
        if let Some(weapon) = &new.weapon {
            let carried = figure.weapons.iter().map(|weapon| (slug(&weapon.name), slug(&weapon.name)));
            new.weapon = Some(names::resolve(weapon, "carried weapon", carried)?);
        }
        let index = figure.modifiers.iter().position(|old| slug(&old.name) == slug(name));
        let old = index.map(|index| figure.modifiers.remove(index));
        let title = figure.title.clone();
        match changes {
            None if old.is_none() => {
                return Refusal::input(format!(
                    "{title} has no modifier \"{name}\". To add it, say what it changes."
                ));
            }
            None => cx.emit(Notice::ModifierLost { figure: title, name: name.into() }),
            Some(_) if figure.modifiers.len() >= MAX_MODIFIERS => {
                return Refusal::input(format!("A figure has at most {MAX_MODIFIERS} modifiers."));
            }
            Some(_) => {
                cx.emit(Notice::ModifierGained { figure: title, modifier: new.clone().into() });
                figure.modifiers.push(new.clone());
            }
        }
        let old = old.unwrap_or_default();
        figure.speed = (figure.speed + new.speed - old.speed).max(0);
        let health = figure.health + new.health - old.health;
        let endurance = figure.endurance + new.endurance - old.endurance;
        if figure.is_hero() {
            self.set_endurance(id, endurance)?;
        }
        self.set_health(id, health, Cause::Table, cx)
    }
}
