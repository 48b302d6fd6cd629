//! What a host's machine does to a hosted game: sync tools, signals, and stored credentials.

use crate::ssh_client::{Host, finish};
use crate::support::{SAVE, STANDARD, Sandbox, assert_has, new_mission, signal};
use russh::client::AuthResult;
use russh::{MethodKind, Preferred, kex};
use std::io::{BufRead, BufReader};

const RELEASED: &[u8] = include_bytes!("../../saves/mission.ron");

fn next_warning(host: &mut Host) -> String {
    BufReader::new(host.child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn host_and_guests_are_told_at_once_when_the_game_moves() {
    let sandbox = Sandbox::with_game();
    let stale = sandbox.read(SAVE);
    let mut host = Host::serve(&sandbox, &[]);
    let (rebel, watcher) = (host.join("rebel", STANDARD), host.join("watch", STANDARD));
    sandbox.replace_with_a_copy(SAVE);
    rebel.send("da1");
    watcher.wait_for("23/24");
    rebel.assert_never_saw(&["Another program"]);
    sandbox.write(SAVE, stale);
    rebel.send("da3");
    for guest in [&rebel, &watcher] {
        guest.wait_for("Another program changed the host's save");
        guest.assert_never_saw(&[SAVE]);
    }
    assert_has(&next_warning(&mut host), "game.ron.continued.ron");
    let passphrase = host.passphrase("rebel").to_string();
    drop(host);
    let again = Host::serve(&sandbox, &[]);
    assert_eq!(again.passphrase("rebel"), passphrase);
    again.join("rebel", STANDARD).wait_for("20/24");
}

#[test]
fn serve_ends_safely_on_every_signal() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.read(SAVE);
    for name in ["HUP", "INT", "QUIT", "TERM", "USR2"] {
        let mut host = Host::serve(&sandbox, &[]);
        let rebel = host.join("rebel", STANDARD);
        sandbox.remove(SAVE);
        signal(host.child.id(), name);
        assert_eq!(rebel.wait_for_close(), Some(0), "{name}");
        assert!(!rebel.screen().alternate_screen() && host.child.wait().unwrap().success(), "{name}");
        assert_eq!(sandbox.read(SAVE), before);
    }
}

#[test]
fn serve_warns_before_it_is_suspended() {
    let sandbox = Sandbox::with_game();
    let mut host = Host::serve(&sandbox, &[]);
    signal(host.child.id(), "TSTP");
    assert_has(&next_warning(&mut host), "freezes the other players");
    host.join("rebel", STANDARD);
}

#[test]
fn passphrases_follow_the_game_and_not_its_path() {
    let sandbox = Sandbox::with_game();
    let passphrase = || Host::serve(&sandbox, &[]).passphrase("imperial").to_string();
    let (first, first_game) = (passphrase(), sandbox.read(SAVE));
    sandbox.remove(SAVE);
    sandbox.run(&new_mission("strength-of-command", SAVE)).succeeds();
    assert_ne!(passphrase(), first);
    sandbox.write(SAVE, first_game);
    assert_eq!(passphrase(), first);
}

#[test]
fn a_released_game_keeps_the_passphrases_that_were_filed_under_its_path() {
    let sandbox = Sandbox::with_game();
    let path = sandbox.path(SAVE).canonicalize().unwrap();
    let seats =
        r#"{Rebel: "aaaa-aaaa-aaaa-aaaa", Imperial: "bbbb-bbbb-bbbb-bbbb", Watch: "cccc-cccc-cccc-cccc"}"#;
    sandbox.write("ssh/passphrases.ron", format!("{{{path:?}: {seats}}}"));
    let passphrase = || Host::serve(&sandbox, &[]).passphrase("rebel").to_string();
    assert_ne!(passphrase(), "aaaa-aaaa-aaaa-aaaa", "A new game must not inherit them.");
    sandbox.write(SAVE, RELEASED);
    for _ in 0..2 {
        assert_eq!(passphrase(), "aaaa-aaaa-aaaa-aaaa");
    }
    // Moved to another path, it takes them along.
    std::fs::rename(sandbox.path(SAVE), sandbox.path("moved.ron")).unwrap();
    std::os::unix::fs::symlink("moved.ron", sandbox.path(SAVE)).unwrap();
    assert_eq!(passphrase(), "aaaa-aaaa-aaaa-aaaa");
}

#[test]
fn hosts_that_start_together_share_a_key_and_lose_no_passphrase() {
    let home = Sandbox::new();
    let games =
        [(); 4].map(|()| Sandbox::with_game().with_variable("HOLOTABLE_HOME", home.root().to_str().unwrap()));
    let invitation = |game| {
        let host = Host::serve(game, &[]);
        (host.fingerprint().to_string(), host.passphrase("rebel").to_string())
    };
    let first = std::thread::scope(|scope| {
        games.each_ref().map(|game| scope.spawn(move || invitation(game))).map(|host| host.join().unwrap())
    });
    let written = || home.path("ssh/passphrases.ron").metadata().unwrap().modified().unwrap();
    let before = written();
    assert_eq!(games.each_ref().map(invitation), first);
    assert_eq!(written(), before, "A complete file is not written again.");
}

#[test]
fn a_passphrase_seat_asks_for_no_keys_and_older_clients_connect() {
    let sandbox = Sandbox::with_game();
    let host = Host::serve(&sandbox, &[]);
    assert_has(&host.invitation.0, "-o HostKeyAlias=holotable-");
    for name in [kex::ECDH_SHA2_NISTP256, kex::DH_G14_SHA256] {
        let mut connection =
            host.connect_preferring(Preferred { kex: vec![name].into(), ..Preferred::DEFAULT });
        let AuthResult::Failure { remaining_methods, .. } =
            finish(connection.0.authenticate_none("rebel")).unwrap()
        else {
            panic!("Nobody gets in without a passphrase.")
        };
        assert_eq!(remaining_methods[..], [MethodKind::Password]);
        assert!(connection.try_passphrase("rebel", host.passphrase("rebel")));
    }
}
