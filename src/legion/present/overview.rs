//! The units, panels and rules page of a game of Legion.

use super::profile;
use crate::base::names::Keyword;
use crate::base::text::{capitalised, counted, joined, listed, title_case};
use crate::base::{Id, Seat, Viewer};
use crate::content::legion::{BattleKind, Rank};
use crate::engine::Standing;
use crate::legion::unit::Unit;
use crate::legion::{Legion, Phase, ROUNDS, SIDES};
use crate::view::{GameView, Panel, Present, Readiness, Rich, Row, Tag, Tone, Tracker, heading, line};

/// Short enough for both pools to fit one line.
fn rank_code(rank: Rank) -> &'static str {
    match rank {
        Rank::Commander => "Cmd",
        Rank::Operative | Rank::Counterpart => "Op",
        Rank::Corps => "Corps",
        Rank::SpecialForces => "SF",
        Rank::Support => "Sup",
        Rank::Heavy => "Hvy",
    }
}

fn row(legion: &Legion, id: Id, unit: &Unit) -> Row {
    let mut tags: Vec<Tag> =
        (!unit.sticker.is_empty()).then(|| Tag::sticker(&unit.sticker)).into_iter().collect();
    tags.extend(
        (unit.card.minis > 1 && unit.card.wounds > 1)
            .then(|| Tag::new(counted(unit.minis(), "mini"), format!("x{}", unit.minis()), Tone::Plain)),
    );
    tags.extend(unit.ordered.then(|| Tag::new("order", "O", Tone::Key)));
    match unit.card.courage.map_or(0, |courage| unit.suppression / courage.max(1)) {
        0 => {}
        1 => tags.push(Tag::new("suppressed", "S", Tone::Warning)),
        _ => tags.push(Tag::new("may panic", "P", Tone::Bad)),
    }
    let times = |count: i32| if count > 1 { count.to_string() } else { String::new() };
    tags.extend(unit.tokens.iter().map(|(token, count)| {
        Tag::new(
            format!("[{token}{}]", times(*count)),
            format!("+{:.2}{}", token.word(), times(*count)),
            Tone::Info,
        )
    }));
    tags.extend(unit.damage.map(|damage| Tag::new(damage.word(), "DMG", Tone::Bad)));
    let scout = legion.scout(unit);
    tags.extend(
        (legion.phase == Phase::Setup && scout > 0)
            .then(|| Tag::new(format!("Scout {scout}"), format!("Sc{scout}"), Tone::Good)),
    );
    let readiness = match unit.activated {
        _ if legion.active == Some(id) => Readiness::Acting,
        true => Readiness::Exhausted,
        false => Readiness::Ready,
    };
    Row {
        id,
        label: unit.label,
        name: unit.name.clone(),
        title: unit.card.name.clone(),
        number: if unit.card.unique && unit.number == 1 { String::new() } else { unit.number.to_string() },
        tone: Tone::Side(unit.side),
        readiness,
        health: (unit.full_health() - unit.hurt, unit.full_health()),
        strain: unit
            .card
            .courage
            .filter(|_| unit.takes_suppression())
            .map(|courage| (unit.suppression, courage)),
        tags,
    }
}

pub fn game_view(legion: &Legion, viewer: Viewer) -> GameView {
    let mut status = line(format!(
        "{}{}",
        capitalised(legion.phase),
        if matches!(legion.phase, Phase::Command | Phase::End) { " Phase" } else { "" }
    ));
    if legion.phase == Phase::Activation {
        let acting =
            legion.active.and_then(|id| legion.units.get(&id)).map(|unit| format!("{} acting", unit.title()));
        let drawn = legion.drawn.map(|rank| format!("drew {rank}")).unwrap_or("to act".into());
        let turn = legion
            .side_to_act()
            .map(|side| Tone::Side(side).of(acting.unwrap_or(format!("{} {drawn}", side.title()))));
        status.extend([Tone::Plain.of(": "), turn.unwrap_or(Tone::Strong.of("all done, end the round"))]);
    }
    let mut ready = vec![
        Tone::Muted.of("Priority "),
        legion.priority.map_or(Tone::Muted.of("open"), |side| Tone::Side(side).of(side.title())),
        Tone::Muted.of(". Pools:"),
    ];
    let first = legion.turn().unwrap_or(SIDES[0]);
    for side in [first, first.opponent()] {
        let pool = legion.pool(side);
        let ranks = joined(
            pool.chunk_by(|a, b| a == b).map(|same| format!("{}{}", same.len(), rank_code(same[0]))),
            " ",
        );
        ready.push(Tone::Side(side).of(format!(
            " {} {} ",
            side.title(),
            if pool.is_empty() { "empty" } else { &ranks }
        )));
    }
    if let Some(outcome) = &legion.outcome {
        (status, ready) = (
            vec![Tone::Side(outcome.winner).of(format!("{} wins.", outcome.winner.title()))],
            line(&outcome.reason),
        );
    }
    let hints = [
        (legion.active.is_some(), "done"),
        (true, "damage"),
        (true, "suppress"),
        (true, "attack"),
        (true, "activate"),
        (true, "next"),
        (true, "draw"),
        (true, "token"),
        (!legion.objectives.is_empty(), "vaporator"),
        (!legion.mines.is_empty(), "mine"),
        (true, "victory"),
        (true, "rules"),
    ];
    GameView {
        title: "Legion".into(),
        tracker: Tracker { round: legion.round, limit: Some(ROUNDS), status, ready },
        rows_title: "Units",
        strain_name: "suppression",
        rows: SIDES
            .into_iter()
            .flat_map(|side| legion.units_of(side))
            .map(|(id, unit)| row(legion, *id, unit))
            .collect(),
        panels: vec![victory_panel(legion), battlefield_panel(legion)],
        dialog: legion.dialog(viewer),
        hints: hints
            .into_iter()
            .filter(|(applies, _)| *applies && legion.outcome.is_none())
            .map(|(_, name)| name)
            .collect(),
        keepers: SIDES.into(),
        ..GameView::default()
    }
}

/// The victory tokens that each side would have if the game ended now.
pub fn projected(legion: &Legion) -> [i32; 2] {
    let pending = if legion.outcome.is_none() { legion.objective_score() } else { [0, 0] };
    [legion.blue.victory + pending[0], legion.red.victory + pending[1]]
}

fn victory_panel(legion: &Legion) -> Panel {
    let pair = |lead: &str, [blue, red]: [i32; 2]| {
        vec![
            Tone::Plain.of(lead),
            Tone::Side(Seat::Blue).of(format!("Blue {blue}  ")),
            Tone::Side(Seat::Red).of(format!("Red {red}")),
        ]
    };
    // The projection comes first, since a short pane keeps its first line.
    let mut lines: Vec<Rich> = (!legion.objectives.is_empty() && legion.outcome.is_none())
        .then(|| pair("If over now: ", projected(legion)))
        .into_iter()
        .collect();
    lines.extend([
        pair("Tokens: ", [legion.blue.victory, legion.red.victory]),
        pair("Points: ", [legion.blue.points_defeated, legion.red.points_defeated]),
    ]);
    Panel::new("Victory", lines)
}

fn battlefield_panel(legion: &Legion) -> Panel {
    let mut lines = Vec::new();
    let numbered = |kind: BattleKind, values: Vec<String>| {
        line(format!(
            "{}s {}",
            legion.token_name(kind),
            joined(values.iter().zip(1..).map(|(value, number): (_, i32)| format!("{number}:{value}")), " ")
        ))
    };
    lines
        .extend((!legion.objectives.is_empty()).then(|| {
            numbered(BattleKind::Objective, legion.objectives.iter().map(i32::to_string).collect())
        }));
    lines.extend((!legion.mines.is_empty()).then(|| {
        numbered(
            BattleKind::Condition,
            legion.mines.iter().map(|count| if *count == 0 { "on" } else { "--" }.into()).collect(),
        )
    }));
    lines.extend(
        legion
            .rows
            .iter()
            .filter(|row| row.len() == 1)
            .flatten()
            .map(|card| vec![Tone::Muted.of(&card.name)]),
    );
    if lines.is_empty() {
        lines.push(vec![Tone::Muted.of("Not defined yet")]);
    }
    Panel::new("Battlefield", lines)
}

pub fn card(legion: &Legion, unit: &Unit) -> Panel {
    let card = &unit.card;
    let value = |value: Option<i32>| value.map_or("-".into(), |value| value.to_string());
    let nerve = if card.kind.is_trooper() {
        format!("Courage {}", value(card.courage))
    } else {
        format!("Resilience {}", value(card.resilience))
    };
    let keywords =
        card.keywords.iter().filter(|keyword| *keyword != "Stationary" || legion.is_stationary(unit));
    let mut lines = vec![
        vec![Tone::Muted.of(format!("{}: {} {}, {} points", unit.name, card.rank, card.kind, card.points))],
        line(format!(
            "{} of {} miniatures, {} each  {nerve}  Speed {}",
            unit.minis(),
            card.minis,
            counted(card.wounds, "wound"),
            card.speed
        )),
        line(format!(
            "Defense {}{}; attack surge to {}",
            card.defense,
            if card.surges_to_block { ", surge to block" } else { "" },
            card.surge.unwrap_or_default()
        )),
        line(joined(keywords, ", ")),
    ];
    lines.extend(
        unit.weapons().map(|weapon| {
            vec![Tone::Strong.of(&weapon.name), Tone::Plain.of(format!(" {}", profile(weapon)))]
        }),
    );
    lines.extend(
        (!unit.upgrades.is_empty()).then(|| line(format!("Upgrades: {}", joined(&unit.upgrades, ", ")))),
    );
    lines.extend(unit.damage.map(|damage| vec![Tone::Warning.of(capitalised(damage.reminder()))]));
    lines.extend(
        card.partial
            .then(|| vec![Tone::Warning.of("Some numbers are not known. Check them against the card.")]),
    );
    Panel::new(unit.title(), lines)
}

pub fn briefing(legion: &Legion, viewer: Viewer) -> Panel {
    let mut lines =
        vec![line("This is the original edition, of six rounds. The 2024 edition is a different game.")];
    for card in legion.battle_cards() {
        lines.push(heading(format!("{} ({})", card.name, card.kind)));
        lines.extend(card.rules.iter().map(|rule| line(format!("• {rule}"))));
    }
    lines.extend(legion.zone_map());
    for (seat, side) in SIDES.map(|seat| (seat, legion.side(seat))) {
        lines.extend([
            heading(format!("{} {}", seat.title(), side.army)),
            line(format!("Cards used: {}.", listed(side.used.iter().map(|id| title_case(id)), "and"))),
        ]);
        lines.extend(
            side.card
                .iter()
                .filter(|_| legion.revealed || viewer.knows(seat))
                .map(|card| line(format!("This round: {}.", card.name))),
        );
        lines.extend((viewer.knows(seat) && !side.hand.is_empty()).then(|| {
            vec![
                Tone::Secret.of(format!("Hand: {}.", listed(side.hand.iter().map(|card| &card.name), "and"))),
            ]
        }));
    }
    Panel::new("Battle cards and command cards", lines)
}
