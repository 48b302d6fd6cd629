//! A mission's scoring: what Holotable knows of each count, its bounds, and what follows from it.

use super::flow::Query;
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::event::ScoreCause;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::skirmishes::{Scoring, Timing};

impl Skirmish {
    fn count_on_board(&self, scoring: &Scoring, side: Seat) -> Option<i32> {
        self.field
            .count_for(side, scoring.on_board.as_ref().filter(|_| self.field.survey().knows_every_figure())?)
    }

    /// What Holotable can tell of a side's count.
    pub(super) fn known_count(&self, scoring: &Scoring, side: Seat) -> Option<i32> {
        let count = self
            .count_on_board(scoring, side)
            .or_else(|| self.field.count_for(side, scoring.known.as_ref()?))?
            .clamp(0, scoring.most.unwrap_or(999));
        Some(if self.field.holds_for(side, &scoring.only_if) { count } else { 0 })
    }

    pub(super) fn known_counts(&self, index: usize) -> Option<[i32; 2]> {
        let scoring = self.scoring.get(index)?;
        Some([self.known_count(scoring, SIDES[0])?, self.known_count(scoring, SIDES[1])?])
    }

    fn scored(&self, side: Seat, index: usize) -> i32 {
        self.player(side).scored.get(&index).copied().unwrap_or(0)
    }

    /// How many more there are in the whole game, for both sides together.
    fn left_in_all(&self, index: usize) -> Option<i32> {
        Some(
            (self.scoring.get(index)?.total?
                - SIDES.iter().map(|side| self.scored(*side, index)).sum::<i32>())
            .max(0),
        )
    }

    fn left_for(&self, side: Seat, index: usize) -> Option<i32> {
        let own = self.scoring.get(index)?.total_each.map(|total| (total - self.scored(side, index)).max(0));
        own.into_iter().chain(self.left_in_all(index)).min()
    }

    /// The most that a side can count at this round's end, if that is known. Only a table that is `tracking` the
    /// mission is held to what depends on its entries.
    pub(super) fn most_for(&self, side: Seat, index: usize, tracking: bool) -> Option<i32> {
        let scoring = self.scoring.get(index)?;
        let barred = (tracking && !self.field.holds_for(side, &scoring.only_if)).then_some(0);
        [scoring.most, barred, self.left_for(side, index), self.most_for_both(index, tracking)]
            .into_iter()
            .flatten()
            .min()
    }

    /// The most that P2 can have of what is being asked, if P1 has so many.
    pub(super) fn most_left_for_second(&self, first: i32) -> Option<i32> {
        let (all, own) = match self.questions.first()?.query {
            Query::Scoring(index) => {
                (self.most_for_both(index, false), self.most_for(SIDES[1], index, false))
            }
            _ => (self.terminals(), None),
        };
        all.map(|all| all.saturating_sub(first).max(0)).into_iter().chain(own).min()
    }

    fn most_for_both(&self, index: usize, tracking: bool) -> Option<i32> {
        let scoring = self.scoring.get(index)?;
        let changing = scoring
            .up_to
            .as_ref()
            .filter(|_| tracking)
            .and_then(|count| self.field.count_for(self.initiative, count));
        [scoring.of, changing, self.left_in_all(index)].into_iter().flatten().min()
    }

    /// A dashboard is not asked what Holotable knows. With nothing known, the table may not be tracking it.
    pub(super) fn ask_scoring(&mut self, index: usize, cx: &mut Context) -> Ruling {
        let is_void = SIDES.iter().all(|side| self.most_for(*side, index, true) == Some(0));
        let counts = self.known_counts(index);
        let known = counts.filter(|counts| *counts != [0, 0]).or(is_void.then_some([0, 0]));
        let is_seen = self
            .scoring
            .get(index)
            .is_some_and(|scoring| self.count_on_board(scoring, self.initiative).is_some());
        match counts.filter(|_| is_seen).or(known.filter(|_| cx.actor.at_dashboard)) {
            Some(counts) => self.score_counts(index, counts, cx),
            None => {
                self.queue_question(Query::Scoring(index), cx);
                Ok(())
            }
        }
    }

    pub(super) fn score_round(&mut self, index: usize, held: [i32; 2], cx: &mut Context) -> Ruling {
        let tracking = cx.actor.at_dashboard;
        if self.known_counts(index) != Some(held) {
            if let Some(all) = self.most_for_both(index, tracking) {
                cx.require_rule(held[0] + held[1] <= all, format!("There are only {all} on the map."))?;
            }
            for (side, count) in SIDES.into_iter().zip(held) {
                let most = self.most_for(side, index, tracking).unwrap_or(count);
                cx.require_rule(count <= most, format!("{} can count at most {most}.", side.title()))?;
            }
        }
        self.score_counts(index, held, cx)
    }

    fn score_counts(&mut self, index: usize, held: [i32; 2], cx: &mut Context) -> Ruling {
        let Some(scoring) = self.scoring.get(index).cloned() else {
            return Refusal::input("That scoring is gone.");
        };
        if held == [0, 0] {
            cx.emit(Notice::NothingScored { what: scoring.what.clone() });
        }
        let each = scoring.vps.unwrap_or(1);
        for (side, count) in SIDES.into_iter().zip(held).filter(|(_, count)| *count > 0) {
            self.change_vps(
                side,
                count * each,
                ScoreCause::Held { what: scoring.what.clone(), count, each },
                cx,
            );
            self.note_scored(side, index, count, cx)?;
        }
        Ok(())
    }

    fn note_scored(&mut self, side: Seat, index: usize, count: i32, cx: &mut Context) -> Ruling {
        let scoring = self.scoring_at(index)?.clone();
        if scoring.total.or(scoring.total_each).is_some() {
            let scored = (self.scored(side, index) + count).min(999);
            self.player_mut(side).scored.insert(index, scored);
        }
        self.field.do_for(side, &scoring.what, &scoring.does, count, cx)
    }

    pub(super) fn award(&mut self, side: Seat, index: usize, vps: Option<i32>, cx: &mut Context) -> Ruling {
        let scoring = self.scoring_at(index)?;
        let Some(vps) = scoring.vps.or(vps) else { return Refusal::input("Say how many VPs that is worth.") };
        let what = scoring.what.clone();
        cx.require_rule(
            self.left_for(side, index) != Some(0),
            format!("{} has no more {what} to score.", side.title()),
        )?;
        self.change_vps(side, vps, ScoreCause::Award(what), cx);
        self.note_scored(side, index, 1, cx)
    }

    /// Where a scoring has no rate, `times` is the VPs of one award.
    pub(super) fn score_by_ability(
        &mut self,
        side: Seat,
        number: i32,
        times: i32,
        cx: &mut Context,
    ) -> Ruling {
        let index = (number - 1).max(0) as usize;
        let Some(scoring) = self.scoring.get(index).cloned() else { return Ok(()) };
        let (count, each) = scoring.vps.map_or((1, times), |vps| (times, vps));
        match self.left_for(side, index).map_or(count, |left| left.min(count)) {
            0 => cx.emit(Notice::NothingScored { what: scoring.what }),
            count => {
                self.change_vps(side, count * each, ScoreCause::Award(scoring.what), cx);
                self.note_scored(side, index, count, cx)?;
            }
        }
        Ok(())
    }

    /// Only the difference is applied, so that what was set by hand stays.
    pub(super) fn update_provisional(&mut self, cx: &mut Context) {
        for side in SIDES {
            let lasting = self.scoring.iter().filter(|scoring| scoring.when == Timing::WhileItLasts);
            let known: i32 = lasting
                .filter_map(|scoring| Some(self.known_count(scoring, side)? * scoring.vps.unwrap_or(1)))
                .sum();
            let player = self.player_mut(side);
            let change = known - std::mem::replace(&mut player.known_provisional, known);
            if change != 0 {
                player.provisional = (player.provisional + change).max(0);
                cx.emit(Notice::ProvisionalSet {
                    side,
                    banked: player.banked(),
                    provisional: player.provisional,
                });
            }
        }
    }
}
