//! Strain in a skirmish, which is damage unless Command cards cancel it (STR-5).

use super::Skirmish;
use super::flow::Query;
use crate::assault::{Cause, Context};
use crate::base::text::counted;
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::abilities::Perk;

impl Skirmish {
    /// With an empty deck there is nothing to ask.
    pub(super) fn offer_to_soak(&mut self, figure: Id, amount: i32, cx: &mut Context) -> Ruling {
        let Some(side) = self.field.figures.get(&figure).and_then(|figure| figure.side) else {
            return Ok(());
        };
        if self.cancellable(side, amount) == 0 {
            return self.soak_strain(figure, side, amount, 0, cx);
        }
        self.queue_question(Query::Strain { figure, side, amount }, cx);
        Ok(())
    }

    pub(super) fn soak_strain(
        &mut self,
        figure: Id,
        side: Seat,
        amount: i32,
        cards: i32,
        cx: &mut Context,
    ) -> Ruling {
        if cards > self.cancellable(side, amount) {
            return Refusal::input(format!(
                "At most {} can be discarded for this strain.",
                counted(self.cancellable(side, amount), "card")
            ));
        }
        if cards > 0 {
            self.discard_from_deck(side, cards * self.cards_for_a_strain(side), cx);
        }
        if cards < amount {
            self.field.suffer_damage(figure, amount - cards, Cause::Strain, cx)?;
        }
        Ok(())
    }

    pub(super) fn cancellable(&self, side: Seat, strain: i32) -> i32 {
        if self.holds_decks {
            strain.min(self.player(side).deck.len() as i32 / self.cards_for_a_strain(side))
        } else {
            strain
        }
    }

    pub(super) fn cards_for_a_strain(&self, side: Seat) -> i32 {
        1 + i32::from(self.field.side_has_perk(side, Perk::CostlyStrain))
    }

    pub(super) fn ease_strain(&mut self, of: Option<Id>, less: i32) {
        let eased = self.questions.iter_mut().find_map(|open| match &mut open.query {
            Query::Strain { figure, amount, .. } if Some(*figure) == of => Some(amount),
            _ => None,
        });
        eased.into_iter().for_each(|amount| *amount -= less);
        self.questions.retain(|open| !matches!(open.query, Query::Strain { amount: ..=0, .. }));
    }
}
