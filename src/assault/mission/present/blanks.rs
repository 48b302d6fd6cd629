//! How the blanks in a mission's commands are filled.

use crate::assault::mission::Mission;
use crate::assault::mission::action::Value;
use crate::assault::script::Host;
use crate::assault::script::present::options_prompt;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, spaced, title_case};
use crate::base::{Seat, Viewer};
use crate::content::script::ScriptEvent;
use crate::view::{BlankPrompt, Choice, Input};
use std::collections::BTreeSet;

pub fn blank_prompt(mission: &Mission, name: &str) -> Option<BlankPrompt> {
    let secret = |ask: BlankPrompt| {
        if name == "hand" { ask.kept_by(Seat::Imperial) } else { ask.in_the_book_of(Seat::Imperial) }
    };
    Some(match name {
        // The size of the hand is public, so an empty one hides nothing.
        "hand" if mission.hand.is_empty() => BlankPrompt::pick("which card in hand?", []),
        "hand" => {
            let mut cards: Vec<_> =
                mission.hand.iter().filter_map(|id| mission.field.cards.get(id)).collect();
            cards.sort_by_key(|card| (card.cost, &card.id));
            cards.dedup();
            let price = |cost: i32| {
                format!(
                    "cost {cost}{}",
                    if cost > mission.budget().unwrap_or(mission.threat) { ", too much" } else { "" }
                )
            };
            secret(BlankPrompt::pick(
                "which card in hand?",
                cards.into_iter().map(|card| {
                    Choice::new(&card.id, card.title()).detail(price(mission.cost_of(card, Seat::Imperial)))
                }),
            ))
        }
        "option" => options_prompt(&mission.questions.first()?.query)?,
        "depleted" => BlankPrompt::pick("which group?", reinforcements(mission)),
        "door" if mission.field.board.is_on => mission.door_prompt(),
        "door" | "any-door" => {
            let doors = mission.doors.iter().filter(|(_, door)| name == "any-door" || door.can_open());
            let mut doors: Vec<_> = doors.collect();
            // A lone figure that is activating spends an action on the door.
            let actor = mission
                .lone_actor(None)
                .filter(|_| name == "door")
                .and_then(|id| mission.field.figures.get(&id));
            let by = actor.map(|figure| format!(" by {}", figure.name)).unwrap_or_default();
            // A script lists its doors in the order in which they are met.
            let place = |id: &String| {
                mission.script.doors.iter().position(|door| door.id == *id && mission.script.is_adapted())
            };
            doors.sort_by_key(|(id, door)| (!door.many, place(id)));
            BlankPrompt::pick(
                "which door?",
                doors
                    .into_iter()
                    .map(|(id, door)| Choice::new(format!("{id}{by}"), &door.name).detail(door.status())),
            )
            .unless_alone()
        }
        "door-change" => BlankPrompt::pick(
            "what?",
            [
                Choice::new("lock {any-door} {whom}", "lock"),
                Choice::new("unlock {any-door} {whom}", "unlock"),
                Choice::new("close {any-door}", "close"),
                Choice::new("add {name}", "add a door"),
            ],
        ),
        "whom" => BlankPrompt::pick(
            "to whom?",
            [Choice::new("", "everyone"), Choice::word("rebel"), Choice::word("imperial")],
        ),
        "point-change" => BlankPrompt::pick(
            "what?",
            [Choice::new("on {name}", "activate"), Choice::new("off {name}", "deactivate")],
        ),
        "hand-change" => secret(BlankPrompt::pick(
            "what?",
            [Choice::new("add {card}", "add a card"), Choice::new("remove {hand}", "remove a card")],
        )),
        "place" => secret(BlankPrompt::pick(
            "which group?",
            [
                Choice::new("map {group}", "on the map"),
                Choice::new("reserved {reserve}", "reserved"),
                Choice::new("hand {hand}", "in hand"),
            ],
        )),
        "reserve" => secret(BlankPrompt::pick(
            "which reserved group?",
            mission.waiting_reserves().map(|id| Choice::new(id, mission.card_title(id))),
        )),
        "reserve-change" => secret(BlankPrompt::pick(
            "what?",
            [
                Choice::new("deploy {reserve}", "deploy a reserved group"),
                Choice::new("add {card}", "add one"),
                Choice::new("remove {reserve}", "remove one"),
            ],
        )),
        "correction" => secret(BlankPrompt::pick(
            "correct what?",
            [
                Choice::new("swap {place} {card}", "swap a group"),
                Choice::new("add card {card} imperial", "add a group to the map"),
                Choice::new("remove {figures}", "take figures off the map"),
                Choice::new("reserve {reserve-change}", "reserved groups"),
                Choice::new("hand {hand-change}", "open groups"),
                Choice::new("set threat {number}", "threat"),
                Choice::new("set round-limit {number}", "round limit"),
                Choice::new("set round-limit none", "no round limit"),
                Choice::new("door {door-change}", "doors"),
            ],
        )),
        "carried" => {
            let tokens: BTreeSet<&String> =
                mission.script.tokens.iter().chain(mission.carried.keys()).collect();
            let known = tokens.into_iter().map(|token| Choice::word(token));
            BlankPrompt::pick("which token?", known.chain([Choice::new("{name}", "another")]))
        }
        "carrier" => {
            BlankPrompt::pick("who has it?", [Choice::new("{figure}", "a figure"), Choice::word("nobody")])
        }
        "tile-change" => BlankPrompt::pick(
            "what?",
            [
                Choice::new("replace {tile} {name}", "replace a tile"),
                Choice::new("add {name}", "add one"),
                Choice::new("remove {tile}", "remove one"),
            ],
        ),
        "tile" => BlankPrompt::pick(
            "which tile?",
            mission.tiles().keys().map(|tile| Choice::new(tile, title_case(tile))),
        ),
        "event" => {
            let mut events: Vec<_> = mission.events_to_come().collect();
            // Players with no Imperial player beside them see only what they must report.
            events.retain(|event| {
                mission.field.rivals_side().is_none() || event.is_reported() && mission.scene().is_due(event)
            });
            // Reported events first, since the others need no key.
            events.sort_by_key(|event| (!event.is_reported(), !mission.scene().is_due(event)));
            let choice = |event: &ScriptEvent| match event.is_reported()
                && !mission.script.outline
                && mission.script.is_adapted()
            {
                true => Choice::new(&event.id, capitalised(mission.cue(event))).detail(&event.name),
                false => Choice::new(&event.id, event.title()).detail(mission.cue(event)),
            };
            secret(BlankPrompt::pick("which event?", events.into_iter().map(choice)))
        }
        "counter" => {
            let counters = mission.counters_for(Viewer::PUBLIC).map(|(id, _)| Choice::word(id));
            BlankPrompt::pick("which counter?", counters.chain([Choice::new("{name}", "a new one")]))
        }
        "style" => BlankPrompt::new(
            "gain or spend?",
            Input::Keys(vec![Choice::new("+1", "gain").on('g'), Choice::new("-1", "spend").on('s')]),
        ),
        "value" => {
            let own = Value::ALL.iter().map(|value| {
                Choice::new(
                    format!("{value} {{{}}}", if *value == Value::Objective { "text" } else { "number" }),
                    spaced(value),
                )
            });
            BlankPrompt::pick("which value?", mission.field.settable().into_iter().chain(own))
        }
        _ => return None,
    })
}

pub fn reinforcements(mission: &Mission) -> impl Iterator<Item = Choice> {
    mission.field.groups.iter().filter_map(|(id, group)| {
        let cost = mission.reinforcement_cost(*id, group).ok()?;
        Some(Choice::new(&group.name, &group.title).detail(format!("cost {cost}")))
    })
}
