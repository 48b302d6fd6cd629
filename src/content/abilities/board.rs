//! What a board changes about an ability: it answers for the table, and carries its moves out.

use super::{AbilityKind, CardAbility, Check, Count, Does, Fit, Perk};

/// A `Choose` of so many takes every figure that fits.
const EACH: i32 = 9;

impl Fit {
    pub fn has(&self, wanted: &impl Fn(&Fit) -> bool) -> bool {
        wanted(self)
            || match self {
                Fit::Not(inner) => inner.has(wanted),
                Fit::Any(fits) => fits.iter().any(|fit| fit.has(wanted)),
                _ => false,
            }
    }

    pub fn needs_a_board(&self) -> bool {
        use Fit::*;
        self.has(&|fit| {
            matches!(fit, Within(..) | Beside(_) | SeenBy(_) | Sees(_) | Near(..) | Exterior | Unsure)
        })
    }
}

impl Count {
    fn is_asked_on_a_board(&self) -> bool {
        self.has(&|count| matches!(count, Count::Asked(..) | Count::Hand(_)))
    }
}

impl Check {
    fn is_asked_on_a_board(&self) -> bool {
        self.has(&|check| match check {
            Check::Board(_, checks) => checks.iter().any(Check::is_asked_on_a_board),
            Check::AtLeast(count, _) => count.is_asked_on_a_board(),
            Check::NoLess(first, second) => first.is_asked_on_a_board() || second.is_asked_on_a_board(),
            _ => matches!(check, Check::Table(_)),
        })
    }
}

impl Does {
    pub fn is_a_move(&self) -> bool {
        matches!(self, Does::Move(..) | Does::Go(..) | Does::Push(..) | Does::Jump(..))
    }

    /// Whether it is a `Choose` that a board can make for the player.
    pub fn picks_by_place(&self) -> bool {
        let Does::Choose(EACH.., fits, ..) = self else { return false };
        fits.iter().any(Fit::needs_a_board) && !fits.contains(&Fit::Unsure)
    }

    /// As `has`, with what only a board carries out.
    fn has_on_a_board(&self, wanted: &impl Fn(&Does) -> bool) -> bool {
        self.has(&|does| match does {
            Does::OnBoard(_, inner) => inner.iter().any(|does| does.has_on_a_board(wanted)),
            _ => wanted(does),
        })
    }

    fn asks_on_a_board(&self) -> bool {
        match self {
            Does::Times(count, _) => count.is_asked_on_a_board(),
            Does::If(check, ..) => check.is_asked_on_a_board(),
            _ => self.asks() && !self.picks_by_place(),
        }
    }
}

impl CardAbility {
    pub fn kind_on_a_board(&self) -> AbilityKind {
        let has = |wanted: fn(&Does) -> bool| self.does.iter().any(|does| does.has_on_a_board(&wanted));
        let is_asked = self.only_if.iter().any(Check::is_asked_on_a_board) && !self.is_assumed();
        if !has(|does| !does.is_frame() && !matches!(does, Does::Say(_))) {
            AbilityKind::Reminder
        } else if self.is_optional() || is_asked || has(Does::asks_on_a_board) {
            AbilityKind::Offered
        } else {
            AbilityKind::Automatic
        }
    }

    /// Those that it always gives on a board. With none, it is a reminder at its moment.
    pub fn perks_on_a_board(&self) -> impl Iterator<Item = Perk> {
        let given = self.does.iter().flat_map(|does| match does {
            Does::OnBoard(_, inner) => &inner[..],
            _ => std::slice::from_ref(does),
        });
        given.filter_map(|does| match does {
            Does::Perk(perk) if perk.needs_a_board() => Some(*perk),
            _ => None,
        })
    }
}

impl Perk {
    pub fn needs_a_board(self) -> bool {
        matches!(
            self,
            Perk::Nimble
                | Perk::Mobile
                | Perk::SeesPast
                | Perk::SwaysControl
                | Perk::Emplaced
                | Perk::NoInteract
        )
    }
}
