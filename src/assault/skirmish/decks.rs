//! Command cards, on the table or held by Holotable (SKM-5, SKM-6).

use super::flow::Query;
use super::{SIDES, Skirmish};
use crate::assault::field::Figure;
use crate::base::text::{counted, listed};
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::content::cards::AbilityRule;
use crate::content::command_cards::{CommandCard, CommandRule, Requirement};
use crate::engine::Call;
use std::sync::Arc;

const OPENING_HAND: i32 = 3;

impl Skirmish {
    pub(super) fn card_names<'a>(&'a self, ids: impl IntoIterator<Item = &'a String>) -> String {
        listed(ids.into_iter().map(|id| self.command_cards.get(id).map_or(id, |card| &card.name)), "and")
    }

    fn take_from_deck(&mut self, side: Seat, count: i32, call: &mut Call) -> Vec<String> {
        call.effects.reveals = true;
        let deck = &mut self.player_mut(side).deck;
        deck.drain(deck.len().saturating_sub(count as usize)..).rev().collect()
    }

    /// An empty deck gives nothing, and is not reshuffled.
    pub(super) fn draw(&mut self, side: Seat, count: i32, call: &mut Call) {
        if !self.holds_decks {
            return call.instruct(format!("{} draws {}.", side.title(), counted(count, "Command card")));
        }
        let cards = self.take_from_deck(side, count, call);
        call.say(format!(
            "{} draws {}; {} left in the deck.",
            side.title(),
            counted(cards.len(), "Command card"),
            self.player(side).deck.len()
        ));
        call.whisper(side, format!("Drawn: {}.", self.card_names(&cards)));
        self.player_mut(side).hand.extend(cards);
    }

    pub(super) fn discard_from_deck(&mut self, side: Seat, count: i32, call: &mut Call) {
        if !self.holds_decks {
            return call.instruct(format!(
                "{} discards the top {} of the Command deck.",
                side.title(),
                counted(count, "card")
            ));
        }
        let cards = self.take_from_deck(side, count, call);
        call.say(format!("{} discards {} from the top of the deck.", side.title(), self.card_names(&cards)));
        self.player_mut(side).discards.extend(cards);
    }

    pub(super) fn opening_draws(&mut self, call: &mut Call) {
        for side in SIDES {
            self.draw(side, OPENING_HAND, call);
            let upgrades: Vec<_> = self
                .player(side)
                .upgrades
                .iter()
                .filter_map(|id| self.field.cards.get(id).cloned())
                .collect();
            for ability in upgrades.iter().flat_map(|card| &card.abilities) {
                let Some(AbilityRule::OpeningDraw(draws, discards)) = ability.rule else { continue };
                call.instruct(format!(
                    "{}: {} draws {draws} more, then discards {discards}.",
                    ability.name,
                    side.title()
                ));
                if self.holds_decks {
                    self.draw(side, draws.into(), call);
                    (0..discards).for_each(|_| self.put(Query::Discard(side), call));
                }
            }
        }
    }

    /// Discards the named card from the hand, or else the one drawn last.
    pub(super) fn discard(&mut self, side: Seat, call: &mut Call) -> Ruling {
        call.own(side, "discard its cards")?;
        let hand = &mut self.player_mut(side).hand;
        let index = call
            .words
            .next()
            .map(|typed| names::resolve(typed, "card in hand", hand.iter().zip(0..)))
            .transpose()?;
        if let Some(card) = index.or(hand.len().checked_sub(1)).map(|index| hand.remove(index)) {
            call.effects.reveals = true;
            call.say(format!("{} discards {}.", side.title(), self.card_names([&card])));
            self.player_mut(side).discards.push(card);
        }
        Ok(())
    }

    fn meets(&self, figure: &Figure, requires: &Requirement) -> bool {
        self.field.card_of(figure).is_some_and(|card| {
            requires.affiliation.is_none_or(|affiliation| affiliation == card.affiliation)
                && requires.figure.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&card.name))
                && (requires.any_trait.is_empty()
                    || requires.any_trait.iter().any(|wanted| card.has_trait(wanted)))
        })
    }

    pub(super) fn play_card(&mut self, call: &mut Call) -> Ruling {
        let side = call.words.seat(SIDES)?;
        call.own(side, "play its cards")?;
        let typed = call.words.word("a Command card")?;
        let held = self.player(side).hand.iter().filter_map(|id| self.command_cards.get_key_value(id));
        let card: Arc<CommandCard> = names::resolve(typed, "Command card", held)
            .or_else(|_| names::resolve(typed, "Command card", &call.library.command_cards))?
            .clone();
        let index = self.player(side).hand.iter().position(|id| *id == card.id);
        call.rule(
            index.is_some() || !self.holds_decks,
            format!("{} is not in the hand of {}.", card.name, side.title()),
        )?;
        let able = self
            .field
            .figures_where(|figure| figure.side == Some(side) && self.meets(figure, &card.requires));
        call.rule(
            !able.is_empty(),
            format!("{} has no figure that can play {} ({}).", side.title(), card.name, card.restriction),
        )?;
        self.command_cards.entry(card.id.clone()).or_insert(card.clone());
        let player = self.player_mut(side);
        player.discards.push(index.map_or(card.id.clone(), |index| player.hand.remove(index)));
        call.effects.reveals |= index.is_some();
        call.say(format!("{} plays {}.", side.title(), card.name));
        card.rule.as_ref().map_or(Ok(()), |rule| self.carry_out(rule, side, &able, call))
    }

    /// An abandoned attack never took place, so the card that bought off its damage was never played.
    pub(super) fn take_back_bargain(&mut self, side: Seat, call: &mut Call) {
        let played = self.player(side).discards.iter().enumerate().rev().find_map(|(index, id)| {
            let card = self.command_cards.get(id)?;
            (card.rule == Some(CommandRule::PayOffDamage)).then(|| (index, card.name.clone()))
        });
        let Some((index, name)) = played else { return };
        call.instruct(format!("{} takes {name} back.", side.title()));
        let holds_decks = self.holds_decks;
        let player = self.player_mut(side);
        let card = player.discards.remove(index);
        player.hand.extend(holds_decks.then_some(card));
    }

    /// `able` holds the figures that meet the card's restriction.
    fn carry_out(&mut self, rule: &CommandRule, side: Seat, able: &[Id], call: &mut Call) -> Ruling {
        let acting = able.iter().copied().find(|id| self.field.is_activating(*id));
        // A table that does not enter activations is taken at its word.
        let in_turn = acting.is_some() || self.field.activation.is_none();
        match rule {
            CommandRule::MovementAtStart(points) => {
                let fresh =
                    able.iter().any(|id| self.field.is_activating(*id) && self.field.tally(*id).actions == 0);
                call.rule(
                    fresh || self.field.activation.is_none(),
                    "This is played as a figure that can play it starts to activate.",
                )?;
                call.instruct(format!(
                    "That figure, and each friend like it beside it, gains {}.",
                    counted(points, "movement point")
                ));
                Ok(())
            }
            CommandRule::SameNameFollows(limit) => {
                let next = self.field.read_group(call)?;
                self.field.end_activation(call);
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
                call.rule(
                    pair.is_some_and(|(last, next)| last.name == next.name),
                    "It must be another of your groups, named like the one that has just activated.",
                )?;
                let cost = pair.map_or(0, |(last, next)| last.cost + next.cost);
                call.rule(
                    cost <= *limit,
                    format!("The two groups cost {cost}, and may cost at most {limit}."),
                )?;
                self.field.next_side = side;
                self.field.activate(next, call)
            }
            CommandRule::ReadyOther(wanted) => {
                call.rule(
                    in_turn,
                    "This is an action, taken in the activation of a figure that can play it.",
                )?;
                let id = self.field.read_group(call)?;
                let group = self.field.group(id)?;
                let is_other = able.iter().any(|figure| {
                    self.field.figures.get(figure).is_some_and(|figure| figure.group != Some(id))
                });
                let fits = group.side == side
                    && is_other
                    && self.field.group_card(group).is_some_and(|card| card.has_trait(wanted));
                call.rule(
                    fits,
                    format!("It readies another friendly {wanted}, and {} is not one.", group.title),
                )?;
                match acting {
                    Some(figure) => self.field.as_action(figure, call, |field, call| field.ready(id, call)),
                    None => self.field.ready(id, call),
                }
            }
            CommandRule::PayOffDamage => {
                let vps = call.words.amount()?;
                self.check_funds(side, vps, call)?;
                match self.field.defender().filter(|target| able.contains(target)) {
                    Some(_) => self.field.buy_off_damage(vps, call),
                    None => Refusal::input("This is played in an attack, by the figure that is defending."),
                }
            }
        }
    }
}
