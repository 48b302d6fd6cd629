//! The words of the language that only a skirmish needs: its players, their Command cards, and their armies.

use crate::base::{keywords, record};
use crate::content::cards::Affiliation;
use serde::{Deserialize, Serialize};

keywords! {
    /// A player, as the card's holder sees them.
    pub enum Party {
        Us = "you",
        Them = "the opponent",
        // Only for a tally that is nobody's.
        Table = "the table",
    }
}

keywords! {
    /// Where a Command card comes from, or goes.
    pub enum Pile {
        Hand = "hand",
        Deck = "deck",
        Discards = "discards",
        // The rest are only places to go.
        Bottom = "the bottom of the deck",
        Shuffled = "the deck, shuffled",
        Box = "the box",
        Borrowed = "borrowed",
        Copied = "copied",
    }
}

keywords! {
    /// Who says which cards move.
    pub enum Picker {
        // The top of a deck or of the discards, or the newest in a hand.
        Top = "top",
        Random = "random",
        Us = "you",
        Them = "the opponent",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardFit {
    #[default]
    Any,
    Named(String),
    /// A figure with this trait can play it.
    Trait(String),
    /// Only a figure of some name can play it.
    ForAFigure,
    /// It costs at least as much as the card that moved last.
    CostsAsMuch,
    /// It is the card that moved before the last.
    Earlier,
}

record! {
    /// Command cards of one player going from one pile to another.
    pub struct CardMove {
        pub of: Party,
        pub from: Pile,
        pub to: Pile,
        /// Left out, it is 1. 99 is all.
        pub count: i32,
        pub pick: Picker,
        /// Only among the top, or newest, so many. Left out, it is among all.
        pub among: i32,
        pub fit: CardFit,
        /// Whoever picks may move none.
        pub may: bool,
        /// Both players learn which cards moved.
        pub reveal: bool,
    }
}

impl CardMove {
    pub const ALL: i32 = 99;

    pub fn cards(&self) -> i32 {
        self.count.max(1)
    }

    /// One card of the player's choice, from their hand.
    pub fn discard() -> CardMove {
        CardMove { to: Pile::Discards, pick: Picker::Us, ..CardMove::default() }
    }
}

record! {
    /// Cards of another affiliation that may join an army.
    pub struct Guests {
        pub most: i32,
        /// Left out, they may be of any.
        pub affiliation: Option<Affiliation>,
        pub with_trait: Option<String>,
        /// Skirmish Upgrades are not among them.
        pub groups_only: bool,
        /// The affiliation that the army must have.
        pub in_army: Option<Affiliation>,
    }
}

/// How a card bends the building of its army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Building {
    Allows(Guests),
    /// So many more points for the Command deck.
    DeckPoints(i32),
    /// Every group must be unique.
    AllUnique,
    /// Every group must be a Spectre.
    AllSpectres,
}
