//! An ability in words. They are made from its data, so that the two cannot drift apart.

use super::skirmish_words::{party_doing, party_owning, pile_text};
use super::{
    AbilityKind, CardAbility, CardText, Check, Cost, Count, Dice, Does, Fit, Limit, Moment, Party, Who,
    Whose, Wielding,
};
use crate::base::text::{capitalised, counted, joined, listed, only_if, slug, spaced, title_case};
use crate::content::cards::{Bonus, Surge};
use crate::content::script::{Amount, Effect};

impl CardText {
    pub fn summary_of(&self, ability: &CardAbility) -> String {
        ability.summary(self.is_a_sides() || self.deck == super::Deck::Mission)
            + &only_if(self.unchecked, " (unchecked)")
    }

    /// What it costs and does, for when its moment and its conditions go without saying.
    pub fn outcome_of(&self, ability: &CardAbility) -> String {
        let cost = bracketed(&ability.cost);
        format!("{}{cost}{}", effects_text(&ability.does), only_if(self.unchecked, " (unchecked)"))
    }

    /// What is left to say of it once it is on offer. `unknown` holds the checks that only the table can make.
    pub fn offer_of<'a>(&self, ability: &CardAbility, unknown: impl Iterator<Item = &'a Check>) -> String {
        let checks = checks_text(unknown);
        let text = only_if(!checks.is_empty(), format!("if {checks}: ")) + &effects_text(&ability.does);
        let sequels = self.sequels_of(ability).map(|sequel| {
            let checks = checks_text(sequel.only_if.iter().filter(|check| !matches!(check, Check::Used(_))));
            let checks = only_if(!checks.is_empty(), format!(", if {checks}"));
            format!(" Afterwards{checks}: {}.", effects_text(&sequel.does))
        });
        format!("{}.{}{}", capitalised(text), joined(sequels, ""), only_if(self.unchecked, " (unchecked)"))
    }

    /// What the same card does by itself after an attack in which `ability` was used.
    pub fn sequels_of(&self, ability: &CardAbility) -> impl Iterator<Item = &CardAbility> {
        let used = Check::Used(slug(self.name_of(ability)));
        self.abilities.iter().filter(move |sequel| {
            matches!(sequel.when[..], [Moment::AfterAttacking | Moment::AfterDefending])
                && sequel.kind() == AbilityKind::Automatic
                && sequel.only_if.contains(&used)
        })
    }

    /// All of its abilities in a row.
    pub fn summary(&self) -> String {
        joined(self.abilities.iter().map(|ability| self.summary_of(ability)), " ")
    }
}

impl CardAbility {
    /// A card that a whole side holds has no figure of its own to be told from its friends.
    fn summary(&self, is_a_sides: bool) -> String {
        let whose = match self.whose {
            Whose::Yours => "",
            Whose::Friend | Whose::OtherFriend if is_a_sides => "a friend",
            whose => crate::base::names::Keyword::word(whose),
        };
        let mut lead = vec![joined(self.when.iter().map(|moment| moment_text(moment, whose)), " or ")];
        lead.push(only_if(self.when.is_empty() && !whose.is_empty(), format!("for {whose}")));
        lead.push(only_if(self.shared, "as its own ability"));
        lead.push(only_if(!self.only_if.is_empty(), format!("if {}", checks_text(&self.only_if))));
        lead.retain(|part| !part.is_empty());
        let cost = bracketed(&self.cost);
        let lead = format!("{}{cost}{}", lead.join(", "), only_if(self.may, ", optionally"));
        let lead = lead.trim_start_matches([' ', ',']);
        let limit = self.limit.map(limit_text).unwrap_or_default();
        let colon = only_if(!lead.is_empty(), ": ");
        let (mut lead, mut effects) = (lead.to_string(), effects_text(&self.does));
        if self.when == [Moment::Testing] {
            effects = effects.replace("attack di", "di");
        } else if self.when == [Moment::AfterDefending] && self.whose == Whose::Yours {
            lead = lead
                .replace("damage suffered by the target", "damage was suffered")
                .replace("the target suffered", "you suffered");
        }
        capitalised(format!("{lead}{colon}{effects}{limit}."))
    }
}

fn bracketed(costs: &[Cost]) -> String {
    let text = costs_text(costs);
    only_if(!text.is_empty(), format!(" ({text})"))
}

fn limit_text(limit: Limit) -> String {
    let (times, span) = match limit {
        Limit::Attack(times) => (times, "an attack"),
        Limit::Activation(times) => (times, "an activation"),
        Limit::Round(times) => (times, "a round"),
        Limit::Mission(times) => (times, "a mission"),
    };
    match times {
        1 => format!("; once {span}"),
        9.. => format!("; any number of times {span}"),
        _ => format!("; {times} times {span}"),
    }
}

/// `whose` is empty for the holder's own moment.
fn moment_text(moment: &Moment, whose: &str) -> String {
    let either =
        |own: &str, others: &str| if whose.is_empty() { own.into() } else { others.replace('_', whose) };
    match moment {
        Moment::Declaring => either("declaring an attack", "as _ declares an attack"),
        Moment::Attacking => either("attacking", "while _ attacks"),
        Moment::AfterAttacking => either("after attacking", "after _ attacks"),
        Moment::Targeted => either("when targeted", "when _ is targeted"),
        Moment::Defending => either("defending", "while _ defends"),
        Moment::AfterDefending => either("after defending", "after _ is attacked"),
        Moment::Testing => either("in a test", "while _ tests"),
        Moment::ActivationStart => either("as your activation starts", "as _ starts activating"),
        Moment::Activation => either("in your activation", "while _ activates"),
        Moment::ActivationEnd => either("as your activation ends", "as _ finishes activating"),
        Moment::RoundStart => "as a round starts".into(),
        Moment::StatusPhase => "as the Status Phase starts".into(),
        Moment::RoundEnd => "as a round ends".into(),
        Moment::MissionStart => "as a mission starts".into(),
        Moment::MissionEnd => "as a mission ends".into(),
        Moment::Upgrade => "between missions".into(),
        Moment::Deploying => "paying for a group".into(),
        Moment::Deployed => either("when deployed", "when _ is deployed"),
        Moment::Defeated => either("when defeated", "when _ is defeated"),
        Moment::GroupDefeated => either("when your group is wiped out", "when the group of _ is wiped out"),
        Moment::Rested => either("after resting", "after _ rests"),
        Moment::CrateClaimed => either("claiming a crate", "when _ claims a crate"),
        Moment::Becomes(condition) => either("on becoming ", "when _ becomes ") + &capitalised(condition),
        Moment::Gained => "when drawn".into(),
        Moment::AfterUsing(name) => either("after ", "after _ uses ") + &title_case(name),
        Moment::AnyTime => "at any time".into(),
        Moment::Setup => "before deployment".into(),
        Moment::Scoring => "before a round is scored".into(),
        Moment::CardPlayed => either("when you play a card", "when _ plays a card"),
        Moment::Damaged => either("after suffering damage", "after _ suffers damage"),
        Moment::Strained => either("suffering strain", "when _ suffers strain"),
        Moment::Destroyed => "when an object is destroyed".into(),
        Moment::Revealed(marker) => either("when your", "when _'s") + &format!(" {marker} group falls"),
    }
}

pub fn costs_text(costs: &[Cost]) -> String {
    let text = |cost: &Cost| match cost {
        Cost::Actions(actions) => counted(actions, "action"),
        Cost::Strain(strain) => format!("{strain} strain"),
        Cost::Damage(damage) => format!("suffer {damage} damage"),
        Cost::Threat(threat) => format!("{threat} threat"),
        Cost::Surges(surges) => counted(surges, "surge"),
        Cost::Exhaust => "exhaust".into(),
        Cost::Deplete => "deplete".into(),
        Cost::Discard => "discard".into(),
        Cost::ExhaustMeleeWeapon => "exhaust a melee weapon".into(),
        Cost::Token(token) => format!("1 {token} token"),
        Cost::Style(style) => format!("{style} style"),
        Cost::Counters(counters) => counted(counters, "counter"),
        Cost::Marker(marker) => format!("1 {marker} token"),
        Cost::Condition(condition) => format!("lose {}", capitalised(condition)),
        Cost::Table(text) => format!("by hand: {text}"),
        Cost::Vps(vps) => counted(vps, "VP"),
        Cost::CommandCard => "discard a Command card".into(),
        Cost::Play => String::new(),
    };
    let (by_hand, paid): (Vec<&Cost>, Vec<&Cost>) =
        costs.iter().filter(|cost| **cost != Cost::Play).partition(|cost| matches!(cost, Cost::Table(_)));
    joined(paid.into_iter().chain(by_hand).map(text), ", ")
}

/// `at-st-elite` as `elite AT-ST`.
fn card_text(id: &str) -> String {
    match id.strip_suffix("-elite") {
        Some(regular) => format!("elite {}", card_text(regular)),
        None if id.split('-').all(|part| part.len() <= 2) => id.to_uppercase(),
        None => title_case(id),
    }
}

/// What stands before a noun, is the noun, or follows it.
enum Word {
    Before(String),
    Noun(String),
    After(String),
}

fn word(fit: &Fit) -> Word {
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
fn figure_text(fits: &[Fit]) -> String {
    figures_text(fits, false)
}

fn figures_text(fits: &[Fit], is_plural: bool) -> String {
    let (mut before, mut nouns, mut after) = (Vec::new(), Vec::new(), Vec::new());
    for word in fits.iter().map(word) {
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

fn who_text(who: &Who) -> String {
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

fn owning(who: &Who) -> String {
    match who {
        Who::You => "your".into(),
        Who::Chosen => "its".into(),
        Who::Group => "that".into(),
        Who::GroupOf(who) => owning(who),
        who => format!("{}'s", who_text(who)),
    }
}

/// `you suffer`, `it suffers`.
fn doing(who: &Who, verb: &str) -> String {
    format!("{} {verb}{}", who_text(who), only_if(*who != Who::You, "s"))
}

pub fn checks_text<'a>(checks: impl IntoIterator<Item = &'a Check>) -> String {
    let checks: Vec<&Check> = checks.into_iter().collect();
    let text = |check: &&Check| match check_text(check, true) {
        text if matches!(check, Check::Any(_)) && checks.len() > 1 => format!("[{text}]"),
        text => text,
    };
    joined(checks.iter().map(text), " and ")
}

fn check_text(check: &Check, holds: bool) -> String {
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
        Check::Table(text) => either(text.clone(), format!("not ({text})")),
        Check::Not(inner) => check_text(inner, !holds),
        Check::Any(checks) => {
            joined(checks.iter().map(|check| check_text(check, holds)), if holds { " or " } else { " and " })
        }
    }
}

fn count_text(count: &Count) -> String {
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
        Count::Asked(text, most) => format!("{text}{}", only_if(*most < 9, format!(" (at most {most})"))),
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

fn tally_text(party: Party, name: &str) -> String {
    format!("{} {name}", if party == Party::Table { "the".into() } else { party_owning(party) })
}

/// A count as a number of its own, to be compared with another.
fn number_text(count: &Count) -> String {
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

fn given_text(abilities: &[CardAbility], is_a_sides: bool) -> String {
    joined(abilities.iter().map(|ability| ability.summary(is_a_sides)), " ")
}

pub fn effects_text(effects: &[Does]) -> String {
    if effects.is_empty() {
        return "nothing".into();
    }
    let runs: Vec<&[Does]> = effects.chunk_by(|a, b| a == b && !a.is_frame()).collect();
    // Brackets show where a choice or a condition starts and stops.
    let text = |(run, place): (&[Does], usize)| match effect_text(&run[0]) {
        text if matches!(run[0], Does::Either(_)) && effects.len() > 1 => format!("[{text}]"),
        text if run[0].is_frame() && !matches!(run[0], Does::Times(..)) && place < runs.len() => {
            format!("[{text}]")
        }
        text if run.len() > 1 => format!("{text} ({} times)", run.len()),
        text => text,
    };
    joined(runs.iter().copied().zip(1..).map(text), ", ")
}

fn bonus_text(bonus: &Bonus) -> String {
    Some(joined(bonus.phrases(), ", ")).filter(|text| !text.is_empty()).unwrap_or("nothing".into())
}

fn dice_text(dice: Dice, count: i32) -> String {
    match count {
        1 => format!("1 {dice} die"),
        9.. => format!("any {dice} dice"),
        _ => format!("up to {count} {dice} dice"),
    }
}

fn attack_text(by: &Who, using: Wielding, dice: &str, like: Option<&Who>, with: &[Does]) -> String {
    let weapon = match (using, like) {
        (_, Some(like)) => format!(" with the dice and type of {}", who_text(like)),
        (Wielding::Any, _) => String::new(),
        (Wielding::This, _) => " with this weapon".into(),
        (kind, _) if dice.is_empty() => format!(" with a {kind} weapon"),
        (kind, _) => format!(", {kind},"),
    };
    let dice = only_if(!dice.is_empty(), format!(" on {dice}"));
    let with = only_if(!with.is_empty(), format!(" ({})", effects_text(with)));
    format!("{}{weapon}{dice}{with}", doing(by, "attack"))
}

fn script_text(effect: &Effect) -> String {
    match effect {
        Effect::Threat(Amount::ThreatLevel(1)) => "threat rises by the threat level".into(),
        Effect::OptionalDeployment => "an optional deployment".into(),
        Effect::Deploy { card, .. } => format!("deploy {} at no cost", card_text(card)),
        Effect::Object { name, .. } => format!("place the object {name}"),
        Effect::Say(text) | Effect::Rule(text) => text.clone(),
        _ => "a mission effect".into(),
    }
}

fn effect_text(does: &Does) -> String {
    let otherwise = |effects: &[Does], lead: &str| {
        only_if(!effects.is_empty(), format!("; {lead} {}", effects_text(effects)))
    };
    match does {
        Does::Add(bonus) => bonus_text(bonus),
        Does::LoseSurge(gives) => format!("no surge for [{}]", bonus_text(gives)),
        Does::Surge(cost, gives) => {
            format!(
                "surge for [{}]",
                Surge { cost: *cost, gives: gives.clone(), ..Surge::default() }.describe()
            )
        }
        Does::SurgesOf(who, kind) => {
            format!("use {} {}surge abilities", owning(who), only_if(!kind.is_empty(), format!("{kind}s' ")))
        }
        Does::SurgesTwice => "each surge ability can be used twice".into(),
        Does::AddDie(die) => die.map_or("add any attack die".into(), |die| format!("add a {die} die")),
        Does::RemoveDie(dice) => format!("remove {}", dice_text(*dice, 1)),
        Does::RemoveDice(dice) => format!("remove all {dice} dice"),
        Does::ReplaceDie(dice, die) => {
            format!(
                "swap {} for {}",
                dice_text(*dice, 1),
                die.map_or("another".into(), |die| format!("a {die}"))
            )
        }
        Does::Reroll(dice, count) => format!("reroll {}", dice_text(*dice, *count)),
        Does::RerollAll(Dice::Any) => "reroll both sides' dice, all or none".into(),
        Does::RerollAll(Dice::Own) => "reroll its own dice, all or none".into(),
        Does::RerollAll(dice) => format!("reroll the {dice} dice, all or none"),
        Does::TurnDie(dice) => format!("turn {} to its best face", dice_text(*dice, 1)),
        Does::Convert(from, into, most) => {
            let count = if *most >= 9 { "any".into() } else { most.to_string() };
            format!(
                "trade {count} {from} for {}{}, if that helps",
                bonus_text(into),
                only_if(*most > 1, " each")
            )
        }
        Does::ConvertAll(from, into) => format!("each {from} turns into {}", bonus_text(into)),
        Does::ForEach(symbol, gives) => format!("{} per {symbol}", bonus_text(gives)),
        Does::IfNoneRolled(symbol, gives) => format!("{} if the dice show no {symbol}", bonus_text(gives)),
        Does::IfShown(die, face, gives) => {
            let shown = die.faces().get(face.wrapping_sub(1)).copied().unwrap_or_default();
            format!("{} if a {die} die shows {}", bonus_text(gives), shown.describe())
        }
        Does::OnlyResults(bonus) => format!("all results but Accuracy give way to {}", bonus_text(bonus)),
        Does::Ignore(keyword) => format!("cancel {keyword}"),
        Does::PierceAsDamage => "Pierce counts as damage instead".into(),
        Does::NeedsAccuracy(accuracy) => format!("the attack needs Accuracy {accuracy}"),
        Does::Miss => "the attack misses".into(),
        Does::NoDamage => "the attack's damage is not suffered".into(),
        Does::Survive(0) => "the target's defeat waits".into(),
        Does::Survive(damage) => format!("the target stays up and recovers {damage} damage"),
        Does::Demand(price, damage) => {
            format!("the other side gives up {price} (threat or VPs), or +{damage} damage")
        }
        Does::AsRanged => "as a ranged attack".into(),
        Does::NoAbilities => "no abilities".into(),
        Does::Health(amount) => format!("{amount:+} Health"),
        Does::Endurance(amount) => format!("{amount:+} Endurance"),
        Does::Speed(amount) => format!("{amount:+} Speed"),
        Does::Perk(perk) => perk.to_string(),
        Does::Lose(name) => format!("loses {}", title_case(name)),
        Does::Damage(who, amount) => format!("{} {amount} damage", doing(who, "suffer")),
        Does::Strain(who, amount) => format!("{} {amount} strain", doing(who, "suffer")),
        Does::Heal(who, amount) => format!("{} {amount} damage", doing(who, "recover")),
        Does::Recover(who, amount) => format!("{} {amount} strain", doing(who, "recover")),
        Does::Apply(who, condition) => format!("{} {}", doing(who, "become"), capitalised(condition)),
        Does::Discard(who, condition) => format!("{} {}", doing(who, "lose"), capitalised(condition)),
        Does::DiscardHarmful(who) => format!("{} all harmful conditions", doing(who, "lose")),
        Does::DiscardOneHarmful(who) => format!("{} 1 harmful condition", doing(who, "lose")),
        Does::Token(who, token) => {
            format!(
                "{} 1 {} token",
                doing(who, "gain"),
                token.map_or("power".into(), |token| token.to_string())
            )
        }
        Does::Mark(who, marker, change) => {
            let verb = if *change < 0 { "lose" } else { "gain" };
            format!("{} {}", doing(who, verb), counted(change.abs(), &format!("{marker} token")))
        }
        Does::Style(change) => format!("{change:+} style"),
        Does::Defeat(Who::You) => "you are defeated".into(),
        Does::Defeat(who) => format!("defeat {}", who_text(who)),
        Does::Ready(who) => format!("ready {} group", owning(who)),
        Does::Exhaust(who) => format!("exhaust {} group", owning(who)),
        Does::ExtraAction(who) => format!("{} an action", doing(who, "gain")),
        Does::Rest(who) => doing(who, "rest"),
        Does::Attack { by, using, dice, like, with, same_target } => {
            attack_text(by, *using, &joined(dice, "+"), like.as_ref(), with)
                + &only_if(*same_target, ", at the same target")
        }
        Does::Lend(who, until, abilities) => {
            let lent = given_text(abilities, false);
            let until = if (who, until) == (&Who::You, &super::Until::NextAttack) {
                "your next attack".into()
            } else {
                until.to_string()
            };
            format!("for {until} {} [{lent}]", doing(who, "gain"))
        }
        Does::Companion(id) => format!("put {} into play", title_case(id)),
        Does::Return => "that figure is deployed again".into(),
        Does::Counters(change) => format!("{change:+} to this card's counters"),
        Does::ReadyThis => "ready this card".into(),
        Does::ExhaustThis => "exhaust this card".into(),
        Does::DepleteThis => "deplete this card".into(),
        Does::DiscardThis => "discard this card".into(),
        Does::ReadyCard => "ready one of your Class cards".into(),
        Does::ExhaustImperialCard => "exhaust an Imperial Class card".into(),
        Does::Attach => "attach this card to that group".into(),
        Does::PutInPlay => "put this card in play".into(),
        Does::Form(id) => format!("take the {} form", title_case(id)),
        Does::DrawSupply(kind) if kind.is_empty() => "draw a Supply card".into(),
        Does::DrawSupply(kind) => format!("take a Supply card ({kind})"),
        Does::Threat(change) => format!("{change:+} threat"),
        Does::Discount(amount) => format!("it costs {amount} less"),
        Does::OpenGroup(card) => format!("{} joins the hand", card_text(card)),
        Does::Script(effects) => joined(effects.iter().map(script_text), ", "),
        Does::Move(who, points) => format!("{} {}", doing(who, "gain"), counted(points, "movement point")),
        Does::Say(text) => text.clone(),
        Does::GainTrait(name) => format!("counts as a {name}"),
        Does::Army(building) => building.summary(),
        Does::Vps(party, change) => {
            let verb = if *change < 0 { "lose" } else { "gain" };
            format!("{} {}", party_doing(*party, verb), counted(change.abs(), "VP"))
        }
        Does::Score(_) => "score the mission's VPs for it".into(),
        Does::Tally(party, name, change) => format!("{change:+} to {}", tally_text(*party, name)),
        Does::Draw(party, count) => format!("{} {}", party_doing(*party, "draw"), counted(count, "card")),
        Does::DrawFewer(count) => format!("your next draw is {count} short"),
        Does::Cards(cards) => cards.summary(),
        Does::Look(party, pile, count) => format!("look at {}", pile_text(*party, *pile, *count)),
        Does::Shuffle => "shuffle your deck".into(),
        Does::Cancel => "cancel that card".into(),
        Does::Then(effects) => format!("then {}", effects_text(effects)),
        Does::Theirs(effects) => format!("the opponent is told [{}]", effects_text(effects)),
        Does::Keep(until, abilities) => {
            format!("for {until} your army gains [{}]", given_text(abilities, true))
        }
        Does::Initiative(party) => format!("{} the initiative", party_doing(*party, "take")),
        Does::ActivateNext(who) => format!("{} group activates at once", owning(who)),
        Does::Activations(who, count) => {
            format!("{} group has {} a round", owning(who), counted(count, "activation"))
        }
        Does::Reinforce(who) => format!("a fallen figure rejoins {} group", owning(who)),
        Does::Retarget(who) => format!("{} the target", doing(who, "become")),
        Does::LessStrain(amount) => format!("it is {amount} strain less"),
        Does::PassOn(who) => format!("this card goes on {} group", owning(who)),
        Does::SetAside(who) => format!("set {} aside", who_text(who)),
        Does::Arrive => "your figures that were set aside deploy".into(),
        Does::Place(id) => format!("place a {}", title_case(id)),
        Does::Remove(who) => format!("take {} off the map", who_text(who)),
        Does::Choose(most, fits, place, effects) => {
            let count = match most {
                1 => "1".into(),
                9.. => "every".into(),
                _ => format!("up to {most}"),
            };
            let is_plural = (2..9).contains(most);
            let place = only_if(!place.is_empty(), format!(" {place}"));
            let place = if is_plural { place.replace("or object ", "or objects ") } else { place };
            let effects = match effects_text(effects) {
                text if *most > 1 && text.starts_with("it ") => text.replacen("it", "each", 1),
                text => text,
            };
            format!("pick {count} {}{place}; {}", figures_text(fits, is_plural), effects)
        }
        Does::Either(options) => joined(options.iter().map(|option| effects_text(option)), " OR "),
        Does::Roll(dice, effects) => format!("roll {}; {}", joined(dice, "+"), effects_text(effects)),
        Does::Test(who, attribute, pass, fail) => {
            format!(
                "{} {}{}{}",
                doing(who, "test"),
                capitalised(attribute),
                otherwise(pass, "on a pass,"),
                otherwise(fail, "on a fail,")
            )
        }
        Does::Times(Count::Number(times), effects) => format!("[{}] {times} times", effects_text(effects)),
        Does::Times(
            count @ (Count::Sum(_) | Count::Steps(..) | Count::Tally(..) | Count::Half(_)),
            effects,
        ) => format!("[{}] x ({})", effects_text(effects), number_text(count)),
        Does::Times(count, effects) if effects.len() > 1 || effects.iter().any(Does::is_frame) => {
            format!("[{}] per {}", effects_text(effects), count_text(count))
        }
        Does::Times(count, effects) => format!("{} per {}", effects_text(effects), count_text(count)),
        Does::If(check, then, other) if then.is_empty() => {
            format!("if {}, {}", check_text(check, false), effects_text(other))
        }
        Does::If(check, then, other) => {
            let is_nested = !other.is_empty() && then.last().is_some_and(Does::is_frame);
            let then = if is_nested { format!("[{}]", effects_text(then)) } else { effects_text(then) };
            format!("if {}, {then}{}", check_text(check, true), otherwise(other, "else"))
        }
    }
}
