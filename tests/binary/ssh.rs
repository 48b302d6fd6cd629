//! Games played over SSH, against the real server on loopback.

use crate::ssh_client::{Guest, Host, Invitation, finish};
use crate::support::{Pty, SAVE, STANDARD, Sandbox, WIDE, assert_has, eventually, new_mission};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use russh::ChannelMsg;
use russh::keys::{Algorithm, EcdsaCurve, PrivateKey};
use serde_json::json;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

const BELL: u8 = 7;
/// Made for these tests and trusted nowhere. A debug build takes too long to make an RSA key.
const THROWAWAY_RSA_KEY: &str = include_str!("ssh_throwaway_rsa_key");

/// In [`Sandbox::with_game`], `a` is Gaarkhan, `b` is Jyn Odan and `c` is the Imperial Officer.
fn hosted_game() -> (Sandbox, Host) {
    let sandbox = Sandbox::with_game();
    let host = Host::serve(&sandbox, &[]);
    (sandbox, host)
}

fn damage(sandbox: &Sandbox, figure: &str) -> serde_json::Value {
    sandbox.state()["figures"][figure]["damage"].clone()
}

fn throwaway_key(seed: u64, algorithm: Algorithm) -> PrivateKey {
    PrivateKey::random(&mut ChaCha20Rng::seed_from_u64(seed), algorithm).unwrap()
}

fn authorize(sandbox: &Sandbox, file: &str, keys: &[PrivateKey]) {
    let lines: Vec<String> = keys.iter().map(|key| key.public_key().to_openssh().unwrap()).collect();
    sandbox.write(file, format!("# Friends\n\n{}\n", lines.join("\n")));
}

/// Writes a note, and waits until each of `readers` shows it, and so all that came before.
#[track_caller]
fn say(writer: &Guest, text: &str, readers: &[&Guest]) {
    writer.send(&format!("N{text}\r"));
    // The pane wraps a long line.
    let start = text[..text.len().min(20)].trim_end();
    readers.iter().for_each(|reader| reader.wait_for(&format!(": {start}")));
}

/// Waits to be asked, and answers with Enter.
#[track_caller]
fn confirm(guest: &Guest, question: &str) {
    guest.wait_until(question, |screen| screen.contains(question) && screen.contains("Your answer"));
    guest.send("\r");
}

#[track_caller]
fn close_popup(guests: &[&Guest], text: &str) {
    for guest in guests {
        guest.wait_until(text, |screen| screen.contains(text) && screen.contains("Enter go on"));
        guest.send("\r");
        guest.wait_until("the popup to close", |screen| !screen.contains("Enter go on"));
    }
}

#[test]
fn two_seats_play_a_mission_and_no_rebel_screen_shows_a_secret() {
    let sandbox = Sandbox::new();
    sandbox.run(&new_mission("strength-of-command", SAVE)).succeeds();
    let host = Host::serve(&sandbox, &[]);
    let (rebel, imperial) = (host.join("rebel", STANDARD), host.join("imperial", WIDE));
    let watch = host.join("watch", WIDE);
    let everyone = [&rebel, &imperial, &watch];
    let keep_secret =
        |secrets: &[&str]| [&rebel, &watch].iter().for_each(|guest| guest.assert_never_saw(secrets));
    close_popup(&everyone, "Mission Briefing");
    rebel.wait_for("Waiting for");
    imperial.wait_for("Probe Droid");

    // Prying: by the secrets key, the hand's picker, completion, refusals and force.
    for keys in
        ["V", "p", "E", ":deploy \t", ":trigger \t", ":deploy zzz\r", ":force deploy zzz\r", ":force done\r"]
    {
        rebel.send(&format!("{keys}\x1b[27u\x1b[27u"));
    }
    say(&rebel, "ready", &[&watch]);
    assert_has(&watch.text(), "Waiting for");
    confirm(&imperial, "Probe Droid");
    rebel.wait_for("Round 1 begins");

    rebel.send("da4dc3");
    imperial.wait_for("is defeated");
    imperial.send("n");
    confirm(&imperial, "Round 1");
    rebel.wait_for("Round 2");

    let bells = |guest: &Guest| guest.raw().iter().filter(|byte| **byte == BELL).count();
    let (rebel_bells, imperial_bells) = (bells(&rebel), bells(&imperial));
    rebel.send("o1");
    rebel.wait_for("Waiting for");
    assert!(eventually(|| bells(&imperial) > imperial_bells));
    assert_eq!(bells(&rebel), rebel_bells);
    keep_secret(&["Target Acquired", "Kayn", "Elite Storm"]);
    confirm(&imperial, "open");
    close_popup(&everyone, "Target Acquired");
    confirm(&imperial, "Probe Droid");
    rebel.wait_until("the deployment to end", |screen| !screen.contains("Waiting for"));
    // A key is not taken for an answer if one question has only just replaced another.
    imperial.wait_until("its question to close", |screen| !screen.contains("Your answer"));

    let steps: [(&str, &str, &[&str]); 3] = [
        (":damage kayn 15\r", "Strategic Withdrawal", &["Strategic Withdrawal"]),
        (":open command-hub\r", "Last Stand", &["Last Stand", "E-Web"]),
        (":defeat kayn\r", "End of Mission", &["fallen a second time"]),
    ];
    for (keys, event, secrets) in steps {
        rebel.send(keys);
        [&rebel, &watch].iter().for_each(|guest| guest.wait_for("Waiting for"));
        keep_secret(secrets);
        confirm(&imperial, "Go-ahead");
        close_popup(&everyone, event);
    }
    keep_secret(&["Probe", "The last round is over"]);
    assert_eq!((&sandbox.state()["winner"], damage(&sandbox, "gaarkhan")), (&json!("rebel"), json!(4)));
}

#[test]
fn a_hosted_skirmish_keeps_each_hand_secret() {
    let sandbox = Sandbox::new();
    sandbox.write("p1.txt", include_str!("../armies/troopers.txt"));
    sandbox.write("p2.txt", include_str!("../armies/pirates.txt"));
    let new = "new skirmish --army p1.txt --army p2.txt --initiative p1 --decks --seed 1 --save";
    sandbox.run(&new.split(' ').chain([SAVE]).collect::<Vec<_>>()).succeeds();
    while sandbox.state()["phase"] != "activation" {
        sandbox.act(&["done"]).succeeds();
    }
    sandbox.act(&["deployed"]).succeeds();
    // Rule by Fear asks for a discard.
    sandbox.act(&["answer rally"]).succeeds();
    let hand = |side: &str| -> Vec<String> {
        let seen = sandbox.run(&["show", SAVE, "--json", "--seat", side]).succeeds().json();
        let ids = seen["players"][side]["hand"].as_array().unwrap().iter();
        // The longest word of a card's id is enough to know it by.
        ids.map(|id| id.as_str().unwrap().split('-').max_by_key(|word| word.len()).unwrap().into()).collect()
    };
    let hands = [hand("p1"), hand("p2")];
    let host = Host::serve(&sandbox, &[]);
    let guests = ["p1", "p2", "watch"].map(|seat| host.join(seat, WIDE));
    for guest in &guests {
        for keys in ["", "V1", "V2", "D1", "D2", ":discard p1 \t", ":discard p2 \t"] {
            // Only the other side's pickers are opened, since a seat's own would discard.
            if !keys.starts_with('D') || std::ptr::eq(guest, &guests[2]) {
                guest.send(&format!("{keys}\x1b[27u\x1b[27u"));
            }
        }
    }
    guests[1].send(":force discard p1\r");
    for (guest, own) in guests.iter().zip(&hands) {
        guest
            .wait_until("its own hand", |screen| own.iter().all(|card| screen.to_lowercase().contains(card)));
    }
    guests.iter().for_each(Guest::quit);
    assert_eq!(hand("p1"), hands[0]);
    for (index, guest) in guests.iter().enumerate() {
        let own = hands.get(index).cloned().unwrap_or_default();
        let secrets: Vec<&str> = hands
            .iter()
            .flatten()
            .filter(|card| !own.contains(card) && *card != "initiative")
            .map(String::as_str)
            .collect();
        assert!(!secrets.is_empty());
        guest.assert_never_saw(&secrets);
    }
}

#[test]
fn only_the_seats_own_passphrase_lets_anyone_in() {
    let (_sandbox, host) = hosted_game();
    assert!(!finish(host.connect().0.authenticate_none("watch")).unwrap().success());
    let wrong = [("rebel", ""), ("imperial", host.passphrase("rebel")), ("root", host.passphrase("rebel"))];
    for (user, passphrase) in wrong {
        let mut connection = host.connect();
        assert!(!connection.try_passphrase(user, passphrase), "{user} got in with {passphrase:?}");
        host.log_in("watch");
    }
    let mut connection = host.connect();
    assert!(!connection.try_passphrase("rebel", "aaaa-aaaa-aaaa-aaaa"));
    assert!(connection.try_passphrase("rebel", host.passphrase("rebel")), "A typing slip may be put right.");
}

#[test]
fn authorized_keys_open_their_own_seat_and_no_other() {
    let sandbox = Sandbox::with_game();
    let rebels = [
        throwaway_key(1, Algorithm::Ed25519),
        throwaway_key(2, Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 }),
        PrivateKey::from_openssh(THROWAWAY_RSA_KEY).unwrap(),
    ];
    let imperial = throwaway_key(3, Algorithm::Ed25519);
    authorize(&sandbox, "rebels.pub", &rebels);
    authorize(&sandbox, "imperial.pub", std::slice::from_ref(&imperial));
    let old_passphrase = Host::serve(&sandbox, &[]).passphrase("rebel").to_string();
    let host = Host::serve(&sandbox, &["--keys", "rebel=rebels.pub", "--keys", "imperial=imperial.pub"]);
    assert_has(&host.invitation.0, "rebel@127.0.0.1   # authorized keys");
    for key in &rebels {
        let mut connection = host.connect();
        assert!(!connection.try_key("imperial", key) && !connection.try_key("watch", key));
        let mut connection = host.connect();
        assert!(connection.try_key("rebel", key), "{}", key.algorithm());
        connection.shell((80, 24), STANDARD).wait_for("On: rebel");
    }
    assert!(!host.connect().try_key("rebel", &imperial));
    assert!(!host.connect().try_passphrase("rebel", &old_passphrase));
    assert!(host.connect().try_key("imperial", &imperial));
}

#[test]
fn a_bad_keys_file_is_refused_at_the_start() {
    let sandbox = Sandbox::with_game();
    let key = throwaway_key(1, Algorithm::Ed25519).public_key().to_openssh().unwrap();
    let dsa = include_str!("ssh_throwaway_dsa_key.pub");
    sandbox.write("keys.pub", format!("{dsa}{key}"));
    assert_has(&Host::serve(&sandbox, &["--keys", "rebel=keys.pub"]).invitation.0, "line 1 cannot log in");
    for (contents, reason) in [
        (String::new(), "no public key"),
        (format!("restrict {key}"), "line 1"),
        (dsa.into(), "cannot log in"),
    ] {
        sandbox.write("keys.pub", contents);
        sandbox
            .run(&["serve", SAVE, "--listen", "127.0.0.1:0", "--keys", "rebel=keys.pub"])
            .fails_with(reason);
    }
}

#[test]
fn a_client_gets_the_dashboard_and_nothing_else() {
    let (sandbox, host) = hosted_game();
    let connection = host.log_in("imperial");
    let mut channel = connection.channel();
    finish(channel.exec(true, "touch ran")).unwrap();
    assert!(matches!(finish(channel.wait()), Some(ChannelMsg::Failure)));
    finish(channel.request_subsystem(true, "sftp")).unwrap();
    assert!(matches!(finish(channel.wait()), Some(ChannelMsg::Failure)));
    assert!(!sandbox.path("ran").exists());
    let own_port = host.port().into();
    assert!(finish(connection.0.channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1)).is_err());
    assert!(finish(connection.0.tcpip_forward("127.0.0.1", 0)).is_err());
    assert!(finish(connection.0.channel_open_session()).is_err(), "One connection has one screen.");

    let guest = host.join("imperial", STANDARD);
    guest.send("H");
    guest.wait_for("Only the machine that holds the game");
}

#[test]
fn a_restart_keeps_the_game_the_host_key_and_the_passphrases() {
    let (sandbox, first) = hosted_game();
    let rebel = first.join("rebel", STANDARD);
    rebel.send("da4");
    rebel.wait_for("20/24");
    let before = Invitation(first.invitation.0.clone());
    drop(first);
    rebel.wait_for_close();

    let second = Host::serve(&sandbox, &[]);
    assert_eq!(second.fingerprint(), before.fingerprint());
    for seat in ["rebel", "imperial", "watch"] {
        assert_eq!(second.passphrase(seat), before.passphrase(seat));
    }
    second.join("rebel", STANDARD).wait_for("20/24");
}

#[test]
fn credentials_are_owner_only_and_not_in_the_save() {
    let sandbox = Sandbox::with_game();
    let usual = Host::serve(&sandbox, &[]).fingerprint().to_string();
    let host = Host::serve(&sandbox, &["--host-key", "ssh/other_key"]);
    assert_ne!(host.fingerprint(), usual);
    let rebel = host.join("rebel", STANDARD);
    say(&rebel, "hello", &[&rebel]);
    assert_eq!(sandbox.files("ssh").len(), 3);
    for file in sandbox.files("ssh") {
        let mode = sandbox.path(&format!("ssh/{file}")).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{file} has mode {mode:o}");
    }
    let save = String::from_utf8(sandbox.read(SAVE)).unwrap();
    let secrets =
        [host.passphrase("rebel"), host.passphrase("imperial"), host.passphrase("watch"), "PRIVATE KEY"];
    assert!(secrets.iter().all(|secret| !save.contains(secret)));
    rebel.assert_never_saw(&secrets);
}

#[test]
fn a_seat_rejoins_twenty_times() {
    let (sandbox, host) = hosted_game();
    let imperial = host.join("imperial", STANDARD);
    for visit in 0..20 {
        let rebel = host.join("rebel", STANDARD);
        let (before, keys, after) =
            if visit % 2 == 0 { ("24/24", "da1", "23/24") } else { ("23/24", "u", "24/24") };
        rebel.wait_for(before);
        rebel.send(keys);
        imperial.wait_until(after, |screen| screen.contains(after) && screen.contains("On: rebel, imperial"));
        if visit % 3 == 0 {
            rebel.quit();
            assert!(!rebel.screen().alternate_screen() && !rebel.screen().hide_cursor());
        }
        drop(rebel);
        imperial.wait_for("Rebels DISCONNECTED");
    }
    assert_eq!(damage(&sandbox, "gaarkhan"), 0);
}

#[test]
fn a_stalled_client_holds_no_one_up_and_is_painted_afresh() {
    let (_sandbox, host) = hosted_game();
    let (rebel, stalled) = (host.join("rebel", STANDARD), host.join("watch", WIDE));
    let witness = host.join("watch", WIDE);
    witness.wait_for("watch x2");
    stalled.set_reading(false);
    let before = stalled.raw().len();
    // Each note is a frame. Together they are several times what the window and the queue hold.
    for (number, letter) in ('a'..='z').cycle().take(150).enumerate() {
        say(&rebel, &format!("{number} {}", letter.to_string().repeat(40)), &[&rebel]);
    }
    rebel.send("da4");
    rebel.wait_for("20/24");
    stalled.set_reading(true);
    stalled.wait_until("the screen of one that kept up", |screen| screen == witness.text());
    assert!(stalled.raw()[before..].windows(4).any(|bytes| bytes == b"\x1b[2J"), "It never fell behind.");
}

#[test]
fn a_flooding_client_is_dropped() {
    let (_sandbox, host) = hosted_game();
    let (rebel, flooder) = (host.join("rebel", STANDARD), host.join("watch", STANDARD));
    rebel.wait_for("On: rebel, watch");
    flooder.flood("\x1b[B\x1b[A");
    rebel.send("da4");
    rebel.wait_for("20/24");
    rebel.wait_for("On: rebel ");
}

#[test]
fn two_people_answering_one_question_do_not_answer_the_next() {
    let (sandbox, host) = hosted_game();
    let rebel = host.join("rebel", STANDARD);
    let imperials = [host.join("imperial", WIDE), host.join("imperial", WIDE)];
    // A request to undo lies on top of an optional deployment, and Enter would close either.
    imperials[0].send(":deployment\r");
    rebel.wait_for("Waiting for");
    rebel.send("da4");
    imperials[0].wait_for("20/24");
    imperials[0].send(":damage jyn 1\r");
    rebel.wait_for("19/20");
    rebel.send("u");
    imperials.iter().for_each(|imperial| imperial.wait_for("Undo: "));
    // The guard against hasty answers must have lapsed, so that one of the two counts.
    std::thread::sleep(Duration::from_millis(700));
    imperials.iter().for_each(|imperial| imperial.send("\r"));
    imperials.iter().for_each(Guest::quit);
    assert_eq!((damage(&sandbox, "gaarkhan"), damage(&sandbox, "jyn-odan")), (json!(4), json!(0)));
    assert!(!sandbox.state()["prompt"].is_null(), "The deployment was closed by accident.");
}

#[test]
fn undoing_another_seats_entry_needs_its_consent() {
    let (sandbox, host) = hosted_game();
    let (rebel, imperial) = (host.join("rebel", STANDARD), host.join("imperial", STANDARD));
    imperial.send("da4");
    rebel.wait_for("20/24");
    rebel.send("u");
    imperial.wait_for("Your answer");
    rebel.send(":force answer yes\r");
    rebel.wait_for("This waits for the imperial seat");
    imperial.send(":answer no\r");
    rebel.wait_until("the refusal", |screen| !screen.contains("Waiting for"));
    assert_eq!(damage(&sandbox, "gaarkhan"), 4);

    imperial.wait_for("The undo was not agreed to");
    rebel.send("u");
    imperial.wait_for("Undo: ");
    imperial.send("\r");
    rebel.wait_for("24/24");

    rebel.send("da2");
    imperial.wait_for("22/24");
    say(&imperial, "chat is no entry", &[&rebel]);
    rebel.send("u");
    imperial.wait_for("24/24");
}

#[test]
fn the_watch_seat_changes_nothing() {
    let (sandbox, host) = hosted_game();
    let before = sandbox.read(SAVE);
    let watch = host.join("watch", STANDARD);
    watch.send(":force damage gaarkhan 1\r");
    watch.wait_for("read-only");
    for keys in ["da1", "n", "u", "o1", "Nhello\r", "Z"] {
        watch.send(&format!("{keys}\x1b[27u"));
    }
    watch.quit();
    assert_eq!(sandbox.read(SAVE), before);
}

#[test]
fn notes_are_chat_and_carry_no_control_sequences() {
    let (_sandbox, host) = hosted_game();
    let (rebel, imperial) = (host.join("rebel", WIDE), host.join("imperial", WIDE));
    rebel.send("N\x1b[200~one\x1b]0;title\x07two\x1b[5mthree\u{9b}5mfour\u{202e}five\x1b[201~\r");
    imperial.wait_for("five");
    // The word is too long to stand beside its speaker.
    let screen = imperial.text();
    let mut from_speaker = screen.lines().skip_while(|line| !line.contains("│Rebels:"));
    assert!(from_speaker.nth(1).is_some_and(|line| line.contains("five")), "{screen}");
    for guest in [rebel, imperial] {
        guest.wait_for("five");
        guest.assert_never_saw(&["\x1b]", "\x07", "\x1b[5m", "\u{9b}", "\u{202e}"]);
    }
}

#[test]
fn absurd_window_sizes_are_survived() {
    let (_sandbox, host) = hosted_game();
    host.log_in("watch").shell((0, 0), STANDARD).wait_for("Gaarkhan");
    host.log_in("watch").shell((u32::MAX, u32::MAX), (400, 200)).wait_for("Gaarkhan");
    let rebel = host.log_in("rebel").shell((1, 1), (400, 200));
    for (width, height) in [(1, u32::MAX), (65536, 2), (39, 11), (2, 2), (0, 7)] {
        let before = rebel.raw().len();
        rebel.claim_size(width, height);
        assert!(eventually(|| rebel.raw().len() > before), "Nothing was drawn at {width}x{height}.");
    }
    rebel.claim_size(80, 24);
    rebel.send("da4");
    rebel.wait_for("20/24");
}

#[test]
fn damage_sends_under_a_kilobyte_to_each_seat_and_an_idle_game_nothing() {
    let (_sandbox, host) = hosted_game();
    let seats = [("rebel", STANDARD), ("rebel", WIDE), ("imperial", STANDARD), ("imperial", WIDE)];
    let guests = seats.map(|(seat, size)| host.join(seat, size));
    let counts = || guests.each_ref().map(|guest| guest.raw().len());
    // A full log has to scroll, which costs more than one that is still filling.
    guests[0].send(&"da1db1".repeat(10));
    guests.iter().for_each(|guest| guest.wait_for("10 of 20 left"));
    for (typist, label, name) in [(0, "a", "Gaarkhan"), (1, "b", "Jyn Odan"), (3, "c", "Imperial Officer 1")]
    {
        // The prompts are the typist's alone. What is measured is the key that makes the entry.
        guests[typist].send(&format!("d{label}"));
        guests[typist].wait_for("how much?");
        let before = counts();
        guests[typist].send("2");
        guests.iter().for_each(|guest| guest.wait_for(&format!("{name} suffers 2")));
        let sent: Vec<usize> = counts().iter().zip(before).map(|(after, before)| after - before).collect();
        println!("{name}, typed at {:?}: {sent:?} bytes", seats[typist]);
        assert!(sent.iter().all(|bytes| *bytes < 1024), "{sent:?}");
    }
    let before = counts();
    // Long enough for a timer that ticks each second to show itself.
    std::thread::sleep(Duration::from_millis(1200));
    assert_eq!(counts(), before);
}

#[test]
fn a_move_sends_under_a_kilobyte_to_each_other_seat_and_a_ping_reaches_them_all() {
    let sandbox = Sandbox::new();
    sandbox.run(&[new_mission("strength-of-command", SAVE), vec!["--board"]].concat()).succeeds();
    sandbox.act(&["done", "place gaarkhan d18", "place jyn d17", "activate gaarkhan"]).succeeds();
    let host = Host::serve(&sandbox, &[]);
    let seats = [("rebel", STANDARD), ("rebel", WIDE), ("imperial", STANDARD), ("imperial", WIDE)];
    let guests = seats.map(|(seat, size)| host.join(seat, size));
    let counts = || guests.each_ref().map(|guest| guest.raw().len());
    for (typist, square) in [(0, "d15"), (1, "b14")] {
        guests[typist].send(&format!("f{square}"));
        guests[typist].wait_for(&format!("{square} "));
        let before = counts();
        guests[typist].send("\r");
        guests.iter().for_each(|guest| guest.wait_for(&format!("to {square}")));
        let mut sent: Vec<usize> =
            counts().iter().zip(before).map(|(after, before)| after - before).collect();
        println!("To {square}, typed at {:?}: {sent:?} bytes", seats[typist]);
        // The typist's frame also takes down the reachable squares, and puts back the panes that made room for them.
        sent.remove(typist);
        assert!(sent.iter().all(|bytes| *bytes < 1024), "{sent:?}");
    }
    guests[0].send("~e13\r");
    guests[1..].iter().for_each(|guest| guest.wait_for("look at e13"));
}

/// A dashboard that hosts from the Imperial seat, and a Rebel who has joined it.
fn host_from_the_dashboard() -> (Sandbox, Pty, Guest) {
    let sandbox = Sandbox::with_game().with_variable("HOLOTABLE_PORT", "0");
    let mut host = sandbox.play(WIDE);
    host.send("H");
    host.wait_for("play imperial here");
    host.send("21");
    host.wait_for("Only this machine can connect");
    assert!(!host.text().contains("imperial@") && !host.text().contains("Probe"), "{}", host.text());
    let rebel = Invitation(host.text()).join("rebel", STANDARD);
    host.send("\r");
    host.wait_for("On: host, rebel");
    (sandbox, host, rebel)
}

#[test]
fn the_dashboard_starts_and_stops_hosting() {
    let (sandbox, mut host, rebel) = host_from_the_dashboard();
    host.send("q");
    host.wait_for("That disconnects the other players");
    rebel.send("da4o1");
    host.wait_for("Your answer");
    rebel.assert_never_saw(&["Probe", "Target Acquired"]);
    host.send("\r");
    rebel.wait_for("Target Acquired");

    host.wait_for("Target Acquired");
    host.send("\rH");
    host.wait_for("stop hosting");
    host.send("2");
    host.wait_for("Hosting has stopped");
    assert_eq!(rebel.wait_for_close(), Some(0));
    assert!(!rebel.screen().alternate_screen() && rebel.screen().contents().contains("The game is saved"));
    host.quit();
    assert_eq!(damage(&sandbox, "gaarkhan"), 4);
}

#[test]
fn ctrl_c_warns_a_host_before_it_disconnects_the_guests() {
    let (_sandbox, mut host, rebel) = host_from_the_dashboard();
    host.send(":\x03");
    host.wait_for("That disconnects the other players");
    host.send("\x03");
    assert_eq!(rebel.wait_for_close(), Some(0));
}

#[test]
fn ctrl_z_warns_a_host_before_it_freezes_the_guests() {
    let (_sandbox, mut host, rebel) = host_from_the_dashboard();
    host.send("\x1a");
    host.wait_for("freezes the other players");
    rebel.send("da4");
    rebel.wait_for("20/24");
}
