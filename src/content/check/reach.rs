//! Which of a script's events can ever happen, and so whether it can end and whether all of it is used.

use crate::base::text::slug;
use crate::content::script::{Effect, Script, ScriptEvent, Target, Test, Trigger, flattened};
use std::collections::BTreeSet;

/// What can happen in a mission, as far as the script alone can tell.
struct Reach<'a> {
    script: &'a Script,
    events: BTreeSet<&'a str>,
    effects: Vec<&'a Effect>,
    /// Without it, anything that the table could do by hand counts as a trigger.
    is_strict: bool,
}

impl<'a> Reach<'a> {
    fn of(script: &'a Script, is_strict: bool) -> Reach<'a> {
        let mut reach =
            Reach { script, events: BTreeSet::new(), effects: flattened(&script.setup), is_strict };
        loop {
            let fired: BTreeSet<&str> = reach
                .effects
                .iter()
                .filter_map(|effect| if let Effect::Fire(id) = effect { Some(id.as_str()) } else { None })
                .collect();
            let is_new = |event: &&ScriptEvent| {
                !reach.events.contains(event.id.as_str())
                    && (fired.contains(event.id.as_str()) || reach.can_trigger(event))
            };
            let new: Vec<&ScriptEvent> = script.events.iter().filter(is_new).collect();
            if new.is_empty() {
                return reach;
            }
            reach.events.extend(new.iter().map(|event| event.id.as_str()));
            reach.effects.extend(new.iter().flat_map(|event| event.all_effects()));
        }
    }

    fn has(&self, wanted: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(|effect| wanted(effect))
    }

    fn can_trigger(&self, event: &ScriptEvent) -> bool {
        let is_set_off = event.offer.is_some() || event.when.iter().any(|trigger| self.can_occur(trigger));
        is_set_off && (!self.is_strict || event.only_if.as_ref().is_none_or(|test| self.can_hold(test)))
    }

    fn can_occur(&self, trigger: &Trigger) -> bool {
        let script = self.script;
        match trigger {
            Trigger::After(event) => self.events.contains(event.as_str()),
            Trigger::RoundLimit => {
                let sets = |effect: &Effect| matches!(effect, Effect::RoundLimit(Some(_)));
                script.round_limit.is_some() || script.all_effects().any(sets)
            }
            _ if !self.is_strict => true,
            Trigger::RoundStart(round) | Trigger::RoundEnd(round) | Trigger::EveryRoundEndFrom(round) => {
                script.round_limit.is_none_or(|limit| *round <= limit) || self.has(|effect| matches!(effect, Effect::RoundLimit(_) | Effect::MoveLimit(_)))
            }
            Trigger::AnyDoorOpened => script.doors.iter().any(|door| self.can_open(&door.id)),
            Trigger::DoorOpened(door) => self.can_open(door),
            Trigger::Destroyed(name) | Trigger::On(Target::Named(name), _) | Trigger::Defeated(name) | Trigger::Deployed(name) => self.can_appear(name),
            Trigger::CounterReaches(id, _) => self.has(|effect| matches!(effect, Effect::Set(counter, _) | Effect::Add(counter, _) | Effect::AskNumber(_, _, counter) if counter == id)),
            _ => true,
        }
    }

    fn can_hold(&self, test: &Test) -> bool {
        match test {
            Test::Happened(event) => self.events.contains(event.as_str()),
            Test::DoorOpen(door) => self.can_open(door),
            Test::InPlay(name) => self.can_appear(name),
            Test::All(tests) => tests.iter().all(|test| self.can_hold(test)),
            Test::Any(tests) => tests.iter().any(|test| self.can_hold(test)),
            _ => true,
        }
    }

    fn can_open(&self, id: &str) -> bool {
        let is_free = self.script.doors.iter().any(|door| door.id == id && door.locked_to.len() < 2);
        is_free || self.has(|effect| matches!(effect, Effect::Unlock(door, _) | Effect::Open(door) | Effect::Object { door: Some(door), .. } if door == id))
    }

    /// What the script never names may still come as a hero, an ally or an open group.
    fn can_appear(&self, id: &str) -> bool {
        let places = |effect: &Effect| match effect {
            Effect::Object { name, .. }
            | Effect::Figure { name, .. }
            | Effect::Deploy { name: Some(name), .. } => slug(name) == id,
            Effect::Deploy { card, .. } | Effect::AddToHand(card) => card == id,
            _ => false,
        };
        let is_own =
            self.script.reserved.iter().any(|card| card == id) || self.script.all_effects().any(places);
        !is_own || self.script.initial.iter().any(|card| card == id) || self.has(places)
    }

    /// How many groups of a card it can bring in. `None` is any number.
    fn deployments(&self, id: &str) -> Option<usize> {
        let deploys = |effect: &&Effect| matches!(effect, Effect::Deploy { card, .. } | Effect::AddToHand(card) if card == id);
        let repeats = |event: &ScriptEvent| {
            event.repeats
                && self.events.contains(event.id.as_str())
                && event.all_effects().iter().any(deploys)
        };
        let is_open =
            self.has(|effect| *effect == Effect::ByTheBook) || self.script.events.iter().any(repeats);
        (!is_open).then(|| self.effects.iter().copied().filter(deploys).count())
    }
}

pub fn can_end(script: &Script) -> bool {
    Reach::of(script, false).has(|effect| matches!(effect, Effect::Win(..)))
}

/// Events that cannot happen and reserves that never come, unless `unused` says why.
pub fn loose_ends(script: &Script) -> Vec<String> {
    let reach = Reach::of(script, true);
    let events = script.events.iter().filter(|event| !reach.events.contains(event.id.as_str()));
    let events = events.map(|event| (&event.id, "Nothing can set off the event"));
    let reserved: BTreeSet<&String> = script.reserved.iter().collect();
    let is_left = |card: &&String| {
        reach
            .deployments(card)
            .is_some_and(|count| count < script.reserved.iter().filter(|other| other == card).count())
    };
    let loose: Vec<(&String, &str)> = events
        .chain(reserved.into_iter().filter(is_left).map(|card| (card, "No event deploys the reserved group")))
        .collect();
    let unexplained = loose.iter().filter(|(id, _)| !script.unused.contains_key(*id));
    let unexplained =
        unexplained.map(|(id, fault)| format!("{fault} \"{id}\". If that is meant, say why in `unused`."));
    let needless = script.unused.keys().filter(|id| loose.iter().all(|(loose, _)| loose != id));
    let needless = needless.map(|id| format!("`unused` names \"{id}\", which is no idle event or reserve."));
    unexplained.chain(needless).map(|remark| format!("mission \"{}\": {remark}", script.id)).collect()
}
