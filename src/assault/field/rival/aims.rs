//! What a side is after just now, whichever kind of mission says so.

use crate::base::Id;
use crate::geometry::Square;

#[derive(Clone, Debug, Default)]
pub struct Aims {
    pub posts: Vec<Post>,
    pub tasks: Vec<Task>,
    /// Each with the figures that hunt it, if not all do.
    pub hunted: Vec<(Id, Option<Vec<Id>>)>,
    pub spared: Vec<Id>,
    pub shunned: Vec<Id>,
    pub idle: Vec<Id>,
    /// The objects that it does well to destroy, when it has nothing better to do.
    pub obstacles: Vec<Id>,
    /// It is of use to bring a wounded hero down.
    pub wants_withdrawals: bool,
    /// The indices of the shut doors that its figures may open.
    pub doors: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PostKind {
    Guard,
    /// It outranks an attack.
    Errand,
    Score,
}

/// A place to be at.
#[derive(Clone, Debug)]
pub struct Post {
    pub kind: PostKind,
    /// It completes "toward".
    pub words: String,
    /// Empty with no board.
    pub squares: Vec<Square>,
    /// How far from those is near enough.
    pub reach: i32,
    pub worth: f64,
    /// The actions that a figure should have left there.
    pub actions: i32,
    /// `None` is every figure.
    pub by: Option<Vec<Id>>,
}

/// One of a mission's offers, for one taker.
#[derive(Clone, Debug)]
pub struct Task {
    pub figure: Option<Id>,
    pub line: String,
    pub label: String,
    pub note: String,
    pub actions: i32,
    /// Only the table can tell whether it can be done.
    pub is_unsure: bool,
}

impl Post {
    pub fn is_for(&self, figure: Id) -> bool {
        self.by.as_ref().is_none_or(|by| by.contains(&figure))
    }
}

impl Aims {
    pub fn is_hunted(&self, target: Id, hunter: Option<Id>) -> bool {
        let by_this =
            |by: &Option<Vec<Id>>| by.as_ref().zip(hunter).is_none_or(|(by, hunter)| by.contains(&hunter));
        self.hunted.iter().any(|(id, by)| *id == target && by_this(by))
    }
}
