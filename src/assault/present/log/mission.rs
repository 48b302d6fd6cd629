//! The wording of a mission's notices.

use super::events::amount_source;
use crate::assault::mission::{Notice, Place, ScriptedHealth};
use crate::base::text::{counted, joined, listed, title_case};
use crate::engine::LogKind;
use crate::view::{Log, Wording};

impl Wording for Notice {
    fn word(&self, log: &mut Log) {
        match self {
            Notice::Begun { name, threat_level } => {
                log.add(
                    LogKind::Event,
                    format!("{name}, threat level {threat_level}. Read the Mission Briefing aloud."),
                );
                log.instruct("Build the map and place its tokens. The heroes start at the entrance.");
            }
            Notice::VillainMustBeEarned { villain } => {
                log.say(format!("{villain} is a villain, and must have been earned."))
            }
            Notice::NeedsHabitat { card, habitat } => {
                log.say(format!("{card} needs a {habitat} tile on the map."))
            }
            Notice::Heroes(heroes) => log.say(format!("Heroes: {}.", joined(heroes, ", "))),
            Notice::Upgrades { hero, cards } => log.say(format!("{hero} has {}.", listed(cards, "and"))),
            Notice::Legendary { health } => log
                .instruct(format!("Each hero is Legendary: +{health} Health, and two activations a round.")),
            Notice::Heroic { health } => log.instruct(format!(
                "Each hero is Heroic: +{health} Health. One activates twice, a different one each round."
            )),
            Notice::InitialGroups(groups) => {
                log.instruct(format!("Place the initial groups: {}.", listed(groups, "and")))
            }
            Notice::OpenGroups(cards) => log.say(format!("Open groups: {}.", listed(cards, "and"))),
            Notice::AllyPlaced { ally } => log.instruct(format!("Place the ally {ally} at the entrance.")),
            Notice::AllyStrainSetAside(strain) => {
                log.say(format!("The Empire sets aside {} for the ally.", counted(strain, "strain token")))
            }
            Notice::AllyStrainDiscarded(strain) => {
                log.say(format!("The ally is defeated, so its {strain} strain is discarded for no threat."))
            }

            Notice::Discounted { card, ability, amount } => {
                log.say(format!("{card} costs {:+} with {ability}.", -amount))
            }
            Notice::AllReadied => log.say("All groups and activation tokens are readied."),
            Notice::HeroicTokenHeld { hero } => log.say(format!(
                "{hero} holds the extra activation token. The `heroic` command gives it to another."
            )),
            Notice::CrateClaimed { hero, count } => {
                log.instruct(format!("{hero} claims a crate ({count} so far). Draw a Supply card."))
            }
            Notice::RuleRevealed(rule) => log.instruct(rule),
            Notice::ObjectiveRevealed(objective) => log.instruct(format!("Objective: {objective}.")),
            Notice::ObjectiveSet(objective) => log.say(format!("Objective: {objective}")),
            Notice::RoundLimitSet(None) => log.instruct("The mission has no round limit now."),
            Notice::RoundLimitSet(Some(limit)) => log.instruct(format!("Round {limit} is now the last.")),
            Notice::ThreatLevelSet(level) => log.say(format!("The threat level is now {level}.")),
            Notice::StatusStepsSet { threat, deployment } => log.instruct(match (threat, deployment) {
                (true, true) => "The Status Phase brings threat and a deployment, as usual.",
                (true, false) => "From now on the Status Phase has no deployment.",
                (false, true) => "From now on the Status Phase brings no threat.",
                (false, false) => "From now on the Status Phase brings no threat and no deployment.",
            }),
            Notice::OfferTaken { by, label } => log.say(format!("{by}: {label}.")),
            Notice::AlreadyDone(deed) => {
                log.say(format!("The mission has already {deed}, so nothing changes."))
            }
            Notice::LockIgnored { door } => {
                log.warn(format!("{door} was locked, but is taken to be the door that opens."))
            }
            Notice::Corrected { event } => log.say(format!("{event} is corrected from the book.")),
            Notice::CorrectionKept { event, is_kept: true } => {
                log.say(format!("{event} will be like this next time."))
            }
            Notice::CorrectionKept { event, .. } => {
                log.say(format!("{event} will follow its script next time."))
            }
            Notice::CorrectionsInUse(count) => {
                log.say(format!("Your corrections to {} are in use.", counted(count, "event")))
            }
            Notice::CorrectionUnreadable { key, fault } => log.warn(format!(
                "The correction \"{key}\" in remembered.ron is left out. {fault} Mend or delete it there."
            )),
            Notice::QuestionsSkipped => log.warn("The mission's open questions take their first answers."),
            Notice::ManyOpenGroups { limit } => log.warn(format!(
                "A fan source gives this mission {}. Check the book.",
                counted(limit, "open group")
            )),
            Notice::EventNotDue { event } => {
                log.say(format!("Noted, but {event} is not due yet. Force the command to have it now."))
            }

            Notice::Arrived(title) => log.say(format!("{title} arrives.")),
            Notice::HandShown(cards) => {
                log.say(format!("Left in the Imperial hand: {}.", listed(cards, "and")))
            }
            Notice::PlacedAtActivePoint { title, points } => {
                log.instruct(format!(
                    "Place {title} at an active deployment point ({}).",
                    listed(points, "or")
                ));
            }
            Notice::DeployedByScript { group, moves, point, place, model, health } => {
                let model =
                    model.as_ref().filter(|_| !moves).map(|model| format!(" ({model})")).unwrap_or_default();
                let verb = if *moves { "Move" } else { "Place" };
                let point = point.as_ref().map(|point| format!("at the {point} point"));
                let place = place.clone().or(point).unwrap_or("where the mission says".into());
                log.instruct(format!(
                    "{verb} {group}{model} {place}.{}",
                    health.as_ref().map(health_working).unwrap_or_default()
                ));
            }
            Notice::ReturnedToHand { card } => {
                log.say(format!("The {card} card returns to the Imperial hand."))
            }
            Notice::PointSet { point, active: true } => {
                log.instruct(format!("The {point} deployment point is now active."))
            }
            Notice::PointSet { point, active: false } => {
                log.instruct(format!("The {point} deployment point is no longer active."))
            }
            Notice::Swapped { old, new, place } => match place {
                Place::Map(_) => log.instruct(format!("Replace {old} with {new}.")),
                Place::Reserved(_) => log.say(format!("{new} replaces {old} (reserved).")),
                Place::Hand(_) => log.say(format!("{new} replaces {old} (hand).")),
            },
            Notice::AddedToHand { card } => log.say(format!("{card} joins the hand.")),
            Notice::RemovedFromHand { card } => log.say(format!("{card} leaves the hand.")),
            Notice::Reserved { card } => log.say(format!("{card} is now reserved.")),
            Notice::Unreserved { card } => log.say(format!("{card} is no longer reserved.")),

            Notice::DoorAdded { door } => log.say(format!("{door}: a door is added.")),
            Notice::DoorClosed { door } => log.instruct(format!("{door}: closed again.")),
            Notice::LockSet { door, sides, locked } => {
                let state = if *locked { "locked" } else { "unlocked" };
                log.say(format!("{door}: {state} to {} figures.", listed(sides, "and")));
            }
            Notice::TilesReplaced { removed, added } => tiles_replaced(removed, added, log),

            Notice::RewardsProposed(outcome) => {
                outcome.summary().into_iter().for_each(|line| log.instruct(line));
                for (credits, condition) in &outcome.bonuses {
                    log.instruct(format!("{credits} more credits per hero if {condition}."));
                }
            }
            Notice::RewardsCorrected(outcome) => {
                log.say(format!("Rewards corrected. {}", outcome.summary().join(" ")))
            }
        }
    }
}

fn health_working(ScriptedHealth { printed, total, source, is_extra }: &ScriptedHealth) -> String {
    let source = amount_source(source);
    if *is_extra {
        format!(" Health {printed} {:+} ({source}) = {total}.", total - printed)
    } else {
        format!(" Health {total} ({source}), in place of {printed}.")
    }
}

fn tiles_replaced(removed: &[String], added: &[String], log: &mut Log) {
    if !removed.is_empty() {
        log.instruct(format!(
            "Take {} off the map.",
            listed(removed.iter().map(|tile| title_case(tile)), "and")
        ));
    }
    if !added.is_empty() {
        log.instruct(format!(
            "Join {} to the map's open edge.",
            listed(added.iter().map(|tile| title_case(tile)), "and")
        ));
    }
    if !removed.is_empty() && !added.is_empty() {
        log.instruct(
            "Move each figure and token from the old tiles to the matching space of the new. \
             Where there is none, use the nearest free space.",
        );
    }
}
