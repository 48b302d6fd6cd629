//! What each amount, test and target of the script language comes to.

use crate::assault::field::{Field, Figure, HeroState};
use crate::base::Seat;
use crate::base::text::joined;
use crate::base::{Id, MAX_AMOUNT};
use crate::content::script::{Amount, Focus, ScriptEvent, Target, Test};
use std::collections::{BTreeMap, BTreeSet};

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
    pub crates: i32,
    pub focus: Focus,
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
            Amount::Product(parts) => {
                parts.iter().fold(1, |product: i32, part| product.saturating_mul(self.value(part)))
            }
            Amount::Least(parts) => parts.iter().map(|part| self.value(part)).min().unwrap_or(0),
            Amount::Most(parts) => parts.iter().map(|part| self.value(part)).max().unwrap_or(0),
            Amount::Divided(whole, by) => self.value(whole).checked_div(*by).unwrap_or(0),
            Amount::Threat => self.threat,
            Amount::Times(event) => self.happened.get(event).copied().unwrap_or(0),
            Amount::Count(target) => self.figures(target).count() as i32,
            Amount::DamageOn(target) => self.figures(target).map(|(_, figure)| figure.damage).sum(),
            Amount::Speed(target) => self.figures(target).map(|(_, figure)| figure.speed).max().unwrap_or(0),
            // A figure that has just fallen still has its marks.
            Amount::Marks(Target::That, marker) => {
                self.that().and_then(|that| that.markers.get(marker)).copied().unwrap_or(0)
            }
            Amount::Marks(target, marker) => {
                self.figures(target).filter_map(|(_, figure)| figure.markers.get(marker)).sum()
            }
            Amount::Activations(target) => self
                .groups(target)
                .iter()
                .filter_map(|id| self.field.groups.get(id))
                .map(|group| group.allowance)
                .sum(),
            Amount::Crates => self.crates,
            Amount::Controls(side, name) => self.field.survey().controlled(name, *side).unwrap_or(0),
            Amount::Result => self.focus.result,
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
            Test::OnBoard => self.field.survey().knows_every_figure(),
            Test::Exists(target) => self.figures(target).next().is_some(),
            Test::Equal(left, right) => self.value(left) == self.value(right),
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
        }
    }

    pub fn all_heroes_are_at_least(&self, state: HeroState) -> bool {
        self.field.hero_figures().all(|hero| hero.state >= state)
    }

    /// Only figures on the map are targets, unless others are asked for.
    fn figures(&self, target: &Target) -> impl Iterator<Item = (&Id, &Figure)> {
        let anywhere = target.reaches_off_the_map();
        self.field
            .figures
            .iter()
            .filter(move |(id, figure)| (anywhere || figure.is_on_map()) && self.fits(**id, figure, target))
    }

    pub fn targets(&self, target: &Target) -> Vec<Id> {
        self.figures(target).map(|(id, _)| *id).collect()
    }

    /// The groups that the targets are in.
    pub fn groups(&self, target: &Target) -> BTreeSet<Id> {
        self.figures(target).filter_map(|(_, figure)| figure.group).collect()
    }

    fn that(&self) -> Option<&Figure> {
        self.field.present_or_fallen(self.focus.that?)
    }

    /// A script's text, with each `{counter}`, `{that}` and `{result}` filled in. `{{` is a plain brace.
    pub fn worded(&self, text: &str) -> String {
        let value = |name: &str| match name {
            _ if self.counters.contains_key(name) => Some(self.counter(name).to_string()),
            "result" => Some(self.focus.result.to_string()),
            "that" => Some(self.that().map_or("that figure".into(), |that| that.title.clone())),
            _ => None,
        };
        let filled = |piece: &str| {
            let mut parts = piece.split('{');
            let first = parts.next().unwrap_or_default().to_string();
            parts.fold(first, |text, part| {
                let known = part.split_once('}').and_then(|(name, rest)| Some(value(name)? + rest));
                text + &known.unwrap_or_else(|| format!("{{{part}"))
            })
        };
        joined(text.split("{{").map(filled), "{")
    }

    pub(super) fn fits(&self, id: Id, figure: &Figure, target: &Target) -> bool {
        let survey = self.field.survey();
        let is_hero_who = |state: HeroState| figure.is_hero() && figure.state == state;
        match target {
            Target::Heroes => figure.is_hero(),
            Target::Side(side) => figure.side == Some(*side),
            Target::Named(name) => {
                let group = figure.group.and_then(|group| self.field.groups.get(&group));
                group.map_or(figure.card.as_str(), |group| group.role()) == name
            }
            Target::Carrier(token) => self.carried.get(token) == Some(&id),
            Target::Any(targets) => targets.iter().any(|target| self.fits(id, figure, target)),
            Target::All(targets) => targets.iter().all(|target| self.fits(id, figure, target)),
            Target::Not(inner) => !self.fits(id, figure, inner),
            Target::That => self.focus.that == Some(id),
            Target::Newest => {
                figure.group.is_some() && figure.group.as_ref() == self.field.groups.keys().last()
            }
            Target::Healthy => is_hero_who(HeroState::Healthy),
            Target::Wounded => is_hero_who(HeroState::Wounded),
            Target::Withdrawn => is_hero_who(HeroState::Withdrawn),
            Target::Away => figure.is_away,
            Target::Trait(name) => self.field.card_of(figure).is_some_and(|card| card.has_trait(name)),
            Target::Has(condition) => figure.has(*condition),
            Target::Marked(marker) => figure.markers.contains_key(marker),
            Target::Near(most, name) => survey.is_near(id, name, Seat::Rebel, *most) == Some(true),
            Target::Within(most, others) => {
                self.anchors(others).any(|other| survey.is_within(id, other, *most) == Some(true))
            }
            Target::SeenBy(others) => self.anchors(others).any(|other| survey.sees(other, id) == Some(true)),
            Target::Exterior => survey.is_exterior(id) == Some(true),
            Target::Placed(inner) => !survey.knows_every_figure() || self.fits(id, figure, inner),
        }
    }

    /// The figures to measure from. `That` may have just fallen.
    fn anchors(&self, target: &Target) -> impl Iterator<Item = Id> {
        if *target == Target::That { Vec::from_iter(self.focus.that) } else { self.targets(target) }
            .into_iter()
    }

    pub fn carriers(&self) -> impl Iterator<Item = (&'a String, &'a Figure)> + use<'a> {
        let field = self.field;
        self.carried.iter().filter_map(|(token, id)| Some((token, field.figures.get(id)?)))
    }

    /// Whether it can happen, and its test holds.
    pub fn is_due(&self, event: &ScriptEvent) -> bool {
        self.can_happen(event) && event.only_if.as_ref().is_none_or(|test| self.holds(test))
    }

    pub fn can_happen(&self, event: &ScriptEvent) -> bool {
        event.repeats || !self.happened.contains_key(&event.id)
    }
}
