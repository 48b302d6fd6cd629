//! Line of sight, in integers (LOS).
//!
//! Sight is a clear triangle from a corner of the viewer's square to a side of the target's (LOS-11). A triangle is
//! tested a row at a time, against one word of bits for each kind of obstacle. For a side that stands upright, the
//! same is done on the board's mirror image, in which rows and columns have changed places.

use super::{Edge, Grid, Ground, Line, Patch, Square, SquareSet};

/// What stops sight, on a board or on its mirror image.
#[derive(Default)]
struct Obstacles {
    /// Off the map, blocking, or under a shield.
    solid: SquareSet,
    figures: SquareSet,
    /// The squares that have a barrier above them, and to their left.
    above: SquareSet,
    left: SquareSet,
}

/// A figure, or an empty square, that looks or is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub base: Patch,
    /// No figure blocks sight to or from it (MAS-5), or only from it.
    pub is_massive: bool,
    pub sees_past: bool,
}

impl From<Square> for Body {
    fn from(square: Square) -> Body {
        Body { base: square.into(), is_massive: false, sees_past: false }
    }
}

/// One end of a line of sight, which is never in the way.
#[derive(Clone, Copy)]
struct End {
    base: Patch,
    square: Square,
    is_spire: bool,
}

pub struct Sight {
    grid: Grid,
    upright: Obstacles,
    mirrored: Obstacles,
    spires: SquareSet,
}

fn mirror(square: Square) -> Square {
    Square::new(square.y, square.x)
}

/// The bits from `first` up to, but not including, `end`.
fn span(first: i32, end: i32) -> u64 {
    (1_u64 << end.clamp(0, 63)) - (1 << first.clamp(0, end.clamp(0, 63)))
}

impl End {
    fn mirrored(self) -> End {
        End {
            base: Patch { at: mirror(self.base.at), ..self.base.turned() },
            square: mirror(self.square),
            ..self
        }
    }

    fn base_in(self, row: i32) -> u64 {
        let Patch { at, width, height } = self.base;
        if (at.y..at.y + height).contains(&row) { span(at.x, at.x + width) } else { 0 }
    }

    /// The terrain that does not count: its own square (MOB-2, TER-6), and the sides of a spire (TER-7).
    fn spared_in(self, row: i32) -> u64 {
        let reach = i32::from(self.is_spire) - (row - self.square.y).abs();
        span(self.square.x - reach, self.square.x + reach + 1)
    }
}

impl Obstacles {
    fn are_open(&self, row: i32, squares: u64, [viewer, target]: &[End; 2]) -> bool {
        let solid = self.solid.row(row) & squares;
        solid == 0 || solid & !(viewer.spared_in(row) | target.spared_in(row)) == 0
    }

    fn are_empty(&self, row: i32, squares: u64, [viewer, target]: &[End; 2]) -> bool {
        let figures = self.figures.row(row) & squares;
        figures == 0 || figures & !(viewer.base_in(row) | target.base_in(row)) == 0
    }

    /// Whether the viewer can lean round its corner into the square `into`, one way or the other (LOS-5, LOS-10).
    fn leans(&self, corner: Square, into: Square, ends: &[End; 2]) -> bool {
        let ring = [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|way| corner.step(way));
        let start = ring.iter().position(|square| *square == ends[0].square).unwrap_or(0);
        let goes = |turn: usize| {
            let mut here = start;
            while ring[here] != into {
                let next = (here + turn) % 4;
                let edge = Edge::between(ring[here], ring[next]);
                let is_barred = if edge.is_level { &self.above } else { &self.left }.contains(edge.after);
                if is_barred || !self.are_open(ring[next].y, span(ring[next].x, ring[next].x + 1), ends) {
                    return false;
                }
                here = next;
            }
            true
        };
        goes(1) || goes(3)
    }

    /// Whether the inside of the triangle from `corner` to the top of the square `side` touches nothing.
    fn is_clear(&self, corner: Square, side: Square, ends: &[End; 2]) -> bool {
        let (rows, across) = ((side.y - corner.y).abs(), side.x - corner.x);
        let is_down = side.y > corner.y;
        // The columns that the triangle spans on each line: the first, and the one after the last.
        let columns = |depth: i32| {
            (
                corner.x + (across * depth).div_euclid(rows),
                corner.x - (-(across + 1) * depth).div_euclid(rows),
            )
        };
        let mut far = (side.x, side.x + 1);
        // From the wide end, which is the likelier to be blocked.
        for depth in (0..rows).rev() {
            let near = columns(depth);
            let (first, end) = (near.0.min(far.0), near.1.max(far.1));
            let line = if is_down { corner.y + depth } else { corner.y - depth };
            let (row, squares) = (line - i32::from(!is_down), span(first, end));
            let barriers =
                self.left.row(row) & squares & squares << 1 | self.above.row(line) & span(near.0, near.1);
            if barriers != 0 || !self.are_open(row, squares, ends) || !self.are_empty(row, squares, ends) {
                return false;
            }
            far = near;
        }
        true
    }

    /// Tries each corner of the viewer against the top and the bottom of the target.
    fn has_a_triangle(&self, ends: &[End; 2]) -> bool {
        let [from, to] = [ends[0].square, ends[1].square];
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(|way| {
            let corner = from.step(way);
            [to, to.step((0, 1))].into_iter().any(|side| {
                // LOS-6.
                let faces_the_viewer = (side == to) == (corner.y < side.y);
                let into = corner.step((-i32::from(side.x < corner.x), -i32::from(side.y < corner.y)));
                side.y != corner.y
                    && !(faces_the_viewer && self.above.contains(side))
                    && self.is_clear(corner, side, ends)
                    && self.leans(corner, into, ends)
            })
        })
    }
}

impl Sight {
    /// `figures` are the bases that block it.
    pub fn new(grid: &Grid, figures: impl IntoIterator<Item = Patch>) -> Sight {
        let (mut upright, mut mirrored) = (Obstacles::default(), Obstacles::default());
        let bounds = grid.bounds();
        for square in Patch::new(bounds.at, (bounds.width + 1, bounds.height + 1)).squares() {
            if matches!(grid.ground(square), Ground::Off | Ground::Blocking) || grid.shields.contains(&square)
            {
                upright.solid.insert(square);
                mirrored.solid.insert(mirror(square));
            }
            if grid.line(Edge { after: square, is_level: true }) >= Line::Blocking {
                upright.above.insert(square);
                mirrored.left.insert(mirror(square));
            }
            if grid.line(Edge { after: square, is_level: false }) >= Line::Blocking {
                upright.left.insert(square);
                mirrored.above.insert(mirror(square));
            }
        }
        for square in figures.into_iter().flat_map(Patch::squares) {
            upright.figures.insert(square);
            mirrored.figures.insert(mirror(square));
        }
        Sight {
            grid: grid.clone(),
            upright,
            mirrored,
            spires: grid.squares().filter(|square| grid.is_spire(*square)).collect(),
        }
    }

    /// Whether any square of the viewer sees one square of the target (BIG-7).
    pub fn sees_square(&self, viewer: Body, target: Body, aim: Square) -> bool {
        let end = |base: Patch, square: Square| End { base, square, is_spire: self.spires.contains(square) };
        // One that looks past figures counts them all as its own base.
        let looks_past = viewer.sees_past || viewer.is_massive || target.is_massive;
        let own = if looks_past { self.grid.bounds() } else { viewer.base };
        let sees = |from: Square| {
            let ends = [end(own, from), end(target.base, aim)];
            self.upright.has_a_triangle(&ends)
                || self.mirrored.has_a_triangle(&ends.map(End::mirrored))
                // LOS-8.
                || from.gap(aim) <= 1 && self.grid.distance_up_to(&[from], &[aim], 1).is_some()
        };
        self.grid.has(aim) && viewer.base.squares().filter(|from| self.grid.has(*from)).any(sees)
    }

    pub fn sees(&self, viewer: Body, target: Body) -> bool {
        target.base.squares().any(|aim| self.sees_square(viewer, target, aim))
    }
}
