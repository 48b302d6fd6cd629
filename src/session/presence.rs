//! The screens that are looking at a session.

use crate::base::Seat;
use crate::geometry::Square;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Asks a screen's loop to refresh and draw it. It may be called from any thread, and never blocks.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

#[derive(Default)]
pub struct Presence {
    /// Each screen's waker, and its seat if it is a guest's.
    screens: BTreeMap<Ticket, (Option<Waker>, Option<Seat>)>,
    issued: u64,
    /// Each seat that a guest has played since hosting began.
    taken: BTreeSet<Seat>,
    pub pointing: Option<Pointing>,
}

/// A finger on the map. It is no part of the game, and is not saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pointing {
    /// Tells it from an earlier one at the same square.
    number: u64,
    /// `None` at a screen that the whole table sees.
    pub seat: Option<Seat>,
    pub square: Square,
}

impl Presence {
    pub fn join(&mut self, waker: Option<Waker>, guest: Option<Seat>) -> Ticket {
        self.issued += 1;
        self.taken.extend(guest.filter(|seat| *seat != Seat::Watch));
        self.screens.insert(Ticket(self.issued), (waker, guest));
        self.wake_all();
        Ticket(self.issued)
    }

    pub(super) fn leave(&mut self, ticket: Ticket) {
        self.screens.remove(&ticket);
        self.wake_all();
    }

    /// The seat of each guest, in order of seats.
    pub fn guests(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.screens.values().filter_map(|(_, guest)| *guest).collect();
        seats.sort();
        seats
    }

    /// The seats whose guests have all gone.
    pub fn dropped(&self) -> Vec<Seat> {
        let guests = self.guests();
        self.taken.iter().copied().filter(|seat| !guests.contains(seat)).collect()
    }

    pub fn point(&mut self, seat: Option<Seat>, square: Square) {
        self.issued += 1;
        self.pointing = Some(Pointing { number: self.issued, seat, square });
        self.wake_all();
    }

    pub(super) fn forget_guests(&mut self) {
        self.taken.clear();
    }

    pub(super) fn wake_all(&self) {
        self.screens.values().filter_map(|(waker, _)| waker.as_ref()).for_each(|waker| waker());
    }
}
