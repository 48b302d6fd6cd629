//! How a mission is shown. The hand, the reserves and untriggered events are Imperial secrets (THR-14).

mod blanks;
mod board;
mod briefing;
mod corrections;
mod dialogs;
mod json;
mod offers;
mod overview;
pub mod wizard;

use super::Mission;
use crate::assault::Phase;
use crate::assault::script::present::cue;
use crate::assault::script::{Host, Program};
use crate::base::{Id, Seat, Viewer};
use crate::content::Library;
use crate::content::script::{Effect, ScriptEvent};
use crate::view::map::MapView;
use crate::view::{BlankPrompt, Census, Dialog, GameView, Gauge, Json, Panel, Present};

pub use board::bare_map;

impl Present for Mission {
    fn dialog(&self, viewer: Viewer) -> Option<Dialog> {
        dialogs::dialog(self, viewer)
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
        briefing::briefing(self, viewer)
    }

    fn blank_prompt(&self, name: &str, words: &[String], library: &Library) -> Option<BlankPrompt> {
        blanks::blank_prompt(self, name)
            .or_else(|| self.correction_prompt(name))
            .or_else(|| if name == "doer" { self.taker_prompt(words) } else { None })
            .or_else(|| {
                let prompt = self.field.ability_blank_prompt(name, words, self.surroundings(), library)?;
                Some(if name == "any-ability" { self.with_offers(prompt) } else { prompt })
            })
            .or_else(|| self.field.blank_prompt(name, words, library))
    }

    fn json(&self, viewer: Viewer) -> Json {
        json::json(self, viewer)
    }

    fn census(&self) -> Option<Census<'_>> {
        Some(Census {
            title: &self.script.name,
            scores: vec![Gauge { side: Seat::Imperial, name: "Threat", value: self.threat }],
            is_in_setup: self.phase == Phase::Setup,
            winner: self.outcome.as_ref().map(|outcome| outcome.winner),
            ..self.field.census()
        })
    }
}

impl Mission {
    fn waiting_reserves(&self) -> impl Iterator<Item = &String> {
        self.reserves.iter().filter(|reserve| !reserve.deployed).map(|reserve| &reserve.card)
    }

    /// Whether some effect of the script sets it off.
    fn is_fired(&self, event: &ScriptEvent) -> bool {
        self.script.all_effects().any(|effect| matches!(effect, Effect::Fire(id) if *id == event.id))
    }

    fn cue(&self, event: &ScriptEvent) -> String {
        let follows = event.when.is_empty() && event.offer.is_none() && self.is_fired(event);
        cue(event, if follows { "after another event" } else { "by hand" })
    }

    /// The events that can still happen, less the script's own bookkeeping, which has no name.
    fn events_to_come(&self) -> impl Iterator<Item = &ScriptEvent> {
        let is_inner = move |event: &ScriptEvent| {
            event.name.is_empty()
                && !event.is_reported()
                && (!event.when.is_empty() || event.offer.is_some() || self.is_fired(event))
        };
        self.script.events.iter().filter(move |event| self.scene().can_happen(event) && !is_inner(event))
    }

    fn counters_for(&self, viewer: Viewer) -> impl Iterator<Item = (&String, &i32)> {
        self.counters.iter().filter(move |(id, _)| {
            viewer.knows(Seat::Imperial)
                || self
                    .script
                    .counter(id)
                    .is_none_or(|counter| !counter.secret && (!counter.quiet || self.shows_counter(id)))
        })
    }
}
