//! The map of a mission, square by square. `docs/writing-maps.md` is its manual.
//!
//! Saves hold copies of these values, so they grow as `docs/saves.md` says.

use crate::base::text::slug;
use crate::base::tracked::tracked_whole;
use crate::base::{keywords, record};
use crate::geometry::{Control, Edge, Grid, Ground, Line, Patch, Square};

/// How `rows` draws each kind of square.
pub const SIGNS: [(char, Ground); 5] = [
    ('-', Ground::Off),
    ('.', Ground::Plain),
    ('~', Ground::Difficult),
    (':', Ground::Impassable),
    ('#', Ground::Blocking),
];

record! {
    pub struct Map {
        /// That of its campaign mission, or the name of a skirmish map as an id.
        pub id: String,
        pub name: String,
        pub rows: Vec<String>,
        /// Only those between two squares of the map. Its outline needs none.
        pub walls: Vec<Edge>,
        pub blocking: Vec<Edge>,
        pub impassable: Vec<Edge>,
        pub doors: Vec<MapDoor>,
        pub tiles: Vec<Tile>,
        /// The parts that are not laid at the start.
        pub hidden: Vec<HiddenPart>,
        pub spots: Vec<Spot>,
        /// Where the initial groups stand.
        pub groups: Vec<Start>,
        /// What the Imperial player should check in the book.
        pub doubts: Vec<String>,
    }
}

record! {
    pub struct MapDoor {
        pub name: String,
        pub edges: Vec<Edge>,
        /// The id of the script's door, if that is not its name as an id.
        pub script: Option<String>,
    }
}

record! {
    pub struct Tile {
        /// Its box, number and side.
        pub tile: String,
        pub at: Vec<Patch>,
        /// In degrees, clockwise.
        pub turn: i32,
        pub interior: bool,
        /// The name of the part that it belongs to.
        pub part: String,
    }
}

record! {
    pub struct HiddenPart {
        pub name: String,
        /// The events that lay it. A door that opens on it does too, and so does a figure that a script puts there.
        pub after: Vec<String>,
    }
}

keywords! {
    pub enum SpotKind {
        Token = "token",
        Terminal = "terminal",
        Crate = "crate",
        Entrance = "entrance",
        Point = "deployment point",
        // Where a script puts something. It is not drawn.
        Mark = "mark",
        Room = "room",
        Zone = "zone",
        Rubble = "rubble",
        Shield = "shield",
    }
}

keywords! {
    pub enum Colour {
        Gray = "gray",
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
    }
}

record! {
    /// Something with a name and a place. A room or a zone is all of its squares; any other is one to each patch.
    pub struct Spot {
        pub name: String,
        pub kind: SpotKind,
        pub colour: Colour,
        pub at: Vec<Patch>,
        /// Other names that it answers to, such as that of a token which figures carry.
        pub called: Vec<String>,
        /// It is on the map only once one of these events has happened, and no longer after one of those.
        pub after: Vec<String>,
        pub until: Vec<String>,
        /// Only the Imperial player sees it.
        pub secret: bool,
        /// The one skirmish mission that has it.
        pub only_in: Option<String>,
    }
}

tracked_whole!(Spot);

record! {
    pub struct Start {
        pub card: String,
        /// One for each figure. A large one covers its square, unless its whole base is given.
        pub at: Vec<Patch>,
    }
}

pub fn squares_of(patches: &[Patch]) -> Vec<Square> {
    patches.iter().copied().flat_map(Patch::squares).collect()
}

impl SpotKind {
    /// Whether it lies on a square, as a thing that can be moved.
    pub fn is_drawn(self) -> bool {
        !matches!(self, SpotKind::Mark | SpotKind::Room | SpotKind::Zone)
    }

    /// Whether a figure can take it, or it can be destroyed.
    pub fn is_a_token(self) -> bool {
        matches!(self, SpotKind::Token | SpotKind::Terminal | SpotKind::Crate)
    }

    pub fn control(self) -> Control {
        if matches!(self, SpotKind::Room | SpotKind::Zone) { Control::Inside } else { Control::OnOrBeside }
    }
}

impl Spot {
    /// Its name, another that it is called, or its kind; each with or without its colour in front.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = slug(name);
        let plain = name.strip_prefix(&format!("{}-", self.colour)).unwrap_or(&name);
        let own = [&self.name, &self.kind.to_string()]
            .into_iter()
            .chain(&self.called)
            .map(|own| slug(own))
            .collect::<Vec<String>>();
        own.iter().any(|own| *own == name || own == plain)
    }

    pub fn squares(&self) -> Vec<Square> {
        squares_of(&self.at)
    }

    /// Each token by itself.
    pub fn singles(&self) -> Vec<Spot> {
        match self.kind.control() {
            Control::Inside => vec![self.clone()],
            Control::OnOrBeside => self.at.iter().map(|at| Spot { at: vec![*at], ..self.clone() }).collect(),
        }
    }

    pub fn is_secret(&self) -> bool {
        self.secret || matches!(self.kind, SpotKind::Point | SpotKind::Mark)
    }
}

impl MapDoor {
    pub fn answers_to(&self, name: &str) -> bool {
        let name = slug(name);
        name == "door" || name == slug(&self.name) || Some(name) == self.script
    }

    /// The four squares round it, as a patch.
    pub fn place(&self) -> String {
        let squares = self.squares();
        crate::base::text::joined(squares.iter().min().into_iter().chain(squares.iter().max()), ":")
    }

    pub fn script_id(&self) -> String {
        self.script.clone().unwrap_or_else(|| slug(&self.name))
    }

    /// The only ones that are adjacent to it (DOR-2).
    pub fn squares(&self) -> Vec<Square> {
        self.edges.iter().flat_map(|edge| edge.squares()).collect()
    }
}

impl Map {
    /// All of it, with the doors that `is_open` picks by their index left out.
    pub fn grid(&self, is_open: impl Fn(usize) -> bool) -> Grid {
        let mut grid = Grid::new(self.rows.iter().map(String::len).max().unwrap_or(0), self.rows.len());
        for (row, y) in self.rows.iter().zip(0..) {
            for (sign, x) in row.chars().zip(0..) {
                let ground =
                    SIGNS.iter().find(|(own, _)| *own == sign).map_or(Ground::Off, |(_, ground)| *ground);
                grid.set_ground(Square::new(x, y), ground);
            }
        }
        let shut = self.doors.iter().enumerate().filter(|(index, _)| !is_open(*index));
        let lines = [
            (&self.impassable, Line::Impassable),
            (&self.blocking, Line::Blocking),
            (&self.walls, Line::Wall),
        ];
        for (edges, line) in lines.into_iter().chain(shut.map(|(_, door)| (&door.edges, Line::Door))) {
            edges.iter().for_each(|edge| grid.set_line(*edge, line));
        }
        grid
    }

    /// The squares that no tile covers but those of the parts that `is_hidden` picks by their name.
    pub fn squares_hidden(&self, is_hidden: impl Fn(&str) -> bool) -> Vec<Square> {
        let (hidden, laid): (Vec<&Tile>, Vec<&Tile>) =
            self.tiles.iter().partition(|tile| is_hidden(&tile.part));
        let is_laid =
            |square: &Square| laid.iter().flat_map(|tile| &tile.at).any(|patch| patch.covers(*square));
        hidden.into_iter().flat_map(|tile| squares_of(&tile.at)).filter(|square| !is_laid(square)).collect()
    }

    pub fn set_ground(&mut self, square: Square, ground: Ground) {
        let sign = SIGNS.iter().find(|(_, own)| *own == ground).map_or('-', |(sign, _)| *sign);
        if let Some(row) = self.rows.get_mut(square.y as usize) {
            *row = row.chars().zip(0..).map(|(own, x)| if x == square.x { sign } else { own }).collect();
        }
    }

    pub fn set_line(&mut self, edge: Edge, line: Line) {
        let lists = [
            (&mut self.impassable, Line::Impassable),
            (&mut self.blocking, Line::Blocking),
            (&mut self.walls, Line::Wall),
        ];
        for (edges, kind) in lists {
            edges.retain(|other| *other != edge);
            edges.extend((kind == line).then_some(edge));
        }
    }
}
