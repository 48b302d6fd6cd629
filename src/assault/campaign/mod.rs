//! A campaign: its log, its upgrade stages, and the mission in play (CMP, UPG, AGN, SID, MIN).

mod action;
mod agendas;
mod cards;
mod commands;
mod flow;
mod notice;
mod preparation;
pub mod present;
mod questions;
mod rewards;
mod rival;
mod setup;
mod upgrades;

pub use notice::Notice;
pub use setup::CampaignSetup;

use super::mission::Mission;
use crate::base::tracked::tracked;
use crate::base::{Id, Refusal, Ruling, Seat, keywords, record};
use crate::content::campaigns::{Agenda, CampaignLog, ImperialClass};
use crate::content::collection::Collection;
use crate::content::heroes::Hero;
use crate::content::items::Item;
use crate::engine::{Question, Standing};
use preparation::Preparation;
use questions::Query;
use std::collections::BTreeMap;
use std::sync::Arc;

const SIDES: [Seat; 2] = [Seat::Rebel, Seat::Imperial];

/// The key under which a mission in play is stored says whether it takes a row of the log.
const IN_ROW: i32 = 0;
const FORCED: i32 = 1;

/// A hero's place in the order of setup.
type MemberKey = i32;

keywords! {
    pub enum Stage {
        RebelUpgrade = "rebel-upgrade",
        ImperialUpgrade = "imperial-upgrade",
        Mission = "mission",
        PaperLog = "paper-log",
        Over = "over",
    }
}

tracked! {
    pub struct Campaign / CampaignChange {
        pub log: Arc<CampaignLog>,
        pub collection: Collection,
        pub stage: Stage,
        /// Names the stage as a question, so that it cannot be ended twice.
        pub stage_id: Id,
        pub questions: Vec<Question<Query>>,
        /// The index of the first row that is neither played nor skipped.
        pub row: i32,
        pub played: Vec<Played>,
        /// The Item decks of the upgrade stages that are due.
        pub upgrade_due: Option<Vec<i32>>,
        /// The missions that the last epilogue named.
        pub next: Vec<Listed>,
        /// The missions to choose from, while a choice is open.
        pub choices: Vec<Listed>,
        pub forced: Vec<String>,
        pub side_deck: Vec<Listed>,
        pub active: Vec<Listed>,
        pub preparation: Option<Preparation>,
        /// At most one, under `FORCED` or `IN_ROW`. A map lets the journal record it field by field.
        pub missions: BTreeMap<i32, Mission>,
        pub team: BTreeMap<MemberKey, Member>,
        pub credits: i32,
        /// Every Item card of the collection, which fixes each deck's starting size.
        pub items: BTreeMap<String, Arc<Item>>,
        pub item_deck: Vec<String>,
        pub offer: Vec<String>,
        pub allies: Vec<String>,
        pub allies_brought: Vec<String>,
        pub villains: Vec<String>,
        pub imperial_xp: i32,
        pub influence: i32,
        pub class: Arc<ImperialClass>,
        /// The Imperial player's Class and Reward cards.
        pub imperial_cards: Vec<String>,
        pub agendas: BTreeMap<String, Arc<Agenda>>,
        pub agenda_deck: Vec<String>,
        pub agenda_offer: Vec<String>,
        pub agenda_hand: Vec<String>,
        pub agendas_in_play: Vec<String>,
        pub winner: Option<Seat>,
        /// False of a campaign from format 1, until it is refreshed.
        pub knows_abilities: bool,
        /// Its missions are played by the book.
        pub outlines: bool,
        /// Its missions begin with the board on.
        pub has_board: bool,
        pub rival: Option<crate::assault::field::rival::Rival>,
    }
}

record! {
    /// A mission, named so that the log reads without the library.
    pub struct Listed {
        pub id: String,
        pub name: String,
        pub page: Option<i32>,
    }
}

record! {
    pub struct Played {
        /// `None` for a forced mission, which takes no row.
        pub row: Option<i32>,
        pub mission: Listed,
        pub threat_level: i32,
        pub winner: Seat,
    }
}

tracked! {
    pub struct Member / MemberChange {
        pub hero: Arc<Hero>,
        pub xp: i32,
        /// The latest last.
        pub cards: Vec<Owned>,
    }
}

keywords! {
    pub enum Source {
        Class = "class",
        Starting = "starting",
        Item = "item",
        Reward = "reward",
    }
}

record! {
    pub struct Owned {
        pub name: String,
        pub source: Source,
        pub item: Option<String>,
        /// Its standing modifier, in the words of the `modifier` command.
        pub effect: String,
        /// It stays behind in the next missions.
        pub stowed: bool,
        /// The weapon that a modification is on.
        pub on: Option<String>,
    }
}

impl Campaign {
    pub fn mission(&self) -> Option<&Mission> {
        self.missions.values().next()
    }

    fn is_mini(&self) -> bool {
        self.log.head_start.is_some()
    }

    fn is_on_the_map(&self) -> bool {
        self.preparation.is_some() || !self.missions.is_empty()
    }

    fn member(&self, key: MemberKey) -> Ruling<&Member> {
        self.team.get(&key).ok_or_else(no_such_member)
    }

    fn member_mut(&mut self, key: MemberKey) -> Ruling<&mut Member> {
        self.team.get_mut(&key).ok_or_else(no_such_member)
    }
}

fn no_such_member() -> Refusal {
    Refusal::Input("That hero is not in the campaign.".into())
}

impl Standing for Campaign {
    fn sides(&self) -> [Seat; 2] {
        SIDES
    }

    fn round(&self) -> i32 {
        self.mission().map_or(0, Standing::round)
    }

    fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    fn turn(&self) -> Option<Seat> {
        self.mission()?.turn()
    }

    fn is_in_sequence(&self) -> bool {
        self.mission().is_some_and(Standing::is_in_sequence)
    }

    fn chapters(&self) -> Vec<&str> {
        let mission = self.preparation.iter().map(|preparation| preparation.script.name.as_str());
        std::iter::once(self.log.name.as_str()).chain(mission).collect()
    }
}
