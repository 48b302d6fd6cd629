//! Twin games that differ only in what a seat may not know must look the same to it, whatever it tries.

use super::harness::{DEALT, FOUR, LIBRARY, LOTHAL, SUPPLIES, Table, any_command, seeded};
use crate::base::{Seat, Viewer};
use crate::game::{Game, commands_by_game};
use crate::session::Start;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

struct Twins {
    /// The seat that plays at random. The watch seat must not tell the games apart either.
    seat: Seat,
    setups: [String; 2],
    /// What is changed in the second game.
    alter: fn(&mut Start),
    /// What the other seat may do in secret, in each game.
    secret_moves: &'static [[&'static str; 2]],
    /// Log text with which the rules show a secret. An entry that does so is not kept.
    reveals: &'static [&'static str],
}

impl Twins {
    fn of(seat: Seat, setup: &str, reveals: &'static [&'static str]) -> Twins {
        Twins { seat, setups: [setup.into(), setup.into()], alter: |_| {}, secret_moves: &[], reveals }
    }
}

fn swap_deck_ends(start: &mut Start, sides: &[Seat]) {
    let Game::Skirmish(skirmish) = &mut start.game else { panic!() };
    for (side, player) in [(Seat::P1, &mut skirmish.first), (Seat::P2, &mut skirmish.second)] {
        if sides.contains(&side) {
            let last = player.deck.len() - 1;
            player.deck.swap(0, last);
        }
    }
}

fn give_a_hand(start: &mut Start, side: Seat) {
    let Game::Legion(legion) = &mut start.game else { panic!() };
    let hand = ["ambush", "push", "assault"].map(|id| LIBRARY.order_cards()[id].clone()).into();
    match side {
        Seat::Blue => legion.blue.hand = hand,
        _ => legion.red.hand = hand,
    }
}

fn all_twins() -> Vec<Twins> {
    const CORE: &str = "campaign core --heroes gaarkhan,jyn --class military-might --agendas";
    const ARMIES: &str = "--army tests/armies/troopers.txt --army tests/armies/pirates.txt";
    const IMPERIAL_MOVES: &[[&str; 2]] = &[
        ["swap reserved e-web-engineer e-web-engineer", "swap reserved e-web-engineer wampa"],
        ["hand add nexu", "hand add hired-gun"],
        ["reserve add nexu", "reserve add wampa"],
        ["prepare open hired-gun", "prepare open royal-guard"],
        ["prepare drop hired-gun", "prepare drop royal-guard"],
        ["agenda take impending-doom", "agenda take interrogation-protocol"],
        ["agenda discard impending-doom", "agenda discard interrogation-protocol"],
    ];
    let imperial =
        |setups| Twins { setups, secret_moves: IMPERIAL_MOVES, ..Twins::of(Seat::Rebel, "", &["Place "]) };
    let sets = |setup: &str| ["imperial-discipline", "imperial-industry"].map(|set| format!("{setup} {set}"));
    let (decks, veterans) = (
        format!("skirmish {ARMIES} --decks"),
        format!("skirmish chosen-of-the-force {ARMIES} --initiative p1"),
    );
    let cards_shown = &[" discards ", " plays "];
    vec![
        imperial([FOUR.into(), FOUR.replace("royal-guard,trandoshan-hunter", "darth-vader,hired-gun")]),
        imperial(sets(CORE)),
        imperial(sets(&format!("{LOTHAL} --agendas"))),
        // Nobody knows the next dice, or the order of a deck.
        Twins { alter: |start| start.seed += 1, ..Twins::of(Seat::Imperial, FOUR, &["Rolled"]) },
        Twins {
            alter: |start| {
                let Game::Campaign(campaign) = &mut start.game else { panic!() };
                campaign.side_deck.reverse();
            },
            ..Twins::of(Seat::Imperial, &format!("{CORE} imperial-industry"), &["Now active"])
        },
        Twins {
            alter: |start| swap_deck_ends(start, &[Seat::P1, Seat::P2]),
            ..Twins::of(Seat::P2, &format!("{decks} --initiative p1"), &[" discards ", " plays ", "Drawn"])
        },
        // The hands are drawn once the initiative is chosen.
        Twins {
            alter: |start| swap_deck_ends(start, &[Seat::P2]),
            ..Twins::of(Seat::P1, &decks, cards_shown)
        },
        Twins {
            alter: |start| swap_deck_ends(start, &[Seat::P1]),
            ..Twins::of(Seat::P2, &decks, cards_shown)
        },
        Twins {
            secret_moves: &[["answer kayn", "answer officer"]],
            ..Twins::of(Seat::P2, &veterans, &["The veteran of"])
        },
        Twins {
            alter: |start| give_a_hand(start, Seat::Red),
            secret_moves: &[["command red ambush", "command red assault"]],
            ..Twins::of(Seat::Blue, SUPPLIES, &[" plays "])
        },
        Twins {
            alter: |start| give_a_hand(start, Seat::Blue),
            secret_moves: &[["command blue ambush", "command blue assault"]],
            ..Twins::of(Seat::Red, DEALT, &[" plays "])
        },
    ]
}

/// Returns how many commands were compared while the games differed in secret.
fn play(twins: &Twins, seed: u64) -> usize {
    let (seat, other) = (twins.seat, twins.seat.opponent());
    let mut games = [
        Table::with(&twins.setups[0], LIBRARY.clone(), seed).unwrap(),
        Table::altered(&twins.setups[1], LIBRARY.clone(), seed, twins.alter).unwrap(),
    ];
    let (mut dice, mut differed) = (seeded(seed), 0);
    for turn in 0..60 {
        let is_waiting =
            games[0].view(Viewer::PUBLIC).dialog().is_some_and(|dialog| dialog.owner == Some(other));
        let (actor, lines) = match twins.secret_moves.choose(&mut dice) {
            Some(lines) if turn == 0 || dice.random_bool(0.25) => (other, lines.map(String::from)),
            _ if is_waiting && dice.random() => (other, ["done", "done"].map(String::from)),
            _ => {
                // Each is picked from that game's own menus, so a menu that gave something away would show here.
                let pick = dice.random();
                let lines =
                    games.each_ref().map(|game| any_command(game, Viewer::Seat(seat), &mut seeded(pick)));
                assert_eq!(lines[0], lines[1]);
                (seat, lines)
            }
        };
        let (mut next, version) = (games.clone(), games[0].history.length());
        let results = [0, 1].map(|index| next[index].run(&format!("{actor}> {}", lines[index])));
        let place = format!("{}, seed {seed}: {actor}> {}", twins.setups[0], lines[0]);
        if actor == seat {
            assert_eq!(results[0], results[1], "{place}");
        } else if results.iter().any(Result::is_err) {
            continue;
        }
        let look_alike = [seat, Seat::Watch]
            .iter()
            .all(|viewer| next[0].everything_seen_by(*viewer) == next[1].everything_seen_by(*viewer));
        if look_alike {
            differed += usize::from(next[0].save != next[1].save);
            games = next;
        } else {
            let view = next[0].view(Viewer::Seat(seat));
            let said: String = view.log_since(version).iter().map(|logged| logged.text()).collect();
            assert!(twins.reveals.iter().any(|text| said.contains(text)), "{place} leaks: {said}");
        }
    }
    differed
}

#[test]
fn twins_look_the_same_to_every_seat_of_every_kind_of_game() {
    let mut covered = BTreeSet::new();
    for twins in all_twins() {
        let differed: usize = (0..3).map(|seed| play(&twins, seed)).sum();
        assert!(differed > 20, "{} hardly had a secret", twins.setups[0]);
        covered.insert((twins.setups[0].split(' ').next().unwrap().to_string(), twins.seat));
    }
    assert_eq!(covered.len(), 2 * commands_by_game().len());
}
