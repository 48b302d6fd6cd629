//! Parsing the RON files that people write.

use super::campaigns::{Agenda, CampaignLog, ImperialClass};
use super::cards::Card;
use super::heroes::Hero;
use super::items::Item;
use super::legion::{BattleCard, OrderCard, UnitCard};
use super::script::Script;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Well short of the parser's own limit of 128, since a save holds a file's content further in.
const MAX_RECURSION: usize = 80;

/// A data file. Its first word says what it holds.
#[derive(Clone, Debug, Deserialize)]
pub enum DataFile {
    Mission(Box<Script>),
    Missions(Vec<Script>),
    Cards(Vec<Card>),
    Heroes(Vec<Hero>),
    Reminders(Vec<super::guide::Reminder>),
    Practice(Box<super::guide::Practice>),
    Units(Vec<UnitCard>),
    Upgrades(Vec<super::legion::UpgradeCard>),
    Keywords(Vec<super::legion::KeywordEntry>),
    OrderCards(Vec<OrderCard>),
    BattleCards(Vec<BattleCard>),
    Campaigns(Vec<CampaignLog>),
    Classes(Vec<ImperialClass>),
    Agendas(Vec<Agenda>),
    Skirmishes(Vec<super::skirmishes::SkirmishMission>),
    CommandCards(Vec<super::command_cards::CommandCard>),
    Items(Vec<Item>),
    Abilities(Vec<super::abilities::CardText>),
    Nicknames(Vec<super::lists::Nickname>),
    ShortNames(Vec<super::titles::ShortName>),
    Products(Vec<super::titles::Product>),
    CardSet(Box<super::card_sets::CardSet>),
    Map(Box<super::maps::Map>),
}

/// The RON dialect of data files and saves, in which `Some(..)` may be left out.
pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The first line that is neither blank nor a `//` comment.
pub fn first_line(source: &str) -> Option<&str> {
    source.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"))
}

pub fn first_mark(source: &str) -> Option<char> {
    first_line(source)?.chars().next()
}

/// Parses RON, and places any error by line and column.
pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    parse_raw(source).map_err(|error| describe(&error, source))
}

pub(super) fn parse_raw<T: DeserializeOwned>(source: &str) -> Result<T, SpannedError> {
    dialect().with_recursion_limit(MAX_RECURSION).from_str(source)
}

pub(super) fn describe(error: &SpannedError, source: &str) -> String {
    // The span starts where the last good token ends, which may be some lines above.
    let mut lines = source.lines().take(error.span.end.line).skip(error.span.start.line.saturating_sub(1));
    let curly = lines.any(|line| line.contains(['“', '”']));
    let hint = if curly {
        " (RON needs straight quotes, not curly ones)"
    } else if source.contains('\u{1b}') {
        " (the file holds terminal colour codes; save it as plain text)"
    } else {
        ""
    };
    let cause = match &error.code {
        _ if first_mark(source).is_none() => "The file is empty.".into(),
        ron::Error::ExceededRecursionLimit => "This is nested too deeply.".into(),
        ron::Error::SuggestRawIdentifier(found) if found.parse::<i32>().is_ok() => {
            format!("A name such as `You` or `Red` belongs here, not `{found}`. Is one left out?")
        }
        ron::Error::ExpectedDifferentStructName { expected: "Bonus", .. } => {
            "A bonus has brackets of its own, as in `Add((damage: 1))`.".into()
        }
        code => code.to_string(),
    };
    format!("line {}, column {}: {cause}{hint}", error.span.start.line, error.span.start.col)
}
