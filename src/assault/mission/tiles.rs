//! The map's tiles, their types, and replacing them in play.

use super::Mission;
use super::events::Agenda;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, joined, listed};
use crate::base::{Ruling, Seat, names};
use crate::content::script::{TileType, Trigger};
use crate::engine::Call;
use crate::view::{Rich, Tone};
use std::collections::BTreeMap;

impl Mission {
    pub(super) fn tiles(&self) -> &BTreeMap<String, i32> {
        self.changed_tiles.as_ref().unwrap_or(&self.script.tiles)
    }

    pub(super) fn tile_type_lines(&self) -> impl Iterator<Item = Rich> {
        TileType::ALL.iter().filter_map(|kind| {
            let tiles = self.tiles().keys().filter(|tile| self.script.tile_types.get(*tile) == Some(kind));
            let tiles = joined(tiles, ", ");
            (!tiles.is_empty()).then(|| vec![Tone::Muted.of(format!("{}: {tiles}", capitalised(kind)))])
        })
    }

    pub(super) fn replace_tiles(
        &mut self,
        remove: &[String],
        add: &[String],
        agenda: &mut Agenda,
        call: &mut Call,
    ) {
        let mut tiles = self.tiles().clone();
        for (list, change) in [(remove, -1), (add, 1)] {
            list.iter().for_each(|tile| *tiles.entry(tile.clone()).or_default() += change);
            tiles.retain(|_, count| *count > 0);
        }
        self.changed_tiles = Some(tiles);
        if !remove.is_empty() {
            call.instruct(format!("Take {} off the map.", listed(remove, "and")));
        }
        if !add.is_empty() {
            call.instruct(format!("Join {} to the map's open edge.", listed(add, "and")));
        }
        if !remove.is_empty() && !add.is_empty() {
            call.instruct("Move each figure and token from the old tiles to the matching space of the new. Where there is none, use the nearest free space.");
        }
        add.iter().for_each(|tile| self.signal(&[Trigger::TilePlaced(tile.clone())], agenda));
    }

    pub(super) fn edit_tiles(&mut self, call: &mut Call) -> Ruling {
        call.own(Seat::Imperial, "change the map")?;
        let change = call.words.one_of("change", &["replace", "add", "remove"])?;
        let (mut remove, mut add) = (Vec::new(), Vec::new());
        if change != "add" {
            let tiles = self.tiles().keys().map(|tile| (tile, tile.clone()));
            remove.push(names::resolve(call.words.word("a tile")?, "tile", tiles)?);
        }
        if change != "remove" {
            add.push(call.words.new_name()?.0);
        }
        let mut agenda = Agenda::default();
        self.replace_tiles(&remove, &add, &mut agenda, call);
        self.resolve(agenda, call)
    }
}
