//! A skirmish as JSON.

use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::names::Keyword;
use crate::base::{Seat, Viewer};
use crate::content::card_sets::OFFICIAL;
use crate::view::{Json, fields};
use serde_json::json;

pub fn json(skirmish: &Skirmish, viewer: Viewer) -> Json {
    let each = |value: &dyn Fn(Seat) -> serde_json::Value| {
        SIDES.into_iter().map(|side| (side.word().to_string(), value(side))).collect::<Json>()
    };
    let players = each(&|side| {
        let player = skirmish.player(side);
        let mut details = fields(json!({
            "cost": player.cost,
            "name": player.name,
            "upgrades": skirmish.field.upgrades_json(side),
            "tallies": skirmish.field.ledger().accounts.get(&side).map(|account| &account.tallies),
            "kills": player.kills,
            "objectives": player.objectives,
            "provisional": player.provisional,
            "mission_tokens": player.boons,
            "deck_size": player.deck.len(),
            "hand_size": player.hand.len(),
            "discards": player.discards,
        }));
        details.extend(viewer.knows(side).then(|| ("hand".into(), json!(player.hand))));
        details.into()
    });
    let mut json = skirmish.field.json();
    json.extend(fields(json!({
        "game": "skirmish",
        "board": skirmish.field.board_json(viewer),
        "mission": skirmish.mission.as_ref().map(|mission| &mission.id),
        "phase": skirmish.phase.word(),
        "winner": skirmish.outcome.as_ref().map(|outcome| outcome.winner.word()),
        "initiative": skirmish.initiative.word(),
        "vp": each(&|side| skirmish.player(side).total().into()),
        "players": players,
    "cards": if skirmish.card_set.is_empty() { OFFICIAL } else { &skirmish.card_set },
        "tallies": skirmish.field.ledger().tallies,
        "offers": skirmish.field_with_hand(viewer).offers_json(viewer, Default::default()),
    })));
    json
}
