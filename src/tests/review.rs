//! Looking back over a game.

use super::harness::*;
use super::released::{frozen, transcript};
use crate::base::{Seat, Viewer};
use crate::session;
use rand::RngExt;
use serde_json::{Value, json};

const FIGHT: &str = "attack gaarkhan officer; rolled damage=5; done
    attack stormtrooper.1a jyn range 2; face 3 5 1; done
    attack fenn stormtrooper.1a range 9; face 2 3 1; done
    damage tress 2; next; done
    attack jyn stormtrooper.1b range 1; modify blast 1; rolled damage=2 accuracy=1; done; answer stormtrooper.1c,fenn";

fn sums(table: &Table) -> Value {
    table.review(Viewer::Everything).json().into()
}

fn numbers(sums: &Value, figure: &str) -> Value {
    ["attacks", "damage_dealt", "damage_taken"].map(|key| sums["figures"][figure][key].clone()).into()
}

#[test]
fn each_figure_is_counted_the_defeated_too() {
    let sums = sums(round_one().play(FIGHT));
    assert_eq!(numbers(&sums, "gaarkhan"), json!([1, 3, 0]));
    assert_eq!(numbers(&sums, "imperial-officer.1"), json!([0, 0, 3]));
    assert_eq!(numbers(&sums, "stormtrooper.1a"), json!([1, 4, 0]));
    // Her Blast counts on a foe, and not on Fenn.
    assert_eq!(numbers(&sums, "jyn-odan"), json!([1, 3, 4]));
    assert_eq!(numbers(&sums, "fenn-signis"), json!([1, 0, 1]));
    assert_eq!(numbers(&sums, "tress-hacnua"), json!([0, 0, 2]));
    assert_eq!(sums["figures"]["gaarkhan"]["damage_rolled"], 5);
    let rounds = &sums["missions"][0]["rounds"];
    assert_eq!(
        rounds[0],
        json!({ "round": 0, "threat": { "imperial": 6 }, "health": { "rebel": 47, "imperial": 12 } })
    );
    assert_eq!(
        rounds[1],
        json!({ "round": 1, "threat": { "imperial": 9 }, "health": { "rebel": 41, "imperial": 9 } })
    );
}

#[test]
fn the_charts_start_once_setup_has_deployed() {
    let sums = sums(Table::new(FOUR).play("deploy probe-droid; done; damage probe 1"));
    let start = &sums["missions"][0]["rounds"][0];
    assert_eq!((&start["threat"]["imperial"], &start["health"]["imperial"]), (&json!(3), &json!(17)));
}

#[test]
fn what_is_expected_is_the_mean_that_the_attack_showed() {
    let mut screen = Screen::game(FOUR, "done;attack gaarkhan officer");
    let shown = screen.shows("Mean").text(80, 24).split_once("Mean ").unwrap().1[..4].parse::<f64>().unwrap();
    let expected = sums(round_one().play(FIGHT))["figures"]["gaarkhan"]["damage_expected"].as_f64().unwrap();
    assert!((expected - shown).abs() < 0.005, "{expected} and {shown}");
}

#[test]
fn what_was_undone_or_abandoned_does_not_count_and_what_was_redone_does() {
    let mut table = round_one();
    table.play("attack gaarkhan officer; rolled damage=2; undo; rolled damage=1; done; undo; redo");
    table.play(
        "attack jyn officer range 1; face 1; screen> abandon; attack fenn officer range 1; roll; done; undo",
    );
    let sums = sums(&table);
    assert_eq!(
        ["gaarkhan", "jyn-odan", "fenn-signis"].map(|hero| numbers(&sums, hero)),
        [json!([1, 1, 0]), json!([0, 0, 0]), json!([0, 0, 0])]
    );
}

#[test]
fn a_campaign_adds_its_missions_up() {
    let mut table = Table::new(LOTHAL);
    table.play("done; done; done; done; damage jyn 2; end rebel; done");
    while table.at("campaign/played").as_array().unwrap().len() < 2 && table.at("figures").is_null() {
        table.play("done");
    }
    let sums = sums(table.play("damage jyn 3"));
    assert_eq!(sums["figures"]["jyn-odan"]["damage_taken"], 5);
    assert_eq!(
        [0, 1].map(|index| sums["missions"][index]["figures"]["jyn-odan"]["damage_taken"].clone()),
        [2, 3]
    );
    let markdown = |mission| table.review(Viewer::PUBLIC).markdown(mission).unwrap();
    assert!(markdown(None).contains("Damage dealt in each mission"));
    assert!(
        markdown(Some("call")).split_once("## Review").unwrap().1.contains("Call to Action, won by Rebels")
    );
    assert!(!markdown(Some("")).split_once("## Review").unwrap().1.contains("Call to Action"));
}

#[test]
fn any_position_is_what_its_seat_saw_then() {
    for (seed, setup) in SETUPS.iter().enumerate() {
        let (mut table, mut dice) = (Table::new(setup), seeded(seed as u64));
        let viewer = Viewer::Seat(table.view(Viewer::PUBLIC).sides()[seed % 2]);
        let seen = |view: session::SeatView| {
            (
                view.game_view().rows,
                view.game_view().panels,
                view.log().map(|logged| logged.line.clone()).collect::<Vec<_>>(),
            )
        };
        let mut moments = vec![seen(table.view(viewer))];
        for _ in 0..80 {
            let line = any_command(&table, Viewer::Everything, &mut dice);
            if !line.contains("clock") && table.run(&line).is_ok() {
                moments.truncate(table.history.undo_depth());
                moments.push(seen(table.view(viewer)));
            }
        }
        let mut review = table.review(viewer);
        assert_eq!(review.replay().end() + 1, moments.len());
        for _ in 0..40 {
            let position = dice.random_range(0..moments.len());
            review.seek(position);
            assert!(seen(review.view()) == moments[position], "{setup} at {position}");
        }
    }
}

/// The released saves hold no events. Their scripts, played again today, do.
#[test]
fn a_released_save_tells_what_the_same_game_would_today() {
    let mut attacks = 0;
    for path in frozen("ron") {
        let save = std::fs::read_to_string(&path).unwrap();
        let released = Table {
            history: session::read(save.as_bytes()).unwrap().history,
            library: transcript::CONTENT.clone(),
            save,
            before_steps: None,
        };
        let today = transcript::replay(&std::fs::read_to_string(path.with_extension("txt")).unwrap()).0;
        let (old, new) = (sums(&released), sums(&today));
        for (name, figure) in new["figures"].as_object().unwrap() {
            assert_eq!(numbers(&old, name), numbers(&new, name), "{}: {name}", path.display());
            let count = figure["attacks"].as_i64().unwrap();
            assert_eq!(old["figures"][name]["damage_expected"].is_null(), count > 0);
            attacks += count;
        }
        assert!(released.review(Viewer::PUBLIC).markdown(None).unwrap().contains("### Luck"));
    }
    assert!(attacks > 20, "{attacks}");
}

#[test]
fn the_dashboard_steps_and_jumps_and_changes_nothing() {
    let commands = format!("done;{};end rebel", FIGHT.replace('\n', ";"));
    let mut screen = Screen::game(FOUR, &commands);
    let before = screen.at("log");
    screen
        .shows("[ looks back over it")
        .press("[")
        .shows("Entry 9 of 9")
        .press("1")
        .shows("Entry 0 of 9")
        .press("<right>")
        .shows("Imperial Officer 1 3/3");
    screen
        .press("<right>")
        .shows("Officer 1 is defeated")
        .hides("Stormtrooper 1a attacks")
        .snapshot("review-replay");
    screen
        .press("]")
        .shows("Round 2/6")
        .press("[[")
        .shows("Entry 0 of")
        .press("e4<enter>")
        .shows("Entry 4 of")
        .click("2─")
        .shows("Entry 7");
    screen
        .press("da1nu<tab>")
        .snapshot("review-charts")
        .press("<tab>")
        .snapshot("review-figures")
        .click("Luck")
        .snapshot("review-luck");
    assert_eq!(screen.press("<esc>").shows("The Rebels win").at("log"), before);
}

#[test]
fn a_review_keeps_secrets_as_the_game_did() {
    let commands = "hand add nexu;done;end rebel";
    Screen::game(FOUR, commands).press("[g").hides("Royal Guard").press("<right>").hides("Nexu");
    Screen::game_with(FOUR, commands, THEME, Some(Seat::Imperial))
        .press("[g")
        .shows("Royal Guard")
        .hides("Nexu")
        .press("<right>")
        .shows("Nexu");
}
