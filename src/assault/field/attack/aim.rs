//! An attack on the board: its range, its legal targets, and whom Blast and Cleave can hit (KEY-3 to KEY-5).

use super::{Attack, Resolution};
use crate::assault::Context;
use crate::assault::field::board::{Aim, Survey};
use crate::assault::field::{Field, Kind};
use crate::base::{Id, Ruling};
use crate::content::abilities::Perk;
use crate::content::cards::Weapon;

/// Whom the board finds for a Blast or a Cleave.
pub(in crate::assault::field) struct Splash {
    pub among: Vec<Id>,
    /// No figure or object is without a square.
    pub is_certain: bool,
}

impl Field {
    fn aim_of(&self, survey: &Survey, attack: &Attack) -> Option<Aim> {
        survey.base(attack.attacker)?;
        let has_reach = || self.pool(attack).is_ok_and(|pool| pool.bonus().reach);
        survey.aim(
            attack.attacker,
            attack.target,
            (!attack.weapon.ranged).then(|| 1 + i32::from(has_reach())),
        )
    }

    /// The first of a figure's weapons that can hit the target, if the board knows of one.
    pub(super) fn weapon_in_reach(&self, attack: &Attack) -> Option<Weapon> {
        let survey = self.survey();
        let hits = |weapon: &&Weapon| {
            let mut attack = Attack { weapon: Weapon::clone(weapon), ..attack.clone() };
            attack.wield_as_granted();
            self.aim_of(&survey, &attack).is_some_and(|aim| aim.bar.is_none())
        };
        self.weapons_of(self.figures.get(&attack.attacker)?).find(hits).cloned()
    }

    /// Takes the range from the board. `given` is one that the table has named.
    pub(super) fn take_aim(&self, attack: &mut Attack, given: Option<i32>, cx: &mut Context) -> Ruling {
        let Some(Aim { square, range, bar }) = self.aim_of(&self.survey(), attack) else { return Ok(()) };
        let differs = given.zip(range).filter(|(given, range)| *given != (*range).max(1) && given != range);
        let is_legal = bar.is_none();
        cx.require_no_bar(bar.or(
            differs.map(|(given, range)| format!("The board counts a range of {range}, not {given}.")),
        ))?;
        attack.aim = Some(square);
        attack.range = given.or(range.filter(|_| is_legal || attack.weapon.ranged));
        Ok(())
    }

    /// For a target that an ability has put in the way.
    pub(super) fn aim_anew(&self, attack: &mut Attack) {
        let aim = self.aim_of(&self.survey(), attack);
        attack.range = aim.as_ref().and_then(|aim| aim.range).or(attack.range);
        attack.aim = aim.map(|aim| aim.square);
    }

    /// ATK-15: a figure has moved in the middle of an attack.
    pub(in crate::assault::field) fn follow_move(&mut self, cx: &mut Context) -> Ruling {
        let Some(aim) = self.attack().ok().and_then(|attack| self.aim_of(&self.survey(), attack)) else {
            return Ok(());
        };
        self.edit_attack(cx, |field, attack, cx| {
            field.aim_anew(attack);
            if aim.bar.is_some() != attack.missed {
                attack.missed = aim.bar.is_some();
                cx.emit(crate::assault::field::Notice::TargetOutOfReach(attack.missed));
            }
            attack.surges = None;
            Ok(())
        })
    }

    /// The attack that a figure would make on each foe and object that it can hit. `None` if the table must say.
    pub(in crate::assault::field) fn legal_attacks(&self, attacker: Id) -> Option<Vec<Attack>> {
        let survey = self.survey();
        survey.base(attacker)?;
        let grant = self.abilities.grants.iter().find(|grant| grant.figure == attacker);
        let declared = |target: Id| {
            let mut attack = Attack { attacker, target, grant: grant.cloned(), ..Attack::default() };
            attack.weapon =
                grant.and_then(|grant| grant.weapon.clone()).or_else(|| self.weapon_in_reach(&attack))?;
            attack.wield_as_granted();
            let aim = self.aim_of(&survey, &attack).filter(|aim| aim.bar.is_none())?;
            let is_barred = aim.range == Some(1) && self.has_perk(attacker, Perk::NoAdjacentAttack)
                || self.plays_cards() && self.has_perk(target, Perk::NoTarget);
            (!is_barred).then_some(Attack { range: aim.range, ..attack })
        };
        let side = grant.map(|grant| grant.side).or(self.side_of(attacker));
        let is_open =
            |id: &Id| *id != attacker && grant.and_then(|grant| grant.target).is_none_or(|only| only == *id);
        let foes = self.figures_where(|figure| figure.is_on_map() && figure.side != side);
        Some(foes.into_iter().filter(is_open).filter_map(declared).collect())
    }

    fn splash(&self, attack: &Attack, hits: impl Fn(&Survey, Id) -> Option<bool>) -> Splash {
        let survey = self.survey();
        let others =
            self.figures_where(|figure| figure.is_on_map()).into_iter().filter(|id| *id != attack.target);
        Splash {
            among: others.filter(|id| hits(&survey, *id) == Some(true)).collect(),
            is_certain: attack.aim.is_some() && survey.unplaced().next().is_none(),
        }
    }

    pub(super) fn in_the_blast(&self, attack: &Attack) -> Splash {
        self.splash(attack, |survey, id| survey.is_on_or_beside(id, attack.aim?))
    }

    pub(super) fn open_to_cleave(&self, attack: &Attack, resolution: &Resolution) -> Splash {
        let reach = (!attack.weapon.ranged).then_some(1 + i32::from(resolution.bonus.reach));
        let accuracy = attack.rolled().unwrap_or_default().accuracy + resolution.bonus.accuracy;
        self.splash(attack, |survey, id| {
            let is_foe = self.side_of(id) != self.attacking_side(attack) && id != attack.attacker;
            let aim = is_foe.then(|| survey.aim(attack.attacker, id, reach))??;
            Some(aim.bar.is_none() && (reach.is_some() || aim.range? <= accuracy))
        })
    }

    /// A Cleave is a choice, unless the only one that it could hit is a foe.
    pub(super) fn is_no_choice(&self, cleave: &Splash) -> bool {
        let is_a_figure = |id: &Id| self.figures.get(id).is_some_and(|figure| figure.kind != Kind::Object);
        cleave.is_certain && cleave.among.len() <= 1 && cleave.among.iter().all(is_a_figure)
    }
}
