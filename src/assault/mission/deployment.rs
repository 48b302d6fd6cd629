//! Threat, and the Imperial hand that it pays for (THR).

use super::setup::bar_on_open_group;
use super::{Mission, Notice};
use crate::assault::event::ThreatCause;
use crate::assault::field::Group;
use crate::assault::field::abilities::Surroundings;
use crate::assault::script::{Host, Query};
use crate::assault::{Context, Event, Phase};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::cards::{Affiliation, Card};
use crate::content::script::{Amount, Terms};
use std::sync::Arc;

/// THR-1.
pub const MAX_THREAT: i32 = 20;

/// Where an Imperial group is: a group's id, or an index into the reserves or the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Map(Id),
    Reserved(usize),
    Hand(usize),
}

pub(super) fn no_such_card<T>() -> Ruling<T> {
    Refusal::input("The Empire holds no such card.")
}

impl Mission {
    pub(super) fn change_threat(&mut self, parts: Vec<(i32, ThreatCause)>, cx: &mut Context) {
        let before = self.threat;
        self.threat = (before + parts.iter().map(|(amount, _)| amount).sum::<i32>()).clamp(0, MAX_THREAT);
        cx.emit(Event::ThreatChanged { before, parts, after: self.threat });
    }

    pub(super) fn is_deploying(&self) -> bool {
        self.questions.iter().any(|question| question.query.is_deployment())
    }

    /// The limits of the deployment under way, if it has any.
    pub(super) fn terms(&self) -> Option<&Terms> {
        match &self.questions.iter().find(|question| question.query.is_deployment())?.query {
            Query::LimitedDeployment(terms) => Some(terms),
            _ => None,
        }
    }

    /// What is left to spend, in a deployment that costs no threat.
    pub(super) fn budget(&self) -> Option<i32> {
        self.terms()?.budget.as_ref().map(|budget| self.scene().value(budget))
    }

    fn spend_budget(&mut self, left: i32) {
        let open = self.questions.iter_mut().find(|question| question.query.is_deployment());
        if let Some(Query::LimitedDeployment(terms)) = open.map(|question| &mut question.query) {
            terms.budget = Some(Amount::Fixed(left.max(0)));
        }
    }

    fn pay(&mut self, cost: i32, what: &str, cause: ThreatCause, cx: &mut Context) -> Ruling {
        cx.require_rule(
            self.is_deploying(),
            "Groups are deployed and reinforced only during an optional deployment.",
        )?;
        if let Some(budget) = self.budget() {
            cx.require_rule(
                cost <= budget,
                format!("{what} costs {cost}, and this deployment has {budget} left."),
            )?;
            self.spend_budget(budget - cost);
            return Ok(());
        }
        cx.require_rule(
            cost <= self.threat,
            format!("{what} costs {cost} threat, and there is only {}.", self.threat),
        )?;
        self.change_threat(vec![(-cost, cause)], cx);
        Ok(())
    }

    fn discounts(&self, card: &Arc<Card>, side: Seat) -> Vec<(String, i32)> {
        let own = self
            .terms()
            .map(|terms| terms.discount)
            .filter(|discount| *discount != 0 && side == Seat::Imperial);
        self.field
            .discounts(card, side)
            .into_iter()
            .chain(own.map(|discount| ("the mission".into(), discount)))
            .collect()
    }

    pub(super) fn cost_of(&self, card: &Arc<Card>, side: Seat) -> i32 {
        (card.cost - self.discounts(card, side).iter().map(|(_, amount)| amount).sum::<i32>()).max(0)
    }

    /// The same, with a line in the log for each ability that changes it.
    pub(super) fn discounted(&self, card: &Arc<Card>, side: Seat, cx: &mut Context) -> i32 {
        for (ability, amount) in self.discounts(card, side) {
            cx.emit(Notice::Discounted { card: card.title(), ability, amount });
        }
        self.cost_of(card, side)
    }

    /// Where the deployment under way may place figures.
    pub(super) fn open_points(&self) -> Vec<String> {
        self.terms()
            .and_then(|terms| terms.at.clone())
            .map_or_else(|| self.points.clone(), |point| vec![point])
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        Surroundings { threat: self.threat, deploying: self.is_deploying() }
    }

    /// THR-4.
    pub(super) fn deploy(&mut self, card: &Arc<Card>, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "deploy")?;
        let index = self.hand.iter().position(|id| *id == card.id);
        cx.require_rule(index.is_some(), format!("{} is not in the Imperial hand.", card.title()))?;
        let twin = self
            .field
            .groups
            .values()
            .filter_map(|group| self.field.group_card(group))
            .any(|other| other.name == card.name);
        cx.require_rule(
            !(card.unique && twin),
            format!("{} is unique, and is already on the map.", card.name),
        )?;
        let cost = self.discounted(card, Seat::Imperial, cx);
        self.field.abilities.discount = 0;
        self.pay(cost, &card.title(), ThreatCause::Deployment(card.title()), cx)?;
        if let Some(index) = index {
            self.hand.remove(index);
        }
        cx.reveal();
        let id = self.field.add_group(card, Seat::Imperial, cx)?;
        self.send_to_a_point(&self.field.members(id), &self.field.group(id)?.title.clone(), cx)
    }

    /// What it costs to add a figure to a group, or why it cannot be done (THR-5).
    pub(super) fn reinforcement_cost(&self, id: Id, group: &Group) -> Result<i32, String> {
        let card = self.field.group_card(group).filter(|_| group.side == Seat::Imperial);
        match card.map(|card| (card.reinforce, card.size())) {
            None => Err(format!("Only Imperial groups are reinforced, and {} is not one.", group.title)),
            _ if self.lone_groups.contains(&id) => {
                Err(format!("The mission does not let {} be reinforced.", group.title))
            }
            Some((None, _)) => Err(format!("{} has no reinforcement cost.", group.title)),
            Some((_, size)) if self.field.members(id).len() as i32 >= size => {
                Err(format!("{} is at full strength.", group.title))
            }
            Some((Some(cost), _)) => Ok(cost),
        }
    }

    pub(super) fn reinforce(&mut self, id: Id, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "reinforce")?;
        let group = self.field.group(id)?;
        let cost = self.reinforcement_cost(id, group);
        cx.require_no_bar(cost.clone().err())?;
        let cost = cost.unwrap_or(self.field.group_card(group).map_or(0, |card| card.figure_cost()));
        self.pay(
            cost,
            &format!("Reinforcing {}", group.title),
            ThreatCause::Reinforcement(group.title.clone()),
            cx,
        )?;
        let figure = self.field.add_member(id, cx)?;
        self.send_to_a_point(&[figure], &self.field.figure(figure)?.title.clone(), cx)
    }

    /// Deals with the card of a group that has lost its last figure (THR-9, THR-10, ALY-3).
    pub(super) fn clear_away(&mut self, group: Id, side: Seat, card: &str, cx: &mut Context) {
        if self.ally == Some(group) && self.ally_strain > 0 {
            cx.emit(Notice::AllyStrainDiscarded(self.ally_strain));
            self.ally_strain = 0;
        }
        let Some(card) = self.field.cards.get(card) else { return };
        if !self.lone_groups.remove(&group)
            && side == Seat::Imperial
            && !card.unique
            && card.affiliation != Affiliation::Neutral
        {
            cx.emit(Notice::ReturnedToHand { card: card.title() });
            self.hand.push(card.id.clone());
        }
    }

    pub(super) fn set_point(&mut self, point: String, active: bool, cx: &mut Context) {
        cx.emit(Notice::PointSet { point: point.clone(), active });
        self.points.retain(|other| *other != point);
        self.points.extend(active.then_some(point));
    }

    /// Corrects one group from the book: an initial, reserved or open one.
    pub(super) fn swap(&mut self, place: Place, new: &Arc<Card>, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "swap its groups")?;
        self.field.learn(new, cx.library);
        let slot = match place {
            Place::Map(group) => return self.swap_on_map(group, new, cx),
            Place::Reserved(index) => self.reserves.get_mut(index).map(|reserve| &mut reserve.card),
            Place::Hand(index) => {
                cx.in_secret(Seat::Imperial, |cx| cx.require_no_bar(bar_on_open_group(&self.script, new)))?;
                self.hand.get_mut(index)
            }
        };
        let Some(slot) = slot else { return no_such_card() };
        let old = std::mem::replace(slot, new.id.clone());
        cx.whisper(Seat::Imperial, Notice::Swapped { old: self.card_title(&old), new: new.title(), place });
        Ok(())
    }

    fn swap_on_map(&mut self, id: Id, card: &Arc<Card>, cx: &mut Context) -> Ruling {
        let old = self.field.group(id)?.clone();
        if old.hero {
            return Refusal::input("A hero cannot be swapped for a card.");
        }
        cx.require_rule(
            self.phase == Phase::Setup || self.round == 1,
            "Groups on the map are swapped only at the start of the mission.",
        )?;
        let stood = self.field.members(id).first().copied();
        for figure in self.field.members(id) {
            self.field.take_off(figure);
        }
        let id = self.field.add_group(card, old.side, cx)?;
        let new = self.field.group_mut(id)?;
        new.stands_in_for = Some(old.role().into());
        cx.emit(Notice::Swapped { old: old.title, new: new.title.clone(), place: Place::Map(id) });
        self.field.send_to_figure(&self.field.members(id), stood, cx)
    }

    pub(super) fn card_title(&self, id: &str) -> String {
        self.field.cards.get(id).map_or(id.into(), |card| card.title())
    }

    pub(super) fn add_to_hand(&mut self, card: &Arc<Card>, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "change its hand")?;
        self.join_hand(card, cx);
        Ok(())
    }

    pub(super) fn join_hand(&mut self, card: &Arc<Card>, cx: &mut Context) {
        self.field.learn(card, cx.library);
        self.hand.push(card.id.clone());
        cx.whisper(Seat::Imperial, Notice::AddedToHand { card: card.title() });
    }

    pub(super) fn remove_from_hand(&mut self, index: usize, cx: &mut Context) -> Ruling {
        cx.require_seat(Seat::Imperial, "change its hand")?;
        let Some(id) = self.hand.get(index) else { return no_such_card() };
        cx.whisper(Seat::Imperial, Notice::RemovedFromHand { card: self.card_title(id) });
        self.hand.remove(index);
        Ok(())
    }
}
