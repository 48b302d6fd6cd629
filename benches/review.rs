//! Opening the review of 10,000 commands, and jumping about in it.
#![allow(clippy::unwrap_used, reason = "a failed run must not be reported as a time")]

use divan::Bencher;
use holotable::benchmarks::dashboard::Screen;
use holotable::benchmarks::game::Save;

const COMMANDS: usize = 10_000;

fn main() {
    divan::main();
}

/// From the key that opens it to its first frame.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn open(bencher: Bencher) {
    let screen = std::cell::RefCell::new(Screen::open(Save::after(COMMANDS).unwrap()).unwrap());
    screen.borrow_mut().press("[").unwrap();
    bencher
        .with_inputs(|| screen.borrow_mut().press("q").unwrap())
        .bench_local_values(|()| screen.borrow_mut().press("[").unwrap());
}

/// From a key to the frame, for the longest jump that there is: from one end to the other.
#[divan::bench(sample_count = 200, sample_size = 1)]
fn jump(bencher: Bencher) {
    let mut screen = Screen::open(Save::after(COMMANDS).unwrap()).unwrap();
    screen.press("[").unwrap();
    let mut ends = ["g", "G"].into_iter().cycle();
    bencher.bench_local(|| screen.press(ends.next().unwrap()).unwrap());
}
