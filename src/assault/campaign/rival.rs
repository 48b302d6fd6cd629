//! Holotable as the Empire, between missions.

use super::preparation::Preparation;
use super::questions::{Decision, Query};
use super::{Campaign, Stage};
use crate::assault::field::rival::{Thinker, ranked};
use crate::assault::mission::pick_open_groups;
use crate::base::text::slug;
use crate::content::abilities::format_1::AgendaRule;
use crate::content::abilities::{AbilityKind, CardText, Does, Moment};
use crate::content::campaigns::Agenda;
use std::sync::Arc;

impl Campaign {
    /// The game without the order of any deck.
    pub fn known_to_the_empire(&self) -> Campaign {
        let mut known = self.clone();
        known.side_deck.sort_by(|first, second| first.id.cmp(&second.id));
        known.item_deck.sort();
        known.agenda_deck.sort();
        known
    }

    /// Returns whether it has taken a step.
    pub fn think(&self, thinker: Thinker) -> bool {
        match self.own_pending().map(|pending| pending.decision) {
            Some(Decision::Question(Query::UsedAgenda(_))) => thinker.enter("answer shuffle"),
            Some(Decision::Question(Query::AgendaLimit)) => thinker.enter("done"),
            Some(Decision::Stage(Stage::ImperialUpgrade)) => {
                self.buy_a_class_card(thinker) || self.buy_an_agenda(thinker) || thinker.enter("done")
            }
            Some(Decision::Preparation(preparation)) => self.get_ready(preparation, thinker),
            Some(_) => false,
            None => self.mission().is_some_and(|mission| mission.think(thinker)),
        }
    }

    /// The share of a card that it could use: not what is left to a player's hands, or to a board that it lacks.
    fn usefulness(&self, text: Option<&Arc<CardText>>) -> f64 {
        let Some(text) = text.filter(|text| !text.abilities.is_empty()) else { return 0.0 };
        let share = |ability: &crate::content::abilities::CardAbility| {
            let kind = if self.has_board { ability.kind_on_a_board() } else { ability.kind() };
            let is_by_hand =
                kind == AbilityKind::Reminder || ability.has(|does| matches!(does, Does::Say(_)));
            match ability.checks(|check| check.needs_the_table()) && !self.has_board {
                _ if is_by_hand || ability.when.contains(&Moment::Upgrade) => 0.0,
                true => 0.4,
                false => 1.0,
            }
        };
        text.abilities.iter().map(share).sum::<f64>() / text.abilities.len() as f64
    }

    fn buy_a_class_card(&self, thinker: Thinker) -> bool {
        let (habits, rows_left) = (thinker.player.habits, self.log.rows.len() as i32 - self.row);
        // A dearer card is worth more for each XP, but has fewer missions left to pay off in.
        let foresight =
            if habits.looks_ahead && rows_left > 2 { 2 } else { i32::from(habits.rerolls && rows_left > 2) };
        let cards =
            self.unbought_class_cards().filter(|card| card.xp <= self.imperial_xp + foresight).map(|card| {
                let worth = f64::from(card.xp)
                    * self.usefulness(self.imperial_text(&card.name, thinker.library)).max(0.1);
                let wait = f64::from((card.xp - self.imperial_xp).max(0));
                (worth * (1.0 + (0.3 + habits.error) * thinker.whim(&card.name)) / (1.0 + 0.8 * wait), card)
            });
        ranked(cards).first().is_some_and(|(_, card)| {
            card.xp <= self.imperial_xp && thinker.enter(format!("class {}", slug(&card.name)))
        })
    }

    fn buy_an_agenda(&self, thinker: Thinker) -> bool {
        let has_room = self.log.agenda_limit.is_none_or(|limit| (self.held_agendas().count() as i32) < limit);
        let worth = |agenda: &Agenda| {
            let share = match &agenda.mission {
                Some(_) => f64::from(u8::from(self.log.rows.len() as i32 - self.row > 2)) * 0.7,
                None => self.usefulness(self.agenda_text(&agenda.id, thinker.library)),
            };
            share * f64::from(agenda.influence.max(1)).sqrt() * (1.0 + 0.3 * thinker.whim(&agenda.id))
        };
        let drawn = self
            .agenda_offer
            .iter()
            .filter_map(|id| self.agendas.get(id))
            .filter(|agenda| has_room && agenda.influence <= self.influence);
        ranked(drawn.map(|agenda| (worth(agenda), agenda)))
            .iter()
            .any(|(worth, agenda)| *worth > 0.4 && thinker.enter(format!("agenda buy {}", agenda.id)))
    }

    /// It leaves the start to the table, which may have an ally to pick.
    fn get_ready(&self, preparation: &Preparation, thinker: Thinker) -> bool {
        let (library, Some(count)) = (thinker.library, preparation.open_count) else {
            return thinker.enter("prepare usual-count");
        };
        let open: Vec<_> =
            preparation.open.iter().filter_map(|id| library.cards().get(id).cloned()).collect();
        if open.len() > count as usize {
            return preparation.open.last().is_some_and(|id| thinker.enter(format!("prepare drop {id}")));
        }
        let owned = library.cards().values().filter(|card| {
            self.collection.owns_any(&card.products) && (!card.unique || self.villains.contains(&card.id))
        });
        let picked = pick_open_groups(
            &preparation.script,
            preparation.threat_level,
            open.clone(),
            (open.len() + 1).min(count as usize),
            owned,
            thinker,
        );
        let adds_a_group = |id: &&String| {
            self.agenda_text(id, library)
                .is_some_and(|text| matches!(AgendaRule::of(text), Some(AgendaRule::ExtraOpenGroup(_))))
        };
        picked.get(open.len()).is_some_and(|card| thinker.enter(format!("prepare open {}", card.id)))
            || self
                .agenda_hand
                .iter()
                .filter(adds_a_group)
                .any(|id| thinker.enter(format!("agenda play {id}")))
    }
}
