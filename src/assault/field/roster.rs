//! Figures joining and leaving the map.

use super::{Field, Figure, Group, Kind};
use crate::assault::{Context, Event};
use crate::base::text::slug;
use crate::base::{Id, MAX_FIGURES, Refusal, Ruling, Seat, labels};
use crate::content::Library;
use crate::content::abilities::format_1::card_as_it_was;
use crate::content::abilities::{Deck, Moment};
use crate::content::cards::Card;
use crate::content::heroes::Hero;
use crate::engine::Named;
use std::sync::Arc;

impl Field {
    /// Keeps a copy of a card with the game.
    pub fn learn(&mut self, card: &Arc<Card>, library: &Library) {
        if !self.cards.contains_key(&card.id) {
            let text = library.text(Deck::Deployment, &card.id).filter(|_| !self.knows_abilities());
            self.cards
                .insert(card.id.clone(), text.map_or(card.clone(), |text| card_as_it_was(card, text).into()));
            self.learn_text(Deck::Deployment, &card.id, library);
        }
    }

    pub fn add_hero(&mut self, hero: &Arc<Hero>, side: Seat, cx: &mut Context) -> Ruling<Id> {
        self.heroes.insert(hero.id.clone(), hero.clone());
        self.learn_text(Deck::Hero, &hero.id, cx.library);
        let (name, title, card) = (hero.id.clone(), hero.name.clone(), hero.id.clone());
        let group = cx.fresh_id();
        let figure = Figure {
            name: name.clone(),
            title: title.clone(),
            kind: Kind::Hero,
            card: card.clone(),
            group: Some(group),
            side: Some(side),
            health: hero.healthy.health,
            endurance: hero.healthy.endurance,
            speed: hero.healthy.speed,
            weapons: hero.weapons.clone(),
            ..Figure::default()
        };
        self.groups.insert(
            group,
            Group { name, title, card, hero: true, side, ready: 1, allowance: 1, ..Group::default() },
        );
        let id = self.place(figure, cx)?;
        self.link_cards(id, cx).map(|()| id)
    }

    /// Puts a whole group on the map, ready (THR-4).
    pub fn add_group(&mut self, card: &Arc<Card>, side: Seat, cx: &mut Context) -> Ruling<Id> {
        let id = self.place_group(card, side, cx)?;
        cx.emit(Event::Deployed {
            group: Named(id, self.group(id)?.title.clone()),
            side,
            card: card.id.clone(),
        });
        self.arise(Moment::Deployed, self.members(id).first().copied());
        Ok(id)
    }

    pub(super) fn place_group(&mut self, card: &Arc<Card>, side: Seat, cx: &mut Context) -> Ruling<Id> {
        self.learn(card, cx.library);
        let number = self.free_number(&card.id);
        let title = if card.unique && number == 1 && card.size() <= 1 {
            card.title()
        } else {
            format!("{} {number}", card.title())
        };
        let name = format!("{}.{number}", card.id);
        let id = cx.fresh_id();
        self.groups.insert(
            id,
            Group { name, title, card: card.id.clone(), side, ready: 1, allowance: 1, ..Group::default() },
        );
        for _ in 0..card.size() {
            self.add_member(id, cx)?;
        }
        Ok(id)
    }

    /// Adds one figure to a group, under the lowest free letter.
    pub fn add_member(&mut self, id: Id, cx: &mut Context) -> Ruling<Id> {
        let group = self.group(id)?;
        let Some(stats) = self.group_card(group).and_then(|card| card.figures.as_ref()) else {
            return Refusal::input(format!("{} is not a group that figures can join.", group.title));
        };
        let lone = (stats.count == 1).then(String::new);
        let mut letters = lone.into_iter().chain(('a'..='z').map(String::from));
        let Some(letter) = letters.find(|letter| !self.is_named(&format!("{}{letter}", group.name))) else {
            return Refusal::input(format!("{} has as many figures as there are letters.", group.title));
        };
        let gap =
            if group.title.ends_with(|c: char| c.is_ascii_digit()) || letter.is_empty() { "" } else { " " };
        let figure = Figure {
            name: format!("{}{letter}", group.name),
            title: format!("{}{gap}{letter}", group.title),
            card: group.card.clone(),
            group: Some(id),
            side: Some(group.side),
            health: stats.health,
            speed: stats.speed,
            ..Figure::default()
        };
        self.place(figure, cx)
    }

    /// Returns one fallen figure to its group, or as a group of one if that is gone.
    pub fn bring_back(&mut self, group: Id, card: &Arc<Card>, side: Seat, cx: &mut Context) -> Ruling<Id> {
        if self.groups.contains_key(&group) {
            return self.add_member(group, cx);
        }
        let group = self.place_group(card, side, cx)?;
        self.figures.retain(|_, figure| figure.group != Some(group));
        self.add_member(group, cx)
    }

    /// Adds an object. `object` gives its title, Health and defense.
    pub fn add_object(&mut self, object: Figure, cx: &mut Context) -> Ruling<Id> {
        let card =
            Some(slug(&object.title)).filter(|slug| !slug.is_empty()).unwrap_or_else(|| "object".into());
        let number = self.free_number(&card);
        // A typed title, such as Terminal 3, may be one that counting would also come to.
        let titled = |number: i32| match number {
            1 => object.title.clone(),
            _ if object.title.ends_with(|c: char| c.is_ascii_digit()) => {
                format!("{} ({number})", object.title)
            }
            _ => format!("{} {number}", object.title),
        };
        let is_free = |title: &String| self.figures.values().all(|figure| figure.title != *title);
        let title = (number..).map(titled).find(is_free).unwrap_or_default();
        self.place(Figure { name: format!("{card}.{number}"), title, kind: Kind::Object, card, ..object }, cx)
    }

    /// Among several, even the first has a number.
    pub fn add_objects(&mut self, object: &Figure, count: i32, cx: &mut Context) -> Ruling {
        for _ in 0..count {
            let id = self.add_object(object.clone(), cx)?;
            let added = self.figure_mut(id)?;
            if count > 1
                && added.title == object.title
                && !object.title.ends_with(|c: char| c.is_ascii_digit())
            {
                added.title += " 1";
            }
        }
        Ok(())
    }

    fn is_named(&self, name: &str) -> bool {
        self.figures.values().any(|figure| figure.name == name)
    }

    fn free_number(&self, card: &str) -> i32 {
        let free =
            |name: String| !self.is_named(&name) && self.groups.values().all(|group| group.name != name);
        (1..).find(|number| free(format!("{card}.{number}"))).unwrap_or(1)
    }

    fn place(&mut self, figure: Figure, cx: &mut Context) -> Ruling<Id> {
        if self.figures.len() >= MAX_FIGURES {
            return Refusal::input(format!(
                "Holotable tracks at most {MAX_FIGURES} figures and objects. Remove some first."
            ));
        }
        let taken: String = self.figures.values().filter_map(|figure| figure.label).collect();
        let own = self.labels_of_the_absent.remove(&figure.name).and_then(|label| label.chars().next());
        let label =
            own.filter(|label| !taken.contains(*label)).or_else(|| labels::free(&taken, &self.freed_labels));
        let id = cx.fresh_id();
        self.figures.insert(id, Figure { label, ..figure });
        Ok(id)
    }

    /// Takes a figure off the table. Returns its group if that is now empty, and so gone too.
    pub fn take_off(&mut self, id: Id) -> Option<(Id, Group)> {
        let figure = self.figures.remove(&id)?;
        labels::release(figure.label, &mut self.freed_labels);
        if self.card_of(&figure).is_some_and(|card| card.unique) {
            self.labels_of_the_absent.insert(figure.name.clone(), figure.label.into_iter().collect());
        }
        let group = figure.group.filter(|group| self.members(*group).is_empty())?;
        self.cut_activation_short(group);
        let (id, group) = self.groups.remove_entry(&group)?;
        self.release_attachments(group.side, &group.cards);
        Some((id, group))
    }
}
