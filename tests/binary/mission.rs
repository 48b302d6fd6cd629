//! A whole mission, by keyboard alone.

use crate::support::{Pty, STANDARD, Sandbox, text_of};
use serde_json::json;

/// The key that picks a figure, read as a player reads it: the lone letter before the name in its row.
#[track_caller]
fn label_of(pty: &Pty, name: &str) -> char {
    let in_row = |row: &str| {
        let before = row.split('│').find_map(|pane| Some(pane.split_once(name)?.0))?;
        let mut words = before.split(|c: char| !c.is_alphanumeric());
        words.find(|word| !word.is_empty())?.parse().ok().filter(char::is_ascii_lowercase)
    };
    let mut label = None;
    pty.wait_until(name, |screen| {
        label = text_of(screen).lines().find_map(in_row);
        label.is_some()
    });
    label.unwrap()
}

#[test]
fn strength_of_command_is_played_from_the_start_screen_to_the_rewards() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.spawn(&[], STANDARD);
    pty.wait_for("New mission");

    // The mission, the heroes, the threat level, the secret open groups, and no ally.
    pty.send("new mission\rstrength of command\rgaarkhan\rjyn\r\t3\r\rprobe droid\r\t\r");
    pty.wait_for("Mission Briefing");
    let save = format!("saves/{}", sandbox.files("saves").last().unwrap());
    assert!(!pty.text().contains("Probe"), "The hand is a secret:\n{}", pty.text());

    // Close the briefing and the optional deployment, trade shots, and end the round.
    pty.send("\r\r");
    let (hero, officer) = (label_of(&pty, "Gaarkhan"), label_of(&pty, "Imperial Officer"));
    pty.send(&format!("d{hero}4d{officer}3n\r"));
    pty.wait_for("Round 2");

    pty.send("o1\r");
    pty.wait_for("Target Acquired");
    pty.send("\r\r");
    let kayn = label_of(&pty, "Kayn Somos");
    pty.send(&format!("d{kayn}9d{kayn}6\r"));
    pty.wait_for("Strategic Withdrawal");

    pty.send("\rn\ro2\r");
    pty.wait_for("Last Stand");
    pty.send("\r");
    let kayn = label_of(&pty, "Kayn Somos");
    pty.send(&format!("x{kayn}\r"));
    pty.wait_for("End of Mission");
    pty.quit();

    let state = sandbox.state_of(&save);
    assert_eq!(state["phase"], "over");
    assert_eq!(state["winner"], "rebel");
    assert_eq!(state["round"], 3);
    assert_eq!(state["threat"], 15);
    assert_eq!(state["figures"]["gaarkhan"]["damage"], 4);
    assert_eq!(state["figures"]["imperial-officer.1"], json!(null));
    assert_eq!(state["rewards"]["credits"], 400);
    assert_eq!(state["rewards"]["hero_xp"], 1);
    assert_eq!(state["rewards"]["villains"], json!([]));

    let mut pty = sandbox.spawn(&[], STANDARD);
    pty.wait_for("Resume Strength of Command");
    pty.send("\r");
    pty.wait_for("Gaarkhan");
    pty.send("u");
    pty.quit();
    assert_eq!(sandbox.state_of(&save)["winner"], json!(null));
}
