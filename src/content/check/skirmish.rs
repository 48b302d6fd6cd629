//! The faults of skirmish missions and of card sets.

use super::{Faults, abilities};
use crate::content::Library;
use crate::content::abilities::{CardAbility, CardText, Check, Does, Moment, Whose};
use crate::content::card_sets::{CardSet, OFFICIAL};
use crate::content::skirmishes::{Scoring, SkirmishMission, Timing};
use std::collections::BTreeSet;

/// Each has a digit for its key.
const MAX_LISTED: i32 = 9;

pub fn mission(mission: &SkirmishMission, library: &Library) -> Vec<String> {
    let mut faults = Faults::of("skirmish mission", &mission.id, &mission.name);
    if let Some(boons) = &mission.boons {
        for (what, value) in [("each", boons.each), ("movement", boons.movement), ("pierce", boons.pierce)] {
            faults.within(what, value, 0..=99);
        }
    }
    faults.within("terminals", mission.terminals.unwrap_or(0), 0..=MAX_LISTED);
    for (what, count) in [
        ("objects", mission.objects.len()),
        ("carried", mission.carried.len()),
        ("picks", mission.picks.len()),
    ] {
        faults.within(&format!("the number of {what}"), count as i32, 0..=MAX_LISTED);
    }
    for object in &mission.objects {
        faults.id(&object.id());
        faults.within("count", object.count, 0..=20);
        faults.within("most", object.most.unwrap_or(0), 0..=20);
        faults.within("health", object.health, 1..=99);
        faults.within("block", object.block, 0..=9);
        faults.within("the number of dice", object.defense.len() as i32, 0..=9);
    }
    for carried in &mission.carried {
        faults.id(&carried.token);
        faults.within("count", carried.count, 1..=99);
        faults.within("most", carried.most.unwrap_or(1), 1..=99);
    }
    mission.picks.iter().for_each(|pick| faults.id(&pick.marker));
    mission.scoring.iter().for_each(|own| scoring(own, &mut faults));

    let mut text = mission.card();
    text.abilities.extend(mission.scoring.iter().filter_map(as_ability));
    if text.abilities.is_empty() {
        return faults.found;
    }
    let objects: Vec<String> = mission.objects.iter().map(|object| object.id()).collect();
    let placed: BTreeSet<&str> = objects.iter().map(String::as_str).collect();
    for does in text.abilities.iter().flat_map(|ability| &ability.does).flat_map(Does::all_within) {
        match does {
            Does::Place(id) => faults.known("object", id, &placed),
            Does::Score(number) => faults.within("Score", *number, 1..=mission.scoring.len() as i32),
            _ => {}
        }
    }
    // Its id and name have been checked above.
    let text = CardText { id: "rules".into(), name: "Rules".into(), ..text };
    let place = faults.place.clone();
    let of_rules = abilities::granted(&text, &objects, library).into_iter();
    faults.found.extend(of_rules.map(|fault| fault.replacen("card \"rules\"", &place, 1)));
    faults.found
}

fn scoring(scoring: &Scoring, faults: &mut Faults) {
    faults.within("vps", scoring.vps.unwrap_or(0), 0..=99);
    for (what, bound) in
        [("most", scoring.most), ("total", scoring.total), ("total_each", scoring.total_each)]
    {
        faults.within(what, bound.unwrap_or(0), 0..=99);
    }
    if (scoring.known.is_some() || scoring.on_board.is_some()) && scoring.when == Timing::AtOnce {
        faults.add("An `AtOnce` scoring has no `known`. An ability gives it, with `Score`.");
    }
}

/// The parts of a scoring that are in the language of abilities, to be checked as one.
fn as_ability(scoring: &Scoring) -> Option<CardAbility> {
    let counts = scoring.known.iter().chain(&scoring.up_to).map(|count| Check::AtLeast(count.clone(), 0));
    let on_board = scoring
        .on_board
        .iter()
        .map(|count| Check::Board(String::new(), vec![Check::AtLeast(count.clone(), 0)]));
    let counts = counts.chain(on_board);
    let only_if: Vec<Check> = counts.chain(scoring.only_if.iter().cloned()).collect();
    (!only_if.is_empty() || !scoring.does.is_empty()).then(|| CardAbility {
        name: scoring.what.clone(),
        when: vec![Moment::RoundEnd],
        whose: Whose::Friend,
        only_if,
        does: scoring.does.iter().cloned().chain([Does::Say(String::new())]).collect(),
        ..CardAbility::default()
    })
}

pub fn card_set(set: &CardSet, library: &Library) -> Vec<String> {
    let mut faults = Faults::of("card set", &set.id, &set.id);
    if set.id == OFFICIAL {
        faults.add("The official cards are corrected with `Cards`, `CommandCards` and `Abilities` files.");
    }
    let library = library.in_set(&set.id);
    faults.found.extend(set.files().iter().flat_map(|data| library.faults(data)));
    faults.found
}
