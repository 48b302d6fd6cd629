//! Seeded random play: whatever is entered, these hold.

use super::harness::{FOUR, LIBRARY, Table};
use crate::base::{Seat, Viewer};
use crate::session;
use crate::view::Input;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

pub const SETUPS: &[&str] = &[
    FOUR,
    "mission strength-of-command --heroes tress,jyn --threat-level 6 --open wampa,hired-gun --force --ally rebel-trooper",
    "mission strength-of-command --heroes tress,jyn,onar --threat-level 1 --ally sabine-wren --ally-rule lothal",
    super::campaign::LOTHAL,
    "campaign core --heroes mak,diala --class nemeses --join",
    super::legion::SUPPLIES,
    super::legion::DEALT,
    super::skirmish::BALANCE,
    "skirmish chosen-of-the-force --army tests/armies/troopers.txt --army tests/armies/pirates.txt --decks",
    "skirmish random --army tests/armies/pirates.txt --army tests/armies/pirates.txt",
];

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Fills a template as a player at the dashboard might, from what `viewer` is offered.
pub fn fill(table: &Table, viewer: Viewer, template: &str, dice: &mut ChaCha8Rng) -> Option<String> {
    let view = table.view(viewer);
    let rows = view.game_view().rows;
    let mut pending: Vec<String> = template.split_whitespace().rev().map(String::from).collect();
    let mut words: Vec<String> = Vec::new();
    while let Some(word) = pending.pop() {
        let Some(blank) = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) else {
            words.push(word);
            continue;
        };
        let mut row = || rows.choose(dice).map(|row| row.name.clone());
        match view.blank_prompt(blank, &words).ok()?.input {
            Input::Then(template) => pending.extend(template.split_whitespace().rev().map(String::from)),
            Input::Row => words.push(row()?),
            Input::MarkedRows | Input::RowList => words.push(format!("{},{}", row()?, row()?)),
            Input::Amount => words.push([0, 1, 1, 2, 3, 5, 9, 9999].choose(dice)?.to_string()),
            Input::Change => words.push(["+1", "-1", "+4", "-9999", "+9999"].choose(dice)?.to_string()),
            Input::Word | Input::Text => words.push(
                ["0", "1", "2", "3", "9999", "red,blue", "星🙂", "x", "\"\""].choose(dice)?.to_string(),
            ),
            Input::Keys(choices) | Input::Search(choices) => {
                pending.extend(choices.choose(dice)?.template.split_whitespace().rev().map(String::from))
            }
        }
    }
    Some(words.join(" "))
}

/// Any command, often an answer to the open question, and sometimes forced.
pub fn any_command(table: &Table, viewer: Viewer, dice: &mut ChaCha8Rng) -> String {
    let view = table.view(viewer);
    let offer = view
        .dialog()
        .filter(|_| dice.random_bool(0.7))
        .and_then(|dialog| dialog.offers.choose(dice).cloned());
    let spec = *view.commands().choose(dice).unwrap();
    let ends = matches!(spec.name, "end" | "concede") && dice.random_bool(0.9);
    let template = offer.map_or(if ends { "next".into() } else { spec.template() }, |offer| offer.template);
    let line = fill(table, viewer, &template, dice).unwrap_or("done".into());
    if dice.random_bool(0.15) { format!("force {line}") } else { line }
}

fn check_invariants(json: &Value, forced: bool) {
    let number = |value: &Value| value.as_i64().unwrap_or(0);
    assert!((0..=20).contains(&number(&json["threat"])));
    for (name, figure) in json["figures"].as_object().into_iter().flatten() {
        let spare = number(&figure["health"]) - number(&figure["damage"]);
        assert!(
            number(&figure["damage"]) >= 0 && (spare > 0 || figure["state"] == "withdrawn"),
            "{name}: {figure}"
        );
        assert!((0..=number(&figure["endurance"])).contains(&number(&figure["strain"])), "{name}: {figure}");
        assert!(
            forced
                || (figure["power_tokens"].as_array().unwrap().len() <= 2 && number(&figure["style"]) <= 2),
            "{name}: {figure}"
        );
    }
    for name in json["groups"].as_object().into_iter().flat_map(|groups| groups.keys()) {
        assert!(
            json["figures"].as_object().unwrap().keys().any(|figure| figure.starts_with(name)),
            "{name} has no figures"
        );
    }
    for player in json["players"].as_object().into_iter().flat_map(|players| players.values()) {
        assert!(
            ["kills", "objectives", "provisional"].iter().all(|part| number(&player[part]) >= 0),
            "{player}"
        );
    }
    assert_eq!(json["phase"] == "over", !json["winner"].is_null());
}

#[test]
fn random_play_keeps_the_invariants_and_undoes_and_reloads_exactly() {
    let games = std::env::var("HOLOTABLE_GAMES").map_or(5 * SETUPS.len(), |games| games.parse().unwrap());
    for (seed, setup) in SETUPS.iter().cycle().take(games).enumerate() {
        let (mut table, mut dice, mut forced) = (Table::new(setup), seeded(seed as u64), false);
        for _ in 0..120 {
            let line = any_command(&table, Viewer::Everything, &mut dice);
            let (before, steps) = (table.history.game().clone(), table.history.undo_depth());
            if table.run(&line).is_err() {
                continue;
            }
            forced |= line.starts_with("force");
            let (after, json) = (table.history.game().clone(), table.json());
            check_invariants(&json, forced);
            if table.history.undo_depth() == steps + 1 && !line.ends_with("redo") {
                assert!(*table.play("undo").history.game() == before, "seed {seed}: undo of {line}");
                assert!(*table.play("redo").history.game() == after, "seed {seed}: redo of {line}");
                assert_eq!(table.json(), json);
            }
        }
        let reading = session::read(table.save.as_bytes()).unwrap();
        assert!(reading.damage.is_none() && reading.history.game() == table.history.game(), "seed {seed}");
        let mut reloaded = Table { history: reading.history, ..table.clone() };
        assert_eq!(reloaded.json(), table.json());
        while table.run("undo").is_ok() {
            assert!(reloaded.play("undo").history.game() == table.history.game());
        }
    }
}

#[test]
fn games_that_differ_only_in_secrets_look_the_same_to_the_rebels() {
    let rebel = Viewer::Seat(Seat::Rebel);
    for seed in 0..8 {
        let mut first = Table::with(FOUR, LIBRARY.clone(), 1).unwrap();
        let mut second = Table::with(
            &FOUR.replace("royal-guard,trandoshan-hunter", "darth-vader,hired-gun"),
            LIBRARY.clone(),
            1,
        )
        .unwrap();
        first.play("imperial> swap reserved e-web-engineer e-web-engineer");
        second.play("imperial> swap reserved e-web-engineer wampa");
        let mut dice = seeded(seed);
        for _ in 0..100 {
            let waiting =
                first.view(rebel).dialog().is_some_and(|dialog| dialog.owner == Some(Seat::Imperial));
            let line = if waiting && dice.random() {
                "imperial> done".into()
            } else {
                format!("rebel> {}", any_command(&first, rebel, &mut dice))
            };
            assert_eq!(first.run(&line), second.run(&line), "{line}");
            if first.at("log").to_string().contains("Last Stand.") {
                break;
            }
            assert_eq!(
                first.everything_seen_by(Seat::Rebel),
                second.everything_seen_by(Seat::Rebel),
                "{line}"
            );
        }
    }
}
