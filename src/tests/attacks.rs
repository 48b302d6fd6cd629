//! What a rule case cannot say of attacks and tests: the dice that the app rolls, and the keys.

use super::harness::Screen;
use super::harness::seeded;
use super::harness::{FOUR, Table, round_one};
use crate::base::{Actor, Id};
use crate::engine::{Context, Occasion};

fn with_targets() -> Table {
    let mut table = round_one();
    table.play("add card darth-vader imperial; add card e-web-engineer-elite imperial");
    table
}

#[test]
fn dice_never_rewind_but_redo_repeats_them() {
    let mut table = with_targets();
    table.play("attack vader jyn; modify add red add blue add green add yellow");
    let first = table.play("roll").json();
    assert_eq!(table.play("undo; redo").json(), first);
    assert_ne!(table.play("undo; roll").json(), first);
}

#[test]
fn app_rolled_dice_are_fair() {
    let seed = rand::RngExt::random(&mut seeded(1));
    let library = super::harness::LIBRARY.clone();
    let mut pairs = [0.0_f64; 36];
    for entry in 0..36_000 {
        let (actor, last_id) = (Actor::default(), Id(0));
        let mut cx = Context::new(
            Occasion { library: &library, actor, forced: false, time_is_up: false, last_id, seed, entry },
            1,
        );
        pairs[crate::assault::field::throw(&mut cx) * 6 + crate::assault::field::throw(&mut cx)] += 1.0;
    }
    let chi_squared: f64 = pairs.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
    // The 0.1% and 99.9% points for 35 degrees of freedom.
    assert!((14.7..66.6).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn style_is_offered_only_where_it_buys_something() {
    let style_offered = |attack: &str| {
        let mut table = with_targets();
        table.play("style +1; give tress acklay-counter").play(attack);
        table.at("offers").as_array().unwrap().iter().any(|offer| offer["cost"] == "1 style")
    };
    let attacks = [
        "attack tress officer",
        "attack tress officer weapon dl-44",
        "attack officer tress",
        "attack darth gaarkhan",
    ];
    assert_eq!(attacks.map(style_offered), [true, false, true, false]);
}

#[test]
fn one_enter_too_many_does_not_fail_a_test() {
    let mut screen = Screen::game(FOUR, "done;test jyn tech");
    screen
        .press("<enter>")
        .shows("Jyn Odan tests Tech: how many surges?")
        .press("1")
        .shows("passes the Tech test");
}
