//! The shipped missions: the Lothal scripts, and the outlines.

use super::harness::{LIBRARY, Table, cases};
use super::properties::{fill, seeded};
use super::screens::Screen;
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

cases! { begun("call-to-action");
    the_shipment_has_a_deadline: "? threat = 6; secret rebel loth-cat; secret rebel just business; next; done
        log Through the Grasses. Read that section aloud from page 10; set round 4; next; done; ? winner = imperial",
    a_flare_wins_call_to_action: "event just-business; ? threat = 9; log Place Hondo; set round 4; next; done; next; done
        log Deadly Reinforcements; next; answer 2; ? winner = rebel",
    hondos_price_is_settled_before_the_roll: "event just-business; attack hondo jyn range 2; declare pay; rolled damage=1 accuracy=1
        no declare suffer ~ before the roll; done; ? threat = 11",
    no_flare_loses_call_to_action: "event just-business; set round 6; next; answer 1; done; ? winner = imperial",
}

cases! { begun("sands-of-seelos");
    seizing_the_walker_lifts_the_limit: "open door; ? threat = 9; done; secret rebel cockpit breached; open door; log Cockpit Breached
        event commandeered; set round 5; next; done; ? round = 6; event walkers-down; ? winner = rebel",
    seelos_ends_with_round_five: "set round 5; next; done; ? winner = imperial",
}

cases! { begun("duel-on-devaron");
    only_the_nexus_defeat_wins: "open door; answer loth-cat.1a; defeat loth-cat.1a; done; add card nexu-elite imperial; defeat nexu-elite.2
        carry navchip nobody; ? winner = null; carry navchip gaarkhan; defeat nexu-elite.1; ? winner = rebel",
    the_navchip_passes_to_the_nexu: "secret rebel navchip; open door; no answer jyn ~ does not let; answer loth-cat.1a
        defeat loth-cat.1b; secret rebel reunion; defeat loth-cat.1a; ? carried/navchip = nexu-elite.1; ? threat = 9; done
        defeat nexu.1; ? winner = null; defeat nexu-elite.1; ? winner = rebel",
}

cases! { begun("siege-on-geonosis");
    the_villain_who_stays_away_stays_secret: "set round 2; next; done; secret rebel thrawn; secret watch hondo; answer hondo-ohnaka; secret rebel thrawn",
    the_siege_is_decided_in_the_zone: "set round 2; next; done; answer 2; log Place Hondo; open door
        ? figures/death-trooper.1/damage = 0; ? figures/death-trooper.2 = null; set round 6; next; done; answer 2; ? winner = rebel",
    a_higher_threat_level_brings_more_troopers: "set threat-level 5; event cornered; ? threat = 11; open door
        ? figures/death-trooper.2/damage = 0; set round 6; next; done; answer 1; ? winner = imperial",
}

cases! { begun("race-on-ryloth");
    thrawn_brings_death_troopers: "set round 3; next; done; answer 1; done; set round 5; next; done
        ? figures/death-trooper-elite.1/damage = 0; event just-in-time; damage terminal.1 6; ? winner = null; damage terminal.2 6; ? winner = rebel",
    hondo_brings_hunters: "set round 3; next; done; answer 2; done; set round 5; next; done; log Place Trandoshan; secret rebel thrawn",
}

cases! { begun("the-final-order");
    thrawn_springs_his_snare: "next; answer 1; done; secret rebel thrawn; next; answer 2; answer 2; ? figures/terminal.2/health = 6
        done; done; event no-more-games; ? round_limit = null; defeat thrawn; ? winner = rebel",
    the_snares_trigger_is_secret: "rebel> next; log Round 1 begins; imperial> done; secret rebel datavault; imperial> answer no; secret rebel empire: no",
    thrawn_cannot_fall_off_the_map: "event thrawns-snare; answer 2; done; defeat thrawn; ? winner = null; event no-more-games
        ? figures/thrawn.1/damage = 0; defeat thrawn; ? winner = rebel",
    the_upload_ends_with_round_seven: "set round 7; next; answer 1; done; ? winner = imperial",
}

cases! { begun("aftermath");
    an_outline_event_opens_the_quick_panel: r#"secret rebel fortified; secret rebel e-web; open door; log Fortified. Read that section aloud from page 4
        no rebel> done ~ Only the imperial; no rebel> reserve deploy e-web ~ Only the imperial; secret rebel e-web
        reserve deploy e-web; ? reserved = ["imperial-officer", "stormtrooper"]; threat +3; deployment; done; door lock door
        no next ~ Fortified; done; secret rebel lockdown; next; done; log Lockdown; done; ? round = 2; event rebel-win; ? winner = rebel"#,
    an_outline_can_be_corrected: "reserve add nexu; reserve remove e-web; secret rebel nexu; no reserve deploy e-web ~ no reserved group
        set round-limit 1; next; done; ? winner = imperial",
}

#[test]
fn every_mission_is_shipped_and_says_how_fully() {
    let scripted = LIBRARY.missions().values().filter(|script| !script.outline).count();
    assert_eq!((LIBRARY.missions().len(), scripted), (138, 7));
    assert_eq!(LIBRARY.mission("the-pirates-ploy").unwrap().id, "the-pirates-play");
    assert!(start("aftermath").everything_seen_by(Seat::Rebel).contains("Outline"));
    assert!(start("duel-on-devaron").everything_seen_by(Seat::Rebel).contains("Forest: lothal-02a"));
}

#[test]
fn a_random_player_takes_every_mission_to_an_ending() {
    let moves =
        ["next", "next", "open {door}", "event {event}", "damage {figure} 9", "reserve deploy {reserve}"];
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
    let mut screen = Screen::game("mission aftermath --heroes gaarkhan,jyn,fenn,tress --threat-level 3", "");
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
    screen.hides("Datavault").press("<enter>").shows("look away").hides("Datavault");
    screen
        .press("<enter>")
        .shows("Datavault?")
        .press("2")
        .shows("Go-ahead")
        .press("<enter>")
        .shows("Thrawn's Snare");
}

#[test]
fn the_event_menu_says_who_wins_and_leaves_bookkeeping_out() {
    let mut screen = Screen::game("mission call-to-action --heroes gaarkhan,jyn --threat-level 3", "done");
    screen.press("E<enter>").shows("End of Mission (Rebel win: by hand)").hides("pickup-check");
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
