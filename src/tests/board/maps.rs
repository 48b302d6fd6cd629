//! The shipped maps, their ties to their missions, and faulty ones.

use crate::content::files::{self, DataFile};
use crate::content::maps::{Map, SpotKind};
use crate::home::read_data_folder;
use crate::tests::harness::{LIBRARY, Table};
use std::path::Path;

#[test]
fn every_mission_has_a_map_that_knows_all_its_names() {
    let skirmish: std::collections::BTreeSet<String> =
        LIBRARY.skirmishes().values().map(|own| own.map_id()).collect();
    assert_eq!((LIBRARY.missions().len(), skirmish.len()), (138, 49));
    assert_eq!(read_data_folder(Path::new("data/assault/maps")).len(), 138 + 49);
    for id in LIBRARY.missions().keys().chain(&skirmish) {
        let map = LIBRARY.map(id).expect(id);
        let zones = map.spots.iter().filter(|spot| spot.kind == SpotKind::Zone).count();
        assert_eq!((&map.id, zones), (id, if skirmish.contains(id) { 2 } else { 0 }));
        assert_eq!(LIBRARY.remarks(&DataFile::Map(map.into())), Vec::<String>::new());
    }
}

/// A card has no mission whose map could be checked, so it may only name what is on every map.
#[test]
fn cards_name_no_spot_but_by_its_kind() {
    for (name, text) in ["abilities", "iacp"]
        .iter()
        .flat_map(|folder| read_data_folder(&Path::new("data/assault").join(folder)))
    {
        for rest in text.unwrap().split("Near(").skip(1) {
            let spot = rest.split('"').nth(1).unwrap().to_lowercase();
            assert!(
                [
                    "terminal",
                    "crate",
                    "door",
                    "entrance",
                    "our zone",
                    "their zone",
                    "rubble",
                    "shield",
                    "deployment point"
                ]
                .contains(&spot.as_str()),
                "{name}: {spot}"
            );
        }
    }
}

fn the_manuals_map() -> String {
    let page = std::fs::read_to_string("docs/writing-maps.md").unwrap();
    page.split("```ron").nth(1).unwrap().split("```").next().unwrap().into()
}

fn faults(text: &str) -> String {
    files::parse::<DataFile>(text).map_or_else(|fault| fault, |data| LIBRARY.faults(&data).join("\n"))
}

#[test]
fn a_faulty_map_says_what_is_wrong() {
    let sound = the_manuals_map();
    assert_eq!(faults(&sound), "");
    for (from, to, fault) in [
        ("\"..#.....\"", "\"..x.....\"", "Row 2 has 'x', which is no kind of square"),
        ("\"..#.....\"", "\"..#...\"", "Row 2 has 6 squares, and row 1 has 8"),
        ("a3/b3", "a3/c3", "\"a3/c3\" is not an edge"),
        ("a3/b3", "d1/e1", "The edge d1/e1 is at e1, which is off the map"),
        ("a3/b3", "e2/f2", "both a wall and a door"),
        ("\"a3/b3\"", "\"a3/b3\", \"b3/a3\"", "listed twice"),
        ("e3/f3", "f3/g3", "two `edges` in a line"),
        ("\"h1\"", "\"e1\"", "The spot \"Plans\" is at e1, which is off the map"),
        ("\"h1\"", "\"1h\"", "\"1h\" is not a square"),
        ("\"stormtrooper\"", "\"stromtrooper\"", "stormtrooper"),
        ("walls:", "hidden: [(name: \"Vault\")], walls:", "part"),
    ] {
        let found = faults(&sound.replace(from, to));
        assert!(found.contains(fault), "{to}: {found}");
    }
    let huge = Map { id: "x".into(), name: "X".into(), rows: vec![".".repeat(61); 61], ..Map::default() };
    assert_eq!(LIBRARY.faults(&DataFile::Map(huge.into())).len(), 2);
}

fn the_manuals_mission() -> String {
    let page = std::fs::read_to_string("docs/writing-missions.md").unwrap();
    page.split("```ron").nth(1).unwrap().split("```").next().unwrap().into()
}

fn start(files: &[&str]) -> Result<Table, impl std::fmt::Display + std::fmt::Debug + use<>> {
    let files = files.iter().map(|text| ("own.ron".to_string(), Ok(text.to_string())));
    let setup = "mission the-vault --heroes gaarkhan,jyn-odan --threat-level 1 --board";
    Table::with(setup, crate::content::Library::with_own_files(files.collect()).into(), 7)
}

/// The manual's mission once its alarm has gone off, with more in that event and in its map.
fn after_the_alarm(effects: &str, spots: &str, fields: &str) -> Table {
    let mission = the_manuals_mission().replace("Objective(\"Carry", &format!("{effects} Objective(\"Carry"));
    let map = the_manuals_map().replace("spots: [", &format!("{fields} spots: [{spots}"));
    let mut table = start(&[&mission, &map]).unwrap();
    table.play("done; place gaarkhan,jyn auto; move jyn e3; open vault by jyn");
    table
}

#[test]
fn a_token_that_is_laid_with_its_object_leaves_with_it() {
    let object = "Object(name: \"Safe\", health: Fixed(3), spots: [\"Safe\"]),";
    let mut table = after_the_alarm(object, "(name: \"Safe\", at: [\"g1\"], after: [\"alarm\"]),", "");
    let has_a_safe = |table: &Table| table.at("board/tokens").to_string().contains("Safe");
    assert!(has_a_safe(&table));
    table.play("defeat safe");
    assert!(!has_a_safe(&table));
}

#[test]
fn a_scripts_push_is_steered_by_the_figures_enemies() {
    after_the_alarm("Push(Named(\"imperial-officer\"), Fixed(1)),", "", "")
        .play("rebel> move imperial-officer f2; ? figures/imperial-officer.1/at = f2");
}

#[test]
fn a_choice_among_hidden_parts_lays_none_of_them() {
    let parts = "tiles: [(tile: \"Core 01A\", at: [\"g1:h1\"], part: \"North\"), (tile: \"Core 02A\", at: [\"g4:h4\"], part: \"South\")],
        hidden: [(name: \"North\"), (name: \"South\")],";
    after_the_alarm("", "(name: \"Red point\", kind: Point, colour: Red, at: [\"g1\"]),", parts).play(
        "? figures/royal-guard.1a/at = null; no place royal-guard g1 ~ off the map; amend reveal south; place royal-guard auto
        ? figures/royal-guard.1a/at = h4",
    );
}

#[test]
fn a_mission_of_ones_own_is_played_on_its_own_map() {
    let mission = &the_manuals_mission();
    assert!(
        start(&[mission])
            .err()
            .unwrap()
            .to_string()
            .contains("put a map with the id \"the-vault\" in your data folder")
    );
    start(&[mission, &the_manuals_map()]).unwrap().play(
        "done; place gaarkhan,jyn auto; no open vault by jyn ~ is not at Vault; move jyn e3; open vault by jyn
        ? figures/royal-guard.1a/at = h4; move jyn h1; carry plans jyn; ? board/tokens/3 = null",
    );
}
