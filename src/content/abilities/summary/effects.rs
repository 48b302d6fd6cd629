//! Effects in words.

use super::checks::{check_text, count_text, number_text, tally_text};
use super::figures::{card_text, doing, figures_text, owning, who_text};
use super::skirmish::{party_doing, pile_text};
use crate::base::text::{capitalised, counted, joined, only_if, title_case};
use crate::content::abilities::{CardAbility, Count, Dice, Does, Party, Until, Who, Wielding};
use crate::content::cards::{Bonus, Surge};
use crate::content::script::{Amount, Effect};

fn given_text(abilities: &[CardAbility], is_a_sides: bool) -> String {
    joined(abilities.iter().map(|ability| ability.summary(is_a_sides)), " ")
}

pub fn effects_text(effects: &[Does]) -> String {
    if effects.is_empty() {
        return "nothing".into();
    }
    // That a token which a figure loses is counted as gone is only bookkeeping.
    let is_lost = |token: &String| {
        effects.iter().any(|does| matches!(does, Does::Mark(_, marker, ..0) if marker == token))
    };
    let runs = effects.chunk_by(|a, b| a == b && !a.is_frame());
    let runs: Vec<&[Does]> =
        runs.filter(|run| !matches!(&run[0], Does::Tally(Party::Table, name, _) if is_lost(name))).collect();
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
            let until = if (who, until) == (&Who::You, &Until::NextAttack) {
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
        Does::Say(text) | Does::OnBoard(text, _) => text.clone(),
        Does::Go(who, spaces) => format!("{} up to {}", doing(who, "move"), counted(spaces, "space")),
        Does::Push(who, spaces) => format!("push {} up to {}", who_text(who), counted(spaces, "space")),
        Does::Jump(who, spaces) => format!("{} up to {}", doing(who, "jump"), counted(spaces, "space")),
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
