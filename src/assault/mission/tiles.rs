//! The map's tiles, and replacing them in play.

use super::{Mission, Notice};
use crate::assault::Context;
use crate::assault::script::Interpreter;
use crate::content::script::Trigger;
use std::collections::BTreeMap;

impl Mission {
    pub(super) fn tiles(&self) -> &BTreeMap<String, i32> {
        self.changed_tiles.as_ref().unwrap_or(&self.script.tiles)
    }

    pub(super) fn replace_tiles(
        &mut self,
        removed: Vec<String>,
        added: Vec<String>,
        interpreter: &mut Interpreter,
        cx: &mut Context,
    ) {
        let mut tiles = self.tiles().clone();
        for (list, change) in [(&removed, -1), (&added, 1)] {
            list.iter().for_each(|tile| *tiles.entry(tile.clone()).or_default() += change);
            tiles.retain(|_, count| *count > 0);
        }
        self.changed_tiles = Some(tiles);
        added.iter().for_each(|tile| interpreter.signal(self, &[Trigger::TilePlaced(tile.clone())]));
        cx.emit(Notice::TilesReplaced { removed, added });
    }
}
