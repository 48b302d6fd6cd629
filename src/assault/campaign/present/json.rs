//! A campaign as JSON.

use crate::assault::campaign::{Campaign, Listed};
use crate::base::names::Keyword;
use crate::base::{Seat, Viewer};
use crate::view::{Json, Present, fields};
use serde_json::json;

pub fn json(campaign: &Campaign, viewer: Viewer) -> Json {
    let heroes = || campaign.team.values();
    let xp: Json = heroes()
        .map(|member| (member.hero.id.clone(), member.xp.into()))
        .chain([("imperial".into(), campaign.imperial_xp.into())])
        .collect();
    let cards: Json = heroes()
        .map(|member| (member.hero.id.clone(), member.cards.iter().map(|card| card.name.clone()).collect()))
        .chain([("imperial".into(), json!(campaign.imperial_cards))])
        .collect();
    let ids = |missions: &[Listed]| missions.iter().map(|mission| mission.id.clone()).collect::<Vec<_>>();
    let played: Vec<_> = campaign
        .played
        .iter()
        .map(|played| {
            json!({
                "mission": played.mission.id,
                "threat_level": played.threat_level,
                "winner": played.winner.word(),
            })
        })
        .collect();
    let current = campaign.current();
    let mut details = fields(json!({
        "id": campaign.log.id,
        "stage": campaign.stage.word(),
        "mission": current.as_ref().map(|(mission, _)| &mission.id),
        "threat_level": current.as_ref().map(|(_, level)| *level).or(campaign.current_row().map(|row| row.threat_level)),
        "choices": ids(&campaign.choices),
        "active": ids(&campaign.active),
        "played": played,
        "credits": campaign.credits,
        "xp": xp,
        "influence": campaign.influence,
        "cards": cards,
        "offer": campaign.offer,
        "allies": campaign.allies,
        "villains": campaign.villains,
        "agendas_in_play": campaign.agendas_in_play,
    }));
    if viewer.knows(Seat::Imperial) {
        details.extend(fields(json!({
            "agenda_hand": campaign.agenda_hand,
            "agenda_offer": campaign.agenda_offer,
            "agenda_deck": campaign.agenda_deck,
        })));
    }
    let between =
        || fields(json!({ "phase": campaign.stage.word(), "winner": campaign.winner.map(Seat::word) }));
    let mut json = campaign.mission().map_or_else(between, |mission| mission.json(viewer));
    json.extend(fields(json!({ "game": "campaign", "campaign": details })));
    json
}
