//! The Command cards of an Imperial Assault skirmish.

use super::cards::Affiliation;
use crate::base::record;
use serde::{Deserialize, Serialize};

record! {
    /// What one figure must be to play a card.
    pub struct Requirement {
        pub affiliation: Option<Affiliation>,
        /// The name on its Deployment card.
        pub figure: Option<String>,
        pub any_trait: Vec<String>,
    }
}

/// The Command cards that the engine carries out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CommandRule {
    /// As a figure starts to activate, it and its like beside it gain movement points.
    MovementAtStart(i32),
    /// A second group of the same name activates at once, if the two cost at most this.
    SameNameFollows(i32),
    /// An action that readies another friendly group with this trait.
    ReadyOther(String),
    /// The defender pays VPs to take as much damage off an attack, and is then Focused.
    PayOffDamage,
}

record! {
    pub struct CommandCard {
        pub id: String,
        pub name: String,
        pub products: Vec<String>,
        pub cost: i32,
        /// The most copies in one deck.
        pub limit: i32,
        /// The card's banner, if it has one.
        pub restriction: String,
        pub requires: Requirement,
        /// Its key in iaspec files.
        pub iaspec: Option<String>,
        pub reminder: String,
        pub rule: Option<CommandRule>,
    }
}
