//! Games that the released code played. Each has its script, its save, and the JSON that each seat then saw.

use super::frozen;
use super::schema::{NEVER_WRITTEN, Schema, Shape};
use super::transcript::{CONTENT, as_worded_today, replay};
use crate::base::{Seat, Viewer};
use crate::content::files::dialect;
use crate::session::{self, JournalEntry, Start};
use crate::tests::harness::Table;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// The JSON of each seat. The log is kept once, since the script says who may read each line.
pub fn views(table: &Table) -> Value {
    let [first, second] = table.view(Viewer::PUBLIC).sides();
    let mut views = serde_json::Map::from_iter([("everything".into(), table.json())]);
    for seat in [first, second, Seat::Watch] {
        let mut json = table.view(Viewer::Seat(seat)).json();
        let lines = json["log"].as_array().unwrap().len();
        json.insert("log".into(), lines.into());
        views.insert(seat.to_string(), json.into());
    }
    views.into()
}

/// JSON may gain keys, and nothing else.
fn assert_kept(found: &Value, wanted: &Value, place: &str) {
    match wanted.as_object() {
        Some(keys) if found.is_object() => {
            for (key, value) in keys {
                let place = format!("{place}/{key}");
                assert_kept(found.get(key).expect(&place), value, &place);
            }
        }
        _ if place.ends_with("/log") && wanted.is_array() => {
            let lines = |log: &Value| {
                log.as_array()
                    .unwrap()
                    .iter()
                    .map(|line| as_worded_today(line.as_str().unwrap()))
                    .collect::<Vec<_>>()
            };
            assert_eq!(lines(found), lines(wanted), "{place}")
        }
        _ => assert_eq!(found, wanted, "{place}"),
    }
}

fn assert_same_views(table: &Table, path: &Path) {
    let path = path.with_extension("json");
    let wanted = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    assert_kept(&views(table), &wanted, &path.display().to_string());
}

#[test]
fn each_frozen_save_opens_whole_and_undoes_to_its_start() {
    for path in frozen("ron") {
        let save = std::fs::read_to_string(&path).unwrap();
        let reading = session::read(save.as_bytes()).unwrap();
        assert!(reading.damage.is_none(), "{}", path.display());
        let start: String = save.split_inclusive('\n').take(2).collect();
        let mut table =
            Table { history: reading.history, library: CONTENT.clone(), save, before_steps: None };
        assert_same_views(&table, &path);
        while table.run("undo").is_ok() {}
        assert!(table.history.game() == session::read(start.as_bytes()).unwrap().history.game());
    }
}

#[test]
fn each_frozen_script_gives_the_same_results() {
    for path in frozen("txt") {
        let script = std::fs::read_to_string(&path).unwrap();
        let (table, results) = replay(&script);
        for ((wanted, found), number) in script.lines().zip(&results).zip(1..) {
            assert_eq!(as_worded_today(found), as_worded_today(wanted), "{}:{number}", path.display());
        }
        assert_eq!(results.len(), script.lines().count(), "{}", path.display());
        assert_same_views(&table, &path);
    }
}

/// A save that is cut at any entry goes on as the released code did, so old and new entries mix.
#[test]
fn each_frozen_save_can_be_played_on_from_its_middle() {
    for path in frozen("ron") {
        let (save, script) = [path.clone(), path.with_extension("txt")]
            .map(|path| std::fs::read_to_string(path).unwrap())
            .into();
        let lines: Vec<&str> = script.lines().chain([""]).collect();
        let accepted =
            lines.windows(2).filter(|pair| !pair[0].starts_with(' ') && !pair[1].starts_with("  refused"));
        let commands: Vec<&str> = accepted.map(|pair| pair[0]).collect();
        let half = commands.len().div_ceil(2);
        let save: String = save.split_inclusive('\n').take(1 + half).collect();
        let history = session::read(save.as_bytes()).unwrap().history;
        let mut table = Table { history, library: CONTENT.clone(), save, before_steps: None };
        for command in &commands[half..] {
            super::transcript::run_as_released(&mut table, command)
                .unwrap_or_else(|refusal| panic!("{}: {command}: {refusal}", path.display()));
        }
        table.history = session::read(table.save.as_bytes()).unwrap().history;
        assert_same_views(&table, &path);
    }
}

/// Each example was written by format 1. It must open as it was, go on, and undo to its start, for ever.
#[test]
fn the_example_saves_open_and_continue() {
    for (name, steps) in [
        (
            "mission",
            "? round = 2; ? figures/kayn-somos.1/damage = 4; ? prompt/kind = attack; \
             rolled damage=3 accuracy=5; done; defeat kayn; open command-hub; log Last Stand",
        ),
        (
            "campaign",
            "? campaign/mission = sands-of-seelos; ? figures/tress-hacnua/health = 16; ? ally_strain = 2; \
             end rebel; done; ? campaign/stage = rebel-upgrade",
        ),
        ("skirmish", "? vp/p1 = 9; ? round = 2; ? players/p2/hand_size = 4; vp p1 +31; ? winner = p1"),
        (
            "legion",
            "? round = 2; ? vaporators/1 = 3; ? mines/1/detonations = 1; ? priority = blue; set round 6; \
             next; ? winner = blue",
        ),
    ] {
        let save = std::fs::read_to_string(format!("saves/{name}.ron")).unwrap();
        let reading = session::read(save.as_bytes()).unwrap();
        assert!(reading.damage.is_none(), "{name}");
        let mut table =
            Table { history: reading.history, library: CONTENT.clone(), save, before_steps: None };
        table.play(steps);
        while table.run("undo").is_ok() {}
        assert!(table.at("round").as_i64() < Some(2), "{name}");
    }
}

/// A struct and the enum of its changes are declared together, so they count as one.
fn item(label: &str, name: &str) -> String {
    let owner = label.split('<').next().unwrap();
    format!("{}.{name}", owner.trim_end_matches("Change").trim_end_matches("State"))
}

/// Every field and variant of the schema, or of as much of it as `value` uses.
fn walk(schema: &Schema, label: &str, shape: &Shape, value: Option<&Value>, items: &mut BTreeSet<String>) {
    let parts = |value: &'_ Value| value.as_array().cloned().unwrap_or_default();
    match (shape, value) {
        (_, Some(Value::Null)) | (Shape::Plain(_), _) => {}
        (Shape::Type(label), _) => walk(schema, label, &schema.types[label], value, items),
        (Shape::Option(inner) | Shape::Defaulted(inner), _) | (Shape::List(inner), None) => {
            walk(schema, label, inner, value, items);
        }
        (Shape::List(inner), Some(list)) => {
            parts(list).iter().for_each(|part| walk(schema, label, inner, Some(part), items));
        }
        (Shape::Map(key, inner), None) => {
            [key, inner].iter().for_each(|part| walk(schema, label, part, None, items))
        }
        (Shape::Map(key, inner), Some(map)) => {
            for (name, part) in map.as_object().unwrap() {
                walk(schema, label, key, Some(&name.as_str().into()), items);
                walk(schema, label, inner, Some(part), items);
            }
        }
        (Shape::Tuple(shapes), Some(tuple)) if shapes.len() > 1 => {
            shapes
                .iter()
                .zip(parts(tuple))
                .for_each(|(shape, part)| walk(schema, label, shape, Some(&part), items));
        }
        (Shape::Tuple(shapes), _) => shapes.iter().for_each(|shape| walk(schema, label, shape, value, items)),
        (Shape::Struct(named) | Shape::Enum(named), _) => {
            for (index, (name, part)) in
                named.iter().enumerate().filter(|(_, (name, _))| name != NEVER_WRITTEN)
            {
                let (item, inner) = (item(label, name), value.and_then(|value| value.get(name)));
                // The first of some bare words is stored by being left out.
                let is_implied = index == 0 && matches!((shape, part), (Shape::Enum(_), Shape::Plain(_)));
                if value.is_none() && items.insert(item.clone()) {
                    walk(schema, &item, part, None, items);
                } else if inner.is_some() || is_implied || value.is_some_and(|word| word == name) {
                    items.insert(item.clone());
                    inner.inspect(|inner| walk(schema, &item, part, Some(inner), items));
                }
            }
        }
    }
}

pub fn reached(schema: &Schema, save: &str) -> BTreeSet<String> {
    let mut payloads =
        save.lines().skip(1).map(|line| line.split_once("\",").unwrap().1.strip_suffix(')').unwrap());
    let Shape::Tuple(roots) = &schema.roots else { panic!() };
    let mut items = BTreeSet::new();
    let start: Start = dialect().from_str(payloads.next().unwrap()).unwrap();
    walk(schema, "", &roots[0], Some(&serde_json::to_value(start).unwrap()), &mut items);
    for entry in payloads.map(|payload| dialect().from_str::<JournalEntry>(payload).unwrap()) {
        walk(schema, "", &roots[1], Some(&serde_json::to_value(entry).unwrap()), &mut items);
    }
    items
}

pub fn declared(schema: &Schema) -> BTreeSet<String> {
    let mut items = BTreeSet::new();
    walk(schema, "", &schema.roots, None, &mut items);
    items
}

#[test]
fn the_frozen_saves_reach_every_field_and_variant() {
    let schema = Schema::frozen();
    let mut missing = declared(&schema);
    for path in frozen("ron") {
        missing = &missing - &reached(&schema, &std::fs::read_to_string(path).unwrap());
    }
    // Dice show no Pierce, and only what dice show is stored as `Symbols`.
    assert_eq!(missing, BTreeSet::from(["dice::assault::Symbols.pierce".into()]));
}
