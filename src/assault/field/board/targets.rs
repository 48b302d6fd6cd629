//! What an attack can hit, and from how far (CNT-4, CNT-5, BIG-7).

use super::Survey;
use crate::base::Id;
use crate::base::text::only_if;
use crate::geometry::{Body, Square};

/// The best square of a target to attack.
#[derive(Clone, Debug)]
pub struct Aim {
    pub square: Square,
    /// `None` where no count gets there.
    pub range: Option<i32>,
    /// Why the attack cannot be made.
    pub bar: Option<String>,
}

impl Survey<'_> {
    /// `reach` is how far a melee attack goes, and `None` for a ranged one.
    pub fn aim(&self, attacker: Id, target: Id, reach: Option<i32>) -> Option<Aim> {
        let (viewer, door) = (self.body(attacker)?, self.door_of(target));
        let (own, other) =
            (&self.field.present_or_fallen(attacker)?.title, &self.field.present_or_fallen(target)?.title);
        let squares: Vec<(Body, Square)> = match door {
            Some(door) => {
                if let Some(square) = door.squares().into_iter().find(|square| viewer.base.covers(*square)) {
                    return Some(Aim { square, range: Some(1), bar: None });
                }
                door.squares().into_iter().map(|square| (square.into(), square)).collect()
            }
            None => {
                self.body(target).map(|body| body.base.squares().map(|square| (body, square)).collect())?
            }
        };
        let from: Vec<Square> = viewer.base.squares().collect();
        let aim = |(body, square): (Body, Square)| {
            let range = self.grid().distance(&from, &[square]);
            let is_empty = door.is_none_or(|door| self.squares_of_door(door).contains(&square));
            let bar = match (range, reach) {
                (Some(..=1), _) if door.is_none() => None,
                (_, Some(..=1)) => Some(format!("{other} is not adjacent to {own}.")),
                (Some(range), Some(reach)) if range > reach => {
                    Some(format!("{other} is {range} away, and Reach goes {reach}."))
                }
                _ if !is_empty || !self.sight().sees_square(viewer, body, square) => {
                    // Some cards let an attack past figures, and are played once it is declared.
                    let is_only_figures =
                        self.sight().sees_square(Body { sees_past: true, ..viewer }, body, square);
                    Some(format!(
                        "{own} has no line of sight to {other}{}.",
                        only_if(is_only_figures, ": a figure is in the way")
                    ))
                }
                (None, _) => Some(format!("No count of spaces gets from {own} to {other}.")),
                _ => None,
            };
            Aim { square, range, bar }
        };
        squares.into_iter().map(aim).min_by_key(|aim| (aim.bar.is_some(), aim.range.unwrap_or(i32::MAX)))
    }
}
