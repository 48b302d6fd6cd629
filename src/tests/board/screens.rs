//! The map pane, by its keys.

use crate::base::Seat;
use crate::tests::harness::{BALANCE, FOUR, Screen, THEME};
use crate::ui::{Event, Theme};

pub const MISSION: &str = "mission strength-of-command --heroes gaarkhan,jyn-odan,fenn-signis,diala-passil \
    --threat-level 3 --open probe-droid,royal-guard --board";
pub const SKIRMISH: &str = "skirmish balance-of-the-force --army tests/armies/walkers.txt \
    --army tests/armies/pirates.txt --initiative p1 --board";
const PLACED: &str = "place gaarkhan,jyn,fenn,diala auto;done";

#[test]
fn a_move_shows_its_reach_path_and_cost_first() {
    let mut screen = Screen::game(MISSION, PLACED);
    screen.press("fcg16").snapshot("board_move").shows("g16 4 points (1 move action, 0 left)");
    assert_eq!(screen.press("<enter>").at("figures/fenn-signis/at"), "g16");
    assert_eq!(screen.at("active"), "fenn-signis");
    // The one who acts goes without asking, and a label that is typed all the same does no harm.
    screen.press("fci17").shows("i17 2 points (1 move action, 2 left)").press(" ").shows("2 strain, 0 left");
    assert_eq!(screen.press("<enter>").at("figures/fenn-signis/strain"), 2);
    screen.press("f<backspace>").shows("who moves?");
}

#[test]
fn a_name_that_is_off_the_map_is_refused_and_not_taken_for_another() {
    let mut screen = Screen::game(MISSION, PLACED);
    screen.press("fcc25").shows("c25 off the map").press("<enter>").shows("c25 is off the map");
    screen.press("fcz0<enter>").shows("\"z0\" is on no map").press("fce10<enter>").shows("has no way to e10");
    assert_eq!(screen.at("figures/fenn-signis/at"), "c18");
}

#[test]
fn a_square_is_clicked_twice() {
    let mut screen = Screen::game(MISSION, PLACED);
    let text = screen.press("fc").text(80, 24);
    let row = text.lines().position(|line| line.starts_with("16")).unwrap() as u16;
    for expected in ["c18", "a16"] {
        screen.text(80, 24);
        assert!(screen.app.handle(&Event::Click { column: 4, row }).is_continue());
        assert_eq!(screen.at("figures/fenn-signis/at"), expected);
    }
}

#[test]
fn an_attack_lists_its_targets_and_asks_for_no_range() {
    let mut screen = Screen::game(MISSION, PLACED);
    screen.press("ab").snapshot_at("board_targets", [(80, 24)]).shows("g Stormtrooper 1b (range 2,");
    screen.press("g").shows("range 2").press("r<enter>");
    assert_eq!(screen.at("prompt"), serde_json::Value::Null);
}

#[test]
fn one_key_shows_sight_and_every_sign_survives_plain_ascii() {
    let placed = "zone p1 red;place at-st f11:h12;place e-web i11:i12;place stormtrooper.1a,stormtrooper.1b,stormtrooper.1c near h9;\
        place hondo,ig-88,hired-gun.1a,hired-gun.1b,nexu auto";
    let mut screen = Screen::game_with(SKIRMISH, placed, Theme { colour: false, ascii: true }, None);
    screen.snapshot("board_ascii").press(";h9").snapshot_at("board_sight", [(80, 24)]);
    assert!(screen.text(80, 24).is_ascii());
}

#[test]
fn an_attacker_stays_in_sight_with_its_targets() {
    Screen::game(MISSION, PLACED).press("]e1<esc>ab").shows("(b)").shows("[g!");
}

#[test]
fn a_large_base_may_be_sent_to_a_square_that_cannot_be_its_corner() {
    let mut screen = Screen::game(
        SKIRMISH,
        "zone p1 red;place at-st,e-web,stormtrooper auto;place nexu b9;\
        place hondo,ig-88,hired-gun near a2;exhaust e-web",
    );
    assert_eq!(screen.press("fjd12<enter>").at("figures/nexu.1/covers"), "c12:d13");
}

#[test]
fn a_large_base_turns_on_the_spot_only_when_asked() {
    let mut screen = Screen::game(
        SKIRMISH,
        "zone p1 red;place at-st f11:h12;place e-web j11:j12;\
        place stormtrooper near f13;place hondo,ig-88,hired-gun,nexu auto",
    );
    screen.press("fa<enter>").shows("is already at").press("fa ").shows("pushing others aside");
    assert_eq!(screen.press("<enter>").at("figures/at-st-elite.1/covers"), "f11:g13");
}

#[test]
fn a_small_window_keeps_the_figures_health() {
    assert!(Screen::game(MISSION, PLACED).text(60, 20).contains("14/14"));
}

#[test]
fn figures_are_placed_as_proposed_with_one_key() {
    let mut screen = Screen::game(SKIRMISH, "note begun");
    screen
        .press("<enter>")
        .shows("chooses a zone")
        .press("2")
        .shows("P1: Place figures")
        .press("1h12<enter>")
        .shows("inside its own zone");
    screen.press("<esc><enter>").shows("P2: Place figures").press("<enter>").hides("Place figures");
    assert_eq!(screen.at("board/unplaced"), serde_json::json!([]));
}

#[test]
fn only_the_empire_is_shown_its_points() {
    let deployed = "place gaarkhan,jyn,fenn,diala auto;deploy probe-droid";
    for (seat, knows) in [(Some(Seat::Imperial), true), (Some(Seat::Rebel), false), (None, false)] {
        let text = Screen::game_with(MISSION, deployed, THEME, seat).text(160, 50);
        assert_eq!((text.contains(" P "), text.contains("at h15")), (knows, knows), "{text}");
    }
}

#[test]
fn with_no_board_setup_offers_the_map_with_its_tile_numbers() {
    Screen::game(FOUR, "").shows("] the map and its tiles").press("]").snapshot("setup_map").shows("21A");
    Screen::game(BALANCE, "").press("]").shows("01A").press("<esc>f").shows("no board");
}

#[test]
fn the_map_fits_a_window_of_any_size() {
    for keys in ["", "fc<up>;", "ab", "abg", ";#+", "}", "["] {
        let mut screen = Screen::game(MISSION, PLACED);
        screen.press(keys);
        for (width, height) in
            [(40, 12), (41, 60), (69, 13), (70, 16), (81, 24), (125, 12), (131, 30), (300, 100)]
        {
            assert_eq!(screen.text(width, height).lines().count(), usize::from(height));
        }
    }
}
