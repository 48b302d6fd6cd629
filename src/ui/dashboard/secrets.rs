//! Showing and hiding secrets on a screen that others can see.

use super::Dashboard;
use super::draft::CommandDraft;
use crate::base::{Seat, Viewer};
use crate::view::{Piece, Tone};

impl Dashboard {
    pub(super) fn may_see(&self, keeper: Seat) -> bool {
        self.actor().acts_for(keeper) && self.scene.view.rival != Some(keeper)
    }

    pub(super) fn keepers(&self) -> Vec<Seat> {
        self.scene.view.keepers.iter().copied().filter(|keeper| self.may_see(*keeper)).collect()
    }

    pub(super) fn toggle_secrets(&mut self) {
        let keepers = self.keepers();
        match keepers[..] {
            _ if keepers.iter().any(|keeper| self.viewer.knows(*keeper)) => self.viewer = Viewer::PUBLIC,
            [] => self.notice = Some(Tone::Muted.of("This seat has no secrets to show.")),
            [keeper] => self.viewer = Viewer::Seat(keeper),
            _ => self.begin(CommandDraft::new("Secrets", "secrets {side}", None)),
        }
    }

    /// For a player who has the screen to themselves: all that they may see, with no more warnings.
    pub fn show_own_secrets(&mut self) {
        self.viewer = self.session.lock().view(self.viewer).viewer_for(self.actor().seat);
    }

    fn has_own_step(&self, keeper: Seat) -> bool {
        self.scene
            .view
            .dialog
            .as_ref()
            .is_some_and(|dialog| dialog.owner == Some(keeper) && dialog.fight.is_none())
    }

    /// One warning holds for as long as the keeper's question stays open.
    pub(super) fn begin_secret_step(&mut self, keeper: Seat) {
        self.secret_step =
            self.open_question().filter(|_| self.has_own_step(keeper)).map(|question| (keeper, question));
    }

    pub(super) fn is_in_secret_step(&self, keeper: Seat) -> bool {
        self.may_see(keeper) && self.secret_step.is_some_and(|(own, _)| own == keeper)
    }

    pub(super) fn secret_step_text(&self, keeper: Seat) -> &'static str {
        match self.has_own_step(keeper) {
            true => "That holds until this step is done, and is not asked again.",
            false => "They are hidden again once the choice is made.",
        }
    }

    pub(super) fn secret_step_banner(&self) -> Option<Piece> {
        self.secret_step.map(|_| {
            Tone::Secret.of(" Others, keep looking away until this step is done. Esc: they may look.")
        })
    }
}
