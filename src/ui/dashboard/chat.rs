//! What players at different screens write to each other.

use super::{Dashboard, Reader};
use crate::base::Seat;
use crate::engine::LogKind;
use crate::session::SeatView;
use crate::view::{Panel, Piece, Rich, Tone};

/// The pane keeps so many of the latest lines. The log has them all.
const MOST_LINES: usize = 200;

#[derive(Default)]
pub struct Chat {
    /// The oldest first.
    pub lines: Vec<Rich>,
    unread: usize,
    /// The version of the game that `lines` are for.
    version: u64,
}

impl Chat {
    /// What was said before this screen came counts as read, and so does all before its player's own line.
    pub fn refresh(&mut self, view: &SeatView, own: Option<Seat>) {
        let is_first = self.version == 0;
        for logged in
            view.log_since(self.version).into_iter().filter(|logged| logged.line.kind == LogKind::Note)
        {
            let speaker = logged.by.map(|seat| Tone::Side(seat).of(format!("{}: ", seat.title())));
            self.lines.push(speaker.into_iter().chain([Tone::Plain.of(&logged.line.text)]).collect());
            self.unread = if is_first || logged.by == own { 0 } else { self.unread + 1 };
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.version = view.version();
    }

    /// The newest line comes first, since a short box keeps its first lines.
    pub fn panel(&self) -> Panel {
        let title = if self.unread > 0 { format!("Chat: {} new", self.unread) } else { "Chat".into() };
        Panel::new(title, self.lines.iter().rev().cloned().collect())
    }
}

impl Dashboard {
    pub(super) fn open_chat(&mut self) {
        self.chat.unread = 0;
        let mut panel = Panel { title: "Chat, newest first".into(), ..self.chat.panel() };
        if panel.lines.is_empty() {
            panel.lines.push(vec![Tone::Muted.of("Nothing has been said. `note` writes a line.")]);
            self.scene.keys.spell_all(&mut panel.lines);
        }
        self.mode = Reader::open(panel, false);
    }

    pub(super) fn unread_mark(&self) -> Option<Piece> {
        let key = self.key_for("chat").map(|key| format!("{key} ")).unwrap_or_default();
        (self.chat.unread > 0)
            .then(|| Tone::Chip(Seat::Watch).of(format!(" {key}{} unread ", self.chat.unread)))
    }
}
