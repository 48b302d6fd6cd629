//! The lines that tell players how to join.

use super::credentials::{Credentials, Proof};
use crate::base::text::{listed, slug};
use russh::keys::HashAlg;
use std::net::{IpAddr, SocketAddr};

pub fn lines(credentials: &Credentials, address: SocketAddr) -> Vec<String> {
    let (ip, port) = (address.ip(), address.port());
    let machine = gethostname::gethostname().to_string_lossy().into_owned();
    let host = if ip.is_unspecified() { machine.clone() } else { ip.to_string() };
    let mut lines =
        vec![format!("Host key fingerprint: {}", credentials.host_key.fingerprint(HashAlg::Sha256))];
    lines.extend(credentials.seats.iter().map(|(seat, proof)| match proof {
        Proof::Passphrase(passphrase) => format!("ssh -p {port} {seat}@{host}   # passphrase: {passphrase}"),
        Proof::Keys(_) => format!("ssh -p {port} {seat}@{host}   # authorized keys"),
    }));
    if ip.is_loopback() {
        // Through a tunnel every host is 127.0.0.1, and `ssh` would take a second one for an impostor.
        lines.push(format!(
            "Only this machine can connect. From another, tunnel in first with `ssh -N -L {port}:{address} \
             USER@THIS-MACHINE` and add `-o HostKeyAlias=holotable-{}` to the seat's line, or host on the \
             network: choose that in the hosting menu, or run `serve --listen 0.0.0.0:{port}`.",
            slug(&machine)
        ));
    } else if ip.is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        lines.extend(other_ways_in(&host, ip, interfaces.iter().map(if_addrs::Interface::ip)));
    }
    lines.extend(credentials.warnings.iter().cloned());
    lines
}

/// Many home networks cannot look a machine up by its name.
fn other_ways_in(host: &str, listening: IpAddr, own: impl Iterator<Item = IpAddr>) -> Option<String> {
    let reachable: Vec<IpAddr> =
        own.filter(|ip| !ip.is_loopback() && (ip.is_ipv4() || listening.is_ipv6())).collect();
    (!reachable.is_empty()).then(|| {
        format!(
            "If `ssh` cannot find {host}, put this machine's address in its place: {}.",
            listed(reachable, "or")
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_host_names_the_addresses_that_it_listens_on() {
        let own = ["127.0.0.1", "192.0.2.7", "2001:db8::7"].map(|ip| ip.parse().unwrap());
        let told = |listening: &str, count| {
            other_ways_in("den", listening.parse().unwrap(), own.into_iter().take(count))
        };
        assert!(told("0.0.0.0", 3).unwrap().ends_with(": 192.0.2.7."));
        assert!(told("::", 3).unwrap().ends_with(": 192.0.2.7 or 2001:db8::7."));
        assert_eq!(told("0.0.0.0", 1), None);
    }
}
