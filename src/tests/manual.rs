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
fn a_faulty_key_file_says_what_is_wrong() {
    let entries = [("damage", "x F5"), ("heal", "x"), ("dammage", "d"), ("next", "banana")];
    let (keymap, faults) =
        Keymap::new(&entries.into_iter().map(|(name, keys)| (name.into(), keys.into())).collect());
    assert_eq!(faults.len(), 3, "{faults:?}");
    let keys = |name| keymap.keys(commands_by_game()[0].1.iter().find(|spec| spec.name == name).unwrap());
    assert_eq!((keys("damage"), keys("defeat")), (vec![Key::Char('x'), Key::Function(5)], vec![]));
}

#[test]
fn the_most_common_entries_keep_their_key_counts() {
    use super::harness::{BALANCE, FOUR, Screen, keys};
    let (mission, skirmish) = ((FOUR, "done"), (BALANCE, "note ready"));
    let acting = (FOUR, "done;token fenn +damage;activate fenn");
    let attacking = (FOUR, "done;token fenn +damage;attack fenn officer range 2");
    let entries = [
        ("Deal or recover 1 to 9 damage", mission, "df2", 3, "figures/stormtrooper.1a/damage"),
        ("Suffer or recover strain", mission, "sa2", 3, "figures/gaarkhan/strain"),
        ("Give or end a condition", mission, "cbs", 3, "figures/jyn-odan/conditions"),
        ("Give a power token", mission, "tbb", 3, "figures/jyn-odan/power_tokens"),
        ("Activate a group", mission, "va", 2, "active"),
        ("Count the acting figure's move", acting, "wm", 2, "log"),
        (
            "Its ranged attack, with three real dice",
            acting,
            "af3351<enter>",
            7,
            "figures/stormtrooper.1a/damage",
        ),
        ("The same, with Holotable's dice", acting, "af1r<enter>", 5, "figures/stormtrooper.1a/damage"),
        (
            "Any figure's ranged attack, with three real dice",
            mission,
            "afc3351<enter>",
            8,
            "figures/fenn-signis/damage",
        ),
        ("Spend the attacker's only power token", attacking, "p", 1, "prompt/text"),
        ("Take an ability that is on offer", attacking, ",1", 2, "prompt/text"),
        ("Claim a crate", mission, "Ca", 2, "crates"),
        ("Score VPs", skirmish, "+14", 3, "vp/p1"),
        ("End the round", mission, "n", 1, "threat"),
        ("Undo", mission, "u", 1, "phase"),
    ];
    let mut table = "| Entry | Keys | For example |\n|---|---|---|\n".to_string();
    for (entry, (setup, commands), typed, count, changed) in entries {
        let mut screen = Screen::game(setup, commands);
        let before = screen.at(changed);
        assert_ne!(screen.press(typed).at(changed), before, "{entry}");
        assert_eq!(keys(typed).len(), count, "{entry}");
        table += &format!("| {entry} | {count} | `{}` |\n", joined(keys(typed), " "));
    }
    assert_generated("docs/dashboard.md", "key counts", &table);
}
