//! What each amount, test and target of the script language comes to.

use crate::assault::field::{Field, Figure, HeroState};
use crate::base::{Id, MAX_AMOUNT};
use crate::content::script::{Amount, ScriptEvent, Target, Test};
use std::collections::BTreeMap;

/// All that a script can see.
pub struct Scene<'a> {
    pub field: &'a Field,
    pub counters: &'a BTreeMap<String, i32>,
    pub carried: &'a BTreeMap<String, Id>,
    pub happened: &'a BTreeMap<String, i32>,
    pub open_doors: Vec<&'a str>,
    pub round: i32,
    pub threat: i32,
    pub threat_level: i32,
    /// The events of the round's end are under way, so nothing need wait for it.
    pub round_is_ending: bool,
    pub is_over: bool,
}

impl<'a> Scene<'a> {
    pub fn value(&self, amount: &Amount) -> i32 {
        let value = match amount {
            Amount::Fixed(value) => *value,
            Amount::ThreatLevel(times) => times.saturating_mul(self.threat_level),
            Amount::PerHero(each) => each.saturating_mul(self.field.hero_figures().count() as i32),
            Amount::Round => self.round,
            Amount::Counter(id) => self.counter(id),
            Amount::Sum(parts) => parts.iter().fold(0, |sum: i32, part| sum.saturating_add(self.value(part))),
        };
        value.clamp(-MAX_AMOUNT, MAX_AMOUNT)
    }

    pub fn counter(&self, id: &str) -> i32 {
        self.counters.get(id).copied().unwrap_or(0)
    }

    pub fn holds(&self, test: &Test) -> bool {
        match test {
            Test::Happened(event) => self.happened.contains_key(event),
            Test::DoorOpen(door) => self.open_doors.contains(&door.as_str()),
            Test::InPlay(name) => !self.targets(&Target::Named(name.clone())).is_empty(),
            Test::Carried(token) => !self.targets(&Target::Carrier(token.clone())).is_empty(),
            Test::AllHeroesWounded => self.all_heroes_are_at_least(HeroState::Wounded),
            Test::AtLeast(left, right) => self.value(left) >= self.value(right),
            Test::Not(inner) => !self.holds(inner),
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
        }
    }

    pub fn all_heroes_are_at_least(&self, state: HeroState) -> bool {
        self.field.hero_figures().all(|hero| hero.state >= state)
    }

    /// Only figures on the map are ever targets.
    pub fn targets(&self, target: &Target) -> Vec<Id> {
        let figures = self
            .field
            .figures
            .iter()
            .filter(|(id, figure)| figure.is_on_map() && self.fits(**id, figure, target));
        figures.map(|(id, _)| *id).collect()
    }

    fn fits(&self, id: Id, figure: &Figure, target: &Target) -> bool {
        match target {
            Target::Heroes => figure.is_hero(),
            Target::Side(side) => figure.side == Some(*side),
            Target::Named(name) => {
                let group = figure.group.and_then(|group| self.field.groups.get(&group));
                group.map_or(figure.card.as_str(), |group| group.role()) == name
            }
            Target::Carrier(token) => self.carried.get(token) == Some(&id),
            Target::Any(targets) => targets.iter().any(|target| self.fits(id, figure, target)),
        }
    }

    pub fn carriers(&self) -> impl Iterator<Item = (&'a String, &'a Figure)> + use<'a> {
        let field = self.field;
        self.carried.iter().filter_map(|(token, id)| Some((token, field.figures.get(id)?)))
    }

    pub fn can_happen(&self, event: &ScriptEvent) -> bool {
        event.repeats || !self.happened.contains_key(&event.id)
    }
}
