//! One line that names cards, taken apart into names, counts and costs.

use super::heading::{Heading, Section, labelled};
use super::{LEAST_TOTAL, Names, key};
use crate::base::MAX_AMOUNT;

const BULLETS: &str = "-*+•·◦▪‣●○–—>↳└├─│";
const POINT_WORDS: [&str; 8] = ["p", "pt", "pts", "point", "points", "cost", "each", "ea"];
const DASHES: [&str; 6] = [" - ", " – ", " — ", " -> ", " => ", " → "];
/// The keys of what stands where a name could, and is none.
const NO_NAMES: [&str; 7] = ["none", "noupgrade", "edited", "unique", "figure", "model", "mini"];
/// No card's name has more words, so a longer piece is not looked up.
const LONGEST_NAME: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub line: usize,
    pub form: Form,
    /// A card's name may span several, as a name and its subtitle do. There is at least one.
    pub parts: Vec<Part>,
    /// What follows `=`.
    pub total: Option<i32>,
    /// It is marked as a card of the community's own set.
    pub is_iacp: bool,
    /// It is indented or bulleted below another entry.
    pub nested: bool,
    pub(super) layout: Layout,
    pub(super) is_prose: bool,
    pub has_comma: bool,
    /// It starts with `+` or the label `Upgrades:`.
    pub is_added: bool,
    /// It may as well be the list's title, so only a card's full name will do.
    pub may_be_title: bool,
    pub section: Section,
    /// The latest heading that opened a section.
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Plain,
    /// `Custom: Name`, in which nothing is a count or a cost.
    Custom,
    /// `+ "Name"`, likewise.
    Quoted,
}

/// Where a line stands on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Layout {
    indent: usize,
    bullet: Option<char>,
    /// A heading or a gap comes just before it.
    pub below_a_break: bool,
}

impl Layout {
    pub fn of(text: &str, below_a_break: bool) -> Layout {
        let (line, indent) = (text.trim(), text.chars().take_while(|c| c.is_whitespace()).count());
        let bullet =
            line.chars().next().filter(|c| BULLETS.contains(*c) && without_bullet(line).len() < line.len());
        Layout { indent, bullet, below_a_break }
    }

    pub fn is_below(self, outer: Layout) -> bool {
        self.indent > outer.indent || (self.bullet.is_some() && self.bullet != outer.bullet)
    }
}

/// What stands between two separators.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub name: String,
    /// From `2x` or `x2`.
    pub count: Option<usize>,
    /// That stands before the name.
    pub count_leads: bool,
    /// A bare number before the name, which may be a count or a cost.
    pub leading: Option<i32>,
    pub cost: Option<i32>,
    /// `with`, a colon or a dash ties it to the part before, as a comma or a plus need not.
    pub is_tied: bool,
    pub is_bracketed: bool,
}

impl Part {
    /// Several parts as the one name that they spell.
    pub fn joined(parts: &[Part]) -> Part {
        let first = parts.first().cloned().unwrap_or_default();
        parts.iter().skip(1).fold(first, |whole, part| Part {
            name: format!("{} {}", whole.name, part.name),
            count: whole.count.or(part.count),
            cost: whole.cost.or(part.cost).or(part.leading),
            ..whole
        })
    }
}

impl Entry {
    /// A line that holds a name exactly as it is written.
    pub(super) fn literal(line: &str) -> Option<Entry> {
        let quoted = line.trim().strip_prefix("+ \"").and_then(|rest| rest.strip_suffix('"'));
        let custom = || labelled(line, &["custom"]).map(|name| (Form::Custom, name));
        let (form, name) = quoted.map(|name| (Form::Quoted, name)).or_else(custom)?;
        Some(Entry { form, parts: vec![Part { name: name.into(), ..Part::default() }], ..Entry::default() })
    }

    /// `known` says which names are whole, and so hold no count or cost. It gives `None` for a line without a name.
    pub(super) fn read(line: &str, known: &impl Fn(&str) -> bool) -> Option<Entry> {
        let line = [" #", " //"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
        let is_added = line.trim_start().starts_with("+ ");
        let line = without_loadouts(without_bullet(line)).replace('×', " x ").replace(" / ", ", ");
        // Holotable's own lists put an upgrade after a plus, and its name may hold a dash.
        let line = DASHES.iter().filter(|_| !is_added).fold(line, |line, dash| line.replace(dash, ": "));
        let (names, sum) = split_off_sum(&line);
        let mut entry = Entry {
            total: sum.cost.or(sum.leading),
            has_comma: line.contains(','),
            is_added,
            ..Entry::default()
        };
        let (mut depth, mut opener, mut loose) = (0_usize, ' ', Part { count: sum.count, ..Part::default() });
        for piece in names.split_inclusive(is_separator) {
            let mut words: Vec<&str> = piece.trim_end_matches(is_separator).split_whitespace().collect();
            entry.is_iacp |= words.extract_if(.., |word| word.eq_ignore_ascii_case("iacp")).count() > 0;
            let mut is_tied = opener == ':' || depth > 0;
            // The last item of `A, B, and C`.
            for words in
                words.strip_prefix(&["and"]).unwrap_or(&words).split_inclusive(|word| is_joiner(word))
            {
                let joiner = words.last().filter(|word| is_joiner(word));
                let mut part = Part { is_bracketed: depth > 0, is_tied, ..Part::default() };
                let before = entry.parts.last().map_or("", |part| &part.name);
                let words = &words[..words.len() - usize::from(joiner.is_some())];
                take_numbers(words, &mut part, &|name| known(name) || known(&format!("{before} {name}")));
                entry.add(part, &mut loose);
                is_tied = depth > 0 || joiner != Some(&"+");
            }
            opener = piece.chars().last().unwrap_or(' ');
            depth = if "([{".contains(opener) {
                depth + 1
            } else {
                depth.saturating_sub(usize::from(")]}".contains(opener)))
            };
        }
        // A rank in brackets may come before the name.
        if let [first, second, ..] = &entry.parts[..]
            && !known(&first.name)
            && known(&format!("{} {}", first.name, second.name))
        {
            let whole = Part::joined(&entry.parts[..2]);
            entry.parts.splice(..2, [whole]);
        }
        (!entry.parts.is_empty()).then_some(entry)
    }

    /// Numbers without a name go to the name before them, or else wait in `loose` for the first.
    fn add(&mut self, mut part: Part, loose: &mut Part) {
        let key = key(&part.name);
        if NO_NAMES.contains(&key.as_str()) {
            return;
        } else if !key.is_empty() {
            let Part { count, cost, leading, .. } = std::mem::take(loose);
            (part.count, part.cost, part.leading) =
                (part.count.or(count), part.cost.or(cost), part.leading.or(leading));
            return self.parts.push(part);
        }
        let (count, number) = (part.count, part.cost.or(part.leading));
        // In `Unit (Upgrade) - 60`, the cost is the unit's.
        match self.parts.iter_mut().rfind(|named| part.is_bracketed || !named.is_bracketed) {
            Some(named) => (named.count, named.cost) = (named.count.or(count), named.cost.or(number)),
            None if part.is_bracketed => (loose.count, loose.cost) = (count, number),
            None => (loose.count, loose.cost, loose.leading) = (count, part.cost, part.leading),
        }
    }

    /// Numbers that run from 1 to 4 and on are those of the rows.
    pub(super) fn drop_row_numbers(entries: &mut [Entry]) {
        let rows =
            entries.iter().zip(1..).take_while(|(entry, number)| entry.leading() == Some(*number)).count();
        if rows >= 4 {
            entries[..rows]
                .iter_mut()
                .flat_map(|entry| entry.parts.first_mut())
                .for_each(|part| part.leading = None);
        }
    }

    /// Marks the entries that are indented or bulleted below another.
    pub(super) fn nest(entries: &mut [Entry]) {
        let mut parent: Option<(Layout, bool)> = None;
        for entry in entries {
            let (own, is_numbered) = (entry.layout, entry.leading().is_some());
            entry.nested = parent.is_some_and(|(outer, outer_is_numbered)| {
                // A column of numbers is aligned at the right.
                let is_aligned =
                    is_numbered && outer_is_numbered && own.bullet.is_none() && own.indent < outer.indent + 2;
                !own.below_a_break && !is_aligned && own.is_below(outer)
            });
            if !entry.nested {
                parent = Some((own, is_numbered));
            }
        }
    }

    /// The first part, which is where a card's name starts.
    pub fn head(&self) -> &str {
        self.parts.first().map_or("", |part| &part.name)
    }

    pub fn count(&self) -> Option<usize> {
        self.parts.iter().find_map(|part| part.count)
    }

    pub fn leading(&self) -> Option<i32> {
        self.parts.first()?.leading
    }

    /// A number stands beside the name that only a card would have.
    pub(super) fn is_counted(&self) -> bool {
        self.count().is_some() || self.leading().is_some_and(|number| number < LEAST_TOTAL)
    }

    pub(super) fn resembles_a_card<T>(&self, names: &Names<T>) -> bool {
        names.resembles_a_card(self.head()) || !names.short(self.head(), false).is_empty()
    }

    pub(super) fn has_a_cost(&self) -> bool {
        self.total.is_some() || self.parts.iter().any(|part| part.cost.is_some())
    }
}

/// Parts a line at `=`, if only numbers follow.
fn split_off_sum(line: &str) -> (&str, Part) {
    let mut sum = Part::default();
    let Some((names, numbers)) = line.rsplit_once('=') else { return (line, sum) };
    take_numbers(&Vec::from_iter(numbers.split_whitespace()), &mut sum, &|_| false);
    if sum.name.is_empty() { (names, sum) } else { (line, Part::default()) }
}

fn is_joiner(word: &str) -> bool {
    ["with", "w/", "+"].iter().any(|joiner| joiner.eq_ignore_ascii_case(word))
}

fn is_separator(c: char) -> bool {
    "()[]{},;|:".contains(c)
}

pub(super) fn is_points(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    POINT_WORDS.iter().any(|unit| unit.eq_ignore_ascii_case(word))
}

fn without_bullet(line: &str) -> &str {
    let mut line = line.trim();
    let first = line.split(' ').next().unwrap_or_default();
    if first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok()) {
        return &line[first.len()..];
    }
    // The dash of a negative cost is not a bullet.
    while line.split(' ').next().and_then(number).is_none()
        && let Some(rest) = line.strip_prefix(|c| c == ' ' || BULLETS.contains(c))
    {
        line = rest;
    }
    line
}

/// In `Scope (4)/Grenades (2)`, the second is set aside and not fielded.
fn without_loadouts(line: &str) -> String {
    let mut pieces = line.split(")/");
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |kept, piece| kept + ")" + piece.split_once(')').map_or("", |(_, rest)| rest))
}

fn number(word: &str) -> Option<i32> {
    word.trim_end_matches([':', '.'])
        .replace(['−', '–'], "-")
        .parse::<i32>()
        .ok()
        .filter(|number| (-MAX_AMOUNT..=MAX_AMOUNT).contains(number))
}

/// Moves the counts and costs at both ends of `words` into `part`, and the name between them.
fn take_numbers(mut words: &[&str], part: &mut Part, known: &impl Fn(&str) -> bool) {
    let copies = |word: &str| word.parse::<usize>().ok();
    let is_times = |word: &str| word.eq_ignore_ascii_case("x") || word == "*";
    let count = |word: &str| copies(word.strip_suffix(['x', 'X']).or(word.strip_prefix(['x', 'X', '*']))?);
    let could_be_a_name =
        |words: &[&str]| words.len() <= LONGEST_NAME && words.iter().any(|word| copies(word).is_none());
    let priced = |word: &str| {
        let (amount, unit) = word.split_at(word.find(char::is_alphabetic)?);
        number(amount).filter(|_| is_points(unit))
    };
    part.count_leads = match words {
        [amount, times, ..] if is_times(times) && copies(amount).is_some() => true,
        [first, _, ..] => count(first).is_some(),
        _ => false,
    };
    loop {
        words = match words {
            [amount, times, rest @ ..] if is_times(times) && copies(amount).is_some() => {
                part.count = copies(amount);
                rest
            }
            // Keys ignore punctuation, so a name may be known while a dash still clings to it.
            [mark, rest @ ..] | [rest @ .., mark] if !mark.contains(char::is_alphanumeric) => rest,
            [] => break,
            _ if could_be_a_name(words) && known(&words.join(" ")) => break,
            [word, rest @ ..] | [rest @ .., word] if count(word).is_some() => {
                part.count = count(word);
                rest
            }
            [times, amount, rest @ ..] | [rest @ .., times, amount] | [rest @ .., amount, times]
                if is_times(times) && copies(amount).is_some() =>
            {
                part.count = copies(amount);
                rest
            }
            [amount, unit, rest @ ..] | [rest @ .., amount, unit] | [rest @ .., unit, amount]
                if number(amount).is_some() && is_points(unit) =>
            {
                part.cost = number(amount);
                rest
            }
            [word, rest @ ..] | [rest @ .., word] if priced(word).is_some() => {
                part.cost = priced(word);
                rest
            }
            [word, rest @ ..] if part.leading.is_none() && number(word).is_some() => {
                part.leading = number(word);
                rest
            }
            [word, rest @ ..] | [rest @ .., word] if number(word).is_some() => {
                part.cost = number(word);
                rest
            }
            _ => break,
        };
    }
    part.name = words.join(" ");
}
