//! What an ability's costs and effects are worth to the side that uses it.

use super::Mind;
use super::plans::Options;
use super::shots::best_shot;
use super::worth::{STRAIN, THREAT, TOKEN};
use crate::assault::field::Figure;
use crate::assault::field::abilities::{Case, Grant, Step};
use crate::assault::field::board::Leeway;
use crate::base::Id;
use crate::content::abilities::{Cost, Deck, Does, Party};

/// An effect that it has no better measure of. Cards are written to help whoever uses them.
const SOME_USE: f64 = 0.4;
const PER_POINT: f64 = 0.12;
const CARD: f64 = 0.4;
/// Of two figures that it could help alike, it helps the stronger, by this share of its worth.
const LEAN: f64 = 0.01;

impl Mind<'_> {
    fn harm_of_strain(&self, id: Id, figure: &Figure, amount: i32) -> f64 {
        let held = amount.min(figure.endurance - figure.strain).max(0);
        STRAIN * f64::from(held) + self.stake(id, None).harm((amount - held).into())
    }

    /// Without its actions, which are worth whatever else they could do.
    pub(super) fn price_of(&self, case: &Case) -> f64 {
        let payer = case.you.and_then(|id| Some((id, self.field.figures.get(&id)?)));
        let holder = self.stake(case.you.or(case.that).unwrap_or_default(), None);
        let price = |cost: &Cost| match cost {
            Cost::Actions(_) | Cost::Surges(_) | Cost::Table(_) => 0.0,
            Cost::Strain(amount) | Cost::Damage(amount) => {
                payer.map_or(0.0, |(id, figure)| self.harm_of_strain(id, figure, *amount))
            }
            Cost::Threat(threat) => THREAT * f64::from(*threat),
            Cost::Vps(vps) => f64::from(*vps),
            Cost::Points(points) => PER_POINT * f64::from(*points),
            Cost::Exhaust
            | Cost::ExhaustMeleeWeapon
            | Cost::Counters(_)
            | Cost::Marker(_)
            | Cost::Style(_) => 0.15,
            Cost::Play => 0.25,
            Cost::CommandCard => CARD,
            // At least what getting it back would be worth, or it would swap the two for ever.
            Cost::Token(_) => TOKEN + LEAN * holder.worth,
            Cost::Condition(lost) => self.worth_of_condition(*lost, holder) + LEAN * holder.worth,
            Cost::Deplete | Cost::Discard => TOKEN,
        };
        case.ability().cost.iter().map(price).sum()
    }

    /// `steps` are all of the ability's, since a move may come before an attack.
    pub(super) fn worth_of_step(&self, case: &Case, step: &Step, steps: &[Step]) -> f64 {
        let (times, ours) =
            (f64::from(step.times), |party: &Party| if *party == Party::Them { -1.0 } else { 1.0 });
        match &step.does {
            does if does.changes_attack() => {
                if case.is_in_attack() {
                    0.0
                } else {
                    SOME_USE
                }
            }
            does if does.who().is_some() => {
                let figures = step.figures.iter().filter_map(|id| Some((*id, self.field.figures.get(id)?)));
                figures.map(|(id, figure)| self.worth_on(id, figure, case, step, steps)).sum()
            }
            Does::Threat(amount) | Does::Discount(amount) => THREAT * f64::from(*amount) * times,
            Does::Vps(party, vps) => ours(party) * f64::from(*vps) * times,
            Does::Draw(party, cards) => ours(party) * CARD * f64::from(*cards) * times,
            Does::DrawFewer(cards) => -CARD * f64::from(*cards),
            Does::Score(_) => 4.0,
            Does::Return | Does::Companion(_) | Does::Arrive => 3.5,
            Does::Attach | Does::PutInPlay | Does::Script(_) | Does::OpenGroup(_) | Does::Keep(..) => 2.0,
            Does::Cancel | Does::Initiative(Party::Us) | Does::Then(_) | Does::Theirs(_) => 1.0,
            Does::ExhaustThis => -0.15,
            Does::DepleteThis | Does::DiscardThis | Does::Initiative(_) => -SOME_USE,
            Does::Look(..) | Does::Shuffle | Does::Say(_) | Does::OnBoard(..) => 0.0,
            _ => SOME_USE,
        }
    }

    fn worth_on(&self, id: Id, figure: &Figure, case: &Case, step: &Step, steps: &[Step]) -> f64 {
        let (stake, sign, times) = (self.stake(id, case.you), self.sign(id), step.times);
        let condition = |condition, is_held: bool| {
            if figure.has(condition) == is_held { self.worth_of_condition(condition, stake) } else { 0.0 }
        };
        let harmful = || figure.conditions.iter().map(|own| condition(*own, true).min(0.0));
        let is_ready = self
            .field
            .group_of(Some(id))
            .and_then(|group| self.field.groups.get(&group))
            .is_some_and(|group| group.ready > 0);
        let tokens_before = || {
            let earlier = steps.iter().take_while(|other| !std::ptr::eq(*other, step));
            earlier
                .filter(|other| matches!(other.does, Does::Token(..)) && other.figures.contains(&id))
                .count()
        };
        let lean = LEAN * stake.worth;
        match step.does {
            Does::Damage(_, amount) => -sign * stake.harm((amount * times).into()),
            Does::Strain(_, amount) => -sign * self.harm_of_strain(id, figure, amount * times),
            Does::Heal(_, amount) => -sign * stake.harm(-f64::from((amount * times).min(figure.damage))),
            Does::Recover(_, amount) => sign * STRAIN * f64::from((amount * times).min(figure.strain)),
            Does::Apply(_, gained) if condition(gained, false) == 0.0 => 0.0,
            Does::Apply(_, gained) => sign * condition(gained, false) + lean,
            Does::Discard(_, lost) => -sign * condition(lost, true),
            Does::DiscardHarmful(_) => -sign * harmful().sum::<f64>(),
            Does::Token(..) if figure.tokens.len() + tokens_before() >= self.field.token_limit(id) => 0.0,
            Does::Token(..) => sign * (TOKEN * f64::from(times.min(2)) + lean),
            Does::Defeat(_) | Does::Remove(_) | Does::SetAside(_) => -sign * stake.left(),
            Does::Ready(_) if !is_ready => sign * 1.5 * self.power_of(id),
            Does::Exhaust(_) if is_ready => -sign * 1.5 * self.power_of(id),
            Does::Ready(_) | Does::Exhaust(_) | Does::Test(..) => 0.0,
            Does::ExtraAction(_) | Does::Reinforce(_) | Does::Activations(..) => sign * 1.5,
            Does::Attack { .. } => f64::from(times) * self.worth_of_grant(id, figure, case, step, steps),
            // The points of the figure that is acting are part of its plan.
            Does::Move(..)
                if self.field.is_activating(id) && case.occurrence.is_none() && self.has_positions() =>
            {
                0.0
            }
            Does::Move(..) | Does::Go(..) | Does::Jump(..) if sign > 0.0 && self.has_positions() => {
                self.worth_of_move(id, step, steps)
            }
            Does::Move(_, far) | Does::Go(_, far) | Does::Jump(_, far) => {
                sign * (PER_POINT * f64::from(far * times).min(6.0) + lean)
            }
            Does::Retarget(_) => case
                .attack
                .as_ref()
                .map_or(0.0, |attack| self.stake(attack.target, None).harm(3.0) - stake.harm(3.0)),
            Does::Mark(_, _, 1..) if case.source.text.deck == Deck::Mission => 2.0,
            Does::Mark(_, _, ..=0) => 0.0,
            _ => SOME_USE + lean,
        }
    }

    /// Nothing if the figure would stay where it is. A move before an attack is weighed with that.
    fn worth_of_move(&self, id: Id, step: &Step, steps: &[Step]) -> f64 {
        let attacks = steps
            .iter()
            .any(|other| other.figures.contains(&id) && matches!(other.does, Does::Attack { .. }));
        let Some((stride, amount)) = step.stride().filter(|_| !attacks) else { return 0.0 };
        let (leeway, survey) = (
            Leeway { figure: id, stride, amount, name: String::new(), side: self.side() },
            self.field.survey(),
        );
        let gain = |options: Options| {
            let plan = options.best_for_free();
            if plan.to == options.outlook.body.base {
                0.0
            } else {
                plan.gain.min(2.0 * PER_POINT * f64::from(amount))
            }
        };
        self.options_given(&leeway, None, &survey).map_or(0.0, gain)
    }

    fn worth_of_grant(&self, id: Id, figure: &Figure, case: &Case, step: &Step, steps: &[Step]) -> f64 {
        let Does::Attack { with, .. } = &step.does else { return 0.0 };
        let (field, survey) = (self.field, self.field.survey());
        let (weapon, target) = (field.granted_weapon(figure, case, step), case.fixed_target(&step.does));
        let grant = Grant {
            figure: id,
            name: case.source.name().into(),
            side: self.side(),
            weapon,
            with: with.clone(),
            target,
        };
        if figure.has(crate::content::cards::Condition::Stunned) {
            return 0.0;
        } else if !self.has_positions() {
            return 0.8
                * self
                    .shots_of(id, Some(&grant))
                    .iter()
                    .map(|shot| shot.worth(2, self).max(shot.worth(1, self)))
                    .fold(0.0, f64::max);
        }
        let stride = steps.iter().filter(|other| other.figures.contains(&id)).find_map(Step::stride);
        if let Some((stride, amount)) = stride {
            let leeway = Leeway { figure: id, stride, amount, name: String::new(), side: self.side() };
            let plan =
                self.options_given(&leeway, Some(&grant), &survey).map(|options| options.best_for_free());
            return plan.filter(|plan| plan.shot.is_some()).map_or(0.0, |plan| plan.gain);
        }
        let shots = self.aimed(self.shots_of(id, Some(&grant)), &survey);
        survey
            .body(id)
            .and_then(|body| best_shot(&shots, body, survey.sight(), self))
            .map_or(0.0, |(worth, _)| worth)
    }
}
