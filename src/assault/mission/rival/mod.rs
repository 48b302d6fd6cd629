//! Holotable as the Empire, in one mission.

mod aims;
mod deployment;
mod questions;

pub use deployment::pick_open_groups;

use super::{Decision, Mission};
use crate::assault::Phase;
use crate::assault::field::rival::{Mind, Thinker};
use crate::base::Seat;
use crate::engine::Rules;

impl Mission {
    /// Nothing in a mission is hidden from the Empire. Returns whether it has taken a step.
    pub fn think(&self, thinker: Thinker) -> bool {
        let find_aims = || self.aims();
        let question = self.questions.first().map(|question| question.id);
        let mind =
            Mind::new(thinker, &self.field, self.round, self.surroundings(), &find_aims).asked(question);
        if self.outcome.is_some() || self.field.rival.order.is_some() {
            return false;
        } else if mind.follow_order() {
            return true;
        }
        match self.pending().map(|pending| (pending.owner, pending.decision)) {
            Some((_, Decision::Field(decision))) => mind.settle(decision),
            _ if mind.place_figures() || mind.respond() || mind.follow_up() => true,
            Some((Some(Seat::Imperial), Decision::Script(query))) => self.answer_the_script(query, &mind),
            Some(_) => false,
            None => self.phase == Phase::Activation && self.take_a_turn(&mind),
        }
    }

    fn take_a_turn(&self, mind: &Mind) -> bool {
        let (field, is_hurried) = (&self.field, self.field.rival.ends_the_round);
        let awaits_the_heroes =
            self.is_untouched() && field.survey().unplaced().next().is_some() && !is_hurried;
        match field.turn() {
            Some(Seat::Imperial) if field.activation.is_some() => mind.go_on_with_the_activation(),
            Some(Seat::Imperial) => {
                !awaits_the_heroes
                    && (mind.do_a_task(None, 0) || mind.activate_a_group(false) || mind.waive_an_activation())
            }
            None => mind.do_a_task(None, 0) || is_hurried && mind.show("next", ""),
            Some(_) => false,
        }
    }
}
