//! The kinds of game, behind one type.

mod account;
mod deeds;
pub mod format_1;
mod play;
mod rival;
pub mod simulation;

pub use account::{Account, Addressed};
pub use deeds::Deed;
pub use play::Report;
pub use rival::Taken;

use crate::assault::campaign::{self, Campaign, CampaignChange, CampaignSetup};
use crate::assault::mission::{self, Mission, MissionChange, MissionSetup};
use crate::assault::skirmish::{self, Skirmish, SkirmishChange, SkirmishSetup};
use crate::base::tracked::Tracked;
use crate::base::{Args, Id, Ruling};
use crate::command::{Commands, Spec};
use crate::content::Library;
use crate::engine::{Context, Occasion, Rules, Standing};
use crate::legion::{self, Legion, LegionChange, LegionSetup};
use crate::setup::{Answers, WizardPage};
use crate::view::Present;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// Declares each kind of game with its state, its changes, its setup and the questions that lead to that.
/// Saves hold the names of the kinds.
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
            pub fn start(setup: &Setup, occasion: Occasion) -> Ruling<(Game, Report)> {
                match setup {
                    $(Setup::$kind(setup) => {
                        let mut cx = Context::new(occasion, 0);
                        let game = $kind::start(setup, &mut cx)?;
                        Ok((Game::$kind(Box::new(game)), Report::of(cx)))
                    })*
                }
            }

            fn run_verb(&mut self, verb: &str, args: Args, occasion: Occasion) -> Ruling<Report> {
                match self { $(Game::$kind(game) => play::run(game.as_mut(), verb, args, occasion),)* }
            }

            pub fn pending_id(&self) -> Option<Id> {
                match self { $(Game::$kind(game) => game.pending_id(),)* }
            }

            pub fn specs(&self) -> Vec<&'static Spec> {
                match self { $(Game::$kind(game) => game.specs(),)* }
            }

            /// Whether a command would first set something else off, such as the start of a mission.
            pub fn implies_more(&self, verb: &str) -> bool {
                match self { $(Game::$kind(game) => game.implied_by(verb).is_some(),)* }
            }

            pub fn standing(&self) -> &dyn Standing {
                match self { $(Game::$kind(game) => game.as_ref(),)* }
            }

            pub fn present(&self) -> &dyn Present {
                match self { $(Game::$kind(game) => game.as_ref(),)* }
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
            vec![$((stringify!($kind), $kind::default().all_specs()),)*]
        }

        impl GameKind {
            /// The next setup question, or the finished setup.
            pub fn next_page(self, answers: &Answers, library: &Library) -> Ruling<ControlFlow<Setup, WizardPage>> {
                match self { $(GameKind::$kind => Ok($wizard(answers, library)?.map_break(Setup::$kind)),)* }
            }
        }

        #[allow(unreachable_patterns)]
        impl Tracked for Game {
            type Change = GameChange;

            fn diff(&self, after: &Game, report: &mut dyn FnMut(GameChange)) {
                match (self, after) {
                    $((Game::$kind(old), Game::$kind(new)) => {
                        old.diff(new, &mut |change| report(GameChange::$kind(change)))
                    })*
                    // No command turns one kind of game into another.
                    _ => {}
                }
            }

            fn apply(&mut self, change: GameChange) -> Option<GameChange> {
                match (self, change) {
                    $((Game::$kind(game), GameChange::$kind(change)) => {
                        Tracked::apply(game.as_mut(), change).map(GameChange::$kind)
                    })*
                    _ => None,
                }
            }
        }
    };
}

impl Setup {
    pub fn practice(library: &Library) -> Ruling<Setup> {
        let practice = library.practice();
        let heroes = practice.heroes.iter().map(|id| library.hero(id)).collect::<Ruling<_>>()?;
        let script = practice.mission.clone().into();
        let mut setup =
            MissionSetup { script, heroes, threat_level: practice.threat_level, ..MissionSetup::default() };
        practice.cards.iter().try_for_each(|(hero, card)| setup.add_card(hero, card, library))?;
        Ok(Setup::Mission(setup))
    }
}

games! {
    Mission(MissionChange, MissionSetup, mission::present::wizard::next),
    Campaign(CampaignChange, CampaignSetup, campaign::present::wizard::next),
    Skirmish(SkirmishChange, SkirmishSetup, skirmish::present::wizard::next),
    Legion(LegionChange, LegionSetup, legion::present::wizard::next),
}
