//! The rules of Imperial Assault. Comments cite the rule ids of `docs/rules.md`.

pub mod army;
pub mod campaign;
pub mod field;
pub mod mission;
pub mod skirmish;

use crate::base::keywords;
use crate::base::text::joined;
use crate::view::{Rich, Tone};
use std::collections::BTreeMap;

keywords! {
    pub enum Phase {
        Setup = "setup",
        Activation = "activation",
        Status = "status",
        Over = "over",
    }
}

fn tiles_line(tiles: &BTreeMap<String, i32>) -> Option<Rich> {
    let names =
        tiles.iter().map(|(tile, count)| if *count > 1 { format!("{tile} x{count}") } else { tile.clone() });
    (!tiles.is_empty()).then(|| vec![Tone::Muted.of(format!("Tiles: {}", joined(names, ", ")))])
}
