//! Seeded play on every map: nothing panics, nobody stands where they may not, and every game can go on.

use crate::assault::field::Field;
use crate::base::{Seat, Viewer};
use crate::game::Game;
use crate::session;
use crate::tests::harness::{LIBRARY, Table, any_command, fill, seeded};
use crate::view::{Input, OfferKey};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

fn field(table: &Table) -> &Field {
    match table.history.game() {
        Game::Mission(mission) => &mission.field,
        Game::Skirmish(skirmish) => &skirmish.field,
        _ => unreachable!(),
    }
}

fn assert_all_may_stop(table: &Table, context: &str) {
    let survey = field(table).survey();
    let figures: Vec<_> = survey.placed().filter(|(_, figure, _)| field(table).takes_room(figure)).collect();
    for (id, figure, base) in &figures {
        assert!(survey.walker(*id, figure).fits(*base), "{context}: {} at {base}", figure.title);
        let other = figures.iter().find(|(other, _, own)| other != id && own.gap(*base) == 0);
        assert!(other.is_none(), "{context}: {} shares {base}", figure.title);
    }
}

/// What a player might do next, from what the screen offers.
fn next_entry(table: &Table, dice: &mut ChaCha8Rng) -> Option<String> {
    let (seat_view, viewer) = (table.view(Viewer::Everything), Viewer::Everything);
    let view = seat_view.game_view();
    if let Some(dialog) = view.dialog {
        let enter =
            dialog.offers.iter().find(|offer| offer.key == OfferKey::Enter).filter(|_| dice.random_bool(0.7));
        let template = match dialog.fight {
            Some(_) => ["roll", "done", "done", "abandon", "modify add red"].choose(dice)?.to_string(),
            None => enter.or(dialog.offers.choose(dice))?.template.clone(),
        };
        return fill(table, viewer, &template, dice);
    } else if let Some(offer) = view.offers.now.choose(dice).filter(|_| dice.random_bool(0.4)) {
        return fill(table, viewer, &offer.template, dice);
    }
    let field = field(table);
    let Some(group) = field.active_group() else {
        let ready =
            field.groups.iter().filter(|(_, group)| group.ready > 0 && Some(group.side) == field.turn());
        return Some(
            ready
                .choose(dice)
                .filter(|_| dice.random_bool(0.9))
                .map_or("next".into(), |(id, _)| format!("activate {id}")),
        );
    };
    let words = ["attack".to_string(), field.members(group).choose(dice)?.to_string()];
    let targets = seat_view.blank_prompt("target", &words).ok()?.shortlist.unwrap_or_default();
    match (dice.random_range(0..8), targets.choose(dice)) {
        (0..3, Some(target)) => Some(format!("attack {} {}", words[1], target.template)),
        (3, _) => fill(table, viewer, "open {door}", dice),
        (4 | 5, _) => Some("done".into()),
        _ => fill(table, viewer, &format!("move {} {{destination}}", words[1]), dice),
    }
}

/// Returns how many moves and attacks were made.
fn play(setup: &str, seed: u64, steps: usize) -> usize {
    let (mut table, mut dice) = (Table::with(setup, LIBRARY.clone(), seed).expect(setup), seeded(seed));
    let (mut made, mut refused) = (0, 0);
    for _ in 0..steps {
        assert_all_may_stop(&table, setup);
        let line = next_entry(&table, &mut dice).unwrap_or("done".into());
        if table.history.game().standing().is_over() {
            break;
        } else if table.run(&format!("screen> {line}")).is_ok() {
            (made, refused) = (made + usize::from(line.starts_with("move") || line.starts_with("attack")), 0);
        } else {
            refused += 1;
            assert!(refused < 40, "{setup}, seed {seed}: stuck at {line}\n{:#}", table.at("log"));
        }
    }
    let rebels = table.view(Viewer::Seat(Seat::Rebel)).game_view().map.unwrap();
    assert!(
        rebels.tokens.iter().all(|token| token.sign != crate::view::map::TokenSign::Point)
            && rebels.unlaid.is_empty()
    );
    assert!(session::read(table.save.as_bytes()).unwrap().history.game() == table.history.game(), "{setup}");
    made
}

/// `HOLOTABLE_STEPS=600` plays each map for longer.
fn steps() -> usize {
    std::env::var("HOLOTABLE_STEPS").map_or(45, |steps| steps.parse().unwrap())
}

#[test]
fn random_play_on_every_campaign_map() {
    let setup = |id| {
        format!(
            "mission {id} --heroes gaarkhan,jyn-odan,diala-passil --threat-level 4 --open nexu,hired-gun --force --board"
        )
    };
    let made: usize =
        LIBRARY.missions().keys().zip(0..).map(|(id, seed)| play(&setup(id), seed, steps())).sum();
    assert!(made > 138 * 5, "only {made} moves and attacks");
}

#[test]
fn random_play_in_every_skirmish_mission() {
    let setup = |id| {
        format!(
            "skirmish {id} --army tests/armies/walkers.txt --army tests/armies/pirates.txt --initiative p1 --board"
        )
    };
    let made: usize =
        LIBRARY.skirmishes().keys().zip(0..).map(|(id, seed)| play(&setup(id), seed, steps())).sum();
    assert!(made > 98 * 5, "only {made} moves and attacks");
}

#[test]
fn any_entry_on_a_board_can_be_undone() {
    for (seed, setup) in (0..8).zip([super::screens::MISSION, super::screens::SKIRMISH].iter().cycle()) {
        let (mut table, mut dice) = (Table::new(setup), seeded(seed));
        for _ in 0..200 {
            let wild = dice.random_bool(0.5).then(|| any_command(&table, Viewer::Everything, &mut dice));
            let line = wild.or_else(|| next_entry(&table, &mut dice)).unwrap_or("done".into());
            let (before, depth) = (table.history.game().clone(), table.history.undo_depth());
            if table.run(&line).is_ok() && table.history.undo_depth() == depth + 1 && !line.ends_with("redo")
            {
                assert!(*table.clone().play("undo").history.game() == before, "seed {seed}: {line}");
            }
        }
    }
}

#[test]
fn every_square_and_target_that_is_offered_is_accepted() {
    let mut table = Table::new(super::screens::SKIRMISH);
    table.play("zone p1 red; place at-st,e-web,stormtrooper.1a,stormtrooper.1b,stormtrooper.1c auto; place hondo,ig-88,hired-gun.1a,hired-gun.1b,nexu near h8");
    let mut tried = 0;
    for figure in ["at-st", "e-web", "stormtrooper.1a"] {
        let mut table = table.clone();
        table.play(&format!("activate {figure}"));
        let ask = |blank: &str, verb: &str| {
            table.view(Viewer::PUBLIC).blank_prompt(blank, &[verb.into(), figure.into()]).unwrap()
        };
        let Input::Square(prompt) = ask("destination", "move").input else { unreachable!() };
        for stop in prompt.stops {
            assert_eq!(
                table.clone().run(&format!("move {figure} {}", stop.words)).is_ok(),
                stop.mark.is_some(),
                "{figure} {stop:?}"
            );
            tried += 1;
        }
        let targets = ask("target", "attack").shortlist.unwrap();
        for row in table.view(Viewer::PUBLIC).game_view().rows {
            let is_offered = targets.iter().any(|target| target.key == row.label);
            assert_eq!(
                table.clone().run(&format!("attack {figure} {}", row.id)).is_ok(),
                is_offered,
                "{figure} at {}",
                row.name
            );
        }
    }
    assert!(tried > 200);
}
