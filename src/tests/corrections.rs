//! Correcting a mission's event from the book, and keeping that for later games.

use super::harness::{LIBRARY, Screen, Table};
use crate::base::Actor;
use crate::content::Library;
use crate::session::Submission;

const AFTERMATH: &str = "mission aftermath --heroes gaarkhan,jyn --threat-level";
const KEY: &str = "correction:aftermath:fortified";

/// What a command would have remembered.
fn remembered_by(table: &Table, line: &str) -> Vec<(String, String)> {
    let submission = Submission { actor: Actor::default(), line, answers: None };
    table.history.plan(submission, Default::default(), &table.library).unwrap().1.remember
}

fn with_memory(level: i32, remembered: Vec<(String, String)>) -> Table {
    let mut library = Library::clone(&LIBRARY);
    library.remembered.extend(remembered);
    Table::with(&format!("{AFTERMATH} {level}"), library.into(), 7).unwrap()
}

#[test]
fn a_correction_acts_at_once_and_again_in_the_next_game() {
    let mut table = with_memory(2, Vec::new());
    table.play("open door; correct; ? prompt/kind = correction; correct levels +1; ? threat = 2");
    table.play(r#"correct strike 4; ? figures/imperial-officer.2 = null; ? reserved = ["imperial-officer"]"#);
    table.play("correct deployment; correct group nexu; ? figures/nexu.1/damage = 0");
    let kept = remembered_by(&table, "correct keep");
    table.play("correct keep; ? prompt/kind = optional-deployment");

    let mut next = with_memory(3, kept);
    next.play("secret rebel nexu; log Your corrections to 1 event; open door; ? threat = 3");
    next.play("? prompt/kind = optional-deployment; ? figures/nexu.1/damage = 0; ? figures/imperial-officer.2 = null");
    assert_eq!(remembered_by(&next, "correct forget"), [(KEY.into(), String::new())]);

    // A second correction adds to the first, and may take part of it back.
    next.play("done; correct; correct strike 1; ? threat = 0; correct threat +1");
    with_memory(4, remembered_by(&next, "correct keep"))
        .play("open door; ? threat = 1; ? figures/nexu.1/damage = 0");
}

#[test]
fn a_struck_group_takes_its_own_effects_along_and_a_typed_rule_stays_as_typed() {
    let mut table = with_memory(2, Vec::new());
    table.play("open door; correct strike 1; correct rule Mind {destroyed} and {that}");
    let mut next = with_memory(2, remembered_by(&table, "correct keep"));
    next.play("open door; secret rebel is focused; log Mind {destroyed} and {that}");
}

#[test]
fn a_correction_that_is_not_kept_is_not_remembered() {
    let mut table = with_memory(2, Vec::new());
    table.play("open door; correct; correct threat +3");
    assert_eq!(remembered_by(&table, "done"), []);
    table.play("no rebel> correct threat +1 ~ Only; no correct strike 9 ~ no such step");
    table.play("no correct event lockdown ~ event so far");
}

#[test]
fn a_spoilt_correction_is_left_out_with_a_warning() {
    for text in ["(added:[", r#"(added:[Win(Rebel,"x")])"#, r#"(added:[Deploy(card:"nobody")])"#] {
        with_memory(2, vec![(KEY.into(), text.into())])
            .play("log in remembered.ron is left out; open door; ? winner = null");
    }
}

#[test]
fn one_key_opens_the_correction() {
    let mut screen = Screen::game(&format!("{AFTERMATH} 2"), "open door");
    screen
        .press("D")
        .shows("Correct Fortified")
        .press("1")
        .shows("Added so far: threat +2")
        .shows("keep for next time")
        .press("<enter>");
    screen.shows("like this next time").hides("Correct Fortified");
    assert_eq!(screen.at("threat"), 2);
}
