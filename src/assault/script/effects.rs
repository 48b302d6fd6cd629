//! What each effect on figures and counters does. The host does the rest.

use super::{Host, Interpreter, Notice, Query, Question};
use crate::assault::field::{Field, Figure};
use crate::assault::{Cause, Context};
use crate::base::text::slug;
use crate::base::{Id, MAX_AMOUNT, Ruling};
use crate::content::cards::{Affiliation, Card, Stats, Weapon};
use crate::content::script::{Amount, Effect, Target, Trigger};
use std::collections::VecDeque;
use std::sync::Arc;

fn each_target(
    host: &mut dyn Host,
    target: &Target,
    amount: &Amount,
    mut change: impl FnMut(&mut Field, Id, i32) -> Ruling,
) -> Ruling {
    let scene = host.scene();
    let (targets, amount) = (scene.targets(target), scene.value(amount).max(0));
    targets.into_iter().try_for_each(|id| change(host.memory().field, id, amount))
}

impl Interpreter {
    /// Runs effects until one asks a question. The rest wait with that question.
    pub(super) fn run_effects(
        &mut self,
        host: &mut dyn Host,
        effects: Vec<Effect>,
        cx: &mut Context,
    ) -> Ruling {
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front().filter(|_| !host.scene().is_over) {
            let query = match effect {
                Effect::OptionalDeployment => {
                    cx.emit(Notice::DeploymentGranted);
                    Query::OptionalDeployment
                }
                Effect::Choose(seat, prompt, options) => Query::Choice(seat, prompt, options),
                Effect::ByTheBook => Query::ByTheBook(self.section.clone()),
                Effect::AskNumber(owner, prompt, counter) => Query::Number { owner, prompt, counter },
                Effect::AttributeTest { attribute, need, pass, fail } => {
                    let need = need.map_or(1, |need| host.scene().value(&need).max(1));
                    Query::Test { attribute, need, pass, fail }
                }
                Effect::Carry(token, owner, among) => match host.scene().targets(&among)[..] {
                    [] => continue,
                    [only] => {
                        self.pick_up(host, &token, only, cx)?;
                        continue;
                    }
                    _ => Query::Carrier { owner, token, among },
                },
                Effect::If(test, then, otherwise) => {
                    let branch = if host.scene().holds(&test) { then } else { otherwise };
                    effects = branch.into_iter().chain(effects).collect();
                    continue;
                }
                effect => {
                    // A script can never trap a game, so an effect that cannot be done is only reported.
                    if let Err(refusal) = self.run_effect(host, effect, cx) {
                        cx.emit(Notice::EffectSkipped(refusal));
                    }
                    continue;
                }
            };
            host.memory()
                .questions
                .push(Question { then: effects.into(), ..Question::new(cx.fresh_id(), query) });
            break;
        }
        Ok(())
    }

    fn run_effect(&mut self, host: &mut dyn Host, effect: Effect, cx: &mut Context) -> Ruling {
        match effect {
            Effect::Say(text) => cx.emit(Notice::Instruction(text)),
            Effect::Object { name, health, defense, block, door, count } => {
                let health = host.scene().value(&health).max(1);
                cx.emit(Notice::ObjectPlaced { name: name.clone(), health });
                let object = Figure { title: name, health, defense, block, door, ..Figure::default() };
                for _ in 0..count.map_or(1, |count| host.scene().value(&count)) {
                    host.memory().field.add_object(object.clone(), cx)?;
                }
            }
            Effect::Figure { name, side, health, speed, defense, attack, ranged } => {
                let health = host.scene().value(&health).max(1);
                cx.emit(Notice::FigurePlaced { name: name.clone(), health });
                let attack =
                    (!attack.is_empty()).then(|| Weapon { ranged, dice: attack, ..Weapon::default() });
                let figures = Some(Stats { count: 1, health, speed, defense, attack, ..Stats::default() });
                // Neutral, so that it never goes to the Imperial hand.
                let card = Card {
                    id: slug(&name),
                    name,
                    affiliation: Affiliation::Neutral,
                    figures,
                    ..Card::default()
                };
                let field = host.memory().field;
                let group = field.add_group(&Arc::new(card), side, cx)?;
                field
                    .members(group)
                    .into_iter()
                    .try_for_each(|id| field.set_health(id, health, Cause::Script, cx))?;
            }
            Effect::Drop(token) => self.put_down(host, &token, cx),
            Effect::Push(target, spaces) => {
                let scene = host.scene();
                let pushed = scene.targets(&target).into_iter().filter_map(|id| scene.field.figures.get(&id));
                let figures: Vec<String> = pushed.map(|figure| figure.title.clone()).collect();
                if !figures.is_empty() {
                    cx.emit(Notice::Pushed { figures, spaces: scene.value(&spaces).max(0) });
                }
            }
            Effect::Damage(target, amount) => {
                each_target(host, &target, &amount, |field, id, amount| {
                    field.suffer_damage(id, amount, Cause::Script, cx).map(drop)
                })?;
            }
            Effect::Strain(target, amount) => {
                each_target(host, &target, &amount, |field, id, amount| field.suffer_strain(id, amount, cx))?;
            }
            Effect::Heal(target, amount) => {
                each_target(host, &target, &amount, |field, id, amount| {
                    field.recover_damage(id, amount, cx)
                })?;
            }
            Effect::Apply(target, condition) => {
                for id in host.scene().targets(&target) {
                    host.memory().field.gain_condition(id, condition, cx)?;
                }
            }
            Effect::Remove(target) => {
                for id in host.scene().targets(&target) {
                    let field = host.memory().field;
                    let figure = field.figure(id)?;
                    cx.emit(Notice::TakenOff { figure: figure.title.clone() });
                    if !figure.is_hero() {
                        field.take_off(id);
                    }
                }
            }
            Effect::Set(counter, amount) => {
                let value = host.scene().value(&amount);
                self.set_counter(host, &counter, value, cx);
            }
            Effect::Add(counter, amount) => {
                let sum = host.scene().counter(&counter) + host.scene().value(&amount);
                self.set_counter(host, &counter, sum, cx);
            }
            Effect::Fire(event) => self.queue_event(event),
            effect => host.run_effect(effect, self, cx)?,
        }
        Ok(())
    }

    pub fn set_counter(&mut self, host: &mut dyn Host, id: &str, value: i32, cx: &mut Context) {
        let (program, after) = (host.program(), value.clamp(-MAX_AMOUNT, MAX_AMOUNT));
        let before = host.memory().counters.insert(id.into(), after).unwrap_or(0);
        let notice = Notice::CounterSet { counter: id.into(), before, after };
        match program.keeper().filter(|_| program.is_secret_counter(id)) {
            Some(keeper) => cx.whisper(keeper, notice),
            None => cx.emit(notice),
        }
        let is_reached = |trigger: &&Trigger| match trigger {
            Trigger::CounterReaches(counter, at) => counter == id && before < *at && *at <= after,
            _ => false,
        };
        let triggers = program.events().iter().flat_map(|event| &event.when);
        self.signal(host, &triggers.filter(is_reached).cloned().collect::<Vec<Trigger>>());
    }
}
