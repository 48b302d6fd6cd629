//! Named sets of skirmish cards, which are laid over the official ones.

use super::abilities::CardText;
use super::cards::Card;
use super::command_cards::CommandCard;
use super::files::DataFile;
use crate::base::record;

/// The id of the cards as they were printed.
pub const OFFICIAL: &str = "official";
/// The set that a list chooses by marking a card with this word.
pub const IACP: &str = "iacp";

record! {
    /// Several files may add to one set. A record replaces any other with its id.
    pub struct CardSet {
        pub id: String,
        pub name: String,
        /// What a player should know of it, said whenever it is chosen.
        pub note: String,
        pub cards: Vec<Card>,
        pub command_cards: Vec<CommandCard>,
        pub abilities: Vec<CardText>,
    }
}

impl CardSet {
    pub fn files(&self) -> [DataFile; 3] {
        [
            DataFile::Cards(self.cards.clone()),
            DataFile::CommandCards(self.command_cards.clone()),
            DataFile::Abilities(self.abilities.clone()),
        ]
    }
}
