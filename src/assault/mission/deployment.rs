//! Threat, and the Imperial hand that it pays for (THR).

use super::setup::bar_on_open_group;
use super::{Mission, Phase, Query};
use crate::assault::field::Group;
use crate::base::text::{joined, listed};
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::content::cards::Affiliation;
use crate::engine::Call;

/// THR-1.
pub const MAX_THREAT: i32 = 20;

impl Mission {
    /// Adds each amount to the threat, and logs the sum with each one's reason.
    pub(super) fn change_threat(&mut self, parts: &[(i32, &str)], call: &mut Call) {
        let before = self.threat;
        let sum = before + parts.iter().map(|(amount, _)| amount).sum::<i32>();
        self.threat = sum.clamp(0, MAX_THREAT);
        let working = joined(parts.iter().map(|(amount, reason)| format!("{amount:+} ({reason})")), " ");
        let bound = if sum == self.threat {
            String::new()
        } else {
            format!(", but the dial stops at {}", self.threat)
        };
        call.say(format!("Threat {before} {working} = {sum}{bound}."));
    }

    pub(super) fn is_deploying(&self) -> bool {
        self.questions.iter().any(|question| question.query == Query::OptionalDeployment)
    }

    fn pay(&mut self, cost: i32, what: &str, call: &mut Call) -> Ruling {
        call.rule(
            self.is_deploying(),
            "Groups are deployed and reinforced only during an optional deployment.",
        )?;
        call.rule(
            cost <= self.threat,
            format!("{what} costs {cost} threat, and there is only {}.", self.threat),
        )?;
        self.change_threat(&[(-cost, what)], call);
        Ok(())
    }

    fn place_at_active_point(&self, title: &str, call: &mut Call) {
        call.instruct(format!(
            "Place {title} at an active deployment point ({}).",
            listed(&self.points, "or")
        ));
    }

    /// THR-4.
    pub(super) fn deploy(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "deploy")?;
        let typed = call.words.word("a card")?;
        // A full id means that card, even where it is the start of another's that is in hand.
        let exact = call.library.cards.contains_key(&crate::base::text::slug(typed));
        let held = names::resolve(typed, "card in hand", self.hand.iter().map(|id| (id, id.as_str())))
            .ok()
            .filter(|_| !exact);
        let card = self.field.find_card(held.unwrap_or(typed), call.library)?;
        let index = self.hand.iter().position(|id| *id == card.id);
        call.rule(index.is_some(), format!("{} is not in the Imperial hand.", card.title()))?;
        let twin = self
            .field
            .groups
            .values()
            .filter_map(|group| self.field.group_card(group))
            .any(|other| other.name == card.name);
        call.rule(!(card.unique && twin), format!("{} is unique, and is already on the map.", card.name))?;
        self.pay(card.cost, &card.title(), call)?;
        if let Some(index) = index {
            self.hand.remove(index);
        }
        call.effects.reveals = true;
        let id = self.field.add_group(&card, Seat::Imperial, call)?;
        self.place_at_active_point(&self.field.group(id)?.title, call);
        Ok(())
    }

    /// What it costs to add a figure to a group, or why it cannot be done (THR-5).
    pub(super) fn reinforcement_cost(&self, id: Id, group: &Group) -> Result<i32, String> {
        let card = self.field.group_card(group).filter(|_| group.side == Seat::Imperial);
        match card.map(|card| (card.reinforce, card.size())) {
            None => Err(format!("Only Imperial groups are reinforced, and {} is not one.", group.title)),
            Some((None, _)) => Err(format!("{} has no reinforcement cost.", group.title)),
            Some((_, size)) if self.field.members(id).len() as i32 >= size => {
                Err(format!("{} is at full strength.", group.title))
            }
            Some((Some(cost), _)) => Ok(cost),
        }
    }

    pub(super) fn reinforce(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "reinforce")?;
        let id = self.field.read_group(call)?;
        let group = self.field.group(id)?;
        let cost = self.reinforcement_cost(id, group);
        call.rule(cost.is_ok(), cost.clone().err().unwrap_or_default())?;
        let cost = cost.unwrap_or(self.field.group_card(group).map_or(0, |card| card.figure_cost()));
        self.pay(cost, &format!("Reinforcing {}", group.title), call)?;
        let figure = self.field.add_member(id, call)?;
        self.place_at_active_point(&self.field.figure(figure)?.title, call);
        Ok(())
    }

    /// Deals with the card of a group that has lost its last figure (THR-9, THR-10, ALY-3).
    pub(super) fn clear_away(&mut self, id: Id, group: &Group, call: &mut Call) {
        if self.ally == Some(id) && self.ally_strain > 0 {
            call.say(format!(
                "The ally is defeated, so its {} strain is discarded for no threat.",
                self.ally_strain
            ));
            self.ally_strain = 0;
        }
        let returns = |card: &&std::sync::Arc<crate::content::cards::Card>| {
            !card.unique && card.affiliation != Affiliation::Neutral
        };
        if let Some(card) =
            self.field.group_card(group).filter(|_| group.side == Seat::Imperial).filter(returns)
        {
            call.say(format!("The {} card returns to the Imperial hand.", card.title()));
            self.hand.push(card.id.clone());
        }
    }

    pub(super) fn set_point(&mut self, point: String, active: bool, call: &mut Call) {
        call.instruct(format!(
            "The {point} deployment point is {}.",
            if active { "now active" } else { "no longer active" }
        ));
        self.points.retain(|other| *other != point);
        self.points.extend(active.then_some(point));
    }

    /// Corrects one group from the book: an initial, reserved or open one.
    pub(super) fn swap(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "swap its groups")?;
        let place = call.words.one_of("place", &["map", "reserved", "hand"])?;
        let old = call.words.word("the group to replace")?;
        let new = self.field.find_card(call.words.word("the card to put in its place")?, call.library)?;
        self.field.learn(&new);
        if place == "map" {
            let id = self.field.find_group(old)?;
            let group = self.field.group(id)?.clone();
            if group.hero {
                return Refusal::input("A hero cannot be swapped for a card.");
            }
            call.rule(
                self.phase == Phase::Setup || self.round == 1,
                "Groups on the map are swapped only at the start of the mission.",
            )?;
            self.field.members(id).into_iter().for_each(|figure| drop(self.field.take_off(figure)));
            let id = self.field.add_group(&new, group.side, call)?;
            self.field.group_mut(id)?.stands_in_for = Some(group.role().into());
            call.instruct(format!("Replace {} with {}.", group.title, self.field.group(id)?.title));
            return Ok(());
        }
        call.audience = Some(Seat::Imperial);
        let slot = if place == "hand" {
            let bar = bar_on_open_group(&self.script, &new);
            call.rule(bar.is_none(), bar.unwrap_or_default())?;
            names::resolve(old, "card in hand", self.hand.iter_mut().map(|id| (id.clone(), id)))?
        } else {
            let waiting = self.reserves.iter_mut().filter(|reserve| !reserve.deployed);
            names::resolve(
                old,
                "reserved group",
                waiting.map(|reserve| (reserve.card.clone(), &mut reserve.card)),
            )?
        };
        let old = std::mem::replace(slot, new.id.clone());
        call.say(format!("{} replaces {} ({place}).", new.title(), self.card_title(&old)));
        call.audience = None;
        Ok(())
    }

    pub(super) fn card_title(&self, id: &str) -> String {
        self.field.cards.get(id).map_or(id.into(), |card| card.title())
    }

    /// Adds a card to the hand or takes one out, for the cards that say so.
    pub(super) fn change_hand(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "change its hand")?;
        if call.words.one_of("change", &["add", "remove"])? == "add" {
            let card = self.field.find_card(call.words.word("a card")?, call.library)?;
            self.field.learn(&card);
            self.hand.push(card.id.clone());
            call.whisper(Seat::Imperial, format!("{} joins the hand.", card.title()));
        } else {
            let index =
                names::resolve(call.words.word("a card")?, "card in hand", self.hand.iter().zip(0..))?;
            let id = self.hand.remove(index);
            call.whisper(Seat::Imperial, format!("{} leaves the hand.", self.card_title(&id)));
        }
        Ok(())
    }
}
