//! A square that the arrows move, or that is typed by its name; and what can be seen from it.

use crate::base::Id;
use crate::base::text::joined;
use crate::geometry::{Body, Square};
use crate::ui::input::Key;
use crate::view::map::{Inks, MapView, Miniature, Overlay};
use crate::view::{Rich, Tone};

#[derive(Clone, Default)]
pub struct Cursor {
    pub square: Square,
    /// The name so far.
    letters: String,
    digits: String,
}

impl Cursor {
    pub fn at(square: Square) -> Cursor {
        Cursor { square, ..Cursor::default() }
    }

    /// Returns whether it was there already.
    pub fn jump_to(&mut self, square: Square) -> bool {
        std::mem::replace(self, Cursor::at(square)).square == square
    }

    /// Returns whether the key was one of its own.
    pub fn handle(&mut self, key: Key, map: &MapView) -> bool {
        let bounds = map.grid.bounds();
        let way = match key {
            Key::Up => (0, -1),
            Key::Down => (0, 1),
            Key::Left => (-1, 0),
            Key::Right => (1, 0),
            Key::Tab | Key::BackTab => {
                *self = Cursor::at(next_landmark(map, self.square, key == Key::Tab));
                return true;
            }
            Key::Char(sign) if sign.is_ascii_alphanumeric() => {
                self.type_sign(sign.to_ascii_lowercase(), bounds.width);
                return true;
            }
            Key::Backspace => return self.digits.pop().or_else(|| self.letters.pop()).is_some(),
            _ => return false,
        };
        let Square { x, y } = self.square.step(way);
        *self = Cursor::at(Square::new(x.min(bounds.width - 1).max(0), y.min(bounds.height - 1).max(0)));
        true
    }

    /// A name that is off the map stays as it was typed, so that it is refused and not taken for another.
    fn type_sign(&mut self, sign: char, width: i32) {
        if sign.is_ascii_digit() {
            self.digits = if self.digits.len() < 2 { format!("{}{sign}", self.digits) } else { sign.into() };
            self.square.y = self.digits.parse::<i32>().unwrap_or(1) - 1;
            return;
        }
        // A second letter starts afresh, unless the map is that wide. So a label that was not asked for does no harm.
        let longer = format!("{}{sign}", self.letters);
        let goes_on = self.digits.is_empty() && Square::column_named(&longer).is_some_and(|x| x < width);
        (self.letters, self.digits) = (if goes_on { longer } else { sign.into() }, String::new());
        self.square.x = Square::column_named(&self.letters).unwrap_or(0);
    }

    /// Its name, and what is there.
    pub fn describe(&self, map: &MapView) -> Rich {
        let things = map.describe(self.square);
        let mut line = vec![Tone::Key.of(self.square.to_string())];
        line.extend((!things.is_empty()).then(|| Tone::Plain.of(format!(" {}", joined(things, ", ")))));
        line
    }
}

/// Figures and tokens, in the order of reading.
fn next_landmark(map: &MapView, from: Square, is_forward: bool) -> Square {
    let bases = map.miniatures.iter().chain(&map.proposed).map(|own| own.body.base.at);
    let squares = bases.chain(map.tokens.iter().map(|token| token.at.at));
    let next = match is_forward {
        true => squares.min_by_key(|square| (*square <= from, *square)),
        false => squares.max_by_key(|square| (*square < from, *square)),
    };
    next.unwrap_or(from)
}

/// Who sees a place, and whom and what it sees.
pub struct Outlook<'a> {
    seen: Vec<&'a Miniature>,
    watchers: Vec<&'a Miniature>,
    squares: Vec<Square>,
}

impl<'a> Outlook<'a> {
    /// `figure` is the one that is, or would be, there. Its own side is left out of account.
    pub fn from(map: &'a MapView, body: Body, figure: Option<Id>, with_squares: bool) -> Outlook<'a> {
        let (sight, side) = (map.sight_without(figure), figure.and_then(|id| map.miniature(id)?.side));
        let others = || {
            map.miniatures
                .iter()
                .filter(move |own| Some(own.id) != figure && (side.is_none() || own.side != side))
        };
        let is_seen = |square: &Square| !body.base.covers(*square) && sight.sees(body, (*square).into());
        let is_open = |square: &Square| map.grid.ground(*square) < crate::geometry::Ground::Blocking;
        Outlook {
            seen: others().filter(|own| sight.sees(body, own.body)).collect(),
            watchers: others().filter(|own| own.side.is_some() && sight.sees(own.body, body)).collect(),
            squares: if with_squares {
                map.grid.squares().filter(is_open).filter(is_seen).collect()
            } else {
                Vec::new()
            },
        }
    }

    /// A figure singles out those that it sees, and an empty square those that see it.
    pub fn add_to(&self, overlay: &mut Overlay, is_a_figure: bool, inks: Inks) {
        overlay.marks.extend(self.squares.iter().map(|square| (*square, inks.seen(), Tone::Info)));
        overlay
            .singled_out
            .extend(if is_a_figure { &self.seen } else { &self.watchers }.iter().map(|own| own.id));
    }

    pub fn describe(&self) -> Rich {
        let list = |lead: &str, miniatures: &[&Miniature]| {
            let label = |own: &&Miniature| {
                own.side.map_or(Tone::Warning, Tone::SideName).of(format!(" {}", own.label.unwrap_or('?')))
            };
            let nobody = miniatures.is_empty().then(|| Tone::Plain.of(" none"));
            std::iter::once(Tone::Plain.of(lead))
                .chain(miniatures.iter().map(label))
                .chain(nobody)
                .collect::<Rich>()
        };
        [list("sees", &self.seen), list(", seen by", &self.watchers)].concat()
    }
}
