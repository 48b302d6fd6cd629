//! Legion armies.

use crate::content::legion::{OrderCard, UnitCard};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    pub name: String,
    pub units: Vec<Enlisted>,
    /// Empty if the list gives no command hand.
    pub hand: Vec<Arc<OrderCard>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enlisted {
    pub card: Arc<UnitCard>,
    /// By name. There is no table of upgrades, so the players are asked what each adds.
    pub upgrades: Vec<String>,
}

impl Army {
    /// Without upgrades.
    pub fn points(&self) -> i32 {
        self.units.iter().map(|unit| unit.card.points).sum()
    }
}
