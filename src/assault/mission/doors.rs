//! Doors and their locks (OBJ-1).

use super::by_hand::ANY_DOOR;
use super::{Mission, Notice};
use crate::assault::script::Interpreter;
use crate::assault::{Context, Event};
use crate::base::text::slug;
use crate::base::tracked::tracked;
use crate::base::{Id, MAX_AMOUNT, Refusal, Ruling, Seat};
use crate::content::script::{Door, Trigger};
use std::collections::BTreeSet;

tracked! {
    pub struct DoorState / DoorChange {
        pub name: String,
        /// It stands for any number of like doors.
        pub many: bool,
        pub opened: i32,
        pub locked_to: BTreeSet<Seat>,
    }
}

impl DoorState {
    pub fn of(door: &Door) -> DoorState {
        let name = if door.name.is_empty() { door.id.clone() } else { door.name.clone() };
        DoorState { name, many: door.many, opened: 0, locked_to: door.locked_to.iter().copied().collect() }
    }

    pub fn can_open(&self) -> bool {
        self.many || self.opened == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoorEdit {
    SetLock { door: String, sides: Vec<Seat>, locked: bool },
    Close(String),
    Add { name: String },
}

impl Mission {
    pub(super) fn open_door(
        &mut self,
        id: &str,
        opener: Option<Id>,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        if let Some((index, door)) = self.door_meant(id, opener).map(|(index, door)| (index, door.clone())) {
            if !self.doors.contains_key(&door.script_id()) {
                return self.field.open_map_door(index, opener, cx);
            }
            let is_open = self.field.board.open_doors.contains(&index);
            cx.require_rule(!is_open, format!("{}: already open.", door.name))?;
            self.field.require_reach(&door, opener, cx)?;
            self.open_named_door(&door.script_id(), opener, interpreter, cx)?;
            return self.field.set_door(index, true, cx);
        }
        let is_free = |door: &DoorState| door.can_open() && !door.locked_to.contains(&Seat::Rebel);
        let is_any = id == ANY_DOOR
            && self
                .doors
                .get(id)
                .is_none_or(|door| self.is_lenient(cx) && opener.is_none() && !is_free(door));
        if is_any {
            self.open_next_door(opener, interpreter, cx)
        } else {
            self.open_named_door(id, opener, interpreter, cx)
        }
    }

    fn open_named_door(
        &mut self,
        id: &str,
        opener: Option<Id>,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        let side = opener.and_then(|id| self.field.figures.get(&id)?.side).unwrap_or(Seat::Rebel);
        if let Some(door) = self.doors.get(id) {
            cx.require_rule(door.can_open(), format!("{}: already open.", door.name))?;
            cx.require_rule(
                !door.locked_to.contains(&side),
                format!("{}: locked to {side} figures.", door.name),
            )?;
        }
        opener.map_or(Ok(()), |opener| self.field.check_action(opener, 1, false, cx))?;
        interpreter.focus.that = opener;
        self.swing_open(id, interpreter, cx);
        opener.map_or(Ok(()), |opener| self.field.count_action(opener, 1, false, cx))
    }

    /// The table says that a door has opened, whatever locked it.
    fn open_next_door(
        &mut self,
        opener: Option<Id>,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) -> Ruling {
        let next = self.next_door().filter(|id| self.doors.get(id).is_some_and(DoorState::can_open));
        match next {
            None if self.is_lenient(cx) => cx.emit(Notice::AlreadyDone("opened every door".into())),
            None => return Refusal::input("No door is shut."),
            Some(id) => {
                let is_lenient = self.is_lenient(cx);
                if let Some(door) =
                    self.doors.get_mut(&id).filter(|door| is_lenient && door.locked_to.contains(&Seat::Rebel))
                {
                    door.locked_to.remove(&Seat::Rebel);
                    cx.emit(Notice::LockIgnored { door: door.name.clone() });
                }
                self.open_named_door(&id, opener, interpreter, cx)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_scripted_door(&mut self, id: &str, cx: &mut Context) {
        if let Some(door) = self.script.doors.iter().find(|door| door.id == id).map(DoorState::of) {
            cx.emit(Notice::DoorAdded { door: door.name.clone() });
            self.doors.entry(id.into()).or_insert(door);
        }
    }

    pub(super) fn swing_open(&mut self, id: &str, interpreter: &mut Interpreter, cx: &mut Context) {
        let Some(door) = self.doors.get_mut(id).filter(|door| door.can_open()) else { return };
        door.opened = (door.opened + 1).min(MAX_AMOUNT);
        cx.emit(Event::DoorOpened { door: id.into(), name: door.name.clone(), one_of_many: door.many });
        // An open door is nothing to shoot at.
        if !door.many {
            for object in self.field.figures_where(|figure| figure.door.as_deref() == Some(id)) {
                self.field.take_off(object);
            }
        }
        interpreter.signal(self, &[Trigger::AnyDoorOpened, Trigger::DoorOpened(id.into())]);
    }

    pub(super) fn close_door(&mut self, id: &str, cx: &mut Context) {
        if let Some(door) = self.doors.get_mut(id) {
            door.opened = (door.opened - 1).max(0);
            cx.emit(Notice::DoorClosed { door: door.name.clone() });
        }
    }

    pub(super) fn set_lock(&mut self, id: &str, sides: Vec<Seat>, locked: bool, cx: &mut Context) {
        if let Some(door) = self.doors.get_mut(id) {
            door.locked_to.retain(|side| !sides.contains(side));
            door.locked_to.extend(sides.iter().filter(|_| locked));
            cx.emit(Notice::LockSet { door: door.name.clone(), sides, locked });
        }
    }

    pub(super) fn edit_door(&mut self, edit: DoorEdit, cx: &mut Context) {
        match edit {
            DoorEdit::SetLock { door, sides, locked } => self.set_lock(&door, sides, locked, cx),
            DoorEdit::Close(door) => self.close_door(&door, cx),
            DoorEdit::Add { name } => {
                cx.emit(Notice::DoorAdded { door: name.clone() });
                self.doors.entry(slug(&name)).or_insert(DoorState { name, ..DoorState::default() });
            }
        }
    }
}
