//! Legion's rules, with each worked example of the rules digest.

use super::harness::{LIBRARY, Table, cases};
use super::screens::Screen;
use crate::base::Viewer;

pub const DEALT: &str = "legion --blue tests/armies/empire.txt --red tests/armies/alliance.txt";
pub const SUPPLIES: &str = "legion --blue tests/armies/empire.txt --red tests/armies/alliance.txt --objective sabotage --deployment advanced-positions --condition minefield";

cases! { Table::new(SUPPLIES);
    cmd_1_and_2_cards_are_secret_and_fewer_pips_win: "no red> command blue push ~ Only the blue; no command blue son-of-skywalker ~ not a card that; command blue push
        secret red push; command red assault; ? priority = blue; order stormtroopers.1,darth; no order scout ~ only 2; next; no command blue push ~ has been used",
    cmd_3_a_tie_is_rolled_and_standing_orders_returns: "command blue standing-orders; command red standing-orders; ? prompt/seat = blue; rolled surge; ? priority = red; next
        command blue standing-orders; command red standing-orders; ? prompt/seat = red; rolled block; ? priority = red",
    sup_8_rally_and_panic: "suppress rebel-troopers.1 +3; activate rebel-troopers.1; answer 1; ? units/rebel-troopers.1/suppression = 2
        log With Luke Skywalker at range 1-3, Rebel Troopers 1 is suppressed, and has 1 action. Otherwise it panics",
    sup_6_some_units_take_no_suppression: "no suppress darth +1 ~ never gains; no suppress at-rt +1 ~ never gains",
    end_2_and_tok_the_end_phase_tidies_up: r#"token at-rt +ion; token at-rt +aim; token luke +poison; token scout +standby; suppress scout +2; ? units/scout-troopers.1/tokens = {}
        next; ? units/at-rt.1/tokens = {}; ? units/scout-troopers.1/suppression = 1; ? units/luke-skywalker-hero-of-the-rebellion.1/wounds = 1"#,
    end_4_a_trooper_is_promoted: "defeat luke; no command red push ~ no commander; next; ? prompt/kind = promotion; no answer at-rt ~ trooper; answer rebel-commandos
        ? units/rebel-commandos.1/rank = commander; ? round = 2; command red push",
    wnd_3_wounds_go_by_miniature: "wound 74 4; ? units/74-z-speeder-bikes.1/minis = 1; ? units/74-z-speeder-bikes.1/wounds = 1; ? prompt/kind = command-cards; wound 74 2; ? units/74-z-speeder-bikes.1 = null",
    veh_1_resilience_is_rolled_for_once: "wound at-rt 4; ? prompt/kind = vehicle-damage; rolled blank; ? units/at-rt.1/vehicle_damage = disabled; heal at-rt 4; wound at-rt 4
        ? prompt/kind = command-cards; ? units/at-rt.1/vehicle_damage = disabled",
    atk_11_cover_dodge_and_nimble: "suppress rebel-troopers.1 +1; token rebel-troopers.1 +dodge; attack stormtroopers.1 rebel-troopers.1 cover 1; rolled hit=2 surge=1 crit=1
        rolled surge=1; done; log 3 hits + 1 crit, after cover 2, dodge 1: 1 to defend; ? units/rebel-troopers.1/minis = 4; ? units/rebel-troopers.1/suppression = 2
        ? units/rebel-troopers.1/tokens/dodge = 1",
    atk_12_impact_armor_and_pierce: r#"attack stormtroopers.1 at-rt white +1 keyword "Impact 2" keyword "Pierce 1"; rolled hit=4 crit=1; no rolled block=4 ~ from 3 dice; rolled block=2; done
        ? units/at-rt.1/wounds = 2; undo; ? units/at-rt.1/wounds = 0; ? prompt/kind = command-cards"#,
    an_app_rolled_attack_spends_aims_and_can_be_abandoned: "token stormtroopers.1 +aim; attack stormtroopers.1 luke; roll; abandon; ? units/stormtroopers.1/tokens/aim = 1
        attack stormtroopers.1 luke; rolled hit=1; roll; done; ? units/stormtroopers.1/tokens = {}",
    sab_2_and_3_the_trooper_action: "no vaporator 1 +1 by at-rt ~ Only troopers; no vaporator 1 +1 by laser ~ Emplacement; activate scout; vaporator 1 +1 by scout
        no vaporator 2 +1 by scout ~ in this activation; vaporator 1 +1; no vaporator 1 +1 ~ from 0 to 4; ? victory_if_over/blue = 2; ? victory/blue = 0",
    sab_7_points_defeated_break_a_tie: "vaporator 1 +1; vaporator 1 +1; vaporator 2 +1; vaporator 2 +1; vaporator 3 -1; vaporator 3 -1; vaporator 4 -1; vaporator 4 -1
        set points at-rt 180; set points scout 215; defeat at-rt,scout; set round 6; next; ? victory/red = 4; ? winner = red",
    win_4_a_side_with_no_units_loses: "victory blue +5; defeat darth,stormtroopers.1,stormtroopers.2,scout,74; ? winner = red",
    mine_10_two_detonations: "no mine 1 74 ~ repulsor; mine 1 stormtroopers.1 rolled surge; answer stormtroopers.1; rolled hit=1 surge=1; rolled block=1; done
        answer stormtroopers.1; rolled hit=1; rolled block=1; done; ? units/stormtroopers.1/minis = 3; ? units/stormtroopers.1/suppression = 2
        no mine 1 scout ~ is gone; undo; ? mines/1/detonations = 0; ? units/stormtroopers.1/minis = 4",
    mine_11_impact_gets_through_armor_and_repulsors_are_hit: "mine 2 at-rt rolled block; answer at-rt,74; rolled hit=2; rolled; done; ? units/at-rt.1/wounds = 1
        rolled hit=1; rolled; done; ? units/74-z-speeder-bikes.1/wounds = 1",
    upgrades_are_asked_about_and_units_can_be_entered: r#"upgrade stormtroopers.1 DLT-19; answer points 20 minis 1 weapon 2 0 0 Impact 1; ? units/stormtroopers.1/minis = 5
        attack stormtroopers.1 at-rt; rolled hit=6; rolled; done; ? units/at-rt.1/wounds = 1; add custom red "Ewok Mob" corps trooper 6 1; set courage ewok 1
        weapon ewok Spear 0 1 0 melee; attack ewok scout; rolled hit=1; rolled; done; ? units/scout-troopers.1/suppression = 0"#,
}

#[test]
fn act_2_and_3_tokens_are_drawn_from_the_pool() {
    let mut table = Table::new(SUPPLIES);
    table.play(r#"command blue assault; command red standing-orders; order darth,scout,74; defeat stormtroopers.2; ? pool/blue = ["corps","corps"]; no activate luke ~ blue's"#);
    table.play("draw; no activate darth ~ corps unit; activate stormtroopers.1; activate luke; draw; log which no unit can take; no draw ~ pool is empty; activate darth");
}

#[test]
fn set_4_and_5_four_turns_define_the_battlefield() {
    let mut table = Table::new(DEALT);
    let before = table.at("battle_cards");
    table.play("no red> answer objective ~ Only the blue; answer objective; answer objective; no answer objective ~ last card; done; answer condition");
    let after = table.at("battle_cards");
    assert!(before[0] != after[0] && before[1] == after[1] && before[2] != after[2], "{before} {after}");
}

#[test]
fn adv_3_scout_applies_only_while_deploying() {
    let mut table = Table::new(&format!("{DEALT} --deployment advanced-positions"));
    table.play("? units/stormtroopers.1/scout = 1; ? units/rebel-commandos.1/scout = 3; ? units/scout-troopers.1/scout = 3; ? units/at-rt.1/scout = 0");
    let cannon = |table: &Table| {
        table.at("units").as_object().unwrap().iter().find(|(name, _)| name.contains("laser")).unwrap().1["stationary"].clone()
    };
    assert_eq!(cannon(&table), false);
    assert_eq!(cannon(table.play("next; ? units/stormtroopers.1/scout = 0")), true);
}

#[test]
fn sab_4_to_8_all_625_states_score_as_the_card_says() {
    let mut start = Table::new(SUPPLIES);
    start.play("set round 6");
    for state in 0..625 {
        let (mut table, wounds) = (start.clone(), [1, 5, 25, 125].map(|place| state / place % 5));
        for (wounds, number) in wounds.into_iter().zip(1..) {
            table.play(&format!("force vaporator {number} {:+}", wounds - 2));
        }
        let blue: i32 = wounds.iter().filter(|wounds| **wounds > 2).map(|wounds| wounds - 2).sum();
        let red: i32 = wounds.iter().filter(|wounds| **wounds < 2).map(|wounds| 2 - wounds).sum();
        let json = table.play("next").view(Viewer::PUBLIC).json();
        assert_eq!((&json["victory"]["blue"], &json["victory"]["red"]), (&blue.into(), &red.into()));
        assert_eq!(json["winner"], if red > blue { "red" } else { "blue" });
    }
}

#[test]
fn the_core_cards_score_and_make_a_legal_deck() {
    assert_eq!(LIBRARY.battle_cards().len(), 15);
    let mut table =
        Table::new(&format!("{DEALT} --objective intercept --deployment disarray --condition hostile"));
    table.play("suppress scout,luke +1; next; answer scout; ? units/scout-troopers.1/suppression = 1; rest scout; next; no answer 2 2 ~ only 3; answer 2 1; set round 6; next; answer 0 3");
    table.play("? victory/blue = 2; ? victory/red = 7");
}

#[test]
fn the_legion_screens() {
    let mut screen =
        Screen::game(&format!("{DEALT} --objective sabotage --deployment advanced-positions"), "note ready");
    screen.snapshot("legion-veto");
    let mut screen = Screen::game(SUPPLIES, "command blue push;command red ambush;order luke;done");
    screen
        .press("db1sb2tgao1+")
        .snapshot("legion")
        .press("abg")
        .shows("Chance to defeat")
        .snapshot("legion-attack")
        .press("21000<enter>");
    assert_eq!(screen.at("vaporators/1"), 3);
    screen.press("m").snapshot("legion-rules");
}

#[test]
fn r_rolls_a_rally_as_it_does_an_attack() {
    let mut screen = Screen::game(SUPPLIES, "suppress rebel-troopers.1 +1;activate rebel-troopers.1");
    assert_eq!(screen.at("prompt/kind"), "rally");
    screen.press("r");
    assert_ne!(screen.at("prompt/kind"), "rally");
}
