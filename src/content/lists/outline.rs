//! Sorts the lines of a list into its title, its headings, its totals and its cards.

use super::entry::{Entry, Form, Layout};
use super::heading::{Heading, Section, is_aside, labelled};
use super::markup::{Plain, Stripper, unfolded};
use super::{MAX_LINE_LENGTH, MAX_LINES, Name, Names, Remark, Total, Weight, key, title};
use crate::base::text::clean;

/// Twice as many as the largest army has, upgrades included.
const MAX_NAMES: usize = 1000;
const TITLE_LABELS: [&str; 6] = ["name", "title", "army", "list", "army-name", "list-name"];
/// A line of several words, with one of these among them, is a sentence.
const SENTENCE_WORDS: &str =
    "i I my me we you your a an is are was it this that to by for at on in any what how but so";
/// No army costs less, and no count of copies is as high.
const LEAST_TOTAL: i32 = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    pub title: String,
    /// From `Game: ...` and `Faction: ...`.
    pub game: Option<String>,
    pub faction: Option<String>,
    pub headings: Vec<Heading>,
    pub totals: Vec<Total>,
    pub entries: Vec<Entry>,
    pub has_link: bool,
    /// About lines that were left out.
    pub remarks: Vec<Remark>,
}

/// The first line with any words, which may turn out to be the title.
struct Opening {
    text: String,
    /// The heading or total that comes next, if one does.
    before: Option<(Heading, bool)>,
}

impl Opening {
    fn is_framed(&self) -> bool {
        ["--", "=="].iter().any(|rule| self.text.starts_with(rule) && self.text.ends_with(rule))
    }
}

struct Outliner<'a, T> {
    names: &'a Names<T>,
    list: List,
    section: Section,
    heading: Heading,
    /// A heading or a gap has come since the last entry, so the next is nested below nothing.
    below_a_break: bool,
    /// The section has no lines yet.
    is_section_empty: bool,
    first_comment: Option<String>,
    opening: Option<Opening>,
    has_begun: bool,
    /// How many names have been looked at.
    parts: usize,
}

pub fn read<T>(text: &str, names: &Names<T>) -> Result<List, String> {
    let text = unfolded(text);
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(format!("A list may have at most {MAX_LINES} lines."));
    }
    let mut stripper = Stripper::new(&text, |line| {
        let entry = (line.len() <= MAX_LINE_LENGTH).then(|| Entry::read(line, &|name| names.knows(name)));
        entry.flatten().is_some_and(|entry| names.knows(entry.head()))
    });
    let mut outliner = Outliner {
        names,
        list: List::default(),
        section: Section::Army,
        heading: Heading::default(),
        below_a_break: true,
        is_section_empty: true,
        first_comment: None,
        opening: None,
        has_begun: false,
        parts: 0,
    };
    for (raw, number) in text.lines().zip(1..) {
        outliner.take(raw, number, &mut stripper).map_err(|fault| format!("line {number}: {fault}"))?;
    }
    Ok(outliner.finish())
}

impl<T> Outliner<'_, T> {
    fn take(&mut self, raw: &str, number: usize, stripper: &mut Stripper) -> Result<(), String> {
        let too_long = || Err(format!("a line may have at most {MAX_LINE_LENGTH} characters."));
        if is_coloured(raw) {
            return Err("this holds terminal colour codes. Copy the list as plain text.".into());
        } else if raw.trim_start().starts_with('#') || raw.trim_start().starts_with("//") {
            self.comment(&title(raw.trim_matches(['#', '/', '*', ' '])), number);
            return Ok(());
        }
        // What Holotable writes itself is read as it stands, since a name may look like markup.
        if let Some(name) = labelled(raw, &TITLE_LABELS).filter(|_| raw.starts_with(char::is_alphabetic)) {
            self.list.title = title(name);
            return Ok(());
        } else if raw.len() > 10 * MAX_LINE_LENGTH {
            // Only a link or markup makes up for length, and not for this much.
            return too_long();
        } else if let Some(entry) = Entry::literal(&clean(raw)) {
            self.add(Entry { line: number, ..entry }, raw);
            return Ok(());
        }
        let plain = stripper.strip(raw);
        if plain.text.trim().chars().count() > MAX_LINE_LENGTH {
            return too_long();
        }
        self.plain_line(&plain, number);
        if self.parts > MAX_NAMES {
            Err(format!("a list may have at most {MAX_NAMES} names."))
        } else {
            Ok(())
        }
    }

    fn comment(&mut self, comment: &str, number: usize) {
        match Heading::read(comment) {
            // Markdown writes a heading as a comment.
            Some(heading) => self.open_section(heading, false),
            None if number == 1 => self.first_comment = Some(comment.into()),
            None => {}
        }
    }

    fn plain_line(&mut self, plain: &Plain, number: usize) {
        let line = plain.text.trim();
        self.list.has_link |= plain.had_link;
        if let Some(name) = labelled(line, &TITLE_LABELS) {
            self.list.title = title(name);
            return;
        } else if let Some(game) = labelled(line, &["game"]) {
            self.list.game = Some(key(game));
            return;
        } else if let Some(faction) = labelled(line, &["faction"]) {
            self.list.faction = Some(faction.into());
            return;
        } else if is_aside(line) {
            return;
        }
        let label = line.split_once(':').and_then(|(label, rest)| Some((Heading::read(label)?, rest)));
        let entry =
            Entry::read(label.as_ref().map_or(line, |(_, rest)| rest), &|name| self.names.knows(name));
        self.parts += entry.as_ref().map_or(0, |entry| entry.parts.len());
        let is_known = entry.as_ref().is_some_and(|entry| self.names.knows(entry.head()));
        let heading =
            Heading::read(line).filter(|_| !is_known && (entry.is_none() || !self.is_upgrade(&plain.text)));
        let mut entry = match (heading, entry) {
            (Some(heading), _) => return self.heading_line(heading, line),
            (None, Some(entry)) => Entry { line: number, is_prose: is_prose(line), ..entry },
            (None, None) => return,
        };
        let is_first = !self.has_begun && self.list.title.is_empty();
        let is_label = line.ends_with(':') && !is_counted(&entry);
        if !is_known && (plain.had_link || (is_label && !is_first)) && !self.resembles_a_card(&entry) {
            self.below_a_break = true;
            return;
        }
        let (section, heading) = (self.section, self.heading.clone());
        // A label before the cards of one line speaks for that line alone.
        match &label {
            Some((label, _)) if label.has("upgrade") => entry.is_added = true,
            Some((label, _)) => self.open_section(label.clone(), false),
            None => {}
        }
        if self.section == Section::Skipped
            && self.names.exact(entry.head()).iter().any(|name| !name.is_command)
        {
            self.section = Section::Army;
        }
        if self.section != Section::Skipped {
            self.add(entry, &plain.text);
        }
        self.is_section_empty = false;
        if label.is_some() && self.section == Section::Skipped {
            (self.section, self.heading) = (section, heading);
        }
    }

    /// An upgrade's name is free text, and may be made of heading words. `+ Corps +` is a heading.
    fn is_upgrade(&self, text: &str) -> bool {
        let line = text.trim();
        !self.below_a_break && text.starts_with(' ') && line.starts_with("+ ") && !line.ends_with(['+', ':'])
    }

    fn heading_line(&mut self, heading: Heading, line: &str) {
        let total = Total::read(line).filter(|total| {
            heading.may_state_total() && (total.points >= LEAST_TOTAL || !heading.is_blank())
        });
        self.below_a_break = true;
        if heading.is_blank() && total.is_none() {
            // A gap below its lines ends a block of statistics.
            if self.section == Section::Skipped && !self.is_section_empty {
                self.section = Section::Army;
            }
            return;
        }
        let below_commands = self
            .list
            .entries
            .last()
            .is_some_and(|entry| self.names.exact(entry.head()).iter().any(|name| name.is_command));
        self.list.totals.extend(total.map(|total| Total {
            below_commands: below_commands || self.section == Section::Commands,
            ..total
        }));
        self.open_section(heading, total.is_some_and(|total| total.is_sum));
    }

    fn open_section(&mut self, heading: Heading, is_sum: bool) {
        if let Some(opening) = self.opening.as_mut().filter(|_| self.list.entries.len() == 1) {
            opening.before.get_or_insert((heading.clone(), is_sum));
        }
        if let Some(section) = heading.section(self.section) {
            (self.section, self.heading, self.below_a_break) = (section, heading.clone(), true);
            self.is_section_empty = true;
            self.has_begun |= section == Section::Commands || heading.is_rank();
        }
        self.list.headings.push(heading);
    }

    fn add(&mut self, mut entry: Entry, text: &str) {
        let line = text.trim();
        entry.layout = Layout::of(text, std::mem::take(&mut self.below_a_break));
        if !self.has_begun && self.list.title.is_empty() && entry.form == Form::Plain {
            self.opening = Some(Opening { text: line.into(), before: None });
        }
        self.has_begun = true;
        self.list.entries.push(Entry { section: self.section, heading: self.heading.clone(), ..entry });
    }

    fn resembles_a_card(&self, entry: &Entry) -> bool {
        self.names.resembles_a_card(entry.head()) || !self.names.short(entry.head(), false).is_empty()
    }

    fn finish(mut self) -> List {
        if let Some(opening) = self.opening.take() {
            if self.is_title(&opening) {
                self.take_title(&opening);
            } else if self.opening_stands_apart() {
                self.list.entries[0].may_be_title = !is_counted(&self.list.entries[0]);
            }
        }
        if self.list.title.is_empty() {
            self.list.title = self.first_comment.take().unwrap_or_default();
        }
        Entry::drop_row_numbers(&mut self.list.entries);
        Entry::nest(&mut self.list.entries);
        self.leave_out_sentences();
        self.list
    }

    fn is_title(&self, opening: &Opening) -> bool {
        let [first, rest @ ..] = &self.list.entries[..] else { return false };
        let heads_the_list = !rest.is_empty()
            && opening
                .before
                .as_ref()
                .is_some_and(|(heading, is_sum)| *is_sum || heading.has("deployment commander"));
        let is_named_again = |card: &&Name<T>| {
            rest.iter()
                .any(|entry| self.names.exact(entry.head()).iter().any(|other| std::ptr::eq(*other, *card)))
        };
        let cards = self.names.exact(first.head());
        if opening.is_framed() {
            return true;
        } else if !cards.is_empty() {
            let has_motto = first
                .parts
                .iter()
                .any(|part| part.is_tied && !part.is_bracketed && !self.names.knows(&part.name));
            let names_its_leader =
                has_motto && self.opening_stands_apart() && cards.iter().any(is_named_again);
            return !is_counted(first) && (names_its_leader || (heads_the_list && !first.has_a_cost()));
        } else if heads_the_list || Heading::words_of(&opening.text).has("act activation") {
            return true;
        } else if is_counted(first) || self.names.resembles_a_card(first.head()) {
            return false;
        }
        // A short name is a card, unless it stands apart or the list goes on to name that card in full.
        let cards = self.names.short(first.head(), false);
        cards.is_empty() || self.opening_stands_apart() || cards.iter().any(is_named_again)
    }

    /// A gap follows the first line, and not every line.
    fn opening_stands_apart(&self) -> bool {
        matches!(&self.list.entries[..], [_, second, third, ..] if second.layout.below_a_break && !third.layout.below_a_break && !third.layout.is_below(second.layout))
            && self.list.entries[1].section == Section::Army
    }

    fn take_title(&mut self, opening: &Opening) {
        let (text, entry) = (&opening.text, self.list.entries.remove(0));
        if self.list.title.is_empty() {
            self.list.title = title(text.trim_matches(['=', '*', '-', '_', ':', ' ', '|', ',', ';']));
        }
        let total = Total::read(text).filter(|total| total.points >= LEAST_TOTAL);
        self.list.totals.extend(total.map(|total| Total { in_title: true, ..total }));
        let is_among_cards = self.list.entries.first().is_some_and(|next| !next.layout.below_a_break);
        let may_be_a_card = is_among_cards || (opening.before.is_none() && self.resembles_a_card(&entry));
        if may_be_a_card && total.is_none() && !opening.is_framed() {
            let text =
                format!("line {}: \"{}\" is taken as the title, and not as a card.", entry.line, title(text));
            self.list.remarks.push(Remark::new(Weight::Caution, text));
        }
    }

    /// Chatter above or below the cards is left out, and that is said.
    fn leave_out_sentences(&mut self) {
        let is_sentence = |entry: &&Entry| {
            let is_known = entry.parts.iter().any(|part| self.names.knows(&part.name));
            entry.is_prose
                && !entry.nested
                && entry.count().is_none()
                && !is_known
                && !self.resembles_a_card(entry)
        };
        let entries = &self.list.entries;
        let first = entries.iter().take_while(is_sentence).count();
        let end = entries.len() - entries[first..].iter().rev().take_while(is_sentence).count();
        for entry in entries[..first].iter().chain(&entries[end..]) {
            let text = format!(
                "line {}: this reads as a sentence and not as a card, so it is left out.",
                entry.line
            );
            self.list.remarks.push(Remark::new(Weight::Caution, text));
        }
        self.list.entries.truncate(end);
        self.list.entries.drain(..first);
    }
}

fn is_prose(line: &str) -> bool {
    line.split(' ').count() > 3
        && line.split(' ').any(|word| SENTENCE_WORDS.split(' ').any(|known| known == word))
}

fn is_counted(entry: &Entry) -> bool {
    entry.count().is_some() || entry.leading().is_some_and(|number| number < LEAST_TOTAL)
}

/// What cleaning leaves of a colour code would hide a card's name, which could then pass for the title.
fn is_coloured(line: &str) -> bool {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    line.split("\u{1b}[").skip(1).any(|code| code.trim_start_matches(is_parameter).starts_with('m'))
}
