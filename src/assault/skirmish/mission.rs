//! A skirmish mission in play: its rules, its objects and its secret picks.

use super::flow::{Query, Step};
use super::{Notice, SIDES, Skirmish};
use crate::assault::Context;

use crate::assault::field::abilities::Holder;
use crate::assault::field::{Figure, Kind};
use crate::base::{Id, Reason, Refusal, Ruling, Seat, names};
use crate::content::abilities::Moment;
use crate::content::skirmishes::{Piece, SecretPick, SkirmishMission};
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

    pub(super) fn drop_tokens(&mut self, fallen: Id, cx: &mut Context) {
        let Some(figure) = self.field.present_or_fallen(fallen).cloned() else { return };
        for carried in self.mission.iter().flat_map(|mission| &mission.carried) {
            if let Some(&count) = figure.markers.get(&carried.token) {
                cx.emit(Notice::TokenDropped {
                    figure: figure.title.clone(),
                    token: carried.token.clone(),
                    count,
                });
                (0..count).for_each(|_| self.field.drop_token(fallen, &carried.token));
            }
        }
    }

    /// A script has no picks in it, and is let off.
    pub(super) fn require_picks(&self, cx: &mut Context) -> Ruling {
        let Some(side) =
            SIDES.into_iter().find(|side| cx.actor.at_dashboard && self.open_pick(*side).is_some())
        else {
            return Ok(());
        };
        let reason = Reason::from(format!("{} has a secret pick to make first, with ", side.title()));
        cx.require_rule(false, reason.command("ability", "."))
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
}
