//! Saves that are cut, flipped or forged.

use super::*;

/// A short save, with the game as it stands at the end of each entry's line.
fn save_with_states() -> (Vec<u8>, Vec<(usize, History)>) {
    let mut table = Table::new(crate::tests::harness::SUPPLIES);
    let mut states = vec![(table.save.len(), table.history.clone())];
    for line in ["note Padmé 星🙂", "done", "undo", "redo", "clock set 30", "note last"] {
        table.play(line);
        states.push((table.save.len(), table.history.clone()));
    }
    (table.save.into_bytes(), states)
}

/// Every byte of a save in a long run, and otherwise a sample and those around each line end.
fn places(save: &[u8]) -> impl Iterator<Item = usize> {
    let stride = if setting("HOLOTABLE_FUZZ").is_some() { 1 } else { 53 };
    let near_line_end = |at: usize| save[at.saturating_sub(1)..].iter().take(3).any(|byte| *byte == b'\n');
    (0..save.len()).filter(move |at| at % stride == 0 || near_line_end(*at))
}

#[track_caller]
fn assert_opens_at(bytes: &[u8], wanted: Option<&(usize, History)>, at: usize) {
    let found = session::read(bytes).ok().map(|reading| reading.history);
    let wanted = wanted.map(|(_, history)| history);
    assert_eq!(found.as_ref().map(History::length), wanted.map(History::length), "byte {at}");
    assert!(found.as_ref().map(History::game) == wanted.map(History::game), "byte {at}");
}

#[test]
fn a_save_cut_anywhere_opens_at_its_last_whole_entry() {
    let (save, states) = save_with_states();
    for cut in places(&save) {
        // An entry that lacks only its line end is whole.
        assert_opens_at(&save[..cut], states.iter().rfind(|(end, _)| end - 1 <= cut), cut);
    }
}

#[test]
fn a_save_with_a_flipped_byte_opens_at_the_entry_before_it() {
    let (save, states) = save_with_states();
    let mut dice = seeded(0);
    for at in places(&save) {
        let mut bytes = save.clone();
        bytes[at] ^= dice.random_range(1..=u8::MAX);
        // Some flips, such as of the case of a checksum's digit, lose nothing.
        let harmless = session::read(&bytes).is_ok_and(|reading| reading.damage.is_none());
        let wanted = if harmless { states.last() } else { states.iter().rfind(|(end, _)| *end <= at) };
        assert_opens_at(&bytes, wanted, at);
    }
}

/// The checksums are made good again, so that the mutations reach the parser and the history.
#[test]
fn fuzz_the_journal_reader() {
    fuzz(|setup, dice| {
        let mut table = Table::new(setup);
        play(&mut table, 30, dice);
        let payloads: Vec<&str> =
            table.save.lines().filter_map(|line| line.split_once("\",")?.1.strip_suffix(')')).collect();
        for _ in 0..10 {
            let (mut save, victim) = (session::header(), dice.random_range(0..payloads.len()));
            for (number, payload) in payloads.iter().enumerate() {
                let payload = match (number == victim, dice.random()) {
                    (false, _) => payload.to_string(),
                    (true, true) => mangled(payload, dice),
                    (true, false) => payloads.choose(dice).unwrap().to_string(),
                };
                let sum = crc32fast::hash(&[&(number as u64).to_le_bytes(), payload.as_bytes()].concat());
                save += &format!("({number},\"{sum:08x}\",{payload})\n");
            }
            if let Ok(reading) = session::read(save.as_bytes()) {
                assert!(session::read(&save.as_bytes()[..reading.intact]).unwrap().damage.is_none());
                let mut table = Table { history: reading.history, ..table.clone() };
                play(&mut table, 3, dice);
            }
        }
    });
}
