//! Finding the card that a name in a list means.

use crate::base::names::{did_you_mean, nearest};
use crate::content::Library;
use crate::content::cards::{Affiliation, Card, PlayMode};
use crate::content::command_cards::CommandCard;
use crate::content::lists::key;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Listed {
    Deployment(Arc<Card>),
    Command(Arc<CommandCard>),
}

impl Listed {
    pub fn deployment(&self) -> Option<&Arc<Card>> {
        if let Listed::Deployment(card) = self { Some(card) } else { None }
    }

    pub fn cost(&self) -> i32 {
        match self {
            Listed::Deployment(card) => card.cost,
            Listed::Command(card) => card.cost,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Listed::Deployment(card) => card.full_title(),
            Listed::Command(card) => card.name.clone(),
        }
    }
}

/// Every card, under each way of writing its name.
pub struct Index(BTreeMap<String, Vec<Listed>>);

impl Index {
    pub fn new(library: &Library) -> Index {
        let mut index = Index(BTreeMap::new());
        for card in library.cards().values() {
            index.file(spellings(card), &Listed::Deployment(card.clone()));
        }
        for card in library.command_cards().values() {
            let names = [&card.name, &card.id].into_iter().chain(&card.iaspec).map(|name| key(name));
            index.file(names.collect(), &Listed::Command(card.clone()));
        }
        index
    }

    fn file(&mut self, mut keys: Vec<String>, card: &Listed) {
        keys.sort();
        keys.dedup();
        keys.into_iter().for_each(|key| self.0.entry(key).or_default().push(card.clone()));
    }

    pub fn keys(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    /// The cards of this name, less campaign versions that have a skirmish one.
    pub fn find(&self, name: &str) -> Vec<Listed> {
        let mut found = self.0.get(&key(name)).cloned().unwrap_or_default();
        prefer(&mut found, |card| card.serves_in(PlayMode::Skirmish));
        found
    }
}

fn spellings(card: &Card) -> Vec<String> {
    let name = key(&card.name);
    let mut names = vec![name.clone()];
    names.extend(card.subname.iter().map(|subname| format!("{name}{}", key(subname))));
    let ranks: &[&str] = if card.elite { &["elite", "e"] } else { &["regular", "reg", "r"] };
    let sides: &[&str] = match card.affiliation {
        Affiliation::Imperial if !card.elite && card.unique => &["imperial", "empire", "e"],
        Affiliation::Imperial => &["imperial", "empire"],
        Affiliation::Mercenary => &["mercenary", "scum", "m"],
        Affiliation::Rebel => &["rebel"],
        Affiliation::Neutral => &[],
    };
    let ranked = |name: &String| {
        ranks.iter().flat_map(|rank| [format!("{rank}{name}"), format!("{name}{rank}")]).collect::<Vec<_>>()
    };
    names.extend(names.iter().flat_map(ranked).collect::<Vec<_>>());
    if card.serves_in(PlayMode::Skirmish) {
        names.extend(names.iter().map(|name| format!("{name}{}", key("skirmish"))).collect::<Vec<_>>());
    }
    names.extend(sides.iter().map(|side| format!("{name}{side}")));
    names.extend(card.iaspec.iter().chain([&card.id]).map(|name| key(name)));
    names
}

/// Narrows `cards` to the Deployment cards that pass, if any does.
pub fn prefer(cards: &mut Vec<Listed>, test: impl Fn(&Card) -> bool) {
    let passes = |listed: &Listed| listed.deployment().is_some_and(|card| test(card));
    if cards.iter().any(passes) {
        cards.retain(passes);
    }
}

/// Says that no card has this name, and which come nearest.
pub fn unknown(name: &str, library: &Library) -> String {
    let cards = library.cards().values().flat_map(|card| [card.title(), card.full_title()]);
    let titles: Vec<String> =
        cards.chain(library.command_cards().values().map(|card| card.name.clone())).collect();
    let typed = key(name);
    let holding =
        titles.iter().map(String::as_str).filter(|title| typed.len() > 3 && key(title).contains(&typed));
    let mut near: Vec<&str> = Vec::new();
    for title in holding.chain(nearest(name, titles.iter().map(String::as_str))) {
        if near.len() < 3 && !near.iter().any(|shorter| title.starts_with(shorter)) {
            near.push(title);
        }
    }
    let hint = did_you_mean(&near);
    format!("there is no card \"{}\".{hint}", crate::content::lists::title(name))
}
