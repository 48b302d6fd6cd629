//! Doors and their locks (OBJ-1).

use super::events::Agenda;
use super::{Mission, SIDES};
use crate::base::text::listed;
use crate::base::tracked::tracked;
use crate::base::{MAX_AMOUNT, Ruling, Seat, names};
use crate::content::script::{Door, Trigger};
use crate::engine::Call;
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

    pub fn status(&self) -> String {
        let lock = match self.locked_to.iter().collect::<Vec<_>>()[..] {
            [] => "unlocked".into(),
            [side] => format!("{} only", side.opponent().title()),
            _ => "locked".into(),
        };
        match (self.opened, self.many) {
            (0, _) => lock,
            (_, false) => "open".into(),
            (opened, true) => format!("{opened} open, {lock}"),
        }
    }
}

impl Mission {
    fn read_door(&self, call: &mut Call) -> Ruling<String> {
        names::resolve(call.words.word("a door")?, "door", self.doors.keys().map(|id| (id, id))).cloned()
    }

    pub(super) fn open_door(&mut self, call: &mut Call) -> Ruling {
        let id = self.read_door(call)?;
        let opener = if call.words.accept("by") { Some(self.field.read_figure(call)?) } else { None };
        let side = opener.and_then(|id| self.field.figures.get(&id)?.side).unwrap_or(Seat::Rebel);
        if let Some(door) = self.doors.get(&id) {
            call.rule(door.can_open(), format!("{}: already open.", door.name))?;
            call.rule(!door.locked_to.contains(&side), format!("{}: locked to {side} figures.", door.name))?;
        }
        let mut agenda = Agenda::default();
        opener.map_or(Ok(()), |opener| self.field.check_action(opener, 1, false, call))?;
        self.swing_open(&id, &mut agenda, call);
        opener.map_or(Ok(()), |opener| self.field.count_action(opener, 1, false, call))?;
        self.resolve(agenda, call)
    }

    pub(super) fn swing_open(&mut self, id: &str, agenda: &mut Agenda, call: &mut Call) {
        if let Some(door) = self.doors.get_mut(id).filter(|door| door.can_open()) {
            door.opened = (door.opened + 1).min(MAX_AMOUNT);
            call.say(if door.many {
                "A door opens. Take it off the map.".into()
            } else {
                format!("{}: the door opens.", door.name)
            });
            // An open door is nothing to shoot at.
            if !door.many {
                self.field.figures.retain(|_, figure| figure.door.as_deref() != Some(id));
            }
            self.signal(&[Trigger::AnyDoorOpened, Trigger::DoorOpened(id.into())], agenda);
        }
    }

    pub(super) fn close_door(&mut self, id: &str, call: &mut Call) {
        if let Some(door) = self.doors.get_mut(id) {
            door.opened = (door.opened - 1).max(0);
            call.instruct(format!("{}: closed again.", door.name));
        }
    }

    pub(super) fn set_lock(&mut self, id: &str, sides: &[Seat], locked: bool, call: &mut Call) {
        if let Some(door) = self.doors.get_mut(id) {
            door.locked_to.retain(|side| !sides.contains(side));
            door.locked_to.extend(sides.iter().filter(|_| locked));
            call.say(format!(
                "{}: {} to {} figures.",
                door.name,
                if locked { "locked" } else { "unlocked" },
                listed(sides, "and")
            ));
        }
    }

    /// The `door` command, which changes a door by hand.
    pub(super) fn edit_door(&mut self, call: &mut Call) -> Ruling {
        let change = call.words.one_of("change", &["lock", "unlock", "close", "add"])?;
        if change == "add" {
            let (id, name) = call.words.new_name()?;
            call.say(format!("{name}: a door is added."));
            self.doors.entry(id).or_insert(DoorState { name, ..DoorState::default() });
            return Ok(());
        }
        let id = self.read_door(call)?;
        match change {
            "close" => self.close_door(&id, call),
            _ if call.words.peek().is_none() => self.set_lock(&id, &SIDES, change == "lock", call),
            _ => self.set_lock(&id, &[call.words.seat(SIDES)?], change == "lock", call),
        }
        Ok(())
    }
}
