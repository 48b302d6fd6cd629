//! A mission's tracker and panels.

use crate::assault::Phase;
use crate::assault::mission::deployment::MAX_THREAT;
use crate::assault::mission::doors::DoorState;
use crate::assault::mission::flow::THREAT_PER_ALLY_STRAIN;
use crate::assault::mission::{Mission, Outcome};
use crate::assault::present::victory;
use crate::assault::script::{Host, Program};
use crate::base::text::{capitalised, counted, listed, spaced, title_case, with_full_stop};
use crate::base::{Seat, Viewer};
use crate::content::script::ANY_NON_UNIQUE;
use crate::engine::Flow;
use crate::view::{GameView, Panel, Present, Rich, Tone, Tracker, heading, line, meter};

impl Mission {
    fn reports_due(&self) -> impl Iterator<Item = &crate::content::script::ScriptEvent> {
        self.script.events.iter().filter(|event| {
            !self.script.outline
                && event.awaits_a_report()
                && self.scene().is_due(event)
                && !self.is_fired(event)
                && !self.watches_for(event)
        })
    }

    /// Whether the table, and not the program, must notice when some event is due.
    fn awaits_a_report(&self) -> bool {
        self.script.outline
            || self
                .script
                .events
                .iter()
                .any(|event| event.awaits_a_report() && !self.is_fired(event) && !self.watches_for(event))
    }
}

impl DoorState {
    pub(super) fn lock(&self) -> String {
        match self.locked_to.iter().collect::<Vec<_>>()[..] {
            [] => "unlocked".into(),
            [side] => format!("{} only", side.opponent().title()),
            _ => "locked".into(),
        }
    }

    pub(super) fn status(&self) -> String {
        let lock = self.lock();
        match (self.opened, self.many) {
            (0, _) => lock,
            (_, false) => "open".into(),
            (opened, true) => format!("{opened} open, {lock}"),
        }
    }
}

impl Outcome {
    pub fn summary(&self) -> Vec<String> {
        let known = |amount: Option<i32>| amount.map_or("?".into(), |amount| amount.to_string());
        let book = if self.is_incomplete() { " The book has the rest." } else { "" };
        let mut lines = vec![
            format!("Heroes: {} XP each. Credits: {} = {}.", self.hero_xp, self.working, self.credits),
            format!("Empire: {} XP and {} influence.{book}", known(self.imperial_xp), known(self.influence)),
        ];
        let guess = self.guess.filter(|_| self.is_incomplete());
        lines.extend(guess.map(|(xp, influence)| {
            format!("Our guess, from like missions: {xp} XP and {influence} influence.")
        }));
        for (what, ids) in [
            ("Allies", &self.allies),
            ("Villains", &self.villains),
            ("Reward cards", &self.cards),
            ("Reward cards for the losing side", &self.losers_cards),
        ] {
            lines.extend((!ids.is_empty()).then(|| {
                with_full_stop(&format!("{what}: {}", listed(ids.iter().map(|id| prize(id)), "and")))
            }));
        }
        lines
    }
}

fn prize(id: &str) -> String {
    match id {
        ANY_NON_UNIQUE => "any one that is not unique".into(),
        _ => title_case(id),
    }
}

const EVERYDAY: [&str; 12] = [
    "activate",
    "attack",
    "ability",
    "action",
    "damage",
    "strain",
    "condition",
    "rest",
    "open",
    "done",
    "next",
    "undo",
];

fn hints(mission: &Mission) -> Vec<&'static str> {
    let (field, acting) = (&mission.field, mission.field.activation.is_some());
    if mission.phase != Phase::Activation || mission.is_waiting() {
        return vec!["rules", "secrets"];
    }
    let is_for_heroes = field.turn() == Some(Seat::Rebel);
    let hints = [
        (acting, "done"),
        (field.turn().is_none(), "next"),
        (field.board.is_on, "move"),
        (true, "attack"),
        (acting && !field.board.is_on, "action"),
        (!acting && field.turn().is_some(), "activate"),
        (true, "damage"),
        (field.turn().is_some() && !acting, "next"),
        (mission.awaits_a_report(), "event"),
        (true, "strain"),
        (mission.doors.values().any(DoorState::can_open), "open"),
        (is_for_heroes, "rest"),
        (true, "condition"),
        (true, "token"),
        (is_for_heroes, "crate"),
        (true, "test"),
        (true, "heal"),
        (true, "rules"),
        (true, "secrets"),
    ];
    GameView::hints_among(hints)
}

pub fn game_view(mission: &Mission, viewer: Viewer) -> GameView {
    let tracker = match &mission.outcome {
        Some(outcome) => Tracker {
            status: vec![Tone::Side(outcome.winner).of(victory(outcome.winner))],
            ready: line(&outcome.reason),
            ..Tracker::default()
        },
        None => mission.field.tracker(mission.phase),
    };
    let score = vec![Tone::Plain.of("Threat "), Tone::Strong.of(format!("{}/{MAX_THREAT}", mission.threat))];
    GameView {
        title: mission.script.name.clone(),
        goal: if mission.outcome.is_none() { mission.objective.clone() } else { String::new() },
        tracker: Tracker { round: mission.round, limit: mission.round_limit, score, ..tracker },
        side_notes: vec![(Seat::Imperial, format!("{} in hand", mission.hand.len()))],
        everyday: &EVERYDAY,
        shows_faces: true,
        is_over: mission.outcome.is_some(),
        rows_title: "Figures",
        strain_name: "strain",
        rows: mission.field.rows(),
        panels: [
            Some(threat_panel(mission)),
            Some(mission_panel(mission, viewer)),
            mission.field.side_cards_panel(Seat::Imperial),
            secrets_panel(mission, viewer),
        ]
        .into_iter()
        .flatten()
        .collect(),
        dialog: mission.dialog(viewer),
        offers: mission.offers_view(viewer),
        hints: hints(mission),
        after_reading: (mission.script.is_adapted() && !mission.script.outline && mission.outcome.is_none())
            .then_some("correct"),
        keepers: vec![Seat::Imperial],
        wants_map: !mission.field.board.is_on && mission.is_untouched() && !mission.script.tiles.is_empty(),
        ..GameView::default()
    }
}

fn threat_panel(mission: &Mission) -> Panel {
    let income = mission.threat_level + if mission.ally_strain > 0 { THREAT_PER_ALLY_STRAIN } else { 0 };
    let income = if mission.skips_threat { 0 } else { income };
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

pub fn mission_panel(mission: &Mission, viewer: Viewer) -> Panel {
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
    let is_shown = |id: &str| {
        !mission.shows_counter(id) && mission.script.counter(id).is_none_or(|counter| !counter.quiet)
    };
    lines.extend(
        mission
            .counters_for(viewer)
            .filter(|(id, _)| is_shown(id))
            .map(|(id, value)| line(format!("{}: {value}", capitalised(spaced(id))))),
    );
    lines.extend(
        mission
            .scene()
            .carriers()
            .map(|(token, figure)| line(format!("{}: {}", capitalised(spaced(token)), figure.title))),
    );
    match mission.field.rivals_side() {
        Some(_) => lines.extend(
            mission.reports_due().map(|event| line(format!("Report with `event`: {}", mission.cue(event)))),
        ),
        None => lines.extend(
            mission
                .awaits_a_report()
                .then(|| vec![Tone::Muted.of("The Imperial player reports progress with `event`.")]),
        ),
    }
    lines.extend(mission.field.banked_lines());
    lines.extend((mission.crates > 0).then(|| line(format!("{} claimed", counted(mission.crates, "crate")))));
    Panel::new("Mission", lines)
}

pub fn secrets_panel(mission: &Mission, viewer: Viewer) -> Option<Panel> {
    let titles =
        |ids: Vec<&String>| Tone::Secret.of(listed(ids.into_iter().map(|id| mission.card_title(id)), "and"));
    viewer.knows(Seat::Imperial).then(|| {
        let hand = vec![Tone::Plain.of("Hand: "), titles(mission.hand.iter().collect())];
        let reserved = vec![Tone::Plain.of("Reserved: "), titles(mission.waiting_reserves().collect())];
        let awaited = mission
            .reports_due()
            .map(|event| vec![Tone::Plain.of("Report: "), Tone::Secret.of(mission.cue(event))]);
        Panel::new("Imperial secrets", [hand, reserved].into_iter().chain(awaited).collect())
    })
}
