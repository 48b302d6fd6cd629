//! Reads the lines of a text list as units, upgrades and command cards.

use super::draft::{Draft, Upgrade, Wanted, faction_named, too_many};
use super::index::{Candidates, Listed, command, units};
use crate::base::names::Keyword;
use crate::base::text::slug;
use crate::content::Library;
use crate::content::legion::{Faction, Rank, UnitCard};
use crate::content::lists::{self, Entry, Findings, Form, MAX_COPIES, Name, Part, Section, Weight, key};
use std::sync::Arc;

/// No command card's name has more commas.
const MOST_PARTS: usize = 4;
/// No unit costs less, so a lower number beside its name is a count.
const LEAST_COST: i32 = 10;

struct Reader<'a, 'f> {
    draft: Draft<'a>,
    findings: &'f mut Findings<'a, Listed>,
    /// The keys of the battle cards, which a list may end with.
    battle_cards: Vec<String>,
    in_battle_deck: bool,
    /// Lines nested below the latest entry are upgrades.
    follows_unit: bool,
}

pub fn read<'a>(
    text: &str,
    findings: &mut Findings<'a, Listed>,
    library: &Library,
) -> Result<Draft<'a>, String> {
    let list = lists::read(text, findings.names)?;
    findings.remarks.extend(list.remarks);
    let is_hinted = |faction: &Faction| list.headings.iter().any(|heading| heading.names(faction.word()));
    let draft = Draft {
        faction: list.faction.as_deref().and_then(faction_named),
        hinted_faction: Faction::ALL.iter().copied().find(is_hinted).or_else(|| faction_named(&list.title)),
        name: list.title,
        totals: list.totals,
        has_link: list.has_link,
        ..Draft::default()
    };
    let battle_cards = library.battle_cards().values().map(|card| key(&card.name)).collect();
    let mut reader = Reader { draft, findings, battle_cards, in_battle_deck: false, follows_unit: false };
    for entry in &list.entries {
        if reader.draft.is_too_long() {
            return Err(too_many());
        } else if !reader.findings.has_enough_faults() {
            reader.take(entry);
        }
    }
    Ok(reader.draft)
}

/// Commas part upgrades, while brackets qualify one.
pub fn upgrades(entry: &Entry) -> Vec<Upgrade> {
    let upgrade = |part: &Part| Upgrade { name: part.name.clone(), cost: part.cost };
    if entry.has_comma {
        return entry.parts.iter().map(upgrade).collect();
    }
    let name = entry
        .parts
        .iter()
        .skip(1)
        .fold(entry.head().to_string(), |name, note| format!("{name} ({})", note.name));
    vec![Upgrade { name, ..upgrade(&Part::joined(&entry.parts)) }]
}

impl<'a> Reader<'a, '_> {
    fn take(&mut self, entry: &Entry) {
        let place = format!("line {}", entry.line);
        let is_upgrade = match entry.form {
            Form::Plain if entry.is_added => entry.nested || !self.starts_a_unit(entry),
            Form::Plain => entry.nested && !self.starts_a_unit(entry),
            form => form == Form::Quoted,
        };
        if let Some(unit) = self.draft.units.last_mut().filter(|_| is_upgrade && self.follows_unit) {
            return unit.upgrades.extend(upgrades(entry));
        }
        self.follows_unit = false;
        match entry.form {
            Form::Quoted => self.findings.fault(&place, "an upgrade must stand below its unit."),
            Form::Custom => {
                self.add(Wanted { by_hand: true, ..Wanted::one(place, entry.head(), Vec::new()) })
            }
            Form::Plain if self.is_of_battle_deck(entry, &place) || self.takes_commands(entry, &place) => {}
            Form::Plain => {
                let lists_only_units = entry.parts.len() > 2
                    && entry.parts.iter().all(|part| self.units_named_like(&part.name).next().is_some());
                let units: Vec<&[Part]> = entry
                    .parts
                    .chunk_by(|_, next| !self.is_a_further_unit(next, entry, lists_only_units))
                    .collect();
                let total = entry.total.filter(|_| units.len() == 1);
                units.into_iter().for_each(|parts| self.take_unit(entry, parts, total, &place));
            }
        }
    }

    fn add(&mut self, unit: Wanted<'a>) {
        self.draft.add(unit, self.findings);
        self.follows_unit = true;
    }

    fn starts_a_unit(&self, entry: &Entry) -> bool {
        let head = entry.parts.first().cloned().unwrap_or_default();
        self.is_surely_a_unit(&Part { cost: head.cost.or(head.leading).or(entry.total), ..head })
    }

    /// Many upgrades are named like a unit, but none has copies, that unit's cost, or the very name of a squad.
    fn is_surely_a_unit(&self, part: &Part) -> bool {
        let above = self.draft.units.last().map(|unit| slug(&unit.name));
        !self.is_counterpart(&part.name)
            && self.units_named_like(&part.name).any(|card| {
                // An officer may join a unit, and so may one more of its own kind.
                let may_join = (card.rank == Rank::Commander && !card.unique)
                    || (above == Some(slug(&card.name)) && !card.name.ends_with('s'));
                let is_its_name = slug(&card.name) == slug(&part.name)
                    || (card.unique && self.findings.names.knows(&part.name));
                part.count > Some(1) || part.cost == Some(card.points) || (is_its_name && !may_join)
            })
    }

    /// Whether a later part of a line is a unit of its own, and no upgrade.
    fn is_a_further_unit(&self, part: &Part, entry: &Entry, lists_only_units: bool) -> bool {
        let is_character =
            |name: &str| self.units_named_like(name).any(|card| card.unique) && !self.is_counterpart(name);
        let counted = Part { count: part.count.filter(|_| part.count_leads), ..part.clone() };
        !part.is_tied
            && (lists_only_units
                || self.is_surely_a_unit(&counted)
                || (is_character(&part.name) && is_character(entry.head())))
    }

    /// Lists give a counterpart as its unit's upgrade.
    fn is_counterpart(&self, name: &str) -> bool {
        self.units_named_like(name).any(|card| card.rank == Rank::Counterpart)
    }

    /// A word of a title is not enough here, since it may be an upgrade.
    fn units_named_like(&self, name: &str) -> impl Iterator<Item = &'a Arc<UnitCard>> + use<'a> {
        let (mut cards, is_loose) = self.find_units(name, None);
        cards.retain(|card| !is_loose || card.has_name_like(name));
        cards.into_iter().filter_map(|name| name.card.unit())
    }

    /// The battle deck is chosen in setup, so its lines are skipped.
    fn is_of_battle_deck(&mut self, entry: &Entry, place: &str) -> bool {
        if self.findings.names.knows(entry.head()) || entry.count().is_some() {
            self.in_battle_deck = false;
        } else if entry.parts.iter().any(|part| self.battle_cards.contains(&key(&part.name)))
            && self.find_units(entry.head(), None).0.is_empty()
        {
            self.in_battle_deck = true;
        } else if self.in_battle_deck {
            self.findings.remark(
                Weight::Caution,
                place,
                "this is taken as part of the battle deck, and is not read.",
                false,
            );
        }
        self.in_battle_deck
    }

    /// Adds a line's command cards, if it is a line of those.
    fn takes_commands(&mut self, entry: &Entry, place: &str) -> bool {
        let index = self.findings.names;
        let starts_with_unit = !units(entry.head(), index).is_empty();
        // A command card's name may hold commas, and so span several parts.
        let leading_card = |parts: &[Part], fewest: usize| {
            let mut lengths = (fewest..=parts.len().min(MOST_PARTS)).rev();
            lengths.find_map(|length| Some((command(&Part::joined(&parts[..length]).name, index)?, length)))
        };
        let is_headed = entry.section == Section::Commands;
        let opens_with_card =
            leading_card(&entry.parts, if starts_with_unit && !is_headed { 2 } else { 1 }).is_some();
        if !opens_with_card && (starts_with_unit || !is_headed) {
            return false;
        }
        let mut rest = &entry.parts[..];
        while let [first, ..] = rest
            && !self.findings.has_enough_faults()
        {
            let found = leading_card(rest, 1);
            self.draft.hand.extend(found.map(|(card, _)| card.clone()));
            // What is left may be the name of the card's owner.
            if found.is_none() && units(&first.name, index).is_empty() {
                self.take_loose_command(&first.name, place);
            }
            rest = &rest[found.map_or(1, |(_, length)| length)..];
        }
        true
    }

    fn take_loose_command(&mut self, typed: &str, place: &str) {
        let index = self.findings.names;
        let short = index.short(typed, true);
        let card = if !short.is_empty() {
            self.findings
                .one_of(place, typed, &short)
                .inspect(|card| self.findings.read_as(place, typed, card))
        } else if index.resembles_a_card(typed) || self.findings.remarks.len() > super::MAX_HAND {
            self.findings.unknown(place, typed, "", &[]).and_then(|pick| self.findings.picked_card(pick))
        } else {
            return Draft::leave_out_command(typed, self.findings);
        };
        self.draft.hand.extend(card.and_then(|card| card.card.command()).cloned());
    }

    /// The units that a name may mean, and whether it is only loosely theirs.
    fn find_units(&self, name: &str, cost: Option<i32>) -> (Candidates<'a>, bool) {
        let index = self.findings.names;
        let mut cards = units(name, index);
        let is_loose = cards.is_empty();
        if cards.is_empty() {
            cards = index.short(name, false);
        }
        if cards.is_empty() && cost.is_some() {
            // A slip is taken for a unit only if the cost bears that out.
            cards = index.misspelt(name);
            cards.retain(|found| found.card.unit().map(|card| card.points) == cost);
        }
        (cards, is_loose)
    }

    fn take_unit(&mut self, entry: &Entry, parts: &[Part], total: Option<i32>, place: &str) {
        let [head, notes @ ..] = parts else { return };
        let is_count = |number: &i32| (0..LEAST_COST).contains(number);
        let bracketed = head.cost.filter(|_| notes.is_empty() && head.count.is_none());
        let count =
            head.leading.filter(is_count).or(bracketed.filter(is_count)).map(|number| number as usize);
        let copies = head
            .count
            .or(notes.iter().filter(|note| !note.count_leads).find_map(|note| note.count))
            .or(count)
            .unwrap_or(1);
        if !(1..=MAX_COPIES).contains(&copies) {
            return self.findings.fault(place, &format!("a count must be from 1 to {MAX_COPIES}."));
        }
        let cost = [head.cost, head.leading]
            .into_iter()
            .flatten()
            .find(|number| count.is_none() || !is_count(number));
        let (mut cards, is_loose) = self.find_units(&head.name, cost.or(total));
        cards.retain(|_| !(is_loose && entry.may_be_title));
        let rank = Rank::ALL.iter().copied().find(|rank| entry.heading.names(rank.word()));
        let mut unit = Wanted {
            is_loose,
            copies,
            rank,
            cost,
            line_total: total,
            ..Wanted::one(place.into(), &head.name, cards)
        };
        for note in notes {
            if narrows(&note.name, &mut unit.cards) {
                unit.cost = unit.cost.or(note.cost);
            } else {
                let copies = note.count.filter(|_| note.count_leads).unwrap_or(1).min(MAX_COPIES);
                unit.upgrades
                    .extend((0..copies).map(|_| Upgrade { name: note.name.clone(), cost: note.cost }));
            }
        }
        unit.cost = unit.cost.or(total);
        self.add(unit);
    }
}

/// Keeps the units that a note such as a title or a rank describes. Returns false for an upgrade.
fn narrows(note: &str, cards: &mut Candidates) -> bool {
    let title = |name: &Name<Listed>| name.card.unit().and_then(|card| card.title.as_deref()).map(key);
    let faction = |name: &Name<Listed>| name.card.unit().map(|card| card.faction);
    // One word of a title may be an upgrade's name, so it counts only where the title is needed.
    let has_twin =
        |name: &Name<Listed>| cards.iter().filter(|other| faction(other) == faction(name)).count() > 1;
    let describes = |name: &&Name<Listed>| {
        title(name) == Some(key(note))
            || name.is_marked(note)
            || (has_twin(name) && name.has_subtitle_like(note))
    };
    let described: Candidates = cards.iter().copied().filter(describes).collect();
    if described.is_empty() {
        return false;
    }
    *cards = described;
    true
}
