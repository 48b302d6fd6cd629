//! Moving a figure: with its own movement points, or as far as an ability lets it (MOV, BIG, MAS-3).

use super::{BoardAction, Fare, Notice, Survey};
use crate::assault::field::attack::AttackAction;
use crate::assault::field::{Action, Field, Figure, Kind};
use crate::assault::{Context, Event};
use crate::base::text::counted;
use crate::base::{Id, Reason, Refusal, Ruling, Seat, keywords, record};
use crate::content::abilities::Perk;
use crate::content::cards::Condition;
use crate::geometry::{Pace, Patch};
use serde::{Deserialize, Serialize};

keywords! {
    pub enum Stride {
        Points = "points",
        // MOV-6, MOV-7 and MOV-8.
        Spaces = "spaces",
        Push = "push",
        Jump = "jump",
    }
}

record! {
    /// A move that an ability has given, and that cannot be saved.
    pub struct Leeway {
        pub figure: Id,
        pub stride: Stride,
        pub amount: i32,
        /// The ability's name, and the side that steers.
        pub name: String,
        pub side: Seat,
    }
}

/// How a figure came to a square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// With no fare, it was outside its activation.
    Walked {
        cost: i32,
        fare: Option<Fare>,
    },
    Given {
        ability: String,
        stride: Stride,
        cost: i32,
    },
    /// The table has overruled the board.
    Forced,
    /// To make room.
    Displaced,
}

/// One way to a place where a figure may stop.
#[derive(Clone, Debug)]
pub struct Way {
    pub path: Vec<Patch>,
    pub travel: Travel,
}

impl Leeway {
    pub fn describe(&self) -> String {
        match self.stride {
            Stride::Points => counted(self.amount, "movement point"),
            Stride::Spaces => format!("move up to {}", counted(self.amount, "space")),
            Stride::Push => format!("push up to {}", counted(self.amount, "space")),
            Stride::Jump => format!("jump up to {}", counted(self.amount, "space")),
        }
    }
}

impl Way {
    pub fn end(&self) -> Option<Patch> {
        self.path.last().copied()
    }

    fn cost(&self) -> i32 {
        match self.travel {
            Travel::Walked { cost, .. } | Travel::Given { cost, .. } => cost,
            Travel::Forced | Travel::Displaced => 0,
        }
    }
}

impl Survey<'_> {
    pub fn given_ways(&self, leeway: &Leeway, figure: &Figure, start: Patch) -> Vec<Way> {
        let walker = self.walker(leeway.figure, figure);
        let way = |path: Vec<Patch>, cost: i32| Way {
            path,
            travel: Travel::Given { ability: leeway.name.clone(), stride: leeway.stride, cost },
        };
        if leeway.stride == Stride::Jump {
            let counts = self.grid().counts_from(&Vec::from_iter(start.squares()));
            let jump = |end: Patch| {
                let count = end.squares().filter_map(|square| counts.to(square)).min()?;
                (count <= leeway.amount && end != start).then(|| way(vec![start, end], count))
            };
            return walker.stops_for(start.size()).filter_map(jump).collect();
        }
        let pace = if leeway.stride == Stride::Points { Pace::Points } else { Pace::Spaces };
        let routes = walker.routes(start, pace, leeway.amount);
        routes.ends().map(|(end, cost)| way(routes.path(end), cost)).collect()
    }

    /// Those that an ability gives it, and then the cheapest on foot to every other place, however far.
    pub fn ways(&self, id: Id) -> Vec<Way> {
        let (Some(figure), Some(start)) = (self.field.figures.get(&id), self.base(id)) else {
            return Vec::new();
        };
        let leeway = self.field.leeway_of(id);
        let mut ways = leeway.map(|leeway| self.given_ways(leeway, figure, start)).unwrap_or_default();
        if leeway.is_none() || self.field.is_activating(id) {
            let walker = self.walker(id, figure);
            let routes = walker.routes(start, Pace::Points, i32::MAX);
            let given: Vec<Patch> = ways.iter().filter_map(Way::end).collect();
            let walks = routes.ends().filter(|(end, _)| !given.contains(end));
            ways.extend(walks.map(|(end, cost)| Way {
                path: routes.path(end),
                travel: Travel::Walked { cost, fare: None },
            }));
        }
        ways
    }
}

impl Field {
    pub fn leeway_of(&self, id: Id) -> Option<&Leeway> {
        self.board.leeway.iter().find(|leeway| leeway.figure == id)
    }

    /// What a walk of this cost would take, with no strain and with strain in place of an action.
    pub fn fares(&self, id: Id, cost: i32) -> [Option<Fare>; 2] {
        let purse = self.purse(id);
        [false, true].map(|with_strain| purse.fare(cost, with_strain))
    }

    /// Points join those of an activation that goes on. Anything else must be used at once.
    pub fn allow_move(&mut self, leeway: Leeway, may_be_saved: bool) {
        let id = leeway.figure;
        if leeway.stride == Stride::Points && may_be_saved && self.is_activating(id) && !self.has_finished(id)
        {
            return self.add_points(id, leeway.amount);
        }
        let is_alike = |own: &&mut Leeway| {
            (own.figure, own.stride, leeway.stride) == (id, Stride::Points, Stride::Points)
        };
        match self.board.leeway.iter_mut().find(is_alike) {
            Some(own) => own.amount = (own.amount + leeway.amount).min(99),
            None if self.board.is_on && !self.board.left_off.contains(&id) && leeway.amount > 0 => {
                self.board.leeway.push(leeway)
            }
            None => {}
        }
    }

    /// Why a figure cannot move of its own accord (CON-2, MAS-3).
    pub fn bar_on_moving(&self, id: Id) -> Option<String> {
        let figure = self.figures.get(&id)?;
        if self.leeway_of(id).is_some_and(|leeway| leeway.stride == Stride::Push) {
            None
        } else if figure.kind == Kind::Object {
            Some(format!("{} is an object, and does not walk.", figure.title))
        } else if figure.has(Condition::Stunned) {
            Some(format!("{} is Stunned, and cannot leave its space.", figure.title))
        } else {
            let reason =
                || format!("{} has stopped on a figure, and moves no more this activation.", figure.title);
            self.board.halted.contains(&id).then(reason)
        }
    }

    /// With no board, any action but an attack is taken for a move.
    pub(in crate::assault::field) fn has_moved(&self, id: Id) -> bool {
        let tally = self.tally(id);
        tally.actions > tally.attacks && (!self.board.is_on || self.board.points.contains_key(&id))
    }

    pub(in crate::assault::field) fn bar_of_emplacement(&self, id: Id) -> Option<String> {
        let figure = self
            .figures
            .get(&id)
            .filter(|_| self.board.is_on && self.perks_on_a_board(id).contains(&Perk::Emplaced))?;
        Some(format!("{} {}.", figure.title, Perk::Emplaced))
    }

    /// A single square leaves it open which way round a large base ends.
    fn way_to(&self, id: Id, to: Patch, start: Patch, cx: &mut Context) -> Ruling<Way> {
        let (survey, figure) = (self.survey(), self.figure(id)?);
        let is_meant = |way: &Way| {
            way.end().is_some_and(|end| end == to || to.area() == 1 && end.at == to.at && end.at != start.at)
        };
        let rank = |way: &Way| (matches!(way.travel, Travel::Walked { .. }), way.cost());
        if let Some(way) = survey.ways(id).into_iter().filter(is_meant).min_by_key(rank) {
            return Ok(way);
        } else if to == start || to == start.at.into() {
            return Refusal::input(format!("{} is already at {to}.", figure.title));
        }
        let (end, bar) = survey.base_at(id, figure, to)?;
        let no_way = match self.leeway_of(id) {
            Some(leeway) => {
                format!("{} cannot get to {to} with {}: {}.", figure.title, leeway.name, leeway.describe())
            }
            None => format!("{} has no way to {to}: walls, doors or terrain close it off.", figure.title),
        };
        cx.require_no_bar(bar.or(Some(no_way)))?;
        Ok(Way { path: vec![start, end], travel: Travel::Forced })
    }

    pub(super) fn move_figure(&mut self, id: Id, to: Patch, with_strain: bool, cx: &mut Context) -> Ruling {
        let figure = self.figure(id)?;
        let Some(start) = self.survey().base(id).filter(|_| self.can_act(figure)) else {
            let reason = Reason::from(format!("{} is not on the board. Put it there with ", figure.title));
            return Refusal::input(reason.command("place", "."));
        };
        let Way { path, mut travel } = self.way_to(id, to, start, cx)?;
        let is_given = matches!(travel, Travel::Given { .. });
        let steering = self.leeway_of(id).filter(|_| is_given).map(|leeway| leeway.side).or(figure.side);
        steering.into_iter().for_each(|side| cx.needs_consent(side, "moves one of its figures"));
        cx.require_no_bar(self.bar_on_moving(id))?;
        if !is_given {
            self.require_no_attack(cx)?;
        }
        let place = self.board.leeway.iter().position(|leeway| leeway.figure == id);
        let leeway = place.map(|place| self.board.leeway.remove(place));
        let mut owed = Fare::default();
        match &mut travel {
            Travel::Given { stride: Stride::Points, cost, .. } => leeway.into_iter().for_each(|leeway| {
                self.allow_move(Leeway { amount: leeway.amount - *cost, ..leeway }, false)
            }),
            Travel::Walked { cost, fare } if self.is_activating(id) => {
                cx.require_no_bar(self.bar_on_points(id, *cost, with_strain))?;
                cx.require_no_bar(self.bar_of_emplacement(id).filter(|_| self.tally(id).attacks > 0))?;
                owed = self.spend_points(id, *cost, with_strain);
                *fare = Some(owed);
                if owed.actions > 0 {
                    self.lapse_where(|_| true, cx);
                }
            }
            // A script may keep positions alone, and leave the turns to the table.
            Travel::Walked { .. } => {
                let reason =
                    format!("{} is not activating, and no ability moves it.", self.figure(id)?.title);
                cx.require_rule(!cx.actor.at_dashboard, reason)?
            }
            _ => {}
        }
        self.board.trail.clone_from(&path);
        self.travel(id, path, travel, cx)?;
        if self.make_room_for(id, cx)? {
            self.board.halted.insert(id);
            cx.emit(Notice::Halted(self.figure(id)?.title.clone()));
        }
        self.follow_move(cx)?;
        self.pay_fare(id, owed, cx)
    }

    pub(super) fn travel(&mut self, id: Id, path: Vec<Patch>, travel: Travel, cx: &mut Context) -> Ruling {
        if let Some(&end) = path.last() {
            self.board.bases.insert(id, end);
            self.bring_token_along(id, end);
        }
        cx.emit(Event::Moved { figure: self.named(id)?, path, travel });
        Ok(())
    }

    /// An activation, or a round, has begun or ended.
    pub(in crate::assault::field) fn forget_movement(&mut self) {
        self.board.points.clear();
        self.board.halted.clear();
    }

    /// The group that a player means to activate, by moving or attacking with one of its figures in their turn.
    pub fn group_woken_by(&self, id: Id) -> Option<Id> {
        let group = self.figures.get(&id)?.group?;
        let is_due =
            self.groups.get(&group).is_some_and(|group| group.ready > 0 && Some(group.side) == self.turn());
        (self.survey().base(id).is_some() && self.activation.is_none() && is_due).then_some(group)
    }

    /// A player who moves or attacks in their turn need not say first who activates, unless an ability gave it.
    pub fn group_woken_for(&self, action: &Action, cx: &Context) -> Option<Id> {
        let id = match *action {
            Action::Board(BoardAction::Move { figure, .. }) if self.leeway_of(figure).is_none() => figure,
            Action::Attack(AttackAction::Declare { attacker, .. })
                if self.abilities.grants.iter().all(|grant| grant.figure != attacker) =>
            {
                attacker
            }
            _ => return None,
        };
        self.group_woken_by(id).filter(|_| cx.actor.at_dashboard)
    }
}
