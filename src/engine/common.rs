//! Commands that several kinds of game have. Sharing their entries keeps their keys and words the same.

use super::Topic::{Attacks, Round, Table};
use super::{Call, Spec, spec};
use crate::base::text::capitalised;
use crate::base::{Refusal, Ruling, Seat};
use std::ops::RangeInclusive;

pub const ACTIVATE: Spec =
    spec(Round, "v", "activate", "{group}", "Start an activation, ending the one before");
pub const DONE: Spec =
    spec(Round, "enter", "done", "", "Close the open question, or else end the activation");
pub const ANSWER: Spec = spec(Round, "", "answer", "{text}", "Answer the open question");
pub const NEXT: Spec = spec(Round, "n", "next", "", "End the round, even with groups still ready");
pub const SET: Spec =
    spec(Table, "=", "set", "{value}", "Set a value by hand: set round 3, set health FIGURE 9");
pub const CONCEDE: Spec = spec(Table, "", "concede", "{side}", "Give the game up");
pub const END: Spec = spec(Table, "", "end", "{side}", "Declare the winner");
pub const FACE: Spec =
    spec(Attacks, "", "face", "{face}", "Enter the faces of the next real dice, by their numbers");
pub const ROLLED: Spec =
    spec(Attacks, "", "rolled", "{totals}", "Enter the totals on real dice, each as SYMBOL=N");
pub const ROLL: Spec = spec(Attacks, "", "roll", "", "Let Holotable roll");
pub const ABANDON: Spec = spec(Attacks, "", "abandon", "", "Drop what is being rolled for, leaving no trace");

/// Carries out the rest of `set VALUE N`.
pub fn set_number(value: &str, slot: &mut i32, range: RangeInclusive<i32>, call: &mut Call) -> Ruling {
    let (name, number) = (capitalised(value.replace('-', " ")), call.words.change()?);
    if !range.contains(&number) {
        return Refusal::input(format!("{name} goes from {} to {}.", range.start(), range.end()));
    }
    call.say(format!("{name} set from {slot} to {number}."));
    *slot = number;
    Ok(())
}

/// Reads the rest of `concede SIDE`, as the winner and why.
pub fn concession(sides: [Seat; 2], call: &mut Call) -> Ruling<(Seat, String)> {
    let side = call.words.seat(sides)?;
    call.own(side, "concede for its side")?;
    Ok((side.opponent(), format!("The {side} side concedes.")))
}

/// Reads the rest of `end SIDE`, as the winner and why. The loser must agree.
pub fn declaration(sides: [Seat; 2], call: &mut Call) -> Ruling<(Seat, String)> {
    let winner = call.words.seat(sides)?;
    call.needs_consent(winner.opponent(), "ends the game");
    Ok((winner, "The table has declared it.".into()))
}
