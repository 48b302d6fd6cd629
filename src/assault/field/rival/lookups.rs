//! Odds and distances, each worked out once. A heavy attack is weighed in a simpler form.

use crate::dice::odds::{self, Matchup, Odds};
use crate::geometry::{Counts, Crowd, Gait, Grid, Patch, Square, Walker};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

const MOST_KEPT: usize = 4000;
const MOST_GRIDS: usize = 3;

/// How far each square is from somewhere.
#[derive(Debug)]
pub struct Distances {
    bounds: Patch,
    steps: Vec<Option<u16>>,
}

impl Distances {
    fn of(grid: &Grid, counts: &Counts) -> Distances {
        let (bounds, mut steps) = (grid.bounds(), vec![None; grid.bounds().area() as usize]);
        for square in bounds.squares() {
            steps[(square.y * bounds.width + square.x) as usize] =
                counts.to(square).map(|count| count as u16);
        }
        Distances { bounds, steps }
    }

    pub fn to(&self, base: Patch) -> Option<i32> {
        let at = |square: Square| {
            self.bounds
                .covers(square)
                .then(|| self.steps[(square.y * self.bounds.width + square.x) as usize])
                .flatten()
        };
        if base.area() == 1 { at(base.at) } else { base.squares().filter_map(at).min() }.map(i32::from)
    }
}

/// `None` is by counting spaces.
type Measured = FxHashMap<(Vec<Square>, Option<bool>), Arc<Distances>>;

#[derive(Default)]
pub struct Lookups {
    odds: RefCell<FxHashMap<Matchup, Arc<Odds>>>,
    grids: RefCell<Vec<(Grid, Measured)>>,
}

/// The same attack, without what would take long to work out.
fn simplified(matchup: &Matchup) -> Matchup {
    let first = |dice: &[_], most: usize| dice.iter().copied().take(most).collect();
    Matchup {
        attack: first(&matchup.attack, 6),
        defense: first(&matchup.defense, 3),
        surges: matchup.surges.iter().copied().take(8).collect(),
        attack_rerolls: matchup.attack_rerolls.min(1),
        defense_rerolls: matchup.defense_rerolls.min(1),
        bonus: matchup.bonus,
        distance: matchup.distance,
        ..Matchup::default()
    }
}

/// So that no decision takes long, however many attacks it weighs.
pub fn is_light(matchup: &Matchup) -> bool {
    let is_plain = matchup.rerolls.is_empty() && matchup.turns == Default::default();
    let dice = matchup.attack.len() + matchup.defense.len();
    odds::is_quick(matchup)
        && if is_plain { dice + matchup.attack_rerolls + matchup.defense_rerolls <= 8 } else { dice <= 4 }
}

impl Lookups {
    pub fn odds(&self, matchup: &Matchup) -> Arc<Odds> {
        let mut known = self.odds.borrow_mut();
        if let Some(odds) = known.get(matchup) {
            return odds.clone();
        } else if known.len() >= MOST_KEPT {
            known.clear();
        }
        let exact = is_light(matchup).then(|| odds::odds(matchup).ok()).flatten();
        let odds = exact
            .or_else(|| odds::odds(&simplified(matchup)).ok())
            .unwrap_or(Odds { distribution: Vec::new() });
        known.entry(matchup.clone()).or_insert(odds.into()).clone()
    }

    /// By counting spaces.
    pub fn counts(&self, grid: &Grid, from: Patch) -> Arc<Distances> {
        self.measure(grid, (from.squares().collect(), None))
    }

    /// In the steps of a small figure that has the map to itself.
    pub fn walks(&self, grid: &Grid, from: Vec<Square>, gait: Gait) -> Arc<Distances> {
        self.measure(grid, (from, Some(gait >= Gait::Mobile)))
    }

    fn measure(&self, grid: &Grid, key: (Vec<Square>, Option<bool>)) -> Arc<Distances> {
        let mut grids = self.grids.borrow_mut();
        let index = grids
            .iter()
            .position(|(known, measured)| known == grid && measured.len() < MOST_KEPT)
            .unwrap_or_else(|| {
                grids.truncate(MOST_GRIDS - 1);
                grids.insert(0, (grid.clone(), Measured::default()));
                0
            });
        let work_out = |(from, is_mobile): &(Vec<Square>, Option<bool>)| {
            let walker = is_mobile.map(|is_mobile| Walker {
                grid,
                gait: if is_mobile { Gait::Mobile } else { Gait::Plain },
                crowd: Crowd::default(),
            });
            Distances::of(
                grid,
                &walker.map_or_else(|| grid.counts_from(from), |walker| walker.steps_from(from)),
            )
            .into()
        };
        grids[index].1.entry(key).or_insert_with_key(work_out).clone()
    }
}
