//! The Rebel upgrade stage, and the heroes' cards (UPG-1 to UPG-3, SET-11).

use super::flow::Query;
use super::{Campaign, Member, Owned, Source, Stage};
use crate::assault::field::Modifier;
use crate::base::text::{listed, slug};
use crate::base::{Refusal, Ruling, Seat, names};
use crate::content::heroes::ClassCard;
use crate::content::items::Item;
use crate::engine::{Call, LogKind};
use rand::seq::IteratorRandom;
use std::sync::Arc;

/// What a card with no printed price sells for.
const LEAST_SALE: i32 = 50;
/// Remembered for a card that changes no number, since an empty value would forget the answer.
const NO_EFFECT: &str = "none";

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

    fn find_card(&self, typed: &str) -> Ruling<usize> {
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

    pub(super) fn begin_rebel_upgrade(&mut self, call: &mut Call) {
        self.enter(Stage::RebelUpgrade, call);
        call.log(LogKind::Round, "Rebel Upgrade Stage.");
        for tier in self.upgrade_due.take().unwrap_or_default() {
            let at_start = self.items.values().filter(|item| item.tier == tier).count();
            let deck =
                self.item_deck.iter().filter(|id| self.items.get(*id).is_some_and(|item| item.tier == tier));
            let mut drawn = deck.cloned().sample(call.dice(), at_start.div_ceil(2));
            drawn.sort();
            let titles =
                listed(drawn.iter().filter_map(|id| self.items.get(id)).map(|item| &item.name), "and");
            call.say(format!(
                "Tier {tier}: half of {at_start} cards is {}. On sale: {titles}.",
                at_start.div_ceil(2)
            ));
            self.offer.extend(drawn);
        }
    }

    fn check_upgrading(&self, call: &mut Call) -> Ruling {
        call.own(Seat::Rebel, "upgrade the heroes")?;
        call.rule(self.stage == Stage::RebelUpgrade, "That is done in the Rebel Upgrade Stage.")
    }

    /// An Item card that nobody holds.
    pub(super) fn read_item(&self, call: &mut Call) -> Ruling<Arc<Item>> {
        let typed = call.words.word("an item")?;
        let among = |ids: &[String]| {
            names::resolve(
                typed,
                "item in the decks",
                ids.iter().filter_map(|id| self.items.get_key_value(id)),
            )
            .cloned()
        };
        among(&self.item_deck).or_else(|refusal| among(&self.offer).map_err(|_| refusal))
    }

    pub(super) fn buy(&mut self, call: &mut Call) -> Ruling {
        self.check_upgrading(call)?;
        let (item, member) = (self.read_item(call)?, self.read_member(call)?);
        call.rule(self.offer.contains(&item.id), format!("{} is not on sale.", item.name))?;
        call.rule(
            item.credits <= self.credits,
            format!("{} costs {} credits, and the team has {}.", item.name, item.credits, self.credits),
        )?;
        self.change_credits(-item.credits, &item.name, call);
        self.gain_item(member, &item, call)
    }

    pub(super) fn change_credits(&mut self, change: i32, why: &str, call: &mut Call) {
        let before = self.credits;
        self.credits = before.saturating_add(change).max(0);
        call.say(format!("Credits {before} {change:+} ({why}) = {}.", self.credits));
    }

    pub(super) fn gain_item(&mut self, member: i32, item: &Item, call: &mut Call) -> Ruling {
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
            call,
        )
    }

    pub(super) fn gain_reward_card(&mut self, member: i32, name: &str, call: &mut Call) -> Ruling {
        self.gain(
            member,
            Owned { name: name.into(), source: Source::Reward, ..Owned::default() },
            false,
            call,
        )
    }

    /// What a card does is asked once, and then remembered for every campaign.
    fn gain(&mut self, key: i32, mut card: Owned, fully_known: bool, call: &mut Call) -> Ruling {
        match call.library.remembered.get(&effect_key(&card.name)) {
            Some(effect) if effect != NO_EFFECT => card.effect.clone_from(effect),
            None if !fully_known => self.put(Query::Effect(key, card.name.clone()), call),
            _ => {}
        }
        let member = self.member_mut(key)?;
        call.say(format!("{} gains {}.", member.hero.name, card.name));
        member.cards.push(card);
        Ok(())
    }

    /// Takes the rest of the call's words as a card's standing modifier.
    pub(super) fn set_effect(&mut self, key: i32, card: &str, call: &mut Call) -> Ruling {
        call.own(Seat::Rebel, "say what the heroes' cards do")?;
        let (text, mut modifier) = (call.words.rest(), Modifier::default());
        let changes = if text.eq_ignore_ascii_case(NO_EFFECT) { "" } else { text };
        modifier.change(changes)?;
        let member = self.member_mut(key)?;
        // It may have been sold or traded while the question waited.
        let Some(card) = member.find_card(card).ok().and_then(|index| member.cards.get_mut(index)) else {
            return Ok(());
        };
        card.effect = changes.into();
        call.say(match changes {
            "" => format!("{} is not tracked: apply it from the card.", card.name),
            _ => format!("In missions, {} gives {}.", card.name, modifier.describe()),
        });
        // A question that is merely closed is not an answer, and is asked again in another campaign.
        call.effects.remember.extend(
            (!text.is_empty()).then(|| {
                (effect_key(&card.name), if changes.is_empty() { NO_EFFECT } else { changes }.into())
            }),
        );
        Ok(())
    }

    /// Reads `HERO CARD`.
    pub(super) fn read_owned(&mut self, call: &mut Call) -> Ruling<(i32, usize)> {
        call.own(Seat::Rebel, "handle the heroes' cards")?;
        let key = self.read_member(call)?;
        Ok((key, self.member_mut(key)?.find_card(call.words.word("a card")?)?))
    }

    pub(super) fn learn(&mut self, free: bool, call: &mut Call) -> Ruling {
        if !free {
            self.check_upgrading(call)?;
        }
        let key = self.read_member(call)?;
        let member = self.member_mut(key)?;
        let card = names::resolve(
            call.words.word("a Class card")?,
            "Class card left to buy",
            member.unlearned().map(|card| (slug(&card.name), card)),
        )?
        .clone();
        if !free {
            call.rule(
                card.xp <= member.xp,
                format!("{} costs {} XP, and {} has {}.", card.name, card.xp, member.hero.name, member.xp),
            )?;
            let before = member.xp;
            member.xp = (before - card.xp).max(0);
            call.say(format!("{}: XP {before} - {} = {}.", member.hero.name, card.xp, member.xp));
        }
        self.gain(key, Owned { name: card.name, ..Owned::default() }, false, call)
    }

    pub(super) fn sell(&mut self, call: &mut Call) -> Ruling {
        self.check_upgrading(call)?;
        let (key, index) = self.read_owned(call)?;
        let member = self.member_mut(key)?;
        let card = member.cards.remove(index);
        if let Some(reason) = member.bar_to_selling(&card) {
            call.rule(false, reason)?;
        }
        self.change_credits(self.sale_price(&card), &format!("{} sold", card.name), call);
        Ok(())
    }

    pub(super) fn trade(&mut self, call: &mut Call) -> Ruling {
        let ((from, index), to) = (self.read_owned(call)?, self.read_member(call)?);
        let card = self.member_mut(from)?.cards.remove(index);
        call.rule(
            card.source == Source::Item,
            format!("Only Item cards are traded, and {} is not one.", card.name),
        )?;
        let taker = self.member_mut(to)?;
        call.say(format!("{} now has {}.", taker.hero.name, card.name));
        taker.cards.push(card);
        Ok(())
    }

    /// Replaces the app's draw by the cards that were drawn at the table.
    pub(super) fn edit_offer(&mut self, call: &mut Call) -> Ruling {
        self.check_upgrading(call)?;
        if call.words.one_of("change", &["add", "clear"])? == "clear" {
            self.offer.clear();
            call.say("Nothing is on sale. Add the cards that were drawn at the table.");
            return Ok(());
        }
        let item = self.read_item(call)?;
        if self.offer.contains(&item.id) {
            return Refusal::input(format!("{} is already on sale.", item.name));
        }
        call.say(format!("{} is on sale.", item.name));
        self.offer.push(item.id.clone());
        Ok(())
    }

    pub(super) fn end_rebel_upgrade(&mut self, call: &mut Call) {
        self.offer.clear();
        call.log(LogKind::Round, "Imperial Upgrade Stage.");
    }
}
