//! Matching abilities to the moments that are open.

use super::{AttackFacts, Occurrence, Source};
use crate::assault::field::Field;
use crate::assault::field::attack::Attack;
use crate::base::Id;
use crate::base::text::slug;
use crate::content::abilities::{CardAbility, Check, Does, Gear, Moment, Whose};

/// What abilities need to know of the game beyond its figures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub threat: i32,
    pub deploying: bool,
}

impl Surroundings {
    /// For finding what could be used, where threat may yet come or is judged later.
    pub const RICH: Surroundings = Surroundings { threat: crate::base::MAX_AMOUNT, deploying: false };
}

/// An ability at one of its moments.
#[derive(Clone, Debug)]
pub struct Case {
    pub source: Source,
    pub moment: Moment,
    pub you: Option<Id>,
    pub that: Option<Id>,
    pub attack: Option<AttackFacts>,
    /// The index of the occurrence that it answers, unless its moment is one that lasts.
    pub occurrence: Option<usize>,
}

impl Case {
    pub fn ability(&self) -> &CardAbility {
        self.source.ability()
    }

    /// Whether it is part of the attack under way.
    pub fn is_in_attack(&self) -> bool {
        self.moment.is_in_attack()
    }

    /// Whether it is what is left to do of a surge ability, once the attack is over.
    pub fn follows_a_surge(&self) -> bool {
        self.occurrence.is_some() && self.ability().surge_cost().is_some()
    }

    /// The figure that an attack which it gives must be made at, if that is not left open.
    pub fn fixed_target(&self, does: &Does) -> Option<Id> {
        let is_fixed = matches!(does, Does::Attack { same_target: true, .. });
        self.attack.as_ref().filter(|_| is_fixed).map(|attack| attack.target)
    }

    pub(super) fn is_for_any_group(&self) -> bool {
        self.moment == Moment::Deploying && self.that.is_none()
    }
}

impl Field {
    /// The case, if `whose` covers the figure whose moment it is, and any weapon that it needs is in use.
    pub(super) fn case(
        &self,
        source: &Source,
        moment: &Moment,
        figure: Option<Id>,
        attack: Option<&AttackFacts>,
    ) -> Option<Case> {
        let ability = source.ability();
        if let Some(id) = figure {
            let side = self.present_or_fallen(id)?.side;
            let (is_own, is_friend) = (source.owner == figure, side == Some(source.side));
            let is_covered = match ability.whose {
                Whose::Yours => is_own || (*moment == Moment::Deploying && is_friend),
                Whose::Friend => is_friend,
                Whose::OtherFriend => is_friend && !is_own,
                Whose::Foe => side == Some(source.side.opponent()),
                Whose::Anyone => side.is_some(),
                Whose::Object => side.is_none(),
            };
            is_covered.then_some(())?;
        }
        let is_gone =
            source.owner.is_some_and(|owner| self.figures.get(&owner).is_none_or(|owner| !owner.is_on_map()));
        let has_just_fallen =
            source.owner == figure && matches!(moment, Moment::Defeated | Moment::GroupDefeated);
        let is_attacking = source.owner == figure
            && matches!(moment, Moment::Declaring | Moment::Attacking | Moment::AfterAttacking);
        let wrong_weapon = is_attacking && attack.is_some_and(|attack| !serves(source, &attack.weapon));
        if (is_gone && !has_just_fallen) || wrong_weapon {
            return None;
        }
        let you = if ability.shared { figure.or(source.owner) } else { source.owner.or(figure) };
        let that = figure.or(source.owner.filter(|_| *moment != Moment::Deploying));
        Some(Case {
            source: source.clone(),
            moment: moment.clone(),
            you,
            that,
            attack: attack.cloned(),
            occurrence: None,
        })
    }

    /// The abilities that have a moment in an attack, whether or not they can be used.
    pub(in crate::assault::field) fn cases_in_attack(
        &self,
        sources: &[Source],
        attack: &Attack,
        lethal: bool,
    ) -> Vec<Case> {
        let facts = AttackFacts { lethal, ..self.facts_of(attack) };
        let case = |source: &Source| {
            // Of an ability's moments, the one that lasts longest counts.
            let moments = [Moment::Attacking, Moment::Defending, Moment::Declaring, Moment::Targeted];
            moments.iter().filter(|moment| source.ability().when.contains(moment)).find_map(|moment| {
                let is_attackers = matches!(moment, Moment::Attacking | Moment::Declaring);
                self.case(
                    source,
                    moment,
                    Some(if is_attackers { attack.attacker } else { attack.target }),
                    Some(&facts),
                )
            })
        };
        let is_barred = |source: &Source| attack.uses_no_abilities() && source.owner == Some(attack.attacker);
        sources.iter().filter(|source| !is_barred(source)).filter_map(case).collect()
    }

    pub(super) fn cases_answering(
        &self,
        sources: &[Source],
        index: usize,
        occurrence: &Occurrence,
    ) -> Vec<Case> {
        let (moment, attack) = (&occurrence.moment, occurrence.attack.as_ref());
        let answers = |source: &&Source| {
            let ability = source.ability();
            let is_due = match ability.surge_cost() {
                Some(_) => {
                    *moment == Moment::AfterAttacking
                        && attack.is_some_and(|attack| attack.bought.contains(&slug(source.name())))
                }
                None => ability.when.contains(moment),
            };
            is_due && occurrence.card.as_ref().is_none_or(|only| *only == source.text.key())
        };
        let cases = sources
            .iter()
            .filter(answers)
            .filter_map(|source| self.case(source, moment, occurrence.figure, attack));
        cases.map(|case| Case { occurrence: Some(index), ..case }).collect()
    }

    /// Every case of these abilities, the latest moment first.
    pub(super) fn cases(&self, sources: &[Source], around: Surroundings) -> Vec<Case> {
        let lethal = sources.iter().any(|source| source.ability().checks(|check| *check == Check::Lethal))
            && self.is_lethal();
        let mut cases =
            self.attack().map(|attack| self.cases_in_attack(sources, attack, lethal)).unwrap_or_default();
        for (index, occurrence) in self.abilities.moments.iter().enumerate().rev() {
            cases.extend(self.cases_answering(sources, index, occurrence));
        }
        let on_map = self.figures_where(|figure| figure.is_on_map());
        for source in sources {
            for moment in &source.ability().when {
                match moment {
                    Moment::Activation => cases
                        .extend(on_map.iter().filter_map(|id| self.case(source, moment, Some(*id), None))),
                    Moment::Deploying if !around.deploying => {}
                    Moment::Deploying | Moment::AnyTime => {
                        cases.extend(self.case(source, moment, None, None))
                    }
                    _ => {}
                }
            }
        }
        cases
    }
}

/// ATK-1: a weapon's abilities, and its modifications', are for attacks with it.
fn serves(source: &Source, weapon: &str) -> bool {
    match source.text.gear {
        Some(Gear::Weapon) => source.text.name == weapon,
        Some(gear) if gear.is_modification() => {
            source.card.as_ref().and_then(|card| card.on.as_deref()) == Some(weapon)
        }
        _ => true,
    }
}
