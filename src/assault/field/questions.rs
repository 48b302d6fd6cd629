//! What the figures are waiting for: a question about one of them, or the next stage of an attack.

use super::attack::{Attack, Stage};
use super::attribute_test::{Test, TestResult};
use super::{Field, Notice};
use crate::assault::{Cause, Context};
use crate::base::text::capitalised;
use crate::base::{Id, Refusal, Ruling, Seat, is_default};
use crate::content::cards::PowerToken;
use crate::engine::{Pending, Question, answer_does_not_fit};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    DropToken {
        figure: Id,
        gained: PowerToken,
    },
    Blast {
        target: Id,
        damage: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        attacker: Option<Id>,
        /// Those that a board has found.
        #[serde(default, skip_serializing_if = "is_default")]
        among: Vec<Id>,
    },
    Cleave {
        target: Id,
        damage: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        attacker: Option<Id>,
        /// Those that a board has found.
        #[serde(default, skip_serializing_if = "is_default")]
        among: Vec<Id>,
    },
    Test(Test),
}

#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    Question(&'a Query),
    Attack(&'a Attack, Stage),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    DropToken(PowerToken),
    Victims(BTreeSet<Id>),
    Test(TestResult),
}

impl Field {
    pub(super) fn queue_question(&mut self, owner: Option<Seat>, query: Query, cx: &mut Context) {
        self.questions.push(Question { owner, ..Question::new(cx.fresh_id(), query) });
    }

    pub fn is_waiting(&self) -> bool {
        !self.questions.is_empty() || !self.attacks.is_empty()
    }

    /// A question interrupts the attack, whatever its stage.
    pub fn pending(&self) -> Option<Pending<Decision<'_>>> {
        let Some(Question { id, owner, query, .. }) = self.questions.first() else {
            let attack = self.attacks.values().next()?;
            let stage = self.stage_of(attack);
            return Some(Pending::new(
                attack.question,
                self.awaited_in(attack, stage),
                Decision::Attack(attack, stage),
            ));
        };
        Some(Pending {
            id: *id,
            owner: *owner,
            only_owner_may: Some("answer this"),
            decision: Decision::Question(query),
        })
    }

    /// What a decision is called, in a refusal or over its dialog.
    pub fn subject(&self, decision: Decision) -> String {
        let title = |id: Id| self.figures.get(&id).map_or("", |figure| &figure.title);
        match decision {
            Decision::Question(Query::DropToken { .. }) => "Too many power tokens".into(),
            Decision::Question(Query::Blast { damage, .. }) => format!("Blast {damage}"),
            Decision::Question(Query::Cleave { damage, .. }) => format!("Cleave {damage}"),
            Decision::Question(Query::Test(test)) => {
                format!("{} tests {}", title(test.figure), capitalised(test.attribute))
            }
            Decision::Attack(attack, _) => {
                let left = self.figures.get(&attack.target).map_or(0, |target| target.health_left());
                let mut subject =
                    format!("{} attacks {} ({left} left)", title(attack.attacker), title(attack.target));
                if !attack.weapon.name.is_empty() {
                    subject += &format!(" with {}", attack.weapon.name);
                }
                if let Some(range) = attack.range.filter(|_| attack.weapon.ranged) {
                    subject += &format!(", range {range}");
                }
                subject
            }
        }
    }

    /// One that the board has settled is nobody's to answer. It still waits its turn, since it may fell the attacker.
    pub(super) fn queue_splash(
        &mut self,
        owner: Option<Seat>,
        query: Query,
        is_settled: bool,
        cx: &mut Context,
    ) {
        self.queue_question(owner.filter(|_| !is_settled), query, cx);
    }

    pub(super) fn deal_settled_splashes(&mut self, cx: &mut Context) -> Ruling {
        let is_settled = |question: &Question<Query>| {
            question.owner.is_none() && matches!(question.query, Query::Blast { .. } | Query::Cleave { .. })
        };
        while self.board.is_on && self.questions.first().is_some_and(is_settled) {
            let (mut among, damage, keyword) = match self.questions.remove(0).query {
                Query::Blast { damage, attacker, among, .. } => (among, damage, Cause::Blast(attacker)),
                Query::Cleave { damage, attacker, among, .. } => (among, damage, Cause::Cleave(attacker)),
                Query::DropToken { .. } | Query::Test(_) => continue,
            };
            among.retain(|id| self.has_figure_on_map(*id));
            self.deal_splash(among, damage, keyword, cx)?;
        }
        Ok(())
    }

    pub(super) fn has_splash_question(&self) -> bool {
        self.questions
            .iter()
            .any(|question| matches!(question.query, Query::Blast { .. } | Query::Cleave { .. }))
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
    pub fn clear_pending(&mut self) {
        self.questions.clear();
        self.attacks.clear();
        self.activation = None;
        self.abilities.moments.clear();
        self.abilities.grants.clear();
        self.abilities.draws.clear();
        self.rival.order = None;
        self.rival.settled.clear();
    }

    /// Closes the first question, or else moves the attack on. `None` takes the default.
    pub fn apply_answer(&mut self, answer: Option<Answer>, cx: &mut Context) -> Ruling {
        if !self.is_waiting() {
            return Refusal::input("No question is open.");
        }
        if self.questions.is_empty() {
            return if answer.is_none() { self.continue_attack(cx) } else { answer_does_not_fit() };
        }
        let question = self.questions.remove(0);
        match (question.query, answer) {
            (Query::DropToken { figure, gained }, Some(Answer::DropToken(drop))) => {
                self.gain_token(figure, gained, Some(drop), cx)
            }
            (Query::DropToken { figure, gained }, None) => {
                let full = self.figure(figure)?.tokens.len() >= self.token_limit(figure);
                self.gain_token(figure, gained, full.then_some(gained), cx)
            }
            (Query::Test(test), Some(Answer::Test(result))) => self.finish_test(&test, result, cx),
            (Query::Test(test), None) => self.finish_test(&test, TestResult::Declined, cx),
            (Query::Blast { target, damage, attacker, mut among }, answer) => {
                among.retain(|id| self.has_figure_on_map(*id));
                let victims = self.victims(
                    answer.or(Some(Answer::Victims(among.into_iter().collect()))),
                    target,
                    "Blast",
                    cx,
                )?;
                self.deal_splash(victims, damage, Cause::Blast(attacker), cx)
            }
            (Query::Cleave { target, damage, attacker, among }, answer) => {
                let victims = self.victims(answer, target, "Cleave", cx)?;
                cx.require_rule(victims.len() <= 1, "Each Cleave hits one figure or object.")?;
                for id in &victims {
                    let figure = self.figure(*id)?;
                    cx.require_rule(
                        figure.side != question.owner,
                        "Cleave hits only hostile figures and objects.",
                    )?;
                    let is_known = !among.is_empty() && self.survey().base(*id).is_some();
                    cx.require_rule(
                        !is_known || among.contains(id),
                        format!("This attack could not have hit {}.", figure.title),
                    )?;
                }
                self.deal_splash(victims, damage, Cause::Cleave(attacker), cx)
            }
            (Query::DropToken { .. } | Query::Test(_), Some(_)) => answer_does_not_fit(),
        }
    }

    /// `keyword` is the Blast or the Cleave.
    fn deal_splash(&mut self, victims: Vec<Id>, damage: i32, keyword: Cause, cx: &mut Context) -> Ruling {
        cx.emit(match keyword {
            Cause::Blast(_) => Notice::BlastDealt { damage, victims: victims.len() },
            _ => Notice::CleaveDealt { damage, victims: victims.len() },
        });
        victims.into_iter().try_for_each(|id| self.suffer_damage(id, damage, keyword, cx).map(drop))
    }

    /// Who suffers damage that cannot be blocked (KEY-3, KEY-4).
    fn victims(
        &self,
        answer: Option<Answer>,
        target: Id,
        keyword: &str,
        cx: &mut Context,
    ) -> Ruling<Vec<Id>> {
        let victims: Vec<Id> = match answer {
            None => Vec::new(),
            Some(Answer::Victims(victims)) => victims.into_iter().collect(),
            Some(_) => return answer_does_not_fit(),
        };
        self.require_on_map(&victims, cx)?;
        cx.require_rule(
            !victims.contains(&target),
            format!("{keyword} hits others, and not the attack's own target."),
        )?;
        Ok(victims)
    }
}
