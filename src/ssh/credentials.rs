//! Who gets in: the host key, and each seat's passphrase or authorized keys. None of it is in the save.

use super::passphrases;
use crate::base::Seat;
use crate::base::names::Keyword;
use crate::home::{Home, read_text};
use crate::session::GameId;
use crate::system::disk;
use rand::{SeedableRng, rngs::SysRng};
use rand_chacha::ChaCha20Rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey, PublicKey};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use subtle::ConstantTimeEq;

pub(super) enum Proof {
    Passphrase(String),
    Keys(Vec<PublicKey>),
}

pub struct Credentials {
    pub host_key: PrivateKey,
    pub(super) seats: Vec<(Seat, Proof)>,
    /// About keys that were left out.
    pub(super) warnings: Vec<String>,
}

impl Credentials {
    /// Reads what was made for this game before, and makes what is missing.
    pub fn load(
        home: &Home,
        game: GameId,
        save: &Path,
        seats: &[Seat],
        keys: &[(Seat, PathBuf)],
        host_key: Option<&Path>,
    ) -> Result<Credentials, String> {
        let mut random = ChaCha20Rng::try_from_rng(&mut SysRng)
            .map_err(|error| format!("The system's random source failed: {error}"))?;
        let keyless: Vec<Seat> =
            seats.iter().copied().filter(|seat| keys.iter().all(|(owner, _)| owner != seat)).collect();
        let file = home.ssh_folder().join("passphrases.ron");
        let mut passphrases = passphrases::load(&file, game, save, &keyless, &mut random)?;
        let (mut proofs, mut warnings) = (Vec::new(), Vec::new());
        for seat in seats {
            let mut allowed = Vec::new();
            for (_, file) in keys.iter().filter(|(owner, _)| owner == seat) {
                allowed.extend(authorized_keys(file, &mut warnings)?);
            }
            let passphrase = passphrases.remove(seat).filter(|_| keyless.contains(seat));
            proofs.push((*seat, passphrase.map_or(Proof::Keys(allowed), Proof::Passphrase)));
        }
        let host_key = load_host_key(host_key.unwrap_or(&home.ssh_folder().join("host_key")), &mut random)?;
        Ok(Credentials { host_key, seats: proofs, warnings })
    }

    pub fn takes_keys(&self, user: &str) -> bool {
        matches!(self.proof_of(user), Some((_, Proof::Keys(_))))
    }

    fn proof_of(&self, user: &str) -> Option<&(Seat, Proof)> {
        self.seats.iter().find(|(seat, _)| seat.word().eq_ignore_ascii_case(user))
    }

    pub fn check_passphrase(&self, user: &str, given: &str) -> Option<Seat> {
        let (seat, Proof::Passphrase(wanted)) = self.proof_of(user)? else { return None };
        bool::from(wanted.as_bytes().ct_eq(given.trim().as_bytes())).then_some(*seat)
    }

    pub fn check_key(&self, user: &str, given: &PublicKey) -> Option<Seat> {
        let (seat, Proof::Keys(keys)) = self.proof_of(user)? else { return None };
        keys.iter().any(|key| key.key_data() == given.key_data()).then_some(*seat)
    }
}

/// A key that could never log in is left out with a warning, or refused if the file has no other.
fn authorized_keys(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<PublicKey>, String> {
    let file = path.display();
    let text = read_text(path).map_err(|fault| format!("{file}: {fault}"))?;
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).zip(1..);
    let (mut keys, mut useless) = (Vec::new(), Vec::new());
    for (line, number) in
        lines.filter(|(line, _): &(String, usize)| !line.is_empty() && !line.starts_with('#'))
    {
        // An option such as `from=` is a restriction, and to ignore it would let too many in.
        let key = PublicKey::from_openssh(&line).map_err(|_| {
            format!("{file}: line {number} is not an OpenSSH public key. Give the line of a .pub file, with no options before it.")
        })?;
        match key.algorithm() {
            kind @ (Algorithm::Dsa | Algorithm::Other(_)) => useless.push(format!(
                "{file}: the {kind} key on line {number} cannot log in. Make another with `ssh-keygen -t ed25519`."
            )),
            _ => keys.push(key),
        }
    }
    if keys.is_empty() {
        return Err(useless.pop().unwrap_or_else(|| format!("{file} holds no public key.")));
    }
    warnings.extend(useless);
    Ok(keys)
}

fn load_host_key(path: &Path, random: &mut ChaCha20Rng) -> Result<PrivateKey, String> {
    let failed = |fault: &dyn std::fmt::Display| format!("The host key {}: {fault}", path.display());
    if !path.exists() {
        let key = PrivateKey::random(random, Algorithm::Ed25519).map_err(|fault| failed(&fault))?;
        let text = key.to_openssh(LineEnding::LF).map_err(|fault| failed(&fault))?;
        let made =
            std::fs::create_dir_all(disk::folder_of(path)).and_then(|()| disk::create(path, text.as_bytes()));
        // Another host that started at the same moment may have made one, which then serves both.
        if let Some(fault) = made.err().filter(|fault| fault.kind() != ErrorKind::AlreadyExists) {
            return Err(failed(&fault));
        }
    }
    let text = read_text(path).map_err(|fault| failed(&fault))?;
    russh::keys::decode_secret_key(&text, None)
        .map_err(|_| failed(&"is not a private key without a passphrase."))
}
