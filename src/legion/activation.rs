//! The Activation Phase: the order pool, rallying, and panic (LEG-ACT, LEG-SUP).

use super::flow::{Query, throw};
use super::unit::{Token, Unit, VehicleDamage};
use super::{Legion, Phase};
use crate::base::text::counted;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::legion::{Rank, UnitKind};
use crate::dice::legion::{DefenseDie, Face};
use crate::engine::Call;
use rand::seq::IndexedRandom;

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
    fn begin_turn(&mut self, call: &mut Call) -> Ruling {
        call.rule(self.attacks.is_empty(), "An attack is under way. Finish it first.")?;
        if self.phase == Phase::Command {
            call.rule(
                self.revealed || [&self.blue, &self.red].iter().all(|side| side.card.is_none()),
                "One command card is still to be picked.",
            )?;
            call.rule(!self.revealed || self.priority.is_some(), "The roll for priority comes first.")?;
            self.leave_command_step(call)?;
        }
        call.rule(
            self.phase == Phase::Activation,
            "Units activate in the Activation Phase. Close the open question first.",
        )?;
        self.end_activation(call)
    }

    pub(super) fn draw(&mut self, call: &mut Call) -> Ruling {
        self.begin_turn(call)?;
        let side = self
            .side_to_act()
            .ok_or(Refusal::Input("Every unit has activated. `next` ends the round.".into()))?;
        call.own(side, "draw from its pool")?;
        call.rule(self.drawn.is_none(), "A token has been drawn. Activate a unit of that rank.")?;
        let rank = *self.pool(side).choose(call.dice()).ok_or_else(|| {
            Refusal::Input(format!("The {side} pool is empty. Activate a unit that has an order."))
        })?;
        if self.in_pool(side).any(|living| living == rank) {
            self.drawn = Some(rank);
            call.say(format!("{} draws a {rank} token.", side.title()));
        } else {
            let dead = &mut self.side_mut(side).dead_tokens;
            dead.iter().position(|token| *token == rank).map(|index| dead.remove(index));
            call.say(format!(
                "{} draws a {rank} token, which no unit can take. It leaves the game; choose again.",
                side.title()
            ));
        }
        Ok(())
    }

    /// A unit with no order, and no token drawn by the app, is taken to have been drawn at the table.
    pub(super) fn activate(&mut self, call: &mut Call) -> Ruling {
        let id = self.read_unit(call)?;
        self.begin_turn(call)?;
        let unit = self.unit(id)?;
        call.rule(!unit.activated, format!("{} has activated this round.", unit.title()))?;
        // Until a priority is known, whoever goes first has it.
        let turn = self
            .side_to_act()
            .filter(|_| self.priority.is_some() || self.units.values().any(|unit| unit.activated))
            .unwrap_or(unit.side);
        call.rule(turn == unit.side, format!("Players take turns, and this one is {turn}'s."))?;
        if let Some(rank) = self.drawn {
            call.rule(
                rank == unit.card.rank && !unit.ordered,
                format!("The token drawn is for a {rank} unit that has no order."),
            )?;
        }
        call.say(format!("{} activates.", unit.title()));
        if unit.suppression > 0 {
            self.put(Query::Rally(id), call);
        } else {
            call.instruct(self.capacity(unit));
        }
        (self.active, self.drawn) = (Some(id), None);
        Ok(())
    }

    /// LEG-SUP-2. The answer is how many tokens go; with none, the app rolls.
    pub(super) fn rally(&mut self, id: Id, call: &mut Call) -> Ruling {
        let dice = self.unit(id)?.suppression;
        let removed = match call.words.peek() {
            Some(_) => call.words.amount()?,
            None => {
                (0..dice).filter(|_| throw(&DefenseDie::White.faces(), call) != Face::Blank).count() as i32
            }
        };
        call.rule(removed <= dice, format!("It rolls only {dice} dice."))?;
        call.say(format!("Rally: {removed} of {dice} white dice show a block or a surge."));
        self.suppress(id, -removed, call)?;
        call.instruct(self.capacity(self.unit(id)?));
        Ok(())
    }

    /// What a unit may do in the activation that it is starting (LEG-ACT-6, LEG-SUP-3 to 7).
    fn capacity(&self, unit: &Unit) -> String {
        let at_least = |times: i32, courage: Option<i32>| {
            courage.is_some_and(|courage| unit.suppression >= times * courage)
        };
        let suppressed = at_least(1, unit.card.courage) && unit.card.kind != UnitKind::DroidTrooper;
        let actions = counted((2 - i32::from(suppressed) - unit.count(Token::Ion)).max(0), "action");
        let mut text =
            format!("{} {}has {actions}.", unit.title(), if suppressed { "is suppressed, and " } else { "" });
        if at_least(2, unit.card.courage) {
            let steady = self
                .units_of(unit.side)
                .find(|(_, leader)| leader.card.rank == Rank::Commander && !at_least(2, leader.card.courage));
            let flight = "panics: its one action is a full move toward the nearest table edge.";
            text = match steady {
                Some((_, leader)) => {
                    format!("With {} at range 1-3, {text} Otherwise it {flight}", leader.title())
                }
                None => format!("{} {flight}", unit.title()),
            };
        }
        if unit.damage == Some(VehicleDamage::Damaged) {
            text += " It is damaged: roll a white defense die, and lose an action on a blank.";
        }
        if unit.keyword("Speeder") > 0 {
            text += " It must also make one full-speed move.";
        }
        text
    }

    pub(super) fn end_activation(&mut self, call: &mut Call) -> Ruling {
        self.active.map_or(Ok(()), |id| self.exhaust(id, call))
    }

    pub(super) fn exhaust(&mut self, id: Id, call: &mut Call) -> Ruling {
        self.active.take_if(|active| *active == id);
        self.questions.retain(|question| question.query != Query::Rally(id));
        let unit = self.unit_mut(id)?;
        (unit.activated, unit.ordered) = (true, false);
        call.say(format!("{} has activated.", unit.title()));
        self.next_side = unit.side.opponent();
        self.upkeep(id, call)
    }

    /// What happens as a unit's activation ends (LEG-TOK-6 to 8).
    pub(super) fn upkeep(&mut self, id: Id, call: &mut Call) -> Ruling {
        let unit = self.unit_mut(id)?;
        let poison = unit.count(Token::Poison);
        for token in [Token::Ion, Token::Immobilize, Token::Poison] {
            if let Some(count) = unit.tokens.remove(&token) {
                call.say(format!("{} removes {}.", unit.title(), counted(count, &format!("{token} token"))));
            }
        }
        if poison > 0 { self.wound(id, poison, call) } else { Ok(()) }
    }
}
