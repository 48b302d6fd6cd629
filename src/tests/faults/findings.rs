//! Files that are odd, but that people do write.

use super::*;

fn rows_of(list: &str) -> Vec<String> {
    let mut army = ListGame::of(list, &LIBRARY).new_builder()();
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
fn common_slips_in_an_ability_are_named() {
    for (does, fault) in [
        ("Heal(1)", "Is one left out?"),
        ("Add(damage: 1)", "brackets of its own"),
        ("Add((damage: 1))", "only `surge`"),
        ("Attack(same_target: true)", "after an attack"),
    ] {
        let file = format!(
            r#"Abilities([(id: "a", name: "A", deck: Reward, abilities: [(when: [Testing], does: [{does}])])])"#
        );
        let found = files::parse(&file).map_or_else(|error| error, |file| LIBRARY.faults(&file).concat());
        assert!(found.contains(fault), "{found}");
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
    library.insert(deepest);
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
    let library = Library::with_own_files(crate::home::read_data_folder(folder.path()));
    assert_eq!(
        ["a", "b", "c", "d"].map(|id| library.missions().contains_key(id)),
        [true, true, false, false]
    );
    assert_eq!(library.problems().count(), 2);
}

#[test]
fn settings_are_read_as_windows_editors_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = Home::at(folder.path()).keys_file();
    let load = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let (keymap, faults) = Keymap::load(&path);
        (keymap.keys(session::session_specs()[0]), faults.concat())
    };
    let text = "// Mine\r\n{\r\n\t\" Undo \" :\u{a0}\" é  Ctrl+Y \", \r\n}\r\n";
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ] {
        assert_eq!(load(&bytes), (vec![Key::Char('é'), Key::Ctrl('y')], String::new()));
    }
    for dead in ["ctrl-l", "ctrl-h", "ctrl-i", "ctrl-j", "ctrl-m", "ctrl-1", "ctrl-é", "ctrl-[", "f24"] {
        let (keys, fault) = load(format!(r#"{{"undo": "{dead} x"}}"#).as_bytes());
        assert!(keys == [Key::Char('x')] && fault.contains("cannot"), "{dead}: {keys:?} {fault}");
    }
    assert!(load("{\n“undo”: “x”\n}".as_bytes()).1.contains("curly"));
    assert_eq!(load(b"\xef\xbb\xbf// Nothing yet\r\n"), (vec![Key::Char('u')], String::new()));
    assert_eq!(home::read_or_default(&path), Ok(BTreeMap::<String, String>::new()));
}

#[test]
fn an_empty_or_coloured_file_is_named_as_such() {
    assert!(files::parse::<DataFile>("// Later\n").unwrap_err().contains("empty"));
    assert!(files::parse::<DataFile>("\u{1b}[31mCards([])").unwrap_err().contains("colour codes"));
}

#[test]
fn a_coloured_card_is_reported_and_not_taken_for_the_title() {
    let error = crate::assault::army::Army::parse("\u{1b}[1;32mJawa\u{1b}[0m\nGreedo", &LIBRARY)
        .unwrap_err()
        .concat();
    assert!(error.starts_with("line 1: this holds terminal colour codes"), "{error}");
}
