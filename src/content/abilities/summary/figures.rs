//! Figures in words: what they must be, and who is meant.

use crate::base::text::{capitalised, listed, only_if, title_case};
use crate::content::abilities::{Fit, Who};

/// `at-st-elite` as `elite AT-ST`.
pub(super) fn card_text(id: &str) -> String {
    match id.strip_suffix("-elite") {
        Some(regular) => format!("elite {}", card_text(regular)),
        None if id.split('-').all(|part| part.len() <= 2) => id.to_uppercase(),
        None => title_case(id),
    }
}

/// What stands before a noun, is the noun, or follows it.
pub(super) enum Word {
    Before(String),
    Noun(String),
    After(String),
}

pub(super) fn word(fit: &Fit) -> Word {
    let (before, after) = (|text: &str| Word::Before(text.into()), |text: &str| Word::After(text.into()));
    match fit {
        Fit::Friendly => before("friendly"),
        Fit::Hostile => before("hostile"),
        Fit::Other => before("other"),
        Fit::Third => before("further"),
        Fit::Unique => before("unique"),
        Fit::Elite => before("elite"),
        Fit::Wounded => before("wounded"),
        Fit::Defeated => before("defeated"),
        Fit::Activating => before("activating"),
        Fit::Has(condition) => Word::Before(capitalised(condition)),
        Fit::Affiliation(affiliation) => Word::Before(capitalised(affiliation)),
        Fit::Hero => Word::Noun("hero".into()),
        Fit::Object => Word::Noun("object".into()),
        Fit::Trait(name) => Word::Noun(name.clone()),
        Fit::Card(id) => Word::Noun(card_text(id)),
        Fit::SameGroup => after("of the same group"),
        Fit::HasHarmful => after("under a harmful condition"),
        Fit::Holds(token) => Word::After(format!("holding a {token} token")),
        Fit::Marked(marker) => Word::After(format!(
            "holding a{} {marker} token",
            only_if(marker.starts_with(['a', 'e', 'i', 'o']), "n")
        )),
        Fit::Damaged(damage) => Word::After(format!("at {damage}+ damage")),
        Fit::Strained(strain) => Word::After(format!("at {strain}+ strain")),
        Fit::CanStrain => after("below full strain"),
        Fit::CostsAtMost(cost) => Word::After(format!("of figure cost {cost} or less")),
        Fit::RangedAttack => after("armed for range"),
        Fit::HasAttachment => after("in a group with an attachment"),
        Fit::Single => after("from a one-figure card"),
        Fit::Depleted => after("in a group that is short of figures"),
        Fit::LeastDamaged => Word::Noun("least damaged healthy hero".into()),
        Fit::Activated => after("already activated this round"),
        Fit::Attacked => after("past an attack this activation"),
        Fit::Rested => after("rested this activation"),
        Fit::Keyword(name) => Word::Before(name.clone()),
        Fit::Ready => before("ready"),
        Fit::GroupCostsAtMost(cost) => Word::After(format!("on a card of cost {cost} or less")),
        Fit::PairCostsAtMost(cost) => Word::After(format!("(both cards costing {cost} or less in all)")),
        Fit::SameName => after("of the same name"),
        Fit::Cheaper => after("of lower figure cost than you"),
        Fit::Costliest => after("of its side's top figure cost"),
        Fit::Owned(party) => Word::After(format!("belonging to {party}")),
        // The words of their `Choose` or `Board` say these.
        Fit::Within(..)
        | Fit::Beside(_)
        | Fit::SeenBy(_)
        | Fit::Sees(_)
        | Fit::Near(..)
        | Fit::Exterior
        | Fit::Unsure => after("in place"),
        Fit::Not(inner) if **inner == Fit::Ready => before("exhausted"),
        Fit::Not(inner) if **inner == Fit::Keyword("Large".into()) => before("small"),
        Fit::Not(inner) if **inner == Fit::Wounded => before("healthy"),
        Fit::Not(inner) if **inner == Fit::Activated => after("yet to activate this round"),
        Fit::Not(inner) => match word(inner) {
            Word::Before(text) | Word::Noun(text) => Word::Before(format!("non-{text}")),
            Word::After(text) => Word::After(format!("not {text}")),
        },
        Fit::Any(fits) => {
            let words: Vec<Word> = fits.iter().map(word).collect();
            let is_noun = words.iter().all(|word| matches!(word, Word::Noun(_)));
            let text = listed(
                words.iter().map(|(Word::Before(text) | Word::Noun(text) | Word::After(text))| text),
                "or",
            );
            if is_noun { Word::Noun(text) } else { Word::After(format!("({text})")) }
        }
    }
}

/// `other friendly Trooper at 2+ damage`.
pub(super) fn figure_text(fits: &[Fit]) -> String {
    figures_text(fits, false)
}

pub(super) fn figures_text(fits: &[Fit], is_plural: bool) -> String {
    let (mut before, mut nouns, mut after) = (Vec::new(), Vec::new(), Vec::new());
    for word in fits.iter().filter(|fit| !fit.needs_a_board()).map(word) {
        match word {
            Word::Before(text) => before.push(text),
            Word::Noun(text) => nouns.push(text),
            Word::After(text) => after.push(text),
        }
    }
    nouns.extend(nouns.is_empty().then(|| "figure".into()));
    before.sort_by_key(|word| word != "other" && word != "further");
    if let Some(noun) = nouns.last_mut().filter(|_| is_plural) {
        *noun += if noun == "hero" {
            "es"
        } else if noun.ends_with('s') {
            ""
        } else {
            "s"
        };
    }
    [before, nouns, after].concat().join(" ")
}

pub(super) fn who_text(who: &Who) -> String {
    match who {
        Who::You => "you".into(),
        Who::That => "that figure".into(),
        Who::Group => "each of that group".into(),
        Who::Attacker => "the attacker".into(),
        Who::Defender => "the target".into(),
        Who::Chosen => "it".into(),
        Who::GroupOf(who) => format!("each of {} group", owning(who)),
        Who::Cause => "whoever did it".into(),
        Who::Every(fits) if matches!(fits[..], [Fit::Card(_)]) => figure_text(fits),
        Who::Every(fits) => format!("each {}", figure_text(fits)),
    }
}

pub(super) fn owning(who: &Who) -> String {
    match who {
        Who::You => "your".into(),
        Who::Chosen => "its".into(),
        Who::Group => "that".into(),
        Who::GroupOf(who) => owning(who),
        who => format!("{}'s", who_text(who)),
    }
}

/// `you suffer`, `it suffers`.
pub(super) fn doing(who: &Who, verb: &str) -> String {
    format!("{} {verb}{}", who_text(who), only_if(*who != Who::You, "s"))
}
