//! The faults of a map, and the names that a mission uses and its map lacks.

use super::Faults;
use crate::content::Library;
use crate::content::maps::{Map, SIGNS, squares_of};
use crate::content::script::Script;
use crate::geometry::{Grid, MAX_SIDE, Square};
use std::collections::BTreeSet;

/// These bound the work of one key.
const MOST_SPOTS: i32 = 300;
const MOST_TILES: i32 = 200;
const MOST_DOORS: i32 = 30;

fn rows(map: &Map, faults: &mut Faults) {
    let width = map.rows.first().map_or(0, |row| row.chars().count());
    faults.within("the number of rows", map.rows.len().min(999) as i32, 1..=MAX_SIDE);
    faults.within("the length of a row", width.min(999) as i32, 1..=MAX_SIDE);
    for (row, number) in map.rows.iter().zip(1..=MAX_SIDE) {
        if let Some(sign) = row.chars().find(|sign| SIGNS.iter().all(|(own, _)| own != sign)) {
            let known = SIGNS.map(|(sign, ground)| format!("{sign} ({ground})")).join(", ");
            faults.add(format!("Row {number} has {sign:?}, which is no kind of square. Use {known}."));
        } else if row.len() != width {
            faults.add(format!(
                "Row {number} has {} squares, and row 1 has {width}. Fill it out with -.",
                row.len()
            ));
        }
    }
}

fn on_the_map(what: &str, squares: impl IntoIterator<Item = Square>, grid: &Grid, faults: &mut Faults) {
    if let Some(square) = squares.into_iter().find(|square| !grid.has(*square)) {
        faults.add(format!("{what} is at {square}, which is off the map."));
    }
}

pub fn map(map: &Map, library: &Library) -> Vec<String> {
    let mut faults = Faults::of("map", &map.id, &map.name);
    rows(map, &mut faults);
    let patches = map.spots.iter().map(|spot| spot.at.len().max(1)).sum::<usize>();
    let tiles = map.tiles.iter().map(|tile| tile.at.len().max(1)).sum::<usize>();
    for (what, count, most) in [
        ("spots", patches, MOST_SPOTS),
        ("tiles' patches", tiles, MOST_TILES),
        ("doors", map.doors.len(), MOST_DOORS),
    ] {
        faults.within(&format!("the number of {what}"), count.min(9999) as i32, 0..=most);
    }
    if !faults.found.is_empty() {
        return faults.found;
    }
    let (grid, mut seen) = (map.grid(|_| true), BTreeSet::new());
    let doors = map.doors.iter().flat_map(|door| &door.edges);
    for edge in map.walls.iter().chain(&map.blocking).chain(&map.impassable) {
        on_the_map(&format!("The edge {edge}"), edge.squares(), &grid, &mut faults);
        if !seen.insert(edge) {
            faults.add(format!("The edge {edge} is listed twice. Keep one."));
        }
    }
    for edge in doors.filter(|edge| map.walls.contains(edge)) {
        faults.add(format!("The edge {edge} is both a wall and a door. Take it out of `walls`."));
    }
    for door in &map.doors {
        // DOR-1.
        let is_straight = match door.edges[..] {
            [first, second] if first.is_level == second.is_level => {
                let along = if first.is_level { (1, 0) } else { (0, 1) };
                first.after.min(second.after).step(along) == first.after.max(second.after)
            }
            _ => false,
        };
        if !is_straight || door.name.trim().is_empty() {
            faults.add(format!("The door \"{}\" needs a `name`, and two `edges` in a line.", door.name));
        }
        on_the_map(&format!("The door \"{}\"", door.name), door.squares(), &grid, &mut faults);
    }
    for tile in &map.tiles {
        on_the_map(&format!("The tile {}", tile.tile), squares_of(&tile.at), &grid, &mut faults);
        if ![0, 90, 180, 270].contains(&tile.turn) {
            faults.add(format!(
                "The tile {} has a `turn` of {}. Give 0, 90, 180 or 270.",
                tile.tile, tile.turn
            ));
        }
    }
    let parts: BTreeSet<&str> =
        map.tiles.iter().map(|tile| tile.part.as_str()).filter(|part| !part.is_empty()).collect();
    map.hidden.iter().for_each(|part| faults.known("part", &part.name, &parts));
    for spot in &map.spots {
        on_the_map(&format!("The spot \"{}\"", spot.name), spot.squares(), &grid, &mut faults);
        if spot.name.trim().is_empty() {
            faults.add("Each spot needs a `name`.");
        }
        if let Some(only) = &spot.only_in {
            faults.known(
                "skirmish mission",
                only,
                &library.skirmishes().keys().map(String::as_str).collect(),
            );
        }
    }
    for start in &map.groups {
        faults.known("card", &start.card, &library.cards().keys().map(String::as_str).collect());
        on_the_map(&format!("The group {}", start.card), squares_of(&start.at), &grid, &mut faults);
    }
    faults.found
}

/// The names of spots in some content, as the RON that it was read from spells them.
fn spots_named(content: &impl serde::Serialize) -> BTreeSet<String> {
    fn walk(value: &serde_json::Value, found: &mut BTreeSet<String>) {
        use serde_json::Value::{Array, Object, String as Text};
        match value {
            Array(values) => values.iter().for_each(|value| walk(value, found)),
            Object(fields) => fields.iter().for_each(|(key, value)| match (key.as_str(), value) {
                ("spots", Array(names)) => {
                    found.extend(names.iter().filter_map(|name| name.as_str()).map(String::from))
                }
                ("Near" | "Controls", Array(parts)) => {
                    found.extend(parts.last().and_then(|name| name.as_str()).map(String::from))
                }
                ("Guard" | "Reach", Array(parts)) => {
                    let names = parts.last().and_then(|names| names.as_array()).into_iter().flatten();
                    found.extend(names.filter_map(|name| name.as_str()).map(String::from))
                }
                ("Controls", Text(name)) => found.extend([name.clone()]),
                _ => walk(value, found),
            }),
            _ => {}
        }
    }
    let mut found = BTreeSet::new();
    walk(&serde_json::to_value(content).unwrap_or_default(), &mut found);
    found
}

/// They are no faults, since the mission can still be played without the board.
pub fn missing_spots(
    id: &str,
    content: &impl serde::Serialize,
    carried: &[String],
    map: &Map,
) -> Vec<String> {
    let is_known = |name: &String| {
        let name = name.trim_start_matches("our ").trim_start_matches("their ");
        map.spots.iter().any(|spot| spot.answers_to(name))
            || map.doors.iter().any(|door| door.answers_to(name))
    };
    let missing = spots_named(content).into_iter().filter(|name| !is_known(name) && !carried.contains(name));
    missing.map(|name| format!("mission \"{id}\": Its map has no spot or door called \"{name}\".")).collect()
}

/// What a script and its map say of each other, and the other lacks.
pub fn loose_ties(script: &Script, map: &Map) -> Vec<String> {
    let mut faults = Faults {
        place: format!("map \"{}\"", map.id),
        found: missing_spots(&script.id, script, &script.tokens, map),
    };
    let events: BTreeSet<&str> = script.events.iter().map(|event| event.id.as_str()).collect();
    let of_spots = map.spots.iter().flat_map(|spot| spot.after.iter().chain(&spot.until));
    of_spots
        .chain(map.hidden.iter().flat_map(|part| &part.after))
        .for_each(|event| faults.known("event", event, &events));
    let doors: BTreeSet<&str> = script.doors.iter().map(|door| door.id.as_str()).collect();
    map.doors.iter().for_each(|door| faults.known("door of the script", &door.script_id(), &doors));
    let initial: BTreeSet<&str> = script.initial.iter().map(String::as_str).collect();
    map.groups.iter().for_each(|start| faults.known("initial group", &start.card, &initial));
    faults.found
}
