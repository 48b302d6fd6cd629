//! The side that Holotable plays. It looks at the game as its seat knows it, and proposes commands, the best first.
//!
//! It keeps no plan between two steps, so it copes with whatever the table does meanwhile. `docs/solo.md` is its manual.

mod aims;
mod attack;
mod costs;
mod lookups;
mod nearest;
mod offers;
mod orders;
mod placing;
mod plans;
mod shots;
mod standing;
mod state;
mod turn;
mod worth;

pub use aims::{Aims, Post, PostKind, Task};
pub use lookups::Lookups;
pub use orders::Order;
pub use state::{Difficulty, OrderChoice, Rival, RivalState};
pub use worth::THREAT;

use super::abilities::Surroundings;
use super::{Field, Figure};
use crate::base::{Id, Seat};
use crate::content::Library;
use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

/// How a player of Holotable's goes about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    /// By what share it may misjudge what something is worth.
    pub error: f64,
    /// What return fire counts for, against its own.
    pub caution: f64,
    /// The share of optional abilities that it passes up.
    pub overlooks: f64,
    pub rerolls: bool,
    /// It picks the group that has most to gain, counts on moving after an attack, and saves for dear cards.
    pub looks_ahead: bool,
    /// It does none of that, and is a yardstick.
    pub goes_for_the_nearest: bool,
}

impl Habits {
    pub const NEAREST: Habits = Habits {
        error: 0.0,
        caution: 0.0,
        overlooks: 1.0,
        rerolls: false,
        looks_ahead: false,
        goes_for_the_nearest: true,
    };

    pub fn of(difficulty: Difficulty) -> Habits {
        let hard = Habits {
            error: 0.03,
            caution: 0.3,
            overlooks: 0.0,
            rerolls: true,
            looks_ahead: true,
            goes_for_the_nearest: false,
        };
        match difficulty {
            Difficulty::Easy => Habits {
                error: 0.6,
                caution: 0.0,
                overlooks: 0.5,
                rerolls: false,
                looks_ahead: false,
                ..hard
            },
            Difficulty::Normal => Habits { error: 0.2, caution: 0.15, looks_ahead: false, ..hard },
            Difficulty::Hard => hard,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub side: Seat,
    pub habits: Habits,
    /// Its whims come from this, and never from the dice.
    pub temper: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Command(String),
    Order(Order),
    /// The next of the commands that the answer to an order has settled on, or dropping them.
    FollowOrder,
    DropOrder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub deed: Deed,
    /// A public line for the log, or nothing.
    pub reason: String,
    /// The players should have a moment to see what came before it.
    pub is_shown: bool,
}

/// A player at one of its decisions.
#[derive(Clone, Copy)]
pub struct Thinker<'a> {
    pub player: Player,
    pub library: &'a Library,
    pub lookups: &'a Lookups,
    /// Returns whether the rules accept the step, which is then the last to be proposed.
    pub propose: &'a dyn Fn(Step) -> bool,
}

impl Thinker<'_> {
    /// For a step that nobody need watch.
    pub fn enter(&self, line: impl Into<String>) -> bool {
        self.take_quietly(Deed::Command(line.into()))
    }

    fn take_quietly(&self, deed: Deed) -> bool {
        (self.propose)(Step { deed, reason: String::new(), is_shown: false })
    }

    pub fn show(&self, line: impl Into<String>, reason: impl Into<String>) -> bool {
        (self.propose)(Step { deed: Deed::Command(line.into()), reason: reason.into(), is_shown: true })
    }

    /// From -1 to 1, and always the same about one thing.
    pub fn whim(&self, about: impl Hash) -> f64 {
        let mut hasher = rustc_hash::FxHasher::default();
        (about, self.player.temper, self.player.side).hash(&mut hasher);
        let first = hasher.finish();
        let mixed = (first ^ (first >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
    }
}

/// The same, among figures. Each method that returns a `bool` says whether it has taken a step.
pub struct Mind<'a> {
    pub thinker: Thinker<'a>,
    pub field: &'a Field,
    pub round: i32,
    pub around: Surroundings,
    /// The game's own question, if one is open.
    pub question: Option<Id>,
    find_aims: &'a dyn Fn() -> Aims,
    aims: OnceCell<Aims>,
}

impl<'a> std::ops::Deref for Mind<'a> {
    type Target = Thinker<'a>;

    fn deref(&self) -> &Thinker<'a> {
        &self.thinker
    }
}

impl<'a> Mind<'a> {
    pub fn new(
        thinker: Thinker<'a>,
        field: &'a Field,
        round: i32,
        around: Surroundings,
        find_aims: &'a dyn Fn() -> Aims,
    ) -> Mind<'a> {
        Mind { thinker, field, round, around, question: None, find_aims, aims: OnceCell::new() }
    }

    pub fn asked(self, question: Option<Id>) -> Mind<'a> {
        Mind { question, ..self }
    }

    pub fn aims(&self) -> &Aims {
        self.aims.get_or_init(self.find_aims)
    }

    pub fn side(&self) -> Seat {
        self.player.side
    }

    pub fn habits(&self) -> Habits {
        self.player.habits
    }

    /// What it takes something to be worth, this round.
    pub fn judged(&self, worth: f64, about: impl Hash) -> f64 {
        worth * (1.0 + self.habits().error * self.whim((about, self.round)))
    }

    pub fn title(&self, id: Id) -> &'a str {
        self.field.figures.get(&id).map_or("", |figure| &figure.title)
    }

    fn foes(&self) -> impl Iterator<Item = (Id, &'a Figure)> + use<'a> {
        let other = Some(self.side().opponent());
        self.field
            .figures
            .iter()
            .filter(move |(_, figure)| figure.side == other && figure.is_on_map())
            .map(|(id, figure)| (*id, figure))
    }
}

/// The most valuable first. Of two that are worth the same, the earlier stays ahead.
pub fn ranked<T>(options: impl IntoIterator<Item = (f64, T)>) -> Vec<(f64, T)> {
    let mut options: Vec<(f64, T)> = options.into_iter().collect();
    options.sort_by(|first, second| second.0.total_cmp(&first.0));
    options
}
