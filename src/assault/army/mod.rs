//! Skirmish armies.

use crate::content::cards::Card;
use crate::content::command_cards::CommandCard;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    pub name: String,
    /// Groups, and the Skirmish Upgrades that are attached to none.
    pub cards: Vec<Fielded>,
    pub commands: Vec<Arc<CommandCard>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fielded {
    pub card: Arc<Card>,
    pub attachment: Option<Arc<Card>>,
}

impl Army {
    pub fn cost(&self) -> i32 {
        self.cards.iter().flat_map(|fielded| fielded.attachment.iter().chain([&fielded.card])).map(|card| card.cost).sum()
    }
}
