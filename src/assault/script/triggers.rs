//! Matching what happens on the table to a script's events, and running those in order.

use super::occurrences::{Occurrence, occurrences};
use super::{Host, Interpreter, Notice, Task};
use crate::assault::{Context, Event};
use crate::base::{Id, MAX_AMOUNT, Ruling};
use crate::content::script::{Effect, Focus, Happening, ScriptEvent, Trigger};
use std::collections::BTreeMap;

/// One action may set off this many events. More means that they trigger each other without end.
const MAX_EVENTS_IN_A_ROW: usize = 50;
/// A test that nobody rolls hands back to its event at once, so loops of those need a bound too.
const MAX_RUNS_IN_A_ROW: usize = 500;

pub(super) fn count_one(counts: &mut BTreeMap<String, i32>, id: &str) -> i32 {
    let count = counts.entry(id.into()).or_default();
    *count = (*count + 1).min(MAX_AMOUNT);
    *count
}

/// Whether it shows nothing of its own, so that a go-ahead would hide nothing.
fn only_counts(event: &ScriptEvent) -> bool {
    let counts = |effect: &Effect| {
        matches!(
            effect,
            Effect::Set(..) | Effect::Add(..) | Effect::If(..) | Effect::Fire(_) | Effect::Earn(_)
        )
    };
    event.name.is_empty() && event.all_effects().into_iter().all(counts)
}

impl Interpreter {
    /// Reports one occurrence, which each of `triggers` describes.
    pub fn signal(&mut self, host: &mut dyn Host, triggers: &[Trigger]) {
        for event in host.program().events() {
            if event.when.iter().any(|trigger| triggers.contains(trigger)) {
                self.occur(host, event);
            }
        }
    }

    /// The same, with a figure as `That`.
    pub fn signal_about(&mut self, host: &mut dyn Host, that: Option<Id>, triggers: &[Trigger]) {
        self.signal_occurrence(
            host,
            Occurrence { focus: Focus { that, result: 0 }, triggers: triggers.to_vec() },
        );
    }

    pub(super) fn signal_for(&mut self, host: &mut dyn Host, figure: Id, happening: Happening) {
        if let Some(occurrence) = Occurrence::to(host, figure, happening) {
            self.signal_occurrence(host, occurrence);
        }
    }

    fn signal_occurrence(&mut self, host: &mut dyn Host, occurrence: Occurrence) {
        let focus = std::mem::replace(&mut self.focus, occurrence.focus);
        self.signal(host, &occurrence.triggers);
        self.focus = focus;
    }

    /// Counts one occurrence towards an event, and sets it off if it is due.
    pub fn occur(&mut self, host: &mut dyn Host, event: &ScriptEvent) {
        let scene = self.scene(host);
        if !scene.is_due(event) {
            return;
        }
        let waits = event.at_round_end && !scene.round_is_ending;
        if count_one(host.memory().occurrences, &event.id) < event.nth.unwrap_or(1) {
            return;
        }
        if waits {
            host.memory().delayed.push(event.id.clone());
        } else {
            self.queue_event(event.id.clone());
        }
    }

    /// The events that waited come first.
    pub fn signal_round_end(&mut self, host: &mut dyn Host) {
        std::mem::take(host.memory().delayed).into_iter().for_each(|event| self.queue_event(event));
        let round = host.scene().round;
        let mut triggers = vec![Trigger::RoundEnd(round), Trigger::EveryRoundEnd];
        triggers.extend((1..=round).map(Trigger::EveryRoundEndFrom));
        self.signal(host, &triggers);
    }

    /// Works through what is queued, and through all that follows from it or from what has been emitted.
    pub fn run(mut self, host: &mut dyn Host, cx: &mut Context) -> Ruling {
        let (mut fired, mut runs) = (0, 0);
        loop {
            while let Some(message) = cx.next_unheard() {
                host.hear(&message, &mut self, cx);
                occurrences(&message, host)
                    .into_iter()
                    .for_each(|occurrence| self.signal_occurrence(host, occurrence));
                self.drop_tokens_of_the_wounded(&message, host, cx);
            }
            self.drop_tokens_of_the_fallen(host, cx);
            match self.next_task(host).filter(|_| !host.scene().is_over) {
                None => break,
                Some(Task::Run(_)) if runs == MAX_RUNS_IN_A_ROW => {
                    cx.emit(Notice::LoopStopped { event: self.section.clone() });
                    break;
                }
                Some(Task::Run(effects)) => {
                    runs += 1;
                    self.run_effects(host, effects, cx)?
                }
                Some(Task::Fire(event, _)) if fired == MAX_EVENTS_IN_A_ROW => {
                    cx.emit(Notice::LoopStopped { event });
                    break;
                }
                Some(Task::Fire(id, focus)) => {
                    self.focus = focus;
                    fired += 1;
                    let program = host.program();
                    if let Some(event) =
                        program.events().iter().find(|event| event.id == id && host.scene().can_happen(event))
                    {
                        self.fire(host, event, cx)?;
                    }
                }
            }
        }
        host.memory().field.drop_stale_questions();
        Ok(())
    }

    /// An ending waits for what is yet to be counted, so that its rewards and the objective have it all.
    fn next_task(&mut self, host: &dyn Host) -> Option<Task> {
        let program = host.program();
        let fires = |task: &Task, wanted: fn(&ScriptEvent) -> bool| matches!(task, Task::Fire(id, _) if program.events().iter().any(|event| event.id == *id && wanted(event)));
        let is_ending = fires(self.tasks.front()?, |event| event.ending().is_some());
        let count = self.tasks.iter().position(|task| is_ending && fires(task, only_counts));
        self.tasks.remove(count.unwrap_or(0))
    }

    /// Has an event happen now, whatever its triggers.
    pub fn fire(&mut self, host: &mut dyn Host, event: &ScriptEvent, cx: &mut Context) -> Ruling {
        let program = host.program();
        let is_first = count_one(host.memory().happened, &event.id) == 1;
        let is_known =
            event.is_a_public_offer() || (cx.actor.at_dashboard && (event.public || only_counts(event)));
        if let Some(keeper) = program.keeper().filter(|_| is_first && !is_known) {
            let ends = event.ending().is_some();
            cx.reveal();
            cx.needs_approval(keeper, if ends { "ends the mission" } else { "reveals a mission event" });
        }
        let fired =
            Event::ScriptEventFired { id: event.id.clone(), name: event.name.clone(), page: program.page() };
        match program.keeper() {
            // An unnamed event is the script's own bookkeeping, and its id may give something away.
            Some(keeper) if event.name.is_empty() => cx.whisper(keeper, fired),
            _ => cx.emit(fired),
        }
        if let Some((offer, taker)) = event.offer.as_ref().filter(|offer| offer.uses_up).zip(self.focus.that)
        {
            host.memory().field.lift_nearest_token(taker, &offer.spots, offer.within.unwrap_or(1));
        }
        self.section.clone_from(&event.name);
        self.run_effects(host, event.effects.clone(), cx)?;
        self.signal(host, &[Trigger::After(event.id.clone())]);
        Ok(())
    }
}
