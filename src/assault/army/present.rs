//! A skirmish army in the army builder and in setup.

use super::index::Listed;
use super::mention::Tie;
use super::rules::{ARMY_POINTS, DECK_CARDS, DECK_POINTS};
use super::{Army, Fielded, MAX_CARDS};
use crate::base::text::{capitalised, joined};
use crate::content::Library;
use crate::content::cards::PlayMode;
use crate::content::lists::{self, Fault, Picks, Remark};
use crate::setup::{ArmyBuilder, ArmyRow, RowPlace};
use crate::view::Choice;

/// Marks a Command card in the catalogue, since the two kinds of card may share an id.
const COMMAND: &str = "command:";

pub fn new_builder() -> Box<dyn ArmyBuilder> {
    Box::new(Army::default())
}

impl Army {
    /// What each row of the builder shows: an index into `cards`, or into `commands`.
    fn places(&self) -> Vec<(RowPlace, usize)> {
        let cards = self.cards.iter().enumerate().flat_map(|(index, fielded)| {
            std::iter::once((RowPlace::Unit, index))
                .chain(fielded.attachment.as_ref().map(|_| (RowPlace::Attached, index)))
        });
        cards.chain((0..self.commands.len()).map(|index| (RowPlace::Command, index))).collect()
    }
}

impl ArmyBuilder for Army {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = lists::title(name);
    }

    fn catalogue(&self, library: &Library) -> Vec<Choice> {
        let owned = library.collection();
        let cards = library
            .cards()
            .values()
            .filter(|card| card.serves_in(PlayMode::Skirmish) && owned.owns_any(&card.products))
            .map(|card| {
                let kind = card
                    .attaches_to
                    .as_ref()
                    .map_or_else(|| joined(&card.traits, ", "), |limit| format!("attachment: {limit}"));
                Choice::new(&card.id, card.full_title()).detail(format!(
                    "{:>2} {} {kind}",
                    card.cost,
                    capitalised(card.affiliation)
                ))
            });
        let commands =
            library.command_cards().values().filter(|card| owned.owns_any(&card.products)).map(|card| {
                Choice::new(format!("{COMMAND}{}", card.id), &card.name)
                    .detail(format!("{:>2} Command {}", card.cost, card.restriction))
            });
        cards.chain(commands).collect()
    }

    fn rows(&self) -> Vec<ArmyRow> {
        let row = |(place, index): (RowPlace, usize)| {
            let card = match place {
                RowPlace::Unit => Listed::Deployment(self.cards.get(index)?.card.clone()),
                RowPlace::Attached => Listed::Deployment(self.cards.get(index)?.attachment.clone()?),
                RowPlace::Command => Listed::Command(self.commands.get(index)?.clone()),
            };
            Some(ArmyRow { label: card.title(), cost: Some(card.cost()), place })
        };
        self.places().into_iter().filter_map(row).collect()
    }

    fn add(&mut self, pick: &str, row: usize, library: &Library) -> Result<usize, String> {
        if self.size() >= MAX_CARDS {
            return Err(format!("A list may have at most {MAX_CARDS} cards."));
        }
        let card = match pick.strip_prefix(COMMAND) {
            Some(id) => library.command_cards().get(id).cloned().map(Listed::Command),
            None => library.cards().get(pick).cloned().map(Listed::Deployment),
        };
        let card = card.ok_or("That card is not in the library.")?;
        let hosts = match self.places().get(row) {
            Some(&(RowPlace::Unit, index)) => index..index + 1,
            _ => 0..0,
        };
        let before = self.rows();
        self.enlist(&card, hosts, Tie::Follows);
        self.attach_loose_cards();
        Ok(self.rows().iter().zip(&before).take_while(|(new, old)| new == old).count())
    }

    fn remove(&mut self, row: usize) {
        match self.places().get(row) {
            Some(&(RowPlace::Unit, index)) => {
                let attachment = self.cards.remove(index).attachment;
                self.cards.extend(attachment.map(|card| Fielded { card, attachment: None }));
            }
            Some(&(RowPlace::Attached, index)) => self.cards[index].attachment = None,
            Some(&(RowPlace::Command, index)) => drop(self.commands.remove(index)),
            None => {}
        }
        self.attach_loose_cards();
    }

    fn reattach(&mut self, row: usize) -> Result<usize, String> {
        let Some(&(RowPlace::Attached, from)) = self.places().get(row) else {
            return Err("Only an attached card can be moved.".into());
        };
        let hosts =
            self.cards[from].attachment.as_ref().map(|card| self.free_hosts(card)).unwrap_or_default();
        let to = *hosts
            .iter()
            .find(|host| **host > from)
            .or(hosts.first())
            .ok_or("No other group can take it.")?;
        self.cards[to].attachment = self.cards[from].attachment.take();
        let moved = self.places().iter().position(|place| *place == (RowPlace::Attached, to));
        self.attach_loose_cards();
        Ok(moved.unwrap_or(row))
    }

    fn totals(&self) -> String {
        format!(
            "{}/{ARMY_POINTS} points. Command deck: {}/{DECK_CARDS} cards, {}/{DECK_POINTS} points.",
            self.cost(),
            self.commands.len(),
            self.command_cost()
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
