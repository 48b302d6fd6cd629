//! The terminal interface. It knows games only through their views and their table of commands.

mod app;
mod dashboard;
mod draw;
mod editor;
mod input;
mod keymap;
mod picker;
mod start;
pub mod terminal;
mod theme;

pub use app::App;
pub use dashboard::{Dashboard, FREEZES_GUESTS, Hosting, Place, SECOND_THOUGHTS};
pub use draw::frame;
pub use input::{Event, Key};
pub use keymap::Keymap;
#[cfg(test)]
pub use keymap::SCREEN;
pub use terminal::run;
pub use theme::Theme;
