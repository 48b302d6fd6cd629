//! What a save survives.

use crate::support::{MISSION, Outcome, PROGRAM, SAVE, STANDARD, Sandbox, new_mission};
use crate::writer::{Writer, damage};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::time::Duration;

fn log_lines_with(state: &Value, text: &str) -> usize {
    state["log"].as_array().unwrap().iter().filter(|line| line.as_str().unwrap().contains(text)).count()
}

/// Runs the program with a limit on the size of files, which fails a write as a full disk does.
fn run_limited(sandbox: &Sandbox, blocks: usize, args: &[&str], input: &str) -> Outcome {
    let script = format!("ulimit -f {blocks} && exec \"$0\" \"$@\"");
    Outcome::of(sandbox.command("sh").args(["-c", &script, PROGRAM]).args(args), input)
}

#[test]
fn undo_and_redo_survive_a_restart() {
    let sandbox = Sandbox::with_game();
    let mut states = vec![sandbox.state()];
    for command in ["damage gaarkhan 2", "open door", "done"] {
        sandbox.act(&[command]).succeeds();
        states.push(sandbox.state());
    }
    for (command, index) in [("undo", 2), ("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("redo", 3)] {
        sandbox.act(&[command]).succeeds();
        assert_eq!(sandbox.state(), states[index], "{command} to {index}");
    }
}

#[test]
fn an_open_question_survives_a_restart() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["next"]).succeeds();
    assert_eq!(sandbox.state()["prompt"]["kind"], "optional-deployment");
    let mut pty = sandbox.play(STANDARD);
    pty.wait_for("Optional deployment");
    pty.quit();
    sandbox.act(&["deploy probe-droid", "done"]).succeeds();
    assert_eq!(sandbox.state()["round"], 2);
}

/// `HOLOTABLE_KILLS` sets the number of kills.
#[test]
fn a_kill_loses_no_acknowledged_command() {
    let kills: usize = std::env::var("HOLOTABLE_KILLS").map_or(25, |count| count.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let sandbox = Sandbox::with_game();
    let fresh = sandbox.read(SAVE);
    for kill in 0..kills {
        // Most kills hit a save that earlier ones have left, but it must not grow without end.
        if kill % 10 == 0 {
            sandbox.write(SAVE, &fresh);
        }
        let tag = format!("kill-{kill}-");
        let mut writer = Writer::start(&sandbox, SAVE);
        writer.send(&(0..200).map(|number| format!("note {tag}{number}-end\n")).collect::<String>());
        let mut acknowledged = random.random_range(0..6);
        assert!((0..acknowledged).all(|_| writer.next_ok()));
        std::thread::sleep(Duration::from_micros(random.random_range(0..3000)));
        writer.child.kill().unwrap();
        writer.child.wait().unwrap();
        while writer.next_ok() {
            acknowledged += 1;
        }
        let state = sandbox.state();
        let saved = log_lines_with(&state, &tag);
        assert!((acknowledged..=acknowledged + 1).contains(&saved), "{tag}: {saved} of {acknowledged}");
        assert!((0..saved).all(|number| log_lines_with(&state, &format!("{tag}{number}-end")) == 1));
    }
    sandbox.act(&["damage gaarkhan 1"]).succeeds();
}

#[test]
fn a_torn_last_line_is_set_aside() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["damage gaarkhan 1"]).succeeds();
    let intact = sandbox.read(SAVE).len();
    sandbox.act(&["damage gaarkhan 2"]).succeeds();
    let whole = sandbox.read(SAVE);
    for (cut, aside) in [(intact + 1, "game.ron.torn"), (whole.len() - 2, "game.ron.2.torn")] {
        sandbox.write(SAVE, &whole[..cut]);
        assert_eq!(damage(&sandbox.run(&["show", SAVE, "--json"]).succeeds().warns("torn").json()), 1);
        assert_eq!(sandbox.read(SAVE), whole[..cut], "show never writes");
        sandbox.act(&["damage gaarkhan 4"]).succeeds().warns(aside);
        assert_eq!(sandbox.read(aside), whole[intact..cut]);
        assert_eq!(damage(&sandbox.run(&["show", SAVE, "--json"]).has_no_warning().json()), 5);
    }
}

#[test]
fn an_entry_that_lacks_only_its_line_end_is_kept() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["damage gaarkhan 1"]).succeeds();
    sandbox.write(SAVE, sandbox.read(SAVE).trim_ascii_end());
    sandbox.act(&["damage gaarkhan 2"]).succeeds().has_no_warning();
    assert_eq!(damage(&sandbox.state()), 3);
}

#[test]
fn damage_further_in_opens_at_the_last_good_entry_and_keeps_the_original() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["damage gaarkhan 1", "note apple", "damage gaarkhan 2"]).succeeds();
    let good = String::from_utf8(sandbox.read(SAVE)).unwrap();
    let altered = good.replace("apple", "ample");
    let dropped: String = good.split_inclusive('\n').filter(|line| !line.contains("apple")).collect();
    let spaced = altered.replace('\n', "\n\n");
    for (text, line, lost, copy) in [
        (altered, "line 5.", "2 lines", "game.ron.damaged"),
        (dropped, "line 5.", "1 line", "game.ron.2.damaged"),
        (spaced, "line 9.", "2 lines", "game.ron.3.damaged"),
    ] {
        sandbox.write(SAVE, &text);
        sandbox.act(&["damage gaarkhan 4"]).succeeds().warns(line).warns(lost).warns(copy);
        assert_eq!(sandbox.read(copy), text.as_bytes());
        assert_eq!(damage(&sandbox.state()), 5);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused_untouched() {
    let sandbox = Sandbox::with_game();
    let good = String::from_utf8(sandbox.read(SAVE)).unwrap();
    let (_, entries) = good.split_once('\n').unwrap();
    for (contents, reason) in [
        (format!("Holotable(format:999)\n{entries}").into_bytes(), "newer"),
        (good.replacen("Gaarkhan", "Gherkin", 1).into_bytes(), "first entry"),
        (MISSION.into(), "not a Holotable save"),
        (vec![0xff, 0, 0xfe, b'\n'], "not a Holotable save"),
        (Vec::new(), "not a Holotable save"),
    ] {
        sandbox.write(SAVE, &contents);
        for subcommand in ["do", "show", "play"] {
            sandbox.run(&[subcommand, SAVE]).fails_with(reason);
        }
        assert_eq!(sandbox.read(SAVE), contents);
        assert_eq!(sandbox.files("."), [SAVE]);
    }
    sandbox.run(&["do", "."]).fails_with("not a file");
}

#[test]
fn a_failed_append_is_cut_back() {
    let sandbox = Sandbox::with_game();
    // A block is 512 or 1024 bytes, depending on the shell. The notes overrun either.
    let blocks = sandbox.read(SAVE).len() / 512 + 2;
    let notes = format!("note {}\n", "filler ".repeat(20)).repeat(blocks * 8);
    let outcome = run_limited(&sandbox, blocks, &["do", SAVE], &notes);
    let outcome = outcome.fails_with("size limit").warns("Nothing was changed");
    assert!(sandbox.read(SAVE).ends_with(b"\n"));
    sandbox.act(&["damage gaarkhan 1"]).succeeds().has_no_warning();
    assert_eq!(log_lines_with(&sandbox.state(), "filler"), outcome.oks());
}

#[test]
fn a_new_save_that_does_not_fit_leaves_no_file() {
    let sandbox = Sandbox::new();
    run_limited(&sandbox, 1, &new_mission("strength-of-command", SAVE), "").fails_with("size limit");
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn a_folder_that_is_not_there_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "");
    for save in ["absent/game.ron", "plain/game.ron"] {
        sandbox
            .run(&new_mission("strength-of-command", save))
            .fails_with(save)
            .warns("no such file or folder");
    }
    assert_eq!(sandbox.files("."), ["plain"]);
}

#[test]
fn a_read_only_folder_gives_a_clear_error() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::with_game();
    let before = sandbox.read(SAVE);
    // Permissions do not bind root, so root tests as nobody, with a copy of the program within its reach.
    let is_root = sandbox.root().metadata().unwrap().uid() == 0;
    Outcome::of(sandbox.command("cp").args([PROGRAM, "holotable"]), "").succeeds();
    let set_mode =
        |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    set_mode("holotable", 0o555);
    set_mode(SAVE, 0o444);
    set_mode(".", 0o555);
    let run = |args: &[&str]| {
        let mut command = sandbox.command(sandbox.path("holotable"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        Outcome::of(command.args(args), "")
    };
    let new = run(&new_mission("strength-of-command", "other.ron"));
    let (act, show) = (run(&["do", SAVE, "next"]), run(&["show", SAVE]));
    set_mode(".", 0o700);
    new.fails_with("read-only");
    act.fails_with("read-only");
    show.succeeds();
    assert_eq!(sandbox.read(SAVE), before);
    assert_eq!(sandbox.files("."), [SAVE, "holotable"]);
}

#[test]
fn a_save_plays_on_unchanged_when_its_mission_and_cards_change() {
    let cards = |health: u32| {
        format!(
            r#"Cards([(id: "warden", name: "Warden", affiliation: Imperial, cost: 4,
                figures: (count: 1, health: {health}, speed: 4, defense: [Black], attack: (dice: [Red])))])"#
        )
    };
    let sandbox = Sandbox::new();
    // The card is reserved, so it is first needed after the files have changed.
    let mission = MISSION.replace("stormtrooper-elite", "warden");
    sandbox.write("data/cards.ron", cards(7));
    sandbox.write("mine.ron", &mission);
    sandbox.run(&new_mission("mine.ron", SAVE)).succeeds();
    let start = sandbox.read(SAVE);
    let play_on = || {
        sandbox.write(SAVE, &start);
        sandbox.act(&["done", "open door", "done", "next"]).succeeds();
        sandbox.state()
    };
    let expected = play_on();
    assert_eq!(expected["figures"]["warden.1"]["health"], 7);

    sandbox.write("data/cards.ron", cards(2));
    sandbox.write("mine.ron", mission.replace("ThreatLevel(1)", "ThreatLevel(3)"));
    assert_eq!(play_on(), expected);

    sandbox.remove("data/cards.ron");
    sandbox.remove("mine.ron");
    assert_eq!(play_on(), expected);
}
