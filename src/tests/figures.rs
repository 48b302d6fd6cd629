//! Damage, strain, conditions, tokens and hand-set values.

use super::harness::{cases, round_one};

cases! { round_one();
    dmg_1_damage_stops_at_health: "damage stormtrooper.1a 2; log 3 - 2 = 1 of 3; damage stormtrooper.1a 9
        ? figures/stormtrooper.1a = null; ? figures/stormtrooper.1b/damage = 0",
    dmg_1_falling_health_defeats: "damage imperial-officer 2; set health imperial-officer 2; ? figures/imperial-officer.1 = null",
    dmg_4_a_wound_ends_the_heros_activation: "activate gaarkhan; defeat gaarkhan; ? active = null
        ? groups/gaarkhan/ready = false; ? turn = imperial",
    str_2_strain_overflows_into_damage: "strain gaarkhan 3; strain gaarkhan 3; ? figures/gaarkhan/strain = 4; ? figures/gaarkhan/damage = 2",
    str_4_other_figures_take_strain_as_damage: "strain stormtrooper.1a 2; ? figures/stormtrooper.1a/damage = 2
        no recover stormtrooper.1a 1 ~ Only heroes",
    rec_1_recovery_stops_at_zero: "damage gaarkhan 2; heal gaarkhan 5; ? figures/gaarkhan/damage = 0",
    rec_2_surplus_recovery_heals: "damage gaarkhan 5; strain gaarkhan 1; rest gaarkhan; ? figures/gaarkhan/strain = 0
        ? figures/gaarkhan/damage = 2; recover gaarkhan 1; ? figures/gaarkhan/damage = 1; no rest imperial-officer ~ Only heroes",
    wnd_1_to_4_a_wound_flips_the_sheet: r#"strain gaarkhan 4; condition gaarkhan +stunned; token gaarkhan +block; damage gaarkhan 99
        ? figures/gaarkhan/state = wounded; ? figures/gaarkhan/damage = 0; ? figures/gaarkhan/strain = 3; ? figures/gaarkhan/speed = 3
        ? figures/gaarkhan/conditions = ["stunned"]; ? figures/gaarkhan/power_tokens = ["block"]
        heal gaarkhan 9; ? figures/gaarkhan/state = wounded"#,
    wnd_5_a_second_defeat_withdraws: "defeat jyn; defeat jyn; ? figures/jyn-odan/state = withdrawn; no damage jyn 1 ~ withdrawn
        no activate jyn ~ withdrawn; next; done; ? groups/jyn-odan/ready = false; defeat gaarkhan,fenn,tress; ? winner = imperial",
    con_6_conditions_do_not_stack: r#"condition jyn +bleeding; condition jyn +BLEED; condition jyn +hidden
        ? figures/jyn-odan/conditions = ["bleeding","hidden"]; condition jyn -bleeding; ? figures/jyn-odan/conditions = ["hidden"]"#,
    con_3_weakened_ends_with_the_activation: r#"condition jyn +weakened; activate jyn; ? figures/jyn-odan/conditions = ["weakened"]
        done; ? figures/jyn-odan/conditions = []"#,
    con_3_ending_the_round_does_the_upkeep_of_those_who_did_not_act: r#"activate jyn; done; condition jyn,fenn +weakened; next
        ? figures/fenn-signis/conditions = []; ? figures/jyn-odan/conditions = ["weakened"]"#,
    pwr_1_a_third_token_asks_which_goes: r#"token jyn +block; token jyn +surge; token jyn +evade; ? prompt/kind = discard-power-token
        no imperial> answer block ~ Only the rebel; no answer damage ~ has no damage token; answer block
        ? figures/jyn-odan/power_tokens = ["surge","evade"]; token jyn +damage; done; ? figures/jyn-odan/power_tokens = ["surge","evade"]"#,
    pwr_3_tokens_outlast_the_round: r#"token stormtrooper.1b +block; next; done; ? figures/stormtrooper.1b/power_tokens = ["block"]
        ? figures/stormtrooper.1a/power_tokens = []; token stormtrooper.1b -block; no token stormtrooper.1b -block ~ has no block"#,
    a_question_about_a_defeated_figure_is_withdrawn: "token officer +block; token officer +block; token officer +evade; defeat officer; ? prompt = null",
    sty_1_there_are_two_style_tokens: "no style -1 ~ cannot spend; style +2; no style +1 ~ only 2; style -1
        ? figures/tress-hacnua/style = 1; ? figures/jyn-odan/style = null",
    gen_5_figure_cost: "? figures/imperial-officer.1/figure_cost = 2; add card stormtrooper-elite imperial
        ? figures/stormtrooper-elite.1a/figure_cost = 3; add figure Captive rebel 6; ? figures/captive.1/figure_cost = 0",
    distributing_gives_out_at_most_the_total: r#"no distribute 3 damage jyn=2,fenn=2 ~ only 3; distribute 4 damage jyn=2,fenn=0 jyn
        ? figures/jyn-odan/damage = 3; ? figures/fenn-signis/damage = 0; distribute 2 block-token jyn,fenn
        ? figures/fenn-signis/power_tokens = ["block"]"#,
    a_batch_is_one_undo_step: "damage jyn,fenn,jyn 2; ? figures/jyn-odan/damage = 2; undo; ? figures/jyn-odan/damage = 0; ? figures/fenn-signis/damage = 0",
    a_refused_batch_changes_nobody: "no recover jyn,officer 1 ~ Only heroes; no damage jyn,nobody 1 ~ no figure; ? figures/jyn-odan/damage = 0",
    obj_5_objects_take_only_damage: r#"add object "Blast Door" 5 defense black; no strain blast-door 1 ~ no strain
        no condition blast-door +stunned ~ no conditions; damage blast-door 5; ? figures/blast-door.1 = null"#,
    hand_set_values_survive_a_wound: "set health jyn 12; set endurance jyn 6; defeat jyn; ? figures/jyn-odan/health = 12
        ? figures/jyn-odan/endurance = 5; set state jyn healthy; ? figures/jyn-odan/endurance = 6; no set strain jyn 7 ~ at most 6",
    stickers_and_marks: "sticker stormtrooper.1 red 2; mark stormtrooper.1b two dots; ? groups/stormtrooper.1/sticker = red 2
        ? figures/stormtrooper.1b/mark = two dots",
    names_take_the_lowest_free_number_and_letter: "add card stormtrooper imperial; defeat stormtrooper.1a,stormtrooper.1b,stormtrooper.1c
        add card stormtrooper imperial; ? figures/stormtrooper.1c/health = 3; ? figures/stormtrooper.2c/health = 3",
    bad_words_name_the_cause: "no damage jyn 99999999999999999999 ~ out of range; no damage jyn -1 ~ out of range; no damage jyn x ~ not a whole number
        no damage jyn ~ Write: damage FIGURES AMOUNT; no damage jyn 1 2 ~ one word too many; no dammage jyn 1 ~ Did you mean damage
        no d jyn 1 ~ could be; no damage stormtrooper 1 ~ could be; DAM JYN 1; ? figures/jyn-odan/damage = 1",
}

#[test]
fn labels_and_ids_are_not_reused_at_once() {
    let mut table = round_one();
    let last = |table: &super::harness::Table| {
        table.view(crate::base::Viewer::PUBLIC).game_view().rows.pop().unwrap()
    };
    let defeated = last(table.play("add card probe-droid imperial"));
    let undone = last(table.play("defeat probe-droid; add card nexu imperial"));
    assert_ne!(defeated.label, undone.label);
    table.play(&format!("undo; add card wampa imperial; no damage {} 1 ~ no longer on the table", undone.id));
}
