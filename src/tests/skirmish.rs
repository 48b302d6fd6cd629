//! Skirmish rounds, victory points, missions, Command cards and the clock.

use super::harness::{Table, cases};
use super::properties::seeded;
use super::screens::Screen;
use rand::RngExt;

const ARMIES: &str = "--army tests/armies/troopers.txt --army tests/armies/pirates.txt";
pub const BALANCE: &str = "skirmish balance-of-the-force --army tests/armies/troopers.txt --army tests/armies/pirates.txt --initiative p1";

fn game(mission_and_flags: &str) -> Table {
    Table::new(&format!("skirmish {mission_and_flags} {ARMIES}"))
}

cases! { game("--initiative p1");
    skm_7_to_9_a_round: "no activate hondo ~ p1 side; no pass ~ has 5 to 4; activate kayn; done; no pass ~ has 4 to 4; activate hondo; activate officer; activate nexu
        exhaust hired-gun; activate stormtrooper.1; pass; ? turn = p1; next; ? prompt = null; ? round = 2; ? initiative = p2; ? turn = p2
        ? groups/kayn-somos.1/ready = true; log draws 1 Command card; log Rule by Fear",
    skm_10_campaign_rules_are_off: "no rest kayn ~ no command; no threat +1 ~ no command; activate kayn; no action kayn strain-move ~ Only campaign",
    vp_1_and_2_kills_score_with_attachments: "defeat stormtrooper.1a; ? vp/p2 = 2; defeat nexu; ? vp/p1 = 5; ? players/p1/kills = 5; undo; ? vp/p1 = 0",
    vp_3_spending_and_paying: "vp p1 +3; no spend p1 4 ~ has 3; spend p1 1; no pay p1 p2 3 ~ has 2; pay p1 p2 3 forced; ? vp/p1 = 0; ? vp/p2 = 2; vp p2 -9; ? vp/p2 = 0",
    provisional_vps_count_but_cannot_be_spent: "vp p1 +30; provisional p1 6; ? vp/p1 = 36; no spend p1 31 ~ has 30; provisional p1 0; ? vp/p1 = 30; provisional p1 10; ? winner = p1",
    vp_4_a_side_with_no_figures_loses: "vp p2 +39; defeat hondo,ig-88,hired-gun.1a,hired-gun.1b,nexu; ? winner = p1",
    vp_5_kills_break_a_tie: "defeat officer; vp p1 +2; time; next; ? winner = p2; log VPs from kills",
    vp_5_then_damage: "damage kayn 1; damage hondo 2; time; next; ? winner = p1; log damage taken 1 to 2",
    vp_5_then_a_blue_die: "time; next; ? phase = over; log Accuracy on a blue die",
    str_5_strain_is_damage_or_cards: "strain kayn 3; ? prompt/kind = strain; no p2> answer 1 ~ Only the p1; no answer 4 ~ At most 3; answer 2; ? figures/kayn-somos.1/damage = 1
        strain kayn 2; done; ? figures/kayn-somos.1/damage = 3",
    squad_swarm: "activate stormtrooper.1; no play p1 squad-swarm officer ~ named like; play p1 squad-swarm stormtrooper-elite; ? active = stormtrooper-elite.1",
    rally_the_troops: "exhaust stormtrooper.1,officer,hondo; activate kayn; no play p1 rally-the-troops officer ~ friendly Trooper; play p1 rally-the-troops stormtrooper.1
        ? groups/stormtrooper.1/ready = true; no play p2 rally-the-troops nexu ~ no figure that can",
    rank_and_file: "activate officer; no play p1 rank-and-file ~ starts to activate; force activate stormtrooper.1; play p1 rank-and-file; log 1 movement point",
    hondo_negotiates: "vp p1 +1; attack hondo kayn; ? prompt/seat = p1; declare pay; rolled damage=1 accuracy=1; done; ? vp/p2 = 1; ? figures/kayn-somos.1/damage = 1
        attack hondo kayn suffer; rolled damage=1 accuracy=1; done; ? figures/kayn-somos.1/damage = 4",
    an_abandoned_attack_gives_the_deal_back: "vp p2 +3; attack kayn hondo; rolled damage=6 accuracy=5; play p2 lets-make-a-deal 2; abandon
        ? vp/p2 = 3; ? players/p2/discards = []; log Deal back",
    a_loss_leaves_provisional_vps: "provisional p2 3; vp p2 -2; log = 3, as only provisional VPs are left",
    hondo_seizes_and_deals: r#"seize hondo; ? vp/p2 = 2; ? vp/p1 = 0; no seize hondo ~ once a game; attack kayn hondo; rolled damage=3 accuracy=1
        no play p2 lets-make-a-deal 3 ~ has 2; play p2 lets-make-a-deal 2; done; ? figures/hondo-ohnaka-skirmish.1/damage = 1; ? vp/p1 = 2
        ? figures/hondo-ohnaka-skirmish.1/conditions = ["focused"]"#,
    a_seat_cannot_declare_itself_the_winner: "p1> end p1; ? winner = null; p2> done; ? winner = p1",
}

cases! { Table::new(BALANCE);
    the_round_advances_after_scoring: "next; ? round = 1; no answer 2 2 ~ only 3; answer 2 1; ? vp/p1 = 4; ? vp/p2 = 2; ? round = 2",
    both_sides_score_before_anyone_wins: "vp p1 +38; vp p2 +39; next; answer 1 1; ? winner = p2",
    balance_trades_tokens_for_boons: "boon kayn pierce; boon kayn move; no boon kayn move ~ no mission token; ? players/p2/mission_tokens = 4
        attack kayn ig-88; rolled damage=2 accuracy=1 block=1; done; attack kayn ig-88; rolled damage=2 accuracy=1 block=2; done; ? figures/ig-88.1/damage = 2",
}

cases! { game("chosen-of-the-force");
    veterans_are_secret_act_twice_and_pay_double: "? prompt/seat = p2; no p1> answer p1 ~ Only the p2; answer p1; no answer nexu ~ its own; answer stormtrooper.1
        ? groups/stormtrooper.1/activations = 1; answer hondo; ? groups/stormtrooper.1/activations = 2; defeat stormtrooper.1a,stormtrooper.1b; ? vp/p2 = 4
        defeat stormtrooper.1c; ? vp/p2 = 12",
}

cases! { game("fluctuations --initiative p2");
    fluctuations_score_and_remind: "next; answer 5 3; ? vp/p1 = 5; log blue gives evade; ? round = 2",
}

cases! { game("get-to-the-ship --initiative p2");
    an_outline_asks_and_can_be_corrected: "log the card decides; next; set rate 1 6; answer 1 0; answer 0 2; ? vp/p1 = 6; ? vp/p2 = 4; award p2 2; ? vp/p2 = 6",
}

#[test]
fn held_decks_are_drawn_in_secret() {
    let mut table = game("--initiative p1 --decks");
    table.play("? players/p1/hand_size = 5; ? prompt/kind = discard; done; ? players/p1/hand_size = 4; ? players/p2/hand_size = 3");
    let hand = table.at("players/p2/hand");
    for card in hand
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|card| card.as_str())
        .filter(|card| !table.at("players/p1").to_string().contains(card))
    {
        table
            .clone()
            .play(&format!("secret p1 {card}; secret watch {card}; no p1> discard p2 {card} ~ Only the p2"));
    }
    table.play("no play p2 take-initiative ~ not in the hand; strain hondo 1; answer 1; next; answer 1 5; ? players/p1/hand_size = 6; ? players/p2/hand_size = 4");
    table.play("strain hondo 1; ? prompt = null; ? figures/hondo-ohnaka-skirmish.1/damage = 1");
}

#[test]
fn payments_conserve_vps_and_no_total_goes_below_zero() {
    let (mut table, mut dice) = (game("--initiative p1"), seeded(4));
    let totals = |table: &Table| ["vp/p1", "vp/p2"].map(|path| table.at(path).as_i64().unwrap());
    table.play("set goal 9999; defeat officer,nexu");
    for _ in 0..300 {
        let ((from, to), amount) =
            (if dice.random() { ("p1", "p2") } else { ("p2", "p1") }, dice.random_range(0..9));
        let before = totals(&table);
        let lines = [
            format!("pay {from} {to} {amount}"),
            format!("pay {from} {to} {amount} forced"),
            format!("force pay {from} {to} {amount}"),
            format!("force spend {from} {amount}"),
            format!("vp {from} -{amount}"),
            format!("vp {from} +{}", amount * 2),
        ];
        let line = &lines[dice.random_range(0..lines.len())];
        let _ = table.run(line);
        let after = totals(&table);
        assert!(
            after[0] >= 0
                && after[1] >= 0
                && (!line.contains("pay") || after[0] + after[1] == before[0] + before[1]),
            "{line}"
        );
    }
}

#[test]
fn vps_take_three_keys_and_the_clock_ignores_undo() {
    let mut screen = Screen::game(BALANCE, "defeat nexu;activate kayn");
    screen.press("+25-22").snapshot("skirmish").press("n").snapshot("skirmish-scoring").press("21");
    assert_eq!(screen.at("vp"), serde_json::json!({ "p1": 9, "p2": 5 }));
    screen
        .press("Z")
        .shows(" left")
        .press("u")
        .shows(" left")
        .shows("Round-end scoring")
        .press("Z")
        .shows(" paused");
    screen.press("Z+1040<enter><enter>").shows("P1 wins").shows(" paused");
}

#[test]
fn a_clock_that_has_run_out_makes_the_round_the_last() {
    use crate::session::{Clock, Moment, Submission};
    let mut table = game("--initiative p1");
    table.play("vp p2 +1");
    let running = Some(Clock { limit: 1000, used: [(crate::base::Seat::P1, 1000)].into() });
    let (entry, _) = table
        .history
        .plan(
            Submission { line: "next", ..Submission::default() },
            Moment { running, ..Moment::default() },
            &table.library,
        )
        .unwrap();
    table.history.apply(entry);
    table.play("? winner = p2; log Time is up");
}
