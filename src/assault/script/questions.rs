//! The questions that a script asks, and what their answers do.

use super::{Host, Interpreter, Notice};
use crate::assault::Context;
use crate::assault::field::{self, throw};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::cards::Attribute;
use crate::content::script::{Effect, Target, Terms};
use crate::dice::assault::{Die, Symbol};
use crate::engine::{self, Pending, answer_does_not_fit};
use serde::{Deserialize, Serialize};

/// It holds the rest of the event that asked.
pub type Question = engine::Question<Query, Vec<Effect>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    OptionalDeployment,
    Choice(Seat, String, Vec<(String, Vec<Effect>)>),
    /// The quick panel, with the section that the book is open at.
    ByTheBook(String),
    /// With no counter, the answer is the `Result`.
    Number {
        owner: Seat,
        prompt: String,
        counter: String,
    },
    Carrier {
        owner: Seat,
        token: String,
        among: Target,
    },
    Test {
        attribute: Attribute,
        need: i32,
        pass: Vec<Effect>,
        fail: Vec<Effect>,
    },
    /// The panel that corrects the event with this id.
    Correction(String),
    /// Its budget is what is left.
    LimitedDeployment(Terms),
    Roll {
        dice: Vec<Die>,
        symbol: Symbol,
        purpose: String,
    },
    Pick {
        owner: Seat,
        prompt: String,
        among: Vec<Id>,
        is_single: bool,
        each: Vec<Effect>,
    },
}

impl Query {
    pub fn is_deployment(&self) -> bool {
        matches!(self, Query::OptionalDeployment | Query::LimitedDeployment(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// An index into a choice's options.
    Option(usize),
    Number(i32),
    Carrier(Id),
    Passed(bool),
    Figures(Vec<Id>),
}

pub fn pending(question: &Question) -> Pending<&Query> {
    let (owner, to_do) = match &question.query {
        Query::OptionalDeployment | Query::LimitedDeployment(_) => (Seat::Imperial, "end its deployment"),
        Query::Correction(_) => (Seat::Imperial, "close the correction"),
        Query::ByTheBook(_) => (Seat::Imperial, "close the quick panel"),
        Query::Choice(owner, ..) => (*owner, "make this choice"),
        Query::Number { owner, .. } => (*owner, "give this number"),
        Query::Carrier { owner, .. } => (*owner, "choose who takes the token"),
        Query::Pick { owner, .. } => (*owner, "pick these figures"),
        Query::Test { .. } | Query::Roll { .. } => return Pending::new(question.id, None, &question.query),
    };
    Pending::only_for(question.id, owner, to_do, &question.query)
}

impl Interpreter {
    /// Goes on from a question that has been taken off its queue. `None` takes the default.
    pub fn resume(
        host: &mut dyn Host,
        question: Question,
        answer: Option<Answer>,
        cx: &mut Context,
    ) -> Ruling {
        let mut interpreter = Interpreter::default();
        let mut then = question.then.into_iter().peekable();
        if let Some(Effect::Resume(focus)) = then.next_if(|effect| matches!(effect, Effect::Resume(_))) {
            interpreter.focus = focus;
        }
        let mut effects = interpreter.apply_answer(host, question.query, answer, cx)?;
        effects.extend(then);
        // The event that asked finishes before any that the answer set off.
        interpreter.run_effects(host, effects, cx)?;
        interpreter.run(host, cx)
    }

    /// Returns the effects that the answer picks.
    fn apply_answer(
        &mut self,
        host: &mut dyn Host,
        query: Query,
        answer: Option<Answer>,
        cx: &mut Context,
    ) -> Ruling<Vec<Effect>> {
        let default = match &query {
            Query::OptionalDeployment
            | Query::LimitedDeployment(_)
            | Query::ByTheBook(_)
            | Query::Correction(_)
            | Query::Roll { .. } => None,
            Query::Pick { among, is_single, .. } => {
                Some(Answer::Figures(among.iter().copied().take(usize::from(*is_single)).collect()))
            }
            Query::Choice(..) => Some(Answer::Option(0)),
            Query::Number { .. } => Some(Answer::Number(0)),
            Query::Carrier { among, .. } => host.scene().targets(among).first().copied().map(Answer::Carrier),
            Query::Test { .. } => Some(Answer::Passed(false)),
        };
        match (query, answer.or(default)) {
            (Query::OptionalDeployment | Query::LimitedDeployment(_), None) => {
                cx.emit(Notice::DeploymentEnded { threat: host.scene().threat })
            }
            (Query::ByTheBook(_) | Query::Correction(_) | Query::Carrier { .. }, None) => {}
            (Query::Choice(seat, _, options), Some(Answer::Option(index))) => {
                let Some((label, effects)) = options.get(index) else {
                    return Refusal::input(format!("Answer with a number from 1 to {}.", options.len()));
                };
                let chose = Notice::Chose { seat, option: label.clone() };
                if host.program().keeper() == Some(seat) {
                    cx.emit(Notice::ChoseInSecret(seat));
                    cx.whisper(seat, chose);
                    // The keeper has just given this answer, which is go-ahead enough for what it leads to.
                    cx.actor.shared_screen &= !cx.actor.at_dashboard;
                } else {
                    cx.emit(chose);
                }
                return Ok(effects.clone());
            }
            (Query::Roll { dice, symbol, .. }, None) => {
                let faces: Vec<(Die, usize)> = dice.into_iter().map(|die| (die, throw(cx))).collect();
                self.focus.result = faces.iter().map(|(die, face)| die.faces()[*face].count(symbol)).sum();
                cx.emit(field::Notice::DiceRolled(faces));
            }
            (Query::Roll { symbol, .. }, Some(Answer::Number(count))) => {
                self.focus.result = count;
                cx.emit(Notice::RollReported { symbol, count });
            }
            (Query::Number { counter, .. }, Some(Answer::Number(value))) if counter.is_empty() => {
                self.focus.result = value
            }
            (Query::Pick { among, is_single, each, .. }, Some(Answer::Figures(mut picked))) => {
                picked.sort();
                picked.dedup();
                cx.require_rule(
                    picked.iter().all(|id| among.contains(id)),
                    "The mission does not let that figure be picked here.",
                )?;
                cx.require_rule(!is_single || picked.len() <= 1, "Pick one figure.")?;
                return Ok(self.for_each(picked, &each));
            }
            (Query::Number { counter, .. }, Some(Answer::Number(value))) => {
                self.set_counter(host, &counter, value, cx)
            }
            (Query::Carrier { token, among, .. }, Some(Answer::Carrier(id))) => {
                let may_carry = host.scene().targets(&among).contains(&id);
                cx.require_rule(may_carry, "The mission does not let that figure take the token.")?;
                self.pick_up(host, &token, id, cx)?;
            }
            (Query::Test { attribute, pass, fail, .. }, Some(Answer::Passed(passed))) => {
                cx.emit(Notice::TestReported { attribute, passed });
                return Ok(if passed { pass } else { fail });
            }
            _ => return answer_does_not_fit(),
        }
        Ok(Vec::new())
    }
}
