//! The same odds by plain enumeration of every ordered roll: the tests' oracle and the benchmarks' baseline.
//!
//! It takes no short cuts and checks no limits, so it suits small pools only.

use super::{Matchup, Odds, Rolled};
use crate::dice::assault::Symbols;
use std::cmp::Reverse;

/// Who is next to act on a roll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    AttackerRerolls,
    DefenderRerolls,
    SpendSurges,
}

/// For each amount of damage, the number of ways to deal it.
///
/// A die that is kept counts as six ways, so that the choices of one turn share a denominator.
#[derive(Default)]
pub struct Ways(Vec<u64>);

impl Ways {
    fn add(&mut self, other: &Ways, times: u64) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, ways)| *own += ways * times);
    }

    pub fn total_damage(&self) -> i64 {
        self.0.iter().zip(0..).map(|(ways, damage)| ways.cast_signed() * damage).sum()
    }

    pub fn odds(&self) -> Odds {
        let all = self.0.iter().sum::<u64>() as f64;
        Odds { distribution: self.0.iter().map(|ways| *ways as f64 / all).collect() }
    }
}

pub fn odds(matchup: &Matchup) -> Odds {
    let dice = matchup.attack.iter().chain(&matchup.defense);
    let rolled: Vec<Rolled> = dice.map(|die| Rolled { die: *die, face: 0, can_reroll: true }).collect();
    let all: Vec<usize> = (0..rolled.len()).collect();
    roll(matchup, &rolled, &all, Turn::AttackerRerolls).odds()
}

/// Rolls the `picked` dice in every way, and plays on from `next`.
pub fn roll(matchup: &Matchup, rolled: &[Rolled], picked: &[usize], next: Turn) -> Ways {
    let mut ways = Ways::default();
    let mut rolled = rolled.to_vec();
    for mut faces in 0..6_usize.pow(picked.len() as u32) {
        for index in picked {
            rolled[*index].face = faces % 6;
            faces /= 6;
        }
        ways.add(&play(matchup, &rolled, next).1, 1);
    }
    ways
}

/// The dice that are best rerolled on this turn, and what follows.
pub fn play(matchup: &Matchup, rolled: &[Rolled], turn: Turn) -> (Vec<usize>, Ways) {
    let (attacking, rerolls, next) = match turn {
        Turn::AttackerRerolls => (true, matchup.attack_rerolls, Turn::DefenderRerolls),
        Turn::DefenderRerolls => (false, matchup.defense_rerolls, Turn::SpendSurges),
        Turn::SpendSurges => return (Vec::new(), spend(matchup, rolled)),
    };
    if rerolls == 0 {
        return (Vec::new(), play(matchup, rolled, next).1);
    }
    let own: Vec<usize> = (0..rolled.len())
        .filter(|index| rolled[*index].can_reroll && rolled[*index].die.is_attack() == attacking)
        .collect();
    let allowed = (0..1_u32 << own.len()).filter(|mask| mask.count_ones() as usize <= rerolls);
    let outcomes = allowed.map(|mask| {
        let picked: Vec<usize> = members(&own, mask).copied().collect();
        let mut ways = Ways::default();
        ways.add(&roll(matchup, rolled, &picked, next), 6_u64.pow((own.len() - picked.len()) as u32));
        (picked, ways)
    });
    let best = outcomes.min_by_key(|(picked, ways)| {
        // Equally good rerolls of as many dice can differ in spread, so even that tie needs a rule.
        let mut faces: Vec<_> =
            picked.iter().map(|index| (rolled[*index].die, rolled[*index].symbols())).collect();
        faces.sort_unstable();
        (if attacking { -ways.total_damage() } else { ways.total_damage() }, picked.len(), Reverse(faces))
    });
    best.unwrap_or_default()
}

fn spend(matchup: &Matchup, rolled: &[Rolled]) -> Ways {
    let total = rolled.iter().map(Rolled::symbols).sum::<Symbols>() + matchup.bonus;
    let used = |mask| members(&matchup.surges, mask);
    let damage = (0..1_u32 << matchup.surges.len())
        .filter(|mask| used(*mask).map(|surge| surge.cost).sum::<i32>() <= total.surges_to_spend())
        .filter_map(|mask| (total + used(mask).map(|surge| surge.gives).sum()).damage_at(matchup.distance))
        .max();
    Ways((0..damage.unwrap_or(0)).map(|_| 0).chain([1]).collect())
}

fn members<T>(items: &[T], mask: u32) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(index, _)| mask >> index & 1 == 1).map(|(_, item)| item)
}
