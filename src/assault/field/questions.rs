//! Questions about figures that wait for a player's answer.

use super::Field;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::cards::PowerToken;
use crate::engine::Call;
use crate::view::{Dialog, Offer, line};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    id: Id,
    owner: Option<Seat>,
    query: Query,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    DropToken { figure: Id, gained: PowerToken },
}

impl Field {
    pub(super) fn ask_player(&mut self, owner: Option<Seat>, query: Query, call: &mut Call) {
        self.questions.push(Question { id: call.fresh_id(), owner, query });
    }

    pub fn is_waiting(&self) -> bool {
        !self.questions.is_empty()
    }

    /// Withdraws the questions about figures that have left the table.
    pub fn drop_stale_questions(&mut self) {
        let figures = &self.figures;
        self.questions.retain(|question| match question.query {
            Query::DropToken { figure, .. } => figures.contains_key(&figure),
        });
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub fn answer(&mut self, call: &mut Call) -> Ruling {
        if self.questions.is_empty() {
            return Refusal::input("No question is open.");
        }
        let question = self.questions.remove(0);
        question.owner.map_or(Ok(()), |owner| call.own(owner, "answer this"))?;
        match question.query {
            Query::DropToken { figure, gained } => {
                let full = self.figure(figure)?.tokens.len() >= super::status::TOKEN_LIMIT;
                let named = call.words.peek().map(|_| call.words.keyword("power token")).transpose()?;
                self.gain_token(figure, gained, named.or(full.then_some(gained)), call)
            }
        }
    }

    pub fn dialog(&self) -> Option<Dialog> {
        let question = self.questions.first()?;
        let dialog = Dialog { id: question.id, owner: question.owner, ..Dialog::default() };
        Some(match question.query {
            Query::DropToken { figure, gained } => {
                let figure = self.figures.get(&figure)?;
                let mut held = figure.tokens.clone();
                held.retain(|token| *token != gained);
                held.dedup();
                let drops = held.iter().zip('1'..='9').map(|(token, key)| {
                    Offer::key(key, format!("discard {token}"), format!("answer {token}"))
                });
                Dialog {
                    kind: "discard-power-token",
                    title: "Too many power tokens".into(),
                    lines: vec![line(format!(
                        "{} gains {gained}, but may hold only two. Which goes?",
                        figure.title
                    ))],
                    offers: drops.chain([Offer::enter(format!("discard {gained}"), "done")]).collect(),
                    ..dialog
                }
            }
        })
    }
}
