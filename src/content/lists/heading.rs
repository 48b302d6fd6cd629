//! The lines of a list that name no card.

use super::singular;
use crate::base::text::slug;

/// A line of only these words and numbers is a heading or a total.
const HEADING_WORDS: &str = "army list deployment command card deck hand group unit figure skirmish upgrade \
    attachment total point pt cost value bid faction affiliation imperial empire galactic rebel republic separatist \
    mercenary scum neutral and of commander operative counterpart corp special force support heavy activation act \
    none stat battle objective condition contingency cc dc elite regular";
/// What follows one of these and a colon is about the list, and no part of it.
const LABELS: &str = "player author event date format mode link url note trait health loadout battleforce plan strategy comment edit";

/// What the lines below a heading are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Army,
    Commands,
    /// Statistics, spare cards and the battle deck.
    Skipped,
}

/// The words of a heading, in the singular and without numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading(Vec<String>);

impl Heading {
    /// A blank line or a rule of dashes is a heading of no words.
    pub fn read(line: &str) -> Option<Heading> {
        let heading = Heading::words_of(line);
        heading
            .0
            .iter()
            .all(|word| HEADING_WORDS.split_whitespace().any(|known| known == word))
            .then_some(heading)
    }

    pub fn words_of(line: &str) -> Heading {
        let slug = slug(line);
        let words = slug.split('-').map(|word| singular(without_number(word)));
        Heading(words.filter(|word| !word.is_empty()).collect())
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has any of these words.
    pub fn has(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.0.iter().any(|own| own == word))
    }

    /// Whether it has every word of a name such as `special-forces`.
    pub fn names(&self, name: &str) -> bool {
        name.split('-').all(|word| self.has(&singular(word)))
    }

    /// The section that it opens, if any does.
    pub fn section(&self, before: Section) -> Option<Section> {
        if self.has("stat battle objective condition contingency") {
            Some(Section::Skipped)
        } else if self.has("command hand cc deck") {
            Some(Section::Commands)
        } else if self.0 == ["deployment"] && before == Section::Skipped {
            Some(Section::Skipped)
        } else {
            (self.has("deployment dc unit group upgrade attachment elite regular") || self.is_rank())
                .then_some(Section::Army)
        }
    }

    pub fn is_rank(&self) -> bool {
        self.has("commander operative counterpart corp special support heavy")
    }

    /// Whether a number on it would be the whole army's cost.
    pub fn may_state_total(&self) -> bool {
        !self.is_rank() && !self.has("command hand cc deck upgrade attachment elite regular")
    }
}

/// `x4` and `40pts` lose their numbers.
fn without_number(word: &str) -> &str {
    let word = word.strip_prefix('x').filter(|count| count.parse::<u8>().is_ok()).unwrap_or(word);
    word.trim_start_matches(|c: char| c.is_ascii_digit())
}

pub fn is_aside(line: &str) -> bool {
    let label = line.split_once(':').map(|(label, _)| singular(&slug(label).replace('-', "")));
    label.is_some_and(|label| LABELS.split(' ').any(|known| known == label))
        || [" said:", " wrote:"].iter().any(|end| line.ends_with(end))
}

/// What follows one of these labels and a colon.
pub fn labelled<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, value) = line.split_once(':')?;
    (labels.contains(&slug(label).as_str()) && !value.trim().is_empty()).then_some(value)
}
