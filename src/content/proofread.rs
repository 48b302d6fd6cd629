//! Reading on past unknown words in a RON file, so that one run reports them all.

use super::files;
use crate::base::names::nearest;
use ron::error::{Position, SpannedError};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::ops::Range;

/// Each fault costs another reading of the file.
const MAX_FAULTS: usize = 30;

pub struct Proof<T> {
    /// What the file would hold with its unknown words mended. With faults, it is only fit for further checks.
    pub mended: Option<T>,
    pub faults: Vec<String>,
}

struct Mend {
    span: Range<usize>,
    with: &'static str,
    /// Up to here, an error of another kind may come from a wrong guess.
    doubtful_until: usize,
}

pub fn proofread<T: DeserializeOwned>(source: &str) -> Proof<T> {
    let (mut text, mut faults, mut doubtful_until) = (source.to_string(), Vec::new(), 0);
    while faults.len() < MAX_FAULTS {
        let mut error = match files::parse_raw(&text) {
            Ok(data) => return Proof { mended: Some(data), faults },
            Err(error) => error,
        };
        let (start, end) = (offset(&text, error.span.start), offset(&text, error.span.end));
        let mend = mend(&error, &text, end);
        if mend.is_none() && end < doubtful_until {
            break;
        }
        // Every mend lies before this error, so the two texts agree from here to their ends.
        let in_source = |offset: usize| position(source, source.len().saturating_sub(text.len() - offset));
        (error.span.start, error.span.end) = (in_source(start), in_source(end));
        let guess = mend.as_ref().map(|mend| mend.with).filter(|guess| !guess.is_empty());
        let advice = guess.map(|guess| format!(". Did you mean `{guess}`?")).unwrap_or_default();
        faults.push(files::describe(&error, source) + &advice);
        let Some(mend) = mend else { break };
        doubtful_until = (mend.doubtful_until + mend.with.len()).saturating_sub(mend.span.len());
        text.replace_range(mend.span, mend.with);
    }
    Proof { mended: None, faults }
}

/// Takes an unknown word for the nearest known one. A field that is like none is left out.
fn mend(error: &SpannedError, text: &str, end: usize) -> Option<Mend> {
    let (found, expected, is_field) = match &error.code {
        ron::Error::NoSuchStructField { found, expected, .. } => (found, expected, true),
        ron::Error::NoSuchEnumVariant { found, expected, .. } => (found, expected, false),
        _ => return None,
    };
    let start = text[..end].strip_suffix(found.as_str())?.len();
    let value = if is_field { text[end..].trim_start().strip_prefix(':')? } else { &text[start..] };
    let rest = after_value(value);
    let value_end = text.len() - rest.unwrap_or(value).len();
    match nearest(found, expected.iter().copied()).first() {
        Some(guess) => Some(Mend { span: start..end, with: guess, doubtful_until: value_end + 1 }),
        None if is_field => {
            let rest = rest?.trim_start();
            let field_end = text.len() - rest.strip_prefix(',').unwrap_or(rest).len();
            Some(Mend { span: start..field_end, with: "", doubtful_until: 0 })
        }
        None => None,
    }
}

fn after_value(text: &str) -> Option<&str> {
    let mut reader = ron::Deserializer::from_str(text).ok()?;
    IgnoredAny::deserialize(&mut reader).ok()?;
    Some(&text[text.len() - reader.remainder().len()..])
}

fn offset(text: &str, place: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(place.line.saturating_sub(1)).map(str::len).sum();
    let before = text[line_start..].chars().take(place.col.saturating_sub(1));
    line_start + before.map(char::len_utf8).sum::<usize>()
}

fn position(text: &str, offset: usize) -> Position {
    let before = &text[..text.floor_char_boundary(offset)];
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    Position { line: before.matches('\n').count() + 1, col: last_line.chars().count() + 1 }
}
