//! What a campaign waits for, and what each answer does.

use super::preparation::{Preparation, START_THE_MISSION};
use super::upgrades::OwnedCard;
use super::upgrades::{CardEffect, SAY_WHAT_CARDS_DO};
use super::{Campaign, MemberKey, Notice, Stage};
use crate::assault::Context;
use crate::assault::mission::{self, Outcome};
use crate::base::{Refusal, Ruling, Seat};
use crate::content::campaigns::RowKind;
use crate::content::script::Script;
use crate::engine::{Pending, Question, answer_does_not_fit};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    StartingXp,
    /// What a hero's new card does to the numbers.
    Effect(MemberKey, String),
    /// Who takes a Reward card.
    Holder(String),
    /// Which of these allies is earned: ids with titles.
    Ally(Vec<(String, String)>),
    /// Whether a used Agenda is discarded or shuffled back.
    UsedAgenda(String),
    /// The Agendas are over the limit.
    AgendaLimit,
    /// Which of these weapons takes a hero's modification.
    Mount(MemberKey, String, Vec<String>),
}

#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    Question(&'a Query),
    Mission(mission::Decision<'a>),
    Rewards(&'a Outcome),
    Preparation(&'a Preparation),
    Stage(Stage),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Xp(i32),
    Effect(CardEffect),
    Holder(MemberKey),
    Ally(String),
    Shuffle(bool),
    Weapon(Option<String>),
    /// The id of an Agenda.
    Discard(String),
    Mission(Arc<Script>),
}

impl Campaign {
    pub(super) fn queue_question(&mut self, query: Query, cx: &mut Context) {
        self.questions.push(Question::new(cx.fresh_id(), query));
    }

    /// What the campaign itself waits for. While a mission is being played, only a question is that.
    pub(super) fn own_pending(&self) -> Option<Pending<Decision<'_>>> {
        let (rebel, imperial) = (Seat::Rebel, Seat::Imperial);
        if let Some(Question { id, query, .. }) = self.questions.first() {
            let decision = Decision::Question(query);
            return Some(match query {
                Query::StartingXp | Query::UsedAgenda(_) => {
                    Pending::only_for(*id, imperial, "answer this", decision)
                }
                Query::AgendaLimit => Pending::only_for(*id, imperial, "discard its Agendas", decision),
                Query::Effect(..) => Pending::only_for(*id, rebel, SAY_WHAT_CARDS_DO, decision),
                Query::Mount(..) => Pending::only_for(*id, rebel, "handle the heroes' cards", decision),
                Query::Holder(_) | Query::Ally(_) => Pending::new(*id, Some(rebel), decision),
            });
        }
        let (owner, to_do, decision) = match (self.mission(), &self.preparation, self.stage) {
            (Some(mission), ..) => {
                (imperial, "accept the rewards", Decision::Rewards(mission.outcome.as_ref()?))
            }
            (_, Some(preparation), _) => (imperial, START_THE_MISSION, Decision::Preparation(preparation)),
            (.., Stage::RebelUpgrade) => (rebel, "end its upgrades", Decision::Stage(self.stage)),
            (.., Stage::ImperialUpgrade) => (imperial, "end its upgrades", Decision::Stage(self.stage)),
            (.., Stage::Mission) => (rebel, "choose the mission", Decision::Stage(self.stage)),
            (.., Stage::PaperLog) => {
                return Some(Pending::new(self.stage_id, None, Decision::Stage(self.stage)));
            }
            (.., Stage::Over) => return None,
        };
        Some(Pending::only_for(self.stage_id, owner, to_do, decision))
    }

    pub(super) fn answer(&mut self, answer: Option<Answer>, cx: &mut Context) -> Ruling {
        let Some(pending) = self.own_pending() else {
            return Refusal::input(if self.stage == Stage::Over {
                "The campaign is over."
            } else {
                "No question is open."
            });
        };
        pending.require_owner(cx.actor)?;
        match (pending.decision, answer) {
            (Decision::Question(_), answer) => {
                let query = self.questions.remove(0).query;
                self.answer_query(query, answer, cx)
            }
            (Decision::Rewards(_), None) => self.collect_rewards(cx),
            (Decision::Preparation(_), None) => self.start_mission(cx),
            (Decision::Stage(Stage::RebelUpgrade), None) => {
                self.begin_imperial_upgrade(cx);
                Ok(())
            }
            (Decision::Stage(Stage::ImperialUpgrade), None) => self.end_imperial_upgrade(cx),
            (Decision::Stage(Stage::Mission), Some(Answer::Mission(script))) => self.choose(&script, cx),
            (Decision::Stage(Stage::Mission), None) => self.take_first_choice(cx),
            (Decision::Stage(Stage::PaperLog), None) => self.move_on(cx),
            _ => answer_does_not_fit(),
        }
    }

    /// An optional mission is skipped unless it is asked for.
    fn take_first_choice(&mut self, cx: &mut Context) -> Ruling {
        let is_compulsory = self.current_row().is_some_and(|row| row.kind != RowKind::Optional);
        let Some(first) = self.choices.first().filter(|_| is_compulsory) else { return self.skip(cx) };
        self.prepare(&cx.library.mission(&first.id)?, false, cx);
        Ok(())
    }

    fn answer_query(&mut self, query: Query, answer: Option<Answer>, cx: &mut Context) -> Ruling {
        let default = match &query {
            Query::StartingXp => Some(Answer::Xp(0)),
            Query::Effect(..) => None,
            Query::Holder(_) => Some(Answer::Holder(0)),
            Query::Mount(.., weapons) => Some(Answer::Weapon(weapons.first().cloned())),
            Query::Ally(options) => options.first().map(|(id, _)| Answer::Ally(id.clone())),
            Query::UsedAgenda(_) => Some(Answer::Shuffle(false)),
            // AGN-3: the oldest goes.
            Query::AgendaLimit => self.held_agendas().next().cloned().map(Answer::Discard),
        };
        match (query, answer.or(default)) {
            (Query::StartingXp, Some(Answer::Xp(xp))) => {
                self.imperial_xp = xp;
                cx.emit(Notice::ImperialHeadStart { xp });
            }
            (Query::Effect(member, card), Some(Answer::Effect(effect))) => {
                self.set_effect(member, &card, Some(effect), cx)?
            }
            (Query::Effect(member, card), None) => self.set_effect(member, &card, None, cx)?,
            (Query::Holder(card), Some(Answer::Holder(member))) => {
                self.gain_reward_card(member, &card, cx)?
            }
            (Query::Ally(options), Some(Answer::Ally(id)))
                if options.iter().any(|(option, _)| *option == id) =>
            {
                self.earn_ally(&id, cx)
            }
            (Query::Ally(_), None) => {}
            (Query::Mount(member, card, _), Some(Answer::Weapon(weapon))) => {
                // It may have been sold or traded while the question waited.
                if let Ok(index) = self.member(member)?.find_card(&card) {
                    self.mount(OwnedCard { member, index }, weapon, cx)?;
                }
            }
            (Query::UsedAgenda(id), Some(Answer::Shuffle(shuffled))) => self.retire_agenda(&id, shuffled, cx),
            (Query::AgendaLimit, Some(Answer::Discard(id))) => {
                self.retire_agenda(&id, false, cx);
                self.end_imperial_upgrade(cx)?;
            }
            (Query::AgendaLimit, None) => self.end_imperial_upgrade(cx)?,
            _ => return answer_does_not_fit(),
        }
        Ok(())
    }
}
