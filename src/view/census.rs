//! How a game stands, in the few numbers that its review charts.

use crate::base::{Id, Seat};

/// A review takes one after every entry, so it must be cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census<'a> {
    /// The mission's name.
    pub title: &'a str,
    /// The threat, or each side's score.
    pub scores: Vec<Gauge>,
    /// Each side's Health that is left.
    pub health: Vec<Gauge>,
    /// The latest figure to arrive, of those on the table.
    pub newest: Option<Id>,
    /// Figures are still being put out.
    pub is_in_setup: bool,
    pub winner: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub side: Seat,
    pub name: &'static str,
    pub value: i32,
}
