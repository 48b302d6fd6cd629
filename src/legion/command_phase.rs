//! The Command Phase: secret cards, priority and orders (LEG-CMD).

use super::army::may_hold;
use super::flow::{Query, Roll};
use super::{Legion, Phase, SIDES};
use crate::base::{Refusal, Ruling, Seat, names};
use crate::content::Library;
use crate::content::legion::{OrderCard, Rank, UnitCard};
use crate::dice::legion::Face;
use crate::engine::Call;
use std::cmp::Ordering;
use std::sync::Arc;

impl Legion {
    pub(super) fn has_commander(&self, side: Seat) -> bool {
        self.units_of(side).any(|(_, unit)| unit.card.rank == Rank::Commander)
    }

    pub(super) fn owes_a_card(&self, side: Seat) -> bool {
        !self.revealed && self.side(side).card.is_none() && self.has_commander(side)
    }

    /// A defeated character's cards cannot be played (LEG-CMD-1).
    pub(super) fn playable<'a>(&'a self, seat: Seat, library: &'a Library) -> Vec<&'a Arc<OrderCard>> {
        let (side, units): (_, Vec<&UnitCard>) =
            (self.side(seat), self.units_of(seat).map(|(_, unit)| &unit.card).collect());
        let unlisted = library.order_cards.values().filter(|card| {
            (side.hand.is_empty() || card.standing) && !side.hand.iter().any(|held| held.id == card.id)
        });
        let mut cards: Vec<&Arc<OrderCard>> = side
            .hand
            .iter()
            .chain(unlisted)
            .filter(|card| !side.used.contains(&card.id) && may_hold(card, &units))
            .collect();
        cards.sort_by_key(|card| card.pips);
        cards
    }

    pub(super) fn play_card(&mut self, call: &mut Call) -> Ruling {
        let side = call.words.seat(SIDES)?;
        call.own(side, "pick its command card")?;
        let typed = call.words.rest();
        let playable = self.playable(side, call.library);
        let listed = names::resolve(typed, "command card", playable.iter().map(|card| (&card.id, *card)))
            .ok()
            .filter(|_| !call.library.order_cards.contains_key(typed));
        let card = listed
            .map_or_else(|| names::resolve(typed, "command card", &call.library.order_cards), Ok)?
            .clone();
        let is_playable = playable.iter().any(|playable| playable.id == card.id);
        call.audience = Some(side);
        call.rule(
            self.phase == Phase::Command && !self.revealed,
            "Command cards are picked at the start of the Command Phase.",
        )?;
        call.rule(self.has_commander(side), "A player with no commander plays no card.")?;
        call.rule(!self.side(side).used.contains(&card.id), format!("{} has been used.", card.name))?;
        call.rule(is_playable, format!("{} is not a card that this army can play.", card.name))?;
        call.audience = None;
        call.say(format!("{} has picked a command card.", side.title()));
        self.side_mut(side).card = Some(card);
        if !SIDES.into_iter().any(|side| self.owes_a_card(side)) {
            self.reveal(call);
        }
        Ok(())
    }

    /// LEG-CMD-2 and LEG-CMD-3.
    fn reveal(&mut self, call: &mut Call) {
        (self.revealed, self.step_id, call.effects.reveals) = (true, call.fresh_id(), true);
        let [blue, red] = SIDES.map(|side| {
            let Some(card) = &self.side(side).card else { return (i32::MAX, true) };
            let orders =
                if card.orders.is_empty() { String::new() } else { format!(" Orders: {}.", card.orders) };
            call.say(format!(
                "{} plays {}, {}.{orders}",
                side.title(),
                card.name,
                crate::base::text::counted(card.pips, "pip")
            ));
            let cunning = self
                .units_of(side)
                .any(|(_, unit)| unit.keyword("Cunning") > 0 && card.owners.contains(&unit.card.name));
            (card.pips, !cunning)
        });
        match blue.cmp(&red) {
            Ordering::Less => self.give_priority(Seat::Blue, "", call),
            Ordering::Greater => self.give_priority(Seat::Red, "", call),
            Ordering::Equal => self.put(Query::Die(Roll::Priority), call),
        }
    }

    /// Blue in odd rounds, red in even.
    pub(super) fn counter_holder(&self) -> Seat {
        SIDES[usize::from(self.round % 2 == 0)]
    }

    pub(super) fn roll_for_priority(&mut self, face: Face, call: &mut Call) {
        let holder = self.counter_holder();
        self.give_priority(
            if face == Face::Block { holder } else { holder.opponent() },
            &format!(" The cards tied, and {holder} rolled {face}."),
            call,
        );
    }

    pub(super) fn give_priority(&mut self, side: Seat, why: &str, call: &mut Call) {
        (self.priority, self.next_side) = (Some(side), side);
        call.say(format!("{} has priority.{why}", side.title()));
    }

    /// LEG-CMD-5. How far the commander is, and which units the card allows, the table checks.
    pub(super) fn issue_orders(&mut self, call: &mut Call) -> Ruling {
        call.rule(self.phase == Phase::Command, "Orders are issued in the Command Phase.")?;
        for id in self.read_units(call)? {
            let revealed = self.revealed;
            let unit = self.unit_mut(id)?;
            call.rule(!unit.ordered, format!("{} already has an order.", unit.title()))?;
            unit.ordered = true;
            let (seat, title) = (unit.side, unit.title());
            let side = self.side_mut(seat);
            if let Some((card, count)) =
                side.card.as_ref().filter(|_| revealed).and_then(|card| Some((card, card.order_count?)))
            {
                call.rule(side.orders_issued < count, format!("{} orders only {}.", card.name, card.orders))?;
            }
            side.orders_issued += 1;
            call.say(format!("{title} is given an order."));
        }
        Ok(())
    }

    /// What `done` does in the Command Phase: plays the cards picked so far, or else ends the phase.
    pub(super) fn leave_command_step(&mut self, call: &mut Call) -> Ruling {
        if let Some(side) =
            SIDES.into_iter().find(|side| self.owes_a_card(*side) && !call.actor.acts_for(*side))
        {
            return Err(Refusal::Seat(format!("The {side} seat has yet to pick its card.")));
        }
        if !self.revealed && SIDES.iter().any(|side| self.side(*side).card.is_some()) {
            self.reveal(call);
        } else {
            self.phase = Phase::Activation;
            call.log(crate::engine::LogKind::Round, "Activation Phase.");
        }
        Ok(())
    }
}
