//! Finds the card that a written name means.

use super::full_name;
use super::rules::{SPECIAL_ISSUE, keyword_subjects};
use crate::base::names::{did_you_mean, nearest};
use crate::base::text::{listed, slug};
use crate::content::legion::{Faction, OrderCard, UnitCard};
use crate::content::{Library, lists};
use std::sync::Arc;

/// The list reader splits a line at `with`, so that word cannot count in a name.
pub fn key(name: &str) -> String {
    lists::key(&format!("-{}-", slug(name)).replace("-with-", "-"))
}

pub struct Index<'a> {
    library: &'a Library,
    units: Vec<(String, &'a Arc<UnitCard>)>,
    commands: Vec<(String, &'a Arc<OrderCard>)>,
}

impl<'a> Index<'a> {
    pub fn new(library: &'a Library) -> Index<'a> {
        let units = library.units().iter().flat_map(|(shelf_id, card)| {
            let mut keys = [&card.name, &full_name(card), &card.id, shelf_id].map(|name| key(name)).to_vec();
            keys.sort();
            keys.dedup();
            keys.into_iter().map(move |key| (key, card))
        });
        let commands =
            library.order_cards().values().flat_map(|card| [(key(&card.name), card), (key(&card.id), card)]);
        Index { library, units: units.collect(), commands: commands.collect() }
    }

    pub fn keys(&self) -> Vec<&str> {
        let units = self.units.iter().map(|(key, _)| key.as_str());
        units.chain(self.commands.iter().map(|(key, _)| key.as_str())).collect()
    }

    pub fn units(&self, name: &str) -> Vec<Arc<UnitCard>> {
        let typed = key(name);
        self.units.iter().filter(|(key, _)| *key == typed).map(|&(_, card)| card.clone()).collect()
    }

    pub fn command(&self, name: &str) -> Option<Arc<OrderCard>> {
        let typed = key(name);
        self.commands.iter().find(|(key, _)| *key == typed).map(|&(_, card)| card.clone())
    }

    pub fn unknown(&self, name: &str) -> String {
        let units = self.library.units().values().map(|card| &card.name);
        let names = units.chain(self.library.order_cards().values().map(|card| &card.name));
        let names: std::collections::BTreeMap<String, &String> =
            names.map(|name| (slug(name), name)).collect();
        let near = nearest(&slug(name), names.keys().map(String::as_str));
        let near: Vec<_> = near.into_iter().filter_map(|id| names.get(id)).collect();
        let guess = did_you_mean(&near);
        format!("\"{}\" is not a known unit or command card.{guess}", lists::title(name))
    }
}

/// Whether a note in brackets tells this card from others of its name.
pub fn describes(note: &str, card: &UnitCard) -> bool {
    let (faction, note) = (card.faction.to_string(), key(note));
    let marks = keyword_subjects(card, SPECIAL_ISSUE).chain(card.title.as_deref());
    // The list reader takes a number that ends a title for a cost.
    marks
        .chain([faction.as_str()])
        .any(|mark| key(mark).trim_end_matches(|c: char| c.is_ascii_digit()) == note)
}

/// Keeps the cards that pass the test, unless none does.
pub fn prefer(cards: &mut Vec<Arc<UnitCard>>, test: impl Fn(&UnitCard) -> bool) {
    if cards.iter().any(|card| test(card)) {
        cards.retain(|card| test(card));
    }
}

/// Decides between the cards of one name.
pub fn choose(mut cards: Vec<Arc<UnitCard>>, faction: Option<Faction>) -> Result<Arc<UnitCard>, String> {
    prefer(&mut cards, |card| Some(card.faction) == faction);
    prefer(&mut cards, |card| keyword_subjects(card, SPECIAL_ISSUE).next().is_none());
    prefer(&mut cards, |card| card.title.is_none());
    if let [card] = &cards[..] {
        return Ok(card.clone());
    }
    let names = cards.iter().map(|card| format!("{} ({})", full_name(card), card.faction));
    Err(format!("Say which unit is meant: {}.", listed(names, "or")))
}
