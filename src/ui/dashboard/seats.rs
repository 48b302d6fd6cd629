//! Playing with others: whose seat this screen is, and who is being waited for.

use super::hosting::{Hosting, StartHosting};
use super::{Dashboard, Mode};
use crate::base::text::joined;
use crate::base::{Actor, Id, Seat, Viewer};
use crate::view::{Piece, Rich, Tone};
use std::time::{Duration, Instant};

/// An answer this soon after someone else has changed the question was meant for the one before.
const REACTION_TIME: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Company {
    pub start_hosting: Option<StartHosting>,
    pub hosting: Option<Hosting>,
    /// The empty seat that the host is playing for now.
    pub standing_in: Option<Seat>,
    pub guests: Vec<Seat>,
    /// The seats whose players were here, and are gone.
    pub dropped: Vec<Seat>,
    question_swapped: Option<Instant>,
    /// What the host was last warned of, and when.
    pub warned: Option<(Instant, &'static str)>,
    was_awaited: bool,
    bell: bool,
}

impl Dashboard {
    pub(super) fn is_among_seats(&self) -> bool {
        self.place.home.is_none() || self.company.hosting.is_some()
    }

    /// Until the game is hosted, whoever sits at the machine that holds it acts for the whole table.
    pub(super) fn actor(&self) -> Actor {
        if self.is_among_seats() || self.place.seat == Some(Seat::Watch) {
            Actor {
                seat: self.company.standing_in.or(self.place.seat),
                shared_screen: false,
                at_dashboard: true,
            }
        } else {
            Actor { seat: None, shared_screen: !self.viewer.knows(Seat::Imperial), at_dashboard: true }
        }
    }

    /// Takes note of who is connected. A stand-in gives way to the seat's own player.
    pub(super) fn meet(&mut self, guests: Vec<Seat>) {
        if self.company.standing_in.take_if(|seat| guests.contains(seat)).is_some() {
            self.viewer = self.place.seat.map_or(Viewer::PUBLIC, Viewer::Seat);
            self.mode = Mode::Idle;
        }
        self.company.guests = guests;
    }

    /// The open question, if it is this player's to answer.
    pub(super) fn own_question(&self) -> Option<Id> {
        self.scene
            .view
            .dialog
            .as_ref()
            .filter(|dialog| dialog.owner.is_none_or(|owner| self.actor().acts_for(owner)))
            .map(|dialog| dialog.id)
    }

    /// `before` is this player's question before another screen's entry changed the view.
    pub(super) fn note_question(&mut self, before: Option<Id>) {
        if before.is_some() && before != self.open_question() {
            self.company.question_swapped = Some(Instant::now());
        }
        let awaited =
            self.is_among_seats() && self.own_question().is_some() && self.place.seat != Some(Seat::Watch);
        self.company.bell |= awaited && !self.company.was_awaited;
        self.company.was_awaited = awaited;
    }

    /// True once, for an answer that comes too soon to have been meant for the question now open.
    pub(super) fn is_too_hasty(&mut self) -> bool {
        self.company.question_swapped.take().is_some_and(|since| since.elapsed() < REACTION_TIME)
    }

    #[cfg(test)]
    pub fn take_time(&mut self) {
        self.company.question_swapped = None;
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.company.bell)
    }

    /// Who is being waited for.
    pub(super) fn banner(&self) -> Option<Piece> {
        let owner = self.scene.view.dialog.as_ref().filter(|_| self.is_among_seats())?.owner?;
        let absent = !self.company.guests.contains(&owner) && self.company.hosting.is_some();
        let stand_in = self
            .key_for("host")
            .filter(|_| absent)
            .map(|key| format!(" Nobody sits there: {key} stands in."))
            .unwrap_or_default();
        Some(match self.own_question() {
            Some(_) => Tone::Key.of(" ▶ Your answer."),
            None => Tone::Warning.of(format!(" Waiting for the {owner} seat.{stand_in}")),
        })
    }

    pub(super) fn who_is_on(&self) -> Rich {
        let seats = self.company.guests.chunk_by(|a, b| a == b).map(|same| {
            if same.len() > 1 { format!("{} x{}", same[0], same.len()) } else { same[0].to_string() }
        });
        let names = self.company.hosting.iter().map(|_| "host".to_string()).chain(seats);
        let gone = self.company.dropped.iter().filter(|seat| Some(**seat) != self.actor().seat);
        let presence = match joined(gone.map(|seat| seat.title()), ", ") {
            _ if !self.is_among_seats() => return Rich::new(),
            gone if !gone.is_empty() => Tone::Bad.of(format!(" {gone} DISCONNECTED ")),
            _ => Tone::Good.of(format!(" On: {} ", joined(names, ", "))),
        };
        self.unread_mark().into_iter().chain([presence]).collect()
    }
}

impl Drop for Dashboard {
    fn drop(&mut self) {
        self.stop_hosting();
        self.session.lock().leave(self.ticket);
    }
}
