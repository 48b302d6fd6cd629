//! A mission as JSON.

use crate::assault::field::abilities::Holder;
use crate::assault::mission::Mission;
use crate::assault::mission::by_hand::ANY_DOOR;
use crate::assault::script::Host;
use crate::base::names::Keyword;
use crate::base::{Seat, Viewer};
use crate::view::{Json, fields};
use serde_json::json;
use std::collections::BTreeMap;

pub fn json(mission: &Mission, viewer: Viewer) -> Json {
    let mut doors: Json = mission
        .doors
        .iter()
        .map(|(id, door)| {
            let locked_to: Vec<&str> = door.locked_to.iter().map(|side| side.word()).collect();
            (id.clone(), json!({ "opened": door.opened, "locked_to": locked_to }))
        })
        .collect();
    if mission.script.is_adapted() {
        let opened: i32 = mission.doors.values().map(|door| door.opened).sum();
        doors.entry(ANY_DOOR).or_insert(json!({ "opened": opened, "locked_to": [] }));
    }
    let mut json = mission.field.json();
    json.extend(fields(json!({
        "game": "mission",
        "mission": mission.script.id,
        "round_limit": mission.round_limit,
        "phase": mission.phase.word(),
        "winner": mission.outcome.as_ref().map(|outcome| outcome.winner.word()),
        "threat": mission.threat,
        "threat_level": mission.threat_level,
        "ally_strain": mission.ally_strain,
        "hand_size": mission.hand.len(),
        "objective": mission.objective,
        "crates": mission.crates,
        "board": mission.field.board_json(viewer),
        "offers": mission.offers_json(viewer),
        "imperial_cards": mission.field.cards_json(Holder::Side(Seat::Imperial)),
        "doors": doors,
        "outline": mission.script.outline,
        "sourcing": mission.script.sourcing.word(),
        "points": mission.points,
        "tiles": mission.tiles(),
        "carried": mission.scene().carriers().map(|(token, figure)| (token, &figure.name)).collect::<BTreeMap<_, _>>(),
        "counters": mission.counters_for(viewer).collect::<BTreeMap<_, _>>(),
    })));
    if viewer.knows(Seat::Imperial) {
        json.extend(fields(
            json!({ "hand": mission.hand, "reserved": mission.waiting_reserves().collect::<Vec<_>>() }),
        ));
    }
    if let Some(outcome) = &mission.outcome {
        let rewards = json!({
            "credits": outcome.credits,
            "hero_xp": outcome.hero_xp,
            "imperial_xp": outcome.imperial_xp,
            "influence": outcome.influence,
            "allies": outcome.allies,
            "villains": outcome.villains,
            "cards": outcome.cards,
        });
        json.insert("rewards".into(), rewards);
    }
    json
}
