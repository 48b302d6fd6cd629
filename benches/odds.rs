//! Holotable's odds beside plain enumeration of every ordered roll.

use divan::{Bencher, black_box};
use holotable::benchmarks::odds::Case;

fn main() {
    divan::main();
}

fn case(dice: usize) -> Case {
    match dice {
        3 => Case::three_dice(),
        4 => Case::four_dice(),
        6 => Case::six_dice(),
        _ => Case::nine_dice(),
    }
}

/// The targets are 1 ms for six dice and 100 ms for nine.
#[divan::bench(args = [3, 4, 6, 9])]
fn holotable(bencher: Bencher, dice: usize) {
    let case = case(dice);
    assert!(case.distribution().is_some(), "a refusal is not worth timing");
    bencher.bench(|| black_box(&case).distribution());
}

/// The target is 100 ms.
#[divan::bench(sample_count = 20)]
fn heaviest_from_cards(bencher: Bencher) {
    let case = Case::heaviest_from_cards().ok().filter(|case| case.distribution().is_some());
    assert!(case.is_some(), "a refusal is not worth timing");
    bencher.bench(|| black_box(&case).as_ref().map(Case::distribution));
}

#[divan::bench(args = [3, 4, 6], sample_count = 10)]
fn plain_enumeration(bencher: Bencher, dice: usize) {
    let case = case(dice);
    bencher.bench(|| black_box(&case).enumerated_distribution());
}
