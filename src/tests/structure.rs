//! The shape of the source tree, and the example saves.

use super::harness::{LIBRARY, Table};
use std::path::Path;

/// A module imports only from the layers before its own.
const LAYERS: [&[&str]; 11] = [
    &["base"],
    &["dice"],
    &["content", "view"],
    &["engine", "home"],
    &["assault", "legion"],
    &["game", "list_game"],
    &["session"],
    &["ui"],
    &["ssh"],
    &["cli"],
    &["benchmarks"],
];

fn sources(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path)
            .or_else(|_| std::fs::read_to_string(path.with_extension("rs")))
            .into_iter()
            .collect(),
    }
}

#[test]
fn imports_point_from_the_edges_toward_the_rules() {
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    for module in LAYERS.into_iter().flatten() {
        let text = sources(&Path::new("src").join(module)).concat();
        assert!(!text.is_empty(), "{module} has no source");
        for used in text
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
        {
            assert!(used == *module || layer(used) < layer(module), "{module} imports {used}");
        }
    }
}

#[test]
fn the_rules_touch_no_file_clock_or_terminal() {
    let text = ["assault", "legion", "dice", "engine"]
        .map(|module| sources(&Path::new("src").join(module)).concat())
        .concat();
    for banned in ["std::fs", "std::time", "std::env", "crossterm", "ratatui", "println!", "rand::rng("] {
        assert!(!text.contains(banned), "the rules use {banned}");
    }
}

/// Each example was written by format 1. It must open as it was, go on, and undo to its start, for ever.
#[test]
fn the_example_saves_open_and_continue() {
    for (name, steps) in [
        (
            "mission",
            "? round = 2; ? figures/kayn-somos.1/damage = 4; ? prompt/kind = attack; rolled damage=3 accuracy=5; done; defeat kayn; open command-hub; log Last Stand",
        ),
        (
            "campaign",
            "? campaign/mission = sands-of-seelos; ? figures/tress-hacnua/health = 16; ? ally_strain = 2; end rebel; done; ? campaign/stage = rebel-upgrade",
        ),
        ("skirmish", "? vp/p1 = 9; ? round = 2; ? players/p2/hand_size = 4; vp p1 +31; ? winner = p1"),
        (
            "legion",
            "? round = 2; ? vaporators/1 = 3; ? mines/1/detonations = 1; ? priority = blue; set round 6; next; ? winner = blue",
        ),
    ] {
        let save = std::fs::read_to_string(format!("saves/{name}.ron")).unwrap();
        let reading = crate::session::read(save.as_bytes()).unwrap();
        assert!(reading.damage.is_none(), "{name}");
        let mut table = Table { history: reading.history, library: LIBRARY.clone(), save };
        table.play(steps);
        while table.run("undo").is_ok() {}
        assert!(table.at("round").as_i64() < Some(2), "{name}");
    }
}
