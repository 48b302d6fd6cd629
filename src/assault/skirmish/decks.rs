//! Drawing and discarding Command cards, on the table or held by Holotable (SKM-5, SKM-6).

use super::flow::Query;
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::abilities::Perk;
use crate::content::abilities::format_1::AbilityRule;

const OPENING_HAND: i32 = 3;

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
        if !cx.forced && self.field.side_has_perk(side, Perk::NoDraws) {
            return cx.emit(Notice::NoDraw(side));
        } else if !self.holds_decks {
            return cx.emit(Notice::DrawAtTable { side, count });
        }
        let short = std::mem::take(&mut self.player_mut(side).short_draw);
        let cards = self.take_from_deck(side, (count - short).max(0), cx);
        cx.emit(Notice::Drew { side, count: cards.len(), left: self.player(side).deck.len() });
        if !self.is_deploying {
            cx.whisper(side, Notice::CardsDrawn(self.card_names(&cards)));
        }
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
                .filter(|card| !self.field.texts.contains_key(&card.deck().key(&card.id)))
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
}
