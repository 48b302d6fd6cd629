//! Where a figure may stand, and the cheapest way there (MOV, BIG, MOB, MAS).

use super::{Edge, Grid, Ground, Line, Patch, Square, SquareSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each is excused all that the one before it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    #[default]
    Plain,
    /// It pays no extras.
    Nimble,
    Mobile,
    Massive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Points,
    /// With no extras and no turning (MOV-6, BIG-3).
    Spaces,
}

/// The others, as one figure meets them.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// Where it pays more.
    pub hostile: SquareSet,
    /// Where it may pass, but not stop.
    pub taken: SquareSet,
    /// Where it may not go (MAS-4).
    pub barred: SquareSet,
}

pub struct Walker<'a> {
    pub grid: &'a Grid,
    pub gait: Gait,
    pub crowd: Crowd,
}

/// The cheapest way from one place to every other.
pub struct Routes<'a> {
    walker: &'a Walker<'a>,
    start: Patch,
    /// For each square, and each way round that the base can lie: the cost, and the place before.
    reached: Vec<Option<(i32, Patch)>>,
}

impl<'a> Walker<'a> {
    fn stops(&self) -> Line {
        if self.gait >= Gait::Mobile { Line::Door } else { Line::Impassable }
    }

    fn treads(&self, square: Square) -> bool {
        let ground = self.grid.ground(square);
        ground != Ground::Off && (ground <= Ground::Difficult || self.gait >= Gait::Mobile)
    }

    /// Whether its base can lie there, if only in passing (BIG-5).
    pub fn fits(&self, base: Patch) -> bool {
        base.squares().all(|square| {
            let mut within =
                [(1, 0), (0, 1)].into_iter().map(|way| square.step(way)).filter(|next| base.covers(*next));
            self.treads(square)
                && !self.crowd.barred.contains(square)
                && within.all(|next| self.grid.line(Edge::between(square, next)) < self.stops())
        })
    }

    /// MOV-4.
    pub fn may_stop(&self, base: Patch) -> bool {
        self.fits(base) && !self.crowd.taken.meets(base)
    }

    /// MOV-1, BIG-4.
    fn cost_of_entering(&self, base: Patch, pace: Pace) -> i32 {
        if pace == Pace::Spaces || self.gait > Gait::Plain {
            return 1;
        }
        let is_difficult = base.squares().any(|square| self.grid.ground(square) == Ground::Difficult);
        1 + i32::from(is_difficult) + i32::from(self.crowd.hostile.meets(base))
    }

    /// Every step, and for a large figure every quarter turn (BIG-1, BIG-2).
    fn steps(&self, from: Patch, pace: Pace) -> impl Iterator<Item = Patch> {
        let ways = if from.area() == 1 { &Square::AROUND[..] } else { &Square::SIDES };
        let is_clear = move |way: &&(i32, i32)| {
            from.squares()
                .all(|square| self.grid.joins(square, square.step(**way), self.stops(), |by| self.treads(by)))
        };
        let shifts = ways.iter().filter(is_clear).map(move |way| Patch { at: from.at.step(*way), ..from });
        let may_turn = pace == Pace::Points && from.width != from.height;
        let corners = Patch::new(from.at.step((-1, -1)), if may_turn { (3, 3) } else { (0, 0) });
        let turns = corners.squares().map(move |at| Patch { at, ..from.turned() });
        let keeps_half = move |to: &Patch| {
            2 * from.squares().filter(|kept| to.covers(*kept)).count() as i32 >= from.area()
        };
        shifts.chain(turns.filter(keeps_half)).filter(|to| self.fits(*to))
    }

    /// As far as `most` goes. Of two ways that cost the same, the one with fewer diagonals is kept.
    pub fn routes(&self, start: Patch, pace: Pace, most: i32) -> Routes<'_> {
        let reached = vec![None; 2 * self.grid.bounds().area() as usize];
        let mut routes = Routes { walker: self, start, reached };
        let mut queue = BinaryHeap::from([Reverse((0, 0, start, start))]);
        while let Some(Reverse((cost, diagonals, here, before))) = queue.pop() {
            let Some(index) = routes.index(here).filter(|index| routes.reached[*index].is_none()) else {
                continue;
            };
            routes.reached[index] = Some((cost, before));
            for next in self.steps(here, pace).filter(|next| routes.entry(*next).is_none()) {
                let cost = cost + self.cost_of_entering(next, pace);
                let is_diagonal = next.at.x != here.at.x && next.at.y != here.at.y;
                queue.extend((cost <= most).then_some(Reverse((
                    cost,
                    diagonals + i32::from(is_diagonal),
                    next,
                    here,
                ))));
            }
        }
        routes
    }

    /// How many steps a small figure takes to each square, with nobody in its way.
    pub fn steps_from(&self, from: &[Square]) -> super::Counts<'a> {
        self.grid.spread(from, &[], i32::MAX, self.stops(), |square| self.treads(square))
    }

    /// Every place where a base of this size may stop, either way round.
    pub fn stops_for(&self, size: (i32, i32)) -> impl Iterator<Item = Patch> {
        let ways = move |at: Square| [Patch::new(at, size), Patch::new(at, size).turned()];
        let bases = self
            .grid
            .squares()
            .flat_map(move |at| ways(at).into_iter().take(if size.0 == size.1 { 1 } else { 2 }));
        bases.filter(|base| self.may_stop(*base))
    }

    /// The stop on or nearest to some squares, by counting (DPL-1, BIG-6, MOV-5).
    pub fn nearest_stop(&self, size: (i32, i32), to: &[Square]) -> Option<Patch> {
        let counts = self.grid.counts_from(to);
        let rank = |base: Patch| {
            let each = || base.squares().filter_map(|square| counts.to(square));
            let straight = to.iter().map(|to| (to.x - base.at.x).abs() + (to.y - base.at.y).abs()).min();
            Some((each().min()?, each().sum::<i32>(), straight, base))
        };
        self.stops_for(size).filter_map(rank).min().map(|(.., base)| base)
    }
}

impl Routes<'_> {
    fn index(&self, base: Patch) -> Option<usize> {
        let way =
            [self.start.size(), self.start.turned().size()].iter().position(|size| *size == base.size())?;
        Some(2 * self.walker.grid.index(base.at)? + way)
    }

    fn entry(&self, base: Patch) -> Option<(i32, Patch)> {
        self.reached[self.index(base)?]
    }

    /// From the start to there.
    pub fn path(&self, to: Patch) -> Vec<Patch> {
        let before =
            |base: &Patch| self.entry(*base).map(|(_, before)| before).filter(|before| before != base);
        let mut path: Vec<Patch> = std::iter::successors(Some(to), before).collect();
        path.reverse();
        path
    }

    /// Every place where it can stop but the start, with its cost.
    pub fn ends(&self) -> impl Iterator<Item = (Patch, i32)> {
        let elsewhere = self.walker.stops_for(self.start.size()).filter(|base| *base != self.start);
        elsewhere.filter_map(|base| Some((base, self.entry(base)?.0)))
    }
}
