//! Army lists, the building rules and the builder.

use super::harness::LIBRARY;
use super::harness::Screen;
use crate::assault::army::{Army, present::new_builder};
use crate::home::Home;
use crate::setup::{ArmyBuilder, army_page};
use crate::ui::Event;

fn army(text: &str) -> Army {
    Army::parse(text, &LIBRARY).unwrap_or_else(|faults| panic!("{text}: {faults:?}"))
}

fn faults(text: &str) -> String {
    Army::parse(text, &LIBRARY).unwrap_err().join("\n")
}

#[test]
fn typed_variants_give_the_same_army() {
    let wanted = army("Kayn Somos\n2x Stormtrooper\nStormtrooper (elite)\nRule by Fear");
    assert_eq!(wanted.cards.len(), 5);
    for text in [
        "\u{feff}KAYN SOMOS\r\n\r\n2 × stormtroopers\r\nElite Stormtroopers\r\nrule by fear",
        "My Patrol\n===\nDeployment Cards:\n- Kayn Somos (10)\n- Stormtrooper x2 - 12 pts\n- Stormtrooper \
         [E] 9\nUpgrades\n• Rule by Fear\nTotal: 32/40",
        "10 Kayn Somos\n6 Stormtrooper\n6 Stormtrooper\n9 Elite Stormtrooper\n1 Rule by Fear",
        "1. kayn-somos # leader\n2. 2 Stormtroopers\n3. stormtrooper-elite\n4. [1] Rule by Fear",
    ] {
        assert_eq!(army(text).cards, wanted.cards, "{text}");
    }
}

#[test]
fn doubtful_lines_are_reported() {
    let found = faults("Kayn Somoss x\nNexu\nStormtroper\nLuke Skywalker\n999x Nexu\n2 Imperial Officer");
    for wanted in
        ["line 1", "line 3", "mean Stormtrooper", "line 4", "Jedi Knight", "line 5", "count or a cost"]
    {
        assert!(found.contains(wanted), "{wanted} in {found}");
    }
}

#[test]
fn every_card_survives_export() {
    let mut all = crate::assault::army::present::new_builder();
    for choices in all.catalogue(0, &LIBRARY).chunks(40) {
        all.import("Nexu", &LIBRARY).unwrap();
        for choice in choices {
            all.add(&choice.template, 0, &LIBRARY).unwrap();
        }
        assert_eq!(army(&all.export()).to_text(), all.export());
    }
}

#[test]
fn iaspec_is_read_in_both_shapes() {
    let cards = r#""deployments": [{"deployment": {"iaspecName": "rancor"}}, {"deployment": {"iaspecName": "unshakeable"}}]"#;
    let deck = r#""commandCards": [{"card": {"iaspecName": "planning"}}]"#;
    for json in [format!(r#"{{"army": {{{cards}}}, {deck}}}"#), format!(r#"{{"army": {{{cards}, {deck}}}}}"#)]
    {
        assert_eq!(army(&json), army("Rancor\nUnshakable\nPlanning"));
    }
}

#[test]
fn each_building_rule_warns() {
    assert!(army("4x Stormtrooper\nElite Stormtrooper").checks().is_empty());
    for (text, rule) in [
        ("3x Darth Vader", "ARM-1"),
        ("Stormtrooper\nNexu", "ARM-2"),
        ("3x Elite Stormtrooper", "ARM-3"),
        ("Nexu\nPlanning", "ARM-4"),
        ("Stormtrooper with Driven by Hatred", "ARM-5"),
    ] {
        assert!(army(text).checks().join("").contains(rule), "{text}");
    }
}

#[test]
fn an_army_is_built_saved_and_offered_in_setup() {
    let mut screen = Screen::start();
    screen.press("armies<enter><enter>kayn<enter>stormtrooper<enter><enter>vader's fin<enter>nexu<enter>planning<enter>");
    screen.press("<ctrl-r>Patrol<enter>").shows("ARM-2");
    insta::assert_snapshot!("builder", screen.text(80, 24) + &screen.text(160, 50), "80x24, then 160x50");
    screen
        .press("<tab><delete><delete><up><enter><esc>")
        .shows("not saved")
        .press("<ctrl-x>")
        .shows("+ Vader's Finest");
    screen.press("<esc><esc><enter>");
    assert!(screen.app.handle(&Event::Paste("Patrol\rNexu\rWampaa".into())).is_continue());
    screen
        .shows("Line 3")
        .press("<esc>")
        .shows("line 3")
        .press("<backspace><tab><ctrl-s>")
        .shows("A different army");
    let step = army_page("army", "Army", new_builder, &Home::at(screen.home.path()).library());
    assert_eq!(army(&step.choices[0].template).cards.len(), 3);
    screen.press("<ctrl-s>").shows("Saved as patrol.txt").text(40, 12);
}
