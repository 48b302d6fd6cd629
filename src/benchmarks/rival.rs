//! How well and how fast Holotable plays a side.

use super::Outcome;
use crate::assault::army::Army;
use crate::assault::field::rival::{Difficulty, Habits, Lookups};
use crate::assault::mission::MissionSetup;
use crate::assault::skirmish::{MissionChoice, SkirmishSetup, both_have_decks};
use crate::base::names::Keyword;
use crate::base::text::joined;
use crate::base::{Actor, Id, Seat};
use crate::content::Library;
use crate::engine::Occasion;
use crate::game::simulation::Simulation;
use crate::game::{Game, Setup};
use std::time::{Duration, Instant};

pub use crate::game::simulation::interval;

const ROUNDS: i32 = 4;
const MOST_ENTRIES: u64 = 3000;

#[derive(Default)]
pub struct Tally {
    pub wins: usize,
    pub games: Vec<Duration>,
    /// From the start of a decision until the rules have carried it out.
    pub steps: Vec<Duration>,
}

pub struct Arena(Library);

impl Default for Arena {
    fn default() -> Arena {
        Arena(Library::shipped())
    }
}

impl Arena {
    /// Mirror matches on missions drawn at random, so many with `player` on each side. Nothing is kept between games.
    pub fn mirror(
        &self,
        list: &str,
        [player, other]: [&str; 2],
        games: u64,
        seed: u64,
        tally: &mut Tally,
    ) -> Outcome<()> {
        let habits = |name: &str| Difficulty::parse(name, "difficulty").map_or(Habits::NEAREST, Habits::of);
        let [first, second] = Army::parse_pair([list, list], None, &self.0)?
            .map(|army| army.map_err(|faults| faults.join(" ")));
        let armies = [first?, second?];
        let holds_decks = both_have_decks(&armies);
        let setup = SkirmishSetup {
            mission: MissionChoice::Random(Vec::new()),
            armies,
            holds_decks,
            ..SkirmishSetup::default()
        };
        for (side, names) in [(Seat::P1, [player, other]), (Seat::P2, [other, player])] {
            let simulation =
                Simulation { setup: setup.clone(), habits: names.map(habits), seed, library: &self.0 };
            for number in 0..games {
                let (start, mut latest) = (Instant::now(), None);
                let played = simulation.play(number, &Lookups::default(), &mut |_| {
                    tally.steps.extend(latest.replace(Instant::now()).map(|latest: Instant| latest.elapsed()))
                })?;
                tally.games.push(start.elapsed());
                tally.wins += usize::from(played.winner == side);
            }
        }
        Ok(())
    }

    /// The hard Empire's steps in the first rounds of every mission on its board, against heroes who stand still.
    pub fn missions(&self) -> Outcome<Vec<Duration>> {
        let (library, mut steps) = (&self.0, Vec::new());
        let heroes = ["gaarkhan", "jyn-odan", "fenn-signis", "diala-passil"].map(|id| library.hero(id));
        let heroes: Vec<_> = heroes.into_iter().collect::<Result<_, _>>()?;
        for id in library.missions().keys() {
            let (script, difficulty) = (library.mission(id)?, Some(Difficulty::Hard));
            let setup = MissionSetup {
                script,
                heroes: heroes.clone(),
                threat_level: 6,
                has_board: true,
                difficulty,
                ..MissionSetup::default()
            };
            let mut occasion = Occasion {
                library,
                actor: Actor::default(),
                forced: false,
                time_is_up: false,
                last_id: Id(0),
                seed: 1,
                entry: 0,
            };
            let ((mut game, mut report), lookups) =
                (Game::start(&Setup::Mission(setup), occasion)?, Lookups::default());
            let player = game.rival().ok_or("the Empire has no player")?.player();
            while occasion.entry < MOST_ENTRIES
                && game.standing().round() <= ROUNDS
                && !game.standing().is_over()
            {
                occasion =
                    Occasion { entry: occasion.entry + 1, last_id: report.consequences.last_id, ..occasion };
                let start = Instant::now();
                if let Some(taken) = game.step_of(player, occasion, &lookups) {
                    steps.push(start.elapsed());
                    (game, report) = (taken.game, taken.report);
                    continue;
                }
                let field = game.field().ok_or("the mission has no figures")?;
                let waiting = joined(field.survey().unplaced().map(|(id, _)| id), ",");
                let any_square = field.board.grid().squares().next().unwrap_or_default();
                let lines = [
                    format!("place {waiting} auto"),
                    format!("place {waiting} near {any_square}"),
                    "next".into(),
                    "roll".into(),
                    "done".into(),
                ];
                let entered = lines.iter().find_map(|line| {
                    let mut after = game.clone();
                    after.run_line(line, occasion).ok().map(|report| (after, report))
                });
                let Some(entered) = entered else { break };
                (game, report) = entered;
            }
        }
        Ok(steps)
    }
}
