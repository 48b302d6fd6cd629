//! Dice, and what their faces show.

pub mod assault;
pub mod legion;
pub mod legion_odds;
pub mod odds;
