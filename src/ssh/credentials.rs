//! Who gets in: the host key, and each seat's passphrase or authorized keys. None of it is in the save.

use crate::base::Seat;
use crate::base::names::Keyword;
use crate::home::read_text;
use crate::home::{self, Home};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::SysRng};
use rand_chacha::ChaCha20Rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use subtle::ConstantTimeEq;

/// No two of these look alike. Sixteen of them hold 79 bits.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

enum Proof {
    Passphrase(String),
    Keys(Vec<PublicKey>),
}

pub struct Credentials {
    pub host_key: PrivateKey,
    seats: Vec<(Seat, Proof)>,
}

impl Credentials {
    /// Reads what was made for this save before, and makes what is missing.
    pub fn load(
        home: &Home,
        save: &Path,
        seats: &[Seat],
        keys: &[(Seat, PathBuf)],
        host_key: Option<&Path>,
    ) -> Result<Credentials, String> {
        let mut random = ChaCha20Rng::try_from_rng(&mut SysRng)
            .map_err(|error| format!("The system's random source failed: {error}"))?;
        let file = home.ssh_folder().join("passphrases.ron");
        let mut all: BTreeMap<String, BTreeMap<Seat, String>> = home::read_or_default(&file)?;
        let known = all.entry(save.canonicalize().unwrap_or(save.into()).display().to_string()).or_default();
        let mut proofs = Vec::new();
        for seat in seats {
            let files: Vec<&PathBuf> =
                keys.iter().filter(|(owner, _)| owner == seat).map(|(_, file)| file).collect();
            let proof = if files.is_empty() {
                known.retain(|_, passphrase| !passphrase.is_empty());
                Proof::Passphrase(known.entry(*seat).or_insert_with(|| passphrase(&mut random)).clone())
            } else {
                Proof::Keys(
                    files
                        .into_iter()
                        .map(|file| authorized_keys(file))
                        .collect::<Result<Vec<_>, _>>()?
                        .concat(),
                )
            };
            proofs.push((*seat, proof));
        }
        home::write_ron(&file, &all)?;
        let host_key = load_host_key(host_key.unwrap_or(&home.ssh_folder().join("host_key")), &mut random)?;
        Ok(Credentials { host_key, seats: proofs })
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

    pub fn invitations(&self, address: SocketAddr) -> Vec<String> {
        let ip = address.ip();
        let host = if ip.is_unspecified() {
            gethostname::gethostname().to_string_lossy().into_owned()
        } else {
            ip.to_string()
        };
        let mut lines = vec![format!("Host key fingerprint: {}", self.host_key.fingerprint(HashAlg::Sha256))];
        lines.extend(self.seats.iter().map(|(seat, proof)| match proof {
            Proof::Passphrase(passphrase) => {
                format!("ssh -p {} {seat}@{host}   # passphrase: {passphrase}", address.port())
            }
            Proof::Keys(_) => format!("ssh -p {} {seat}@{host}   # authorized keys", address.port()),
        }));
        if ip.is_loopback() {
            let port = address.port();
            lines.push(format!("Only this machine can connect. From another, tunnel in first with `ssh -N -L {port}:{address} USER@THIS-MACHINE`, or host on the network: `serve --listen 0.0.0.0:{port}`."));
        }
        lines
    }
}

fn passphrase(random: &mut ChaCha20Rng) -> String {
    let mut group = || {
        (0..4).filter_map(|_| ALPHABET.choose(random)).map(|letter| char::from(*letter)).collect::<String>()
    };
    [group(), group(), group(), group()].join("-")
}

fn authorized_keys(path: &Path) -> Result<Vec<PublicKey>, String> {
    let text = read_text(path).map_err(|fault| format!("{}: {fault}", path.display()))?;
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).zip(1..);
    let keys = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(|(line, number): (String, usize)| {
        // An option such as `from=` is a restriction, and to ignore it would let too many in.
        PublicKey::from_openssh(&line).map_err(|_| {
            format!("{}: line {number} is not an OpenSSH public key. Give the line of a .pub file, with no options before it.", path.display())
        })
    });
    Some(keys.collect::<Result<Vec<_>, _>>()?)
        .filter(|keys| !keys.is_empty())
        .ok_or(format!("{} holds no public key.", path.display()))
}

fn load_host_key(path: &Path, random: &mut ChaCha20Rng) -> Result<PrivateKey, String> {
    let failed = |fault: &dyn std::fmt::Display| format!("The host key {}: {fault}", path.display());
    if path.exists() {
        let text = read_text(path).map_err(|fault| failed(&fault))?;
        return russh::keys::decode_secret_key(&text, None)
            .map_err(|_| failed(&"is not a private key without a passphrase."));
    }
    let key = PrivateKey::random(random, Algorithm::Ed25519).map_err(|fault| failed(&fault))?;
    home::replace_file(path, &key.to_openssh(LineEnding::LF).map_err(|fault| failed(&fault))?)
        .map_err(|fault| failed(&fault))?;
    Ok(key)
}
