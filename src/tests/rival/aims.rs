//! What each aim makes it do, in a mission that has only that one.

use crate::content::Library;
use crate::tests::harness::Table;

fn library(events: &str, aims: &str) -> Library {
    let text = std::fs::read_to_string("data/assault/missions/core/aftermath.ron").unwrap();
    let start = text.split("aims: [").next().unwrap().replacen("events: [", &format!("events: [{events}"), 1);
    Library::with_own_files(vec![("own.ron".into(), Ok(format!("{start} aims: [{aims}]))")))])
}

fn table(events: &str, aims: &str, flags: &str) -> Table {
    let library = library(events, aims);
    assert_eq!(library.problems().next(), None);
    let setup = format!(
        "mission aftermath --heroes gaarkhan,gideon,fenn,mak --threat-level 2 --empire auto --difficulty hard {flags}"
    );
    let mut table = Table::with(&setup, library.into(), 7).unwrap();
    table.play("remove stormtrooper.1a,stormtrooper.1b,stormtrooper.1c,probe-droid");
    table
}

fn keys_of(table: &Table) -> Vec<String> {
    let dialog = table.view(crate::base::Viewer::PUBLIC).dialog().unwrap();
    dialog.offers.into_iter().map(|offer| offer.label).collect()
}

const CALL: &str = r#"(id: "call", offer: (label: "Call for help", side: Imperial, by: Side(Imperial), actions: 1, spots: ["Crate"], within: 1), effects: [Threat(Fixed(5))]),"#;

#[test]
fn it_lists_whom_it_hunts_first_and_never_whom_it_shuns() {
    let mut table = table("", r#"Hunt(Named("terminal")), Shun(Named("gideon-argus"))"#, "");
    let keys = keys_of(table.play("damage terminal.3 3; exhaust mak")).join(", ");
    assert!(keys.starts_with("Terminal 3") && !keys.contains("Gideon"), "{keys}");
    assert!(["Gaarkhan", "Fenn", "Mak"].iter().all(|hero| keys.contains(hero)), "{keys}");
}

#[test]
fn an_idle_figure_does_nothing() {
    table("", r#"Idle(Named("imperial-officer"))"#, "")
        .play("exhaust mak; ? prompt = null; log Imperial Officer 1 activates");
}

#[test]
fn with_no_board_the_table_says_how_far_it_had_to_go_for_a_task() {
    let mut table = table(CALL, r#"Take("call")"#, "");
    assert_eq!(
        keys_of(table.play("exhaust mak")),
        ["yes, where it stands", "yes, after moving up to 4", "no"]
    );
    table.play("answer 2; ? threat = 5; ? prompt = null");
}

#[test]
fn on_the_board_it_walks_to_a_task_and_does_it() {
    table(CALL, r#"Take("call")"#, "--board")
        .play("place gaarkhan,gideon,fenn,mak auto; exhaust mak; ? threat = 5");
}

#[test]
fn an_errand_opens_a_door_even_with_a_hero_in_sight_and_a_guard_opens_none() {
    for (aim, step) in [("Reach", "log has to get through"), ("Guard", "secret rebel has to get through")] {
        let mut table = table("", &format!(r#"{aim}("the store", ["DP Storage"])"#), "--board");
        table.play("door unlock outpost-door; place gaarkhan,gideon,fenn,mak auto; exhaust mak").play(step);
    }
}

#[test]
fn a_policy_for_no_board_is_not_told_while_the_heroes_take_their_places() {
    let aims = r#"While(Not(OnBoard), [Tell("It hides.")])"#;
    table("", aims, "").play("log It hides.");
    table("", aims, "--board").play("place gaarkhan,gideon,fenn,mak auto; secret rebel It hides");
}

#[test]
fn a_faulty_aim_is_named() {
    for (aim, fault) in [
        (r#"Take("nap")"#, "nap"),
        (r#"Hunt(Named("yoda"))"#, "yoda"),
        (r#"Prefer("Tea")"#, "No option of the Empire's starts with \"Tea\""),
        (r#"Rank("Who")"#, "No pick of the Empire's"),
        (r#"Guard(" ", [])"#, "need words for the players"),
        (r#"For(Named("probe-droid"), [Shun(Heroes)])"#, "Move them out of `For`"),
    ] {
        let problems: String = library("", aim).problems().cloned().collect();
        assert!(problems.contains(fault), "{aim}: {problems}");
    }
}
