//! Reading the RON files that people write.

use super::campaigns::{Agenda, CampaignLog, ImperialClass};
use super::cards::Card;
use super::heroes::Hero;
use super::items::Item;
use super::legion::{BattleCard, OrderCard, UnitCard};
use super::script::Script;
use crate::base::text;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;
use std::thread;

const MAX_FILE_BYTES: u64 = 4 << 20;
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

/// The first character that is neither space nor part of a `//` comment.
pub fn first_mark(source: &str) -> Option<char> {
    source.lines().map(str::trim).filter(|line| !line.starts_with("//")).find_map(|line| line.chars().next())
}

/// Parses RON, and places any error by line and column.
pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    parse_raw(source).map_err(|error| describe(&error, source))
}

/// Parses data files on two threads, which start from opposite ends. Parsing is most of a launch.
pub(super) fn parse_all(sources: &[&str]) -> Vec<Result<DataFile, String>> {
    let parsed: Vec<OnceLock<Result<DataFile, String>>> = sources.iter().map(|_| OnceLock::new()).collect();
    let parse_once = |(source, slot): (&&str, &OnceLock<Result<DataFile, String>>)| {
        slot.get_or_init(|| parse(source));
    };
    let jobs = || sources.iter().zip(&parsed);
    thread::scope(|scope| {
        // If the system refuses a thread, this one reaches every file by itself.
        let _ = thread::Builder::new().spawn_scoped(scope, || jobs().rev().for_each(parse_once));
        jobs().for_each(parse_once);
    });
    parsed.into_iter().filter_map(OnceLock::into_inner).collect()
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
        code => code.to_string(),
    };
    format!("line {}, column {}: {cause}{hint}", error.span.start.line, error.span.start.col)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_parsed_together_keep_their_order_and_their_errors() {
        let parsed = parse_all(&["Cards([])", "Cards([", "Items([])", "Heroes([])"]);
        assert!(matches!(
            parsed[..],
            [Ok(DataFile::Cards(_)), Err(_), Ok(DataFile::Items(_)), Ok(DataFile::Heroes(_))]
        ));
        assert!(parse_all(&[]).is_empty());
    }
}
