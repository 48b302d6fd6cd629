//! Abilities that are always in force: Health, Endurance, Speed, and exceptions to the rules.

use super::{Automation, Boost, Choices, Source};
use crate::assault::field::Notice;
use crate::assault::field::{Field, Figure};
use crate::assault::{Cause, Context};
use crate::base::{Id, Ruling, Seat};
use crate::content::abilities::{AbilityKind, CardAbility, Does, Moment, Perk};
use crate::content::cards::Card;

impl Field {
    /// Each effect of these abilities, with each figure that it is on.
    pub(super) fn standing_effects(&self, sources: Vec<Source>) -> Vec<(Id, Does)> {
        let mut effects = Vec::new();
        for source in sources {
            for id in self.figures.keys() {
                let case = self.case(&source, &Moment::AnyTime, Some(*id), None);
                if case.is_some_and(|case| self.checks_that(Some(false), &case).next().is_none()) {
                    effects.extend(source.ability().does.iter().map(|does| (*id, does.clone())));
                }
            }
        }
        effects
    }

    pub fn has_perk(&self, figure: Id, perk: Perk) -> bool {
        self.figures_with_perk(perk).contains(&figure)
    }

    pub fn figures_with_perk(&self, perk: Perk) -> Vec<Id> {
        let only_allows =
            matches!(perk, Perk::ManyAttacks | Perk::ExtraSlot | Perk::ThirdToken | Perk::RepeatsSpecial);
        if self.abilities.automation == Automation::Reminders && !only_allows {
            return Vec::new();
        }
        let perk = Does::Perk(perk);
        let sources = self.sources(&|ability| ability.when.is_empty() && ability.does.contains(&perk));
        self.standing_effects(sources)
            .into_iter()
            .filter(|(_, does)| *does == perk)
            .map(|(id, _)| id)
            .collect()
    }

    /// Whether a perk keeps something from happening, which the log then says. `force` gets past it.
    pub(in crate::assault::field) fn is_kept_by(&self, id: Id, perk: Perk, cx: &mut Context) -> bool {
        let figure = self.figures.get(&id).filter(|_| !cx.forced && self.has_perk(id, perk));
        figure.inspect(|figure| cx.emit(Notice::PerkApplied { figure: figure.title.clone(), perk })).is_some()
    }

    /// Brings every figure's numbers into line with what is in force. What was set by hand carries over.
    pub(super) fn apply_boosts(&mut self, cx: &mut Context) -> Ruling {
        // They count with reminders only too, since taking Health away could fell a figure.
        let is_on = self.knows_abilities();
        let boosts = |ability: &CardAbility| {
            is_on
                && ability.when.is_empty()
                && ability.does.iter().any(|does| {
                    matches!(does, Does::Health(_) | Does::Endurance(_) | Does::Speed(_) | Does::GainTrait(_))
                })
        };
        let effects = self.standing_effects(self.sources(&boosts));
        for id in self.figures_where(Figure::is_on_map) {
            let (mut boost, mut traits) = (Boost::default(), Vec::new());
            for (_, does) in effects.iter().filter(|(figure, _)| *figure == id) {
                match does {
                    Does::Health(amount) => boost.health += amount,
                    Does::Endurance(amount) => boost.endurance += amount,
                    Does::Speed(amount) => boost.speed += amount,
                    Does::GainTrait(name) => traits.push(name.clone()),
                    _ => {}
                }
            }
            let figure = self.figure_mut(id)?;
            figure.traits = traits;
            let old = std::mem::replace(&mut figure.boost, boost);
            if old != boost {
                figure.speed = (figure.speed + boost.speed - old.speed).max(0);
                let (health, endurance) = (
                    figure.health + boost.health - old.health,
                    figure.endurance + boost.endurance - old.endurance,
                );
                if figure.is_hero() {
                    self.set_endurance(id, endurance)?;
                }
                self.set_health(id, health, Cause::Ability(None), cx)?;
            }
        }
        Ok(())
    }

    /// What comes off a card's cost, if a side deploys it now, each with the ability that it is from.
    pub fn discounts(&self, card: &std::sync::Arc<Card>, side: Seat) -> Vec<(String, i32)> {
        let sources = self.sources(&|ability| {
            ability.when.contains(&Moment::Deploying) && self.kind_of(ability) == AbilityKind::Automatic
        });
        let mut discounts = Vec::from_iter(
            (self.abilities.discount != 0 && side == Seat::Imperial)
                .then(|| ("a card".to_string(), self.abilities.discount)),
        );
        if sources.is_empty() {
            return discounts;
        }
        // The checks are of a figure, so one stands in for the group that is not yet there.
        let (mut probe, id) = (self.clone(), Id(u32::MAX));
        probe.cards.insert(card.id.clone(), card.clone());
        probe.figures.insert(id, Figure { card: card.id.clone(), side: Some(side), ..Figure::default() });
        for case in sources.iter().filter_map(|source| probe.case(source, &Moment::Deploying, Some(id), None))
        {
            if probe.checks_that(Some(true), &case).count() == case.ability().only_if.len() {
                let (steps, _) = probe.plan(&case, &case.ability().does, &Choices::default(), &[]);
                discounts.extend(steps.iter().filter_map(|step| match step.does {
                    Does::Discount(amount) => Some((case.source.name().to_string(), amount * step.times)),
                    _ => None,
                }));
            }
        }
        discounts
    }
}
