//! Correcting the map in play, since it is a fan's rebuild.

use super::Notice;
use super::tokens::MAX_SPOTS;
use crate::assault::Context;
use crate::assault::field::Field;
use crate::base::text::capitalised;
use crate::base::{Refusal, Ruling, Seat};
use crate::content::cards::PlayMode;
use crate::content::maps::{Colour, Spot, SpotKind};
use crate::geometry::{Edge, Ground, Line, Square};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    Line(Edge, Line),
    Ground(Square, Ground),
    Add(SpotKind, Colour, Square),
    /// These two are about the topmost token on a square.
    Remove(Square),
    Shift(Square, Square),
    /// The name of a hidden part.
    Reveal(String),
    /// By its index, where no script has it.
    Shut(usize),
}

impl Field {
    /// A seat cannot name one that it does not see.
    fn token_on(&self, square: Square, cx: &Context) -> Ruling<(i32, Spot)> {
        let is_seen = |spot: &Spot| !spot.is_secret() || cx.actor.acts_for(Seat::Imperial);
        let is_there =
            |spot: &Spot| spot.kind.is_drawn() && is_seen(spot) && spot.squares().contains(&square);
        let found = self
            .board
            .spots
            .iter()
            .filter(|(_, spot)| is_there(spot))
            .max_by_key(|(_, spot)| !spot.is_secret());
        found
            .map(|(key, spot)| (*key, spot.clone()))
            .ok_or_else(|| Refusal::Input(format!("No token is on {square}.").into()))
    }

    /// What is done to a secret is one too (DPL-3).
    fn tell_of(spot: &Spot, notice: Notice, cx: &mut Context) {
        if spot.is_secret() { cx.whisper(Seat::Imperial, notice) } else { cx.emit(notice) }
    }

    pub(super) fn amend(&mut self, amendment: Amendment, cx: &mut Context) -> Ruling {
        match self.mode {
            PlayMode::Campaign => cx.needs_consent(Seat::Imperial, "changes the map"),
            _ => self.sides().into_iter().for_each(|side| cx.needs_consent(side, "changes the map")),
        }
        let grid = self.board.grid();
        let on_map = |square: Square| {
            if grid.has(square) { Ok(square) } else { Refusal::input(format!("{square} is off the map.")) }
        };
        match amendment {
            Amendment::Line(edge, line) => {
                edge.squares().into_iter().try_for_each(|square| on_map(square).map(drop))?;
                Arc::make_mut(&mut self.board.map).set_line(edge, line);
                cx.emit(Notice::LineSet(edge, line));
            }
            Amendment::Ground(square, ground) => {
                if !grid.bounds().covers(square) {
                    return Refusal::input(format!(
                        "{square} is outside the map, which ends at {}.",
                        grid.bounds().last()
                    ));
                }
                Arc::make_mut(&mut self.board.map).set_ground(square, ground);
                cx.emit(Notice::GroundSet(square, ground));
            }
            Amendment::Add(..) if self.board.spots.len() >= MAX_SPOTS => {
                return Refusal::input(format!("A map holds at most {MAX_SPOTS} tokens. Remove one first."));
            }
            Amendment::Add(kind, colour, square) => {
                let spot = Spot {
                    name: capitalised(kind),
                    kind,
                    colour,
                    at: vec![on_map(square)?.into()],
                    ..Spot::default()
                };
                Field::tell_of(
                    &spot,
                    Notice::TokenShifted { name: spot.name.clone(), from: None, to: Some(square) },
                    cx,
                );
                self.board.add_spot(spot);
            }
            Amendment::Remove(from) => self.shift_token(from, None, cx)?,
            Amendment::Shift(from, to) => self.shift_token(from, Some(on_map(to)?), cx)?,
            Amendment::Reveal(part) => self.reveal_part(&part, cx),
            Amendment::Shut(index) => {
                let door = self.board.map.doors.get(index).map(|door| door.name.clone()).unwrap_or_default();
                cx.emit(Notice::DoorSet { door, is_open: false });
                self.board.open_doors.remove(&index);
            }
        }
        self.displace_misfits(cx)
    }

    fn shift_token(&mut self, from: Square, to: Option<Square>, cx: &mut Context) -> Ruling {
        let (key, spot) = self.token_on(from, cx)?;
        Field::tell_of(&spot, Notice::TokenShifted { name: spot.name.clone(), from: Some(from), to }, cx);
        // An object that is this token goes with it.
        let object = self.board.object_spots.iter().find(|(_, own)| **own == key).map(|(id, _)| *id);
        self.board.bases.extend(object.zip(to.map(Into::into)));
        self.board.spots.remove(&key);
        self.board.spots.extend(to.map(|to| (key, Spot { at: vec![to.into()], ..spot })));
        Ok(())
    }
}
