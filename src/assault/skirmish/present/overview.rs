//! A skirmish's tracker, panels and rules page.

use super::blanks::rate;
use crate::assault::Phase;
use crate::assault::present::tiles_line;
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::Viewer;
use crate::base::text::{capitalised, listed, spaced};
use crate::content::skirmishes::Timing;
use crate::engine::Flow;
use crate::view::{GameView, Panel, Present, Rich, Tone, Tracker, heading, line, meter};

const EVERYDAY: [&str; 12] = [
    "activate",
    "attack",
    "ability",
    "play",
    "damage",
    "strain",
    "condition",
    "vp",
    "pass",
    "done",
    "next",
    "undo",
];

pub fn title(skirmish: &Skirmish) -> &str {
    skirmish.mission.as_ref().map_or("Skirmish", |mission| &mission.name)
}

fn hints(skirmish: &Skirmish) -> Vec<&'static str> {
    let (acting, is_all_done) = (skirmish.field.activation.is_some(), skirmish.field.turn().is_none());
    if skirmish.phase != Phase::Activation || skirmish.is_waiting() {
        return GameView::hints_among([
            (skirmish.outcome.is_none(), "play"),
            (true, "rules"),
            (skirmish.holds_decks, "secrets"),
        ]);
    }
    let scores = |when: Timing| skirmish.scoring.iter().any(|scoring| scoring.when == when);
    GameView::hints_among([
        (acting, "done"),
        (is_all_done, "next"),
        (!acting && skirmish.may_pass(), "pass"),
        (!acting && !is_all_done, "activate"),
        (true, "attack"),
        (true, "damage"),
        (true, "play"),
        (true, "vp"),
        (scores(Timing::AtOnce), "award"),
        (scores(Timing::WhileItLasts), "provisional"),
        (!acting && !is_all_done, "next"),
        (skirmish.mission.as_ref().is_some_and(|mission| mission.boons.is_some()), "boon"),
        (true, "clock"),
        (true, "condition"),
        (true, "strain"),
        (true, "token"),
        (skirmish.holds_decks, "secrets"),
        (true, "rules"),
    ])
}

pub fn game_view(skirmish: &Skirmish, viewer: Viewer) -> GameView {
    let tracker = match &skirmish.outcome {
        Some(outcome) => Tracker {
            status: vec![Tone::Side(outcome.winner).of(format!("{} wins.", outcome.winner.title()))],
            ready: line(&outcome.reason),
            ..Tracker::default()
        },
        None => skirmish.field.tracker(skirmish.phase),
    };
    let totals = SIDES.into_iter().flat_map(|side| {
        [Tone::Side(side).of(side.title()), Tone::Strong.of(format!(" {}  ", skirmish.player(side).total()))]
    });
    let score = totals.chain([Tone::Muted.of(format!("of {} VPs", skirmish.goal))]).collect();
    let hands = SIDES.into_iter().filter(|side| viewer == Viewer::Seat(*side));
    let mut panels = vec![score_panel(skirmish), Panel::new("Mission", mission_lines(skirmish))];
    panels.extend(skirmish.holds_decks.then(|| Panel::new("Command cards", deck_lines(skirmish, viewer))));
    GameView {
        title: title(skirmish).into(),
        tracker: Tracker {
            round: skirmish.round,
            limit: skirmish.last_round.then_some(skirmish.round),
            score,
            ..tracker
        },
        side_notes: vec![(skirmish.initiative, "initiative".into())],
        hand: hands
            .flat_map(|side| skirmish.card_names(&skirmish.player(side).hand))
            .map(|name| name.to_string())
            .collect(),
        everyday: &EVERYDAY,
        shows_faces: true,
        is_over: skirmish.outcome.is_some(),
        rows_title: "Figures",
        strain_name: "strain",
        rows: skirmish.field.rows(),
        panels,
        dialog: skirmish.dialog(viewer),
        offers: if skirmish.outcome.is_none() {
            skirmish.field.offers_view(viewer, Default::default())
        } else {
            Default::default()
        },
        hints: hints(skirmish),
        keepers: if skirmish.holds_decks { SIDES.into() } else { Vec::new() },
        ..GameView::default()
    }
}

fn score_panel(skirmish: &Skirmish) -> Panel {
    // Both totals come first, since a short pane keeps its first lines.
    let mut lines: Vec<Rich> = SIDES
        .into_iter()
        .map(|side| {
            let total = skirmish.player(side).total();
            let mut pieces = vec![
                Tone::Side(side).of(side.title()),
                Tone::Strong.of(format!(" {total:>2}/{} ", skirmish.goal)),
            ];
            pieces.extend(meter(total, skirmish.goal, 7, Tone::Side(side)));
            pieces.extend((skirmish.initiative == side).then(|| Tone::Muted.of(" initiative")));
            pieces
        })
        .collect();
    for side in SIDES {
        let player = skirmish.player(side);
        let provisional = if player.provisional > 0 {
            format!(", provisional {}", player.provisional)
        } else {
            String::new()
        };
        lines.push(vec![
            Tone::Side(side).of(side.title()),
            Tone::Plain.of(format!(" kills {}, objectives {}{provisional}", player.kills, player.objectives)),
        ]);
    }
    Panel::new("Victory points", lines)
}

fn mission_lines(skirmish: &Skirmish) -> Vec<Rich> {
    let mission = skirmish.mission.as_deref();
    let mut lines: Vec<Rich> = mission
        .filter(|mission| mission.outline)
        .map(|_| vec![Tone::Warning.of("Outline: the card decides")])
        .into_iter()
        .collect();
    lines.extend(skirmish.scoring.iter().map(|scoring| {
        line(format!("{}: {}, {}", capitalised(&scoring.what), rate(scoring), spaced(scoring.when)))
    }));
    if mission.is_some_and(|mission| mission.boons.is_some()) {
        lines
            .push(line(format!("Mission tokens: P1 {}, P2 {}", skirmish.first.boons, skirmish.second.boons)));
    }
    if lines.is_empty() {
        lines.push(vec![Tone::Muted.of("None: a plain tracker")]);
    }
    lines
}

fn deck_lines(skirmish: &Skirmish, viewer: Viewer) -> Vec<Rich> {
    let hands = SIDES.into_iter().filter(|side| viewer.knows(*side)).map(|side| {
        vec![Tone::Secret.of(format!(
            "{}: {}",
            side.title(),
            listed(skirmish.card_names(&skirmish.player(side).hand), "and")
        ))]
    });
    let sizes = SIDES.map(|side| {
        line(format!(
            "{} hand {}, deck {}",
            side.title(),
            skirmish.player(side).hand.len(),
            skirmish.player(side).deck.len()
        ))
    });
    hands.chain(sizes).collect()
}

pub fn briefing(skirmish: &Skirmish, viewer: Viewer) -> Panel {
    let mut lines = mission_lines(skirmish);
    if let Some(mission) = &skirmish.mission {
        lines.push(line(format!("Map: {}", mission.map)));
        lines.extend(
            mission
                .setup
                .iter()
                .chain(&mission.deployment)
                .chain(&mission.rules)
                .chain(&mission.round_end)
                .map(|rule| line(format!("• {rule}"))),
        );
        lines.extend(tiles_line(&mission.tiles));
    }
    for side in SIDES {
        let player = skirmish.player(side);
        lines.extend([
            Rich::new(),
            heading(format!("{} {} ({} points)", side.title(), player.army, player.cost)),
        ]);
        lines.push(line(format!(
            "Upgrades: {}",
            listed(
                player.upgrades.iter().filter_map(|id| skirmish.field.cards.get(id)).map(|card| &card.name),
                "and"
            )
        )));
        lines.push(line(format!(
            "Command cards discarded: {}",
            listed(skirmish.card_names(&player.discards), "and")
        )));
        for card in
            player.hand.iter().filter(|_| viewer.knows(side)).filter_map(|id| skirmish.command_cards.get(id))
        {
            lines.push(vec![
                Tone::Secret.of(format!("In hand: {} ", card.name)),
                Tone::Plain.of(&card.reminder),
            ]);
        }
    }
    Panel::new("Mission rules and armies", lines)
}
