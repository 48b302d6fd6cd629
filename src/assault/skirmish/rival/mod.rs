//! Holotable as one side of a skirmish.

mod aims;

use super::flow::{Decision, Query, Step};
use super::playing::cancels;
use super::{Player, Skirmish};
use crate::assault::Phase;
use crate::assault::field::Field;
use crate::assault::field::rival::{Mind, Thinker, ranked};
use crate::base::{Id, Seat};
use crate::content::abilities::{Deck, Perk, Pile};
use crate::content::maps::SpotKind;
use crate::engine::Rules;
use std::borrow::Cow;

/// It throws cards away to cancel strain only while it has this many more to draw.
const CARDS_TO_KEEP: usize = 4;

impl Skirmish {
    /// The game without the order of any deck, and without the other side's cards and picks.
    pub fn known_to(&self, side: Seat) -> Skirmish {
        let mut known = self.clone();
        known.player_mut(side).deck.sort();
        let other = known.player_mut(side.opponent());
        let blanks = |cards: &[String]| vec![String::new(); cards.len()];
        *other = Player {
            deck: blanks(&other.deck),
            hand: blanks(&other.hand),
            picks: vec![None; other.picks.len()],
            veteran: None,
            ..other.clone()
        };
        known.moving.take_if(|moving| moving.picker() != side);
        known.moved_lately.clear();
        known.steps.retain(|step| !matches!(step, Step::Reveal(_)));
        let seen = [&known.first, &known.second].into_iter().flat_map(|player| {
            [&player.deck, &player.hand, &player.discards, &player.borrowed, &player.copied]
        });
        let seen: Vec<String> =
            seen.chain(known.moving.iter().map(|moving| &moving.among)).flatten().cloned().collect();
        for (id, _) in known.command_cards.extract_if(.., |id, _| !seen.contains(id)) {
            known.field.texts.remove(&Deck::Command.key(&id));
        }
        known
    }

    /// The field, with a side's hand dealt to those who could play it.
    fn field_with_cards_of(&self, side: Seat) -> Cow<'_, Field> {
        let (mut field, player) = (Cow::Borrowed(&self.field), self.player(side));
        if self.is_deploying || player.hand.is_empty() || self.field.side_has_perk(side, Perk::NoCards) {
            return field;
        }
        for card in player.hand.iter().filter_map(|id| self.command_cards.get(id)) {
            let text = self.field.texts.get(&Deck::Command.key(&card.id));
            if let Some(text) = text.filter(|text| cancels(text) == self.play_to_answer(side).is_some()) {
                self.deal(field.to_mut(), side, card, text);
            }
        }
        field
    }

    /// It must be given only what its side knows. Returns whether it has taken a step.
    pub fn think(&self, thinker: Thinker) -> bool {
        let side = thinker.player.side;
        let (field, find_aims) = (self.field_with_cards_of(side), || self.aims(side));
        let mind = Mind::new(thinker, &field, self.round, Default::default(), &find_aims);
        if self.outcome.is_some() {
            return false;
        } else if self.is_to_deploy(side) {
            return self.deploy_for(&mind);
        }
        let is_placing = self.field.survey().unplaced().any(|(_, figure)| figure.side.is_some())
            && self.round == 1
            && self.field.is_untouched();
        match self.pending().map(|pending| (pending.owner == Some(side), pending.decision)) {
            Some((_, Decision::Field(decision))) => mind.settle(decision),
            Some((true, Decision::Play(_))) => mind.respond() || mind.enter("done"),
            Some((_, Decision::Play(_))) => false,
            Some((true, Decision::Skirmish(query))) => self.answer_for(query, &mind),
            _ if is_placing => false,
            Some((false, _)) => mind.respond() || mind.follow_up(),
            None => {
                mind.place_figures()
                    || self.pick_in_secret(&mind)
                    || mind.respond()
                    || mind.follow_up()
                    || self.take_a_turn(&mind)
            }
        }
    }

    /// SKM-4: the side with the initiative goes first.
    fn is_to_deploy(&self, side: Seat) -> bool {
        let waits = |side: Seat| self.field.survey().unplaced().any(|(_, figure)| figure.side == Some(side));
        self.round == 1
            && self.field.is_untouched()
            && !self.field.is_waiting()
            && waits(side)
            && (side == self.initiative || !waits(side.opponent()))
    }

    fn deploy_for(&self, mind: &Mind) -> bool {
        let zones = self
            .field
            .board
            .spots
            .values()
            .filter(|spot| spot.kind == SpotKind::Zone && self.field.has_zones_to_choose());
        let zones = ranked(zones.map(|zone| (mind.whim(zone.colour), zone.colour)));
        zones.iter().any(|(_, colour)| mind.enter(format!("zone {} {colour}", mind.side())))
            || mind.place_figures()
    }

    /// Its groups, the dearest first.
    fn groups_of(&self, mind: &Mind) -> Vec<(f64, Id)> {
        let own = self.field.groups.iter().filter(|(_, group)| group.side == mind.side());
        ranked(own.map(|(id, group)| {
            (
                f64::from(self.field.group_card(group).map_or(0, |card| card.cost))
                    * (1.0 + 0.5 * mind.whim(id.0)),
                *id,
            )
        }))
    }

    fn pick_in_secret(&self, mind: &Mind) -> bool {
        let side = mind.side();
        self.open_pick(side).is_some()
            && (self
                .groups_of(mind)
                .iter()
                .filter_map(|(_, id)| self.field.groups.get(id))
                .any(|group| mind.enter(format!("pick {side} {}", group.name)))
                || mind.enter(format!("pick {side} none")))
    }

    fn answer_for(&self, query: &Query, mind: &Mind) -> bool {
        let (side, player) = (mind.side(), self.player(mind.side()));
        let by_cost = |cards: &[String], sign: f64| {
            let cost = |id: &String| {
                f64::from(self.command_cards.get(id).map_or(0, |card| card.cost)) + 0.3 * mind.whim(id)
            };
            ranked(cards.iter().map(|id| (sign * cost(id), id)))
                .iter()
                .any(|(_, id)| mind.enter(format!("answer {id}")))
        };
        let answered = match query {
            Query::Veteran(_) => {
                self.groups_of(mind).iter().any(|(_, id)| mind.enter(format!("answer {id}")))
            }
            Query::Discard(_) => by_cost(&player.hand, -1.0),
            Query::Strain { amount, .. } => {
                let spare = player.deck.len().saturating_sub(CARDS_TO_KEEP) as i32;
                mind.respond()
                    || self.holds_decks
                        && mind.habits().rerolls
                        && mind.enter(format!("answer {}", self.cancellable(side, *amount).min(spare)))
            }
            Query::Move(_) => self.moving.as_ref().is_some_and(|moving| {
                let is_a_loss = moving.cards.of.seat(moving.side) == side
                    && matches!(moving.cards.to, Pile::Discards | Pile::Box | Pile::Bottom);
                by_cost(&moving.among, if is_a_loss { -1.0 } else { 1.0 })
            }),
            Query::Pause(..) => mind.place_figures() || mind.respond() || mind.follow_up(),
            Query::Initiative(_) | Query::Terminals | Query::Scoring(_) | Query::CardCost(_) => false,
        };
        answered || mind.enter("done")
    }

    fn take_a_turn(&self, mind: &Mind) -> bool {
        match self.field.turn().filter(|_| self.phase == Phase::Activation) {
            Some(side) if side != mind.side() || self.open_pick(side.opponent()).is_some() => false,
            Some(_) if self.field.activation.is_some() => mind.go_on_with_the_activation(),
            Some(_) if self.is_deploying => mind.enter("deployed"),
            Some(_) => mind.activate_a_group(self.may_pass()) || mind.waive_an_activation(),
            None => self.field.rival.ends_the_round && mind.show("next", ""),
        }
    }

    /// What a game with nobody at the table enters when neither side has a step.
    pub fn word_of_the_table(&self, last_round: i32) -> String {
        match self.field.survey().unplaced().next() {
            Some((id, _)) if !self.field.is_waiting() && !self.field.has_zones_to_choose() => {
                format!("place {id} off")
            }
            _ if self.round >= last_round && !self.last_round => "time".into(),
            _ => "done".into(),
        }
    }

    pub fn asks_for_a_count(&self) -> bool {
        matches!(self.own_pending().map(|pending| pending.decision), Some(Query::Scoring(_)))
    }

    /// It saves asking a side in the middle of the other's part of an attack.
    pub fn may_have_a_step(&self, side: Seat) -> bool {
        !self.field.is_in_attack()
            || self.pending().is_none_or(|pending| pending.owner != Some(side.opponent()))
    }

    /// The side whose step is likelier to be due.
    pub fn awaited(&self) -> Seat {
        self.pending().and_then(|pending| pending.owner).or(self.field.turn()).unwrap_or(self.initiative)
    }

    pub fn vps(&self, side: Seat) -> i32 {
        self.player(side).total()
    }
}
