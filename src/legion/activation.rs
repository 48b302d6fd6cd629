//! The Activation Phase: the order pool, rallying, and panic (LEG-ACT, LEG-SUP).

use super::event::Cause;
use super::questions::{Query, throw};
use super::unit::{Token, Unit, VehicleDamage};
use super::{Context, Event, Legion, Notice, Phase};
use crate::base::{Id, Reason, Refusal, Ruling, Seat};
use crate::content::legion::{Rank, UnitKind};
use crate::dice::legion::{DefenseDie, Face};
use crate::engine::Named;
use rand::seq::IndexedRandom;

/// What a unit may do in the activation that it is starting (LEG-ACT-6, LEG-SUP-3 to 7).
#[derive(Clone, Debug)]
pub struct Capacity {
    pub unit: String,
    pub is_suppressed: bool,
    pub actions: i32,
    pub morale: Morale,
    pub is_damaged: bool,
    pub is_speeder: bool,
}

#[derive(Clone, Debug)]
pub enum Morale {
    Steady,
    /// It panics unless this commander is near.
    NeedsCommander(String),
    Panicked,
}

impl Legion {
    /// A player with nothing left to activate is skipped.
    pub(super) fn side_to_act(&self) -> Option<Seat> {
        let acting = self.active.and_then(|id| self.units.get(&id)).map(|unit| unit.side);
        acting.or_else(|| {
            [self.next_side, self.next_side.opponent()]
                .into_iter()
                .find(|side| self.units_of(*side).any(|(_, unit)| !unit.activated))
        })
    }

    fn in_pool(&self, side: Seat) -> impl Iterator<Item = Rank> {
        self.units_of(side)
            .filter(|(id, unit)| !unit.ordered && !unit.activated && self.active != Some(**id))
            .map(|(_, unit)| unit.card.rank)
    }

    /// The order tokens that are still to be drawn.
    pub(super) fn pool(&self, side: Seat) -> Vec<Rank> {
        let mut pool: Vec<Rank> =
            self.in_pool(side).chain(self.side(side).dead_tokens.iter().copied()).collect();
        pool.sort();
        pool
    }

    /// A turn may be taken without ending the Command Phase or the last activation first.
    fn begin_turn(&mut self, cx: &mut Context) -> Ruling {
        cx.require_rule(self.attacks.is_empty(), "An attack is under way. Finish it first.")?;
        if self.phase == Phase::Command {
            cx.require_rule(
                self.revealed || [&self.blue, &self.red].iter().all(|side| side.card.is_none()),
                "One command card is still to be picked.",
            )?;
            cx.require_rule(!self.revealed || self.priority.is_some(), "The roll for priority comes first.")?;
            self.leave_command_step(cx)?;
        }
        cx.require_rule(
            self.phase == Phase::Activation,
            "Units activate in the Activation Phase. Close the open question first.",
        )?;
        self.end_activation(cx)
    }

    pub(super) fn draw(&mut self, cx: &mut Context) -> Ruling {
        self.begin_turn(cx)?;
        let Some(side) = self.side_to_act() else {
            return Refusal::input(
                Reason::from("Every unit has activated. ").command("next", " ends the round."),
            );
        };
        cx.require_seat(side, "draw from its pool")?;
        cx.require_rule(self.drawn.is_none(), "A token has been drawn. Activate a unit of that rank.")?;
        let Some(rank) = self.pool(side).choose(cx.dice()).copied() else {
            return Refusal::input(format!("The {side} pool is empty. Activate a unit that has an order."));
        };
        let is_dead = !self.in_pool(side).any(|living| living == rank);
        cx.emit(Notice::TokenDrawn { side, rank, is_dead });
        if !is_dead {
            self.drawn = Some(rank);
        } else if let Some(index) = self.side(side).dead_tokens.iter().position(|token| *token == rank) {
            self.side_mut(side).dead_tokens.remove(index);
        }
        Ok(())
    }

    /// A unit with no order, and no token drawn by the app, is taken to have been drawn at the table.
    pub(super) fn activate(&mut self, id: Id, cx: &mut Context) -> Ruling {
        self.begin_turn(cx)?;
        let unit = self.unit(id)?;
        cx.require_rule(!unit.activated, format!("{} has activated this round.", unit.title()))?;
        // Until a priority is known, whoever goes first has it.
        let turn = self
            .side_to_act()
            .filter(|_| self.priority.is_some() || self.units.values().any(|unit| unit.activated))
            .unwrap_or(unit.side);
        cx.require_rule(turn == unit.side, format!("Players take turns, and this one is {turn}'s."))?;
        if let Some(rank) = self.drawn {
            cx.require_rule(
                rank == unit.card.rank && !unit.ordered,
                format!("The token drawn is for a {rank} unit that has no order."),
            )?;
        }
        cx.emit(Event::ActivationStarted(Named(id, unit.title())));
        if unit.suppression > 0 {
            self.queue_question(Query::Rally(id), cx);
        } else {
            cx.emit(self.capacity(unit));
        }
        (self.active, self.drawn) = (Some(id), None);
        Ok(())
    }

    /// LEG-SUP-2. Unless it is told how many tokens go, the app rolls.
    pub(super) fn rally(&mut self, id: Id, removed: Option<i32>, cx: &mut Context) -> Ruling {
        let dice = self.unit(id)?.suppression;
        let removed = removed.unwrap_or_else(|| {
            (0..dice).filter(|_| throw(&DefenseDie::White.faces(), cx) != Face::Blank).count() as i32
        });
        cx.require_rule(removed <= dice, format!("It rolls only {dice} dice."))?;
        cx.emit(Notice::Rallied { removed, dice });
        self.suppress(id, -removed, cx)?;
        cx.emit(self.capacity(self.unit(id)?));
        Ok(())
    }

    fn capacity(&self, unit: &Unit) -> Notice {
        let at_least = |times: i32, courage: Option<i32>| {
            courage.is_some_and(|courage| unit.suppression >= times * courage)
        };
        let is_suppressed = at_least(1, unit.card.courage) && unit.card.kind != UnitKind::DroidTrooper;
        let mut leaders = self.units_of(unit.side).map(|(_, leader)| leader);
        let steady =
            leaders.find(|leader| leader.card.rank == Rank::Commander && !at_least(2, leader.card.courage));
        let morale = match steady {
            _ if !at_least(2, unit.card.courage) => Morale::Steady,
            Some(leader) => Morale::NeedsCommander(leader.title()),
            None => Morale::Panicked,
        };
        Notice::Capacity(Box::new(Capacity {
            unit: unit.title(),
            is_suppressed,
            actions: (2 - i32::from(is_suppressed) - unit.count(Token::Ion)).max(0),
            morale,
            is_damaged: unit.damage == Some(VehicleDamage::Damaged),
            is_speeder: unit.keyword("Speeder") > 0,
        }))
    }

    pub(super) fn flip_activated(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        if !unit.activated {
            self.drawn = None;
            return self.exhaust(id, cx);
        }
        unit.activated = false;
        cx.emit(Notice::Unactivated { unit: unit.title() });
        Ok(())
    }

    pub(super) fn end_activation(&mut self, cx: &mut Context) -> Ruling {
        self.active.map_or(Ok(()), |id| self.exhaust(id, cx))
    }

    pub(super) fn exhaust(&mut self, id: Id, cx: &mut Context) -> Ruling {
        self.active.take_if(|active| *active == id);
        self.questions.retain(|question| question.query != Query::Rally(id));
        let unit = self.unit_mut(id)?;
        (unit.activated, unit.ordered) = (true, false);
        cx.emit(Event::ActivationEnded(Named(id, unit.title())));
        self.next_side = unit.side.opponent();
        self.upkeep(id, cx)
    }

    /// What happens as a unit's activation ends (LEG-TOK-6 to 8).
    pub(super) fn upkeep(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let unit = self.unit_mut(id)?;
        let poison = unit.count(Token::Poison);
        for token in [Token::Ion, Token::Immobilize, Token::Poison] {
            if let Some(count) = unit.tokens.remove(&token) {
                cx.emit(Notice::TokensRemoved { unit: unit.title(), token, count });
            }
        }
        if poison > 0 { self.wound(id, poison, Cause::Poison, cx) } else { Ok(()) }
    }
}
