//! Carrying out what abilities do to the players, and keeping the field's ledger of them up to date.

use super::flow::Query;
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::event::ScoreCause;
use crate::assault::field::abilities::{Errand, Holder};
use crate::base::Ruling;
use crate::content::abilities::{Deck, Does};
use std::collections::BTreeMap;

/// Only abilities that set each other off without end leave more than this waiting.
const MAX_ERRANDS: usize = 100;

impl Skirmish {
    /// What moves cards waits its turn, since a move may need an answer. The rest happens at once.
    pub(super) fn take_errand(&mut self, errand: Errand, cx: &mut Context) -> Ruling {
        let (side, times) = (errand.side, errand.times);
        match errand.does {
            Does::Vps(party, change) => {
                self.change_vps(party.seat(side), change * times, ScoreCause::Ability(errand.name), cx)
            }
            Does::Score(number) => self.score_by_ability(side, number, times, cx)?,
            Does::Cancel => self.cancel_play(cx),
            Does::Initiative(party) => self.give_initiative(party.seat(side), false, cx),
            Does::LessStrain(amount) => self.ease_strain(errand.that, amount * times),
            Does::Place(id) => (0..times).try_for_each(|_| self.place_piece(&id, side, cx))?,
            Does::PassOn(_) => self.pass_on(&errand, cx),
            _ if self.errands.len() < MAX_ERRANDS => self.errands.push(errand),
            _ => {}
        }
        Ok(())
    }

    /// Returns false if there is none, or it must wait.
    pub(super) fn run_next_errand(&mut self, cx: &mut Context) -> bool {
        let is_held_up =
            self.questions.iter().any(|open| matches!(open.query, Query::Move(_) | Query::CardCost(_)));
        let Some(next) = self.errands.first().filter(|_| !is_held_up) else { return false };
        if self.is_move_unknown && matches!(next.does, Does::Then(_)) {
            self.queue_question(Query::CardCost(next.side), cx);
            return false;
        }
        let errand = self.errands.remove(0);
        let (side, times) = (errand.side, errand.times);
        match &errand.does {
            Does::Draw(party, count) => self.draw(party.seat(side), count * times, cx),
            Does::DrawFewer(count) if self.holds_decks => self.player_mut(side).short_draw += count * times,
            Does::Cards(cards) => self.start_move(side, &errand.name, cards, times, cx),
            Does::Look(party, pile, count) => self.look(side, party.seat(side), *pile, *count, cx),
            Does::Shuffle => self.shuffle(side, cx),
            Does::Then(effects) => self.field.follow_up(&errand, side, effects),
            Does::Theirs(effects) => self.field.follow_up(&errand, side.opponent(), effects),
            _ => {}
        }
        true
    }

    /// ARM-5: a group has at most one attachment.
    fn pass_on(&mut self, errand: &Errand, cx: &mut Context) {
        let card = errand
            .card
            .strip_prefix(&Deck::Attachment.key(""))
            .and_then(|id| self.field.cards.get(id))
            .cloned();
        let group = errand.that.and_then(|id| self.field.figures.get(&id)?.group);
        let Some((card, group)) = card.zip(group.filter(|group| !self.attachments.contains_key(group)))
        else {
            return;
        };
        self.attachments.insert(group, card.id.clone());
        self.field.add_upgrade(Holder::Group(group), &card, cx.library);
        let group = self.field.groups.get(&group).map(|group| group.title.clone()).unwrap_or_default();
        cx.emit(Notice::PassedOn { card: card.name.clone(), group });
    }

    pub(super) fn update_ledger(&mut self) {
        if !self.field.plays_cards() {
            return;
        }
        for side in SIDES {
            let player = self.player(side);
            let mut discarded: BTreeMap<String, i32> = BTreeMap::new();
            for card in player.discards.iter().filter_map(|id| self.command_cards.get(id)) {
                let tags = std::iter::once(&card.name).chain(&card.requires.any_trait);
                tags.for_each(|tag| *discarded.entry(tag.clone()).or_default() += 1);
            }
            let (vps, banked, hand) = (player.total(), player.banked(), player.hand.len() as i32);
            let account = self.field.abilities.ledger.account_mut(side);
            (account.vps, account.banked, account.discarded) = (vps, banked, discarded);
            account.hand = self.holds_decks.then_some(hand);
        }
        let waiting = self.plays.last().and_then(|play| self.command_cards.get(&play.card));
        let ledger = &mut self.field.abilities.ledger;
        (ledger.round, ledger.initiative) = (self.round, self.initiative);
        ledger.card_cost = waiting.map_or(ledger.card_cost, |card| card.cost);
    }
}
