//! The six dice of Imperial Assault.

use crate::base::names::Keyword;
use crate::base::text::joined;
use crate::base::{keywords, record};
use std::iter::Sum;
use std::ops::Add;

keywords! {
    pub enum Die {
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
        Black = "black",
        White = "white",
    }
}

keywords! {
    /// The icons on the dice, and the Accuracy beside them.
    pub enum Symbol {
        Damage = "damage",
        Surge = "surge",
        Accuracy = "accuracy",
        Block = "block",
        Evade = "evade",
        Dodge = "dodge",
    }
}

record! {
    /// What dice show, together with anything that adds to them.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    pub struct Symbols {
        pub damage: i32,
        pub surge: i32,
        pub accuracy: i32,
        pub pierce: i32,
        pub block: i32,
        pub evade: i32,
        pub dodge: i32,
    }
}

impl Die {
    pub fn is_attack(self) -> bool {
        !matches!(self, Die::Black | Die::White)
    }

    pub fn faces(self) -> [Symbols; 6] {
        let attack = |(damage, surge, accuracy)| Symbols { damage, surge, accuracy, ..Symbols::default() };
        let defense = |(block, evade, dodge)| Symbols { block, evade, dodge, ..Symbols::default() };
        match self {
            Die::Red => [(1, 0, 0), (2, 0, 0), (2, 0, 0), (2, 1, 0), (3, 0, 0), (3, 0, 0)].map(attack),
            Die::Blue => [(0, 1, 2), (1, 0, 2), (2, 0, 3), (1, 1, 3), (2, 0, 4), (1, 0, 5)].map(attack),
            Die::Green => [(0, 1, 1), (1, 1, 1), (2, 0, 1), (1, 1, 2), (2, 0, 2), (2, 0, 3)].map(attack),
            Die::Yellow => [(0, 1, 0), (1, 2, 0), (2, 0, 1), (1, 1, 1), (0, 1, 2), (1, 0, 2)].map(attack),
            Die::Black => [(1, 0, 0), (1, 0, 0), (2, 0, 0), (2, 0, 0), (3, 0, 0), (0, 1, 0)].map(defense),
            Die::White => [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (1, 1, 0), (0, 0, 1)].map(defense),
        }
    }
}

impl Symbols {
    pub fn count(mut self, symbol: Symbol) -> i32 {
        *self.slot(symbol)
    }

    pub fn slot(&mut self, symbol: Symbol) -> &mut i32 {
        match symbol {
            Symbol::Damage => &mut self.damage,
            Symbol::Surge => &mut self.surge,
            Symbol::Accuracy => &mut self.accuracy,
            Symbol::Block => &mut self.block,
            Symbol::Evade => &mut self.evade,
            Symbol::Dodge => &mut self.dodge,
        }
    }

    pub fn times(self, factor: i32) -> Symbols {
        let Symbols { damage, surge, accuracy, pierce, block, evade, dodge } = self;
        let [damage, surge, accuracy, pierce, block, evade, dodge] =
            [damage, surge, accuracy, pierce, block, evade, dodge].map(|amount| amount * factor);
        Symbols { damage, surge, accuracy, pierce, block, evade, dodge }
    }

    /// `2 damage, 1 surge`.
    pub fn describe(self) -> String {
        let shown = Symbol::ALL.iter().filter(|symbol| self.count(**symbol) != 0);
        let text = joined(shown.map(|symbol| format!("{} {symbol}", self.count(*symbol))), ", ");
        if text.is_empty() { "blank".into() } else { text }
    }

    /// The surges that evades leave to spend. A negative total does nothing (ATK-4, ATK-14).
    pub fn surges_to_spend(self) -> i32 {
        (self.surge - self.evade.max(0)).max(0)
    }

    /// The damage that these totals deal, or `None` for a miss (ATK-6, ATK-7, ATK-10). Distance 0 is melee.
    pub fn damage_at(self, distance: i32) -> Option<i32> {
        let hits = self.dodge <= 0 && self.accuracy.max(0) >= distance;
        hits.then(|| (self.damage - (self.block - self.pierce.max(0)).max(0)).max(0))
    }
}

impl Add for Symbols {
    type Output = Symbols;

    fn add(self, other: Symbols) -> Symbols {
        Symbols {
            damage: self.damage + other.damage,
            surge: self.surge + other.surge,
            accuracy: self.accuracy + other.accuracy,
            pierce: self.pierce + other.pierce,
            block: self.block + other.block,
            evade: self.evade + other.evade,
            dodge: self.dodge + other.dodge,
        }
    }
}

impl Sum for Symbols {
    fn sum<I: Iterator<Item = Symbols>>(symbols: I) -> Symbols {
        symbols.fold(Symbols::default(), Add::add)
    }
}
