//! Matching what a player typed to one of a set of names.

use super::text::{listed, slug};
use super::{Refusal, Ruling};
use std::fmt::Display;

/// An enum whose variants are typed as words. `keywords!` implements it.
pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Each word, with what it stands for.
    fn meanings() -> Vec<(&'static str, Self)> {
        Self::ALL.iter().map(|keyword| (keyword.word(), *keyword)).collect()
    }

    fn parse(typed: &str, what: &str) -> Ruling<Self> {
        Self::parse_among(typed, what, Self::ALL)
    }

    fn parse_among(typed: &str, what: &str, allowed: &[Self]) -> Ruling<Self> {
        resolve(typed, what, allowed.iter().map(|keyword| (keyword.word(), *keyword)))
    }
}

/// How well typed text fits a name. Only the best fit present counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// `kayn-somos` for `kayn-somos.1`.
    Stem,
    Prefix,
    /// `storm.1a` for `stormtrooper.1a`, with as many words as the name has.
    EveryWord,
    /// `officer` for `imperial-officer.1`.
    SomeWords,
}

fn fit(typed: &str, name: &str) -> Option<Fit> {
    let (stem, number) = name.split_once('.').unwrap_or((name, ""));
    if name == typed {
        return Some(Fit::Exact);
    } else if stem == typed {
        return Some(Fit::Stem);
    } else if name.starts_with(typed) {
        return Some(Fit::Prefix);
    }
    let (typed_stem, typed_number) = typed.split_once('.').unwrap_or((typed, ""));
    let mut words = stem.split('-');
    let in_order = typed_stem.split('-').all(|part| words.any(|word| word.starts_with(part)));
    let every_word = !typed_number.is_empty() && typed_stem.split('-').count() == stem.split('-').count();
    (in_order && number.starts_with(typed_number)).then_some(if every_word {
        Fit::EveryWord
    } else {
        Fit::SomeWords
    })
}

/// Finds the one candidate that `typed` names or abbreviates, ignoring case. `what` is a singular noun.
pub fn resolve<N: AsRef<str>, T>(
    typed: &str,
    what: &str,
    candidates: impl IntoIterator<Item = (N, T)>,
) -> Ruling<T> {
    let wanted = typed.split('.').map(slug).collect::<Vec<_>>().join(".");
    let mut candidates: Vec<(N, T)> = candidates.into_iter().collect();
    let fits: Vec<Option<Fit>> = candidates
        .iter()
        .map(|(name, _)| fit(&wanted, name.as_ref()).filter(|_| !wanted.is_empty()))
        .collect();
    let mut names: Vec<&str> = candidates.iter().map(|(name, _)| name.as_ref()).collect();
    let Some(best) = fits.iter().flatten().min().copied() else {
        return Refusal::input(unknown(typed, what, &names));
    };
    let mut best_fits = fits.iter().map(|fit| *fit == Some(best));
    names.retain(|_| best_fits.next() == Some(true));
    names.sort_unstable();
    names.dedup();
    match fits.iter().position(|fit| *fit == Some(best)) {
        Some(index) if names.len() == 1 => Ok(candidates.swap_remove(index).1),
        _ => {
            let more = if names.len() > 6 { ", among others" } else { "" };
            Refusal::input(format!(
                "\"{typed}\" could be {}{more}. Type more of it.",
                listed(names.iter().take(6), "or")
            ))
        }
    }
}

/// Says that a name is unknown, and what might have been meant.
pub fn unknown(typed: &str, what: &str, names: &[&str]) -> String {
    if typed.starts_with('#') && typed.contains(',') {
        // The dashboard has put ids for a list of labels, and its player never saw those.
        return format!("That command takes one {what} at a time.");
    }
    let near = nearest(typed, names.iter().copied());
    let mut all = names.to_vec();
    all.dedup();
    let hint = if !near.is_empty() {
        did_you_mean(&near)
    } else if (1..=12).contains(&all.len()) {
        format!(" Choose {}.", listed(all, "or"))
    } else {
        String::new()
    };
    format!("There is no {what} \"{}\".{hint}", typed.chars().take(60).collect::<String>())
}

/// A question that starts with a space, to follow a sentence. Empty if there is nothing to suggest.
pub fn did_you_mean(near: &[impl Display]) -> String {
    if near.is_empty() { String::new() } else { format!(" Did you mean {}?", listed(near, "or")) }
}

/// Up to three names that resemble `typed`, closest first.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = slug(typed).chars().take(60).collect();
    let mut scored: Vec<(f64, &str)> = names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &slug(name)), name))
        .filter(|(score, _)| *score > 0.78)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(typed: &str) -> Result<&'static str, String> {
        let names =
            ["officer.1", "officer-elite.1", "trooper.1a", "trooper.1b", "trooper-elite.1a", "jyn-odan"];
        resolve(typed, "figure", names.map(|name| (name, name))).map_err(|refusal| refusal.to_string())
    }

    #[test]
    fn abbreviations_resolve_when_unambiguous() {
        assert_eq!(find("OFFICER"), Ok("officer.1"));
        assert_eq!(find("tr.1a"), Ok("trooper.1a"));
        assert_eq!(find("tr-e.1a"), Ok("trooper-elite.1a"));
        assert_eq!(find("odan"), Ok("jyn-odan"));
        assert_eq!(find("Jyn Odan"), Ok("jyn-odan"));
    }

    #[test]
    fn other_names_are_refused_with_suggestions() {
        assert!(find("trooper.1").unwrap_err().contains("trooper.1a or trooper.1b"));
        assert!(find("jin-odan").unwrap_err().contains("Did you mean jyn-odan?"));
        assert!(find("?").unwrap_err().starts_with("There is no figure"));
    }
}
