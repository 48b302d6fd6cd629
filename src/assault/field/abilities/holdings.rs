//! The cards that figures, groups and sides hold: gaining them, turning them and losing them.

use super::{Automation, Holder, Source};
use crate::assault::Context;
use crate::assault::field::hero_cards::{CardState, HeldCard};
use crate::assault::field::{Field, Figure, Notice};
use crate::base::names::Keyword;
use crate::base::text::{counted, slug};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::abilities::{CardAbility, CardText, Deck, Does, Gear, Moment, Perk, Until};
use crate::content::cards::{Card, Weapon};
use rand::seq::IteratorRandom;
use std::sync::Arc;

/// So that no view or search grows without bound.
const MAX_CARDS: usize = 60;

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

impl HeldCard {
    pub fn of(text: &CardText) -> HeldCard {
        HeldCard { name: text.name.clone(), text: Some(text.key()), ..HeldCard::default() }
    }
}

impl Field {
    pub fn cards_of(&self, holder: Holder) -> &[HeldCard] {
        let cards = match holder {
            Holder::Figure(id) => self.figures.get(&id).map(|figure| &figure.cards),
            Holder::Group(id) => self.groups.get(&id).map(|group| &group.cards),
            Holder::Side(side) => self.abilities.side_cards.get(&side),
        };
        cards.map_or(&[], Vec::as_slice)
    }

    fn cards_mut(&mut self, holder: Holder) -> Ruling<&mut Vec<HeldCard>> {
        Ok(match holder {
            Holder::Figure(id) => &mut self.figure_mut(id)?.cards,
            Holder::Group(id) => &mut self.group_mut(id)?.cards,
            Holder::Side(side) => self.abilities.side_cards.entry(side).or_default(),
        })
    }

    pub(in crate::assault::field) fn title_of(&self, holder: Holder) -> Ruling<String> {
        Ok(match holder {
            Holder::Figure(id) => self.figure(id)?.title.clone(),
            Holder::Group(id) => self.group(id)?.title.clone(),
            Holder::Side(side) => side.title().into(),
        })
    }

    /// Whether a card is of a kind that this holder can be given.
    pub fn suits(&self, holder: Holder, text: &CardText) -> bool {
        match holder {
            Holder::Figure(id) => self.figures.get(&id).is_some_and(|hero| text.suits_hero(&hero.card)),
            Holder::Group(_) => text.is_a_sides() && text.is_attachment(),
            Holder::Side(side) => text.holding_side() == Some(side),
        }
    }

    fn place_of(&self, holder: Holder, key: &str) -> Option<usize> {
        self.cards_of(holder).iter().position(|card| card.text.as_deref() == Some(key))
    }

    fn own_card(&mut self, source: &Source) -> Option<&mut HeldCard> {
        // An attachment may have gone from its side to a group, earlier in the same ability.
        let key = source.text.key();
        let groups = self.groups.keys().map(|id| Holder::Group(*id));
        let (holder, index) = [source.holder]
            .into_iter()
            .chain(groups)
            .chain([Holder::Side(source.side)])
            .find_map(|holder| Some((holder, self.place_of(holder, &key)?)))?;
        self.cards_mut(holder).ok()?.get_mut(index)
    }

    /// A card that is used is no longer a secret.
    pub(super) fn turn_own_card(&mut self, source: &Source, state: CardState) {
        if let Some(card) = self.own_card(source) {
            (card.state, card.secret) = (state, false);
        }
    }

    pub(in crate::assault::field) fn turn_card(
        &mut self,
        holder: Holder,
        index: usize,
        state: CardState,
        cx: &mut Context,
    ) -> Ruling {
        let hero = self.title_of(holder)?;
        let Some(card) = self.cards_mut(holder)?.get_mut(index) else {
            return Refusal::input(format!("{hero} has no such card."));
        };
        let name = card.name.clone();
        cx.require_rule(
            card.state != CardState::Depleted,
            format!("{name} is depleted until the mission ends."),
        )?;
        cx.require_rule(card.state != state, format!("{name} is already {state}."))?;
        card.state = state;
        cx.emit(Notice::CardStateChanged { hero, card: name, state });
        Ok(())
    }

    pub(super) fn change_counters(&mut self, source: &Source, change: i32, cx: &mut Context) {
        if let Some(card) = self.own_card(source) {
            card.counters = (card.counters + change).clamp(0, 99);
            cx.emit(Notice::MarkersChanged {
                holder: card.name.clone(),
                marker: "counter".into(),
                count: card.counters,
            });
        }
    }

    pub(super) fn discard_card(&mut self, source: &Source) {
        self.take_card_from(source.holder, &source.text.key());
    }

    fn take_card_from(&mut self, holder: Holder, key: &str) -> Option<HeldCard> {
        let index = self.place_of(holder, key)?;
        Some(self.cards_mut(holder).ok()?.remove(index))
    }

    /// Where a side's card is, with the side or on one of its groups.
    pub fn side_card(&self, side: Seat, key: &str) -> Option<(Holder, &HeldCard)> {
        let groups =
            self.groups.iter().filter(|(_, group)| group.side == side).map(|(id, _)| Holder::Group(*id));
        [Holder::Side(side)]
            .into_iter()
            .chain(groups)
            .find_map(|holder| Some((holder, &self.cards_of(holder)[self.place_of(holder, key)?])))
    }

    pub fn take_side_card(&mut self, side: Seat, key: &str) -> Option<HeldCard> {
        self.take_card_from(self.side_card(side, key)?.0, key)
    }

    pub fn add_side_card(&mut self, side: Seat, text: &Arc<CardText>, secret: bool) {
        self.texts.insert(text.key(), text.clone());
        self.abilities.side_cards.entry(side).or_default().push(HeldCard { secret, ..HeldCard::of(text) });
    }

    pub fn reveal_card(&mut self, side: Seat, key: &str) {
        let cards = self.abilities.side_cards.get_mut(&side).into_iter().flatten();
        cards.filter(|card| card.text.as_deref() == Some(key)).for_each(|card| card.secret = false);
    }

    pub(super) fn attach(&mut self, text: &CardText, side: Seat, group: Id, cx: &mut Context) -> Ruling {
        let card = self.take_side_card(side, &text.key()).unwrap_or_else(|| HeldCard::of(text));
        let group = self.group_mut(group)?;
        group.cards.push(HeldCard { secret: false, ..card });
        cx.emit(Notice::CardGiven {
            holder: group.title.clone(),
            card: text.name.clone(),
            on: None,
            summary: String::new(),
        });
        Ok(())
    }

    /// The attachments of a group that is gone wait for another, but an Agenda is used up.
    pub(in crate::assault::field) fn release_attachments(&mut self, side: Seat, cards: &[HeldCard]) {
        let kept: Vec<HeldCard> = cards
            .iter()
            .filter(|card| self.text_held(card).is_some_and(|text| text.deck != Deck::Agenda))
            .cloned()
            .collect();
        if !kept.is_empty() {
            self.abilities.side_cards.entry(side).or_default().extend(kept);
        }
    }

    pub fn ready_side_cards(&mut self) {
        let attached = self.groups.values_mut().flat_map(|group| &mut group.cards);
        let cards = self.abilities.side_cards.values_mut().flatten().chain(attached);
        cards
            .filter(|card| card.state == CardState::Exhausted)
            .for_each(|card| card.state = CardState::Ready);
    }

    pub(super) fn lend(&mut self, holder: Holder, source: &Source, until: Until, abilities: &[CardAbility]) {
        let (name, abilities) = (source.name().to_string(), abilities.to_vec());
        let mut text = CardText {
            name,
            deck: source.text.deck,
            abilities,
            unchecked: source.text.unchecked,
            ..CardText::default()
        };
        // One card may lend different things, which must not share a key.
        let lent = |nth: usize| format!("{}-lent-{nth}", source.text.id);
        let is_free = |id: &String| {
            self.texts.get(&text.deck.key(id)).is_none_or(|known| known.abilities == text.abilities)
        };
        text.id = (1..).map(lent).find(is_free).unwrap_or_default();
        let card = HeldCard { until: Some(until), ..HeldCard::of(&text) };
        self.texts.insert(text.key(), text.into());
        if let Some(cards) =
            self.cards_mut(holder).ok().filter(|cards| cards.len() < MAX_CARDS && !cards.contains(&card))
        {
            cards.push(card);
        }
    }

    pub(super) fn holds_form(&self, figure: Id, form: &str) -> bool {
        self.place_of(Holder::Figure(figure), &Deck::Form.key(form)).is_some()
    }

    pub(super) fn take_form(&mut self, figure: Id, form: &str, cx: &mut Context) -> Ruling {
        let Some(text) = cx.library.text(Deck::Form, form) else { return Ok(()) };
        let prefix = Deck::Form.key("");
        self.figure_mut(figure)?
            .cards
            .retain(|card| !card.text.as_ref().is_some_and(|key| key.starts_with(&prefix)));
        self.hold(Holder::Figure(figure), text, None, cx)
    }

    /// A companion takes no turn of its own, so its group is never ready.
    pub(super) fn summon(&mut self, id: &str, side: Seat, cx: &mut Context) -> Ruling {
        let Some(text) = cx.library.text(Deck::Companion, id) else { return Ok(()) };
        if self.figures.values().any(|figure| figure.card == id)
            || self.figures.len() >= crate::assault::field::roster::MAX_FIGURES
        {
            return Ok(());
        }
        let (name, traits, figures) = (text.name.clone(), text.traits.clone(), text.figure.clone());
        self.texts.insert(text.key(), text.clone());
        let group = self.place_group(
            &Arc::new(Card { id: id.into(), name, unique: true, traits, figures, ..Card::default() }),
            side,
            cx,
        )?;
        let group = self.group_mut(group)?;
        (group.ready, group.allowance) = (0, 0);
        cx.emit(Notice::GroupAdded { group: group.title.clone(), side });
        Ok(())
    }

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

    fn hold(&mut self, holder: Holder, text: &Arc<CardText>, on: Option<String>, cx: &mut Context) -> Ruling {
        self.texts.insert(text.key(), text.clone());
        let title = self.title_of(holder)?;
        let cards = self.cards_mut(holder)?;
        if cards.len() >= MAX_CARDS {
            return Refusal::input(format!("{title} can hold at most {MAX_CARDS} cards."));
        }
        cards.push(HeldCard { on: on.clone(), ..HeldCard::of(text) });
        cx.emit(Notice::CardGiven { holder: title, card: text.name.clone(), on, summary: text.summary() });
        Ok(())
    }

    /// `is_at_start` says that play has not begun, so that the card still has its start of the mission.
    pub fn give(&mut self, giving: Giving, is_at_start: bool, cx: &mut Context) -> Ruling {
        if !self.knows_abilities() {
            return Refusal::input(
                crate::base::Reason::from("This game does not know its cards yet. Bring them in with ")
                    .command("refresh", "."),
            );
        }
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

    /// Brings in today's text of every card in the game.
    pub fn refresh(&mut self, cx: &mut Context) -> Ruling {
        let (library, was_unknown): (&Library, bool) = (cx.library, !self.knows_abilities());
        if was_unknown {
            self.abilities.automation = Automation::Full;
        }
        if self.is_in_attack() {
            return Refusal::input("An attack is under way. Finish it first.");
        }
        // What is counted goes by an ability's place on its card, which may move.
        self.lapse(cx);
        self.texts
            .iter_mut()
            .for_each(|(key, text)| *text = library.texts().get(key).unwrap_or(text).clone());
        let printed = Deck::ALL.iter().flat_map(|deck| match deck {
            Deck::Deployment => self.cards.keys().map(|id| (*deck, id.clone())).collect(),
            Deck::Hero => self.heroes.keys().map(|id| (*deck, id.clone())).collect(),
            _ => Vec::new(),
        });
        printed.collect::<Vec<_>>().into_iter().for_each(|(deck, id)| self.learn_text(deck, &id, library));
        for id in self.figures_where(Figure::is_hero) {
            self.link_cards(id, cx)?;
            let hero = self.figure(id)?;
            let is_known = |name: &str| {
                hero.cards.iter().any(|card| card.text.is_some() && slug(&card.name) == slug(name))
            };
            let typed: Vec<String> = hero
                .modifiers
                .iter()
                .map(|modifier| modifier.name.clone())
                .filter(|name| was_unknown && is_known(name))
                .collect();
            for name in typed {
                self.retire_modifier(id, &name, cx)?;
            }
        }
        cx.emit(Notice::Refreshed);
        Ok(())
    }

    /// What a typed modifier gave passes to the card, so that Health does not dip on the way.
    fn retire_modifier(&mut self, id: Id, name: &str, cx: &mut Context) -> Ruling {
        let hero = self.figure_mut(id)?;
        for modifier in hero.modifiers.extract_if(.., |modifier| modifier.name == name) {
            hero.boost.health += modifier.health;
            hero.boost.endurance += modifier.endurance;
            hero.boost.speed += modifier.speed;
        }
        cx.emit(Notice::ModifierRetired { figure: hero.title.clone(), card: name.into() });
        Ok(())
    }
}
