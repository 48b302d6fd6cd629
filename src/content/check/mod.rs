//! Finds every fault in content that parses, so that the rules never meet a dangling name.

mod abilities;
mod aims;
mod effects;
mod legion;
mod maps;
mod mission;
mod reach;
mod skirmish;

use super::Library;
use super::cards::{Ability, Bonus, Card, Weapon};
use super::files::DataFile;
use super::heroes::Hero;
use super::lists::{Nickname, key};
use super::titles::{LONGEST_SHORT_NAME, ShortName};
use crate::base::text::slug;
use crate::base::{MAX_AMOUNT, names};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

impl Library {
    fn loose_ends(&self, script: &super::script::Script) -> Vec<String> {
        // An outline, or a mission as it was first released, has no ties to check.
        let map = self
            .map(&script.id)
            .filter(|_| !script.outline && script.sourcing != super::script::Sourcing::Unstated);
        [reach::loose_ends(script), map.map(|map| maps::loose_ties(script, &map)).unwrap_or_default()]
            .concat()
    }

    /// What is odd in a sound file, but does not keep it from loading.
    pub fn remarks(&self, data: &DataFile) -> Vec<String> {
        match data {
            DataFile::Mission(script) => self.loose_ends(script),
            DataFile::Missions(scripts) => {
                scripts.iter().flat_map(|script| self.loose_ends(script)).collect()
            }
            DataFile::Skirmishes(missions) => missions
                .iter()
                .filter_map(|own| Some(maps::missing_spots(&own.id, own, &[], &self.map(&own.map_id())?)))
                .flatten()
                .collect(),
            DataFile::Map(map) => {
                let script =
                    self.missions().get(&map.id).map(|script| maps::loose_ties(&self.whole(script), map));
                let skirmishes = self.skirmishes().values().filter(|own| own.map_id() == map.id);
                script
                    .into_iter()
                    .chain(skirmishes.map(|own| maps::missing_spots(&own.id, own, &[], map)))
                    .flatten()
                    .collect()
            }
            DataFile::Units(units) => {
                units.iter().flat_map(|unit| legion::unknown_keywords(unit, self)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Everything that is wrong with a file that parses.
    pub fn faults(&self, data: &DataFile) -> Vec<String> {
        match data {
            DataFile::Mission(script) => mission::missions(std::slice::from_ref(script), self),
            DataFile::Missions(scripts) => mission::missions(scripts, self),
            DataFile::Cards(cards) => cards.iter().flat_map(card).collect(),
            DataFile::Abilities(texts) => abilities::texts(texts, self),
            DataFile::Items(items) => items.iter().flat_map(item).collect(),
            DataFile::CommandCards(cards) => cards.iter().flat_map(command_card).collect(),
            DataFile::Skirmishes(missions) => {
                missions.iter().flat_map(|own| skirmish::mission(own, self)).collect()
            }
            DataFile::CardSet(set) => skirmish::card_set(set, self),
            DataFile::Campaigns(logs) => logs.iter().flat_map(campaign).collect(),
            DataFile::Classes(classes) => classes.iter().flat_map(class).collect(),
            DataFile::Agendas(agendas) => agendas.iter().flat_map(agenda).collect(),
            DataFile::Units(units) => units.iter().flat_map(legion::unit).collect(),
            DataFile::OrderCards(cards) => cards.iter().flat_map(legion::order_card).collect(),
            DataFile::BattleCards(cards) => cards.iter().flat_map(legion::battle_card).collect(),
            DataFile::Upgrades(cards) => cards.iter().flat_map(|card| legion::upgrade(card, self)).collect(),
            DataFile::Keywords(entries) => {
                entries.iter().flat_map(|entry| legion::keyword(entry, self)).collect()
            }
            DataFile::Reminders(_) => Vec::new(),
            DataFile::Map(map) => maps::map(map, self),
            DataFile::Products(products) => products
                .iter()
                .flat_map(|product| Faults::of("product", &product.id, &product.name).found)
                .collect(),
            DataFile::ShortNames(names) => names.iter().filter_map(short_name).collect(),
            DataFile::Nicknames(nicknames) => {
                nicknames.iter().flat_map(|nickname| nickname_faults(nickname, self)).collect()
            }
            DataFile::Practice(practice) => {
                self.faults(&DataFile::Mission(Box::new(practice.mission.clone())))
            }
            DataFile::Heroes(heroes) => heroes.iter().flat_map(hero).collect(),
        }
    }
}

fn short_name(name: &ShortName) -> Option<String> {
    let fits = (1..=LONGEST_SHORT_NAME).contains(&name.short.trim().chars().count());
    (!fits).then(|| {
        format!(
            "short name of \"{}\": It needs a `short` of 1 to {LONGEST_SHORT_NAME} characters.",
            name.name
        )
    })
}

const MAX_GROUP_SIZE: i32 = 26;
const MOST_SUGGESTED: usize = 30;

/// Collects faults, each prefixed with the place being checked.
#[derive(Default)]
struct Faults {
    place: String,
    found: Vec<String>,
}

impl Faults {
    fn of(what: &str, id: &str, name: &str) -> Faults {
        let mut faults = Faults { place: format!("{what} \"{id}\""), found: Vec::new() };
        faults.id(id);
        if name.trim().is_empty() {
            faults.add("It needs a `name`.");
        }
        faults
    }

    fn add(&mut self, fault: impl std::fmt::Display) {
        self.found.push(format!("{}: {fault}", self.place));
    }

    fn id(&mut self, id: &str) {
        if id.is_empty() {
            self.add("It needs an `id`.");
        } else if slug(id) != id {
            self.add(format!(
                "An id has only small letters, digits and hyphens: write \"{}\" for \"{id}\".",
                slug(id)
            ));
        }
    }

    fn within(&mut self, what: &str, value: i32, range: RangeInclusive<i32>) {
        if !range.contains(&value) {
            self.add(format!("`{what}` is {value}, but must be from {} to {}.", range.start(), range.end()));
        }
    }

    fn amount(&mut self, what: &str, value: i32) {
        self.within(what, value, -MAX_AMOUNT..=MAX_AMOUNT);
    }

    fn known(&mut self, what: &str, name: &str, known: &BTreeSet<&str>) {
        if known.contains(name) {
            return;
        }
        // Each suggestion searches every name, and only the first faults are read.
        let names: Vec<&str> =
            if self.found.len() < MOST_SUGGESTED { known.iter().copied().collect() } else { Vec::new() };
        self.add(names::unknown(name, what, &names));
    }

    fn bonus(&mut self, bonus: &Bonus) {
        for (word, amount) in bonus.amounts() {
            self.within(word, amount, -99..=99);
        }
    }

    fn abilities(&mut self, abilities: &[Ability]) {
        abilities.iter().for_each(|ability| self.within("actions", ability.actions, 0..=9));
    }

    fn stats(&mut self, stats: &super::cards::Stats) {
        self.within("count", stats.count, 1..=MAX_GROUP_SIZE);
        self.within("health", stats.health, 1..=MAX_AMOUNT);
        self.within("speed", stats.speed, 0..=99);
        self.bonus(&stats.armor);
        stats
            .base
            .iter()
            .flat_map(|(across, down)| [*across, *down])
            .for_each(|side| self.within("base", side, 1..=3));
        stats.attack.iter().for_each(|weapon| self.weapon(weapon));
    }

    fn weapon(&mut self, weapon: &Weapon) {
        self.bonus(&weapon.innate);
        self.within("chosen_dice", weapon.chosen_dice, 0..=9);
        for surge in &weapon.surges {
            self.within("cost", surge.cost, 1..=9);
            self.bonus(&surge.gives);
        }
    }
}

fn card(card: &Card) -> Vec<String> {
    let mut faults = Faults::of("card", &card.id, &card.name);
    faults.within("cost", card.cost, -99..=99);
    faults.within("reinforce", card.reinforce.unwrap_or(0), 0..=99);
    faults.abilities(&card.abilities);
    card.figures.iter().for_each(|stats| faults.stats(stats));
    faults.found
}

fn hero(hero: &Hero) -> Vec<String> {
    let mut faults = Faults::of("hero", &hero.id, &hero.name);
    for side in [&hero.healthy, &hero.wounded] {
        faults.within("health", side.health, 1..=MAX_AMOUNT);
        faults.within("endurance", side.endurance, 0..=99);
        faults.within("speed", side.speed, 0..=99);
        faults.abilities(&side.abilities);
    }
    faults.within("style_tokens", hero.style_tokens, 0..=99);
    hero.class_cards.iter().for_each(|card| faults.within("xp", card.xp, 0..=99));
    hero.style_uses.iter().for_each(|style| faults.bonus(&style.gives));
    hero.weapons.iter().for_each(|weapon| faults.weapon(weapon));
    faults.found
}

fn campaign(log: &super::campaigns::CampaignLog) -> Vec<String> {
    let mut faults = Faults::of("campaign", &log.id, &log.name);
    faults.within("the number of rows", log.rows.len() as i32, 1..=99);
    log.rows.iter().for_each(|row| faults.within("threat_level", row.threat_level, 0..=20));
    let start = log.head_start.clone().unwrap_or_default();
    for (what, value) in [
        ("green", log.green),
        ("gray", log.gray),
        ("threats", log.threats),
        ("hero_xp", start.hero_xp),
        ("imperial_xp", start.imperial_xp.unwrap_or(0)),
    ] {
        faults.within(what, value, 0..=99);
    }
    faults.within("agenda_limit", log.agenda_limit.unwrap_or(0), 0..=99);
    faults.within("credits_per_hero", start.credits_per_hero, 0..=MAX_AMOUNT);
    faults.found
}

fn class(class: &super::campaigns::ImperialClass) -> Vec<String> {
    let mut faults = Faults::of("class", &class.id, &class.name);
    class.cards.iter().for_each(|card| faults.within("xp", card.xp, 0..=99));
    faults.found
}

fn agenda(agenda: &super::campaigns::Agenda) -> Vec<String> {
    let mut faults = Faults::of("Agenda", &agenda.id, &agenda.name);
    faults.within("influence", agenda.influence, 0..=99);
    faults.found
}

fn item(item: &super::items::Item) -> Vec<String> {
    let mut faults = Faults::of("item", &item.id, &item.name);
    faults.within("tier", item.tier, 1..=3);
    faults.within("credits", item.credits, 0..=MAX_AMOUNT);
    item.weapon.iter().for_each(|weapon| faults.weapon(weapon));
    faults.found
}

fn command_card(card: &super::command_cards::CommandCard) -> Vec<String> {
    let mut faults = Faults::of("Command card", &card.id, &card.name);
    faults.within("cost", card.cost, 0..=99);
    faults.within("limit", card.limit, 1..=99);
    faults.found
}

fn nickname_faults(nickname: &Nickname, library: &Library) -> Vec<String> {
    let mut faults = Faults::of("nickname", &nickname.id, &nickname.id);
    let cards = library.cards().values().map(|card| (&card.name, card.subname.as_ref()));
    let units = library.units().values().map(|card| (&card.name, card.title.as_ref()));
    let commands = library.command_cards().values().map(|card| &card.name);
    let commands = commands
        .chain(library.order_cards().values().map(|card| &card.name))
        .chain(library.upgrades().values().map(|card| &card.name))
        .map(|name| (name, None));
    let meant = key(&nickname.means);
    let is_meant = |(name, subtitle): (&String, Option<&String>)| {
        meant
            .strip_prefix(&key(name))
            .is_some_and(|rest| rest.is_empty() || subtitle.is_some_and(|own| key(own) == rest))
    };
    if !cards.chain(units).chain(commands).any(is_meant) {
        faults.add(format!("`means` must be a card's printed name, and \"{}\" is none.", nickname.means));
    }
    faults.found
}
