//! What other programs and signals do to a game in play.

use crate::support::{PROGRAM, SAVE, STANDARD, Sandbox, assert_has, new_mission, signal};
use crate::writer::{Writer, damage};
use std::fs;

const CONTINUED: &str = "game.ron.continued.ron";

#[test]
fn a_save_deleted_in_mid_game_is_written_again_and_locked() {
    let sandbox = Sandbox::with_game();
    let mut writer = Writer::start(&sandbox, SAVE);
    writer.act("damage gaarkhan 1");
    sandbox.remove(SAVE);
    writer.act("damage gaarkhan 2");
    sandbox.act(&["undo"]).fails_with("locked");
    assert_has(&writer.finish(), "written again");
    assert_eq!(damage(&sandbox.state()), 3);
}

#[test]
fn a_save_deleted_after_the_last_command_is_written_again_on_quitting() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.read(SAVE);
    let mut pty = sandbox.play(STANDARD);
    sandbox.remove(SAVE);
    pty.quit();
    assert_eq!(sandbox.read(SAVE), before);
}

#[test]
fn a_save_deleted_behind_a_link_goes_on_beside_the_link() {
    let sandbox = Sandbox::with_game();
    std::os::unix::fs::symlink(SAVE, sandbox.path("link.ron")).unwrap();
    let mut writer = Writer::start(&sandbox, "link.ron");
    writer.act("damage gaarkhan 1");
    sandbox.remove(SAVE);
    writer.act("damage gaarkhan 2");
    assert_has(&writer.finish(), "link.ron.continued.ron");
    assert_eq!(damage(&sandbox.state_of("link.ron.continued.ron")), 3);
}

#[test]
fn a_save_overwritten_in_mid_game_goes_on_beside_it() {
    let sandbox = Sandbox::with_game();
    let mut writer = Writer::start(&sandbox, SAVE);
    writer.act("damage gaarkhan 1");
    sandbox.write(SAVE, "shopping list");
    writer.act("damage gaarkhan 2");
    assert_has(&writer.finish(), "game.ron.continued.ron");
    assert_eq!(sandbox.read(SAVE), b"shopping list");
    assert_eq!(damage(&sandbox.state_of("game.ron.continued.ron")), 3);
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.play(STANDARD);
    sandbox.act(&["damage gaarkhan 1"]).fails_with("another Holotable");
    sandbox.run(&["play", SAVE]).fails_with("another Holotable");
    assert_eq!(damage(&sandbox.state()), 0);
    pty.quit();
    sandbox.act(&["damage gaarkhan 1"]).succeeds();
}

#[test]
fn an_identical_copy_in_the_saves_place_changes_nothing() {
    let sandbox = Sandbox::with_game();
    let mut writer = Writer::start(&sandbox, SAVE);
    writer.act("damage gaarkhan 1");
    sandbox.replace_with_a_copy(SAVE);
    sandbox.act(&["undo"]).fails_with("locked");
    writer.act("damage gaarkhan 2");
    sandbox.write(SAVE, sandbox.read(SAVE));
    writer.act("damage gaarkhan 3");
    sandbox.replace_with_a_copy(SAVE);
    assert_eq!(writer.finish(), "");
    assert_eq!(sandbox.files("."), [SAVE]);
    assert_eq!(damage(&sandbox.state()), 6);
}

#[test]
fn a_change_of_the_same_length_is_noticed_even_with_its_time_set_back() {
    for filler in [0, 400_000] {
        let sandbox = Sandbox::with_game();
        sandbox.act(&["note apple"]).succeeds();
        // Blank lines push the change out of the part that is always compared.
        sandbox.write(SAVE, [sandbox.read(SAVE), vec![b'\n'; filler]].concat());
        let mut writer = Writer::start(&sandbox, SAVE);
        writer.act("damage gaarkhan 1");
        let modified = sandbox.path(SAVE).metadata().unwrap().modified().unwrap();
        let changed = String::from_utf8(sandbox.read(SAVE)).unwrap().replace("apple", "ample");
        std::thread::sleep(std::time::Duration::from_millis(if filler > 0 { 20 } else { 0 }));
        sandbox.write(SAVE, &changed);
        fs::File::options().write(true).open(sandbox.path(SAVE)).unwrap().set_modified(modified).unwrap();
        writer.act("damage gaarkhan 2");
        assert_has(&writer.finish(), CONTINUED);
        assert_eq!(sandbox.read(SAVE), changed.as_bytes());
        assert_eq!(damage(&sandbox.state()), 3);
    }
}

/// A game with 3 damage, whose save has twice been replaced by the copy that is returned, which has none.
fn twice_continued() -> (Sandbox, Vec<u8>) {
    let sandbox = Sandbox::with_game();
    let stale = sandbox.read(SAVE);
    sandbox.play(STANDARD).quit();
    let mut writer = Writer::start(&sandbox, SAVE);
    writer.act("damage gaarkhan 1");
    sandbox.write(SAVE, &stale);
    writer.act("damage gaarkhan 2");
    sandbox.write(CONTINUED, &stale);
    writer.finish();
    (sandbox, stale)
}

#[test]
fn every_way_of_resuming_leads_to_the_newest_game() {
    let (sandbox, stale) = twice_continued();
    sandbox.act(&["damage gaarkhan 1"]).succeeds().warns("as it went on in");
    assert_has(&sandbox.run(&["export", SAVE]).succeeds().stdout, "suffers 2");
    let mut pty = sandbox.spawn(&["play", SAVE], STANDARD);
    pty.wait_for("as it went on in");
    pty.send("\rda1");
    pty.quit();
    let mut pty = sandbox.spawn(&[], STANDARD);
    pty.wait_for("Resume");
    assert_eq!(pty.text().matches("Resume").count(), 1);
    pty.send("\rda1");
    pty.quit();
    assert_eq!(sandbox.read(SAVE), stale);
    assert_eq!(damage(&sandbox.state()), 6);
    sandbox.remove(SAVE);
    assert_eq!(damage(&sandbox.state()), 6);
}

#[test]
fn a_continuation_hides_neither_later_play_nor_a_new_game() {
    let (sandbox, stale) = twice_continued();
    std::thread::sleep(std::time::Duration::from_millis(1100));
    sandbox.write("elsewhere.ron", stale);
    sandbox.run(&["do", "elsewhere.ron", "damage gaarkhan 7"]).succeeds();
    sandbox.write(SAVE, sandbox.read("elsewhere.ron"));
    assert_eq!(damage(&sandbox.run(&["show", SAVE, "--json"]).warns("less recently").json()), 7);
    sandbox.remove(SAVE);
    sandbox.run(&new_mission("strength-of-command", SAVE)).succeeds();
    assert_eq!(damage(&sandbox.run(&["show", SAVE, "--json"]).warns("An earlier game").json()), 0);
}

#[test]
fn a_game_that_was_played_on_elsewhere_is_left_as_the_newest() {
    let sandbox = Sandbox::with_game();
    let mut writer = Writer::start(&sandbox, SAVE);
    writer.act("damage gaarkhan 1");
    sandbox.write("elsewhere.ron", sandbox.read(SAVE));
    sandbox.run(&["do", "elsewhere.ron", "damage gaarkhan 7"]).succeeds();
    fs::rename(sandbox.path("elsewhere.ron"), sandbox.path(SAVE)).unwrap();
    assert_has(&writer.finish(), "added to");
    assert_eq!(sandbox.files("."), [SAVE]);
    assert_eq!(damage(&sandbox.state()), 8);
}

#[test]
fn do_writes_a_deleted_save_again_however_it_ends() {
    let sandbox = Sandbox::with_game();
    let endings = ["end", "refusal", "HUP", "INT", "TERM", "USR1", "ALRM"];
    for (ending, total) in endings.into_iter().zip(1..) {
        let mut writer = Writer::start(&sandbox, SAVE);
        writer.act("damage gaarkhan 1");
        sandbox.remove(SAVE);
        match ending {
            "end" => drop(writer.child.stdin.take()),
            "refusal" => writer.send("juggle"),
            name => signal(writer.child.id(), name),
        }
        assert!(!writer.next_ok());
        assert_eq!(writer.child.wait().unwrap().success(), ending == "end");
        assert_eq!(damage(&sandbox.state()), total, "{ending}");
        assert_eq!(sandbox.files("."), [SAVE]);
    }
}

#[test]
fn no_part_of_an_overlong_line_is_run() {
    let sandbox = Sandbox::with_game();
    let line = format!("# {}damage gaarkhan 3\n", "x".repeat(65534));
    sandbox.run_with_input(&["do", SAVE], &line).fails_with("at most 64 KB");
    assert_eq!(damage(&sandbox.state()), 0);
}

#[test]
fn zeros_in_place_of_entries_are_reported_as_a_loss() {
    let sandbox = Sandbox::with_game();
    let intact = sandbox.read(SAVE).len();
    sandbox.act(&["damage gaarkhan 1", "damage gaarkhan 2"]).succeeds();
    let mut zeroed = sandbox.read(SAVE);
    zeroed[intact + 5..].fill(0);
    sandbox.write(SAVE, &zeroed);
    sandbox.act(&["note on"]).succeeds().warns("zeros").warns(&format!("{} bytes", zeroed.len() - intact));
    assert_eq!(sandbox.read("game.ron.damaged"), zeroed);
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let sandbox = Sandbox::with_game();
    let mut writer = Writer::of(sandbox.command("nohup").args([PROGRAM, "do", SAVE]));
    writer.act("damage gaarkhan 1");
    signal(writer.child.id(), "HUP");
    writer.act("damage gaarkhan 2");
    assert_eq!(writer.finish(), "");
}
