//! A skirmish mission in play: its objects, its secret picks, and the bounds of its scoring.

use super::flow::{Query, Step};
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::event::ScoreCause;
use crate::assault::field::abilities::Holder;
use crate::assault::field::{Figure, Kind};
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::content::abilities::Moment;
use crate::content::skirmishes::{Piece, Scoring, SecretPick, SkirmishMission, Timing};
use std::sync::Arc;

/// What all can see on a group that has a face-down pick.
const FACE_DOWN: &str = "face-down";

impl Skirmish {
    /// SKM-3. The steps that the mission adds to setup come next.
    pub(super) fn adopt(&mut self, mission: Option<Arc<SkirmishMission>>, cx: &mut Context) -> Vec<Step> {
        cx.emit(Notice::Begun(mission.clone()));
        self.mission.clone_from(&mission);
        let Some(mission) = mission else { return Vec::new() };
        self.scoring.clone_from(&mission.scoring);
        for side in SIDES {
            self.player_mut(side).boons = mission.boons.as_ref().map_or(0, |boons| boons.each);
        }
        let veterans =
            SIDES.into_iter().map(|side| Step::Ask(Query::Veteran(side))).chain([Step::RevealVeterans]);
        veterans.filter(|_| mission.veterans).collect()
    }

    pub(super) fn lay_out_mission(&mut self, cx: &mut Context) -> Ruling {
        let Some(mission) = self.mission.clone() else { return Ok(()) };
        let card = mission.card();
        for side in SIDES.into_iter().filter(|_| !card.abilities.is_empty()) {
            self.field.grant(Holder::Side(side), card.clone(), cx)?;
        }
        for piece in &mission.objects {
            for side in &SIDES[..if piece.owned { 2 } else { 1 }] {
                (0..piece.count).try_for_each(|_| self.add_piece(piece, *side, cx).map(drop))?;
            }
        }
        Ok(())
    }

    fn add_piece(&mut self, piece: &Piece, side: Seat, cx: &mut Context) -> Ruling<String> {
        let owner = piece.owned.then_some(side);
        let object = Figure {
            title: piece.name.clone(),
            health: piece.health,
            defense: piece.defense.clone(),
            block: piece.block,
            owner,
            ..Figure::default()
        };
        let id = self.field.add_object(object, cx)?;
        let added = self.field.figure_mut(id)?;
        if piece.count != 1 || piece.owned || piece.most.is_some() {
            let (whose, number) =
                (owner.map(|side| format!("{} ", side.title())), added.name.rsplit('.').next());
            added.title =
                format!("{}{} {}", whose.unwrap_or_default(), piece.name, number.unwrap_or_default());
        }
        Ok(added.title.clone())
    }

    pub(super) fn place_piece(&mut self, id: &str, side: Seat, cx: &mut Context) -> Ruling {
        let Some(piece) =
            self.mission.iter().flat_map(|mission| &mission.objects).find(|piece| piece.id() == id).cloned()
        else {
            return Ok(());
        };
        let is_alike = |figure: &Figure| {
            figure.kind == Kind::Object && figure.card == id && figure.owner.is_none_or(|owner| owner == side)
        };
        let notice =
            match piece.most.is_some_and(|most| self.field.figures_where(is_alike).len() as i32 >= most) {
                true => Notice::NoPieceLeft(piece.name),
                false => Notice::PiecePlaced(self.add_piece(&piece, side, cx)?),
            };
        cx.emit(notice);
        Ok(())
    }

    fn picks(&self) -> &[SecretPick] {
        self.mission.as_ref().filter(|_| self.field.plays_cards()).map_or(&[], |mission| &mission.picks)
    }

    /// The next secret pick that a side has to make, with its index.
    pub(super) fn open_pick(&self, side: Seat) -> Option<(usize, &SecretPick)> {
        let made = self.player(side).picks.len();
        Some((made, self.picks().get(made)?))
    }

    pub(super) fn find_own_group(&self, side: Seat, typed: &str) -> Ruling<Id> {
        let own = self.field.groups.iter().filter(|(_, group)| group.side == side);
        names::resolve(typed, "group of that side", own.map(|(id, group)| (&group.name, *id)))
    }

    pub(super) fn make_pick(&mut self, side: Seat, group: Option<Id>, cx: &mut Context) -> Ruling {
        cx.require_seat(side, "pick among its groups")?;
        let Some((_, pick)) = self.open_pick(side) else {
            return Refusal::input(format!("{} has no group to pick in this mission.", side.title()));
        };
        cx.require_rule(group.is_some() || pick.optional, "This pick must be made.")?;
        cx.require_rule(
            group.is_none() || !self.player(side).picks.contains(&group),
            "That group has been picked already.",
        )?;
        self.player_mut(side).picks.push(group);
        cx.emit(Notice::Picked(side));
        if SIDES.iter().any(|side| self.open_pick(*side).is_some()) {
            return Ok(());
        }
        cx.reveal();
        let picked = SIDES.into_iter().flat_map(|side| self.player(side).picks.iter().zip(self.picks()));
        let mut marks: Vec<(Id, String)> = picked
            .filter_map(|(group, pick)| {
                Some(((*group)?, if pick.face_down { FACE_DOWN.into() } else { pick.marker.clone() }))
            })
            .collect();
        // In the order of the picks, the log would tell the face-down ones apart.
        marks.sort();
        for (group, marker) in marks {
            self.field
                .members(group)
                .into_iter()
                .try_for_each(|id| self.field.change_markers(id, &marker, 1, cx))?;
        }
        Ok(())
    }

    pub(super) fn reveal_picks(&mut self, side: Seat, group: Id, cx: &mut Context) {
        let last = self
            .field
            .abilities
            .fallen
            .iter()
            .rfind(|(_, figure)| figure.group == Some(group))
            .map(|(id, _)| *id);
        let picks = self.player(side).picks.iter().zip(self.picks());
        let markers: Vec<String> = picks
            .filter(|(own, pick)| **own == Some(group) && pick.face_down)
            .map(|(_, pick)| pick.marker.clone())
            .collect();
        for marker in markers {
            cx.reveal();
            cx.emit(Notice::PickRevealed(marker.clone()));
            self.field.arise(Moment::Revealed(marker), last);
        }
    }

    /// What Holotable can tell of a side's count.
    pub(super) fn known_count(&self, scoring: &Scoring, side: Seat) -> Option<i32> {
        let count =
            self.field.count_for(side, scoring.known.as_ref()?)?.clamp(0, scoring.most.unwrap_or(999));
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
        let known = self.known_counts(index).filter(|counts| *counts != [0, 0]).or(is_void.then_some([0, 0]));
        match known.filter(|_| cx.actor.at_dashboard) {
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
