//! Attacks, keywords, conditions, actions and attribute tests.

use super::harness::{FOUR, Table, cases, round_one};
use super::properties::seeded;
use super::screens::Screen;
use crate::base::{Actor, Id, Viewer};
use crate::engine::{Context, Occasion};

fn with_targets() -> Table {
    let mut table = round_one();
    table.play("add card darth-vader imperial; add card e-web-engineer-elite imperial");
    table
}

cases! { with_targets();
    key_4_added_cleaves_pick_their_own_victims: "style +2; attack tress officer; modify style 1 cleave 1; modify style 1 cleave 1; modify cleave 2; modify cleave -2
        rolled damage=1; done; answer stormtrooper.1a; answer stormtrooper.1b; ? figures/stormtrooper.1a/damage = 1; ? figures/stormtrooper.1b/damage = 1; ? prompt = null",
    a_named_surge_brings_its_reminder: "add card kayn-somos imperial; attack kayn jyn; rolled damage=1 surge=1 accuracy=3; surge 3; done; log beside him becomes Focused",
    the_defender_is_asked_for_the_defense_die: "attack gaarkhan darth; ? prompt/seat = rebel; face 1; face 1; ? prompt/seat = imperial",
    atk_1_declaring: "no attack jyn fenn ~ own side; no attack jyn jyn ~ cannot be the target; no attack officer jyn weapon dl-44 ~ what its card shows
        attack jyn vader weapon dl-44; no attack fenn vader ~ under way; no done ~ not in yet; no next ~ question is open",
    atk_2_faces_are_entered_die_by_die: "attack stormtrooper.1a fenn range 3; face 3; no face 7 ~ 1 to 6; face 6 1; no face 1 ~ Every die; done
        ? figures/fenn-signis/damage = 3; log 4 damage - 1 block = 3",
    atk_3_each_die_is_rerolled_once_attacker_first: "attack stormtrooper.1a fenn range 1; modify defense-rerolls 1; face 1 1 5; reroll 1; face 5
        no reroll 1 ~ at most once; no reroll 2 ~ no reroll left; modify rerolls 1; reroll 3; face 1; no reroll 2 ~ before the defender; done
        ? figures/fenn-signis/damage = 2",
    atk_4_evades_cancel_surges: "attack stormtrooper.1a fenn; rolled damage=2 surge=1 accuracy=1 evade=1; no surge 1 ~ 0 to spend; done; ? figures/fenn-signis/damage = 2",
    atk_5_each_ability_once_and_the_best_by_default: "attack stormtrooper.1a fenn; rolled damage=2 surge=3 accuracy=1; no surge 1 1 ~ at most once
        done; ? figures/fenn-signis/damage = 3; attack stormtrooper.1a jyn; rolled damage=2 surge=1 accuracy=1; surge 2; done; ? figures/jyn-odan/damage = 2",
    atk_6_accuracy_must_reach: "attack stormtrooper.1a fenn range 5; rolled damage=3 accuracy=4; done; log Accuracy 4 is short of range 5
        attack stormtrooper.1a fenn range 5; rolled damage=3 surge=1 accuracy=4; done; ? figures/fenn-signis/damage = 3",
    atk_7_blocks_never_heal: "damage fenn 1; attack e-web fenn; rolled damage=1 block=3; done; ? figures/fenn-signis/damage = 1; log Hit
        attack gaarkhan e-web; rolled damage=3 block=1; done; ? figures/e-web-engineer-elite.1/damage = 1",
    atk_9_and_11_a_hero_recovers_strain_even_on_a_miss: "strain gaarkhan 2; attack gaarkhan officer; rolled damage=3 surge=3 dodge=1; done
        ? figures/gaarkhan/strain = 1; ? figures/imperial-officer.1/damage = 0",
    atk_10_pierce_does_not_stop_a_dodge: "attack gaarkhan officer; modify pierce 3; rolled damage=2 dodge=1; done; log Miss: dodged",
    atk_12_adjacent_needs_accuracy_one: "attack jyn vader range 0; rolled damage=2; done; ? figures/darth-vader.1/damage = 0
        add object Core 9; attack jyn core range 0; rolled damage=2; done; ? figures/core.1/damage = 2",
    atk_14_a_negative_evade_is_no_surge: "condition fenn +weakened; attack stormtrooper.1a fenn; rolled damage=1 accuracy=1; done; ? figures/fenn-signis/damage = 1",
    atk_15_a_target_that_moves_away_is_missed: "attack gaarkhan vader; rolled damage=5; miss; done; ? figures/darth-vader.1/damage = 0; log out of sight",
    key_1_pierce_adds_up: "attack gaarkhan vader; modify pierce 1; modify pierce 2; rolled damage=2 block=2; done; ? figures/darth-vader.1/damage = 2",
    key_2_keywords_need_damage: "attack gaarkhan vader; modify blast 1 cleave 1 condition stunned condition focused; rolled damage=1 block=1; done
        ? prompt = null; ? figures/darth-vader.1/conditions = []; ? figures/gaarkhan/conditions = []",
    key_3_blast_hits_friends_and_undoes_with_the_attack: "attack gaarkhan vader; modify blast 2; rolled damage=1; done; ? prompt/kind = blast
        no answer vader ~ own target; answer jyn,officer; ? figures/jyn-odan/damage = 2; ? figures/imperial-officer.1/damage = 2
        undo; ? figures/jyn-odan/damage = 0; ? figures/darth-vader.1/damage = 0; ? prompt = null; redo; ? figures/jyn-odan/damage = 2",
    key_4_each_cleave_picks_one_hostile: "attack gaarkhan vader; modify cleave 2 ability 1 cleave 1; rolled damage=1 surge=1; surge 3; done; no answer jyn ~ hostile
        no answer officer,e-web ~ one figure; answer officer; answer e-web; ? figures/imperial-officer.1/damage = 2; ? figures/e-web-engineer-elite.1/damage = 1",
    key_5_reach: "no attack tress vader range 2 ~ only adjacent; modifier tress Pike reach; no attack tress vader range 3 ~ 2 spaces
        attack tress vader range 2; rolled damage=1; done; ? figures/darth-vader.1/damage = 1",
    key_6_recover_works_on_a_miss: "damage e-web 3; attack e-web jyn; rolled surge=1 dodge=1; done; ? figures/e-web-engineer-elite.1/damage = 1",
    key_7_conditions_find_their_figure: r#"attack officer jyn; modify condition weakened; rolled damage=20 surge=1 accuracy=1; done
        ? figures/jyn-odan/state = wounded; ? figures/jyn-odan/conditions = ["weakened"]; ? figures/imperial-officer.1/conditions = ["focused"]"#,
    pwr_2_one_token_each_before_the_roll: r#"token jyn +block; token jyn +damage; token vader +block; no attack jyn vader spend block ~ Attackers spend
        no attack jyn vader spend surge ~ has no surge; attack jyn vader spend damage; rolled damage=1 accuracy=1; no declare resist block ~ before the roll
        done; ? figures/darth-vader.1/damage = 2; ? figures/jyn-odan/power_tokens = ["block"]"#,
    con_1_and_8_bleeding_follows_actions: "condition gaarkhan +bleeding; attack gaarkhan vader; rolled; done; ? figures/gaarkhan/strain = 0; activate gaarkhan
        action gaarkhan strain-move; ? figures/gaarkhan/strain = 1; rest gaarkhan; ? figures/gaarkhan/strain = 1; action gaarkhan end-bleeding
        ? figures/gaarkhan/strain = 1; condition jyn +bleeding; force activate jyn; action jyn double-special; ? figures/jyn-odan/strain = 1",
    con_2_and_9_stunned: "condition jyn +stunned; no attack jyn vader ~ Stunned; activate jyn; no action jyn move ~ Stunned; action jyn interact
        action jyn end-stunned; attack fenn vader; condition fenn +stunned; rolled damage=1 accuracy=1; done; ? figures/darth-vader.1/damage = 1",
    con_3_weakened_costs_a_surge_and_an_evade: "condition stormtrooper.1a,fenn +weakened; attack stormtrooper.1a jyn; rolled damage=1 surge=1 accuracy=1; done
        ? figures/jyn-odan/damage = 1; attack stormtrooper.1b fenn; rolled damage=1 surge=1 accuracy=1 evade=1; done; ? figures/fenn-signis/damage = 2",
    con_4_and_7_focused_adds_a_die_and_can_be_regained: r#"condition officer +focused; attack officer fenn; face 1 2 3 6; surge 1; done
        ? figures/fenn-signis/damage = 3; ? figures/imperial-officer.1/conditions = ["focused"]"#,
    con_5_and_9_hidden: r#"condition stormtrooper.1a,fenn +hidden; attack stormtrooper.1b fenn range 2; rolled damage=1 accuracy=3; done; ? figures/fenn-signis/damage = 0
        attack vader fenn; rolled damage=1; done; ? figures/fenn-signis/damage = 1; ? figures/fenn-signis/conditions = ["hidden"]
        attack stormtrooper.1a jyn; rolled accuracy=1; done; ? figures/jyn-odan/damage = 1; ? figures/stormtrooper.1a/conditions = []"#,
    act_1_and_2_actions_are_counted: "activate jyn; attack jyn vader; rolled; done; attack jyn vader; rolled; done; no crate jyn ~ 2 of 2; attack jyn vader free; abandon
        activate stormtrooper; attack stormtrooper.1a jyn; rolled; done; no attack stormtrooper.1a jyn ~ Only heroes; action stormtrooper.1b move
        no action stormtrooper.1a move ~ finished; force activate e-web; attack e-web jyn; rolled; done; attack e-web jyn",
    str_1_and_3_strain_moves: "no action jyn strain-move ~ not activating; activate jyn; action jyn strain-move; action jyn strain-move; no action jyn strain-move ~ at most 2
        strain fenn 4; force activate fenn; no action fenn strain-move ~ past Endurance",
    tress_gains_and_spends_style: "attack tress vader; no modify style 1 damage 1 ~ 0 style; rolled damage=1; done; ? figures/tress-hacnua/style = 1; style +1
        attack tress vader; modify style 2 damage 2; rolled damage=1; done; ? figures/darth-vader.1/damage = 4; ? figures/tress-hacnua/style = 1
        defeat tress; attack tress vader; rolled; done; ? figures/tress-hacnua/style = 1",
    obj_3_objects_defend_as_the_mission_says: "add object Gate 4 defense black block 1; attack gaarkhan gate; modify condition stunned; face 5 3 1; done
        ? figures/gate.1/damage = 3; ? figures/gate.1/conditions = []",
    an_abandoned_attack_leaves_no_trace: r#"token jyn +damage; condition jyn +focused; attack jyn vader spend damage; roll; abandon
        ? figures/jyn-odan/power_tokens = ["damage"]; ? figures/jyn-odan/conditions = ["focused"]; ? figures/darth-vader.1/damage = 0"#,
    standing_modifiers_and_weapons: "modifier jyn Armor health 2 block 1; ? figures/jyn-odan/health = 12; attack vader jyn; rolled damage=2; done; ? figures/jyn-odan/damage = 1
        equip jyn dl-44; no equip jyn e-11 ~ at most 2; modifier jyn Sight weapon dl-44 damage 2; attack jyn vader; rolled accuracy=1; done
        attack jyn vader weapon vintage; rolled accuracy=1; done; ? figures/darth-vader.1/damage = 2; modifier jyn armor; ? figures/jyn-odan/health = 10",
    the_defenders_seat_has_its_say: "token jyn +block; modifier jyn Luck defense-rerolls 1; no imperial> attack officer jyn resist block ~ Only the rebel
        imperial> attack officer jyn; no imperial> roll ~ defender may spend; imperial> done; ? prompt/seat = rebel; no imperial> done ~ Only the rebel
        rebel> declare resist block; imperial> face 3 3 1; no imperial> reroll 3 ~ Only the rebel; imperial> done; ? prompt/seat = rebel
        rebel> reroll 3; rebel> face 2; rebel> done; no rebel> done ~ Only the imperial; imperial> done; ? figures/jyn-odan/damage = 2",
    tst_1_a_hero_rolls_the_current_side: "test gaarkhan insight; ? prompt/text = Roll: blue Needs 1 surge. Chance to pass: 33%; answer 1; log passes
        defeat gaarkhan; condition gaarkhan +focused; test gaarkhan insight; ? prompt/text = Roll: red green Needs 1 surge. Chance to pass: 58%; roll
        ? figures/gaarkhan/conditions = []",
    tst_2_and_3_successes_are_banked_on_objects: "test jyn tech need 3; answer 2; ? banked = {}; test jyn tech need 3 on terminal; rolled surge=2; ? banked/terminal = 2
        test fenn strength need 3 on Terminal; answer 1; log 1 surge + 2 banked = 3 of 3; ? banked = {}",
    tst_4_other_figures_do_not_roll: "test vader insight; log Darth Vader passes; test officer insight; log Imperial Officer 1 fails; ? prompt = null",
    tst_5_declining_fails: r#"condition jyn +focused; test jyn tech; done; log counts as failing; ? figures/jyn-odan/conditions = ["focused"]"#,
}

#[test]
fn dice_never_rewind_but_redo_repeats_them() {
    let mut table = with_targets();
    table.play("attack vader jyn; modify add red add blue add green add yellow");
    let first = table.play("roll").json();
    assert_eq!(table.play("undo; redo").json(), first);
    assert_ne!(table.play("undo; roll").json(), first);
}

#[test]
fn app_rolled_dice_are_fair() {
    let seed = rand::RngExt::random(&mut seeded(1));
    let library = super::harness::LIBRARY.clone();
    let mut pairs = [0.0_f64; 36];
    for entry in 0..36_000 {
        let (actor, last_id) = (Actor::default(), Id(0));
        let mut cx = Context::new(
            Occasion { library: &library, actor, forced: false, time_is_up: false, last_id, seed, entry },
            1,
        );
        pairs[crate::assault::field::throw(&mut cx) * 6 + crate::assault::field::throw(&mut cx)] += 1.0;
    }
    let chi_squared: f64 = pairs.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
    // The 0.1% and 99.9% points for 35 degrees of freedom.
    assert!((14.7..66.6).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn style_is_offered_only_where_it_buys_something() {
    let style_offered = |attack: &str| {
        let mut table = with_targets();
        table.play("style +1").play(attack);
        table.view(Viewer::PUBLIC).dialog().unwrap().offers.iter().any(|offer| offer.label == "style")
    };
    let attacks = [
        "attack tress officer",
        "attack tress officer weapon dl-44",
        "attack officer tress",
        "attack darth tress",
    ];
    assert_eq!(attacks.map(style_offered), [true, false, true, false]);
}

#[test]
fn one_enter_too_many_does_not_fail_a_test() {
    let mut screen = Screen::game(FOUR, "done;test jyn tech");
    screen
        .press("<enter>")
        .shows("Jyn Odan tests Tech: how many surges?")
        .press("1")
        .shows("passes the Tech test");
}
