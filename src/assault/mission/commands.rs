//! The commands of a campaign mission.

use super::asks::event_title;
use super::deployment::MAX_THREAT;
use super::events::Agenda;
use super::setup::MAX_THREAT_LEVEL;
use super::{Mission, Phase, Query, SIDES};
use crate::assault::field::FIGURE_VALUES;
use crate::base::text::slug;
use crate::base::{MAX_AMOUNT, Refusal, Ruling, Seat, names};
use crate::content::script::Trigger;
use crate::engine::Topic::{self, Figures, Round};
use crate::engine::{Call, Command, command, common, spec};

pub static COMMANDS: &[Command<Mission>] = &[
    command(common::ACTIVATE, activate),
    command(common::DONE, Mission::done),
    command(common::ANSWER, Mission::answer),
    command(common::NEXT, Mission::end_round),
    command(common::SET, set),
    command(common::CONCEDE, |mission, call| {
        let (winner, reason) = common::concession(SIDES, call)?;
        mission.finish(winner, &reason, call);
        Ok(())
    }),
    command(common::END, |mission, call| {
        let side = call.words.seat(SIDES)?;
        mission.finish(side, "The table has declared it.", call);
        Ok(())
    }),
    command(
        spec(Figures, "z", "rest", "{hero}", "Rest: recover strain equal to Endurance"),
        |mission, call| {
            let hero = mission.field.read_hero(call)?;
            mission.field.as_action(hero, call, |field, call| field.rest(hero, call))
        },
    ),
    command(
        spec(Figures, "y", "style", "{style}", "Gain (+1) or spend (-1) a style token"),
        |mission, call| {
            let hero = mission
                .field
                .stylish_hero()
                .ok_or(Refusal::Input("No hero in this mission uses style tokens.".into()))?;
            let change = call.words.change()?;
            mission.field.change_style(hero, change, call)
        },
    ),
    command(
        spec(Round, "", "heroic", "{hero}", "With three heroes, choose who activates twice this round"),
        heroic,
    ),
    command(
        spec(Topic::Mission, "+ -", "threat", "{change}", "Raise (+2) or lower (-2) the threat"),
        |mission, call| {
            let change = call.words.change()?;
            mission.change_threat(&[(change, "by hand")], call);
            Ok(())
        },
    ),
    command(
        spec(Topic::Mission, "p", "deploy", "{hand}", "Deploy a group from the Imperial hand"),
        Mission::deploy,
    ),
    command(
        spec(Topic::Mission, "P", "reinforce", "{depleted}", "Add a figure to an Imperial group"),
        Mission::reinforce,
    ),
    command(
        spec(Topic::Mission, "o", "open", "{door} [by {figure}]", "Open a door; by a Rebel unless you say"),
        Mission::open_door,
    ),
    command(spec(Topic::Mission, "C", "crate", "{hero}", "Claim a crate"), claim_crate),
    command(spec(Topic::Mission, "E", "event", "{event}", "Trigger one of the mission's events"), event),
    command(
        spec(Topic::Mission, "", "deployment", "", "Grant the Empire an optional deployment"),
        |mission, call| {
            call.say("The Empire may make an optional deployment.");
            mission.interject(Query::OptionalDeployment, call);
            Ok(())
        },
    ),
    command(
        spec(Topic::Mission, "O", "door", "{door-change}", "Lock, unlock, close or add a door"),
        Mission::edit_door,
    ),
    command(
        spec(Topic::Mission, "#", "counter", "{counter} {change}", "Change a counter; a new name adds one"),
        counter,
    ),
    command(
        spec(
            Topic::Mission,
            "",
            "point",
            "{point-change}",
            "Activate (on) or deactivate (off) a deployment point",
        ),
        |mission, call| {
            call.own(Seat::Imperial, "change its deployment points")?;
            let active = call.words.one_of("change", &["on", "off"])? == "on";
            mission.set_point(call.words.new_name()?.0, active, call);
            Ok(())
        },
    ),
    command(
        spec(
            Topic::Mission,
            "W",
            "swap",
            "{place} {card}",
            "Correct a group on the map, reserved or in hand",
        ),
        Mission::swap,
    ),
    command(
        spec(Topic::Mission, "", "hand", "{hand-change}", "Add a card to the Imperial hand, or remove one"),
        Mission::change_hand,
    ),
    command(
        spec(Topic::Mission, "", "reserve", "{reserve-change}", "Deploy, add or remove a reserved group"),
        Mission::edit_reserves,
    ),
    command(
        spec(Topic::Mission, "", "book", "", "Open the quick panel, to do what the mission's page says"),
        |mission, call| {
            call.own(Seat::Imperial, "open the quick panel")?;
            mission.interject(Query::ByTheBook(String::new()), call);
            Ok(())
        },
    ),
    command(
        spec(
            Topic::Mission,
            "",
            "carry",
            "{carried} {carrier}",
            "Give a mission token to a figure, or to nobody",
        ),
        Mission::carry,
    ),
    command(
        spec(Topic::Mission, "", "tiles", "{tile-change}", "Replace, add or remove map tiles"),
        Mission::edit_tiles,
    ),
];

/// What `set` can change besides a figure's values.
pub const VALUES: [&str; 7] =
    ["round", "round-limit", "threat", "threat-level", "ally-strain", "crates", "objective"];

fn activate(mission: &mut Mission, call: &mut Call) -> Ruling {
    let group = mission.field.read_group(call)?;
    call.rule(
        mission.phase == Phase::Activation,
        "Groups activate in the Activation Phase. Close the open question first.",
    )?;
    mission.field.activate(group, call)
}

fn heroic(mission: &mut Mission, call: &mut Call) -> Ruling {
    let hero = mission.field.read_hero(call)?;
    let hero = mission.field.figure(hero)?;
    let (Some(holder), Some(group)) = (mission.heroic, hero.group.filter(|_| hero.is_hero())) else {
        return Refusal::input(
            "Only a team of three heroes has an extra activation token, and only a hero can hold it.",
        );
    };
    call.rule(
        mission.heroic_before != Some(group),
        format!("{} held the token last round, and it must move on.", hero.title),
    )?;
    call.rule(
        mission.field.group(holder)?.activated < 2,
        "The extra activation has already been taken this round.",
    )?;
    mission.give_heroic_token(group, call)
}

/// CRT-1.
fn claim_crate(mission: &mut Mission, call: &mut Call) -> Ruling {
    let hero = mission.field.read_hero(call)?;
    mission.field.check_action(hero, 1, false, call)?;
    mission.crates = (mission.crates + 1).min(MAX_AMOUNT);
    call.instruct(format!(
        "{} claims a crate ({} so far). Draw a Supply card.",
        mission.field.figure(hero)?.title,
        mission.crates
    ));
    mission.field.count_action(hero, 1, false, call)?;
    let mut agenda = Agenda::default();
    mission.signal(&[Trigger::CrateClaimed], &mut agenda);
    mission.resolve(agenda, call)
}

fn event(mission: &mut Mission, call: &mut Call) -> Ruling {
    // Before the name is looked up, since even a suggestion would give an event away.
    call.own(Seat::Imperial, "trigger an event by name")?;
    let script = mission.script.clone();
    let event = names::resolve(
        call.words.word("an event")?,
        "event",
        script.events.iter().map(|event| (&event.id, event)),
    )?;
    call.rule(mission.can_happen(event), format!("{} has already happened.", event.name))?;
    // Naming an event is the Imperial player's go-ahead.
    call.actor.shared_screen = false;
    let mut agenda = Agenda::default();
    // A deed is reported, and may have to wait for its count, its test or the round's end.
    if event.when.iter().any(Trigger::is_deed) && !call.forced {
        mission.occur(event, &mut agenda);
        if agenda.is_empty() {
            call.whisper(
                Seat::Imperial,
                format!(
                    "Noted, but {} is not due yet. Force the command to have it now.",
                    event_title(event)
                ),
            );
        }
    } else {
        mission.fire(event, &mut agenda, call)?;
    }
    mission.resolve(agenda, call)
}

fn counter(mission: &mut Mission, call: &mut Call) -> Ruling {
    let (id, _) = call.words.new_name()?;
    if mission.is_secret_counter(&id) {
        call.own(Seat::Imperial, "use that name")?;
    }
    let value = mission.counters.get(&id).copied().unwrap_or(0) + call.words.change()?;
    let mut agenda = Agenda::default();
    mission.set_counter(&id, value, &mut agenda, call);
    mission.resolve(agenda, call)
}

fn set(mission: &mut Mission, call: &mut Call) -> Ruling {
    let value = call.words.one_of("value to set", &[&VALUES[..], &FIGURE_VALUES].concat())?;
    let (slot, range) = match value {
        "round" => (&mut mission.round, 1..=MAX_AMOUNT),
        "threat" => (&mut mission.threat, 0..=MAX_THREAT),
        "threat-level" => (&mut mission.threat_level, 0..=MAX_THREAT_LEVEL),
        "ally-strain" => (&mut mission.ally_strain, 0..=MAX_AMOUNT),
        "crates" => (&mut mission.crates, 0..=MAX_AMOUNT),
        "round-limit" => {
            let lifted =
                call.words.peek().is_some_and(|word| slug(word) == "none") && call.words.accept("none");
            let limit = if lifted { None } else { Some(call.words.positive()?) };
            mission.set_round_limit(limit, call);
            return Ok(());
        }
        "objective" => {
            mission.objective = call.words.rest().into();
            call.say(format!("Objective: {}", mission.objective));
            return Ok(());
        }
        _ => return mission.field.set_value(value, call),
    };
    common::set_number(value, slot, range, call)
}
