//! How the dashboard treats the terminal that it runs in.

use crate::support::{Pty, SAVE, STANDARD, Sandbox, WIDE, assert_has, signal, text_of};

use std::time::{Duration, Instant};
use vt100::{Color, MouseProtocolMode, Screen};

/// The alternate screen, a hidden cursor, mouse reports and bracketed paste.
fn modes(screen: &Screen) -> [bool; 4] {
    let mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
    [screen.alternate_screen(), screen.hide_cursor(), mouse, screen.bracketed_paste()]
}

#[track_caller]
fn wait_until_claimed(pty: &Pty) {
    pty.wait_until("the dashboard, in all its modes", |screen| {
        modes(screen) == [true; 4] && text_of(screen).contains("Gaarkhan") && !pty.has_first_settings()
    });
}

#[track_caller]
fn wait_until_restored(pty: &Pty) {
    pty.wait_until("a restored terminal", |screen| modes(screen) == [false; 4] && pty.has_first_settings());
}

fn has_colour(screen: &Screen) -> bool {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let mut cells = (0..rows).flat_map(|row| (0..columns).filter_map(move |column| screen.cell(row, column)));
    cells.any(|cell| (cell.fgcolor(), cell.bgcolor()) != (Color::Default, Color::Default))
}

#[test]
fn quitting_restores_the_terminal() {
    let sandbox = Sandbox::with_game();
    for key in ["q", "\x03"] {
        let mut pty = sandbox.play(STANDARD);
        wait_until_claimed(&pty);
        pty.send(key);
        assert!(pty.wait_for_exit().success());
        wait_until_restored(&pty);
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    let sandbox = Sandbox::with_game();
    for signal in ["TERM", "HUP", "INT", "QUIT"] {
        let mut pty = sandbox.play(STANDARD);
        wait_until_claimed(&pty);
        pty.signal(signal);
        pty.wait_for_exit();
        wait_until_restored(&pty);
    }
}

#[test]
fn an_error_is_readable_on_a_restored_terminal() {
    let mut pty = Sandbox::new().spawn(&["play", "absent.ron"], STANDARD);
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    wait_until_restored(&pty);
    assert_has(&pty.text(), "absent.ron");
}

/// A shell with job control, which starts `job` and then runs each command that is typed once that has stopped.
fn under_a_shell(sandbox: &Sandbox, job: &str) -> Pty {
    let commands = r#"while echo "prompt $((count += 1))"; read command; do eval "$command"; done"#;
    let pty = sandbox.shell(&format!("set -m; {job}; {commands}"), STANDARD);
    wait_until_claimed(&pty);
    pty
}

const NOTING_ITS_ID: &str = r#"sh -c 'echo $$ > id; exec "$0" play game.ron' "$0""#;

fn noted_id(sandbox: &Sandbox) -> u32 {
    String::from_utf8(sandbox.read("id")).unwrap().trim().parse().unwrap()
}

#[test]
fn suspending_restores_the_terminal_and_resuming_repaints() {
    let sandbox = Sandbox::with_game();
    let mut pty = under_a_shell(&sandbox, NOTING_ITS_ID);
    for count in 1..=2 {
        if count == 1 {
            pty.send("\x1a")
        } else {
            signal(noted_id(&sandbox), "TSTP")
        }
        pty.wait_for(&format!("prompt {count}"));
        wait_until_restored(&pty);
        pty.send("fg\r");
        wait_until_claimed(&pty);
    }
    pty.send("da2q");
    pty.wait_for("prompt 3");
    wait_until_restored(&pty);
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 2);
}

#[test]
fn one_ctrl_z_also_stops_a_script_that_started_the_dashboard() {
    let sandbox = Sandbox::with_game();
    let mut pty = under_a_shell(&sandbox, r#"sh -c '"$0" play game.ron; true' "$0""#);
    pty.send("\x1a");
    pty.wait_for("prompt 1");
    pty.send("fg\r");
    wait_until_claimed(&pty);
    pty.send("q");
    pty.wait_for("prompt 2");
}

#[test]
fn a_suspended_dashboard_can_be_ended() {
    let sandbox = Sandbox::with_game();
    let mut pty = under_a_shell(&sandbox, NOTING_ITS_ID);
    pty.send("\x1a");
    pty.wait_for("prompt 1");
    // This is what a shell's `kill %1` sends.
    signal(noted_id(&sandbox), "TERM");
    signal(noted_id(&sandbox), "CONT");
    pty.wait_until("the save to be free", |_| sandbox.act(&["note free"]).code == Some(0));
    wait_until_restored(&pty);
}

/// As under `ssh -t HOST holotable`, the program leads its session.
#[test]
fn with_no_shell_to_return_to_the_dashboard_does_not_stop() {
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.play(STANDARD);
    pty.send("\x1a");
    pty.wait_for("no shell to go back to");
    let drawn = pty.byte_count();
    pty.signal("TSTP");
    pty.wait_until("a fresh frame", |_| pty.byte_count() > drawn + 500);
    wait_until_claimed(&pty);
    pty.send("da2");
    pty.quit();
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 2);
}

#[test]
fn esc_and_the_key_after_it_are_both_heard() {
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.play(STANDARD);
    // The first `]` opens the map, and the second closes it.
    pty.send("d\x1b\x1b[Ad\x1b]]da2");
    pty.quit();
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 2);
}

#[test]
fn a_huge_window_is_drawn_in_part() {
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.shell(r#"stty rows 65535 cols 65535; exec "$0" play game.ron"#, (400, 200));
    pty.wait_for("Gaarkhan");
    pty.quit();
}

#[test]
fn an_export_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.play(STANDARD);
    pty.send("J2");
    pty.quit();
    sandbox.shell(r#"umask 022; "$0" export game.ron --secrets > told.md"#, STANDARD).wait_for_exit();
    for export in ["game.1.md", "told.md"] {
        assert_eq!(sandbox.path(export).metadata().unwrap().permissions().mode() & 0o077, 0, "{export}");
    }
}

#[test]
fn an_idle_dashboard_draws_nothing() {
    let sandbox = Sandbox::with_game();
    let pty = sandbox.play(STANDARD);
    // A slow first frame only puts the silence off. A ticking screen never allows one.
    let mut last = (pty.byte_count(), Instant::now());
    pty.wait_until("silence", |_| {
        if pty.byte_count() != last.0 {
            last = (pty.byte_count(), Instant::now());
        }
        last.1.elapsed() > Duration::from_millis(1200)
    });
}

#[test]
fn pasted_text_never_acts_as_keys() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.read(SAVE);
    let mut pty = sandbox.play(STANDARD);
    pty.paste("da5nu\r\x03q");
    pty.wait_for("Pasted text");
    pty.send(":");
    pty.paste("note pasted\r");
    pty.wait_for("note pasted");
    assert_eq!(sandbox.read(SAVE), before);
    pty.send("\r");
    pty.quit();
    assert_has(&sandbox.state()["log"].to_string(), "pasted");
}

#[test]
fn a_note_cannot_steer_the_terminal() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["note \x1b]0;title\x07\u{9b}2J harmless"]).succeeds();
    let pty = sandbox.play(WIDE);
    pty.wait_for("harmless");
    let raw = String::from_utf8_lossy(&pty.raw()).into_owned();
    assert!(!raw.contains("\x1b]") && !raw.contains(['\x07', '\u{9b}']), "{raw:?}");
}

#[test]
fn any_window_size_is_harmless() {
    let sandbox = Sandbox::with_game();
    let mut pty = sandbox.spawn(&["play", SAVE], (1, 1));
    pty.wait_until("the first frame", Screen::hide_cursor);
    for size in [(2, 2), (200, 1), (1, 60), (20, 6), (40, 12), (79, 23), (1, 1)] {
        let drawn = pty.byte_count();
        pty.resize(size);
        pty.wait_until("another frame", |_| pty.byte_count() > drawn);
    }
    pty.resize(WIDE);
    pty.wait_until("a frame that fills the window", |screen| {
        text_of(screen).lines().skip(40).any(|row| row.trim().len() > 100)
    });
    wait_until_claimed(&pty);
    pty.send("da2");
    pty.quit();
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 2);
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::with_game();
    sandbox.play(STANDARD).wait_until("colour", has_colour);
    let sandbox = sandbox.with_variable("NO_COLOR", "1");
    let pty = sandbox.play(STANDARD);
    wait_until_claimed(&pty);
    assert!(!has_colour(&pty.screen()));
}

#[test]
fn ascii_mode_writes_only_ascii() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["note café ★ 帝国 fin"]).succeeds();
    for (args, ascii) in [(&["play", SAVE][..], false), (&["play", SAVE, "--ascii"], true)] {
        let mut pty = sandbox.spawn(args, WIDE);
        pty.wait_for("fin");
        pty.quit();
        assert_eq!(pty.raw().is_ascii(), ascii);
    }
}

#[test]
fn a_key_file_rebinds_keys() {
    let sandbox = Sandbox::with_game();
    sandbox.write("keys.ron", r#"{ "damage": "x" }"#);
    let mut pty = sandbox.play(STANDARD);
    pty.wait_for("x damage");
    pty.send("d");
    pty.wait_for("d does nothing");
    pty.send("xa3");
    pty.quit();
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 3);
}

#[test]
fn a_fault_in_the_key_file_is_shown_and_the_rest_applies() {
    let sandbox = Sandbox::with_game();
    sandbox.write("keys.ron", r#"{ "juggle": "y", "damage": "x" }"#);
    let mut pty = sandbox.spawn(&["play", SAVE], WIDE);
    pty.wait_for("juggle");
    pty.send("\rxa3");
    pty.quit();
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 3);
}
