//! With no board: an order lists what a figure would like to do, and the table says which of that it can.

use super::offers::Use;
use super::plans::Means;
use super::shots::{SLIGHT, Shot};
use super::{Deed, Mind, OrderChoice, Post, PostKind, Step, Task, ranked};
use crate::assault::field::Figure;
use crate::assault::field::abilities::Grant;
use crate::base::text::{capitalised, listed, only_if};
use crate::base::{Id, record};

/// Each has one digit.
const MOST_CHOICES: usize = 9;
/// Beyond so many, only heroes are listed.
const MOST_TARGETS: usize = 6;
const MOST_ABILITIES: usize = 3;
/// The range at which it compares its targets.
const USUAL_RANGE: i32 = 3;

record! {
    pub struct Order {
        pub id: Id,
        pub title: String,
        pub words: String,
        /// The most wanted first.
        pub choices: Vec<OrderChoice>,
        pub otherwise: OrderChoice,
        /// It lasts only as long as this figure, this group's activation and this question.
        pub figure: Option<Id>,
        pub group: Option<Id>,
        pub question: Option<Id>,
        /// It was given for want of positions.
        pub is_blind: bool,
        /// What is not asked again in this round, if it cannot be done.
        pub task: Option<String>,
    }
}

fn choice(label: impl Into<String>, lines: impl IntoIterator<Item = String>) -> OrderChoice {
    OrderChoice { label: label.into(), lines: lines.into_iter().collect() }
}

fn moves(id: Id, count: i32) -> impl Iterator<Item = String> {
    std::iter::repeat_n(format!("action {id} move"), count.max(0) as usize)
}

impl Mind<'_> {
    fn give(&self, order: Order, reason: String) -> bool {
        let (group, is_blind) = (self.field.active_group(), !self.has_positions());
        (self.propose)(Step {
            deed: Deed::Order(Order { group, is_blind, ..order }),
            reason,
            is_shown: false,
        })
    }

    /// Goes on with the order that was answered last.
    pub fn follow_order(&self) -> bool {
        !self.field.rival.settled.is_empty()
            && (self.take_quietly(Deed::FollowOrder) || self.take_quietly(Deed::DropOrder))
    }

    /// For the open question. `nobody` is the command if none qualifies.
    pub fn order_a_pick(
        &self,
        title: &str,
        words: &str,
        figures: impl Iterator<Item = Id>,
        nobody: &str,
    ) -> bool {
        let choices =
            figures.take(MOST_CHOICES).map(|id| choice(self.title(id), [format!("answer {id}")])).collect();
        let question = self.field.pending().map(|pending| pending.id).or(self.question);
        let order = Order {
            title: title.into(),
            words: words.into(),
            choices,
            otherwise: choice("nobody", [nobody.into()]),
            question,
            ..Order::default()
        };
        self.take_quietly(Deed::Order(order))
    }

    /// Asks the table for a fact, once for the open question, and enters `line` if it holds.
    pub(super) fn order_if(&self, figure: Id, words: String, line: String) -> bool {
        let Some(question) = self.field.pending().map(|pending| pending.id) else { return false };
        let task = format!("{question} {figure}");
        !self.is_ruled_out(&task)
            && self.give(
                Order {
                    title: self.title(figure).into(),
                    words,
                    choices: vec![choice("yes", [line])],
                    otherwise: choice("no", []),
                    question: Some(question),
                    task: Some(task),
                    ..Order::default()
                },
                String::new(),
            )
    }

    fn is_ruled_out(&self, task: &str) -> bool {
        self.field.rival.ruled_out.iter().any(|own| own == task)
    }

    /// `figure` is the one that is acting, with so many actions. With none, it is a task that takes no action.
    pub fn do_a_task(&self, figure: Option<Id>, actions: i32) -> bool {
        let is_now = |task: &&Task| {
            (figure.is_some()
                && task.figure == figure
                && task.actions <= actions
                && (actions > 0 || self.has_positions())
                || task.actions == 0 && !task.is_unsure
                || task.figure.is_none())
                && !self.is_ruled_out(&task.line)
        };
        self.aims().tasks.iter().filter(is_now).any(|task| {
            let title = task.figure.map_or(self.side().title(), |id| self.title(id));
            if !task.is_unsure {
                return self.show(task.line.clone(), format!("{title} does the mission's work."));
            }
            let walker = task
                .figure
                .filter(|_| !self.has_positions())
                .and_then(|id| Some((id, self.field.figures.get(&id)?.speed)));
            let spare = if walker.is_some() { actions - task.actions } else { 0 };
            let words = format!(
                "{}. {}{}Can it be done?",
                task.label,
                task.note,
                only_if(!task.note.is_empty(), " ")
            );
            let after = |count: i32| {
                let how = match walker {
                    Some((_, speed)) if count > 0 => format!("yes, after moving up to {}", speed * count),
                    _ => format!("yes{}", only_if(task.figure.is_some(), ", where it stands")),
                };
                choice(
                    how,
                    walker.into_iter().flat_map(|(id, _)| moves(id, count)).chain([task.line.clone()]),
                )
            };
            let (choices, otherwise) = ((0..=spare).map(after).collect(), choice("no", []));
            self.give(
                Order {
                    title: title.into(),
                    words,
                    choices,
                    otherwise,
                    figure: task.figure,
                    task: Some(task.line.clone()),
                    ..Order::default()
                },
                String::new(),
            )
        })
    }

    fn targets(&self, id: Id, grant: Option<&Grant>) -> Vec<(f64, Shot)> {
        let worth = |shot: &Shot| shot.worth(USUAL_RANGE, self).max(0.8 * shot.worth(1, self));
        let mut shots = ranked(self.shots_of(id, grant).into_iter().map(|shot| (worth(&shot), shot)));
        shots.retain(|(worth, _)| *worth > SLIGHT);
        let mut place = 0;
        shots.retain(|(_, shot)| {
            place += 1;
            place <= MOST_TARGETS || self.field.figures.get(&shot.target).is_some_and(Figure::is_hero)
        });
        shots.truncate(MOST_CHOICES);
        shots
    }

    fn first_choice(&self, id: Id, targets: &[(f64, Shot)]) -> String {
        let reason = |(_, shot): &(f64, Shot)| {
            format!(
                "{} would pick {}: {}.",
                self.title(id),
                self.title(shot.target),
                self.why(shot, shot.sure_range(self).min(USUAL_RANGE))
            )
        };
        targets.first().map(reason).unwrap_or_default()
    }

    /// Whom it attacks, by how near they must be.
    fn whom(&self, shot: &Shot, may_move: bool) -> String {
        let sure = shot.sure_range(self);
        // Further off, the shot is not worth the action.
        let is_worth_it = |range: &i32| shot.worth(*range, self) > 0.4 * shot.worth(sure, self);
        let furthest = (sure..sure + 6).take_while(is_worth_it).last().unwrap_or(sure);
        match shot.reach {
            Some(..=1) => format!("the first that it {} beside", if may_move { "can get" } else { "is" }),
            Some(reach) => format!("the first that it can see within {reach}"),
            None => format!(
                "the first that it can see within {furthest}{}",
                only_if(may_move && sure < furthest, format!(" ({sure} is better)"))
            ),
        }
    }

    pub(super) fn order_an_attack(&self, grant: &Grant) -> bool {
        let (id, task) = (grant.figure, format!("{} {}", grant.name, grant.figure));
        let targets = self.targets(id, Some(grant));
        let Some((_, first)) = targets.first().filter(|_| !self.is_ruled_out(&task)) else { return false };
        let words = format!("{}: attack {}.", grant.name, self.whom(first, false));
        let choices = targets
            .iter()
            .map(|(_, shot)| choice(self.title(shot.target), [format!("attack {id} {}", shot.target)]))
            .collect();
        let order = Order {
            title: self.title(id).into(),
            words,
            choices,
            otherwise: choice("nobody", []),
            figure: Some(id),
            task: Some(task),
            ..Order::default()
        };
        self.give(order, self.first_choice(id, &targets))
    }

    /// Where it goes if it attacks nobody, in words that follow a move. `None` if it has no reason to leave.
    fn heading(&self, id: Id, means: Means, quarry: Option<Id>) -> Option<String> {
        let post =
            |kind: PostKind| self.aims().posts.iter().find(|post| post.kind == kind && post.is_for(id));
        let has_attacked = self.field.tally(id).attacks > 0;
        match (post(PostKind::Errand), post(PostKind::Guard)) {
            _ if means.speed == 0 => None,
            (Some(errand), _) => Some(format!("toward {}", errand.words)),
            (_, Some(_)) if means.is_emplaced => None,
            (_, guard) if self.aims().spared.contains(&id) || has_attacked && guard.is_none() => {
                Some("out of the Rebels' sight".into())
            }
            (_, Some(guard)) => {
                let is_one_of_several = ["a ", "an "].iter().any(|article| guard.words.starts_with(article));
                Some(format!(
                    "toward {}{}",
                    guard.words,
                    only_if(is_one_of_several, " (the nearest to a Rebel)")
                ))
            }
            _ => Some(format!(
                "toward {}",
                quarry
                    .filter(|quarry| self.aims().is_hunted(*quarry, Some(id)))
                    .map_or("the nearest healthy hero", |quarry| self.title(quarry))
            )),
        }
    }

    /// A special action that only the table can judge, after the move if there is an action for that.
    fn special(&self, id: Id, way: &Use, spare_actions: i32, may_move: bool) -> OrderChoice {
        let on = only_if(
            !way.picks.is_empty(),
            format!(" on {}", listed(way.picks.iter().map(|pick| self.title(*pick)), "and")),
        );
        let still = only_if(may_move && spare_actions == 0, ", without moving");
        let label = format!("{}{on} ({}{still})", way.name, way.needs.as_deref().unwrap_or_default());
        choice(label, moves(id, (may_move && spare_actions > 0).into()).chain([way.line.clone()]))
    }

    pub(super) fn act_by_order(&self, id: Id, means: Means) -> bool {
        let is_running = |post: &Post| post.kind == PostKind::Errand && post.actions == 0 && post.is_for(id);
        let is_in_a_hurry = means.speed > 0 && self.aims().posts.iter().any(is_running);
        let targets = if means.attacks.min(means.actions) > 0 { self.targets(id, None) } else { Vec::new() };
        let (uses, best) = (self.uses_in_activation(id), targets.first().map_or(SLIGHT, |(worth, _)| *worth));
        let is_plainly_good =
            |way: &&Use| way.needs.is_none() && way.worth > if way.actions > 0 { best } else { SLIGHT };
        if uses.iter().filter(is_plainly_good).any(|way| self.take(way)) {
            return true;
        } else if means.actions == 0 || self.is_ruled_out(&format!("action {id} move")) {
            return false;
        }
        // One that could attack twice stays where it is for that, and one with far to go attacks only on its way.
        let stays =
            means.attacks > 1 || means.is_emplaced || self.aims().spared.contains(&id) || is_in_a_hurry;
        let may_move = means.actions > 1 && !stays && means.speed > 0;
        let attack = |(worth, shot): &(f64, Shot)| {
            (
                *worth,
                choice(
                    self.title(shot.target),
                    moves(id, may_move.into()).chain([format!("attack {id} {}", shot.target)]),
                ),
            )
        };
        let specials = uses.iter().filter(|way| way.needs.is_some() && way.actions > 0).take(MOST_ABILITIES);
        let specials =
            specials.map(|way| (way.worth, self.special(id, way, means.actions - way.actions, may_move)));
        let mut choices: Vec<OrderChoice> = ranked(targets.iter().map(attack).chain(specials))
            .into_iter()
            .map(|(_, choice)| choice)
            .collect();
        choices.retain(|choice| choice.lines.last().is_none_or(|line| !self.is_ruled_out(line)));
        choices.truncate(MOST_CHOICES);
        let heading = self.heading(id, means, targets.first().map(|(_, shot)| shot.target));
        // It keeps an action back, if it could then attack.
        let steps = if means.attacks > 1 && !means.is_emplaced && !is_in_a_hurry { 1 } else { means.actions };
        let otherwise = match heading {
            Some(heading) => {
                choice(format!("move up to {} {heading}", means.speed * steps), moves(id, steps))
            }
            None if choices.is_empty() => return false,
            None => choice("it stays", []),
        };
        let order = Order { title: self.title(id).into(), figure: Some(id), ..Order::default() };
        if is_in_a_hurry && means.actions > 1 || choices.is_empty() {
            let words = format!("{}.", capitalised(&otherwise.label));
            let there = (is_in_a_hurry && means.actions > 1)
                .then(|| choice(format!("{} gets it there", means.speed), moves(id, 1)));
            return self.give(
                Order {
                    words,
                    choices: Vec::from_iter(there),
                    otherwise: OrderChoice { label: "done".into(), ..otherwise },
                    ..order
                },
                String::new(),
            );
        }
        let aim = targets.first().map_or("do the first of these that it can".into(), |(_, shot)| {
            format!("attack {}", self.whom(shot, may_move))
        });
        let words = if may_move {
            format!("Move up to {}, and {aim}.", means.speed)
        } else {
            format!("Without moving, {aim}.")
        };
        // If it stays, no action shows that its turn is over.
        let task = otherwise.lines.is_empty().then(|| format!("action {id} move"));
        let otherwise = OrderChoice { label: format!("none: {}", otherwise.label), ..otherwise };
        self.give(Order { words, choices, otherwise, task, ..order }, self.first_choice(id, &targets))
    }
}
