//! Cards' abilities: that all are there, their odds, their keys, and games from before they were.

use super::harness::{FOUR, LIBRARY, LOTHAL, Screen, Table};
use crate::assault::field::Trial;
use crate::base::text::slug;
use crate::content::abilities::{AbilityKind, Deck};
use crate::content::cards::PlayMode;
use crate::dice::assault::Die::{self, Black, White};
use crate::dice::odds::{self, Matchup};
use crate::session;

#[test]
fn every_card_that_a_campaign_can_use_has_its_text() {
    let mut lacking = Vec::new();
    for card in LIBRARY
        .cards()
        .values()
        .filter(|card| card.serves_in(PlayMode::Campaign) && !card.abilities.is_empty())
    {
        lacking.extend(LIBRARY.text(Deck::Deployment, &card.id).is_none().then(|| card.id.clone()));
    }
    for hero in LIBRARY.heroes().values() {
        let sheet = LIBRARY.text(Deck::Hero, &hero.id).unwrap();
        let printed =
            hero.healthy.abilities.iter().chain(&hero.wounded.abilities).map(|ability| &ability.name);
        lacking.extend(printed.filter(|name| sheet.abilities.iter().all(|own| own.name != **name)).cloned());
        let cards = hero
            .class_cards
            .iter()
            .map(|card| &card.name)
            .chain(hero.weapons.iter().map(|weapon| &weapon.name));
        lacking.extend(cards.filter(|name| LIBRARY.text_for_hero(name, &hero.id).is_none()).cloned());
    }
    let imperial = LIBRARY.classes().values().flat_map(|class| &class.cards).map(|card| &card.name);
    lacking.extend(
        imperial.filter(|name| LIBRARY.text_for_side(name, crate::base::Seat::Imperial).is_none()).cloned(),
    );
    lacking.extend(LIBRARY.items().keys().filter(|id| LIBRARY.text(Deck::Item, id).is_none()).cloned());
    let agendas =
        LIBRARY.agendas().values().filter(|agenda| agenda.mission.is_none()).map(|agenda| &agenda.id);
    lacking.extend(agendas.filter(|id| LIBRARY.text(Deck::Agenda, id).is_none()).cloned());
    for script in LIBRARY.missions().values() {
        let rewards = [&script.rewards.rebel_win, &script.rewards.imperial_win].map(|reward| &reward.cards);
        let is_known = |name: &String| LIBRARY.deck(Deck::Reward).any(|text| slug(&text.name) == slug(name));
        lacking.extend(rewards.into_iter().flatten().filter(|name| !is_known(name)).cloned());
    }
    assert_eq!(lacking, Vec::<String>::new());
}

#[test]
fn four_abilities_in_five_are_automatic_or_offered() {
    let all: Vec<AbilityKind> =
        LIBRARY.texts().values().flat_map(|text| &text.abilities).map(|ability| ability.kind()).collect();
    let reminders = all.iter().filter(|kind| **kind == AbilityKind::Reminder).count();
    assert!(reminders * 5 <= all.len(), "{reminders} of {}", all.len());
}

fn matchup(weapon: &str, with: &[&str], against: &[&str], defense: Die) -> Matchup {
    let cards = |ids: &[&str]| ids.iter().map(|id| LIBRARY.card_to_give(id, |_| true).unwrap()).collect();
    let weapon = LIBRARY.items()[weapon].weapon.clone();
    Trial { weapon, with: cards(with), against: cards(against), dice: vec![defense], ..Trial::default() }
        .matchup(&LIBRARY)
        .unwrap()
}

fn mean(matchup: &Matchup) -> String {
    format!("{:.2}", odds::odds(matchup).unwrap().mean())
}

/// The means are those in the tests of natafaye/imperial-assault-calculator.
#[test]
fn odds_with_cards_match_a_public_calculator() {
    let against_each = |weapon, with: &[&str], surge| {
        [Black, White].map(|die| {
            let mut matchup = matchup(weapon, with, &[], die);
            matchup.bonus.surge += surge;
            mean(&matchup)
        })
    };
    assert_eq!(against_each("bd-1-vibro-ax", &["high-impact-guard"], 0), ["3.07", "2.92"]);
    assert_eq!(against_each("charge-pistol", &["rapid-fire"], 0), ["2.31", "2.63"]);
    assert_eq!(against_each("charge-pistol", &["combat-vambrace"], 0), ["2.17", "2.37"]);
    assert_eq!(against_each("punch-dagger", &[], 1), ["3.97", "3.82"]);
    assert_eq!(mean(&matchup("charge-pistol", &[], &["assault-armor"], White)), "2.10");
}

/// That calculator gives 2.23, since it lets the attacker decide on the armor's reroll.
#[test]
fn a_defenders_card_helps_the_defender() {
    let mut armored = matchup("charge-pistol", &[], &["assault-armor"], Black);
    assert_eq!([mean(&matchup("charge-pistol", &[], &[], Black)), mean(&armored)], ["1.87", "1.51"]);
    armored.rerolls[0].by_attacker = true;
    assert_eq!(mean(&armored), "2.23");
}

#[test]
fn an_offer_takes_two_keys_shows_what_it_adds_and_keeps_its_key() {
    let mut screen = Screen::game(
        FOUR,
        "done;give fenn trench-fighter;give fenn weapon-expert;add card at-st-elite imperial",
    );
    screen
        .press("aci")
        .hides(",2 Trench")
        .press("3")
        .shows(",2 Trench Fighter +1.")
        .snapshot("attack-offers");
    screen.press(",2").shows(",3 Weapon Expert +").press(",").snapshot("offer-menu").press("3");
    screen.press("3311<enter>");
    assert_eq!(screen.at("figures/at-st-elite.1/damage"), 5);
    screen
        .press("kkkkkki")
        .shows("Trench Fighter [exhausted]")
        .shows("Weapon Expert [ready]")
        .press("<esc>u");
    assert_eq!(screen.at("figures/fenn-signis/cards/trench-fighter"), "ready");
}

#[test]
fn each_choice_of_an_offer_takes_one_key() {
    let mut screen = Screen::game(FOUR, "done;add card stormtrooper-elite imperial");
    screen.press("xi").shows("Last Stand!").press(",1k");
    assert_eq!(screen.at("figures/stormtrooper-elite.1c/conditions/0"), "focused");
    screen
        .press(":add card probe-droid imperial<enter>n<enter>")
        .shows("Self-Destruct")
        .press(",15ab<enter>");
    assert_eq!([screen.at("figures/gaarkhan/damage"), screen.at("figures/jyn-odan/damage")], [3, 3]);
    screen.press("Cb").shows("Supply").press(",2bacta inf<enter>");
    assert_eq!(screen.at("figures/jyn-odan/cards/bacta-infusion"), "ready");
}

#[test]
fn an_offer_says_what_follows_from_it() {
    let setup =
        "done;give imperial sustained-fire;attack officer jyn range 1;rolled damage=1 accuracy=1;done";
    Screen::game(FOUR, setup).press(",").shows("Afterwards").shows("Stunned");
}

#[test]
fn an_attack_at_the_same_target_does_not_ask_for_it() {
    let setup = "done;force give tress swords-dance;attack tress officer;rolled damage=1;done";
    Screen::game(FOUR, setup).press(",1").shows("Which face").shows("Swords Dance!");
}

#[test]
fn the_offers_of_a_rounds_end_come_before_those_of_the_next() {
    let setup = "done;give imperial weary-target;force give tress bacta-radiator;next;done";
    Screen::game(FOUR, setup).shows(",1 Weary Target").shows(",2 Bacta Radiator");
}

#[test]
fn a_shared_screen_shows_a_secret_agenda_only_after_a_warning() {
    let setup = "done;give imperial interrogation-protocol;add card probe-droid imperial;attack probe jyn range 1;rolled damage=1 accuracy=1;done";
    let mut screen = Screen::game(FOUR, setup);
    screen
        .hides("Interrogation")
        .press(",-")
        .hides("Interrogation")
        .press("<enter>")
        .shows("Interrogation")
        .press("1<enter>");
    assert_eq!(screen.at("figures/jyn-odan/conditions/1"), "stunned");
}

#[test]
fn the_shop_says_what_it_sells_and_takes_a_few_letters_for_each_card_drawn() {
    let mut screen = Screen::game(LOTHAL, "note ready");
    screen.press("5").hides("DXR-6").press("e-11<enter>coat<enter><enter>");
    assert_eq!(screen.at("campaign/offer").as_array().unwrap().len(), 2);
    screen
        .press("1")
        .shows("tier 1,  400 cr, ranged blue green, mean")
        .shows("Now: Gaarkhan")
        .snapshot("shop");
    screen
        .press("coat<enter>2")
        .hides("always add")
        .shows("Upgrade stage")
        .press("21")
        .shows("Wookiee Loyalty (1 XP) ");
}

#[test]
fn a_lone_mission_is_set_up_with_upgraded_heroes() {
    let mut screen = Screen::start();
    screen.press("new mis<enter>aftermath<enter>gaar<enter>fenn<enter><tab>upg<enter><tab>rebel el<enter><tab>show of f<enter><tab>");
    screen.press("2<enter><enter><tab><enter><enter>").shows("25/25").shows("Show of Force");
    screen.press("L").shows("Fenn Signis has Rebel Elite.");
}

#[test]
fn a_released_campaign_goes_on_unchanged_until_it_is_refreshed() {
    let save = std::fs::read_to_string("saves/campaign.ron").unwrap();
    let mut table = Table {
        history: session::read(save.as_bytes()).unwrap().history,
        library: LIBRARY.clone(),
        save,
        before_steps: None,
    };
    let cunning = |damage: i32| {
        format!(
            "add card nexu imperial; attack tress nexu free; rolled damage=3 evade=1; done; ? figures/nexu.1/damage = {damage}; remove nexu"
        )
    };
    let health = table.at("figures/tress-hacnua/health");
    table.play("? offers = []; no give tress dianoga-sweep ~ refresh").play(&cunning(3));
    table
        .play("refresh; undo; ? imperial_cards = {}; redo; ? imperial_cards/show-of-force = ready")
        .play(&cunning(2));
    // Her armor was typed in by hand, and now counts from its card instead.
    assert_eq!(table.at("figures/tress-hacnua/health"), health);

    let mut table = Table { history: session::read(table.save.as_bytes()).unwrap().history, ..table };
    table.play("end rebel; done");
    while table.at("figures").is_null() {
        table.play("done");
    }
    assert_eq!(table.at("figures/tress-hacnua/health"), health);
}

#[test]
fn a_remembered_effect_does_not_count_beside_its_card() {
    let mut library = crate::content::Library::shipped();
    library.remembered.insert("effect:combat-coat".into(), "health 2".into());
    library.remembered.insert("effect:extended-haft".into(), "reach weapon plasteel-staff".into());
    let mut table = Table::with(LOTHAL, library.into(), 7).unwrap();
    table.play("grant item combat-coat-tier-1 jyn; grant item extended-haft gaarkhan; done; done; done");
    table.play("? figures/jyn-odan/health = 15");
    assert!(!table.at("log").to_string().contains("left out"));
}
