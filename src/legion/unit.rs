//! Units: their miniatures, wounds and tokens (LEG-WND, LEG-TOK, LEG-VEH).

use super::Legion;
use super::flow::{Query, Roll};
use crate::base::text::counted;
use crate::base::tracked::{tracked, tracked_whole};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat, keywords, names};
use crate::content::legion::{UnitCard, UnitWeapon, keyword_value};
use crate::engine::{Call, LogKind};
use std::collections::BTreeMap;

const MAX_UNITS: usize = 200;

tracked_whole!(UnitCard);

keywords! {
    pub enum Token {
        Aim = "aim",
        Dodge = "dodge",
        Surge = "surge",
        Standby = "standby",
        Ion = "ion",
        Immobilize = "immobilize",
        Poison = "poison",
        Shield = "shield",
        Observation = "observation",
    }
}

keywords! {
    pub enum VehicleDamage {
        Damaged = "damaged",
        Disabled = "disabled",
        WeaponDestroyed = "weapon-destroyed",
    }
}

impl VehicleDamage {
    pub fn reminder(self) -> &'static str {
        match self {
            VehicleDamage::Damaged => "as it activates, roll a white defense die; a blank costs it an action",
            VehicleDamage::Disabled => {
                "it cannot reverse or strafe, and any move but a pivot costs two actions"
            }
            VehicleDamage::WeaponDestroyed => {
                "the opponent picks one of its weapons, which it can no longer use"
            }
        }
    }
}

tracked! {
    pub struct Unit / UnitChange {
        pub name: String,
        pub number: i32,
        pub side: Seat,
        pub label: Option<char>,
        /// This unit's own copy, with its upgrades and any corrections counted in.
        pub card: UnitCard,
        pub upgrades: Vec<String>,
        /// Weapons from upgrades, each carried by one miniature.
        pub special_weapons: Vec<UnitWeapon>,
        /// All the wounds that it has suffered, on fallen miniatures too.
        pub hurt: i32,
        pub suppression: i32,
        pub tokens: BTreeMap<Token, i32>,
        pub damage: Option<VehicleDamage>,
        pub rolled_for_damage: bool,
        /// Its order token is face up beside it.
        pub ordered: bool,
        pub activated: bool,
        pub used_objective: bool,
        pub sticker: String,
    }
}

impl Unit {
    pub fn title(&self) -> String {
        if self.card.unique && self.number == 1 {
            self.card.name.clone()
        } else {
            format!("{} {}", self.card.name, self.number)
        }
    }

    fn threshold(&self) -> i32 {
        self.card.wounds.max(1)
    }

    pub fn full_health(&self) -> i32 {
        self.card.minis * self.threshold()
    }

    /// LEG-WND-3.
    pub fn minis(&self) -> i32 {
        self.card.minis - self.hurt / self.threshold()
    }

    /// On the one hurt miniature.
    pub fn wounds(&self) -> i32 {
        self.hurt % self.threshold()
    }

    pub fn keyword(&self, name: &str) -> i32 {
        keyword_value(&self.card.keywords, name)
    }

    pub fn count(&self, token: Token) -> i32 {
        self.tokens.get(&token).copied().unwrap_or(0)
    }

    pub fn change_tokens(&mut self, token: Token, change: i32) {
        self.tokens.insert(token, (self.count(token) + change).min(99));
        self.tokens.retain(|_, count| *count > 0);
    }

    /// Vehicles, and troopers with no courage value, never do (LEG-SUP-6).
    pub fn takes_suppression(&self) -> bool {
        self.card.kind.is_trooper() && self.card.courage.is_some()
    }
}

impl Legion {
    pub(super) fn unit(&self, id: Id) -> Ruling<&Unit> {
        self.units.get(&id).ok_or_else(gone)
    }

    pub(super) fn unit_mut(&mut self, id: Id) -> Ruling<&mut Unit> {
        self.units.get_mut(&id).ok_or_else(gone)
    }

    pub(super) fn units_of(&self, side: Seat) -> impl Iterator<Item = (&Id, &Unit)> {
        self.units.iter().filter(move |(_, unit)| unit.side == side)
    }

    pub(super) fn find_unit(&self, typed: &str) -> Ruling<Id> {
        match Id::parse(typed) {
            Some(id) => self.unit(id).map(|_| id),
            None => names::resolve(typed, "unit", self.units.iter().map(|(id, unit)| (&unit.name, *id))),
        }
    }

    pub(super) fn read_unit(&self, call: &mut Call) -> Ruling<Id> {
        self.find_unit(call.words.word("a unit")?)
    }

    pub(super) fn read_units(&self, call: &mut Call) -> Ruling<Vec<Id>> {
        call.words.list("a unit", |typed| self.find_unit(typed))
    }

    pub(super) fn enlist(
        &mut self,
        card: UnitCard,
        upgrades: Vec<String>,
        side: Seat,
        call: &mut Call,
    ) -> Ruling<Id> {
        if self.units.len() >= MAX_UNITS {
            return Refusal::input(format!("Holotable tracks at most {MAX_UNITS} units."));
        }
        let name = |number: i32| format!("{}.{number}", card.id);
        let number =
            (1..).find(|number| self.units.values().all(|unit| unit.name != name(*number))).unwrap_or(1);
        let taken: String = self.units.values().filter_map(|unit| unit.label).collect();
        let (id, label) = (call.fresh_id(), crate::view::free_label(&taken, &self.resting_labels));
        self.units
            .insert(id, Unit { name: name(number), number, side, label, card, upgrades, ..Unit::default() });
        Ok(id)
    }

    pub(super) fn wound(&mut self, id: Id, wounds: i32, call: &mut Call) -> Ruling {
        let unit = self.unit_mut(id)?;
        unit.hurt = (unit.hurt + wounds).min(unit.full_health());
        if unit.minis() <= 0 {
            call.say(format!("{} suffers {}.", unit.title(), counted(wounds, "wound")));
            return self.defeat(id, call);
        }
        let hurt = if unit.wounds() > 0 {
            format!(", one with {} of {} wounds", unit.wounds(), unit.card.wounds)
        } else {
            String::new()
        };
        call.say(format!(
            "{} suffers {}: {} left{hurt}.",
            unit.title(),
            counted(wounds, "wound"),
            counted(unit.minis(), "miniature")
        ));
        if !unit.rolled_for_damage
            && unit.card.resilience.is_some_and(|resilience| unit.wounds() >= resilience)
        {
            unit.rolled_for_damage = true;
            self.put(Query::Die(Roll::VehicleDamage(id)), call);
        }
        Ok(())
    }

    pub(super) fn take_off(&mut self, id: Id) -> Ruling<Unit> {
        let unit = self.units.remove(&id).ok_or_else(gone)?;
        self.resting_labels.extend(unit.label);
        if self.active.take_if(|active| *active == id).is_some() {
            self.next_side = unit.side.opponent();
        } else if !unit.ordered && !unit.activated {
            self.side_mut(unit.side).dead_tokens.push(unit.card.rank);
        }
        Ok(unit)
    }

    pub(super) fn defeat(&mut self, id: Id, call: &mut Call) -> Ruling {
        let unit = self.take_off(id)?;
        let victor = self.side_mut(unit.side.opponent());
        victor.points_defeated = victor.points_defeated.saturating_add(unit.card.points);
        call.log(LogKind::Defeat, format!("{} is defeated ({} points).", unit.title(), unit.card.points));
        Ok(())
    }

    pub(super) fn suppress(&mut self, id: Id, change: i32, call: &mut Call) -> Ruling {
        let unit = self.unit_mut(id)?;
        call.rule(
            unit.takes_suppression() || change <= 0,
            format!("{} has no courage value, and never gains suppression.", unit.title()),
        )?;
        let before = unit.suppression;
        unit.suppression = (before + change).clamp(0, MAX_AMOUNT);
        call.say(format!("{}: suppression {before} {change:+} = {}.", unit.title(), unit.suppression));
        // LEG-TOK-4.
        if change > 0 && unit.tokens.remove(&Token::Standby).is_some() {
            call.say(format!("{} loses its standby token.", unit.title()));
        }
        Ok(())
    }
}

fn gone() -> Refusal {
    Refusal::Input("That unit is no longer on the table.".into())
}
