//! It cannot learn the next dice or a hidden card, and an undo gives it no other dice.

use super::rebels::Rebels;
use super::{AFTERMATH, SPARRING};
use crate::assault::field::rival::{Lookups, Step};
use crate::base::{Id, Viewer};
use crate::engine::Occasion;
use crate::game::Game;
use crate::tests::harness::{LIBRARY, Table, seeded};
use rand::seq::SliceRandom;
use std::cell::RefCell;
use std::collections::BTreeSet;

fn moments(setup: &str, entries: usize) -> Vec<Game> {
    let mut rebels = Rebels::new(Table { before_steps: Some(Vec::new()), ..Table::new(setup) }, 1);
    for _ in 0..entries {
        if !rebels.is_over() {
            rebels.act();
        }
    }
    rebels.table.before_steps.unwrap()
}

/// Every step that it would try, in order.
fn choices(game: &Game, lookups: &Lookups) -> Vec<Step> {
    let steps = RefCell::new(Vec::new());
    game.think(game.rival().unwrap().player(), &LIBRARY, lookups, &|step| {
        steps.borrow_mut().push(step);
        false
    });
    steps.into_inner()
}

#[test]
fn its_choices_are_the_same_whatever_the_other_side_holds_and_however_the_decks_lie() {
    let (lookups, mut dice, mut changed) = (Lookups::default(), seeded(5), 0);
    let games = moments(SPARRING, 90);
    for game in games.iter().step_by(2) {
        let Game::Skirmish(mut other) = game.clone() else { panic!() };
        let mut cards = [other.first.hand.clone(), other.first.deck.clone()].concat();
        cards.shuffle(&mut dice);
        other.first.deck = cards.split_off(other.first.hand.len());
        changed += usize::from(other.first.hand != cards);
        other.first.hand = cards;
        other.second.deck.shuffle(&mut dice);
        // A card that is in no pile that it can see may as well be another.
        if let Some(last) = other.first.deck.last_mut() {
            *last = "pummel".into();
            other.command_cards.insert("pummel".into(), LIBRARY.command_cards()["pummel"].clone());
        }
        let Game::Skirmish(own) = game else { panic!() };
        let side = game.rival().unwrap().side;
        assert!(own.known_to(side) == other.known_to(side));
        assert_eq!(choices(game, &lookups), choices(&Game::Skirmish(other), &lookups));
    }
    let plays = |game: &&Game| format!("{:?}", choices(game, &lookups).first()).contains("play p2");
    assert!(changed > 30 && games.iter().any(|game| plays(&game)), "{changed}");
}

#[test]
fn its_choices_in_a_campaign_are_the_same_however_the_decks_lie() {
    let (lookups, mut dice) = (Lookups::default(), seeded(5));
    let games = moments("campaign twin-shadows --heroes mak,diala --empire auto", 40);
    for game in &games {
        let Game::Campaign(mut other) = game.clone() else { panic!() };
        other.agenda_deck.shuffle(&mut dice);
        other.item_deck.shuffle(&mut dice);
        assert_eq!(choices(game, &lookups), choices(&Game::Campaign(other), &lookups));
    }
    assert!(games.len() > 20);
}

#[test]
fn its_next_step_is_the_same_whatever_the_next_dice() {
    let (lookups, mut outcomes_differ) = (Lookups::default(), 0);
    for game in moments(&format!("{AFTERMATH} --board"), 40).iter().chain(&moments(SPARRING, 50)) {
        let [first, second] = [1, 2].map(|seed| {
            let occasion = Occasion {
                library: &LIBRARY,
                actor: Default::default(),
                forced: false,
                time_is_up: false,
                last_id: Id(9000),
                seed,
                entry: 1,
            };
            game.step_of(game.rival().unwrap().player(), occasion, &lookups).unwrap()
        });
        assert_eq!(first.step, second.step);
        outcomes_differ += usize::from(first.game != second.game);
    }
    assert!(outcomes_differ > 8, "{outcomes_differ}");
}

fn log_of(table: &Table) -> Vec<String> {
    table.view(Viewer::Everything).log().map(|logged| logged.text()).collect()
}

#[test]
fn undo_takes_back_its_whole_turn_and_the_same_dice_come_again() {
    let mut table = Table::new(&format!("{} --board", AFTERMATH.replace("diala-passil", "mak")));
    table.play("no undo ~ nothing to undo; place gaarkhan,jyn,fenn,mak auto; activate fenn; move fenn c3");
    let before = (table.history.game().clone(), log_of(&table));
    let played = log_of(table.play("done; log Rolled:"));
    assert_eq!((table.play("undo").history.game().clone(), log_of(&table)), before);
    assert_eq!(log_of(table.clone().play("redo")), played);
    // Entries in between, even with dice of their own, change nothing of that.
    assert_eq!(log_of(table.play("test fenn tech; roll; undo; undo; done")), played);
    assert_eq!(crate::session::read(table.save.as_bytes()).unwrap().history.game(), table.history.game());
}

#[test]
fn the_dice_that_the_table_has_rolled_for_it_come_again_too() {
    let mut table = Table::new(&AFTERMATH.replace("diala-passil", "mak"));
    let played = log_of(table.play("exhaust fenn; answer 1; declare range 2; roll; log Rolled:"));
    assert_eq!(log_of(table.play("undo; ? prompt/kind = order; answer 1; declare range 2; roll")), played);
}

#[test]
fn it_varies_its_play_and_its_open_groups_with_the_seed() {
    let setup = "mission strength-of-command --heroes gaarkhan,jyn,fenn,mak --threat-level 4 --empire auto";
    let (mut hands, mut orders) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..6 {
        let mut table = Table::with(setup, LIBRARY.clone(), seed).unwrap();
        hands.insert(log_of(&table).into_iter().find(|line| line.starts_with("Open groups")).unwrap());
        orders.insert(format!(
            "{:?}",
            table.play("exhaust fenn").view(Viewer::PUBLIC).dialog().unwrap().offers
        ));
    }
    assert!(hands.len() > 3 && orders.len() > 1, "{hands:?} {orders:?}");
}
