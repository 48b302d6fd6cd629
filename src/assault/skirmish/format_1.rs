//! The four Command cards that format 1 carries out by words of their own. Its saves and its scripts still use them.

use super::{Notice, Skirmish};
use crate::assault::Context;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::command_cards::CommandRule;

/// What a Command card asks its player to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardChoice {
    Group(Id),
    Amount(i32),
}

fn chosen_group(choice: Option<CardChoice>) -> Ruling<Id> {
    match choice {
        Some(CardChoice::Group(group)) => Ok(group),
        _ => Refusal::input("This needs a group. Write: play SIDE COMMAND-CARD GROUP"),
    }
}

impl Skirmish {
    /// An abandoned attack never took place, so the card that bought off its damage was never played.
    pub(super) fn take_back_bargain(&mut self, side: Seat, cx: &mut Context) {
        let is_the_bargain = |id: &&String| {
            self.command_cards.get(*id).is_some_and(|card| card.rule == Some(CommandRule::PayOffDamage))
        };
        if let Some(id) = self.player(side).discards.iter().rfind(is_the_bargain).cloned() {
            self.take_back(side, &id, cx);
        }
    }

    /// `able` holds the figures that meet the card's restriction.
    pub(super) fn carry_out(
        &mut self,
        rule: &CommandRule,
        side: Seat,
        able: &[Id],
        choice: Option<CardChoice>,
        cx: &mut Context,
    ) -> Ruling {
        let acting = able.iter().copied().find(|id| self.field.is_activating(*id));
        // A table that does not enter activations is taken at its word.
        let in_turn = acting.is_some() || self.field.activation.is_none();
        match rule {
            CommandRule::MovementAtStart(points) => {
                let fresh =
                    able.iter().any(|id| self.field.is_activating(*id) && self.field.tally(*id).actions == 0);
                cx.require_rule(
                    fresh || self.field.activation.is_none(),
                    "This is played as a figure that can play it starts to activate.",
                )?;
                cx.emit(Notice::GroupMovement { points: *points });
                Ok(())
            }
            CommandRule::SameNameFollows(limit) => {
                let next = chosen_group(choice)?;
                self.field.end_activation(cx)?;
                let card_of = |id: Id| {
                    self.field
                        .groups
                        .get(&id)
                        .filter(|group| group.side == side)
                        .and_then(|group| self.field.group_card(group))
                };
                let pair = self
                    .field
                    .last_activated
                    .filter(|last| *last != next)
                    .and_then(card_of)
                    .zip(card_of(next));
                cx.require_rule(
                    pair.is_some_and(|(last, next)| last.name == next.name),
                    "It must be another of your groups, named like the one that has just activated.",
                )?;
                let cost = pair.map_or(0, |(last, next)| last.cost + next.cost);
                cx.require_rule(
                    cost <= *limit,
                    format!("The two groups cost {cost}, and may cost at most {limit}."),
                )?;
                self.field.next_side = side;
                self.field.activate(next, cx)
            }
            CommandRule::ReadyOther(wanted) => {
                cx.require_rule(
                    in_turn,
                    "This is an action, taken in the activation of a figure that can play it.",
                )?;
                let id = chosen_group(choice)?;
                let group = self.field.group(id)?;
                let is_other = able.iter().any(|figure| {
                    self.field.figures.get(figure).is_some_and(|figure| figure.group != Some(id))
                });
                let fits = group.side == side
                    && is_other
                    && self.field.group_card(group).is_some_and(|card| card.has_trait(wanted));
                cx.require_rule(
                    fits,
                    format!("It readies another friendly {wanted}, and {} is not one.", group.title),
                )?;
                match acting {
                    Some(figure) => self.field.as_action(figure, cx, |field, cx| field.ready(id, cx)),
                    None => self.field.ready(id, cx),
                }
            }
            CommandRule::PayOffDamage => {
                let Some(CardChoice::Amount(vps)) = choice else {
                    return Refusal::input("This needs a number. Write: play SIDE COMMAND-CARD AMOUNT");
                };
                self.check_funds(side, vps, cx)?;
                match self.field.defender().filter(|target| able.contains(target)) {
                    Some(_) => self.field.buy_off_damage(vps, cx),
                    None => Refusal::input("This is played in an attack, by the figure that is defending."),
                }
            }
        }
    }
}
