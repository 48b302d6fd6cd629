//! Sight between all the squares of a large map.
#![allow(clippy::unwrap_used, reason = "a failed run must not be reported as a time")]

use divan::{Bencher, black_box};
use holotable::benchmarks::board::Wastes;

fn main() {
    divan::main();
}

/// The target is 40 ms.
#[divan::bench]
fn all_pairs(bencher: Bencher) {
    let wastes = Wastes::new().unwrap();
    assert_eq!(wastes.all_pairs().len(), 77_562);
    bencher.bench(|| black_box(&wastes).all_pairs());
}
