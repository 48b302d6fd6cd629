//! How a skirmish is shown. Hands are secret to their seats, and the order of a deck to everyone.

mod blanks;
mod board;
mod dialogs;
mod hand;
mod json;
mod overview;
mod slip;
pub mod wizard;

use super::{SIDES, Skirmish};
use crate::assault::Phase;
use crate::base::{Id, Viewer};
use crate::content::Library;
use crate::view::map::MapView;
use crate::view::{BlankPrompt, Census, Dialog, GameView, Gauge, Json, Panel, Present};

impl Present for Skirmish {
    fn dialog(&self, viewer: Viewer) -> Option<Dialog> {
        dialogs::dialog(self, viewer)
    }

    fn slip(&self) -> Option<Panel> {
        Some(slip::slip(self))
    }

    fn game_view(&self, viewer: Viewer) -> GameView {
        self.with_board(overview::game_view(self, viewer), viewer)
    }

    fn setup_map(&self, viewer: Viewer, library: &Library) -> Option<MapView> {
        self.map_to_build(viewer, library)
    }

    fn card(&self, row: Id, library: &Library) -> Option<Panel> {
        self.field.sheet(row, library)
    }

    fn briefing(&self, viewer: Viewer, _: &Library) -> Panel {
        overview::briefing(self, viewer)
    }

    fn blank_prompt(&self, name: &str, words: &[String], library: &Library) -> Option<BlankPrompt> {
        let library = library.in_set(&self.card_set);
        blanks::blank_prompt(self, name, words, library)
            .or_else(|| self.field.ability_blank_prompt(name, words, Default::default(), library))
            .or_else(|| self.field.blank_prompt(name, words, library))
    }

    fn json(&self, viewer: Viewer) -> Json {
        json::json(self, viewer)
    }

    fn census(&self) -> Option<Census<'_>> {
        Some(Census {
            title: overview::title(self),
            scores: SIDES.map(|side| Gauge { side, name: "VPs", value: self.player(side).total() }).into(),
            is_in_setup: self.phase == Phase::Setup,
            winner: self.outcome.as_ref().map(|outcome| outcome.winner),
            ..self.field.census()
        })
    }
}
