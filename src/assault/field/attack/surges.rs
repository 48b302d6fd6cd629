//! Spending surges, and what a rolled attack then comes to (ATK-4 to ATK-7, ATK-9).

use super::Attack;
use super::{BonusSource, Pool, Thrown};
use crate::assault::Context;
use crate::assault::field::{Field, Figure};
use crate::base::{Reason, Refusal, Ruling, record};
use crate::content::cards::{Bonus, PlayMode, Surge};
use crate::dice::assault::Die;
use crate::dice::assault::Symbols;
use crate::dice::odds::{Face, Faces, Shown, twists_made};
use std::collections::BTreeSet;

/// Only a typed heap of surges comes near this.
const MAX_SETS: usize = 8192;

/// A rolled attack, before its surges are spent.
pub struct Roll<'a> {
    attack: &'a Attack,
    attacker: &'a Figure,
    target: &'a Figure,
    pub dice: Symbols,
    bonus: Bonus,
    cleaves: Vec<i32>,
    /// Its bonuses include what turning a die and converting results have come to.
    pub pool: Pool,
    pub abilities: Vec<Surge>,
    /// The index of a hero's ability to recover strain.
    pub recovery: Option<usize>,
}

/// What the attack does with one choice of surge abilities.
pub struct Outcome {
    pub verdict: Verdict,
    /// Keywords and tokens.
    pub bonus: Bonus,
    /// Each Cleave picks its own victim (KEY-4).
    pub cleaves: Vec<i32>,
}

record! {
    /// Whether an attack hits, with all that decides it.
    #[derive(Copy)]
    pub struct Verdict {
        /// The dice, with bonuses and surge abilities.
        pub totals: Symbols,
        /// `None` in melee.
        pub range: Option<i32>,
        /// The target has moved out of sight or reach.
        pub out_of_reach: bool,
        /// `None` is a miss.
        pub damage: Option<i32>,
 /// An ability makes it miss.
 pub foiled: bool,
    }
}

/// One step in choosing surge abilities by hand. They are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurgePick {
    Best,
    Nothing,
    Add(usize),
    TakeBack(usize),
}

impl Roll<'_> {
    pub fn surges(&self) -> i32 {
        (self.dice + self.bonus.symbols()).surges_to_spend()
    }

    pub fn cost(&self, chosen: &BTreeSet<usize>) -> i32 {
        self.picked(chosen).map(|surge| surge.cost).sum()
    }

    pub fn picked<'a>(&'a self, chosen: &'a BTreeSet<usize>) -> impl Iterator<Item = &'a Surge> {
        chosen.iter().filter_map(|index| self.abilities.get(*index))
    }

    pub fn outcome(&self, chosen: &BTreeSet<usize>) -> Outcome {
        let bonus = self.picked(chosen).fold(self.bonus.clone(), |sum, surge| sum.plus(&surge.gives));
        let totals = self.dice + bonus.symbols();
        let cleaves = self.cleaves.iter().copied().chain(self.picked(chosen).map(|surge| surge.gives.cleave));
        let (distance, foiled) = (self.attack.distance().max(self.pool.least_accuracy), self.pool.misses);
        let verdict = Verdict {
            totals,
            range: (self.attack.weapon.ranged || distance > 0).then_some(distance),
            out_of_reach: self.attack.missed,
            damage: totals.damage_at(distance).filter(|_| !self.attack.missed && !foiled),
            foiled,
        };
        Outcome { verdict, bonus, cleaves: cleaves.filter(|damage| *damage > 0).collect() }
    }

    /// The player's choice, or else the best.
    pub fn chosen(&self) -> BTreeSet<usize> {
        self.attack.surges.clone().unwrap_or_else(|| self.best())
    }

    /// The most damage that the target can take, then the most else that is of use, then the fewest surges.
    fn best(&self) -> BTreeSet<usize> {
        let mut sets = vec![BTreeSet::new()];
        for (index, surge) in self.abilities.iter().enumerate() {
            // Of two that are alike, the second is only worth trying beside the first.
            let twin = self.abilities[..index].iter().rposition(|other| other == surge);
            let open = sets.iter().filter(|set| {
                self.cost(set) + surge.cost <= self.surges() && twin.is_none_or(|twin| set.contains(&twin))
            });
            let longer: Vec<BTreeSet<usize>> =
                open.map(|set| set.iter().copied().chain([index]).collect()).collect();
            sets.extend(longer.into_iter().take(MAX_SETS.saturating_sub(sets.len())));
        }
        let score = |chosen: &BTreeSet<usize>| {
            let outcome = self.outcome(chosen);
            let damage = outcome.verdict.damage.unwrap_or(0).min(self.target.health_left());
            std::cmp::Reverse((
                damage,
                self.side_benefits(chosen, &outcome.bonus, damage),
                -self.cost(chosen),
            ))
        };
        sets.into_iter().min_by_key(score).unwrap_or_default()
    }

    /// A rough worth for everything but damage to the target. It only breaks ties.
    fn side_benefits(&self, chosen: &BTreeSet<usize>, bonus: &Bonus, damage: i32) -> i32 {
        let stays = damage < self.target.health_left() || self.target.is_hero();
        let conditions: BTreeSet<_> = bonus
            .conditions
            .iter()
            .filter(|condition| !condition.is_harmful() || (stays && !self.target.has(**condition)))
            .collect();
        let keywords = if damage > 0 { 2 * conditions.len() as i32 + bonus.blast + bonus.cleave } else { 0 };
        let named = chosen.iter().filter(|index| match self.recovery {
            Some(recovery) if recovery == **index => self.attacker.strain + self.attacker.damage > 0,
            _ => self.abilities.get(**index).is_some_and(|surge| surge.ability.is_some()),
        });
        // What costs more than surges is bought only for damage, or by choice.
        let priced = self
            .picked(chosen)
            .filter(|surge| surge.ability.as_ref().is_some_and(|name| self.pool.priced.contains(name)));
        keywords + bonus.recover.min(self.attacker.damage) + bonus.tokens.len() as i32 + named.count() as i32
            - 99 * priced.count() as i32
    }
}

impl Pool {
    /// Turns a die and converts results, each side as best it can.
    fn twist(&mut self, attack: &Attack, sum: Symbols) {
        if self.turn.is_none() && self.conversions.is_empty() {
            return;
        }
        let defense: Vec<Die> = self.dice.iter().copied().filter(|die| !die.is_attack()).collect();
        let faces = match (attack.totals, &defense[..]) {
            (None, _) => attack.dice.iter().filter_map(Thrown::shown).collect(),
            // Totals give a lone defense die's face away.
            (Some(_), [die]) => {
                let shown =
                    Symbols { block: sum.block, evade: sum.evade, dodge: sum.dodge, ..Symbols::default() };
                (0..6).map(|face| Face::new(*die, face)).filter(|face| face.symbols() == shown).collect()
            }
            (Some(_), _) => Faces::default(),
        };
        let (turned, converted) = twists_made(&self.matchup(attack.distance()), Shown { sum, faces });
        let turned = self.turn.iter().map(|(_, name)| (name.clone(), turned));
        let changes: Vec<(String, Symbols)> =
            turned.chain(self.conversions.iter().map(|(_, name)| name.clone()).zip(converted)).collect();
        changes.into_iter().for_each(|(name, change)| self.add(BonusSource::Named(name), Bonus::of(change)));
    }
}

impl Field {
    /// `dice` is what the dice show.
    pub(in crate::assault::field) fn roll_of<'a>(
        &'a self,
        attack: &'a Attack,
        dice: Symbols,
    ) -> Ruling<Roll<'a>> {
        let (attacker, target, mut pool) =
            (self.figure(attack.attacker)?, self.figure(attack.target)?, self.pool(attack)?);
        pool.twist(attack, dice);
        let bonus = pool.bonus();
        let cleaves = pool.bonuses.iter().map(|(_, bonus)| bonus.cleave).collect();
        let mut abilities = pool.surges.clone();
        for surge in abilities.iter_mut().filter(|surge| surge.per_surge_rolled) {
            (surge.gives.cleave, surge.gives.recover) =
                (surge.gives.cleave * dice.surge, surge.gives.recover * dice.surge);
            surge.per_surge_rolled = false;
        }
        let recovery = (attacker.is_hero() && self.mode == PlayMode::Campaign).then_some(abilities.len());
        abilities.extend(recovery.map(|_| Surge {
            cost: 1,
            ability: Some("recover 1 strain".into()),
            ..Surge::default()
        }));
        Ok(Roll { attack, attacker, target, dice, bonus, cleaves, pool, abilities, recovery })
    }

    pub(super) fn pick_surges(&self, attack: &mut Attack, picks: &[SurgePick], cx: &mut Context) -> Ruling {
        self.require_attacker(attack, "spend the surges", cx)?;
        let Some(dice) = attack.rolled() else {
            let reason = Reason::from("Surges are spent after the roll. Use ");
            return Refusal::input(reason.command("roll", " or ").command("rolled", " first."));
        };
        let roll = self.roll_of(attack, dice)?;
        let count = roll.abilities.len();
        let mut choice = attack.surges.clone();
        for pick in picks {
            match *pick {
                SurgePick::Best => choice = None,
                SurgePick::Nothing => choice = Some(BTreeSet::new()),
                SurgePick::Add(number) | SurgePick::TakeBack(number) if !(1..=count).contains(&number) => {
                    return Refusal::input(format!(
                        "This attack has {count} surge abilities, numbered from 1."
                    ));
                }
                SurgePick::Add(number) => {
                    if !choice.get_or_insert_default().insert(number - 1) {
                        return Refusal::input("Each surge ability is used at most once in an attack.");
                    }
                }
                SurgePick::TakeBack(number) => {
                    choice.get_or_insert_with(|| roll.chosen()).remove(&(number - 1));
                }
            }
        }
        let cost = choice.as_ref().map_or(0, |chosen| roll.cost(chosen));
        cx.require_rule(
            cost <= roll.surges(),
            format!("That takes {cost} surge, and there is {} to spend.", roll.surges()),
        )?;
        attack.surges = choice;
        Ok(())
    }
}
