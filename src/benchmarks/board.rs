//! Lines of sight on a large map.

use super::Outcome;
use crate::content::Library;
use crate::geometry::{Grid, Ground, Sight, Square};

/// Lothal Wastes, with no figure on it.
pub struct Wastes {
    grid: Grid,
    /// Those that a figure could stand on.
    squares: Vec<Square>,
}

impl Wastes {
    pub fn new() -> Outcome<Wastes> {
        let grid = Library::shipped().map("lothal-wastes").ok_or("the map is not shipped")?.grid(|_| false);
        let squares = grid.squares().filter(|square| grid.ground(*square) < Ground::Impassable).collect();
        Ok(Wastes { grid, squares })
    }

    /// For each ordered pair of squares, whether the first sees the second. Nothing is kept between calls.
    pub fn all_pairs(&self) -> Vec<bool> {
        let sight = Sight::new(&self.grid, []);
        let pairs = self.squares.iter().flat_map(|from| self.squares.iter().map(move |to| (*from, *to)));
        pairs.filter(|(from, to)| from != to).map(|(from, to)| sight.sees(from.into(), to.into())).collect()
    }
}
