//! What can be taken now, and why the rest cannot.

use super::{Ask, Case, Choices, Surroundings};
use crate::assault::field::Field;
use crate::assault::field::attack::Attack;
use crate::content::abilities::{AbilityKind, Does, Moment, checks_text};

/// One ability, with a case for each figure that could use it.
pub struct Offered {
    pub cases: Vec<Case>,
    /// It is compulsory, or its moment will cost a figure if it is missed.
    pub is_due: bool,
    /// Its moment is now, and not just any time.
    pub is_timely: bool,
}

impl Offered {
    pub fn case(&self) -> &Case {
        &self.cases[0]
    }
}

impl Field {
    /// `owed` holds the offers already taken in the attack under way.
    pub(super) fn bar_on(&self, case: &Case, owed: &[Case], around: Surroundings) -> Option<String> {
        let (ability, name) = (case.ability(), case.source.name());
        if self.acts_by_itself(case)
            || (case.moment == Moment::Deploying && self.kind_of(ability) == AbilityKind::Automatic)
        {
            return Some(format!("{name} applies by itself."));
        } else if ability.surge_cost().is_some() && !case.follows_a_surge() && self.applies_abilities() {
            return Some(format!("{name} is bought with surges, once the dice are in."));
        }
        let failed = || {
            let failed = self.checks_that(Some(false), case).next().filter(|_| !case.follows_a_surge())?;
            Some(format!("{name} needs this: {}.", checks_text([failed])))
        };
        (self.bar_on_timing(case).or_else(|| self.bar_on_limit(case, owed)))
            .or_else(|| self.bar_on_cost(case, owed, around))
            .or_else(failed)
            .or_else(|| self.has_nothing_to_pick(case).then(|| format!("{name} has nothing to be used on.")))
    }

    fn has_nothing_to_pick(&self, case: &Case) -> bool {
        let Some(first) =
            case.ability().does.first().filter(|_| self.kind_of(case.ability()) != AbilityKind::Reminder)
        else {
            return false;
        };
        let dice = if first.has(&|does| matches!(does, Does::RemoveDie(_) | Does::ReplaceDie(..))) {
            self.dice_in_pool()
        } else {
            Vec::new()
        };
        match self.plan(case, std::slice::from_ref(first), &Choices::default(), &dice) {
            (_, Some(Ask::Figures { among, .. })) => among.is_empty(),
            (_, Some(Ask::Option { options, .. })) => options.is_empty(),
            (steps, _) => steps.iter().any(|step| match step.does {
                Does::RemoveDie(colour) | Does::ReplaceDie(colour, _) => {
                    !dice.iter().any(|die| colour.covers(*die, true))
                }
                _ => false,
            }),
        }
    }

    pub(in crate::assault::field) fn is_due(&self, case: &Case) -> bool {
        let is_compulsory =
            case.ability().is_compulsory() && self.kind_of(case.ability()) == AbilityKind::Offered;
        case.follows_a_surge() || is_compulsory
    }

    fn is_timely(&self, case: &Case) -> bool {
        // An attack or a test has the table's eye, and what came before it waits.
        let is_busy = !self.attacks.is_empty() || self.open_test().is_some();
        match case.moment {
            Moment::AnyTime => false,
            Moment::Activation => {
                !is_busy && case.that.is_some_and(|id| self.is_activating(id) && !self.has_finished(id))
            }
            Moment::Testing => true,
            _ => case.is_in_attack() || !is_busy,
        }
    }

    /// The most pressing first. Without `untimely`, only those whose moment is now.
    pub fn offers(&self, around: Surroundings, untimely: bool) -> Vec<Offered> {
        let sources = self.sources(&|ability| !ability.when.is_empty());
        let owed = self.attack().map(|attack| self.owed_in(attack)).unwrap_or_default();
        let mut offers: Vec<Offered> = Vec::new();
        for case in self.cases(&sources, around) {
            let is_timely = self.is_timely(&case);
            if !(is_timely || untimely)
                || self.bar_on(&case, &owed, around).is_some()
                || self.is_pointless(&case)
            {
                continue;
            }
            let is_same = |offer: &&mut Offered| {
                let first = offer.case();
                first.ability() == case.ability()
                    && first.source.name() == case.source.name()
                    && (first.source.side, offer.is_timely) == (case.source.side, is_timely)
            };
            match offers.iter_mut().find(is_same) {
                Some(offer) if offer.cases.iter().any(|known| known.you == case.you) => {}
                Some(offer) => offer.cases.push(case),
                None => {
                    let saves = case.ability().has(|does| matches!(does, Does::Survive(_)));
                    offers.push(Offered { is_due: self.is_due(&case) || saves, is_timely, cases: vec![case] })
                }
            }
        }
        offers.sort_by_key(|offer| {
            // The end of a round holds nothing up, so its offers are still open as the next one starts.
            let is_of_last_round = offer.case().moment == Moment::RoundEnd;
            let is_reminder = self.kind_of(offer.case().ability()) == AbilityKind::Reminder;
            (!offer.is_timely, !is_of_last_round, !offer.is_due, is_reminder)
        });
        offers
    }

    fn is_pointless(&self, case: &Case) -> bool {
        let (steps, ask) = self.plan(case, &case.ability().does, &Choices::default(), &[]);
        ask.is_none() && steps.iter().all(|step| self.is_idle(case, step))
    }

    /// Whether the defending side has a say at this point of an attack. It never depends on what a secret card is.
    pub(in crate::assault::field) fn may_respond(&self, attack: &Attack, is_before_roll: bool) -> bool {
        let Some(side) = self.figures.get(&attack.target).and_then(|target| target.side) else {
            return false;
        };
        let mut sources = self.sources(&|ability| {
            ability.when.iter().any(Moment::is_in_attack) && self.kind_of(ability) == AbilityKind::Offered
        });
        sources.retain(|source| source.side == side && !source.is_secret());
        let (owed, around) = (self.owed_in(attack), Surroundings::RICH);
        let is_now =
            |case: &Case| matches!(case.moment, Moment::Declaring | Moment::Targeted) == is_before_roll;
        let cases = self.cases_in_attack(&sources, attack, !is_before_roll && self.is_lethal());
        self.is_always_asked(side)
            || self.cards_of(super::Holder::Side(side)).iter().any(|card| card.secret)
            || cases.iter().any(|case| is_now(case) && self.bar_on(case, &owed, around).is_none())
    }
}
