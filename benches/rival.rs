//! Holotable's players against each other, and the time that their games and decisions take.

use holotable::benchmarks::Outcome;
use holotable::benchmarks::rival::{Arena, Tally, interval};
use std::time::Duration;

/// None of them was looked at while the players' weights were set.
const ARMIES: [(&str, &str); 4] = [
    ("armour", include_str!("armies/armour.txt")),
    ("garrison", include_str!("armies/garrison.txt")),
    ("hunters", include_str!("armies/hunters.txt")),
    ("rebels", include_str!("armies/rebels.txt")),
];
const PAIRS: [[&str; 2]; 4] =
    [["hard", "nearest"], ["normal", "nearest"], ["hard", "normal"], ["normal", "easy"]];
const GAMES_ON_EACH_SIDE: u64 = 50;

fn spread(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: f64| {
        times.get(((times.len().max(1) - 1) as f64 * share) as usize).copied().unwrap_or_default()
    };
    println!(
        "  {} {what}: median {:.2?}, 99th percentile {:.2?}, longest {:.2?}",
        times.len(),
        at(0.5),
        at(0.99),
        at(1.0)
    );
}

fn main() -> Outcome<()> {
    let (arena, only) =
        (Arena::default(), std::env::args().skip(1).find(|argument| !argument.starts_with('-')));
    let is_wanted = |name: &str| only.as_ref().is_none_or(|only| only == name);
    for pair in PAIRS.into_iter().filter(|pair| is_wanted(&pair.join("-"))) {
        let mut tally = Tally::default();
        println!("{}", pair.join("-"));
        for ((name, list), seed) in ARMIES.into_iter().zip(1..) {
            let before = tally.wins;
            arena.mirror(list, pair, GAMES_ON_EACH_SIDE, seed, &mut tally)?;
            println!("  {name}: {} of {}", tally.wins - before, 2 * GAMES_ON_EACH_SIDE);
        }
        let [least, most] = interval(tally.wins, tally.games.len()).map(|end| 100.0 * end);
        println!("  in all: {} of {}, {least:.1}% to {most:.1}%", tally.wins, tally.games.len());
        spread("games", tally.games);
        spread("decisions", tally.steps);
    }
    if is_wanted("missions") {
        println!("missions");
        spread("decisions", arena.missions()?);
    }
    Ok(())
}
