//! No more looking away than the secrets call for.

use crate::tests::harness::*;

#[test]
fn one_warning_covers_a_whole_secret_step() {
    let mut screen = Screen::game(LOTHAL, "done;done;prepare count 3");
    screen.press("1").shows("look away").press("<enter>probe<enter>").shows("keep looking away");
    // The released keys had an Enter for each warning.
    screen.press("1").hides("Everyone else").press("royal<enter>1<enter>nexu<enter>").shows("3 of 3");
    screen.press("V").shows("Nexu").press("V<esc>1").shows("look away");

    let mut screen = Screen::game(FOUR, "note ready");
    screen.press("1<enter>1<enter>").hides("looking away").press("n1").shows("Everyone else");
}

#[test]
fn a_player_with_the_screen_to_themselves_is_never_warned() {
    let mut screen = Screen::game(FOUR, "note ready");
    screen
        .press("1V")
        .shows("Royal Guard")
        .press("1<enter>n1")
        .hides("look away")
        .press("<esc><enter>o1")
        .shows("Target Acquired");

    let mut screen = Screen::start();
    screen.press(
        "new mis<enter>strength<enter>gaar<enter>jyn<enter><tab>3<enter>Vprobe<enter><tab><enter><enter>1",
    );
    screen.hides("look away").shows("Probe Droid");
}

#[test]
fn an_empty_hand_is_neither_offered_nor_hidden() {
    let mut screen =
        Screen::game("mission strength-of-command --heroes gaarkhan,jyn --threat-level 3", "note ready");
    screen.shows("Optional deployment").hides("deploy from hand").press("p").shows("nothing to choose from");
}

#[test]
fn a_public_question_is_asked_in_public_and_needs_no_go_ahead() {
    let mut screen = Screen::game(
        "mission call-to-action --heroes gaarkhan,jyn --threat-level 3",
        "done;force event just-business",
    );
    screen.press(":set round 6<enter>n").shows("Is a flare lit").press("2").shows("The Rebels win.");
}

#[test]
fn a_go_ahead_does_not_say_what_would_follow() {
    Screen::game(FOUR, "done")
        .press("o1")
        .shows("confirms this")
        .hides("Take it off")
        .hides("a attack")
        .hides("reveals")
        .press("V")
        .shows("reveals a mission event");
}
