//! A skirmish's tracker, panels and rules page.

use super::blanks::rate;
use crate::assault::Phase;
use crate::assault::field::CardState;
use crate::assault::present::tiles_line;
use crate::assault::skirmish::flow::{Query, Step};
use crate::assault::skirmish::{SIDES, Skirmish};
use crate::base::Seat;
use crate::base::Viewer;
use crate::base::text::{capitalised, joined, listed, only_if, spaced};
use crate::content::skirmishes::Timing;
use crate::engine::Flow;
use crate::view::{
    AbilityOffer, AbilityOffers, GameView, Panel, Present, Rich, Tone, Tracker, heading, line, meter,
};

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

fn hints(skirmish: &Skirmish, viewer: Viewer) -> Vec<&'static str> {
    let (acting, is_all_done) = (skirmish.field.activation.is_some(), skirmish.field.turn().is_none());
    if skirmish.phase != Phase::Activation || skirmish.is_waiting() {
        return GameView::hints_among([
            (skirmish.outcome.is_none(), "play"),
            (skirmish.outcome.is_some(), "export"),
            (true, "rules"),
            (skirmish.holds_decks, "secrets"),
        ]);
    }
    let is_waiting_for_foe =
        skirmish.field.turn().is_some_and(|side| viewer == Viewer::Seat(side.opponent()));
    let scores = |when: Timing| skirmish.scoring.iter().any(|scoring| scoring.when == when);
    GameView::hints_among([
        (acting && !is_waiting_for_foe, "done"),
        (is_all_done, "next"),
        (!acting && skirmish.may_pass(), "pass"),
        (!acting && !is_all_done, "activate"),
        (skirmish.field.board.is_on, "move"),
        (true, "attack"),
        (acting && skirmish.field.is_anyone_at_a_door(), "open"),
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
    let hands = SIDES.into_iter().filter(|side| viewer == Viewer::Seat(*side) && !skirmish.is_deploying);
    let offers = offers(skirmish, viewer);
    let is_deploying = skirmish.is_deploying && skirmish.phase == Phase::Activation;
    let mut panels = vec![score_panel(skirmish), Panel::new("Mission", mission_lines(skirmish))];
    panels.extend(skirmish.holds_decks.then(|| Panel {
        is_vital: SIDES.iter().any(|side| skirmish.shows_hand(*side, viewer)),
        ..Panel::new("Command cards", deck_lines(skirmish, &offers, viewer))
    }));
    panels.extend(upgrades_panel(skirmish));
    GameView {
        title: title(skirmish).into(),
        tracker: Tracker {
            round: skirmish.round,
            limit: skirmish.last_round.then_some(skirmish.round),
            score,
            ..tracker
        },
        side_notes: SIDES.into_iter().filter_map(|side| side_note(skirmish, side)).collect(),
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
        dialog: if is_deploying {
            Some(super::dialogs::deploying(skirmish))
        } else {
            skirmish.dialog(viewer)
        },
        offers,
        hints: hints(skirmish, viewer),
        has_slip: true,
        wants_map: !skirmish.field.board.is_on
            && skirmish.mission.is_some()
            && skirmish.round == 1
            && skirmish.field.is_untouched(),
        keepers: if skirmish.holds_decks { SIDES.into() } else { Vec::new() },
        ..GameView::default()
    }
}

fn has_initiative(skirmish: &Skirmish, side: Seat) -> bool {
    skirmish.initiative == side
        && !skirmish.questions.iter().any(|open| matches!(open.query, Query::Initiative(_)))
}

fn side_note(skirmish: &Skirmish, side: Seat) -> Option<(Seat, String)> {
    let passes = skirmish.field.plays_cards() && !skirmish.field.is_always_asked(side);
    let notes = [
        skirmish.player(side).name.clone(),
        only_if(has_initiative(skirmish, side), "initiative"),
        only_if(passes, "autopass"),
    ];
    Some((side, joined(notes.iter().filter(|note| !note.is_empty()), ", ")))
        .filter(|(_, note)| !note.is_empty())
}

fn offers(skirmish: &Skirmish, viewer: Viewer) -> AbilityOffers {
    if skirmish.outcome.is_some() {
        return AbilityOffers::default();
    }
    let mut offers = skirmish.field_with_hand(viewer).offers_view(viewer, Default::default());
    if !skirmish.plays.is_empty() {
        offers.now.retain(|offer| offer.template.starts_with("play "));
        offers.gains = None;
    }
    // They go last, since the forecast of gains is in the order of the others.
    offers.now.extend(SIDES.into_iter().filter_map(|side| {
        let (_, pick) = skirmish.open_pick(side).filter(|_| !skirmish.field.is_in_attack())?;
        Some(AbilityOffer {
            side,
            name: format!("Pick: {}", spaced(&pick.marker)),
            by: side.title().into(),
            summary: "One of your groups, in secret.".into(),
            template: format!("pick {side} {{picked-group}}"),
            is_due: true,
            ..AbilityOffer::default()
        })
    }));
    offers
}

fn upgrades_panel(skirmish: &Skirmish) -> Option<Panel> {
    let of = |side: Seat| {
        let cards = skirmish.field.upgrades(side).map(|card| match card.state {
            CardState::Ready => Tone::Plain.of(format!(" ●{}", card.name)),
            CardState::Exhausted => Tone::Muted.of(format!(" ○{}", card.name)),
            CardState::Depleted => Tone::Muted.of(format!(" {} (depleted)", card.name)),
        });
        Some(std::iter::once(Tone::Side(side).of(side.title())).chain(cards).collect::<Rich>())
            .filter(|line| line.len() > 1)
    };
    let lines: Vec<Rich> = SIDES.into_iter().filter_map(of).collect();
    (!lines.is_empty()).then(|| Panel::new("Upgrades", lines))
}

/// What the mission counts, as it stands.
fn tally_lines(skirmish: &Skirmish) -> impl Iterator<Item = Rich> {
    let ledger = skirmish.field.ledger();
    let is_a_token = |name: &String| {
        skirmish.mission.iter().flat_map(|mission| &mission.carried).any(|own| own.token == *name)
    };
    let shared = ledger.tallies.iter().map(move |(name, count)| {
        format!("{}{}: {count}", capitalised(spaced(name)), only_if(is_a_token(name), " tokens used"))
    });
    let own = ledger.accounts.iter().flat_map(|(side, account)| {
        account.tallies.iter().map(move |(name, count)| format!("{}'s {name}: {count}", side.title()))
    });
    shared.chain(own).map(|text| vec![Tone::Info.of(text)])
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
            pieces.extend(has_initiative(skirmish, side).then(|| Tone::Muted.of(" initiative")));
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
    lines.extend(tally_lines(skirmish));
    lines.extend(skirmish.scoring.iter().map(|scoring| {
        // The rules say when an award is due, which may be at a round's end.
        let when = only_if(scoring.when != Timing::AtOnce, format!(", {}", spaced(scoring.when)));
        line(format!("{}: {}{when}", capitalised(&scoring.what), rate(scoring)))
    }));
    if mission.is_some_and(|mission| mission.boons.is_some()) {
        lines
            .push(line(format!("Mission tokens: P1 {}, P2 {}", skirmish.first.boons, skirmish.second.boons)));
    }
    if lines.is_empty() {
        let is_hidden = skirmish.steps.iter().any(|step| matches!(step, Step::Reveal(_)));
        let text = match mission {
            _ if is_hidden => "Drawn once the initiative is chosen",
            None => "None: a plain tracker",
            Some(_) => "Only kills score",
        };
        lines.push(vec![Tone::Muted.of(text)]);
    }
    lines
}

fn deck_lines(skirmish: &Skirmish, offers: &AbilityOffers, viewer: Viewer) -> Vec<Rich> {
    let hands = SIDES.into_iter().filter(|side| skirmish.shows_hand(*side, viewer)).map(|side| {
        let playable = offers.now.iter().filter(|offer| offer.side == side && offer.is_secret);
        skirmish.hand_line(side, &playable.map(|offer| offer.name.as_str()).collect::<Vec<&str>>())
    });
    let sizes = SIDES.map(|side| {
        let player = skirmish.player(side);
        format!("{} hand {}, deck {}", side.title(), player.hand.len(), player.deck.len())
    });
    hands.chain([line(sizes.join("; "))]).collect()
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
                .chain(&mission.round_start)
                .chain(&mission.before_scoring)
                .chain(&mission.round_end)
                .map(|rule| line(format!("• {rule}"))),
        );
        lines.extend(tiles_line(&mission.tiles));
    }
    for side in SIDES {
        let player = skirmish.player(side);
        lines.extend([
            Rich::new(),
            heading(format!("{} {} ({} points)", skirmish.player_title(side), player.army, player.cost)),
        ]);
        let upgrades =
            player.upgrades.iter().filter_map(|id| skirmish.field.cards.get(id)).map(|card| &card.name);
        lines.extend(
            (!skirmish.field.plays_cards()).then(|| line(format!("Upgrades: {}", listed(upgrades, "and")))),
        );
        lines.push(line(format!(
            "Command cards discarded: {}",
            listed(skirmish.card_names(&player.discards), "and")
        )));
        for card in skirmish.hand(side).filter(|_| skirmish.shows_hand(side, viewer)) {
            lines.push(vec![
                Tone::Secret.of(format!("In hand: {} ", card.name)),
                Tone::Plain.of(skirmish.about(card)),
            ]);
        }
    }
    lines.extend(
        (!skirmish.card_set.is_empty()).then(|| line(format!("Cards: {}", skirmish.card_set_title()))),
    );
    lines.extend(skirmish.field.side_card_lines(viewer));
    Panel::new("Mission rules and armies", lines)
}
