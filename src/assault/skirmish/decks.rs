//! Command cards, on the table or held by Holotable (SKM-5, SKM-6).

use super::flow::Query;
use super::{Notice, SIDES, Skirmish};
use crate::assault::field::Figure;
use crate::assault::{Context, Event};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::abilities::format_1::AbilityRule;
use crate::content::command_cards::{CommandCard, CommandRule, Requirement};
use std::sync::Arc;

const OPENING_HAND: i32 = 3;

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
    pub(super) fn card_name(&self, id: &String) -> String {
        self.command_cards.get(id).map_or(id, |card| &card.name).clone()
    }

    pub(super) fn card_names(&self, ids: &[String]) -> Vec<String> {
        ids.iter().map(|id| self.card_name(id)).collect()
    }

    fn take_from_deck(&mut self, side: Seat, count: i32, cx: &mut Context) -> Vec<String> {
        cx.reveal();
        let deck = &mut self.player_mut(side).deck;
        deck.drain(deck.len().saturating_sub(count as usize)..).rev().collect()
    }

    /// An empty deck gives nothing, and is not reshuffled.
    pub(super) fn draw(&mut self, side: Seat, count: i32, cx: &mut Context) {
        if !self.holds_decks {
            return cx.emit(Notice::DrawAtTable { side, count });
        }
        let cards = self.take_from_deck(side, count, cx);
        cx.emit(Notice::Drew { side, count: cards.len(), left: self.player(side).deck.len() });
        cx.whisper(side, Notice::CardsDrawn(self.card_names(&cards)));
        self.player_mut(side).hand.extend(cards);
    }

    pub(super) fn discard_from_deck(&mut self, side: Seat, count: i32, cx: &mut Context) {
        if !self.holds_decks {
            return cx.emit(Notice::DiscardTopAtTable { side, count });
        }
        let cards = self.take_from_deck(side, count, cx);
        cx.emit(Notice::DiscardedTop { side, cards: self.card_names(&cards) });
        self.player_mut(side).discards.extend(cards);
    }

    pub(super) fn opening_draws(&mut self, cx: &mut Context) {
        for side in SIDES {
            self.draw(side, OPENING_HAND, cx);
            let upgrades: Vec<_> = self
                .player(side)
                .upgrades
                .iter()
                .filter_map(|id| self.field.cards.get(id).cloned())
                .collect();
            for ability in upgrades.iter().flat_map(|card| &card.abilities) {
                let Some(AbilityRule::OpeningDraw(draws, discards)) = ability.rule else { continue };
                cx.emit(Notice::OpeningDraw { ability: ability.name.clone(), side, draws, discards });
                if self.holds_decks {
                    self.draw(side, draws.into(), cx);
                    (0..discards).for_each(|_| self.queue_question(Query::Discard(side), cx));
                }
            }
        }
    }

    pub(super) fn require_hand(&self, side: Seat) -> Ruling {
        if self.player(side).hand.is_empty() {
            return Refusal::input(format!("Holotable holds no cards for {}.", side.title()));
        }
        Ok(())
    }

    /// Discards the card at `index` from the hand, or else the one drawn last.
    pub(super) fn discard(&mut self, side: Seat, index: Option<usize>, cx: &mut Context) {
        let hand = &mut self.player_mut(side).hand;
        let card = match index {
            Some(index) => (index < hand.len()).then(|| hand.remove(index)),
            None => hand.pop(),
        };
        let Some(card) = card else { return };
        cx.reveal();
        cx.emit(Notice::Discarded { side, card: self.card_name(&card) });
        self.player_mut(side).discards.push(card);
    }

    fn meets(&self, figure: &Figure, requires: &Requirement) -> bool {
        self.field.card_of(figure).is_some_and(|card| {
            requires.affiliation.is_none_or(|affiliation| affiliation == card.affiliation)
                && requires.figure.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&card.name))
                && (requires.any_trait.is_empty()
                    || requires.any_trait.iter().any(|wanted| card.has_trait(wanted)))
        })
    }

    pub(super) fn play_card(
        &mut self,
        side: Seat,
        card: &Arc<CommandCard>,
        choice: Option<CardChoice>,
        cx: &mut Context,
    ) -> Ruling {
        cx.require_seat(side, "play its cards")?;
        let index = self.player(side).hand.iter().position(|id| *id == card.id);
        cx.require_rule(
            index.is_some() || !self.holds_decks,
            format!("{} is not in the hand of {}.", card.name, side.title()),
        )?;
        let able = self
            .field
            .figures_where(|figure| figure.side == Some(side) && self.meets(figure, &card.requires));
        cx.require_rule(
            !able.is_empty(),
            format!("{} has no figure that can play {} ({}).", side.title(), card.name, card.restriction),
        )?;
        self.command_cards.entry(card.id.clone()).or_insert(card.clone());
        let player = self.player_mut(side);
        player.discards.push(index.map_or(card.id.clone(), |index| player.hand.remove(index)));
        if index.is_some() {
            cx.reveal();
        }
        cx.emit(Event::CommandCardPlayed { side, card: card.id.clone(), name: card.name.clone() });
        card.rule.as_ref().map_or(Ok(()), |rule| self.carry_out(rule, side, &able, choice, cx))
    }

    /// An abandoned attack never took place, so the card that bought off its damage was never played.
    pub(super) fn take_back_bargain(&mut self, side: Seat, cx: &mut Context) {
        let played = self.player(side).discards.iter().enumerate().rev().find_map(|(index, id)| {
            let card = self.command_cards.get(id)?;
            (card.rule == Some(CommandRule::PayOffDamage)).then(|| (index, card.name.clone()))
        });
        let Some((index, name)) = played else { return };
        cx.emit(Notice::TakenBack { side, card: name });
        let holds_decks = self.holds_decks;
        let player = self.player_mut(side);
        let card = player.discards.remove(index);
        player.hand.extend(holds_decks.then_some(card));
    }

    /// `able` holds the figures that meet the card's restriction.
    fn carry_out(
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
