//! What one seat may see of a game, in terms that no longer depend on which game it is.
//!
//! Each `present` module builds these values and the panes draw them. A secret is never in them to begin with.

mod blank;
mod census;
pub mod chart;
mod dialog;
mod face;
mod forecast;
pub mod map;
mod offer;
mod present;
mod rich;
mod row;

pub use blank::{BlankPrompt, Choice, Input, Known};
pub use census::{Census, Gauge};
pub use dialog::{Dialog, Fight, Offer, OfferKey};
pub use face::{Face, Lettering};
pub use forecast::{Forecast, Gain, Outlook, percent};
pub use offer::{AbilityOffer, AbilityOffers};
pub use present::{Json, Log, Present, Wording, fields};
pub use rich::{Paint, Piece, Rich, Tone, heading, line, meter, pips, plain};
pub use row::{Readiness, Row, Tag};

use crate::base::Seat;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameView {
    pub title: String,
    /// The campaign that it is a mission of, if any.
    pub series: String,
    /// The objective, which stays in sight when the panels have no room.
    pub goal: String,
    pub tracker: Tracker,
    pub rows_title: &'static str,
    /// What this game calls a row's `strain`.
    pub strain_name: &'static str,
    pub rows: Vec<Row>,
    /// A few words beside the name of each side.
    pub side_notes: Vec<(Seat, String)>,
    /// Shown in place of the rows, where a game has none just now.
    pub page: Vec<Rich>,
    /// The line of the page to keep in sight.
    pub page_focus: usize,
    /// If the game is played on a board.
    pub map: Option<map::MapView>,
    /// There is none, but its map may be wanted, to set the physical one up.
    pub wants_map: bool,
    pub panels: Vec<Panel>,
    pub dialog: Option<Dialog>,
    pub offers: AbilityOffers,
    /// The cards that the viewer holds, and could play in an attack.
    pub hand: Vec<String>,
    /// The commands that apply just now, for the bottom bar, the likeliest first.
    pub hints: Vec<&'static str>,
    /// The keeper's command that the bar offers while something is being read aloud.
    pub after_reading: Option<&'static str>,
    /// The commands of an ordinary turn, which the help lists first.
    pub everyday: &'static [&'static str],
    /// The seats that have secrets in this game.
    pub keepers: Vec<Seat>,
    /// The side that Holotable plays, whose secrets nobody may ask for.
    pub rival: Option<Seat>,
    /// Its attacks are entered face by face, which takes room.
    pub shows_faces: bool,
    /// The game or mission has ended.
    pub is_over: bool,
    /// Its result can be exported as a slip.
    pub has_slip: bool,
    /// An entry of several steps, such as an attack, is under way.
    pub is_in_sequence: bool,
}

impl GameView {
    /// The attack under way.
    pub fn fight(&self) -> Option<&Fight> {
        self.dialog.as_ref()?.fight.as_ref()
    }

    /// The commands whose conditions hold.
    pub fn hints_among(hints: impl IntoIterator<Item = (bool, &'static str)>) -> Vec<&'static str> {
        hints.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracker {
    /// 0 outside the rounds of a game.
    pub round: i32,
    pub limit: Option<i32>,
    /// The phase, and whose turn it is.
    pub status: Rich,
    /// Who is still to act.
    pub ready: Rich,
    /// The threat, or both sides' scores, in a few words.
    pub score: Rich,
    /// What `status` and `ready` say, to be drawn as a picture. `None` outside the phases of a round.
    pub play: Option<Play>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub phases: &'static [&'static str],
    /// An index into `phases`.
    pub phase: usize,
    /// The side that is acting, or is next to.
    pub turn: Option<Seat>,
    /// How many activations are over, and how many are left to that side and to the other.
    pub done: i32,
    pub left: [i32; 2],
    /// Whose turn it is, in words.
    pub now: Rich,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Rich>,
    /// In a short box, the panels after it give way before it is cut.
    pub is_vital: bool,
}

impl Panel {
    pub fn new(title: impl Into<String>, lines: Vec<Rich>) -> Panel {
        Panel { title: title.into(), lines, is_vital: false }
    }
}
