//! Paying for movement in an activation: points in hand, then move actions, and a hero's strain (MOV-1, STR-3).

use crate::assault::Context;

use crate::assault::field::{Field, FigureAction};
use crate::base::text::{counted, only_if};
use crate::base::{Id, Ruling};

/// What is taken to have enough movement points, and how many are then left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fare {
    pub actions: i32,
    pub strain: i32,
    pub left: i32,
}

/// What a figure has left to move with.
#[derive(Clone, Copy)]
pub(super) struct Purse {
    points: i32,
    speed: i32,
    actions: i32,
    strain: i32,
}

impl Purse {
    /// The one with the fewest actions.
    pub fn fare(self, cost: i32, with_strain: bool) -> Option<Fare> {
        (0..=self.actions).find_map(|actions| {
            let short = cost - self.points - actions * self.speed;
            let strain = short.max(0);
            (strain <= if with_strain { self.strain } else { 0 }).then_some(Fare {
                actions,
                strain,
                left: strain - short,
            })
        })
    }

    pub fn most(self) -> i32 {
        self.points + self.actions * self.speed
    }
}

impl Field {
    pub fn points_of(&self, id: Id) -> i32 {
        self.board.points.get(&id).copied().unwrap_or(0)
    }

    /// A figure that is not activating has what it would start with.
    pub(super) fn purse(&self, id: Id) -> Purse {
        let (speed, is_done) =
            (self.figures.get(&id).map_or(0, |figure| figure.speed), self.has_finished(id));
        let purse = Purse {
            points: self.points_of(id),
            speed,
            actions: self.actions_left(id),
            strain: self.strain_moves_left(id),
        };
        if is_done { Purse { points: 0, actions: 0, strain: 0, ..purse } } else { purse }
    }

    /// Does nothing with no board.
    pub fn add_points(&mut self, id: Id, points: i32) {
        if self.board.is_on {
            self.board.points.insert(id, (self.points_of(id) + points).clamp(0, 999));
        }
    }

    /// Why an activating figure cannot pay so many movement points.
    pub fn bar_on_points(&self, id: Id, cost: i32, with_strain: bool) -> Option<String> {
        let (purse, title) = (self.purse(id), &self.figures.get(&id)?.title);
        if !self.board.is_on || !self.is_activating(id) || purse.fare(cost, with_strain).is_some() {
            return None;
        } else if self.has_finished(id) {
            return Some(format!("{title} finished when the next figure of its group began."));
        }
        let hint =
            only_if(purse.fare(cost, true).is_some(), " Add the word strain to take strain for the rest.");
        let (cost, most) = (counted(cost, "movement point"), purse.most());
        Some(format!("That takes {cost}, and {title} can have only {most}.{hint}"))
    }

    /// Takes the points, and returns what has yet to be paid for them. A forced figure pays all that it has.
    pub(super) fn spend_points(&mut self, id: Id, cost: i32, with_strain: bool) -> Fare {
        let purse = self.purse(id);
        let fare =
            purse.fare(cost, with_strain).unwrap_or(Fare { actions: purse.actions, ..Fare::default() });
        self.board.points.insert(id, fare.left);
        fare
    }

    /// Either may defeat a Bleeding figure, which then pays no more.
    pub(super) fn pay_fare(&mut self, id: Id, fare: Fare, cx: &mut Context) -> Ruling {
        let strain = std::iter::repeat_n(FigureAction::StrainMove, fare.strain as usize);
        for step in strain.chain(std::iter::repeat_n(FigureAction::Move, fare.actions as usize)) {
            match step {
                _ if !self.has_figure_on_map(id) => break,
                FigureAction::Move => self.count_action(id, 1, false, cx)?,
                _ => self.count_strain_move(id, cx)?,
            }
        }
        Ok(())
    }

    /// For something other than a move. Outside an activation, or with no board, nothing is counted.
    pub fn pay_points(&mut self, id: Id, cost: i32, cx: &mut Context) -> Ruling {
        if !self.board.is_on || !self.is_activating(id) || cost == 0 {
            return Ok(());
        }
        let fare = self.spend_points(id, cost, false);
        cx.emit(super::Notice::PointsSpent { figure: self.figure(id)?.title.clone(), cost, fare });
        self.pay_fare(id, fare, cx)
    }
}
