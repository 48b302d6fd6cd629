//! Reading the RON files that people write.

use super::campaigns::{Agenda, CampaignLog, ImperialClass};
use super::cards::Card;
use super::heroes::Hero;
use super::items::Item;
use super::legion::{BattleCard, OrderCard, UnitCard};
use super::script::Script;
use crate::base::text;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 4 << 20;

/// A data file. Its first word says what it holds.
#[derive(Debug, Deserialize)]
pub enum DataFile {
    Mission(Box<Script>),
    Missions(Vec<Script>),
    Cards(Vec<Card>),
    Heroes(Vec<Hero>),
    Reminders(Vec<super::guide::Reminder>),
    Practice(Box<super::guide::Practice>),
    Units(Vec<UnitCard>),
    OrderCards(Vec<OrderCard>),
    BattleCards(Vec<BattleCard>),
    Campaigns(Vec<CampaignLog>),
    Classes(Vec<ImperialClass>),
    Agendas(Vec<Agenda>),
    Skirmishes(Vec<super::skirmishes::SkirmishMission>),
    CommandCards(Vec<super::command_cards::CommandCard>),
    Items(Vec<Item>),
}

/// The RON dialect of data files and saves, in which `Some(..)` may be left out.
pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a text file in any common encoding. The error does not repeat the path.
pub fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot be read: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    }
    Ok(text::decode(&bytes))
}

/// Parses RON, and places any error by line and column.
pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    dialect().from_str(source).map_err(|error| {
        let curly = source
            .lines()
            .nth(error.span.start.line.saturating_sub(1))
            .is_some_and(|line| line.contains(['“', '”']));
        let hint = if curly { " (RON needs straight quotes, and this line has curly ones)" } else { "" };
        format!("line {}, column {}: {}{hint}", error.span.start.line, error.span.start.col, error.code)
    })
}
