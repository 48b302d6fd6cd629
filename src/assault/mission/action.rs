//! What players can do in a campaign mission.

use super::corrections::CorrectionEdit;
use super::deployment::{MAX_THREAT, Place};
use super::doors::DoorEdit;
use super::reserves::ReserveEdit;
use super::setup::MAX_THREAT_LEVEL;
use super::{Answer, Decision, Mission, Notice};
use crate::assault::Phase;
use crate::assault::event::ThreatCause;
use crate::assault::field::abilities::Giving;
use crate::assault::script::{self, Host, Interpreter, Program, Query};
use crate::assault::{Context, Message, field};
use crate::base::names::Keyword;
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat, keywords};
use crate::content::cards::Card;
use crate::content::script::Trigger;
use crate::engine::{Ending, Flow, Pending, Rules, set_number};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Field(field::Action),
    Activate(Id),
    /// Closes the open question, or else ends the activation, or else the round.
    Done(Option<Answer>),
    Answer(Option<Answer>),
    EndRound,
    End(Ending),

    Rest(Id),
    ChangeStyle(i32),
    GiveHeroicToken(Id),
    ClaimCrate(Id),
    Give(Giving),
    OpenDoor {
        door: String,
        by: Option<Id>,
    },
    /// `None` drops it.
    Carry {
        token: String,
        carrier: Option<Id>,
    },
    ReportEvent(String),
    ChangeCounter {
        counter: String,
        change: i32,
    },

    ChangeThreat(i32),
    Deploy(Arc<Card>),
    Reinforce(Id),
    GrantDeployment,
    OpenQuickPanel,
    Correct(CorrectionEdit),

    SetNumber(Value, i32),
    SetRoundLimit(Option<i32>),
    SetObjective(String),
    SetPoint {
        point: String,
        active: bool,
    },
    Swap {
        place: Place,
        card: Arc<Card>,
    },
    AddToHand(Arc<Card>),
    RemoveFromHand(usize),
    EditReserves(ReserveEdit),
    EditDoor(DoorEdit),
    ReplaceTiles {
        remove: Option<String>,
        add: Option<String>,
    },
    SwitchBoard(bool),
}

keywords! {
    /// What `set` can change besides a figure's values.
    pub enum Value {
        Round = "round",
        RoundLimit = "round-limit",
        Threat = "threat",
        ThreatLevel = "threat-level",
        AllyStrain = "ally-strain",
        Crates = "crates",
        Objective = "objective",
    }
}

impl Rules for Mission {
    type Action = Action;
    type Decision<'a> = Decision<'a>;
    type Message = Message;

    const NOUN: &'static str = "mission";

    fn pending(&self) -> Option<Pending<Decision<'_>>> {
        // An order that is about a question comes before it. Any other waits for whatever interrupts it.
        let is_due = |order: &&field::rival::Order| order.question.is_some() || !self.is_waiting();
        if let Some(order) = self.field.rival.order.as_ref().filter(is_due) {
            return Some(Pending::new(order.id, None, Decision::Order(order)));
        }
        let of_field = self.field.pending().map(|pending| pending.map(Decision::Field));
        of_field.or_else(|| Some(script::pending(self.questions.first()?).map(Decision::Script)))
    }

    fn play(&mut self, action: Action, cx: &mut Context) -> Ruling {
        if self.is_late_ending(&action, cx) {
            cx.emit(Notice::AlreadyDone("ended so".into()));
            return Ok(());
        }
        self.require_not_over(cx)?;
        self.apply(action, cx)
    }

    fn apply(&mut self, action: Action, cx: &mut Context) -> Ruling {
        if let Action::Field(action) = &action
            && let Some(group) = self.field.group_woken_for(action, cx)
            && self.phase == Phase::Activation
            && !self.is_waiting()
        {
            self.apply(Action::Activate(group), cx)?;
        }
        let mut interpreter = Interpreter::default();
        self.carry_out(action, &mut interpreter, cx)?;
        interpreter.run(self, cx)?;
        self.advance(cx)
    }
}

impl Mission {
    fn carry_out(&mut self, action: Action, interpreter: &mut Interpreter, cx: &mut Context) -> Ruling {
        if matches!(action, Action::Rest(_) | Action::ClaimCrate(_) | Action::OpenDoor { .. }) {
            self.field.require_no_attack(cx)?;
        }
        if matches!(action, Action::Activate(_) | Action::EndRound) {
            self.catch_up(cx)?;
            if self.outcome.is_some() {
                return Ok(());
            }
        }
        match action {
            Action::Field(field::Action::UseAbility(request)) if self.names_an_offer(&request.name) => {
                self.take_offer(&request, interpreter, cx)?
            }
            Action::Field(action) => self.field.apply_action(action, self.surroundings(), cx)?,
            Action::Give(giving) => {
                self.field.give(giving, self.phase == Phase::Activation && self.is_untouched(), cx)?
            }
            Action::SwitchBoard(is_on) => {
                field::board::agree_to_switch(self.field.sides(), cx);
                self.switch_board(is_on, cx)?
            }
            Action::Activate(group) => self.field.activate_in(self.phase, group, cx)?,
            Action::Done(None) if self.pending().is_none() => {
                if self.field.finish_turn(cx)? {
                    self.end_round(cx)?;
                }
            }
            Action::Done(answer) | Action::Answer(answer) => self.answer(answer, cx)?,
            Action::EndRound => self.end_round(cx)?,
            Action::End(ending) => {
                // The Empire runs the mission, and `finish` waits for its go-ahead, so the loser is not asked.
                let (winner, reason) = ending.outcome(cx)?;
                self.finish(winner, reason, cx);
            }

            Action::Rest(hero) => {
                self.field.require_hero(hero, cx)?;
                self.field.as_action(hero, cx, |field, cx| field.rest(hero, cx))?;
            }
            Action::ChangeStyle(change) => match self.field.stylish_hero() {
                Some(hero) => self.field.change_style(hero, change, cx)?,
                None => return Refusal::input("No hero in this mission uses style tokens."),
            },
            Action::GiveHeroicToken(hero) => self.choose_heroic(hero, cx)?,
            Action::ClaimCrate(hero) => self.claim_crate(hero, interpreter, cx)?,
            Action::OpenDoor { door, by } => self.open_door(&door, by, interpreter, cx)?,
            Action::Carry { token, carrier: Some(figure) } => {
                interpreter.pick_up(self, &token, figure, cx)?
            }
            Action::Carry { token, carrier: None } if self.carried.contains_key(&token) => {
                interpreter.put_down(self, &token, cx)
            }
            Action::Carry { token, carrier: None } => {
                return Refusal::input(format!("Nobody carries a token called {token}."));
            }
            Action::ReportEvent(id) => self.report_event(&id, interpreter, cx)?,
            Action::ChangeCounter { counter, change } => {
                if self.script.is_secret_counter(&counter) {
                    cx.require_seat(Seat::Imperial, "use that name")?;
                }
                let value = self.scene().counter(&counter) + change;
                interpreter.set_counter(self, &counter, value, cx);
            }

            Action::ChangeThreat(change) => self.change_threat(vec![(change, ThreatCause::Table)], cx),
            Action::Deploy(card) => self.deploy(&card, cx)?,
            Action::Reinforce(group) => self.reinforce(group, cx)?,
            Action::GrantDeployment => {
                cx.emit(script::Notice::DeploymentGranted);
                self.queue_question_first(Query::OptionalDeployment, cx);
            }
            Action::OpenQuickPanel => {
                cx.require_seat(Seat::Imperial, "open the quick panel")?;
                self.queue_question_first(Query::ByTheBook(String::new()), cx);
            }

            Action::Correct(edit) => self.correct(edit, interpreter, cx)?,

            Action::SetNumber(value, number) => self.set_value(value, number, cx)?,
            Action::SetRoundLimit(limit) => self.set_round_limit(limit, cx),
            Action::SetObjective(objective) => {
                self.objective.clone_from(&objective);
                self.live_objective.clear();
                cx.emit(Notice::ObjectiveSet(objective));
            }
            Action::SetPoint { point, active } => {
                cx.require_seat(Seat::Imperial, "change its deployment points")?;
                self.set_point(point, active, cx);
            }
            Action::Swap { place, card } => self.swap(place, &card, cx)?,
            Action::AddToHand(card) => self.add_to_hand(&card, cx)?,
            Action::RemoveFromHand(index) => self.remove_from_hand(index, cx)?,
            Action::EditReserves(edit) => self.edit_reserves(edit, cx)?,
            Action::EditDoor(edit) => self.edit_door(edit, cx),
            Action::ReplaceTiles { remove, add } => {
                cx.require_seat(Seat::Imperial, "change the map")?;
                self.replace_tiles(Vec::from_iter(remove), Vec::from_iter(add), interpreter, cx);
            }
        }
        Ok(())
    }

    /// CRT-1.
    fn claim_crate(&mut self, hero: Id, interpreter: &mut Interpreter, cx: &mut Context) -> Ruling {
        self.field.require_hero(hero, cx)?;
        self.field.check_action(hero, 1, false, cx)?;
        self.take_crate_off(hero, cx)?;
        self.crates = (self.crates + 1).min(MAX_AMOUNT);
        cx.emit(Notice::CrateClaimed { hero: self.field.figure(hero)?.title.clone(), count: self.crates });
        self.field.count_action(hero, 1, false, cx)?;
        interpreter.signal_about(self, Some(hero), &[Trigger::CrateClaimed]);
        self.field.claim_supply(hero, cx);
        Ok(())
    }

    fn report_event(&mut self, id: &str, interpreter: &mut Interpreter, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "trigger an event by name")?;
        let script = self.script.clone();
        let Some(event) = script.event(id) else {
            return Refusal::input("The mission has no such event.");
        };
        if self.is_lenient(cx) && !self.scene().can_happen(event) {
            cx.emit(Notice::AlreadyDone(format!("had {}", event.title())));
            return Ok(());
        }
        cx.require_rule(self.scene().can_happen(event), format!("{} has already happened.", event.name))?;
        // Naming an event is the Imperial player's go-ahead.
        cx.actor.shared_screen = false;
        interpreter.focus.that = self.lone_actor(None);
        if !event.is_reported() || cx.forced {
            return interpreter.fire(self, event, cx);
        }
        // It may have to wait for its count, its test or the round's end.
        interpreter.occur(self, event);
        if interpreter.is_idle() {
            cx.whisper(Seat::Imperial, Notice::EventNotDue { event: event.title() });
        }
        Ok(())
    }

    fn set_value(&mut self, value: Value, number: i32, cx: &mut Context) -> Ruling {
        let (slot, range) = match value {
            Value::Round => (&mut self.round, 1..=MAX_AMOUNT),
            Value::Threat => (&mut self.threat, 0..=MAX_THREAT),
            Value::ThreatLevel => (&mut self.threat_level, 0..=MAX_THREAT_LEVEL),
            Value::AllyStrain => (&mut self.ally_strain, 0..=MAX_AMOUNT),
            Value::Crates => (&mut self.crates, 0..=MAX_AMOUNT),
            Value::RoundLimit | Value::Objective => {
                return Refusal::input(format!("The {value} is not a plain number."));
            }
        };
        set_number(value.word(), slot, number, range, cx)
    }
}
