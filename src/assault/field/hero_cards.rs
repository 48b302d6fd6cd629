//! A hero's Class, Item and Reward cards in play (GEN-4, RND-5).

use super::abilities::Holder;
use super::{Changes, Field, Notice};
use crate::assault::Context;
use crate::base::Seat;
use crate::base::{Id, Ruling, keywords, record};
use crate::content::abilities::Until;
use crate::content::cards::Weapon;
use std::collections::BTreeMap;

/// SET-7.
const MAX_WEAPONS: usize = 2;

keywords! {
    pub enum CardState {
        Ready = "ready",
        Exhausted = "exhausted",
        Depleted = "depleted",
    }
}

record! {
    pub struct HeldCard {
        pub name: String,
        pub state: CardState,
        /// The key of its text, if Holotable knows what it does.
        pub text: Option<String>,
        /// The weapon that a modification is on.
        pub on: Option<String>,
        pub counters: i32,
        /// Only its side knows of it.
        pub secret: bool,
        /// It is no card, but abilities that are lent for so long.
        pub until: Option<Until>,
    }
}

/// What a hero brings from the campaign.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    pub weapons: Vec<Weapon>,
    /// Each card, with the stored text of its standing modifier, if it has one.
    pub cards: Vec<(String, String)>,
    /// The weapon that each modification has been put on.
    pub mounts: BTreeMap<String, String>,
}

impl HeldCard {
    /// Whether it lies on the table for all to see.
    pub fn is_face_up(&self) -> bool {
        !self.secret && self.until.is_none()
    }
}

impl Field {
    /// The cards that `use` can turn for a figure: its own, its group's and its side's.
    pub fn cards_at(&self, id: Id) -> impl Iterator<Item = (Holder, usize, &HeldCard)> {
        let figure = self.figures.get(&id);
        let shared = [
            figure.and_then(|figure| figure.group).map(Holder::Group),
            figure.and_then(|figure| figure.side).map(Holder::Side),
        ];
        std::iter::once(Holder::Figure(id))
            .chain(shared.into_iter().flatten())
            .flat_map(|holder| self.face_up_cards(holder))
    }

    pub fn face_up_cards(&self, holder: Holder) -> impl Iterator<Item = (Holder, usize, &HeldCard)> {
        let cards = self.cards_of(holder).iter().enumerate().filter(|(_, card)| card.is_face_up());
        cards.map(move |(index, card)| (holder, index, card))
    }

    pub fn outfit(&mut self, id: Id, outfit: &Outfit, cx: &mut Context) -> Ruling {
        let hero = self.figure_mut(id)?;
        hero.weapons.clone_from(&outfit.weapons);
        hero.cards = outfit
            .cards
            .iter()
            .map(|(name, _)| HeldCard {
                name: name.clone(),
                on: outfit.mounts.get(name).cloned(),
                ..HeldCard::default()
            })
            .collect();
        for (name, changes) in outfit.cards.iter().filter(|(_, changes)| !changes.is_empty()) {
            // A modification whose weapon has stayed behind does nothing.
            let given =
                Changes::parse(changes).and_then(|changes| self.set_modifier(id, name, Some(&changes), cx));
            if let Err(why) = given {
                cx.emit(Notice::CardLeftOut { card: name.clone(), why });
            }
        }
        self.link_cards(id, cx)
    }

    pub(super) fn use_card(
        &mut self,
        holder: Holder,
        index: usize,
        state: CardState,
        cx: &mut Context,
    ) -> Ruling {
        let Holder::Figure(id) = holder else {
            let side = self.side_holding(holder).unwrap_or(Seat::Imperial);
            cx.require_seat(side, "turn its cards")?;
            return self.turn_card(holder, index, state, cx);
        };
        self.require_hero(id, cx)?;
        self.turn_card(holder, index, state, cx)?;
        let hero = self.figure(id)?;
        let name = hero.cards.get(index).map(|card| card.name.clone()).unwrap_or_default();
        // A depleted card gives nothing, not even its passive bonus.
        if state == CardState::Depleted && hero.modifiers.iter().any(|modifier| modifier.name == name) {
            self.set_modifier(id, &name, None, cx)?;
        }
        Ok(())
    }

    pub(super) fn equip(&mut self, id: Id, weapon: Weapon, drop: Option<usize>, cx: &mut Context) -> Ruling {
        self.require_hero(id, cx)?;
        let hero = self.figure_mut(id)?;
        if let Some(index) = drop.filter(|index| *index < hero.weapons.len()) {
            cx.emit(Notice::WeaponDropped {
                hero: hero.title.clone(),
                weapon: hero.weapons.remove(index).name,
            });
        }
        hero.weapons.retain(|carried| *carried != weapon);
        cx.require_rule(
            hero.weapons.len() < MAX_WEAPONS,
            format!("A hero carries at most {MAX_WEAPONS} weapons."),
        )?;
        cx.emit(Notice::WeaponEquipped { hero: hero.title.clone(), weapon: weapon.name.clone() });
        hero.weapons.insert(0, weapon);
        self.link_cards(id, cx)
    }

    pub(super) fn ready_cards(&mut self, group: Id) {
        if self.plays_cards() {
            return;
        }
        let cards = self
            .figures
            .values_mut()
            .filter(|figure| figure.group == Some(group))
            .flat_map(|figure| &mut figure.cards);
        cards
            .filter(|card| card.state == CardState::Exhausted)
            .for_each(|card| card.state = CardState::Ready);
    }
}
