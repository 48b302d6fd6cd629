//! A whole skirmish, typed into the real program.

use crate::support::{STANDARD, Sandbox};

#[test]
fn from_saved_armies_to_forty_vps() {
    let sandbox = Sandbox::new();
    sandbox.write("armies/troopers.txt", include_str!("../armies/troopers.txt"));
    sandbox.write("armies/pirates.txt", include_str!("../armies/pirates.txt"));
    let mut terminal = sandbox.spawn(&[], STANDARD);
    terminal.wait_for("New skirmish");
    terminal.send("new sk\rtroop\rpira\rbalance\r\r");
    terminal.wait_for("P2 fields");
    // Labels a to k are P1's figures, and l is the first of P2's.
    terminal.send("\r1\rva\rvlalh");
    terminal.wait_for("Negotiate");
    terminal.send("21=10400\r");
    terminal.send(&format!("xl{}", "n30".repeat(5)));
    terminal.wait_for("P1 36");
    terminal.send("+14");
    terminal.wait_for("P1 wins");
    terminal.send("\r");
    terminal.quit();
    let state = sandbox.state_of("saves/balance-of-the-force-1.ron");
    assert_eq!((&state["round"], &state["vp"]["p1"]), (&6.into(), &40.into()));
}
