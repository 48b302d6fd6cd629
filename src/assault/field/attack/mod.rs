//! Attacks, from declaring one to applying it (ATK, KEY, PWR-2).
//!
//! Nothing touches a figure until the attack is applied, so an abandoned attack leaves no trace.

mod apply;
mod asks;
mod bargain;
mod commands;
mod declare;
mod dialog;
mod pool;
mod roll;
mod surges;

pub use commands::COMMANDS;
pub use roll::{dice_text, throw};

use super::Field;
use super::modifier::Modifier;
use crate::base::tracked::{tracked, tracked_whole};
use crate::base::{Id, Refusal, Ruling, Seat, keywords, record};
use crate::content::cards::{PowerToken, Weapon};
use crate::dice::assault::{Die, Symbols};
use crate::engine::Call;
use std::collections::BTreeSet;

tracked_whole!(Weapon);
tracked_whole!(Modifier);

keywords! {
    /// Where a defender who sits at another seat gets a say.
    pub enum Say {
        None = "none",
        Due = "due",
        Now = "now",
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
        pub token_say: Say,
        pub reroll_say: Say,
    }
}

record! {
    pub struct Thrown {
        pub die: Die,
        pub face: Option<usize>,
        pub rerolled: bool,
    }
}

impl Thrown {
    fn symbols(&self) -> Option<Symbols> {
        self.die.faces().get(self.face?).copied()
    }
}

impl Attack {
    fn has_begun_rolling(&self) -> bool {
        !self.dice.is_empty() || self.totals.is_some()
    }

    /// What the dice show, once all of them are in.
    fn rolled(&self) -> Option<Symbols> {
        self.totals.or_else(|| {
            self.dice
                .iter()
                .map(Thrown::symbols)
                .sum::<Option<Symbols>>()
                .filter(|_| self.has_begun_rolling())
        })
    }

    /// The Accuracy that it needs (ATK-6, ATK-12).
    fn distance(&self) -> i32 {
        if self.weapon.ranged { self.range.unwrap_or(1) } else { 0 }
    }
}

impl Field {
    fn attack(&self) -> Ruling<&Attack> {
        self.attacks
            .values()
            .next()
            .ok_or_else(|| Refusal::Input("No attack is under way. Start one with `attack`.".into()))
    }

    /// Changes the attack under way, if the change leaves it legal.
    fn edit_attack(
        &mut self,
        call: &mut Call,
        edit: impl FnOnce(&Field, &mut Attack, &mut Call) -> Ruling,
    ) -> Ruling {
        let mut attack = self.attack()?.clone();
        edit(self, &mut attack, call)?;
        self.check_limits(&attack)?;
        attack.question = call.fresh_id();
        self.attacks.values_mut().for_each(|open| open.clone_from(&attack));
        Ok(())
    }

    fn side_of(&self, figure: Id) -> Option<Seat> {
        self.figures.get(&figure)?.side
    }

    /// Refuses unless the actor plays this figure. Anyone may act for an object.
    fn own(&self, figure: Id, deed: &str, call: &Call) -> Ruling {
        self.side_of(figure).map_or(Ok(()), |side| call.own(side, deed))
    }

    /// An attack lasts until its Blast and Cleave are dealt, and one undo takes all of it back.
    pub fn is_in_attack(&self) -> bool {
        !self.attacks.is_empty() || self.has_splash_question()
    }

    pub(super) fn drop_stale_attack(&mut self) {
        let present = |id: &Id| self.figures.get(id).is_some_and(|figure| figure.is_on_map());
        self.attacks.retain(|_, attack| present(&attack.attacker) && present(&attack.target));
    }
}
