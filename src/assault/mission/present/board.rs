//! What a board adds to how a mission is shown.

use crate::assault::field::board::Board;
use crate::assault::mission::{Mission, SIDES};
use crate::base::Viewer;
use crate::content::Library;
use crate::content::script::Script;
use crate::view::map::MapView;
use crate::view::{BlankPrompt, Choice, GameView};

/// The map of a mission that has not begun.
pub fn bare_map(script: &Script, viewer: Viewer, library: &Library) -> Option<MapView> {
    Some(Board::new(library.map(&script.id)?, &script.id).view(viewer))
}

impl Mission {
    /// A seat's own figures come before any question of the script. Another's do not.
    pub(super) fn with_board(&self, view: GameView, viewer: Viewer) -> GameView {
        let batches = if self.outcome.is_none() { self.field.batches(SIDES) } else { Vec::new() };
        let batch = batches
            .iter()
            .find(|batch| batch.is_for(viewer))
            .or(batches.first().filter(|_| view.dialog.as_ref().is_none_or(|dialog| dialog.kind == "order")));
        let dialog = batch.and_then(|batch| self.field.placing_dialog(batch, viewer)).or(view.dialog);
        let map = self.field.map_view(viewer, batch.map_or(&[], |batch| batch.shown_to(viewer)));
        GameView { dialog, map, ..view }
    }

    /// With no board, to build the physical one from.
    pub(super) fn map_to_build(&self, viewer: Viewer, library: &Library) -> Option<MapView> {
        let mut board = Board::new(library.map(&self.script.id)?, &self.script.id);
        let laid: Vec<String> = self.happened.keys().flat_map(|event| board.hear_event(event)).collect();
        board.hidden.retain(|part| !laid.contains(part));
        let starts = if self.is_untouched() { self.field.starts_on(&board.map) } else { Vec::new() };
        Some(MapView { miniatures: self.field.miniatures_at(starts), ..board.view(viewer) })
    }

    pub(super) fn door_prompt(&self) -> BlankPrompt {
        let with_status = |(index, choice): (usize, Choice)| {
            let state =
                self.field.board.map.doors.get(index).and_then(|door| self.doors.get(&door.script_id()));
            Choice {
                detail: state
                    .map_or(choice.detail.clone(), |state| format!("{}, {}", choice.detail, state.lock())),
                ..choice
            }
        };
        // The script may have a door that the map lacks.
        let is_drawn = |id: &String| self.field.board.map.doors.iter().any(|door| door.script_id() == *id);
        let others = self.doors.iter().filter(|(id, door)| door.can_open() && !is_drawn(id));
        let others = others.map(|(id, door)| Choice::new(id, &door.name).detail(door.lock()));
        BlankPrompt::pick("which door?", self.field.door_choices().into_iter().map(with_status).chain(others))
            .unless_alone()
    }
}
