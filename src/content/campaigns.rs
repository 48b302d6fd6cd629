//! Campaign logs, and the Imperial player's Class and Agenda cards.

use super::abilities::format_1::AgendaRule;
use super::heroes::ClassCard;
use crate::base::{keywords, record};

record! {
    /// A printed campaign log. Its id is also that of its box.
    pub struct CampaignLog {
        pub id: String,
        pub name: String,
        pub period: Option<i32>,
        /// Only a mini campaign has one.
        pub head_start: Option<HeadStart>,
        /// How many green and gray cards go into the side mission deck, and how many Threat Missions start active.
        pub green: i32,
        pub gray: i32,
        pub threats: i32,
        /// Villains that cannot be earned.
        pub unearnable: Vec<String>,
        pub agenda_limit: Option<i32>,
        /// An ally's threat comes in stages (ALY-3).
        pub staged_allies: bool,
        pub rows: Vec<LogRow>,
    }
}

record! {
    pub struct HeadStart {
        pub hero_xp: i32,
        pub credits_per_hero: i32,
        pub tiers: Vec<i32>,
        /// `None` where no source gives it.
        pub imperial_xp: Option<i32>,
    }
}

keywords! {
    pub enum RowKind {
        Story = "story mission",
        Side = "side mission",
        Optional = "optional mission",
    }
}

record! {
    pub struct LogRow {
        pub kind: RowKind,
        /// The mission that the printed log names here, if it names one.
        pub title: String,
        pub threat_level: i32,
        /// The Item decks of the upgrade that follows.
        pub tiers: Vec<i32>,
        /// The missions that can fill it. A side row takes any active side mission.
        pub options: Vec<String>,
        pub note: String,
    }
}

record! {
    pub struct ImperialClass {
        pub id: String,
        pub name: String,
        pub product: String,
        pub cards: Vec<ClassCard>,
    }
}

record! {
    pub struct Agenda {
        pub id: String,
        pub name: String,
        pub set: String,
        pub influence: i32,
        /// All of these must be owned.
        pub products: Vec<String>,
        /// The side or forced mission that it is played as.
        pub mission: Option<String>,
        pub reminder: String,
        pub rule: Option<AgendaRule>,
    }
}
