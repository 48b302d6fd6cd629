//! Tokens coming onto the board, and leaving it.

use super::Board;
use crate::assault::Context;
use crate::assault::field::{Field, Kind};
use crate::base::Id;
use crate::base::text::{capitalised, spaced};
use crate::content::maps::Spot;

/// However a script repeats, the board holds no more.
pub const MAX_SPOTS: usize = 400;

impl Board {
    pub(super) fn add_spot(&mut self, spot: Spot) {
        if self.spots.len() < MAX_SPOTS {
            self.spots.insert(
                self.spots
                    .keys()
                    .chain(self.object_spots.values())
                    .max()
                    .map_or(0, |last| last.saturating_add(1)),
                spot,
            );
        }
    }

    /// Lays and lifts the spots that wait for an event. Returns the names of the parts that do.
    pub fn hear_event(&mut self, event: &String) -> Vec<String> {
        if self.heard.contains(event) {
            return Vec::new();
        }
        let map = self.map.clone();
        let parts: Vec<String> = map
            .hidden
            .iter()
            .filter(|part| part.after.contains(event))
            .map(|part| part.name.clone())
            .collect();
        let is_laid =
            |spot: &Spot| spot.after.iter().chain(&spot.until).any(|earlier| self.heard.contains(earlier));
        let new: Vec<Spot> = map
            .spots
            .iter()
            .filter(|spot| spot.after.contains(event) && !is_laid(spot))
            .flat_map(Spot::singles)
            .collect();
        new.into_iter().for_each(|spot| self.add_spot(spot));
        self.spots.retain(|_, spot| !spot.until.contains(event));
        self.heard.insert(event.clone());
        parts
    }
}

impl Field {
    /// Takes the nearest token of this name off, if one is at most so far from the figure.
    pub fn lift_token(&mut self, id: Id, name: &str, most: i32) {
        let (survey, side) = (self.survey(), self.figures.get(&id).and_then(|figure| figure.side));
        let key = survey.base(id).and_then(|base| survey.nearest_spot(base, name, side?, most));
        if let Some(key) =
            key.filter(|key| self.board.spots.get(key).is_some_and(|spot| spot.kind.is_a_token()))
        {
            self.board.lifted.extend(self.board.spots.remove(&key).map(|spot| (id, spot)));
        }
    }

    /// The same, for one token of any of these names.
    pub fn lift_nearest_token(&mut self, id: Id, names: &[String], most: i32) {
        let survey = self.survey();
        let is_within =
            |name: &&String, reach: i32| survey.is_near(id, name, self.first_side, reach) == Some(true);
        if let Some(name) = (0..=most).find_map(|reach| names.iter().find(|name| is_within(name, reach))) {
            self.lift_token(id, name, most);
        }
    }

    /// Where the figure stands, or fell.
    pub fn drop_token(&mut self, id: Id, name: &str) {
        let Some(base) = self.survey().base(id) else { return };
        let lifted = self.board.lifted.iter().enumerate().filter(|(_, (_, spot))| spot.answers_to(name));
        // It may have been handed on.
        let index = lifted.min_by_key(|(_, (taker, _))| *taker != id).map(|(index, _)| index);
        let spot = index.map_or(Spot { name: capitalised(spaced(name)), ..Spot::default() }, |index| {
            self.board.lifted.remove(index).1
        });
        self.board.add_spot(Spot { at: vec![base.at.into()], secret: false, ..spot });
    }

    /// The same as [`Board::hear_event`]. A token that is laid under an object is that object.
    pub fn follow_event(&mut self, event: &String, cx: &mut Context) {
        if self.board.heard.contains(event) {
            return;
        }
        self.board.hear_event(event).iter().for_each(|part| self.reveal_part(part, cx));
        let laid = self.board.map.spots.iter().filter(|spot| spot.after.contains(event));
        let names: Vec<String> = laid.map(|spot| spot.name.clone()).collect();
        let objects = self.figures_where(|figure| figure.kind == Kind::Object);
        objects.into_iter().for_each(|object| self.tie_to_token(object, &names));
    }

    /// An object that is put on a token of these names is that token.
    pub(super) fn tie_to_token(&mut self, object: Id, names: &[String]) {
        let base = self.survey().base(object);
        let is_meant = |spot: &Spot| {
            spot.kind.is_a_token()
                && spot.at.first() == base.as_ref()
                && names.iter().any(|name| spot.answers_to(name))
        };
        let key = self.board.spots.iter().find(|(_, spot)| is_meant(spot)).map(|(key, _)| *key);
        self.board.object_spots.extend(key.map(|key| (object, key)));
    }

    pub(in crate::assault::field) fn lift_token_under(&mut self, object: Id) {
        self.board.object_spots.remove(&object).and_then(|key| self.board.spots.remove(&key));
    }

    /// It goes where its object does.
    pub(super) fn bring_token_along(&mut self, object: Id, base: crate::geometry::Patch) {
        let spot = self.board.object_spots.get(&object).and_then(|key| self.board.spots.get_mut(key));
        spot.into_iter().for_each(|spot| spot.at = vec![base]);
    }
}
