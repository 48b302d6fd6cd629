//! A Legion army in the army builder and in setup.

use super::index::unit_detail;
use super::rules::{ARMY_POINTS, HAND_CARDS};
use super::{Army, Enlisted, MAX_HAND, MAX_UNITS, MAX_UPGRADES, full_name};
use crate::base::text::{counted, joined, slug};
use crate::content::Library;
use crate::content::lists::{self, Fault, Picks, Remark};
use crate::setup::{ArmyBuilder, ArmyRow, FreeChoice, RowPlace};
use crate::view::Choice;

/// Marks a command card in the catalogue, since the two kinds of card may share an id.
const COMMAND: &str = "command:";
/// These stand before a name that the player has typed.
const UPGRADE: &str = "upgrade:";
const BY_HAND: &str = "custom:";

pub fn new_builder() -> Box<dyn ArmyBuilder> {
    Box::new(Army::default())
}

/// What a row of the builder shows.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Unit(usize),
    Upgrade { unit: usize, index: usize },
    Command(usize),
}

impl Army {
    fn places(&self) -> Vec<Place> {
        let units = self.units.iter().enumerate().flat_map(|(unit, enlisted)| {
            let upgrades = (0..enlisted.upgrades.len()).map(move |index| Place::Upgrade { unit, index });
            std::iter::once(Place::Unit(unit)).chain(upgrades)
        });
        units.chain((0..self.hand.len()).map(Place::Command)).collect()
    }

    /// The unit that a row belongs to. From the command hand, that is the last one.
    fn unit_at(&self, row: usize) -> Option<usize> {
        match self.places().get(row) {
            Some(&(Place::Unit(unit) | Place::Upgrade { unit, .. })) => Some(unit),
            _ => self.units.len().checked_sub(1),
        }
    }

    fn add_upgrade(&mut self, name: &str, row: usize) -> Result<Place, String> {
        let unit = self.unit_at(row).ok_or("Add a unit to the army first.")?;
        let upgrades = &mut self.units[unit].upgrades;
        if upgrades.len() >= MAX_UPGRADES {
            return Err(format!("A unit may have at most {MAX_UPGRADES} upgrades."));
        }
        upgrades.push(name.into());
        Ok(Place::Upgrade { unit, index: upgrades.len() - 1 })
    }

    fn row_of(&self, place: Place) -> usize {
        self.places().iter().position(|other| *other == place).unwrap_or(0)
    }
}

impl ArmyBuilder for Army {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = lists::title(name);
    }

    fn catalogue(&self, _filter: usize, library: &Library) -> Vec<Choice> {
        let units = library
            .units()
            .iter()
            .map(|(id, card)| Choice::new(id, full_name(card)).detail(unit_detail(card)));
        let commands = library.order_cards().values().map(|card| {
            let detail = format!("Command, {} {}", counted(card.pips, "pip"), joined(&card.owners, ", "));
            Choice::new(format!("{COMMAND}{}", card.id), &card.name).detail(detail)
        });
        units.chain(commands).collect()
    }

    fn free_choice(&self, typed: &str, row: usize) -> Option<FreeChoice> {
        let name = lists::title(typed.trim_start_matches(['+', ' ']));
        if slug(&name).is_empty() {
            return None;
        }
        let is_upgrade = typed.starts_with('+');
        let choice = if is_upgrade {
            let holder = self.unit_at(row).map_or("a unit", |unit| &self.units[unit].card.name);
            Choice::new(format!("{UPGRADE}{name}"), format!("+ {name}")).detail(format!("upgrade {holder}"))
        } else {
            Choice::new(format!("{BY_HAND}{name}"), &name).detail("not listed: enter it by hand")
        };
        Some(FreeChoice { choice, alone: is_upgrade })
    }

    fn guidance(&self) -> Option<&'static str> {
        Some("To upgrade the marked unit, type + and the upgrade's name.")
    }

    fn rows(&self) -> Vec<ArmyRow> {
        let row = |place| {
            let (label, cost, place) = match place {
                Place::Unit(unit) => {
                    let Enlisted { card, by_hand, .. } = self.units.get(unit)?;
                    let label = full_name(card) + if *by_hand { " (by hand)" } else { "" };
                    (label, (!by_hand).then_some(card.points), RowPlace::Unit)
                }
                Place::Upgrade { unit, index } => {
                    (self.units.get(unit)?.upgrades.get(index)?.clone(), None, RowPlace::Attached)
                }
                Place::Command(index) => {
                    let card = self.hand.get(index)?;
                    (card.name.clone(), Some(card.pips), RowPlace::Command)
                }
            };
            Some(ArmyRow { label, cost, place })
        };
        self.places().into_iter().filter_map(row).collect()
    }

    fn add(&mut self, pick: &str, row: usize, library: &Library) -> Result<usize, String> {
        const MISSING: &str = "That card is not in the library.";
        if let Some(name) = pick.strip_prefix(UPGRADE) {
            return self.add_upgrade(name, row).map(|place| self.row_of(place));
        }
        let place = match pick.strip_prefix(COMMAND) {
            Some(_) if self.hand.len() >= MAX_HAND => {
                return Err(format!("A list may have at most {MAX_HAND} command cards."));
            }
            Some(id) => {
                let card = library.order_cards().get(id).ok_or(MISSING)?;
                self.add_standing_card(library);
                if !card.standing {
                    self.hand.push(card.clone());
                }
                Place::Command(self.hand.len().saturating_sub(1))
            }
            None if self.units.len() >= MAX_UNITS => {
                return Err(format!("A list may have at most {MAX_UNITS} units."));
            }
            None => {
                self.units.push(match pick.strip_prefix(BY_HAND) {
                    Some(name) => Enlisted::by_hand(name)?,
                    None => Enlisted::listed(library.units().get(pick).ok_or(MISSING)?.clone()),
                });
                Place::Unit(self.units.len() - 1)
            }
        };
        Ok(self.row_of(place))
    }

    fn remove(&mut self, row: usize) {
        match self.places().get(row) {
            Some(&Place::Unit(unit)) => drop(self.units.remove(unit)),
            Some(&Place::Upgrade { unit, index }) => drop(self.units[unit].upgrades.remove(index)),
            Some(&Place::Command(index)) => drop(self.hand.remove(index)),
            None => {}
        }
    }

    fn reattach(&mut self, row: usize) -> Result<usize, String> {
        let Some(&Place::Upgrade { unit: from, index }) = self.places().get(row) else {
            return Err("Only an upgrade can be moved.".into());
        };
        let unit = (from + 1..self.units.len())
            .chain(0..from)
            .find(|unit| self.units[*unit].upgrades.len() < MAX_UPGRADES)
            .ok_or("No other unit can take it.")?;
        let upgrade = self.units[from].upgrades.remove(index);
        self.units[unit].upgrades.push(upgrade);
        Ok(self.row_of(Place::Upgrade { unit, index: self.units[unit].upgrades.len() - 1 }))
    }

    fn totals(&self) -> String {
        format!(
            "{}/{ARMY_POINTS} points before upgrades. Command hand: {}/{HAND_CARDS} cards.",
            self.points(),
            self.hand.len()
        )
    }

    fn remarks(&self) -> Vec<Remark> {
        Army::remarks(self)
    }

    fn forget_list(&mut self) {
        self.remarks.clear();
    }

    fn import_with(&mut self, text: &str, picks: &Picks, library: &Library) -> Result<(), Vec<Fault>> {
        Army::read(text, picks, library).map(|army| *self = army)
    }

    fn export(&self) -> String {
        self.to_text()
    }
}
