//! Finds the card that a written name means.

use super::full_name;
use super::rules::{SPECIAL_ISSUE, keyword_subjects};
use crate::base::text::{capitalised, counted, joined};
use crate::content::Library;
use crate::content::legion::{Faction, OrderCard, UnitCard};
use crate::content::lists::{self, Name, Names, key};
use std::sync::Arc;

pub enum Listed {
    Unit(Arc<UnitCard>),
    Command(Arc<OrderCard>),
}

impl Listed {
    pub fn unit(&self) -> Option<&Arc<UnitCard>> {
        if let Listed::Unit(card) = self { Some(card) } else { None }
    }

    pub fn command(&self) -> Option<&Arc<OrderCard>> {
        if let Listed::Command(card) = self { Some(card) } else { None }
    }
}

pub type Index = Names<Listed>;
/// The units that a name may mean.
pub type Candidates<'a> = Vec<&'a Name<Listed>>;

pub fn index(library: &Library) -> Index {
    let mut index = Index::default();
    for (shelf_id, card) in library.units() {
        let adjective = if card.faction == Faction::Empire { "imperial" } else { "" };
        let forces = joined(keyword_subjects(card, SPECIAL_ISSUE), " ");
        // Players call a unit without upgrades naked.
        let marks = format!("{} {adjective} {} {forces} naked", card.faction, card.rank);
        let name = Name::new(Listed::Unit(card.clone()), &card.name, card.title.as_deref(), &marks);
        let keys = [&card.name, &full_name(card), &card.id, shelf_id].map(|name| key(name));
        index.add(name.shown_as(full_name(card), unit_detail(card)), keys.into());
    }
    for card in library.order_cards().values() {
        let detail = format!("Command, {}", counted(card.pips, "pip"));
        index.add(
            Name::command(Listed::Command(card.clone()), &card.name, detail),
            vec![key(&card.name), key(&card.id)],
        );
    }
    index.add_nicknames(library.nicknames().values().map(Arc::as_ref));
    index
}

/// What tells a unit from others of its name.
pub fn unit_detail(card: &UnitCard) -> String {
    let force: String = keyword_subjects(card, SPECIAL_ISSUE).map(|force| format!(", {force}")).collect();
    format!("{:>3} {} {}{force}", card.points, capitalised(card.faction), card.rank)
}

/// The units with exactly this name.
pub fn units<'a>(name: &str, index: &'a Index) -> Candidates<'a> {
    index.exact(name).into_iter().filter(|name| !name.is_command).collect()
}

pub fn command<'a>(name: &str, index: &'a Index) -> Option<&'a Arc<OrderCard>> {
    index.exact(name).into_iter().find_map(|name| name.card.command())
}

/// Keeps the units that pass the test, unless none does.
pub fn prefer(cards: &mut Candidates, test: impl Fn(&UnitCard) -> bool) {
    lists::prefer(cards, |name| name.card.unit().is_some_and(|card| test(card)));
}
