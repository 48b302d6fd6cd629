//! Skirmish armies.

mod bends;
mod costs;
mod iaspec;
mod import;
mod index;
mod mention;
pub mod present;
mod rules;
mod settle;

use bends::Bend;
pub use rules::leading_affiliation;

use crate::content::cards::Card;
use crate::content::command_cards::CommandCard;
use crate::content::lists::Remark;
use std::sync::Arc;

/// The most cards in a list, legal or not, Command cards included.
const MAX_CARDS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    pub name: String,
    /// Groups, and the Skirmish Upgrades that are attached to none.
    pub cards: Vec<Fielded>,
    pub commands: Vec<Arc<CommandCard>>,
    /// What was noticed as its list was read.
    pub remarks: Vec<Remark>,
    /// The id of the set that its cards are from. Empty for the official ones.
    pub card_set: String,
    /// What its cards say of building it.
    pub bends: Vec<Bend>,
    /// The traits that its cards give their groups, each after the id of its card.
    pub gained_traits: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fielded {
    pub card: Arc<Card>,
    pub attachment: Option<Arc<Card>>,
}

impl Army {
    pub fn cost(&self) -> i32 {
        self.deployment_cards().map(|card| card.cost).sum()
    }

    fn command_cost(&self) -> i32 {
        self.commands.iter().map(|card| card.cost).sum()
    }

    fn deployment_cards(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.cards.iter().flat_map(|fielded| std::iter::once(&fielded.card).chain(&fielded.attachment))
    }

    fn size(&self) -> usize {
        self.deployment_cards().count() + self.commands.len()
    }
}
