//! The deployment zones, as a small map.

use crate::base::Seat;
use crate::legion::Legion;
use crate::view::{Rich, Tone};

const TABLE: (i32, i32) = (12, 6);

impl Legion {
    /// The table from blue's edge, a range band to two columns.
    pub(super) fn zone_map(&self) -> Vec<Rich> {
        let Some(card) = self.battle_cards().find(|card| !card.zones.is_empty()) else { return Vec::new() };
        let is_blue = |x: i32, y: i32| {
            card.zones
                .iter()
                .any(|(left, right, near, far)| (*left..*right).contains(&x) && (*near..*far).contains(&y))
        };
        let cell = |x: i32, y: i32| match (
            is_blue(x, y),
            is_blue(TABLE.0 - 1 - x, if card.mirrored { y } else { TABLE.1 - 1 - y }),
        ) {
            (true, _) => Tone::Side(Seat::Blue).of("B "),
            (_, true) => Tone::Side(Seat::Red).of("R "),
            _ => Tone::Muted.of("· "),
        };
        let edge = |y: i32| {
            Tone::Muted.of(if y == 0 {
                " blue's edge"
            } else if y == TABLE.1 - 1 {
                " red's edge"
            } else {
                ""
            })
        };
        (0..TABLE.1).rev().map(|y| (0..TABLE.0).map(|x| cell(x, y)).chain([edge(y)]).collect()).collect()
    }
}
