//! A mission on its board: the script's doors, points, tokens and rooms, tied to the map.

use super::{Mission, Notice};
use crate::assault::field::Kind;
use crate::assault::field::board::{Board, find_map};
use crate::assault::script::{Host, Interpreter};
use crate::assault::{Context, Phase};
use crate::base::text::slug;
use crate::base::{Id, Ruling, Seat};
use crate::content::maps::{MapDoor, SpotKind};
use crate::content::script::{Arrival, Effect, Offering, ScriptEvent, Target, flattened};
use crate::geometry::Patch;

impl Mission {
    pub(super) fn is_untouched(&self) -> bool {
        self.round == 1 && self.field.is_untouched()
    }

    pub(super) fn switch_board(&mut self, is_on: bool, cx: &mut Context) -> Ruling {
        let board = is_on.then(|| find_map(&self.script.id, cx.library)).transpose()?;
        self.field.switch_board(board.map(|map| Board::new(map, &self.script.id)), cx)?;
        if !is_on {
            return Ok(());
        }
        self.follow_script(cx)?;
        if self.is_untouched() {
            self.field.stand_at(self.field.starts_on(&self.field.board.map), cx)?;
        }
        // Objects stay where the script put them, however late the board comes.
        let script = self.script.clone();
        let past = script.events.iter().filter(|event| self.happened.contains_key(&event.id));
        let effects: Vec<&Effect> =
            flattened(&script.setup).into_iter().chain(past.flat_map(ScriptEvent::all_effects)).collect();
        for effect in effects {
            let Effect::Object { name, spots, .. } = effect else { continue };
            for (number, spot) in (1..).zip(spots) {
                let own = format!("{}.{number}", slug(name));
                let object =
                    self.field.survey().unplaced().find(|(_, figure)| figure.name == own).map(|(id, _)| id);
                object
                    .map_or(Ok(()), |id| self.field.send_to_spots(&[id], std::slice::from_ref(spot), cx))?;
            }
        }
        // Nobody can tell where these have got to.
        let unplaced = self
            .field
            .survey()
            .unplaced()
            .filter(|(_, figure)| figure.side != Some(Seat::Rebel) || !self.is_untouched());
        self.field.send_to(&Vec::from_iter(unplaced.map(|(id, _)| id)), Vec::new(), cx)
    }

    /// Brings the board into line with all that has just happened.
    pub(super) fn keep_board(&mut self, cx: &mut Context) -> Ruling {
        if !self.field.board.is_on {
            return Ok(());
        }
        self.field.tidy_board();
        self.follow_script(cx)?;
        let is_new = |id: &Id| !self.field.board.arrivals.contains_key(id);
        let new = self
            .field
            .survey()
            .unplaced()
            .filter(|(id, figure)| figure.side == Some(Seat::Imperial) && is_new(id));
        for id in Vec::from_iter(new.map(|(id, _)| id)) {
            let points = self.field.points_of_colour(&self.open_points());
            self.field.board.arrivals.insert(id, points);
        }
        Ok(())
    }

    fn follow_script(&mut self, cx: &mut Context) -> Ruling {
        for event in self.happened.keys() {
            self.field.follow_event(event, cx);
        }
        for door in &self.script.clone().doors {
            let indices = self.map_doors(&door.id);
            let wanted = match self.doors.get(&door.id) {
                Some(state) if state.many || state.opened == 0 => indices.len().min(state.opened as usize),
                _ => indices.len(),
            };
            let (open, shut): (Vec<usize>, Vec<usize>) =
                indices.iter().partition(|index| self.field.board.open_doors.contains(index));
            match self.doors.contains_key(&door.id) {
                // A door that is yet to come gives nothing away.
                false => self.field.board.open_doors.extend(shut),
                true => {
                    shut.iter()
                        .take(wanted.saturating_sub(open.len()))
                        .try_for_each(|index| self.field.set_door(*index, true, cx))?;
                    open.iter().skip(wanted).try_for_each(|index| self.field.set_door(*index, false, cx))?;
                }
            }
        }
        Ok(())
    }

    /// The indices of the map's doors that are one of the script's.
    fn map_doors(&self, id: &str) -> Vec<usize> {
        let doors = self.field.board.map.doors.iter().enumerate();
        doors.filter(|(_, door)| door.script_id() == id).map(|(index, _)| index).collect()
    }

    /// The map's door that a name means. Of like doors, it is one that the opener stands at, or else any Rebel.
    pub(super) fn door_meant(&self, name: &str, opener: Option<Id>) -> Option<(usize, &MapDoor)> {
        let (survey, rebels) =
            (self.field.survey(), self.field.figures_where(|figure| figure.side == Some(Seat::Rebel)));
        let is_at = |door: &MapDoor, id: Id| survey.is_at_door(id, door) == Some(true);
        let doors =
            self.field.laid_doors().filter(|(_, door)| door.script_id() == name || slug(&door.name) == name);
        doors.min_by_key(|(index, door)| {
            let is_open = self.field.board.open_doors.contains(index);
            (is_open, !opener.is_some_and(|id| is_at(door, id)), !rebels.iter().any(|id| is_at(door, *id)))
        })
    }

    /// At a deployment point that the deployment under way may use.
    pub(super) fn send_to_a_point(&mut self, figures: &[Id], title: &str, cx: &mut Context) -> Ruling {
        let points = self.open_points();
        if !self.field.board.is_on {
            cx.emit(Notice::PlacedAtActivePoint { title: title.into(), points });
            return Ok(());
        }
        cx.emit(Notice::Arrived(title.into()));
        self.field.send_to(figures, self.field.points_of_colour(&points), cx)
    }

    /// CRT-1.
    pub(super) fn take_crate_off(&mut self, hero: Id, cx: &mut Context) -> Ruling {
        let name = SpotKind::Crate.to_string();
        let is_near = self.field.survey().is_near(hero, &name, Seat::Rebel, 1);
        cx.require_rule(
            is_near != Some(false),
            format!("{} is not on or beside a crate.", self.field.figure(hero)?.title),
        )?;
        self.field.lift_token(hero, &name, 1);
        Ok(())
    }

    /// Whether the board has a figure too far from where an offer is taken.
    pub(super) fn is_too_far(&self, offer: &Offering, id: Id) -> bool {
        let survey = self.field.survey();
        offer.within.is_some_and(|most| {
            offer.spots.iter().all(|spot| survey.is_near(id, spot, offer.side, most) == Some(false))
        })
    }

    /// Whether the board sees for itself when an event is due.
    pub(super) fn watches_for(&self, event: &ScriptEvent) -> bool {
        event.arrival.is_some() && self.field.survey().knows_every_figure()
    }

    fn arrives(&self, arrival: &Arrival, id: Id, from: Option<Patch>, path: &[Patch]) -> bool {
        let survey = self.field.survey();
        let is_there = |base: &Patch| {
            arrival
                .spots
                .iter()
                .any(|spot| survey.nearest_spot(*base, spot, Seat::Rebel, arrival.within).is_some())
        };
        let steps = &path[if arrival.stops { path.len().saturating_sub(1) } else { 0 }..];
        let by = arrival.by.clone().unwrap_or(Target::Side(Seat::Rebel));
        let is_a_figure = self
            .field
            .figures
            .get(&id)
            .is_some_and(|figure| figure.kind != Kind::Object || arrival.by.is_some());
        let mut before = from.iter().filter(|_| !arrival.stops).chain(steps).map(is_there);
        // It must come from outside, at some step.
        let was_there = from.is_some() && !arrival.stops && before.next() == Some(true);
        is_a_figure
            && self.scene().targets(&by).contains(&id)
            && before.skip_while(|is_there| *is_there && was_there).any(|is_there| is_there)
    }

    /// Sets off the events that wait for a figure to get somewhere. `path` leaves out where it came `from`.
    pub(super) fn note_arrival(
        &mut self,
        id: Id,
        from: Option<Patch>,
        path: &[Patch],
        interpreter: &mut Interpreter,
    ) {
        let script = self.script.clone();
        let focus = interpreter.focus;
        interpreter.focus.that = Some(id);
        for event in
            script.events.iter().filter(|_| self.phase != Phase::Setup).collect::<Vec<&ScriptEvent>>()
        {
            if event.arrival.as_ref().is_some_and(|arrival| self.arrives(arrival, id, from, path)) {
                interpreter.occur(self, event);
            }
        }
        interpreter.focus = focus;
    }
}
