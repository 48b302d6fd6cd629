//! What it is worth to a figure to end its turn on a square: its posts, its next attack, and return fire.

use super::lookups::Distances;
use super::shots::Shot;
use super::{Mind, Post, PostKind};
use crate::assault::field::board::Survey;
use crate::assault::field::{Figure, HeroState};
use crate::base::Id;
use crate::content::cards::{Condition, PlayMode};
use crate::geometry::{Body, Gait, Grid, Line, Patch, Sight, Square};
use std::sync::Arc;

/// The share of its attack's worth that a step toward a target is worth.
const APPROACH: f64 = 0.1;
const GUARD_STEP: f64 = 0.08;
const ERRAND_STEP: f64 = 0.6;
/// The share of a post's worth that a step toward it is worth.
const SCORE_STEP: f64 = 0.05;
/// A figure that must not fall minds return fire at least this much.
const WARY: f64 = 0.6;

struct Pull<'a> {
    post: &'a Post,
    walks: Arc<Distances>,
    /// Less if a friend holds it already.
    worth: f64,
    /// Against a post that no foe is near.
    handicap: f64,
}

struct Threat {
    body: Body,
    counts: Arc<Distances>,
    speed: i32,
    shot: Shot,
    /// Less for a foe that has had its turn.
    weight: f64,
}

pub struct Outlook<'a> {
    mind: &'a Mind<'a>,
    pub body: Body,
    grid: Grid,
    /// Without the figure itself, which will have moved.
    pub sight: Sight,
    pulls: Vec<Pull<'a>>,
    threats: Vec<Threat>,
    caution: f64,
    most_harm: f64,
    quarry: Arc<Distances>,
    /// Where that stands, unless the figure is on guard.
    chased: Vec<Square>,
    range: i32,
    eagerness: f64,
}

impl Pull<'_> {
    fn at(&self, base: Patch) -> Option<f64> {
        let away = f64::from((self.walks.to(base)? - self.post.reach).max(0));
        let step = match self.post.kind {
            PostKind::Guard => GUARD_STEP,
            PostKind::Errand => ERRAND_STEP,
            PostKind::Score => SCORE_STEP * self.post.worth,
        };
        Some(self.worth * if away == 0.0 { 1.0 } else { 0.4 } - step * away - self.handicap)
    }
}

impl Outlook<'_> {
    fn pull(&self, base: Patch) -> Option<(f64, &Pull<'_>)> {
        self.pulls
            .iter()
            .filter_map(|pull| Some((pull.at(base)?, pull)))
            .max_by(|first, second| first.0.total_cmp(&second.0))
    }

    /// Around walls, but through figures.
    pub fn steps(&self, from: Patch, to: Patch) -> Option<i32> {
        self.mind.lookups.counts(&self.grid, to.at.into()).to(from.at.into())
    }

    /// All but the return fire.
    pub fn progress(&self, base: Patch) -> f64 {
        let gap = self.quarry.to(base).map_or(0, |steps| (steps - self.range).max(0));
        self.pull(base).map_or(0.0, |(worth, _)| worth) - self.eagerness * f64::from(gap)
    }

    /// The squares that it would open a door to get to. Only an errand comes before an attack.
    pub fn goal(&self, could_attack: bool) -> &[Square] {
        let is_short = |pull: &Pull| pull.walks.to(self.body.base) > Some(pull.post.reach);
        match self.pull(self.body.base).map(|(_, pull)| pull) {
            Some(pull) if pull.post.kind == PostKind::Errand => &pull.post.squares,
            _ if could_attack => &[],
            Some(pull) if pull.post.kind == PostKind::Score && is_short(pull) => &pull.post.squares,
            _ => &self.chased,
        }
    }

    /// What the foes could do to it there, if each moved once and chose it.
    fn exposure(&self, base: Patch) -> f64 {
        let harm = |threat: &Threat| {
            let away = threat.counts.to(base)?;
            let worth = Some(threat.shot.worth((away - threat.speed).max(1), self.mind))
                .filter(|worth| *worth > 0.0)?;
            let is_open =
                threat.shot.reach.is_some() || self.sight.sees(threat.body, Body { base, ..self.body });
            let share = match away - threat.speed {
                _ if is_open => 1.0,
                ..=1 => 0.85,
                2..=4 => 0.45,
                _ => 0.15,
            };
            // One that need not move can attack and leave, or attack twice.
            let at_hand = if is_open { 0.2 * threat.shot.worth(away, self.mind) } else { 0.0 };
            Some((worth * share + at_hand) * threat.weight)
        };
        self.threats.iter().filter_map(harm).sum::<f64>().min(self.most_harm)
    }

    pub fn standing(&self, base: Patch) -> f64 {
        self.progress(base) - self.caution * self.exposure(base)
    }

    /// What an errand is worth if the figure gets there with so many actions.
    pub fn errand_at(&self, base: Patch) -> Option<&Post> {
        let is_there = |pull: &&Pull| {
            pull.post.actions > 0 && pull.walks.to(base).is_some_and(|away| away <= pull.post.reach)
        };
        self.pulls.iter().find(is_there).map(|pull| pull.post)
    }

    /// Why it goes there, in words that follow its name.
    pub fn purpose(&self, to: Patch) -> String {
        let from = self.body.base;
        let [before, after] = [from, to].map(|base| self.pull(base).map_or(0.0, |(worth, _)| worth));
        let (drawn, safer) = (after - before, self.caution * (self.exposure(from) - self.exposure(to)));
        let closer = self.progress(to) - self.progress(from) - drawn;
        match self.pull(to).map(|(_, pull)| (pull.post, pull.walks.to(to) <= Some(pull.post.reach))) {
            Some((post, is_there)) if drawn > safer.max(closer) => match (post.kind, is_there) {
                (PostKind::Guard, true) => format!("guards {}", post.words),
                (PostKind::Score, true) => format!("takes {}", post.words),
                _ => format!("heads for {}", post.words),
            },
            _ if safer > closer => "gets out of the line of fire".into(),
            _ => "closes in for its next attack".into(),
        }
    }
}

impl Mind<'_> {
    /// The map with the doors open that this figure could open, but for `shut`.
    pub(super) fn passable(&self, id: Id, survey: &Survey, shut: Option<usize>) -> Grid {
        let mut grid = survey.grid().clone();
        let doors = self
            .aims()
            .doors
            .iter()
            .filter(|index| Some(**index) != shut && self.field.may_interact(id))
            .filter_map(|index| self.field.board.map.doors.get(*index));
        doors.flat_map(|door| &door.edges).for_each(|edge| grid.set_line(*edge, Line::Open));
        grid
    }

    /// Those that it would rather attack than any other.
    fn quarry(&self, id: Id, survey: &Survey) -> Vec<Square> {
        let rank = |(other, figure, _): &(Id, &Figure, Patch)| match self.aims().is_hunted(*other, Some(id)) {
            true => 3,
            false
                if figure.side != Some(self.side().opponent())
                    || !figure.is_on_map()
                    || self.aims().shunned.contains(other) =>
            {
                0
            }
            false => 1 + i32::from(figure.is_hero() && figure.state == HeroState::Healthy),
        };
        let best = survey.placed().map(|placed| rank(&placed)).max().unwrap_or(0).max(1);
        survey.placed().filter(|placed| rank(placed) == best).flat_map(|(.., base)| base.squares()).collect()
    }

    fn pulls<'a>(&'a self, id: Id, survey: &Survey, passable: &Grid, gait: Gait) -> Vec<Pull<'a>> {
        let pull = |post: &'a Post| {
            // A guard opens no door for the other side.
            let walks = self.lookups.walks(
                if post.kind == PostKind::Guard { survey.grid() } else { passable },
                post.squares.clone(),
                gait,
            );
            let others = |side| {
                survey.placed().filter(move |(other, figure, _)| figure.side == Some(side) && *other != id)
            };
            let is_held = post.kind != PostKind::Errand
                && others(self.side())
                    .any(|(.., base)| walks.to(base).is_some_and(|away| away <= post.reach));
            let foes = others(self.side().opponent())
                .map(|(.., base)| post.squares.first().map_or(0, |at| base.gap((*at).into())));
            let handicap = if post.kind == PostKind::Guard {
                GUARD_STEP * f64::from(foes.min().unwrap_or(0))
            } else {
                0.0
            };
            Pull { post, walks, worth: post.worth * if is_held { 0.15 } else { 1.0 }, handicap }
        };
        self.aims()
            .posts
            .iter()
            .filter(|post| post.is_for(id) && !post.squares.is_empty())
            .map(pull)
            .collect()
    }

    pub(super) fn outlook<'a>(&'a self, id: Id, survey: &Survey, gait: Gait) -> Option<Outlook<'a>> {
        let (figure, body, passable) =
            (self.field.figures.get(&id)?, survey.body(id)?, self.passable(id, survey, None));
        let is_spared = self.aims().spared.contains(&id);
        // A trooper's fall costs the Empire little, and a hero's wound brings the win nearer.
        let in_campaign = if self.field.mode == PlayMode::Campaign { 0.6 } else { 1.0 };
        let caution = if is_spared { WARY } else { self.habits().caution * in_campaign };
        let threat = |(foe, other): (Id, &Figure)| {
            let (body, is_ready) = (survey.body(foe)?, self.field.groups.get(&other.group?)?.ready > 0);
            Some(Threat {
                body,
                counts: self.lookups.counts(survey.grid(), body.base),
                speed: if other.has(Condition::Stunned) { 0 } else { other.speed },
                shot: self.rough_shot((foe, other), id)?,
                weight: if is_ready { 1.0 } else { 0.6 },
            })
        };
        let pulls = self.pulls(id, survey, &passable, gait);
        let is_on_guard = pulls.iter().any(|pull| pull.post.kind == PostKind::Guard);
        let quarry = self.quarry(id, survey);
        let shot = self.foes().find_map(|(foe, _)| self.rough_shot((id, figure), foe));
        Some(Outlook {
            mind: self,
            grid: survey.grid().clone(),
            body,
            sight: Sight::new(
                survey.grid(),
                survey.in_the_way().filter(|(other, ..)| *other != id).map(|(.., base)| base),
            ),
            threats: self.foes().filter(|_| caution > 0.0).filter_map(threat).collect(),
            caution,
            most_harm: self.stake(id, None).left() * 1.3,
            quarry: self.lookups.walks(
                if is_on_guard { survey.grid() } else { &passable },
                quarry.clone(),
                gait,
            ),
            chased: if is_on_guard { Vec::new() } else { quarry },
            range: shot.map_or(1, |shot| shot.sure_range(self)),
            eagerness: if is_spared { 0.0 } else { APPROACH * self.power_of(id) },
            pulls,
        })
    }
}
