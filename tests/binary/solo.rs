//! Games against Holotable, from a script and over SSH.

use crate::ssh_client::Host;
use crate::support::{SAVE, STANDARD, Sandbox, assert_has};

fn run(sandbox: &Sandbox, line: &str) -> crate::support::Outcome {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

fn solo_game(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let setup = "new mission aftermath --heroes gaarkhan,gideon --threat-level 2 --empire auto --seed 1";
    run(&sandbox, &format!("{setup} --save {SAVE}{flags}")).succeeds();
    sandbox
}

#[test]
fn a_script_sees_no_secret_of_the_empires_and_cannot_act_for_it() {
    let sandbox = Sandbox::new();
    let setup = "new mission strength-of-command --heroes gaarkhan,jyn --threat-level 1 --open at-st-elite";
    run(&sandbox, &format!("{setup} --empire auto --save {SAVE}")).succeeds();
    assert!(!sandbox.state().to_string().to_lowercase().contains("at-st"));
    let own = run(&sandbox, &format!("show {SAVE} --seat imperial --json")).succeeds().json();
    assert_has(&own.to_string(), "at-st-elite");
    run(&sandbox, &format!("do {SAVE} --seat imperial done")).fails_with("Take rebel or watch");
}

#[test]
fn simulate_counts_the_wins_and_repeats_with_its_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", include_str!("../armies/vader.txt"));
    let armies = "balance-of-the-force --army a.txt --army a.txt";
    let simulate = || {
        run(&sandbox, &format!("simulate {armies} --p2 nearest --games 1 --seed 1 --json")).succeeds().json()
    };
    let result = simulate();
    assert_eq!(
        (&result["games"], &result["wins"]["p1"], &result["wins"]["p2"]),
        (&1.into(), &1.into(), &0.into())
    );
    assert_eq!(simulate(), result);
    run(&sandbox, &format!("simulate {armies} --games 10001")).exits(2).warns("10000");
    run(&sandbox, &format!("new skirmish {armies} --auto p2 --save {SAVE}")).fails_with("--board");
}

#[test]
fn friends_share_a_seat_and_watch_it_take_its_turn() {
    let sandbox = solo_game(" --board");
    sandbox.act(&["place gaarkhan,gideon auto", "activate gideon", "move gideon c2"]).succeeds();
    let host = Host::serve(&sandbox, &[]);
    let (first, second) = (host.join("rebel", STANDARD), host.join("rebel", STANDARD));
    first.wait_for("Gideon Argus acting");
    second.wait_for("Gideon Argus acting");
    first.send(":done\r");
    second.wait_for("Hit");
}
