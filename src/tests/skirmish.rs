//! What a rule case cannot say of a skirmish: shuffled decks, every payment, and the clock.

use super::harness::BALANCE;
use super::harness::Screen;
use super::harness::Table;
use super::harness::seeded;
use rand::RngExt;

const ARMIES: &str = "--army tests/armies/troopers.txt --army tests/armies/pirates.txt";

fn game(mission_and_flags: &str) -> Table {
    Table::new(&format!("skirmish {mission_and_flags} {ARMIES}"))
}

#[test]
fn held_decks_are_drawn_in_secret() {
    let mut table = game("--initiative p1 --decks");
    table.play(
        "? players/p1/hand_size = 5; ? prompt/kind = discard; done; ? players/p1/hand_size = 4; \
        ? players/p2/hand_size = 3",
    );
    let hand = table.at("players/p2/hand");
    for card in hand
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|card| card.as_str())
        .filter(|card| !table.at("players/p1").to_string().contains(card))
    {
        table
            .clone()
            .play(&format!("secret p1 {card}; secret watch {card}; no p1> discard p2 {card} ~ Only the p2"));
    }
    table.play(
        "no play p2 take-initiative ~ not in the hand; strain hondo 1; answer 1; next; answer 1 5; \
        ? players/p1/hand_size = 6; ? players/p2/hand_size = 4",
    );
    table.play("strain hondo 1; ? prompt = null; ? figures/hondo-ohnaka-skirmish.1/damage = 1");
}

#[test]
fn payments_conserve_vps_and_no_total_goes_below_zero() {
    let (mut table, mut dice) = (game("--initiative p1"), seeded(4));
    let totals = |table: &Table| ["vp/p1", "vp/p2"].map(|path| table.at(path).as_i64().unwrap());
    table.play("set goal 9999; defeat officer,nexu");
    for _ in 0..300 {
        let ((from, to), amount) =
            (if dice.random() { ("p1", "p2") } else { ("p2", "p1") }, dice.random_range(0..9));
        let before = totals(&table);
        let lines = [
            format!("pay {from} {to} {amount}"),
            format!("pay {from} {to} {amount} forced"),
            format!("force pay {from} {to} {amount}"),
            format!("force spend {from} {amount}"),
            format!("vp {from} -{amount}"),
            format!("vp {from} +{}", amount * 2),
        ];
        let line = &lines[dice.random_range(0..lines.len())];
        let _ = table.run(line);
        let after = totals(&table);
        assert!(
            after[0] >= 0
                && after[1] >= 0
                && (!line.contains("pay") || after[0] + after[1] == before[0] + before[1]),
            "{line}"
        );
    }
}

#[test]
fn vps_take_three_keys_and_the_clock_ignores_undo() {
    let mut screen = Screen::game(BALANCE, "defeat nexu;activate kayn");
    screen.press("+25-22").snapshot("skirmish").press("n").snapshot("skirmish-scoring").press("21");
    assert_eq!(screen.at("vp"), serde_json::json!({ "p1": 9, "p2": 5 }));
    screen
        .press("Z")
        .shows(" left")
        .press("u")
        .shows(" left")
        .shows("Round-end scoring")
        .press("Z")
        .shows(" paused");
    screen.press("Z+1040<enter><enter>").shows("P1 wins").shows(" paused");
}

#[test]
fn a_clock_that_has_run_out_makes_the_round_the_last() {
    use crate::session::{Clock, Moment, Submission};
    let mut table = game("--initiative p1");
    table.play("vp p2 +1");
    let running = Some(Clock { limit: 1000, used: [(crate::base::Seat::P1, 1000)].into() });
    let (entry, _) = table
        .history
        .plan(
            Submission { line: "next", ..Submission::default() },
            Moment { running, ..Moment::default() },
            &table.library,
        )
        .unwrap();
    table.history.apply(entry);
    table.play("? winner = p2; log Time is up");
}

#[test]
fn the_slip_has_the_names_and_the_result() {
    let mut table = game("blitz --initiative p1 --players Ana,Ben");
    let slip = |table: &Table| table.view(crate::base::Viewer::PUBLIC).slip().unwrap();
    assert!(slip(&table).contains("not finished"));
    let slip =
        slip(table.play("no p1> player p2 Eve ~ Only the p2; player p2 <b>Bo</b>; defeat nexu; vp p1 +35"));
    for line in [
        "    Winner: Ana (P1)",
        "    <b>Bo</b> (P2)",
        "VPs: 40 (kills 5, objectives 35)",
        "Blitz, on Lothal Wastes",
    ] {
        assert!(slip.contains(line), "{slip}");
    }
}

#[test]
fn a_mission_is_drawn_only_from_its_rotation() {
    let drawn = (0..30).map(|seed| {
        let setup = format!("skirmish --rotation lothal-wastes,payload --initiative p1 {ARMIES}");
        Table::with(&setup, super::harness::LIBRARY.clone(), seed).unwrap().at("mission").to_string()
    });
    assert_eq!(
        drawn.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<String>(),
        r#""blitz""fluctuations""payload""#
    );
}

#[test]
fn a_few_letters_play_a_card_that_is_at_the_table() {
    let mut screen = Screen::game(
        "skirmish --initiative p2 --army tests/armies/vader.txt --army tests/armies/han.txt",
        "activate alliance-ranger;attack alliance-ranger-elite.1a darth range 3;rolled damage=2 accuracy=5",
    );
    screen.press("p2ass<enter><enter>");
    assert_eq!(screen.at("figures/darth-vader.1/damage"), 5);
}

#[test]
fn a_released_skirmish_learns_its_cards_when_it_is_refreshed() {
    let save = std::fs::read_to_string("tests/released/format-1/games/skirmish-01.ron").unwrap();
    let history = crate::session::read(save.as_bytes()).unwrap().history;
    let mut table = Table { history, library: super::harness::LIBRARY.clone(), save, before_steps: None };
    table.play("play p2 focus; ? figures/nexu.1/conditions = []; refresh; play p1 focus by darth");
    table.play(r#"? figures/darth-vader.1/conditions = ["focused"]; ? groups/imperial-officer.1/cards/advanced-com-systems = ready"#);
}
