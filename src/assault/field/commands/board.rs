//! The commands of the board.

use super::HasField;
use crate::assault::field::board::{Amendment, BoardAction, Placing};
use crate::assault::field::{Action, Field};
use crate::base::text::slug;
use crate::base::{Id, Refusal, Ruling, Seat, names};
use crate::command::Topic::Board;
use crate::command::{Parser, Spec, commands, one_form, verb};
use crate::content::maps::{Colour, SpotKind};
use crate::geometry::{Edge, Ground, Line, Patch, Square};
use std::collections::BTreeSet;
use std::str::FromStr;

/// Each mode has its own, since each finds its own map.
pub const BOARD: Spec = verb(Board, "board", "Play with positions (on), or leave them to the table (off)")
    .called("switch the board")
    .newer();

commands! {
    pub static COMMANDS: Field => Action;
    verb(Board, "move", "Move a figure by its cheapest path").key("f").newer(),
        {figure as "mover"} {patch as "destination"} [strain]
        => Action::Board(BoardAction::Move { figure, to: patch, strain });
    verb(Board, "place", "Put figures on a square, near one, as proposed (auto), or off the board").key("_").newer(),
        {figures_or_groups as "figures"} {placing as "square"}
        => Action::Board(BoardAction::Place(figures_or_groups, placing));
    verb(Board, "amend", "Correct a wall, a square or a token of the map").called("correct the map").key("^").newer(),
        {amendment} => Action::Board(BoardAction::Amend(amendment));
}

impl<S> Parser<'_, S> {
    pub fn on_or_off(&mut self) -> Ruling<bool> {
        self.args.one_of("setting", &[("on", true), ("off", false)])
    }
}

impl<S: HasField> Parser<'_, S> {
    /// By its name or its number.
    pub fn map_door(&mut self) -> Ruling<usize> {
        let field = self.state.field();
        field.require_board()?;
        let typed = self.args.word("a door")?;
        let numbered = field.laid_doors().find(|(index, _)| typed == (index + 1).to_string());
        let named = || {
            names::resolve(typed, "door", field.laid_doors().map(|(index, door)| (slug(&door.name), index)))
        };
        numbered.map_or_else(named, |(index, _)| Ok(index))
    }
}

impl Parser<'_, Field> {
    fn on_the_board<T: FromStr<Err = String>>(&mut self, what: &str) -> Ruling<T> {
        self.state.require_board()?;
        self.args.word(what)?.parse().map_err(|fault: String| Refusal::Input(fault.into()))
    }

    fn figures_or_groups(&mut self) -> Ruling<Vec<Id>> {
        let field = self.state;
        let members = |typed: &str| match field.find_figure(typed) {
            Ok(figure) => Ok(vec![figure]),
            Err(refusal) => field.find_group(typed).map(|group| field.members(group)).map_err(|_| refusal),
        };
        let figures: BTreeSet<Id> = self.args.list("a figure", members)?.into_iter().flatten().collect();
        Ok(figures.into_iter().collect())
    }

    fn square(&mut self) -> Ruling<Square> {
        self.on_the_board("a square, such as c7")
    }

    fn patch(&mut self) -> Ruling<Patch> {
        self.on_the_board("a square, such as c7")
    }

    /// `c7/c8`, or `c7 c8`.
    fn edge(&mut self) -> Ruling<Edge> {
        if self.args.peek().is_none_or(|word| word.contains('/')) {
            return self.on_the_board("an edge, such as c7/c8");
        }
        format!("{}/{}", self.square()?, self.square()?)
            .parse()
            .map_err(|fault: String| Refusal::Input(fault.into()))
    }

    fn placing(&mut self) -> Ruling<Placing> {
        Ok(if self.args.accept_whole("auto") {
            Placing::Proposed
        } else if self.args.accept_whole("off") {
            Placing::Off
        } else if self.args.accept_whole("near") {
            Placing::Near(self.square()?)
        } else {
            Placing::At(self.patch()?)
        })
    }

    fn line(&mut self) -> Ruling<Line> {
        let lines = [
            ("wall", Line::Wall),
            ("blocking", Line::Blocking),
            ("impassable", Line::Impassable),
            ("open", Line::Open),
        ];
        self.args.one_of("kind of edge", &lines)
    }

    fn ground(&mut self) -> Ruling<Ground> {
        self.args.keyword("kind of square")
    }

    fn token_kind(&mut self) -> Ruling<SpotKind> {
        use SpotKind::*;
        let kinds = [
            ("token", Token),
            ("terminal", Terminal),
            ("crate", Crate),
            ("entrance", Entrance),
            ("rubble", Rubble),
            ("shield", Shield),
        ];
        self.args.one_of("kind of token", &kinds)
    }

    fn point_colour(&mut self) -> Ruling<Colour> {
        self.secret_of(Seat::Imperial, "place its deployment points")?;
        self.args.keyword("colour")
    }

    /// The square is a secret if a secret lies on it.
    fn token_square(&mut self) -> Ruling<Square> {
        let square = self.square()?;
        let mut spots = self
            .state
            .board
            .spots
            .values()
            .filter(|spot| spot.kind.is_drawn() && spot.squares().contains(&square))
            .peekable();
        if spots.peek().is_some() && spots.all(|spot| spot.is_secret()) {
            self.keeper = Some(Seat::Imperial);
        }
        Ok(square)
    }

    fn hidden_part(&mut self) -> Ruling<String> {
        self.secret_of(Seat::Imperial, "lay a part of the map")?;
        let parts = self.state.board.hidden.iter().map(|name| (slug(name), name));
        names::resolve(self.args.word("a part of the map")?, "hidden part", parts).cloned()
    }

    fn amendment(&mut self) -> Ruling<Amendment> {
        self.state.require_board()?;
        one_form!(self, "correction";
            "edge" {edge} {line} => Amendment::Line(edge, line),
            "square" {square} {ground} => Amendment::Ground(square, ground),
            "add" {token_kind} {square} => Amendment::Add(token_kind, Colour::Gray, square),
            "point" {point_colour} {square} => Amendment::Add(SpotKind::Point, point_colour, square),
            "remove" {token_square} => Amendment::Remove(token_square),
            "shift" {token_square} {square} => Amendment::Shift(token_square, square),
            "reveal" {hidden_part} => Amendment::Reveal(hidden_part),
            "shut" {map_door} => Amendment::Shut(map_door),
        )
    }
}
