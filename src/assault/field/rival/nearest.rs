//! The yardstick: each figure attacks the nearest foe that it can, moving toward the nearest first if it must.

use super::Mind;
use super::plans::Means;
use super::shots::Aimed;
use crate::base::Id;
use crate::geometry::{Pace, Patch, Square};

impl Mind<'_> {
    pub(super) fn go_for_the_nearest(&self, id: Id, means: Means) -> bool {
        let survey = self.field.survey();
        let Some((figure, body)) =
            self.field.figures.get(&id).zip(survey.body(id)).filter(|_| means.actions > 0)
        else {
            return false;
        };
        let mut shots = self.aimed(self.shots_of(id, None), &survey);
        // A shot that can do no damage is not one that it can make. A door is attacked only for want of a foe.
        shots
            .retain(|aimed| means.attacks > 0 && aimed.worth_from(body, survey.sight(), 0.0, self).is_some());
        let is_an_object = |aimed: &Aimed| self.aims().obstacles.contains(&aimed.shot.target);
        shots.sort_by_key(|aimed| (is_an_object(aimed), aimed.range_from(body.base)));
        if shots.iter().any(|aimed| self.enter(format!("attack {id} {}", aimed.shot.target))) {
            return true;
        } else if self.field.tally(id).attacks > 0 {
            return false;
        }
        let (walker, foes) = (survey.walker(id, figure), self.foes().filter_map(|(foe, _)| survey.base(foe)));
        let goal: Vec<Square> = foes.flat_map(Patch::squares).collect();
        let walks = self.lookups.walks(&self.passable(id, &survey, None), goal.clone(), walker.gait);
        let away = |base: Patch| walks.to(base).unwrap_or(i32::from(u16::MAX));
        let best = walker
            .routes(body.base, Pace::Points, means.points + means.speed)
            .ends()
            .min_by_key(|(end, cost)| (away(*end), *cost));
        self.open_a_door_toward(id, &survey, &goal)
            || best
                .is_some_and(|(end, _)| away(end) < away(body.base) && self.enter(format!("move {id} {end}")))
    }
}
