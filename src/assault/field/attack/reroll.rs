//! Rerolls: who may reroll which die, and in what order (ATK-3).

use super::{Attack, Pool, Thrown};
use crate::assault::Context;
use crate::assault::field::abilities::{Case, Offered, Surroundings};
use crate::assault::field::{Field, Notice};
use crate::base::text::slug;
use crate::base::{Refusal, Ruling};
use crate::content::abilities::{Does, Moment};
use crate::dice::odds::{Face, Matchup, Reroll};

impl Thrown {
    pub fn shown(&self) -> Option<Face> {
        Some(Face::new(self.die, self.face?))
    }
}

impl Attack {
    /// Of a player's plain rerolls.
    pub fn rerolls_used(&self, attacking: bool) -> i32 {
        let plain = self.dice.iter().filter(|thrown| thrown.rerolled && thrown.allowance.is_none());
        plain.filter(|thrown| thrown.die.is_attack() == attacking).count() as i32
    }

    /// What is left of one of the pool's particular rerolls.
    pub fn left_of(&self, pool: &Pool, index: usize) -> Option<Reroll> {
        let (reroll, used) = (
            pool.particular.get(index)?.0,
            self.dice.iter().filter(|thrown| thrown.allowance == Some(index)).count(),
        );
        (used < reroll.most.unwrap_or(1))
            .then(|| Reroll { most: reroll.most.map(|most| most - used), ..reroll })
    }

    /// The numbers of the dice that an all-or-none reroll would take, if it can be made now.
    pub fn all_for(&self, pool: &Pool, index: usize) -> Option<Vec<i32>> {
        let reroll = self.left_of(pool, index).filter(|reroll| reroll.most.is_none() && self.has_faces())?;
        let covered = (1..).zip(&self.dice).filter(|(_, thrown)| {
            !thrown.rerolled && thrown.shown().is_some_and(|face| reroll.scope.covers(face))
        });
        Some(covered.map(|(number, _)| number).collect())
    }

    pub fn has_faces(&self) -> bool {
        self.totals.is_none() && self.rolled().is_some()
    }

    pub fn defender_has_rerolled(&self, pool: &Pool) -> bool {
        let mut particular = self.dice.iter().filter_map(|thrown| pool.particular.get(thrown.allowance?));
        self.rerolls_used(false) > 0 || particular.any(|(reroll, _)| !reroll.by_attacker)
    }

    /// The matchup with the rerolls that are left.
    pub fn matchup_now(&self, pool: &Pool) -> Matchup {
        let is_past = self.defender_has_rerolled(pool) || self.reroll_window == super::Window::Open;
        let left = |allowed: i32, attacking: bool| (allowed - self.rerolls_used(attacking)).max(0) as usize;
        let particular = (0..pool.particular.len()).filter_map(|index| self.left_of(pool, index));
        Matchup {
            attack_rerolls: if is_past { 0 } else { left(pool.rerolls, true) },
            defense_rerolls: left(pool.defense_rerolls, false),
            rerolls: particular.filter(|reroll| !(reroll.by_attacker && is_past)).collect(),
            ..pool.matchup(self.distance())
        }
    }
}

impl Case {
    /// Whether it gives a reroll of single dice that this one is among.
    pub fn rerolls(&self, thrown: &Thrown) -> bool {
        let attacking = matches!(self.moment, Moment::Declaring | Moment::Attacking);
        !thrown.rerolled
            && self
                .ability()
                .has(|does| matches!(does, Does::Reroll(dice, _) if dice.covers(thrown.die, attacking)))
    }
}

impl Field {
    /// An open offer that would let a die's own side reroll it, with nothing more to choose.
    pub(in crate::assault::field) fn offer_to_reroll<'a>(
        &self,
        thrown: &Thrown,
        offers: &'a [Offered],
    ) -> Option<&'a Case> {
        let attack = self.attack().ok()?;
        let side =
            if thrown.die.is_attack() { self.attacking_side(attack) } else { self.side_of(attack.target) };
        let mut cases = offers
            .iter()
            .map(Offered::case)
            .filter(|case| Some(case.source.side) == side && !case.source.is_secret());
        cases.find(|case| case.is_in_attack() && case.rerolls(thrown) && !case.ability().has(Does::asks))
    }

    pub(super) fn reroll(&self, attack: &mut Attack, numbers: &[i32], cx: &mut Context) -> Ruling {
        if !attack.has_faces() {
            return Refusal::input(
                "Rerolls need every die's face. With totals, reroll on the table and enter the new totals.",
            );
        }
        let (pool, mut sorted) = (self.pool(attack)?, numbers.to_vec());
        sorted.sort_unstable();
        let is_users = |attack: &Attack, index: &usize| {
            let side = if pool.particular[*index].0.by_attacker {
                self.attacking_side(attack)
            } else {
                self.side_of(attack.target)
            };
            side.is_none_or(|side| cx.actor.acts_for(side))
        };
        // The latest comes first, since an offer that has just been taken is meant to be used.
        let own: Vec<usize> =
            (0..pool.particular.len()).rev().filter(|index| is_users(attack, index)).collect();
        let all = own.iter().copied().find(|index| attack.all_for(&pool, *index).as_ref() == Some(&sorted));
        for number in numbers {
            let index = (*number as usize).wrapping_sub(1);
            let Some(thrown) = attack.dice.get(index) else {
                return Refusal::input(format!("The dice are numbered 1 to {}.", attack.dice.len()));
            };
            let covers = |reroll: Reroll| {
                let is_in_time = !reroll.by_attacker || !attack.defender_has_rerolled(&pool);
                is_in_time
                    && reroll.most.is_some()
                    && thrown.shown().is_some_and(|face| reroll.scope.covers(face))
            };
            let allowance = all.or_else(|| {
                own.iter().copied().find(|index| attack.left_of(&pool, *index).is_some_and(covers))
            });
            if allowance.is_none() {
                self.require_plain_reroll(attack, &pool, thrown, cx)?;
            } else {
                require_first_reroll(thrown, cx)?;
            }
            cx.emit(Notice::DieRerolled(thrown.die));
            attack.dice[index] = Thrown { die: thrown.die, face: None, rerolled: true, allowance };
        }
        attack.surges = None;
        if attack.app_rolled {
            attack.throw_rest(cx);
        }
        Ok(())
    }

    fn require_plain_reroll(
        &self,
        attack: &Attack,
        pool: &Pool,
        thrown: &Thrown,
        cx: &mut Context,
    ) -> Ruling {
        let attacking = thrown.die.is_attack();
        let (owner, allowed) =
            if attacking { (attack.attacker, pool.rerolls) } else { (attack.target, pool.defense_rerolls) };
        if attacking {
            self.require_attacker(attack, "reroll that die", cx)?
        } else {
            self.require_player_of(owner, "reroll that die", cx)?
        }
        require_first_reroll(thrown, cx)?;
        if attack.rerolls_used(attacking) >= allowed {
            let reason = match self.offer_to_reroll(thrown, &self.offers(Surroundings::RICH, false)) {
                Some(case) => {
                    format!("That takes {}. Add `with {}`.", case.source.name(), slug(case.source.name()))
                }
                None => format!("{} has no reroll left that Holotable knows of.", self.figure(owner)?.title),
            };
            cx.require_rule(false, reason)?;
        }
        cx.require_rule(
            !attacking || !attack.defender_has_rerolled(pool),
            "The attacker rerolls before the defender does.",
        )
    }
}

fn require_first_reroll(thrown: &Thrown, cx: &mut Context) -> Ruling {
    cx.require_rule(!thrown.rerolled, "Each die is rerolled at most once in an attack.")
}
