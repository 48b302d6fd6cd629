//! Where its figures arrive.

use super::{Mind, PostKind, ranked};
use crate::base::text::joined;
use crate::geometry::{Gait, Patch, Square};

/// Nearer than this, a group is shot before it is of any more use.
const CLOSE_ENOUGH: i32 = 4;

impl Mind<'_> {
    /// Where the map does not say, the table does.
    pub fn place_figures(&self) -> bool {
        let (field, survey) = (self.field, self.field.survey());
        let waiting: Vec<_> =
            survey.unplaced().filter(|(_, figure)| field.placer_of(figure) == Some(self.side())).collect();
        waiting.iter().any(|(id, figure)| {
            let anchors = field.anchors_of(*id);
            if anchors.is_empty() {
                let all = waiting.iter().filter(|(_, other)| other.side.is_some()).map(|(id, _)| id);
                return !field.zone_of(self.side()).is_empty()
                    && self.show(format!("place {} auto", joined(all, ",")), "");
            }
            let together = waiting
                .iter()
                .filter(|(other, own)| other == id || own.group.is_some() && own.group == figure.group);
            let figures = joined(together.map(|(id, _)| id), ",");
            let errands =
                self.aims().posts.iter().filter(|post| post.kind == PostKind::Errand && post.is_for(*id));
            let mut goals: Vec<Square> = errands.flat_map(|post| post.squares.iter().copied()).collect();
            if goals.is_empty() {
                goals = self
                    .foes()
                    .filter_map(|(foe, _)| survey.base(foe))
                    .flat_map(Patch::squares)
                    .chain(field.entrances().into_iter().filter(|_| field.is_untouched() && self.round == 1))
                    .collect();
            }
            let walks = self.lookups.walks(&self.passable(*id, &survey, None), goals.clone(), Gait::Plain);
            // Behind a shut door, it is as the crow flies.
            let beyond = |at: Square| 20 + goals.iter().map(|goal| goal.gap(at)).min().unwrap_or(0);
            let away =
                |at: Square| f64::from(walks.to(at.into()).unwrap_or_else(|| beyond(at)).max(CLOSE_ENOUGH));
            let best = ranked(anchors.iter().map(|at| (-self.judged(away(*at), (at.x, at.y)), *at)));
            best.iter().any(|(_, at)| self.show(format!("place {figures} near {at}"), ""))
        })
    }
}
