//! Who is playing, who is typing and who is looking.

use super::{Refusal, Ruling, keywords, record};

keywords! {
    pub enum Seat {
        Rebel = "rebel",
        Imperial = "imperial",
        P1 = "p1",
        P2 = "p2",
        Blue = "blue",
        Red = "red",
        Watch = "watch",
    }
}

impl Seat {
    pub fn opponent(self) -> Seat {
        match self {
            Seat::Rebel => Seat::Imperial,
            Seat::Imperial => Seat::Rebel,
            Seat::P1 => Seat::P2,
            Seat::P2 => Seat::P1,
            Seat::Blue => Seat::Red,
            Seat::Red => Seat::Blue,
            Seat::Watch => Seat::Watch,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Seat::Rebel => "Rebels",
            Seat::Imperial => "Empire",
            Seat::P1 => "P1",
            Seat::P2 => "P2",
            Seat::Blue => "Blue",
            Seat::Red => "Red",
            Seat::Watch => "Watcher",
        }
    }
}

record! {
    /// Whoever enters a command.
    #[derive(Copy)]
    pub struct Actor {
        /// `None` acts for every seat.
        pub seat: Option<Seat>,
        /// The whole table sees this screen, so a spoiler waits for a go-ahead.
        pub shared_screen: bool,
        /// It is a player at a dashboard. A script's answers must land where they always have, so it is asked no
        /// more and no less than it was in format 1.
        pub at_dashboard: bool,
    }
}

impl Actor {
    pub fn acts_for(self, seat: Seat) -> bool {
        self.seat.is_none_or(|own| own == seat)
    }

    /// Refuses unless the actor plays `seat`. Forcing does not help. `to_do` completes "Only that seat may ...".
    pub fn require(self, seat: Seat, to_do: &str) -> Ruling {
        if self.acts_for(seat) {
            Ok(())
        } else {
            Err(Refusal::Seat(format!("Only the {seat} seat may {to_do}.").into()))
        }
    }
}

/// Whose secrets a view contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Everything,
    Seat(Seat),
}

impl Viewer {
    pub const PUBLIC: Viewer = Viewer::Seat(Seat::Watch);

    pub fn knows(self, keeper: Seat) -> bool {
        self == Viewer::Everything || self == Viewer::Seat(keeper)
    }
}

impl From<Option<Seat>> for Viewer {
    fn from(seat: Option<Seat>) -> Viewer {
        seat.map_or(Viewer::Everything, Viewer::Seat)
    }
}
