//! How a campaign is shown. The Agenda deck, draw and hand are Imperial secrets.

mod blanks;
mod dialogs;
mod json;
mod overview;
mod shop;
pub mod wizard;

use super::Campaign;
use crate::assault::mission::Mission;
use crate::base::{Id, Viewer};
use crate::content::Library;
use crate::view::{BlankPrompt, Census, Dialog, GameView, Json, Panel, Present};

impl Present for Campaign {
    fn dialog(&self, viewer: Viewer) -> Option<Dialog> {
        dialogs::dialog(self, viewer)
    }

    fn game_view(&self, viewer: Viewer) -> GameView {
        overview::game_view(self, viewer)
    }

    fn card(&self, row: Id, library: &Library) -> Option<Panel> {
        self.mission()?.card(row, library)
    }

    fn briefing(&self, viewer: Viewer, library: &Library) -> Panel {
        overview::briefing(self, viewer, library)
    }

    fn blank_prompt(&self, name: &str, words: &[String], library: &Library) -> Option<BlankPrompt> {
        blanks::blank_prompt(self, name, words, library)
            .or_else(|| self.mission().unwrap_or(&Mission::default()).blank_prompt(name, words, library))
    }

    fn setup_map(&self, viewer: Viewer, library: &Library) -> Option<crate::view::map::MapView> {
        match &self.preparation {
            Some(preparation) => {
                crate::assault::mission::present::bare_map(&preparation.script, viewer, library)
            }
            None => self.mission()?.setup_map(viewer, library),
        }
    }

    fn json(&self, viewer: Viewer) -> Json {
        json::json(self, viewer)
    }

    fn census(&self) -> Option<Census<'_>> {
        self.mission()?.census()
    }
}
