//! Entries in fewer keys or by mouse, the released keys for them, and what a slip costs.

use crate::base::Seat;
use crate::tests::harness::*;
use serde_json::{Value, json};

fn after(setup: &str, commands: &str, keys: &str) -> Value {
    Screen::game(setup, commands).press(keys).at("log")
}

#[test]
fn the_short_keys_and_the_released_ones_do_the_same() {
    for (setup, commands, short, released, logged) in [
        (FOUR, CROWD, "al23331<enter>", "acl23331<enter>", "Fenn Signis attacks Royal Guard 1a"),
        (FOUR, CROWD, "al2pb3331<enter>", "acl2pdbb3331<enter>", "spends a power token: block"),
        (FOUR, CROWD, "alB2r<enter>", "aclbb2r<enter>", "spends a power token: block"),
        (FOUR, CROWD, "al23331<enter>", "acl2pnbn3331<enter>", "Hit"),
        (FOUR, CROWD, "wm", "wcm", "Fenn Signis moves"),
        (FOUR, CROWD, "wm", "w<down><down><enter>m", "Fenn Signis moves"),
        (FOUR, CROWD, "F2e", "Fc2e", "Trench Fighter is exhausted"),
        (FOUR, CROWD, "TS12", "Tcs12", "Fenn Signis passes the Strength test"),
        (FOUR, CROWD, "al<esc>z<enter>", "acl<esc>zc", "Fenn Signis rests"),
        (FOUR, "done;exhaust jyn", "vgac3331<enter>", "vgagc3331<enter>", "Stormtrooper 1b attacks Fenn"),
    ] {
        let log = after(setup, commands, short);
        assert!(log.to_string().contains(logged), "{short}: {log}");
        assert_eq!(log, after(setup, commands, released), "{short} and {released}");
    }
}

#[test]
fn any_figure_still_attacks_any_foe_by_both_labels_while_another_acts() {
    let mut screen = Screen::game(BALANCE, "activate kayn");
    let (first, second) = ('a'..='k', 'l'..='o');
    let pairs = first.flat_map(|own| second.clone().flat_map(move |foe| [(own, foe), (foe, own)]));
    let mut table = Table::new(BALANCE);
    let rows = table.play("activate kayn").view(crate::base::Viewer::PUBLIC).game_view().rows;
    let title = |label: char| rows.iter().find(|row| row.label == Some(label)).unwrap().full_title();
    for (attacker, target) in pairs {
        let log = screen.press(&format!("a{attacker}{target}")).at("log");
        let lines = log.as_array().unwrap();
        assert_eq!(lines.last().unwrap(), &format!("{} attacks {}.", title(attacker), title(target)));
        assert_eq!(lines.len(), table.at("log").as_array().unwrap().len() + 1);
        screen.press("u");
    }
}

#[test]
fn a_lone_door_is_not_asked_for() {
    let mut screen = Screen::start();
    screen.press("practice<enter>o").shows("Bunker: open").press("1").hides("does nothing");
}

#[test]
fn a_seat_is_not_asked_which_side_it_plays() {
    let play = |keys: &str| {
        let mut screen = Screen::game_with(&format!("{BALANCE} --decks"), "deployed", THEME, Some(Seat::P2));
        screen.press(&keys[..1]).hides("which side").press(&keys[1..]).at("players/p2")
    };
    assert_eq!((play("Db"), play("Cb")), (play("D22"), play("C22")));
    assert_eq!((&play("Db")["hand_size"], &play("Cb")["hand_size"]), (&json!(2), &json!(5)));
}

#[test]
fn the_mouse_picks_figures_faces_and_offers() {
    let mut screen = Screen::game(FOUR, CROWD);
    screen.click("Tress").shows("›d").click("a attack").click("l 4/8").click("2 3 4").click("Trench Fighter");
    screen.click("acc 5").click("acc 2").click("acc 3").click("⊘").click("apply");
    assert_eq!(screen.at("log"), after(FOUR, CROWD, "al2,26466<enter>"));
    assert_eq!(screen.at("figures/fenn-signis/cards/trench-fighter"), "exhausted");
    screen.click("? help").click("Damage").click("Jyn").press("2");
    assert_eq!(screen.at("figures/jyn-odan/damage"), 2);
}

#[test]
fn esc_on_entered_dice_is_undone_and_a_scripts_abandon_is_as_it_was() {
    Screen::game(FOUR, "done")
        .press("afc3425<esc>")
        .shows("u brings it back")
        .press("u")
        .shows("Hit")
        .press("<enter>u")
        .shows("Undone: Stormtrooper 1a attacks");
    Screen::game(FOUR, "done").press("afc<esc>").hides("brings it back").press("u").hides("Ranged attack");
    round_one().play("attack jyn officer range 1; face 1; abandon; undo; ? prompt = null");
    Table::new(SUPPLIES).play("attack stormtroopers.1 rebel-troopers.1; rolled hit=2; screen> abandon; undo; rolled block=1; done; log 1 wound");
}

#[test]
fn enter_warns_before_it_passes_up_much() {
    let mut screen = Screen::game(LOTHAL, "note ready");
    screen
        .press("<enter>")
        .shows("Still unspent: 900 credits and 6 XP")
        .press("j<enter>")
        .shows("Still unspent");
    screen.press("<enter>").shows("Empire: Upgrade").press("<enter>").shows("Still unspent: 2 XP");
    screen.press("<enter>13<enter>").shows("no open groups, and may have 3");
    assert_eq!(screen.at("phase"), "mission");
    assert_ne!(screen.press("<enter>").at("phase"), "mission");
    Screen::game(LOTHAL, "set credits 50;set xp jyn 0").press("<enter>").shows("Empire: Upgrade");
}

#[test]
fn getting_ready_grants_and_no_stray_key_starts_the_mission() {
    let mut screen = Screen::game(LOTHAL, "done;done");
    screen.press("n").shows("n does nothing here").press("A6").shows("Sabine Wren").press("1");
    assert_eq!(
        (screen.at("campaign/allies").as_array().unwrap().len(), screen.at("phase")),
        (1, json!("mission"))
    );
    Table::new(LOTHAL)
        .play("done; done; grant ally ezra; ? phase = mission; damage jyn 1; ? figures/jyn-odan/damage = 1");
}

#[test]
fn a_stray_key_is_refused_aloud() {
    let mut screen = Screen::game(FOUR, "done");
    screen
        .press("afc33Cb")
        .shows("An attack is under way")
        .press("ca7")
        .shows("7 is no answer")
        .press("<esc>dax")
        .shows("x is no answer");
    assert_eq!(screen.at("crates"), 0);
}

#[test]
fn labels_rest_and_a_villain_returns_with_his_own() {
    let mut screen =
        Screen::game(FOUR, "done;add card kayn-somos imperial;defeat kayn;defeat stormtrooper.1a;next;done");
    screen.press(":add card probe-droid imperial<enter>:add card kayn-somos imperial<enter>");
    screen.shows("j ● Probe").shows("i ● Kayn Somos").press("df").shows("Nothing has the label f");
}

#[test]
fn objects_have_titles_of_their_own_and_are_set_together() {
    let added =
        ["Terminal", "Terminal", "\"Terminal 3\"", "Terminal"].map(|name| format!("add object {name} 4;"));
    let mut screen = Screen::game(FOUR, &format!("done;{}", added.concat()));
    screen.press(":set health i,j,k,l 7<enter>").shows("k   Terminal 3 7/7").shows("l   Terminal 4 7/7");
    screen.press(":mark i,j x<enter>").shows("one figure at a time");
}

#[test]
fn sums_in_the_log_add_up() {
    round_one().play(
        "rest jyn; log Jyn Odan has no strain to recover.
        damage officer 5; log suffers 5 damage: its last 3 of 3, with 2 to spare.
        strain jyn 1; damage jyn 5; rest jyn; log recovers 1 strain: 1 - 1 = 0 of 4",
    );
}

#[test]
fn going_back_in_setup_keeps_the_picks_and_their_secret() {
    let mut screen = Screen::start();
    screen
        .press("new mis<enter>strength<enter>gaar<enter>jyn<enter><tab>3<enter><enter>probe<enter><tab><esc>")
        .hides("Probe");
    screen
        .press("<enter>")
        .shows("Picked: Probe Droid")
        .press("<esc><esc>")
        .shows("Picked: Gaarkhan, Jyn Odan");
}

#[test]
fn a_due_offer_that_is_passed_over_is_named() {
    let mut screen = Screen::game(
        FOUR,
        "done;add card stormtrooper-elite imperial;activate fenn;defeat stormtrooper-elite.1a",
    );
    screen
        .shows("Last Stand! (Elite Stormtrooper 1a)")
        .press("<enter>")
        .shows("Passed over: Last Stand. u goes back");
    screen.press("u").shows("Last Stand!");
}
