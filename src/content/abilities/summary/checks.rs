//! Checks and counts in words.

use super::figures::{Word, doing, figure_text, owning, who_text, word};
use super::skirmish::{party_doing, party_owning};
use crate::base::text::{capitalised, joined, listed, only_if, spaced, title_case};
use crate::content::abilities::{Check, Count, Fit, Party, Who};

pub fn checks_text<'a>(checks: impl IntoIterator<Item = &'a Check>) -> String {
    let checks: Vec<&Check> = checks.into_iter().collect();
    let text = |check: &&Check| match check_text(check, true) {
        text if matches!(check, Check::Any(_)) && checks.len() > 1 => format!("[{text}]"),
        text => text,
    };
    joined(checks.iter().map(text), " and ")
}

pub(super) fn check_text(check: &Check, holds: bool) -> String {
    let not = only_if(!holds, "not ");
    let either = |yes: String, no: String| if holds { yes } else { no };
    match check {
        Check::Is(who, Fit::Not(inner)) if !matches!(**inner, Fit::Keyword(_) | Fit::Ready) => {
            check_text(&Check::Is(who.clone(), (**inner).clone()), !holds)
        }
        Check::Is(who, fit @ (Fit::Attacked | Fit::Rested)) => {
            let (have, done) = (
                if *who == Who::You { "have" } else { "has" },
                if *fit == Fit::Rested { "rested" } else { "attacked" },
            );
            format!("{} {have} {not}{done} this activation", who_text(who))
        }
        Check::Is(who, fit) => {
            let state = match word(fit) {
                Word::Noun(text) if matches!(fit, Fit::Card(_)) => text,
                Word::Noun(text) if *fit == Fit::LeastDamaged => format!("the {text}"),
                Word::Noun(text) => {
                    format!("a{} {text}", only_if(text.starts_with(['o', 'A', 'E', 'I', 'O']), "n"))
                }
                Word::Before(text) | Word::After(text) => text,
            };
            format!("{} {} {not}{state}", who_text(who), if *who == Who::You { "are" } else { "is" })
        }
        Check::Exists(fits) => {
            format!("{} {} is on the map", if holds { "any" } else { "no" }, figure_text(fits))
        }
        Check::Within(1) => format!("{not}at range 1"),
        Check::Within(range) => format!("{not}within range {range}"),
        Check::Beyond(range) => format!("{not}at range {range}+"),
        Check::Melee => format!("{not}melee"),
        Check::Ranged => format!("{not}ranged"),
        Check::Weapon(name) => format!("{not}with a {name}"),
        Check::HasReach => format!("the weapon {} Reach", if holds { "has" } else { "lacks" }),
        Check::Used(name) => format!("{not}using {}", title_case(name)),
        Check::Spent(who, tokens) => {
            let kind = if tokens.is_empty() { "power".into() } else { listed(tokens, "or") };
            format!("{} spent {} {kind} token", who_text(who), if holds { "a" } else { "no" })
        }
        Check::Lethal => format!("the damage would {not}defeat the target"),
        Check::Missed => format!("the attack {}", if holds { "missed" } else { "hit" }),
        Check::AtLeast(Count::Suffered, 1) if !holds => "the target suffered no damage".into(),
        Check::AtLeast(Count::Counters, least) => {
            format!("this card has {}{least}{} counters", only_if(!holds, "under "), only_if(holds, "+"))
        }
        Check::AtLeast(Count::ActivationTokens(who), least) => {
            format!("{} {}{least} times a round", doing(who, "activate"), only_if(!holds, "under "))
        }
        Check::AtLeast(Count::Round, least) if holds => format!("it is round {least} or later"),
        Check::AtLeast(Count::Round, least) => format!("it is before round {least}"),
        Check::AtLeast(Count::CardsMoved, 1) => format!("{} card moved", if holds { "a" } else { "no" }),
        Check::AtLeast(Count::CardCost, least) if holds => format!("the card costs {least} or more"),
        Check::AtLeast(Count::CardCost, least) => format!("the card costs under {least}"),
        Check::NoLess(first, second) => {
            let relation = if holds { "at least" } else { "below" };
            format!("{} is {relation} {}", number_text(first), number_text(second))
        }
        Check::AtLeast(
            count @ (Count::Sum(_) | Count::Tally(..) | Count::Amount | Count::Vps(_) | Count::Hand(_)),
            least,
        ) => check_text(&Check::NoLess(count.clone(), Count::Number(*least)), holds),
        Check::HasInitiative => format!("you {} the initiative", if holds { "have" } else { "lack" }),
        Check::ArmyIs(affiliation) => format!("your army is {not}{}", capitalised(affiliation)),
        Check::Fields(party, id) => {
            format!("{} {}", party_doing(*party, if holds { "field" } else { "lack" }), title_case(id))
        }
        Check::AtLeast(count, least) => {
            either(format!("{least}+ {}", count_text(count)), format!("under {least} {}", count_text(count)))
        }
        Check::Tests(attribute) => format!("it is {not}a test of {}", capitalised(attribute)),
        Check::Table(text) | Check::Board(text, _) => either(text.clone(), format!("not ({text})")),
        Check::Not(inner) => check_text(inner, !holds),
        Check::Any(checks) => {
            joined(checks.iter().map(|check| check_text(check, holds)), if holds { " or " } else { " and " })
        }
    }
}

pub(super) fn count_text(count: &Count) -> String {
    match count {
        Count::RolledDamage => "damage rolled".into(),
        Count::RolledSurges => "surge rolled".into(),
        Count::Dealt => "damage in the result".into(),
        Count::Suffered => "damage suffered by the target".into(),
        Count::Strain(who) => format!("strain on {}", who_text(who)),
        Count::Endurance(who) => format!("point of {} Endurance", owning(who)),
        Count::HealthLeft(who) => format!("Health left on {}", who_text(who)),
        Count::ActivationTokens(who) => format!("activation token on {}", who_text(who)),
        Count::Counters => "counter on this card".into(),
        Count::Speed(who) => format!("point of {} Speed", owning(who)),
        Count::Controls(name) => format!("{name} that you control"),
        Count::Asked(text, most) | Count::Board(text, most, _) => {
            format!("{text}{}", only_if(*most < 9, format!(" (at most {most})")))
        }
        Count::AtMost(most, inner) => format!("{} (at most {most})", count_text(inner)),
        Count::Number(number) => format!("each of {number}"),
        Count::Sum(parts) => joined(parts.iter().map(count_text), " and per "),
        Count::Least(parts) => joined(parts.iter().map(count_text), ", at most one for each "),
        Count::Half(inner) => format!("2 {} (rounded up)", count_text(inner)),
        Count::Steps(inner, steps) => format!("{} (in steps of {})", count_text(inner), joined(steps, ", ")),
        Count::RolledAccuracy => "Accuracy rolled".into(),
        Count::Damage(who) => format!("damage on {}", who_text(who)),
        Count::FigureCost(who) => format!("point of {} figure cost", owning(who)),
        Count::Dice(who) => format!("die in {} attack", owning(who)),
        Count::Conditions(who) => format!("condition on {}", who_text(who)),
        Count::Markers(who, marker) => format!("{marker} token on {}", who_text(who)),
        Count::Figures(fits) => figure_text(fits),
        Count::Groups(fits) => format!("{} group", figure_text(fits)),
        Count::Amount => "point suffered".into(),
        Count::Round => "round so far".into(),
        Count::Vps(party) => format!("of {} VPs", party_owning(*party)),
        Count::Tally(party, name) => format!("of {}", tally_text(*party, name)),
        Count::Hand(party) => format!("card in {} hand", party_owning(*party)),
        Count::Discarded(tag) => format!("{tag} card in your discards"),
        Count::CardsMoved => "card moved".into(),
        Count::CardCost => "point of the card's cost".into(),
    }
}

pub(super) fn tally_text(party: Party, name: &str) -> String {
    format!("{} {name}", if party == Party::Table { "the".into() } else { party_owning(party) })
}

/// A count as a number of its own, to be compared with another.
pub(super) fn number_text(count: &Count) -> String {
    match count {
        Count::Number(number) => number.to_string(),
        Count::Sum(parts) => joined(parts.iter().map(number_text), " + "),
        Count::Vps(party) => format!("{} score", party_owning(*party)),
        Count::Hand(party) => format!("{} hand size", party_owning(*party)),
        Count::Tally(party, name) => tally_text(*party, name),
        Count::CardCost => "the card's cost".into(),
        Count::Round => "the round".into(),
        Count::Amount => "the amount".into(),
        Count::Half(inner) => format!("half of {}, rounded up", number_text(inner)),
        Count::Steps(inner, steps) => format!("{}, by {}", joined(steps, "/"), number_text(inner)),
        Count::Markers(who, marker) => format!("{} tokens on {}", spaced(marker), who_text(who)),
        count => format!("1 per {}", count_text(count)),
    }
}
