//! How the blanks in Legion's commands are filled.

use super::unit::{Token, Unit, VehicleDamage};
use super::{Legion, SIDES, edits};
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::base::text::{counted, slug};
use crate::content::Library;
use crate::content::legion::{Rank, UnitKind};
use crate::view::{Ask, Choice, Input};

pub fn ask(legion: &Legion, name: &str, words: &[String], library: &Library) -> Option<Ask> {
    let second = words.get(1).map_or("", String::as_str);
    let named: Vec<&Unit> =
        second.split(',').filter_map(|typed| legion.unit(legion.find_unit(typed).ok()?).ok()).collect();
    let attack = legion.attack().ok();
    Some(match name {
        "units" => Ask::new("which unit?", Input::MarkedRows),
        "unit" | "group" => Ask::new("which unit?", Input::Row),
        "attacker" => Ask::new("who attacks?", Input::Row),
        "target" => Ask::new("against whom?", Input::Row),
        "victims" => Ask::new("press the label of each", Input::RowList),
        "token" => {
            let keyed = || Token::ALL.iter().zip("adsbimpho".chars());
            let spends = keyed().filter(|(token, _)| named.iter().any(|unit| unit.count(**token) > 0));
            let spends = spends.map(|(token, key)| {
                Choice::new(format!("-{token}"), format!("spend {token}")).on(key.to_ascii_uppercase())
            });
            Ask::new(
                "which token?",
                Input::Keys(
                    keyed()
                        .map(|(token, key)| Choice::new(format!("+{token}"), token.word()).on(key))
                        .chain(spends)
                        .collect(),
                ),
            )
        }
        "vehicle-damage" => Ask::pick(
            "which?",
            VehicleDamage::ALL
                .iter()
                .map(|damage| Choice::word(damage.word()))
                .chain([Choice::new("-damaged", "repaired")]),
        ),
        "command-card" => {
            let side = Seat::parse_among(second, "side", &SIDES).ok()?;
            let cards = legion
                .playable(side, library)
                .into_iter()
                .map(|card| Choice::new(&card.id, &card.name).detail(counted(card.pips, "pip")));
            Ask::pick("which card?", cards).kept_by(side)
        }
        "objective" => {
            Ask::pick(
                "which one?",
                legion.objectives.iter().zip(1..).map(|(wounds, number): (_, i32)| {
                    Choice::new(number.to_string(), counted(wounds, "wound"))
                }),
            )
        }
        "repair" => {
            let by = legion.active.map(|id| format!(" by {id}")).unwrap_or_default();
            Ask::new(
                "which way?",
                Input::Keys(vec![
                    Choice::new(format!("+1{by}"), "add a wound (blue scores)").on('+'),
                    Choice::new(format!("-1{by}"), "remove one (red scores)").on('-'),
                ]),
            )
        }
        "mine" => {
            let live = legion.mines.iter().zip('1'..='9').filter(|(detonations, _)| **detonations == 0);
            Ask::new("which mine?", Input::Keys(live.map(|(_, key)| Choice::new(key, "").on(key)).collect()))
        }
        "mine-roll" => Ask::menu(
            "the red defense die shows?",
            [
                ("rolled block", "block"),
                ("rolled surge", "surge"),
                ("rolled blank", "blank"),
                ("", "roll for me"),
            ],
        ),
        "weapon" => {
            let unit =
                attack.and_then(|attack| legion.units.get(&attack.attacker?)).or(named.first().copied())?;
            Ask::pick(
                "which weapon?",
                unit.weapons().map(|weapon| {
                    Choice::new(slug(&weapon.name), &weapon.name).detail(super::view::profile(weapon))
                }),
            )
        }
        "cover" => Ask::new(
            "from terrain?",
            Input::Keys(
                ["none", "light", "heavy"]
                    .into_iter()
                    .zip('0'..)
                    .map(|(label, key)| Choice::new(key, label).on(key))
                    .collect(),
            ),
        ),
        "totals" if attack.is_some_and(|attack| attack.rolled.is_some()) => {
            Ask::then("block {count:blocks} surge {count:surges}")
        }
        "totals" => Ask::then("hit {count:hits} crit {count:crits} surge {count:surges}"),
        "declaration" => Ask::menu(
            "what?",
            [
                ("aim {count:aim-tokens-are-spent}", "aims"),
                ("dodge {count:dodge-tokens-are-spent}", "dodges"),
                ("minis {count:miniatures-use-the-last-weapon}", "miniatures"),
                ("also {weapon}", "another weapon"),
                ("red {change}", "red dice"),
                ("black {change}", "black dice"),
                ("white {change}", "white dice"),
                ("keyword {name}", "a keyword, such as Pierce 1"),
                ("melee", "melee or ranged"),
            ],
        ),
        "profile" => Ask::then("{count:red-dice} {count:black-dice} {count:white-dice} {keywords}"),
        "keywords" => Ask::new("keywords, if any (melee, Impact 1)", Input::Text),
        "points" => Ask::new("its points", Input::Word),
        "courage" => Ask::digit("its courage, or 0 for a dash?", 0..=9),
        "upgrade-weapon" => Ask::menu("a weapon?", [("", "no"), ("weapon {profile}", "yes")]),
        "addition" => Ask::menu(
            "what?",
            [
                ("unit {side} {any-unit}", "a listed unit"),
                (
                    "custom {side} {name} {rank} {unit-type} {count:miniatures} {count:wounds-each}",
                    "a unit by hand",
                ),
            ],
        ),
        "any-unit" => Ask::pick(
            "which unit?",
            library.units.iter().map(|(id, unit)| {
                Choice::new(id, &unit.name).detail(format!(
                    "{} {} {}",
                    unit.faction,
                    unit.rank,
                    unit.title.as_deref().unwrap_or_default()
                ))
            }),
        ),
        "rank" => Ask::keywords("its rank?", Rank::ALL),
        "unit-type" => Ask::keywords("its type?", UnitKind::ALL),
        "value" => {
            let blank = |value: &str| match value {
                "defense" => "defense-is",
                "surge" => "surge-is",
                "defense-surge" => "defense-surge-is",
                "rank" => "rank",
                "type" => "unit-type",
                "keyword" => "text",
                _ => "number",
            };
            let values = edits::UNIT_VALUES.map(|value| {
                Choice::new(format!("{value} {{unit}} {{{}}}", blank(value)), format!("a unit's {value}"))
            });
            Ask::pick(
                "which value?",
                values.into_iter().chain([
                    Choice::new("round {amount}", "round"),
                    Choice::new("priority {side}", "priority"),
                ]),
            )
        }
        "defense-is" => Ask::pick("which defense die?", ["white", "red"].map(Choice::word)),
        "surge-is" => Ask::pick("an attack surge becomes?", ["hit", "crit", "blank"].map(Choice::word)),
        "defense-surge-is" => Ask::pick("a defense surge becomes?", ["block", "blank"].map(Choice::word)),
        _ => return None,
    })
}
