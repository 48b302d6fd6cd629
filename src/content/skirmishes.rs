//! The missions of an Imperial Assault skirmish.

use super::abilities::{
    CardAbility, CardText, Check, Cost, Count, Does, Fit, Limit, Moment, Party, Who, Whose,
};
use crate::base::text::{slug, spaced};
use crate::base::{keywords, record};
use crate::dice::assault::Die;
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
        /// How many there are, for both sides together, and how many one side can have.
        pub of: Option<i32>,
        pub most: Option<i32>,
        /// The same over the whole game, where each is scored only once.
        pub total: Option<i32>,
        pub total_each: Option<i32>,
        /// In place of `of`, where that changes.
        pub up_to: Option<Count>,
        /// A side's count, where Holotable can tell.
        pub known: Option<Count>,
        /// The same, where only a board can.
        pub on_board: Option<Count>,
        /// A side scores nothing unless these hold for it.
        pub only_if: Vec<Check>,
        /// What follows for a side, for each that it scores.
        pub does: Vec<Does>,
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
        pub terminals: Option<i32>,
        /// What the table does as each round starts, and before it is scored.
        pub round_start: Vec<String>,
        pub before_scoring: Vec<String>,
        pub objects: Vec<Piece>,
        pub carried: Vec<Carried>,
        pub picks: Vec<SecretPick>,
        /// Each player has these, as if on a card.
        pub abilities: Vec<CardAbility>,
    }
}

record! {
    /// Something that can be attacked: an object, a locked door or a neutral figure.
    pub struct Piece {
        pub name: String,
        /// How many there are at the start, and at most. With `owned`, each player has so many.
        pub count: i32,
        pub most: Option<i32>,
        pub owned: bool,
        pub health: i32,
        pub defense: Vec<Die>,
        pub block: i32,
        /// The names of the spots or doors that they start on, in order.
        pub spots: Vec<String>,
    }
}

record! {
    /// A token that a figure can retrieve. It is a marker on that figure.
    pub struct Carried {
        pub token: String,
        pub count: i32,
        /// How many one figure can carry.
        pub most: Option<i32>,
        pub only_if: Vec<Check>,
        /// What else comes of retrieving one.
        pub does: Vec<Does>,
    }
}

record! {
    /// Each player picks one of their groups in secret.
    pub struct SecretPick {
        pub marker: String,
        pub optional: bool,
        /// It stays secret until the group is wiped out. Otherwise its figures are marked once both have picked.
        pub face_down: bool,
    }
}

impl Piece {
    pub fn id(&self) -> String {
        slug(&self.name)
    }
}

impl Carried {
    /// A token that has been paid as a cost is out of the game, and is counted in a tally of its name.
    fn retrieval(&self) -> CardAbility {
        let held_by = |who: Who| Count::Markers(who, self.token.clone());
        let gone = Count::Sum(vec![
            held_by(Who::Every(vec![Fit::Not(Fit::Object.into())])),
            Count::Tally(Party::Table, self.token.clone()),
        ]);
        let below = |count: Count, limit: i32| Check::Not(Check::AtLeast(count, limit).into());
        let bounds =
            self.most.map(|most| below(held_by(Who::You), most)).into_iter().chain([below(gone, self.count)]);
        CardAbility {
            name: format!("Retrieve {}", spaced(&self.token)),
            when: vec![Moment::Activation],
            whose: Whose::Friend,
            only_if: self.only_if.iter().cloned().chain(bounds).collect(),
            cost: vec![Cost::Actions(1)],
            limit: Some(Limit::Activation(9)),
            does: [vec![Does::Mark(Who::You, self.token.clone(), 1)], self.does.clone()].concat(),
            ..CardAbility::default()
        }
    }
}

impl SkirmishMission {
    pub fn map_id(&self) -> String {
        slug(&self.map)
    }

    /// Its rules, as a card that each player holds.
    pub fn card(&self) -> CardText {
        let abilities = self.carried.iter().map(Carried::retrieval).chain(self.abilities.iter().cloned());
        CardText::granted(&self.name, &abilities.collect::<Vec<CardAbility>>())
    }
}

record! {
    pub struct Boons {
        pub each: i32,
        pub movement: i32,
        pub pierce: i32,
    }
}
