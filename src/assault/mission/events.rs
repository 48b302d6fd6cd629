//! Matching what happens on the table to the script's events, and running those in order.

use super::Mission;
use crate::assault::field::{HeroState, News};
use crate::base::{MAX_AMOUNT, Ruling, Seat};
use crate::content::script::{Effect, Event, Trigger};
use crate::engine::{Call, LogKind};
use std::collections::VecDeque;

/// One command may set off this many events. More means that they trigger each other without end.
const MAX_EVENTS_IN_A_ROW: usize = 50;

enum Task {
    Fire(String),
    Run(Vec<Effect>),
}

/// What the script has yet to do. An event finishes before those that it triggers begin.
#[derive(Default)]
pub struct Agenda {
    tasks: VecDeque<Task>,
    /// The name of the event being run, if any.
    pub section: String,
}

impl Agenda {
    pub fn fire(&mut self, event: String) {
        self.tasks.push_back(Task::Fire(event));
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    pub fn run(&mut self, effects: Vec<Effect>) {
        self.tasks.push_back(Task::Run(effects));
    }
}

impl Mission {
    pub(super) fn has_happened(&self, event: &str) -> bool {
        self.happened.contains_key(event)
    }

    pub(super) fn page(&self) -> String {
        self.script.page.map_or("the mission's page".into(), |page| format!("page {page}"))
    }

    pub(super) fn can_happen(&self, event: &Event) -> bool {
        event.repeats || !self.has_happened(&event.id)
    }

    /// Reports one occurrence, which each of `triggers` describes.
    pub(super) fn signal(&mut self, triggers: &[Trigger], agenda: &mut Agenda) {
        let script = self.script.clone();
        for event in
            script.events.iter().filter(|event| event.when.iter().any(|trigger| triggers.contains(trigger)))
        {
            self.occur(event, agenda);
        }
    }

    /// Counts one occurrence towards an event, and sets it off if it is due.
    pub(super) fn occur(&mut self, event: &Event, agenda: &mut Agenda) {
        if !self.can_happen(event) || event.only_if.as_ref().is_some_and(|test| !self.holds(test)) {
            return;
        }
        let count = self.occurrences.entry(event.id.clone()).or_default();
        *count = (*count + 1).min(MAX_AMOUNT);
        if *count < event.nth.unwrap_or(1) {
            return;
        }
        if event.at_round_end && self.steps.first() != Some(&super::flow::Step::CheckLimit) {
            self.delayed.push(event.id.clone());
        } else {
            agenda.fire(event.id.clone());
        }
    }

    /// Works through the agenda, and through all that follows from it or from changes to the figures.
    pub(super) fn resolve(&mut self, mut agenda: Agenda, call: &mut Call) -> Ruling {
        let mut fired = 0;
        loop {
            for news in std::mem::take(&mut self.field.news) {
                self.react(news, &mut agenda, call);
            }
            self.drop_tokens_of_the_fallen(&mut agenda, call);
            match agenda.tasks.pop_front().filter(|_| self.outcome.is_none()) {
                None => break,
                Some(Task::Run(effects)) => self.run_effects(effects, &mut agenda, call)?,
                Some(Task::Fire(id)) if fired == MAX_EVENTS_IN_A_ROW => {
                    call.log(LogKind::Warning, format!("The script is stopped at \"{id}\": its events trigger each other in a loop. Play on by hand."));
                    break;
                }
                Some(Task::Fire(id)) => {
                    fired += 1;
                    let script = self.script.clone();
                    if let Some(event) =
                        script.events.iter().find(|event| event.id == id && self.can_happen(event))
                    {
                        self.fire(event, &mut agenda, call)?;
                    }
                }
            }
        }
        self.field.drop_stale_questions();
        Ok(())
    }

    pub(super) fn fire(&mut self, event: &Event, agenda: &mut Agenda, call: &mut Call) -> Ruling {
        let ends = event.effects.iter().any(|effect| matches!(effect, Effect::Win(..)));
        if !self.has_happened(&event.id) {
            call.effects.reveals = true;
            call.needs_approval(
                Seat::Imperial,
                if ends { "ends the mission" } else { "reveals a mission event" },
            );
        }
        let count = self.happened.entry(event.id.clone()).or_default();
        *count = (*count + 1).min(MAX_AMOUNT);
        // An unnamed event is a standing rule, with no section to read.
        if !event.name.is_empty() {
            call.log(
                LogKind::Event,
                format!("{}. Read that section aloud from {}.", event.name, self.page()),
            );
        }
        agenda.section.clone_from(&event.name);
        self.run_effects(event.effects.clone(), agenda, call)?;
        self.signal(&[Trigger::After(event.id.clone())], agenda);
        Ok(())
    }

    fn react(&mut self, news: News, agenda: &mut Agenda, call: &mut Call) {
        let all_heroes = |state: HeroState| self.field.hero_figures().all(|hero| hero.state >= state);
        let triggers = match news {
            News::Deployed(id) => self
                .field
                .groups
                .get(&id)
                .map(|group| Trigger::Deployed(group.role().into()))
                .into_iter()
                .collect(),
            News::FigureDefeated { .. } | News::Strain { .. } | News::BargainOff(_) => Vec::new(),
            News::Payment { amount, .. } => {
                self.change_threat(&[(amount, "the heroes' bargain")], call);
                Vec::new()
            }
            News::GroupDefeated(id, group) => {
                self.clear_away(id, &group, call);
                vec![Trigger::Defeated(group.role().into())]
            }
            News::HeroWounded(hero) => {
                let all = all_heroes(HeroState::Wounded).then_some(Trigger::AllHeroesWounded);
                [Trigger::HeroWounded, Trigger::Defeated(hero)].into_iter().chain(all).collect()
            }
            News::HeroWithdrawn(hero) => {
                let all = all_heroes(HeroState::Withdrawn).then_some(Trigger::AllHeroesWithdrawn);
                [Trigger::HeroWithdrawn, Trigger::Defeated(hero)].into_iter().chain(all).collect()
            }
            News::Destroyed(object) => {
                // OBJ-4.
                if let Some(door) = &object.door {
                    self.swing_open(door, agenda, call);
                }
                vec![Trigger::Destroyed(object.card)]
            }
        };
        self.signal(&triggers, agenda);
    }
}
