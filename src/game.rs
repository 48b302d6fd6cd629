//! The kinds of game, behind one type.

use crate::assault::campaign::{self, Campaign, CampaignChange, CampaignSetup};
use crate::assault::mission::{self, Mission, MissionChange, MissionSetup};
use crate::assault::skirmish::{self, Skirmish, SkirmishChange, SkirmishSetup};
use crate::base::Ruling;
use crate::base::tracked::Tracked;
use crate::content::Library;
use crate::engine::{Answers, Call, Rules, Spec, Step};
use crate::legion::{self, Legion, LegionChange, LegionSetup};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// Declares each kind of game with its state, its changes, its setup and the questions that lead to that.
macro_rules! games {
    ($($kind:ident($change:ty, $setup:ty, $wizard:path),)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Game { $($kind(Box<$kind>),)* }

        #[allow(clippy::large_enum_variant)]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum GameChange { $($kind($change),)* }

        #[derive(Clone, Debug)]
        pub enum Setup { $($kind($setup),)* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum GameKind { $($kind,)* }

        impl Game {
            pub fn start(setup: &Setup, call: &mut Call) -> Ruling<Game> {
                match setup { $(Setup::$kind(setup) => $kind::start(setup, call).map(|game| Game::$kind(Box::new(game))),)* }
            }

            pub fn rules(&self) -> &dyn Rules {
                match self { $(Game::$kind(game) => game.as_ref(),)* }
            }

            pub fn rules_mut(&mut self) -> &mut dyn Rules {
                match self { $(Game::$kind(game) => game.as_mut(),)* }
            }
        }

        impl Setup {
            /// What the game's save is named after.
            pub fn save_name(&self) -> &str {
                match self { $(Setup::$kind(setup) => setup.save_name(),)* }
            }
        }

        /// Each kind of game, with every command that it can have.
        pub fn commands_by_game() -> Vec<(&'static str, Vec<&'static Spec>)> {
            vec![$((stringify!($kind), $kind::default().all_commands()),)*]
        }

        impl GameKind {
            /// The next setup question, or the finished setup.
            pub fn next_step(self, answers: &Answers, library: &Library) -> Ruling<ControlFlow<Setup, Step>> {
                match self { $(GameKind::$kind => Ok($wizard(answers, library)?.map_break(Setup::$kind)),)* }
            }
        }

        #[allow(unreachable_patterns)]
        impl Tracked for Game {
            type Change = GameChange;

            fn diff(&self, after: &Game, report: &mut dyn FnMut(GameChange)) {
                match (self, after) {
                    $((Game::$kind(old), Game::$kind(new)) => old.diff(new, &mut |change| report(GameChange::$kind(change))),)*
                    // No command turns one kind of game into another.
                    _ => {}
                }
            }

            fn apply(&mut self, change: GameChange) -> Option<GameChange> {
                match (self, change) {
                    $((Game::$kind(game), GameChange::$kind(change)) => game.apply(change).map(GameChange::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

impl Setup {
    pub fn practice(library: &Library) -> Ruling<Setup> {
        let practice = &library.practice;
        let heroes = practice.heroes.iter().map(|id| library.hero(id)).collect::<Ruling<_>>()?;
        Ok(Setup::Mission(MissionSetup {
            script: practice.mission.clone().into(),
            heroes,
            threat_level: practice.threat_level,
            ..MissionSetup::default()
        }))
    }
}

games! {
    Mission(MissionChange, MissionSetup, mission::wizard::next),
    Campaign(CampaignChange, CampaignSetup, campaign::wizard::next),
    Skirmish(SkirmishChange, SkirmishSetup, skirmish::wizard::next),
    Legion(LegionChange, LegionSetup, legion::wizard::next),
}
