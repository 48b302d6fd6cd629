//! The missions of an Imperial Assault skirmish.

use crate::base::{keywords, record};
use std::collections::BTreeMap;

keywords! {
    pub enum Timing {
        RoundEnd = "round-end",
        AtOnce = "at-once",
        WhileItLasts = "while-it-lasts",
    }
}

record! {
    /// One way in which a mission gives VPs.
    pub struct Scoring {
        pub when: Timing,
        /// What is counted, as a plural.
        pub what: String,
        /// For each. `None` where only the card can say.
        pub vps: Option<i32>,
        /// How many there are, if that is known.
        pub of: Option<i32>,
    }
}

record! {
    pub struct SkirmishMission {
        pub id: String,
        pub name: String,
        pub map: String,
        pub product: String,
        /// Only the kind and amount of its scoring are known.
        pub outline: bool,
        pub tiles: BTreeMap<String, i32>,
        pub setup: Vec<String>,
        /// Replaces the usual instruction for deployment.
        pub deployment: Option<String>,
        pub rules: Vec<String>,
        pub scoring: Vec<Scoring>,
        /// What the table does after the round-end scoring.
        pub round_end: Vec<String>,
        /// Tokens that each side starts with, and passes to the other for a boon.
        pub boons: Option<Boons>,
        /// Each side picks a group in secret. It activates twice a round, and is worth double.
        pub veterans: bool,
    }
}

record! {
    pub struct Boons {
        pub each: i32,
        pub movement: i32,
        pub pierce: i32,
    }
}
