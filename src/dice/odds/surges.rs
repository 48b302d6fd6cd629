//! The most damage that a finished roll can deal.

use super::Matchup;
use super::twists::{Conversion, Faces, Shown};
use crate::dice::assault::Symbols;

/// A set of surge abilities used together.
#[derive(Clone, Copy, Default)]
struct Plan {
    cost: i32,
    gives: Symbols,
}

impl Plan {
    fn is_as_good_as(&self, other: &Plan) -> bool {
        let (own, theirs) = (&self.gives, &other.gives);
        self.cost <= other.cost
            && own.damage >= theirs.damage
            && own.accuracy >= theirs.accuracy
            && own.pierce >= theirs.pierce
            && own.block <= theirs.block
            && own.dodge <= theirs.dodge
    }
}

/// What turning a die adds to a roll, and then what each conversion adds, in their sorted order.
pub fn twists_made(matchup: &Matchup, shown: Shown) -> (Symbols, Vec<Symbols>) {
    let spending = Spending::new(matchup);
    let sums = [shown.sum].into_iter().chain(shown.turnings(matchup.turns).map(|(_, sum)| sum));
    let sum = sums
        .min_by_key(|&sum| std::cmp::Reverse(spending.converted(Shown { sum, ..shown })))
        .unwrap_or(shown.sum);
    let (mut total, turned) = (sum + matchup.bonus, Shown { sum, ..shown });
    let changes = spending.conversions.iter().enumerate().map(|(index, conversion)| {
        let (after, _) = conversion
            .best(&spending.conversions[index + 1..], turned, total, &|total| spending.spent(total));
        after + std::mem::replace(&mut total, after).times(-1)
    });
    (sum + shown.sum.times(-1), changes.collect())
}

pub struct Spending {
    /// Cheapest first, less every plan that another matches in all respects.
    plans: Vec<Plan>,
    bonus: Symbols,
    distance: i32,
    turns: Faces,
    conversions: Vec<Conversion>,
}

impl Spending {
    pub fn new(matchup: &Matchup) -> Spending {
        let mut plans = vec![Plan::default()];
        for surge in &matchup.surges {
            for plan in plans.clone() {
                let longer = Plan { cost: plan.cost + surge.cost.max(0), gives: plan.gives + surge.gives };
                if !plans.iter().any(|known| known.is_as_good_as(&longer)) {
                    plans.retain(|known| !longer.is_as_good_as(known));
                    plans.push(longer);
                }
            }
        }
        plans.sort_by_key(|plan| plan.cost);
        let mut conversions = matchup.conversions.clone();
        conversions.sort();
        Spending {
            plans,
            bonus: matchup.bonus,
            distance: matchup.distance,
            turns: matchup.turns,
            conversions,
        }
    }

    /// The damage dealt when the dice of both sides show `rolled`, and surges are spent best.
    pub fn damage(&self, rolled: Symbols) -> u32 {
        self.converted(Shown { sum: rolled, faces: Faces::default() })
    }

    /// The same, where the attacker may turn a die first.
    pub fn damage_of(&self, shown: Shown) -> u32 {
        let turned = shown.turnings(self.turns).map(|(_, sum)| self.converted(Shown { sum, ..shown }));
        turned.fold(self.converted(shown), u32::max)
    }

    /// The faces that make a difference beyond their symbols.
    pub fn marked(&self) -> Faces {
        let sought = self.conversions.iter().filter_map(|conversion| match conversion {
            Conversion::IfShown(face, _) => Some(*face),
            _ => None,
        });
        self.turns.iter().chain(sought).collect()
    }

    fn converted(&self, shown: Shown) -> u32 {
        Conversion::worth(&self.conversions, shown, shown.sum + self.bonus, &|total| self.spent(total))
    }

    fn spent(&self, total: Symbols) -> u32 {
        let affordable = self.plans.iter().take_while(|plan| plan.cost <= total.surges_to_spend());
        let hits = affordable.filter_map(|plan| (total + plan.gives).damage_at(self.distance));
        hits.max().map_or(0, i32::unsigned_abs)
    }

    /// The Accuracy on the dice beyond which more changes nothing.
    pub fn useful_accuracy(&self) -> i32 {
        if self
            .conversions
            .iter()
            .any(|conversion| conversion.reads_accuracy() || conversion.gives().accuracy < 0)
        {
            return i32::MAX;
        } else if self.distance <= 0 {
            return 0;
        }
        let worst = self.plans.iter().map(|plan| plan.gives.accuracy).min().unwrap_or(0);
        // A die that is turned takes its Accuracy with it.
        let at_stake = self.turns.iter().map(|face| face.symbols().accuracy).max().unwrap_or(0);
        (self.distance - self.bonus.accuracy - worst).max(0) + at_stake
    }
}
