//! Setup, rounds, threat, allies, and Strength of Command.

use super::harness::{FOUR, Table, assert_setup_refused, cases, round_one};

fn with_heroes(heroes: &str) -> Table {
    let mut table = Table::new(&format!("mission strength-of-command --heroes {heroes} --threat-level 2"));
    table.play("done");
    table
}

cases! { round_one();
    last_stand_can_be_won_after_an_event_fired_by_hand: "open door; done; event strategic-withdrawal; open command-hub; defeat kayn; ? winner = rebel",
    rnd_2_sides_alternate_from_the_rebels: "no activate officer ~ rebel side; activate jyn; done; ? turn = imperial; no activate fenn ~ imperial side
        activate officer; no activate jyn ~ exhausted; activate fenn; ? groups/imperial-officer.1/ready = false; next; done; ? turn = rebel",
    rnd_3_a_side_with_nothing_ready_is_skipped: "exhaust imperial-officer,stormtrooper; activate jyn; done; ? turn = rebel; activate fenn
        activate tress; activate gaarkhan; done; ? phase = activation; done; ? phase = status",
    sta_1_to_5_the_status_phase_runs_in_order: "exhaust jyn; next; ? threat = 9; ? groups/jyn-odan/ready = true; ? prompt/kind = optional-deployment
        ? round = 1; no next ~ question is open; no activate jyn ~ Activation Phase; damage jyn 1; done; ? round = 2; log Threat 6 +3 (threat level) = 9",
    thr_1_threat_stays_on_the_dial: "threat +30; ? threat = 20; threat -25; ? threat = 0",
    thr_3_to_4_deploying: r#"no deploy probe-droid ~ only during; next; no deploy nexu ~ not in the Imperial hand; deploy royal; ? threat = 1
        ? groups/royal-guard.1/ready = true; ? figures/royal-guard.1b/damage = 0; no deploy probe-droid ~ only 1
        ? hand = ["probe-droid","trandoshan-hunter"]; force deploy probe-droid; ? threat = 0; log Forced past a rule"#,
    thr_5_to_6_reinforcing: "defeat stormtrooper.1b; exhaust stormtrooper; deployment; no reinforce officer ~ no reinforcement cost
        reinforce stormtrooper; ? threat = 4; ? figures/stormtrooper.1b/damage = 0; ? groups/stormtrooper.1/ready = false
        no reinforce stormtrooper ~ full strength; no reinforce jyn ~ Only Imperial",
    thr_9_to_10_only_ordinary_cards_return_to_hand: r#"defeat officer; open door; done; defeat kayn
        defeat stormtrooper-elite.1a,stormtrooper-elite.1b,stormtrooper-elite.1c
        ? hand = ["probe-droid","royal-guard","trandoshan-hunter","imperial-officer","stormtrooper-elite"]"#,
    thr_14_secrets: "secret rebel royal guard; secret watch e-web; secret rebel target acquired
        no rebel> deploy royal-guard ~ Only the imperial; no rebel> force event last ~ Only the imperial; no watch> note hi ~ read-only
        swap hand royal-guard hired-gun; secret rebel hired gun; undo; secret rebel hired gun",
    an_event_waits_for_the_imperial_go_ahead: "rebel> open door; ? prompt/kind = go-ahead; secret rebel target acquired; ? doors/door/opened = 0
        no rebel> done ~ waits for the imperial; imperial> answer no; ? prompt = null; rebel> force open door; imperial> done
        ? figures/kayn-somos.1/health = 15",
    so_does_an_ending: "rebel> end rebel; ? winner = null; rebel> undo; ? prompt = null; no rebel> concede imperial ~ Only the imperial
        concede rebel; ? winner = imperial",
    obj_1_doors: "no open door by officer ~ locked to imperial; no open command-hub ~ locked; door unlock door imperial; open door by officer
        done; defeat kayn; no open command-hub by officer ~ locked; open command-hub by jyn; no open command-hub ~ already open",
    obj_4_a_destroyed_door_counts_as_opened: "add object Door 4 door door; damage door 4; log Target Acquired",
    crt_1_crates_pay_at_the_end: "no crate officer ~ Only heroes; crate jyn; crate fenn; end imperial; ? rewards/credits = 500",
    the_rebels_win_when_kayn_falls_twice: r#"open door; ? threat = 9; done; open door; ? threat = 9; damage kayn 14; ? winner = null; damage kayn 1
        log Strategic Withdrawal; open command-hub; ? figures/kayn-somos.1/health = 12; ? figures/kayn-somos.1/damage = 3
        ? figures/e-web-engineer-elite.1/health = 6; ? reserved = []; damage kayn 9; ? winner = rebel
        ? rewards = {"credits":800,"hero_xp":1,"imperial_xp":1,"influence":1,"allies":[],"villains":[]}; no damage jyn 1 ~ over
        undo; ? phase = activation; redo; ? phase = over"#,
    the_empire_wins_when_round_six_ends: r#"set round 5; next; done; next; ? winner = null; done; ? winner = imperial; ? round = 6
        ? rewards/credits = 400; ? rewards/villains = ["kayn-somos"]"#,
    the_empire_wins_when_all_heroes_are_wounded: "defeat jyn,fenn,tress; ? winner = null; strain gaarkhan 99; ? winner = imperial",
    a_redeployed_e_web_has_its_printed_health: "event last-stand; defeat e-web-engineer.1; deployment; deploy e-web-engineer
        ? figures/e-web-engineer.1/health = 5; no event last-stand ~ already happened",
    any_group_can_be_swapped: "swap reserved stormtrooper-elite stormtrooper; swap map officer imperial-officer-elite; open door
        ? figures/stormtrooper.2a/health = 3; ? figures/stormtrooper-elite.1a = null; ? figures/imperial-officer-elite.1/health = 5",
    counters_and_limits_are_set_by_hand: "counter Alarms +2; counter alarms -1; ? counters/alarms = 1; set round-limit 1; next; done; ? winner = imperial",
    a_forced_next_closes_the_question: "next; force next; ? round = 2; ? threat = 9; ? prompt = null",
}

cases! { with_heroes("gaarkhan,jyn-odan");
    few_1_and_3_two_heroes: "? figures/gaarkhan/health = 24; exhaust imperial-officer,stormtrooper; activate jyn; no activate jyn ~ before all have
        activate gaarkhan; activate jyn; done; ? groups/jyn-odan/ready = false; ? groups/gaarkhan/ready = true
        defeat gaarkhan; ? figures/gaarkhan/health = 24",
}

cases! { with_heroes("gaarkhan,jyn-odan,fenn-signis");
    few_2_the_heroic_token_moves_on: "? figures/gaarkhan/health = 17; heroic fenn; ? groups/fenn-signis/activations = 2; ? groups/gaarkhan/activations = 1
        next; done; ? groups/fenn-signis/activations = 1; ? groups/gaarkhan/activations = 2; no heroic fenn ~ last round; heroic jyn",
    few_4_it_outlives_a_withdrawn_holder: "defeat gaarkhan; defeat gaarkhan; next; done; ? groups/jyn-odan/activations = 2; ? groups/gaarkhan/activations = 0",
}

cases! { Table::new(&format!("{FOUR} --ally sabine-wren"));
    aly_2_an_ally_gives_its_cost_in_threat: "? threat = 6; done; ? threat = 13; ? prompt/kind = optional-deployment; done
        no rest sabine ~ Only heroes; no crate sabine ~ Only heroes; defeat sabine; ? hand_size = 3",
}

cases! { Table::new("mission strength-of-command --heroes gaarkhan,jyn-odan --threat-level 0 --ally sabine-wren --ally-rule lothal");
    aly_3_the_lothal_rule_pays_over_time: "done; ? threat = 4; ? ally_strain = 3; done; next; log +2 (ally strain, 2 left) = 6; done; next; done
        next; done; next; ? threat = 10; ? ally_strain = 0",
    aly_3_a_defeated_ally_pays_no_more: "done; done; defeat sabine; ? ally_strain = 0; next; ? threat = 4",
}

#[test]
fn set_9_illegal_setups_are_refused() {
    for (flags, reason) in [
        ("--open nexu", "Creature"),
        ("--open rebel-trooper", "Imperial or Mercenary"),
        ("--open death-trooper-skirmish", "skirmish only"),
        ("--open kayn-somos", "unique"),
        ("--open stormtrooper-elite", "The box has 1"),
        ("--open probe-droid,probe-droid,royal-guard,hired-gun", "allows 3"),
        ("--ally darth-vader", "cannot be an ally"),
        ("--heroes gaarkhan", "named twice"),
        ("--heroes fenn,tress,diala", "2 to 4"),
    ] {
        assert_setup_refused(
            &format!("mission strength --heroes gaarkhan,jyn --threat-level 2 {flags}"),
            reason,
        );
    }
    Table::new("mission strength --heroes gaarkhan,jyn --threat-level 2 --open nexu --force")
        .play(r#"? hand = ["nexu"]; secret rebel nexu"#);
}
