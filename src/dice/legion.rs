//! Legion's dice, and the arithmetic of an attack with them (LEG-DIE, LEG-ATK).

use crate::base::{keywords, record};

keywords! {
    pub enum Face {
        Blank = "blank",
        Hit = "hit",
        Crit = "crit",
        Surge = "surge",
        Block = "block",
    }
}

keywords! {
    pub enum AttackDie {
        Red = "red",
        Black = "black",
        White = "white",
    }
}

keywords! {
    pub enum DefenseDie {
        White = "white",
        Red = "red",
    }
}

impl AttackDie {
    pub fn faces(self) -> [Face; 8] {
        let hits = [5, 3, 1][self as usize];
        std::array::from_fn(|side| match side {
            0 => Face::Crit,
            1 => Face::Surge,
            _ if side < 2 + hits => Face::Hit,
            _ => Face::Blank,
        })
    }
}

impl DefenseDie {
    pub fn faces(self) -> [Face; 6] {
        let blocks = [1, 3][self as usize];
        std::array::from_fn(|side| match side {
            0 => Face::Surge,
            _ if side <= blocks => Face::Block,
            _ => Face::Blank,
        })
    }
}

record! {
    /// What the attack dice show.
    #[derive(Copy)]
    pub struct Results {
        pub hits: i32,
        pub crits: i32,
        pub surges: i32,
    }
}

record! {
    /// One attack pool against one defender. Every number is 0 or more.
    pub struct Volley {
        /// Red, black and white.
        pub dice: [i32; 3],
        /// What the attacker's chart turns a surge into.
        pub surge: Option<Face>,
        pub critical: i32,
        pub surge_tokens: i32,
        pub aims: i32,
        pub precise: i32,
        pub impact: i32,
        pub pierce: i32,
        pub dodges: i32,
        /// The hits that cover cancels, with everything that changes it counted in.
        pub cover: i32,
        /// The hits that Armor cancels; `FULL_ARMOR` for the plain keyword.
        pub armor: i32,
        pub defense: DefenseDie,
        pub surges_to_block: bool,
        pub defense_surge_tokens: i32,
        pub impervious: bool,
    }
}

pub const FULL_ARMOR: i32 = 9999;

impl Volley {
    /// LEG-ATK-4: Critical, then the chart, then surge tokens. The surges that are left are blanks.
    pub fn convert(&self, rolled: Results) -> Results {
        let to_crits =
            if self.surge == Some(Face::Crit) { rolled.surges } else { rolled.surges.min(self.critical) };
        let rest = rolled.surges - to_crits;
        let to_hits = if self.surge == Some(Face::Hit) { rest } else { rest.min(self.surge_tokens) };
        Results { hits: rolled.hits + to_hits, crits: rolled.crits + to_crits, surges: rest - to_hits }
    }

    /// LEG-ATK-5 and 7: the hits and crits that dodge, cover and Armor let through.
    pub fn unstopped(&self, converted: Results) -> i32 {
        let hits = (converted.hits - self.cover - self.dodges).max(0);
        let piercing = if self.armor > 0 { hits.min(self.impact) } else { 0 };
        converted.crits + piercing + (hits - piercing - self.armor).max(0)
    }

    /// LEG-ATK-8.
    pub fn defense_dice(&self, unstopped: i32) -> i32 {
        unstopped + if self.impervious && unstopped > 0 { self.pierce } else { 0 }
    }

    /// LEG-ATK-8 to 10, from the blocks and surges on the defense dice.
    pub fn wounds(&self, unstopped: i32, blocks: i32, surges: i32) -> i32 {
        let blocks =
            blocks + if self.surges_to_block { surges } else { surges.min(self.defense_surge_tokens) };
        (unstopped - (blocks - self.pierce).max(0)).max(0)
    }

    /// The dice that one aim token rerolls: those that would end as blanks, the best colours first.
    pub fn aimed(&self, rolled: &[(AttackDie, Face)]) -> Vec<usize> {
        let count = |wanted: Face| rolled.iter().filter(|(_, face)| *face == wanted).count() as i32;
        let spare_surges = self.convert(Results { surges: count(Face::Surge), ..Results::default() }).surges;
        let showing = |wanted: Face| {
            let mut dice: Vec<usize> = (0..rolled.len()).filter(|index| rolled[*index].1 == wanted).collect();
            dice.sort_by_key(|index| rolled[*index].0);
            dice
        };
        let mut useless = showing(Face::Blank);
        useless.extend(showing(Face::Surge).into_iter().take(spare_surges as usize));
        useless.sort_by_key(|index| rolled[*index].0);
        useless.truncate(2 + self.precise as usize);
        useless
    }
}
