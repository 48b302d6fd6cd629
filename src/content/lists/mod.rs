//! Army lists as people export, post and type them, read for any game.
//!
//! `markup` undoes what a forum or a spreadsheet did to a list, `outline` sorts its lines into cards and the rest,
//! and `Names` says which cards a name can mean. Each game then settles that, and reports what it cannot.

mod entry;
mod heading;
mod markup;
mod names;
mod outline;
mod prose;
mod report;
mod table;
mod total;

pub use entry::{Entry, Form, Part};
pub use heading::Section;
pub use markup::json;
pub use names::{Name, Names, Nickname};
pub use outline::read;
pub use report::{Doubt, Fault, Findings, Pick, Picks, Remark, Weight, has_no, public_and_secret};
pub use total::{Total, settle_by_total};

use crate::base::text::{clean, slug};

pub const MAX_LINES: usize = 500;
pub const MAX_COPIES: usize = 20;
const MAX_LINE_LENGTH: usize = 300;
const MAX_TITLE_LENGTH: usize = 60;
/// No army costs less, and no count of copies is as high.
const LEAST_TOTAL: i32 = 20;

/// The form in which names are compared: case, punctuation, plurals and small words make no difference.
pub fn key(name: &str) -> String {
    words(name).concat()
}

fn words(name: &str) -> Vec<String> {
    let slug = slug(name);
    let words = slug.split('-').filter(|word| !["the", "with", "and"].contains(word));
    // Two list builders write a zero for the O in a droid's name.
    words.map(|word| singular(word).replace('0', "o")).filter(|word| !word.is_empty()).collect()
}

fn singular(word: &str) -> String {
    word.strip_suffix("ies").map_or_else(|| word.trim_end_matches('s').into(), |stem| format!("{stem}y"))
}

/// A name as it is kept: one short, printable line. An ellipsis shows where a longer one was cut.
pub fn title(text: &str) -> String {
    let text = clean(text);
    let text = text.trim();
    if text.chars().nth(MAX_TITLE_LENGTH).is_none() {
        return text.into();
    }
    text.chars().take(MAX_TITLE_LENGTH - 1).chain(['…']).collect()
}

/// Keeps the items that pass the test, unless none does.
pub fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}
