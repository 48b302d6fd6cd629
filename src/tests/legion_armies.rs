//! Legion's army lists, building rules and builder.

use super::harness::LIBRARY;
use super::screens::Screen;
use crate::engine::muster::army_step;
use crate::home::Home;
use crate::legion::army::{Army, new_muster};
use crate::list_game::ListGame;

const LEGAL: &str = "Luke Skywalker (Hero of the Rebellion)\n3x Rebel Troopers\nAT-RT\n";

fn army(text: &str) -> Army {
    Army::parse(text, &LIBRARY).unwrap_or_else(|faults| panic!("{text}: {faults:?}"))
}

#[test]
fn every_card_is_sound_and_survives_export() {
    assert_eq!((LIBRARY.units.len(), LIBRARY.order_cards.len()), (136, 179), "{:?}", LIBRARY.problems);
    for file in ["data/legion-units.ron", "data/legion-command-cards.ron"] {
        LIBRARY.load_file(file.as_ref()).unwrap();
    }
    let mut all = new_muster();
    for choices in all.catalogue(&LIBRARY).chunks(15) {
        all.import(LEGAL, &LIBRARY).unwrap();
        for choice in choices {
            all.add(&choice.template, 0, &LIBRARY).unwrap();
        }
        assert_eq!(army(&all.export()).to_text(), all.export());
    }
}

#[test]
fn text_and_json_give_the_same_army() {
    let text = army(
        "Name: Raid\nLuke Skywalker (Jedi Knight) [Force Push]\nAT-RT\n  - Rotary Blaster (20)\nAmbush, Push",
    );
    let json = army(
        r#"{"listname": "Raid", "armyFaction": "rebel", "commandCards": ["Ambush", "Novelty", "Push"], "units": [
        {"name": "Luke Skywalker Jedi Knight", "upgrades": ["Force Push"]}, {"name": "AT-RT", "upgrades": ["Rotary Blaster"]}]}"#,
    );
    assert_eq!((&text.name, &text.units, &text.hand), (&json.name, &json.units, &json.hand));
    assert_eq!(army(&text.to_text()), text);
    assert!(json.warnings().join("").contains("Novelty"));
}

#[test]
fn doubtful_lines_are_reported() {
    assert!(!Army::parse("2x Qqqqqq", &LIBRARY).unwrap_err()[0].contains("Did you mean"));
    let found =
        Army::parse("Snowtroopers\nStormtropers\nDarth Vader\n99x AT-ST", &LIBRARY).unwrap_err().join("\n");
    for wanted in ["line 2", "Stormtroopers", "`A`", "line 3", "Dark Lord", "line 4"] {
        assert!(found.contains(wanted), "{wanted} in {found}");
    }
}

#[test]
fn each_building_rule_warns() {
    let guards = "3x Stormtroopers\n4x Imperial Royal Guards";
    for text in [LEGAL, &format!("Emperor Palpatine\n{guards}")] {
        assert!(!army(text).warnings().join("").contains("ARMY-2"), "{text}");
    }
    for (more, wanted) in [
        ("9x Wookiee Warriors (Freedom Fighters)", "the limit is 800"),
        ("Snowtroopers", "cannot join"),
        ("4x Fleet Troopers", "ARMY-2"),
        ("Luke Skywalker (Jedi Knight)", "ARMY-3"),
        ("Ambush", "ARMY-4"),
        ("Implacable", "needs Darth Vader"),
    ] {
        assert!(army(&format!("{LEGAL}{more}")).warnings().join("").contains(wanted), "{more}");
    }
}

#[test]
fn a_saved_army_is_offered_to_its_own_game() {
    assert_eq!(ListGame::of(LEGAL, &LIBRARY), ListGame::Legion);
    assert_eq!(ListGame::of("2x Stormtrooper", &LIBRARY), ListGame::Assault);
    let mut screen = Screen::start();
    screen
        .press("legion armies<enter><enter>snowtroopers<enter><ctrl-r>Hoth<enter><ctrl-s>")
        .shows("Saved as hoth.txt");
    let library = Home::at(screen.home.path()).library();
    assert_eq!(army_step("army", "Army", new_muster, &library).choices.len(), 2);
    assert_eq!(army_step("army", "Army", crate::assault::army::new_muster, &library).choices.len(), 1);
}
