//! Dice, and what their faces show.

pub mod assault;
pub mod legion;
pub mod odds;
