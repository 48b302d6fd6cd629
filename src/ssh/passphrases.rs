//! Each game's passphrases, which are kept with the host's settings.

use crate::base::Seat;
use crate::home;
use crate::session::{GameId, Session};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha20Rng;
use std::collections::BTreeMap;
use std::path::Path;

/// No two of these look alike. Sixteen of them hold 79 bits.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

type Passphrases = BTreeMap<Seat, String>;

/// The passphrases of a game, with new ones for any of `seats` that have none.
pub fn load(
    file: &Path,
    game: GameId,
    save: &Path,
    seats: &[Seat],
    random: &mut ChaCha20Rng,
) -> Result<Passphrases, String> {
    let (mut found, mut are_old) = (Passphrases::new(), false);
    let stored = home::update_ron(file, |all: &mut BTreeMap<String, Passphrases>| {
        let key = key_of(game, save, all);
        let known = all.entry(key).or_default();
        known.retain(|_, passphrase| !passphrase.is_empty());
        are_old = seats.iter().all(|seat| known.contains_key(seat));
        for seat in seats {
            known.entry(*seat).or_insert_with(|| passphrase(random));
        }
        found = known.clone();
    });
    // A read-only folder matters only if something new must be kept in it.
    if are_old { Ok(found) } else { stored.map(|()| found) }
}

/// The first release filed passphrases under a save's path. A game of its time claims those as it is next hosted.
fn key_of(game: GameId, save: &Path, all: &mut BTreeMap<String, Passphrases>) -> String {
    let key = match game {
        GameId::Serial(serial) => return format!("game {serial:016x}"),
        GameId::Unnumbered { at, seed } => format!("game {at}-{seed}"),
    };
    let save = save.canonicalize().unwrap_or_else(|_| save.into());
    // Two copies of a game may each have had their own.
    let claimed = |path: &Path| format!("{key} in {}", path.display());
    let names = Session::earlier_names(&save);
    for path in &names {
        if let Some(old) = all.remove(&path.display().to_string()) {
            all.entry(key.clone()).or_insert_with(|| old.clone());
            all.insert(claimed(path), old);
        }
    }
    names.iter().map(|path| claimed(path)).find(|key| all.contains_key(key)).unwrap_or(key)
}

fn passphrase(random: &mut ChaCha20Rng) -> String {
    let mut group = || {
        (0..4).filter_map(|_| ALPHABET.choose(random)).map(|letter| char::from(*letter)).collect::<String>()
    };
    [group(), group(), group(), group()].join("-")
}
