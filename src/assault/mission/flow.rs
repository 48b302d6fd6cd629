//! The state machine of a mission: setup, the Activation Phase and the Status Phase (RND, STA, ALY).

use super::{AllyRule, Mission, Notice};
use crate::assault::event::ThreatCause;
use crate::assault::script::{self, Interpreter, Query, Question};
use crate::assault::{Context, Event, Phase, field};
use crate::base::{Id, MAX_AMOUNT, Reason, Refusal, Ruling, Seat};
use crate::content::abilities::Moment;
use crate::content::script::{Effect, Trigger};
use crate::engine::{Flow, Rules, answer_does_not_fit};
use serde::{Deserialize, Serialize};

/// ALY-3.
pub const THREAT_PER_ALLY_STRAIN: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Effects(Vec<Effect>),
    Signal(Trigger),
    Ally(String, AllyRule),
    GainThreat,
    ReadyAll,
    EndOfRound,
    /// After the round's own events, which may yet move the limit.
    CheckLimit,
    NextRound,
    StartRound,
}

#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    Field(field::Decision<'a>),
    Script(&'a Query),
    Order(&'a field::rival::Order),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Field(field::Answer),
    Script(script::Answer),
    /// An index into an order's choices.
    Order(usize),
}

impl Flow for Mission {
    type Step = Step;
    type Answer = Answer;

    fn is_waiting(&self) -> bool {
        self.field.is_waiting() || !self.questions.is_empty()
    }

    fn react(&mut self, cx: &mut Context) -> Ruling {
        self.field.resume_attack(cx)?;
        for round in 0.. {
            if self.outcome.is_none() {
                self.field.settle(cx)?;
            }
            Interpreter::default().run(self, cx)?;
            self.keep_board(cx)?;
            self.update_objective(cx);
            self.tell_of_policies(cx);
            self.field.drop_stale_order(
                self.field
                    .pending()
                    .map(|pending| pending.id)
                    .or(self.questions.first().map(|question| question.id)),
            );
            if self.outcome.is_some() || !self.field.is_unsettled(round, cx) {
                break;
            }
        }
        Ok(())
    }

    fn steps(&mut self) -> &mut Vec<Step> {
        &mut self.steps
    }

    fn take_step(&mut self, step: Step, cx: &mut Context) -> Ruling {
        let mut interpreter = Interpreter::default();
        match step {
            Step::Signal(trigger) => interpreter.signal(self, &[trigger]),
            Step::Ally(card, rule) => {
                self.bring_ally(&card, rule, cx)?;
                interpreter.queue_effects(vec![Effect::OptionalDeployment]);
            }
            Step::GainThreat if self.skips_threat => {}
            Step::Effects(effects)
                if self.skips_deployment
                    && self.phase == Phase::Status
                    && effects == [Effect::OptionalDeployment] => {}
            Step::Effects(effects) => interpreter.queue_effects(effects),
            Step::GainThreat => self.gain_round_threat(cx),
            Step::ReadyAll => {
                self.field.ready_all();
                cx.emit(Notice::AllReadied);
            }
            Step::EndOfRound => {
                self.field.arise(Moment::RoundEnd, None);
                interpreter.signal_round_end(self);
            }
            Step::CheckLimit => {
                if self.round_limit.is_some_and(|limit| self.round >= limit) {
                    interpreter.signal(self, &[Trigger::RoundLimit]);
                }
            }
            Step::NextRound => {
                self.round = (self.round + 1).min(MAX_AMOUNT);
                self.heroic_before = self.heroic;
                self.pass_heroic_token(cx)?;
            }
            Step::StartRound => {
                if self.phase == Phase::Setup {
                    self.field.arise(Moment::MissionStart, None);
                }
                self.field.begin_round();
                self.phase = Phase::Activation;
                self.field.next_side = self.first_turn;
                self.offers_taken.clear();
                cx.round = self.round;
                cx.emit(Event::RoundStarted(self.round));
                interpreter.signal(self, &[Trigger::RoundStart(cx.round), Trigger::EveryRoundStart]);
            }
        }
        interpreter.run(self, cx)
    }

    fn apply_answer(&mut self, answer: Option<Answer>, cx: &mut Context) -> Ruling {
        if self.has_an_order_open() {
            return match answer {
                None => self.field.answer_order(None, cx),
                Some(Answer::Order(index)) => self.field.answer_order(Some(index), cx),
                Some(_) => answer_does_not_fit(),
            };
        }
        let is_for_script =
            matches!(self.pending().map(|pending| pending.decision), Some(Decision::Script(_)));
        match (is_for_script, answer) {
            (false, None) => self.field.apply_answer(None, cx),
            (false, Some(Answer::Field(answer))) => self.field.apply_answer(Some(answer), cx),
            (true, None) => self.resume_script(None, cx),
            (true, Some(Answer::Script(answer))) => self.resume_script(Some(answer), cx),
            (false, Some(Answer::Script(_)))
            | (true, Some(Answer::Field(_)))
            | (_, Some(Answer::Order(_))) => answer_does_not_fit(),
        }
    }

    /// The steps wait, so that a forced `next` does not also skip the optional deployment that it leads to.
    fn skip_question(&mut self, cx: &mut Context) -> Ruling {
        self.answer(None, cx)
    }
}

impl Mission {
    fn resume_script(&mut self, answer: Option<script::Answer>, cx: &mut Context) -> Ruling {
        let question = self.questions.remove(0);
        Interpreter::resume(self, question, answer, cx)
    }

    pub(super) fn has_an_order_open(&self) -> bool {
        matches!(self.pending().map(|pending| pending.decision), Some(Decision::Order(_)))
    }

    /// Any open question comes back afterwards.
    pub(super) fn queue_question_first(&mut self, query: Query, cx: &mut Context) {
        self.questions.insert(0, Question::new(cx.fresh_id(), query));
    }

    /// What a decision is called, in a refusal or over its dialog.
    pub(super) fn subject(&self, decision: Decision) -> String {
        let subject = match decision {
            Decision::Field(decision) => return self.field.subject(decision),
            Decision::Order(order) => return format!("Order: {}", order.title),
            Decision::Script(Query::OptionalDeployment | Query::LimitedDeployment(_)) => {
                "Optional deployment"
            }
            Decision::Script(Query::Roll { .. }) => "Roll",
            Decision::Script(Query::Correction(section)) => {
                return format!("Correct {}", self.section_title(section));
            }
            Decision::Script(Query::ByTheBook(section)) if !section.is_empty() => section,
            Decision::Script(Query::ByTheBook(_)) if self.phase == Phase::Setup => "Mission setup",
            Decision::Script(Query::ByTheBook(_)) => "By the book",
            Decision::Script(Query::Choice(..) | Query::Pick { .. }) => "Choice",
            Decision::Script(Query::Number { .. }) => "Number",
            Decision::Script(Query::Carrier { .. }) => "Token",
            Decision::Script(Query::Test { .. }) => "Attribute test",
        };
        subject.into()
    }

    /// ALY-2 and ALY-3.
    fn bring_ally(&mut self, card: &str, rule: AllyRule, cx: &mut Context) -> Ruling {
        let card = self.field.find_card(card, cx.library)?;
        self.ally = Some(self.field.add_group(&card, Seat::Rebel, cx)?);
        cx.emit(Notice::AllyPlaced { ally: card.title() });
        let cost = self.discounted(&card, Seat::Rebel, cx);
        match rule {
            AllyRule::Standard => self.change_threat(vec![(cost, ThreatCause::AllyCost)], cx),
            AllyRule::Lothal => {
                self.ally_strain = cost / 2;
                self.change_threat(vec![(cost - self.ally_strain, ThreatCause::HalfAllyCost { cost })], cx);
                cx.emit(Notice::AllyStrainSetAside(self.ally_strain));
            }
        }
        Ok(())
    }

    /// STA-1.
    fn gain_round_threat(&mut self, cx: &mut Context) {
        let mut parts = vec![(self.threat_level, ThreatCause::ThreatLevel)];
        if self.ally_strain > 0 {
            self.ally_strain -= 1;
            parts.push((THREAT_PER_ALLY_STRAIN, ThreatCause::AllyStrain { left: self.ally_strain }));
        }
        self.change_threat(parts, cx);
    }

    pub(super) fn choose_heroic(&mut self, hero: Id, cx: &mut Context) -> Ruling {
        self.field.require_hero(hero, cx)?;
        let hero = self.field.figure(hero)?;
        let (Some(holder), Some(group)) = (self.heroic, hero.group.filter(|_| hero.is_hero())) else {
            return Refusal::input(
                "Only a team of three heroes has an extra activation token, and only a hero can hold it.",
            );
        };
        cx.require_rule(
            self.heroic_before != Some(group),
            format!("{} held the token last round, and it must move on.", hero.title),
        )?;
        cx.require_rule(
            self.field.group(holder)?.activated < 2,
            "The extra activation has already been taken this round.",
        )?;
        self.give_heroic_token(group, cx)
    }

    /// FEW-2. The token goes round by itself, so that a table which does not track activations is never asked.
    pub(super) fn pass_heroic_token(&mut self, cx: &mut Context) -> Ruling {
        let heroes: Vec<Id> =
            self.field.groups.iter().filter(|(_, group)| group.hero).map(|(id, _)| *id).collect();
        let after = heroes.iter().position(|id| Some(*id) == self.heroic).map_or(0, |index| index + 1);
        let mut others =
            heroes.iter().cycle().skip(after).take(heroes.len()).filter(|id| Some(**id) != self.heroic);
        match others.find(|id| self.field.is_on_map(**id)) {
            Some(next) if heroes.len() == 3 => self.give_heroic_token(*next, cx),
            _ => Ok(()),
        }
    }

    fn give_heroic_token(&mut self, to: Id, cx: &mut Context) -> Ruling {
        if let Some(holder) = self.heroic.replace(to) {
            let holder = self.field.group_mut(holder)?;
            holder.allowance -= 1;
            holder.ready = holder.ready.min((holder.allowance - holder.activated).max(0));
        }
        let hero = self.field.group_mut(to)?;
        hero.allowance += 1;
        hero.ready += 1;
        cx.emit(Notice::HeroicTokenHeld { hero: hero.title.clone() });
        Ok(())
    }

    pub(super) fn end_round(&mut self, cx: &mut Context) -> Ruling {
        if let Some(pending) = self.pending() {
            let reason = format!(
                "A question is open ({}). Answer it first, or close it with ",
                self.subject(pending.decision)
            );
            cx.require_rule(false, Reason::from(reason).command("done", "."))?;
        }
        self.skip_questions(cx)?;
        if self.phase != Phase::Activation || self.field.leave_the_round_to_the_rival(cx)? {
            return Ok(());
        }
        self.field.end_activation_phase(cx)?;
        self.phase = Phase::Status;
        cx.emit(Event::StatusPhaseStarted(self.round));
        self.steps = vec![
            Step::Signal(Trigger::StatusPhase),
            Step::GainThreat,
            Step::ReadyAll,
            Step::Effects(vec![Effect::OptionalDeployment]),
            Step::EndOfRound,
            Step::CheckLimit,
            Step::NextRound,
            Step::StartRound,
        ];
        Ok(())
    }
}
