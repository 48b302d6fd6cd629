//! Putting figures on squares, and pushing aside those that may no longer stand where they do (MOV-5, MOV-8, MAS-2).

use super::{Notice, Survey, Travel};
use crate::assault::field::{Field, Figure, Kind};
use crate::assault::{Context, Event};
use crate::base::{Id, Reason, Refusal, Ruling, Seat};
use crate::content::cards::PlayMode;
use crate::geometry::{Ground, Patch, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// One figure goes exactly there, and several as near as they can.
    At(Patch),
    Near(Square),
    Proposed,
    Off,
}

impl Survey<'_> {
    /// The size of its base, the way round that it lies now.
    pub fn footprint(&self, id: Id, figure: &Figure) -> (i32, i32) {
        self.base(id).map_or(self.field.size_of(figure), Patch::size)
    }

    /// The base that a square or patch stands for, and why the figure may not stop there, if it may not.
    pub fn base_at(&self, id: Id, figure: &Figure, at: Patch) -> Ruling<(Patch, Option<String>)> {
        let size = self.footprint(id, figure);
        let (walker, usual) = (self.walker(id, figure), Patch::new(at.at, size));
        let bases = if at.area() == 1 { vec![usual, usual.turned()] } else { vec![at] };
        let on_map = bases.into_iter().filter(|base| base.squares().all(|square| self.grid().has(square)));
        let Some(base) = on_map.min_by_key(|base| !walker.may_stop(*base)) else {
            let what = if self.grid().has(at.at) {
                format!("A base with its top left at {} would lie", at.at)
            } else {
                format!("{} is", at.at)
            };
            let reason = Reason::from(format!("{what} off the map. If the map is wrong, correct it with "));
            return Refusal::input(reason.command("amend", "."));
        };
        if base.width.max(base.height) > 3 && figure.kind != Kind::Object {
            return Refusal::input(format!("{base} is too large: no base is more than 3 squares long."));
        }
        let there = self.in_the_way().find(|(other, _, own)| *other != id && own.gap(base) == 0);
        let rough = base.squares().map(|square| (self.grid().ground(square), square)).max();
        let title = &figure.title;
        let bar = match (there, rough) {
            _ if ![usual.size(), usual.turned().size()].contains(&base.size())
                && figure.kind != Kind::Object =>
            {
                Some(format!("{title} covers {} by {} squares.", size.0, size.1))
            }
            _ if walker.may_stop(base) => None,
            (Some((_, other, _)), _) => Some(format!("{} is already there.", other.title)),
            _ if walker.crowd.barred.meets(base) => {
                Some(format!("{title} is Massive, and cannot go indoors."))
            }
            (_, Some((ground @ (Ground::Impassable | Ground::Blocking), square))) => {
                Some(format!("{square} is {ground} terrain."))
            }
            _ => Some(format!("The base of {title} would lie across a wall, a door or an edge of terrain.")),
        };
        Ok((base, bar))
    }

    /// The bases of all others that take room, if the figure is Massive (MAS-2).
    pub fn liable_to_be_shoved_by(&self, id: Id) -> Vec<Patch> {
        let is_massive = self.body(id).is_some_and(|body| body.is_massive);
        self.in_the_way().filter(|(other, ..)| is_massive && *other != id).map(|(.., base)| base).collect()
    }

    pub(super) fn nearest_free(&self, id: Id, to: &[Square]) -> Option<Patch> {
        let figure = self.field.figures.get(&id)?;
        self.newcomer(id, figure).nearest_stop(self.footprint(id, figure), to)
    }
}

impl Field {
    /// Whoever places it: its own side, or for an object its owner or whoever runs the mission.
    pub fn placer_of(&self, figure: &Figure) -> Option<Seat> {
        figure.side.or(figure.owner).or((self.mode == PlayMode::Campaign).then_some(Seat::Imperial))
    }

    pub(super) fn place_figures(&mut self, figures: &[Id], placing: Placing, cx: &mut Context) -> Ruling {
        for id in figures {
            let figure = self.figure(*id)?;
            if !self.can_act(figure) {
                return Refusal::input(format!("{} has left the map.", figure.title));
            }
            self.placer_of(figure)
                .into_iter()
                .for_each(|side| cx.needs_consent(side, "places one of its figures"));
        }
        let places = match (placing, figures) {
            (Placing::Off, _) => return self.leave_off(figures, cx),
            (Placing::At(at), &[id]) => {
                let (base, bar) = self.survey().base_at(id, self.figure(id)?, at)?;
                cx.require_no_bar(bar)?;
                vec![(id, base)]
            }
            (Placing::At(Patch { at, .. }) | Placing::Near(at), _) if self.survey().grid().has(at) => {
                self.gathered(figures, at)
            }
            (Placing::At(Patch { at, .. }) | Placing::Near(at), _) => {
                return Refusal::input(format!("{at} is off the map."));
            }
            (Placing::Proposed, _) => self.proposals(figures),
        };
        if let Some(id) = figures.iter().find(|id| places.iter().all(|(placed, _)| placed != *id)) {
            return Refusal::input(format!(
                "Holotable finds no square for {}. Name one.",
                self.figure(*id)?.title
            ));
        }
        places.iter().try_for_each(|(id, base)| self.check_zone(*id, *base, cx))?;
        self.check_arrival(&places, cx)?;
        self.stand_all(places, cx)
    }

    fn leave_off(&mut self, figures: &[Id], cx: &mut Context) -> Ruling {
        for id in figures {
            self.lift_figure(*id);
            self.board.left_off.insert(*id);
            cx.emit(Notice::LeftOff(self.figure(*id)?.title.clone()));
        }
        Ok(())
    }

    pub(super) fn stand_all(&mut self, places: Vec<(Id, Patch)>, cx: &mut Context) -> Ruling {
        for (id, base) in &places {
            self.lift_figure(*id);
            self.board.bases.insert(*id, *base);
            self.bring_token_along(*id, *base);
        }
        let named =
            places.iter().map(|(id, base)| Ok((self.named(*id)?, *base))).collect::<Ruling<Vec<_>>>()?;
        if !named.is_empty() {
            cx.emit(Event::Placed(named));
        }
        places.into_iter().try_for_each(|(id, _)| self.make_room_for(id, cx).map(drop))
    }

    /// Pushes aside the figures under a Massive one, its own side's first. Returns whether there were any.
    pub(super) fn make_room_for(&mut self, id: Id, cx: &mut Context) -> Ruling<bool> {
        let (survey, side) = (self.survey(), self.figure(id)?.side);
        let Some(giant) = survey.body(id).filter(|body| body.is_massive) else { return Ok(false) };
        let under = survey.in_the_way().filter(|(other, _, base)| *other != id && base.gap(giant.base) == 0);
        let mut under: Vec<(bool, Id)> =
            under.map(|(other, figure, _)| (figure.side != side, other)).collect();
        under.sort();
        under.iter().try_for_each(|(_, other)| self.displace(*other, cx))?;
        Ok(!under.is_empty())
    }

    /// For when a door has closed, or the map has changed (DOR-4).
    pub(super) fn displace_misfits(&mut self, cx: &mut Context) -> Ruling {
        let survey = self.survey();
        let misfits = survey.placed().filter(|(id, figure, base)| {
            !survey.newcomer(*id, figure).fits(*base) && figure.kind != Kind::Object
        });
        misfits.map(|(id, ..)| id).collect::<Vec<Id>>().into_iter().try_for_each(|id| self.displace(id, cx))
    }

    /// With nowhere to go, it waits to be placed.
    fn displace(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let survey = self.survey();
        let Some(from) = survey.base(id) else { return Ok(()) };
        match survey.nearest_free(id, &Vec::from_iter(from.squares())) {
            Some(to) => self.travel(id, vec![from, to], Travel::Displaced, cx)?,
            None => self.lift_figure(id),
        }
        Ok(())
    }
}
