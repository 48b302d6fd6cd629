//! Cards, heroes and missions: their schemas, and parsing and checking them. Nothing here reads a file.

pub mod abilities;
pub mod campaigns;
pub mod card_sets;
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
pub mod maps;
pub mod proofread;
pub mod script;
mod shipped;
pub mod skirmishes;
pub mod titles;

pub use library::{Library, OwnFile};
