//! Campaigns: setup, upgrades, rewards, Agendas, side missions and export.

use super::harness::LOTHAL;
use super::harness::Screen;
use super::harness::{LIBRARY, Table, assert_setup_refused};
use super::harness::{fill, seeded};
use crate::base::Viewer;
use crate::content::abilities::Deck;
use rand::seq::IndexedRandom;
use serde_json::json;

const TEAM: &str = "--heroes gaarkhan,jyn,fenn,tress --class military-might";

/// Takes every default until a question of this kind is open.
fn skip_to<'a>(table: &'a mut Table, kind: &str) -> &'a mut Table {
    for _ in 0..30 {
        if table.at("prompt/kind") == kind {
            return table;
        }
        table.play("done");
    }
    panic!("no {kind} question came: {:#}", table.at("log"));
}

#[test]
fn lothal_is_played_to_its_finale_with_and_without_optional_rows() {
    for (collection, missions) in [("--collection core,tyrants-of-lothal", 4), ("", 7)] {
        let mut table = Table::new(&format!("campaign tyrants-of-lothal {TEAM} {collection}"));
        let mut spectres = Vec::new();
        while table.at("campaign/stage") != "over" {
            // A restart between any two steps changes nothing.
            table.history = crate::session::read(table.save.as_bytes()).unwrap().history;
            match table.at("prompt/kind").as_str() {
                Some("mission-choice") => {
                    table.play(&format!("choose {}", table.at("campaign/choices/0").as_str().unwrap()))
                }
                Some(_) => table.play("done"),
                None => {
                    spectres.extend(
                        table
                            .at("groups")
                            .as_object()
                            .unwrap()
                            .iter()
                            .filter(|(name, group)| group["side"] == "rebel" && name.contains('.'))
                            .filter(|(name, _)| !name.contains("at-at"))
                            .map(|(name, _)| name.clone()),
                    );
                    table.play("end rebel")
                }
            };
        }
        let levels: Vec<_> = table
            .at("campaign/played")
            .as_array()
            .unwrap()
            .iter()
            .map(|played| played["threat_level"].clone())
            .collect();
        assert_eq!(
            json!(levels),
            if missions == 4 { json!([3, 4, 5, 6]) } else { json!([3, 4, 4, 5, 5, 6, 6]) }
        );
        table.play(&format!(
            "? winner = rebel; ? campaign/played/{}/mission = the-final-order; log half the ally's cost",
            missions - 1
        ));
        if missions == 4 {
            assert_eq!(spectres, ["ezra-bridger.1", "kanan-jarrus.1", "sabine-wren.1"]);
        }
    }
}

#[test]
fn agendas_are_secret_and_limited_to_four() {
    let mut table = Table::new(LOTHAL);
    skip_to(table.play("done; done; end imperial; done"), "imperial-upgrade").play("set influence 30");
    let offer = table.at("campaign/agenda_offer");
    for card in offer.as_array().unwrap().iter().filter_map(|card| card.as_str()) {
        assert!(LIBRARY.agendas()[card].mission.is_none());
        table.play(&format!("no rebel> agenda buy {card} ~ Only the imperial; agenda buy {card}"));
        let is_seen = table.step(&format!("secret rebel {card}")).is_err();
        assert_eq!(is_seen, !LIBRARY.text(Deck::Agenda, card).unwrap().secret, "{card}");
    }
    table.play(&format!(
        "agenda take {}; done; ? prompt/kind = agenda-limit; done; ? prompt/kind = mission-choice",
        table.at("campaign/agenda_deck/0")
    ));
    let count = |place: &str| table.at(place).as_array().unwrap().len();
    assert_eq!(count("campaign/agenda_hand") + count("campaign/agendas_in_play"), 4);
}

#[test]
fn stormtrooper_support_needs_twin_shadows_and_its_cards_work() {
    let setup = format!("campaign core {TEAM} --agendas stormtrooper-support --collection kayn-somos-pack");
    assert_setup_refused(&setup, "needs twin-shadows");
    let mut table = Table::new(&format!("{setup},twin-shadows"));
    table.play(
        r#"agenda take military-presence; agenda take perpetual; agenda take strength-of-command; agenda play military-presence; answer shuffle; done; ? hand = ["stormtrooper"]
        defeat stormtrooper.1b; agenda play perpetual; done; ? figures/stormtrooper.1b/damage = 0; ? campaign/agenda_hand = []; force end rebel; done"#,
    );
    skip_to(&mut table, "mission-choice").play("? campaign/choices/0 = strength-of-command");
    table.play(&format!(r#"choose {}; end rebel; done; ? campaign/villains = ["kayn-somos"]; ? campaign/agendas_in_play = []"#, table.at("campaign/choices/1")));
    assert_eq!(table.at("campaign/active").as_array().unwrap().len(), 2);
}

#[test]
fn sid_1_side_decks_respect_periods_and_the_spectre_exception() {
    assert_setup_refused(
        &format!("campaign return-to-hoth {TEAM} --green homecoming"),
        "no green side mission",
    );
    Table::new(&format!("campaign core {TEAM} --green race-on-ryloth,siege-on-geonosis"))
        .play("log Race on Ryloth, Siege on Geonosis");
}

#[test]
fn a_paper_log_is_joined_and_a_forced_mission_comes_before_the_upgrades() {
    let mut table = Table::new(&format!("campaign core {TEAM} --join"));
    table.play(
        "no record fly-solo rebel ~ does not belong; record aftermath rebel; record homecoming rebel; record a-new-threat rebel; record luxury-cruise rebel
        record imperial-hospitality rebel; record vipers-den rebel; record a-simple-task imperial; set credits 250; set xp jyn 3; grant ally luke-skywalker; done
        ? campaign/mission = incoming; ? campaign/threat_level = 5; end imperial; done; ? campaign/mission = captured; ? campaign/threat_level = 5; end rebel; done",
    );
    skip_to(&mut table, "rebel-upgrade").play("log Tier 3");
}

#[test]
fn a_random_player_takes_every_campaign_to_an_ending() {
    for (seed, id) in LIBRARY.campaigns().keys().enumerate() {
        let (mut table, mut dice) = (Table::new(&format!("campaign {id} {TEAM}")), seeded(seed as u64));
        for step in 0.. {
            let view = table.view(Viewer::Everything);
            let line = match view.dialog() {
                Some(dialog) => fill(
                    &table,
                    Viewer::Everything,
                    &dialog.offers.choose(&mut dice).unwrap().template,
                    &mut dice,
                ),
                None if view.game_view().tracker.round == 0 => break,
                None => ["next", "end rebel", "end imperial"].choose(&mut dice).map(|line| line.to_string()),
            };
            if line.is_none_or(|line| table.run(&line).is_err()) {
                table.run("done").unwrap_or_else(|refusal| panic!("{id} is stuck: {refusal}"));
            }
            assert!(step < 2000, "{id} does not end");
        }
        table.play("? phase = over");
    }
}

#[test]
fn exports_keep_text_as_text_and_secrets_apart() {
    let mut table = Table::new(LOTHAL);
    table.play("done; done; prepare open nexu; done; note <b>[x](http://a.example)</b># `y` | *z*");
    let public = table.review(Viewer::PUBLIC).markdown(None).unwrap();
    assert!(
        public.contains(r"Note: \<b\>\[x\](http\:\//a\.example)\</b\>\# \`y\` \| \*z\*")
            && !public.contains("Nexu"),
        "{public}"
    );
    let mission = table.review(Viewer::Everything).markdown(Some("call-to-action")).unwrap();
    assert!(
        mission.starts_with("## Call to Action")
            && mission.contains("Nexu")
            && !mission.contains("Upgrade Stage"),
        "{mission}"
    );
}

#[test]
fn the_collection_filters_the_pickers() {
    let mut screen = Screen::start();
    screen
        .press("collection<enter>core<enter>tyrants<enter>")
        .snapshot("collection")
        .press("<esc>new camp<enter>")
        .hides("Hoth")
        .press("tyr<enter>")
        .hides("Biv");
    screen
        .press("jyn<enter>tress<enter><tab>military<enter><enter><tab><enter>")
        .shows("600 credits")
        .press("J1")
        .shows("Written to");
}

#[test]
fn the_campaign_screens() {
    let mut screen = Screen::game(LOTHAL, "note ready");
    screen
        .snapshot("campaign-log")
        .press("1")
        .snapshot("campaign-buy")
        .press("<esc><enter><enter>")
        .snapshot("campaign-prepare");
    screen
        .press("<enter>0<enter><enter>:end rebel<enter><enter><enter>")
        .snapshot("campaign-rewards")
        .shows("Our guess")
        .press("021<enter>")
        .shows("Who takes Nova Cell Leader?");
}

#[test]
fn only_allies_that_the_group_owns_are_proposed() {
    let mut table = Table::new(LOTHAL);
    skip_to(&mut table, "mission-setup").play("done; end rebel");
    let proposal = table.at("prompt/text").to_string();
    assert!(proposal.contains("Kanan") && !proposal.contains("Hera"), "{proposal}");
}

#[test]
fn a_paper_log_offers_the_likely_mission_and_its_own_side_missions() {
    let mut screen = Screen::game(&format!("campaign return-to-hoth {TEAM} --join"), "");
    screen.press("<esc>1<enter>1").shows("1 The Battle of Hoth").shows("match them");
    screen.press("5").shows(", active");
}

#[test]
fn the_sell_picker_prices_only_what_can_be_sold() {
    Screen::game(LOTHAL, "note ready")
        .press("32")
        .shows("Vintage Blaster")
        .shows("50 cr")
        .hides("not for sale");
    Screen::game(LOTHAL, "note ready").press("33").shows("Reinforced").shows("not for sale").hides("50 cr");
}
