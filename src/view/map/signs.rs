//! What each thing on a map looks like. No two differ by colour alone, and each has a form in ASCII.

use crate::base::Seat;
use crate::geometry::{Ground, Line};
use crate::view::{Paint, Rich, Tone};

/// What the screen can show.
#[derive(Clone, Copy, Debug)]
pub struct Inks {
    pub is_ascii: bool,
    pub has_colour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenSign {
    Token,
    Terminal,
    Crate,
    Entrance,
    Point,
    Rubble,
    Shield,
}

/// A line between two squares: upright, level on a row of its own, and level along the foot of a square.
#[derive(Clone, Copy)]
pub(super) struct Strokes {
    pub upright: char,
    pub level: char,
    pub low: char,
    pub tone: Tone,
}

impl Inks {
    pub fn pick(self, sign: char, ascii: char) -> char {
        if self.is_ascii { ascii } else { sign }
    }

    pub(super) fn strokes(self, line: Line) -> Option<Strokes> {
        let (signs, ascii, tone) = match line {
            Line::Open => return None,
            Line::Impassable => (['┊', '┄', '…'], [':', '.', ','], Tone::Paint(Paint::Red)),
            Line::Blocking => (['┃', '━', '▂'], ['#', '#', 'm'], Tone::Bad),
            Line::Door => (['║', '═', '▄'], ['H', '=', '='], Tone::Warning),
            Line::Wall => (['│', '─', '▁'], ['|', '-', '_'], Tone::Plain),
        };
        let [upright, level, low] = if self.is_ascii { ascii } else { signs };
        Some(Strokes { upright, level, low, tone })
    }

    /// Where lines meet, by whether one leaves upward, to the left, to the right and downward.
    pub(super) fn corner(self, [up, left, right, down]: [bool; 4]) -> Option<char> {
        const CORNERS: [char; 16] =
            [' ', '╷', '╶', '┌', '╴', '┐', '─', '┬', '╵', '│', '└', '├', '┘', '┤', '┴', '┼'];
        let index =
            [up, left, right, down].into_iter().fold(0, |index, is_there| 2 * index + usize::from(is_there));
        let ascii = match CORNERS[index] {
            '─' => '-',
            '│' => '|',
            _ => '+',
        };
        (index > 0).then(|| self.pick(CORNERS[index], ascii))
    }

    /// What fills a square. A plain one has only a dot in its middle.
    pub(super) fn ground(self, ground: Ground) -> Option<(char, Tone)> {
        match ground {
            Ground::Off | Ground::Plain => None,
            Ground::Difficult => Some(('~', Tone::Paint(Paint::Blue))),
            Ground::Impassable => Some((':', Tone::Paint(Paint::Red))),
            Ground::Blocking => Some((self.pick('▓', '#'), Tone::Paint(Paint::Red))),
        }
    }

    pub(super) fn token(self, sign: TokenSign) -> char {
        match sign {
            TokenSign::Token => self.pick('◆', '$'),
            TokenSign::Terminal => 'T',
            TokenSign::Crate => 'C',
            TokenSign::Entrance => 'E',
            TokenSign::Point => 'P',
            TokenSign::Rubble => '%',
            TokenSign::Shield => 'S',
        }
    }

    /// The two ends of a base, and its tone. With no colour, only the first side's is reversed.
    pub(super) fn base(self, side: Option<Seat>) -> ([char; 2], Tone) {
        match side {
            Some(side @ (Seat::Rebel | Seat::P1)) => (['(', ')'], Tone::Chip(side)),
            Some(side) => (['[', ']'], if self.has_colour { Tone::Chip(side) } else { Tone::Strong }),
            None => (['<', '>'], Tone::Warning),
        }
    }

    pub(super) fn floor(self) -> char {
        self.pick('·', '.')
    }

    pub fn trail(self) -> char {
        self.pick('•', '*')
    }

    pub fn seen(self) -> char {
        self.pick('○', 'o')
    }

    /// One item for each sign.
    pub fn legend(self, sides: [Seat; 2]) -> Vec<Rich> {
        let item = |sign: String, tone: Tone, meaning: &str| {
            vec![tone.of(sign), Tone::Plain.of(format!(" {meaning}"))]
        };
        let bases =
            [(Some(sides[0]), sides[0].title()), (Some(sides[1]), sides[1].title()), (None, "object")].map(
                |(side, name)| {
                    let ([left, right], tone) = self.base(side);
                    item(format!("{left}a{right}"), tone, name)
                },
            );
        let lines = [
            (Line::Wall, "wall"),
            (Line::Door, "door"),
            (Line::Blocking, "blocking"),
            (Line::Impassable, "impassable"),
        ];
        let lines = lines.into_iter().filter_map(|(line, name)| {
            let Strokes { upright, level, low, tone } = self.strokes(line)?;
            Some(item(String::from_iter([upright, level, low]), tone, name))
        });
        let grounds =
            [Ground::Difficult, Ground::Blocking, Ground::Impassable].into_iter().filter_map(|ground| {
                self.ground(ground)
                    .map(|(sign, tone)| item(String::from_iter([sign; 2]), tone, &ground.to_string()))
            });
        let tokens = [
            (TokenSign::Terminal, "terminal"),
            (TokenSign::Crate, "crate"),
            (TokenSign::Token, "token"),
            (TokenSign::Entrance, "entrance"),
            (TokenSign::Point, "point"),
            (TokenSign::Rubble, "rubble"),
            (TokenSign::Shield, "shield"),
        ];
        let tokens = tokens.map(|(sign, name)| item(self.token(sign).into(), Tone::Strong, name));
        let marks = [(self.trail(), "path"), (self.seen(), "in sight"), ('!', "target")];
        let marks = marks.map(|(sign, name)| item(sign.into(), Tone::Info, name));
        bases.into_iter().chain(lines).chain(grounds).chain(tokens).chain(marks).collect()
    }
}
