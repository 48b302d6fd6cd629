//! A mission's rules page.

use super::overview::{mission_panel, secrets_panel};
use crate::assault::mission::Mission;
use crate::assault::present::tiles_line;
use crate::base::Viewer;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, joined, listed, title_case};
use crate::content::script::{Sourcing, TileType};
use crate::view::{Panel, Rich, Tone, heading, line};

impl Mission {
    fn tile_type_lines(&self) -> impl Iterator<Item = Rich> {
        TileType::ALL.iter().filter_map(|kind| {
            let tiles = self.tiles().keys().filter(|tile| self.script.tile_types.get(*tile) == Some(kind));
            let tiles = joined(tiles.map(|tile| title_case(tile)), ", ");
            (!tiles.is_empty()).then(|| vec![Tone::Muted.of(format!("{}: {tiles}", capitalised(kind)))])
        })
    }
}

pub fn briefing(mission: &Mission, viewer: Viewer) -> Panel {
    let script = &mission.script;
    let mut lines = mission_panel(mission, viewer).lines;
    lines.extend([Rich::new(), heading("Rules so far")]);
    lines.extend(mission.rules.iter().map(|rule| line(format!("• {rule}"))));
    lines.extend(mission.offer_lines());
    let past = script.events.iter().filter(|event| mission.happened.contains_key(&event.id));
    // An unnamed event is the script's own bookkeeping, and its id may give something away.
    let named = past.map(|event| &event.name).filter(|name| !name.is_empty());
    lines.push(line(format!("Events so far: {}.", listed(named, "and"))));
    lines.push(line(format!(
        "Threat level {}. Active deployment points: {}.",
        mission.threat_level,
        listed(&mission.points, "and")
    )));
    lines.extend(sourcing_line(script.sourcing).filter(|_| !script.outline).map(line));
    lines.extend(tiles_line(mission.tiles()));
    lines.extend(mission.tile_type_lines());
    lines.extend(mission.field.side_card_lines(viewer));
    if let Some(secrets) = secrets_panel(mission, viewer) {
        lines.extend([Rich::new(), heading(secrets.title)]);
        lines.extend(secrets.lines);
        lines.extend(
            script
                .doubts
                .iter()
                .map(|doubt| vec![Tone::Warning.of("Check in the book: "), Tone::Secret.of(doubt)]),
        );
        lines.extend(mission.events_to_come().map(|event| {
            vec![Tone::Secret.of(event.title()), Tone::Plain.of(format!(": {}", mission.cue(event)))]
        }));
    }
    Panel::new(format!("{}: mission rules", script.name), lines)
}

fn sourcing_line(sourcing: Sourcing) -> Option<String> {
    match sourcing {
        Sourcing::Unstated => None,
        Sourcing::Print => Some("This script has been checked against print.".into()),
        fans => Some(format!("This script rests on {fans}, so the book wins. `correct` mends an event.")),
    }
}
