//! An attack outside any game, for its odds alone.

use super::Attack;
use crate::assault::Context;
use crate::assault::field::abilities::{Holder, Surroundings};
use crate::assault::field::{Field, HeldCard};
use crate::base::text::slug;
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::abilities::{CardAbility, CardText, Check, Cost, Moment, Whose};
use crate::content::cards::{Card, PlayMode, Weapon};
use crate::content::heroes::{Hero, SheetSide};
use crate::dice::assault::Die;
use crate::dice::odds::Matchup;
use crate::engine::Occasion;
use std::sync::Arc;

#[derive(Clone, Default)]
pub enum Fighter {
    /// It has no dice and no abilities of its own.
    #[default]
    Anyone,
    Hero(Arc<Hero>),
    Card(Arc<Card>),
}

#[derive(Clone, Default)]
pub struct Trial {
    pub attacker: Fighter,
    pub defender: Fighter,
    /// In place of the attacker's own.
    pub weapon: Option<Weapon>,
    /// Cards whose every ability for the attack is in use, whatever it costs.
    pub with: Vec<Arc<CardText>>,
    pub against: Vec<Arc<CardText>>,
    /// On top of the figures' own.
    pub dice: Vec<Die>,
    pub range: i32,
}

/// The card as it is once paid for, with only the checks that a trial can settle.
fn in_use(text: &CardText) -> CardText {
    let is_settled = |check: &Check| {
        check.has(&|check| {
            matches!(
                check,
                Check::Within(_) | Check::Beyond(_) | Check::Melee | Check::Ranged | Check::HasReach
            )
        })
    };
    let free = |ability: &CardAbility| {
        let mut ability = CardAbility { may: false, ..ability.clone() };
        ability.only_if.retain(|check| is_settled(check) && !check.needs_the_table());
        ability.cost.retain(|cost| matches!(cost, Cost::Surges(_)));
        ability.when.retain(Moment::is_in_attack);
        if ability.whose == Whose::OtherFriend {
            ability.whose = Whose::Friend;
        }
        ability
    };
    let is_for_attacks = |ability: &&CardAbility| ability.when.iter().any(Moment::is_in_attack);
    CardText { abilities: text.abilities.iter().filter(is_for_attacks).map(free).collect(), ..text.clone() }
}

impl Trial {
    /// What depends on where the figures stand is left out, unless its card is named.
    pub fn matchup(&self, library: &Library) -> Ruling<Matchup> {
        let occasion = Occasion {
            library,
            actor: Default::default(),
            forced: true,
            time_is_up: false,
            last_id: Id(0),
            seed: 0,
            entry: 0,
        };
        let (mut field, cx) = (Field::new(PlayMode::Campaign, Seat::Rebel), &mut Context::new(occasion, 0));
        let attacker = field.add_fighter(&self.attacker, Seat::Rebel, cx)?;
        let target = field.add_fighter(&self.defender, Seat::Imperial, cx)?;
        if let Some(weapon) = &self.weapon {
            field.figure_mut(attacker)?.weapons = vec![weapon.clone()];
            field.link_cards(attacker, cx)?;
        }
        let figure = field.figure(attacker)?;
        let weapon = field.weapons_of(figure).next().cloned();
        if weapon.is_none() && !matches!(self.attacker, Fighter::Anyone) {
            return Refusal::input(format!(
                "{} has no attack.",
                field.card_of(figure).map_or(figure.title.clone(), |card| card.title())
            ));
        }
        let weapon = weapon.unwrap_or(Weapon { ranged: self.range > 0, ..Weapon::default() });
        let own = self
            .weapon
            .as_ref()
            .and_then(|weapon| field.texts.values().find(|text| text.name == weapon.name))
            .cloned();
        let cards = own.iter().chain(&self.with).map(|text| (attacker, text));
        for (id, text) in cards.chain(self.against.iter().map(|text| (target, text))) {
            field.texts.insert(text.key(), in_use(text).into());
            let cards = &mut field.figure_mut(id)?.cards;
            cards.retain(|card| card.name != text.name);
            cards.push(HeldCard { on: Some(weapon.name.clone()), ..HeldCard::of(text) });
        }
        let mut attack =
            Attack { attacker, target, weapon, range: Some(self.range.max(1)), ..Attack::default() };
        attack.extra.add.clone_from(&self.dice);
        field.abilities.off =
            field.pool(&attack)?.assumed.iter().map(|assumed| slug(&assumed.name)).collect();
        field.take_named_offers(attack, self.range)
    }
}

impl Field {
    fn add_fighter(&mut self, fighter: &Fighter, side: Seat, cx: &mut Context) -> Ruling<Id> {
        match fighter {
            Fighter::Hero(hero) => self.add_hero(hero, side, cx),
            Fighter::Anyone => {
                let healthy = SheetSide { health: MAX_AMOUNT, ..SheetSide::default() };
                self.add_hero(&Arc::new(Hero { healthy, ..Hero::default() }), side, cx)
            }
            Fighter::Card(card) => {
                let group = self.place_group(card, side, cx)?;
                let first = self.members(group).first().copied();
                self.figures.retain(|id, figure| figure.group != Some(group) || Some(*id) == first);
                first.ok_or_else(|| Refusal::Input(format!("{} has no figures.", card.title()).into()))
            }
        }
    }

    /// Each choice on a named card is made as is best for its side, one card after another.
    fn take_named_offers(&mut self, mut attack: Attack, distance: i32) -> Ruling<Matchup> {
        self.attacks.insert(Id(0), attack.clone());
        let offers = self.offers(Surroundings::default(), false);
        let cases = offers.iter().map(|offer| offer.case());
        for case in cases.filter(|case| case.source.card.as_ref().is_some_and(|card| card.on.is_some())) {
            let sign = if case.source.holder == Holder::Figure(attack.attacker) { 1.0 } else { -1.0 };
            let worth = |way: &Attack| {
                let matchup = self.pool(way).ok()?.matchup(distance);
                Some(sign * crate::dice::odds::odds(&matchup).ok()?.mean())
            };
            let ways =
                self.ways_to_take(&attack, case).into_iter().filter_map(|way| Some((worth(&way)?, way)));
            attack = ways.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(attack, |(_, way)| way);
        }
        Ok(self.pool(&attack)?.matchup(distance))
    }
}
