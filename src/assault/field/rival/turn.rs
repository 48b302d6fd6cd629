//! A side's turn: which group goes, and each step of its figures.

use super::plans::{Means, Options};
use super::shots::SLIGHT;
use super::{Mind, PostKind, ranked};
use crate::assault::field::board::{Leeway, Survey};
use crate::assault::field::{Figure, FigureAction};
use crate::base::Id;
use crate::base::text::slug;
use crate::content::cards::{Condition, PlayMode};
use crate::content::maps::MapDoor;
use crate::geometry::{Patch, Square};

/// A group that could do less than this can wait.
const WORTH_HURRYING: f64 = 0.35;

impl Mind<'_> {
    /// Whether it can see for itself where the figures stand.
    pub fn has_positions(&self) -> bool {
        self.field.survey().knows_every_figure() || self.field.mode == PlayMode::Skirmish
    }

    /// What a figure could do if it activated now, roughly.
    fn prospect_of(&self, id: Id, survey: &Survey) -> f64 {
        let Some((figure, body)) =
            self.field.figures.get(&id).zip(survey.body(id)).filter(|_| self.has_positions())
        else {
            return self.power_of(id);
        };
        let worth = |(foe, _): (Id, &Figure)| {
            let (shot, other) = (self.rough_shot((id, figure), foe)?, survey.body(foe)?);
            let away = self.lookups.counts(survey.grid(), other.base).to(body.base)? - figure.speed;
            let is_clear = away <= 2 || shot.reach.is_some() || survey.sight().sees(body, other);
            Some(shot.worth(away.max(1), self) * if is_clear { 1.0 } else { 0.3 })
        };
        self.foes().filter_map(worth).fold(0.0, f64::max)
    }

    /// `may_pass` is whether the rules would let it wait.
    pub fn activate_a_group(&self, may_pass: bool) -> bool {
        let (field, survey, habits) = (self.field, self.field.survey(), self.habits());
        let ready = field.groups.iter().filter(|(_, group)| group.side == self.side() && group.ready > 0);
        let urgency = |group: Id| {
            let members = field.members(group);
            let has_a_task =
                self.aims().tasks.iter().any(|task| task.figure.is_some_and(|id| members.contains(&id)));
            // One that is nearly down should act while it can.
            let frailty = |id: &Id| {
                field.figures.get(id).map_or(1.0, |figure| {
                    1.0 + 0.5 * f64::from(figure.damage) / f64::from(figure.health.max(1))
                })
            };
            let prospect: f64 = members.iter().map(|id| self.prospect_of(*id, &survey) * frailty(id)).sum();
            let cost: f64 = members.iter().map(|id| self.stake(*id, None).worth).sum();
            match prospect {
                _ if has_a_task => (99.0, "it has the mission's work to do"),
                WORTH_HURRYING.. if habits.looks_ahead => {
                    (self.judged(prospect, group.0), "it can do the most harm now")
                }
                WORTH_HURRYING.. => (2.0 + self.whim((group.0, self.round)), "it may get an attack"),
                _ => (-cost, "it has no good attack to lose"),
            }
        };
        let groups = ranked(ready.map(|(id, group)| {
            let (worth, why) = if habits.goes_for_the_nearest { (0.0, "it is next") } else { urgency(*id) };
            (worth, (id, &group.title, why))
        }));
        let is_idle = groups.first().is_some_and(|(worth, _)| *worth < 0.0);
        may_pass
            && is_idle
            && habits.looks_ahead
            && self.show("pass", "It waits for the other side to commit itself.")
            || groups.iter().any(|(_, (id, title, why))| {
                self.show(format!("activate {id}"), format!("{title} goes next: {why}."))
            })
    }

    /// For a group that the rules do not let activate, so that it holds nothing up.
    pub fn waive_an_activation(&self) -> bool {
        let mut groups =
            self.field.groups.iter().filter(|(_, group)| group.side == self.side() && group.ready > 0);
        groups.any(|(id, _)| self.enter(format!("exhaust {id}")))
    }

    /// The figure that has begun, and then those that have not, the nearest to a foe first.
    fn figures_to_act(&self) -> Vec<Id> {
        let (field, survey) = (self.field, self.field.survey());
        let mut members = field.active_group().map(|group| field.members(group)).unwrap_or_default();
        members.retain(|id| {
            field.has_figure_on_map(*id) && !field.has_finished(*id) && !self.aims().idle.contains(id)
        });
        let gap =
            |id: Id| self.foes().filter_map(|(foe, _)| Some(survey.base(foe)?.gap(survey.base(id)?))).min();
        members.sort_by_cached_key(|id| (field.tally(*id).actions == 0, gap(*id)));
        members
    }

    pub fn go_on_with_the_activation(&self) -> bool {
        let has_positions = self.has_positions();
        let act = |id: Id| match self.means_of(id) {
            None => false,
            Some(means) if self.habits().goes_for_the_nearest => {
                self.shake_off(id, Condition::Stunned) || self.go_for_the_nearest(id, means)
            }
            Some(means) => {
                self.do_a_task(Some(id), means.actions)
                    || self.shake_off(id, Condition::Stunned)
                    || self.would_bleed_out(id, means) && self.shake_off(id, Condition::Bleeding)
                    || if has_positions {
                        self.act_on_the_board(id, means)
                    } else {
                        self.act_by_order(id, means)
                    }
            }
        };
        let (figures, field) = (self.figures_to_act(), self.field);
        let members = field.active_group().map(|group| field.members(group)).unwrap_or_default();
        let has_stood_still =
            has_positions && !figures.is_empty() && members.iter().all(|id| field.tally(*id).actions == 0);
        figures.into_iter().any(act)
            || has_stood_still && self.show("done", "It holds its ground: no move or attack would do better.")
            || self.enter("done")
    }

    fn would_bleed_out(&self, id: Id, means: Means) -> bool {
        self.field.figures.get(&id).is_some_and(|figure| figure.health_left() <= means.actions)
    }

    fn shake_off(&self, id: Id, condition: Condition) -> bool {
        let action = if condition == Condition::Stunned {
            FigureAction::EndStunned
        } else {
            FigureAction::EndBleeding
        };
        self.field.figures.get(&id).is_some_and(|figure| figure.has(condition))
            && self.field.actions_left(id) > 0
            && self.show(format!("action {id} {action}"), "")
    }

    fn act_on_the_board(&self, id: Id, means: Means) -> bool {
        let (survey, uses) = (self.field.survey(), self.uses_in_activation(id));
        if means.actions + means.points == 0 && uses.is_empty() {
            return false;
        }
        let extra = uses.iter().map(|way| way.points).max().unwrap_or(0);
        let Some(options) = self.options_on_foot(id, means, extra, &survey) else { return false };
        let plan = options.best(means);
        let with_ability = uses.iter().map(|way| {
            let attacks = if way.attacks && means.attacks == 1 { 0 } else { means.attacks };
            let after = Means {
                points: means.points + way.points,
                actions: means.actions - way.actions,
                attacks,
                ..means
            };
            // What it does afterwards is worth a little less, being less sure.
            (way.worth + options.best(after).gain - plan.gain, way)
        });
        let is_here = plan.to == options.outlook.body.base;
        ranked(with_ability).iter().any(|(gain, way)| *gain > SLIGHT && self.take(way))
            || plan.spare_actions > 0 && self.shake_off(id, Condition::Bleeding)
            || means.actions > 0
                && self.open_a_door_toward(id, &survey, options.outlook.goal(plan.shot.is_some()))
            || means.actions > 0 && self.hurry_to_a_door(&options, means, &survey)
            || !is_here && self.show(format!("move {id} {}", plan.to), options.purpose(&plan, self))
            || means.attacks.min(means.actions) > 0
                && (plan.shot.is_some() || is_here)
                && self.attack_from_here(id, &options.shots, &survey)
    }

    /// A door that a figure could open from `base`, and that would shorten its way to `goal`.
    fn door_toward(&self, id: Id, base: Patch, survey: &Survey, goal: &[Square]) -> Option<&MapDoor> {
        let gait = survey.gait(id, self.field.figures.get(&id)?);
        let way = |shut: Option<usize>| {
            self.lookups
                .walks(&self.passable(id, survey, shut), goal.to_vec(), gait)
                .to(base)
                .unwrap_or(i32::MAX)
        };
        self.aims().doors.iter().find_map(|index| {
            self.field.board.map.doors.get(*index).filter(|door| {
                door.squares().into_iter().any(|square| base.covers(square)) && way(None) < way(Some(*index))
            })
        })
    }

    pub(super) fn open_a_door_toward(&self, id: Id, survey: &Survey, goal: &[Square]) -> bool {
        survey.base(id).and_then(|base| self.door_toward(id, base, survey, goal)).is_some_and(|door| {
            self.show(
                format!("open {} by {id}", slug(&door.name)),
                format!("{} has to get through a door.", self.title(id)),
            )
        })
    }

    /// A plan does not see past a shut door, so an errand would lose to any attack on this side of it.
    fn hurry_to_a_door(&self, options: &Options, means: Means, survey: &Survey) -> bool {
        let (id, goal) = (options.figure, options.outlook.goal(true));
        let points = means.points + (means.actions - 1) * means.speed;
        let is_at_a_door =
            |base: &Patch| !goal.is_empty() && self.door_toward(id, *base, survey, goal).is_some();
        let nearest =
            options.within(points).filter(|(base, _)| is_at_a_door(base)).min_by_key(|(_, cost)| *cost);
        nearest.is_some_and(|(to, cost)| {
            cost > 0
                && self.show(
                    format!("move {id} {to}"),
                    format!("{} {}.", self.title(id), options.outlook.purpose(to)),
                )
        })
    }

    /// The moves and attacks that abilities have given it.
    pub fn follow_up(&self) -> bool {
        let (field, survey) = (self.field, self.field.survey());
        let grants = || {
            field
                .abilities
                .grants
                .iter()
                .filter(|grant| grant.side == self.side() && !self.aims().idle.contains(&grant.figure))
        };
        let steer = |leeway: &Leeway| {
            let id = leeway.figure;
            if self.sign(id) < 0.0
                && !self
                    .aims()
                    .posts
                    .iter()
                    .any(|post| post.kind == PostKind::Errand && post.by.is_some() && post.is_for(id))
            {
                return self.push_away(leeway, &survey);
            }
            let Some(options) =
                self.options_given(leeway, grants().find(|grant| grant.figure == id), &survey)
            else {
                return false;
            };
            let plan = options.best_for_free();
            plan.to != options.outlook.body.base
                && self.show(format!("move {id} {}", plan.to), options.purpose(&plan, self))
        };
        let is_first = |leeway: &&Leeway| {
            leeway.side == self.side()
                && field.leeway_of(leeway.figure) == Some(leeway)
                && !self.aims().idle.contains(&leeway.figure)
        };
        field.board.leeway.iter().filter(is_first).filter(|_| !self.habits().goes_for_the_nearest).any(steer)
            || !field.is_waiting()
                && grants().any(|grant| match self.has_positions() {
                    true => self.attack_from_here(
                        grant.figure,
                        &self.aimed(self.shots_of(grant.figure, Some(grant)), &survey),
                        &survey,
                    ),
                    false => self.order_an_attack(grant),
                })
    }

    /// As far from its own posts as the foe can be put, or else as near to its own figures.
    fn push_away(&self, leeway: &Leeway, survey: &Survey) -> bool {
        let id = leeway.figure;
        let Some((figure, start)) = self.field.figures.get(&id).zip(survey.base(id)) else { return false };
        let posts = self.aims().posts.iter().flat_map(|post| &post.squares);
        let friends =
            || survey.placed().filter(|(_, own, _)| own.side == Some(self.side())).map(|(.., base)| base);
        let worth = |base: Patch| {
            let from_posts = posts.clone().map(|square| base.gap((*square).into())).min();
            f64::from(from_posts.unwrap_or_else(|| -friends().map(|own| own.gap(base)).min().unwrap_or(0)))
        };
        let ends = survey.given_ways(leeway, figure, start).into_iter().filter_map(|way| way.end());
        let best = ranked(ends.map(|end| (worth(end), end)))
            .into_iter()
            .next()
            .filter(|(best, _)| *best > worth(start));
        best.is_some_and(|(_, end)| self.show(format!("move {id} {end}"), ""))
    }
}
