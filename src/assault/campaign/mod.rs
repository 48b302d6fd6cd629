//! A campaign: its log, its upgrade stages, and the mission in play (CMP, UPG, AGN, SID, MIN).

mod agendas;
mod asks;
mod commands;
mod dialogs;
mod flow;
mod muster;
mod rewards;
mod setup;
mod upgrades;
mod view;
pub mod wizard;

pub use setup::CampaignSetup;

use super::mission::Mission;
use crate::base::tracked::tracked;
use crate::base::{Id, Ruling, Seat, Viewer, keywords, names, record};
use crate::content::Library;
use crate::content::campaigns::{Agenda, CampaignLog, ImperialClass};
use crate::content::collection::Collection;
use crate::content::heroes::Hero;
use crate::content::items::Item;
use crate::engine::{Call, Json, Rules, Spec, dispatch, specs};
use crate::view::{Ask, Board, Dialog, Panel};
use flow::Question;
use muster::Preparation;
use std::collections::BTreeMap;
use std::sync::Arc;

const SIDES: [Seat; 2] = [Seat::Rebel, Seat::Imperial];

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
        pub questions: Vec<Question>,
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
        /// At most one. A map lets the journal record it field by field.
        pub missions: BTreeMap<i32, Mission>,
        /// By order of setup.
        pub team: BTreeMap<i32, Member>,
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
    }
}

impl Campaign {
    fn mission(&self) -> Option<&Mission> {
        self.missions.values().next()
    }

    fn is_mini(&self) -> bool {
        self.log.head_start.is_some()
    }

    fn is_on_the_map(&self) -> bool {
        self.preparation.is_some() || !self.missions.is_empty()
    }

    fn find_member(&self, typed: &str) -> Ruling<i32> {
        names::resolve(
            typed,
            "hero in this campaign",
            self.team.iter().map(|(key, member)| (&member.hero.id, *key)),
        )
    }

    fn read_member(&self, call: &mut Call) -> Ruling<i32> {
        self.find_member(call.words.word("a hero")?)
    }

    fn member_mut(&mut self, key: i32) -> Ruling<&mut Member> {
        self.team.get_mut(&key).ok_or(crate::base::Refusal::Input("That hero is not in the campaign.".into()))
    }

    fn run_on_the_map(&mut self, verb: &str, call: &mut Call) -> Ruling {
        let answers = matches!(verb, "done" | "answer");
        if specs(&[commands::ANY_TIME, commands::ON_THE_MAP]).iter().any(|spec| spec.name == verb) {
            return dispatch(&[commands::ANY_TIME, commands::ON_THE_MAP], self, verb, call);
        } else if answers && !self.questions.is_empty() {
            return self.answer(call);
        } else if answers && self.mission().is_some_and(|mission| mission.outcome.is_some()) {
            return self.collect_rewards(call);
        } else if self.preparation.is_some() {
            // Any command of the mission starts it, with what has been chosen so far.
            self.start_mission(call)?;
            if answers {
                return Ok(());
            }
        }
        self.missions.values_mut().try_for_each(|mission| mission.run(verb, call))
    }
}

impl Rules for Campaign {
    fn sides(&self) -> [Seat; 2] {
        SIDES
    }

    fn round(&self) -> i32 {
        self.mission().map_or(0, Rules::round)
    }

    fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    fn turn(&self) -> Option<Seat> {
        self.mission()?.turn()
    }

    fn commands(&self) -> Vec<&'static Spec> {
        match self.is_on_the_map() {
            true => {
                [Mission::default().commands(), specs(&[commands::ANY_TIME, commands::ON_THE_MAP])].concat()
            }
            false => specs(&[commands::BETWEEN_MISSIONS, commands::ANY_TIME]),
        }
    }

    fn all_commands(&self) -> Vec<&'static Spec> {
        specs(&[commands::BETWEEN_MISSIONS, commands::ANY_TIME, commands::ON_THE_MAP])
    }

    fn run(&mut self, verb: &str, call: &mut Call) -> Ruling {
        call.rule(self.stage != Stage::Over, "The campaign is over. Undo the ending to play on.")?;
        match self.is_on_the_map() {
            true => self.run_on_the_map(verb, call),
            false => dispatch(&[commands::BETWEEN_MISSIONS, commands::ANY_TIME], self, verb, call),
        }
    }

    fn is_in_sequence(&self) -> bool {
        self.mission().is_some_and(Rules::is_in_sequence)
    }

    fn dialog(&self, viewer: Viewer) -> Option<Dialog> {
        dialogs::dialog(self, viewer)
    }

    fn board(&self, viewer: Viewer) -> Board {
        view::board(self, viewer)
    }

    fn card(&self, row: Id, library: &Library) -> Option<Panel> {
        self.mission()?.card(row, library)
    }

    fn briefing(&self, viewer: Viewer) -> Panel {
        view::briefing(self, viewer)
    }

    fn ask(&self, name: &str, words: &[String], library: &Library) -> Option<Ask> {
        asks::ask(self, name, words, library)
            .or_else(|| self.mission().unwrap_or(&Mission::default()).ask(name, words, library))
    }

    fn json(&self, viewer: Viewer) -> Json {
        view::json(self, viewer)
    }
}
