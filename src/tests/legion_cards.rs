//! Legion's upgrades and keywords: that all are known and work, what is remembered, and the keys.

use super::harness::{LIBRARY, Screen, Table, UPGRADED};
use crate::base::text::slug;
use crate::base::{Viewer, names::Keyword};
use crate::content::Library;
use crate::content::legion::{Moment, Printed, Trait, UpgradeCard};
use crate::legion::army::{Army, could_take};
use std::sync::Arc;

fn remembering(entries: &[(&str, &str)]) -> Arc<Library> {
    let mut library = Library::shipped();
    library.remembered.extend(entries.iter().map(|(key, value)| (key.to_string(), value.to_string())));
    Arc::new(library)
}

#[test]
fn every_shipped_keyword_has_a_rule_or_a_reminder() {
    assert_eq!(LIBRARY.upgrades().len(), 278);
    let of_units = LIBRARY.units().values().flat_map(|card| card.all_keywords());
    for keyword in of_units.chain(LIBRARY.upgrades().values().flat_map(|card| card.all_keywords())) {
        let entry = LIBRARY.keyword_entry(keyword).unwrap_or_else(|| panic!("{keyword} has no entry"));
        assert!(
            !entry.text.is_empty() && (entry.name != "Immune" || Printed::read(keyword).subject.is_empty()),
            "{keyword}"
        );
    }
    let reminders = Table::new(UPGRADED).view(Viewer::PUBLIC).reminders();
    for entry in LIBRARY.keywords().values() {
        assert!(reminders.iter().any(|reminder| reminder.title.starts_with(&entry.name)), "{}", entry.name);
        assert!(
            entry.when != Moment::Entering || !entry.abilities.is_empty(),
            "{} is never shown",
            entry.name
        );
    }
    for known in Trait::ALL {
        assert!(LIBRARY.keywords().contains_key(&slug(known.word())), "{known}");
    }
}

#[test]
fn every_upgrade_fits_some_unit_and_is_found_by_its_name() {
    let mut list = String::new();
    for card in LIBRARY.upgrades().values() {
        let fits = |unit: &&Arc<crate::content::legion::UnitCard>| {
            could_take(unit, card) && unit.slots.contains(&card.slot)
        };
        let unit = LIBRARY.units().values().find(fits).unwrap_or_else(|| panic!("{} fits no unit", card.id));
        list.clear();
        list += &format!("{}\n  + \"{}\"\nGame: Legion", unit.shelf_id(), card.name);
        let army = Army::parse(&list, &LIBRARY).unwrap();
        assert_eq!(army.units[0].upgrades[0].card.as_ref(), Some(card), "{list}");
        assert_eq!(army.points(), unit.points + card.points);
    }
}

/// Takes whatever `unit` is offered, through the same blanks as the keys fill.
fn take_offers(table: &Table, unit: &str, taken: &mut std::collections::BTreeSet<String>) {
    let title = |row: &crate::view::Row| (row.name == unit).then(|| row.full_title());
    let view = table.view(Viewer::Everything).game_view();
    let Some(title) = view.rows.iter().find_map(title) else { return };
    for offer in view.offers.now.iter().filter(|offer| offer.by == title) {
        let mut dice = super::harness::seeded(1);
        let works = (0..60).any(|_| {
            super::harness::fill(table, Viewer::Everything, &offer.template, &mut dice)
                .is_some_and(|line| table.clone().run(&line).is_ok())
        });
        assert!(works, "{} of {unit} cannot be taken", offer.name);
        taken.insert(offer.name.clone());
    }
}

/// A round in which a unit meets every moment.
const TOUR: &str = "token U +aim; token U +dodge; token U +surge; token U +standby; token U -shield; \
    command blue push; command red assault; order FOE; order U; order PAL; done; draw; wound U,PAL,FOE 1; \
    force suppress U,PAL +1; force activate U; answer 0; attack U FOE range 1; rolled hit=1; rolled; done; \
    force attack U luke range 0; abandon; attack FOE U range 1; abandon; set keyword U Guardian 1; \
    attack FOE PAL range 1; ability guardian by U; abandon; attack PAL FOE range 1; abandon; done; \
    force activate PAL; answer 0; force activate luke; answer 0; rest U; force suppress U +2; next; set round 6; \
    done; force activate U; answer 0";

#[test]
fn every_upgrades_offers_can_be_taken_and_no_unit_trips_a_rule() {
    let start = Table::new(super::harness::SUPPLIES);
    let mut taken = std::collections::BTreeSet::new();
    let mut tour = |shelf_id: &str, id: &str, card: Option<&UpgradeCard>| {
        let mut table = start.clone();
        table.play(&format!("add unit blue {shelf_id}"));
        let units = table.at("units");
        let unit = units
            .as_object()
            .unwrap()
            .keys()
            .rfind(|name| name.starts_with(&format!("{id}.")))
            .unwrap()
            .clone();
        table.play(&format!(
            "set wounds {unit} 9; set wounds rebel-troopers.2 9; set wounds stormtroopers.1 9"
        ));
        if let Some(card) = card {
            table.play(&format!("upgrade {unit} {}; answer skip-all", card.id));
        }
        take_offers(&table, &unit, &mut taken);
        for step in TOUR
            .replace("FOE", "rebel-troopers.2")
            .replace("PAL", "stormtroopers.1")
            .replace('U', &unit)
            .split(';')
        {
            if table.run(step.trim()).is_ok() {
                take_offers(&table, &unit, &mut taken);
            }
        }
    };
    let mut seen = std::collections::BTreeSet::new();
    for (shelf_id, unit) in LIBRARY.units() {
        // A unit that brings no new keyword would show nothing new.
        if unit.all_keywords().filter(|keyword| seen.insert(Printed::read(keyword).name)).count() > 0 {
            tour(shelf_id, &unit.id, None);
        }
    }
    let with_abilities = || {
        LIBRARY.upgrades().values().filter(|card| card.all_abilities().any(|ability| !ability.is_automatic()))
    };
    for card in with_abilities() {
        let unit = LIBRARY
            .units()
            .values()
            .find(|unit| could_take(unit, card) && unit.slots.contains(&card.slot))
            .unwrap();
        tour(&unit.shelf_id(), &unit.id, Some(card));
    }
    let is_named = |card: &&Arc<UpgradeCard>| {
        taken.contains(&card.name) || card.all_abilities().any(|ability| taken.contains(&ability.name))
    };
    let missed: Vec<&str> =
        with_abilities().filter(|card| !is_named(card)).map(|card| card.id.as_str()).collect();
    assert_eq!(missed, [""; 0], "never offered");
}

#[test]
fn what_format_1_remembered_corrects_a_card_and_counts_once() {
    let library = remembering(&[
        ("upgrade:z-6-trooper", "points 22 minis 1 weapon 0 0 6 "),
        ("upgrade:rebel-trooper", "points 10 minis 1"),
    ]);
    let mut table = Table::with(UPGRADED, library, 7).unwrap();
    table.play("? units/rebel-troopers.1/points = 72; ? units/rebel-troopers.1/minis = 6; log As you entered them before");
    table.play("attack rebel-troopers.1 veers range 3; ? attack/white = 6; no declare range 4 ~ no weapon");
}

#[test]
fn corrections_and_custom_units_are_there_in_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.txt");
    std::fs::write(
        &list,
        "Game: Legion\nCustom: Marsh Guard\n  + Targeting Scopes\n  + Bog Cannon\nMoff Gideon\n",
    )
    .unwrap();
    let setup = UPGRADED.replace("tests/armies/empire-800.txt", list.to_str().unwrap());
    let mut screen = Screen::game(&setup, "note ready");
    for line in [
        "answer corps trooper 3 2 50 1 red",
        "done",
        "answer points 9 minis 1 weapon 1 0 0 range 2-4, Pierce 1",
        "weapon marsh Rifle 0 2 0 range 1-3",
        "set keyword marsh Shielded 1",
        "set courage moff 3",
        "set speed luke 3",
        "weapon moff \"Gideon's Custom Blaster Pistol\" 2 0 0",
        "correct z-6 points 22",
        "correct z-6 weapon 0 0 5",
    ] {
        screen.press(&format!(":{line}<enter>"));
    }
    let library = Arc::new(crate::home::Home::at(screen.home.path()).library());
    assert!(library.remembered.keys().all(|key| !key.contains("luke")), "{:?}", library.remembered);
    let mut table = Table::with(&setup, library, 7).unwrap();
    table.play(
        "? prompt/kind = command-cards; ? units/marsh-guard.1/points = 63; ? units/marsh-guard.1/minis = 4",
    );
    table.play("? units/marsh-guard.1/tokens/shield = 1; ? units/rebel-troopers.1/points = 69");
    table.play("attack marsh luke range 4; ? attack/red = 1; declare range 1; ? attack/black = 8; abandon");
    table.play("attack moff luke range 2; ? attack/red = 2; no declare range 3 ~ no weapon; abandon");
    table.play("attack rebel-troopers.1 moff range 3; ? attack/white = 5");
}

#[test]
fn refresh_brings_upgrades_into_a_game_that_had_them_typed_in() {
    let before = Arc::new(Library::shipped().without_texts());
    let mut table = Table::with(super::harness::SUPPLIES, before, 7).unwrap();
    table.play("upgrade rebel-troopers.1 \"Z-6 Trooper\"; answer points 20 minis 1 weapon 0 0 6; upgrade luke force-reflexes; done");
    table.library = LIBRARY.clone();
    table.play("no ability force-reflexes ~ refresh; refresh; refresh; ability force-reflexes");
    table.play("? units/rebel-troopers.1/points = 60; ? units/rebel-troopers.1/minis = 5");
    table.play("attack rebel-troopers.1 darth range 3; ? attack/white = 6; ? attack/black = 4");
}

#[test]
fn every_released_game_of_legion_can_be_refreshed_and_played_on() {
    let saves =
        super::released::frozen("ron").into_iter().filter(|path| path.to_string_lossy().contains("legion"));
    for (path, seed) in saves.zip(0..) {
        let whole = std::fs::read_to_string(&path).unwrap();
        let save: String =
            whole.split_inclusive('\n').take(whole.lines().count().div_ceil(2).max(2)).collect();
        let history = crate::session::read(save.as_bytes()).unwrap().history;
        let (mut table, mut dice) = (
            Table { history, library: LIBRARY.clone(), save, before_steps: None },
            super::harness::seeded(seed),
        );
        let _ = table.run("abandon");
        let before = table.at("units");
        if table.at("phase") == "over" {
            continue;
        }
        table.play("refresh");
        for (name, unit) in before.as_object().unwrap() {
            assert!(table.at(&format!("units/{name}/minis")).as_i64() >= unit["minis"].as_i64(), "{name}");
        }
        for _ in 0..40 {
            let _ = table.run(&super::harness::any_command(&table, Viewer::Everything, &mut dice));
        }
        assert!(crate::session::read(table.save.as_bytes()).unwrap().history.game() == table.history.game());
    }
}

#[test]
fn a_list_is_told_of_what_does_not_fit_or_is_not_known() {
    for (upgrades, wanted) in [
        ("Z-6 Trooper", "is not for Stormtroopers"),
        ("Force Push", "has no force slot"),
        ("DLT-19 Stormtrooper, HH-12 Stormtrooper", "only 1 heavy weapon slot"),
        ("Targeting Scopes (6)", "counts as 4"),
        ("Targetting Scoops", "Did you mean Targeting Scopes"),
    ] {
        let army = Army::parse(&format!("Stormtroopers\n  + {upgrades}"), &LIBRARY).unwrap();
        assert!(
            army.remarks().iter().any(|remark| remark.text.contains(wanted)),
            "{upgrades}: {:?}",
            army.remarks()
        );
    }
    let granted = Army::parse("Stormtroopers\n  + Comms Technician\n  + HQ Uplink", &LIBRARY).unwrap();
    assert!(granted.points() == 64 && granted.remarks().iter().all(|remark| !remark.text.contains("slot")));
}

#[test]
fn an_ordinary_attack_with_real_dice_takes_nine_keys_or_fewer() {
    // No activation is tracked, and both sides convert surges: the longest that an ordinary attack gets.
    let mut screen = Screen::game(UPGRADED, "command blue push;command red assault;done");
    screen
        .press("acm")
        .shows("At what range?")
        .press("3")
        .shows("DLT-19")
        .press("201")
        .shows("blocks and surges")
        .press("1<enter>");
    assert_eq!(screen.at("units/rebel-troopers.1/minis"), 4);
}

#[test]
fn an_offer_is_taken_by_its_keys_and_a_keyword_is_found_under_r() {
    let mut screen = Screen::game(UPGRADED, "command blue push;command red assault;done;activate veers");
    screen.shows(",1 Spotter").snapshot("legion-offers").press(",1cd<enter>");
    assert_eq!(screen.at("units/stormtroopers.2/tokens/aim"), 1);
    screen.press("Rdeflect").shows("defense surges block");
}

#[test]
fn the_upgrade_key_takes_a_listed_card_or_any_name() {
    let mut screen = Screen::game(UPGRADED, "note ready");
    screen
        .press("Bcimpact gr<enter>BcLucky {x} Charm")
        .shows("not listed")
        .press("<enter>")
        .shows("What does this upgrade add");
    assert_eq!(screen.at("units/stormtroopers.1/upgrades/impact-grenades"), "ready");
}

#[test]
fn the_bid_counts_upgrades() {
    let mut answers = crate::setup::Answers::default();
    for (name, list) in [
        ("first", "Stormtroopers\n  + DLT-19 Stormtrooper"),
        ("second", "Fleet Troopers\n  + Recon Intel\nGame: Legion"),
    ] {
        answers.push(name, vec![list.into()]);
    }
    let page = crate::legion::present::wizard::next(&answers, &LIBRARY).unwrap().continue_value().unwrap();
    assert!(page.help.contains("That is the second") && page.choices[0].detail.contains("64 points"));
}
