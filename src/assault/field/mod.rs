//! The figures on the map, and the rules about them that every mode of Imperial Assault shares.

mod actions;
mod asks;
mod attack;
mod attribute_test;
mod commands;
mod edits;
mod figure;
mod health;
mod hero_cards;
mod modifier;
mod questions;
mod roster;
mod sheet;
mod status;
mod turns;
mod view;

pub use asks::card_choice;
pub use attack::throw;
pub use edits::VALUES as FIGURE_VALUES;
pub use figure::{Figure, Group, HeroState, Kind};
pub use hero_cards::Outfit;
pub use modifier::Modifier;

use crate::base::tracked::tracked;
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::content::Library;
use crate::content::cards::{Card, PlayMode};
use crate::content::heroes::{Hero, SheetSide};
use crate::engine::{Call, Command};
use questions::Question;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use turns::Activation;

pub static COMMANDS: &[&[Command<Field>]] =
    &[commands::COMMANDS, hero_cards::COMMANDS, attack::COMMANDS, edits::COMMANDS];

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
        pub questions: Vec<Question>,
        /// At most one. A map lets the journal record it field by field.
        pub attacks: BTreeMap<Id, attack::Attack>,
        /// Successes left on objects by failed tests (TST-2).
        pub banked: BTreeMap<String, i32>,
        /// Labels freed this round. They rest, so that a late key cannot hit a newcomer.
        pub resting_labels: String,
        /// Players' own reminders, by ability.
        pub reminders: BTreeMap<String, String>,
        /// A mission rule: heroes who would withdraw stay on the map, and still activate.
        pub incapacitates: bool,
        /// What the mode has yet to react to. Empty between commands.
        pub news: Vec<News>,
    }
}

/// Something that a mission's script or a skirmish's scoring may care about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    Deployed(Id),
    FigureDefeated {
        group: Id,
        title: String,
        side: Seat,
        card: String,
    },
    GroupDefeated(Id, Group),
    HeroWounded(String),
    HeroWithdrawn(String),
    Destroyed(Figure),
    /// In a skirmish, strain waits for its owner's choice.
    Strain {
        figure: Id,
        amount: i32,
    },
    Payment {
        from: Seat,
        amount: i32,
    },
    /// The attack in which this side offered to buy off damage is abandoned.
    BargainOff(Seat),
}

impl Field {
    pub fn new(mode: PlayMode, first_side: Seat) -> Field {
        Field { mode, first_side, next_side: first_side, ..Field::default() }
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

    /// A figure's Deployment card. Heroes and objects have none.
    pub fn card_of(&self, figure: &Figure) -> Option<&Arc<Card>> {
        self.cards.get(&figure.card).filter(|_| figure.kind == Kind::Trooper)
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

    /// Finds a card with figures. This game's copy outranks the library's, and this mode's version the other's.
    pub fn find_card(&self, typed: &str, library: &Library) -> Ruling<Arc<Card>> {
        let known = || self.cards.iter().chain(&library.cards).filter(|(_, card)| card.figures.is_some());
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
                Refusal::Input(format!("{} is an object, and belongs to no group.", figure.title))
            })
        };
        match Id::parse(typed) {
            Some(id) if self.groups.contains_key(&id) => Ok(id),
            Some(id) => of_figure(id),
            None => names::resolve(typed, "group", self.groups.iter().map(|(id, group)| (&group.name, *id)))
                .or_else(|refusal| self.find_figure(typed).map_or(Err(refusal), of_figure)),
        }
    }

    pub fn read_figure(&self, call: &mut Call) -> Ruling<Id> {
        self.find_figure(call.words.word("a figure")?)
    }

    pub fn read_group(&self, call: &mut Call) -> Ruling<Id> {
        self.find_group(call.words.word("a group")?)
    }

    /// Reads figures separated by commas. One named twice counts once.
    pub fn read_figures(&self, call: &mut Call) -> Ruling<Vec<Id>> {
        let figures = call.words.list("a figure", |typed| self.find_figure(typed))?;
        for id in &figures {
            let figure = self.figure(*id)?;
            call.rule(
                figure.state != HeroState::Withdrawn,
                format!("{} has withdrawn, and is off the map.", figure.title),
            )?;
        }
        Ok(figures)
    }

    pub fn read_groups(&self, call: &mut Call) -> Ruling<Vec<Id>> {
        call.words.list("a group", |typed| self.find_group(typed))
    }

    pub fn read_hero(&self, call: &mut Call) -> Ruling<Id> {
        let typed = call.words.word("a hero")?;
        let heroes = self
            .figures
            .iter()
            .filter(|(_, figure)| figure.is_hero())
            .map(|(id, figure)| (&figure.name, *id));
        let id = names::resolve(typed, "hero", heroes).or_else(|_| self.find_figure(typed))?;
        let figure = self.figure(id)?;
        call.rule(figure.is_hero(), format!("Only heroes can do that, and {} is not one.", figure.title))?;
        call.rule(
            figure.state != HeroState::Withdrawn,
            format!("{} has withdrawn, and is off the map.", figure.title),
        )?;
        Ok(id)
    }
}

fn gone() -> Refusal {
    Refusal::Input("That figure or group is no longer on the table.".into())
}
