//! Checks that a mission's script names only what exists, and that it can end.

use super::Faults;
use crate::base::text::slug;
use crate::base::{MAX_AMOUNT, MAX_FIGURES, Seat};
use crate::content::Library;
use crate::content::abilities::{CardText, Deck};
use crate::content::cards::{Bonus, Weapon};
use crate::content::script::{
    ALL_ALLIES, ALLY_CHOICES, Amount, Effect, Fact, Offering, Reward, Script, ScriptEvent, Target, Test,
    Trigger,
};
use std::collections::BTreeSet;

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
    script: &'a Script,
    library: &'a Library,
    /// The ids of the script's own figures and objects.
    own_pieces: &'a [String],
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
    }
    for (place, effect) in &effects {
        check.faults.place.clone_from(place);
        check.effect(effect);
    }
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

    fn offer(&mut self, event: &ScriptEvent, offer: &Offering) {
        self.side(offer.side);
        offer.by.iter().for_each(|by| self.target(by));
        offer.need.iter().for_each(|need| self.amount(need));
        self.faults.within("actions", offer.actions, 0..=2);
        self.faults.within("threat", offer.threat, 0..=20);
        self.faults.within("strain", offer.strain, 0..=20);
        self.faults.within("per_round", offer.per_round.unwrap_or(1), 1..=99);
        let needs_a_figure = offer.actions + offer.strain > 0 || !offer.test.is_empty();
        let has_test_parts = offer.need.is_some() || offer.bank.is_some() || !offer.fail.is_empty();
        for (is_wrong, fault) in [
            (offer.label.trim().is_empty(), "An offer needs a `label`."),
            (needs_a_figure && offer.by.is_none(), "An offer with actions, strain or a test needs `by`."),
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

    /// A name for a figure that no card has.
    fn own_name(&mut self, name: &str) {
        if slug(name).is_empty() || self.cards.contains(slug(name).as_str()) {
            self.faults.add(format!("A `Figure` needs a name that no card has, not \"{name}\"."));
        }
    }

    fn is_a_trait(&self, name: &str) -> bool {
        let gives = |(_, effect): &(String, &Effect)| matches!(effect, Effect::Figure { traits, .. } if traits.iter().any(|own| own.eq_ignore_ascii_case(name)));
        self.library.cards().values().any(|card| card.has_trait(name))
            || self.script.all_effects().iter().any(gives)
    }

    fn option_count(&mut self, effect: &str, count: usize, most: usize) {
        if !(1..=most).contains(&count) {
            self.faults.add(format!("`{effect}` needs 1 to {most} options."));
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
            Test::Exists(target) => self.target(target),
            Test::AtLeast(left, right) | Test::Equal(left, right) => {
                [left, right].into_iter().for_each(|amount| self.amount(amount))
            }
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
            Amount::Divided(whole, by) => {
                self.amount(whole);
                self.faults.within("a divisor", *by, 1..=MAX_AMOUNT);
            }
            Amount::Times(event) => self.faults.known("event", event, &self.events),
            Amount::Count(target)
            | Amount::DamageOn(target)
            | Amount::Activations(target)
            | Amount::Marks(target, _) => self.target(target),
            Amount::Sum(parts) | Amount::Product(parts) | Amount::Least(parts) | Amount::Most(parts) => {
                parts.iter().for_each(|part| self.amount(part))
            }
            Amount::Round | Amount::Threat | Amount::Crates | Amount::Result => {}
        }
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Named(name) => self.piece(name),
            Target::Side(side) => self.side(*side),
            Target::Carrier(token) => self.faults.known("token", token, &self.tokens),
            Target::Not(inner) => self.target(inner),
            Target::Any(targets) | Target::All(targets) => {
                targets.iter().for_each(|target| self.target(target))
            }
            Target::Trait(name) if !self.is_a_trait(name) => {
                self.faults.add(format!("No card has the trait \"{name}\"."))
            }
            _ => {}
        }
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Threat(amount) | Effect::SetThreatLevel(amount) | Effect::MoveLimit(amount) => {
                self.amount(amount)
            }
            Effect::Deploy { card, at, health, extra_health, damage, name, figures, side, .. } => {
                side.iter().for_each(|side| self.side(*side));
                name.iter().for_each(|name| self.own_name(name));
                self.faults.within("figures", figures.unwrap_or(1), 1..=9);
                if figures.is_some() && name.is_none() {
                    self.faults.add("`figures` goes with a `name`.");
                }
                self.faults.known("card", card, &self.cards);
                at.iter().for_each(|point| self.faults.known("deployment point", point, &self.points));
                [health, extra_health, damage].into_iter().flatten().for_each(|amount| self.amount(amount));
            }
            Effect::Figure { name, side, health, speed, innate, surges, armor, figures, .. } => {
                self.side(*side);
                self.amount(health);
                self.faults.within("speed", *speed, 0..=99);
                self.faults.within("figures", figures.unwrap_or(1), 1..=9);
                self.faults.bonus(armor);
                self.faults.weapon(&Weapon {
                    innate: Bonus::clone(innate),
                    surges: surges.clone(),
                    ..Weapon::default()
                });
                self.own_name(name);
            }
            Effect::Carry(_, side, target) => {
                self.side(*side);
                self.target(target);
            }
            Effect::Drop(token) | Effect::Discard(token) => self.faults.known("token", token, &self.tokens),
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
            Effect::Lock(door, _)
            | Effect::Unlock(door, _)
            | Effect::Open(door)
            | Effect::Close(door)
            | Effect::AddDoor(door) => {
                self.faults.known("door", door, &self.doors);
            }
            Effect::Damage(target, amount)
            | Effect::Strain(target, amount)
            | Effect::Push(target, amount)
            | Effect::Recover(target, amount)
            | Effect::AddHealth(target, amount)
            | Effect::Mark(target, _, amount)
            | Effect::Heal(target, amount) => {
                self.target(target);
                self.amount(amount);
            }
            Effect::Apply(target, _)
            | Effect::Cure(target, _)
            | Effect::Token(target, _)
            | Effect::Remove(target)
            | Effect::Defeat(target)
            | Effect::Restore(target)
            | Effect::Leave(target)
            | Effect::Return(target)
            | Effect::Ready(target)
            | Effect::Exhaust(target)
            | Effect::FreeAttack(target)
            | Effect::NoReturn(target)
            | Effect::ForEach(target, _) => self.target(target),
            Effect::Activations(target, count) => {
                self.target(target);
                self.faults.within("Activations", *count, 0..=9);
            }
            Effect::PickOne(side, _, target, _) | Effect::PickAny(side, _, target, _) => {
                self.side(*side);
                self.target(target);
            }
            Effect::Test(trial) => {
                trial.need.iter().for_each(|need| self.amount(need));
                self.faults.within("the number of attributes", trial.attributes.len() as i32, 1..=3);
            }
            Effect::Roll(dice, ..) => self.faults.within("the number of dice", dice.len() as i32, 1..=9),
            Effect::Recall(Fact::Won(id)) => self.faults.known("mission", id, self.missions),
            Effect::Options { options, .. } => {
                self.option_count("Options", options.len(), 8);
                for option in options {
                    self.faults.within("times", option.times.unwrap_or(1), 1..=99);
                    option.only_if.iter().for_each(|test| self.test(test));
                }
            }
            Effect::Grant(name, target, abilities) => {
                self.target(target);
                let side = if let Target::Side(side) = target { Some(*side) } else { None };
                let text = CardText { side, ..CardText::granted(name, abilities) };
                for fault in super::abilities::granted(&text, self.own_pieces, self.library) {
                    self.faults.add(fault);
                }
            }
            Effect::Revoke(name) => {
                let effects = self.script.all_effects();
                let granted = effects.iter().filter_map(|(_, effect)| {
                    if let Effect::Grant(name, ..) = effect { Some(name.as_str()) } else { None }
                });
                self.faults.known("grant", name, &granted.collect());
            }
            Effect::Repeal(start) => {
                let is_meant = |(_, effect): &(String, &Effect)| matches!(effect, Effect::Rule(rule) if rule.starts_with(start));
                if !self.script.all_effects().iter().any(is_meant) {
                    self.faults.add(format!("No `Rule` starts with \"{start}\"."));
                }
            }
            Effect::Deployment(terms) => {
                terms.at.iter().for_each(|point| self.faults.known("deployment point", point, &self.points));
                terms.budget.iter().for_each(|budget| self.amount(budget));
                self.faults.within("discount", terms.discount, 0..=20);
            }
            Effect::Companion(side, id) => {
                self.side(*side);
                self.faults.known(
                    "companion",
                    id,
                    &self.library.deck(Deck::Companion).map(|text| text.id.as_str()).collect(),
                );
            }
            Effect::AddToHand(card) => self.faults.known("card", card, &self.cards),
            Effect::Earn(earning) => {
                let mut earning = earning.clone();
                earning.amounts_mut().for_each(|amount| self.amount(amount));
                let (allies, villains, next, forced) =
                    (earning.allies, earning.villains, earning.next, earning.forced);
                self.reward(&Reward { allies, villains, next, forced, ..Reward::default() });
            }
            Effect::Resume(_) | Effect::Taken(_) => {
                self.faults.add("`Resume` and `Taken` belong to saves, and not to scripts.")
            }
            Effect::Set(counter, amount) | Effect::Add(counter, amount) => {
                self.faults.known("counter", counter, &self.counters);
                self.amount(amount);
            }
            Effect::RoundLimit(limit) => self.faults.within("RoundLimit", limit.unwrap_or(1), 1..=99),
            Effect::If(test, ..) => self.test(test),
            Effect::Choose(side, _, options) => {
                self.side(*side);
                self.option_count("Choose", options.len(), 9);
            }
            Effect::Fire(event) => self.faults.known("event", event, &self.events),
            Effect::Win(side, _) | Effect::Ask(side, _) | Effect::FirstTurn(side) => self.side(*side),
            Effect::Say(_)
            | Effect::Rule(_)
            | Effect::Objective(_)
            | Effect::OptionalDeployment
            | Effect::Incapacitation
            | Effect::Recall(_)
            | Effect::StatusPhase { .. }
            | Effect::ByTheBook => {}
        }
    }
}
