//! Resuming a save, and one command or undo, at several lengths of game.
#![allow(clippy::unwrap_used, reason = "a failed run must not be reported as a time")]

use divan::Bencher;
use holotable::benchmarks::game::Save;
use std::cell::RefCell;

const COMMANDS: [usize; 3] = [0, 10_000, 100_000];
const DAMAGE: &str = "damage gaarkhan 1";

fn main() {
    divan::main();
}

/// Reads the file and checksums it, but parses nothing.
#[divan::bench(args = COMMANDS, sample_count = 15, sample_size = 1)]
fn floor(bencher: Bencher, commands: usize) {
    let save = Save::after(commands).unwrap();
    bencher.bench_local(|| crc32fast::hash(&std::fs::read(save.path()).unwrap()));
}

#[divan::bench(args = COMMANDS, sample_count = 15, sample_size = 1)]
fn resume(bencher: Bencher, commands: usize) {
    let save = Save::after(commands).unwrap();
    bencher.bench_local(|| save.resume().unwrap());
}

/// Times `line`, each time after the untimed `before`.
fn time(bencher: Bencher, commands: usize, before: &str, line: &str) {
    let save = Save::after(commands).unwrap();
    let game = RefCell::new(save.resume().unwrap());
    game.borrow_mut().enter(DAMAGE).unwrap();
    bencher
        .with_inputs(|| game.borrow_mut().enter(before).unwrap())
        .bench_local_values(|()| game.borrow_mut().enter(line).unwrap());
}

#[divan::bench(args = COMMANDS, sample_count = 1000, sample_size = 1)]
fn command(bencher: Bencher, commands: usize) {
    time(bencher, commands, "undo", DAMAGE);
}

#[divan::bench(args = COMMANDS, sample_count = 1000, sample_size = 1)]
fn undo(bencher: Bencher, commands: usize) {
    time(bencher, commands, DAMAGE, "undo");
}
