//! Asking where figures go. It holds nothing up, so a script never meets it.

use crate::assault::field::{Field, Kind};
use crate::base::text::{joined, listed, only_if};
use crate::base::{Id, Seat, Viewer};
use crate::view::{Dialog, Offer};

/// Figures that are placed together.
pub struct Batch {
    /// `None` if either side may.
    pub side: Option<Seat>,
    pub figures: Vec<Id>,
}

impl Batch {
    /// The screen that the whole table sees acts for everybody.
    pub fn is_for(&self, viewer: Viewer) -> bool {
        viewer == Viewer::PUBLIC || self.side.is_none_or(|side| viewer.knows(side))
    }

    /// A proposal for the Empire would show where its points are.
    pub fn shown_to(&self, viewer: Viewer) -> &[Id] {
        if self.side != Some(Seat::Imperial) || viewer.knows(Seat::Imperial) { &self.figures } else { &[] }
    }
}

impl Field {
    /// Those that wait, in the order of these sides, and then the objects that are nobody's.
    pub fn batches(&self, sides: [Seat; 2]) -> Vec<Batch> {
        let waiting: Vec<_> = self.survey().unplaced().filter(|_| !self.is_waiting()).collect();
        let batch = |side: Option<Seat>| {
            let mut own = waiting.iter().filter(|(_, figure)| self.placer_of(figure) == side).peekable();
            let (first, model) = *own.peek()?;
            let (anchors, has_zone) =
                (self.anchors_of(*first), side.is_some_and(|side| !self.zone_of(side).is_empty()));
            let is_together = side == Some(Seat::Rebel) && !anchors.is_empty() || has_zone;
            let alike = own.filter(|(id, figure)| match model.kind {
                Kind::Object => id == first,
                _ => {
                    figure.kind != Kind::Object
                        && self.anchors_of(*id) == anchors
                        && (is_together || figure.group == model.group)
                }
            });
            Some(Batch { side, figures: alike.map(|(id, _)| *id).collect() })
        };
        [Some(sides[0]), Some(sides[1]), None].into_iter().filter_map(batch).collect()
    }

    pub fn placing_dialog(&self, batch: &Batch, viewer: Viewer) -> Option<Dialog> {
        let (first, figure) = self.figures.get_key_value(batch.figures.first()?)?;
        let is_rebel = figure.side == Some(Seat::Rebel) && !self.board.arrivals.contains_key(first);
        if is_rebel && self.entrances().is_empty() {
            let offers =
                vec![Offer::enter("place it", "amend add entrance {square}").only_for(Some(Seat::Imperial))];
            let text = "The map does not say where the entrance is. The book does.";
            return Some(Dialog {
                owner: Some(Seat::Imperial),
                ..Dialog::asking("place", "Entrance", text, offers)
            });
        }
        let (all, anchors) = (joined(&batch.figures, ","), self.anchors_of(*first));
        let group: Vec<Id> =
            batch.figures.iter().copied().filter(|id| self.group_of(Some(*id)) == figure.group).collect();
        let group_title =
            figure.group.and_then(|group| self.groups.get(&group)).map_or("", |group| &group.title);
        let mut choices = vec![(format!("{} alone", figure.title), format!("place {first} {{square}}"))];
        if batch.figures.len() == 1 {
            choices[0].0 = "pick a square".into();
        } else if group.len() > 1 && group.len() < batch.figures.len() {
            choices.push((
                format!("{group_title} round a square"),
                format!("place {} near {{square}}", joined(&group, ",")),
            ));
        } else {
            choices.push(("all round a square".into(), format!("place {all} near {{square}}")));
        }
        if anchors.len() > 1 && !batch.shown_to(viewer).is_empty() {
            choices.extend(
                anchors.iter().map(|anchor| (format!("at {anchor}"), format!("place {all} near {anchor}"))),
            );
        }
        let has_zone = figure.side.is_some_and(|side| !self.zone_of(side).is_empty());
        let is_proposed = has_zone || !anchors.is_empty();
        let mut offers = Offer::numbered(choices);
        offers.push(Offer::key('0', "no square", format!("place {} off", joined(&group, ","))));
        offers.push(match is_proposed {
            true => Offer::enter("as proposed", format!("place {all} auto")),
            false if group.len() > 1 => Offer::enter("", format!("place {all} near {{square}}")),
            false => Offer::enter("", format!("place {first} {{square}}")),
        });
        let labels = batch.figures.iter().filter_map(|id| self.figures.get(id)?.label);
        let who = match batch.figures.len() {
            1 => figure.title.clone(),
            count if count == group.len() => group_title.into(),
            _ => listed(labels, "and"),
        };
        let place = match anchors.len() {
            _ if has_zone && anchors.is_empty() => "in the deployment zone.",
            0 => "yourself, since the map does not say where.",
            _ if is_rebel => "on and round the entrance.",
            _ => "on and round one of the places that the mission allows.",
        };
        let hint = only_if(
            viewer == Viewer::PUBLIC && batch.shown_to(viewer).is_empty() && is_proposed,
            " `secrets` shows them.",
        );
        let offers = offers.into_iter().map(|offer| offer.only_for(batch.side)).collect();
        Some(Dialog {
            owner: batch.side,
            ..Dialog::asking("place", "Place figures", format!("Place {who} {place}{hint}"), offers)
        })
    }
}
