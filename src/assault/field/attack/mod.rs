//! Attacks, from declaring one to resolving it (ATK, KEY, PWR-2).
//!
//! Nothing touches a figure until the attack is resolved, so an abandoned attack leaves no trace.

mod abilities;
mod aim;
mod bargain;
mod declare;
mod pool;
mod prospects;
mod reroll;
mod resolve;
mod roll;
mod stage;
mod surges;
mod trial;

pub use declare::Detail;
pub use pool::{BonusSource, Pool};
pub use roll::throw;
pub use stage::Stage;
pub use surges::{SurgePick, Verdict};
pub use trial::{Fighter, Trial};

use super::abilities::{Grant, Taken};
use super::{Changes, Field, Modifier, Notice};
use crate::assault::{Context, Event};
use crate::base::tracked::{tracked, tracked_whole};
use crate::base::{Id, Reason, Refusal, Ruling, Seat, keywords, record};
use crate::content::cards::{PowerToken, Weapon};
use crate::dice::assault::{Die, Symbols};
use resolve::Resolution;
use std::collections::BTreeSet;

tracked_whole!(Weapon);
tracked_whole!(Modifier);

keywords! {
    /// A moment in which a defender who sits at another seat may respond.
    pub enum Window {
        Closed as "None" = "closed",
        Due = "due",
        Open as "Now" = "open",
    }
}

tracked! {
    pub struct Attack / AttackChange {
        /// It changes with every step, so that two players cannot enter the same die twice.
        pub question: Id,
        pub attacker: Id,
        pub target: Id,
        pub weapon: Weapon,
        /// `None` until it is given. A ranged attack then counts as adjacent.
        pub range: Option<i32>,
        /// It costs no action, though the attacker may be activating.
        pub free: bool,
        pub spend: Option<PowerToken>,
        pub resist: Option<PowerToken>,
        pub extra: Modifier,
        /// Added Cleaves, which are not summed, since each picks its own victim (KEY-4).
        pub cleaves: Vec<i32>,
        /// The pool, fixed by the first result. Empty before that.
        pub dice: Vec<Thrown>,
        pub focused: bool,
        /// The sums on real dice, entered in place of their faces.
        pub totals: Option<Symbols>,
        pub app_rolled: bool,
        /// Indices of the chosen surge abilities; `None` takes the best.
        pub surges: Option<BTreeSet<usize>>,
        pub missed: bool,
        /// Whether the defender meets the attacker's demand; `None` until they say.
        pub pays: Option<bool>,
        /// VPs that the defender pays to take as much damage off.
        pub bought_off: Option<i32>,
        pub token_window as "token_say": Window,
        pub reroll_window as "reroll_say": Window,
        /// Set once the results are final, and only saved if a question then interrupts.
        pub resolution: Option<Resolution>,
        pub taken: Vec<Taken>,
        /// The ability that gave it, if one did.
        pub grant: Option<Grant>,
        /// Something has changed since the defender was last asked, so the attacker looks at it again.
        pub is_answered: bool,
        /// On a board, the square of the target that it is at.
        pub aim: Option<crate::geometry::Square>,
    }
}

record! {
    pub struct Thrown {
        pub die: Die,
        pub face: Option<usize>,
        pub rerolled: bool,
 /// Which of the pool's particular rerolls that took, unless it was a plain one.
 pub allowance: Option<usize>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum AttackAction {
    Declare {
        attacker: Id,
        target: Id,
        details: Vec<Detail>,
    },
    Redeclare(Vec<Detail>),
    /// Faces and dice are numbered from 1, as the player sees them.
    EnterFaces(Vec<i32>),
    Reroll(Vec<i32>),
    EnterTotals(Symbols),
    Roll,
    Modify(Option<Changes>),
    PickSurges(Vec<SurgePick>),
    ToggleMiss,
    Abandon,
}

impl Thrown {
    pub fn symbols(&self) -> Option<Symbols> {
        self.die.faces().get(self.face?).copied()
    }
}

impl Attack {
    pub fn has_begun_rolling(&self) -> bool {
        !self.dice.is_empty() || self.totals.is_some()
    }

    /// What the dice show, once all of them are in.
    pub fn rolled(&self) -> Option<Symbols> {
        self.totals.or_else(|| {
            self.dice
                .iter()
                .map(Thrown::symbols)
                .sum::<Option<Symbols>>()
                .filter(|_| self.has_begun_rolling())
        })
    }

    /// The Accuracy that it needs (ATK-6, ATK-12).
    pub fn distance(&self) -> i32 {
        if self.weapon.ranged { self.range.unwrap_or(1) } else { 0 }
    }
}

impl Field {
    pub(super) fn apply_attack_action(&mut self, action: AttackAction, cx: &mut Context) -> Ruling {
        match action {
            AttackAction::Declare { attacker, target, details } => {
                self.start_attack(attacker, target, details, cx)
            }
            AttackAction::Redeclare(details) => {
                self.edit_attack(cx, |field, attack, cx| field.redeclare(attack, details, cx))
            }
            AttackAction::EnterFaces(faces) => {
                self.edit_attack(cx, |field, attack, cx| field.enter_faces(attack, &faces, cx))
            }
            AttackAction::Reroll(dice) => {
                self.edit_attack(cx, |field, attack, cx| field.reroll(attack, &dice, cx))
            }
            AttackAction::EnterTotals(totals) => {
                self.edit_attack(cx, |field, attack, cx| field.enter_totals(attack, totals, cx))
            }
            AttackAction::Roll => self.edit_attack(cx, Field::roll),
            AttackAction::Modify(changes) => {
                self.edit_attack(cx, |field, attack, cx| field.modify(attack, changes, cx))
            }
            AttackAction::PickSurges(picks) => {
                self.edit_attack(cx, |field, attack, cx| field.pick_surges(attack, &picks, cx))
            }
            AttackAction::ToggleMiss => self.edit_attack(cx, |_, attack, cx| {
                attack.missed = !attack.missed;
                attack.surges = None;
                cx.emit(Notice::TargetOutOfReach(attack.missed));
                Ok(())
            }),
            AttackAction::Abandon => self.abandon(cx),
        }
    }

    /// The attack that can still be changed.
    pub(super) fn attack(&self) -> Ruling<&Attack> {
        match self.attacks.values().next() {
            Some(attack) if attack.resolution.is_none() => Ok(attack),
            Some(_) => {
                Refusal::input("The attack's results are final. Answer the open question to finish it.")
            }
            None => {
                Refusal::input(Reason::from("No attack is under way. Start one with ").command("attack", "."))
            }
        }
    }

    fn abandon(&mut self, cx: &mut Context) -> Ruling {
        let attack = self.attack()?.clone();
        if let Some(side) = self.attacking_side(&attack) {
            cx.require_seat(side, "abandon its attack")?;
            if attack.app_rolled {
                cx.needs_consent(side.opponent(), "throws away dice that have been rolled");
            }
        }
        cx.emit(Event::AttackAbandoned);
        if let Some(buyer) = attack.bought_off.and(self.side_of(attack.target)) {
            cx.emit(Notice::BargainOff(buyer));
        }
        self.abilities.grants.splice(..0, attack.grant.clone());
        self.attacks.clear();
        Ok(())
    }

    /// Changes the attack under way, if the change leaves it legal.
    fn edit_attack(
        &mut self,
        cx: &mut Context,
        edit: impl FnOnce(&Field, &mut Attack, &mut Context) -> Ruling,
    ) -> Ruling {
        let mut attack = self.attack()?.clone();
        attack.is_answered |= attack.reroll_window == Window::Open;
        edit(self, &mut attack, cx)?;
        self.check_limits(&attack)?;
        attack.question = cx.fresh_id();
        self.attacks.values_mut().for_each(|open| open.clone_from(&attack));
        Ok(())
    }

    pub(super) fn retarget(&mut self, target: Id, cx: &mut Context) -> Ruling {
        self.edit_attack(cx, |field, attack, cx| {
            (attack.target, attack.resist) = (target, None);
            field.aim_anew(attack);
            field.drop_unfit_offers(attack, cx);
            Ok(())
        })
    }

    fn side_of(&self, figure: Id) -> Option<Seat> {
        self.figures.get(&figure)?.side
    }

    /// A foe's ability may make a figure attack.
    pub(super) fn attacking_side(&self, attack: &Attack) -> Option<Seat> {
        attack.grant.as_ref().map(|grant| grant.side).or(self.side_of(attack.attacker))
    }

    fn require_attacker(&self, attack: &Attack, to_do: &str, cx: &Context) -> Ruling {
        self.attacking_side(attack).map_or(Ok(()), |side| cx.require_seat(side, to_do))
    }

    /// Refuses unless the actor plays this figure. Anyone may act for an object.
    fn require_player_of(&self, figure: Id, to_do: &str, cx: &Context) -> Ruling {
        self.side_of(figure).map_or(Ok(()), |side| cx.require_seat(side, to_do))
    }

    fn is_played_elsewhere(&self, figure: Id, cx: &Context) -> bool {
        self.side_of(figure)
            .is_some_and(|side| !cx.actor.acts_for(side) || self.is_left_to_the_rival(side, cx.actor))
    }

    /// An attack lasts until its Blast and Cleave are dealt, and one undo takes all of it back.
    pub fn is_in_attack(&self) -> bool {
        !self.attacks.is_empty() || self.has_splash_question()
    }

    pub(super) fn drop_stale_attack(&mut self) {
        let present = |id: &Id| self.figures.get(id).is_some_and(|figure| figure.is_on_map());
        // A target that falls to the attack must not take its aftermath along.
        self.attacks.retain(|_, attack| {
            present(&attack.attacker) && (present(&attack.target) || attack.resolution.is_some())
        });
    }
}
