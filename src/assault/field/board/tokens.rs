//! Tokens coming onto the board, and leaving it.

use super::Board;
use crate::assault::field::Field;
use crate::base::Id;
use crate::base::text::{capitalised, spaced};
use crate::content::maps::{Spot, SpotKind};
use crate::geometry::Patch;

/// However a script repeats, the board holds no more.
pub const MAX_SPOTS: usize = 400;

impl Board {
    pub(super) fn add_spot(&mut self, spot: Spot) {
        if self.spots.len() < MAX_SPOTS {
            self.spots.insert(self.spots.keys().last().map_or(0, |last| last.saturating_add(1)), spot);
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
            self.board.spots.remove(&key);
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
        let drawn = self.board.map.spots.iter().find(|spot| spot.answers_to(name) && spot.kind.is_a_token());
        let spot = drawn.cloned().unwrap_or(Spot { name: capitalised(spaced(name)), ..Spot::default() });
        self.board.add_spot(Spot { at: vec![base.at.into()], secret: false, ..spot });
    }

    /// An object is the token that it stood on.
    pub(in crate::assault::field) fn lift_token_under(&mut self, object: Id) {
        let base: Option<Patch> = self.survey().base(object);
        self.board.spots.retain(|_, spot| {
            !(spot.kind.is_a_token()
                && spot.kind != SpotKind::Crate
                && base.is_some()
                && spot.at.first() == base.as_ref())
        });
    }
}
