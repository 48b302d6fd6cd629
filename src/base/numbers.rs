//! Numbers as players type them.

use super::{MAX_AMOUNT, Refusal, Ruling};
use std::num::IntErrorKind;

/// Reads a whole number from `least` to the limit.
pub fn number(word: &str, least: i32) -> Ruling<i32> {
    number_up_to(word, least, MAX_AMOUNT)
}

pub fn number_up_to(word: &str, least: i32, most: i32) -> Ruling<i32> {
    let out_of_range =
        || Refusal::input(format!("{word} is out of range: give a number from {least} to {most}."));
    match word.replace('−', "-").parse::<i32>() {
        Ok(value) if (least..=most).contains(&value) => Ok(value),
        Ok(_) => out_of_range(),
        Err(error) if matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
            out_of_range()
        }
        Err(_) => Refusal::input(format!("\"{word}\" is not a whole number.")),
    }
}
