//! Turning a list into an army, and an army into a list.

use super::costs::{self, Bought};
use super::index::{Listed, index};
use super::mention::{self, Reading, Tie};
use super::rules::fits;
use super::{Army, Fielded, MAX_CARDS, iaspec, settle};
use crate::base::Ruling;
use crate::content::Library;
use crate::content::card_sets::IACP;
use crate::content::lists::{self, Fault, Findings, MAX_COPIES, Picks};

/// The id of the set that a list's marks choose, or nothing.
pub(super) fn marked_set(text: &str, library: &Library) -> &'static str {
    let may_mark = lists::json(text).is_none() && text.to_lowercase().contains(IACP);
    let list = may_mark.then(|| lists::read(text, &index(library.in_set(IACP))).ok()).flatten();
    if list.is_some_and(|list| list.entries.iter().any(|entry| entry.is_iacp)) { IACP } else { "" }
}

impl Army {
    /// Reads a text list or iaspec JSON. The error lists every name that could not be settled.
    pub fn parse(text: &str, library: &Library) -> Result<Army, Vec<String>> {
        Army::read(text, &Picks::new(), library).map_err(Fault::texts)
    }

    /// Reads both players' lists with one set of cards: the one that is named, or else one that either list marks.
    pub fn parse_pair(
        lists: [&str; 2],
        set: Option<&str>,
        library: &Library,
    ) -> Ruling<[Result<Army, Vec<String>>; 2]> {
        let set = match set {
            Some(typed) => library.card_set(typed)?.map_or("", |set| &set.id),
            None => lists.map(|text| marked_set(text, library)).into_iter().max().unwrap_or_default(),
        };
        Ok(lists.map(|text| Army::read_in(set, text, &Picks::new(), library).map_err(Fault::texts)))
    }

    /// The same as `parse`, with a player's answers to the doubts of an earlier reading.
    pub fn read(text: &str, picks: &Picks, library: &Library) -> Result<Army, Vec<Fault>> {
        Army::read_in(marked_set(text, library), text, picks, library)
    }

    pub(super) fn read_in(
        set: &str,
        text: &str,
        picks: &Picks,
        library: &Library,
    ) -> Result<Army, Vec<Fault>> {
        let library = library.in_set(set);
        let index = index(library);
        let mut findings = Findings::new(&index, picks);
        let reading = match lists::json(text) {
            Some(json) => iaspec::read(&json, &mut findings),
            None => mention::read(text, &mut findings),
        };
        let Reading { title, mentions, totals, has_link } = reading.map_err(|fault| vec![fault.into()])?;
        let bought = settle::all(mentions, &totals, &mut findings);
        let mut army = Army { name: title, card_set: set.into(), ..Army::default() };
        let mut hosts = 0..0;
        for Bought { card, copies, tie, .. } in &bought {
            let first = army.cards.len();
            (0..*copies).for_each(|_| army.enlist(&card.card, hosts.clone(), *tie));
            if card.card.deployment().is_some_and(|card| card.figures.is_some()) {
                hosts = first..army.cards.len();
            }
            if army.size() > MAX_CARDS {
                return Err(vec![format!("A list may have at most {MAX_CARDS} cards.").into()]);
            }
        }
        army.attach_loose_cards();
        army.learn_bends(library);
        bought.iter().for_each(|bought| army.settle_namesakes(bought, library));
        costs::check(&bought, &totals, &mut findings);
        costs::check_marks(&bought, (set == IACP).then_some(library), &mut findings);
        army.remarks = findings.finish()?;
        if army.cards.is_empty() {
            return Err(vec![lists::has_no("Deployment cards", &army.name, has_link, &index).into()]);
        }
        Ok(army)
    }

    /// An upgrade that each affiliation prints under one name is the one that lets most of the army in.
    fn settle_namesakes(&mut self, bought: &Bought, library: &Library) {
        let is_it = |fielded: &Fielded| {
            Some(&fielded.card) == bought.card.card.deployment() && fielded.card.figures.is_none()
        };
        for other in bought.namesakes.iter().filter_map(|name| name.card.deployment()) {
            let Some(place) =
                self.cards.iter().position(is_it).filter(|place| self.cards[*place].card.name == other.name)
            else {
                continue;
            };
            let mut army = self.clone();
            army.cards[place].card = other.clone();
            army.learn_bends(library);
            if army.intruder_count() < self.intruder_count() {
                *self = army;
            }
        }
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
            // One mark chooses the set, and a card that the set leaves as it is needs none.
            let has_a_mark = self.cards.iter().any(|fielded| fielded.card.unchecked);
            let mark =
                if self.card_set == IACP && (run[0].card.unchecked || !has_a_mark) { " [IACP]" } else { "" };
            lines.push(format!("{}{}{mark}", times(run.len()), run[0].card.full_title()));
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
