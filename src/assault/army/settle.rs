//! Settles which card each name means and how many, from what the line and the rest of the list say.

use super::costs::Bought;
use super::index::{Listed, prefer};
use super::mention::{Mention, Tie};
use super::rules::leading_affiliation;
use crate::base::text::slug;
use crate::content::cards::Affiliation;
use crate::content::lists::{self, Findings, MAX_COPIES, Name, Total, settle_by_total};

/// No legal army has more copies of a card, so a higher number before a name is not a count.
const MOST_LEGAL_COPIES: i32 = 4;

/// What the bare numbers before names are.
#[derive(Clone, Copy, PartialEq)]
enum Leading {
    Counts,
    Costs,
    Mixed,
    Unknown,
}

pub fn all<'a>(
    mut mentions: Vec<Mention<'a>>,
    totals: &[Total],
    findings: &mut Findings<'a, Listed>,
) -> Vec<Bought<'a>> {
    let faction = faction(&mentions);
    // A list may give its army by cost and its deck by count.
    let [army, deck] = [false, true]
        .map(|commands| leading(mentions.iter().filter(|mention| mention.is_command() == commands)));
    let leading = |mention: &Mention| match (mention.is_command(), army, deck) {
        (true, Leading::Costs | Leading::Counts, Leading::Unknown) | (false, ..) => army,
        (true, ..) => deck,
    };
    let namesakes: Vec<_> = mentions.iter().map(|mention| mention.cards.clone()).collect();
    for mention in &mut mentions {
        mention.narrow(faction, leading(mention));
    }
    narrow_by_total(&mut mentions, totals, army);
    let (mut bought, mut hosts) = (Vec::new(), 1);
    for (mention, namesakes) in mentions.iter().zip(namesakes) {
        let Some(card) = findings.one_of(&mention.place, &mention.written.name, &mention.cards) else {
            continue;
        };
        let is_count = mention
            .is_count(leading(mention))
            .or_else(|| findings.is_count(&mention.place, mention.written.leading?, card));
        let Some(is_count) = is_count else { continue };
        let copies = if mention.tie == Tie::With && mention.is_attachment() {
            hosts
        } else {
            mention.copies(is_count)
        };
        if !(1..=MAX_COPIES).contains(&copies) {
            findings.fault(&mention.place, &format!("a count must be from 1 to {MAX_COPIES}."));
            continue;
        }
        if card.card.deployment().is_some_and(|card| card.figures.is_some()) {
            hosts = copies;
        }
        if mention.is_loose {
            findings.read_as(&mention.place, &mention.written.name, card);
        }
        let written_cost = mention.written.cost.or(mention.written.leading.filter(|_| !is_count));
        bought.push(Bought {
            place: mention.place.clone(),
            card,
            namesakes,
            copies,
            written_costs: [written_cost, mention.line_total],
            is_iacp: mention.is_iacp,
            tie: mention.tie,
        });
    }
    bought
}

/// The affiliation of most of the names that leave no doubt of theirs.
fn faction(mentions: &[Mention]) -> Option<Affiliation> {
    leading_affiliation(mentions.iter().filter_map(|mention| {
        let mut cards = mention.cards.iter().filter_map(|name| name.card.deployment());
        cards.next().filter(|first| cards.all(|other| other.affiliation == first.affiliation))
    }))
}

fn leading<'a>(mentions: impl Iterator<Item = &'a Mention<'a>>) -> Leading {
    let numbered: Vec<&Mention> = mentions
        .filter(|mention| {
            mention.written.leading.is_some()
                && mention.written.count.is_none()
                && mention.written.cost.is_none()
        })
        .collect();
    let shows_costs = numbered.iter().any(|mention| {
        !mention.may_lead_with_count()
            && (mention.leads_with_cost() || mention.is_iacp || mention.written.leading < Some(1))
    });
    let shows_counts = numbered
        .iter()
        .any(|mention| mention.may_lead_with_count() && !mention.leads_with_cost() && !mention.is_iacp);
    match (shows_costs, shows_counts) {
        (true, true) => Leading::Mixed,
        (true, false) => Leading::Costs,
        (false, true) => Leading::Counts,
        (false, false) if numbered.len() > 1 && !numbered.iter().any(|mention| mention.is_plural()) => {
            Leading::Costs
        }
        (false, false) => Leading::Unknown,
    }
}

/// Where names are still in doubt, takes the one reading that comes to the stated total.
fn narrow_by_total(mentions: &mut [Mention], totals: &[Total], leading: Leading) {
    let mut army: Vec<&mut Mention> = mentions.iter_mut().filter(|mention| !mention.is_command()).collect();
    let costs = |mention: &&mut Mention| {
        let copies = mention.copies(mention.is_count(leading).unwrap_or(true)).min(MAX_COPIES) as i32;
        mention.cards.iter().map(|name| name.card.cost() * copies).collect()
    };
    let costs: Vec<Vec<i32>> = army.iter().map(costs).collect();
    let choices = totals.iter().find_map(|total| settle_by_total(&costs, total.points));
    for (mention, choice) in army.iter_mut().zip(choices.unwrap_or_default()) {
        mention.is_loose |= mention.cards.len() > 1;
        mention.cards = vec![mention.cards[choice]];
    }
}

impl Mention<'_> {
    fn narrow(&mut self, faction: Option<Affiliation>, leading: Leading) {
        let number = self.written.leading.filter(|_| self.is_count(leading) == Some(false));
        let (cost, copies) = (self.written.cost.or(number), self.copies(number.is_none()));
        prefer(&mut self.cards, |card| Some(card.affiliation) == faction);
        // The community's costs would match the wrong printed card.
        lists::prefer(&mut self.cards, |name| !self.is_iacp && costs(name, copies, cost));
        prefer(&mut self.cards, |card| !card.elite || card.unique);
        if !self.is_loose {
            prefer(&mut self.cards, |card| card.subname.is_none());
            prefer(&mut self.cards, |card| card.id == self.written.name.to_lowercase());
        }
    }

    fn may_lead_with_count(&self) -> bool {
        let is_unique = self.cards.iter().all(|name| name.card.deployment().is_some_and(|card| card.unique));
        self.written
            .leading
            .is_some_and(|number| (1..=if is_unique { 1 } else { MOST_LEGAL_COPIES }).contains(&number))
    }

    fn leads_with_cost(&self) -> bool {
        self.cards.iter().any(|name| costs(name, 1, self.written.leading))
    }

    fn is_plural(&self) -> bool {
        let ends_in_s = |name: &str| slug(name).split('-').any(|word| word.ends_with('s'));
        ends_in_s(&self.written.name) && !self.cards.iter().any(|name| ends_in_s(&name.label))
    }

    /// Whether a bare number before the name is its count, or `None` if that cannot be told.
    fn is_count(&self, leading: Leading) -> Option<bool> {
        let Some(number) = self.written.leading.filter(|_| self.written.count.is_none()) else {
            return Some(false);
        };
        match leading {
            _ if number < 1 => Some(false),
            _ if self.written.cost.is_some() => Some(true),
            Leading::Costs => Some(false),
            _ if !self.may_lead_with_count() && (self.leads_with_cost() || self.is_iacp) => Some(false),
            _ if number == 1 || self.is_plural() => Some(true),
            Leading::Counts if self.may_lead_with_count() => Some(true),
            Leading::Mixed if number > MOST_LEGAL_COPIES => Some(false),
            _ => None,
        }
    }

    fn copies(&self, leads_with_count: bool) -> usize {
        let leading = self
            .written
            .leading
            .filter(|_| leads_with_count)
            .map(|number| usize::try_from(number).unwrap_or(0));
        self.written.count.or(leading).unwrap_or(1)
    }
}

/// Whether a written cost is that of one copy of the card, or of all.
fn costs(name: &Name<Listed>, copies: usize, written: Option<i32>) -> bool {
    [1, copies.min(MAX_COPIES) as i32].iter().any(|copies| Some(name.card.cost() * copies) == written)
}
