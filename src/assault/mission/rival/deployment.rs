//! Which open groups the Empire brings, and how it spends its threat.

use crate::assault::Phase;
use crate::assault::field::rival::{Mind, PostKind, Thinker, ranked};
use crate::assault::mission::deployment::MAX_THREAT;
use crate::assault::mission::{Mission, bar_on_copy, bar_on_open_group};
use crate::base::Seat;
use crate::base::text::only_if;
use crate::content::cards::Card;
use crate::content::script::{Script, TileType};
use std::sync::Arc;

/// What a card's Health and dice are worth, in the terms of its cost.
fn strength(card: &Card) -> f64 {
    let Some(stats) = &card.figures else { return 0.0 };
    let dice = stats.attack.as_ref().map_or(0.0, |weapon| {
        f64::from(weapon.dice.len() as i32 + weapon.chosen_dice + weapon.innate.damage)
    });
    f64::from(stats.count) * (0.35 * f64::from(stats.health) + 0.6 * dice)
}

fn has_habitat(script: &Script, card: &Card) -> bool {
    let is_one = |habitat: &String, kind: &TileType| habitat.to_lowercase().contains(&kind.to_string());
    card.habitat.as_ref().is_none_or(|habitat| script.tile_types.values().any(|kind| is_one(habitat, kind)))
}

/// Up to `count` more groups among the `owned` cards, at costs that go from one round's threat to a little over two.
pub fn pick_open_groups<'a>(
    script: &Script,
    threat_level: i32,
    mut open: Vec<Arc<Card>>,
    count: usize,
    owned: impl Iterator<Item = &'a Arc<Card>> + Clone,
    thinker: Thinker,
) -> Vec<Arc<Card>> {
    let cards = thinker.library.cards();
    let scripted: Vec<Arc<Card>> =
        script.initial.iter().chain(&script.reserved).filter_map(|id| cards.get(id).cloned()).collect();
    for slot in open.len()..count {
        let (used, budget) =
            ([&scripted[..], &open].concat(), f64::from(threat_level.max(2)) * [2.0, 1.3, 2.4][slot % 3]);
        let is_allowed = |card: &&Arc<Card>| {
            has_habitat(script, card)
                && bar_on_open_group(script, card).or_else(|| bar_on_copy(card, &used)).is_none()
        };
        let worth = |card: &Card| {
            let (cost, is_a_repeat) =
                (f64::from(card.cost.max(1)), open.iter().any(|own| own.name == card.name));
            let whim = (0.25 + thinker.player.habits.error) * thinker.whim((&card.id, &script.id));
            strength(card) / cost - 0.12 * (cost - budget).abs() - f64::from(u8::from(is_a_repeat)) + whim
        };
        open.extend(
            ranked(owned.clone().filter(is_allowed).map(|card| (worth(card), card)))
                .first()
                .map(|(_, card)| Arc::clone(card)),
        );
    }
    open
}

impl Mission {
    pub(super) fn spend_threat(&self, mind: &Mind) -> bool {
        let (funds, is_free) = (self.budget().unwrap_or(self.threat), self.budget().is_some());
        let rounds_left =
            self.round_limit.map_or(9, |limit| limit - self.round + i32::from(self.phase != Phase::Status));
        let hand = || {
            self.hand
                .iter()
                .filter_map(|id| self.field.cards.get(id))
                .map(|card| (card, self.cost_of(card, Seat::Imperial)))
        };
        let deployments = hand().filter(|(_, cost)| *cost <= funds).map(|(card, _)| {
            (
                mind.judged(f64::from(card.cost) + 0.2 * strength(card), &card.id),
                (format!("deploy {}", card.id), "a fresh group is another activation"),
            )
        });
        let reinforcements = self.field.groups.iter().filter_map(|(id, group)| {
            let cost = self.reinforcement_cost(*id, group).ok().filter(|cost| *cost <= funds)?;
            // A group that is down to one figure is about to lose its activation.
            let is_last = self.field.members(*id).len() == 1;
            Some((
                mind.judged(f64::from(cost) * if is_last { 2.2 } else { 1.6 }, id.0),
                (format!("reinforce {id}"), "that keeps a group in the fight"),
            ))
        });
        let options = ranked(deployments.chain(reinforcements));
        let next_round = funds + self.threat_level;
        let is_worth_waiting = |(card, cost): (&Arc<Card>, i32)| {
            (funds + 1..=next_round).contains(&cost)
                && options.first().is_some_and(|(best, _)| f64::from(card.cost) > 1.5 * best)
        };
        let saves = mind.habits().looks_ahead
            && !is_free
            && rounds_left > 2
            && next_round <= MAX_THREAT
            && hand().any(is_worth_waiting);
        let post = mind.aims().posts.iter().find(|post| post.kind == PostKind::Errand && post.by.is_none());
        let nearest = post.map_or("a healthy hero", |post| &post.words);
        let place = only_if(!self.field.board.is_on, format!(" Use the point that is nearest to {nearest}."));
        // In the last Status Phase, nothing that arrives would act.
        rounds_left > 0
            && !saves
            && options
                .iter()
                .any(|(_, (line, why))| mind.show(line.clone(), format!("The Empire spends: {why}.{place}")))
            || mind.enter("done")
    }
}
