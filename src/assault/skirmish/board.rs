//! A skirmish on its board.

use super::{SIDES, Skirmish};
use crate::assault::Context;
use crate::assault::field::board::{Board, find_map};
use crate::base::{Id, Refusal, Ruling};
use crate::content::maps::SpotKind;

impl Skirmish {
    pub(super) fn switch_board(&mut self, is_on: bool, cx: &mut Context) -> Ruling {
        let mission = match (is_on, self.mission.clone()) {
            (false, _) if self.field.rivals_side().is_some() => {
                return Refusal::input("Holotable needs the board to play its side.");
            }
            (false, _) => return self.field.switch_board(None, cx),
            (true, Some(mission)) => mission,
            (true, None) => return Refusal::input("The board needs a mission, for its map."),
        };
        let board = Board::new(find_map(&mission.map_id(), cx.library)?, &mission.id);
        self.field.switch_board(Some(board), cx)?;
        for piece in &mission.objects {
            let objects: Vec<Id> =
                self.field.figures_where(|figure| figure.side.is_none() && figure.card == piece.id());
            self.field.send_to_spots(&objects, &piece.spots, cx)?;
        }
        Ok(())
    }

    /// How many each side controls, if the board can tell. Where they do not all draw cards, the map has plain tokens.
    pub(super) fn terminals_controlled(&self) -> Option<[i32; 2]> {
        self.field.board.spots.values().find(|spot| spot.kind == SpotKind::Terminal)?;
        let [first, second] =
            SIDES.map(|side| self.field.survey().controlled(&SpotKind::Terminal.to_string(), side));
        Some([first?, second?])
    }
}
