//! The state of one figure, and of one group.

use crate::base::tracked::tracked;
use crate::base::{Id, Seat, keywords};
use crate::content::cards::{Condition, PowerToken, Weapon};
use crate::dice::assault::Die;
use std::collections::{BTreeMap, BTreeSet};

keywords! {
    pub enum Kind {
        // Any figure with a Deployment card.
        CardFigure as "Trooper" = "figure",
        Hero = "hero",
        Object = "object",
    }
}

keywords! {
    pub enum HeroState {
        Healthy = "healthy",
        Wounded = "wounded",
        Withdrawn = "withdrawn",
    }
}

tracked! {
    pub struct Figure / FigureChange {
        /// What commands call it: `stormtrooper.1a`.
        pub name: String,
        /// What the log calls it: `Stormtrooper 1a`.
        pub title: String,
        pub kind: Kind,
        /// The id of its card, hero sheet or object.
        pub card: String,
        pub group: Option<Id>,
        pub side: Option<Seat>,
        pub label: Option<char>,
        /// How the miniature is told from the others of its group.
        pub mark: String,
        pub health: i32,
        pub damage: i32,
        pub endurance: i32,
        pub strain: i32,
        pub speed: i32,
        pub state: HeroState,
        pub conditions: BTreeSet<Condition>,
        pub tokens: Vec<PowerToken>,
        pub style: i32,
        /// A hero's weapons, the usual one first.
        pub weapons: Vec<Weapon>,
        pub cards: Vec<super::hero_cards::HeldCard>,
        pub modifiers: Vec<super::modifier::Modifier>,
        /// An object's defense. Figures have theirs on their card.
        pub defense: Vec<Die>,
        pub block: i32,
        /// The door that this object is.
        pub door: Option<String>,
        /// Tokens that cards name, such as a recon token.
        pub markers: BTreeMap<String, i32>,
        pub boost: super::abilities::Boost,
        /// What it has done since its activation or the round began.
        pub attacked: bool,
        pub rested: bool,
        /// An ability has put its defeat off.
        pub is_spared: bool,
        /// It has escaped, or is set aside, by a mission's rule.
        pub is_away: bool,
        /// The traits that abilities give it.
        pub traits: Vec<String>,
        /// The player whose object it is.
        pub owner: Option<Seat>,
    }
}

impl Figure {
    pub fn is_hero(&self) -> bool {
        self.kind == Kind::Hero
    }

    pub fn is_on_map(&self) -> bool {
        self.state != HeroState::Withdrawn && !self.is_away
    }

    pub fn health_left(&self) -> i32 {
        self.health - self.damage
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(&condition)
    }
}

tracked! {
    /// What activates together: a Deployment card, or one hero.
    pub struct Group / GroupChange {
        pub name: String,
        pub title: String,
        pub card: String,
        pub hero: bool,
        pub side: Seat,
        /// Activations left this round.
        pub ready: i32,
        /// Activations that it gets each round.
        pub allowance: i32,
        /// Activations taken this round.
        pub activated: i32,
        pub sticker: String,
        /// Attachments and the like, shown beside its figures.
        pub badges: Vec<String>,
        /// The card that the script calls it by, where the Imperial player swapped that for another.
        pub stands_in_for: Option<String>,
        /// The Imperial Class and Agenda cards that are attached to it.
        pub cards: Vec<super::hero_cards::HeldCard>,
    }
}

impl Group {
    /// What a mission's script calls it.
    pub fn role(&self) -> &str {
        self.stands_in_for.as_deref().unwrap_or(&self.card)
    }
}
