//! Keeps the manual true to the program. `HOLOTABLE_BLESS=1 cargo test manual` rewrites its generated parts.

use crate::base::text::joined;
use crate::command::{Spec, Topic};
use crate::game::commands_by_game;
use crate::ui::{Key, Keymap, SCREEN};

/// Compares the text between `<!-- NAME -->` and `<!-- end -->`.
pub fn assert_generated(path: &str, name: &str, wanted: &str) {
    let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (head, rest) = text.split_once(&format!("<!-- {name} -->\n")).unwrap();
    let (found, tail) = rest.split_once("<!-- end -->").unwrap();
    if std::env::var_os("HOLOTABLE_BLESS").is_some() {
        std::fs::write(path, format!("{head}<!-- {name} -->\n{wanted}<!-- end -->{tail}")).unwrap();
    } else {
        assert_eq!(found, wanted, "{path} is out of date");
    }
}

#[test]
fn the_manual_lists_every_command() {
    let games = commands_by_game();
    let everywhere = crate::session::session_specs().into_iter().chain(SCREEN);
    let mut specs: Vec<&Spec> = Vec::new();
    for spec in games.iter().flat_map(|(_, specs)| specs.iter().copied()).chain(everywhere) {
        specs.extend((!specs.contains(&spec)).then_some(spec));
    }
    specs.sort_by_key(|spec| spec.topic);
    let mut text = String::new();
    for group in specs.chunk_by(|a, b| a.topic == b.topic) {
        let topic: Topic = group[0].topic;
        text += &format!("\n### {topic:?}\n\n| Key | Command | Does | In |\n|---|---|---|---|\n");
        for spec in group {
            let keys = joined(Keymap::default().keys(spec).iter().map(|key| format!("`{key}`")), " ");
            let homes: Vec<&str> =
                games.iter().filter(|(_, specs)| specs.contains(spec)).map(|(game, _)| *game).collect();
            let homes = if homes.is_empty() || homes.len() == games.len() {
                "all".into()
            } else {
                homes.join(", ").to_lowercase()
            };
            text += &format!("| {keys} | `{}` | {} | {homes} |\n", spec.synopsis(), spec.help);
        }
    }
    assert_generated("docs/commands.md", "commands", &text);
}

#[test]
fn no_game_has_a_name_or_a_key_twice() {
    for (game, specs) in commands_by_game() {
        let specs: Vec<&Spec> =
            specs.into_iter().chain(crate::session::session_specs()).chain(SCREEN).collect();
        let keys = specs
            .iter()
            .flat_map(|spec| spec.keys.split_whitespace())
            .map(|key| format!("key {}", Key::parse(key).unwrap()));
        let mut all: Vec<String> = keys.chain(specs.iter().map(|spec| spec.name.into())).collect();
        all.sort();
        assert_eq!(all.windows(2).find(|pair| pair[0] == pair[1]), None, "{game}");
    }
}

#[test]
fn the_readme_shows_a_real_screen() {
    let commands = "done;open door;done;damage gaarkhan 5;strain tress 2;style +1;condition jyn +focused;defeat stormtrooper.1a;\
        sticker stormtrooper.1 red;activate fenn;damage kayn 4;token kayn +block";
    let screen = super::harness::Screen::game(super::harness::FOUR, commands);
    assert_generated("README.md", "screen", &format!("```text\n{}```\n", screen.text(80, 24)));
}

#[test]
fn a_faulty_key_file_says_what_is_wrong() {
    let entries = [("damage", "x F5"), ("heal", "x"), ("dammage", "d"), ("next", "banana")];
    let (keymap, faults) =
        Keymap::new(&entries.into_iter().map(|(name, keys)| (name.into(), keys.into())).collect());
    assert_eq!(faults.len(), 3, "{faults:?}");
    let keys = |name| keymap.keys(commands_by_game()[0].1.iter().find(|spec| spec.name == name).unwrap());
    assert_eq!((keys("damage"), keys("defeat")), (vec![Key::Char('x'), Key::Function(5)], vec![]));
}

#[test]
fn the_ten_most_common_entries_keep_their_key_counts() {
    use super::harness::{Screen, keys};
    let mission = super::harness::FOUR;
    let entries = [
        ("Deal or recover 1 to 9 damage", mission, "df2", 3, "figures/stormtrooper.1a/damage"),
        ("Suffer or recover strain", mission, "sa2", 3, "figures/gaarkhan/strain"),
        ("Give or end a condition", mission, "cbs", 3, "figures/jyn-odan/conditions"),
        ("Give a power token", mission, "tbb", 3, "figures/jyn-odan/power_tokens"),
        ("Activate a group", mission, "va", 2, "active"),
        ("Claim a crate", mission, "Ca", 2, "crates"),
        ("A ranged attack with three real dice", mission, "afc3351<enter>", 8, "figures/fenn-signis/damage"),
        ("Score VPs", super::harness::BALANCE, "+14", 3, "vp/p1"),
        ("End the round", mission, "n", 1, "threat"),
        ("Undo", mission, "u", 1, "phase"),
    ];
    let mut table = "| Entry | Keys | For example |\n|---|---|---|\n".to_string();
    for (entry, setup, typed, count, changed) in entries {
        let mut screen = Screen::game(setup, if setup == mission { "done" } else { "note ready" });
        let before = screen.at(changed);
        assert_ne!(screen.press(typed).at(changed), before, "{entry}");
        assert_eq!(keys(typed).len(), count, "{entry}");
        table += &format!("| {entry} | {count} | `{}` |\n", joined(keys(typed), " "));
    }
    assert_generated("docs/playing.md", "key counts", &table);
}
