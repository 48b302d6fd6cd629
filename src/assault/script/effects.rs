//! Running a list of effects, and those on counters and events.

use super::menus::{Lead, question_from_menu};
use super::triggers::count_one;
use super::{Host, Interpreter, Notice, Query, Question};
use crate::assault::Context;
use crate::assault::field::{Kind, Sequel};
use crate::base::text::slug;
use crate::base::{Id, MAX_AMOUNT, Ruling};
use crate::content::script::{Amount, Effect, Focus, Terms, Trial, Trigger};
use std::collections::VecDeque;

/// Loops within loops multiply, so one list may come to no more effects than this.
const MAX_EFFECTS_IN_A_ROW: usize = 2000;

impl Interpreter {
    /// Runs effects until one asks a question. The rest wait with that question.
    pub(super) fn run_effects(
        &mut self,
        host: &mut dyn Host,
        effects: Vec<Effect>,
        cx: &mut Context,
    ) -> Ruling {
        let mut effects = VecDeque::from(effects);
        let mut room = MAX_EFFECTS_IN_A_ROW + effects.len();
        while let Some(effect) = effects.pop_front().filter(|_| !host.scene().is_over) {
            if let Effect::Test(trial) = effect {
                match self.tester(host) {
                    Some(figure) => return self.start_trial(host, figure, *trial, effects.into(), cx),
                    None => continue,
                }
            }
            if let Some(earlier) = question_from_menu(host, &effect) {
                // What is left on a menu is known only once the earlier choice from it has been made.
                earlier.then.extend(earlier.then.is_empty().then(|| Effect::Resume(Focus::default())));
                earlier.then.extend([Effect::Resume(self.focus), effect].into_iter().chain(effects));
                break;
            }
            match self.follow(host, effect, cx)? {
                Lead::Effects(first) if first.len() > room => {
                    cx.emit(Notice::LoopStopped { event: self.section.clone() });
                    break;
                }
                Lead::Effects(first) => {
                    room -= first.len();
                    first.into_iter().rev().for_each(|effect| effects.push_front(effect));
                }
                Lead::Question(query) => {
                    // A loop's own `Resume` must not be taken for this one.
                    if self.focus != Focus::default() || matches!(effects.front(), Some(Effect::Resume(_))) {
                        effects.push_front(Effect::Resume(self.focus));
                    }
                    let question = Question { then: effects.into(), ..Question::new(cx.fresh_id(), query) };
                    host.memory().questions.push(question);
                    break;
                }
            }
        }
        Ok(())
    }

    /// `That`, if it is a figure that can roll.
    fn tester(&self, host: &dyn Host) -> Option<Id> {
        let field = host.scene().field;
        self.focus.that.filter(|id| {
            field.figures.get(id).is_some_and(|figure| figure.kind != Kind::Object && field.can_act(figure))
        })
    }

    /// The rest of the event waits with the test.
    fn start_trial(
        &self,
        host: &mut dyn Host,
        figure: Id,
        trial: Trial,
        then: Vec<Effect>,
        cx: &mut Context,
    ) -> Ruling {
        let Trial { attributes, need, bank, pass, fail } = trial;
        let (need, bank) = (self.need(host, need), bank.as_deref().map(slug));
        host.memory().field.start_scripted_test(
            figure,
            &attributes,
            need,
            bank,
            Sequel { pass, fail, then },
            cx,
        )
    }

    fn need(&self, host: &dyn Host, need: Option<Amount>) -> i32 {
        need.map_or(1, |need| self.scene(host).value(&need).max(1))
    }

    /// The effects once for each figure, with that figure as `That`.
    pub(super) fn for_each(&self, figures: Vec<Id>, effects: &[Effect]) -> Vec<Effect> {
        let turn = |id: Id| {
            std::iter::once(Effect::Resume(Focus { that: Some(id), ..self.focus }))
                .chain(effects.iter().cloned())
        };
        figures.into_iter().flat_map(turn).chain([Effect::Resume(self.focus)]).collect()
    }

    fn follow(&mut self, host: &mut dyn Host, effect: Effect, cx: &mut Context) -> Ruling<Lead> {
        let (scene, is_single) = (self.scene(host), matches!(effect, Effect::PickOne(..)));
        Ok(Lead::Question(match effect {
            Effect::OptionalDeployment => {
                cx.emit(Notice::DeploymentGranted);
                Query::OptionalDeployment
            }
            Effect::Deployment(terms) => {
                cx.emit(Notice::DeploymentGranted);
                let budget = terms.budget.as_ref().map(|budget| Amount::Fixed(scene.value(budget).max(0)));
                Query::LimitedDeployment(Terms { budget, ..terms })
            }
            Effect::Choose(seat, prompt, options) => Query::Choice(seat, prompt, options),
            Effect::ByTheBook => Query::ByTheBook(self.section.clone()),
            Effect::AskNumber(owner, prompt, counter) => Query::Number { owner, prompt, counter },
            Effect::Ask(owner, prompt) => {
                Query::Number { owner, prompt: scene.worded(&prompt), counter: String::new() }
            }
            Effect::Roll(dice, symbol, purpose) => {
                Query::Roll { dice, symbol, purpose: scene.worded(&purpose) }
            }
            Effect::AttributeTest { attribute, need, pass, fail } => {
                Query::Test { attribute, need: self.need(host, need), pass, fail }
            }
            Effect::PickOne(owner, prompt, target, each) | Effect::PickAny(owner, prompt, target, each) => {
                let among = scene.targets(&target);
                let is_settled =
                    !is_single && target.is_by_place() && scene.holds(&crate::content::script::Test::OnBoard);
                if among.len() <= usize::from(is_single) || is_settled {
                    return Ok(Lead::Effects(self.for_each(among, &each)));
                }
                Query::Pick { owner, prompt: scene.worded(&prompt), among, is_single, each }
            }
            Effect::Carry(token, owner, among) => match scene.targets(&among)[..] {
                [] => return Ok(Lead::Effects(Vec::new())),
                [only] => return self.pick_up(host, &token, only, cx).map(|()| Lead::Effects(Vec::new())),
                _ => Query::Carrier { owner, token, among },
            },
            Effect::If(test, then, otherwise) => {
                return Ok(Lead::Effects(if scene.holds(&test) { then } else { otherwise }));
            }
            Effect::ForEach(target, each) => {
                return Ok(Lead::Effects(self.for_each(scene.targets(&target), &each)));
            }
            Effect::Options { prompt, by, options } => {
                return Ok(self.open_menu(host, prompt, by, options, cx));
            }
            Effect::Recall(fact) => return Ok(self.recall(host, fact, cx)),
            effect => {
                // A script can never trap a game, so an effect that cannot be done is only reported.
                if let Err(refusal) = self.run_effect(host, effect, cx) {
                    cx.emit(Notice::EffectSkipped(refusal));
                }
                return Ok(Lead::Effects(Vec::new()));
            }
        }))
    }

    fn run_effect(&mut self, host: &mut dyn Host, effect: Effect, cx: &mut Context) -> Ruling {
        match effect {
            Effect::Say(text) => cx.emit(Notice::Instruction(self.scene(host).worded(&text))),
            Effect::Drop(token) => self.put_down(host, &token, cx),
            Effect::Discard(token) => drop(host.memory().carried.remove(&token)),
            Effect::Set(counter, amount) => {
                let value = self.scene(host).value(&amount);
                self.set_counter(host, &counter, value, cx);
            }
            Effect::Add(counter, amount) => {
                let sum = host.scene().counter(&counter) + self.scene(host).value(&amount);
                self.set_counter(host, &counter, sum, cx);
            }
            Effect::Fire(event) => self.queue_event(event),
            Effect::Resume(focus) => self.focus = focus,
            Effect::Taken(option) => drop(count_one(host.memory().occurrences, &option)),
            effect => self.run_on_figures(host, effect, cx)?,
        }
        Ok(())
    }

    pub fn set_counter(&mut self, host: &mut dyn Host, id: &str, value: i32, cx: &mut Context) {
        let (program, after) = (host.program(), value.clamp(-MAX_AMOUNT, MAX_AMOUNT));
        let before = host.memory().counters.insert(id.into(), after).unwrap_or(0);
        let notice = Notice::CounterSet { counter: id.into(), before, after };
        match program.keeper().filter(|_| program.is_secret_counter(id)) {
            _ if host.shows_counter(id) || program.counter(id).is_some_and(|counter| counter.quiet) => {}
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
