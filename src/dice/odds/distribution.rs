//! The chance of each amount of damage, before any die is rolled.

use super::Matchup;
use super::graph::{Graph, Node};
use super::limits::{self, TooLarge};
use super::pool::{Pool, Roll};
use super::surges::Spending;
use crate::dice::assault::Symbols;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chance of each amount of damage, from 0 to the most that is possible.
    pub distribution: Vec<f64>,
}

impl Odds {
    pub fn mean(&self) -> f64 {
        self.distribution.iter().enumerate().map(|(damage, chance)| damage as f64 * chance).sum()
    }

    /// The mean to three decimal places, as the journal keeps it.
    pub fn rounded_mean(&self) -> f64 {
        (self.mean() * 1000.0).round() / 1000.0
    }

    pub fn at_least(&self, damage: i32) -> f64 {
        match usize::try_from(damage) {
            Ok(0) | Err(_) => 1.0,
            // An empty `sum` of floats is -0.0, which would print with its sign.
            Ok(damage) => {
                self.distribution.iter().skip(damage).fold(0.0, |sum, chance| sum + chance).min(1.0)
            }
        }
    }

    pub(super) fn add(&mut self, damage: usize, chance: f64) {
        if chance > 0.0 {
            self.distribution.resize(self.distribution.len().max(damage + 1), 0.0);
            self.distribution[damage] += chance;
        }
    }
}

/// The odds, unless working them out would hold a command up.
pub fn quick(matchup: &Matchup) -> Option<Odds> {
    limits::is_quick(matchup).then(|| odds(matchup).ok()).flatten()
}

pub fn quick_mean(matchup: &Matchup) -> Option<f64> {
    quick(matchup).map(|odds| odds.rounded_mean())
}

/// How the attack goes on once the attack dice have come to one total.
struct Ending {
    /// The damage against each defense total.
    damage: Vec<u32>,
    /// The defender's best choice after each defense roll, and its scaled mean.
    replies: Vec<(Node, i64)>,
}

impl Ending {
    fn new(attack: Symbols, defense: &Graph, defense_rolls: &[Roll], spending: &Spending) -> Ending {
        let damage: Vec<u32> =
            defense.ends().iter().map(|end| spending.damage(attack + end.shown().sum)).collect();
        let means = defense.means(|total| damage[total].into());
        let replies = defense_rolls.iter().map(|roll| first_best(roll, &means, i64::lt)).collect();
        Ending { damage, replies }
    }
}

/// The best choice and its mean. The first of equals wins, which is one that rerolls fewest dice.
fn first_best(roll: &Roll, means: &[i64], beats: impl Fn(&i64, &i64) -> bool) -> (Node, i64) {
    let choices = roll.choices.iter().map(|node| (*node, means[*node as usize]));
    choices.reduce(|best, next| if beats(&next.1, &best.1) { next } else { best }).unwrap_or_default()
}

/// The exact odds of an attack in which both players reroll and spend as well as they can.
pub fn odds(matchup: &Matchup) -> Result<Odds, TooLarge> {
    // A die belongs to the side of its colour, whichever list it is in. The limits count on that.
    let dice = || matchup.attack.iter().chain(&matchup.defense).copied();
    let attack_pool = Pool::new(dice().filter(|die| die.is_attack()));
    let defense_pool = Pool::new(dice().filter(|die| !die.is_attack()));
    limits::check_size(matchup, attack_pool.size(), defense_pool.size())?;
    limits::check_rerolls(&attack_pool, &defense_pool, matchup.attack_rerolls)?;

    if matchup.reads_faces() {
        return super::contest::odds(matchup);
    }
    let spending = Spending::new(matchup);
    let mut attack = Graph::new(attack_pool.size(), spending.useful_accuracy());
    let mut defense = Graph::new(defense_pool.size(), 0);
    let attack_rolls = match matchup.attack_rerolls {
        0 => vec![attack_pool.unseen_roll(&mut attack)],
        rerolls => attack_pool.rolls(rerolls, &mut attack),
    };
    let defense_rolls = match (matchup.attack_rerolls, matchup.defense_rerolls) {
        (0, 0) => vec![defense_pool.unseen_roll(&mut defense)],
        (_, rerolls) => defense_pool.rolls(rerolls, &mut defense),
    };
    let endings: Vec<Ending> = attack
        .totals()
        .iter()
        .map(|total| Ending::new(*total, &defense, &defense_rolls, &spending))
        .collect();

    // For each defense roll, the chance of that roll together with each attack total.
    let reached: Vec<Vec<f64>> = (defense_rolls.iter().enumerate())
        .map(|(seen, defense_roll)| {
            let means = attack.means(|total| endings[total].replies[seen].1);
            let choose =
                |roll: &Roll| (first_best(roll, &means, i64::gt).0, roll.chance * defense_roll.chance);
            attack.roll_out(attack_rolls.iter().map(choose))
        })
        .collect();

    let mut odds = Odds { distribution: Vec::new() };
    for (total, ending) in endings.iter().enumerate() {
        let replies = ending.replies.iter().zip(&reached).map(|((node, _), chances)| (*node, chances[total]));
        for (damage, chance) in ending.damage.iter().zip(defense.roll_out(replies)) {
            odds.add(*damage as usize, chance);
        }
    }
    Ok(odds)
}
