//! Questions about figures that wait for a player's answer.

use super::Field;
use super::attribute_test::Test;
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
    Blast { target: Id, damage: i32 },
    Cleave { target: Id, damage: i32 },
    Test(Test),
}

impl Field {
    pub(super) fn ask_player(&mut self, owner: Option<Seat>, query: Query, call: &mut Call) {
        self.questions.push(Question { id: call.fresh_id(), owner, query });
    }

    pub fn is_waiting(&self) -> bool {
        !self.questions.is_empty() || !self.attacks.is_empty()
    }

    pub(super) fn has_splash_question(&self) -> bool {
        self.questions
            .iter()
            .any(|question| matches!(question.query, Query::Blast { .. } | Query::Cleave { .. }))
    }

    pub(super) fn open_test(&mut self) -> Option<&mut Test> {
        if let Query::Test(test) = &mut self.questions.first_mut()?.query { Some(test) } else { None }
    }

    /// Closes the first question if it is a test, and returns that.
    pub(super) fn take_test(&mut self, call: &Call) -> Ruling<Option<Test>> {
        let Some(test) = self.open_test().cloned() else { return Ok(None) };
        self.questions.remove(0).owner.map_or(Ok(()), |owner| call.own(owner, "roll for its test"))?;
        Ok(Some(test))
    }

    /// Withdraws the questions about figures that have left the table.
    pub fn drop_stale_questions(&mut self) {
        self.drop_stale_attack();
        let figures = &self.figures;
        self.questions.retain(|question| match question.query {
            Query::DropToken { figure, .. } | Query::Test(Test { figure, .. }) => {
                figures.contains_key(&figure)
            }
            Query::Blast { .. } | Query::Cleave { .. } => true,
        });
    }

    /// Forgets whatever was under way, when the game ends.
    pub fn stand_down(&mut self) {
        self.questions.clear();
        self.attacks.clear();
        self.activation = None;
    }

    /// Answers the first question from the call's words. With no words, takes the default.
    pub fn answer(&mut self, call: &mut Call) -> Ruling {
        if self.questions.is_empty() {
            return if self.attacks.is_empty() {
                Refusal::input("No question is open.")
            } else {
                self.continue_attack(call)
            };
        }
        let question = self.questions.remove(0);
        question.owner.map_or(Ok(()), |owner| call.own(owner, "answer this"))?;
        match question.query {
            Query::DropToken { figure, gained } => {
                let full = self.figure(figure)?.tokens.len() >= super::status::TOKEN_LIMIT;
                let named = call.words.peek().map(|_| call.words.keyword("power token")).transpose()?;
                self.gain_token(figure, gained, named.or(full.then_some(gained)), call)
            }
            Query::Test(test) => self.answer_test(&test, call),
            Query::Blast { target, damage } => self.splash("Blast", None, target, damage, call),
            Query::Cleave { target, damage } => self.splash("Cleave", question.owner, target, damage, call),
        }
    }

    /// Damage that cannot be blocked (KEY-3, KEY-4). `cleaving` is the side whose Cleave it is.
    fn splash(
        &mut self,
        keyword: &str,
        cleaving: Option<Seat>,
        target: Id,
        damage: i32,
        call: &mut Call,
    ) -> Ruling {
        let mut victims = std::collections::BTreeSet::new();
        while call.words.peek().is_some() {
            victims.extend(self.read_figures(call)?);
        }
        call.rule(
            !victims.contains(&target),
            format!("{keyword} hits others, and not the attack's own target."),
        )?;
        call.rule(cleaving.is_none() || victims.len() <= 1, "Each Cleave hits one figure or object.")?;
        call.say(format!("{keyword} {damage}{}.", if victims.is_empty() { " hits nobody" } else { "" }));
        for id in victims {
            call.rule(
                cleaving.is_none() || self.figure(id)?.side != cleaving,
                "Cleave hits only hostile figures and objects.",
            )?;
            self.suffer_damage(id, damage, call)?;
        }
        Ok(())
    }

    pub fn dialog(&self) -> Option<Dialog> {
        let Some(question) = self.questions.first() else { return self.attack_dialog() };
        let dialog = Dialog { id: question.id, owner: question.owner, ..Dialog::default() };
        let splash = |kind: &'static str, title: String, text: &str, blank: &str| Dialog {
            kind,
            title,
            lines: vec![line(text)],
            offers: vec![
                Offer::key('1', "pick who is hit", format!("answer {{{blank}}}")),
                Offer::enter("nobody", "done"),
            ],
            ..dialog.clone()
        };
        Some(match question.query {
            Query::Test(ref test) => {
                Dialog { id: question.id, owner: question.owner, ..self.test_dialog(test)? }
            }
            Query::Blast { damage, .. } => splash(
                "blast",
                format!("Blast {damage}"),
                "It hits every figure and object on or beside the target's space, friends too.",
                "victims",
            ),
            Query::Cleave { damage, .. } => splash(
                "cleave",
                format!("Cleave {damage}"),
                "It may hit one other hostile figure or object that the attacker could have targeted.",
                "target",
            ),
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
