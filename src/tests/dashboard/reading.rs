//! What can be read, and what never appears.

use crate::base::Seat;
use crate::content::titles::LONGEST_SHORT_NAME;
use crate::tests::harness::*;
use crate::ui::{Event, Key, Theme};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 34), (200, 60)];

/// The column and line of each of these labels in the figures' boxes. A label is the key in bold cyan.
fn places(screen: &Screen, (width, height): (u16, u16)) -> Vec<(String, u16, u16)> {
    let (frame, text) = (screen.frame(width, height), screen.text(width, height));
    let end = text.lines().position(|line| line.starts_with('╰')).unwrap() as u16;
    let is_label = |(x, y): &(u16, u16)| {
        let letter = |x: u16| frame[(x, *y)].symbol().starts_with(|c: char| c.is_ascii_alphanumeric());
        frame[(*x, *y)].fg == ratatui::style::Color::Cyan
            && letter(*x)
            && !letter(x + 1)
            && "│›◎▶ ".contains(frame[(x - 1, *y)].symbol())
    };
    let cells = (3..end).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
    cells.filter(is_label).map(|(x, y)| (frame[(x, y)].symbol().into(), x, y)).collect()
}

#[test]
fn a_crowded_attack_is_readable_at_every_step_and_no_row_moves() {
    let mut screen = Screen::game(FOUR, CROWD);
    let before = SIZES.map(|size| places(&screen, size));
    assert!(before.iter().all(|labels| labels.len() == 20), "{before:?}");
    for (step, offers) in [
        ("a", false),
        ("l", false),
        ("2", true),
        ("+", false),
        ("<esc>,", true),
        ("<esc>p", true),
        ("3", true),
        ("23", true),
        ("4", true),
        ("r", false),
        ("<esc>", true),
    ] {
        screen.press(step).shows("Round 1/6").shows("Threat 6/20");
        assert_eq!(SIZES.map(|size| places(&screen, size)), before, "after {step}");
        assert!(!screen.text(80, 24).contains('…'), "{}", screen.text(80, 24));
        if step != "a" {
            screen.shows("c Fenn Signis 12/12 ◇◇◇◇ Focused [damage]").shows("l Royal Guard 1a 4/8 [block]");
        }
        if offers {
            screen.shows("Weapon Expert");
        }
    }
}

#[test]
fn a_crowded_attack_at_three_sizes() {
    Screen::game(FOUR, CROWD)
        .snapshot_at("crowd", SIZES)
        .press("al2")
        .snapshot_at("crowded-attack", SIZES)
        .press("3234")
        .snapshot_at("crowded-result", SIZES);
}

#[test]
fn twenty_lone_figures_keep_real_names() {
    let lone =
        ["the-grand-inquisitor", "royal-guard-champion", "e-web-engineer-elite", "sc2-m-repulsor-tank-elite"];
    let more = lone.into_iter().cycle().take(12).map(|card| format!("add card {card} imperial;"));
    let mut screen = Screen::game(FOUR, &format!("done;{}strain tress 2", more.collect::<String>()));
    screen
        .press("aci3")
        .snapshot_at("crowd-of-singles", [(80, 24)])
        .shows("Inquisitor 2")
        .shows("★E-Web 3")
        .shows("◆◆◇◇");
    assert_eq!(places(&screen, (80, 24)).len(), 20);
}

#[test]
fn a_target_that_falls_keeps_its_place_until_the_blast_is_dealt() {
    let mut screen = Screen::game(
        FOUR,
        "done;attack fenn imperial-officer range 1;modify blast 1;rolled damage=9 accuracy=1",
    );
    let troopers = |screen: &Screen| {
        places(screen, (80, 24)).into_iter().filter(|(label, ..)| label.as_str() > "e").collect::<Vec<_>>()
    };
    let before = troopers(&screen);
    assert_eq!(troopers(screen.press("<enter>1").shows("0/3")), before);
    screen.press("f<enter>").hides("0/3");
}

#[test]
fn a_skirmish_attack_shows_both_scores_and_the_whole_hand() {
    let setup = format!("{BALANCE} --decks");
    let mut screen = Screen::game_with(&setup, "vp p2 7;draw p1 1", THEME, Some(Seat::P1));
    screen.press("<esc>aal3").shows("P1 0  P2 7").snapshot_at("skirmish-attack", [(80, 24)]);
    let text = screen.text(80, 24).replace(['│', '\n', ' '], "");
    let hand = screen.at("players/p1/hand");
    assert!(hand.as_array().unwrap().len() >= 4);
    for id in hand.as_array().unwrap() {
        assert!(text.contains(&LIBRARY.command_cards()[id.as_str().unwrap()].name.replace(' ', "")), "{id}");
    }
}

#[test]
fn dice_are_words_in_ascii() {
    let mut screen = Screen::game_with(FOUR, CROWD, Theme { colour: false, ascii: true }, None);
    screen.press("al23").shows("1dmg 1srg").shows("blue[2dmg 3acc]").snapshot_at("ascii", [(80, 24)]);
    assert!(screen.text(200, 60).is_ascii() && !screen.text(200, 60).contains("??"));
}

#[test]
fn every_long_name_has_a_short_one_and_every_product_its_printed_one() {
    let cards = LIBRARY.cards().values().filter(|card| card.figures.is_some()).map(|card| &card.name);
    let heroes = LIBRARY.heroes().values().map(|hero| &hero.name);
    let names: BTreeSet<&String> =
        cards.chain(heroes).chain(LIBRARY.units().values().map(|unit| &unit.name)).collect();
    let long = names.iter().filter(|name| name.chars().count() > LONGEST_SHORT_NAME);
    assert_eq!(
        long.filter(|name| !LIBRARY.short_names().contains_key(**name)).collect::<Vec<_>>(),
        Vec::<&&String>::new()
    );
    assert!(LIBRARY.short_names().keys().all(|name| names.contains(name)));
    assert!(LIBRARY.products().iter().all(|id| LIBRARY.printed_products().contains_key(*id)));
    Screen::start()
        .press("collection<enter>")
        .shows("Jabba's Realm")
        .press("isb")
        .shows("ISB Infiltrators Villain Pack");
}

#[test]
fn no_id_or_backtick_reaches_the_screen() {
    let ids = LIBRARY
        .cards()
        .keys()
        .chain(LIBRARY.heroes().keys())
        .chain(LIBRARY.items().keys())
        .chain(LIBRARY.missions().keys());
    let ids: BTreeSet<&String> =
        ids.chain(LIBRARY.printed_products().keys()).chain(LIBRARY.command_cards().keys()).collect();
    let is_raw = |word: &str| {
        let numbered = word.split_once('.').is_some_and(|(stem, number)| {
            stem.len() > 3
                && stem.starts_with(char::is_lowercase)
                && number.starts_with(|c: char| c.is_ascii_digit())
        });
        let is_id = word.contains('-')
            && word.contains(char::is_lowercase)
            && (ids.contains(&word.to_string()) || word.starts_with("core-"));
        numbered
            || is_id
            || word.contains('`')
            || word.strip_prefix('#').is_some_and(|id| id.parse::<u32>().is_ok())
    };
    let common = keys("<enter><enter><enter><enter><esc><esc>11223456abcdefav");
    let mut found = BTreeSet::new();
    for (seed, setup) in SETUPS.iter().enumerate() {
        let (mut screen, mut dice) = (Screen::game(setup, ""), seeded(seed as u64));
        for _ in 0..350 {
            let key = if dice.random_bool(0.6) {
                *common.choose(&mut dice).unwrap()
            } else {
                Key::Char(dice.random_range('!'..='~'))
            };
            // These leave the game, open a port, write a file or are for typing ids.
            if !matches!(key, Key::Char('Q' | 'q' | 'H' | 'J' | ':' | '`' | '#' | '.')) {
                let _ = screen.app.handle(&Event::Key(key));
            }
            let text = screen.text(160, 40);
            found.extend(
                text.lines()
                    .filter(|line| {
                        line.split([' ', '│', ',', '(', ')'])
                            .any(|word| is_raw(word.trim_end_matches(['.', ':'])))
                    })
                    .map(String::from),
            );
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn commands_are_shown_as_their_keys_and_a_players_text_as_it_is() {
    let mut screen = Screen::game(
        "mission aftermath --heroes gaarkhan,jyn --threat-level 2 --outline",
        "done;note try `next`",
    );
    assert!(screen.text(160, 50).contains("reports progress with E."));
    screen.shows("Note: try `next`").press("<enter>").shows("n ends the round");
    screen.press(":damage `next` 1<enter>").shows("figure \"`next`\"");
    Screen::game(FOUR, "done")
        .press("afc3+")
        .shows("Modify")
        .press("d")
        .shows("Modify › damage: by how much?");
}

#[test]
fn the_bottom_bar_has_only_keys_that_apply() {
    let bar = |screen: &Screen| screen.text(200, 60).lines().last().unwrap().to_string();
    let mut screen = Screen::game(FOUR, "");
    assert!(["attack", "end round", "undo"].iter().all(|hint| !bar(&screen).contains(hint)));
    assert!(bar(screen.press("<esc><enter>")).contains("a attack"));
    assert_eq!(bar(screen.press("afc3")), " + modify  x miss  Esc abandon  u undo  ? help");
}

#[test]
fn the_help_starts_with_the_keys_of_an_ordinary_turn() {
    for setup in [FOUR, BALANCE, SUPPLIES] {
        let text = Screen::game(setup, "note ready").press("?").text(80, 24);
        let lines: Vec<&str> = text.lines().skip_while(|line| !line.contains("An ordinary turn")).collect();
        assert!(lines[12].contains("Undo") && lines[13].contains("Figures"), "{text}");
    }
}

#[test]
fn the_top_of_the_log_fills_its_pane() {
    let mut screen = Screen::game(FOUR, &format!("done;{}", "threat +0;".repeat(60)));
    screen.press("Lg").shows("Mission Briefing").shows("Round 1 begins");
    assert!(!screen.press("j").text(80, 24).contains("Mission Briefing"));
}

#[test]
fn a_campaign_names_its_rows_its_heroes_cards_and_itself() {
    let mut screen = Screen::game(&LOTHAL.replace("gaarkhan,", "gaarkhan,fenn,"), "note ready");
    for wanted in [
        "Vibro-Ax",
        "Infantry Rifle",
        "Vintage Blaster",
        "Reinforced Cyberarm",
        "Introduction: Call to Action",
    ] {
        screen.shows(wanted);
    }
    assert!(screen.text(120, 34).contains("Optional: The Pirate's Ploy"));
    Screen::game(LOTHAL, "done;done;done").press("Q").shows("Resume Tyrants of Lothal: Call to Action");
}

#[test]
fn a_defeat_does_not_unfold_the_groups_within_the_round() {
    let mut screen = Screen::game(FOUR, "done;add card stormtrooper imperial;add card probe-droid imperial");
    screen
        .shows("● Trooper 1 f")
        .press("xi")
        .shows("● Trooper 1 f")
        .press("n<enter>")
        .shows("Stormtrooper 1b");
}
