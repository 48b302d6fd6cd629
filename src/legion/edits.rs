//! Upgrades, and the commands with which the table corrects or adds a unit.

use super::flow::Query;
use super::{Legion, ROUNDS, SIDES};
use crate::base::names::{self, Keyword};
use crate::base::text::{counted, listed, slug};
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling};
use crate::content::legion::{UnitCard, UnitWeapon};
use crate::dice::legion::Face;
use crate::engine::Topic::Table;
use crate::engine::{Call, Command, LogKind, Words, command, common, spec};

/// LEG-ARMY-1.
const POINTS_LIMIT: i32 = 800;
const MAX_COUNT: i32 = 99;
const DEFEATED_BY_EDIT: &str = "Its wounds would defeat it. Heal it first, or use `defeat`.";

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
fn read_weapon(name: &str, words: &mut Words) -> Ruling<UnitWeapon> {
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
fn read_profile(card: UnitCard, call: &mut Call) -> Ruling<UnitCard> {
    let (rank, kind) = (call.words.keyword("rank")?, call.words.keyword("unit type")?);
    let (minis, wounds) = (call.words.positive()?.min(MAX_COUNT), call.words.positive()?.min(MAX_COUNT));
    call.instruct("Enter its other numbers with `set`, and its weapons with `weapon`.");
    Ok(UnitCard { rank, kind, minis, wounds, ..card })
}

fn upgrade_key(name: &str) -> String {
    format!("upgrade:{}", slug(name))
}

impl Legion {
    /// Applies what is remembered of an upgrade, or else asks.
    pub(super) fn introduce_upgrade(&mut self, name: String, only: Option<Id>, call: &mut Call) -> Ruling {
        if call
            .library
            .remembered
            .get(&upgrade_key(&name))
            .is_none_or(|text| self.apply_upgrade(&name, only, text).is_err())
        {
            self.put(Query::Upgrade(name, only), call);
        }
        Ok(())
    }

    /// `text` is `points N [minis N] [weapon PROFILE]`. Returns what that adds, in words.
    fn apply_upgrade(&mut self, name: &str, only: Option<Id>, text: &str) -> Ruling<String> {
        let (mut words, mut points, mut minis, mut weapon) = (Words::new(text), 0, 0, None);
        while words.peek().is_some() {
            match words.one_of("detail", &["points", "minis", "weapon"])? {
                "points" => points = words.change()?,
                "minis" => minis = words.amount()?,
                _ => weapon = Some(read_weapon(name, &mut words)?),
            }
        }
        for (_, unit) in self.units.iter_mut().filter(|(id, unit)| {
            only.is_none_or(|only| only == **id) && unit.upgrades.iter().any(|held| held == name)
        }) {
            unit.card.points = (unit.card.points + points).clamp(0, MAX_AMOUNT);
            unit.card.minis = (unit.card.minis + minis).min(MAX_COUNT);
            unit.special_weapons.extend(weapon.clone());
        }
        let weapon = weapon.map(|weapon| format!("a weapon ({})", super::view::profile(&weapon)));
        let minis = (minis > 0).then(|| counted(minis, "miniature"));
        Ok(listed([counted(points, "point")].into_iter().chain(minis).chain(weapon), "and"))
    }

    pub(super) fn answer_upgrade(&mut self, name: &str, only: Option<Id>, call: &mut Call) -> Ruling {
        match call.words.rest() {
            "" => call.say(format!("{name} is skipped.")),
            "skip-all" => {
                self.questions.retain(|question| !matches!(question.query, Query::Upgrade(..)));
                call.say("The remaining upgrades are skipped.");
            }
            text => {
                let added = self.apply_upgrade(name, only, text)?;
                call.say(format!("{name} adds {added}."));
                call.effects.remember.push((upgrade_key(name), text.into()));
                self.check_points(call);
            }
        }
        Ok(())
    }

    /// Reads `RANK TYPE MINIS WOUNDS POINTS COURAGE DEFENSE`.
    pub(super) fn answer_numbers(&mut self, name: &str, ids: &[Id], call: &mut Call) -> Ruling {
        if call.words.peek().is_none() {
            call.instruct(format!("{name} is skipped. Enter its numbers with `set`."));
            return Ok(());
        }
        let UnitCard { rank, kind, minis, wounds, .. } = read_profile(UnitCard::default(), call)?;
        let (points, courage) = (call.words.amount()?, call.words.amount()?);
        let defense = call.words.keyword("defense die")?;
        for (_, unit) in self.units.iter_mut().filter(|(id, _)| ids.contains(id)) {
            let card = &mut unit.card;
            (card.rank, card.kind, card.wounds, card.defense) = (rank, kind, wounds, defense);
            card.courage = (courage > 0).then_some(courage);
            // Remembered upgrades have already added theirs to a card of one miniature and no points.
            card.minis = (card.minis - 1 + minis).min(MAX_COUNT);
            card.points = (card.points + points).min(MAX_AMOUNT);
            if unit.minis() <= 0 {
                return Refusal::input(DEFEATED_BY_EDIT);
            }
        }
        let size = format!("{} of {}", counted(minis, "miniature"), counted(wounds, "wound"));
        call.say(format!("{name}: {rank} {kind}, {size}, {points} points."));
        self.check_points(call);
        Ok(())
    }

    pub(super) fn check_points(&self, call: &mut Call) {
        for side in SIDES {
            let points: i32 = self.units_of(side).map(|(_, unit)| unit.card.points).sum();
            if points > POINTS_LIMIT && self.units_of(side).any(|(_, unit)| !unit.upgrades.is_empty()) {
                call.log(
                    LogKind::Warning,
                    format!(
                        "{} list: {points} points with upgrades, over this edition's {POINTS_LIMIT}.",
                        side.title()
                    ),
                );
            }
        }
    }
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
