//! Commands that were written for a mission's outline, and now meet its script.

use super::{Action, Mission, Notice};
use crate::assault::Context;
use crate::base::{Ruling, Seat};
use crate::engine::{Ending, Flow};

/// An outline had one id for all its doors.
pub const ANY_DOOR: &str = "door";

/// An answer may open more questions.
const MOST_SKIPPED: usize = 100;

impl Mission {
    /// A list of commands cannot see what the script has done, or what it asks.
    pub(super) fn is_lenient(&self, cx: &Context) -> bool {
        self.script.is_adapted() && !cx.actor.at_dashboard && cx.actor.seat.is_none()
    }

    /// Gets past the questions that an outline did not ask, so that play can move on.
    pub(super) fn catch_up(&mut self, cx: &mut Context) -> Ruling {
        if !self.is_lenient(cx) || self.script.outline || !self.is_asking() {
            return Ok(());
        }
        cx.emit(Notice::QuestionsSkipped);
        for _ in 0..MOST_SKIPPED {
            if !self.is_asking() {
                break;
            }
            self.apply_answer(None, cx)?;
            self.advance(cx)?;
        }
        Ok(())
    }

    /// Whether it only declares the ending that the script has already seen.
    pub(super) fn is_late_ending(&self, action: &Action, cx: &Context) -> bool {
        let Some(outcome) = self.outcome.as_ref().filter(|_| self.is_lenient(cx) && !cx.forced) else {
            return false;
        };
        match action {
            Action::Done(None) => true,
            Action::End(Ending::DeclaredFor(side)) => *side == outcome.winner,
            Action::ReportEvent(id) => self.script.events.iter().any(|event| {
                event.id == *id && event.ending().is_some_and(|(side, _)| side == outcome.winner)
            }),
            _ => false,
        }
    }

    fn is_asking(&self) -> bool {
        self.field.is_in_scripted_test() || (!self.field.is_waiting() && !self.questions.is_empty())
    }

    /// The door that `door` stands for: the first in the script that is shut, an unlocked one before the others.
    pub(super) fn next_door(&self) -> Option<String> {
        let doors = self.script.doors.iter().filter_map(|door| self.doors.get_key_value(&door.id));
        doors
            .min_by_key(|(_, door)| (!door.can_open(), door.locked_to.contains(&Seat::Rebel)))
            .map(|(id, _)| id.clone())
    }
}
