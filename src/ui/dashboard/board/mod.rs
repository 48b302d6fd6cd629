//! The map on the dashboard: its pane, the cursor that picks a square, and looking round.

mod cursor;
mod layout;
mod look;
mod pane;
mod picking;
mod roster;

pub use look::Look;
pub use pane::MapPane;
pub use picking::SquarePick;
