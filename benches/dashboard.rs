//! From a key to the finished frame, with 40 figures at 200x60, beside an empty frame.
#![allow(clippy::unwrap_used, reason = "a failed run must not be reported as a time")]

use divan::Bencher;
use holotable::benchmarks::dashboard::Screen;
use holotable::benchmarks::game::Save;
use std::cell::RefCell;

const COMMANDS: [usize; 2] = [0, 10_000];

fn main() {
    divan::main();
}

fn screen(commands: usize) -> Screen {
    Screen::open(Save::after(commands).unwrap()).unwrap()
}

/// Times `key`, with the untimed keys `before` and `after` around it.
fn time(bencher: Bencher, screen: Screen, [before, key, after]: [&str; 3]) {
    let screen = RefCell::new(screen);
    let entries = screen.borrow().entries().unwrap();
    let mut presses = 0;
    bencher
        .with_inputs(|| {
            let keys = if presses == 0 { before.into() } else { format!("{after}{before}") };
            presses += 1;
            screen.borrow_mut().press(&keys).unwrap();
        })
        .bench_local_values(|()| screen.borrow_mut().press(key).unwrap());
    // Each run is one entry and one undo.
    screen.borrow_mut().press(after).unwrap();
    assert_eq!(screen.borrow().entries().unwrap(), entries + 2 * presses);
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn floor(bencher: Bencher) {
    let mut screen = screen(0);
    bencher.bench_local(|| screen.draw_nothing().unwrap());
}

#[divan::bench(args = COMMANDS, sample_count = 1000, sample_size = 1)]
fn open_prompt(bencher: Bencher, commands: usize) {
    time(bencher, screen(commands), ["", "d", "a1u"]);
}

#[divan::bench(args = COMMANDS, sample_count = 1000, sample_size = 1)]
fn damage(bencher: Bencher, commands: usize) {
    time(bencher, screen(commands), ["da", "1", "u"]);
}

#[divan::bench(args = COMMANDS, sample_count = 1000, sample_size = 1)]
fn undo(bencher: Bencher, commands: usize) {
    time(bencher, screen(commands), ["da1", "u", ""]);
}

/// With secrets shown, so that every event to come is listed too.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn damage_in_the_longest_script(bencher: Bencher) {
    let mut screen = Screen::open(Save::longest_script().unwrap()).unwrap();
    screen.press("V").unwrap();
    time(bencher, screen, ["da", "1", "u"]);
}

/// The key that gives an attack its range, after which each offer's worth is a run of the odds.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn attack_with_offers(bencher: Bencher) {
    let mut screen = Screen::open(Save::upgraded().unwrap()).unwrap();
    screen.press("acf").unwrap();
    time(bencher, screen, ["", "3", "u"]);
}

/// With the hand of P1 shown, so that each card is judged for whether it can be played.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn damage_in_a_skirmish(bencher: Bencher) {
    let mut screen = Screen::open(Save::skirmish().unwrap()).unwrap();
    screen.press("V1").unwrap();
    time(bencher, screen, ["da", "1", "u"]);
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn wound_in_legion(bencher: Bencher) {
    time(bencher, Screen::open(Save::legion().unwrap()).unwrap(), ["da", "1", "u"]);
}

/// At range 1 each Snowtrooper has a choice of weapons, so several pools are compared.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn range_in_legion(bencher: Bencher) {
    let mut screen = Screen::open(Save::legion().unwrap()).unwrap();
    screen.press("am").unwrap();
    time(bencher, screen, ["", "1", "u"]);
}

fn on_a_board() -> Screen {
    Screen::open(Save::on_a_board().unwrap()).unwrap()
}

/// Finds every square that Darth Vader can reach, and the path to each.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn board_open_a_move(bencher: Bencher) {
    time(bencher, on_a_board(), ["", "f", "i6\nu"]);
}

/// Moves the cursor, with all that he would see from there shown.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn board_sight_overlay(bencher: Bencher) {
    time(bencher, on_a_board(), ["f;i", "6", "\nu"]);
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn board_complete_a_move(bencher: Bencher) {
    time(bencher, on_a_board(), ["fi6", "\n", "u"]);
}
