//! The game clock. It belongs to the session, so undo cannot touch it and the rules never read the time.

use crate::base::{Seat, record};
use crate::view::{Rich, Tone};
use std::collections::BTreeMap;

/// TRN-1.
const USUAL_MINUTES: u64 = 65;
const MINUTE: u64 = 60_000;

record! {
    /// Times are in milliseconds. A limit of 0 means that there is no clock.
    pub struct Clock {
        pub limit: u64,
        /// Time that was nobody's turn goes to the watch seat.
        pub used: BTreeMap<Seat, u64>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockAction {
    Toggle,
    Start,
    Pause,
    SetMinutes(i32),
    Off,
}

fn minutes(milliseconds: u64) -> String {
    format!("{}:{:02}", milliseconds / MINUTE, milliseconds / 1000 % 60)
}

impl Clock {
    fn total(&self) -> u64 {
        self.used.values().fold(0, |sum, used| sum.saturating_add(*used))
    }

    pub fn is_up(&self) -> bool {
        self.limit > 0 && self.total() >= self.limit
    }

    pub fn charge(&mut self, seat: Option<Seat>, milliseconds: u64) {
        let used = self.used.entry(seat.unwrap_or(Seat::Watch)).or_default();
        *used = used.saturating_add(milliseconds);
    }

    /// Returns whether the clock now runs, and what to log.
    pub fn adjust(&mut self, action: ClockAction, running: bool) -> (bool, String) {
        match action {
            ClockAction::Toggle => {
                self.adjust(if running { ClockAction::Pause } else { ClockAction::Start }, running)
            }
            ClockAction::Start => {
                if self.limit == 0 {
                    self.limit = USUAL_MINUTES * MINUTE;
                }
                (
                    true,
                    format!(
                        "The clock runs, with {} left.",
                        minutes(self.limit.saturating_sub(self.total()))
                    ),
                )
            }
            ClockAction::Pause => (false, "The clock is paused.".into()),
            ClockAction::SetMinutes(limit) => {
                self.limit = limit as u64 * MINUTE;
                (running, format!("The game may last {}.", minutes(self.limit)))
            }
            ClockAction::Off => {
                *self = Clock::default();
                (false, "The clock is put away.".into())
            }
        }
    }

    /// The time left, and what each side has used.
    pub fn face(&self, running: bool, sides: [Seat; 2]) -> Rich {
        if self.limit == 0 {
            return Rich::new();
        }
        let mut face: Rich = sides
            .map(|side| {
                Tone::Side(side).of(format!(
                    " {} {}",
                    side.title(),
                    minutes(self.used.get(&side).copied().unwrap_or(0))
                ))
            })
            .into();
        face.push(match self.limit.checked_sub(self.total()).filter(|left| *left > 0) {
            None => Tone::Bad.of("  TIME IS UP "),
            Some(left) if running => Tone::Strong.of(format!("  {} left ", minutes(left))),
            Some(left) => Tone::Warning.of(format!("  {} paused ", minutes(left))),
        });
        face
    }
}

/// When a command is entered.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// Seconds since 1970.
    pub at: u64,
    /// The game clock's reading, if it is running.
    pub running: Option<Clock>,
    /// Seats are playing from screens of their own.
    pub hosted: bool,
}
