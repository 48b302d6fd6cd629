//! Units: their miniatures, wounds and tokens (LEG-WND, LEG-TOK, LEG-VEH).

use super::event::Cause;
use super::questions::{Query, Roll};
use super::{Context, Event, Legion, Notice};
use crate::base::tracked::{tracked, tracked_whole};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat, keywords, labels, names};
use crate::content::legion::{UnitCard, UnitKind, UnitWeapon, keyword_value};
use crate::engine::Named;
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

    pub fn weapons(&self) -> impl Iterator<Item = &UnitWeapon> {
        self.card.weapons.iter().chain(&self.special_weapons)
    }

    pub fn keyword(&self, name: &str) -> i32 {
        keyword_value(&self.card.keywords, name)
    }

    pub fn count(&self, token: Token) -> i32 {
        self.tokens.get(&token).copied().unwrap_or(0)
    }

    pub fn change_tokens(&mut self, token: Token, change: i32) {
        self.tokens.insert(token, (self.count(token) + change).min(MAX_AMOUNT));
        self.tokens.retain(|_, count| *count > 0);
    }

    /// Vehicles, and troopers with no courage value, never do (LEG-SUP-1, LEG-SUP-6).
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

    pub(super) fn named(&self, id: Id) -> Ruling<Named> {
        Ok(Named(id, self.unit(id)?.title()))
    }

    pub(super) fn enlist(
        &mut self,
        card: UnitCard,
        upgrades: Vec<String>,
        side: Seat,
        cx: &mut Context,
    ) -> Ruling<Id> {
        if self.units.len() >= MAX_UNITS {
            return Refusal::input(format!("Holotable tracks at most {MAX_UNITS} units."));
        }
        let name = |number: i32| format!("{}.{number}", card.id);
        let number =
            (1..).find(|number| self.units.values().all(|unit| unit.name != name(*number))).unwrap_or(1);
        let taken: String = self.units.values().filter_map(|unit| unit.label).collect();
        let (id, label) = (cx.fresh_id(), labels::free(&taken, &self.freed_labels));
        self.units
            .insert(id, Unit { name: name(number), number, side, label, card, upgrades, ..Unit::default() });
        Ok(id)
    }

    pub(super) fn wound(&mut self, id: Id, amount: i32, cause: Cause, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        let suffered = amount.min(unit.full_health() - unit.hurt);
        unit.hurt += suffered;
        let (minis, hurt, threshold) = (unit.minis(), unit.wounds(), unit.card.wounds);
        cx.emit(Event::Wounded {
            unit: Named(id, unit.title()),
            amount,
            suffered,
            minis,
            hurt,
            threshold,
            cause,
        });
        if minis <= 0 {
            return self.defeat(id, cause, cx);
        }
        if !unit.rolled_for_damage
            && unit.card.resilience.is_some_and(|resilience| unit.wounds() >= resilience)
        {
            unit.rolled_for_damage = true;
            self.queue_question(Query::Die(Roll::VehicleDamage(id)), cx);
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, id: Id, amount: i32, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        let (recovered, health) = (amount.min(unit.hurt), unit.full_health());
        unit.hurt -= recovered;
        cx.emit(Event::Healed { unit: Named(id, unit.title()), recovered, left: health - unit.hurt, health });
        Ok(())
    }

    pub(super) fn gain_token(&mut self, id: Id, token: Token, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        let is_barred =
            token == Token::Standby && (unit.count(token) > 0 || unit.card.kind == UnitKind::RepulsorVehicle);
        cx.require_rule(!is_barred, "A unit holds one standby token at most, and a repulsor vehicle none.")?;
        unit.change_tokens(token, 1);
        cx.emit(Notice::TokenChanged { unit: unit.title(), token, gained: true, count: unit.count(token) });
        Ok(())
    }

    pub(super) fn spend_token(&mut self, id: Id, token: Token, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        if unit.count(token) == 0 {
            return Refusal::input(format!("{} has no {token} token.", unit.title()));
        }
        unit.change_tokens(token, -1);
        cx.emit(Notice::TokenChanged { unit: unit.title(), token, gained: false, count: unit.count(token) });
        Ok(())
    }

    pub(super) fn take_off(&mut self, id: Id) -> Ruling<Unit> {
        let unit = self.units.remove(&id).ok_or_else(gone)?;
        labels::release(unit.label, &mut self.freed_labels);
        if self.active.take_if(|active| *active == id).is_some() {
            self.next_side = unit.side.opponent();
        } else if !unit.ordered && !unit.activated {
            self.side_mut(unit.side).dead_tokens.push(unit.card.rank);
        }
        Ok(unit)
    }

    pub(super) fn defeat(&mut self, id: Id, cause: Cause, cx: &mut Context) -> Ruling {
        let unit = self.take_off(id)?;
        let victor = self.side_mut(unit.side.opponent());
        victor.points_defeated = victor.points_defeated.saturating_add(unit.card.points);
        cx.emit(Event::Defeated {
            unit: Named(id, unit.title()),
            side: unit.side,
            points: unit.card.points,
            cause,
        });
        Ok(())
    }

    pub(super) fn suppress(&mut self, id: Id, change: i32, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        cx.require_rule(
            unit.takes_suppression() || change <= 0,
            format!("{} has no courage value, and never gains suppression.", unit.title()),
        )?;
        let before = unit.suppression;
        unit.suppression = (before + change).clamp(0, MAX_AMOUNT);
        cx.emit(Event::SuppressionChanged {
            unit: Named(id, unit.title()),
            before,
            change,
            after: unit.suppression,
        });
        // LEG-TOK-4.
        if change > 0 && unit.tokens.remove(&Token::Standby).is_some() {
            cx.emit(Notice::StandbyLost { unit: unit.title() });
        }
        Ok(())
    }
}

fn gone() -> Refusal {
    Refusal::Input("That unit is no longer on the table.".into())
}
