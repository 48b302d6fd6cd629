//! A list that has been read, before its faction decides between cards of one name.

use super::index::{Index, choose};
use super::literal::Literal;
use super::{Army, Enlisted, MAX_HAND, MAX_UNITS, MAX_UPGRADES, leading_faction};
use crate::base::names::Keyword;
use crate::content::legion::{Faction, OrderCard, UnitCard};
use crate::content::{Library, lists};
use std::sync::Arc;

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub faction: Option<Faction>,
    pub units: Vec<Wanted>,
    pub hand: Vec<Arc<OrderCard>>,
    pub unknown_commands: Vec<String>,
    pub faults: Vec<String>,
}

pub struct Wanted {
    /// Where the list names it, for messages.
    pub place: String,
    pub name: String,
    /// The cards that it may mean.
    pub cards: Vec<Arc<UnitCard>>,
    pub by_hand: bool,
    pub copies: usize,
    pub upgrades: Vec<String>,
}

impl Wanted {
    pub fn one(place: String, name: &str, cards: Vec<Arc<UnitCard>>) -> Wanted {
        Wanted { place, name: name.into(), cards, by_hand: false, copies: 1, upgrades: Vec::new() }
    }
}

pub fn faction_named(word: &str) -> Option<Faction> {
    let word = lists::key(word).replace("imperial", "empire");
    Faction::ALL.iter().copied().find(|faction| word.contains(faction.word()))
}

impl Draft {
    pub fn finish(mut self, index: &Index, library: &Library) -> Result<Army, Vec<String>> {
        let certain = self.units.iter().filter_map(|unit| {
            let (first, others) = unit.cards.split_first()?;
            others.iter().all(|card| card.faction == first.faction).then_some(first.faction)
        });
        let faction = self.faction.or_else(|| leading_faction(certain));
        if self.units.iter().map(|unit| unit.copies).sum::<usize>() > MAX_UNITS || self.hand.len() > MAX_HAND
        {
            return Err(vec![format!(
                "A list may have at most {MAX_UNITS} units and {MAX_HAND} command cards."
            )]);
        }
        let mut units = Vec::new();
        for Wanted { place, name, cards, by_hand, copies, upgrades } in self.units {
            if upgrades.len() > MAX_UPGRADES {
                self.faults.push(format!("{place}: a unit may have at most {MAX_UPGRADES} upgrades."));
            }
            let upgrades =
                upgrades.iter().map(|name| lists::title(name)).filter(|name| !name.is_empty()).collect();
            let unit = if by_hand {
                Enlisted::by_hand(&name)
            } else if cards.is_empty() {
                let line = Literal::Unit(&lists::title(&name)).to_string();
                Err(format!("{} To enter it by hand, list it as `{line}`.", index.unknown(&name)))
            } else {
                choose(cards, faction).map(Enlisted::listed)
            };
            match unit {
                Ok(unit) => units.extend(std::iter::repeat_n(Enlisted { upgrades, ..unit }, copies)),
                Err(fault) => self.faults.push(format!("{place}: {fault}")),
            }
        }
        if !self.faults.is_empty() {
            return Err(self.faults);
        } else if units.is_empty() {
            return Err(vec!["The list names no unit.".into()]);
        }
        let mut army =
            Army { name: self.name, units, hand: self.hand, unknown_commands: self.unknown_commands };
        // List builders write the standing card even where no hand was chosen.
        if army.hand.iter().all(|card| card.standing) {
            army.hand.clear();
        } else {
            army.add_standing_card(library);
        }
        Ok(army)
    }
}
