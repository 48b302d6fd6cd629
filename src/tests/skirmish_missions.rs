//! Every skirmish mission's scoring, and whole games with cards that act.

use super::harness::{LIBRARY, Table, any_command, fill, seeded};
use crate::base::{Seat, Viewer};
use crate::content::abilities::Does;
use crate::content::skirmishes::{Scoring, SkirmishMission, Timing};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

fn game(mission: &SkirmishMission) -> Table {
    let armies = "--army tests/armies/troopers.txt --army tests/armies/pirates.txt";
    let mut table = Table::new(&format!("skirmish {} {armies} --initiative p1", mission.id));
    while !table.at("prompt").is_null() {
        table.play("done");
    }
    table
}

fn vps(table: &Table) -> i32 {
    table.at("vp/p1").as_i64().unwrap() as i32
}

/// Ends the round, as far as the question about this scoring.
fn asked(mission: &SkirmishMission, index: usize) -> Table {
    let mut table = game(mission);
    table.play("next");
    for _ in mission.scoring[..index].iter().filter(|earlier| earlier.when == Timing::RoundEnd) {
        table.play("answer 0 0");
    }
    table
}

/// Takes the mission's own offers at random, until P1 has provisional VPs.
fn comes_to_last(mission: &SkirmishMission) -> bool {
    let (mut table, mut dice) = (game(mission), seeded(1));
    (0..300).any(|_| {
        let card = mission.card();
        let ability = card.id_of(dice.random_range(0..card.abilities.len()));
        let by = ["", "by kayn", "by imperial-officer"].choose(&mut dice).unwrap();
        let line = fill(
            &table,
            Viewer::Everything,
            &format!("ability {}/{ability} {by} {{ability-choice}}", card.id),
            &mut dice,
        );
        if line.is_none_or(|line| table.run(&format!("p1> {line}")).is_err()) && dice.random_bool(0.2) {
            table.play(if table.at("prompt").is_null() { "next" } else { "done" });
        }
        table.at("players/p1/provisional") != 0
    })
}

#[test]
fn every_scoring_of_every_mission_scores_and_keeps_its_bounds() {
    assert_eq!(
        LIBRARY
            .skirmishes()
            .values()
            .filter(|mission| !mission.outline && mission.terminals.is_some())
            .count(),
        98
    );
    for mission in LIBRARY.skirmishes().values() {
        for (index, Scoring { when, vps: rate, of, most, what, .. }) in mission.scoring.iter().enumerate() {
            let place = format!("{}: {what}", mission.id);
            match when {
                Timing::RoundEnd => {
                    let mut table = asked(mission, index);
                    for bound in of.iter().chain(most) {
                        assert!(table.run(&format!("answer {} 0", bound + 1)).is_err(), "{place}");
                    }
                    let before = vps(&table);
                    assert_eq!(vps(table.play("answer 1 0")) - before, rate.unwrap_or(1), "{place}");
                }
                Timing::AtOnce => {
                    let amount = if rate.is_some() { "" } else { "3" };
                    assert_eq!(
                        vps(game(mission).play(&format!("award p1 {} {amount}", index + 1))),
                        rate.unwrap_or(3),
                        "{place}"
                    );
                    // Another test fires each ability.
                    let mut effects =
                        mission.abilities.iter().flat_map(|own| &own.does).flat_map(Does::all_within);
                    let mut retrievals = mission.carried.iter().flat_map(|own| &own.does);
                    let scores = |does: &Does| *does == Does::Score(index as i32 + 1);
                    assert!(effects.any(scores) || retrievals.any(scores), "{place}");
                }
                Timing::WhileItLasts => assert!(comes_to_last(mission), "{place}"),
            }
        }
    }
}

/// A random army with a few upgrades, and a deck that it can play.
fn random_army(set: &str, dice: &mut rand_chacha::ChaCha8Rng) -> String {
    let library = LIBRARY.in_set(set);
    let cards =
        || library.cards().values().filter(|card| card.serves_in(crate::content::cards::PlayMode::Skirmish));
    let groups = cards().filter(|card| card.figures.is_some()).sample(dice, 3);
    let upgrades = cards().filter(|card| card.figures.is_none()).sample(dice, 4);
    let playable = library
        .command_cards()
        .values()
        .filter(|card| groups.iter().any(|group| card.requires.is_met_by(group, &[])));
    let deck = playable.sample(dice, 15).into_iter().map(|card| card.id.clone());
    let army = groups.iter().chain(&upgrades).map(|card| card.id.clone());
    ["Deployment cards".into()]
        .into_iter()
        .chain(army)
        .chain(["Command cards".into()])
        .chain(deck)
        .collect::<Vec<String>>()
        .join("\n")
}

fn cards_of(table: &Table, side: &str) -> i64 {
    let player = table.at(&format!("players/{side}"));
    player["deck_size"].as_i64().unwrap()
        + player["hand_size"].as_i64().unwrap()
        + player["discards"].as_array().unwrap().len() as i64
}

/// `HOLOTABLE_GAMES=500 cargo test random_skirmishes` plays more.
#[test]
fn random_skirmishes_never_stick_nor_gain_a_card_and_take_every_offer() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..std::env::var("HOLOTABLE_GAMES").map_or(12, |games| games.parse().unwrap()) {
        let mut dice = seeded(seed);
        let set = if seed % 3 == 2 { "iacp" } else { "official" };
        let [first, second] = ["p1", "p2"].map(|side| {
            let path = folder.path().join(side);
            std::fs::write(&path, random_army(set, &mut dice)).unwrap();
            path.display().to_string()
        });
        let setup = format!("skirmish random --decks --cards {set} --army {first} --army {second}");
        let mut table =
            Table::with(&setup, LIBRARY.clone(), seed).unwrap_or_else(|refusal| panic!("{seed}: {refusal}"));
        let dealt = [cards_of(&table, "p1"), cards_of(&table, "p2")];
        for step in 0..120 {
            let seat = *[Seat::P1, Seat::P2].choose(&mut dice).unwrap();
            let (viewer, who) =
                (Viewer::Seat(seat), if seed % 2 == 0 { seat.to_string() } else { "screen".into() });
            let view = table.view(viewer).game_view();
            if view.is_over {
                break;
            }
            let offer = view
                .offers
                .now
                .iter()
                .filter(|offer| offer.side == seat)
                .choose(&mut dice)
                .filter(|_| dice.random_bool(0.7));
            if let Some(line) = offer.and_then(|offer| fill(&table, viewer, &offer.template, &mut dice)) {
                let outcome = table.run(&format!("{who}> {line}"));
                // The random player picks any figures, and may attack with or at the wrong one.
                let is_card = line.starts_with("play") && !line.contains(" on ");
                assert!(outcome.is_ok() || !is_card, "game {seed}, step {step}: {line}: {outcome:?}");
                continue;
            }
            let usual = [
                "activate {group}",
                "attack {figure} {target} range 2",
                "roll",
                "done",
                "done",
                "draw {side} 1",
                "damage {figure} 2",
                "next",
            ];
            let line = fill(&table, viewer, usual.choose(&mut dice).unwrap(), &mut dice)
                .filter(|_| dice.random_bool(0.9));
            let line = line.unwrap_or_else(|| any_command(&table, viewer, &mut dice));
            drop(table.run(&format!("{who}> {line}")).or_else(|_| table.run(&line)));
            let is_forced = table.at("log").to_string().contains("Forced");
            assert!(
                is_forced || cards_of(&table, "p1") <= dealt[0] && cards_of(&table, "p2") <= dealt[1],
                "game {seed}, step {step}: {line}"
            );
        }
        for _ in 0..60 {
            if !table.at("prompt").is_null() {
                table
                    .run("done")
                    .or_else(|_| table.run("force done"))
                    .unwrap_or_else(|refusal| panic!("game {seed} is stuck: {refusal}"));
            }
        }
        assert!(table.at("prompt").is_null(), "game {seed} keeps asking");
        assert!(
            crate::session::read(table.save.as_bytes()).unwrap().history.game() == table.history.game(),
            "game {seed}"
        );
    }
}
