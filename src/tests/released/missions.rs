//! The missions as they were released, against today's scripts of them.

use super::transcript::CONTENT;
use crate::content::script::Script;
use crate::tests::harness::{LIBRARY, Table};

fn setup(id: &str) -> String {
    format!("mission {id} --heroes gaarkhan,jyn,fenn,diala --threat-level 3")
}

#[test]
fn every_released_event_and_door_id_is_still_known() {
    assert_eq!(CONTENT.missions().values().filter(|script| script.outline).count(), 131);
    for (id, released) in CONTENT.missions().iter().filter(|(id, _)| *id != "every-word") {
        let today = LIBRARY.mission(id).unwrap();
        for event in &released.events {
            let same = today
                .events
                .iter()
                .find(|own| own.id == event.id)
                .unwrap_or_else(|| panic!("{id}: {}", event.id));
            let winner = event.ending().map(|(side, _)| side);
            assert!(winner.is_none() || same.ending().map(|(side, _)| side) == winner, "{id}: {}", event.id);
        }
        for door in &released.doors {
            Table::new(&setup(id)).play(&format!("done; door unlock {0}; open {0}", door.id));
        }
    }
}

/// The commands with which a table ran an outline by hand, up to its ending.
fn run_by_hand(released: &Script) -> Vec<String> {
    let mut table = Table::with(&setup(&released.id), CONTENT.clone(), 7).unwrap();
    let sections = released.events.iter().filter(|event| event.is_reported() && event.ending().is_none());
    let mut wanted = vec!["done".to_string(), "open door".into(), "next".into(), "open door".into()];
    wanted.extend(sections.map(|event| format!("event {}", event.id)));
    wanted.extend(released.reserved.iter().map(|card| format!("reserve deploy {card}")));
    wanted.extend(["next".into(), "activate gaarkhan".into()]);
    let mut commands = Vec::new();
    for command in wanted {
        commands.extend(table.run(&command).is_ok().then_some(command));
        while !table.at("prompt").is_null() {
            table.play("done");
            commands.push("done".into());
        }
    }
    commands
}

#[test]
fn commands_that_ran_an_outline_by_hand_still_run_to_an_ending() {
    let mut faults = Vec::new();
    for released in CONTENT.missions().values().filter(|script| script.outline) {
        let mut table = Table::new(&setup(&released.id));
        for command in run_by_hand(released) {
            // That the Empire goes first in some missions is a corrected result.
            if let Err(refusal) = table.run(&command)
                && !refusal.to_string().contains("Sides take turns")
            {
                faults.push(format!("{}: {command}: {refusal}", released.id));
            }
        }
        for (event, (side, _)) in released.events.iter().filter_map(|event| Some((event, event.ending()?))) {
            let mut table = table.clone();
            let outcome = table.run(&format!("event {}", event.id));
            if outcome.is_err() || table.at("winner") != side.to_string() {
                faults.push(format!("{}: event {}: {outcome:?}", released.id, event.id));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
