//! Damaged saves and seeded mutations of every kind of input: each is read or refused, and nothing panics.
//!
//! `HOLOTABLE_FUZZ` sets the number of rounds, and `HOLOTABLE_SEED` the first round's seed.

use super::harness::{LIBRARY, Table};
use super::properties::{SETUPS, any_command, seeded};
use super::screens::Screen;
use crate::base::Viewer;
use crate::content::Library;
use crate::content::files::{self, DataFile};
use crate::engine::muster::RowPlace;
use crate::home::{self, Home};
use crate::list_game::ListGame;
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
    include_str!("../../tests/armies/troopers.txt"),
    include_str!("../../tests/armies/pirates.txt"),
    "Name: Hunt\n1. Rancor [9 pts] + Unshakable\n  - Feeding Frenzy (1)\n4 Nexu x2 # fast\nCommand: Planning, Urgency",
    r#"{"army": {"name": "Hunt", "deployments": [{"deployment": {"iaspecName": "rancor", "elite": true}},
        {"deployment": {"name": "Nexu"}}]}, "commandCards": [{"card": {"iaspecName": "planning"}}]}"#,
    include_str!("../../tests/armies/empire.txt"),
    "Name: Raid\nLuke Skywalker (Jedi Knight) [Force Push]\n2x AT-RT 55\n  - Rotary Blaster (20)\nAmbush, Push",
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
    view.board().rows.iter().take(8).for_each(|row| drop(view.card(row.id)));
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

/// A short save, with the game as it stands at the end of each entry's line.
fn save_with_states() -> (Vec<u8>, Vec<(usize, History)>) {
    let mut table = Table::new(super::legion::SUPPLIES);
    let mut states = vec![(table.save.len(), table.history.clone())];
    for line in ["note Padmé 星🙂", "done", "undo", "redo", "clock set 30", "note last"] {
        table.play(line);
        states.push((table.save.len(), table.history.clone()));
    }
    (table.save.into_bytes(), states)
}

/// Every byte of a save in a long run, and otherwise a sample and those around each line end.
fn places(save: &[u8]) -> impl Iterator<Item = usize> {
    let stride = if setting("HOLOTABLE_FUZZ").is_some() { 1 } else { 53 };
    let near_line_end = |at: usize| save[at.saturating_sub(1)..].iter().take(3).any(|byte| *byte == b'\n');
    (0..save.len()).filter(move |at| at % stride == 0 || near_line_end(*at))
}

#[track_caller]
fn assert_opens_at(bytes: &[u8], wanted: Option<&(usize, History)>, at: usize) {
    let found = session::read(bytes).ok().map(|reading| reading.history);
    let wanted = wanted.map(|(_, history)| history);
    assert_eq!(found.as_ref().map(History::length), wanted.map(History::length), "byte {at}");
    assert!(found.as_ref().map(History::game) == wanted.map(History::game), "byte {at}");
}

#[test]
fn a_save_cut_anywhere_opens_at_its_last_whole_entry() {
    let (save, states) = save_with_states();
    for cut in places(&save) {
        // An entry that lacks only its line end is whole.
        assert_opens_at(&save[..cut], states.iter().rfind(|(end, _)| end - 1 <= cut), cut);
    }
}

#[test]
fn a_save_with_a_flipped_byte_opens_at_the_entry_before_it() {
    let (save, states) = save_with_states();
    let mut dice = seeded(0);
    for at in places(&save) {
        let mut bytes = save.clone();
        bytes[at] ^= dice.random_range(1..=u8::MAX);
        // Some flips, such as of the case of a checksum's digit, lose nothing.
        let harmless = session::read(&bytes).is_ok_and(|reading| reading.damage.is_none());
        let wanted = if harmless { states.last() } else { states.iter().rfind(|(end, _)| *end <= at) };
        assert_opens_at(&bytes, wanted, at);
    }
}

/// The checksums are made good again, so that the mutations reach the parser and the history.
#[test]
fn fuzz_the_journal_reader() {
    fuzz(|setup, dice| {
        let mut table = Table::new(setup);
        play(&mut table, 30, dice);
        let payloads: Vec<&str> =
            table.save.lines().filter_map(|line| line.split_once("\",")?.1.strip_suffix(')')).collect();
        for _ in 0..10 {
            let (mut save, victim) = (session::header(), dice.random_range(0..payloads.len()));
            for (number, payload) in payloads.iter().enumerate() {
                let payload = match (number == victim, dice.random()) {
                    (false, _) => payload.to_string(),
                    (true, true) => mangled(payload, dice),
                    (true, false) => payloads.choose(dice).unwrap().to_string(),
                };
                let sum = crc32fast::hash(&[&(number as u64).to_le_bytes(), payload.as_bytes()].concat());
                save += &format!("({number},\"{sum:08x}\",{payload})\n");
            }
            if let Ok(reading) = session::read(save.as_bytes()) {
                assert!(session::read(&save.as_bytes()[..reading.intact]).unwrap().damage.is_none());
                let mut table = Table { history: reading.history, ..table.clone() };
                play(&mut table, 3, dice);
            }
        }
    });
}

#[test]
fn fuzz_commands() {
    fuzz(|setup, dice| {
        let mut table = Table::new(setup);
        for _ in 0..60 {
            let line = any_command(&table, Viewer::Everything, dice);
            for _ in 0..3 {
                drop(table.run(&mangled(&line, dice)));
            }
            drop(table.run(&line));
        }
        look(&table);
        assert_reloads(&table);
    });
}

#[test]
fn fuzz_the_command_line_and_its_completion() {
    fuzz(|setup, dice| {
        let (mut table, mut screen) = (Table::new(setup), Screen::game(setup, ""));
        for _ in 0..15 {
            let line = any_command(&table, Viewer::Everything, dice);
            drop(table.run(&line));
            let typed = if dice.random() { mangled(&line, dice) } else { line };
            screen.press("<esc><esc>:");
            let _ = screen.app.handle(&Event::Paste(typed));
            for _ in 0..dice.random_range(0..4) {
                let keys = ["<tab>", "<shift-tab>", "<left>", "<up>", "<backspace>", "<ctrl-w>", " ", ","];
                screen.press(keys.choose(dice).unwrap());
            }
            let (width, height) = *[(1, 1), (31, 9), (80, 24)].choose(dice).unwrap();
            screen.text(width, height);
            // The line may have become `quit`.
            let _ = screen.app.handle(&Event::Key(Key::Enter));
        }
    });
}

#[test]
fn fuzz_army_lists() {
    fuzz(|_, dice| {
        for list in LISTS {
            let text = mangled(list, dice);
            let new_muster = ListGame::of(&text, &LIBRARY).new_muster();
            let (mut army, mut again) = (new_muster(), new_muster());
            if army.import(&text, &LIBRARY).is_ok() {
                drop((army.totals(), army.checks()));
                assert_eq!(again.import(&army.export(), &LIBRARY), Ok(()), "{text:?}");
                // Legion's upgrades are free text, whose marks may be read another way the second time.
                let [first, second] = [army, again].map(|army| {
                    army.rows().into_iter().filter(|row| row.place != RowPlace::Attached).collect::<Vec<_>>()
                });
                assert_eq!(first, second, "{text:?}");
            }
        }
    });
}

#[test]
fn fuzz_the_text_of_data_files() {
    let texts = [
        include_str!("../../data/missions/strength-of-command.ron"),
        include_str!("../../data/legion-battle-cards.ron"),
        include_str!("../../data/campaigns.ron"),
    ];
    fuzz(|_, dice| {
        for text in texts {
            drop(files::parse(&mangled(text, dice)).map(|data| LIBRARY.faults(&data)));
        }
    });
}

/// The JSON pointer of every value in a tree, but for the tree's own.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let paths = children.into_iter().map(|(name, child)| (format!("{path}/{name}"), child));
    paths.flat_map(|(path, child)| pointers(child, &path).into_iter().chain([path])).collect()
}

/// A record with one value changed, if it still has the right shape.
fn altered<T: Serialize + DeserializeOwned>(record: &T, dice: &mut ChaCha8Rng) -> Option<T> {
    let mut tree = serde_json::to_value(record).unwrap();
    let mut paths = pointers(&tree, "");
    paths.retain(|path| path != "/id");
    let other = tree.pointer(paths.choose(dice)?)?.clone();
    match tree.pointer_mut(paths.choose(dice)?)? {
        value @ Value::Number(_) => *value = (*NUMBERS.choose(dice)?).into(),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if dice.random() => {
            *text = if dice.random() { garbage(dice) } else { String::new() }
        }
        Value::Array(items) if !items.is_empty() => match dice.random_range(0..3) {
            0 => items.clear(),
            1 => drop(items.remove(dice.random_range(0..items.len()))),
            _ => items.extend(vec![items.choose(dice)?.clone(); *[1, 30].choose(dice)?]),
        },
        Value::Object(fields) if dice.random() => drop(fields.remove(&fields.keys().choose(dice)?.clone())),
        value => *value = other,
    }
    serde_json::from_value(tree).ok()
}

/// Alters some of the records that a save names, and keeps each change that passes the checks.
fn alter_shelf<T: Clone + Serialize + DeserializeOwned>(
    shelf: &BTreeMap<String, Arc<T>>,
    file: fn(Vec<T>) -> DataFile,
    (library, names, dice): &mut (Library, BTreeSet<&str>, &mut ChaCha8Rng),
) {
    // A unit's key is its faction and then its id.
    let is_named =
        |key: &str| [key, key.split_once('-').map_or(key, |(_, id)| id)].iter().any(|id| names.contains(id));
    for (_, record) in shelf.iter().filter(|(key, _)| is_named(key)).sample(dice, 4) {
        let mut record = T::clone(record);
        for _ in 0..dice.random_range(0..6) {
            let is_sound = |changed: &T| library.faults(&file(vec![changed.clone()])).is_empty();
            record = altered(&record, dice).filter(is_sound).unwrap_or(record);
        }
        library.shelve(file(vec![record]));
    }
}

#[test]
fn fuzz_play_with_whatever_data_passes_the_checks() {
    fuzz(|setup, dice| {
        let mission = LIBRARY.missions.values().filter(|script| !script.outline).choose(dice).unwrap();
        let setup = match setup.starts_with("mission") {
            true => format!("mission {} --heroes gaarkhan,jyn,tress --threat-level 3 --force", mission.id),
            false => setup.into(),
        };
        let save = Table::new(&setup).save;
        let state = &mut (Library::clone(&LIBRARY), save.split('"').collect(), dice);
        alter_shelf(&LIBRARY.missions, DataFile::Missions, state);
        alter_shelf(&LIBRARY.cards, DataFile::Cards, state);
        alter_shelf(&LIBRARY.heroes, DataFile::Heroes, state);
        alter_shelf(&LIBRARY.items, DataFile::Items, state);
        alter_shelf(&LIBRARY.campaigns, DataFile::Campaigns, state);
        alter_shelf(&LIBRARY.classes, DataFile::Classes, state);
        alter_shelf(&LIBRARY.agendas, DataFile::Agendas, state);
        alter_shelf(&LIBRARY.skirmishes, DataFile::Skirmishes, state);
        alter_shelf(&LIBRARY.command_cards, DataFile::CommandCards, state);
        alter_shelf(&LIBRARY.units, DataFile::Units, state);
        alter_shelf(&LIBRARY.order_cards, DataFile::OrderCards, state);
        alter_shelf(&LIBRARY.battle_cards, DataFile::BattleCards, state);
        let (library, _, dice) = state;
        if let Ok(mut table) = Table::with(&setup, Arc::new(std::mem::take(library)), 7) {
            play(&mut table, 100, dice);
            assert_reloads(&table);
        }
    });
}

fn rows_of(list: &str) -> Vec<String> {
    let mut army = ListGame::of(list, &LIBRARY).new_muster()();
    army.import(list, &LIBRARY).unwrap();
    army.rows().into_iter().map(|row| row.label).collect()
}

#[test]
fn an_upgrade_is_not_taken_for_a_heading() {
    assert_eq!(
        rows_of("Rebel Troopers\n  + Heavy Support\n  + Comms\n+ Corps +")[1..],
        ["Heavy Support", "Comms"]
    );
}

#[test]
fn json_may_come_in_a_code_fence_or_below_a_comment() {
    for list in LISTS.iter().filter(|list| list.starts_with('{')) {
        assert_eq!(rows_of(&format!("// Mine\n```json\n{list}\n```")), rows_of(list));
    }
}

#[test]
fn numbers_that_the_rules_add_up_are_checked() {
    for (file, field) in [
        (r#"Cards([(id: "a", name: "A", abilities: [(name: "B", actions: 2147483647)])])"#, "`actions`"),
        (r#"Heroes([(id: "a", name: "A", class_cards: [(name: "B", xp: -2147483648)])])"#, "`xp`"),
        (r#"Skirmishes([(id: "a", name: "A", boons: (pierce: 100))])"#, "`pierce`"),
    ] {
        assert!(LIBRARY.faults(&files::parse(file).unwrap()).concat().contains(field), "{file}");
    }
}

fn mission_file(id: &str, fields: &str) -> String {
    let ending = r#"(id: "end", when: [AllHeroesWounded], effects: [Win(Imperial, "Done.")])"#;
    format!(r#"Mission((id: "{id}", name: "Trial", events: [{ending}], {fields}))"#)
}

#[test]
fn the_deepest_mission_that_is_read_can_also_be_saved() {
    let nested = |depth: usize| {
        let (open, close) = ("If(AllHeroesWounded, [], [".repeat(depth), "])".repeat(depth));
        files::parse::<DataFile>(&mission_file("deep", &format!(r#"setup: [{open}Say("Here."){close}]"#)))
    };
    assert!(nested(100_000).unwrap_err().contains("nested too deeply"));
    let (depth, deepest) = (1..).map_while(|depth| Some((depth, nested(depth).ok()?))).last().unwrap();
    assert_eq!(depth, 14, "docs/limits.md states it");
    let mut library = Library::clone(&LIBRARY);
    library.shelve(deepest);
    assert_reloads(
        &Table::with("mission deep --heroes jyn,fenn --threat-level 2", library.into(), 7).unwrap(),
    );
}

#[test]
fn missions_may_lead_to_those_in_other_files_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    for (id, next) in [("a", "b"), ("b", "a"), ("c", "d"), ("d", "nowhere")] {
        let file = mission_file(id, &format!(r#"rewards: (always: (next: ["{next}"]))"#));
        std::fs::write(folder.path().join(format!("{id}.ron")), file).unwrap();
    }
    let mut library = Library::default();
    library.add_folder(folder.path());
    assert_eq!(library.missions.keys().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(library.problems.len(), 2, "{:?}", library.problems);
}

#[test]
fn settings_are_read_as_windows_editors_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = Home::at(folder.path()).keys_file();
    let load = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let (keymap, faults) = Keymap::load(&path);
        (keymap.keys(&session::COMMANDS[0]), faults.concat())
    };
    let text = "// Mine\r\n{\r\n\t\" Undo \" :\u{a0}\" é  Ctrl+Y \", \r\n}\r\n";
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ] {
        assert_eq!(load(&bytes), (vec![Key::Char('é'), Key::Ctrl('y')], String::new()));
    }
    assert!(load("{\n“undo”: “x”\n}".as_bytes()).1.contains("curly"));
    assert_eq!(load(b"\xef\xbb\xbf// Nothing yet\r\n"), (vec![Key::Char('u')], String::new()));
    assert_eq!(home::read_or_default(&path), Ok(BTreeMap::<String, String>::new()));
}
