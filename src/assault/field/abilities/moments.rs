//! Moments as they come and go: what acts by itself, what stays on offer, and what lapses.

use super::{AttackFacts, Case, Choices, Occurrence, Surroundings};
use crate::assault::field::{Field, Figure, Notice};
use crate::assault::{Cause, Context};
use crate::base::{Id, Ruling};
use crate::content::abilities::{AbilityKind, Moment, Perk, Until};

/// More than this in a row means that abilities set each other off without end.
const MAX_MOMENTS_IN_A_ROW: usize = 1000;
const MAX_SETTLINGS: usize = 50;
/// A table that never moves on does not pile moments up.
const MAX_OPEN_MOMENTS: usize = 30;
/// So many of the latest stay open in a skirmish, for whatever Command card may be named.
const MOMENTS_FOR_CARDS: usize = 10;

impl Field {
    pub fn arise(&mut self, moment: Moment, figure: Option<Id>) {
        self.arise_with(moment, figure, None, None);
    }

    pub(in crate::assault::field) fn arise_with(
        &mut self,
        moment: Moment,
        figure: Option<Id>,
        attack: Option<AttackFacts>,
        card: Option<String>,
    ) {
        self.abilities.moments.push(Occurrence { attack, card, ..Occurrence::of(moment, figure) });
    }

    /// What is entered by hand during an activation is taken to be the acting group's doing.
    pub(in crate::assault::field) fn arise_from(
        &mut self,
        moment: Moment,
        figure: Id,
        cause: Cause,
        amount: i32,
    ) {
        let acting = self.acting_figures(false).first().copied().filter(|_| cause == Cause::Table);
        let cause = cause.figure().or(acting);
        self.abilities.moments.push(Occurrence { cause, amount, ..Occurrence::of(moment, Some(figure)) });
    }

    pub(in crate::assault::field) fn arise_for_group(&mut self, moment: Moment, group: Id) {
        self.members(group).into_iter().for_each(|id| self.arise(moment.clone(), Some(id)));
    }

    /// Whether more has happened for [`Field::settle`] to answer. `rounds` counts how often it has, in this action.
    pub fn is_unsettled(&mut self, rounds: usize, cx: &mut Context) -> bool {
        let is_unsettled = self.abilities.moments.iter().any(|occurrence| !occurrence.fired);
        if is_unsettled && rounds >= MAX_SETTLINGS {
            self.abilities.moments.clear();
            cx.emit(Notice::AbilitiesLooped);
        }
        is_unsettled && rounds < MAX_SETTLINGS
    }

    /// Lets automatic abilities answer what has happened, and forgets the moments that nothing else can answer.
    pub fn settle(&mut self, cx: &mut Context) -> Ruling {
        self.fire_the_decided(cx)?;
        for _ in 0..2 {
            self.fire(cx)?;
            self.apply_boosts(cx)?;
            self.fell_the_spent(cx)?;
        }
        self.fire(cx)?;
        if !self.abilities.moments.is_empty() {
            let answerable: Vec<usize> =
                self.open_cases().iter().filter_map(|case| case.occurrence).collect();
            let (recent, plays_cards) =
                (self.abilities.moments.len().saturating_sub(MOMENTS_FOR_CARDS), self.plays_cards());
            let mut indices = 0..;
            self.abilities.moments.retain(|occurrence| {
                let index = indices.next().unwrap_or_default();
                answerable.contains(&index)
                    || plays_cards && (index >= recent || !occurrence.moment.has_a_figure())
            });
            let surplus = self.abilities.moments.len().saturating_sub(MAX_OPEN_MOMENTS);
            self.abilities.moments.drain(..surplus);
        }
        let (moments, is_resolving) = (&self.abilities.moments, !self.attacks.is_empty());
        self.abilities.fallen.retain(|(id, _)| {
            let names = |occurrence: &Occurrence| {
                occurrence.figure == Some(*id)
                    || occurrence.cause == Some(*id)
                    || occurrence.attack.as_ref().is_some_and(|attack| attack.target == *id)
            };
            is_resolving || moments.iter().any(names)
        });
        let figures = &self.figures;
        self.abilities.grants.retain(|grant| figures.get(&grant.figure).is_some_and(Figure::is_on_map));
        Ok(())
    }

    pub(in crate::assault::field) fn fire(&mut self, cx: &mut Context) -> Ruling {
        for _ in 0..MAX_MOMENTS_IN_A_ROW {
            let Some(index) = self.abilities.moments.iter().position(|occurrence| !occurrence.fired) else {
                return Ok(());
            };
            self.abilities.moments[index].fired = true;
            let occurrence = self.abilities.moments[index].clone();
            let sources = self.sources(&|ability| {
                ability.when.contains(&occurrence.moment) || ability.surge_cost().is_some()
            });
            // All are judged before any acts, so that two of one card do not undo each other's condition.
            let mut cases = self.cases_answering(&sources, index, &occurrence);
            let is_undecided = |case: &&Case| {
                self.board.is_on
                    && self.kind_of(case.ability()) == AbilityKind::Automatic
                    && !self.acts_by_itself(case)
                    && self.checks_that(Some(false), case).next().is_none()
            };
            self.abilities.moments[index].undecided =
                cases.iter().filter(is_undecided).map(|case| case.source.id()).collect();
            cases.retain(|case| self.acts_by_itself(case));
            for case in cases {
                while self.bar_on_limit(&case, &[]).is_none()
                    && self.fire_case(&case, cx)?
                    && case.follows_a_surge()
                {}
            }
        }
        self.abilities.moments.clear();
        cx.emit(Notice::AbilitiesLooped);
        Ok(())
    }

    /// A moment may come before its figures are placed.
    fn fire_the_decided(&mut self, cx: &mut Context) -> Ruling {
        for index in 0..self.abilities.moments.len() {
            let Some(occurrence) =
                self.abilities.moments.get(index).filter(|open| !open.undecided.is_empty()).cloned()
            else {
                continue;
            };
            let mut sources = self.sources(&|ability| ability.when.contains(&occurrence.moment));
            sources.retain(|source| occurrence.undecided.contains(&source.id()));
            for case in self.cases_answering(&sources, index, &occurrence) {
                if self.acts_by_itself(&case) && self.bar_on_limit(&case, &[]).is_none() {
                    self.abilities
                        .moments
                        .get_mut(index)
                        .into_iter()
                        .for_each(|open| open.undecided.retain(|id| !case.source.is(id)));
                    self.fire_case(&case, cx)?;
                }
            }
        }
        Ok(())
    }

    /// Returns false if there was nothing for it to change.
    fn fire_case(&mut self, case: &Case, cx: &mut Context) -> Ruling<bool> {
        let (steps, _) = self.plan(case, &case.ability().does, &Choices::default(), &[]);
        let is_idle =
            |step| self.is_idle(case, step) || (case.follows_a_surge() && step.does.changes_attack());
        if steps.iter().all(is_idle) && case.ability().cost.len() <= usize::from(case.follows_a_surge()) {
            return Ok(false);
        }
        self.announce(case, cx);
        let is_by_hand = self.kind_of(case.ability()) == AbilityKind::Reminder;
        self.carry_out(case, if is_by_hand { &[] } else { &steps }, cx).map(|()| true)
    }

    /// Whether nobody need be asked: it is automatic, and Holotable knows that its checks hold.
    pub(in crate::assault::field) fn acts_by_itself(&self, case: &Case) -> bool {
        let ability = case.ability();
        let is_settled = || self.plan(case, &ability.does, &Choices::default(), &[]).1.is_none();
        if case.follows_a_surge() {
            return if self.board.is_on {
                is_settled()
            } else {
                !ability.has(crate::content::abilities::Does::asks)
            };
        }
        self.kind_of(ability) == AbilityKind::Automatic
            && self.checks_that(Some(false), case).next().is_none()
            && (ability.is_assumed() || self.checks_that(None, case).next().is_none())
// A board picks and counts for the player only while it has the figures concerned.
&& (!self.board.is_on || is_settled())
    }

    /// The cases that could still answer a moment that has passed.
    fn open_cases(&self) -> Vec<Case> {
        let moments = &self.abilities.moments;
        let sources = self.sources(&|ability| {
            ability.surge_cost().is_some() || moments.iter().any(|open| ability.when.contains(&open.moment))
        });
        let cases = moments
            .iter()
            .enumerate()
            .flat_map(|(index, occurrence)| self.cases_answering(&sources, index, occurrence));
        cases.filter(|case| self.bar_on(case, &[], Surroundings::RICH).is_none()).collect()
    }

    /// A figure that an ability has kept standing with no Health falls once that is over.
    fn fell_the_spent(&mut self, cx: &mut Context) -> Ruling {
        self.figures.values_mut().for_each(|figure| figure.is_spared &= figure.health_left() <= 0);
        for id in self.figures_where(|figure| figure.is_on_map() && figure.health_left() <= 0) {
            if !self.clings_on(id) {
                self.defeat(id, Cause::Ability(None), cx)?;
            }
        }
        Ok(())
    }

    pub(in crate::assault::field) fn clings_on(&self, id: Id) -> bool {
        let is_spent = self.figures.get(&id).is_some_and(|figure| figure.is_spared);
        let has_an_attack = self.abilities.grants.iter().any(|grant| grant.figure == id)
            || self.attacks.values().any(|attack| attack.attacker == id || attack.target == id);
        (is_spent && has_an_attack) || self.has_perk(id, Perk::NoDefeat)
    }

    /// Play has moved on from the moments that `passes` picks out.
    pub fn lapse_where(&mut self, passes: impl Fn(&Moment) -> bool, cx: &mut Context) {
        if self.abilities.moments.is_empty() {
            return;
        }
        let is_passing = |occurrence: &Occurrence| occurrence.fired && passes(&occurrence.moment);
        let mut missed: Vec<(String, String)> = (self.open_cases().iter())
            .filter(|case| {
                case.occurrence.and_then(|index| self.abilities.moments.get(index)).is_some_and(is_passing)
            })
            .filter(|case| self.is_due(case) && !case.source.is_secret())
            .map(|case| (self.user_of(case), case.source.name().into()))
            .collect();
        missed.dedup();
        missed.into_iter().for_each(|(by, ability)| cx.emit(Notice::AbilityLapsed { by, ability }));
        self.abilities.moments.retain(|occurrence| !is_passing(occurrence));
    }

    /// Something new begins, so that nothing which came before can be answered any more.
    pub fn lapse(&mut self, cx: &mut Context) {
        self.lapse_where(|_| true, cx);
        self.expire(Until::Attack);
        self.abilities.grants.clear();
        self.board.leeway.clear();
        self.abilities.draws.clear();
        self.abilities.discount = 0;
    }

    /// The Status Phase begins, and with it whatever went with an activation is over.
    pub fn begin_status_phase(&mut self) {
        self.expire(Until::Activation);
        self.arise(Moment::StatusPhase, None);
    }

    pub fn begin_round(&mut self) {
        self.expire(Until::Round);
        self.forget_the_fallen();
        self.figures.values_mut().for_each(|figure| (figure.attacked, figure.rested) = (false, false));
        self.arise(Moment::RoundStart, None);
    }

    /// The end of an activation stays open after its counts are forgotten, so what was used in it is noted there.
    pub(in crate::assault::field) fn carry_limits_over(&mut self) {
        let abilities = &mut self.abilities;
        for end in
            abilities.moments.iter_mut().filter(|occurrence| occurrence.moment == Moment::ActivationEnd)
        {
            let used = abilities
                .uses
                .iter()
                .filter(|counted| counted.until == Until::Activation && counted.by == end.figure);
            end.answered_by.extend(used.map(|counted| counted.ability.clone()));
        }
    }

    /// Ends whatever was counted or lent for so long.
    pub fn expire(&mut self, until: Until) {
        self.abilities.uses.retain(|counted| counted.until != until);
        let held = self
            .figures
            .values_mut()
            .map(|figure| &mut figure.cards)
            .chain(self.abilities.side_cards.values_mut());
        held.for_each(|cards| cards.retain(|card| card.until != Some(until)));
    }

    /// Puts the reminders of a moment at which nothing can be taken into the log.
    pub fn remind(&self, moment: Moment, cx: &mut Context) {
        let sources = self.sources(&|ability| ability.when.contains(&moment));
        for case in sources
            .iter()
            .filter(|source| !source.is_secret())
            .filter_map(|source| self.case(source, &moment, None, None))
        {
            if self.checks_that(Some(false), &case).next().is_none() {
                let (by, ability) = (self.user_of(&case), case.source.name().into());
                cx.emit(Notice::AbilityUsed {
                    by,
                    ability,
                    summary: case.source.text.summary_of(case.ability()),
                    is_reminder: true,
                });
            }
        }
    }
}
