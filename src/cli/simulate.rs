//! `holotable simulate`.

use super::output;
use crate::assault::field::rival::{Difficulty, Habits, Lookups};
use crate::assault::skirmish::{MissionChoice, SIDES, SkirmishSetup, both_have_decks};
use crate::base::Ruling;
use crate::base::text::counted;
use crate::content::Library;
use crate::game::simulation::{LAST_ROUND, Played, Simulation, interval};
use crate::home;
use color_eyre::eyre::{Result, eyre};
use serde_json::json;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PlayerName {
    /// Holotable at its best, which is hard
    Holotable,
    Easy,
    Normal,
    Hard,
    /// Each figure attacks the nearest foe that it can
    Nearest,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  holotable simulate random --army mine.txt --army theirs.txt
  holotable simulate balance-of-the-force --army a.txt --army a.txt --p2 nearest --games 400 --seed 1 --json")]
pub struct SimulateArguments {
    /// A skirmish mission's id, a mission file, or `random` for another in each game
    mission: String,
    /// An army list; give p1's, then p2's
    #[arg(long, required = true, value_name = "FILE")]
    army: Vec<PathBuf>,
    /// Who plays the first army
    #[arg(long, value_name = "PLAYER", default_value = "holotable", ignore_case = true)]
    p1: PlayerName,
    /// Who plays the second
    #[arg(long, value_name = "PLAYER", default_value = "holotable", ignore_case = true)]
    p2: PlayerName,
    /// How many games, from 1 to 10,000
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    games: u64,
    /// Make the games repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// The card set; otherwise the official one, unless a list marks cards as IACP
    #[arg(long, value_name = "official|iacp")]
    cards: Option<String>,
    /// Print the log of each game first
    #[arg(long, conflicts_with = "json")]
    log: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl PlayerName {
    fn habits(self) -> Habits {
        match self {
            PlayerName::Easy => Habits::of(Difficulty::Easy),
            PlayerName::Normal => Habits::of(Difficulty::Normal),
            PlayerName::Holotable | PlayerName::Hard => Habits::of(Difficulty::Hard),
            PlayerName::Nearest => Habits::NEAREST,
        }
    }
}

/// Each game has its own seed, so the number of threads changes nothing.
fn play_all(simulation: &Simulation, games: u64) -> Result<Vec<Played>> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first: u64| {
        let lookups = Lookups::default();
        (first..games)
            .step_by(threads)
            .map(|number| simulation.play(number, &lookups, &mut |_| {}))
            .collect::<Ruling<Vec<Played>>>()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads as u64).map(|first| scope.spawn(move || share(first))).collect();
        let shares =
            workers.into_iter().map(|worker| Ok(worker.join().map_err(|_| eyre!("A game broke off."))??));
        Ok(shares.collect::<Result<Vec<Vec<Played>>>>()?.concat())
    })
}

fn play_aloud(simulation: &Simulation, number: u64) -> Result<Played> {
    let mut lines = vec![format!("Game {}", number + 1)];
    let played = simulation.play(number, &Lookups::default(), &mut |log| {
        lines.extend(log.iter().map(|line| format!("  {}", line.text)))
    });
    output::print(lines)?;
    Ok(played?)
}

pub fn run(arguments: SimulateArguments, library: &Library) -> Result<()> {
    library.problems().for_each(output::warn);
    let armies = super::new::armies(&arguments.army, arguments.cards.as_deref(), library)?;
    let mission = MissionChoice::named(&arguments.mission, |typed| home::find_skirmish(typed, library))?;
    let (holds_decks, costs) = (both_have_decks(&armies), [0, 1].map(|index| armies[index].cost()));
    let (seed, habits) = (
        arguments.seed.unwrap_or_else(|| rand::random::<u32>().into()),
        [arguments.p1.habits(), arguments.p2.habits()],
    );
    let simulation = Simulation {
        setup: SkirmishSetup { mission, armies, holds_decks, ..SkirmishSetup::default() },
        habits,
        seed,
        library,
    };
    let games = match arguments.log {
        true => (0..arguments.games).map(|number| play_aloud(&simulation, number)).collect::<Result<_>>()?,
        false => play_all(&simulation, arguments.games)?,
    };
    let count = |wanted: &dyn Fn(&Played) -> bool| games.iter().filter(|game| wanted(game)).count();
    let mean =
        |of: &dyn Fn(&Played) -> i32| f64::from(games.iter().map(of).sum::<i32>()) / games.len() as f64;
    let wins = SIDES.map(|side| count(&|game| game.winner == side));
    let (vps, rounds) = ([0, 1].map(|index| mean(&|game| game.vps[index])), mean(&|game| game.rounds));
    let ([least, most], called, uncounted) =
        (interval(wins[0], games.len()), count(&|game| game.was_called), count(&|game| game.uncounted > 0));
    if arguments.json {
        return Ok(output::print_json(&json!({
            "games": games.len(),
            "seed": seed,
            "wins": { "p1": wins[0], "p2": wins[1] },
            "p1_interval": [least, most],
            "mean_vps": { "p1": vps[0], "p2": vps[1] },
            "mean_rounds": rounds,
            "called": called,
            "uncounted": uncounted,
            "command_cards": holds_decks,
        }))?);
    }
    let side = |index: usize| {
        format!(
            "P{}, {} points: {}, {:.1} VPs on average.",
            index + 1,
            costs[index],
            counted(wins[index], "win"),
            vps[index]
        )
    };
    let rate = 100.0 * wins[0] as f64 / games.len() as f64;
    let notes = [
        (least <= 0.5 && most >= 0.5)
            .then(|| "That does not tell the two apart. More --games would narrow it.".to_string()),
        (!holds_decks).then(|| "No Command cards were played, since a list has none.".into()),
        (called > 0)
            .then(|| format!("Time was called in round {LAST_ROUND} of {}.", counted(called, "game"))),
        (uncounted > 0).then(|| {
            format!("In {}, a scoring that the board cannot count gave nothing.", counted(uncounted, "game"))
        }),
    ];
    let lines = [
        format!("{} of {rounds:.1} rounds on average, from seed {seed}.", counted(games.len(), "game")),
        side(0),
        side(1),
        format!(
            "P1 wins {rate:.0}%. With 95% confidence, its chance is from {:.0}% to {:.0}%.",
            100.0 * least,
            100.0 * most
        ),
    ];
    Ok(output::print(lines.into_iter().chain(notes.into_iter().flatten()))?)
}
