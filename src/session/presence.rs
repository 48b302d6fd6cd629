//! The screens that are looking at a session.

use crate::base::Seat;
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

    pub(super) fn forget_guests(&mut self) {
        self.taken.clear();
    }

    pub(super) fn wake_all(&self) {
        self.screens.values().filter_map(|(waker, _)| waker.as_ref()).for_each(|waker| waker());
    }
}
