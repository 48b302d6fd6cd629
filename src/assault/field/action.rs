//! What players can do to the figures, in any mode.

use super::abilities::Holder;
use super::abilities::{Request, Surroundings, Switch};
use super::attack::AttackAction;
use super::attribute_test::{Test, TestResult};
use super::board::BoardAction;
use super::edits::Edit;
use super::hero_cards::CardState;
use super::{Answer, Changes, Field, FigureAction, Notice};
use crate::assault::{Cause, Context};
use crate::base::{Id, Refusal, Ruling, keywords};
use crate::content::cards::{Condition, PowerToken, Weapon};
use crate::dice::assault::Symbols;

const MAX_TOKENS_AT_ONCE: i32 = 9;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The same for each figure, in order.
    ToFigures(Vec<Id>, ToFigure),
    ToGroups(Vec<Id>, ToGroup),
    Distribute {
        total: i32,
        what: Distributed,
        shares: Vec<(Id, i32)>,
    },
    Act {
        figure: Id,
        action: FigureAction,
    },
    Attack(AttackAction),
    StartTest(Test),
    /// These four go to the open test, or else to the attack.
    Roll,
    EnterTotals(Symbols),
    Modify(Option<Changes>),
    Abandon,
    UseCard {
        holder: Holder,
        card: usize,
        state: CardState,
    },
    /// With no changes, it removes the modifier of that name.
    SetModifier {
        figure: Id,
        name: String,
        changes: Option<Changes>,
    },
    /// `drop` is the index of a carried weapon.
    Equip {
        hero: Id,
        weapon: Weapon,
        drop: Option<usize>,
    },
    Edit(Edit),
    UseAbility(Request),
    Switch(Switch),
    Refresh,
    Board(BoardAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToFigure {
    Damage(i32),
    Heal(i32),
    Strain(i32),
    RecoverStrain(i32),
    GainCondition(Condition),
    DiscardCondition(Condition),
    GainToken {
        token: PowerToken,
        drop: Option<PowerToken>,
    },
    DiscardToken(PowerToken),
    Defeat,
    /// Off the table, without a defeat.
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToGroup {
    Ready,
    Exhaust,
    Flip,
}

keywords! {
    pub enum Distributed {
        Damage = "damage",
        Heal = "heal",
        Strain = "strain",
        Recover = "recover",
        DamageToken = "damage-token",
        SurgeToken = "surge-token",
        BlockToken = "block-token",
        EvadeToken = "evade-token",
    }
}

impl Field {
    pub fn apply_action(&mut self, action: Action, around: Surroundings, cx: &mut Context) -> Ruling {
        match action {
            Action::ToFigures(figures, what) => {
                self.require_on_map(&figures, cx)?;
                figures.into_iter().try_for_each(|id| self.do_to_figure(id, what, cx))
            }
            Action::ToGroups(groups, what) => {
                groups.into_iter().try_for_each(|id| self.do_to_group(id, what, cx))
            }
            Action::Distribute { total, what, shares } => self.distribute(total, what, shares, cx),
            Action::Act { figure, action } => self.take_action(figure, action, cx),
            Action::Attack(action) => self.apply_attack_action(action, cx),
            Action::StartTest(test) => self.start_test(test, cx),
            Action::Roll if self.is_testing() => self.close_test(TestResult::Roll, cx),
            Action::Roll => self.apply_attack_action(AttackAction::Roll, cx),
            Action::EnterTotals(totals) if self.is_testing() => {
                self.close_test(TestResult::Surges(totals.surge), cx)
            }
            Action::EnterTotals(totals) => self.apply_attack_action(AttackAction::EnterTotals(totals), cx),
            Action::Modify(changes) if self.is_testing() => {
                self.modify_test(&changes.unwrap_or_default(), cx)
            }
            Action::Modify(changes) => self.apply_attack_action(AttackAction::Modify(changes), cx),
            Action::Abandon if self.is_testing() => self.close_test(TestResult::Abandoned, cx),
            Action::Abandon => self.apply_attack_action(AttackAction::Abandon, cx),
            Action::UseCard { holder, card, state } => self.use_card(holder, card, state, cx),
            Action::SetModifier { figure, name, changes } => {
                self.set_modifier(figure, &name, changes.as_ref(), cx)
            }
            Action::Equip { hero, weapon, drop } => self.equip(hero, weapon, drop, cx),
            Action::Edit(edit) => self.edit(edit, cx),
            Action::UseAbility(request) => self.use_ability(request, around, cx),
            Action::Switch(switch) => self.switch(switch, cx),
            Action::Refresh => self.refresh(cx),
            Action::Board(action) => self.apply_board_action(action, cx),
        }
    }

    fn close_test(&mut self, result: TestResult, cx: &mut Context) -> Ruling {
        if let Some(owner) = self.pending().and_then(|pending| pending.owner) {
            cx.require_seat(owner, "roll for its test")?;
        }
        self.apply_answer(Some(Answer::Test(result)), cx)
    }

    pub fn require_on_map(&self, figures: &[Id], cx: &mut Context) -> Ruling {
        for id in figures {
            let figure = self.figure(*id)?;
            cx.require_rule(
                figure.is_on_map(),
                format!("{} has withdrawn, and is off the map.", figure.title),
            )?;
        }
        Ok(())
    }

    pub fn require_hero(&self, id: Id, cx: &mut Context) -> Ruling {
        let figure = self.figure(id)?;
        cx.require_rule(
            figure.is_hero(),
            format!("Only heroes can do that, and {} is not one.", figure.title),
        )?;
        self.require_on_map(&[id], cx)
    }

    fn do_to_figure(&mut self, id: Id, what: ToFigure, cx: &mut Context) -> Ruling {
        match what {
            ToFigure::Damage(amount) => self.suffer_damage(id, amount, Cause::Table, cx).map(drop),
            ToFigure::Heal(amount) => self.recover_damage(id, amount, cx),
            ToFigure::Strain(amount) => self.suffer_strain(id, amount, cx),
            ToFigure::RecoverStrain(amount) => self.recover_strain(id, amount, cx),
            ToFigure::GainCondition(condition) => self.gain_condition(id, condition, cx),
            ToFigure::DiscardCondition(condition) => {
                let figure = self.figure(id)?;
                if !figure.has(condition) {
                    cx.emit(Notice::LackedCondition { figure: figure.title.clone(), condition });
                }
                self.discard_condition(id, condition, cx);
                Ok(())
            }
            ToFigure::GainToken { token, drop } => self.gain_token(id, token, drop, cx),
            ToFigure::DiscardToken(token) => self.discard_token(id, token, cx),
            ToFigure::Defeat => self.defeat(id, Cause::Table, cx),
            ToFigure::Remove => self.remove(id, cx),
        }
    }

    fn do_to_group(&mut self, id: Id, what: ToGroup, cx: &mut Context) -> Ruling {
        let group = self.group(id)?;
        if what == ToGroup::Ready || (what == ToGroup::Flip && group.ready == 0) {
            return self.ready(id, cx);
        }
        cx.require_rule(group.ready > 0, format!("{} is already exhausted.", group.title))?;
        self.exhaust(id, cx)
    }

    /// Any figure may get all of it or none, and some may be left over.
    fn distribute(
        &mut self,
        total: i32,
        what: Distributed,
        shares: Vec<(Id, i32)>,
        cx: &mut Context,
    ) -> Ruling {
        let given: i32 = shares.iter().map(|(_, amount)| amount).sum();
        cx.require_rule(
            given <= total,
            format!("That gives out {given}, and there are only {total} to distribute."),
        )?;
        cx.emit(Notice::Distributed { what, given, total });
        for (id, amount) in shares.into_iter().filter(|(_, amount)| *amount > 0) {
            self.require_on_map(&[id], cx)?;
            let tokens = |token: PowerToken| (ToFigure::GainToken { token, drop: None }, amount);
            let (share, times) = match what {
                Distributed::Damage => (ToFigure::Damage(amount), 1),
                Distributed::Heal => (ToFigure::Heal(amount), 1),
                Distributed::Strain => (ToFigure::Strain(amount), 1),
                Distributed::Recover => (ToFigure::RecoverStrain(amount), 1),
                Distributed::DamageToken => tokens(PowerToken::Damage),
                Distributed::SurgeToken => tokens(PowerToken::Surge),
                Distributed::BlockToken => tokens(PowerToken::Block),
                Distributed::EvadeToken => tokens(PowerToken::Evade),
            };
            if times > MAX_TOKENS_AT_ONCE {
                return Refusal::input(format!(
                    "Give one figure at most {MAX_TOKENS_AT_ONCE} power tokens at a time."
                ));
            }
            (0..times).try_for_each(|_| self.do_to_figure(id, share, cx))?;
        }
        Ok(())
    }
}
