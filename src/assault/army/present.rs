//! A skirmish army in the army builder and in setup.

use super::import::marked_set;
use super::index::Listed;
use super::mention::Tie;
use super::rules::{ARMY_POINTS, DECK_CARDS};
use super::{Army, Fielded, MAX_CARDS};
use crate::base::names::Keyword;
use crate::base::text::{capitalised, counted, joined, only_if};
use crate::content::Library;
use crate::content::abilities::Deck;
use crate::content::card_sets::{IACP, OFFICIAL};
use crate::content::cards::{Affiliation, Card, PlayMode};
use crate::content::lists::{self, Fault, Picks, Remark};
use crate::setup::{ArmyBuilder, ArmyRow, RowPlace};
use crate::view::Choice;
use std::sync::Arc;

/// Marks a Command card in the catalogue, since the two kinds of card may share an id.
const COMMAND: &str = "command:";

const EVERYTHING: &str = "all cards";
const FITTING: &str = "what fits this army";
const PLAYABLE: &str = "Command cards it can play";
const FILTERS: [&str; 6] = [EVERYTHING, FITTING, PLAYABLE, "Rebel", "Imperial", "Mercenary"];

/// A card's numbers and abilities, in a paragraph.
fn about(card: &Card, library: &Library) -> String {
    let mut parts = Vec::from_iter(card.unchecked.then(|| "Unchecked.".to_string()));
    if let Some(stats) = &card.figures {
        let defense = joined(stats.defense.iter().map(ToString::to_string).chain(stats.armor.phrases()), " ");
        let defense = if defense.is_empty() { "none".into() } else { defense };
        parts.push(format!(
            "{}: Health {}, Speed {}, defense {defense}.",
            counted(stats.count, "figure"),
            stats.health,
            stats.speed
        ));
        parts.extend(stats.attack.iter().map(|weapon| format!("{}.", weapon.describe())));
    }
    if let Some(text) = library.text(card.deck(), &card.id) {
        parts.extend(text.abilities.iter().map(|ability| {
            only_if(!ability.name.is_empty(), format!("{}: ", ability.name)) + &text.summary_of(ability)
        }));
    }
    parts.join(" ")
}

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

    fn filters(&self) -> &'static [&'static str] {
        &FILTERS
    }

    /// Groups come first, so that a name finds its figure before the cards that are named after it.
    fn catalogue(&self, filter: usize, library: &Library) -> Vec<Choice> {
        let (library, owned) = (library.in_set(&self.card_set), library.collection());
        let filter = FILTERS.get(filter).copied().unwrap_or(EVERYTHING);
        let is_wanted = |card: &Card| match filter {
            EVERYTHING => true,
            FITTING => {
                self.welcomes(card) && (card.attaches_to.is_none() || !self.free_hosts(card).is_empty())
            }
            PLAYABLE => false,
            faction => {
                card.affiliation == Affiliation::Neutral
                    || faction.eq_ignore_ascii_case(card.affiliation.word())
            }
        };
        let mut cards: Vec<&Arc<Card>> = library
            .cards()
            .values()
            .filter(|card| {
                card.serves_in(PlayMode::Skirmish) && owned.owns_any(&card.products) && is_wanted(card)
            })
            .collect();
        cards.sort_by_key(|card| card.figures.is_none());
        let cards = cards.into_iter().map(|card| {
            let kind = card
                .attaches_to
                .as_ref()
                .map_or_else(|| joined(&card.traits, ", "), |limit| format!("attachment: {limit}"));
            let detail = format!("{:>2} {} {kind}", card.cost, capitalised(card.affiliation));
            Choice::new(&card.id, card.full_title()).detail(detail).about(about(card, library))
        });
        let commands = library.command_cards().values().filter(|card| {
            owned.owns_any(&card.products)
                && (filter == EVERYTHING || [FITTING, PLAYABLE].contains(&filter) && self.can_play(card))
        });
        let commands = commands.map(|card| {
            let summary =
                library.text(Deck::Command, &card.id).map_or(card.reminder.clone(), |text| text.summary());
            Choice::new(format!("{COMMAND}{}", card.id), &card.name)
                .detail(format!("{:>2} Command {}", card.cost, card.restriction))
                .about(format!("At most {}. {summary}", card.limit))
        });
        cards.chain(commands).collect()
    }

    fn card_set(&self) -> Option<&str> {
        Some(if self.card_set.is_empty() { OFFICIAL } else { &self.card_set })
    }

    /// A list can mark only these two.
    fn switch_card_set(&mut self, library: &Library) -> Result<Option<String>, String> {
        let id = if self.card_set.is_empty() { IACP } else { "" };
        let cards = library.in_set(id);
        let missing = |name: &str| format!("{name} is not among those cards. Remove it first.");
        let find = |card: &Arc<Card>| cards.cards().get(&card.id).cloned().ok_or_else(|| missing(&card.name));
        let mut army = Army { card_set: id.into(), ..self.clone() };
        for fielded in &mut army.cards {
            (fielded.card, fielded.attachment) =
                (find(&fielded.card)?, fielded.attachment.as_ref().map(find).transpose()?);
        }
        for card in &mut army.commands {
            *card = cards.command_cards().get(&card.id).cloned().ok_or_else(|| missing(&card.name))?;
        }
        army.learn_bends(cards);
        *self = army;
        Ok(library.card_sets().find(|set| set.id == id).map(|set| set.note.clone()))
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
        let library = library.in_set(&self.card_set);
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
        self.learn_bends(library);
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
            "{}/{ARMY_POINTS} points. Command deck: {}/{DECK_CARDS} cards, {}/{} points.",
            self.cost(),
            self.commands.len(),
            self.command_cost(),
            self.deck_points()
        )
    }

    fn remarks(&self) -> Vec<Remark> {
        Army::remarks(self)
    }

    fn forget_list(&mut self) {
        self.remarks.clear();
    }

    fn import_with(&mut self, text: &str, picks: &Picks, library: &Library) -> Result<(), Vec<Fault>> {
        // A builder that has been switched to a set reads an unmarked list with it too.
        let set = Some(marked_set(text, library)).filter(|set| !set.is_empty()).unwrap_or(&self.card_set);
        Army::read_in(set, text, picks, library).map(|army| *self = army)
    }

    fn export(&self) -> String {
        self.to_text()
    }
}
