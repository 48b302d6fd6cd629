//! What cards do to a roll besides adding to it: particular rerolls, turned dice and converted results.

use crate::base::names::Keyword;
use crate::dice::assault::{Die, Symbol, Symbols};
use std::sync::LazyLock;

/// By face. Looking one up is several times quicker than asking its die.
static SYMBOLS: LazyLock<Vec<Symbols>> =
    LazyLock::new(|| Die::ALL.iter().flat_map(|die| die.faces()).collect());

/// One face of one die. Identical faces of a die are the same face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face(pub(super) u8);

impl Face {
    pub fn new(die: Die, face: usize) -> Face {
        let faces = die.faces();
        let first = faces.iter().position(|other| Some(other) == faces.get(face)).unwrap_or(0);
        Face(die as u8 * 6 + first as u8)
    }

    pub fn die(self) -> Die {
        Die::ALL[usize::from(self.0 / 6)]
    }

    pub fn symbols(self) -> Symbols {
        SYMBOLS[usize::from(self.0)]
    }
}

/// A set of faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faces(pub(super) u64);

impl Faces {
    pub fn contains(self, face: Face) -> bool {
        self.0 >> face.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Face> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|rest| *rest != 0).map(|rest| Face(rest.trailing_zeros() as u8))
    }
}

impl FromIterator<Face> for Faces {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Faces {
        Faces(faces.into_iter().fold(0, |set, face| set | 1 << face.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Attack,
    Defense,
    Both,
    Colour(Die),
    /// Attack dice that show exactly one damage or surge.
    SingleIcon,
}

impl Scope {
    pub fn covers(self, face: Face) -> bool {
        match self {
            Scope::Attack => face.die().is_attack(),
            Scope::Defense => !face.die().is_attack(),
            Scope::Both => true,
            Scope::Colour(die) => face.die() == die,
            Scope::SingleIcon => face.symbols().damage + face.symbols().surge == 1,
        }
    }

    pub fn faces(self) -> Faces {
        let all = Die::ALL.iter().flat_map(|die| (0..6).map(|face| Face::new(*die, face)));
        all.filter(|face| self.covers(*face)).collect()
    }
}

/// Leave to reroll dice, which need not be the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reroll {
    pub by_attacker: bool,
    pub scope: Scope,
    /// `None` is all of them or none.
    pub most: Option<usize>,
}

/// In the order in which they apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Conversion {
    IfShown(Face, Symbols),
    IfNoneRolled(Symbol, Symbols),
    /// Up to so many of a symbol, each into these.
    ByAttacker(Symbol, Symbols, i32),
    All(Symbol, Symbols),
    ByDefender(Symbol, Symbols, i32),
    ForEach(Symbol, Symbols),
    /// Every result but Accuracy gives way to these.
    Only(Symbols),
}

/// The dice as they lie, before anything is added.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub sum: Symbols,
    /// Empty where only the totals are known.
    pub faces: Faces,
}

impl Shown {
    /// The rolls that turning one die can make of this one, each with the face that goes.
    pub fn turnings(self, scope: Faces) -> impl Iterator<Item = (Face, Symbols)> {
        Faces(self.faces.0 & scope.0).iter().flat_map(move |face| {
            let rest = self.sum + face.symbols().times(-1);
            SYMBOLS[face.die() as usize * 6..][..6].iter().map(move |turned| (face, rest + *turned))
        })
    }
}

impl Conversion {
    /// What it can make of a total. The first changes least.
    fn outcomes(self, shown: Shown, total: Symbols) -> impl Iterator<Item = Symbols> {
        let held = |symbol: Symbol| total.count(symbol).max(0);
        let trade = |from: Symbol, mut into: Symbols| {
            *into.slot(from) -= 1;
            into
        };
        let (step, times) = match self {
            Conversion::IfShown(face, gives) => (gives.times(shown.faces.contains(face).into()), 1..=1),
            Conversion::IfNoneRolled(symbol, gives) => {
                (gives.times((shown.sum.count(symbol) == 0).into()), 1..=1)
            }
            Conversion::ByAttacker(from, into, most) | Conversion::ByDefender(from, into, most) => {
                (trade(from, into), 0..=held(from).min(most))
            }
            Conversion::All(from, into) => (trade(from, into).times(held(from)), 1..=1),
            Conversion::ForEach(symbol, gives) => (gives.times(held(symbol)), 1..=1),
            Conversion::Only(results) => {
                (Symbols { accuracy: total.accuracy, ..results } + total.times(-1), 1..=1)
            }
        };
        times.map(move |times| total + step.times(times))
    }

    /// The worth of a total once sorted conversions have been made, each side making its own as best it can.
    pub fn worth<W: Ord>(
        conversions: &[Conversion],
        shown: Shown,
        total: Symbols,
        worth: &impl Fn(Symbols) -> W,
    ) -> W {
        match conversions.split_first() {
            None => worth(total),
            Some((first, rest)) => first.best(rest, shown, total, worth).1,
        }
    }

    /// The total after this one, and its worth after the `rest`. A conversion that gains nothing is not made.
    pub fn best<W: Ord>(
        self,
        rest: &[Conversion],
        shown: Shown,
        total: Symbols,
        worth: &impl Fn(Symbols) -> W,
    ) -> (Symbols, W) {
        let is_better = if matches!(self, Conversion::ByDefender(..)) { W::lt } else { W::gt };
        let valued =
            self.outcomes(shown, total).map(|after| (after, Conversion::worth(rest, shown, after, worth)));
        let best = valued.reduce(|best, next| if is_better(&next.1, &best.1) { next } else { best });
        best.unwrap_or_else(|| (total, worth(total)))
    }

    pub(super) fn gives(self) -> Symbols {
        match self {
            Conversion::IfShown(_, gives)
            | Conversion::IfNoneRolled(_, gives)
            | Conversion::ByAttacker(_, gives, _)
            | Conversion::All(_, gives)
            | Conversion::ByDefender(_, gives, _)
            | Conversion::ForEach(_, gives)
            | Conversion::Only(gives) => gives,
        }
    }

    pub(super) fn reads_accuracy(self) -> bool {
        use Conversion::{All, ByAttacker, ByDefender, ForEach, IfNoneRolled};
        const ACCURACY: Symbol = Symbol::Accuracy;
        matches!(
            self,
            IfNoneRolled(ACCURACY, _)
                | ByAttacker(ACCURACY, ..)
                | All(ACCURACY, _)
                | ByDefender(ACCURACY, ..)
                | ForEach(ACCURACY, _)
        )
    }
}
