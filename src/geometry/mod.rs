//! Squares, edges and terrain: what is adjacent, how far, in sight, and how a figure gets there.
//!
//! Nothing here knows of cards or turns. Comments cite the ids of `docs/rule-ids.md`.

mod counting;
mod grid;
mod paths;
mod sight;
mod square;

pub use counting::{Control, Counts};
pub use grid::{Grid, Ground, Line};
pub use paths::{Crowd, Gait, Pace, Walker};
pub use sight::{Body, Sight};
pub use square::{Edge, MAX_SIDE, Patch, Square, SquareSet};
