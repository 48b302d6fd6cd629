//! The commands with which the table corrects or adds a unit.

use super::{Legion, ROUNDS, SIDES};
use crate::base::names::{self, Keyword};
use crate::base::text::slug;
use crate::base::{Refusal, Ruling};
use crate::content::legion::{UnitCard, UnitWeapon};
use crate::dice::legion::Face;
use crate::engine::Topic::Table;
use crate::engine::{Call, Command, Words, command, common, spec};

pub const MAX_COUNT: i32 = 99;
pub const DEFEATED_BY_EDIT: &str = "Its wounds would defeat it. Heal it first, or use `defeat`.";

pub const UNIT_VALUES: [&str; 12] = [
    "rank",
    "type",
    "minis",
    "wounds",
    "courage",
    "resilience",
    "speed",
    "points",
    "defense",
    "surge",
    "defense-surge",
    "keyword",
];

pub static COMMANDS: &[Command<Legion>] = &[
    command(common::SET, set),
    command(spec(Table, "A", "add", "{addition}", "Add a unit, from the list or by hand"), add),
    command(
        spec(Table, "X", "remove", "{units}", "Take a unit off the table without a defeat"),
        |legion, call| {
            legion.read_units(call)?.into_iter().try_for_each(|id| {
                legion.take_off(id).map(|unit| call.say(format!("{} is taken off the table.", unit.title())))
            })
        },
    ),
    command(spec(Table, "B", "upgrade", "{unit} {name}", "Give a unit an upgrade"), |legion, call| {
        let (id, (_, name)) = (legion.read_unit(call)?, call.words.new_name()?);
        let unit = legion.unit_mut(id)?;
        call.say(format!("{} takes {name}.", unit.title()));
        unit.upgrades.push(name.clone());
        legion.introduce_upgrade(name, Some(id), call)
    }),
    command(
        spec(
            Table,
            "K",
            "weapon",
            "{unit} {name} {profile}",
            "Give all of a unit's miniatures a weapon: red, black, white, then keywords",
        ),
        |legion, call| {
            let (id, (_, name)) = (legion.read_unit(call)?, call.words.new_name()?);
            let (weapon, unit) = (read_weapon(&name, &mut call.words)?, legion.unit_mut(id)?);
            unit.card.weapons.retain(|other| slug(&other.name) != slug(&name));
            unit.card.weapons.insert(0, weapon.clone());
            call.say(format!("{} has {name}.", unit.title()));
            let minis = unit.minis();
            let unarmed = legion.attacks.values_mut().find(|attack| {
                attack.attacker == Some(id) && attack.weapons.is_empty() && attack.rolled.is_none()
            });
            if let Some(attack) = unarmed {
                (attack.melee, attack.weapons) = (weapon.melee, vec![(weapon, minis)]);
            }
            Ok(())
        },
    ),
    command(
        spec(Table, "I M", "sticker", "{unit} {text}", "Note what tells a unit apart, such as its ID token"),
        |legion, call| {
            let id = legion.read_unit(call)?;
            let unit = legion.unit_mut(id)?;
            unit.sticker = call.words.label()?;
            call.say(format!("{}: marked \"{}\".", unit.title(), unit.sticker));
            Ok(())
        },
    ),
];

/// Reads `RED BLACK WHITE [melee] [KEYWORD, KEYWORD]`.
pub fn read_weapon(name: &str, words: &mut Words) -> Ruling<UnitWeapon> {
    let dice = [words.amount()?, words.amount()?, words.amount()?].map(|count| count.min(20));
    let keywords = words.rest().split(',').map(str::trim).filter(|keyword| !keyword.is_empty());
    let (melee, keywords): (Vec<&str>, Vec<&str>) =
        keywords.partition(|keyword| keyword.eq_ignore_ascii_case("melee"));
    // Holotable knows no distances, so all that matters is that there is a range.
    Ok(UnitWeapon {
        name: name.into(),
        melee: !melee.is_empty(),
        range: melee.is_empty().then_some((0, 0)),
        dice,
        keywords: keywords.into_iter().map(String::from).collect(),
    })
}

/// Reads `RANK TYPE MINIS WOUNDS`.
pub fn read_profile(card: UnitCard, call: &mut Call) -> Ruling<UnitCard> {
    let (rank, kind) = (call.words.keyword("rank")?, call.words.keyword("unit type")?);
    let (minis, wounds) = (call.words.positive()?.min(MAX_COUNT), call.words.positive()?.min(MAX_COUNT));
    call.instruct("Enter its other numbers with `set`, and its weapons with `weapon`.");
    Ok(UnitCard { rank, kind, minis, wounds, ..card })
}

fn add(legion: &mut Legion, call: &mut Call) -> Ruling {
    let by_hand = call.words.one_of("kind of addition", &["unit", "custom"])? == "custom";
    let side = call.words.seat(SIDES)?;
    call.own(side, "add to its army")?;
    let card = if by_hand {
        let (id, name) = call.words.new_name()?;
        read_profile(UnitCard::by_hand(id, name), call)?
    } else {
        names::resolve(call.words.word("a unit")?, "unit", &call.library.units)?.as_ref().clone()
    };
    let id = legion.enlist(card, Vec::new(), side, call)?;
    call.say(format!("{} joins the {side} army.", legion.unit(id)?.title()));
    Ok(())
}

fn set(legion: &mut Legion, call: &mut Call) -> Ruling {
    let value = call.words.one_of("value to set", &[&["round", "priority"][..], &UNIT_VALUES].concat())?;
    match value {
        "round" => return common::set_number(value, &mut legion.round, 1..=ROUNDS, call),
        "priority" => return call.words.seat(SIDES).map(|side| legion.give_priority(side, "", call)),
        _ => {}
    }
    let id = legion.read_unit(call)?;
    let unit = legion.unit_mut(id)?;
    call.say(format!("{}: {value} set to {}.", unit.title(), call.words.peek().unwrap_or_default()));
    let (card, words) = (&mut unit.card, &mut call.words);
    let dash_or_number =
        |words: &mut Words| if words.accept("none") { Ok(None) } else { words.positive().map(Some) };
    match value {
        "rank" => card.rank = words.keyword("rank")?,
        "type" => card.kind = words.keyword("unit type")?,
        "minis" => card.minis = words.positive()?.min(MAX_COUNT),
        "wounds" => card.wounds = words.positive()?.min(MAX_COUNT),
        "courage" => card.courage = dash_or_number(words)?,
        "resilience" => card.resilience = dash_or_number(words)?,
        "speed" => card.speed = words.amount()?,
        "points" => card.points = words.amount()?,
        "defense" => card.defense = words.keyword("defense die")?,
        "surge" => {
            card.surge = Some(Face::parse_among(
                words.word("hit, crit or blank")?,
                "face",
                &[Face::Hit, Face::Crit, Face::Blank],
            )?)
            .filter(|face| *face != Face::Blank)
        }
        "defense-surge" => card.surges_to_block = words.one_of("face", &["block", "blank"])? == "block",
        _ => {
            let (keyword, count) = (words.label()?, card.keywords.len());
            card.keywords.retain(|held| !held.eq_ignore_ascii_case(&keyword));
            card.keywords.extend(
                (card.keywords.len() == count && count < 40 && !keyword.is_empty()).then_some(keyword),
            );
        }
    }
    if unit.minis() <= 0 { Refusal::input(DEFEATED_BY_EDIT) } else { Ok(()) }
}
