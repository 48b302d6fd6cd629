//! The terminal interface. It knows games only through their views and their table of commands.

mod app;
mod dashboard;
mod draw;
mod editor;
mod input;
mod keymap;
mod picker;
mod start;
mod terminal;
mod theme;

pub use app::App;
#[cfg(test)]
pub use input::{Event, Key};
#[cfg(test)]
pub use keymap::{Keymap, SCREEN};
pub use terminal::run;
pub use theme::Theme;
