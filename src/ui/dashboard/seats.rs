//! Playing with others: whose seat this screen is, hosting, and who is being waited for.

use super::entry::Entry;
use super::{Dashboard, Mode, Reader};
use crate::base::names::Keyword;
use crate::base::text::joined;
use crate::base::{Actor, Id, Seat, Viewer};
use crate::home::Home;
use crate::session::SharedSession;
use crate::view::{Choice, Panel, Piece, Rich, Tone, line};
use std::time::{Duration, Instant};

/// An answer this soon after someone else has changed the question was meant for the one before.
const REACTION_TIME: Duration = Duration::from_millis(600);

/// How long a host who has been warned has to say again that they are leaving.
const SECOND_THOUGHTS: Duration = Duration::from_secs(10);

/// Starts a server for the session, open to the network or not. The caller supplies it, so that the
/// dashboard need not know what serves it.
pub type StartHosting = fn(&SharedSession, &Home, bool) -> Result<Hosting, String>;

/// A running server, which stops when this is dropped.
pub struct Hosting {
    _server: Box<dyn Send>,
    invitations: Vec<String>,
}

impl Hosting {
    pub fn new(server: impl Send + 'static, invitations: Vec<String>) -> Hosting {
        Hosting { _server: Box::new(server), invitations }
    }
}

#[derive(Default)]
pub struct Company {
    pub start_hosting: Option<StartHosting>,
    hosting: Option<Hosting>,
    /// The empty seat that the host is playing for now.
    standing_in: Option<Seat>,
    pub guests: Vec<Seat>,
    question_swapped: Option<Instant>,
    warned_of_guests: Option<Instant>,
    was_awaited: bool,
    bell: bool,
}

impl Dashboard {
    pub fn allow_hosting(&mut self, start: Option<StartHosting>) {
        self.company.start_hosting = start;
    }

    fn is_among_seats(&self) -> bool {
        self.place.home.is_none() || self.company.hosting.is_some()
    }

    /// Until the game is hosted, whoever sits at the machine that holds it acts for the whole table.
    pub(super) fn actor(&self) -> Actor {
        if self.is_among_seats() || self.place.seat == Some(Seat::Watch) {
            Actor { seat: self.company.standing_in.or(self.place.seat), shared_screen: false }
        } else {
            Actor { seat: None, shared_screen: !self.viewer.knows(Seat::Imperial) }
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
        self.board
            .dialog
            .as_ref()
            .filter(|dialog| dialog.owner.is_none_or(|owner| self.actor().acts_for(owner)))
            .map(|dialog| dialog.id)
    }

    /// `before` is this player's question before another screen's entry changed the board.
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

    /// True the first time that a host asks to leave while others are connected.
    pub(super) fn warns_of_guests(&mut self) -> bool {
        let insists = self.company.warned_of_guests.take().is_some_and(|at| at.elapsed() < SECOND_THOUGHTS);
        let warns = !insists && self.company.hosting.is_some() && !self.company.guests.is_empty();
        if warns {
            self.company.warned_of_guests = Some(Instant::now());
            self.notice = Some(
                Tone::Warning
                    .of("That disconnects the other players. Do it again to leave; the game is saved."),
            );
        }
        warns
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.company.bell)
    }

    /// Who is being waited for.
    pub(super) fn banner(&self) -> Option<Piece> {
        let owner = self.board.dialog.as_ref().filter(|_| self.is_among_seats())?.owner?;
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
        self.is_among_seats()
            .then(|| Tone::Good.of(format!(" On: {} ", joined(names, ", "))))
            .into_iter()
            .collect()
    }

    pub(super) fn hosting_menu(&mut self) {
        if self.company.start_hosting.is_none() {
            return self.notice = Some(Tone::Muted.of("Only the machine that holds the game can host it."));
        }
        let sides = self.session.lock().view(self.viewer).sides();
        let mut choices = Vec::new();
        if self.company.hosting.is_none() {
            choices.extend(
                sides.map(|side| Choice::new(format!("keep {side}"), format!("host, and play {side} here"))),
            );
        } else {
            choices.extend([Choice::new("show", "show how to join"), Choice::new("stop", "stop hosting")]);
            let free = sides.into_iter().filter(|side| {
                Some(*side) != self.actor().seat
                    && (Some(*side) == self.place.seat || !self.company.guests.contains(side))
            });
            choices.extend(free.map(|side| {
                Choice::new(
                    format!("sit {side}"),
                    format!(
                        "{} {side}",
                        if Some(side) == self.place.seat { "go back to" } else { "stand in for" }
                    ),
                )
            }));
            choices.push(Choice::new("share", "show how to join this screen's seat"));
        }
        self.mode = Mode::Entry(Box::new(Entry::menu("host", "what?", choices)));
    }

    /// Carries out a choice from one of the screen's own menus. Returns false for a command of the game.
    pub(super) fn run_locally(&mut self, words: &[String]) -> bool {
        let seat = |word: &str| Seat::parse(word, "seat").ok();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["secrets", side] => {
                self.viewer = seat(side).filter(|side| self.may_see(*side)).map_or(self.viewer, Viewer::Seat)
            }
            ["host", "keep", side] => {
                let choices = [
                    ("here", "this machine and tunnels only"),
                    ("open", "anyone on the network who has a passphrase"),
                ];
                let choices = choices.map(|(reach, label)| Choice::new(format!("{reach} {side}"), label));
                self.mode = Mode::Entry(Box::new(Entry::menu("host", "who can reach it?", choices.into())));
            }
            ["host", reach @ ("here" | "open"), side] => self.start_hosting(seat(side), reach == "open"),
            ["export", scope, secrets] => self.export(scope == "mission", secrets == "secret"),
            ["host", which @ ("show" | "share")] => self.show_invitations(which == "share"),
            ["host", "stop"] => {
                self.stop_hosting();
                self.notice =
                    Some(Tone::Info.of("Hosting has stopped. This screen plays for the whole table again."));
            }
            ["host", "sit", side] => {
                self.company.standing_in = seat(side).filter(|side| Some(*side) != self.place.seat);
                self.viewer = self.actor().seat.map_or(Viewer::PUBLIC, Viewer::Seat);
            }
            _ => return false,
        }
        true
    }

    fn start_hosting(&mut self, seat: Option<Seat>, open: bool) {
        let (Some(start), Some(home), Some(seat)) = (self.company.start_hosting, &self.place.home, seat)
        else {
            return;
        };
        match start(&self.session, home, open) {
            Ok(hosting) => {
                self.session.lock().set_hosted(true);
                (self.company.hosting, self.place.seat, self.viewer) =
                    (Some(hosting), Some(seat), Viewer::Seat(seat));
                self.show_invitations(false);
            }
            Err(problem) => self.notice = Some(Tone::Bad.of(problem)),
        }
    }

    pub(super) fn stop_hosting(&mut self) {
        if self.company.hosting.take().is_some() {
            self.session.lock().set_hosted(false);
            self.company.standing_in = None;
        }
    }

    /// Others copy from this screen, so it shows neither the game nor, unless asked, its own seat's passphrase.
    fn show_invitations(&mut self, with_own_seat: bool) {
        let own = self.place.seat.filter(|_| !with_own_seat).map(|seat| format!(" {seat}@"));
        let lines = self.company.hosting.iter().flat_map(|hosting| &hosting.invitations);
        let lines = lines.filter(|text| own.as_ref().is_none_or(|own| !text.contains(own))).map(line);
        let panel = Panel::new("Hosting: give each player the line for their seat", lines.collect());
        self.mode = Mode::Reader(Reader { panel, hides_panes: true, ..Reader::default() });
    }
}

impl Drop for Dashboard {
    fn drop(&mut self) {
        self.stop_hosting();
        self.session.lock().presence.leave(self.ticket);
    }
}
