//! The Command cards of an Imperial Assault skirmish.

use super::cards::{Affiliation, Card};
use crate::base::names::Keyword;
use crate::base::{keywords, record};
use serde::{Deserialize, Serialize};

record! {
    /// What one figure must be to play a card.
    pub struct Requirement {
        pub affiliation: Option<Affiliation>,
        /// The name on its Deployment card.
        pub figure: Option<String>,
        pub any_trait: Vec<String>,
        pub must_be: Option<Stature>,
    }
}

keywords! {
    pub enum Stature {
        Small = "small",
        Large = "large",
        Massive = "massive",
        Unique = "unique",
    }
}

impl Requirement {
    /// `gained` holds the traits that the figure has besides its card's.
    pub fn is_met_by(&self, card: &Card, gained: &[String]) -> bool {
        let has_stature = |stature: Stature| match stature {
            Stature::Small => !card.has_keyword(Stature::Large.word()),
            Stature::Large | Stature::Massive => card.has_keyword(stature.word()),
            Stature::Unique => card.unique,
        };
        let has_trait = |wanted: &String| card.has_trait(wanted) || gained.contains(wanted);
        self.affiliation.is_none_or(|affiliation| affiliation == card.affiliation)
            && self.figure.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&card.name))
            && (self.any_trait.is_empty() || self.any_trait.iter().any(has_trait))
            && self.must_be.is_none_or(has_stature)
    }
}

/// The four Command cards that format 1 carries out, in the words that its saves and scripts still use.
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

impl CommandCard {
    /// Whether a player plays it, and no one figure.
    pub fn is_the_players(&self) -> bool {
        self.restriction.is_empty() && self.requires == Requirement::default()
    }
}
