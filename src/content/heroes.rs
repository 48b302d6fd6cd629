//! Hero sheets and their Class cards.

use super::cards::{Ability, Attribute, Bonus, Weapon};
use crate::base::record;
use crate::dice::assault::Die;

record! {
    pub struct SheetSide {
        pub health: i32,
        pub endurance: i32,
        pub speed: i32,
        pub defense: Vec<Die>,
        pub strength: Vec<Die>,
        pub insight: Vec<Die>,
        pub tech: Vec<Die>,
        pub abilities: Vec<Ability>,
    }
}

impl SheetSide {
    pub fn dice(&self, attribute: Attribute) -> &[Die] {
        match attribute {
            Attribute::Strength => &self.strength,
            Attribute::Insight => &self.insight,
            Attribute::Tech => &self.tech,
        }
    }
}

record! {
    pub struct ClassCard {
        pub name: String,
        pub xp: i32,
        pub reminder: String,
    }
}

record! {
    pub struct Hero {
        pub id: String,
        pub name: String,
        pub title: String,
        pub product: String,
        pub healthy: SheetSide,
        pub wounded: SheetSide,
        pub weapons: Vec<Weapon>,
        /// The starting weapon cannot be sold.
        pub keeps_starting_weapon: bool,
        pub class_cards: Vec<ClassCard>,
        /// The size of the hero's supply of style tokens.
        pub style_tokens: i32,
        pub style_uses: Vec<StyleUse>,
    }
}

record! {
    /// What one style token buys in an attack, for a hero who has the card.
    pub struct StyleUse {
        pub card: String,
        pub defending: bool,
        /// It is for ranged attacks, and not for melee.
        pub ranged: bool,
        pub gives: Bonus,
    }
}
