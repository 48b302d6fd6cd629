//! The optional board: where everything stands, and the rules that follow from that.
//!
//! The other rules ask their questions about position of a [`Survey`], and of nothing else.

mod amendments;
mod arrivals;
mod doors;
mod fares;
mod movement;
mod notice;
mod placing;
mod survey;
mod targets;
mod tokens;

pub use amendments::Amendment;
pub use fares::Fare;
pub use movement::{Leeway, Stride, Travel, Way};
pub use notice::Notice;
pub use placing::Placing;
pub use survey::Survey;
pub use targets::Aim;

use super::Field;
use crate::assault::Context;
use crate::base::tracked::tracked;
use crate::base::{Id, Reason, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::cards::PlayMode;
use crate::content::maps::{Colour, Map, Spot, SpotKind};
use crate::geometry::{Grid, Ground, Patch, Square};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

tracked! {
    pub struct Board / BoardChange {
        pub is_on: bool,
        /// A copy, with the table's corrections.
        pub map: Arc<Map>,
        /// What lies on it now, each token by itself.
        pub spots: BTreeMap<i32, Spot>,
        /// The names of the parts that are not laid yet.
        pub hidden: BTreeSet<String>,
        /// The script's events that it has taken account of.
        pub heard: BTreeSet<String>,
        /// As indices into the map's doors.
        pub open_doors: BTreeSet<usize>,
        /// The tokens that figures have taken, and the key of the one that an object is.
        pub lifted: Vec<(Id, Spot)>,
        pub object_spots: BTreeMap<Id, i32>,
        pub zones: BTreeMap<Seat, Colour>,
        pub bases: BTreeMap<Id, Patch>,
        /// The door that an object is, by its index.
        pub door_objects: BTreeMap<Id, i32>,
        /// The places among which a figure that waits to be placed may arrive. With none, the map does not say.
        pub arrivals: BTreeMap<Id, Vec<Square>>,
        /// The figures that the table plays without a square.
        pub left_off: BTreeSet<Id>,
        /// Movement points in hand, in this activation.
        pub points: BTreeMap<Id, i32>,
        /// MAS-3.
        pub halted: BTreeSet<Id>,
        pub leeway: Vec<Leeway>,
        /// The latest move.
        pub trail: Vec<Patch>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoardAction {
    Place(Vec<Id>, Placing),
    /// With `strain`, a hero takes strain wherever that saves a move action.
    Move {
        figure: Id,
        to: Patch,
        strain: bool,
    },
    Amend(Amendment),
}

/// The map with this id, or a refusal that says how to supply one.
pub fn find_map(id: &str, library: &Library) -> Ruling<Map> {
    library.map(id).ok_or_else(|| {
        let fix =
            format!("Play it without the board, or put a map with the id \"{id}\" in your data folder.");
        Refusal::Input(format!("Holotable has no map of this mission. {fix}").into())
    })
}

pub fn agree_to_switch(sides: [Seat; 2], cx: &mut Context) {
    sides.into_iter().for_each(|side| cx.needs_consent(side, "switches the board on or off"));
}

impl Board {
    /// As it is set up for a mission.
    pub fn new(map: Map, mission: &str) -> Board {
        let is_laid =
            |spot: &&Spot| spot.after.is_empty() && spot.only_in.as_ref().is_none_or(|only| only == mission);
        Board {
            is_on: true,
            spots: (0..).zip(map.spots.iter().filter(is_laid).flat_map(Spot::singles)).collect(),
            hidden: map.hidden.iter().map(|part| part.name.clone()).collect(),
            map: map.into(),
            ..Board::default()
        }
    }

    pub fn hidden_squares(&self) -> Vec<Square> {
        if self.hidden.is_empty() {
            Vec::new()
        } else {
            self.map.squares_hidden(|part| self.hidden.contains(part))
        }
    }

    /// With the parts that are not laid yet.
    pub fn whole_grid(&self) -> Grid {
        let mut grid = self.map.grid(|door| self.open_doors.contains(&door));
        for spot in self.spots.values() {
            match spot.kind {
                SpotKind::Shield => grid.shields.extend(spot.squares()),
                // TER-5.
                SpotKind::Rubble => {
                    for square in spot.squares() {
                        grid.set_ground(square, grid.ground(square).max(Ground::Difficult));
                    }
                }
                _ => {}
            }
        }
        grid
    }

    pub fn grid(&self) -> Grid {
        let mut grid = self.whole_grid();
        self.hidden_squares().into_iter().for_each(|square| grid.set_ground(square, Ground::Off));
        grid
    }
}

impl Field {
    pub fn require_board(&self) -> Ruling {
        if self.board.is_on {
            return Ok(());
        }
        Refusal::input(Reason::from("This game has no board. Switch it on with ").command("board", "."))
    }

    pub(super) fn apply_board_action(&mut self, action: BoardAction, cx: &mut Context) -> Ruling {
        self.require_board()?;
        match action {
            BoardAction::Place(figures, placing) => self.place_figures(&figures, placing, cx),
            BoardAction::Move { figure, to, strain } => self.move_figure(figure, to, strain, cx),
            BoardAction::Amend(amendment) => self.amend(amendment, cx),
        }
    }

    /// Positions are not kept while it is off, but the map's corrections are.
    pub fn switch_board(&mut self, board: Option<Board>, cx: &mut Context) -> Ruling {
        let is_on = board.is_some();
        if is_on == self.board.is_on {
            return Refusal::input(format!("The board is already {}.", if is_on { "on" } else { "off" }));
        }
        self.require_no_attack(cx)?;

        let kept = self.board.map.clone();
        self.board = board.unwrap_or_default();
        if !kept.rows.is_empty() {
            self.board.map = kept;
        }
        cx.emit(Notice::Switched(is_on));
        for doubt in self.board.map.doubts.iter().filter(|_| is_on).cloned().map(Notice::Doubt) {
            // In a campaign it may name an event.
            if self.mode == PlayMode::Campaign { cx.whisper(Seat::Imperial, doubt) } else { cx.emit(doubt) }
        }
        Ok(())
    }

    /// Drops the moves of figures that have left, and finds the doors that have become objects.
    pub fn tidy_board(&mut self) {
        self.board
            .leeway
            .retain(|leeway| self.figures.get(&leeway.figure).is_some_and(super::Figure::is_on_map));
        self.tie_door_objects();
    }

    /// Not before something new begins, since an ability or a script may yet ask where a figure fell.
    pub(super) fn forget_the_fallen(&mut self) {
        let board = &self.board;
        let known = board
            .bases
            .keys()
            .chain(board.door_objects.keys())
            .chain(board.arrivals.keys())
            .chain(&board.left_off);
        let is_gone = |id: &Id| self.figures.get(id).is_none_or(|figure| !self.can_act(figure));
        known.copied().filter(is_gone).collect::<Vec<Id>>().into_iter().for_each(|id| self.lift_figure(id));
    }

    /// It then waits to be placed.
    pub(super) fn lift_figure(&mut self, id: Id) {
        self.board.bases.remove(&id);
        self.board.door_objects.remove(&id);
        self.board.arrivals.remove(&id);
        self.board.left_off.remove(&id);
    }
}
