//! Seeded random play: whatever is entered, these hold.

use super::harness::{SETUPS, Table, any_command, seeded};
use crate::base::Viewer;
use crate::session;
use serde_json::Value;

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
    let mut accepted = 0;
    for (seed, setup) in SETUPS.iter().cycle().take(games).enumerate() {
        let (mut table, mut dice, mut forced) = (Table::new(setup), seeded(seed as u64), false);
        for _ in 0..120 {
            let line = any_command(&table, Viewer::Everything, &mut dice);
            let (before, steps) = (table.history.game().clone(), table.history.undo_depth());
            if table.run(&line).is_err() {
                continue;
            }
            accepted += 1;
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
        assert_eq!(session::accounts(&table.save).len() as u64, table.history.length());
        let mut reloaded = Table { history: reading.history, ..table.clone() };
        assert_eq!(reloaded.json(), table.json());
        while table.run("undo").is_ok() {
            assert!(reloaded.play("undo").history.game() == table.history.game());
        }
    }
    // Were nearly everything refused, all of the above would hold of nothing.
    assert!(accepted > games * 120 / 3, "only {accepted} commands were accepted");
}
