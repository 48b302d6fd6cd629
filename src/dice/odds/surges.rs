//! The most damage that a finished roll can deal.

use super::Matchup;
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

pub struct Spending {
    /// Cheapest first, less every plan that another matches in all respects.
    plans: Vec<Plan>,
    bonus: Symbols,
    distance: i32,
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
        Spending { plans, bonus: matchup.bonus, distance: matchup.distance }
    }

    /// The damage dealt when the dice of both sides show `rolled`, and surges are spent best.
    pub fn damage(&self, rolled: Symbols) -> u32 {
        let total = rolled + self.bonus;
        let affordable = self.plans.iter().take_while(|plan| plan.cost <= total.surges_to_spend());
        let hits = affordable.filter_map(|plan| (total + plan.gives).damage_at(self.distance));
        hits.max().map_or(0, i32::unsigned_abs)
    }

    /// The Accuracy on the dice beyond which more changes nothing.
    pub fn useful_accuracy(&self) -> i32 {
        if self.distance <= 0 {
            return 0;
        }
        let worst = self.plans.iter().map(|plan| plan.gives.accuracy).min().unwrap_or(0);
        (self.distance - self.bonus.accuracy - worst).max(0)
    }
}
