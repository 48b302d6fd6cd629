//! How the blanks in a mission's commands are filled.

use super::{Mission, commands};
use crate::base::Seat;
use crate::base::text::{capitalised, listed};
use crate::content::script::{Effect, Event, Trigger};
use crate::view::{Ask, Choice, Input};
use std::collections::BTreeSet;

pub fn ask(mission: &Mission, name: &str) -> Option<Ask> {
    let secret = |ask: Ask| ask.kept_by(Seat::Imperial);
    Some(match name {
        "hand" => {
            let mut cards: Vec<_> =
                mission.hand.iter().filter_map(|id| mission.field.cards.get(id)).collect();
            cards.sort_by_key(|card| (card.cost, &card.id));
            cards.dedup();
            let price =
                |cost: i32| format!("cost {cost}{}", if cost > mission.threat { ", too much" } else { "" });
            secret(Ask::pick(
                "which card in hand?",
                cards.into_iter().map(|card| Choice::new(&card.id, card.title()).detail(price(card.cost))),
            ))
        }
        "option" => mission.ask_option()?,
        "depleted" => Ask::pick("which group?", reinforcements(mission)),
        "door" | "any-door" => {
            let doors = mission.doors.iter().filter(|(_, door)| name == "any-door" || door.can_open());
            let mut doors: Vec<_> = doors.collect();
            // A lone figure that is activating spends an action on the door.
            let acting = mission
                .field
                .figures
                .iter()
                .filter(|(id, _)| name == "door" && mission.field.is_activating(**id));
            let by = if let [(_, figure)] = acting.collect::<Vec<_>>()[..] {
                format!(" by {}", figure.name)
            } else {
                String::new()
            };
            doors.sort_by_key(|(_, door)| !door.many);
            Ask::pick(
                "which door?",
                doors
                    .into_iter()
                    .map(|(id, door)| Choice::new(format!("{id}{by}"), &door.name).detail(door.status())),
            )
        }
        "door-change" => Ask::pick(
            "what?",
            [
                Choice::new("lock {any-door} {whom}", "lock"),
                Choice::new("unlock {any-door} {whom}", "unlock"),
                Choice::new("close {any-door}", "close"),
                Choice::new("add {name}", "add a door"),
            ],
        ),
        "whom" => Ask::pick(
            "to whom?",
            [Choice::new("", "everyone"), Choice::word("rebel"), Choice::word("imperial")],
        ),
        "point-change" => Ask::pick(
            "what?",
            [Choice::new("on {name}", "activate"), Choice::new("off {name}", "deactivate")],
        ),
        "hand-change" => secret(Ask::pick(
            "what?",
            [Choice::new("add {card}", "add a card"), Choice::new("remove {hand}", "remove a card")],
        )),
        "place" => secret(Ask::pick(
            "which group?",
            [
                Choice::new("map {group}", "on the map"),
                Choice::new("reserved {reserve}", "reserved"),
                Choice::new("hand {hand}", "in hand"),
            ],
        )),
        "reserve" => secret(Ask::pick(
            "which reserved group?",
            mission.waiting_reserves().map(|id| Choice::new(id, mission.card_title(id))),
        )),
        "reserve-change" => secret(Ask::pick(
            "what?",
            [
                Choice::new("deploy {reserve}", "deploy a reserved group"),
                Choice::new("add {card}", "add one"),
                Choice::new("remove {reserve}", "remove one"),
            ],
        )),
        "correction" => secret(Ask::pick(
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
            Ask::pick("which token?", known.chain([Choice::new("{name}", "another")]))
        }
        "carrier" => Ask::pick("who has it?", [Choice::new("{figure}", "a figure"), Choice::word("nobody")]),
        "tile-change" => Ask::pick(
            "what?",
            [
                Choice::new("replace {tile} {name}", "replace a tile"),
                Choice::new("add {name}", "add one"),
                Choice::new("remove {tile}", "remove one"),
            ],
        ),
        "tile" => Ask::pick("which tile?", mission.tiles().keys().map(|tile| Choice::word(tile))),
        "event" => {
            // An unnamed event that happens by itself is only the script's own bookkeeping.
            let is_offered = |event: &&Event| {
                let is_inner = event.name.is_empty()
                    && !event.when.is_empty()
                    && !event.when.iter().any(Trigger::is_deed);
                mission.can_happen(event) && !is_inner
            };
            let mut events: Vec<_> = mission.script.events.iter().filter(is_offered).collect();
            // Deeds first, since the others need no key.
            events.sort_by_key(|event| !event.when.iter().any(Trigger::is_deed));
            secret(Ask::pick(
                "which event?",
                events.into_iter().map(|event| Choice::new(&event.id, event_title(event)).detail(cue(event))),
            ))
        }
        "counter" => {
            let counters = mission
                .counters
                .keys()
                .filter(|id| !mission.is_secret_counter(id))
                .map(|id| Choice::word(id));
            Ask::pick("which counter?", counters.chain([Choice::new("{name}", "a new one")]))
        }
        "style" => Ask::new(
            "gain or spend?",
            Input::Keys(vec![Choice::new("+1", "gain").on('g'), Choice::new("-1", "spend").on('s')]),
        ),
        "value" => {
            let own = commands::VALUES.map(|value| {
                Choice::new(
                    format!("{value} {{{}}}", if value == "objective" { "text" } else { "number" }),
                    value.replace('-', " "),
                )
            });
            Ask::pick("which value?", mission.field.settable().into_iter().chain(own))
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

pub fn event_title(event: &Event) -> &str {
    if event.name.is_empty() { &event.id } else { &event.name }
}

/// What triggers an event, in words.
pub fn cue(event: &Event) -> String {
    let triggers = event.when.iter().map(|trigger| match trigger {
        Trigger::RoundStart(round) => format!("round {round} starts"),
        Trigger::EveryRoundStart => "a round starts".into(),
        Trigger::StatusPhase => "the Status Phase starts".into(),
        Trigger::RoundEnd(round) => format!("round {round} ends"),
        Trigger::EveryRoundEnd => "a round ends".into(),
        Trigger::RoundLimit => "the last round ends".into(),
        Trigger::AnyDoorOpened => "a door opens".into(),
        Trigger::DoorOpened(door) => format!("{door} opens"),
        Trigger::Deployed(card) => format!("{card} deploys"),
        Trigger::Defeated(card) => format!("{card} is defeated"),
        Trigger::Destroyed(object) => format!("{object} is destroyed"),
        Trigger::HeroWounded => "a hero is wounded".into(),
        Trigger::HeroWithdrawn => "a hero withdraws".into(),
        Trigger::AllHeroesWounded => "all heroes are wounded".into(),
        Trigger::AllHeroesWithdrawn => "all heroes have withdrawn".into(),
        Trigger::CrateClaimed => "a crate is claimed".into(),
        Trigger::CounterReaches(counter, value) => format!("{counter} reaches {value}"),
        Trigger::After(event) => format!("{event} has happened"),
        Trigger::Deed(deed) => deed.clone(),
        Trigger::EveryRoundEndFrom(round) => format!("a round ends, from round {round} on"),
        Trigger::Entered(area) => format!("a Rebel enters {area}"),
        Trigger::Interacted(thing) => format!("a Rebel interacts with {thing}"),
        Trigger::Attacked(thing) => format!("a Rebel attacks {thing}"),
        Trigger::PickedUp(token) => format!("{token} is picked up"),
        Trigger::Dropped(token) => format!("{token} is dropped"),
        Trigger::TilePlaced(tile) => format!("tile {tile} is placed"),
    });
    let nth = event.nth.filter(|nth| *nth > 1).map(|nth| format!(", time {nth}")).unwrap_or_default();
    let wait = if event.at_round_end { ", once that round ends" } else { "" };
    let cue = if event.when.is_empty() {
        "by hand".into()
    } else {
        format!("{}{nth}{wait}", listed(triggers, "or"))
    };
    // Endings share a heading, so the winner tells them apart.
    let winner = event.effects.iter().find_map(|effect| match effect {
        Effect::Win(side, _) => Some(format!("{} win: ", capitalised(side))),
        _ => None,
    });
    winner.filter(|winner| !cue.starts_with(winner)).unwrap_or_default() + &cue
}
