//! The map's doors, and the parts of it that are laid later (DOR).

use super::Notice;
use crate::assault::Context;
use crate::assault::field::{Field, Kind};
use crate::base::{Id, Refusal, Ruling};
use crate::content::abilities::Perk;
use crate::content::maps::{MapDoor, squares_of};
use crate::geometry::Square;

impl Field {
    /// Each with its index. One that is wholly in a hidden part is not among them.
    pub fn laid_doors(&self) -> impl Iterator<Item = (usize, &MapDoor)> {
        let (hidden, is_on) = (self.board.hidden_squares(), self.board.is_on);
        let is_laid =
            move |door: &MapDoor| is_on && door.squares().iter().any(|square| !hidden.contains(square));
        self.board.map.doors.iter().enumerate().filter(move |(_, door)| is_laid(door))
    }

    pub fn shut_doors(&self) -> impl Iterator<Item = (usize, &MapDoor)> {
        self.laid_doors().filter(|(index, _)| !self.board.open_doors.contains(index))
    }

    pub fn may_interact(&self, id: Id) -> bool {
        !self.perks_on_a_board(id).contains(&Perk::NoInteract)
    }

    /// With no opener named, a player at a dashboard still needs somebody to be there.
    pub fn require_reach(&self, door: &MapDoor, opener: Option<Id>, cx: &mut Context) -> Ruling {
        if let Some(id) = opener.filter(|id| !self.may_interact(*id)) {
            cx.require_rule(false, format!("{} {}.", self.figure(id)?.title, Perk::NoInteract))?;
        }
        let survey = self.survey();
        let is_away = |id: Id| survey.is_at_door(id, door) == Some(false);
        let is_deserted = || {
            survey.knows_every_figure()
                && survey.placed().all(|(id, figure, _)| figure.kind == Kind::Object || is_away(id))
        };
        let lead = match opener {
            Some(id) if is_away(id) => format!("{} is not", self.figure(id)?.title),
            None if cx.actor.at_dashboard && is_deserted() => "Nobody is".into(),
            _ => return Ok(()),
        };
        cx.require_rule(false, format!("{lead} at {}, which stands at {}.", door.name, door.place()))
    }

    /// For a door that no script knows of.
    pub fn open_map_door(&mut self, index: usize, opener: Option<Id>, cx: &mut Context) -> Ruling {
        self.require_board()?;
        let Some(door) = self.board.map.doors.get(index).cloned() else {
            return Refusal::input("The map has no such door.");
        };
        cx.require_rule(!self.board.open_doors.contains(&index), format!("{}: already open.", door.name))?;
        let mut objects = self.board.door_objects.iter().filter(|(id, _)| self.figures.contains_key(id));
        cx.require_rule(
            objects.all(|(_, own)| *own as usize != index),
            format!("{} is locked, and opens when it is destroyed.", door.name),
        )?;
        self.require_reach(&door, opener, cx)?;
        let open = |field: &mut Field, cx: &mut Context| {
            cx.emit(Notice::DoorSet { door: door.name.clone(), is_open: true });
            field.set_door(index, true, cx)
        };
        match opener {
            Some(opener) => self.as_action(opener, cx, open),
            None => open(self, cx),
        }
    }

    /// OBJ-4.
    pub fn open_destroyed_door(&mut self, object: Id, cx: &mut Context) -> Ruling {
        self.board
            .door_objects
            .get(&object)
            .copied()
            .map_or(Ok(()), |index| self.set_door(index as usize, true, cx))
    }

    pub fn set_door(&mut self, index: usize, is_open: bool, cx: &mut Context) -> Ruling {
        if !is_open {
            self.board.open_doors.remove(&index);
            return self.displace_misfits(cx);
        }
        let squares = self.laid_doors().find(|(own, _)| *own == index).map(|(_, door)| door.squares());
        self.board.open_doors.insert(index);
        self.reveal_around(&squares.unwrap_or_default(), cx);
        Ok(())
    }

    /// An object that is a script's door stands wherever the map has that.
    pub(super) fn tie_door_objects(&mut self) {
        let untied = self.survey().unplaced().filter_map(|(id, figure)| Some((id, figure.door.clone()?)));
        for (id, name) in untied.collect::<Vec<(Id, String)>>() {
            let doors = (0..).zip(&self.board.map.doors).filter(|(_, door)| door.script_id() == name);
            let free = doors
                .map(|(index, _)| index)
                .min_by_key(|index| self.board.door_objects.values().any(|own| own == index));
            self.board.door_objects.extend(free.map(|index| (id, index)));
        }
    }

    /// The names of the hidden parts that these squares are in.
    pub(super) fn hidden_parts_at(&self, squares: &[Square]) -> Vec<String> {
        let (tiles, hidden) = (&self.board.map.tiles, self.board.hidden_squares());
        let tile_at = |square: &Square| tiles.iter().find(|tile| squares_of(&tile.at).contains(square));
        let parts = squares.iter().filter(|square| hidden.contains(square)).filter_map(tile_at);
        Vec::from_iter(parts.map(|tile| tile.part.clone()).collect::<std::collections::BTreeSet<String>>())
    }

    pub(super) fn reveal_around(&mut self, squares: &[Square], cx: &mut Context) {
        self.hidden_parts_at(squares).iter().for_each(|part| self.reveal_part(part, cx));
    }

    pub fn reveal_part(&mut self, name: &str, cx: &mut Context) {
        if self.board.hidden.remove(name) {
            cx.reveal();
            cx.emit(Notice::PartLaid(name.into()));
        }
    }
}
