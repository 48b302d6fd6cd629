//! What the modes of Imperial Assault share in being shown.

pub mod dice;
mod log;
pub mod rival;

pub use log::fare_text;

use crate::base::Seat;
use crate::base::text::{joined, only_if, title_case};
use crate::view::{Rich, Tone};
use std::collections::BTreeMap;

pub fn tiles_line(tiles: &BTreeMap<String, i32>) -> Option<Rich> {
    let names =
        tiles.iter().map(|(tile, count)| title_case(tile) + &only_if(*count > 1, format!(" x{count}")));
    (!tiles.is_empty()).then(|| vec![Tone::Muted.of(format!("Tiles: {}", joined(names, ", ")))])
}

pub fn victory(winner: Seat) -> &'static str {
    if winner == Seat::Rebel { "The Rebels win." } else { "The Empire wins." }
}

/// Where to read a mission's section.
pub fn page_text(page: Option<i32>) -> String {
    page.map_or("the mission's page".into(), |page| format!("page {page}"))
}
