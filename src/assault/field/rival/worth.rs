//! What damage, conditions and figures are worth. One unit is about one point of a card's cost.

use super::Mind;
use crate::assault::field::{Field, Figure, HeroState, Kind};
use crate::base::Id;
use crate::content::cards::{Condition, PlayMode};
use crate::dice::odds::Odds;

/// For each Health of a healthy hero. Wounding them all wins most missions.
const HEALTHY: f64 = 1.2;
const WOUNDED: f64 = 0.3;
const WOUNDED_BUT_WANTED: f64 = 0.8;
const HUNTED: f64 = 2.2;
pub const TOKEN: f64 = 0.6;
pub const STRAIN: f64 = 0.5;
pub const THREAT: f64 = 0.8;

/// A figure, and what bringing it down would be worth to the side that does.
#[derive(Clone, Copy, Debug)]
pub struct Stake {
    pub worth: f64,
    health: f64,
    damage: f64,
}

impl Stake {
    /// Later damage counts for more than earlier, so that fire is not spread.
    fn progress(&self, damage: f64) -> f64 {
        let share = damage / self.health;
        if share > 0.999 { 1.0 } else { 0.5 * share + 0.25 * share * share }
    }

    pub fn harm(&self, amount: f64) -> f64 {
        self.worth * (self.progress(self.damage + amount) - self.progress(self.damage))
    }

    pub fn left(&self) -> f64 {
        self.harm(self.health)
    }

    pub fn expected_harm(&self, odds: &Odds) -> f64 {
        odds.distribution
            .iter()
            .enumerate()
            .skip(1)
            .map(|(damage, chance)| chance * self.harm(damage as f64))
            .sum()
    }
}

impl Mind<'_> {
    /// `hunter` is the figure that would do the harm, if that is known.
    pub fn stake(&self, id: Id, hunter: Option<Id>) -> Stake {
        self.stake_in(self.field, id, hunter)
    }

    fn stake_in(&self, field: &Field, id: Id, hunter: Option<Id>) -> Stake {
        let Some(figure) = field.figures.get(&id) else {
            return Stake { worth: 0.0, health: 1.0, damage: 0.0 };
        };
        let (aims, health) = (self.aims(), f64::from(figure.health.max(1)));
        let cost = f64::from(field.card_of(figure).map_or(0, |card| card.figure_cost()));
        let is_an_ally = field.mode == PlayMode::Campaign && figure.side != Some(self.side());
        let plain = match figure.kind {
            _ if aims.shunned.contains(&id) => 0.0,
            Kind::Hero if figure.state == HeroState::Healthy => health * HEALTHY,
            Kind::Hero => health * if aims.wants_withdrawals { WOUNDED_BUT_WANTED } else { WOUNDED },
            Kind::CardFigure => {
                (if cost > 0.0 { cost } else { health * 0.6 }) * if is_an_ally { 0.6 } else { 1.0 }
            }
            Kind::Object if aims.obstacles.contains(&id) => health * 0.25,
            Kind::Object => 0.0,
        };
        let is_key = aims.is_hunted(id, hunter) || aims.spared.contains(&id);
        let worth = if is_key { plain.max(health) * HUNTED } else { plain };
        Stake { worth, health, damage: f64::from(figure.damage) }
    }

    /// 1 for its own figures, and -1 for all else.
    pub fn sign(&self, id: Id) -> f64 {
        if self.field.figures.get(&id).is_some_and(|figure| figure.side == Some(self.side())) {
            1.0
        } else {
            -1.0
        }
    }

    /// To the figure that has it.
    pub fn worth_of_condition(&self, condition: Condition, stake: Stake) -> f64 {
        match condition {
            Condition::Focused => 0.9,
            Condition::Hidden => 0.7,
            Condition::Stunned => -(stake.worth * 0.15).clamp(0.6, 2.0),
            Condition::Bleeding => -1.0,
            Condition::Weakened => -0.5,
        }
    }

    /// How the figures of some other field stand, for its side.
    pub fn worth_of(&self, field: &Field) -> f64 {
        let of_figure = |(id, figure): (&Id, &Figure)| {
            let stake = self.stake_in(field, *id, None);
            let conditions: f64 =
                figure.conditions.iter().map(|condition| self.worth_of_condition(*condition, stake)).sum();
            let later = if figure.is_hero() && figure.state == HeroState::Healthy {
                f64::from(figure.health) * WOUNDED
            } else {
                0.0
            };
            let grants = field.abilities.grants.iter().filter(|grant| grant.figure == *id).count() as f64;
            let extras = TOKEN * figure.tokens.len() as f64 - STRAIN * f64::from(figure.strain)
                + 0.1 * f64::from(figure.health_left())
                + grants * stake.worth.min(12.0).sqrt()
                + field.leeway_of(*id).map_or(0.0, |_| 0.3);
            let is_its_own =
                figure.side == Some(self.side()) || figure.kind == Kind::Object && stake.worth == 0.0;
            (stake.left() + later + conditions + extras) * if is_its_own { 1.0 } else { -1.0 }
        };
        let figures: f64 = field.figures.iter().filter(|(_, figure)| figure.is_on_map()).map(of_figure).sum();
        figures + f64::from(field.ready_count(self.side()) - field.ready_count(self.side().opponent()))
    }
}
