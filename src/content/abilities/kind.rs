//! Whether an ability acts by itself, is offered, or only reminds. It follows from the data alone.

use super::{CardAbility, Check, Cost, Count, Does, Moment, Who, Whose};
use crate::base::keywords;

keywords! {
    pub enum AbilityKind {
        Automatic = "automatic",
        Offered = "offered",
        Reminder = "reminder",
    }
}

impl Check {
    pub fn has(&self, wanted: &impl Fn(&Check) -> bool) -> bool {
        wanted(self)
            || match self {
                Check::Not(inner) => inner.has(wanted),
                Check::Any(checks) => checks.iter().any(|check| check.has(wanted)),
                _ => false,
            }
    }

    pub fn needs_the_table(&self) -> bool {
        self.has(&|check| match check {
            Check::AtLeast(count, _) => count.is_asked(),
            Check::NoLess(first, second) => first.is_asked() || second.is_asked(),
            _ => matches!(check, Check::Table(_) | Check::Board(..)),
        })
    }
}

impl Count {
    pub fn inner(&self) -> &[Count] {
        match self {
            Count::AtMost(_, inner) | Count::Half(inner) | Count::Steps(inner, _) => {
                std::slice::from_ref(inner)
            }
            Count::Sum(parts) | Count::Least(parts) => parts,
            _ => &[],
        }
    }

    /// What it comes to, given what its inner counts come to.
    pub fn of_parts(&self, parts: &[i32]) -> i32 {
        let sum = parts.iter().fold(0, |sum: i32, part| sum.saturating_add(*part));
        match self {
            Count::AtMost(most, _) => sum.min(*most),
            Count::Least(_) => parts.iter().copied().min().unwrap_or(0),
            Count::Half(_) => sum - sum / 2,
            Count::Steps(_, steps) => {
                steps.iter().take(sum.max(0) as usize).next_back().copied().unwrap_or(0)
            }
            _ => sum,
        }
    }

    pub fn has(&self, wanted: &impl Fn(&Count) -> bool) -> bool {
        wanted(self) || self.inner().iter().any(|inner| inner.has(wanted))
    }

    /// The figures that it is a number of.
    pub fn who(&self) -> Option<&Who> {
        use Count::*;
        match self {
            Strain(who)
            | Endurance(who)
            | HealthLeft(who)
            | ActivationTokens(who)
            | Damage(who)
            | FigureCost(who)
            | Dice(who)
            | Conditions(who)
            | Speed(who)
            | Markers(who, _) => Some(who),
            _ => None,
        }
    }

    fn is_asked(&self) -> bool {
        self.has(&|count| matches!(count, Count::Asked(..) | Count::Hand(_) | Count::Board(..)))
    }
}

impl Does {
    /// Whether a player must say something before it can be carried out.
    pub fn asks(&self) -> bool {
        match self {
            Does::Choose(..) | Does::Either(_) | Does::Roll(..) | Does::Test(..) => true,
            Does::AddDie(None) | Does::Token(_, None) | Does::ReplaceDie(_, None) => true,
            Does::ReadyCard | Does::ExhaustImperialCard | Does::DiscardOneHarmful(_) => true,

            Does::Times(count, _) => count.is_asked(),
            Does::If(check, ..) => check.needs_the_table(),
            _ => self.asks_for_a_die(),
        }
    }
}

impl CardAbility {
    pub fn has(&self, wanted: impl Fn(&Does) -> bool) -> bool {
        self.does.iter().any(|does| does.has(&wanted))
    }

    pub fn checks(&self, wanted: impl Fn(&Check) -> bool) -> bool {
        self.only_if.iter().any(|check| check.has(&wanted))
    }

    /// What it costs, if it is a surge ability.
    pub fn surge_cost(&self) -> Option<i32> {
        self.cost.iter().find_map(|cost| if let Cost::Surges(surges) = cost { Some(*surges) } else { None })
    }

    /// A figure's own free reroll is allowed without asking where the figure stands.
    pub fn is_assumed(&self) -> bool {
        self.whose == Whose::Yours
            && self.when.iter().all(Moment::is_in_attack)
            && self.does.iter().all(Does::is_reroll)
    }

    fn needs_the_table(&self) -> bool {
        self.only_if.iter().any(Check::needs_the_table)
    }

    pub(super) fn is_optional(&self) -> bool {
        self.may
            || !self.cost.is_empty()
            || self.when.iter().any(|moment| matches!(moment, Moment::Activation | Moment::AnyTime))
            || self.checks(|check| *check == Check::Lethal)
            || self.has(|does| matches!(does, Does::Attach | Does::PutInPlay))
    }

    /// With no board.
    pub fn kind(&self) -> AbilityKind {
        if !self.has(|does| {
            !does.is_frame() && !matches!(does, Does::Say(_) | Does::Move(..) | Does::OnBoard(..))
        }) {
            AbilityKind::Reminder
        } else if self.is_optional() || self.has(Does::asks) || (self.needs_the_table() && !self.is_assumed())
        {
            AbilityKind::Offered
        } else {
            AbilityKind::Automatic
        }
    }

    /// Whether it is offered only because it needs a choice, and so should not be passed over.
    pub fn is_compulsory(&self) -> bool {
        self.kind() == AbilityKind::Offered
            && self.has(Does::asks)
            && !self.may
            && self.cost.is_empty()
            && !self.needs_the_table()
            && !self.when.iter().any(|moment| matches!(moment, Moment::Activation | Moment::AnyTime))
    }
}
