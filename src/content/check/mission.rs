//! Checks that a mission's script names only what exists, and that it can end.

use super::Faults;
use crate::base::text::slug;
use crate::base::{MAX_AMOUNT, MAX_FIGURES, Seat};
use crate::content::Library;
use crate::content::script::{
    ALL_ALLIES, ALLY_CHOICES, Amount, Effect, Reward, Script, Target, Test, Trigger,
};
use std::collections::{BTreeMap, BTreeSet};

/// The names that a mission's script may use.
struct MissionCheck<'a> {
    faults: Faults,
    cards: BTreeSet<&'a str>,
    /// Cards, heroes and the mission's own objects.
    pieces: BTreeSet<&'a str>,
    doors: BTreeSet<&'a str>,
    points: BTreeSet<&'a str>,
    counters: BTreeSet<&'a str>,
    events: BTreeSet<&'a str>,
    tokens: BTreeSet<&'a str>,
    tiles: BTreeSet<&'a str>,
    missions: &'a BTreeSet<&'a str>,
}

/// The missions of one file, which may lead to each other.
pub fn missions(scripts: &[Script], library: &Library) -> Vec<String> {
    let own = scripts.iter().map(|script| &script.id);
    let ids: BTreeSet<&str> = own.chain(library.missions().keys()).map(String::as_str).collect();
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for script in scripts {
        let title = format!("mission \"{}\"", script.id);
        if !seen.insert(&script.id) {
            found.push(format!("{title}: The id is used twice."));
        }
        found.extend(mission(script, library, &ids).into_iter().map(|fault| {
            if scripts.len() > 1 && !fault.starts_with(&title) { format!("{title}, {fault}") } else { fault }
        }));
    }
    found
}

fn mission(script: &Script, library: &Library, missions: &BTreeSet<&str>) -> Vec<String> {
    let (cards, heroes) = (library.cards(), library.heroes());
    let effects = script.all_effects();
    let objects: Vec<String> = effects
        .iter()
        .filter_map(|(_, effect)| match effect {
            Effect::Object { name, .. } | Effect::Figure { name, .. } => Some(slug(name)),
            _ => None,
        })
        .collect();
    let cards: BTreeSet<&str> =
        cards.values().filter(|card| card.figures.is_some()).map(|card| card.id.as_str()).collect();
    let mut check = MissionCheck {
        faults: Faults::of("mission", &script.id, &script.name),
        pieces: cards.iter().copied().chain(heroes.keys().chain(&objects).map(String::as_str)).collect(),
        cards,
        doors: script.doors.iter().map(|door| door.id.as_str()).collect(),
        points: script.points.iter().map(String::as_str).chain(["green"]).collect(),
        counters: script.counters.iter().map(|counter| counter.id.as_str()).collect(),
        events: script.events.iter().map(|event| event.id.as_str()).collect(),
        tokens: BTreeSet::new(),
        tiles: script.tiles.keys().map(String::as_str).collect(),
        missions,
    };
    for (_, effect) in &effects {
        match effect {
            Effect::Carry(token, ..) => drop(check.tokens.insert(token)),
            Effect::ReplaceTiles { add, .. } => check.tiles.extend(add.iter().map(String::as_str)),
            _ => {}
        }
    }
    check.tokens.extend(script.tokens.iter().map(String::as_str));
    let hero_ids: BTreeSet<&str> = heroes.keys().map(String::as_str).collect();
    script.hero.iter().for_each(|hero| check.faults.known("hero", hero, &hero_ids));
    check.declarations(script);
    for event in &script.events {
        check.faults.place = format!("event \"{}\"", event.id);
        check.faults.within("nth", event.nth.unwrap_or(1), 1..=MAX_AMOUNT);
        event.when.iter().for_each(|trigger| check.trigger(trigger));
        event.only_if.iter().for_each(|test| check.test(test));
    }
    for (place, effect) in &effects {
        check.faults.place.clone_from(place);
        check.effect(effect);
    }
    check.faults.place = "events".into();
    if !can_end(script, &effects) {
        check.faults.add("The mission cannot end: no event that can be triggered has a `Win` effect.");
    }
    check.faults.found
}

/// Follows triggers and `Fire` effects from the start of the mission, looking for a `Win`.
fn can_end(script: &Script, effects: &[(String, &Effect)]) -> bool {
    let limited = script.round_limit.is_some()
        || effects.iter().any(|(_, effect)| matches!(effect, Effect::RoundLimit(Some(_))));
    let place = |id: &str| format!("event \"{id}\"");
    let (mut to_visit, mut wins) = (vec!["setup".to_string()], BTreeSet::new());
    let mut leads_to: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for event in &script.events {
        for trigger in &event.when {
            match trigger {
                Trigger::RoundLimit if !limited => {}
                Trigger::After(earlier) => leads_to.entry(place(earlier)).or_default().push(place(&event.id)),
                _ => to_visit.push(place(&event.id)),
            }
        }
    }
    for (home, effect) in effects {
        match effect {
            Effect::Win(..) => drop(wins.insert(home)),
            Effect::Fire(id) => leads_to.entry(home.clone()).or_default().push(place(id)),
            _ => {}
        }
    }
    while let Some(reached) = to_visit.pop() {
        if wins.contains(&reached) {
            return true;
        }
        to_visit.extend(leads_to.remove(&reached).unwrap_or_default());
    }
    false
}

impl MissionCheck<'_> {
    fn declarations(&mut self, script: &Script) {
        self.faults.within("round_limit", script.round_limit.unwrap_or(1), 1..=99);
        self.faults.within("open_groups", script.open_groups.unwrap_or(0), 0..=99);
        let declared: [(&str, Vec<&String>); 3] = [
            ("doors", script.doors.iter().map(|door| &door.id).collect()),
            ("counters", script.counters.iter().map(|counter| &counter.id).collect()),
            ("events", script.events.iter().map(|event| &event.id).collect()),
        ];
        for (place, ids) in declared {
            self.faults.place = place.into();
            let mut seen = BTreeSet::new();
            for id in ids {
                self.faults.id(id);
                if !seen.insert(id) {
                    self.faults.add(format!("The id \"{id}\" is used twice."));
                }
            }
        }
        self.faults.place = "tokens".into();
        self.tokens.iter().for_each(|token| self.faults.id(token));
        self.faults.place = "counters".into();
        script.counters.iter().for_each(|counter| self.faults.amount("start", counter.start));
        for (place, groups) in [("initial", &script.initial), ("reserved", &script.reserved)] {
            self.faults.place = place.into();
            groups.iter().for_each(|card| self.faults.known("card", card, &self.cards));
        }
        self.faults.place = "barred_allies".into();
        let barred = script.barred_allies.iter().filter(|card| *card != ALL_ALLIES);
        barred.for_each(|card| self.faults.known("card", card, &self.cards));
        self.faults.place = "tiles".into();
        script.tiles.iter().for_each(|(tile, count)| self.faults.within(tile, *count, 1..=99));
        for (place, rewards) in
            [("rewards", Some(&script.rewards)), ("mini_rewards", script.mini_rewards.as_ref())]
        {
            self.faults.place = place.into();
            let each = rewards.into_iter().flat_map(|all| [&all.rebel_win, &all.imperial_win, &all.always]);
            each.for_each(|reward| self.reward(reward));
        }
    }

    fn reward(&mut self, reward: &Reward) {
        let allies = reward.allies.iter().filter(|ally| !ALLY_CHOICES.contains(&ally.as_str()));
        allies.chain(&reward.villains).for_each(|card| self.faults.known("card", card, &self.cards));
        reward
            .next
            .iter()
            .chain(&reward.forced)
            .for_each(|id| self.faults.known("mission", id, self.missions));
        let values = [
            reward.credits_per_hero,
            reward.hero_xp,
            reward.imperial_xp.unwrap_or(0),
            reward.influence.unwrap_or(0),
            reward.credits_if_hero_absent,
        ];
        for value in values.into_iter().chain(reward.bonuses.iter().map(|(credits, _)| *credits)) {
            self.faults.amount("a reward", value);
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        match trigger {
            Trigger::DoorOpened(door) => self.faults.known("door", door, &self.doors),
            Trigger::Deployed(name) | Trigger::Defeated(name) | Trigger::Destroyed(name) => self.piece(name),
            Trigger::CounterReaches(counter, _) => self.faults.known("counter", counter, &self.counters),
            Trigger::After(event) => self.faults.known("event", event, &self.events),
            Trigger::PickedUp(token) | Trigger::Dropped(token) => {
                self.faults.known("token", token, &self.tokens)
            }
            Trigger::TilePlaced(tile) => self.faults.known("tile", tile, &self.tiles),
            Trigger::RoundStart(round) | Trigger::RoundEnd(round) | Trigger::EveryRoundEndFrom(round) => {
                self.faults.within("round", *round, 1..=99)
            }
            _ => {}
        }
    }

    fn piece(&mut self, name: &str) {
        self.faults.known("card, hero or object", name, &self.pieces);
    }

    fn side(&mut self, side: Seat) {
        if !matches!(side, Seat::Rebel | Seat::Imperial) {
            self.faults.add(format!("The sides of a mission are Rebel and Imperial, not {side:?}."));
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::Happened(event) => self.faults.known("event", event, &self.events),
            Test::DoorOpen(door) => self.faults.known("door", door, &self.doors),
            Test::Carried(token) => self.faults.known("token", token, &self.tokens),
            Test::InPlay(name) => self.piece(name),
            Test::AtLeast(left, right) => [left, right].into_iter().for_each(|amount| self.amount(amount)),
            Test::Not(inner) => self.test(inner),
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test)),
            Test::AllHeroesWounded => {}
        }
    }

    fn amount(&mut self, amount: &Amount) {
        match amount {
            Amount::Fixed(value) | Amount::ThreatLevel(value) | Amount::PerHero(value) => {
                self.faults.amount("an amount", *value)
            }
            Amount::Counter(counter) => self.faults.known("counter", counter, &self.counters),
            Amount::Sum(parts) => parts.iter().for_each(|part| self.amount(part)),
            Amount::Round => {}
        }
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Named(name) => self.piece(name),
            Target::Side(side) => self.side(*side),
            Target::Carrier(token) => self.faults.known("token", token, &self.tokens),
            Target::Any(targets) => targets.iter().for_each(|target| self.target(target)),
            Target::Heroes => {}
        }
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Threat(amount) => self.amount(amount),
            Effect::Deploy { card, at, health, extra_health, damage } => {
                self.faults.known("card", card, &self.cards);
                at.iter().for_each(|point| self.faults.known("deployment point", point, &self.points));
                [health, extra_health, damage].into_iter().flatten().for_each(|amount| self.amount(amount));
            }
            Effect::Figure { name, side, health, speed, .. } => {
                self.side(*side);
                self.amount(health);
                self.faults.within("speed", *speed, 0..=99);
                if slug(name).is_empty() || self.cards.contains(slug(name).as_str()) {
                    self.faults.add(format!("A `Figure` needs a name that no card has, not \"{name}\"."));
                }
            }
            Effect::Carry(_, side, target) => {
                self.side(*side);
                self.target(target);
            }
            Effect::Drop(token) => self.faults.known("token", token, &self.tokens),
            Effect::ReplaceTiles { remove, .. } => {
                remove.iter().for_each(|tile| self.faults.known("tile", tile, &self.tiles))
            }
            Effect::AttributeTest { need, .. } => need.iter().for_each(|need| self.amount(need)),
            Effect::AskNumber(side, _, counter) => {
                self.side(*side);
                self.faults.known("counter", counter, &self.counters);
            }
            Effect::Object { health, door, block, count, .. } => {
                match count {
                    Some(Amount::Fixed(count)) if *count > 0 => {
                        self.faults.within("count", *count, 1..=MAX_FIGURES as i32)
                    }
                    _ => count.iter().for_each(|count| self.amount(count)),
                }
                self.amount(health);
                self.faults.within("block", *block, 0..=99);
                door.iter().for_each(|door| self.faults.known("door", door, &self.doors));
            }
            Effect::ActivatePoint(point) | Effect::DeactivatePoint(point) => {
                self.faults.known("deployment point", point, &self.points);
            }
            Effect::Lock(door, _) | Effect::Unlock(door, _) | Effect::Open(door) | Effect::Close(door) => {
                self.faults.known("door", door, &self.doors);
            }
            Effect::Damage(target, amount)
            | Effect::Strain(target, amount)
            | Effect::Push(target, amount)
            | Effect::Heal(target, amount) => {
                self.target(target);
                self.amount(amount);
            }
            Effect::Apply(target, _) | Effect::Remove(target) => self.target(target),
            Effect::Set(counter, amount) | Effect::Add(counter, amount) => {
                self.faults.known("counter", counter, &self.counters);
                self.amount(amount);
            }
            Effect::RoundLimit(limit) => self.faults.within("RoundLimit", limit.unwrap_or(1), 1..=99),
            Effect::If(test, ..) => self.test(test),
            Effect::Choose(side, _, options) => {
                self.side(*side);
                if !(1..=9).contains(&options.len()) {
                    self.faults.add("`Choose` needs 1 to 9 options.");
                }
            }
            Effect::Fire(event) => self.faults.known("event", event, &self.events),
            Effect::Win(side, _) => self.side(*side),
            Effect::Say(_)
            | Effect::Rule(_)
            | Effect::Objective(_)
            | Effect::OptionalDeployment
            | Effect::Incapacitation
            | Effect::ByTheBook => {}
        }
    }
}
