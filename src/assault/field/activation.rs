//! Counting actions in a tracked activation (ACT, STR-3, CON-1, CON-2).

use super::{Field, Figure, Notice};
use crate::assault::Context;
use crate::base::{Id, Ruling, keywords, record};
use crate::content::abilities::Perk;
use crate::content::cards::{Condition, PlayMode};

pub const ACTIONS: i32 = 2;
const STRAIN_MOVES: i32 = 2;

keywords! {
    pub enum FigureAction {
        Move = "move",
        Interact = "interact",
        Special = "special",
        LongSpecial = "double-special",
        EndBleeding = "end-bleeding",
        EndStunned = "end-stunned",
        StrainMove = "strain-move",
    }
}

impl FigureAction {
    pub fn is_open_to(self, figure: &Figure) -> bool {
        self.ends().is_none_or(|condition| figure.has(condition))
            && (self != FigureAction::StrainMove || figure.is_hero())
    }

    fn ends(self) -> Option<Condition> {
        match self {
            FigureAction::EndBleeding => Some(Condition::Bleeding),
            FigureAction::EndStunned => Some(Condition::Stunned),
            _ => None,
        }
    }
}

record! {
    /// What one figure has done in its activation.
    pub struct Tally {
        pub figure: Id,
        pub actions: i32,
        pub attacks: i32,
        pub strain_moves: i32,
    }
}

impl Field {
    pub fn is_activating(&self, id: Id) -> bool {
        self.figures
            .get(&id)
            .is_some_and(|figure| figure.group.is_some() && figure.group == self.active_group())
    }

    pub fn tally(&self, id: Id) -> Tally {
        let tallies = self.activation.iter().flat_map(|activation| &activation.tallies);
        tallies
            .rev()
            .find(|tally| tally.figure == id)
            .cloned()
            .unwrap_or(Tally { figure: id, ..Tally::default() })
    }

    /// The latest figure to act comes last.
    fn record(&mut self, tally: Tally) {
        if let Some(activation) = &mut self.activation {
            activation.tallies.retain(|other| other.figure != tally.figure);
            activation.tallies.push(tally);
        }
    }

    /// Whether it has acted, and the next figure of its group has begun.
    pub(super) fn has_finished(&self, id: Id) -> bool {
        let latest = self.activation.as_ref().and_then(|activation| activation.tallies.last());
        self.tally(id).actions > 0 && latest.is_some_and(|latest| latest.figure != id)
    }

    pub(super) fn add_action(&mut self, id: Id) {
        let tally = self.tally(id);
        if self.is_activating(id) {
            self.record(Tally { actions: (tally.actions - 1).max(-9), ..tally });
        }
    }

    /// Between two dice, a key for some other action is a slip. A script is taken at its word.
    pub fn require_no_attack(&self, cx: &mut Context) -> Ruling {
        cx.require_rule(
            !(cx.actor.at_dashboard && self.is_in_attack()),
            "An attack is under way. Finish it first.",
        )
    }

    /// The figures that the next action could be for, the likeliest first. One that has begun is the only one.
    pub(super) fn acting_figures(&self, attacks: bool) -> Vec<Id> {
        let members = self.active_group().map(|group| self.members(group)).unwrap_or_default();
        let can_go_on = |id: &Id| {
            let tally = self.tally(*id);
            !self.has_finished(*id) && tally.actions < ACTIONS && !(attacks && tally.attacks > 0)
        };
        let (begun, waiting): (Vec<Id>, Vec<Id>) =
            members.iter().copied().filter(can_go_on).partition(|id| self.tally(*id).actions > 0);
        [begun, waiting, members].into_iter().find(|figures| !figures.is_empty()).unwrap_or_default()
    }

    /// Whether a figure has `cost` actions left. Outside its activation nothing is counted.
    pub fn check_action(&self, id: Id, cost: i32, attacks: bool, cx: &mut Context) -> Ruling {
        let (figure, tally) = (self.figure(id)?, self.tally(id));
        if !self.is_activating(id) {
            return Ok(());
        }
        let title = &figure.title;
        cx.require_rule(
            tally.actions + cost <= ACTIONS,
            format!("{title} has used {} of {ACTIONS} actions.", tally.actions),
        )?;

        cx.require_rule(
            !self.has_finished(id),
            format!("{title} finished when the next figure of its group began."),
        )?;
        let may_repeat = figure.is_hero() || self.has_perk(id, Perk::ManyAttacks);
        cx.require_rule(!attacks || tally.attacks == 0 || may_repeat, self.one_attack_only(title))
    }

    pub(super) fn one_attack_only(&self, title: &str) -> String {
        let rule = if self.plays_cards() { "A figure attacks once" } else { "Only heroes attack twice" };
        format!("{rule} in one activation, and {title} has attacked.")
    }

    /// Counts an action that has been checked and carried out, and makes a Bleeding figure pay for it.
    pub fn count_action(&mut self, id: Id, cost: i32, attacks: bool, cx: &mut Context) -> Ruling {
        if !self.is_activating(id) {
            return Ok(());
        }
        let tally = self.tally(id);
        self.record(Tally {
            actions: tally.actions.saturating_add(cost).min(99),
            attacks: tally.attacks + i32::from(attacks),
            ..tally
        });
        let figure = self.figure(id)?;
        if figure.has(Condition::Bleeding) {
            cx.emit(Notice::Bled { figure: figure.title.clone() });
            self.suffer_strain(id, 1, cx)?;
        }
        Ok(())
    }

    /// Does something that is an action if the figure is activating.
    pub fn as_action(
        &mut self,
        id: Id,
        cx: &mut Context,
        work: impl FnOnce(&mut Field, &mut Context) -> Ruling,
    ) -> Ruling {
        self.check_action(id, 1, false, cx)?;
        self.lapse_where(|_| true, cx);
        work(self, cx)?;
        self.count_action(id, 1, false, cx)
    }

    pub(super) fn actions_left(&self, id: Id) -> i32 {
        (ACTIONS - self.tally(id).actions).max(0)
    }

    pub(super) fn strain_moves_left(&self, id: Id) -> i32 {
        let hero = self.figures.get(&id).filter(|figure| figure.is_hero() && self.mode == PlayMode::Campaign);
        hero.map_or(0, |hero| {
            (STRAIN_MOVES - self.tally(id).strain_moves).min(hero.endurance - hero.strain).max(0)
        })
    }

    pub(super) fn count_strain_move(&mut self, id: Id, cx: &mut Context) -> Ruling {
        let tally = self.tally(id);
        self.record(Tally { strain_moves: tally.strain_moves + 1, ..tally });
        self.suffer_strain(id, 1, cx)
    }

    pub fn take_action(&mut self, id: Id, action: FigureAction, cx: &mut Context) -> Ruling {
        self.require_no_attack(cx)?;
        let figure = self.figure(id)?.clone();
        let title = &figure.title;
        cx.require_rule(
            self.is_activating(id),
            format!("{title} is not activating. Activate its group first."),
        )?;
        let taken = Notice::ActionTaken { figure: title.clone(), action, speed: figure.speed };
        let moves = matches!(action, FigureAction::Move | FigureAction::StrainMove);
        cx.require_rule(
            !(moves && figure.has(Condition::Stunned)),
            format!("{title} is Stunned, and cannot leave its space."),
        )?;
        if action == FigureAction::StrainMove {
            let tally = self.tally(id);
            cx.require_rule(
                figure.is_hero() && self.mode == PlayMode::Campaign,
                "Only campaign heroes may take strain to move.",
            )?;
            cx.require_rule(
                tally.strain_moves < STRAIN_MOVES,
                format!("A hero takes strain to move at most {STRAIN_MOVES} times an activation."),
            )?;
            cx.require_rule(
                figure.strain < figure.endurance,
                format!("{title} cannot choose to take strain past Endurance."),
            )?;
            cx.emit(taken);
            self.add_points(id, 1);
            return self.count_strain_move(id, cx);
        }
        let cost = if action == FigureAction::LongSpecial { 2 } else { 1 };
        self.check_action(id, cost, false, cx)?;
        self.lapse_where(|_| true, cx);
        cx.emit(taken);
        if moves {
            self.add_points(id, figure.speed);
        }
        if let Some(condition) = action.ends() {
            cx.require_rule(figure.has(condition), format!("{title} is not {condition}."))?;
            self.discard_condition(id, condition, cx);
        }
        self.count_action(id, cost, false, cx)
    }
}
