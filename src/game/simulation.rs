//! Whole skirmishes between two of Holotable's players, with nobody at the table.

use super::{Game, Setup};
use crate::assault::field::rival::{Habits, Lookups, Player};
use crate::assault::skirmish::{SIDES, SkirmishSetup};
use crate::base::{Actor, Id, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::engine::{LogLine, Occasion};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Time is called in this round, as a tournament would have long before.
pub const LAST_ROUND: i32 = 8;
const MOST_STEPS: u64 = 20_000;

pub struct Simulation<'a> {
    pub setup: SkirmishSetup,
    pub habits: [Habits; 2],
    pub seed: u64,
    pub library: &'a Library,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub winner: Seat,
    pub vps: [i32; 2],
    pub rounds: i32,
    /// It was decided on points, after the last round.
    pub was_called: bool,
    /// How often the table would have been asked for a count, which was taken to be 0.
    pub uncounted: i32,
}

impl Simulation<'_> {
    /// The sides take the initiative in turn. `watch` is given the lines of each entry.
    pub fn play(&self, number: u64, lookups: &Lookups, watch: &mut dyn FnMut(&[LogLine])) -> Ruling<Played> {
        let mut chance = ChaCha8Rng::seed_from_u64(self.seed);
        chance.set_stream(number);
        let players = [0, 1].map(|index| Player {
            side: SIDES[index],
            habits: self.habits[index],
            temper: chance.random(),
        });
        let actor = Actor { at_dashboard: true, ..Actor::default() };
        let mut occasion = Occasion {
            library: self.library,
            actor,
            forced: false,
            time_is_up: false,
            last_id: Id(0),
            seed: chance.random(),
            entry: 0,
        };
        let setup = SkirmishSetup {
            initiative: Some(SIDES[(number % 2) as usize]),
            has_board: true,
            ..self.setup.clone()
        };
        let (mut game, mut report) = Game::start(&Setup::Skirmish(setup), occasion)?;
        let mut uncounted = 0;
        for entry in 1..MOST_STEPS {
            watch(&report.log);
            occasion = Occasion { entry, last_id: report.consequences.last_id, ..occasion };
            let Game::Skirmish(skirmish) = &game else { break };
            if let Some(outcome) = &skirmish.outcome {
                let (vps, was_called) = (SIDES.map(|side| skirmish.vps(side)), skirmish.last_round);
                return Ok(Played {
                    winner: outcome.winner,
                    vps,
                    rounds: skirmish.round,
                    was_called,
                    uncounted,
                });
            }
            // The side that is not awaited goes first, since it may have something to answer.
            let order = if skirmish.awaited() == Seat::P1 { [1, 0] } else { [0, 1] };
            let order = order.into_iter().filter(|index| skirmish.may_have_a_step(SIDES[*index]));
            match order.into_iter().find_map(|index| game.step_of(players[index], occasion, lookups)) {
                Some(taken) => (game, report) = (taken.game, taken.report),
                None => {
                    let word = skirmish.word_of_the_table(LAST_ROUND);
                    uncounted += i32::from(word == "done" && skirmish.asks_for_a_count());
                    report = game.run_line(&word, occasion)?
                }
            }
        }
        Refusal::input(format!("Game {} came to no end. Another --seed may get past that.", number + 1))
    }
}

/// Wilson's 95% interval for a chance.
pub fn interval(wins: usize, games: usize) -> [f64; 2] {
    let (z, games, rate) = (1.96, games as f64, wins as f64 / games as f64);
    let spread = z * (rate * (1.0 - rate) / games + z * z / (4.0 * games * games)).sqrt();
    [-spread, spread]
        .map(|offset| ((rate + z * z / (2.0 * games) + offset) / (1.0 + z * z / games)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        // Newcombe (1998), examples 1 and 3.
        for (wins, games, wanted) in [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611])] {
            assert_eq!(super::interval(wins, games).map(|end| (end * 1e4).round() / 1e4), wanted);
        }
    }
}
