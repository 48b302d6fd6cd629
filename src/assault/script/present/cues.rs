//! What sets an event off, in words.

use crate::base::text::{capitalised, listed, spaced, title_case};
use crate::content::script::{Effect, ScriptEvent, Trigger};

pub fn cue(event: &ScriptEvent) -> String {
    let triggers = event.when.iter().map(|trigger| match trigger {
        Trigger::RoundStart(round) => format!("round {round} starts"),
        Trigger::EveryRoundStart => "a round starts".into(),
        Trigger::StatusPhase => "the Status Phase starts".into(),
        Trigger::RoundEnd(round) => format!("round {round} ends"),
        Trigger::EveryRoundEnd => "a round ends".into(),
        Trigger::RoundLimit => "the last round ends".into(),
        Trigger::AnyDoorOpened => "a door opens".into(),
        Trigger::DoorOpened(door) => format!("{} opens", title_case(door)),
        Trigger::Deployed(card) => format!("{} deploys", title_case(card)),
        Trigger::Defeated(card) => format!("{} is defeated", title_case(card)),
        Trigger::Destroyed(object) => format!("{} is destroyed", title_case(object)),
        Trigger::HeroWounded => "a hero is wounded".into(),
        Trigger::HeroWithdrawn => "a hero withdraws".into(),
        Trigger::AllHeroesWounded => "all heroes are wounded".into(),
        Trigger::AllHeroesWithdrawn => "all heroes have withdrawn".into(),
        Trigger::CrateClaimed => "a crate is claimed".into(),
        Trigger::CounterReaches(counter, value) => format!("{} reaches {value}", spaced(counter)),
        Trigger::After(event) => format!("{} has happened", title_case(event)),
        Trigger::Reported(what) => what.clone(),
        Trigger::EveryRoundEndFrom(round) => format!("a round ends, from round {round} on"),
        Trigger::Entered(area) => format!("a Rebel enters {area}"),
        Trigger::Interacted(thing) => format!("a Rebel interacts with {thing}"),
        Trigger::Attacked(thing) => format!("a Rebel attacks {thing}"),
        Trigger::PickedUp(token) => format!("{} is picked up", spaced(token)),
        Trigger::Dropped(token) => format!("{} is dropped", spaced(token)),
        Trigger::TilePlaced(tile) => format!("tile {} is placed", title_case(tile)),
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
