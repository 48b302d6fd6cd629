//! A mission's rewards as they are paid into the campaign, and gifts (CMP-3, CMP-4, ALY-1).

use super::questions::Query;
use super::{Campaign, FORCED, Listed, MemberKey, Notice};
use crate::assault::Context;
use crate::assault::mission::can_be_ally;
use crate::base::{MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::cards::Card;
use crate::content::heroes::ClassCard;
use crate::content::items::Item;
use crate::content::script::{ANY_NON_UNIQUE, ANY_SPECTRE, Script};
use std::sync::Arc;

/// Anything at no cost, for a paper log or a card that says so.
#[derive(Clone, Debug, PartialEq)]
pub enum Gift {
    Item {
        item: Arc<Item>,
        member: MemberKey,
    },
    ClassCard {
        member: MemberKey,
        card: ClassCard,
    },
    RewardCard {
        member: MemberKey,
        name: String,
    },
    ImperialClassCard(ClassCard),
    ImperialRewardCard(String),
    Ally(Arc<Card>),
    Villain(Arc<Card>),
    /// Makes it active, or puts it back if it is.
    SideMission(Arc<Script>),
}

impl Campaign {
    /// Pays the rewards and puts the mission away in one journal entry, so they are paid exactly once.
    pub(super) fn collect_rewards(&mut self, cx: &mut Context) -> Ruling {
        let Some((key, mission)) = self.missions.pop_first() else { return Ok(()) };
        let (Some(outcome), script, forced) = (&mission.outcome, &mission.script, key == FORCED) else {
            return Ok(());
        };
        let reward = script.reward_for(outcome.winner, self.is_mini());
        cx.round = 0;
        if outcome.is_incomplete() {
            cx.emit(Notice::ImperialRewardsMissing);
        }
        let add = |total: &mut i32, gain: i32| *total = (*total + gain).clamp(0, MAX_AMOUNT);
        self.change_credits(outcome.credits, &script.name, false, cx);
        self.team.values_mut().for_each(|member| add(&mut member.xp, outcome.hero_xp));
        add(&mut self.imperial_xp, outcome.imperial_xp.unwrap_or(0));
        add(&mut self.influence, outcome.influence.unwrap_or(0));
        cx.emit(Notice::RewardsPaid {
            hero_xp: outcome.hero_xp,
            imperial_xp: self.imperial_xp,
            influence: self.influence,
        });
        self.use_up_agendas_of_one_mission(cx);
        self.drop_spent_rewards(&mission.field, cx.library);
        outcome.allies.iter().for_each(|ally| self.earn_ally(ally, cx));
        outcome.villains.iter().for_each(|villain| self.earn_villain(villain, cx));
        let losers = outcome.losers_cards.iter().map(|card| (outcome.winner.opponent(), card));
        for (side, card) in outcome.cards.iter().map(|card| (outcome.winner, card)).chain(losers) {
            let owner = self
                .team
                .iter()
                .find(|(_, member)| script.hero.as_ref() == Some(&member.hero.id))
                .map(|(key, _)| *key);
            match owner {
                _ if side == Seat::Imperial => self.imperial_cards.push(card.clone()),
                Some(member) => self.gain_reward_card(member, card, cx)?,
                None => self.queue_question(Query::Holder(card.clone()), cx),
            }
        }
        if !forced {
            self.upgrade_due = self.current_row().map(|row| row.tiers.clone());
        }
        self.write_up(script, forced, mission.threat_level, outcome.winner, cx);
        self.lead_to(&outcome.next, cx.library);
        if reward.ends_campaign || self.current_row().is_none() {
            self.finish(outcome.winner, cx);
            return Ok(());
        }
        self.forced.extend(outcome.forced.clone().or(reward.forced));
        self.move_on(cx)
    }

    /// Sets the story missions to come, if any are named.
    pub(super) fn lead_to(&mut self, next: &[String], library: &Library) {
        if !next.is_empty() {
            self.next = next
                .iter()
                .filter_map(|id| library.missions().get(id))
                .map(|next| Listed::of(next))
                .collect();
        }
    }

    /// The mission, less any ally reward from a pack that the group lacks.
    pub(super) fn with_earnable_allies(&self, script: &Script, library: &Library) -> Arc<Script> {
        let mut script = script.clone();
        for rewards in std::iter::once(&mut script.rewards).chain(&mut script.mini_rewards) {
            for reward in [&mut rewards.rebel_win, &mut rewards.imperial_win, &mut rewards.always] {
                reward.allies.retain(|id| {
                    library.cards().get(id).is_none_or(|card| self.collection.owns_any(&card.products))
                });
            }
        }
        Arc::new(script)
    }

    pub(super) fn earn_ally(&mut self, id: &str, cx: &mut Context) {
        let owned = cx
            .library
            .cards()
            .values()
            .filter(|card| can_be_ally(card) && self.collection.owns_any(&card.products));
        if id == ANY_SPECTRE || id == ANY_NON_UNIQUE {
            let fits = owned.filter(|card| {
                if id == ANY_SPECTRE {
                    card.spectre && !self.allies.contains(&card.id)
                } else {
                    !card.unique && !card.elite
                }
            });
            let options: Vec<(String, String)> = fits.map(|card| (card.id.clone(), card.title())).collect();
            if !options.is_empty() {
                self.queue_question(Query::Ally(options), cx);
            }
            return;
        }
        let owned: Vec<_> = owned.collect();
        let Some(regular) = owned.iter().find(|card| card.id == id) else { return };
        // ALY-6: a second reward unlocks the elite card.
        let mut versions =
            owned.iter().filter(|card| card.id == id || (card.name == regular.name && !card.unique));
        if let Some(card) = versions.find(|card| !self.allies.contains(&card.id)) {
            cx.emit(Notice::AllyEarned { card: card.full_title() });
            self.allies.push(card.id.clone());
        }
    }

    pub(super) fn earn_villain(&mut self, id: &String, cx: &mut Context) {
        let title = cx.library.cards().get(id).map_or(id.clone(), |card| card.full_title());
        if self.log.unearnable.contains(id) {
            cx.emit(Notice::VillainUnearnable { card: title });
        } else if !self.villains.contains(id) {
            cx.emit(Notice::VillainEarned { card: title });
            self.villains.push(id.clone());
        }
    }

    pub(super) fn gain_imperial_reward(&mut self, card: &str, cx: &mut Context) {
        cx.emit(Notice::ImperialRewardGained { card: card.into() });
        self.imperial_cards.push(card.into());
    }

    pub(super) fn grant(&mut self, gift: Gift, cx: &mut Context) -> Ruling {
        match gift {
            Gift::Item { item, member } => self.gain_item(member, &item, cx)?,
            Gift::ClassCard { member, card } => self.gain_class_card(member, card, cx)?,
            Gift::RewardCard { member, name } => self.gain_reward_card(member, &name, cx)?,
            Gift::ImperialClassCard(card) => self.buy_class_card(card, true, cx)?,
            Gift::ImperialRewardCard(name) => self.gain_imperial_reward(&name, cx),
            Gift::Ally(card) => {
                if !can_be_ally(&card) || self.allies.contains(&card.id) {
                    return Refusal::input(format!("{} is no ally, or is one already.", card.title()));
                }
                cx.emit(Notice::AllyEarned { card: card.full_title() });
                self.allies.push(card.id.clone());
            }
            Gift::Villain(card) => {
                cx.require_seat(Seat::Imperial, "take a villain")?;
                cx.require_rule(
                    !self.log.unearnable.contains(&card.id),
                    format!("{} cannot be earned in this campaign.", card.name),
                )?;
                cx.emit(Notice::VillainEarned { card: card.full_title() });
                self.villains.push(card.id.clone());
            }
            Gift::SideMission(script) => {
                let listed = Listed::of(&script);
                self.side_deck.retain(|card| *card != listed);
                match self.active.iter().position(|active| *active == listed) {
                    Some(index) => self.side_deck.insert(0, self.active.remove(index)),
                    None => self.active.push(listed),
                }
                cx.emit(Notice::ActiveSideMissions(
                    self.active.iter().map(|active| active.name.clone()).collect(),
                ));
            }
        }
        Ok(())
    }
}
