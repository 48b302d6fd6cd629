//! A board as it stands: the terrain of each square, and the line on each edge.

use super::{Edge, MAX_SIDE, Patch, Square};
use crate::base::keywords;

keywords! {
    pub enum Ground {
        Off = "off",
        Plain = "plain",
        Difficult = "difficult",
        Impassable = "impassable",
        Blocking = "blocking",
    }
}

keywords! {
    /// Each stops all that the one before it does.
    pub enum Line {
        Open = "open",
        Impassable = "impassable",
        Blocking = "blocking",
        // A closed one.
        Door = "door",
        Wall = "wall",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    ground: Ground,
    above: Line,
    left: Line,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    width: i32,
    height: i32,
    cells: Vec<Cell>,
    /// TER-6.
    pub shields: Vec<Square>,
}

impl Grid {
    /// Every square starts off the map.
    pub fn new(width: usize, height: usize) -> Grid {
        let [width, height] = [width, height].map(|side| side.min(MAX_SIDE as usize));
        let cells = vec![Cell::default(); width * height];
        Grid { width: width as i32, height: height as i32, cells, shields: Vec::new() }
    }

    pub fn bounds(&self) -> Patch {
        Patch::new(Square::default(), (self.width, self.height))
    }

    /// Those on the map.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.bounds().squares().filter(|square| self.has(*square))
    }

    pub(super) fn index(&self, square: Square) -> Option<usize> {
        self.bounds().covers(square).then(|| (square.y * self.width + square.x) as usize)
    }

    fn cell(&self, square: Square) -> Cell {
        self.index(square).map_or(Cell::default(), |index| self.cells[index])
    }

    pub fn ground(&self, square: Square) -> Ground {
        self.cell(square).ground
    }

    pub fn has(&self, square: Square) -> bool {
        self.ground(square) != Ground::Off
    }

    pub fn set_ground(&mut self, square: Square, ground: Ground) {
        if let Some(index) = self.index(square) {
            self.cells[index].ground = ground;
        }
    }

    /// The outline of the map is a wall (BRD-2), unless a door stands in it.
    pub fn line(&self, edge: Edge) -> Line {
        let cell = self.cell(edge.after);
        let drawn = if edge.is_level { cell.above } else { cell.left };
        match edge.squares().map(|square| self.has(square)) {
            [true, true] => drawn,
            [false, false] => Line::Open,
            _ if drawn == Line::Door => drawn,
            _ => Line::Wall,
        }
    }

    pub fn set_line(&mut self, edge: Edge, line: Line) {
        if let Some(index) = self.index(edge.after) {
            let cell = &mut self.cells[index];
            *(if edge.is_level { &mut cell.above } else { &mut cell.left }) = line;
        }
    }

    /// The same board, with nothing kept of what lies off the map, not even how far that went.
    pub fn without_unseen_lines(&self) -> Grid {
        // One more each way, for a door in the outline.
        let (width, height) = self
            .squares()
            .fold((0, 0), |(width, height), square| (width.max(square.x + 2), height.max(square.y + 2)));
        let mut seen = Grid::new(width.min(self.width) as usize, height.min(self.height) as usize);
        for square in seen.bounds().squares() {
            seen.set_ground(square, self.ground(square));
            [true, false]
                .map(|is_level| Edge { after: square, is_level })
                .into_iter()
                .for_each(|edge| seen.set_line(edge, self.line(edge)));
        }
        seen.shields = self.shields.iter().copied().filter(|square| self.has(*square)).collect();
        seen
    }

    /// Whether two neighbours are joined, by an edge or by either way round a corner (ADJ-3, MOV-2). `stops` is the
    /// least line that parts them, and `is_open` says which squares the way round may touch.
    pub(super) fn joins(
        &self,
        from: Square,
        to: Square,
        stops: Line,
        is_open: impl Fn(Square) -> bool,
    ) -> bool {
        let crosses = |first: Square, second: Square| self.line(Edge::between(first, second)) < stops;
        if from.x == to.x || from.y == to.y {
            return crosses(from, to);
        }
        let corners = [Square::new(from.x, to.y), Square::new(to.x, from.y)];
        corners.into_iter().any(|corner| is_open(corner) && crosses(from, corner) && crosses(corner, to))
    }

    /// TER-7.
    pub(super) fn is_spire(&self, square: Square) -> bool {
        let is_shut = |side: &(i32, i32)| {
            let next = square.step(*side);
            self.ground(next) == Ground::Blocking || self.line(Edge::between(square, next)) == Line::Wall
        };
        self.has(square) && Square::SIDES.iter().all(is_shut)
    }
}
