//! The stages of an attack, and who is waited for in each.

use super::Pool;
use super::resolve::ResolveStage;
use super::{Attack, Window};
use crate::assault::Context;
use crate::assault::field::Field;
use crate::base::{Reason, Refusal, Ruling, Seat};
use crate::dice::assault::Die;

/// In order. An attack passes by those that have nothing to decide, and a question can interrupt any.
///
/// Until its results are final, the stage follows from what has been entered, so going back needs no bookkeeping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The defender meets the attacker's demand, or not.
    Demand,
    /// The attacker picks the dice that the weapon leaves open.
    PickDice,
    Range,
    /// The attacker has declared, and hands over to a defender who holds a power token.
    HandOver,
    DefenderToken,
    Dice,
    /// Rerolls, modifiers and surges.
    Results,
    DefenderReroll,
    Resolving(ResolveStage),
}

impl Attack {
    /// How many attack dice its attacker has yet to pick.
    pub fn dice_to_pick(&self) -> i32 {
        (self.weapon.chosen_dice - self.extra.add.iter().filter(|die| die.is_attack()).count() as i32).max(0)
    }

    /// A demand can stay open beside any of the stages before the roll, so this leaves it out.
    fn stage(&self) -> Stage {
        let declaring = !self.has_begun_rolling();
        if let Some(resolution) = &self.resolution {
            Stage::Resolving(resolution.stage)
        } else if self.rolled().is_some() {
            if self.reroll_window == Window::Open { Stage::DefenderReroll } else { Stage::Results }
        } else if self.token_window == Window::Open {
            Stage::DefenderToken
        } else if declaring && self.dice_to_pick() > 0 {
            Stage::PickDice
        } else if declaring && self.weapon.ranged && self.range.is_none() {
            Stage::Range
        } else if self.token_window == Window::Due {
            Stage::HandOver
        } else {
            Stage::Dice
        }
    }
}

impl Field {
    pub(in crate::assault::field) fn stage_of(&self, attack: &Attack) -> Stage {
        if attack.resolution.is_none() && self.has_open_demand(attack) {
            Stage::Demand
        } else {
            attack.stage()
        }
    }

    pub(in crate::assault::field) fn awaited_in(&self, attack: &Attack, stage: Stage) -> Option<Seat> {
        let (attacker, defender) = (self.attacking_side(attack), self.side_of(attack.target));
        match stage {
            Stage::Demand | Stage::DefenderToken | Stage::DefenderReroll => defender,
            Stage::Dice if attack.reroll_window == Window::Open => defender,
            Stage::Dice if self.next_die(attack).is_some_and(|die| !die.is_attack()) => defender.or(attacker),
            Stage::PickDice
            | Stage::Range
            | Stage::HandOver
            | Stage::Dice
            | Stage::Results
            | Stage::Resolving(_) => attacker,
        }
    }

    /// The die whose face is to be entered next.
    pub(in crate::assault::field) fn next_die(&self, attack: &Attack) -> Option<Die> {
        if attack.has_begun_rolling() {
            attack.dice.iter().find(|thrown| thrown.face.is_none()).map(|thrown| thrown.die)
        } else {
            self.pool(attack).ok()?.dice.first().copied()
        }
    }

    /// Whether a defender at another seat has a reroll or an offer to be asked about.
    pub(in crate::assault::field) fn defender_has_a_say(&self, attack: &Attack) -> bool {
        let may_reroll = |pool: Pool| {
            let left = attack.matchup_now(&pool);
            attack.has_faces()
                && (left.defense_rerolls > 0 || left.rerolls.iter().any(|reroll| !reroll.by_attacker))
        };
        attack.reroll_window == Window::Due
            && (self.pool(attack).is_ok_and(may_reroll) || self.may_respond(attack, false))
    }

    /// What `done` does in an attack: hands over to the defender, takes their word, or resolves it.
    pub(in crate::assault::field) fn continue_attack(&mut self, cx: &mut Context) -> Ruling {
        let Ok(attack) = self.attack().cloned() else { return self.resume_attack(cx) };
        let stage = attack.stage();
        if matches!(stage, Stage::DefenderToken | Stage::DefenderReroll) {
            self.require_player_of(attack.target, "answer for the defender", cx)?;
        } else {
            self.require_attacker(&attack, "go on with its attack", cx)?;
        }
        let moved_on = match stage {
            Stage::DefenderToken => Attack { token_window: Window::Closed, ..attack },
            // The attacker has already said to apply it.
            Stage::DefenderReroll
                if (self.plays_cards() || self.rivals_side().is_some()) && !attack.is_answered =>
            {
                self.make_results_final(&attack, cx)?;
                return self.resume_attack(cx);
            }
            Stage::DefenderReroll => Attack { reroll_window: Window::Closed, is_answered: false, ..attack },
            _ if attack.token_window == Window::Due => Attack { token_window: Window::Open, ..attack },
            Stage::Results
                if self.is_played_elsewhere(attack.target, cx) && self.defender_has_a_say(&attack) =>
            {
                Attack { reroll_window: Window::Open, ..attack }
            }
            _ if stage == Stage::Results || attack.missed => {
                self.make_results_final(&attack, cx)?;
                return self.resume_attack(cx);
            }
            _ if cx.forced => return self.abandon(cx),
            Stage::Range => {
                return Refusal::input(
                    Reason::from("Give the range and the dice first, or drop the attack with ")
                        .command("abandon", "."),
                );
            }
            _ => {
                let reason = Reason::from("The dice are not in yet. Enter them, roll them with ");
                return Refusal::input(
                    reason.command("roll", ", or drop the attack with ").command("abandon", "."),
                );
            }
        };
        self.edit_attack(cx, |_, attack, _| {
            *attack = moved_on;
            Ok(())
        })
    }
}
