//! Finding cards, figures and groups by their names.

use super::Field;
use crate::base::{Id, Refusal, Ruling, names};
use crate::content::Library;
use crate::content::cards::Card;
use std::sync::Arc;

impl Field {
    /// Finds a card with figures. This game's copy outranks the library's, and this mode's version the other's.
    pub fn find_card(&self, typed: &str, library: &Library) -> Ruling<Arc<Card>> {
        if let Some(card) =
            self.cards.get(typed).filter(|card| card.figures.is_some() && card.serves_in(self.mode))
        {
            return Ok(card.clone());
        }
        let known = || self.cards.iter().chain(library.cards()).filter(|(_, card)| card.figures.is_some());
        let for_mode = known().filter(|(_, card)| card.serves_in(self.mode));
        names::resolve(typed, "card", for_mode)
            .or_else(|refusal| known().find(|(id, _)| *id == typed).map(|(_, card)| card).ok_or(refusal))
            .cloned()
    }

    pub fn find_figure(&self, typed: &str) -> Ruling<Id> {
        match Id::parse(typed) {
            Some(id) => self.figure(id).map(|_| id),
            None => {
                names::resolve(typed, "figure", self.figures.iter().map(|(id, figure)| (&figure.name, *id)))
            }
        }
    }

    /// Finds a group by its own name, or by that of any of its figures.
    pub fn find_group(&self, typed: &str) -> Ruling<Id> {
        let of_figure = |id: Id| {
            let figure = self.figure(id)?;
            figure.group.ok_or_else(|| {
                Refusal::Input(format!("{} is an object, and belongs to no group.", figure.title).into())
            })
        };
        match Id::parse(typed) {
            Some(id) if self.groups.contains_key(&id) => Ok(id),
            Some(id) => of_figure(id),
            None => names::resolve(typed, "group", self.groups.iter().map(|(id, group)| (&group.name, *id)))
                .or_else(|refusal| self.find_figure(typed).map_or(Err(refusal), of_figure)),
        }
    }
}
