//! The figures as JSON.

use crate::assault::field::abilities::Holder;
use crate::assault::field::{Field, Figure};
use crate::base::Id;
use crate::base::names::Keyword;
use crate::view::{Json, fields};
use serde_json::{Value, json};

impl Field {
    pub fn json(&self) -> Json {
        let groups: Json = self
            .groups
            .iter()
            .map(|(id, group)| {
                let details = json!({
                    "ready": group.ready > 0,
                    "activations": group.ready,
                    "side": group.side.word(),
                    "sticker": group.sticker,
                "cards": self.cards_json(Holder::Group(*id)),
                });
                (group.name.clone(), details)
            })
            .collect();
        let figures: Json = self
            .figures
            .iter()
            .map(|(id, figure)| (figure.name.clone(), self.figure_json(*id, figure)))
            .collect();
        let active = self.active_group().and_then(|id| self.groups.get(&id)).map(|group| &group.name);
        fields(json!({
            "turn": self.turn().unwrap_or(self.next_side).word(),
            "active": active,
            "banked": self.banked,
            "groups": groups,
            "figures": figures,
        }))
    }

    fn figure_json(&self, id: Id, figure: &Figure) -> Value {
        let mut details = fields(json!({
            "kind": figure.kind.word(),
            "health": figure.health,
            "damage": figure.damage,
            "speed": figure.speed,
            "mark": figure.mark,
            "at": self.survey().base(id).filter(|_| self.can_act(figure)).map(|base| base.at.to_string()),
            "figure_cost": self.card_of(figure).map_or(0, |card| card.figure_cost()),
            "conditions": figure.conditions.iter().map(|condition| condition.word()).collect::<Vec<_>>(),
            "power_tokens": figure.tokens.iter().map(|token| token.word()).collect::<Vec<_>>(),
        }));
        if figure.is_hero() {
            details.extend(fields(json!({
                "strain": figure.strain,
                "endurance": figure.endurance,
                "state": figure.state.word(),
            })));
        }
        if !figure.cards.is_empty() {
            details.insert("cards".into(), self.cards_json(Holder::Figure(id)));
        }
        if let Some(base) = self.survey().base(id).filter(|base| base.area() > 1) {
            details.insert("covers".into(), base.to_string().into());
        }
        if self.board.is_on && self.is_activating(id) {
            details.insert("movement_points".into(), self.points_of(id).into());
        }
        if !figure.markers.is_empty() {
            details.insert("markers".into(), json!(figure.markers));
        }
        if self.style_supply(id) > 0 {
            details.insert("style".into(), figure.style.into());
        }
        details.into()
    }
}
