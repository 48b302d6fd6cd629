//! Key-to-screen time over SSH on loopback, beside a bare echo with one synced write.

use divan::Bencher;
use holotable::benchmarks::Outcome;
use holotable::benchmarks::ssh::Table;
use std::cell::RefCell;
use std::path::Path;

fn main() {
    divan::main();
}

/// The system's temporary folder may be in memory, where a sync costs nothing.
fn folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

#[allow(clippy::expect_used, reason = "a failed run must not be reported as a time")]
fn time(bencher: Bencher, table: Outcome<Table>, press: fn(&mut Table) -> Outcome<()>) {
    let table = RefCell::new(table.expect("a server and its clients"));
    bencher
        .with_inputs(|| table.borrow_mut().prepare().expect("an entry that lacks only its last key"))
        .bench_local_values(|()| press(&mut table.borrow_mut()).expect("a frame"));
}

#[divan::bench(sample_count = 200, sample_size = 1)]
fn floor(bencher: Bencher) {
    time(bencher, Table::echo(folder()), Table::press_until_typist_sees);
}

/// The target is twice the floor, with five seats.
#[divan::bench(args = [1, 5, 32], sample_count = 200, sample_size = 1)]
fn typist(bencher: Bencher, seats: usize) {
    time(bencher, Table::game(folder(), seats), Table::press_until_typist_sees);
}

#[divan::bench(args = [1, 5, 32], sample_count = 200, sample_size = 1)]
fn every_seat(bencher: Bencher, seats: usize) {
    time(bencher, Table::game(folder(), seats), Table::press_until_all_see);
}
