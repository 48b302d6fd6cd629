//! What the board tells the table, besides events.

use super::Fare;
use crate::base::Seat;
use crate::content::maps::Colour;
use crate::geometry::{Edge, Ground, Line, Square};

/// Figures go by their titles.
#[derive(Clone, Debug)]
pub enum Notice {
    Switched(bool),
    ZonesChosen {
        side: Seat,
        colour: Colour,
        other: Colour,
    },
    LeftOff(String),
    Halted(String),
    PointsSpent {
        figure: String,
        cost: i32,
        fare: Fare,
    },
    DoorSet {
        door: String,
        is_open: bool,
    },
    PartLaid(String),
    Doubt(String),
    LineSet(Edge, Line),
    GroundSet(Square, Ground),
    /// It comes from nowhere if it is added, and goes nowhere if it is removed.
    TokenShifted {
        name: String,
        from: Option<Square>,
        to: Option<Square>,
    },
}
