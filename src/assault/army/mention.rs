//! The names in a text list, each with the cards that it may mean.

use super::MAX_CARDS;
use super::index::{Candidates, Index, Listed, prefer};
use crate::content::cards::PlayMode;
use crate::content::lists::{self, Entry, Findings, Part, Section, Total, Weight};

/// A name, its subtitle, its rank and its mode may each be a part of the line.
const MOST_PARTS: usize = 4;
/// No army has as many companions.
const MOST_LEFT_OUT: usize = 10;

#[derive(Clone, Default)]
pub struct Mention<'a> {
    /// Where the list has it, for messages.
    pub place: String,
    /// Its name and the numbers beside it.
    pub written: Part,
    /// What follows `=` on the line that it begins.
    pub line_total: Option<i32>,
    pub cards: Candidates<'a>,
    /// The name is cut short or misspelt.
    pub is_loose: bool,
    pub is_iacp: bool,
    pub tie: Tie,
}

/// How firmly a list ties an attachment to the group before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tie {
    /// The format's order means nothing.
    #[default]
    None,
    Follows,
    Under,
    /// It is on the group's own line, so every copy of the group has one.
    With,
}

#[derive(Default)]
pub struct Reading<'a> {
    pub title: String,
    pub mentions: Vec<Mention<'a>>,
    pub totals: Vec<Total>,
    pub has_link: bool,
}

pub fn read<'a>(text: &str, findings: &mut Findings<'a, Listed>) -> Result<Reading<'a>, String> {
    let list = lists::read(text, findings.names)?;
    if list.game.as_ref().is_some_and(|game| game.contains("legion")) {
        return Err("This is a list for Legion, as its \"Game:\" line says.".into());
    }
    findings.remarks.extend(list.remarks);
    let mut mentions = Vec::new();
    for entry in &list.entries {
        if findings.has_enough_faults() {
            break;
        }
        mentions.extend(mentions_on(entry, findings));
        if mentions.len() > MAX_CARDS {
            return Err(format!("line {}: a list may have at most {MAX_CARDS} cards.", entry.line));
        }
    }
    Ok(Reading { title: list.title, mentions, totals: list.totals, has_link: list.has_link })
}

fn mentions_on<'a>(entry: &Entry, findings: &mut Findings<'a, Listed>) -> Vec<Mention<'a>> {
    let (place, mut mentions) = (format!("line {}", entry.line), Vec::<Mention>::new());
    let mut rest = &entry.parts[..];
    while let [first, ..] = rest {
        // A part belongs to the name if it can, as a subtitle does. Otherwise it is a further card.
        let longest = (1..=rest.len().min(MOST_PARTS)).rev().find_map(|length| {
            let written = Part::joined(&rest[..length]);
            let (cards, is_loose) = find(&written, entry, findings.names)?;
            Some((length, written, cards, is_loose))
        });
        let (length, written, cards, is_loose) = longest.unwrap_or_else(|| {
            // Its rank or subtitle is no further card, but an upgrade in brackets is.
            let describes = |part: &&Part| part.is_bracketed && !is_upgrade(part, findings.names);
            let length = 1 + rest[1..].iter().take_while(describes).count();
            (length, Part::joined(&rest[..length]), unknown(first, &place, findings), false)
        });
        let tie = match (mentions.is_empty(), entry.nested) {
            (false, _) => Tie::With,
            (true, true) => Tie::Under,
            (true, false) => Tie::Follows,
        };
        if !cards.is_empty() {
            mentions.push(Mention {
                place: place.clone(),
                written,
                line_total: entry.total.filter(|_| mentions.is_empty()),
                cards,
                is_loose,
                is_iacp: entry.is_iacp,
                tie,
            });
        }
        rest = &rest[length..];
    }
    if let [first, others @ ..] = &mut mentions[..] {
        first.written.cost = first.written.cost.or(entry.total);
        // In `Group with Attachment x2`, the count is the group's.
        for other in others.iter_mut().filter(|other| other.is_attachment()) {
            first.written.count = first.written.count.or(other.written.count.take());
        }
    }
    mentions
}

fn is_upgrade(part: &Part, index: &Index) -> bool {
    index
        .exact(&part.name)
        .iter()
        .any(|name| name.card.deployment().is_some_and(|card| card.figures.is_none()))
}

/// The cards that a name may mean, and whether it is only loosely theirs.
fn find<'a>(written: &Part, entry: &Entry, index: &'a Index) -> Option<(Candidates<'a>, bool)> {
    let mut cards = index.exact(&written.name);
    let is_loose = cards.is_empty();
    if cards.is_empty() && !entry.may_be_title {
        cards = index.short(&written.name, entry.section == Section::Commands);
        prefer(&mut cards, |card| card.figures.is_some());
    }
    // A slip is taken for a card only if the cost bears that out.
    if let Some(cost) = written.cost.or(written.leading).filter(|_| cards.is_empty()) {
        cards = index.misspelt(&written.name);
        cards.retain(|name| name.card.cost() == cost);
    }
    prefer(&mut cards, |card| card.serves_in(PlayMode::Skirmish));
    if entry.heading.has("elite") {
        prefer(&mut cards, |card| card.elite);
    }
    (!cards.is_empty()).then_some((cards, is_loose))
}

/// The card that the player has picked for an unknown name, if they have.
fn unknown<'a>(written: &Part, place: &str, findings: &mut Findings<'a, Listed>) -> Candidates<'a> {
    // Builders list a companion, which has no card of its own here, at no cost.
    if written.leading == Some(0)
        && findings.remarks.len() < MOST_LEFT_OUT
        && findings.names.misspelt(&written.name).is_empty()
    {
        let text =
            format!("\"{}\" is not known and costs nothing, so it is left out.", lists::title(&written.name));
        findings.remark(Weight::Caution, place, &text, true);
        return Vec::new();
    }
    Vec::from_iter(
        findings.unknown(place, &written.name, "", &[]).and_then(|pick| findings.picked_card(pick)),
    )
}

impl Mention<'_> {
    pub fn is_attachment(&self) -> bool {
        self.cards.iter().all(|name| name.card.deployment().is_some_and(|card| card.attaches_to.is_some()))
    }

    pub fn is_command(&self) -> bool {
        self.cards.iter().all(|name| name.is_command)
    }
}
