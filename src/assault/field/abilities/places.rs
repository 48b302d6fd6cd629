//! What abilities ask about position, and do to it. `None` is an answer that only the table has.

use super::judge::Scope;
use super::{Case, Step};
use crate::assault::field::board::{Leeway, Stride, Survey};
use crate::assault::field::{Field, Figure};
use crate::base::Id;
use crate::content::abilities::{CardAbility, Does, Fit, Moment, Perk, Who};

pub(super) fn any_holds(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(false);
    for verdict in verdicts {
        match verdict {
            Some(true) => return verdict,
            Some(false) => {}
            None => so_far = None,
        }
    }
    so_far
}

pub(super) fn all_hold(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any_holds(verdicts.map(|verdict| verdict.map(|holds| !holds))).map(|fails| !fails)
}

impl Step {
    /// The move that it gives, if it is one.
    pub fn stride(&self) -> Option<(Stride, i32)> {
        let (stride, amount) = match self.does {
            Does::Move(_, points) => (Stride::Points, points),
            Does::Go(_, spaces) => (Stride::Spaces, spaces),
            Does::Push(_, spaces) => (Stride::Push, spaces),
            Does::Jump(_, spaces) => (Stride::Jump, spaces),
            _ => return None,
        };
        Some((stride, amount * self.times))
    }
}

impl Field {
    /// Whether a figure fits, where it stands.
    pub(super) fn stands(
        &self,
        id: Id,
        figure: &Figure,
        fit: &Fit,
        (case, scope): (&Case, &Scope),
        survey: &Survey,
    ) -> Option<bool> {
        if !fit.needs_a_board() {
            return Some(self.fits(id, figure, fit, case));
        }
        let with_any = |who: &Who, holds: &dyn Fn(Id) -> Option<bool>| {
            // A side's card may have no figure to measure from.
            let others = Some(self.who(who, case, scope))
                .filter(|others| self.board.is_on && (!others.is_empty() || matches!(who, Who::Every(_))))?;
            any_holds(others.into_iter().map(holds))
        };
        let inner = |fit: &Fit| self.stands(id, figure, fit, (case, scope), survey);
        match fit {
            Fit::Within(most, who) => with_any(who, &|other| survey.is_within(id, other, *most)),
            Fit::Beside(who) => with_any(who, &|other| survey.are_adjacent(id, other)),
            Fit::SeenBy(who) => with_any(who, &|other| survey.sees(other, id)),
            Fit::Sees(who) => with_any(who, &|other| survey.sees(id, other)),
            Fit::Near(most, name) => survey.is_near(id, name, case.source.side, *most),
            Fit::Exterior => survey.is_exterior(id),
            Fit::Not(fit) => inner(fit).map(|holds| !holds),
            Fit::Any(fits) => any_holds(fits.iter().map(inner)),
            _ => None,
        }
    }

    /// How a figure's abilities change the way that it moves and sees.
    pub fn perks_on_a_board(&self, id: Id) -> Vec<Perk> {
        let gives =
            |ability: &CardAbility| ability.cost.is_empty() && ability.perks_on_a_board().next().is_some();
        let sources = self.sources(&gives);
        let cases = sources.iter().filter_map(|source| self.case(source, &Moment::AnyTime, Some(id), None));
        // A check may itself be about sight, so only those that need no board are judged.
        let applies = |case: &Case| {
            case.ability().only_if.iter().all(|check| {
                !check.needs_the_table() && self.holds(check, case, &Scope::default()) == Some(true)
            })
        };
        cases.filter(applies).flat_map(|case| Vec::from_iter(case.ability().perks_on_a_board())).collect()
    }

    /// Does nothing with no board.
    pub(super) fn give_move(&mut self, id: Id, case: &Case, step: &Step) {
        let Some((stride, amount)) = step.stride() else { return };
        let own_side =
            self.figures.get(&id).and_then(|figure| figure.side).filter(|_| stride != Stride::Push);
        let (name, side) = (case.source.name().into(), own_side.unwrap_or(case.source.side));
        self.allow_move(
            Leeway { figure: id, stride, amount, name, side },
            case.moment != Moment::ActivationEnd,
        );
    }
}
