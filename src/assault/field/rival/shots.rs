//! What a figure's attack on each target is worth, from wherever it may stand.

use super::lookups::Distances;
use super::worth::Stake;
use super::{Mind, ranked};
use crate::assault::field::abilities::Grant;
use crate::assault::field::attack::{Attack, Pool};
use crate::assault::field::board::Survey;
use crate::assault::field::{Figure, HeroState, Kind};
use crate::base::Id;
use crate::content::abilities::Perk;
use crate::content::cards::Weapon;
use crate::dice::assault::Die;
use crate::dice::odds::{Matchup, Odds, SurgeOption};
use crate::geometry::{Body, Patch, Sight, Square};
use std::cell::OnceCell;
use std::sync::Arc;

/// No attack reaches further.
const RANGES: usize = 18;
/// Less than this is not worth an action.
pub const SLIGHT: f64 = 0.03;

/// One figure's attack on another, at any range.
pub struct Shot {
    pub target: Id,
    matchup: Matchup,
    /// `None` for a ranged attack.
    pub reach: Option<i32>,
    least_range: i32,
    stake: Stake,
    /// How it misjudges this target.
    bias: f64,
    worths: [OnceCell<f64>; RANGES],
}

/// The same, with where its target is.
pub struct Aimed {
    pub shot: Shot,
    place: Place,
}

enum Place {
    Figure(Body, Arc<Distances>),
    /// It is attacked from its own squares.
    Door(Vec<Square>),
}

impl Shot {
    pub fn odds(&self, range: i32, mind: &Mind) -> Arc<Odds> {
        let distance = if self.reach.is_some() { 0 } else { range.max(1) };
        mind.lookups.odds(&Matchup { distance: distance.max(self.matchup.distance), ..self.matchup.clone() })
    }

    pub fn worth(&self, range: i32, mind: &Mind) -> f64 {
        let is_allowed = range >= self.least_range && self.reach.is_none_or(|reach| range <= reach);
        let known = self.worths.get(range.max(1) as usize).filter(|_| is_allowed);
        known.map_or(0.0, |known| {
            *known.get_or_init(|| self.bias * self.stake.expected_harm(&self.odds(range, mind)))
        })
    }

    /// The furthest at which it is still worth nearly all that it can be.
    pub fn sure_range(&self, mind: &Mind) -> i32 {
        let nearest = self.least_range.max(1);
        let is_sure = |range: &i32| self.worth(*range, mind) >= 0.85 * self.worth(nearest, mind).max(SLIGHT);
        (nearest + 1..RANGES as i32).take_while(is_sure).last().unwrap_or(nearest)
    }
}

impl Aimed {
    pub fn range_from(&self, base: Patch) -> Option<i32> {
        match &self.place {
            Place::Figure(_, counts) => counts.to(base),
            Place::Door(squares) => squares.iter().any(|square| base.covers(*square)).then_some(1),
        }
    }

    /// `least` saves tracing sight for a shot that would not be taken anyway.
    pub fn worth_from(&self, viewer: Body, sight: &Sight, least: f64, mind: &Mind) -> Option<f64> {
        let range = self.range_from(viewer.base)?;
        let worth = Some(self.shot.worth(range, mind)).filter(|worth| *worth > least)?;
        (range <= 1 || matches!(self.place, Place::Figure(body, _) if sight.sees(viewer, body)))
            .then_some(worth)
    }
}

/// The best of these shots from one place, and its index.
pub fn best_shot(shots: &[Aimed], viewer: Body, sight: &Sight, mind: &Mind) -> Option<(f64, usize)> {
    shots.iter().enumerate().fold(None, |best, (index, aimed)| {
        let least = best.map_or(SLIGHT, |(worth, _)| worth);
        aimed.worth_from(viewer, sight, least, mind).map(|worth| (worth, index)).or(best)
    })
}

/// Those that a player would pick, before it is known what suits the target.
pub fn usual_picks(weapon: &Weapon) -> impl Iterator<Item = Die> + use<> {
    let dice =
        if weapon.ranged { [Die::Blue, Die::Green, Die::Red] } else { [Die::Red, Die::Green, Die::Red] };
    dice.into_iter().cycle().take(weapon.chosen_dice.clamp(0, 6) as usize)
}

impl Mind<'_> {
    fn shot_of(&self, attacker: Id, target: Id, matchup: Matchup, reach: Option<i32>) -> Shot {
        let (stake, bias) = (self.stake(target, Some(attacker)), self.judged(1.0, (attacker.0, target.0)));
        Shot { target, matchup, reach, least_range: 0, stake, bias, worths: Default::default() }
    }

    /// With all the abilities that would apply where the figures stand now.
    pub(super) fn shots_of(&self, attacker: Id, grant: Option<&Grant>) -> Vec<Shot> {
        let field = self.field;
        let own = || field.weapons_of(field.figures.get(&attacker)?).next().cloned();
        let Some(weapon) = grant.and_then(|grant| grant.weapon.clone()).or_else(own) else {
            return Vec::new();
        };
        if field.has_perk(attacker, Perk::NoAttack) {
            return Vec::new();
        }
        let least_range = if field.has_perk(attacker, Perk::NoAdjacentAttack) { 2 } else { 0 };
        let shielded = field
            .figures_with_perk(Perk::Invulnerable)
            .into_iter()
            .chain(field.figures_with_perk(Perk::NoTarget));
        let shielded: Vec<Id> = shielded.collect();
        let is_open = |id: &Id| {
            *id != attacker
                && !shielded.contains(id)
                && self.stake(*id, Some(attacker)).worth > 0.0
                && grant.and_then(|grant| grant.target).is_none_or(|only| only == *id)
        };
        let shot = |target: Id| {
            let mut attack = Attack {
                attacker,
                target,
                weapon: weapon.clone(),
                grant: grant.cloned(),
                ..Attack::default()
            };
            attack.wield_as_granted();
            attack.extra.add.extend(usual_picks(&weapon));
            let pool: Pool = field.pool(&attack).ok().filter(|pool| !pool.deals_none)?;
            let reach = (!attack.weapon.ranged).then(|| 1 + i32::from(pool.bonus().reach));
            Some(Shot { least_range, ..self.shot_of(attacker, target, pool.matchup(0), reach) })
        };
        let targets = field.figures_where(|figure| figure.is_on_map() && figure.side != Some(self.side()));
        targets.into_iter().filter(is_open).filter_map(shot).collect()
    }

    /// From the printed dice alone, which is quick enough to ask of every pair.
    pub(super) fn rough_shot(&self, (attacker, figure): (Id, &Figure), target: Id) -> Option<Shot> {
        let (field, other) = (self.field, self.field.figures.get(&target)?);
        let weapon = field.weapons_of(figure).next()?;
        let sheet_dice = weapon
            .attribute
            .zip(field.sheet_of(figure))
            .into_iter()
            .flat_map(|(attribute, side)| side.dice(attribute));
        let stats = field.card_of(other).and_then(|card| card.figures.as_ref());
        let defense = stats.map(|stats| &stats.defense).or(field.sheet_of(other).map(|side| &side.defense));
        let matchup = Matchup {
            attack: weapon.dice.iter().chain(sheet_dice).copied().chain(usual_picks(weapon)).collect(),
            defense: defense.unwrap_or(&other.defense).clone(),
            bonus: weapon.innate.symbols() + stats.map(|stats| stats.armor.symbols()).unwrap_or_default(),
            surges: weapon
                .surges
                .iter()
                .map(|surge| SurgeOption { cost: surge.cost, gives: surge.gives.symbols() })
                .collect(),
            ..Matchup::default()
        };
        Some(self.shot_of(
            attacker,
            target,
            matchup,
            (!weapon.ranged).then(|| 1 + i32::from(weapon.innate.reach)),
        ))
    }

    /// What its attack is worth at its best, wherever the figures stand.
    pub(super) fn power_of(&self, id: Id) -> f64 {
        let Some(figure) = self.field.figures.get(&id) else { return 0.0 };
        let foes = self
            .field
            .figures_where(|other| other.is_on_map() && other.side.is_some() && other.side != figure.side);
        foes.into_iter()
            .filter_map(|foe| self.rough_shot((id, figure), foe))
            .map(|shot| shot.worth(1, self))
            .fold(0.0, f64::max)
    }

    pub(super) fn aimed(&self, shots: Vec<Shot>, survey: &Survey) -> Vec<Aimed> {
        let aim = |shot: Shot| {
            let place = match survey.door_of(shot.target) {
                Some(door) => Place::Door(door.squares()),
                None => survey
                    .body(shot.target)
                    .map(|body| Place::Figure(body, self.lookups.counts(survey.grid(), body.base)))?,
            };
            Some(Aimed { shot, place })
        };
        shots.into_iter().filter_map(aim).collect()
    }

    /// Makes the best attack that the rules allow from where the figure stands.
    pub(super) fn attack_from_here(&self, attacker: Id, shots: &[Aimed], survey: &Survey) -> bool {
        let Some(viewer) = survey.body(attacker) else { return false };
        let worths = shots
            .iter()
            .filter_map(|aimed| Some((aimed.worth_from(viewer, survey.sight(), SLIGHT, self)?, aimed)));
        ranked(worths).into_iter().any(|(_, aimed)| {
            let (target, range) = (aimed.shot.target, aimed.range_from(viewer.base).unwrap_or(1));
            let reason = format!(
                "{} picks {}: {}.",
                self.title(attacker),
                self.title(target),
                self.why(&aimed.shot, range)
            );
            self.show(format!("attack {attacker} {target}"), reason)
        })
    }

    /// What speaks for a target, in a few words.
    pub(super) fn why(&self, shot: &Shot, range: i32) -> String {
        let Some(target) = self.field.figures.get(&shot.target) else { return String::new() };
        let odds = shot.odds(range, self);
        let fall = match target.kind {
            Kind::Hero if target.state == HeroState::Healthy => "wound",
            Kind::Object => "destroy",
            _ => "defeat",
        };
        match (odds.at_least(target.health_left()) * 100.0).round() {
            chance @ 15.0.. => format!("{chance}% to {fall}"),
            _ if self.aims().is_hunted(shot.target, None) => format!("its quarry, {:.1} damage", odds.mean()),
            _ if fall == "wound" => format!("healthy, {:.1} damage", odds.mean()),
            _ => format!("{:.1} damage", odds.mean()),
        }
    }
}
