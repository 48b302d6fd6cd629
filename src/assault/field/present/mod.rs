//! How figures, attacks and tests are shown, in every mode.

mod attack_blanks;
mod attack_dialog;
mod blanks;
mod dialogs;
mod json;
mod rows;
mod sheet;

pub use blanks::card_choice;
