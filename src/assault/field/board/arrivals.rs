//! Where figures come onto the board: at the entrance, at a point, in a zone, or where a script says (DPL, SKM-4).

use super::Notice;
use crate::assault::Context;
use crate::assault::field::{Field, Kind};
use crate::base::{Id, Refusal, Ruling, Seat};
use crate::content::maps::{Colour, Map, Spot, SpotKind};
use crate::geometry::{Patch, Square};

impl Field {
    fn squares_where(&self, wanted: impl Fn(&Spot) -> bool) -> Vec<Square> {
        self.board.spots.values().filter(|spot| wanted(spot)).flat_map(Spot::squares).collect()
    }

    pub fn entrances(&self) -> Vec<Square> {
        self.squares_where(|spot| spot.kind == SpotKind::Entrance)
    }

    /// The deployment points of these colours. Those in a hidden part count only if there are no others.
    pub fn points_of_colour(&self, colours: &[String]) -> Vec<Square> {
        let is_meant = |spot: &Spot| {
            colours.iter().any(|colour| *colour == spot.colour.to_string() || spot.answers_to(colour))
        };
        let (points, hidden) = (
            self.squares_where(|spot| spot.kind == SpotKind::Point && is_meant(spot)),
            self.board.hidden_squares(),
        );
        let (unlaid, laid): (Vec<Square>, Vec<Square>) =
            points.into_iter().partition(|point| hidden.contains(point));
        if laid.is_empty() { unlaid } else { laid }
    }

    /// Empty until the zones are chosen.
    pub fn zone_of(&self, side: Seat) -> Vec<Square> {
        self.squares_where(|spot| {
            spot.kind == SpotKind::Zone && self.board.zones.get(&side) == Some(&spot.colour)
        })
    }

    pub fn has_zones_to_choose(&self) -> bool {
        self.board.zones.is_empty() && self.board.spots.values().any(|spot| spot.kind == SpotKind::Zone)
    }

    /// The other side gets the other.
    pub fn choose_zone(&mut self, side: Seat, colour: Colour, cx: &mut Context) -> Ruling {
        self.require_board()?;
        let colours =
            self.board.spots.values().filter(|spot| spot.kind == SpotKind::Zone).map(|spot| spot.colour);
        let (own, others): (Vec<Colour>, Vec<Colour>) = colours.partition(|own| *own == colour);
        let (Some(_), Some(&other)) = (own.first(), others.first()) else {
            return Refusal::input(format!("This map has no {colour} zone."));
        };
        self.board.zones = [(side, colour), (side.opponent(), other)].into();
        cx.emit(Notice::ZonesChosen { side, colour, other });
        Ok(())
    }

    /// The first figure that is put in a zone chooses it. Only a player at a dashboard is held to it, as the game begins.
    pub(super) fn check_zone(&mut self, id: Id, base: Patch, cx: &mut Context) -> Ruling {
        let Some(side) = self.figure(id)?.side else { return Ok(()) };
        let around = self
            .board
            .spots
            .values()
            .find(|spot| spot.kind == SpotKind::Zone && spot.squares().contains(&base.at));
        if let Some(colour) = around.map(|spot| spot.colour).filter(|_| self.has_zones_to_choose()) {
            self.choose_zone(side, colour, cx)?;
        }
        let zone = self.zone_of(side);
        let is_held = cx.actor.at_dashboard
            && self.is_untouched()
            && !zone.is_empty()
            && self.survey().base(id).is_none();
        let reason = format!("{} deploys inside its own zone.", side.title());
        cx.require_rule(!is_held || base.squares().all(|square| zone.contains(&square)), reason)
    }

    /// DPL-1. Of figures that arrive together, one must be as near as can be. Only a player at a dashboard is held to it.
    pub(super) fn check_arrival(&self, places: &[(Id, Patch)], cx: &mut Context) -> Ruling {
        let survey = self.survey();
        let distance =
            |base: Patch, anchor: Square| survey.grid().distance(&Vec::from_iter(base.squares()), &[anchor]);
        let is_astray = |(id, base): &(Id, Patch)| {
            let anchors = self.anchors_of(*id);
            let is_too_far = |anchor: &Square| {
                let least = survey.nearest_free(*id, &[*anchor]).and_then(|free| distance(free, *anchor));
                least.is_some_and(|least| distance(*base, *anchor).is_none_or(|own| own > least))
            };
            survey.unplaced().any(|(own, _)| own == *id)
                && !anchors.is_empty()
                && anchors.iter().all(is_too_far)
        };
        let reason =
            "A figure arrives on the entrance or its deployment point, or else as near to that as it can.";
        cx.require_rule(!cx.actor.at_dashboard || !places.iter().all(is_astray), reason)
    }

    /// The places among which a figure may arrive, unless it has a zone.
    pub fn anchors_of(&self, id: Id) -> Vec<Square> {
        let is_rebel = self.figures.get(&id).is_some_and(|figure| figure.side == Some(Seat::Rebel));
        self.board
            .arrivals
            .get(&id)
            .cloned()
            .unwrap_or_else(|| if is_rebel { self.entrances() } else { Vec::new() })
    }

    /// Gives each figure the base that `place` finds among those that the ones before it have left.
    fn one_by_one(&self, figures: &[Id], place: impl Fn(&Field, Id) -> Option<Patch>) -> Vec<(Id, Patch)> {
        let (mut trial, mut figures) = (self.clone(), figures.to_vec());
        figures.iter().for_each(|id| trial.lift_figure(*id));
        // Large bases go first, while there is room for them.
        figures.sort_by_key(|id| {
            self.figures.get(id).map(|figure| self.size_of(figure)).map(|(across, down)| -across * down)
        });
        let mut stand = |id: Id| {
            let base = place(&trial, id)?;
            trial.board.bases.insert(id, base);
            Some((id, base))
        };
        let mut places: Vec<(Id, Patch)> = figures.into_iter().filter_map(&mut stand).collect();
        places.sort();
        places
    }

    /// DPL-1.
    pub fn gathered(&self, figures: &[Id], at: Square) -> Vec<(Id, Patch)> {
        self.one_by_one(figures, |trial, id| trial.survey().nearest_free(id, &[at]))
    }

    /// In a zone, the squares nearest to the other. Otherwise round the first of its places that was free.
    pub fn proposals(&self, figures: &[Id]) -> Vec<(Id, Patch)> {
        let survey = self.survey();
        let is_taken = |square: &Square| {
            survey.in_the_way().any(|(id, _, base)| base.covers(*square) && !figures.contains(&id))
        };
        self.one_by_one(figures, |trial, id| {
            let (figure, trial_survey) = (trial.figures.get(&id)?, trial.survey());
            if let Some(anchor) =
                self.anchors_of(id).into_iter().min_by_key(|at| (!survey.grid().has(*at), is_taken(at)))
            {
                return trial_survey.nearest_free(id, &[anchor]);
            }
            let (zone, open) = (self.zone_of(figure.side?), self.board.map.grid(|_| true));
            let counts = open.counts_from(&self.zone_of(figure.side?.opponent()));
            let walker = trial_survey.newcomer(id, figure);
            let inside = walker
                .stops_for(self.size_of(figure))
                .filter(|base| base.squares().all(|square| zone.contains(&square)));
            inside
                .min_by_key(|base| base.squares().map(|square| counts.to(square).unwrap_or(99)).sum::<i32>())
        })
    }

    /// Where the map has each figure of the initial groups.
    pub fn starts_on(&self, map: &Map) -> Vec<(Id, Patch)> {
        let mut groups: Vec<(&Id, &str)> = self.groups.iter().map(|(id, group)| (id, group.role())).collect();
        let mut starts = Vec::new();
        for start in &map.groups {
            if let Some(index) = groups.iter().position(|(_, role)| *role == start.card) {
                starts
                    .extend(self.members(*groups.remove(index).0).into_iter().zip(start.at.iter().copied()));
            }
        }
        starts
    }

    /// Each goes on its patch, or as near as it can. An object needs no room.
    pub fn stand_at(&mut self, places: Vec<(Id, Patch)>, cx: &mut Context) -> Ruling {
        self.reveal_around(&Vec::from_iter(places.iter().map(|(_, at)| at.at)), cx);
        let figures: Vec<Id> = places.iter().map(|(id, _)| *id).collect();
        let found = self.one_by_one(&figures, |trial, id| {
            let (survey, figure) = (trial.survey(), trial.figures.get(&id)?);
            let (_, at) = places.iter().find(|(own, _)| *own == id)?;
            let is_whole = figure.kind == Kind::Object
                || at.area() > 1
                    && survey.newcomer(id, figure).may_stop(*at)
                    && [*at, at.turned()].iter().any(|way| way.size() == trial.size_of(figure));
            if is_whole { Some(*at) } else { survey.nearest_free(id, &[at.at]) }
        });
        self.stand_all(found, cx)
    }

    /// Places figures if there is no choice about it. Otherwise they wait for their player.
    pub fn send_to(&mut self, figures: &[Id], anchors: Vec<Square>, cx: &mut Context) -> Ruling {
        if !self.board.is_on {
            return Ok(());
        }
        for id in figures {
            self.lift_figure(*id);
            self.board.arrivals.insert(*id, anchors.clone());
        }
        // Among several hidden parts, it is for the Imperial player to lay the one that is meant.
        if let [part] = &self.hidden_parts_at(&anchors)[..] {
            self.reveal_part(part, cx);
        }
        match anchors[..] {
            [only] => self.stand_all(self.gathered(figures, only), cx),
            _ => Ok(()),
        }
    }

    /// The same, for the map's spots and doors of these names. As many spots as figures take one each.
    pub fn send_to_spots(&mut self, figures: &[Id], names: &[String], cx: &mut Context) -> Ruling {
        if !self.board.is_on || names.is_empty() {
            return Ok(());
        }
        let (map, mut figures) = (self.board.map.clone(), figures.to_vec());
        let are_objects =
            figures.iter().filter_map(|id| self.figures.get(id)).all(|figure| figure.kind == Kind::Object);
        let doors =
            names.iter().flat_map(|name| (0..).zip(&map.doors).filter(|(_, door)| door.answers_to(name)));
        if are_objects {
            for (index, _) in doors.take(figures.len()) {
                self.board.door_objects.insert(figures.remove(0), index);
            }
        }
        let mut places = self.places_named(names);
        if are_objects {
            // The later of several like objects go where there is none yet.
            let survey = self.survey();
            places.sort_by_key(|at| {
                survey.placed().any(|(_, other, base)| other.kind == Kind::Object && base == *at)
            });
        }
        if places.len() == figures.len() || are_objects && places.len() > figures.len() {
            self.stand_at(figures.iter().copied().zip(places).collect(), cx)?;
            figures.into_iter().filter(|_| are_objects).for_each(|id| self.tie_to_token(id, names));
            Ok(())
        } else {
            let at_doors = map
                .doors
                .iter()
                .filter(|door| names.iter().any(|name| door.answers_to(name)))
                .flat_map(|door| door.squares());
            self.send_to(&figures, places.iter().map(|at| at.at).chain(at_doors).collect(), cx)
        }
    }

    /// Where they lie now or, for those that are not on the map, where they would.
    fn places_named(&self, names: &[String]) -> Vec<Patch> {
        let places = |name: &String| {
            let laid: Vec<Patch> =
                self.survey().spots(name, self.first_side).flat_map(|(_, spot)| spot.at.clone()).collect();
            let drawn = self
                .board
                .map
                .spots
                .iter()
                .filter(|spot| spot.answers_to(name))
                .flat_map(|spot| spot.at.clone());
            if laid.is_empty() { drawn.collect() } else { laid }
        };
        names.iter().flat_map(places).collect()
    }

    /// Figures that an ability has brought in arrive where another stands.
    pub fn send_to_figure(&mut self, figures: &[Id], other: Option<Id>, cx: &mut Context) -> Ruling {
        other
            .and_then(|other| self.survey().base(other))
            .map_or(Ok(()), |base| self.send_to(figures, vec![base.at], cx))
    }

    /// The ids of the figures and objects that `work` adds.
    pub fn added_by(&mut self, work: impl FnOnce(&mut Field) -> Ruling) -> Ruling<Vec<Id>> {
        let before = self.figures_where(|_| true);
        work(self)?;
        Ok(self.figures.keys().copied().filter(|id| !before.contains(id)).collect())
    }
}
