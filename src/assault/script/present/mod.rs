//! How a script's questions and events are shown, whichever game runs it.

mod cues;
mod dialogs;

pub use cues::cue;
pub use dialogs::{dialog, options_prompt};
