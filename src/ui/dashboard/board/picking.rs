//! Filling a blank with a square, with the path and the cost shown first.

use super::cursor::{Cursor, Outlook};
use crate::geometry::{Body, Patch, Square};
use crate::ui::draw::hint;
use crate::ui::input::Key;
use crate::view::map::{Inks, MapView, Overlay, SquarePrompt, Stop};
use crate::view::{Rich, Tone};

#[derive(Clone)]
pub struct SquarePick {
    prompt: SquarePrompt,
    pub cursor: Cursor,
    /// How often Space has asked for another of the square's stops.
    turns: usize,
    shows_sight: bool,
}

impl SquarePick {
    /// It starts at its figure, or else where that is proposed, or else `near`.
    pub fn new(prompt: SquarePrompt, map: &MapView, near: Option<Square>) -> SquarePick {
        let own = map.miniatures.iter().chain(&map.proposed).find(|own| Some(own.id) == prompt.figure);
        let start = own.map(|own| own.body.base.at).or(near).or(map.grid.squares().next());
        SquarePick { prompt, cursor: Cursor::at(start.unwrap_or_default()), turns: 0, shows_sight: false }
    }

    /// A large base has its top left at the cursor, or where that cannot be, any other square.
    fn stops(&self) -> impl Iterator<Item = &Stop> {
        let (stops, square) = (&self.prompt.stops, self.cursor.square);
        let is_a_corner = stops.iter().any(|stop| stop.base.at == square);
        stops.iter().filter(move |stop| stop.base.at == square || !is_a_corner && stop.base.covers(square))
    }

    fn stop(&self) -> Option<&Stop> {
        self.stops().nth(self.turns % self.stops().count().max(1))
    }

    /// What goes into the command.
    pub fn words(&self) -> String {
        self.stop().map_or(self.cursor.square.to_string(), |stop| stop.words.clone())
    }

    /// `sight` is the key of that command. Returns whether the key was one of its own.
    pub fn handle(&mut self, key: Key, map: &MapView, sight: Option<Key>) -> bool {
        if key == Key::Char(' ') {
            self.turns += 1;
        } else if self.cursor.handle(key, map) {
            self.turns = 0;
        } else if Some(key) == sight {
            self.shows_sight = !self.shows_sight;
        } else {
            return false;
        }
        true
    }

    fn base(&self, map: &MapView) -> Patch {
        let own =
            self.prompt.figure.and_then(|id| map.miniature(id)).map_or((1, 1), |own| own.body.base.size());
        self.stop().map_or(Patch::new(self.cursor.square, own), |stop| stop.base)
    }

    /// With the words for the map's footer, on who would be in sight there.
    pub fn overlay(&self, map: &MapView, inks: Inks) -> (Overlay, Rich) {
        let mut overlay = Overlay { cursor: Some(self.base(map)), ..Overlay::default() };
        let reach = self
            .prompt
            .stops
            .iter()
            .rev()
            .filter_map(|stop| stop.mark.map(|(sign, tone)| (stop.base.at, sign, tone)));
        overlay.marks.extend(reach.filter(|_| !self.shows_sight));
        let figure =
            self.prompt.figure.and_then(|id| map.miniature(id)).filter(|_| map.grid.has(self.cursor.square));
        let outlook = figure.map(|own| {
            Outlook::from(map, Body { base: self.base(map), ..own.body }, Some(own.id), self.shows_sight)
        });
        outlook.iter().for_each(|outlook| outlook.add_to(&mut overlay, true, inks));
        let path = self.stop().into_iter().flat_map(|stop| stop.path.iter().rev().skip(1));
        overlay.marks.extend(path.map(|square| (*square, inks.trail(), Tone::Key)));
        (overlay, outlook.map(|outlook| outlook.describe()).unwrap_or_default())
    }

    /// For the prompt.
    pub fn describe(&self, map: &MapView) -> Rich {
        let mut line = self.cursor.describe(map);
        match self.stop() {
            Some(stop) if stop.note.is_empty() => {}
            Some(stop) => line.insert(
                1,
                if stop.mark.is_some() { Tone::Strong } else { Tone::Bad }.of(format!(" {} ", stop.note)),
            ),
            None => {}
        }
        line
    }

    pub fn hints(&self, sight: Option<Key>) -> Vec<Rich> {
        let is_turned = self.stops().any(|stop| Some(stop.base) != self.stop().map(|own| own.base));
        let other = (self.stops().count() > 1)
            .then(|| hint("Space", if is_turned { "turn" } else { "strain or not" }));
        let sight = sight.filter(|_| self.prompt.figure.is_some()).map(|key| hint(key, "sight"));
        [hint("Enter", "there"), hint("←↑↓→", "or a name")]
            .into_iter()
            .chain(other)
            .chain(sight)
            .chain([hint("Tab", "next thing")])
            .collect()
    }
}
