//! Playing against it by keys.

use super::AFTERMATH;
use crate::tests::harness::Screen;

#[test]
fn the_start_screen_sets_each_kind_up_with_no_secret_page() {
    let mut screen = Screen::start();
    screen
        .press("solo mis<enter>strength<enter>gaar<enter>jyn<enter><tab>")
        .shows("Difficulty")
        .press("hard<enter>");
    screen.shows("On our own table").press("<enter>3<enter>").hides("look away").press("<enter>");
    screen.shows("Read the Mission Briefing").press("<enter>");
    assert!(screen.text(160, 50).contains("Holotable plays the imperial side, on hard."));
    let mut screen = Screen::start();
    screen.press("solo cam<enter>twin<enter>gaar<enter>jyn<enter><tab><enter>").shows("Holotable picks it");
    screen
        .press("<enter>")
        .hides("look away")
        .shows("Where does the campaign stand?")
        .press("<enter>")
        .shows("Rebel Upgrade");
}

#[test]
fn a_figures_turn_is_three_keys_or_four_if_the_hero_could_answer() {
    let mut screen = Screen::game(AFTERMATH, "damage jyn 7;token jyn +block;exhaust fenn");
    screen.shows("Order: ").shows("1 Jyn Odan").snapshot("rival_order");
    screen
        .press("<enter>1")
        .shows("How many spaces")
        .press("2")
        .shows("b defender's token")
        .hides("f target")
        .press("r");
    assert!(screen.at("log").to_string().contains("Dice: "));
    let mut screen = Screen::game(AFTERMATH, "damage diala 9;exhaust fenn");
    screen.shows("1 Diala Passil").press("12r").shows("Foresight").press("<enter>");
    assert!(screen.at("log").to_string().contains("Dice: "));
}

#[test]
fn no_key_shows_its_hand_until_the_end() {
    let setup =
        "mission strength-of-command --heroes gaarkhan,jyn --threat-level 1 --open at-st-elite --empire auto";
    let mut screen = Screen::game(setup, "");
    screen
        .press("<enter>V")
        .hides("AT-ST")
        .shows("no secrets")
        .press("p")
        .hides("AT-ST")
        .shows("does that itself");
    screen.press("J2").shows("Written to");
    assert!(!std::fs::read_to_string(screen.home.path().join("game.1.md")).unwrap().contains("AT-ST"));
    screen.press("m").hides("AT-ST").press("<esc>:end rebel<enter>");
    assert!(screen.at("log").to_string().contains("Left in the Imperial hand: Elite AT-ST"));
}

#[test]
fn on_the_board_its_steps_come_one_at_a_time_until_enter_or_undo() {
    let setup = format!("{} --board", AFTERMATH.replace("diala-passil", "mak").replace("jyn-odan", "gideon"));
    let mut screen = Screen::game(&setup, "place gaarkhan,gideon,fenn,mak auto;activate fenn;move fenn c3");
    screen.press("<enter>").shows("Enter skips ahead");
    assert!(!screen.at("log").to_string().contains("Rolled"));
    screen.press("u").shows("Fenn Signis acting").press("<enter><enter>").shows("Rebels to act");
    assert!(screen.at("log").to_string().contains("Rolled"));
}

#[test]
fn it_waits_for_an_offer_that_its_next_step_would_pass_over() {
    let mut screen = Screen::game(
        &format!("{AFTERMATH} --board"),
        "place jyn d6;place gaarkhan,fenn,diala auto;remove imperial-officer,stormtrooper.1a,stormtrooper.1b,stormtrooper.1c;activate fenn",
    );
    screen.press("<enter><enter>").shows("Holotable waits").shows("Quick Draw");
    screen.press("<enter>").hides("Quick Draw");
}
