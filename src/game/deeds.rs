//! What a review counts, whichever game it comes from.

use super::account::GameEvent;
use crate::base::Id;
use crate::{assault, legion};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    /// `rolled` is the damage that it came to, even past the target's Health.
    Attack { attacker: Id, target: Id, rolled: i32, expected: Option<f64> },
    /// As much as the figure had Health for.
    Damage { to: Id, by: Option<Id>, suffered: i32 },
}

impl GameEvent {
    pub fn deed(&self) -> Option<Deed> {
        Some(match self {
            GameEvent::Assault(assault::Event::AttackResolved(record)) => Deed::Attack {
                attacker: record.attacker.0,
                target: record.target.0,
                rolled: record.verdict.damage.unwrap_or(0),
                // Such a miss owes nothing to the dice.
                expected: record.expected.filter(|_| !record.verdict.out_of_reach && !record.verdict.foiled),
            },
            GameEvent::Assault(assault::Event::Damaged { figure, suffered, cause, .. }) => {
                Deed::Damage { to: figure.0, by: cause.figure(), suffered: *suffered }
            }
            GameEvent::Legion(legion::Event::AttackResolved(record)) => Deed::Attack {
                attacker: record.attacker.as_ref()?.0,
                target: record.target.0,
                rolled: record.verdict.wounds.unwrap_or(0),
                expected: record.expected,
            },
            GameEvent::Legion(legion::Event::Wounded { unit, suffered, cause, .. }) => {
                Deed::Damage { to: unit.0, by: cause.unit(), suffered: *suffered }
            }
            _ => return None,
        })
    }
}
