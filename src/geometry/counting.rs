//! Adjacency, counting spaces and control (ADJ, CNT, CTL).

use super::{Grid, Ground, Line, Square, SquareSet};
use std::collections::VecDeque;

/// How far each square is from somewhere.
pub struct Counts<'a> {
    grid: &'a Grid,
    steps: Vec<Option<i32>>,
}

impl Counts<'_> {
    pub fn to(&self, square: Square) -> Option<i32> {
        self.steps[self.grid.index(square)?]
    }
}

/// What it takes to control something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// CTL-1.
    OnOrBeside,
    /// CTL-2.
    Inside,
}

impl Grid {
    /// The count stops at `most`. It passes no blocking square but those at its ends (CNT-3) or round a spire there.
    fn count(&self, from: &[Square], to: &[Square], most: i32) -> Counts<'_> {
        let ends = || from.iter().chain(to).copied();
        let spires = ends().filter(|end| self.is_spire(*end));
        let spared: SquareSet =
            ends().chain(spires.flat_map(|end| Square::SIDES.map(|side| end.step(side)))).collect();
        let is_open = |square: Square| match self.ground(square) {
            Ground::Off => false,
            Ground::Blocking => spared.contains(square),
            _ => true,
        };
        self.spread(from, to, most, Line::Blocking, is_open)
    }

    /// Outward from some squares, over those that are open, and across no line that `stops` it.
    pub(super) fn spread(
        &self,
        from: &[Square],
        to: &[Square],
        most: i32,
        stops: Line,
        is_open: impl Fn(Square) -> bool + Copy,
    ) -> Counts<'_> {
        let mut steps = vec![None; self.bounds().area() as usize];
        let mut queue: VecDeque<(Square, i32)> = VecDeque::new();
        for (start, index) in from.iter().filter_map(|start| Some((*start, self.index(*start)?))) {
            steps[index] = Some(0);
            queue.push_back((start, 0));
        }
        while let Some((here, count)) =
            queue.pop_front().filter(|(here, count)| *count < most && !to.contains(here))
        {
            for next in Square::AROUND.map(|way| here.step(way)) {
                let Some(index) = self.index(next).filter(|index| steps[*index].is_none()) else { continue };
                if is_open(next) && self.joins(here, next, stops, is_open) {
                    steps[index] = Some(count + 1);
                    queue.push_back((next, count + 1));
                }
            }
        }
        Counts { grid: self, steps }
    }

    /// To every square that a count can reach, from the nearest of these.
    pub fn counts_from(&self, from: &[Square]) -> Counts<'_> {
        self.count(from, &[], i32::MAX)
    }

    /// Between the nearest squares of two things (CNT-1, ADJ-6), if that is at most `most`.
    pub fn distance_up_to(&self, from: &[Square], to: &[Square], most: i32) -> Option<i32> {
        from.iter().any(|start| to.iter().any(|end| start.gap(*end) <= most)).then_some(())?;
        let counts = self.count(from, to, most);
        to.iter().filter_map(|end| counts.to(*end)).min()
    }

    pub fn distance(&self, from: &[Square], to: &[Square]) -> Option<i32> {
        self.distance_up_to(from, to, i32::MAX)
    }

    /// Which of two sides controls a thing, given the squares that each side's figures are on.
    pub fn controller(&self, thing: &[Square], control: Control, sides: [&[Square]; 2]) -> Option<usize> {
        let reach = i32::from(control == Control::OnOrBeside);
        match sides.map(|side| self.distance_up_to(thing, side, reach).is_some()) {
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => None,
        }
    }
}
