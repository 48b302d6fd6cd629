//! A script reduced to its outline: each event is named when it is due, and the book says what it does.

use super::{Amount, Door, Effect, Script, ScriptEvent, Test, Trigger};
use crate::base::Seat;
use crate::base::text::{capitalised, listed};

const END_OF_MISSION: &str = "End of Mission";

impl Script {
    pub fn as_outline(&self) -> Script {
        if self.outline {
            return self.clone();
        }
        let mut events: Vec<ScriptEvent> = Vec::new();
        for event in &self.events {
            match event.ending() {
                Some((side, reason)) => {
                    events.push(self.outlined(event, Effect::Win(side, without_counts(reason))))
                }
                None if event.name.is_empty() => {}
                None => events.push(self.outlined(event, Effect::ByTheBook)),
            }
        }
        for (side, reason) in self.all_effects().filter_map(winner) {
            let reason = without_counts(reason);
            if events.iter().all(|event| event.ending() != Some((side, &reason))) {
                let mut ids = (2..).map(|number: i32| format!("{side}-win-{number}"));
                let id = ids
                    .find(|id| events.iter().chain(&self.events).all(|event| event.id != *id))
                    .unwrap_or_default();
                let (when, effects) = (vec![reported_win(side, &reason)], vec![Effect::Win(side, reason)]);
                events.push(ScriptEvent {
                    id,
                    name: END_OF_MISSION.into(),
                    when,
                    effects,
                    ..ScriptEvent::default()
                });
            }
        }
        let doors =
            self.doors.iter().map(|door| Door { locked_to: Vec::new(), absent: false, ..door.clone() });
        Script {
            outline: true,
            doors: doors.collect(),
            counters: Vec::new(),
            unused: Default::default(),
            aims: Vec::new(),
            setup: self.outlined_setup(),
            events,
            ..self.clone()
        }
    }

    fn outlined_setup(&self) -> Vec<Effect> {
        let known = self.setup.iter().filter_map(|effect| match effect {
            Effect::Objective(text) => Some(Effect::Objective(without_counts(text))),
            Effect::Threat(Amount::Fixed(_) | Amount::ThreatLevel(_)) => Some(effect.clone()),
            _ => None,
        });
        let deployment = self.setup.iter().find(|effect| **effect == Effect::OptionalDeployment);
        known.chain([Effect::ByTheBook]).chain(deployment.cloned()).collect()
    }

    /// What an outline cannot see for itself, the table reports.
    fn outlined(&self, event: &ScriptEvent, effect: Effect) -> ScriptEvent {
        let is_judged = event.only_if.as_ref().is_none_or(|test| self.outline_can_judge(test));
        let is_kept =
            |trigger: &&Trigger| trigger.is_reported() || (is_judged && self.outline_can_see(trigger));
        let mut when: Vec<Trigger> = event.when.iter().filter(is_kept).cloned().collect();
        let is_whole = !when.is_empty() && when.len() == event.when.len() && event.offer.is_none();
        if !is_whole && !when.iter().any(Trigger::is_reported) {
            when.push(
                winner(&effect)
                    .map_or_else(|| self.reported(event), |(side, reason)| reported_win(side, reason)),
            );
        }
        let name = if event.name.is_empty() { END_OF_MISSION.into() } else { event.name.clone() };
        ScriptEvent {
            id: event.id.clone(),
            name,
            when,
            nth: event.nth.filter(|_| is_whole),
            repeats: event.repeats,
            only_if: event.only_if.clone().filter(|_| is_whole && is_judged),
            at_round_end: event.at_round_end && is_whole,
            effects: vec![effect],
            ..ScriptEvent::default()
        }
    }

    /// In the words of the offers that lead to it, if any do.
    fn reported(&self, event: &ScriptEvent) -> Trigger {
        let fire = Effect::Fire(event.id.clone());
        let leads = self.events.iter().filter(|other| other.id == event.id || other.effects.contains(&fire));
        let labels: Vec<&str> = leads.filter_map(|lead| Some(lead.offer.as_ref()?.label.as_str())).collect();
        Trigger::Reported(if labels.is_empty() { "when the book says".into() } else { listed(labels, "or") })
    }

    fn is_section(&self, id: &str) -> bool {
        self.events.iter().any(|event| event.id == id && !event.name.is_empty())
    }

    fn outline_can_see(&self, trigger: &Trigger) -> bool {
        match trigger {
            Trigger::After(event) => self.is_section(event),
            Trigger::Defeated(card) | Trigger::Deployed(card) => self.cards().contains(&card.as_str()),
            Trigger::Destroyed(_)
            | Trigger::CounterReaches(..)
            | Trigger::On(..)
            | Trigger::PickedUp(_)
            | Trigger::Dropped(_)
            | Trigger::HandedOn(_)
            | Trigger::TilePlaced(_) => false,
            _ => true,
        }
    }

    fn outline_can_judge(&self, test: &Test) -> bool {
        let is_plain = |amount: &Amount| matches!(amount, Amount::Fixed(_) | Amount::Round);
        match test {
            Test::Happened(event) => self.is_section(event),
            Test::DoorOpen(_) | Test::OnBoard | Test::AllHeroesWounded => true,
            Test::AtLeast(left, right) | Test::Equal(left, right) => is_plain(left) && is_plain(right),
            Test::Not(inner) => self.outline_can_judge(inner),
            Test::All(tests) | Test::Any(tests) => tests.iter().all(|test| self.outline_can_judge(test)),
            Test::InPlay(_) | Test::Carried(_) | Test::Exists(_) => false,
        }
    }
}

fn winner(effect: &Effect) -> Option<(Seat, &str)> {
    if let Effect::Win(side, reason) = effect { Some((*side, reason)) } else { None }
}

fn reported_win(side: Seat, reason: &str) -> Trigger {
    Trigger::Reported(format!("{} win: {}", capitalised(side), reason.trim_end_matches('.')))
}

/// A text less its live counts: one in brackets goes whole, and any other is left open.
fn without_counts(text: &str) -> String {
    let bracket = text.rfind(" (").filter(|start| text[*start..].contains('{'));
    let mut parts = text[..bracket.unwrap_or(text.len())].split('{');
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |text, part| text + "?" + part.split_once('}').map_or(part, |(_, rest)| rest))
}
