//! Tells a list's title, and the chatter around it, from its cards.

use super::entry::Entry;
use super::heading::{Heading, Section};
use super::outline::List;
use super::{LEAST_TOTAL, Name, Names, Remark, Total, Weight, title};

/// A line of several words, with one of these among them, is a sentence.
const SENTENCE_WORDS: &str =
    "i I my me we you your a an is are was it this that to by for at on in any what how but so";

/// The list's first entry, which may turn out to be its title.
pub struct Opening {
    text: String,
    /// If a heading or a total comes next, whether that is one with which an army begins.
    heads_the_army: Option<bool>,
}

impl Opening {
    pub fn new(text: &str) -> Opening {
        Opening { text: text.into(), heads_the_army: None }
    }

    pub fn comes_before(&mut self, heading: &Heading, is_sum: bool) {
        self.heads_the_army.get_or_insert(is_sum || heading.has("deployment commander"));
    }

    pub fn settle<T>(&self, list: &mut List, names: &Names<T>) {
        let [first, rest @ ..] = &mut list.entries[..] else { return };
        if self.is_title(first, rest, names) {
            self.take_as_title(list, names);
        } else {
            first.may_be_title = stands_apart_from(rest) && !first.is_counted();
        }
    }

    fn is_framed(&self) -> bool {
        ["--", "=="].iter().any(|rule| self.text.starts_with(rule) && self.text.ends_with(rule))
    }

    fn is_title<T>(&self, first: &Entry, rest: &[Entry], names: &Names<T>) -> bool {
        let heads_the_army = !rest.is_empty() && self.heads_the_army == Some(true);
        let is_named_again = |card: &&Name<T>| {
            rest.iter().any(|entry| names.exact(entry.head()).iter().any(|other| std::ptr::eq(*other, *card)))
        };
        let cards = names.exact(first.head());
        if self.is_framed() {
            return true;
        } else if !cards.is_empty() {
            // As in `Darth Vader - regionals`, above an army that has him.
            let has_motto =
                first.parts.iter().any(|part| part.is_tied && !part.is_bracketed && !names.knows(&part.name));
            let names_its_leader = has_motto && stands_apart_from(rest) && cards.iter().any(is_named_again);
            return !first.is_counted() && (names_its_leader || (heads_the_army && !first.has_a_cost()));
        } else if heads_the_army || Heading::words_of(&self.text).has("act activation") {
            return true;
        } else if first.is_counted() || names.resembles_a_card(first.head()) {
            return false;
        }
        // A short name is a card, unless it stands apart or the list goes on to name that card in full.
        let cards = names.short(first.head(), false);
        cards.is_empty() || stands_apart_from(rest) || cards.iter().any(is_named_again)
    }

    fn take_as_title<T>(&self, list: &mut List, names: &Names<T>) {
        let (text, entry) = (&self.text, list.entries.remove(0));
        if list.title.is_empty() {
            list.title = title(text.trim_matches(['=', '*', '-', '_', ':', ' ', '|', ',', ';']));
        }
        let total = Total::read(text).filter(|total| total.points >= LEAST_TOTAL);
        list.totals.extend(total.map(|total| Total { in_title: true, ..total }));
        let is_among_cards = list.entries.first().is_some_and(|next| !next.layout.below_a_break);
        let may_be_a_card =
            is_among_cards || (self.heads_the_army.is_none() && entry.resembles_a_card(names));
        if may_be_a_card && total.is_none() && !self.is_framed() && !text.ends_with(':') {
            let text =
                format!("line {}: \"{}\" is taken as the title, and not as a card.", entry.line, title(text));
            list.remarks.push(Remark::new(Weight::Caution, text));
        }
    }
}

/// Whether a gap comes before these entries, and not between each two.
fn stands_apart_from(rest: &[Entry]) -> bool {
    let [second, third, ..] = rest else { return false };
    second.section == Section::Army
        && second.layout.below_a_break
        && !third.layout.below_a_break
        && !third.layout.is_below(second.layout)
}

pub fn is_sentence(line: &str) -> bool {
    line.split(' ').count() > 3
        && line.split(' ').any(|word| SENTENCE_WORDS.split(' ').any(|known| known == word))
}

/// Chatter above or below the cards is left out, and that is said.
pub fn leave_out_sentences<T>(list: &mut List, names: &Names<T>) {
    let is_chatter = |entry: &&Entry| {
        let is_known = entry.parts.iter().any(|part| names.knows(&part.name));
        entry.is_prose
            && !entry.nested
            && entry.count().is_none()
            && !is_known
            && !entry.resembles_a_card(names)
    };
    let entries = &list.entries;
    let first = entries.iter().take_while(is_chatter).count();
    let end = entries.len() - entries[first..].iter().rev().take_while(is_chatter).count();
    for entry in entries[..first].iter().chain(&entries[end..]) {
        let text =
            format!("line {}: this reads as a sentence and not as a card, so it is left out.", entry.line);
        list.remarks.push(Remark::new(Weight::Caution, text));
    }
    list.entries.truncate(end);
    list.entries.drain(..first);
}
