//! Turning a list into an army, and an army into a list.

use super::index::{Index, Listed, prefer, unknown};
use super::rules::{fits, leading_affiliation};
use super::{Army, Fielded, MAX_CARDS, iaspec};
use crate::base::text::{listed, slug};
use crate::content::Library;
use crate::content::cards::Affiliation;
use crate::content::lists::{self, Entry, MAX_COPIES};

/// No legal army has more copies of a card, so a higher number before a name is not a count.
const MOST_LEGAL_COPIES: i32 = 4;

/// A name in a list, with the cards that it may mean.
#[derive(Clone, Default)]
pub struct Mention {
    pub line: usize,
    pub name: String,
    pub cards: Vec<Listed>,
    pub count: Option<usize>,
    pub leading: Option<i32>,
    pub cost: Option<i32>,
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
pub struct Reading {
    pub title: String,
    pub mentions: Vec<Mention>,
    pub faults: Vec<String>,
}

impl Reading {
    pub fn failed(fault: String) -> Reading {
        Reading { faults: vec![fault], ..Reading::default() }
    }
}

impl Army {
    /// Reads a text list or iaspec JSON. The error lists every name that could not be settled.
    pub fn parse(text: &str, library: &Library) -> Result<Army, Vec<String>> {
        let (text, index) = (text.trim_start_matches('\u{feff}'), Index::new(library));
        let Reading { title, mut mentions, mut faults } = match lists::json(text) {
            Some(json) => iaspec::read(&json, &index, library),
            None => read_text(text, &index, library),
        };
        let certain = mentions.iter().filter_map(|mention| {
            mention.cards.first()?.deployment().filter(|card| {
                mention
                    .cards
                    .iter()
                    .filter_map(Listed::deployment)
                    .all(|other| other.affiliation == card.affiliation)
            })
        });
        let faction = leading_affiliation(certain);
        mentions.iter_mut().for_each(|mention| mention.narrow(faction));
        let costs_lead = costs_lead(&mentions);
        let mut army = Army { name: title, ..Army::default() };
        let mut hosts = 0..0;
        for mention in &mentions {
            let (card, copies) = match mention.settle(costs_lead) {
                Ok(settled) => settled,
                Err(fault) => {
                    faults.push(format!("line {}: {fault}", mention.line));
                    continue;
                }
            };
            let first = army.cards.len();
            let copies = if mention.tie == Tie::With
                && card.deployment().is_some_and(|card| card.attaches_to.is_some())
            {
                hosts.len().max(1)
            } else {
                copies
            };
            (0..copies).for_each(|_| army.enlist(card, hosts.clone(), mention.tie));
            if card.deployment().is_some_and(|card| card.figures.is_some()) {
                hosts = first..army.cards.len();
            }
            if army.size() > MAX_CARDS {
                return Err(vec![format!(
                    "line {}: a list may have at most {MAX_CARDS} cards.",
                    mention.line
                )]);
            }
        }
        army.attach_loose_cards();
        if faults.is_empty() && army.cards.is_empty() {
            faults.push(match army.name.as_str() {
                name if name.is_empty() || !army.commands.is_empty() => {
                    "The list has no Deployment cards.".into()
                }
                name => format!("The list has no Deployment cards: {}", unknown(name, library)),
            });
        }
        if faults.is_empty() { Ok(army) } else { Err(faults) }
    }

    /// Adds one card. An attachment goes on the first of `hosts` that is free, as far as `tie` asks it.
    pub(super) fn enlist(&mut self, card: &Listed, hosts: std::ops::Range<usize>, tie: Tie) {
        let card = match card {
            Listed::Command(card) => return self.commands.push(card.clone()),
            Listed::Deployment(card) => card,
        };
        let takes = |host: &&mut Fielded| {
            let wanted = match tie {
                Tie::None => false,
                Tie::Follows => fits(card, &host.card),
                Tie::Under | Tie::With => card.attaches_to.is_some(),
            };
            wanted && host.attachment.is_none()
        };
        match self.cards.get_mut(hosts).into_iter().flatten().find(takes) {
            Some(host) => host.attachment = Some(card.clone()),
            None => self.cards.push(Fielded { card: card.clone(), attachment: None }),
        }
    }

    /// Puts each attachment that is on no group on the first that can take it.
    pub(super) fn attach_loose_cards(&mut self) {
        // The choosiest go first, so that a card that fits anywhere does not take their only host.
        while let Some((loose, hosts)) = (0..self.cards.len())
            .map(|loose| (loose, self.free_hosts(&self.cards[loose].card)))
            .filter(|(_, hosts)| !hosts.is_empty())
            .min_by_key(|(_, hosts)| hosts.len() > 1)
        {
            self.cards[hosts[0]].attachment = Some(self.cards[loose].card.clone());
            self.cards.remove(loose);
        }
    }

    /// The list in the form that `parse` reads back.
    pub fn to_text(&self) -> String {
        let mut lines = Vec::new();
        if !self.name.is_empty() {
            lines.extend([format!("Name: {}", self.name), String::new()]);
        }
        let times = |count: usize| if count > 1 { format!("{count}x ") } else { String::new() };
        lines.push(format!("Deployment cards ({} points)", self.cost()));
        let runs = self.cards.chunk_by(|a, b| a == b && a.attachment.is_none());
        for run in runs.flat_map(|run| run.chunks(MAX_COPIES)) {
            lines.push(format!("{}{}", times(run.len()), run[0].card.full_title()));
            lines.extend(run[0].attachment.iter().map(|card| format!("  + {}", card.full_title())));
        }
        if !self.commands.is_empty() {
            lines.extend([String::new(), format!("Command cards ({} points)", self.command_cost())]);
            let runs = self.commands.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(MAX_COPIES));
            lines.extend(runs.map(|run| format!("{}{}", times(run.len()), run[0].name)));
        }
        lines.join("\n") + "\n"
    }
}

fn read_text(text: &str, index: &Index, library: &Library) -> Reading {
    let list = match lists::read(text, &index.keys()) {
        Ok(list) => list,
        Err(fault) => return Reading::failed(fault),
    };
    let mut reading = Reading { title: list.title, ..Reading::default() };
    for Entry { line, count, leading, cost, name, notes, nested } in list.entries {
        let tie = if nested { Tie::Under } else { Tie::Follows };
        let mut mention = Mention { line, count, leading, cost, tie, ..Mention::default() };
        let parts: Vec<String> = std::iter::once(name).chain(notes).collect();
        let mut rest = &parts[..];
        while let Some(first) = rest.first() {
            // A note belongs to the name if it can, as a subtitle does. Otherwise it is a further card.
            let longest = (1..=rest.len().min(4))
                .rev()
                .find(|length| !index.find(&rest[..*length].join(" ")).is_empty());
            let Some(length) = longest else {
                reading.faults.push(format!("line {line}: {}", unknown(first, library)));
                break;
            };
            let name = rest[..length].join(" ");
            reading.mentions.push(Mention { cards: index.find(&name), name, ..mention });
            mention = Mention { line, tie: Tie::With, ..Mention::default() };
            rest = &rest[length..];
        }
    }
    reading
}

/// Whether the bare numbers before names are costs, if the list as a whole shows it.
fn costs_lead(mentions: &[Mention]) -> Option<bool> {
    let numbered: Vec<(i32, bool)> =
        mentions.iter().filter_map(|mention| Some((mention.leading?, mention.leads_with_cost()))).collect();
    if numbered.iter().any(|(number, is_cost)| !is_cost && (1..=MOST_LEGAL_COPIES).contains(number)) {
        Some(false)
    } else {
        (numbered.len() > 1).then_some(true)
    }
}

impl Mention {
    fn narrow(&mut self, faction: Option<Affiliation>) {
        prefer(&mut self.cards, |card| Some(card.affiliation) == faction);
        prefer(&mut self.cards, |card| !card.elite);
        prefer(&mut self.cards, |card| card.subname.is_none());
        prefer(&mut self.cards, |card| card.id == self.name.to_lowercase());
        prefer(&mut self.cards, |card| Some(card.cost) == self.cost.or(self.leading));
    }

    fn leads_with_cost(&self) -> bool {
        let copies = i32::try_from(self.count.unwrap_or(1)).unwrap_or(1);
        self.cards
            .iter()
            .any(|card| [card.cost(), card.cost().saturating_mul(copies)].map(Some).contains(&self.leading))
    }

    /// The one card that is meant, and how many of it.
    fn settle(&self, costs_lead: Option<bool>) -> Result<(&Listed, usize), String> {
        let [card] = &self.cards[..] else {
            return Err(format!(
                "\"{}\" could be {}.",
                self.name,
                listed(self.cards.iter().map(Listed::title), "or")
            ));
        };
        let plural = slug(&self.name).ends_with('s')
            && !slug(&card.title()).split('-').any(|word| word.ends_with('s'));
        let unique = card.deployment().is_some_and(|card| card.unique);
        let copies = match (self.count, self.leading) {
            (Some(count), _) => count,
            (None, None) => 1,
            (None, Some(number)) => {
                let may_count = (1..=MOST_LEGAL_COPIES).contains(&number);
                if plural || self.cost.is_some() || number == 1 || (may_count && costs_lead == Some(false)) {
                    usize::try_from(number).unwrap_or(0)
                } else if self.leads_with_cost() && (unique || !may_count || costs_lead == Some(true)) {
                    1
                } else {
                    let (name, cost) = (card.title(), card.cost());
                    return Err(format!(
                        "{number} could be a count or a cost. Write \"{number}x {name}\" or \"{name} ({cost})\"."
                    ));
                }
            }
        };
        if (1..=MAX_COPIES).contains(&copies) {
            Ok((card, copies))
        } else {
            Err(format!("a count must be from 1 to {MAX_COPIES}."))
        }
    }
}
