//! What sets an event off, in words.

use crate::base::text::{capitalised, listed, spaced, title_case};
use crate::content::script::{ScriptEvent, Target, Trigger};

/// `otherwise` is said of an event with no trigger or offer.
pub fn cue(event: &ScriptEvent, otherwise: &str) -> String {
    // A report's words also describe whatever sets the event off by itself.
    let told = event
        .when
        .iter()
        .filter(|trigger| trigger.is_reported() || !event.is_reported() || event.ending().is_none());
    let triggers = told.map(|trigger| match trigger {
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
        Trigger::On(target, happening) => format!("{} {happening}", target_text(target)),
        Trigger::AllImperialsDefeated => "no Imperial figure is left".into(),
        Trigger::HandedOn(token) => format!("{} is handed on", spaced(token)),
        Trigger::TilePlaced(tile) => format!("tile {} is placed", title_case(tile)),
    });
    let nth = event.nth.filter(|nth| *nth > 1).map(|nth| format!(", time {nth}")).unwrap_or_default();
    let wait = if event.at_round_end { ", once that round ends" } else { "" };
    let offer = event.offer.iter().map(|offer| format!("on offer: {}", offer.label));
    let triggers: Vec<String> = triggers.chain(offer).collect();
    let cue =
        if triggers.is_empty() { otherwise.into() } else { format!("{}{nth}{wait}", listed(triggers, "or")) };
    // Endings share a heading, so the winner tells them apart.
    let winner = event.ending().map(|(side, _)| format!("{} win: ", capitalised(side)));
    winner.filter(|winner| !cue.starts_with(winner)).unwrap_or_default() + &cue
}

fn target_text(target: &Target) -> String {
    match target {
        Target::Heroes | Target::Healthy | Target::Wounded | Target::Withdrawn => "a hero".into(),
        Target::Side(side) => format!("any {} figure", capitalised(side)),
        Target::Named(id) => title_case(id),
        Target::Carrier(token) => format!("the carrier of the {}", spaced(token)),
        Target::Any(targets) => listed(targets.iter().map(target_text), "or"),
        Target::All(targets) if !targets.is_empty() => target_text(&targets[0]),
        _ => "a figure".into(),
    }
}
