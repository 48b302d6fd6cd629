//! The rules of army building, ARM-1 to ARM-5.

use super::Army;
use crate::base::text::{capitalised, counted, listed};

use crate::content::cards::{Affiliation, Card, PlayMode};

use crate::content::lists::{Remark, Weight};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const ARMY_POINTS: i32 = 40;
pub const DECK_CARDS: usize = 15;

impl Army {
    /// All that there is to say of it: what was noticed in its list, and the building rules that it breaks.
    pub fn remarks(&self) -> Vec<Remark> {
        let broken = |text| Remark::new(Weight::Fault, text);
        let secret = self.command_copy_faults().into_iter().map(|text| broken(text).secret_if(true));
        self.remarks
            .iter()
            .cloned()
            .chain(self.faults().into_iter().map(broken))
            .chain(secret)
            .chain(self.unplayable())
            .collect()
    }

    /// A list without Command cards is no fault, since most players keep their deck on the table.
    pub fn note(&self) -> Option<String> {
        self.commands.is_empty().then(|| "No Command deck is listed, so it is not checked.".into())
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if self.cost() > ARMY_POINTS {
            faults.push(format!(
                "The army costs {} points, and the limit is {ARMY_POINTS} (ARM-1).",
                self.cost()
            ));
        }
        faults.extend(self.affiliation_faults());
        faults.extend(self.bend_faults());
        faults.extend(self.copy_faults());
        faults.extend(self.deck_faults());
        faults.extend(self.attachment_faults());
        faults.dedup();
        faults
    }

    fn affiliation_faults(&self) -> Vec<String> {
        let barred = self.deployment_cards().filter(|card| !card.serves_in(PlayMode::Skirmish));
        let mut faults: Vec<String> =
            barred.map(|card| format!("{} is for campaigns only (ARM-2).", card.title())).collect();
        if let Some(faction) = self.affiliation() {
            let mut names: Vec<String> = self.intruders(faction).iter().map(|card| card.title()).collect();
            names.sort();
            names.dedup();
            if !names.is_empty() {
                faults.push(format!(
                    "{} cannot join this {} army, unless a card allows it (ARM-2).",
                    listed(names, "and"),
                    capitalised(faction)
                ));
            }
        }
        faults
    }

    fn copy_faults(&self) -> Vec<String> {
        let mut copies: BTreeMap<(String, usize), usize> = BTreeMap::new();
        for card in self.deployment_cards() {
            let limit = if card.unique {
                1
            } else if card.elite {
                2
            } else {
                4
            };
            *copies.entry((card.title(), limit)).or_default() += 1;
        }
        let excess = copies.into_iter().filter(|((_, limit), count)| count > limit);
        excess
            .map(|((name, limit), count)| {
                format!("{count} copies of {name}, and the limit is {limit} (ARM-3).")
            })
            .collect()
    }

    fn deck_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if ![0, DECK_CARDS].contains(&self.commands.len()) {
            faults.push(format!(
                "The Command deck has {}, and needs exactly {DECK_CARDS} (ARM-4).",
                counted(self.commands.len(), "card")
            ));
        }
        let deck_points = self.deck_points();
        if self.command_cost() > deck_points {
            faults.push(format!(
                "The Command deck costs {} points, and the limit is {deck_points} (ARM-4).",
                self.command_cost()
            ));
        }
        faults
    }

    fn command_copy_faults(&self) -> Vec<String> {
        let mut copies: BTreeMap<(&str, i32), i32> = BTreeMap::new();
        self.commands.iter().for_each(|card| *copies.entry((&card.name, card.limit)).or_default() += 1);
        let excess = copies.into_iter().filter(|((_, limit), count)| count > limit);
        excess
            .map(|((name, limit), count)| {
                format!("{count} copies of {name}, and the limit is {limit} (ARM-4).")
            })
            .collect()
    }

    fn attachment_faults(&self) -> impl Iterator<Item = String> {
        self.cards.iter().filter_map(|fielded| match &fielded.attachment {
            Some(card) if fits(card, &fielded.card) => None,
            Some(card) => Some(format!(
                "{} cannot go on {}; it attaches to: {} (ARM-5).",
                card.name,
                fielded.card.title(),
                card.attaches_to.as_deref().unwrap_or("nothing")
            )),
            None => Some(format!(
                "{} has no free group to go on; it attaches to: {} (ARM-5).",
                fielded.card.name,
                fielded.card.attaches_to.as_ref()?
            )),
        })
    }

    /// The places in `cards` of the groups that could take this attachment now.
    pub(super) fn free_hosts(&self, attachment: &Card) -> Vec<usize> {
        let free = self
            .cards
            .iter()
            .enumerate()
            .filter(|(_, host)| host.attachment.is_none() && fits(attachment, &host.card));
        free.map(|(place, _)| place).collect()
    }
}

/// ARM-5. In the printed limit, every `non-` term must hold, and one of the others.
pub fn fits(attachment: &Card, host: &Card) -> bool {
    let (Some(limit), Some(stats)) = (&attachment.attaches_to, &host.figures) else { return false };
    let is = |term: &str| match term {
        "any" => true,
        "unique" | "unique figure" => host.unique,
        _ => {
            host.has_trait(term)
                || stats
                    .keywords
                    .iter()
                    .chain([&host.name, &host.full_title()])
                    .any(|word| word.eq_ignore_ascii_case(term))
        }
    };
    let terms = limit.split(", ").flat_map(|terms| terms.split(" or "));
    let (barred, wanted): (Vec<&str>, Vec<&str>) = terms.partition(|term| term.starts_with("non-"));
    !barred.iter().any(|term| is(term.trim_start_matches("non-")))
        && (wanted.is_empty() || wanted.into_iter().any(is))
}

/// The affiliation that most of the cards have. Of equals, the one listed first.
pub fn leading_affiliation<'a>(cards: impl Iterator<Item = &'a Arc<Card>>) -> Option<Affiliation> {
    let sides: Vec<Affiliation> =
        cards.map(|card| card.affiliation).filter(|side| *side != Affiliation::Neutral).collect();
    sides.iter().rev().max_by_key(|side| sides.iter().filter(|other| other == side).count()).copied()
}
