//! The wording of what happens on the board.

use crate::assault::field::board::{Fare, Notice, Stride, Travel};
use crate::base::text::{counted, joined, only_if};
use crate::engine::Named;
use crate::geometry::{Ground, Line, Patch};
use crate::view::{Log, Wording};

/// `1 move action and 1 strain, 2 left`.
pub fn fare_text(Fare { actions, strain, left }: Fare) -> String {
    let parts = [
        only_if(actions > 0, counted(actions, "move action")),
        only_if(strain > 0, format!("{strain} strain")),
        format!("{left} left"),
    ];
    joined(parts.into_iter().filter(|part| !part.is_empty()), ", ")
}

pub(super) fn moved(figure: &Named, path: &[Patch], travel: &Travel) -> String {
    let [from, to] = [path.first(), path.last()].map(|base| base.map(Patch::to_string).unwrap_or_default());
    match travel {
        Travel::Walked { cost, fare } => {
            let paid = fare.map(|fare| format!(" ({})", fare_text(fare))).unwrap_or_default();
            format!("{figure} moves {from} to {to}: {}{paid}.", counted(cost, "point"))
        }
        Travel::Given { ability, stride: Stride::Push, .. } => {
            format!("{figure} is pushed from {from} to {to} ({ability}).")
        }
        Travel::Given { ability, .. } => format!("{figure} moves {from} to {to} ({ability})."),
        Travel::Forced => format!("{figure} moves {from} to {to}."),
        Travel::Displaced => format!(
            "{figure} is pushed aside, from {from} to {to}. Its player may place it on another square as near."
        ),
    }
}

pub(super) fn placed(places: &[(Named, Patch)]) -> String {
    format!("Placed: {}.", joined(places.iter().map(|(figure, base)| format!("{figure} at {base}")), ", "))
}

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::Switched(true) => log.say("The board is on."),
            Notice::Switched(false) => log.say("The board is off, and the table keeps the positions."),
            Notice::ZonesChosen { side, colour, other } => log.say(format!(
                "{} deploys in the {colour} zone, and {} in the {other}.",
                side.title(),
                side.opponent().title()
            )),
            Notice::LeftOff(figure) => {
                log.say(format!("{figure} has no square, so the table judges its position."))
            }
            Notice::Halted(figure) => {
                log.say(format!("{figure} has stopped on a figure, and moves no more this activation."))
            }
            Notice::PointsSpent { figure, cost, fare } => log.say(format!(
                "{figure} spends {} ({}).",
                counted(cost, "movement point"),
                fare_text(*fare)
            )),
            Notice::DoorSet { door, is_open } => {
                log.say(format!("{door} {}.", if *is_open { "opens" } else { "closes" }))
            }
            Notice::Doubt(doubt) => log.instruct(format!("About the map: {doubt}")),
            Notice::PartLaid(part) => log.instruct(format!("A part of the map is laid: {part}.")),
            Notice::LineSet(edge, Line::Open) => log.say(format!("Map corrected: {edge} is open.")),
            Notice::LineSet(edge, Line::Wall) => log.say(format!("Map corrected: {edge} is a wall.")),
            Notice::LineSet(edge, line) => log.say(format!("Map corrected: the edge {edge} is {line}.")),
            Notice::GroundSet(square, Ground::Off) => {
                log.say(format!("Map corrected: {square} is off the map."))
            }
            Notice::GroundSet(square, ground) => log.say(format!("Map corrected: {square} is {ground}.")),
            Notice::TokenShifted { name, from, to } => log.say(match (from, to) {
                (Some(from), Some(to)) => format!("{name} goes from {from} to {to}."),
                (Some(from), None) => format!("{name} is taken off {from}."),
                (None, to) => format!("{name} is put on {}.", joined(to, "")),
            }),
        }
    }
}
