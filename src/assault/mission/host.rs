//! A mission as its script's host: what the script sees of it, and the effects that only a mission has.

use super::flow::Step;
use super::{Mission, Notice};
use crate::assault::event::ThreatCause;
use crate::assault::script::{Host, Interpreter, Memory, Program, Scene, no_such_effect};
use crate::assault::{Context, Event, Message, field};
use crate::base::Ruling;
use crate::base::Seat;
use crate::content::script::Effect;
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
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        let Mission { field, counters, carried, occurrences, happened, delayed, questions, .. } = self;
        Memory { field, counters, carried, occurrences, happened, delayed, questions }
    }

    fn hear(&mut self, message: &Message, interpreter: &mut Interpreter, cx: &mut Context) {
        match message {
            Message::Event(Event::GroupDefeated { group, side, card, .. }) => {
                self.clear_away(group.0, *side, card, cx)
            }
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
                    self.field.learn(card, cx.library);
                    self.hand.push(card.id.clone());
                    cx.whisper(Seat::Imperial, Notice::AddedToHand { card: card.title() });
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
            Effect::Rule(rule) => self.reveal_rule(rule, cx),
            Effect::Incapacitation => {
                self.field.incapacitates = true;
                self.reveal_rule(INCAPACITATION.into(), cx);
            }
            Effect::Objective(objective) => {
                self.objective.clone_from(&objective);
                cx.emit(Notice::ObjectiveRevealed(objective));
            }
            Effect::Threat(amount) => {
                self.change_threat(vec![(self.scene().value(&amount), ThreatCause::Script(amount))], cx)
            }
            Effect::Deploy { card, at, health, extra_health, damage } => {
                self.deploy_by_script(&card, at, [health, extra_health, damage], cx)?;
            }
            Effect::ReplaceTiles { remove, add } => self.replace_tiles(remove, add, interpreter, cx),
            Effect::ActivatePoint(point) => self.set_point(point, true, cx),
            Effect::DeactivatePoint(point) => self.set_point(point, false, cx),
            Effect::Lock(door, sides) => self.set_lock(&door, sides, true, cx),
            Effect::Unlock(door, sides) => self.set_lock(&door, sides, false, cx),
            Effect::Open(door) => self.swing_open(&door, interpreter, cx),
            Effect::Close(door) => self.close_door(&door, cx),
            Effect::RoundLimit(limit) => self.set_round_limit(limit, cx),
            Effect::Win(side, reason) => self.finish(side, reason, cx),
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

    pub(super) fn set_round_limit(&mut self, limit: Option<i32>, cx: &mut Context) {
        self.round_limit = limit;
        cx.emit(Notice::RoundLimitSet(limit));
    }
}
