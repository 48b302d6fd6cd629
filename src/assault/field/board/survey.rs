//! The one place that answers questions about position. `None` always means that the table must be asked.

use crate::assault::field::{Field, Figure, Kind};
use crate::base::{Id, Seat};
use crate::content::abilities::CardText;
use crate::content::abilities::{Deck, Perk};
use crate::content::cards::PlayMode;
use crate::content::maps::{MapDoor, Spot, squares_of};
use crate::geometry::{Body, Control, Crowd, Gait, Grid, Patch, Sight, Square, Walker};
use std::cell::OnceCell;

/// The field as it stands. The grid is built only if a question needs it.
pub struct Survey<'a> {
    pub(super) field: &'a Field,
    grid: OnceCell<Grid>,
    sight: OnceCell<Sight>,
}

impl Field {
    pub fn survey(&self) -> Survey<'_> {
        Survey { field: self, grid: OnceCell::new(), sight: OnceCell::new() }
    }

    fn has_keyword(&self, figure: &Figure, keyword: &str) -> bool {
        self.card_of(figure).is_some_and(|card| card.has_keyword(keyword))
    }

    /// BIG-1. A Large figure whose card gives no size is taken to have the commonest.
    pub fn size_of(&self, figure: &Figure) -> (i32, i32) {
        match self.card_of(figure).and_then(|card| card.figures.as_ref()?.base) {
            Some((across, down)) => (across.clamp(1, 3), down.clamp(1, 3)),
            None if self.has_keyword(figure, "Massive") => (2, 3),
            None if self.has_keyword(figure, "Large") => (1, 2),
            None => (1, 1),
        }
    }

    /// Whether others must go round it (BRD-4, MOV-9).
    pub fn takes_room(&self, figure: &Figure) -> bool {
        let is_a_companion = |text: &CardText| {
            text.deck == Deck::Companion && text.figure.as_ref().is_none_or(|stats| stats.base.is_none())
        };
        figure.kind != Kind::Object && self.text_of(figure).is_none_or(|text| !is_a_companion(text))
    }
}

impl<'a> Survey<'a> {
    pub fn grid(&self) -> &Grid {
        self.grid.get_or_init(|| self.field.board.grid())
    }

    pub fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| Sight::new(self.grid(), self.in_the_way().map(|(.., base)| base)))
    }

    pub fn base(&self, id: Id) -> Option<Patch> {
        self.field.board.bases.get(&id).copied()
    }

    pub fn door_of(&self, id: Id) -> Option<&'a MapDoor> {
        self.field.board.map.doors.get(*self.field.board.door_objects.get(&id)? as usize)
    }

    /// Every figure and object that has a square now.
    pub fn placed(&self) -> impl Iterator<Item = (Id, &'a Figure, Patch)> + use<'a> {
        let field = self.field;
        let placed =
            field.board.bases.iter().filter_map(|(id, base)| Some((*id, field.figures.get(id)?, *base)));
        placed.filter(|(_, figure, _)| field.can_act(figure))
    }

    pub fn in_the_way(&self) -> impl Iterator<Item = (Id, &'a Figure, Patch)> + use<'a> {
        let field = self.field;
        self.placed().filter(|(_, figure, _)| field.takes_room(figure))
    }

    /// The figures and objects that have yet to be given a square, or left off.
    pub fn unplaced(&self) -> impl Iterator<Item = (Id, &'a Figure)> + use<'a> {
        let (field, board) = (self.field, &self.field.board);
        let is_settled = |id: &Id| {
            board.bases.contains_key(id) || board.door_objects.contains_key(id) || board.left_off.contains(id)
        };
        let waiting = self
            .field
            .figures
            .iter()
            .filter(move |(id, figure)| board.is_on && field.can_act(figure) && !is_settled(id));
        waiting.map(|(id, figure)| (*id, figure))
    }

    /// Not if one waits to be placed, or is left off.
    pub fn knows_every_figure(&self) -> bool {
        let (field, board) = (self.field, &self.field.board);
        let is_lost = |(id, figure): (&Id, &Figure)| {
            figure.kind != Kind::Object && field.can_act(figure) && !board.bases.contains_key(id)
        };
        board.is_on && !field.figures.iter().any(is_lost)
    }

    fn reaches(&self, base: Patch, squares: &[Square], most: i32) -> bool {
        squares.iter().any(|square| base.gap((*square).into()) <= most)
            && self.grid().distance_up_to(&squares_of(&[base]), squares, most).is_some()
    }

    /// DOR-3.
    pub(super) fn squares_of_door(&self, door: &MapDoor) -> Vec<Square> {
        let is_empty = |square: &Square| self.in_the_way().all(|(.., base)| !base.covers(*square));
        door.squares().into_iter().filter(is_empty).collect()
    }

    /// DOR-2.
    pub fn is_at_door(&self, id: Id, door: &MapDoor) -> Option<bool> {
        let base = self.base(id)?;
        Some(door.squares().into_iter().any(|square| base.covers(square)))
    }

    fn is_near_door(&self, id: Id, door: &MapDoor, most: i32) -> Option<bool> {
        Some(
            self.is_at_door(id, door)?
                || most > 1 && self.reaches(self.base(id)?, &self.squares_of_door(door), most),
        )
    }

    pub fn is_within(&self, first: Id, second: Id, most: i32) -> Option<bool> {
        match (self.door_of(first), self.door_of(second)) {
            (None, None) => Some(self.reaches(self.base(first)?, &squares_of(&[self.base(second)?]), most)),
            (Some(door), None) => self.is_near_door(second, door, most),
            (None, Some(door)) => self.is_near_door(first, door, most),
            (Some(_), Some(_)) => Some(first == second),
        }
    }

    /// ADJ-5.
    pub fn are_adjacent(&self, first: Id, second: Id) -> Option<bool> {
        Some(self.is_within(first, second, 1)? && first != second)
    }

    pub fn is_on_or_beside(&self, id: Id, square: Square) -> Option<bool> {
        match self.door_of(id) {
            Some(door) => Some(door.squares().contains(&square)),
            None => Some(self.reaches(self.base(id)?, &[square], 1)),
        }
    }

    /// What sight needs to know of a figure.
    pub fn body(&self, id: Id) -> Option<Body> {
        let (base, figure) = (self.base(id)?, self.field.present_or_fallen(id)?);
        let is_massive = self.field.has_keyword(figure, "Massive");
        Some(Body { base, is_massive, sees_past: self.field.perks_on_a_board(id).contains(&Perk::SeesPast) })
    }

    pub fn sees(&self, viewer: Id, target: Id) -> Option<bool> {
        let viewer = self.body(viewer)?;
        Some(match self.door_of(target) {
            // DOR-5.
            Some(door) => {
                self.squares_of_door(door).into_iter().any(|square| self.sight().sees(viewer, square.into()))
            }
            None => self.sight().sees(viewer, self.body(target)?),
        })
    }

    /// `our` and `their` stand for the colour of a side's zone.
    pub fn spots(&self, name: &str, us: Seat) -> impl Iterator<Item = (i32, &'a Spot)> + use<'a> {
        let board = &self.field.board;
        let coloured = |word: &str, side: Seat| {
            Some(format!("{} {}", board.zones.get(&side)?, name.strip_prefix(word)?))
        };
        let name = coloured("our ", us).or_else(|| coloured("their ", us.opponent())).unwrap_or(name.into());
        board.spots.iter().filter(move |(_, spot)| spot.answers_to(&name)).map(|(key, spot)| (*key, spot))
    }

    /// The key of the nearest spot of this name, if that is at most so far from a base.
    pub fn nearest_spot(&self, base: Patch, name: &str, us: Seat, most: i32) -> Option<i32> {
        let near = self.spots(name, us).filter(|(_, spot)| self.reaches(base, &spot.squares(), most));
        near.min_by_key(|(_, spot)| spot.at.iter().map(|at| at.gap(base)).min()).map(|(key, _)| key)
    }

    /// The name may also be a door's.
    pub fn is_near(&self, id: Id, name: &str, us: Seat, most: i32) -> Option<bool> {
        let base = self.base(id)?;
        let mut doors = self.field.board.map.doors.iter().filter(|door| door.answers_to(name));
        Some(
            self.nearest_spot(base, name, us, most).is_some()
                || doors.any(|door| self.is_near_door(id, door, most) == Some(true)),
        )
    }

    /// BRD-5.
    fn interior(&self) -> impl Iterator<Item = Patch> + use<'a> {
        self.field
            .board
            .map
            .tiles
            .iter()
            .filter(|tile| tile.interior)
            .flat_map(|tile| tile.at.iter().copied())
    }

    pub fn is_exterior(&self, id: Id) -> Option<bool> {
        let base = self.base(id)?;
        Some(base.squares().any(|square| self.interior().all(|patch| !patch.covers(square))))
    }

    /// How many spots of this name a side controls (CTL-1, CTL-2).
    ///
    /// The table says, if a card has a say, or if it hangs on a companion, of which only some count.
    pub fn controlled(&self, name: &str, side: Seat) -> Option<i32> {
        let is_swayed = |id: Id| self.field.perks_on_a_board(id).contains(&Perk::SwaysControl);
        (self.knows_every_figure() && !self.placed().any(|(id, ..)| is_swayed(id))).then_some(())?;
        let is_a_companion =
            |figure: &Figure| self.field.text_of(figure).is_some_and(|text| text.deck == Deck::Companion);
        let count = |with_companions: bool| {
            let [own, other] = [side, side.opponent()].map(|side| {
                let figures = self.placed().filter(|(_, figure, _)| {
                    figure.side == Some(side)
                        && figure.is_on_map()
                        && (with_companions || !is_a_companion(figure))
                });
                figures.flat_map(|(.., base)| base.squares()).collect::<Vec<Square>>()
            });
            let is_held = |(_, spot): &(i32, &Spot)| {
                let control: Control = spot.kind.control();
                self.grid().controller(&spot.squares(), control, [&own, &other]) == Some(0)
            };
            self.spots(name, side).filter(is_held).count() as i32
        };
        Some(count(true)).filter(|held| *held == count(false))
    }

    pub fn gait(&self, id: Id, figure: &Figure) -> Gait {
        let perks = self.field.perks_on_a_board(id);
        if self.field.has_keyword(figure, "Massive") {
            Gait::Massive
        } else if self.field.has_keyword(figure, "Mobile")
            || perks.contains(&Perk::Mobile)
            || figure.kind == Kind::Object
        {
            Gait::Mobile
        } else if perks.contains(&Perk::Nimble) {
            Gait::Nimble
        } else {
            Gait::Plain
        }
    }

    /// A figure that takes only squares which are free, wherever they are.
    pub(super) fn newcomer(&self, id: Id, figure: &Figure) -> Walker<'_> {
        let mut crowd = Crowd::default();
        for (_, other, base) in self.in_the_way().filter(|(other, ..)| *other != id) {
            let is_hostile = other.side != figure.side;
            crowd.hostile.extend(base.squares().filter(|_| is_hostile));
            crowd.taken.extend(base.squares().filter(|_| self.field.takes_room(figure)));
        }
        Walker { grid: self.grid(), gait: self.gait(id, figure), crowd }
    }

    /// A figure as it moves (MAS-2, MAS-4).
    pub fn walker(&self, id: Id, figure: &Figure) -> Walker<'_> {
        let mut walker = self.newcomer(id, figure);
        if walker.gait == Gait::Massive {
            let giants = self
                .in_the_way()
                .filter(|(other, figure, _)| *other != id && self.field.has_keyword(figure, "Massive"));
            // One that a mission has put indoors is not walled in there.
            let is_indoors =
                self.base(id).is_some_and(|base| self.interior().any(|patch| patch.gap(base) == 0));
            let indoors = self.interior().filter(|_| self.field.mode == PlayMode::Campaign && !is_indoors);
            let barred = giants.map(|(.., base)| base).chain(indoors).flat_map(Patch::squares).collect();
            walker.crowd = Crowd { barred, ..Crowd::default() };
        }
        walker
    }
}
