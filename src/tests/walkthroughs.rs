//! Every shipped mission, played to both endings by the steps in `tests/missions`.

use super::cases::run_and_inspect;
use super::harness::{LIBRARY, Table, fill, seeded};
use crate::base::Viewer;
use crate::base::text::joined;
use crate::content::files::{self, DataFile};
use crate::content::script::{Effect, Script, Sourcing};
use crate::home::read_data_folder;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

/// Commands that would do the script's work for it.
const BY_HAND: [&str; 8] = ["force", "end", "concede", "counter", "set", "add", "remove", "reserve"];
/// What the log says when a step has failed, or a command has been let off.
const SLIPS: [&str; 5] =
    ["was skipped", "in a loop", "first answers", "mission has already", "was locked, but"];

const MOST_STEPS: usize = 600;

fn faults(script: &Script) -> Vec<String> {
    let path = format!("tests/missions/{}.txt", script.id);
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    let (mut winners, mut events, mut slips) = (BTreeSet::new(), String::new(), Vec::new());
    let (_, mut faults) = run_and_inspect(&path, &text, "", &mut |table| {
        let json = table.json();
        winners.extend(json["winner"].as_str().map(String::from));
        events += &table.events();
        let lines = json["log"].as_array().unwrap().iter().map(|line| line.to_string());
        slips.extend(lines.filter(|line| SLIPS.iter().any(|slip| line.contains(slip))));
    });
    let is_by_hand = |line: &&str| {
        let command = line.split_once("> ").map_or(*line, |(_, command)| command);
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let is_deed = script.events.iter().any(|event| {
            let ends = event.all_effects().iter().any(|effect| matches!(effect, Effect::Win(..)));
            event.id == rest && event.is_reported() && !ends
        });
        BY_HAND.contains(&verb) || (verb == "event" && !is_deed)
    };
    slips.extend(text.lines().filter(is_by_hand).map(|line| format!("`{line}` is by hand")));
    slips.extend((winners.len() != 2).then(|| format!("only {winners:?} win")));
    // A mission's commonest endings are alike in all, so one case may stand for both.
    let idle = script.events.iter().map(|event| &event.id).filter(|id| {
        !events.contains(&format!("ScriptEventFired(id:\"{id}\""))
            && !script.unused.contains_key(*id)
            && !["heroes-wounded", "out-of-time"].contains(&id.as_str())
    });
    slips.extend(idle.map(|id| format!("{id} never happens")));
    faults.extend(slips.iter().map(|slip| format!("{path}: {slip}")));
    faults
}

/// `HOLOTABLE_CASE=aftermath cargo test each_mission_is_won` plays only the missions with that in their id.
#[test]
fn each_mission_is_won_by_each_side_and_has_all_its_events() {
    let only = std::env::var("HOLOTABLE_CASE").unwrap_or_default();
    let scripts = LIBRARY.missions().values().filter(|script| script.id.contains(&only));
    let faults: Vec<String> = scripts.flat_map(|script| faults(&LIBRARY.whole(script))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_mission_loads_whole_says_its_source_and_has_no_loose_ends() {
    for (name, text) in read_data_folder("data/assault/missions".as_ref()) {
        let data: DataFile = files::parse(&text.unwrap()).unwrap();
        let DataFile::Mission(script) = &data else { panic!("{name} is not one mission") };
        assert_eq!(LIBRARY.remarks(&data), Vec::<String>::new());
        assert!(!script.outline && script.sourcing != Sourcing::Unstated, "{name}");
        assert!(*LIBRARY.mission(&script.id).unwrap() == **script, "{name}");
        let heading = Script { setup: Vec::new(), events: Vec::new(), aims: Vec::new(), ..*script.clone() };
        assert!(
            *LIBRARY.missions()[&script.id] == heading,
            "{name} must end with `setup`, `events` and `aims`"
        );
    }
}

#[test]
fn each_missions_outline_is_sound_and_either_side_can_win_it() {
    for script in LIBRARY.missions().values().map(|script| LIBRARY.whole(script)) {
        let outline = script.as_outline();
        let winners: BTreeSet<_> =
            outline.events.iter().filter_map(|event| Some(event.ending()?.0)).collect();
        assert_eq!(winners.len(), 2, "{}", script.id);
        let names = |script: &Script| -> BTreeSet<String> {
            script.events.iter().map(|event| event.name.clone()).filter(|name| !name.is_empty()).collect()
        };
        assert_eq!(names(&outline), names(&script), "{}", script.id);
        assert!(outline.events.iter().all(|event| !event.when.is_empty()), "{}", script.id);
        assert_eq!(LIBRARY.faults(&DataFile::Mission(outline.into())), Vec::<String>::new(), "{}", script.id);
    }
}

#[test]
fn check_names_idle_events_and_reserves_unless_the_script_says_why() {
    let remarks = |extra: &str| {
        let text = format!(
            r#"Mission((id: "a", name: "A", round_limit: 3, reserved: ["nexu", "nexu"], {extra}
            doors: [(id: "vault", locked_to: [Rebel, Imperial])],
            events: [
                (id: "late", when: [RoundEnd(4)], effects: [Deploy(card: "nexu")]),
                (id: "sealed", when: [DoorOpened("vault")], effects: [Fire("sequel")]),
                (id: "sequel"),
                (id: "early", when: [RoundEnd(1)], effects: [Deploy(card: "nexu")]),
                (id: "end", when: [RoundLimit], effects: [Win(Imperial, "Time.")]),
            ]))"#
        );
        let data = files::parse(&text).unwrap();
        assert_eq!(LIBRARY.faults(&data), Vec::<String>::new());
        LIBRARY
            .remarks(&data)
            .iter()
            .map(|remark| remark.split('"').nth(3).unwrap().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(remarks(""), ["late", "sealed", "sequel", "nexu"]);
    assert_eq!(
        remarks(r#"unused: {"late": "x", "nexu": "x", "early": "x"},"#),
        ["sealed", "sequel", "early"]
    );
}

/// Offers in any order, by teams of every size. `HOLOTABLE_GAMES=20` plays that many games of each mission.
#[test]
fn random_play_by_a_missions_own_offers_skips_no_step_and_ends() {
    let games: u64 = std::env::var("HOLOTABLE_GAMES").map_or(1, |games| games.parse().unwrap());
    let mut faults = BTreeSet::new();
    for (id, seed) in
        LIBRARY.missions().keys().flat_map(|id| std::iter::repeat_n(id, games as usize)).zip(0..)
    {
        let own = LIBRARY.missions()[id].hero.clone().unwrap_or("gaarkhan".into());
        let others = ["jyn-odan", "fenn-signis", "diala-passil", "gideon-argus"]
            .into_iter()
            .filter(|hero| *hero != own);
        let team = joined(others.take(1 + seed as usize % 3), ",");
        let mut table = Table::new(&format!("mission {id} --heroes {own},{team} --threat-level 3"));
        let mut dice = seeded(seed);
        let ended = (0..MOST_STEPS).any(|_| {
            let view = table.view(Viewer::Everything).game_view();
            let moves =
                ["next", "open {door}", "damage {figure} 5", "damage {figure} 30", "damage {hero} 30"];
            let template = match (&view.dialog, view.offers.now.choose(&mut dice)) {
                (Some(dialog), _)
                    if !dialog.kind.ends_with("deployment")
                        && dialog.kind != "quick-panel"
                        && dice.random_bool(0.7) =>
                {
                    dialog.offers.choose(&mut dice).unwrap().template.clone()
                }
                (Some(_), _) => "done".into(),
                (None, Some(offer)) if dice.random_bool(0.5) => offer.template.clone(),
                (None, _) => moves.choose(&mut dice).unwrap().to_string(),
            };
            let line = fill(&table, Viewer::Everything, &template, &mut dice);
            line.is_some_and(|line| table.run(&format!("screen> {line}")).is_ok())
                && table.history.game().standing().is_over()
        });
        let log = table.at("log");
        let slips = log.as_array().unwrap().iter().map(|line| line.to_string());
        faults.extend(
            slips
                .filter(|line| SLIPS.iter().chain(&["{"]).any(|slip| line.contains(slip)))
                .map(|line| format!("{id}: {line}")),
        );
        faults.extend((!ended).then(|| format!("{id} did not end, with seed {seed}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
