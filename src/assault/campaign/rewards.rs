//! A mission's rewards: correcting the proposal, and paying it into the campaign (CMP-3, CMP-4, ALY-1).

use super::flow::Query;
use super::{Campaign, SIDES};
use crate::assault::mission::can_be_ally;
use crate::base::{MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::Library;
use crate::content::script::{ANY_NON_UNIQUE, ANY_SPECTRE, Script};
use crate::engine::{Call, LogKind};
use std::sync::Arc;

impl Campaign {
    /// The `reward` command, which corrects the proposal.
    pub(super) fn edit_rewards(&mut self, call: &mut Call) -> Ruling {
        let mission =
            self.missions.values_mut().next().ok_or(Refusal::Input("No mission has ended.".into()))?;
        mission.edit_rewards(call)
    }

    /// Pays the rewards and puts the mission away in one journal entry, so they are paid exactly once.
    pub(super) fn collect_rewards(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "accept the rewards")?;
        // The key says whether the mission was forced.
        let Some((key, mission)) = self.missions.pop_first() else { return Ok(()) };
        let (Some(outcome), script, forced) = (&mission.outcome, &mission.script, key != 0) else {
            return Ok(());
        };
        let reward = script.reward_for(outcome.winner, self.is_mini());
        call.round = 0;
        if outcome.is_incomplete() {
            call.log(
                LogKind::Warning,
                "The Empire's rewards were not entered from the book, and count as 0. `set` corrects them.",
            );
        }
        let add = |total: &mut i32, gain: i32| *total = (*total + gain).clamp(0, MAX_AMOUNT);
        self.change_credits(outcome.credits, &script.name, call);
        self.team.values_mut().for_each(|member| add(&mut member.xp, outcome.hero_xp));
        add(&mut self.imperial_xp, outcome.imperial_xp.unwrap_or(0));
        add(&mut self.influence, outcome.influence.unwrap_or(0));
        call.say(format!(
            "Each hero gains {} XP. The Empire now has {} XP and {} influence.",
            outcome.hero_xp, self.imperial_xp, self.influence
        ));
        outcome.allies.iter().for_each(|ally| self.earn_ally(ally, call));
        outcome.villains.iter().for_each(|villain| self.earn_villain(villain, call));
        for card in &outcome.cards {
            let owner = self
                .team
                .iter()
                .find(|(_, member)| script.hero.as_ref() == Some(&member.hero.id))
                .map(|(key, _)| *key);
            match owner {
                _ if outcome.winner == Seat::Imperial => self.imperial_cards.push(card.clone()),
                Some(member) => self.gain_reward_card(member, card, call)?,
                None => self.put(Query::Holder(card.clone()), call),
            }
        }
        if !forced {
            self.upgrade_due = self.current_row().map(|row| row.tiers.clone());
        }
        self.write_up(script, forced, mission.threat_level, outcome.winner, call);
        if reward.ends_campaign || self.current_row().is_none() {
            self.finish(outcome.winner, call);
            return Ok(());
        }
        self.forced.extend(reward.forced);
        self.advance(call)
    }

    /// The mission, less any ally reward from a pack that the group lacks.
    pub(super) fn with_earnable_allies(&self, script: &Script, library: &Library) -> Arc<Script> {
        let mut script = script.clone();
        for rewards in std::iter::once(&mut script.rewards).chain(&mut script.mini_rewards) {
            for reward in [&mut rewards.rebel_win, &mut rewards.imperial_win, &mut rewards.always] {
                reward.allies.retain(|id| {
                    library.cards.get(id).is_none_or(|card| self.collection.owns_any(&card.products))
                });
            }
        }
        Arc::new(script)
    }

    pub(super) fn earn_ally(&mut self, id: &str, call: &mut Call) {
        let owned = call
            .library
            .cards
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
                self.put(Query::Ally(options), call);
            }
            return;
        }
        let owned: Vec<_> = owned.collect();
        let Some(regular) = owned.iter().find(|card| card.id == id) else { return };
        // ALY-6: a second reward unlocks the elite card.
        let mut versions =
            owned.iter().filter(|card| card.id == id || (card.name == regular.name && !card.unique));
        if let Some(card) = versions.find(|card| !self.allies.contains(&card.id)) {
            call.say(format!("{} is now an ally.", card.full_title()));
            self.allies.push(card.id.clone());
        }
    }

    pub(super) fn earn_villain(&mut self, id: &String, call: &mut Call) {
        let title = call.library.cards.get(id).map_or(id.clone(), |card| card.full_title());
        if self.log.unearnable.contains(id) {
            call.say(format!("{title} cannot be earned in this campaign."));
        } else if !self.villains.contains(id) {
            call.say(format!("{title} is now a villain."));
            self.villains.push(id.clone());
        }
    }

    /// The `grant` command: anything at no cost, for a paper log or a card that says so.
    pub(super) fn grant(&mut self, call: &mut Call) -> Ruling {
        match call.words.one_of(
            "thing to grant",
            &[
                "item",
                "class",
                "reward",
                "imperial-class",
                "imperial-reward",
                "ally",
                "villain",
                "side-mission",
            ],
        )? {
            "item" => {
                let (item, member) = (self.read_item(call)?, self.read_member(call)?);
                self.gain_item(member, &item, call)?;
            }
            "class" => self.learn(true, call)?,
            "reward" => {
                let (member, (_, name)) = (self.read_member(call)?, call.words.new_name()?);
                self.gain_reward_card(member, &name, call)?;
            }
            "imperial-class" => self.buy_class_card(true, call)?,
            "imperial-reward" => {
                let (_, name) = call.words.new_name()?;
                call.say(format!("The Empire gains {name}."));
                self.imperial_cards.push(name);
            }
            "ally" => {
                let card = call.library.card(call.words.word("an ally")?)?;
                if !can_be_ally(&card) || self.allies.contains(&card.id) {
                    return Refusal::input(format!("{} is no ally, or is one already.", card.title()));
                }
                call.say(format!("{} is now an ally.", card.full_title()));
                self.allies.push(card.id.clone());
            }
            "villain" => {
                call.own(SIDES[1], "take a villain")?;
                let card = call.library.card(call.words.word("a villain")?)?;
                call.rule(
                    !self.log.unearnable.contains(&card.id),
                    format!("{} cannot be earned in this campaign.", card.name),
                )?;
                call.say(format!("{} is now a villain.", card.full_title()));
                self.villains.push(card.id.clone());
            }
            _ => {
                let script = crate::base::names::resolve(
                    call.words.word("a mission")?,
                    "mission",
                    &call.library.missions,
                )?;
                let listed = super::Listed::of(script);
                self.side_deck.retain(|card| *card != listed);
                match self.active.iter().position(|active| *active == listed) {
                    Some(index) => self.side_deck.insert(0, self.active.remove(index)),
                    None => self.active.push(listed),
                }
                call.say(format!(
                    "Active side missions: {}.",
                    crate::base::text::listed(self.active.iter().map(|active| &active.name), "and")
                ));
            }
        }
        Ok(())
    }
}
