//! The driver of a game's steps and questions.

use super::{Context, Rules};
use crate::base::Ruling;

/// An answer may open more questions, so skipping them all must be bounded.
const MAX_SKIPPED: usize = 9999;

/// A game that runs through a queue of steps, and stops at each question.
pub trait Flow: Rules {
    type Step;
    type Answer;

    /// Whether a question or an attack holds up the steps.
    fn is_waiting(&self) -> bool;

    /// Reacts to what has been emitted, drops what has gone stale, and notices an ending.
    fn react(&mut self, cx: &mut Context<Self::Message>) -> Ruling;

    fn steps(&mut self) -> &mut Vec<Self::Step>;

    fn take_step(&mut self, step: Self::Step, cx: &mut Context<Self::Message>) -> Ruling;

    /// Closes the pending question. `None` takes its default.
    fn apply_answer(&mut self, answer: Option<Self::Answer>, cx: &mut Context<Self::Message>) -> Ruling;

    fn answer(&mut self, answer: Option<Self::Answer>, cx: &mut Context<Self::Message>) -> Ruling {
        self.require_owner(cx)?;
        self.apply_answer(answer, cx)
    }

    /// Runs on to the next question, or to the point where the players act.
    fn advance(&mut self, cx: &mut Context<Self::Message>) -> Ruling {
        loop {
            self.react(cx)?;
            if self.is_waiting() || self.steps().is_empty() {
                return Ok(());
            }
            let step = self.steps().remove(0);
            self.take_step(step, cx)?;
        }
    }

    /// Gets past the pending question without asking anybody.
    fn skip_question(&mut self, cx: &mut Context<Self::Message>) -> Ruling {
        self.answer(None, cx)?;
        self.advance(cx)
    }

    /// What `next` does first.
    fn skip_questions(&mut self, cx: &mut Context<Self::Message>) -> Ruling {
        for _ in 0..MAX_SKIPPED {
            if !self.is_waiting() {
                break;
            }
            self.skip_question(cx)?;
        }
        Ok(())
    }
}
