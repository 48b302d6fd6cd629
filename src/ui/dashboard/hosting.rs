//! Hosting the game in play: its menu, its invitations, and starting and stopping the server.

use super::draft::CommandDraft;
use super::{Dashboard, Mode, Reader};
use crate::base::names::Keyword;
use crate::base::{Seat, Viewer};
use crate::home::Home;
use crate::session::SharedSession;
use crate::view::{Choice, Panel, Tone, line};
use std::time::{Duration, Instant};

/// How long a host who has been warned has to say again that they are leaving.
pub const SECOND_THOUGHTS: Duration = Duration::from_secs(10);
pub const FREEZES_GUESTS: &str =
    "Ctrl-Z freezes the other players until you resume. Press it again to do that.";
const DISCONNECTS_GUESTS: &str =
    "That disconnects the other players. Do it again to leave; the game is saved.";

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

impl Dashboard {
    pub fn allow_hosting(&mut self, start: Option<StartHosting>) {
        self.company.start_hosting = start;
    }

    /// True the first time that a host asks to leave while others are connected.
    pub(super) fn warns_of_guests(&mut self) -> bool {
        !self.company.guests.is_empty() && self.warns_host(DISCONNECTS_GUESTS)
    }

    pub fn may_suspend(&mut self, has_shell: bool) -> bool {
        if self.warns_host(FREEZES_GUESTS) {
            return false;
        }
        self.notice = (!has_shell)
            .then(|| Tone::Muted.of("Ctrl-Z does nothing here: there is no shell to go back to."));
        has_shell
    }

    /// Shows a host the warning, unless they have just had it.
    fn warns_host(&mut self, warning: &'static str) -> bool {
        let insists = self
            .company
            .warned
            .take()
            .is_some_and(|(at, given)| given == warning && at.elapsed() < SECOND_THOUGHTS);
        let warns = !insists && self.company.hosting.is_some();
        if warns {
            self.company.warned = Some((Instant::now(), warning));
            self.notice = Some(Tone::Warning.of(warning));
        }
        warns
    }

    pub(super) fn hosting_menu(&mut self) {
        if self.company.start_hosting.is_none() {
            self.notice = Some(Tone::Muted.of("Only the machine that holds the game can host it."));
            return;
        }
        let sides = self.session.lock().view(self.viewer).open_sides();
        let mut choices = Vec::new();
        if self.company.hosting.is_none() {
            choices.extend(
                sides
                    .iter()
                    .map(|side| Choice::new(format!("keep {side}"), format!("host, and play {side} here"))),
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
        self.mode = Mode::Draft(Box::new(CommandDraft::menu("host", "what?", choices)));
    }

    /// Carries out a choice from the hosting menu. Returns false if it is none.
    pub(super) fn choose_hosting(&mut self, choice: &[&str]) -> bool {
        let seat = |word: &str| Seat::parse(word, "seat").ok();
        match *choice {
            ["keep", side] => {
                let choices = [
                    ("here", "this machine and tunnels only"),
                    ("open", "anyone on the network who has a passphrase"),
                ];
                let choices = choices.map(|(reach, label)| Choice::new(format!("{reach} {side}"), label));
                self.mode =
                    Mode::Draft(Box::new(CommandDraft::menu("host", "who can reach it?", choices.into())));
            }
            [reach @ ("here" | "open"), side] => self.start_hosting(seat(side), reach == "open"),
            [which @ ("show" | "share")] => self.show_invitations(which == "share"),
            ["stop"] => {
                self.stop_hosting();
                self.notice =
                    Some(Tone::Info.of("Hosting has stopped. This screen plays for the whole table again."));
            }
            ["sit", side] => {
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
        let mut panel = Panel::new("Hosting: give each player the line for their seat", lines.collect());
        self.scene.keys.spell_all(&mut panel.lines);
        self.mode = Mode::Reader(Reader { panel, hides_panes: true, ..Reader::default() });
    }
}
