//! The text of a save: a header, then one numbered and checksummed entry a line.
//!
//! An entry's account follows it after a tab. Resuming needs no account, so it cuts there and parses half as much.

use super::History;
use super::entry::{JournalEntry, Start};
use crate::content::files::dialect;
use crate::game::Account;
use serde::Serialize;

pub const FORMAT: u32 = 1;
const HEADER_START: &str = "Holotable(format:";
/// RON writes a tab in any text as an escape, so this occurs nowhere else on a line.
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
    let (found, rest) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(",\"")?;
    let (sum, payload) = rest.split_once("\",")?;
    (found.parse() == Ok(number) && u32::from_str_radix(sum, 16) == Ok(checksum(number, payload))).then(
        || {
            payload
                .split_once(BEFORE_ACCOUNT)
                .map_or((payload, None), |(entry, account)| (entry, Some(account)))
        },
    )
}

/// The account of each entry of an intact save. It is empty for an entry from before accounts were kept.
#[cfg(test)]
pub fn accounts(save: &str) -> Vec<Account> {
    let accounts =
        save.lines().skip(1).zip(0..).map(|(line, number)| payload(line.as_bytes(), number).unwrap().1);
    accounts
        .map(|text| text.map_or_else(Account::default, |text| dialect().from_str(text).unwrap()))
        .collect()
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

#[derive(Debug, PartialEq, Eq)]
pub enum Damage {
    /// The last line was never finished, so it was never acknowledged either.
    Torn,
    Corrupt {
        line: usize,
        lost: usize,
    },
}

pub struct Reading {
    pub history: History,
    /// How many bytes hold the longest intact run of entries.
    pub intact: usize,
    pub damage: Option<Damage>,
}

pub fn read(bytes: &[u8]) -> Result<Reading, Unreadable> {
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let head = lines.next().unwrap_or_default();
    let header = std::str::from_utf8(head).unwrap_or_default().trim_start_matches('\u{feff}');
    let version =
        header.strip_prefix(HEADER_START).and_then(|rest| rest.split([')', ',']).next()?.parse::<u64>().ok());
    match version {
        Some(version) if version > u64::from(FORMAT) => return Err(Unreadable::Newer),
        Some(1) => {}
        _ => return Err(Unreadable::NotASave),
    }
    let dialect = dialect();
    let mut intact = head.len();
    let mut measured = lines.by_ref().inspect(|line| intact += line.len());
    let first = measured.find(|line| !line.trim_ascii().is_empty()).unwrap_or_default();
    // A line with a good checksum is what some Holotable wrote. If it cannot be parsed, that one was newer.
    let start: Start =
        dialect.from_str(payload(first, 0).ok_or(Unreadable::NoStart)?.0).map_err(|_| Unreadable::Newer)?;
    let mut reading = Reading { history: History::new(start), intact, damage: None };
    while let Some(line) = lines.next() {
        let number = reading.history.length();
        let blank = line.trim_ascii().is_empty();
        let entry = payload(line, number)
            .map(|(text, _)| dialect.from_str::<JournalEntry>(text))
            .transpose()
            .map_err(|_| Unreadable::Newer)?;
        let misfit = entry.is_some();
        if blank || entry.and_then(|entry| reading.history.apply(entry)).is_some() {
            reading.intact += line.len();
            continue;
        }
        if misfit {
            // It may be half applied, so the part before it is read afresh.
            reading = read(&bytes[..reading.intact])?;
        }
        let before = bytes[..reading.intact].split_inclusive(|byte| *byte == b'\n').count();
        let lost = 1 + lines.filter(|line| !line.trim_ascii().is_empty()).count();
        let corrupt = Damage::Corrupt { line: before + 1, lost };
        reading.damage = Some(if line.ends_with(b"\n") || misfit { corrupt } else { Damage::Torn });
        break;
    }
    Ok(reading)
}
