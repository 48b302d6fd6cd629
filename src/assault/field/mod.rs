//! The figures on the map, and the rules about them that every mode of Imperial Assault shares.

pub mod abilities;
mod action;
mod activation;
mod attack;
mod attribute_test;
pub mod board;
mod changes;
pub mod commands;
mod edits;
mod figure;
mod health;
mod hero_cards;
mod lookup;
mod modifier;
mod notice;
pub mod present;
mod questions;
pub mod rival;
mod roster;
mod scripted;
mod status;
mod turns;

pub use action::{Action, Distributed};
pub use activation::FigureAction;
pub use attack::{BonusSource, Fighter, Thrown, Trial, Verdict, throw};
pub use attribute_test::Sequel;
pub use changes::{Change, Changes, Quantity};
pub use edits::Stat;
pub use figure::{Figure, Group, HeroState, Kind};
pub use hero_cards::{CardState, HeldCard, Outfit};
pub use modifier::Modifier;
pub use notice::Notice;
pub use questions::{Answer, Decision};

use crate::base::tracked::tracked;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::abilities::CardText;
use crate::content::cards::{Ability, Card, PlayMode};
use crate::content::heroes::{Hero, SheetSide};
use crate::engine::{Named, Question};
use questions::Query;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use turns::Activation;

tracked! {
    pub struct Field / FieldChange {
        pub mode: PlayMode,
        /// The side that is listed first.
        pub first_side: Seat,
        /// Copies of the definitions in play, so that editing the data cannot change a saved game.
        pub cards: BTreeMap<String, Arc<Card>>,
        pub heroes: BTreeMap<String, Arc<Hero>>,
        pub groups: BTreeMap<Id, Group>,
        pub figures: BTreeMap<Id, Figure>,
        /// The side that acts next, if it has a ready group.
        pub next_side: Seat,
        pub activation: Option<Activation>,
        pub last_activated: Option<Id>,
        /// The group and card of the Imperial figure that was defeated last.
        pub last_fallen: Option<(Id, String)>,
        pub questions: Vec<Question<Query>>,
        /// At most one. A map lets the journal record it field by field.
        pub attacks: BTreeMap<Id, attack::Attack>,
        /// Successes left on objects by failed tests (TST-2).
        pub banked: BTreeMap<String, i32>,
        /// As `base::labels` keeps them, so that a key meant for the fallen cannot hit a newcomer.
        pub freed_labels as "resting_labels": String,
        /// The label that each unique figure had when it left, by its name. It has that again if it returns.
        pub labels_of_the_absent: BTreeMap<String, String>,
        /// Players' own reminders, by ability.
        pub reminders: BTreeMap<String, String>,
        /// A mission rule: heroes who would withdraw stay on the map, and still activate.
        pub incapacitates: bool,
        /// Copies of what the cards in play do, by deck and id.
        pub texts: BTreeMap<String, Arc<CardText>>,
        pub abilities: abilities::Abilities,
        pub board: board::Board,
        pub rival: rival::RivalState,
    }
}

impl Field {
    pub fn new(mode: PlayMode, first_side: Seat) -> Field {
        let abilities =
            abilities::Abilities { automation: abilities::Automation::Full, ..Default::default() };
        Field { mode, first_side, next_side: first_side, abilities, ..Field::default() }
    }

    pub fn sides(&self) -> [Seat; 2] {
        [self.first_side, self.first_side.opponent()]
    }

    pub fn figure(&self, id: Id) -> Ruling<&Figure> {
        self.figures.get(&id).ok_or_else(gone)
    }

    pub fn figure_mut(&mut self, id: Id) -> Ruling<&mut Figure> {
        self.figures.get_mut(&id).ok_or_else(gone)
    }

    pub fn group(&self, id: Id) -> Ruling<&Group> {
        self.groups.get(&id).ok_or_else(gone)
    }

    pub fn group_mut(&mut self, id: Id) -> Ruling<&mut Group> {
        self.groups.get_mut(&id).ok_or_else(gone)
    }

    pub fn members(&self, group: Id) -> Vec<Id> {
        self.figures_where(|figure| figure.group == Some(group))
    }

    pub fn figures_where(&self, wanted: impl Fn(&Figure) -> bool) -> Vec<Id> {
        self.figures.iter().filter(|(_, figure)| wanted(figure)).map(|(id, _)| *id).collect()
    }

    pub fn hero_figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures.values().filter(|figure| figure.is_hero())
    }

    pub fn has_figure_on_map(&self, id: Id) -> bool {
        self.figures.get(&id).is_some_and(Figure::is_on_map)
    }

    /// A figure's Deployment card. Heroes and objects have none.
    pub fn card_of(&self, figure: &Figure) -> Option<&Arc<Card>> {
        self.cards.get(&figure.card).filter(|_| figure.kind == Kind::CardFigure)
    }

    pub fn group_card(&self, group: &Group) -> Option<&Arc<Card>> {
        self.cards.get(&group.card).filter(|_| !group.hero)
    }

    pub fn hero_of(&self, figure: &Figure) -> Option<&Arc<Hero>> {
        self.heroes.get(&figure.card).filter(|_| figure.is_hero())
    }

    /// The side of a hero's sheet that is face up.
    pub fn sheet_of(&self, figure: &Figure) -> Option<&SheetSide> {
        self.hero_of(figure)
            .map(|hero| if figure.state == HeroState::Healthy { &hero.healthy } else { &hero.wounded })
    }

    pub fn abilities_of(&self, figure: &Figure) -> &[Ability] {
        let printed = self
            .card_of(figure)
            .map(|card| &card.abilities)
            .or(self.sheet_of(figure).map(|side| &side.abilities));
        printed.map_or(&[], Vec::as_slice)
    }

    /// The abilities on the map. Those of cards in hand or reserve are secret.
    pub fn ability_names(&self) -> BTreeSet<&str> {
        self.figures
            .values()
            .flat_map(|figure| self.abilities_of(figure))
            .map(|ability| ability.name.as_str())
            .collect()
    }

    pub fn named(&self, figure: Id) -> Ruling<Named> {
        Ok(Named(figure, self.figure(figure)?.title.clone()))
    }
}

fn gone() -> Refusal {
    Refusal::Input("That figure or group is no longer on the table.".into())
}
