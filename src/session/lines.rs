//! The text of a save: a header, then one numbered and checksummed entry a line.
//!
//! An entry's account follows it after a tab. Resuming needs no account, so it cuts there and parses half as much.

use super::History;
use super::entry::{JournalEntry, Start};
use crate::base::text::counted;
use crate::content::files::dialect;
use crate::game::Account;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FORMAT: u32 = 1;
const HEADER_START: &str = "Holotable(format:";
/// RON writes a tab in any text as an escape, so a tab occurs nowhere else on a line.
const BEFORE_ACCOUNT: &str = ",\t";

pub fn header() -> String {
    format!("{HEADER_START}{FORMAT})\n")
}

fn checksum(number: u64, payload: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&number.to_le_bytes());
    hasher.update(payload.as_bytes());
    hasher.finalize()
}

pub fn encode(number: u64, entry: &impl Serialize, account: &Account) -> Result<String, ron::Error> {
    let mut payload = dialect().to_string(entry)?;
    if !account.is_empty() {
        payload += BEFORE_ACCOUNT;
        payload += &dialect().to_string(account)?;
    }
    Ok(format!("({number},\"{:08x}\",{payload})\n", checksum(number, &payload)))
}

/// The entry on a line and its account, if the line is intact and has the expected number.
fn payload(line: &[u8], number: u64) -> Option<(&str, Option<&str>)> {
    let line = std::str::from_utf8(line).ok()?.trim_end_matches(['\r', '\n']);
    let (found, rest) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    let (sum, payload) = rest.split_once(',')?;
    let sum = sum.strip_prefix('"')?.strip_suffix('"')?;
    if found.parse() != Ok(number) || u32::from_str_radix(sum, 16) != Ok(checksum(number, payload)) {
        return None;
    }
    Some(match memchr::memchr(b'\t', payload.as_bytes()) {
        Some(tab) if payload[..tab].ends_with(',') => (&payload[..tab - 1], Some(&payload[tab + 1..])),
        _ => (payload, None),
    })
}

/// The text of each entry's account, as far as the save is intact. The first release kept none.
pub fn account_texts(save: &[u8]) -> Vec<Option<&str>> {
    let lines = save.split(|byte| *byte == b'\n').skip(1).filter(|line| !line.trim_ascii().is_empty());
    lines.zip(0..).map_while(|(line, number)| Some(payload(line, number)?.1)).collect()
}

#[cfg(test)]
pub fn accounts(save: &str) -> Vec<Account> {
    let texts = account_texts(save.as_bytes()).into_iter();
    texts.map(|text| text.map_or_else(Account::default, |text| dialect().from_str(text).unwrap())).collect()
}

/// Why no game at all can be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is not a Holotable save")]
    NotASave,
    #[error("was written by a newer Holotable. Update Holotable to open it")]
    Newer,
    #[error("is damaged in its first entry, which holds the setup, so no game can be read from it")]
    NoStart,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    /// The last line was never finished, so it was never acknowledged either.
    #[error("The save's last line is torn: it was cut off before it was complete.")]
    Torn,
    #[error(
        "The save is damaged at line {line}. The game opens at the last good entry; lost from there on: {}.",
        counted(.lost, "line")
    )]
    Corrupt { line: usize, lost: usize },
    /// A failing disk or an unfinished copy leaves zeros, which hide how many lines there were.
    #[error(
        "The save is damaged at line {line}, where part of it is overwritten with zeros. The game opens at the \
         last good entry; lost from there on: {}, which may have been many entries.",
        counted(.lost_bytes, "byte")
    )]
    Zeroed { line: usize, lost_bytes: usize },
}

pub struct Reading {
    pub history: History,
    /// How many bytes hold the longest intact run of entries.
    pub intact: usize,
    pub damage: Option<Damage>,
}

pub fn read(bytes: &[u8]) -> Result<Reading, Unreadable> {
    let mut ends = memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).chain([bytes.len()]);
    let head = &bytes[..ends.next().unwrap_or_default()];
    let header = std::str::from_utf8(head).unwrap_or_default().trim_start_matches('\u{feff}');
    let version =
        header.strip_prefix(HEADER_START).and_then(|rest| rest.split([')', ',']).next()?.parse::<u64>().ok());
    match version {
        Some(version) if version > u64::from(FORMAT) => return Err(Unreadable::Newer),
        Some(1) => {}
        _ => return Err(Unreadable::NotASave),
    }
    let mut next_start = head.len();
    let mut lines = ends
        .zip(2..)
        .map(|(end, number)| {
            let start = std::mem::replace(&mut next_start, end);
            Line { text: &bytes[start..end], number, start }
        })
        .filter(|line| !line.text.trim_ascii().is_empty());
    let start: Start = lines.next().and_then(|line| parse(&line, 0)).ok_or(Unreadable::NoStart)??;
    let mut history = History::new(start);
    while let Some(line) = lines.next() {
        let entry: Option<JournalEntry> = parse(&line, history.length()).transpose()?;
        let is_whole = entry.is_some();
        if entry.and_then(|entry| history.apply(entry)).is_some() {
            continue;
        }
        if is_whole {
            // It may be half applied, so the part before it is read afresh.
            history = read(&bytes[..line.start])?.history;
        }
        let damage = if line.text.windows(2).any(|pair| pair == [0, 0]) {
            Damage::Zeroed { line: line.number, lost_bytes: bytes.len() - line.start }
        } else if is_whole || line.text.ends_with(b"\n") {
            Damage::Corrupt { line: line.number, lost: 1 + lines.count() }
        } else {
            Damage::Torn
        };
        return Ok(Reading { history, intact: line.start, damage: Some(damage) });
    }
    Ok(Reading { history, intact: bytes.len(), damage: None })
}

struct Line<'a> {
    text: &'a [u8],
    /// In the file, from 1.
    number: usize,
    /// How many bytes come before it.
    start: usize,
}

/// `None` if the line is damaged.
fn parse<T: DeserializeOwned>(line: &Line, entry_number: u64) -> Option<Result<T, Unreadable>> {
    let (text, _) = payload(line.text, entry_number)?;
    // A line with a good checksum is what some Holotable wrote. If it cannot be parsed, that one was newer.
    Some(dialect().from_str(text).map_err(|_| Unreadable::Newer))
}
