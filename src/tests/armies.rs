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

#[test]
fn cards_that_bend_the_building_rules_are_obeyed() {
    let deck = "Command cards\nAssassinate\nBlaze of Glory\nTools for the Job\nHeightened Reflexes\nOn the Lam\nCelebration\nSon of Skywalker";
    for (text, fault) in [
        ("Darth Vader\nTemporary Alliance\nNexu\nHired Gun", ""),
        ("Imperial Officer\ntemporary-alliance-imperial\nNexu\nHired Gun", ""),
        ("Darth Vader\nThrawn\nTemporary Alliance\nNexu\nHired Gun\nGreedo", "ARM-2"),
        ("Darth Vader\nTemporary Alliance\nGideon Argus", "ARM-2"),
        ("Saska Teft\nGideon Argus\nGreedo", ""),
        ("Saska Teft\nGideon Argus\nGreedo\nNexu", "ARM-2"),
        ("Elite Jawa Scavenger\nC-3PO\nR2-D2\nProbe Droid", ""),
        ("Han Solo\nHeroic Effort", ""),
        ("Rebel Trooper\nHeroic Effort", "must be unique"),
        ("Hera Syndulla\nSpectre Cell", ""),
        ("Han Solo\nSpectre Cell", "must be a Spectre"),
        (&format!("Han Solo\n{deck}\nDebts Repaid"), "the limit is 15"),
        (&format!("Han Solo\nBalance of the Force\n{deck}\nDebts Repaid\nBlaze of Glory"), "the limit is 18"),
        ("Darth Vader\nCommand cards\nSon of Skywalker", "can play Son of Skywalker"),
    ] {
        let checks = army(text).checks().join(" ");
        assert!(checks.contains(fault) && checks.is_empty() == fault.is_empty(), "{text}: {checks}");
    }
}

#[test]
fn a_list_chooses_the_communitys_cards_only_by_marking_them() {
    let (marked, plain) = ("Elite Stormtrooper IACP\nNexu", "Elite Stormtrooper\nNexu");
    assert_eq!([marked, plain].map(|text| army(text).cost()), [11, 13]);
    assert_eq!(army(&army(marked).to_text()).cards, army(marked).cards);
    let costs =
        |set| Army::parse_pair([plain, marked], set, &LIBRARY).unwrap().map(|army| army.unwrap().cost());
    assert_eq!((costs(None), costs(Some("official"))), ([11, 11], [13, 13]));
    assert!(army("Nexu [IACP]").checks().join("").contains("no change for Nexu"));
}

#[test]
fn a_players_file_corrects_a_card_of_the_set_and_no_other() {
    let file = r#"CardSet((id: "iacp", command_cards: [(id: "rally", name: "Rally", cost: 3, limit: 1, restriction: "Any Figure")]))"#;
    let library = crate::content::Library::with_own_files(vec![("mine.ron".into(), Ok(file.into()))]);
    assert_eq!(library.problems().next(), None);
    assert_eq!(["iacp", ""].map(|set| library.in_set(set).command_cards()["rally"].cost), [3, 0]);
    assert!(
        library.in_set("iacp").cards().contains_key("cad-bane") && !library.cards().contains_key("cad-bane")
    );
}

#[test]
fn the_builder_finds_a_figure_first_shows_it_and_filters() {
    let mut screen = Screen::start();
    screen.press("armies<enter><enter>vader").shows("›Darth Vader").shows("Health 16").press("<enter>");
    screen.press("officer").shows("›Imperial Officer").press("<enter><ctrl-f>").shows("what fits this army");
    screen.press("greedo").shows("Nothing matches").press("<esc><ctrl-f>son of sky").shows("Nothing matches");
    screen
        .press("<esc>lord of")
        .shows("›Lord of the Sith")
        .press("<enter><tab><home><end><delete>")
        .shows("0/15 cards");
    screen.press("<ctrl-t>").shows("incomplete").press("<ctrl-x>").shows("[IACP]");
}
