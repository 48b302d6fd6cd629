//! A mission as its script's host: what the script sees of it, and the effects that only a mission has.

use super::flow::Step;
use super::reserves::Arrival;
use super::setup::MAX_THREAT_LEVEL;
use super::{Mission, Notice};
use crate::assault::event::ThreatCause;
use crate::assault::script::{Host, Interpreter, Memory, Program, Scene, no_such_effect};
use crate::assault::{Context, Event, Message, field};
use crate::base::text::{only_if, with_full_stop};
use crate::base::{MAX_AMOUNT, Ruling};
use crate::content::script::{Amount, Effect, Fact, Focus};
use std::sync::Arc;

/// It joins the script's own rules, which a save keeps as text.
const INCAPACITATION: &str =
    "A hero who would withdraw stays on the map, incapacitated, and acts only as the mission allows.";

impl Host for Mission {
    fn program(&self) -> Arc<dyn Program> {
        self.script.clone()
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            field: &self.field,
            counters: &self.counters,
            carried: &self.carried,
            happened: &self.happened,
            open_doors: self
                .doors
                .iter()
                .filter(|(_, door)| door.opened > 0)
                .map(|(id, _)| id.as_str())
                .collect(),
            round: self.round,
            threat: self.threat,
            threat_level: self.threat_level,
            round_is_ending: self.steps.first() == Some(&Step::CheckLimit),
            is_over: self.outcome.is_some(),
            crates: self.crates,
            focus: Focus::default(),
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        let Mission { field, counters, carried, occurrences, happened, delayed, questions, .. } = self;
        Memory { field, counters, carried, occurrences, happened, delayed, questions }
    }

    fn recall(&self, fact: &Fact) -> Option<i32> {
        self.past.as_ref().map(|past| match fact {
            Fact::Boons => past.boons,
            Fact::Banes => past.banes,
            Fact::Won(id) => i32::from(past.won.contains(id)),
        })
    }

    fn shows_counter(&self, id: &str) -> bool {
        self.live_objective.contains(&format!("{{{id}}}"))
    }

    fn hear(&mut self, message: &Message, interpreter: &mut Interpreter, cx: &mut Context) {
        match message {
            Message::Event(Event::GroupDefeated { group, side, card, .. }) => {
                self.clear_away(group.0, *side, card, cx)
            }
            Message::Event(Event::ScriptEventFired { id, name, .. }) if !name.is_empty() => {
                self.last_section = Some(id.clone())
            }
            Message::Event(Event::Moved { figure, path, .. }) => self.note_arrival(
                figure.0,
                path.first().copied(),
                path.get(1..).unwrap_or_default(),
                interpreter,
            ),
            Message::Event(Event::Placed(places)) => places
                .iter()
                .for_each(|(figure, base)| self.note_arrival(figure.0, None, &[*base], interpreter)),
            // OBJ-4.
            Message::Event(Event::Destroyed { door: Some(door), .. }) => {
                self.swing_open(door, interpreter, cx)
            }
            Message::Field(field::Notice::PaymentDue { amount, .. }) => {
                self.change_threat(vec![(*amount, ThreatCause::Bargain)], cx)
            }
            Message::Field(field::Notice::ThreatMoved { ability, change }) => {
                self.change_threat(vec![(*change, ThreatCause::Ability(ability.clone()))], cx)
            }
            Message::Field(field::Notice::ScriptRun(effects)) => interpreter.queue_effects(effects.clone()),
            Message::Field(field::Notice::OpenGroupGained(id)) => {
                if let Some(card) = cx.library.cards().get(id) {
                    self.join_hand(card, cx);
                }
            }
            Message::Field(field::Notice::FigureReturned { card_from_hand: Some(card), .. }) => {
                if let Some(index) = self.hand.iter().rposition(|held| held == card) {
                    self.hand.remove(index);
                }
            }
            _ => {}
        }
    }

    fn run_effect(&mut self, effect: Effect, interpreter: &mut Interpreter, cx: &mut Context) -> Ruling {
        match effect {
            Effect::Rule(rule) => self.reveal_rule(interpreter.scene(self).worded(&rule), cx),
            Effect::Repeal(start) => self.rules.retain(|rule| !rule.starts_with(&start)),
            Effect::Incapacitation => {
                self.field.incapacitates = true;
                self.reveal_rule(INCAPACITATION.into(), cx);
            }
            Effect::Objective(objective) => {
                self.objective = self.scene().worded(&objective);
                self.live_objective = only_if(self.objective != objective, objective);
                cx.emit(Notice::ObjectiveRevealed(self.objective.clone()));
            }
            Effect::Threat(amount) => self.change_threat(
                vec![(interpreter.scene(self).value(&amount), ThreatCause::Script(amount))],
                cx,
            ),
            Effect::SetThreatLevel(amount) => {
                self.threat_level = interpreter.scene(self).value(&amount).clamp(0, MAX_THREAT_LEVEL);
                cx.emit(Notice::ThreatLevelSet(self.threat_level));
            }
            Effect::StatusPhase { threat, deployment } => {
                (self.skips_threat, self.skips_deployment) = (!threat, !deployment);
                cx.emit(Notice::StatusStepsSet { threat, deployment });
            }
            Effect::Deploy { card, at, health, extra_health, damage, name, figures, side, place, spots } => {
                let arrival =
                    Arrival { point: at, place, health, extra_health, damage, name, figures, side, spots };
                self.deploy_by_script(&card, arrival, interpreter, cx)?;
            }
            Effect::NoReturn(target) => self.lone_groups.extend(interpreter.scene(self).groups(&target)),
            Effect::AddToHand(card) => self.join_hand(&self.field.find_card(&card, cx.library)?, cx),
            Effect::FirstTurn(side) => {
                self.first_turn = side;
                if self.field.last_activated.is_none() {
                    self.field.next_side = side;
                }
            }
            Effect::MoveLimit(amount) => {
                let change = interpreter.scene(self).value(&amount);
                if let Some(limit) = self.round_limit.filter(|_| change != 0) {
                    self.set_round_limit(Some((limit + change).clamp(1, MAX_AMOUNT)), cx);
                }
            }
            Effect::AddDoor(id) => self.add_scripted_door(&id, cx),
            Effect::Earn(mut earning) => {
                let scene = interpreter.scene(self);
                earning.amounts_mut().for_each(|amount| *amount = Amount::Fixed(scene.value(amount)));
                self.earnings.push(*earning);
            }
            Effect::ReplaceTiles { remove, add } => self.replace_tiles(remove, add, interpreter, cx),
            Effect::ActivatePoint(point) => self.set_point(point, true, cx),
            Effect::DeactivatePoint(point) => self.set_point(point, false, cx),
            Effect::Lock(door, sides) => self.set_lock(&door, sides, true, cx),
            Effect::Unlock(door, sides) => self.set_lock(&door, sides, false, cx),
            Effect::Open(door) => self.swing_open(&door, interpreter, cx),
            Effect::Close(door) => self.close_door(&door, cx),
            Effect::RoundLimit(limit) => self.set_round_limit(limit, cx),
            Effect::Win(side, reason) => self.finish(side, interpreter.scene(self).worded(&reason), cx),
            _ => return no_such_effect(),
        }
        Ok(())
    }
}

impl Mission {
    fn reveal_rule(&mut self, rule: String, cx: &mut Context) {
        if !self.rules.contains(&rule) {
            self.rules.push(rule.clone());
        }
        cx.emit(Notice::RuleRevealed(rule));
    }

    /// Keeps the counts in the objective up to date.
    pub(super) fn update_objective(&mut self, cx: &mut Context) {
        if self.live_objective.is_empty() {
            return;
        }
        let objective = self.scene().worded(&self.live_objective);
        if objective != self.objective {
            self.objective.clone_from(&objective);
            if self.outcome.is_none() {
                cx.emit(Notice::ObjectiveSet(with_full_stop(&objective)));
            }
        }
    }

    pub(super) fn set_round_limit(&mut self, limit: Option<i32>, cx: &mut Context) {
        self.round_limit = limit;
        cx.emit(Notice::RoundLimitSet(limit));
    }
}
