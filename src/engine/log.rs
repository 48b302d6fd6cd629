//! Lines of the event log.

use crate::base::{Seat, Viewer, keywords, record};

keywords! {
    pub enum LogKind {
        Plain = "plain",
        Chapter = "chapter",
        Round = "round",
        Event = "event",
        Instruction = "instruction",
        Defeat = "defeat",
        Warning = "warning",
        Note = "note",
    }
}

record! {
    pub struct LogLine {
        pub round: i32,
        pub kind: LogKind,
        /// The one seat that may read it; `None` if it is public.
        pub only: Option<Seat>,
        pub text: String,
    }
}

impl LogLine {
    pub fn is_for(&self, viewer: Viewer) -> bool {
        self.only.is_none_or(|seat| viewer.knows(seat))
    }
}
