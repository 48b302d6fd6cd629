//! With no board: an order lists what a figure would like to do, and the table says which of that it can.

use super::plans::Means;
use super::shots::{SLIGHT, Shot};
use super::{Deed, Mind, OrderChoice, PostKind, Step, Task, ranked};
use crate::assault::field::abilities::Grant;
use crate::base::text::{listed, only_if};
use crate::base::{Id, record};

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
        let step = |deed: Deed| (self.propose)(Step { deed, reason: String::new(), is_shown: false });
        !self.field.rival.settled.is_empty() && (step(Deed::FollowOrder) || step(Deed::DropOrder))
    }

    /// For the open question. `nobody` is the command if none qualifies.
    pub fn order_a_pick(
        &self,
        title: &str,
        words: &str,
        figures: impl Iterator<Item = Id>,
        nobody: &str,
    ) -> bool {
        let choices = figures.take(9).map(|id| choice(self.title(id), [format!("answer {id}")])).collect();
        let question = self.field.pending().map(|pending| pending.id).or(self.question);
        let order = Order {
            title: title.into(),
            words: words.into(),
            choices,
            otherwise: choice("nobody", [nobody.into()]),
            question,
            ..Order::default()
        };
        (self.propose)(Step { deed: Deed::Order(order), reason: String::new(), is_shown: false })
    }

    fn is_ruled_out(&self, task: &str) -> bool {
        self.field.rival.ruled_out.iter().any(|own| own == task)
    }

    /// `figure` is the one that is acting, with so many actions. With none, it is a task that takes no action.
    pub fn do_a_task(&self, figure: Option<Id>, actions: i32) -> bool {
        let is_now = |task: &&Task| {
            (figure.is_some() && task.figure == figure && task.actions <= actions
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
            let how = walker
                .filter(|_| spare > 0)
                .map_or("where it stands".into(), |(_, speed)| format!("by moving up to {}", speed * spare));
            let words = format!(
                "{}. {}{}Can it be done{}?",
                task.label,
                task.note,
                only_if(!task.note.is_empty(), " "),
                only_if(task.figure.is_some(), format!(", {how}"))
            );
            let lines = walker.into_iter().flat_map(|(id, _)| moves(id, spare)).chain([task.line.clone()]);
            let (choices, otherwise) = (vec![choice("yes: it does so", lines)], choice("no", []));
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
        shots.truncate(MOST_TARGETS);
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

    /// How near it must be, in words that follow "the first of these".
    fn nearness(&self, shot: &Shot, may_move: bool) -> String {
        let sure = shot.sure_range(self);
        // Further off, the shot is not worth the action.
        let furthest = (sure..sure + 6)
            .take_while(|range| shot.worth(*range, self) > 0.4 * shot.worth(sure, self))
            .last()
            .unwrap_or(sure);
        match shot.reach {
            Some(..=1) => "that is then adjacent".replace(" then", if may_move { " then" } else { "" }),
            Some(reach) => format!("in sight within {reach}"),
            None if may_move && sure < furthest => {
                format!("in sight within {furthest}, from {sure} away if it can")
            }
            None => format!("in sight within {furthest}"),
        }
    }

    pub(super) fn order_an_attack(&self, grant: &Grant) -> bool {
        let (id, task) = (grant.figure, format!("{} {}", grant.name, grant.figure));
        let targets = self.targets(id, Some(grant));
        let Some((_, first)) = targets.first().filter(|_| !self.is_ruled_out(&task)) else { return false };
        let words = format!("{}: attack the first of these {}.", grant.name, self.nearness(first, false));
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

    pub(super) fn act_by_order(&self, id: Id, means: Means) -> bool {
        let (targets, uses) = (
            if means.attacks.min(means.actions) > 0 { self.targets(id, None) } else { Vec::new() },
            self.uses_in_activation(id),
        );
        let best = targets.first().map_or(0.0, |(worth, _)| *worth);
        let mut sure = uses.iter().filter(|way| {
            way.needs.is_none() && way.worth > if way.actions > 0 { best.max(SLIGHT) } else { SLIGHT }
        });
        if sure.any(|way| self.take(way)) {
            return true;
        } else if means.actions == 0
            || means.speed == 0 && targets.is_empty()
            || self.is_ruled_out(&format!("action {id} move"))
        {
            return false;
        }
        let post =
            |kind: PostKind| self.aims().posts.iter().find(|post| post.kind == kind && post.is_for(id));
        let (errand, is_spared) = (
            post(PostKind::Errand).filter(|post| post.actions == 0 || post.by.is_some()),
            self.aims().spared.contains(&id),
        );
        let quarry = targets.first().map_or("the nearest Rebel".into(), |(_, shot)| {
            format!("{} or a nearer healthy hero", self.title(shot.target))
        });
        let toward = match (errand, post(PostKind::Guard)) {
            (Some(errand), _) => format!("toward {}", errand.words),
            _ if is_spared || self.field.tally(id).attacks > 0 && post(PostKind::Guard).is_none() => {
                "out of the Rebels' sight".into()
            }
            (_, Some(guard)) => format!("toward {} that is nearest to a Rebel", guard.words).replace(
                " that is nearest to a Rebel",
                only_if(guard.words.starts_with("a "), " that is nearest to a Rebel").as_str(),
            ),
            _ => format!("toward {quarry}"),
        };
        // One that attacks twice stays, if it has a target where it is. One with an errand of its own hurries on.
        let stays = means.attacks > 1 || means.is_emplaced || is_spared;
        let is_in_a_hurry = errand.is_some_and(|errand| errand.actions == 0);
        let may_move = means.actions > 1 && !stays && means.speed > 0;
        let walk = || moves(id, may_move.into());
        let attacks = targets.iter().filter(|_| !is_in_a_hurry).map(|(worth, shot)| {
            (*worth, choice(self.title(shot.target), walk().chain([format!("attack {id} {}", shot.target)])))
        });
        let specials = uses
            .iter()
            .filter(|way| way.needs.is_some() && way.actions > 0 && !is_in_a_hurry)
            .take(MOST_ABILITIES)
            .map(|way| {
                let on = only_if(
                    !way.picks.is_empty(),
                    format!(" on {}", listed(way.picks.iter().map(|pick| self.title(*pick)), "and")),
                );
                let first = walk().filter(|_| way.actions < means.actions);
                let label = format!(
                    "{}{on} ({}{})",
                    way.name,
                    way.needs.clone().unwrap_or_default(),
                    only_if(may_move && way.actions == means.actions, ", without moving")
                );
                (way.worth, choice(label, first.chain([way.line.clone()])))
            });
        let mut choices: Vec<OrderChoice> =
            ranked(attacks.chain(specials)).into_iter().map(|(_, choice)| choice).collect();
        choices.retain(|choice| choice.lines.last().is_none_or(|line| !self.is_ruled_out(line)));
        // It keeps an action back, if it could then attack.
        let steps = if means.attacks > 1 && !means.is_emplaced && !is_in_a_hurry { 1 } else { means.actions };
        let run = format!("move up to {} {toward}", means.speed * steps);
        let is_rooted =
            means.speed == 0 || means.is_emplaced && post(PostKind::Guard).is_some() && errand.is_none();
        let otherwise = if is_rooted {
            choice(
                "it holds its ground",
                [format!("action {id} special")].into_iter().cycle().take(means.actions as usize),
            )
        } else {
            choice(run.clone(), moves(id, steps))
        };
        let words = match targets.first() {
            _ if choices.is_empty() => format!("{}.", crate::base::text::capitalised(&run)),
            Some((_, shot)) if may_move => format!(
                "Move up to {}, to attack the first of these {}.",
                means.speed,
                self.nearness(shot, true)
            ),
            Some((_, shot)) => {
                format!("Without moving, attack the first of these {}.", self.nearness(shot, false))
            }
            None => format!(
                "{}o the first of these that it can.",
                if may_move { format!("Move up to {}, to d", means.speed) } else { "D".into() }
            ),
        };
        let reason = if is_in_a_hurry {
            format!("{} hurries on.", self.title(id))
        } else {
            self.first_choice(id, &targets)
        };
        self.give(
            Order {
                title: self.title(id).into(),
                words,
                choices,
                otherwise,
                figure: Some(id),
                ..Order::default()
            },
            reason,
        )
    }
}
