//! Damaged saves and seeded mutations of every kind of input: each is read or refused, and nothing panics.
//!
//! `HOLOTABLE_FUZZ` sets the number of rounds, and `HOLOTABLE_SEED` the first round's seed.

mod content;
mod findings;
mod saves;
mod typing;

use super::harness::Screen;
use super::harness::{LIBRARY, Table};
use super::harness::{SETUPS, any_command, seeded};
use crate::army_list::ListGame;
use crate::base::Viewer;
use crate::content::Library;
use crate::content::files::{self, DataFile};
use crate::home::{self, Home};
use crate::session::{self, History};
use crate::ui::{Event, Key, Keymap};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

const NUMBERS: &[i32] = &[0, 1, -1, 2, 9, 20, 26, 99, -99, 9999, -9999, i32::MAX, i32::MIN];
const GARBAGE: &str = "0 -0 +1 -1 9999 -9999 10000 2147483647 -2147483648 4294967296 18446744073709551615 \
    99999999999999999999 x20 20x x0 1e9 ½ ٣ −1 × #0 #1 #4294967295 #-1 # \" \"\" ' “ , ,, . .. a. .1a = a=9999 =-1 \
    + - * : ; ( ) [ ] { } {text} \\ / // 星 🙂 👩‍👩‍👧 e\u{301} İ ß ǅ \u{200b} \u{202e} \u{3000} \u{a0} \u{feff} \u{1b}[2J \
    \0 \t \r \n force all none with null";

const LISTS: &[&str] = &[
    include_str!("../../../tests/armies/troopers.txt"),
    include_str!("../../../tests/armies/pirates.txt"),
    "Name: Hunt\n1. Rancor [9 pts] + Unshakable\n  - Feeding Frenzy (1)\n4 Nexu x2 # fast\nCommand: Planning, Urgency",
    r#"{"army": {"name": "Hunt", "deployments": [{"deployment": {"iaspecName": "rancor", "elite": true}},
        {"deployment": {"name": "Nexu"}}]}, "commandCards": [{"card": {"iaspecName": "planning"}}]}"#,
    include_str!("../../../tests/armies/empire.txt"),
    "Name: Raid\nLuke Skywalker (Jedi Knight) [Force Push]\n2x AT-RT 55\n  - Rotary Blaster (20)\nAmbush, Push",
    "AT-RT\n  + \"Flak, 2\"\nCustom: Moon Wardens\n  + Warden",
    r#"{"listname": "Raid", "armyFaction": "rebel", "commandCards": ["Ambush", "Push"], "units": [
        {"name": "Luke Skywalker Jedi Knight", "upgrades": ["Force Push"]}, {"name": "AT-RT"}]}"#,
];

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

/// Gives each round its own dice and the next kind of game, and names every seed that fails.
fn fuzz(round: impl Fn(&str, &mut ChaCha8Rng)) {
    let first = setting("HOLOTABLE_SEED").unwrap_or(0);
    // The short run still meets a mission, a campaign, a game of Legion and a skirmish.
    let (count, step) = setting("HOLOTABLE_FUZZ").map_or((SETUPS.len() as u64, 3), |count| (count, 1));
    let seeds = (first..first + count).step_by(step);
    let fails = |seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| round(SETUPS[*seed as usize % SETUPS.len()], &mut seeded(*seed))))
            .is_err()
    };
    let failed: Vec<u64> = seeds.filter(fails).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

fn garbage(dice: &mut ChaCha8Rng) -> String {
    let word = GARBAGE.split(' ').choose(dice).unwrap();
    word.repeat(if dice.random_bool(0.03) { 200 } else { 1 })
}

/// Drops, repeats or replaces a few words and marks.
fn mangled(text: &str, dice: &mut ChaCha8Rng) -> String {
    let mut pieces: Vec<String> = text
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .flat_map(|piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len()))
        })
        .filter(|piece| !piece.is_empty())
        .chain([""])
        .map(String::from)
        .collect();
    for _ in 0..dice.random_range(1..4) {
        let at = dice.random_range(0..pieces.len());
        pieces[at] = match dice.random_range(0..6) {
            0 => String::new(),
            1 => pieces.choose(dice).unwrap().clone(),
            2 => NUMBERS.choose(dice).unwrap().to_string(),
            3 => format!("{} {}", pieces[at], garbage(dice)),
            4 => pieces[at].clone() + &garbage(dice),
            _ => garbage(dice),
        };
    }
    pieces.concat()
}

/// Builds every view of the game.
fn look(table: &Table) {
    table.json();
    let view = table.view(Viewer::Everything);
    view.briefing();
    view.game_view().rows.iter().take(8).for_each(|row| drop(view.card(row.id)));
}

fn play(table: &mut Table, commands: usize, dice: &mut ChaCha8Rng) {
    for _ in 0..commands {
        let line = any_command(table, Viewer::Everything, dice);
        drop(table.run(&line));
    }
    look(table);
}

#[track_caller]
fn assert_reloads(table: &Table) {
    let reading = session::read(table.save.as_bytes()).unwrap();
    assert!(reading.damage.is_none() && reading.history.game() == table.history.game());
}
