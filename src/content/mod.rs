//! Cards, heroes and missions: their schemas, and loading and checking them.

pub mod campaigns;
pub mod cards;
mod check;
pub mod collection;
pub mod command_cards;
pub mod files;
pub mod guide;
pub mod heroes;
pub mod items;
pub mod legion;
mod library;
pub mod lists;
pub mod proofread;
pub mod script;
pub mod skirmishes;

pub use library::Library;
