//! Every mission and campaign comes to an end. `HOLOTABLE_EVERY=1` plays them all, and not a sample.

use super::rebels::Rebels;
use crate::base::Viewer;
use crate::tests::harness::{LIBRARY, Table};

const TEAMS: [&str; 3] =
    ["gaarkhan,jyn-odan,fenn-signis,diala-passil", "mak,gideon-argus", "tress,onar,verena"];

fn play_each<'a>(
    ids: impl Iterator<Item = &'a String>,
    sample: usize,
    most: usize,
    setup: impl Fn(&str, usize) -> String,
) {
    let number = |name: &str| std::env::var(name).ok().map(|value| value.parse::<usize>().unwrap());
    let mut faults = Vec::new();
    for (index, id) in ids.enumerate().step_by(number("HOLOTABLE_EVERY").unwrap_or(sample)) {
        let seed = index + number("HOLOTABLE_SEED").unwrap_or(0);
        let level = ["normal", "hard", "easy"][seed / 3 % 3];
        let setup =
            format!("{} --heroes {} --empire auto --difficulty {level}", setup(id, seed), TEAMS[seed % 3]);
        let played = std::panic::catch_unwind(|| {
            let mut rebels =
                Rebels::new(Table::with(&setup, LIBRARY.clone(), seed as u64).unwrap(), seed as u64);
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| rebels.play_to_the_end(most)));
            if let Ok(folder) = std::env::var("HOLOTABLE_KEEP") {
                let name =
                    format!("{folder}/{id}{}.ron", if setup.contains("--board") { "-board" } else { "" });
                std::fs::write(name, &rebels.table.save).unwrap();
            }
            outcome.unwrap();
            let mut log = rebels.table.view(Viewer::Everything).log();
            assert_eq!(log.find(|logged| logged.line.text.contains("was skipped")), None);
        });
        faults.extend(played.is_err().then_some(setup));
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn missions_end_with_no_board() {
    play_each(LIBRARY.missions().keys(), 9, 4000, |id, seed| {
        format!("mission {id} --threat-level {}", 3 + seed % 4)
    });
}

#[test]
fn missions_end_on_the_board() {
    play_each(LIBRARY.missions().keys(), 28, 4000, |id, seed| {
        format!("mission {id} --threat-level {} --board", 3 + seed % 4)
    });
}

#[test]
fn campaigns_end_with_no_board() {
    play_each(LIBRARY.campaigns().keys().rev(), 7, 40_000, |id, _| format!("campaign {id}"));
}

#[test]
#[ignore = "takes minutes"]
fn campaigns_end_on_the_board() {
    play_each(LIBRARY.campaigns().keys(), 1, 40_000, |id, _| format!("campaign {id} --board"));
}
