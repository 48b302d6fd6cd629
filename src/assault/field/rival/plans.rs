//! The best use of a figure's actions on the board: where to attack from, and where to end.

use super::Mind;
use super::shots::{Aimed, best_shot};
use super::standing::Outlook;
use crate::assault::field::abilities::Grant;
use crate::assault::field::board::{Leeway, Stride, Survey};
use crate::base::Id;
use crate::content::abilities::Perk;
use crate::content::cards::Condition;
use crate::geometry::{Body, Pace, Patch};

/// So that of two like plans it takes the shorter, and does not fidget.
const PER_POINT: f64 = 0.004;
const LEAST_GAIN: f64 = 0.05;

/// What a figure has left.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub points: i32,
    pub speed: i32,
    pub actions: i32,
    pub attacks: i32,
    /// It either moves or attacks.
    pub is_emplaced: bool,
}

struct Stop {
    base: Patch,
    cost: i32,
    standing: f64,
    shot: Option<(f64, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Against doing nothing.
    pub gain: f64,
    /// Where it goes first, which may be where it is.
    pub to: Patch,
    /// The index of the shot that it takes there.
    pub shot: Option<usize>,
    pub spare_actions: i32,
}

/// Every place that a figure could go, weighed.
pub struct Options<'a> {
    pub figure: Id,
    pub outlook: Outlook<'a>,
    pub shots: Vec<Aimed>,
    /// The best standing first.
    stops: Vec<Stop>,
    start: f64,
    looks_ahead: bool,
}

impl Options<'_> {
    pub fn best(&self, means: Means) -> Plan {
        let from = self.outlook.body.base;
        let mut best = Plan { gain: 0.0, to: from, shot: None, spare_actions: means.actions };
        let mut consider = |worth: f64, stop: &Stop, shot: Option<usize>, spare_actions: i32| {
            let gain = worth
                - self.start
                - PER_POINT * f64::from(stop.cost)
                - if shot.is_some() { 0.0 } else { LEAST_GAIN };
            if gain > best.gain {
                best = Plan { gain, to: stop.base, shot, spare_actions };
            }
        };
        for stop in &self.stops {
            let Some(moves) =
                (0..=means.actions).find(|moves| means.points + moves * means.speed >= stop.cost)
            else {
                continue;
            };
            let left = means.actions - moves;
            let errand = self.outlook.errand_at(stop.base).filter(|post| post.actions <= left);
            consider(stop.standing + errand.map_or(0.0, |post| post.worth), stop, None, left);
            let Some((worth, shot)) = stop.shot.filter(|_| !means.is_emplaced || stop.cost == 0) else {
                continue;
            };
            for attacks in 1..=left.min(means.attacks) {
                let after = if means.is_emplaced {
                    0
                } else {
                    means.points + (means.actions - attacks) * means.speed - stop.cost
                };
                let total = worth * (0.1 + 0.9 * f64::from(attacks)) + self.best_end(stop, after);
                consider(total, stop, Some(shot), left - attacks);
            }
        }
        best
    }

    /// The best standing that so many more points could get it.
    fn best_end(&self, from: &Stop, points: i32) -> f64 {
        if from.cost > 0 && !self.looks_ahead {
            return from.standing;
        }
        // From anywhere but the start, this is an estimate that difficult terrain or a foe can make too hopeful.
        let is_near = |to: &&Stop| {
            (to.cost - from.cost).abs() <= points
                && to.base.at.gap(from.base.at) <= points
                && (from.cost == 0
                    || self.outlook.steps(from.base, to.base).is_some_and(|steps| steps <= points))
        };
        let end = self.stops.iter().find(is_near).map_or(from.standing, |to| to.standing);
        if from.cost == 0 { end } else { from.standing + 0.8 * (end - from.standing) }
    }

    /// The places that so many points reach, each with its cost.
    pub fn within(&self, points: i32) -> impl Iterator<Item = (Patch, i32)> {
        self.stops.iter().filter(move |stop| stop.cost <= points).map(|stop| (stop.base, stop.cost))
    }

    /// For a move that an ability has given.
    pub fn best_for_free(&self) -> Plan {
        self.best(Means { points: i32::MAX / 4, speed: 0, actions: 1, attacks: 1, is_emplaced: false })
    }

    pub fn purpose(&self, plan: &Plan, mind: &Mind) -> String {
        let purpose = match plan.shot.and_then(|index| self.shots.get(index)) {
            Some(aimed) => format!("moves to attack {}", mind.title(aimed.shot.target)),
            None => self.outlook.purpose(plan.to),
        };
        format!("{} {purpose}.", mind.title(self.figure))
    }
}

impl Mind<'_> {
    pub(super) fn means_of(&self, id: Id) -> Option<Means> {
        let (field, tally) = (self.field, self.field.tally(id));
        let (figure, is_emplaced) =
            (field.figures.get(&id)?, field.perks_on_a_board(id).contains(&Perk::Emplaced));
        let is_fixed = figure.has(Condition::Stunned)
            || field.board.halted.contains(&id)
            || is_emplaced && tally.attacks > 0;
        let attacks = match field.has_perk(id, Perk::ManyAttacks) {
            _ if figure.has(Condition::Stunned) || is_emplaced && field.has_moved(id) => 0,
            true => field.actions_left(id),
            false => i32::from(tally.attacks == 0),
        };
        let (points, speed) = if is_fixed { (0, 0) } else { (field.points_of(id), figure.speed) };
        Some(Means { points, speed, actions: field.actions_left(id), attacks, is_emplaced })
    }

    fn options<'a>(
        &'a self,
        id: Id,
        survey: &Survey,
        ends: Vec<(Patch, i32)>,
        shots: Vec<Aimed>,
        furthest_shot: i32,
    ) -> Option<Options<'a>> {
        let outlook = self.outlook(id, survey, survey.gait(id, self.field.figures.get(&id)?))?;
        let stop = |(base, cost): (Patch, i32)| {
            let shot = (cost <= furthest_shot)
                .then(|| best_shot(&shots, Body { base, ..outlook.body }, &outlook.sight, self));
            Stop { base, cost, standing: outlook.standing(base), shot: shot.flatten() }
        };
        let mut stops: Vec<Stop> = std::iter::once((outlook.body.base, 0)).chain(ends).map(stop).collect();
        let start = stops[0].standing;
        stops.sort_by(|first, second| second.standing.total_cmp(&first.standing));
        Some(Options { figure: id, outlook, shots, stops, start, looks_ahead: self.habits().looks_ahead })
    }

    /// `extra` points are surveyed too, in case an ability gives them.
    pub(super) fn options_on_foot<'a>(
        &'a self,
        id: Id,
        means: Means,
        extra: i32,
        survey: &Survey,
    ) -> Option<Options<'a>> {
        let (walker, most) = (
            survey.walker(id, self.field.figures.get(&id)?),
            means.points + means.actions * means.speed + extra,
        );
        let start = survey.base(id)?;
        // A Massive figure that stops on another can move no more.
        let is_free = |(end, _): &(Patch, i32)| {
            survey.in_the_way().all(|(other, _, base)| other == id || base.gap(*end) > 0)
        };
        let is_massive = survey.body(id)?.is_massive;
        let ends = walker
            .routes(start, Pace::Points, most)
            .ends()
            .filter(|end| !is_massive || is_free(end))
            .collect();
        let shots = if means.attacks > 0 && means.actions > 0 { self.shots_of(id, None) } else { Vec::new() };
        self.options(id, survey, ends, self.aimed(shots, survey), most - means.speed)
    }

    /// Where a move that an ability gives could take it, with the attack that would then follow.
    pub(super) fn options_given<'a>(
        &'a self,
        leeway: &Leeway,
        grant: Option<&Grant>,
        survey: &Survey,
    ) -> Option<Options<'a>> {
        let id = leeway.figure;
        let is_barred = leeway.stride != Stride::Push && self.field.bar_on_moving(id).is_some();
        let ways = survey.given_ways(leeway, self.field.figures.get(&id)?, survey.base(id)?);
        let ends = ways.iter().filter(|_| !is_barred).filter_map(|way| Some((way.end()?, 1))).collect();
        let is_to_attack = grant.is_some()
            || self.field.is_activating(id)
                && !self.field.has_finished(id)
                && self.means_of(id).is_some_and(|means| means.attacks.min(means.actions) > 0);
        let shots = if is_to_attack { self.shots_of(id, grant) } else { Vec::new() };
        let options = self.options(id, survey, ends, self.aimed(shots, survey), 1)?;
        Some(Options { looks_ahead: false, ..options })
    }
}
