//! `holotable odds`, run as a user runs it.

#![cfg(test)]

use serde_json::Value;
use std::process::Command;

/// The exit code, standard output and standard error.
fn odds(arguments: &str) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_holotable"));
    command.env("HOLOTABLE_HOME", home.path()).arg("odds").args(arguments.split_whitespace());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &str) -> Value {
    let (code, out, error) = odds(&format!("{arguments} --json"));
    assert_eq!(code, 0, "{error}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn flags_give_the_reference_means() {
    for (arguments, mean) in [
        ("--attack green,red --defense white --surge damage=1 --surge cost=2,damage=3", 2.7083333333333335),
        (
            "--attack blue,yellow --defense white,white --bonus block=1,damage=2 --distance 2 \
             --attack-rerolls 1 --defense-rerolls 1",
            1.1590363511659807,
        ),
    ] {
        assert!((json(arguments)["mean"].as_f64().unwrap() - mean).abs() < 1e-9, "{arguments}");
    }
}

#[test]
fn names_stand_for_their_cards_and_flags_add_to_them() {
    let named = json("stormtrooper stormtrooper --distance 4 --attack red --bonus block=1");
    let spelled = json(
        "--attack blue,green,red --defense black --surge damage=1 --surge accuracy=2 --bonus block=1 --distance 4",
    );
    assert_eq!(named["distribution"], spelled["distribution"]);
    let lethal: f64 = named["distribution"].as_array().unwrap()[3..].iter().filter_map(Value::as_f64).sum();
    assert!((named["chance_to_defeat"].as_f64().unwrap() - lethal).abs() < 1e-9);
}

#[test]
fn a_melee_weapon_ignores_distance() {
    assert_eq!(json("gaarkhan stormtrooper --distance 2"), json("gaarkhan stormtrooper"));
}

#[test]
fn the_manual_shows_real_output() {
    let arguments = "stormtrooper jyn-odan --distance 3 --attack-rerolls 1";
    let (_, out, _) = odds(arguments);
    assert!(out.is_ascii());
    let manual = include_str!("../docs/odds.md").replace("\r\n", "\n");
    assert!(manual.contains(&format!("$ holotable odds {arguments}\n{out}```")), "{out}");
}

#[test]
fn wrong_usage_exits_2() {
    for arguments in [
        "",
        "stormtrooper",
        "--attack black",
        "--attack red --defense red",
        "--attack red --surge damage",
        "--attack red --surge block=1",
        "--attack red --surge cost=0,damage=1",
        "--attack red --bonus damage=1,damage=2",
        "--attack red --bonus damage=99999999999",
        "--attack red --distance=-1",
        "--attack red --attack-rerolls many",
    ] {
        assert_eq!(odds(arguments).0, 2, "{arguments}");
    }
}

#[test]
fn refusals_exit_1_and_say_why() {
    let too_many = format!("--attack {}", ["red"; 11].join(","));
    for (arguments, reason) in [
        (too_many.as_str(), "10 attack dice"),
        ("stormtrooper nobody-at-all", "There is no card or hero"),
        ("general-weiss gaarkhan", "--attack"),
    ] {
        let (code, _, error) = odds(arguments);
        assert!(code == 1 && error.contains(reason), "{arguments}: {error}");
    }
    assert_eq!(odds("general-weiss gaarkhan --attack red,red,blue").0, 0);
}

#[test]
fn legion_flags_give_the_means_worked_out_by_hand() {
    for (arguments, mean) in [
        ("red,black --attack-surge crit --defense red", 0.75),
        ("red,black --attack-surge crit --defense white --defense-surge", 1.0),
        ("red,2black,white=4 --defense red", 1.375),
        ("white --defense red --aim 1", 7.0 / 32.0),
        ("3white --defense red --aim 1 --precise 1", 21.0 / 32.0),
        ("red --defense red --surge-tokens 1", 7.0 / 16.0),
        ("red --defense red --critical 1 --dodge 1", 0.125),
        ("red --defense red --cover 1 --pierce 1", 0.125),
        ("8red --defense red --armor", 0.5),
        ("red --defense red --armor 1 --impact 1", 0.375),
        ("red --defense red --pierce 1 --impervious", 0.5625),
    ] {
        let report = json(&format!("--game legion --attack {arguments}"));
        assert!((report["mean"].as_f64().unwrap() - mean).abs() < 1e-9, "{arguments}: {report}");
    }
    assert_eq!(json("--game imperial-assault --attack red"), json("--attack red"));
}

#[test]
fn legion_mistakes_name_the_fix() {
    for (arguments, expected, fix) in [
        ("--attack red --aim 0", 2, "--aim is for Legion. Leave it out, or use --game legion"),
        ("--game legion --attack red --defense red --distance 1", 2, "--game assault"),
        ("--game legion stormtrooper gaarkhan", 2, "--game assault"),
        ("--game legion --attack red", 2, "--defense red"),
        ("--game legion --attack green --defense red", 2, "red"),
        ("--game legion --attack red=many --defense red", 2, "black=3"),
        ("--game legion --attack=-1red --defense red", 2, "black=3"),
        ("--game legion --attack 41red --defense red", 1, "40 attack dice"),
    ] {
        let (code, _, error) = odds(arguments);
        assert!(code == expected && error.contains(fix), "{arguments}: {error}");
    }
}
