//! The mission script language, and the checks on mission files.

use super::harness::{LIBRARY, Table};
use crate::content::files::{self, DataFile};
use std::sync::Arc;

fn parse(fields: &str, events: &str) -> Result<DataFile, String> {
    let ending = r#"(id: "end", when: [AllHeroesWounded], effects: [Win(Imperial, "Done.")])"#;
    files::parse(&format!(r#"Mission((id: "trial", name: "Trial", {fields} events: [{ending}, {events}]))"#))
}

pub fn trial(fields: &str, events: &str) -> Table {
    let data = parse(fields, events).unwrap();
    assert_eq!(LIBRARY.faults(&data), Vec::<String>::new());
    let mut library = LIBRARY.as_ref().clone();
    library.insert(data);
    Table::with("mission trial --heroes gaarkhan,jyn,fenn,tress --threat-level 2", Arc::new(library), 7)
        .unwrap()
}

#[test]
fn a_trigger_loop_stops_with_a_message() {
    let events = r#"(id: "a", when: [CrateClaimed, After("b")], repeats: true), (id: "b", when: [After("a")], repeats: true)"#;
    trial("", events)
        .play("crate jyn; log trigger each other in a loop; damage jyn 1; next; done; ? round = 2");
}

#[test]
fn events_wait_for_their_count_their_test_and_the_rounds_end() {
    let events = r#"
        (id: "second", when: [CrateClaimed], nth: 2, repeats: true, effects: [Add("n", Fixed(1))]),
        (id: "late", when: [CounterReaches("n", 2)], at_round_end: true, effects: [Damage(Heroes, Sum([Round, PerHero(1)]))]),
        (id: "guarded", when: [EveryRoundStart], only_if: Happened("late"), effects: [Apply(Named("jyn-odan"), Stunned)])"#;
    trial(r#"counters: [(id: "n", secret: true)],"#, events).play(
        r#"crate jyn; ? counters/n = 0; crate jyn; crate jyn; ? counters/n = 2; secret rebel counter n; next; ? figures/jyn-odan/damage = 0
        done; ? figures/jyn-odan/damage = 5; ? figures/jyn-odan/conditions = ["stunned"]"#,
    );
}

#[test]
fn a_choice_holds_the_rest_of_its_event() {
    let setup = r#"setup: [Choose(Imperial, "Pick.", [("few", [Threat(Fixed(1))]), ("many", [Threat(Fixed(5))])]),
        If(AtLeast(Round, Fixed(1)), [Object(name: "Core", health: ThreatLevel(3))], [])],"#;
    trial(setup, r#"(id: "boom", when: [Destroyed("core")], effects: [Win(Rebel, "Boom.")])"#).play(
        "? figures/core.1 = null; no rebel> answer 2 ~ Only the imperial; no answer 3 ~ 1 to 2; answer 2; ? threat = 5
        damage core 6; ? winner = rebel",
    );
}

#[test]
fn every_fault_is_reported_with_its_place() {
    let data = parse(
        r#"initial: ["stormtroper"], doors: [(id: "gate")],"#,
        r#"(id: "x", when: [DoorOpened("gat")], effects: [Fire("ennd")])"#,
    );
    let faults = LIBRARY.faults(&data.unwrap()).join("\n");
    for wanted in [
        "initial: There is no card",
        "Did you mean stormtrooper",
        "event \"x\": There is no door",
        "Did you mean end?",
    ] {
        assert!(faults.contains(wanted), "{wanted} is not in {faults}");
    }
    assert!(parse("round_limt: 3,", "").unwrap_err().starts_with("line 1, column 38"));
    let endless: DataFile = files::parse(r#"Mission((id: "a", name: "A", events: [(id: "e", when: [RoundLimit], effects: [Win(Rebel, "")])]))"#).unwrap();
    assert!(LIBRARY.faults(&endless)[0].contains("cannot end"));
}

#[test]
fn faults_in_later_missions_and_their_rewards_are_found_too() {
    let source = r#"Missions([(id: "a", name: "A", mini_rewards: (always: (next: ["b", "aftermat"], allies: ["any-spectre", "han"]))),
        (id: "b", name: "B", setup: [Drop("key"), ReplaceTiles(remove: ["core-01a"]), Win(Rebel, "")])])"#;
    let faults = LIBRARY.faults(&files::parse(source).unwrap());
    assert_eq!(faults.len(), 5, "{faults:#?}");
    assert!(
        faults[1].contains("mini_rewards") && faults[1].contains("Did you mean aftermath"),
        "{faults:#?}"
    );
    assert!(faults[3].starts_with("mission \"b\", setup: There is no token"), "{faults:#?}");
}

#[test]
fn the_tutorial_loads_and_plays() {
    let page = include_str!("../../docs/writing-missions.md");
    let block =
        |language: &str| page.split(&format!("```{language}")).nth(1).unwrap().split("```").next().unwrap();
    let data = files::parse(block("ron")).unwrap();
    assert_eq!(LIBRARY.faults(&data), Vec::<String>::new());
    let mut library = LIBRARY.as_ref().clone();
    library.insert(data);
    Table::with("mission the-vault --heroes gaarkhan,jyn --threat-level 2", Arc::new(library), 7)
        .unwrap()
        .play(block("text"))
        .play("? winner = rebel; ? figures/jyn-odan/damage = 3");
}

#[test]
fn a_reported_deed_waits_for_its_count_and_the_rounds_end() {
    let events = r#"(id: "hit", when: [Attacked("the gate")], nth: 2, at_round_end: true, effects: [Add("n", Fixed(1))]),
        (id: "late", when: [EveryRoundEndFrom(2)], repeats: true, effects: [Add("n", Fixed(10))])"#;
    trial(r#"counters: [(id: "n")],"#, events).play(
        "event hit; log not due yet; secret rebel not due; event hit; ? counters/n = 0; next; done; ? counters/n = 1
        next; done; next; done; ? counters/n = 21",
    );
}

#[test]
fn replacing_tiles_updates_the_list() {
    let fields = r#"tiles: {"a": 2, "b": 1}, setup: [ReplaceTiles(remove: ["a", "b"], add: ["c"])],"#;
    trial(fields, r#"(id: "e", when: [TilePlaced("c")], effects: [Threat(Fixed(1))])"#)
        .play(r#"? tiles = {"a": 1, "c": 1}; log matching space; ? threat = 1; tiles replace a d; ? tiles = {"c": 1, "d": 1}"#);
}

#[test]
fn a_figure_needs_no_card_and_heroes_may_stay_incapacitated() {
    let fields = r#"setup: [Incapacitation, Figure(name: "Sentry", side: Imperial, health: PerHero(2), attack: [Red]),
        Push(Named("sentry"), Fixed(2))],"#;
    trial(fields, "").play(
        "? figures/sentry.1/health = 8; log up to 2 spaces; defeat sentry; ? hand = []
        defeat jyn; defeat jyn; log is incapacitated; activate jyn",
    );
}

fn faults_of(source: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trial.ron");
    std::fs::write(&path, source).unwrap();
    let faults = crate::home::read_data_file(&path, &LIBRARY).unwrap_err();
    faults.iter().map(|fault| fault.split_once("trial.ron: ").unwrap().1.into()).collect()
}

#[test]
fn unknown_words_hide_no_later_fault() {
    let faults = faults_of(
        r#"Mission((id: "a", name: "É", round_limt: 3, zzz: [(a: ")"), 2], inital: ["stormtroper"],
  qqq: 1,
  events: [(id: "e", wen: [RoundLimt], effects: [Say("No ending.")])]))"#,
    );
    let wanted = [
        ("line 1, column 30", "Did you mean `round_limit`?"),
        ("line 1, column 45", "`zzz`"),
        ("line 1, column 65", "Did you mean `initial`?"),
        ("line 2, column 3", "`qqq`"),
        ("line 3, column 22", "Did you mean `when`?"),
        ("line 3, column 28", "Did you mean `RoundLimit`?"),
        ("", "stormtrooper"),
        ("", "cannot end"),
    ];
    assert_eq!(faults.len(), wanted.len(), "{faults:#?}");
    for (fault, (place, cause)) in faults.iter().zip(wanted) {
        assert!(fault.starts_with(place) && fault.contains(cause), "{place}, {cause}: {faults:#?}");
    }
}

#[test]
fn a_wrong_guess_adds_no_fault_and_a_syntax_error_ends_the_reading() {
    for guessed_wrongly in [r#"round_limt: "three""#, r#"nam: "B""#, "setup: [Sai(3)]"] {
        let faults = faults_of(&format!(r#"Mission((id: "a", name: "A", {guessed_wrongly}))"#));
        assert_eq!(faults.len(), 1, "{faults:#?}");
    }
    let faults = faults_of("Mission((id: \"a\", nme: \"A\",\n  round_limit: 3 doors: [], zzz: 1))");
    assert!(faults.len() == 2 && faults[1].starts_with("line 2"), "{faults:#?}");
}

#[test]
fn every_object_is_placed_or_the_limit_is_named() {
    let setup = |count: &str| format!(r#"setup: [Object(name: "c", health: Fixed(1), count: {count})],"#);
    trial(&setup("Fixed(25)"), "").play("? figures/c.25/health = 1");
    trial(&setup("PerHero(60)"), "").play("log at most 200 figures and objects");
    assert!(LIBRARY.faults(&parse(&setup("Fixed(201)"), "").unwrap()).concat().contains("to 200"));
}
