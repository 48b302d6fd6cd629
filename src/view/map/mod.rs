//! The board, as one seat may see it.

mod picture;
mod signs;

pub use picture::{Glyph, Overlay, Picture, Scale};
pub use signs::{Inks, TokenSign};

use super::{Rich, Tone};
use crate::base::text::capitalised;
use crate::base::{Id, Seat};
use crate::geometry::{Body, Edge, Grid, Ground, Patch, Sight, Square};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapView {
    pub title: String,
    pub grid: Grid,
    /// The parts that only this viewer knows of so far.
    pub unlaid: Vec<Square>,
    pub miniatures: Vec<Miniature>,
    /// Where figures would go, if a proposal were taken.
    pub proposed: Vec<Miniature>,
    pub tokens: Vec<Token>,
    pub areas: Vec<Area>,
    /// Those that are shut.
    pub doors: Vec<DoorView>,
    pub tiles: Vec<TileView>,
    /// The latest move.
    pub trail: Vec<Patch>,
    /// Where the action is.
    pub focus: Option<Patch>,
    /// What the acting figure has left to move with.
    pub status: Rich,
    /// What is unsure about the map.
    pub doubts: Vec<String>,
}

/// A figure or an object on its squares.
#[derive(Clone, Debug, PartialEq)]
pub struct Miniature {
    pub id: Id,
    pub label: Option<char>,
    pub title: String,
    /// An object has none.
    pub side: Option<Seat>,
    pub body: Body,
    pub blocks_sight: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub name: String,
    pub at: Patch,
    pub sign: TokenSign,
    pub tone: Tone,
}

/// A room, or a deployment zone, which has a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub name: String,
    pub at: Vec<Patch>,
    pub tone: Option<Tone>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DoorView {
    pub name: String,
    pub edges: Vec<Edge>,
    /// That of the object which it is, if it can be attacked.
    pub label: Option<char>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TileView {
    /// `Core 21A`, and `21A`.
    pub name: String,
    pub number: String,
    pub at: Vec<Patch>,
    pub turn: i32,
}

/// Asks for a square.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SquarePrompt {
    /// The figure that is to go there.
    pub figure: Option<Id>,
    /// The squares that are more than a name. One may have several, of which the first is the usual.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub base: Patch,
    /// What goes into the command.
    pub words: String,
    pub path: Vec<Square>,
    pub note: String,
    /// How its square is marked, if it is within reach.
    pub mark: Option<(char, Tone)>,
}

impl TileView {
    pub fn covers(&self, square: Square) -> bool {
        self.at.iter().any(|patch| patch.covers(square))
    }

    pub fn describe(&self) -> String {
        let corner = self.at.first().map(|patch| patch.at.to_string()).unwrap_or_default();
        format!(
            "{} {corner}{}",
            self.name,
            if self.turn == 0 { String::new() } else { format!(", {}°", self.turn) }
        )
    }
}

impl MapView {
    pub fn miniature(&self, id: Id) -> Option<&Miniature> {
        self.miniatures.iter().find(|miniature| miniature.id == id)
    }

    /// The one on top.
    pub fn miniature_on(&self, square: Square) -> Option<&Miniature> {
        self.miniatures.iter().filter(|own| own.body.base.covers(square)).max_by_key(|own| own.blocks_sight)
    }

    /// With one figure taken off, to try it somewhere else.
    pub fn sight_without(&self, moved: Option<Id>) -> Sight {
        let others = self.miniatures.iter().filter(|own| own.blocks_sight && Some(own.id) != moved);
        Sight::new(&self.grid, others.map(|own| own.body.base))
    }

    /// All that is on a square, and all that it is part of.
    pub fn describe(&self, square: Square) -> Vec<String> {
        let figures =
            self.miniatures.iter().filter(|own| own.body.base.covers(square)).map(|own| own.title.clone());
        let tokens =
            self.tokens.iter().filter(|token| token.at.covers(square)).map(|token| token.name.clone());
        let ground = match self.grid.ground(square) {
            Ground::Off => Some("off the map".into()),
            _ if self.unlaid.contains(&square) => Some("not laid yet".into()),
            Ground::Plain => None,
            ground => Some(format!("{ground} terrain")),
        };
        let doors =
            self.doors.iter().filter(|door| door.edges.iter().any(|edge| edge.squares().contains(&square)));
        let areas = self.areas.iter().filter(|area| area.at.iter().any(|patch| patch.covers(square)));
        let places =
            doors.map(|door| format!("at {}", door.name)).chain(areas.map(|area| capitalised(&area.name)));
        figures.chain(tokens).chain(ground).chain(places).collect()
    }
}
