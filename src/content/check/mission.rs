//! Checks that a mission's script names only what exists, and that it can end.

use super::Faults;
use crate::base::text::slug;
use crate::base::{MAX_AMOUNT, Seat};
use crate::content::Library;
use crate::content::script::{
    ALL_ALLIES, ALLY_CHOICES, Amount, Effect, Offering, Reward, Script, ScriptEvent, Target, Test, Trigger,
};
use std::collections::BTreeSet;

/// The names that a mission's script may use.
pub(super) struct MissionCheck<'a> {
    pub faults: Faults,
    pub cards: BTreeSet<&'a str>,
    /// Cards, heroes and the mission's own objects.
    pub pieces: BTreeSet<&'a str>,
    pub doors: BTreeSet<&'a str>,
    pub points: BTreeSet<&'a str>,
    pub counters: BTreeSet<&'a str>,
    pub events: BTreeSet<&'a str>,
    pub tokens: BTreeSet<&'a str>,
    pub tiles: BTreeSet<&'a str>,
    pub missions: &'a BTreeSet<&'a str>,
    pub script: &'a Script,
    pub library: &'a Library,
    /// The ids of the script's own figures and objects.
    pub own_pieces: &'a [String],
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
    let effects = script.placed_effects();
    let objects: Vec<String> = effects
        .iter()
        .filter_map(|(_, effect)| match effect {
            Effect::Object { name, .. }
            | Effect::Figure { name, .. }
            | Effect::Deploy { name: Some(name), .. } => Some(slug(name)),
            Effect::Companion(_, id) => Some(id.clone()),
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
        script,
        library,
        own_pieces: &objects,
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
        event.offer.iter().for_each(|offer| check.offer(event, offer));
        event.arrival.iter().for_each(|arrival| check.arrival(event, arrival));
    }
    for (place, effect) in &effects {
        check.faults.place.clone_from(place);
        check.effect(effect);
    }
    check.aims();
    check.faults.place = "events".into();
    if !super::reach::can_end(script) {
        check.faults.add("The mission cannot end: no event that can be triggered has a `Win` effect.");
    }
    check.faults.found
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

    pub fn reward(&mut self, reward: &Reward) {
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
            Trigger::PickedUp(token) | Trigger::Dropped(token) | Trigger::HandedOn(token) => {
                self.faults.known("token", token, &self.tokens)
            }
            Trigger::On(target, _) => self.target(target),
            Trigger::TilePlaced(tile) => self.faults.known("tile", tile, &self.tiles),
            Trigger::RoundStart(round) | Trigger::RoundEnd(round) | Trigger::EveryRoundEndFrom(round) => {
                self.faults.within("round", *round, 1..=99)
            }
            _ => {}
        }
    }

    fn arrival(&mut self, event: &ScriptEvent, arrival: &crate::content::script::Arrival) {
        arrival.by.iter().for_each(|by| self.target(by));
        self.faults.within("within", arrival.within, 0..=20);
        self.faults.within("the number of spots", arrival.spots.len() as i32, 1..=30);
        let is_free = |offer: &Offering| {
            offer.actions + offer.threat + offer.strain + offer.points == 0 && offer.test.is_empty()
        };
        if !event.offer.as_deref().map_or(event.is_reported(), is_free) {
            self.faults.add("An `arrival` stands in for a deed, or for an offer with no cost and no test.");
        }
    }

    fn offer(&mut self, event: &ScriptEvent, offer: &Offering) {
        self.side(offer.side);
        offer.by.iter().for_each(|by| self.target(by));
        offer.need.iter().for_each(|need| self.amount(need));
        self.faults.within("actions", offer.actions, 0..=2);
        self.faults.within("threat", offer.threat, 0..=20);
        self.faults.within("points", offer.points, 0..=20);
        self.faults.within("within", offer.within.unwrap_or(0), 0..=20);
        self.faults.within("strain", offer.strain, 0..=20);
        self.faults.within("per_round", offer.per_round.unwrap_or(1), 1..=99);
        let needs_a_figure = offer.actions > 0 || offer.strain > 0 || !offer.test.is_empty();
        let has_test_parts = offer.need.is_some() || offer.bank.is_some() || !offer.fail.is_empty();
        for (is_wrong, fault) in [
            (offer.label.trim().is_empty(), "An offer needs a `label`."),
            (needs_a_figure && offer.by.is_none(), "An offer with actions, strain or a test needs `by`."),
            (
                offer.within.is_some() && (offer.by.is_none() || offer.spots.is_empty()),
                "`within` goes with `by` and `spots`.",
            ),
            (offer.uses_up && offer.within.is_none(), "`uses_up` goes with `within`."),
            (has_test_parts && offer.test.is_empty(), "`need`, `bank` and `fail` go with a `test`."),
            (
                event.nth.is_some() || event.at_round_end,
                "An offer happens at once. Put `nth` or `at_round_end` on an event that comes `After` it.",
            ),
        ] {
            if is_wrong {
                self.faults.add(fault);
            }
        }
    }

    fn is_a_trait(&self, name: &str) -> bool {
        let gives = |effect: &Effect| matches!(effect, Effect::Figure { traits, .. } if traits.iter().any(|own| own.eq_ignore_ascii_case(name)));
        self.library.cards().values().any(|card| card.has_trait(name)) || self.script.all_effects().any(gives)
    }

    fn piece(&mut self, name: &str) {
        self.faults.known("card, hero or object", name, &self.pieces);
    }

    pub fn side(&mut self, side: Seat) {
        if !matches!(side, Seat::Rebel | Seat::Imperial) {
            self.faults.add(format!("The sides of a mission are Rebel and Imperial, not {side:?}."));
        }
    }

    pub fn test(&mut self, test: &Test) {
        match test {
            Test::Happened(event) => self.faults.known("event", event, &self.events),
            Test::DoorOpen(door) => self.faults.known("door", door, &self.doors),
            Test::Carried(token) => self.faults.known("token", token, &self.tokens),
            Test::InPlay(name) => self.piece(name),
            Test::Exists(target) => self.target(target),
            Test::AtLeast(left, right) | Test::Equal(left, right) => {
                [left, right].into_iter().for_each(|amount| self.amount(amount))
            }
            Test::Not(inner) => self.test(inner),
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test)),
            Test::AllHeroesWounded | Test::OnBoard => {}
        }
    }

    pub fn amount(&mut self, amount: &Amount) {
        match amount {
            Amount::Fixed(value) | Amount::ThreatLevel(value) | Amount::PerHero(value) => {
                self.faults.amount("an amount", *value)
            }
            Amount::Counter(counter) => self.faults.known("counter", counter, &self.counters),
            Amount::Divided(whole, by) => {
                self.amount(whole);
                self.faults.within("a divisor", *by, 1..=MAX_AMOUNT);
            }
            Amount::Times(event) => self.faults.known("event", event, &self.events),
            Amount::Count(target)
            | Amount::DamageOn(target)
            | Amount::Speed(target)
            | Amount::Activations(target)
            | Amount::Marks(target, _) => self.target(target),
            Amount::Sum(parts) | Amount::Product(parts) | Amount::Least(parts) | Amount::Most(parts) => {
                parts.iter().for_each(|part| self.amount(part))
            }
            Amount::Controls(side, _) => self.side(*side),
            Amount::Round | Amount::Threat | Amount::Crates | Amount::Result => {}
        }
    }

    pub fn target(&mut self, target: &Target) {
        match target {
            Target::Named(name) => self.piece(name),
            Target::Side(side) => self.side(*side),
            Target::Carrier(token) => self.faults.known("token", token, &self.tokens),
            Target::Not(inner) | Target::Within(_, inner) | Target::SeenBy(inner) | Target::Placed(inner) => {
                self.target(inner)
            }
            Target::Any(targets) | Target::All(targets) => {
                targets.iter().for_each(|target| self.target(target))
            }
            Target::Trait(name) if !self.is_a_trait(name) => {
                self.faults.add(format!("No card has the trait \"{name}\"."))
            }
            _ => {}
        }
    }
}
