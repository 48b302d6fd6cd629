//! The Tabletop Simulator JSON that list builders export.

use super::draft::{Draft, Upgrade, Wanted, faction_named, too_many};
use super::index::{Listed, command, units};
use super::{MAX_HAND, MAX_UNITS};
use crate::content::lists::{self, Findings, Total};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Export {
    listname: Option<String>,
    army_faction: Option<String>,
    /// Builders differ in its type.
    points: Option<serde_json::Value>,
    command_cards: Option<Vec<String>>,
    units: Vec<Unit>,
}

#[derive(Deserialize)]
struct Unit {
    /// The name and the title, joined by a space.
    name: String,
    upgrades: Option<Vec<String>>,
}

pub fn read<'a>(text: &str, findings: &mut Findings<'a, Listed>) -> Result<Draft<'a>, String> {
    let index = findings.names;
    let export: Export = serde_json::from_str(text).map_err(|error| {
        format!("This is not a Legion list in TTS JSON: {}.", crate::base::text::clean(&error.to_string()))
    })?;
    let commands = export.command_cards.unwrap_or_default();
    if export.units.len() > MAX_UNITS || commands.len() > MAX_HAND {
        return Err(too_many());
    }
    let points =
        export.points.and_then(|points| i32::try_from(points.as_i64()?).ok()).filter(|points| *points > 0);
    let mut draft = Draft {
        totals: Vec::from_iter(points.map(|points| Total { points, ..Total::default() })),
        name: lists::title(&export.listname.unwrap_or_default()),
        faction: export.army_faction.as_deref().and_then(faction_named),
        ..Draft::default()
    };
    for (number, unit) in (1..).zip(export.units) {
        let name = lists::title(&unit.name);
        let upgrades = unit.upgrades.into_iter().flatten().map(|name| Upgrade { name, cost: None }).collect();
        let mut wanted =
            Wanted { upgrades, ..Wanted::one(format!("unit {number}"), &name, units(&name, index)) };
        if wanted.cards.is_empty() {
            (wanted.cards, wanted.is_loose) = (index.short(&name, false), true);
        }
        draft.add(wanted, findings);
    }
    for name in commands {
        match command(&lists::title(&name), index) {
            Some(card) => draft.hand.push(card.clone()),
            None => Draft::leave_out_command(&name, findings),
        }
    }
    Ok(draft)
}
