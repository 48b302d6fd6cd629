//! Sorts the lines of a list into its title, its headings, its totals and its cards.

use super::entry::{Entry, Form, Layout};
use super::heading::{Heading, Section, is_aside, labelled};
use super::markup::{Plain, Stripper, unfolded};
use super::prose::{Opening, is_sentence, leave_out_sentences};
use super::{LEAST_TOTAL, MAX_LINE_LENGTH, MAX_LINES, Names, Remark, Total, Weight, key, title};
use crate::base::text::clean;

/// Twice as many as the largest army has, upgrades included.
const MAX_NAMES: usize = 1000;
const TITLE_LABELS: [&str; 6] = ["name", "title", "army", "list", "army-name", "list-name"];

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
            (None, Some(entry)) => Entry { line: number, is_prose: is_sentence(line), ..entry },
            (None, None) => return,
        };
        let is_first = !self.has_begun && self.list.title.is_empty();
        let is_label = line.ends_with(':') && !entry.is_counted();
        if !is_known && (plain.had_link || (is_label && !is_first)) && !entry.resembles_a_card(self.names) {
            if !plain.had_link && self.section != Section::Skipped && !self.list.entries.is_empty() {
                let text = format!(
                    "line {number}: \"{}\" is no known heading, so the cards below it count.",
                    title(line)
                );
                self.list
                    .remarks
                    .push(Remark::new(Weight::Caution, text).secret_if(self.section == Section::Commands));
            }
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
            opening.comes_before(&heading, is_sum);
        }
        // Statistics and spare cards follow an army. Above it, `Battle Group` is no such heading.
        let may_open = |section: &Section| *section != Section::Skipped || !self.list.entries.is_empty();
        if let Some(section) = heading.section(self.section).filter(may_open) {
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
            self.opening = Some(Opening::new(line));
        }
        self.has_begun = true;
        self.list.entries.push(Entry { section: self.section, heading: self.heading.clone(), ..entry });
    }

    fn finish(mut self) -> List {
        if let Some(opening) = &self.opening {
            opening.settle(&mut self.list, self.names);
        }
        if self.list.title.is_empty() {
            self.list.title = self.first_comment.take().unwrap_or_default();
        }
        Entry::drop_row_numbers(&mut self.list.entries);
        Entry::nest(&mut self.list.entries);
        leave_out_sentences(&mut self.list, self.names);
        self.list
    }
}

/// What cleaning leaves of a colour code would hide a card's name, which could then pass for the title.
fn is_coloured(line: &str) -> bool {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    line.split("\u{1b}[").skip(1).any(|code| code.trim_start_matches(is_parameter).starts_with('m'))
}
