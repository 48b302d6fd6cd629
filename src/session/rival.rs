//! When the side that Holotable plays takes its steps. Each is an entry like any other.

use super::clock::Moment;
use super::{History, JournalEntry, SaveError, Session};
use crate::assault::field::rival::Lookups;
use crate::base::{Id, Seat, Viewer};
use crate::content::Library;
use crate::game::{Game, Taken};
use std::time::{Duration, Instant};

/// The id of the dialog that stands for its turn.
pub const RIVALS_TURN: Id = Id(u32::MAX);
/// How long each step stays on a board before the next.
const PACE: Duration = Duration::from_millis(900);
/// More than this in a row means that a mission or a card has set it going in circles.
const MOST_STEPS_IN_A_ROW: usize = 1500;

/// Why it has a step, and has not taken it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holdup {
    /// The players are looking at the one before.
    Pause,
    /// It would pass over an offer of theirs.
    Offer,
}

#[derive(Default)]
pub(super) struct Pacing {
    lookups: Lookups,
    /// A screen is watching, so steps are spread out.
    is_watched: bool,
    /// The version of the game at which it last found nothing that it could do yet.
    thought_at: u64,
    next_step: Option<Instant>,
    /// The players have let one step go ahead of their offer, or the rest of the turn go by without pauses.
    is_released: bool,
    is_hurried: bool,
    /// The offers that the players had before them as they made their latest entry, and have so passed over.
    seen: Vec<String>,
}

/// The offers that are open to the players.
fn offers_in(game: &Game, players: Seat) -> Vec<String> {
    let view = game.present().game_view(Viewer::Seat(players));
    view.offers.now.into_iter().map(|offer| offer.template).collect()
}

impl History {
    pub fn rivals_side(&self) -> Option<Seat> {
        self.game.rival().map(|rival| rival.side)
    }

    fn rivals_step(&self, moment: &Moment, library: &Library, lookups: &Lookups) -> Option<Taken> {
        let in_a_row = self.done.iter().rev().take_while(|group| group.follows).count();
        let rival = self.game.rival().filter(|_| in_a_row < MOST_STEPS_IN_A_ROW)?;
        self.game.step_of(rival.player(), self.occasion(moment, library), lookups)
    }

    /// The entry of its next step, for a game that nobody watches.
    #[cfg(test)]
    pub fn rivals_entry(&self, library: &Library, lookups: &Lookups) -> Option<JournalEntry> {
        let moment = Moment::default();
        Some(self.entry_of(self.rivals_step(&moment, library, lookups)?, &moment))
    }

    fn entry_of(&self, taken: Taken, moment: &Moment) -> JournalEntry {
        let (entry, _) =
            self.record(&taken.game, taken.report, taken.line.as_deref(), self.rivals_side(), moment, false);
        JournalEntry { follows: true, ..entry }
    }
}

impl Session {
    pub fn watch_the_rival(&mut self) {
        self.pacing.is_watched = true;
    }

    /// How soon it takes its next step by itself.
    pub fn rivals_pause(&self) -> Option<Duration> {
        self.pacing
            .next_step
            .filter(|_| self.history.holdup == Some(Holdup::Pause))
            .map(|at| at.saturating_duration_since(Instant::now()))
    }

    /// What Enter does while it is held up.
    pub(super) fn urge_the_rival(&mut self) -> Result<(), SaveError> {
        self.pacing.is_hurried |= self.history.holdup == Some(Holdup::Pause);
        self.pacing.is_released = self.history.holdup == Some(Holdup::Offer);
        self.pacing.thought_at = if self.history.holdup.is_some() { 0 } else { self.pacing.thought_at };
        self.let_the_rival_play()
    }

    pub(super) fn offers_beside_the_rival(&self) -> Vec<String> {
        let players = self.history.rivals_side().filter(|_| self.pacing.is_watched).map(Seat::opponent);
        players.map(|players| offers_in(&self.history.game, players)).unwrap_or_default()
    }

    /// The players' own entry is left in sight for a moment too.
    pub(super) fn hand_over_to_the_rival(&mut self, seen: Vec<String>) -> Result<(), SaveError> {
        (self.pacing.next_step, self.pacing.is_hurried) = (Some(Instant::now() + PACE / 2), false);
        self.pacing.seen = seen;
        self.let_the_rival_play()
    }

    /// Takes the steps that are due by now.
    pub fn let_the_rival_play(&mut self) -> Result<(), SaveError> {
        let Some(players) = self.history.rivals_side().map(Seat::opponent) else { return Ok(()) };
        if self.pacing.thought_at == self.history.length()
            && self.rivals_pause().is_none_or(|pause| !pause.is_zero())
        {
            return Ok(());
        }
        let before = self.history.holdup.take();
        while let Some(taken) = self.history.rivals_step(&self.moment(), &self.library, &self.pacing.lookups)
        {
            self.history.holdup = self.holdup_before(&taken, players);
            if self.history.holdup.is_some() {
                break;
            }
            let is_shown = taken.step.is_shown;
            // After a failed write it waits to be asked again.
            self.pacing.thought_at = self.history.length();
            self.append(self.history.entry_of(taken, &self.moment()))?;
            self.pacing.is_released = false;
            self.pacing.next_step =
                if is_shown { Some(Instant::now() + PACE) } else { self.pacing.next_step };
        }
        self.pacing.thought_at = self.history.length();
        if self.history.holdup != before {
            self.presence.wake_all();
        }
        Ok(())
    }

    fn holdup_before(&mut self, taken: &Taken, players: Seat) -> Option<Holdup> {
        let (pacing, game) = (&mut self.pacing, &self.history.game);
        if !pacing.is_watched {
            return None;
        }
        // In an attack, the defender has had its own moment.
        let open = if game.standing().is_in_sequence() { Vec::new() } else { offers_in(game, players) };
        pacing.seen.retain(|offer| open.contains(offer));
        let mut unseen = open.iter().filter(|offer| !pacing.seen.contains(offer)).peekable();
        let left = if unseen.peek().is_some() { offers_in(&taken.game, players) } else { Vec::new() };
        let is_early = taken.step.is_shown
            && game.field().is_some_and(|field| field.board.is_on)
            && pacing.next_step.is_some_and(|at| Instant::now() < at);
        match pacing.is_released {
            false if unseen.any(|offer| !left.contains(offer)) => Some(Holdup::Offer),
            false if is_early && !pacing.is_hurried => Some(Holdup::Pause),
            _ => None,
        }
    }
}
