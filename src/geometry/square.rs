//! Places on a board, and their names: `c7` for a square, `c7:d8` for a patch and `c7/c8` for an edge.

use crate::base::tracked::tracked_whole;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A row of squares, and of the lines around them, fits in one word.
pub const MAX_SIDE: i32 = 60;

/// Lets files and saves hold a place by its name.
macro_rules! stored_by_name {
    ($($type:ty),*) => {$(
        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(name: String) -> Result<$type, String> {
                name.parse()
            }
        }

        impl From<$type> for String {
            fn from(place: $type) -> String {
                place.to_string()
            }
        }

        tracked_whole!($type);
    )*};
}

stored_by_name!(Square, Patch, Edge);

/// BRD-1. Counted from 0 at the top left. They sort as they are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Square {
    pub y: i32,
    pub x: i32,
}

impl Square {
    pub const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
    pub const AROUND: [(i32, i32); 8] =
        [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

    pub const fn new(x: i32, y: i32) -> Square {
        Square { x, y }
    }

    pub fn step(self, (right, down): (i32, i32)) -> Square {
        Square::new(self.x + right, self.y + down)
    }

    /// The steps between two squares on an open floor, which no count can be below.
    pub fn gap(self, other: Square) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn column_name(x: i32) -> String {
        let letter = |index: i32| char::from(b'a' + index.rem_euclid(26) as u8);
        (x >= 26).then(|| letter(x / 26 - 1)).into_iter().chain([letter(x)]).collect()
    }

    /// One or two small letters.
    pub fn column_named(letters: &str) -> Option<i32> {
        let is_name =
            (1..=2).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_lowercase());
        is_name.then(|| letters.bytes().fold(0, |sum, byte| sum * 26 + i32::from(byte - b'a') + 1) - 1)
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(name: &str) -> Result<Square, String> {
        let small = name.trim().to_ascii_lowercase();
        let (letters, digits) = small.split_at(small.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        match (Square::column_named(letters), digits.parse::<i32>()) {
            (Some(x @ ..MAX_SIDE), Ok(row @ 1..=MAX_SIDE)) => Ok(Square::new(x, row - 1)),
            (Some(_), Ok(_)) => Err(format!(
                "\"{name}\" is on no map: squares go from a1 to {}.",
                Square::new(MAX_SIDE - 1, MAX_SIDE - 1)
            )),
            _ => Err(format!("\"{name}\" is not a square. Write its column and then its row, as in c7.")),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Square::column_name(self.x), self.y + 1)
    }
}

/// A rectangle of squares, such as a figure's base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Patch {
    /// Its top left.
    pub at: Square,
    pub width: i32,
    pub height: i32,
}

impl From<Square> for Patch {
    fn from(at: Square) -> Patch {
        Patch { at, width: 1, height: 1 }
    }
}

impl Patch {
    pub fn new(at: Square, (width, height): (i32, i32)) -> Patch {
        Patch { at, width, height }
    }

    pub fn size(self) -> (i32, i32) {
        (self.width, self.height)
    }

    pub fn area(self) -> i32 {
        self.width * self.height
    }

    /// Its bottom right.
    pub fn last(self) -> Square {
        self.at.step((self.width - 1, self.height - 1))
    }

    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.height).flat_map(move |down| (0..self.width).map(move |right| self.at.step((right, down))))
    }

    pub fn covers(self, square: Square) -> bool {
        (0..self.width).contains(&(square.x - self.at.x))
            && (0..self.height).contains(&(square.y - self.at.y))
    }

    /// As [`Square::gap`], between their nearest squares.
    pub fn gap(self, other: Patch) -> i32 {
        let across = (other.at.x - self.last().x).max(self.at.x - other.last().x);
        across.max(other.at.y - self.last().y).max(self.at.y - other.last().y).max(0)
    }

    /// The least that covers both.
    pub fn around(self, other: Patch) -> Patch {
        let at = Square::new(self.at.x.min(other.at.x), self.at.y.min(other.at.y));
        Patch::new(
            at,
            (self.last().x.max(other.last().x) - at.x + 1, self.last().y.max(other.last().y) - at.y + 1),
        )
    }

    pub fn turned(self) -> Patch {
        Patch::new(self.at, (self.height, self.width))
    }
}

impl FromStr for Patch {
    type Err = String;

    fn from_str(name: &str) -> Result<Patch, String> {
        let (first, second) = name.split_once(':').unwrap_or((name, name));
        let (first, second): (Square, Square) = (first.parse()?, second.parse()?);
        Ok(Patch::from(first).around(second.into()))
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.area() == 1 { self.at.fmt(f) } else { write!(f, "{}:{}", self.at, self.last()) }
    }
}

/// What two squares share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Edge {
    /// The square below it, or to its right.
    pub after: Square,
    pub is_level: bool,
}

impl Edge {
    /// For two squares that are side by side.
    pub fn between(first: Square, second: Square) -> Edge {
        Edge { after: first.max(second), is_level: first.x == second.x }
    }

    pub fn squares(self) -> [Square; 2] {
        [self.after.step(if self.is_level { (0, -1) } else { (-1, 0) }), self.after]
    }
}

impl FromStr for Edge {
    type Err = String;

    fn from_str(name: &str) -> Result<Edge, String> {
        let fault = || format!("\"{name}\" is not an edge. Name the two squares that share it, as in c7/c8.");
        let (first, second) = name.split_once('/').ok_or_else(fault)?;
        let (first, second): (Square, Square) = (first.parse()?, second.parse()?);
        let is_shared = Square::SIDES.iter().any(|side| first.step(*side) == second);
        is_shared.then(|| Edge::between(first, second)).ok_or_else(fault)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.squares();
        write!(f, "{first}/{second}")
    }
}

/// A bit for each square. One that is on no map is never in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareSet([u64; 64]);

impl Default for SquareSet {
    fn default() -> SquareSet {
        SquareSet([0; 64])
    }
}

impl SquareSet {
    fn has_room_for(square: Square) -> bool {
        (0..=MAX_SIDE).contains(&square.x) && (0..=MAX_SIDE).contains(&square.y)
    }

    pub fn insert(&mut self, square: Square) {
        if SquareSet::has_room_for(square) {
            self.0[square.y as usize] |= 1 << square.x;
        }
    }

    pub fn contains(&self, square: Square) -> bool {
        SquareSet::has_room_for(square) && self.row(square.y) >> square.x & 1 == 1
    }

    pub fn meets(&self, patch: Patch) -> bool {
        patch.squares().any(|square| self.contains(square))
    }

    pub(super) fn row(&self, y: i32) -> u64 {
        self.0[y as usize % 64]
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        let mut set = SquareSet::default();
        set.extend(squares);
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brd_1_names_read_back_as_they_are_written() {
        for (name, x, y) in [("a1", 0, 0), ("c7", 2, 6), ("z9", 25, 8), ("aa1", 26, 0), ("bh60", 59, 59)] {
            assert_eq!((name.parse(), Square::new(x, y).to_string()), (Ok(Square::new(x, y)), name.into()));
        }
        assert_eq!(" C7 ".parse(), Ok(Square::new(2, 6)));
        assert_eq!("d8:c7".parse::<Patch>().unwrap().to_string(), "c7:d8");
        assert_eq!("c8/c7".parse::<Edge>().unwrap().to_string(), "c7/c8");
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["", "c", "7", "7c", "c0", "c61", "bi1", "aaa1", "é1", "c-1", "c7x", "c99999999999"] {
            assert!(name.parse::<Square>().unwrap_err().contains(&format!("\"{name}\"")), "{name}");
        }
        for name in ["c7", "c7/c7", "c7/d8", "c7/c9"] {
            assert!(name.parse::<Edge>().unwrap_err().contains("not an edge"), "{name}");
        }
    }
}
