//! Which dice to reroll, once they are on the table.

use super::Matchup;
use super::graph::{Graph, Node, Position};
use super::limits::{self, TooLarge};
use super::surges::Spending;
use crate::dice::assault::{Die, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolled {
    pub die: Die,
    /// An index into the die's six faces.
    pub face: usize,
    pub can_reroll: bool,
}

impl Rolled {
    /// A face that the die does not have counts as blank.
    pub(super) fn symbols(&self) -> Symbols {
        self.die.faces().get(self.face).copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Indices of the dice to reroll. It is empty if keeping them all is as good.
    pub dice: Vec<usize>,
    pub mean_if_kept: f64,
    pub mean_if_rerolled: f64,
}

/// Every set of dice that one side may reroll, fewest first, and where it leads.
fn choices(dice: &[(usize, &Rolled)], rerolls: usize, graph: &mut Graph) -> Vec<(Vec<usize>, Node)> {
    let mut choices = vec![(Vec::new(), Position::default())];
    for (index, rolled) in dice {
        for (picked, position) in std::mem::take(&mut choices) {
            if rolled.can_reroll && picked.len() < rerolls {
                choices.push(([&picked[..], &[*index]].concat(), position.holding(rolled.die)));
            }
            choices.push((picked, position.showing(rolled.symbols())));
        }
    }
    choices.sort_by_key(|(picked, _)| picked.len());
    choices.into_iter().map(|(picked, position)| (picked, graph.node(position))).collect()
}

/// The best reroll for one side. For the attacker, the defender's best reply is counted in.
///
/// `rolled` holds the dice of both sides, in place of the matchup's pools. The matchup's rerolls are
/// those that are left.
pub fn best_reroll(matchup: &Matchup, rolled: &[Rolled], for_attacker: bool) -> Result<Advice, TooLarge> {
    let (attack_dice, defense_dice): (Vec<_>, Vec<_>) =
        rolled.iter().enumerate().partition(|(_, rolled)| rolled.die.is_attack());
    limits::check_size(matchup, attack_dice.len(), defense_dice.len())?;

    if matchup.reads_faces() {
        return super::contest::best_reroll(matchup, rolled, for_attacker);
    }
    let spending = Spending::new(matchup);
    let mut attack = Graph::new(attack_dice.len(), spending.useful_accuracy());
    let mut defense = Graph::new(defense_dice.len(), 0);
    // By the time the defender chooses, the attacker's chance has passed.
    let attack_choices =
        choices(&attack_dice, if for_attacker { matchup.attack_rerolls } else { 0 }, &mut attack);
    let defense_choices = choices(&defense_dice, matchup.defense_rerolls, &mut defense);
    let (attack_totals, defense_totals) = (attack.totals(), defense.totals());
    let defense_means = |attack_total: usize| {
        defense.means(|total| spending.damage(attack_totals[attack_total] + defense_totals[total]).into())
    };

    Ok(if for_attacker {
        let means = attack.means(|total| {
            let means = defense_means(total);
            defense_choices.iter().map(|(_, node)| means[*node as usize]).min().unwrap_or(0)
        });
        advise(&attack_choices, &means, attack.scale() * defense.scale(), i64::gt)
    } else {
        advise(&defense_choices, &defense_means(0), defense.scale(), i64::lt)
    })
}

fn advise(
    choices: &[(Vec<usize>, Node)],
    means: &[i64],
    scale: i64,
    beats: fn(&i64, &i64) -> bool,
) -> Advice {
    let mut choices = choices.iter().map(|(dice, node)| (dice.as_slice(), means[*node as usize]));
    let kept = choices.next().unwrap_or_default();
    let best = choices.fold(kept, |best, next| if beats(&next.1, &best.1) { next } else { best });
    let unscaled = |mean: i64| mean as f64 / scale as f64;
    Advice { dice: best.0.to_vec(), mean_if_kept: unscaled(kept.1), mean_if_rerolled: unscaled(best.1) }
}
