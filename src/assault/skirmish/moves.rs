//! Command cards going from pile to pile, and who sees them as they go.

use super::flow::Query;
use super::{Notice, Player, Skirmish};
use crate::assault::Context;
use crate::base::{Refusal, Ruling, Seat, record};
use crate::content::abilities::{CardFit, CardMove, Does, Party, Picker, Pile};
use rand::seq::{IndexedRandom, SliceRandom};

record! {
    /// A move in which a player has yet to pick.
    pub struct Moving {
        /// The side whose move it is, and the ability that it is part of.
        pub side: Seat,
        pub name: String,
        pub cards: CardMove,
        /// What can still be picked, the top or newest first, and how many more.
        pub among: Vec<String>,
        pub left: i32,
    }
}

impl Moving {
    fn owner(&self) -> Seat {
        self.cards.of.seat(self.side)
    }

    pub fn picker(&self) -> Seat {
        if self.cards.pick == Picker::Them { self.side.opponent() } else { self.side }
    }

    /// Whether it goes through a whole deck, which is then shuffled.
    fn is_a_search(&self) -> bool {
        let cards = &self.cards;
        cards.from == Pile::Deck && cards.among == 0 && matches!(cards.pick, Picker::Us | Picker::Them)
    }

    pub fn is_a_plain_discard(&self) -> bool {
        (self.cards.from, self.cards.to, self.owner()) == (Pile::Hand, Pile::Discards, self.picker())
    }
}

impl Player {
    /// The top, or newest, card is last.
    fn pile(&self, pile: Pile) -> &[String] {
        match pile {
            Pile::Hand => &self.hand,
            Pile::Discards => &self.discards,
            _ => &self.deck,
        }
    }

    fn pile_mut(&mut self, pile: Pile) -> &mut Vec<String> {
        match pile {
            Pile::Hand => &mut self.hand,
            Pile::Discards => &mut self.discards,
            Pile::Box => &mut self.boxed,
            Pile::Borrowed => &mut self.borrowed,
            Pile::Copied => &mut self.copied,
            Pile::Deck | Pile::Bottom | Pile::Shuffled => &mut self.deck,
        }
    }
}

impl Skirmish {
    pub(super) fn shuffle(&mut self, side: Seat, cx: &mut Context) {
        if self.holds_decks {
            self.player_mut(side).deck.shuffle(cx.dice());
        }
        cx.emit(Notice::Shuffled { side, is_at_table: !self.holds_decks });
    }

    pub(super) fn look(&mut self, viewer: Seat, owner: Seat, pile: Pile, count: i32, cx: &mut Context) {
        cx.emit(Notice::Looks { viewer, owner, pile, count, is_at_table: !self.holds_decks });
        if self.holds_decks {
            let seen: Vec<String> =
                self.player(owner).pile(pile).iter().rev().take(count as usize).cloned().collect();
            cx.reveal();
            if cx.actor.at_dashboard && cx.actor.seat.is_none() {
                cx.emit(Notice::SeenInSecret(viewer));
            }
            cx.whisper(viewer, Notice::CardsSeen { owner, pile, cards: self.card_names(&seen) });
        }
    }

    fn fits(&self, id: &String, fit: &CardFit) -> bool {
        self.command_cards.get(id).is_some_and(|card| match fit {
            CardFit::Any => true,
            CardFit::Named(name) => card.name == *name,
            CardFit::Trait(name) => card.requires.any_trait.contains(name),
            CardFit::ForAFigure => card.requires.figure.is_some(),
            CardFit::CostsAsMuch => card.cost >= self.field.ledger().card_cost,
            CardFit::Earlier => self.moved_lately.len() > 1 && self.moved_lately.first() == Some(id),
        })
    }

    pub(super) fn start_move(
        &mut self,
        side: Seat,
        name: &str,
        cards: &CardMove,
        times: i32,
        cx: &mut Context,
    ) {
        let owner = cards.of.seat(side);
        let pile = self.player(owner).pile(cards.from);
        let top = pile.iter().rev().take(if cards.among > 0 { cards.among as usize } else { pile.len() });
        let mut among: Vec<String> = top.filter(|id| self.fits(id, &cards.fit)).cloned().collect();
        let (left, is_pile_empty) = (cards.cards() * times, pile.is_empty());
        // Of the cards at the table, Holotable knows only those that were played.
        self.is_move_unknown = !self.holds_decks && among.is_empty();
        self.field.abilities.ledger.cards_moved = 0;
        if !self.holds_decks {
            cx.emit(Notice::MoveAtTable { side, cards: cards.clone() });
        }
        let moving = Moving { side, name: name.into(), cards: cards.clone(), among: Vec::new(), left };
        if is_pile_empty || self.is_move_unknown {
            return self.end_move(&moving, cx);
        }
        match cards.pick {
            Picker::Random => among = among.sample(cx.dice(), left as usize).cloned().collect(),
            Picker::Top => among.truncate(left as usize),
            // The order of what a search finds is not for its player to learn.
            _ if moving.is_a_search() => among.sort(),
            _ if cards.from != Pile::Discards && (cards.from, owner) != (Pile::Hand, moving.picker()) => {
                let count = if cards.among > 0 { cards.among } else { CardMove::ALL };
                self.look(moving.picker(), owner, cards.from, count, cx)
            }
            _ => {}
        }
        if cards.may || matches!(cards.pick, Picker::Us | Picker::Them) {
            // It is asked even if nothing fits, or the asking would tell of a secret pile.
            cx.reveal();
            self.queue_question(Query::Move(moving.picker()), cx);
            self.moving = Some(Moving { among, ..moving });
        } else {
            self.move_cards(&moving, &among, cx);
            self.end_move(&moving, cx);
        }
    }

    /// Without a pick, none moves if that is allowed, and else the top or newest.
    pub(super) fn pick_to_move(&mut self, pick: Option<usize>, cx: &mut Context) -> Ruling {
        let Some(mut moving) = self.moving.take() else { return Ok(()) };
        let pick = pick.or((!moving.cards.may && !moving.among.is_empty()).then_some(0));
        if let Some(index) = pick {
            if index >= moving.among.len() {
                return Refusal::input("That card is not among those to pick from.");
            }
            let card = moving.among.remove(index);
            self.move_cards(&moving, &[card], cx);
            moving.left -= 1;
        }
        if pick.is_none() || moving.left <= 0 || moving.among.is_empty() {
            self.end_move(&moving, cx);
        } else {
            self.queue_question(Query::Move(moving.picker()), cx);
            self.moving = Some(moving);
        }
        Ok(())
    }

    fn end_move(&mut self, moving: &Moving, cx: &mut Context) {
        let ledger = &mut self.field.abilities.ledger;
        if ledger.cards_moved == 0 {
            ledger.card_cost = 0;
            if self.holds_decks {
                cx.emit(Notice::NothingMoved(moving.name.clone()));
            }
        }
        let shuffles_next = self
            .errands
            .first()
            .is_some_and(|next| next.does == Does::Shuffle && next.side == moving.owner());
        if self.holds_decks && !shuffles_next && (moving.cards.to == Pile::Shuffled || moving.is_a_search()) {
            self.shuffle(moving.owner(), cx);
        }
    }

    fn move_cards(&mut self, moving: &Moving, cards: &[String], cx: &mut Context) {
        let (owner, CardMove { from, to, reveal, pick, .. }) = (moving.owner(), moving.cards.clone());
        let is_lent = matches!(to, Pile::Borrowed | Pile::Copied);
        let mut moved = Vec::new();
        for card in cards {
            let source = self.player_mut(owner).pile_mut(from);
            let Some(index) = source.iter().rposition(|own| own == card) else { continue };
            if !is_lent {
                source.remove(index);
            }
            if self.holds_decks || is_lent || matches!(to, Pile::Discards | Pile::Box) {
                let pile = self.player_mut(if is_lent { moving.side } else { owner }).pile_mut(to);
                pile.insert(if to == Pile::Bottom { 0 } else { pile.len() }, card.clone());
            }
            self.moved_lately = self.moved_lately.pop().into_iter().chain([card.clone()]).collect();
            let ledger = &mut self.field.abilities.ledger;
            ledger.cards_moved += 1;
            ledger.card_cost = self.command_cards.get(card).map_or(0, |card| card.cost);
            moved.push(self.card_name(card));
        }
        if moved.is_empty() {
            return;
        }
        cx.reveal();
        let told = |cards: Vec<String>| Notice::CardsMoved { owner, from, to, count: moved.len(), cards };
        if reveal || is_lent || [from, to].contains(&Pile::Discards) || (from, to) == (Pile::Hand, Pile::Hand)
        {
            return cx.emit(told(moved.clone()));
        }
        cx.emit(told(Vec::new()));
        let picker = matches!(pick, Picker::Us | Picker::Them).then(|| moving.picker());
        let holder = [from, to].contains(&Pile::Hand).then_some(owner).filter(|owner| Some(*owner) != picker);
        picker.into_iter().chain(holder).for_each(|seat| cx.whisper(seat, told(moved.clone())));
    }

    /// The table says what the card that it has moved costs, if it moved one.
    pub(super) fn learn_card_cost(&mut self, cost: Option<i32>) {
        let ledger = &mut self.field.abilities.ledger;
        (ledger.cards_moved, ledger.card_cost) = (cost.is_some().into(), cost.unwrap_or(0));
        self.is_move_unknown = false;
    }

    pub(super) fn handle_deck(&mut self, side: Seat, handling: Handling, cx: &mut Context) -> Ruling {
        cx.require_seat(side, "handle its cards")?;
        if self.moving.is_some() {
            return Refusal::input("Cards are being picked. Answer that first.");
        }
        let picked = |from: Pile, to: Pile| CardMove {
            of: Party::Us,
            from,
            to,
            pick: Picker::Us,
            may: true,
            ..CardMove::default()
        };
        match handling {
            Handling::Show => self.look(side.opponent(), side, Pile::Hand, CardMove::ALL, cx),
            Handling::Look(count) => self.look(side, side, Pile::Deck, count, cx),
            Handling::Shuffle => self.shuffle(side, cx),
            Handling::Move(from, to) => self.start_move(side, "By hand", &picked(from, to), 1, cx),
        }
        Ok(())
    }
}

/// What a player does to their own cards by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Show,
    Look(i32),
    Shuffle,
    Move(Pile, Pile),
}
