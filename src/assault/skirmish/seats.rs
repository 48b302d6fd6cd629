//! What two seats at different screens wait on each other for.

use super::flow::Query;
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;
use crate::base::{Reason, Refusal, Ruling, Seat};
use crate::content::abilities::Moment;

impl Skirmish {
    /// Holds the round up at one of its moments, where something could otherwise be missed for good.
    pub(super) fn pause_at(&mut self, moment: Moment, cx: &mut Context) {
        if !cx.actor.at_dashboard || !self.field.plays_cards() {
            return;
        }
        let offers = self.field.sides_with_offers_at(&moment);
        let waited_for: Vec<Option<Seat>> = if cx.actor.seat.is_some() {
            let is_asked = |side: &Seat| {
                offers.iter().any(|(own, _)| own == side)
                    || moment != Moment::Scoring && self.field.is_always_asked(*side)
            };
            [self.initiative, self.initiative.opponent()].into_iter().filter(is_asked).map(Some).collect()
        } else {
            // At one screen a card's offer simply stays open into the next round, if there is one.
            let is_last = self.last_round || cx.time_is_up;
            let is_needed = moment != Moment::RoundStart
                && offers.iter().any(|(_, is_the_missions)| *is_the_missions || is_last);
            Vec::from_iter(is_needed.then_some(None))
        };
        waited_for.into_iter().for_each(|side| self.queue_question(Query::Pause(moment.clone(), side), cx));
    }

    pub(super) fn is_paused(&self) -> bool {
        self.questions.iter().any(|open| matches!(open.query, Query::Pause(..)))
    }

    pub(super) fn end_pause(&mut self, moment: &Moment, cx: &mut Context) {
        if !self.is_paused() && *moment != Moment::RoundStart {
            self.field.lapse_where(|open| open == moment, cx);
        }
    }

    pub(super) fn require_no_pause(&self, cx: &mut Context) -> Ruling {
        let reason = Reason::from("Both sides first say that they have played their cards, with ")
            .command("done", ".");
        cx.require_rule(!self.is_paused(), reason)
    }

    pub(super) fn set_passing(&mut self, side: Seat, passes: Option<bool>, cx: &mut Context) -> Ruling {
        cx.require_seat(side, "choose that")?;
        if !self.field.plays_cards() {
            return Refusal::input(
                Reason::from("This game never waits for an answer to a card. See ").command("refresh", "."),
            );
        }
        let account = self.field.abilities.ledger.account_mut(side);
        account.passes_by_itself = passes.unwrap_or(!account.passes_by_itself);
        cx.emit(Notice::PassingSet { side, passes: account.passes_by_itself });
        Ok(())
    }

    /// SKM-4, SKM-5: the hands are drawn as the game is made, and shown only now.
    pub(super) fn finish_deployment(&mut self, cx: &mut Context) {
        if !std::mem::take(&mut self.is_deploying) {
            return;
        }
        cx.reveal();
        cx.emit(Notice::Deployed);
        for side in SIDES {
            cx.whisper(side, Notice::CardsDrawn(self.card_names(&self.player(side).hand)));
            if cx.actor.at_dashboard {
                cx.needs_consent(side, "shows both players their opening hands");
            }
        }
        self.pause_at(Moment::RoundStart, cx);
    }
}
