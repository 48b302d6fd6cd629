//! Setting missions up, and playing every shipped one.

use super::harness::Screen;
use super::harness::{LIBRARY, Table};
use super::harness::{assert_setup_refused, round_one};
use super::harness::{fill, seeded};
use crate::base::{Seat, Viewer};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn start(id: &str) -> Table {
    Table::new(&format!("mission {id} --heroes gaarkhan,jyn,fenn,tress --threat-level 3"))
}

/// The mission in round 1.
fn begun(id: &str) -> Table {
    let mut table = start(id);
    table.play("done; ? phase = activation");
    table
}

#[test]
fn every_mission_is_shipped_and_says_how_fully() {
    assert_eq!(LIBRARY.missions().len(), 138);
    assert_eq!(LIBRARY.mission("the-pirates-ploy").unwrap().id, "the-pirates-play");
    assert!(start("aftermath").everything_seen_by(Seat::Rebel).contains("rests on two fan sources"));
    assert!(start("duel-on-devaron").everything_seen_by(Seat::Rebel).contains("Forest: Lothal 02A"));
}

#[test]
fn a_random_player_takes_every_mission_to_an_ending() {
    let moves = [
        "next",
        "next",
        "open {door}",
        "event {event}",
        "event {event}",
        "damage {figure} 9",
        "reserve deploy {reserve}",
    ];
    for (seed, id) in LIBRARY.missions().keys().enumerate() {
        let (mut table, mut dice) = (start(id), seeded(seed as u64));
        let ended = (0..400).any(|_| {
            let offers = table.view(Viewer::Everything).dialog().map(|dialog| dialog.offers);
            let template = match offers {
                Some(offers) if dice.random_bool(0.5) => offers.choose(&mut dice).unwrap().template.clone(),
                Some(_) => "done".into(),
                None => moves.choose(&mut dice).unwrap().to_string(),
            };
            let line = fill(&table, Viewer::Everything, &template, &mut dice);
            line.is_some_and(|line| table.run(&line).is_ok()) && !table.at("winner").is_null()
        });
        assert!(ended, "{id} did not end: {:#}", table.at("log"));
        assert!(!table.at("log").to_string().contains("was skipped"), "{id}: {:#}", table.at("log"));
    }
}

#[test]
fn the_quick_panel_works_by_keys() {
    let mut screen =
        Screen::game("mission aftermath --heroes gaarkhan,jyn,fenn,tress --threat-level 3 --outline", "");
    screen
        .press("<enter>")
        .shows("Mission setup")
        .press("0<enter>")
        .shows("round limit")
        .press("74<enter><enter>");
    assert_eq!((screen.at("round_limit"), screen.at("phase")), (4.into(), "activation".into()));
    screen
        .shows("Outline")
        .press("o1")
        .hides("Fortified")
        .press("<enter>")
        .shows("Fortified")
        .press("<enter>")
        .shows("See page 4")
        .hides("E-Web");
    screen
        .press("1<enter>1")
        .shows("E-Web")
        .press("2")
        .shows("deploy reserved")
        .press("<enter>")
        .hides("deploy reserved");
    assert_eq!(screen.at("threat"), 3);
}

#[test]
fn a_shared_screen_warns_before_it_shows_the_empires_question() {
    let mut screen =
        Screen::game("mission the-final-order --heroes gaarkhan,jyn --threat-level 3", "done;next");
    screen.hides("Datavault?").press("<enter>").shows("look away").hides("Datavault?");
    screen.press("<enter>").shows("Datavault?").press("2").shows("Thrawn's Snare");
}

#[test]
fn the_event_menu_says_who_wins_and_leaves_bookkeeping_out() {
    let mut screen = Screen::game("mission call-to-action --heroes gaarkhan,jyn --threat-level 3", "done");
    screen.press("E<enter>").shows("End of Mission (Rebel win: after another event)").hides("pickup-check");
}

#[test]
fn the_empire_is_told_that_it_agrees_to_the_end_of_the_round() {
    let mut table = begun("the-final-order");
    table.play("rebel> next");
    assert!(
        table.at("prompt/text").to_string().contains("Status Phase of round 1"),
        "{}",
        table.at("prompt")
    );
}

#[test]
fn set_9_illegal_setups_are_refused() {
    for (flags, reason) in [
        ("--open nexu", "Creature"),
        ("--open rebel-trooper", "Imperial or Mercenary"),
        ("--open death-trooper-skirmish", "skirmish only"),
        ("--open kayn-somos", "unique"),
        ("--open stormtrooper-elite", "The box has 1"),
        ("--open probe-droid,probe-droid,royal-guard,hired-gun", "allows 3"),
        ("--ally darth-vader", "cannot be an ally"),
        ("--heroes gaarkhan", "named twice"),
        ("--heroes fenn,tress,diala", "2 to 4"),
    ] {
        assert_setup_refused(
            &format!("mission strength --heroes gaarkhan,jyn --threat-level 2 {flags}"),
            reason,
        );
    }
    Table::new("mission strength --heroes gaarkhan,jyn --threat-level 2 --open nexu --force")
        .play(r#"? hand = ["nexu"]; secret rebel nexu"#);
}

#[test]
fn labels_and_ids_are_not_reused_at_once() {
    let mut table = round_one();
    let last = |table: &Table| table.view(Viewer::PUBLIC).game_view().rows.pop().unwrap();
    let defeated = last(table.play("add card probe-droid imperial"));
    let undone = last(table.play("defeat probe-droid; add card nexu imperial"));
    assert_ne!(defeated.label, undone.label);
    table.play(&format!("undo; add card wampa imperial; no damage {} 1 ~ no longer on the table", undone.id));
}

#[test]
fn open_groups_stop_at_the_figures_in_the_box() {
    let setup = "mission extraction --heroes gaarkhan,jyn --threat-level 3 --open riot-trooper";
    super::harness::assert_setup_refused(
        &format!("{setup},riot-trooper-elite"),
        "figures for 2 Riot Trooper groups",
    );
    Table::new(setup);
    Table::new(&format!("{setup},riot-trooper-elite --force"));
}

#[test]
fn shuffled_tokens_come_in_any_order_and_each_only_once() {
    let mut orders = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let setup = "mission tests/cases/proving-ground.ron --heroes gaarkhan,jyn --threat-level 2";
        let (mut table, mut order) = (Table::with(setup, LIBRARY.clone(), seed).unwrap(), Vec::new());
        for _ in 0..3 {
            if !table.play("ability turn").at("prompt").is_null() {
                table.play("answer holotable-draws-it");
            }
            order.push(table.at("counters/found").to_string());
        }
        table.play("? counters/found = 1; ? counters/ledger = 20");
        orders.insert(order);
    }
    assert_eq!(orders.len(), 3);
}

#[test]
fn a_missions_action_is_two_keys_and_its_objective_stays_in_sight() {
    let setup = "mission the-battle-of-hoth --heroes gaarkhan,jyn,fenn,diala --threat-level 3";
    let mut screen = Screen::game(setup, "activate jyn");
    screen.shows("Activate a power station").press(",2").shows("instead").shows("stations (0/4)");
    screen.press("1").shows("stations (1/4)");
    assert!(screen.at("log").to_string().contains("Jyn Odan: Activate a power station."));
}

#[test]
fn a_campaign_knows_its_boons_and_banes() {
    let mut table = Table::new("campaign return-to-hoth --heroes gaarkhan,jyn --class military-might --join");
    let active = table.play("record the-battle-of-hoth rebel").at("campaign/active");
    let is_threat = |id: &&str| LIBRARY.missions()[*id].kind == crate::content::script::MissionKind::Threat;
    let threat = active.as_array().unwrap().iter().filter_map(|id| id.as_str()).find(is_threat).unwrap();
    table.play(&format!("record {threat} rebel; record white-noise imperial; done"));
    table.clone().play("force choose our-last-hope; done; log The Empire has 1 Bane,");
    table.play("force choose home-front; done; log The heroes have 1 Boon,");
}
