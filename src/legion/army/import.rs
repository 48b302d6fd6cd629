//! Text lists, read and written.

use super::draft::{Draft, Wanted, faction_named};
use super::index::{Index, describes, prefer};
use super::literal::Literal;
use super::rules::{SPECIAL_ISSUE, keyword_subjects};
use super::{Army, full_name, tts};
use crate::base::text::{joined, slug};
use crate::content::Library;
use crate::content::lists::{self, Entry, MAX_COPIES};

/// Some lists would read in either game. This line settles it, since no other game's reader accepts it.
const GAME_LINE: &str = "Game: Legion";

fn is_game_line(line: &str) -> bool {
    slug(line) == slug(GAME_LINE)
}

impl Army {
    /// Reads a text list or TTS JSON.
    pub fn parse(text: &str, library: &Library) -> Result<Army, Vec<String>> {
        Army::read(text, false, library)
    }

    /// Reads a list, and takes each unknown name for a unit to enter by hand.
    pub fn parse_keeping_unknown(text: &str, library: &Library) -> Option<Army> {
        Army::read(text, true, library).ok()
    }

    fn read(text: &str, keep_unknown: bool, library: &Library) -> Result<Army, Vec<String>> {
        let text = text.trim_start_matches('\u{feff}');
        let index = Index::new(library);
        let draft = lists::json(text).map_or_else(|| read(text, &index), |json| tts::read(&json, &index));
        let mut draft = draft.map_err(|fault| vec![fault])?;
        for unit in &mut draft.units {
            unit.by_hand |= keep_unknown && unit.cards.is_empty();
        }
        draft.finish(&index, library)
    }

    /// Whether this is a Legion list, where its form alone tells.
    pub fn recognises(text: &str) -> Option<bool> {
        let text = text.trim_start_matches('\u{feff}');
        if let Some(json) = lists::json(text) {
            Some(json.contains("\"units\""))
        } else {
            text.lines().any(is_game_line).then_some(true)
        }
    }

    /// A list that `parse` reads back.
    pub fn to_text(&self) -> String {
        let faction = self.faction();
        let mut lines = Vec::new();
        lines.extend((!self.name.is_empty()).then(|| format!("Name: {}", self.name)));
        lines.extend(faction.map(|faction| format!("Faction: {faction}")));
        for unit in &self.units {
            let card = &unit.card;
            let foreign = (Some(card.faction) != faction).then(|| card.faction.to_string());
            let marks = keyword_subjects(card, SPECIAL_ISSUE).chain(foreign.as_deref());
            lines.push(if unit.by_hand {
                Literal::Unit(&card.name).to_string()
            } else {
                marks.fold(full_name(card), |line, mark| format!("{line} ({mark})"))
            });
            lines.extend(unit.upgrades.iter().map(|name| upgrade_line(name)));
        }
        if !self.hand.is_empty() {
            lines.push("\nCommand cards".into());
            lines.extend(self.hand.iter().map(|card| card.name.clone()));
        }
        // Last, where it cannot pass for a title.
        lines.push(format!("\n{GAME_LINE}\n"));
        lines.join("\n")
    }
}

/// The name is quoted if it would not be read back as it is.
fn upgrade_line(name: &str) -> String {
    let plain = format!("  + {name}");
    let list = lists::read(&format!("1x unit above\n{plain}"), &[]).unwrap_or_default();
    let reads_back = list.entries.get(1).is_some_and(|entry| upgrades(entry, &plain) == [name]);
    if reads_back && !name.contains(':') { plain } else { Literal::Upgrade(name).to_string() }
}

fn read(text: &str, index: &Index) -> Result<Draft, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let stated = |line: &str| {
        let (_, word) = line.split_once(':').filter(|(label, _)| slug(label) == "faction")?;
        faction_named(word)
    };
    let lines: Vec<&str> = text.lines().collect();
    // Blanked and not dropped, so that lines keep their numbers.
    let plain = lines.iter().map(|&line| match Literal::read(line) {
        Some(literal) => literal.stand_in(),
        None if is_game_line(line) || stated(line).is_some() => "",
        None => line,
    });
    let list = lists::read(&joined(plain, "\n"), &index.keys())?;
    let mut draft = Draft { name: list.title, faction: text.lines().find_map(stated), ..Draft::default() };
    let mut follows_unit = false;
    for entry in &list.entries {
        let line = lines.get(entry.line.saturating_sub(1)).copied().unwrap_or_default();
        match (Literal::read(line), draft.units.last_mut().filter(|_| follows_unit)) {
            (Some(Literal::Unit(name)), _) => {
                let wanted = Wanted::one(format!("line {}", entry.line), name, Vec::new());
                draft.units.push(Wanted { by_hand: true, ..wanted });
                follows_unit = true;
            }
            (Some(Literal::Upgrade(_)), None) => {
                draft.faults.push(format!("line {}: an upgrade must stand below its unit.", entry.line));
            }
            (literal, Some(unit)) if entry.nested || literal.is_some() => {
                unit.upgrades.extend(upgrades(entry, line))
            }
            _ => follows_unit = enter(entry, index, &mut draft),
        }
    }
    Ok(draft)
}

/// Commas part upgrades, while brackets qualify one.
fn upgrades(entry: &Entry, line: &str) -> Vec<String> {
    if let Some(Literal::Upgrade(name)) = Literal::read(line) {
        return vec![name.into()];
    } else if line.contains(',') {
        return std::iter::once(&entry.name).chain(&entry.notes).cloned().collect();
    }
    vec![entry.notes.iter().fold(entry.name.clone(), |name, note| format!("{name} ({note})"))]
}

/// Adds a line's unit or command cards. Returns whether lines nested below it are upgrades.
fn enter(entry: &Entry, index: &Index, draft: &mut Draft) -> bool {
    let place = format!("line {}", entry.line);
    let mut cards = index.units(&entry.name);
    let parts: Vec<&str> = std::iter::once(&entry.name).chain(&entry.notes).map(String::as_str).collect();
    let mut rest = &parts[..];
    // A command card's name may hold commas, and so span several parts.
    while let Some((card, after)) = (1..=rest.len())
        .rev()
        .filter(|length| cards.is_empty() || *length > 1)
        .find_map(|length| Some((index.command(&rest[..length].join(" "))?, &rest[length..])))
    {
        draft.hand.push(card);
        rest = after;
    }
    if rest.len() < parts.len() {
        // What is left may be the name of the card's owner.
        let unknown = rest.iter().filter(|name| index.units(name).is_empty());
        draft.faults.extend(unknown.map(|name| format!("{place}: {}", index.unknown(name))));
        return false;
    }
    let mut upgrades = Vec::new();
    for note in &entry.notes {
        if cards.iter().any(|card| describes(note, card)) {
            prefer(&mut cards, |card| describes(note, card));
        } else {
            upgrades.push(note.clone());
        }
    }
    // A bare number of two digits is a cost.
    let leading = entry.leading.and_then(|number| usize::try_from(number).ok()).filter(|number| *number < 10);
    let copies = entry.count.or(leading).unwrap_or(1);
    if !(1..=MAX_COPIES).contains(&copies) {
        draft.faults.push(format!("{place}: a count must be from 1 to {MAX_COPIES}."));
    }
    let wanted = Wanted::one(place, &entry.name, cards);
    draft.units.push(Wanted { copies: copies.min(MAX_COPIES), upgrades, ..wanted });
    true
}
