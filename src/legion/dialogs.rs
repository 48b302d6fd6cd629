//! Legion's open questions, with the keys that each offers.

use super::flow::{Query, Roll};
use super::{Legion, Phase, SIDES};
use crate::base::names::Keyword;
use crate::base::text::{capitalised, joined};
use crate::content::legion::BattleKind;
use crate::view::{Dialog, Offer, line};

pub fn dialog(legion: &Legion) -> Option<Dialog> {
    let Some(question) = legion.questions.first() else { return command_phase(legion) };
    let title_of = |id| legion.units.get(id).map(|unit| (unit.side, unit.title()));
    let red_die =
        || Offer::numbered(["block", "surge", "blank"].map(|face| (face, format!("answer {face}"))));
    let mut dialog = match &question.query {
        Query::Upgrade(name, _) => {
            let offers = Offer::numbered([
                ("enter it", "answer points {points} minis {count:miniatures-it-adds} {upgrade-weapon}"),
                ("skip all upgrades", "answer skip-all"),
            ]);
            Dialog::asking(
                "upgrade",
                None,
                name,
                "What does this upgrade add: points, miniatures, a weapon? The answer is remembered.",
                offers,
            )
            .or("skip", "done")
        }
        Query::Numbers(name, _) => Dialog::asking(
            "unit-numbers",
            None,
            name,
            "Holotable lacks this unit. Enter the numbers on its card, without upgrades.",
            Offer::numbered([("skip", "done")]),
        )
        .or(
            "fill them in",
            "answer {rank} {unit-type} {count:miniatures} {count:wounds-each} {points} {courage} {defense-is}",
        ),
        Query::Veto(side) => {
            let rows = || BattleKind::ALL.iter().zip(&legion.rows);
            let offers =
                rows().zip('1'..).filter(|((_, row), _)| row.len() > 1).filter_map(|((kind, row), key)| {
                    Some(Offer::key(key, format!("remove {}", row.first()?.name), format!("answer {kind}")))
                });
            let mut dialog = Dialog::asking(
                "veto",
                Some(*side),
                "Define the battlefield",
                "The leftmost card of each row will be played.",
                offers.collect(),
            )
            .or("pass", "done");
            dialog.lines.extend(rows().map(|(kind, row)| {
                line(format!("{}: {}", capitalised(kind), joined(row.iter().map(|card| &card.name), ", ")))
            }));
            dialog
        }
        Query::Place(side, text) => {
            Dialog::asking("placement", Some(*side), "Tokens", text, Vec::new()).or("placed", "done")
        }
        Query::Deploy => {
            let mut dialog = Dialog::asking(
                "deployment",
                None,
                "Deploy",
                "Blue first, take turns to deploy one unit each. Scout values are beside the units.",
                Vec::new(),
            );
            dialog.lines.extend(legion.zone_map());
            dialog.or("all deployed", "done")
        }
        Query::Die(Roll::Priority) => Dialog::asking(
            "priority-roll",
            Some(legion.counter_holder()),
            "Priority",
            "The cards tie. Roll a red defense die: a block gives you priority.",
            red_die(),
        )
        .or("roll for me", "roll"),
        Query::Die(Roll::VehicleDamage(id)) => {
            let (side, title) = title_of(id)?;
            Dialog::asking(
                "vehicle-damage",
                Some(side),
                "Vehicle damage",
                format!("{title} has reached its resilience. Roll a red defense die."),
                red_die(),
            )
            .or("roll for me", "roll")
        }
        Query::Rally(id) => {
            let unit = legion.units.get(id)?;
            let text = format!(
                "{} rolls {} white defense dice. How many show a block or a surge?",
                unit.title(),
                unit.suppression
            );
            Dialog::asking(
                "rally",
                Some(unit.side),
                "Rally",
                text,
                Offer::digits(unit.suppression, "tokens removed", "answer #"),
            )
            .or("roll for me", "roll")
        }
        Query::Detonation(mine) => {
            let text = "It attacks every unit at range 1 and in its sight, on either side.";
            Dialog::asking(
                "detonation",
                None,
                format!("Mine {mine} detonates"),
                text,
                Offer::numbered([("name those units", "answer {victims}")]),
            )
            .or("we resolve it at the table", "done")
        }
        Query::Exposed => {
            let text = "A trooper unit whose leader touches no terrain removes no suppression.";
            Dialog::asking(
                "exposed",
                None,
                "End Phase",
                text,
                Offer::numbered([("name those units", "answer {victims}")]),
            )
            .or("there are none", "done")
        }
        Query::Promotion(side) => Dialog::asking(
            "promotion",
            Some(*side),
            "Promotion",
            "No commander is left, so a trooper unit is promoted.",
            Vec::new(),
        )
        .or("pick it", "answer {unit}"),
        Query::Scoring(scoring) => {
            let offers = Offer::digits(
                scoring.of.unwrap_or(9),
                "blue's count, then red's",
                "answer # {count:for-red}",
            );
            Dialog::asking(
                "scoring",
                None,
                "Scoring",
                format!("How many {} ({} each)?", scoring.what, scoring.each),
                offers,
            )
            .or("none for either", "done")
        }
        Query::Blasted(_) => return None,
    };
    // `r` rolls in an attack, and must not mean something else here.
    let rolls = dialog.offers.iter().any(|offer| offer.template == "roll");
    dialog.offers.extend(rolls.then(|| Offer::key('r', "", "roll")));
    Some(Dialog { id: question.id, ..dialog })
}

fn command_phase(legion: &Legion) -> Option<Dialog> {
    let owing: Vec<_> = SIDES.into_iter().filter(|side| legion.owes_a_card(*side)).collect();
    let dialog = if legion.revealed || owing.is_empty() {
        let orders = SIDES.into_iter().filter_map(|side| {
            legion.side(side).card.as_ref().map(|card| {
                format!("{}: {} ({} given).", side.title(), card.orders, legion.side(side).orders_issued)
            })
        });
        Dialog::asking(
            "orders",
            None,
            "Orders",
            joined(orders, " "),
            Offer::numbered([("issue orders", "order {victims}")]),
        )
        .or("on to activations", "done")
    } else {
        let offers =
            SIDES.into_iter().zip('1'..).filter(|(side, _)| owing.contains(side)).map(|(side, key)| {
                Offer::key(key, format!("{side} picks"), format!("command {side} {{command-card}}"))
            });
        let owner = if let [side] = owing[..] { Some(side) } else { None };
        Dialog::asking(
            "command-cards",
            owner,
            "Command cards",
            "Each side picks a card in secret. Both are shown together.",
            offers.collect(),
        )
        .or("go on without", "done")
    };
    (legion.phase == Phase::Command).then_some(Dialog { id: legion.step_id, ..dialog })
}
