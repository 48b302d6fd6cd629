//! Whole skirmishes between its players.

use super::SPARRING;
use super::rebels::Rebels;
use crate::assault::field::rival::{Difficulty, Habits, Lookups};
use crate::base::Seat;
use crate::game::Setup;
use crate::game::simulation::Simulation;
use crate::tests::harness::{LIBRARY, Table};

fn simulation(mission: &str, army: &str, habits: [Habits; 2]) -> Simulation<'static> {
    let line =
        format!("skirmish {mission} --army tests/armies/{army}.txt --army tests/armies/{army}.txt --decks");
    let Ok((Setup::Skirmish(setup), _)) = crate::cli::parse_setup(&line, &LIBRARY) else { panic!() };
    Simulation { setup, habits, seed: 1, library: &LIBRARY }
}

#[test]
fn it_beats_the_nearest_from_either_side_and_a_seed_repeats_a_game() {
    let (lookups, hard) = (Lookups::default(), Habits::of(Difficulty::Hard));
    for (side, habits) in [(Seat::P1, [hard, Habits::NEAREST]), (Seat::P2, [Habits::NEAREST, hard])] {
        let (simulation, mut lines) = (simulation("balance-of-the-force", "vader", habits), Vec::new());
        let played = simulation
            .play(0, &lookups, &mut |log| lines.extend(log.iter().map(|line| line.text.clone())))
            .unwrap();
        assert_eq!(played.winner, side);
        let plays =
            |side: Seat| lines.iter().any(|line| line.starts_with(&format!("{} plays", side.title())));
        assert_eq!((plays(side), plays(side.opponent())), (true, false));
        if side == Seat::P1 {
            assert_eq!(simulation.play(0, &Lookups::default(), &mut |_| {}).unwrap(), played);
        }
    }
}

#[test]
fn it_hands_out_no_two_tokens_alike() {
    let (simulation, mut log) =
        (simulation("balance-of-the-force", "vader", [Habits::of(Difficulty::Hard); 2]), Vec::new());
    simulation
        .play(0, &Lookups::default(), &mut |lines| log.extend(lines.iter().map(|line| line.text.clone())))
        .unwrap();
    let gifts = log.split(|line| line.contains(", Long-Laid Plans:")).skip(1).map(|rest| {
        let lines = rest.iter().take_while(|line| line.contains("power token"));
        lines.filter_map(|line| Some(line.split_once("gains a power token: ")?.1)).collect::<Vec<_>>()
    });
    let gifts: Vec<_> = gifts.collect();
    assert!(gifts.iter().any(|kinds| kinds.len() > 1));
    assert!(
        gifts
            .iter()
            .all(|kinds| kinds.iter().collect::<std::collections::BTreeSet<_>>().len() == kinds.len()),
        "{gifts:?}"
    );
}

#[test]
fn it_never_plays_a_card_without_its_drawback() {
    let mut held = 0;
    for seed in 0..16 {
        let mut player = Rebels::new(Table::with(SPARRING, LIBRARY.clone(), seed).unwrap(), seed);
        (0..14).for_each(|_| player.act());
        assert!(!player.table.save.contains("take-initiative way 1 on none"));
        let crate::game::Game::Skirmish(game) = player.table.history.game() else { panic!() };
        held += usize::from(!game.second.deck.contains(&"take-initiative".into()));
    }
    assert!(held > 0);
}

/// `HOLOTABLE_EVERY=1` plays them all.
#[test]
fn skirmish_missions_end() {
    let every = std::env::var("HOLOTABLE_EVERY").map_or(33, |every| every.parse().unwrap());
    for (index, id) in LIBRARY.skirmishes().keys().enumerate().step_by(every) {
        let habits = [Difficulty::Hard, [Difficulty::Easy, Difficulty::Normal][index % 2]].map(Habits::of);
        let army = ["pirates", "troopers", "wookiees", "han", "spies"][index % 5];
        let played = simulation(id, army, habits).play(index as u64, &Lookups::default(), &mut |_| {});
        assert!(played.as_ref().is_ok_and(|played| played.vps != [0, 0]), "{id} with {army}: {played:?}");
    }
}

#[test]
fn a_seeded_player_spars_with_it_to_the_end() {
    let mut player = Rebels::new(Table::new(SPARRING), 3);
    player.play_to_the_end(1500);
    player.table.play("? winner = p2");
}
