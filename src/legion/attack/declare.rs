//! Declaring an attack, and changing its pool (LEG-ATK-2).

use super::{Attack, MAX_DICE, MOST_COVER};
use crate::base::{Id, Reason, Refusal, Ruling};
use crate::content::legion::{BattleEffect, UnitWeapon};
use crate::dice::legion::AttackDie;
use crate::legion::unit::Token;
use crate::legion::{Context, Event, Legion};

/// One part of a declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Cover(i32),
    Aims(i32),
    Dodges(i32),
    /// In place of all the weapons so far.
    Weapon(UnitWeapon),
    AlsoWeapon(UnitWeapon),
    /// How many use the weapon that was named last.
    Minis(i32),
    ToggleMelee,
    ExtraDice(AttackDie, i32),
    Keyword(String),
}

impl Legion {
    pub(super) fn start_attack(
        &mut self,
        id: Id,
        target: Id,
        details: Vec<Detail>,
        cx: &mut Context,
    ) -> Ruling {
        if !self.attacks.is_empty() {
            let reason = Reason::from("An attack is under way. Apply it with ");
            return Refusal::input(reason.command("done", ", or drop it with ").command("abandon", "."));
        }
        let (unit, defender) = (self.unit(id)?, self.unit(target)?);
        cx.require_seat(unit.side, "attack with that unit")?;
        cx.require_rule(
            unit.side != defender.side,
            format!("{} is on the attacker's own side.", defender.title()),
        )?;
        // The usual pool: each special weapon, and the card's first ranged weapon for everyone else.
        let mut weapons: Vec<(UnitWeapon, i32)> = unit
            .special_weapons
            .iter()
            .filter(|weapon| weapon.range.is_some())
            .take(unit.minis() as usize)
            .map(|weapon| (weapon.clone(), 1))
            .collect();
        let others = unit.minis() - weapons.len() as i32;
        let usual = unit.card.weapons.iter().find(|weapon| weapon.range.is_some()).or(unit
            .card
            .weapons
            .first()
            .filter(|_| weapons.is_empty()));
        weapons.extend(usual.filter(|_| others > 0).map(|weapon| (weapon.clone(), others)));
        let melee = weapons.first().is_some_and(|(weapon, _)| weapon.range.is_none());
        let mut attack = Attack {
            attacker: Some(id),
            target,
            surge: unit.card.surge,
            weapons,
            melee,
            aims: unit.count(Token::Aim),
            dodges: defender.count(Token::Dodge),
            ..Attack::default()
        };
        self.declare(&mut attack, details, cx)?;
        cx.emit(Event::AttackDeclared { attacker: Some(self.named(id)?), target: self.named(target)? });
        self.open_attack(attack, cx)
    }

    /// LEG-MINE-5 and LEG-MINE-6.
    pub(in crate::legion) fn mine_attacks(&mut self, target: Id, cx: &mut Context) -> Ruling {
        let mine = self.effects().find_map(|effect| {
            if let BattleEffect::Mines { weapon, surge } = effect {
                Some((weapon.clone(), *surge))
            } else {
                None
            }
        });
        let (Some((weapon, surge)), unit) = (mine, self.unit(target)?) else { return Ok(()) };
        cx.emit(Event::AttackDeclared { attacker: None, target: self.named(target)? });
        self.open_attack(
            Attack {
                target,
                surge: Some(surge),
                weapons: vec![(weapon, 1)],
                dodges: unit.count(Token::Dodge),
                ..Attack::default()
            },
            cx,
        )
    }

    pub(super) fn declare(&self, attack: &mut Attack, details: Vec<Detail>, cx: &mut Context) -> Ruling {
        let attacker = attack.attacker.map(|id| self.unit(id)).transpose()?;
        let defender = self.unit(attack.target)?;
        for detail in details {
            attack.defended = None;
            let comes_after_roll =
                matches!(detail, Detail::Cover(_) | Detail::Dodges(_) | Detail::Keyword(_));
            cx.require_rule(attack.rolled.is_none() || comes_after_roll, "The attack dice are rolled.")?;
            match detail {
                Detail::Cover(cover) => attack.cover = cover.min(MOST_COVER),
                Detail::Aims(aims) => {
                    attack.aims = aims.min(attacker.map_or(0, |unit| unit.count(Token::Aim)))
                }
                Detail::Dodges(dodges) => {
                    cx.require_seat(defender.side, "spend its dodge tokens")?;
                    attack.dodges = dodges.min(defender.count(Token::Dodge));
                }
                Detail::Weapon(weapon) => {
                    let carriers = attacker.filter(|unit| !unit.special_weapons.contains(&weapon));
                    attack.melee = weapon.range.is_none();
                    attack.weapons = vec![(weapon, carriers.map_or(1, |unit| unit.minis()))];
                }
                Detail::AlsoWeapon(weapon) => {
                    attack.weapons.retain(|(listed, _)| *listed != weapon);
                    attack.weapons.push((weapon, 1));
                }
                Detail::Minis(minis) if minis > MAX_DICE => {
                    return Refusal::input(format!("At most {MAX_DICE} miniatures may use one weapon."));
                }
                Detail::Minis(minis) => match attack.weapons.last_mut() {
                    Some((_, count)) => *count = minis,
                    None => {
                        return Refusal::input("The attack has no weapon yet for those miniatures to use.");
                    }
                },
                Detail::ToggleMelee => attack.melee = !attack.melee,
                Detail::ExtraDice(die, change) => {
                    attack.extra_dice.resize(3, 0);
                    let extra = &mut attack.extra_dice[die as usize];
                    *extra = (*extra + change).clamp(-MAX_DICE, MAX_DICE + 1);
                }
                Detail::Keyword(keyword) => attack.extra_keywords.push(keyword),
            }
        }
        Ok(())
    }
}
