//! The ways of overruling the program that every game has.

use super::{Context, Notice};
use crate::base::text::{capitalised, spaced};
use crate::base::{Refusal, Ruling, Seat};
use std::ops::RangeInclusive;

/// How the table ends a game that the rules have not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ConcededBy(Seat),
    DeclaredFor(Seat),
}

impl Ending {
    /// The winner, and the reason that the outcome keeps. The loser must agree.
    pub fn agreed<M: From<Notice>>(self, cx: &mut Context<M>) -> Ruling<(Seat, String)> {
        if let Ending::DeclaredFor(winner) = self {
            cx.needs_consent(winner.opponent(), "ends the game");
        }
        self.outcome(cx)
    }

    /// The same, for a game that asks for an approval of its own.
    pub fn outcome<M: From<Notice>>(self, cx: &Context<M>) -> Ruling<(Seat, String)> {
        match self {
            Ending::ConcededBy(side) => {
                cx.require_seat(side, "concede for its side")?;
                Ok((side.opponent(), format!("The {side} side concedes.")))
            }
            Ending::DeclaredFor(winner) => Ok((winner, "The table has declared it.".into())),
        }
    }
}

/// Sets a value by hand. `name` is what players call it.
pub fn set_number<M: From<Notice>>(
    name: &str,
    slot: &mut i32,
    number: i32,
    range: RangeInclusive<i32>,
    cx: &mut Context<M>,
) -> Ruling {
    let name = capitalised(spaced(name));
    if !range.contains(&number) {
        return Refusal::input(format!("{name} goes from {} to {}.", range.start(), range.end()));
    }
    cx.emit(Notice::ValueSet { name, before: *slot, after: number });
    *slot = number;
    Ok(())
}
