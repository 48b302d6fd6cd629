//! Army lists as people type them, read line by line for any game.

use crate::base::text::{clean, joined, slug};

pub const MAX_LINES: usize = 500;
pub const MAX_COPIES: usize = 20;
const MAX_LINE_LENGTH: usize = 300;
const MAX_TITLE_LENGTH: usize = 60;

const BULLETS: &str = "-*+•·◦▪‣●○–—>↳└├─│";
const POINT_WORDS: &str = "p pt pts point points cost";
/// A line of only these words and numbers is a heading or a total.
const HEADING_WORDS: &str = "army list deployment command card deck hand group unit figure skirmish upgrade \
    attachment total point pt cost faction affiliation imperial empire rebel mercenary scum neutral and of \
    commander operative corp special force support heavy activation none";

/// A line that names a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub line: usize,
    /// From `2x` or `x2`.
    pub count: Option<usize>,
    /// A number before the name, which may be a count or a cost.
    pub leading: Option<i32>,
    pub cost: Option<i32>,
    pub name: String,
    /// What stands in brackets or after `with`: a subtitle, a rank or upgrades.
    pub notes: Vec<String>,
    /// It is indented or bulleted below another entry.
    pub nested: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    pub title: String,
    pub entries: Vec<Entry>,
}

/// The form in which names are compared: case, punctuation, plurals and `the` make no difference.
pub fn key(name: &str) -> String {
    slug(name).split('-').filter(|word| *word != "the").map(singular).collect()
}

fn singular(word: &str) -> String {
    word.strip_suffix("ies").map_or_else(|| word.trim_end_matches('s').into(), |stem| format!("{stem}y"))
}

/// An army's name as it is kept: one short, printable line.
pub fn title(text: &str) -> String {
    clean(text).trim().chars().take(MAX_TITLE_LENGTH).collect::<String>().trim_end().into()
}

/// The list as JSON, if it is that. Comment lines and a chat's code fence are blanked, so lines keep their numbers.
pub fn json(text: &str) -> Option<String> {
    let is_wrapping = |line: &str| ["```", "//", "#"].iter().any(|mark| line.trim_start().starts_with(mark));
    let json = joined(text.lines().map(|line| if is_wrapping(line) { "" } else { line }), "\n");
    json.trim_start().starts_with('{').then_some(json)
}

/// Reads a list. `keys` holds the [`key`] of every name that the game knows, which tells cards from titles.
pub fn read(text: &str, keys: &[&str]) -> Result<List, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.lines().count() > MAX_LINES {
        return Err(format!("A list may have at most {MAX_LINES} lines."));
    }
    let known = |name: &str| keys.contains(&key(name).as_str());
    let mut list = List::default();
    let mut first_comment = None;
    let mut parent: Option<(usize, Option<char>)> = None;
    for (index, raw) in text.lines().enumerate() {
        if is_coloured(raw) {
            return Err(format!(
                "line {}: this holds terminal colour codes. Copy the list as plain text.",
                index + 1
            ));
        }
        let line = clean(&raw.replace('\t', "    "));
        let indent = line.len() - line.trim_start().len();
        let line = line.trim();
        if let Some(name) = labelled_title(line) {
            list.title = title(name);
            continue;
        } else if line.starts_with('#') || line.starts_with("//") {
            let comment = line.trim_matches(['#', '/', ' ']);
            if index == 0 && !is_heading(comment) {
                first_comment = Some(title(comment));
            }
            continue;
        } else if line.chars().count() > MAX_LINE_LENGTH {
            return Err(format!("line {}: a line may have at most {MAX_LINE_LENGTH} characters.", index + 1));
        }
        let mut entry = Entry { line: index + 1, ..entry(line, &known) };
        if !known(&entry.name) {
            // An upgrade's name is free text, and may be made of heading words. `+ Corps +` is a heading.
            let is_upgrade = parent.is_some_and(|(outer, _)| indent > outer)
                && line.starts_with("+ ")
                && !line.ends_with(['+', ':'])
                && !entry.name.is_empty();
            if is_heading(line) && !is_upgrade {
                parent = None;
                continue;
            }
            let is_label = line.ends_with(':');
            let is_first = list.entries.is_empty() && list.title.is_empty();
            let is_listed = entry.count.is_some() || entry.leading.is_some_and(|number| number < 20);
            if (is_first || is_label) && !is_listed && !resembles_a_card(&entry.name, keys) {
                if is_first {
                    list.title = title(line.trim_matches(['=', '*', '-', '_', ':', ' ']));
                }
                parent = None;
                continue;
            }
        }
        let bullet = line.chars().next().filter(|c| BULLETS.contains(*c));
        entry.nested =
            parent.is_some_and(|(outer, mark)| indent > outer || (bullet.is_some() && bullet != mark));
        if !entry.nested {
            parent = Some((indent, bullet));
        }
        list.entries.push(entry);
    }
    if list.title.is_empty() {
        list.title = first_comment.unwrap_or_default();
    }
    Ok(list)
}

/// What cleaning leaves of a colour code would hide a card's name, which could then pass for the title.
fn is_coloured(line: &str) -> bool {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    line.split("\u{1b}[").skip(1).any(|code| code.trim_start_matches(is_parameter).starts_with('m'))
}

fn labelled_title(line: &str) -> Option<&str> {
    let (label, name) = line.split_once(':')?;
    let labels = ["name", "title", "army", "list", "army-name", "list-name"];
    (labels.contains(&slug(label).as_str()) && !name.trim().is_empty()).then_some(name)
}

/// Also true of blank lines and rules of dashes.
fn is_heading(line: &str) -> bool {
    slug(line).split('-').all(|word| {
        let word = singular(word.trim_start_matches(|c: char| c.is_ascii_digit()));
        word.is_empty() || HEADING_WORDS.split(' ').any(|heading| heading == word)
    })
}

/// A misspelt or shortened card must be reported, and not pass for a title.
fn resembles_a_card(name: &str, keys: &[&str]) -> bool {
    let typed = key(name);
    keys.iter().any(|known| {
        (typed.len() > 3 && known.contains(&typed))
            || strsim::normalized_damerau_levenshtein(&typed, known) >= 0.75
    })
}

fn entry(line: &str, known: &impl Fn(&str) -> bool) -> Entry {
    let line = [" #", " //"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
    let line = line.split_once(':').filter(|(label, _)| is_heading(label)).map_or(line, |(_, rest)| rest);
    let mut entry = Entry::default();
    let mut parts = Vec::new();
    for piece in without_bullet(line).replace('×', " x ").split(['(', ')', '[', ']', '{', '}', ',', ';', '|'])
    {
        let words: Vec<&str> = piece.split_whitespace().collect();
        for words in words.split(|word| ["with", "w/", "+"].contains(&word.to_lowercase().as_str())) {
            let opens_line = parts.is_empty() && !line.trim_start().starts_with(['(', '[']);
            let name = take_numbers(words, opens_line, &mut entry, known);
            if !key(&name).is_empty() {
                parts.push(name);
            }
        }
    }
    // A rank in brackets may come before the name.
    if let [first, second, ..] = &parts[..]
        && !known(first)
        && known(&format!("{first} {second}"))
    {
        let rank = parts.remove(0);
        parts[0] = format!("{rank} {}", parts[0]);
    }
    let mut parts = parts.into_iter();
    Entry { name: parts.next().unwrap_or_default(), notes: parts.collect(), ..entry }
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    let first = line.split(' ').next().unwrap_or_default();
    if first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok()) {
        return &line[first.len()..];
    }
    // The dash of a negative cost is not a bullet.
    if first.parse::<i32>().is_ok() {
        line
    } else {
        line.trim_start_matches(|c| c == ' ' || BULLETS.contains(c))
    }
}

/// Moves the counts and costs at both ends of `words` into `entry`, and returns the name between them.
fn take_numbers(
    mut words: &[&str],
    opens_line: bool,
    entry: &mut Entry,
    known: &impl Fn(&str) -> bool,
) -> String {
    let number = |word: &str| word.trim_end_matches([':', '.']).replace('−', "-").parse::<i32>().ok();
    let copies = |word: &str| word.parse::<usize>().ok();
    let is_times = |word: &str| word.eq_ignore_ascii_case("x") || word == "*";
    let is_points = |word: &str| POINT_WORDS.split(' ').any(|unit| unit == slug(word));
    let count = |word: &str| copies(word.strip_suffix(['x', 'X']).or(word.strip_prefix(['x', 'X']))?);
    let priced = |word: &str| {
        let (amount, unit) = word.split_at(word.find(char::is_alphabetic)?);
        number(amount).filter(|_| is_points(unit))
    };
    loop {
        let name = words.join(" ");
        // Keys ignore punctuation, so a name may be known while a dash still clings to it.
        words = match words {
            [mark, rest @ ..] | [rest @ .., mark] if slug(mark).is_empty() => rest,
            _ if known(&name) => return name,
            [amount, times, rest @ ..] if is_times(times) && copies(amount).is_some() => {
                entry.count = copies(amount);
                rest
            }
            [word, rest @ ..] | [rest @ .., word] if count(word).is_some() => {
                entry.count = count(word);
                rest
            }
            [times, amount, rest @ ..] | [rest @ .., times, amount] | [rest @ .., amount, times]
                if is_times(times) && copies(amount).is_some() =>
            {
                entry.count = copies(amount);
                rest
            }
            [amount, unit, rest @ ..] | [rest @ .., amount, unit] | [rest @ .., unit, amount]
                if is_points(unit) && number(amount).is_some() =>
            {
                entry.cost = number(amount);
                rest
            }
            [word, rest @ ..] | [rest @ .., word] if priced(word).is_some() => {
                entry.cost = priced(word);
                rest
            }
            [word, rest @ ..] if opens_line && entry.leading.is_none() && number(word).is_some() => {
                entry.leading = number(word);
                rest
            }
            [word, rest @ ..] | [rest @ .., word] if number(word).is_some() => {
                entry.cost = number(word);
                rest
            }
            _ => return name,
        };
    }
}
