//! What a board adds to how a skirmish is shown.

use crate::assault::field::board::Board;
use crate::assault::skirmish::Skirmish;
use crate::base::Viewer;
use crate::base::text::joined;
use crate::content::Library;
use crate::content::maps::{Spot, SpotKind};
use crate::geometry::Patch;
use crate::view::map::MapView;
use crate::view::{Dialog, GameView, Offer};

impl Skirmish {
    /// SKM-4.
    fn zone_dialog(&self) -> Dialog {
        let side = self.initiative;
        let zones = self.field.board.spots.values().filter(|spot| spot.kind == SpotKind::Zone);
        let choice = |zone: &Spot| {
            (
                format!("{} ({})", zone.colour, joined(zone.at.iter().copied().reduce(Patch::around), "")),
                format!("zone {side} {}", zone.colour),
            )
        };
        let offers = Offer::numbered(zones.map(choice))
            .into_iter()
            .chain([Offer::enter("", format!("zone {side} {{colour}}"))]);
        let offers = offers.map(|offer| offer.only_for(Some(side))).collect();
        let text = format!("{} has the initiative, chooses a zone, and deploys first.", side.title());
        Dialog { owner: Some(side), ..Dialog::asking("zone", "Deployment zone", text, offers) }
    }

    /// The armies are placed in turn, before anything else is asked.
    pub(super) fn with_board(&self, view: GameView, viewer: Viewer) -> GameView {
        let sides = [self.initiative, self.initiative.opponent()];
        let batch = self.field.batches(sides).into_iter().next().filter(|_| self.outcome.is_none());
        let (dialog, proposed) = match &batch {
            Some(_) if self.field.has_zones_to_choose() => (Some(self.zone_dialog()), &[][..]),
            Some(batch) => (self.field.placing_dialog(batch, viewer), batch.shown_to(viewer)),
            None => (view.dialog, &[][..]),
        };
        GameView { dialog, map: self.field.map_view(viewer, proposed), ..view }
    }

    /// With no board, to build the physical one from.
    pub(super) fn map_to_build(&self, viewer: Viewer, library: &Library) -> Option<MapView> {
        let mission = self.mission.as_ref()?;
        Some(Board::new(library.map(&mission.map_id())?, &mission.id).view(viewer))
    }
}
