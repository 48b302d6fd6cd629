//! Handing cards out: who may have which, where a modification goes, and the Supply deck.

use super::{Holder, Source};
use crate::assault::Context;
use crate::assault::field::hero_cards::HeldCard;
use crate::assault::field::{Field, Notice};
use crate::base::text::{counted, slug};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::abilities::{CardText, Deck, Does, Gear, Moment, Perk};
use crate::content::cards::Weapon;
use rand::seq::IteratorRandom;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Giving {
    /// `on` is the name of the weapon that a modification goes on.
    Card { holder: Holder, text: Arc<CardText>, on: Option<String> },
    /// The top card of the Supply deck.
    Supply(Id),
}

/// Why a modification cannot join those `mounted` on a weapon. `slots` is `None` for a weapon that Holotable has no card of.
pub fn bar_on_mounting(
    part: &CardText,
    weapon: &Weapon,
    slots: Option<i32>,
    mounted: &[&CardText],
) -> Option<String> {
    let shares = |other: &CardText| {
        other.traits.iter().find(|own| *own != "Modification" && part.has_trait(own)).cloned()
    };
    if !part.gear.is_some_and(|gear| gear.goes_on(weapon)) {
        Some(format!(
            "{} does not go on {}, a {} weapon.",
            part.name,
            weapon.name,
            if weapon.ranged { "ranged" } else { "melee" }
        ))
    } else if let Some(slots) = slots.filter(|slots| mounted.len() as i32 >= *slots) {
        Some(format!("{} takes {}, and has no slot free.", weapon.name, counted(slots, "modification")))
    } else {
        mounted.iter().find_map(|other| {
            Some(format!(
                "{} already has {}, and takes only one {}.",
                weapon.name,
                other.name,
                shares(other)?
            ))
        })
    }
}

impl Field {
    pub(super) fn weapon_text(&self, name: &str) -> Option<&Arc<CardText>> {
        self.texts.values().find(|text| text.gear == Some(Gear::Weapon) && text.name == name)
    }

    /// Links a hero's cards to what they do, gives each weapon its card, and puts loose modifications on weapons.
    pub fn link_cards(&mut self, id: Id, cx: &mut Context) -> Ruling {
        if !self.knows_abilities() {
            return Ok(());
        }
        let hero = self.figure(id)?;
        let (mut cards, sheet) = (hero.cards.clone(), hero.card.clone());
        let lacking: Vec<&Weapon> =
            hero.weapons.iter().filter(|weapon| cards.iter().all(|card| card.name != weapon.name)).collect();
        let lacking = lacking.into_iter().filter_map(|weapon| cx.library.text_for_hero(&weapon.name, &sheet));
        cards.extend(lacking.map(|text| HeldCard { name: text.name.clone(), ..HeldCard::default() }));
        for card in cards.iter_mut().filter(|card| card.text.is_none()) {
            if let Some(text) = cx.library.text_for_hero(&card.name, &sheet) {
                card.text = Some(text.key());
                self.texts.insert(text.key(), text.clone());
            }
        }
        // A weapon that has been put away takes its card along, and frees its modifications.
        let is_carried = |name: &String| {
            self.figures.get(&id).is_some_and(|hero| hero.weapons.iter().any(|weapon| weapon.name == *name))
        };
        cards.retain(|card| {
            self.text_held(card).is_none_or(|text| text.gear != Some(Gear::Weapon)) || is_carried(&card.name)
        });
        cards.iter_mut().for_each(|card| card.on = card.on.take().filter(is_carried));
        self.figure_mut(id)?.cards = cards.clone();
        for (index, card) in cards.iter().enumerate().filter(|(_, card)| card.on.is_none()) {
            let Some(text) = self.text_held(card).filter(|text| text.gear.is_some_and(Gear::is_modification))
            else {
                continue;
            };
            match self.weapon_for(id, text, None) {
                (weapon, None) => self.figure_mut(id)?.cards[index].on = weapon,
                (_, Some(why)) => {
                    cx.emit(Notice::CardLeftOut { card: card.name.clone(), why: Refusal::Rule(why.into()) })
                }
            }
        }
        Ok(())
    }

    /// The weapon that a modification would go on, and why it cannot, if it cannot.
    fn weapon_for(&self, id: Id, part: &CardText, named: Option<&str>) -> (Option<String>, Option<String>) {
        let Some(hero) = self.figures.get(&id) else { return (None, None) };
        let extra = i32::from(self.has_perk(id, Perk::ExtraSlot));
        let judged =
            hero.weapons.iter().filter(|weapon| named.is_none_or(|name| weapon.name == name)).map(|weapon| {
                let mounted = hero
                    .cards
                    .iter()
                    .filter(|card| card.on.as_ref() == Some(&weapon.name) && card.name != part.name);
                let mounted: Vec<&CardText> =
                    mounted.filter_map(|card| Some(&**self.text_held(card)?)).collect();
                let slots = self.weapon_text(&weapon.name).map(|text| text.slots + extra);
                (weapon, bar_on_mounting(part, weapon, slots, &mounted))
            });
        let best = judged
            .min_by_key(|(weapon, bar)| (bar.is_some(), !part.gear.is_some_and(|gear| gear.goes_on(weapon))));
        best.map_or((None, Some(format!("{} has no weapon.", hero.title))), |(weapon, bar)| {
            (Some(weapon.name.clone()), bar)
        })
    }

    /// `is_at_start` says that play has not begun, so that the card still has its start of the mission.
    pub fn give(&mut self, giving: Giving, is_at_start: bool, cx: &mut Context) -> Ruling {
        self.require_known_cards()?;
        let (holder, text, on) = match giving {
            Giving::Card { holder, text, on } => (holder, text, on),
            Giving::Supply(hero) => (Holder::Figure(hero), self.draw_supply(hero, cx)?, None),
        };
        let holder = match (holder, text.holding_side()) {
            (Holder::Figure(_), Some(Seat::Rebel)) => Holder::Side(Seat::Rebel),
            (Holder::Figure(_), None) | (Holder::Group(_), Some(Seat::Imperial)) => holder,
            (Holder::Side(side), Some(own)) if side == own => holder,
            (_, Some(side)) => {
                return Refusal::input(format!(
                    "{} is the {side} side's. Write: give {side} {}",
                    text.name, text.id
                ));
            }
            (_, None) => return Refusal::input(format!("{} is a card for a hero.", text.name)),
        };
        match holder {
            Holder::Figure(hero) => self.give_to_hero(hero, &text, on, cx)?,
            Holder::Group(group) => self.give_to_group(group, &text, cx)?,
            Holder::Side(side) => {
                cx.require_seat(side, "take its cards")?;
                if self.side_card(side, &text.key()).is_some() {
                    return Refusal::input(format!("{} is already in play.", text.name));
                } else if text.secret {
                    cx.in_secret(side, |cx| self.hold(holder, &text, None, cx))?;
                } else {
                    self.hold(holder, &text, None, cx)?;
                }
                self.cards_mut(holder)?
                    .iter_mut()
                    .last()
                    .into_iter()
                    .for_each(|card| card.secret = text.secret);
            }
        }
        let moments = [Some(Moment::Gained), is_at_start.then_some(Moment::MissionStart)];
        moments
            .into_iter()
            .flatten()
            .for_each(|moment| self.arise_with(moment, None, None, Some(text.key())));
        if matches!(holder, Holder::Side(_)) && text.is_attachment() {
            let groups: Vec<Id> = self
                .groups
                .iter()
                .filter(|(_, group)| Holder::Side(group.side) == holder)
                .map(|(id, _)| *id)
                .collect();
            for group in groups {
                self.arise_with(
                    Moment::Deployed,
                    self.members(group).first().copied(),
                    None,
                    Some(text.key()),
                );
            }
        }
        Ok(())
    }

    fn give_to_hero(&mut self, id: Id, text: &Arc<CardText>, on: Option<String>, cx: &mut Context) -> Ruling {
        self.require_hero(id, cx)?;
        let (hero, holder) = (self.figure(id)?, Holder::Figure(id));
        hero.side.map_or(Ok(()), |side| cx.require_seat(side, "handle the heroes' cards"))?;
        cx.require_rule(
            text.hero.as_ref().is_none_or(|only| *only == hero.card),
            format!("{} is another hero's card.", text.name),
        )?;
        let is_modification = text.gear.is_some_and(Gear::is_modification);
        if on.is_some() && !is_modification {
            return Refusal::input(format!("{} is no modification, and goes on no weapon.", text.name));
        }
        let (weapon, bar) =
            if is_modification { self.weapon_for(id, text, on.as_deref()) } else { (None, None) };
        cx.require_no_bar(bar)?;
        let moves = is_modification && on.is_some();
        cx.require_rule(
            self.place_of(holder, &text.key()).is_none() || moves || text.deck == Deck::Supply,
            format!("{} already has {}.", hero.title, text.name),
        )?;
        if hero.modifiers.iter().any(|modifier| slug(&modifier.name) == slug(&text.name)) {
            self.set_modifier(id, &text.name, None, cx)?;
        }
        if text.deck == Deck::Supply {
            self.abilities.supplies_drawn.push(text.id.clone());
            if let Some(index) = self.abilities.draws.iter().position(|(drawer, _)| *drawer == id) {
                self.abilities.draws.remove(index);
            }
        } else {
            self.figure_mut(id)?.cards.retain(|card| card.name != text.name || card.until.is_some());
        }
        self.hold(holder, text, weapon, cx)?;
        cx.library.weapon_of(text).cloned().map_or(Ok(()), |weapon| self.equip(id, weapon, None, cx))
    }

    fn give_to_group(&mut self, id: Id, text: &Arc<CardText>, cx: &mut Context) -> Ruling {
        let (side, title) = (self.group(id)?.side, self.group(id)?.title.clone());
        cx.require_seat(side, "attach its cards")?;
        cx.require_rule(side == Seat::Imperial, format!("{} goes on an Imperial group.", text.name))?;
        let index = text.abilities.iter().position(|ability| ability.has(|does| *does == Does::Attach));
        let Some(index) = index else {
            return Refusal::input(format!(
                "{0} is no attachment. Write: give imperial {1}",
                text.name, text.id
            ));
        };
        let source =
            Source { text: text.clone(), index, holder: Holder::Side(side), owner: None, side, card: None };
        let case = self.case(&source, &Moment::Deployed, self.members(id).first().copied(), None);
        let failed = case.as_ref().and_then(|case| self.checks_that(Some(false), case).next());
        cx.require_no_bar(failed.map(|check| {
            format!(
                "{} cannot go on {title}. It needs this: {}.",
                text.name,
                crate::content::abilities::checks_text([check])
            )
        }))?;
        self.take_side_card(side, &text.key());
        self.hold(Holder::Group(id), text, None, cx)
    }

    /// The card that a crate yields waits to be drawn or named.
    pub fn claim_supply(&mut self, hero: Id, cx: &mut Context) {
        self.lapse_where(|_| true, cx);
        if cx.library.deck(Deck::Supply).next().is_some() && self.knows_abilities() {
            self.abilities.draws.push((hero, String::new()));
        }
        self.arise(Moment::CrateClaimed, Some(hero));
    }

    /// CRT-1.
    fn draw_supply(&self, hero: Id, cx: &mut Context) -> Ruling<Arc<CardText>> {
        let kind =
            self.abilities.draws.iter().find(|(drawer, _)| *drawer == hero).map_or("", |(_, kind)| kind);
        let library = cx.library;
        let deck = library.deck(Deck::Supply).filter(|text| kind.is_empty() || text.has_trait(kind));
        let drawn = deck.filter(|text| !self.abilities.supplies_drawn.contains(&text.id)).choose(cx.dice());
        drawn.cloned().ok_or_else(|| {
            Refusal::Input("No such card is left in the Supply deck. Name the one that was drawn.".into())
        })
    }
}
