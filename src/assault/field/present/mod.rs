//! How figures, attacks and tests are shown, in every mode.

mod ability_blanks;
mod attack_blanks;
mod attack_dialog;
mod blanks;
mod board_blanks;
mod cards;
mod dialogs;
mod json;
mod map;
mod offers;
mod placing;
mod rows;
mod sheet;
mod tracker;

pub use ability_blanks::text_choice;
pub use blanks::card_choice;
pub use sheet::dice_line;
