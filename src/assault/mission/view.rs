//! What a seat sees of a mission. The hand, the reserves and untriggered events are Imperial secrets (THR-14).

use super::asks::{cue, event_title};
use super::deployment::MAX_THREAT;
use super::flow::THREAT_PER_ALLY_STRAIN;
use super::rewards::victory;
use super::{Mission, Phase};
use crate::base::names::Keyword;
use crate::base::text::{capitalised, counted, listed};
use crate::base::{Seat, Viewer};
use crate::engine::{Json, Rules, fields};
use crate::view::{Board, Panel, Rich, Tone, Tracker, heading, line, meter};
use serde_json::json;

impl Mission {
    /// Whether the table, and not the program, must notice when some event is due.
    fn awaits_a_deed(&self) -> bool {
        use crate::content::script::Trigger;
        self.script.outline
            || self
                .script
                .events
                .iter()
                .flat_map(|event| &event.when)
                .any(|trigger| matches!(trigger, Trigger::Deed(_)))
    }

    pub(super) fn waiting_reserves(&self) -> impl Iterator<Item = &String> {
        self.reserves.iter().filter(|reserve| !reserve.deployed).map(|reserve| &reserve.card)
    }

    fn counters_for(&self, viewer: Viewer) -> impl Iterator<Item = (&String, &i32)> {
        self.counters
            .iter()
            .filter(move |(id, _)| viewer.knows(Seat::Imperial) || !self.is_secret_counter(id))
    }
}

pub fn board(mission: &Mission, viewer: Viewer) -> Board {
    let (status, ready) = match &mission.outcome {
        Some(outcome) => {
            (vec![Tone::Side(outcome.winner).of(victory(outcome.winner))], line(&outcome.reason))
        }
        None => (mission.field.status(mission.phase), mission.field.ready_summary()),
    };
    let (acting, reported) = (mission.field.activation.is_some(), mission.awaits_a_deed());
    let situational = [(acting, "done"), (acting, "attack"), (acting, "action"), (reported, "event")]
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, name)| name);
    let usual = [
        "damage",
        "strain",
        "attack",
        "open",
        "next",
        "condition",
        "token",
        "activate",
        "test",
        "heal",
        "rest",
        "crate",
        "rules",
        "secrets",
    ];
    let hints = match mission.phase {
        Phase::Over => vec!["rules"],
        _ => situational.chain(usual.into_iter().filter(|name| !(acting && *name == "attack"))).collect(),
    };
    Board {
        title: mission.script.name.clone(),
        tracker: Tracker { round: mission.round, limit: mission.round_limit, status, ready },
        rows_title: "Figures",
        rows: mission.field.rows(),
        panels: [
            Some(threat_panel(mission)),
            Some(mission_panel(mission, viewer)),
            secrets_panel(mission, viewer),
        ]
        .into_iter()
        .flatten()
        .collect(),
        dialog: mission.dialog(viewer),
        hints,
        keepers: vec![Seat::Imperial],
        ..Board::default()
    }
}

fn threat_panel(mission: &Mission) -> Panel {
    let income = mission.threat_level + if mission.ally_strain > 0 { THREAT_PER_ALLY_STRAIN } else { 0 };
    let mut threat = vec![Tone::Strong.of(format!("Threat {}/{MAX_THREAT} ", mission.threat))];
    threat.extend(meter(mission.threat, MAX_THREAT, 8, Tone::Bad));
    threat.push(Tone::Muted.of(format!(" +{income}")));
    let (strain, endurance) = mission
        .field
        .hero_figures()
        .filter(|hero| hero.is_on_map())
        .fold((0, 0), |sum, hero| (sum.0 + hero.strain, sum.1 + hero.endurance));
    let mut lines =
        vec![threat, line(format!("Hero strain {strain}/{endurance}  Hand {}", mission.hand.len()))];
    if mission.ally_strain > 0 {
        lines.push(vec![
            Tone::Plain.of("Ally strain "),
            Tone::Warning.of(crate::view::pips(mission.ally_strain, mission.ally_strain)),
        ]);
    }
    Panel::new("Threat and strain", lines)
}

fn mission_panel(mission: &Mission, viewer: Viewer) -> Panel {
    if let Some(outcome) = &mission.outcome {
        return Panel::new("Rewards", outcome.summary().iter().map(line).collect());
    }
    let mut lines: Vec<Rich> =
        (!mission.objective.is_empty()).then(|| heading(&mission.objective)).into_iter().collect();
    if mission.script.outline {
        if lines.is_empty() {
            lines.push(heading("Objective: see the briefing"));
        }
        lines.push(vec![Tone::Muted.of("Outline: keep the book open")]);
    }
    lines.extend(mission.doors.values().map(|door| {
        let tone = if !door.can_open() {
            Tone::Good
        } else if door.locked_to.contains(&Seat::Rebel) {
            Tone::Warning
        } else {
            Tone::Plain
        };
        vec![Tone::Plain.of(format!("{}: ", door.name)), tone.of(door.status())]
    }));
    lines.extend(
        mission
            .counters_for(viewer)
            .map(|(id, value)| line(format!("{}: {value}", capitalised(id.replace('-', " "))))),
    );
    lines.extend(
        mission.carriers().map(|(token, figure)| {
            line(format!("{}: {}", capitalised(token.replace('-', " ")), figure.title))
        }),
    );
    lines.extend(
        mission
            .awaits_a_deed()
            .then(|| vec![Tone::Muted.of("The Imperial player reports progress with `event`.")]),
    );
    lines.extend(mission.field.banked_lines());
    lines.extend((mission.crates > 0).then(|| line(format!("{} claimed", counted(mission.crates, "crate")))));
    Panel::new("Mission", lines)
}

fn secrets_panel(mission: &Mission, viewer: Viewer) -> Option<Panel> {
    let titles =
        |ids: Vec<&String>| Tone::Secret.of(listed(ids.into_iter().map(|id| mission.card_title(id)), "and"));
    viewer.knows(Seat::Imperial).then(|| {
        let hand = vec![Tone::Plain.of("Hand: "), titles(mission.hand.iter().collect())];
        Panel::new(
            "Imperial secrets",
            vec![hand, vec![Tone::Plain.of("Reserved: "), titles(mission.waiting_reserves().collect())]],
        )
    })
}

pub fn briefing(mission: &Mission, viewer: Viewer) -> Panel {
    let script = &mission.script;
    let mut lines = mission_panel(mission, viewer).lines;
    lines.extend([Rich::new(), heading("Rules so far")]);
    lines.extend(mission.rules.iter().map(|rule| line(format!("• {rule}"))));
    let (past, future): (Vec<_>, Vec<_>) =
        script.events.iter().partition(|event| mission.has_happened(&event.id));
    // An unnamed event is the script's own bookkeeping, and its id may give something away.
    let named = past.into_iter().map(|event| &event.name).filter(|name| !name.is_empty());
    lines.push(line(format!("Events so far: {}.", listed(named, "and"))));
    lines.push(line(format!(
        "Threat level {}. Active deployment points: {}.",
        mission.threat_level,
        listed(&mission.points, "and")
    )));
    lines.extend(crate::assault::tiles_line(mission.tiles()));
    lines.extend(mission.tile_type_lines());
    if let Some(secrets) = secrets_panel(mission, viewer) {
        lines.extend([Rich::new(), heading(secrets.title)]);
        lines.extend(secrets.lines);
        lines.extend(future.into_iter().map(|event| {
            vec![Tone::Secret.of(event_title(event)), Tone::Plain.of(format!(": {}", cue(event)))]
        }));
    }
    Panel::new(format!("{}: mission rules", script.name), lines)
}

pub fn json(mission: &Mission, viewer: Viewer) -> Json {
    let doors: Json = mission
        .doors
        .iter()
        .map(|(id, door)| (id.clone(), json!({ "opened": door.opened, "locked_to": door.locked_to.iter().map(|side| side.word()).collect::<Vec<_>>() })))
        .collect();
    let mut json = mission.field.json();
    json.extend(fields(json!({
        "game": "mission",
        "mission": mission.script.id,
        "round_limit": mission.round_limit,
        "phase": mission.phase.word(),
        "winner": mission.outcome.as_ref().map(|outcome| outcome.winner.word()),
        "threat": mission.threat,
        "threat_level": mission.threat_level,
        "ally_strain": mission.ally_strain,
        "hand_size": mission.hand.len(),
        "objective": mission.objective,
        "crates": mission.crates,
        "doors": doors,
        "outline": mission.script.outline,
        "tiles": mission.tiles(),
        "carried": mission.carriers().map(|(token, figure)| (token, &figure.name)).collect::<std::collections::BTreeMap<_, _>>(),
        "counters": mission.counters_for(viewer).collect::<std::collections::BTreeMap<_, _>>(),
    })));
    if viewer.knows(Seat::Imperial) {
        json.extend(fields(
            json!({ "hand": mission.hand, "reserved": mission.waiting_reserves().collect::<Vec<_>>() }),
        ));
    }
    if let Some(outcome) = &mission.outcome {
        let rewards = json!({
            "credits": outcome.credits,
            "hero_xp": outcome.hero_xp,
            "imperial_xp": outcome.imperial_xp,
            "influence": outcome.influence,
            "allies": outcome.allies,
            "villains": outcome.villains,
        });
        json.insert("rewards".into(), rewards);
    }
    json
}
