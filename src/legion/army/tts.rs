//! The Tabletop Simulator JSON that list builders export.

use super::draft::{Draft, Wanted, faction_named};
use super::index::Index;
use super::{MAX_HAND, MAX_UNITS};
use crate::content::lists;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Export {
    listname: Option<String>,
    army_faction: Option<String>,
    command_cards: Option<Vec<String>>,
    units: Vec<Unit>,
}

#[derive(Deserialize)]
struct Unit {
    /// The name and the title, joined by a space.
    name: String,
    upgrades: Option<Vec<String>>,
}

pub fn read(text: &str, index: &Index) -> Result<Draft, String> {
    let export: Export = serde_json::from_str(text).map_err(|error| {
        format!("This is not a Legion list in TTS JSON: {}.", crate::base::text::clean(&error.to_string()))
    })?;
    let commands = export.command_cards.unwrap_or_default();
    if export.units.len() > MAX_UNITS || commands.len() > MAX_HAND {
        return Err(format!("A list may have at most {MAX_UNITS} units and {MAX_HAND} command cards."));
    }
    let mut draft = Draft {
        name: lists::title(&export.listname.unwrap_or_default()),
        faction: export.army_faction.as_deref().and_then(faction_named),
        ..Draft::default()
    };
    for (number, unit) in (1..).zip(export.units) {
        let name = lists::title(&unit.name);
        let wanted = Wanted::one(format!("unit {number}"), &name, index.units(&name));
        draft.units.push(Wanted { upgrades: unit.upgrades.unwrap_or_default(), ..wanted });
    }
    for name in commands {
        match index.command(&name) {
            Some(card) => draft.hand.push(card),
            None => draft.unknown_commands.push(lists::title(&name)),
        }
    }
    Ok(draft)
}
