//! On seeded random boards, every path is legal and none is cheaper, by a second reading of the rules.

use crate::geometry::{Crowd, Edge, Gait, Grid, Ground, Line, Pace, Patch, Square, SquareSet, Walker};
use crate::tests::harness::seeded;
use rand::prelude::*;
use std::collections::BTreeMap;

const SIDE: usize = 7;

struct Board {
    grid: Grid,
    foes: Vec<Square>,
    friends: Vec<Square>,
    gait: Gait,
    pace: Pace,
}

impl Board {
    fn random(seed: u64) -> Board {
        let (mut dice, mut grid) = (seeded(seed), Grid::new(SIDE, SIDE));
        let grounds = [
            (Ground::Plain, 30),
            (Ground::Difficult, 6),
            (Ground::Impassable, 1),
            (Ground::Blocking, 1),
            (Ground::Off, 1),
        ];
        let lines =
            [(Line::Open, 40), (Line::Wall, 2), (Line::Door, 1), (Line::Blocking, 1), (Line::Impassable, 1)];
        for square in grid.bounds().squares() {
            grid.set_ground(square, grounds.choose_weighted(&mut dice, |own| own.1).unwrap().0);
            for is_level in [true, false] {
                grid.set_line(
                    Edge { after: square, is_level },
                    lines.choose_weighted(&mut dice, |own| own.1).unwrap().0,
                );
            }
        }
        let [foes, friends] = [4, 2].map(|count| grid.squares().sample(&mut dice, count));
        let gait = *[Gait::Plain, Gait::Plain, Gait::Nimble, Gait::Mobile].choose(&mut dice).unwrap();
        Board {
            grid,
            foes,
            friends,
            gait,
            pace: if dice.random_bool(0.8) { Pace::Points } else { Pace::Spaces },
        }
    }

    fn may_cross(&self, first: Square, second: Square) -> bool {
        let flies = self.gait == Gait::Mobile;
        let may_enter = |square| {
            matches!(
                (self.grid.ground(square), flies),
                (Ground::Plain | Ground::Difficult, _) | (Ground::Impassable | Ground::Blocking, true)
            )
        };
        let line = self.grid.line(Edge::between(first, second));
        may_enter(first)
            && may_enter(second)
            && (line == Line::Open || flies && matches!(line, Line::Impassable | Line::Blocking))
    }

    fn lies_flat(&self, base: Patch) -> bool {
        let mut pairs = base.squares().flat_map(|first| base.squares().map(move |second| (first, second)));
        pairs.all(|(first, second)| {
            (first.x - second.x).abs() + (first.y - second.y).abs() != 1 || self.may_cross(first, second)
        })
    }

    fn is_free(&self, base: Patch) -> bool {
        self.foes.iter().chain(&self.friends).all(|square| !base.covers(*square))
    }

    /// The cost of one step or turn, if it is legal.
    fn step(&self, from: Patch, to: Patch) -> Option<i32> {
        let (right, down) = (to.at.x - from.at.x, to.at.y - from.at.y);
        let is_legal = if to.size() != from.size() {
            self.pace == Pace::Points
                && 2 * to.squares().filter(|square| from.covers(*square)).count() as i32 >= from.area()
        } else if right.abs() + down.abs() == 1 {
            from.squares().all(|square| self.may_cross(square, square.step((right, down))))
        } else {
            let round = |by: Square| self.may_cross(from.at, by) && self.may_cross(by, to.at);
            from.area() == 1
                && (right.abs(), down.abs()) == (1, 1)
                && (round(from.at.step((right, 0))) || round(from.at.step((0, down))))
        };
        let extras = [
            to.squares().any(|square| self.grid.ground(square) == Ground::Difficult),
            self.foes.iter().any(|foe| to.covers(*foe)),
        ];
        let pays = self.gait == Gait::Plain && self.pace == Pace::Points;
        (is_legal && self.lies_flat(to))
            .then(|| 1 + extras.iter().filter(|extra| **extra && pays).count() as i32)
    }

    /// By trying every step until nothing gets cheaper.
    fn cheapest(&self, start: Patch) -> BTreeMap<Patch, i32> {
        let (mut costs, mut changed) = (BTreeMap::from([(start, 0)]), vec![start]);
        while let Some(from) = changed.pop() {
            let around = Patch::new(from.at.step((-2, -2)), (5, 5)).squares();
            for to in around.flat_map(|at| [Patch { at, ..from }, Patch { at, ..from.turned() }]) {
                if let Some(cost) = self
                    .step(from, to)
                    .map(|step| costs[&from] + step)
                    .filter(|cost| costs.get(&to).is_none_or(|known| cost < known))
                {
                    costs.insert(to, cost);
                    changed.insert(0, to);
                }
            }
        }
        costs.retain(|end, _| *end != start && self.is_free(*end));
        costs
    }
}

#[test]
fn paths_are_legal_and_cheapest_and_end_only_where_a_figure_may_stop() {
    let mut paths = 0;
    for seed in 0..240 {
        let (board, size) = (Board::random(seed), [(1, 1), (1, 2), (2, 2), (2, 3)][seed as usize % 4]);
        let taken: SquareSet = board.foes.iter().chain(&board.friends).copied().collect();
        let crowd = Crowd { hostile: board.foes.iter().copied().collect(), taken, ..Crowd::default() };
        let walker = Walker { grid: &board.grid, gait: board.gait, crowd };
        let Some(start) = walker.stops_for(size).choose(&mut seeded(seed)) else { continue };
        let routes = walker.routes(start, board.pace, i32::MAX);
        assert_eq!(BTreeMap::from_iter(routes.ends()), board.cheapest(start), "seed {seed}");
        for (end, cost) in routes.ends() {
            let path = routes.path(end);
            let paid: Option<i32> = path.windows(2).map(|pair| board.step(pair[0], pair[1])).sum();
            assert_eq!((path[0], paid), (start, Some(cost)), "seed {seed}: {path:?}");
            paths += 1;
        }
        let near: Vec<_> = routes.ends().filter(|(_, cost)| *cost <= 3).collect();
        assert_eq!(Vec::from_iter(walker.routes(start, board.pace, 3).ends()), near, "seed {seed}");
    }
    assert!(paths > 3000, "only {paths} paths");
}
