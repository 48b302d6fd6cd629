//! A hero's Class, Item and Reward cards in play (GEN-4, RND-5).

use super::{Changes, Field, Notice};
use crate::assault::Context;
use crate::base::{Id, Refusal, Ruling, keywords, record};
use crate::content::cards::Weapon;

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
    }
}

/// What a hero brings from the campaign.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    pub weapons: Vec<Weapon>,
    /// Each card, with the stored text of its standing modifier, if it has one.
    pub cards: Vec<(String, String)>,
}

impl Field {
    pub fn outfit(&mut self, id: Id, outfit: &Outfit, cx: &mut Context) -> Ruling {
        let hero = self.figure_mut(id)?;
        hero.weapons.clone_from(&outfit.weapons);
        hero.cards = outfit
            .cards
            .iter()
            .map(|(name, _)| HeldCard { name: name.clone(), state: CardState::Ready })
            .collect();
        for (name, changes) in outfit.cards.iter().filter(|(_, changes)| !changes.is_empty()) {
            // A modification whose weapon has stayed behind does nothing.
            let given =
                Changes::parse(changes).and_then(|changes| self.set_modifier(id, name, Some(&changes), cx));
            if let Err(why) = given {
                cx.emit(Notice::CardLeftOut { card: name.clone(), why });
            }
        }
        Ok(())
    }

    pub(super) fn use_card(&mut self, id: Id, index: usize, state: CardState, cx: &mut Context) -> Ruling {
        self.require_hero(id, cx)?;
        let hero = self.figure_mut(id)?;
        let Some(card) = hero.cards.get_mut(index) else {
            return Refusal::input("The hero has no such card.");
        };
        let name = card.name.clone();
        cx.require_rule(
            card.state != CardState::Depleted,
            format!("{name} is depleted until the mission ends."),
        )?;
        cx.require_rule(card.state != state, format!("{name} is already {state}."))?;
        card.state = state;
        cx.emit(Notice::CardStateChanged { hero: hero.title.clone(), card: name.clone(), state });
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
        Ok(())
    }

    pub(super) fn ready_cards(&mut self, group: Id) {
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
