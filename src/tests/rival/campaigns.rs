//! What it picks before a mission, and buys between them.

use super::rebels::Rebels;
use crate::assault::mission::{bar_on_copy, bar_on_open_group};
use crate::base::{Seat, Viewer};
use crate::game::Game;
use crate::tests::harness::{LIBRARY, Table};

#[test]
fn every_mission_has_aims_and_gets_a_full_and_legal_hand() {
    for id in LIBRARY.missions().keys() {
        let (setup, _) = crate::cli::parse_setup(
            &format!("mission {id} --heroes mak,diala --threat-level 4 --empire auto"),
            &LIBRARY,
        )
        .unwrap();
        let start = crate::session::start(&setup, 3, false, 0, &LIBRARY).unwrap();
        let Game::Mission(mission) = &start.game else { panic!() };
        let script = &mission.script;
        assert!(!script.aims.is_empty(), "{id}");
        let count = script.open_groups.unwrap_or(script.usual_open_groups(&LIBRARY)) as usize;
        let mut used: Vec<_> =
            script.initial.iter().chain(&script.reserved).map(|id| LIBRARY.cards()[id].clone()).collect();
        for card in mission.hand[..count].iter().map(|id| &LIBRARY.cards()[id]) {
            assert_eq!(
                (bar_on_open_group(script, card), bar_on_copy(card, &used), card.unique),
                (None, None, false),
                "{id}"
            );
            used.push(card.clone());
        }
    }
}

#[test]
fn it_spends_xp_and_influence_and_uses_what_it_bought_while_its_secrets_keep() {
    let setup =
        "campaign core --heroes gaarkhan,jyn --class subversive-tactics --collection core --empire auto";
    let mut table = Table::new(setup);
    table.play("done; end imperial; reward imperial-xp 6 influence 4; done; done; ? prompt/seat = rebel");
    let Game::Campaign(campaign) = table.history.game().clone() else { panic!() };
    assert!(
        campaign.imperial_xp < 3 && campaign.imperial_cards.len() > 1 && campaign.influence < 4,
        "{campaign:?}"
    );
    table.play("done");
    let Game::Campaign(campaign) = table.history.game().clone() else { panic!() };
    let open = &campaign.preparation.as_ref().unwrap().open;
    assert!(!open.is_empty());
    for secret in &campaign.agenda_hand {
        table.play(&format!("secret rebel {secret}"));
    }
    table.play("log Open group: Stormtrooper; secret rebel Open group: Stormtrooper");
    let mut rebels = Rebels::new(table, 2);
    (0..150).for_each(|_| rebels.act());
    let is_used = |name: &String| {
        let mut log = rebels.table.view(Viewer::PUBLIC).log();
        log.any(|logged| {
            logged.by == Some(Seat::Imperial) && logged.line.text.starts_with(&format!("Empire, {name}:"))
        })
    };
    assert!(is_used(&"Restorative Supplies".to_string()));
    rebels.table.play("log (Oppression)");
}

/// A pair of abilities that undo each other could keep it busy for ever.
#[test]
fn it_plays_on_with_every_card_of_every_class() {
    for (class, seed) in LIBRARY.classes().values().zip(0..) {
        let mut table = Table::new(super::AFTERMATH);
        for card in &class.cards {
            table.play(&format!("force give imperial {}", crate::base::text::slug(&card.name)));
        }
        table.play("condition stormtrooper.1a +hidden; token probe-droid +block");
        let mut rebels = Rebels::new(table, seed);
        (0..90).for_each(|_| {
            if !rebels.is_over() {
                rebels.act()
            }
        });
        assert!(rebels.table.at("round").as_i64() > Some(1), "{}", class.id);
    }
}
