//! Reading the names of figures, groups and cards, in any game that has a field.

use crate::assault::field::{Changes, Field};
use crate::base::{Id, Ruling, Seat, names};
use crate::command::Parser;
use crate::content::cards::Card;
use std::sync::Arc;

pub trait HasField {
    fn field(&self) -> &Field;
}

impl HasField for Field {
    fn field(&self) -> &Field {
        self
    }
}

impl<S: HasField> Parser<'_, S> {
    pub fn figure(&mut self) -> Ruling<Id> {
        self.state.field().find_figure(self.args.word("a figure")?)
    }

    pub fn figures(&mut self) -> Ruling<Vec<Id>> {
        self.args.list("a figure", |typed| self.state.field().find_figure(typed))
    }

    pub fn group(&mut self) -> Ruling<Id> {
        self.state.field().find_group(self.args.word("a group")?)
    }

    pub fn groups(&mut self) -> Ruling<Vec<Id>> {
        self.args.list("a group", |typed| self.state.field().find_group(typed))
    }

    /// A hero if one fits, or else any figure, which the rules then refuse by name.
    pub fn hero(&mut self) -> Ruling<Id> {
        let (field, typed) = (self.state.field(), self.args.word("a hero")?);
        let heroes = field.figures.iter().filter(|(_, figure)| figure.is_hero());
        names::resolve(typed, "hero", heroes.map(|(id, figure)| (&figure.name, *id)))
            .or_else(|_| field.find_figure(typed))
    }

    pub fn card(&mut self) -> Ruling<Arc<Card>> {
        self.state.field().find_card(self.args.word("a card")?, self.library)
    }

    pub fn field_side(&mut self) -> Ruling<Seat> {
        self.args.seat(self.state.field().sides())
    }

    /// `None` if no words are left.
    pub fn changes(&mut self) -> Ruling<Option<Changes>> {
        self.if_given(|parser| Changes::typed(parser.args.rest()))
    }
}
