//! The Rebel upgrade stage, and the heroes' cards (UPG-1 to UPG-3, SET-11).

use super::questions::Query;
use super::{Campaign, Member, MemberKey, Notice, Owned, Source, Stage};
use crate::assault::Context;
use crate::assault::field::{Changes, Modifier};
use crate::base::text::slug;
use crate::base::{Refusal, Ruling, Seat, names};
use crate::content::heroes::ClassCard;
use crate::content::items::Item;
use rand::seq::IteratorRandom;
use std::sync::Arc;

/// What a card with no printed price sells for.
const LEAST_SALE: i32 = 50;
/// Remembered for a card that changes no number, since an empty value would forget the answer.
const NO_EFFECT: &str = "none";

pub const SAY_WHAT_CARDS_DO: &str = "say what the heroes' cards do";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnedCard {
    pub member: MemberKey,
    pub index: usize,
}

/// What a card does to the numbers, with the text in which it is stored. That is empty if it does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardEffect {
    text: String,
    changes: Changes,
}

impl CardEffect {
    pub fn parse(text: &str) -> Ruling<CardEffect> {
        let text = if text.eq_ignore_ascii_case(NO_EFFECT) { "" } else { text };
        Ok(CardEffect { text: text.into(), changes: Changes::typed(text)? })
    }
}

fn effect_key(card: &str) -> String {
    format!("effect:{}", slug(card))
}

impl Member {
    pub fn unlearned(&self) -> impl Iterator<Item = &ClassCard> {
        self.hero.class_cards.iter().filter(|card| self.cards.iter().all(|owned| owned.name != card.name))
    }

    /// Why a card of this hero's is not for sale.
    pub(super) fn bar_to_selling(&self, card: &Owned) -> Option<String> {
        let bound = card.source == Source::Starting && self.hero.keeps_starting_weapon;
        if card.source == Source::Class {
            return Some(format!(
                "{} is a Class card, and only those that are items can be sold.",
                card.name
            ));
        }
        (bound || card.source == Source::Reward).then(|| format!("{} cannot be sold.", card.name))
    }

    pub(super) fn find_card(&self, typed: &str) -> Ruling<usize> {
        names::resolve(typed, "card of this hero", self.cards.iter().map(|card| slug(&card.name)).zip(0..))
    }
}

impl Campaign {
    pub(super) fn item_of(&self, card: &Owned) -> Option<&Arc<Item>> {
        self.items.get(card.item.as_ref()?)
    }

    /// Half the price, rounded up to 25.
    pub(super) fn sale_price(&self, card: &Owned) -> i32 {
        self.item_of(card).map_or(LEAST_SALE, |item| (item.credits + 49) / 50 * 25)
    }

    pub(super) fn begin_rebel_upgrade(&mut self, cx: &mut Context) {
        self.enter(Stage::RebelUpgrade, cx);
        cx.emit(Notice::RebelUpgradeBegun);
        self.remind_of_upgrade_cards(cx);
        for tier in self.upgrade_due.take().unwrap_or_default() {
            let at_start = self.items.values().filter(|item| item.tier == tier).count();
            let deck =
                self.item_deck.iter().filter(|id| self.items.get(*id).is_some_and(|item| item.tier == tier));
            let mut drawn = deck.cloned().sample(cx.dice(), at_start.div_ceil(2));
            drawn.sort();
            let items =
                drawn.iter().filter_map(|id| self.items.get(id)).map(|item| item.name.clone()).collect();
            cx.emit(Notice::ItemsDrawn { tier, at_start, items });
            self.offer.extend(drawn);
        }
    }

    /// Of the upgrade stage that is under way.
    pub(super) fn tiers_on_sale(&self) -> &[i32] {
        match self
            .played
            .iter()
            .rev()
            .find_map(|played| self.log.rows.get(usize::try_from(played.row?).ok()?))
        {
            Some(row) => &row.tiers,
            None => self.log.head_start.as_ref().map_or(&[], |start| &start.tiers),
        }
    }

    fn check_upgrading(&self, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Rebel, "upgrade the heroes")?;
        cx.require_rule(self.stage == Stage::RebelUpgrade, "That is done in the Rebel Upgrade Stage.")
    }

    pub(super) fn buy(&mut self, item: &Item, member: MemberKey, cx: &mut Context) -> Ruling {
        self.check_upgrading(cx)?;
        cx.require_rule(self.offer.contains(&item.id), format!("{} is not on sale.", item.name))?;
        cx.require_rule(
            item.credits <= self.credits,
            format!("{} costs {} credits, and the team has {}.", item.name, item.credits, self.credits),
        )?;
        self.change_credits(-item.credits, &item.name, false, cx);
        self.gain_item(member, item, cx)
    }

    pub(super) fn change_credits(&mut self, change: i32, title: &str, is_sale: bool, cx: &mut Context) {
        let before = self.credits;
        self.credits = before.saturating_add(change).max(0);
        cx.emit(Notice::CreditsChanged { before, change, after: self.credits, title: title.into(), is_sale });
    }

    pub(super) fn gain_item(&mut self, member: MemberKey, item: &Item, cx: &mut Context) -> Ruling {
        self.offer.retain(|id| *id != item.id);
        self.item_deck.retain(|id| *id != item.id);
        let fully_known = item.weapon.as_ref().is_some_and(|weapon| !weapon.more_text);
        self.gain(
            member,
            Owned {
                name: item.name.clone(),
                source: Source::Item,
                item: Some(item.id.clone()),
                ..Owned::default()
            },
            fully_known,
            cx,
        )
    }

    pub(super) fn gain_reward_card(&mut self, member: MemberKey, name: &str, cx: &mut Context) -> Ruling {
        self.gain(member, Owned { name: name.into(), source: Source::Reward, ..Owned::default() }, false, cx)
    }

    /// What an unknown card does is asked once, and then remembered for every campaign.
    fn gain(&mut self, key: MemberKey, mut card: Owned, fully_known: bool, cx: &mut Context) -> Ruling {
        let is_known = self.text_of(self.member(key)?, &card.name, cx.library).is_some();
        match cx.library.remembered.get(&effect_key(&card.name)) {
            Some(effect) if effect != NO_EFFECT && !is_known => card.effect.clone_from(effect),
            None if !(fully_known || (is_known && cx.actor.at_dashboard)) => {
                self.queue_question(Query::Effect(key, card.name.clone()), cx)
            }
            _ => {}
        }
        let member = self.member_mut(key)?;
        cx.emit(Notice::CardGained { hero: member.hero.name.clone(), card: card.name.clone() });
        member.cards.push(card);
        self.mount_latest(key, cx)
    }

    /// Without an effect the question is merely closed, and is asked again in another campaign.
    pub(super) fn set_effect(
        &mut self,
        key: MemberKey,
        card: &str,
        effect: Option<CardEffect>,
        cx: &mut Context,
    ) -> Ruling {
        cx.require_seat(Seat::Rebel, SAY_WHAT_CARDS_DO)?;
        let text = self.text_of(self.member(key)?, card, cx.library);
        let member = self.member_mut(key)?;
        // It may have been sold or traded while the question waited.
        let Some(card) = member.find_card(card).ok().and_then(|index| member.cards.get_mut(index)) else {
            return Ok(());
        };
        let tracked = effect.as_ref().filter(|effect| !effect.text.is_empty());
        card.effect = tracked.map(|effect| effect.text.clone()).unwrap_or_default();
        let modifier = tracked.map(|effect| Modifier::of(&effect.changes).into());
        cx.emit(match text.filter(|_| tracked.is_none()) {
            Some(text) => Notice::CardExplained { card: card.name.clone(), summary: text.summary() },
            None => Notice::EffectSet { card: card.name.clone(), modifier },
        });
        if effect.is_some() {
            cx.remember(effect_key(&card.name), tracked.map_or(NO_EFFECT, |effect| &effect.text).into());
        }
        Ok(())
    }

    pub(super) fn handle_card(&mut self, card: OwnedCard, cx: &Context) -> Ruling<&mut Owned> {
        cx.require_seat(Seat::Rebel, "handle the heroes' cards")?;
        self.member_mut(card.member)?
            .cards
            .get_mut(card.index)
            .ok_or(Refusal::Input("The hero has no such card.".into()))
    }

    fn take_card(&mut self, card: OwnedCard, cx: &Context) -> Ruling<Owned> {
        self.handle_card(card, cx)?;
        let cards = &mut self.member_mut(card.member)?.cards;
        let taken = cards.remove(card.index);
        cards.iter_mut().for_each(|part| drop(part.on.take_if(|weapon| *weapon == taken.name)));
        Ok(Owned { on: None, ..taken })
    }

    pub(super) fn stow(&mut self, card: OwnedCard, cx: &mut Context) -> Ruling {
        let card = self.handle_card(card, cx)?;
        card.stowed = !card.stowed;
        cx.emit(Notice::Stowed { card: card.name.clone(), stowed: card.stowed });
        Ok(())
    }

    pub(super) fn learn(&mut self, key: MemberKey, card: ClassCard, cx: &mut Context) -> Ruling {
        self.check_upgrading(cx)?;
        let member = self.member_mut(key)?;
        let (hero, before, cost) = (member.hero.name.clone(), member.xp, card.xp);
        cx.require_rule(cost <= before, format!("{} costs {cost} XP, and {hero} has {before}.", card.name))?;
        member.xp = (before - cost).max(0);
        cx.emit(Notice::XpSpent { hero, before, cost, after: member.xp });
        self.gain_class_card(key, card, cx)
    }

    pub(super) fn gain_class_card(&mut self, key: MemberKey, card: ClassCard, cx: &mut Context) -> Ruling {
        self.gain(key, Owned { name: card.name, ..Owned::default() }, false, cx)
    }

    pub(super) fn sell(&mut self, owned: OwnedCard, cx: &mut Context) -> Ruling {
        self.check_upgrading(cx)?;
        let card = self.take_card(owned, cx)?;
        cx.require_no_bar(self.member(owned.member)?.bar_to_selling(&card))?;
        self.change_credits(self.sale_price(&card), &card.name, true, cx);
        Ok(())
    }

    pub(super) fn trade(&mut self, card: OwnedCard, taker: MemberKey, cx: &mut Context) -> Ruling {
        cx.require_rule(self.missions.is_empty(), "Items are never traded during a mission.")?;
        let card = self.take_card(card, cx)?;
        cx.require_rule(
            card.source == Source::Item,
            format!("Only Item cards are traded, and {} is not one.", card.name),
        )?;
        let member = self.member_mut(taker)?;
        cx.emit(Notice::CardTraded { hero: member.hero.name.clone(), card: card.name.clone() });
        member.cards.push(card);
        self.mount_latest(taker, cx)
    }

    /// Makes way for the cards that were drawn at the table.
    pub(super) fn clear_offer(&mut self, cx: &mut Context) -> Ruling {
        self.check_upgrading(cx)?;
        self.offer.clear();
        cx.emit(Notice::OfferCleared);
        Ok(())
    }

    pub(super) fn put_on_sale(&mut self, item: &Item, cx: &mut Context) -> Ruling {
        self.check_upgrading(cx)?;
        if self.offer.contains(&item.id) {
            return Refusal::input(format!("{} is already on sale.", item.name));
        }
        cx.emit(Notice::PutOnSale { item: item.name.clone() });
        self.offer.push(item.id.clone());
        Ok(())
    }
}
