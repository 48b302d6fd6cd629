//! What the screens show, and what their keys do.

use super::harness::{FOUR, SETUPS, Screen, keys, seeded};
use crate::home::Home;
use crate::ui::{Event, Key};
use rand::RngExt;
use rand::seq::IndexedRandom;

#[test]
fn a_mission_from_the_start_screen_to_its_rewards() {
    let mut screen = Screen::start();
    screen
        .snapshot("start")
        .press("new mis<enter>strength")
        .snapshot("setup-mission")
        .press("<enter>gaar<enter>tress<enter>jyn<enter>")
        .snapshot("setup-heroes");
    screen
        .press("fenn<enter>3<enter>")
        .hides("Probe")
        .press("<enter>probe<enter>royal g<enter>")
        .snapshot("setup-open-groups");
    screen
        .press("<tab>sabine<enter>lothal<enter>")
        .snapshot("briefing")
        .press("<enter>1")
        .hides("Royal Guard")
        .snapshot("secret-warning");
    screen
        .press("<enter>")
        .shows("Royal Guard")
        .press("1")
        .hides("Royal Guard")
        .press("<enter><enter>da5sb2cbftfbygIf1Mgtwo dots<enter>ee");
    screen
        .snapshot("dashboard")
        .press("m")
        .snapshot("rules")
        .press("<esc>i")
        .snapshot("card")
        .press("<esc>?")
        .snapshot("help");
    screen
        .press("<esc>V")
        .snapshot("secrets")
        .press("Vo1")
        .hides("Target Acquired")
        .snapshot("go-ahead")
        .press("<enter>")
        .snapshot("event");
    screen
        .press("<enter><enter>:end rebel<enter><enter><enter>")
        .snapshot("rewards")
        .press("Q")
        .shows("Resume Strength of Command");
    screen.press("<enter>").shows("The Rebels win.");
}

#[test]
fn an_attack_with_real_dice_takes_eight_keys() {
    let mut screen = Screen::game(FOUR, "done;token stormtrooper.1a +damage");
    screen
        .press("afc")
        .snapshot("attack-range")
        .press("3")
        .shows("Chance to defeat")
        .snapshot("attack-dice")
        .press("42")
        .press("1")
        .snapshot("attack-result");
    assert_eq!(screen.press("<enter>").at("figures/fenn-signis/damage"), 2);
    let mean =
        |screen: &Screen| screen.text(80, 24).split_once("Mean ").unwrap().1[..4].parse::<f64>().unwrap();
    let (plain, with_token) = (mean(screen.press("afb2")), mean(screen.press("pd")));
    assert!(with_token > plain + 0.5);
    screen.press("=310010").shows("Miss: Accuracy 0").press("<esc>");
    assert_eq!(screen.at("figures/stormtrooper.1a/power_tokens"), serde_json::json!(["damage"]));
    screen.press("Tas31terminal<enter>").snapshot("test").press("2").shows("Terminal: 2 banked");
    screen.press("BaArmor<enter>h2b1<enter>").shows("has Armor: +2 Health, +1 block");
}

#[test]
fn forty_figures_are_all_in_sight() {
    let mut screen = Screen::game(
        FOUR,
        &format!("done;{}add card royal-guard imperial;", "add card stormtrooper imperial;".repeat(10)),
    );
    screen.press("dN2cNs").snapshot("forty").hides("more ↑↓");
    assert_eq!(screen.at("figures").as_object().unwrap().len(), 40);
    assert_eq!(screen.at("figures/royal-guard.1b/damage"), 2);
    assert!(!screen.text(80, 24).contains("more ↑↓"));
    screen.snapshot_at("compact", [(50, 16), (30, 8)]);
}

#[test]
fn marked_figures_change_together_and_undo_together() {
    let mut screen = Screen::game(FOUR, "done");
    screen.press(" j d2");
    let damage = |screen: &Screen| {
        ["gaarkhan", "jyn-odan", "fenn-signis"].map(|hero| screen.at(&format!("figures/{hero}/damage")))
    };
    assert_eq!(damage(&screen), [2, 0, 2]);
    assert_eq!(
        damage(screen.press("*bc<enter>d011<enter>u").shows("Undone: Jyn Odan suffers 11")),
        [2, 0, 2]
    );
}

#[test]
fn a_refusal_is_forced_with_one_key() {
    let mut screen = Screen::game(FOUR, "done");
    screen.press("A4").press("3<enter>101").shows("Door is added").press("p<enter>3").shows("Still secret");
    screen.press("ve").shows("Press ! to do it").press("!");
    assert_eq!(screen.at("active"), "imperial-officer.1");
}

#[test]
fn the_command_line_completes_recalls_and_takes_labels() {
    let mut screen = Screen::game(FOUR, "done");
    screen
        .press(":dam<tab>jy<tab>2<enter>:<up><enter>:damage b,c 1<enter>:note \"b\" c<enter>")
        .shows("Note: \"b\" c");
    assert_eq!(screen.at("figures/jyn-odan/damage"), 5);
    screen.press(":deploy <tab>").hides("royal").press("<esc>:event <tab>").hides("last-stand");
}

#[test]
fn the_log_scrolls_and_searches() {
    let mut screen = Screen::game(FOUR, &format!("done;note needle;{}", "threat +0;".repeat(30)));
    screen
        .press("/NEED<enter>")
        .shows("Note: needle")
        .hides("Threat 6 +0")
        .press("<esc>lg")
        .shows("Mission Briefing")
        .press("G")
        .hides("newer");
}

#[test]
fn pasted_text_is_never_keys() {
    let mut screen = Screen::game(FOUR, "done");
    for before in ["", "d", "a"] {
        assert!(screen.press(before).app.handle(&Event::Paste("da3\nq".into())).is_continue());
    }
    assert_eq!(screen.at("figures/gaarkhan/damage"), 0);
}

#[test]
fn a_reminder_is_shown_and_remembered() {
    let mut screen = Screen::game(FOUR, "done");
    screen.press(":remind charge run, then swing<enter>i").shows("Charge run, then swing");
    assert_eq!(Home::at(screen.home.path()).library().remembered["reminder:charge"], "run, then swing");
}

#[test]
fn no_keys_and_no_window_size_cause_a_panic() {
    let named = keys("<enter><enter><enter><esc><tab><up><down><backspace><pageup><end>星🙂123123abcde");
    let solo = [super::rival::AFTERMATH, super::rival::SPARRING];
    for (seed, setup) in SETUPS.iter().map(Some).chain([None]).chain(solo.iter().map(Some)).enumerate() {
        let (mut screen, mut dice) =
            (setup.map_or_else(Screen::start, |setup| Screen::game(setup, "")), seeded(seed as u64));
        for _ in 0..500 {
            let key = if dice.random() {
                *named.choose(&mut dice).unwrap()
            } else {
                Key::Char(dice.random_range(' '..='~'))
            };
            // These leave the game, or open a port.
            if !matches!(key, Key::Char('Q' | 'H')) {
                let _ = screen.app.handle(&Event::Key(key));
            }
            if dice.random_bool(0.1) && !screen.text(80, 24).contains("Keys") {
                let _ = screen.app.handle(&Event::Click {
                    column: dice.random_range(0..80),
                    row: dice.random_range(0..23),
                });
            }
            let (width, height) = (dice.random_range(0..170), dice.random_range(0..40));
            assert!(screen.text(width, height).lines().count() <= height.into());
        }
    }
}

#[test]
fn the_practice_game_is_finished_by_doing_what_it_says() {
    let mut screen = Screen::start();
    screen
        .press("practice<enter>")
        .snapshot("practice")
        .press("sb1")
        .shows("Practice 1/25")
        .press("da3usb5ccftebvcwmae2")
        .shows(",2 Trench Fighter")
        .press(",2+d1")
        .shows("Practice 12/25")
        .press("3331<enter>F")
        .shows("2 Trench Fighter (exhausted)")
        .press("2r<enter>zbCa,1oE<enter>1")
        .shows("A siren sounds")
        .press("<enter>n<enter>Rblast")
        .snapshot("reminders")
        .press("<esc>[<left><tab><esc>?<esc>")
        .shows("Practice 25/25")
        .press("Q")
        .hides("Resume");
}
