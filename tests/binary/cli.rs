//! The command line, as scripts rely on it.

use crate::support::{MISSION, Outcome, PROGRAM, SAVE, Sandbox, assert_has, new_mission};
use serde_json::json;

fn renamed_mission(id: &str) -> String {
    MISSION.replace("strength-of-command", id)
}

fn ids(listing: &Outcome) -> Vec<&str> {
    listing.stdout.lines().filter_map(|line| line.split(' ').next()).collect()
}

#[test]
fn new_sets_up_a_mission_and_writes_only_its_save() {
    let sandbox = Sandbox::new();
    sandbox.run(&new_mission("strength-of-command", SAVE)).succeeds().has_no_warning();
    assert_eq!(sandbox.files("."), [SAVE]);
    let state = sandbox.state();
    assert_eq!(state["threat"], 6);
    assert_eq!(state["threat_level"], 3);
    assert_eq!(state["hand"], json!(["probe-droid"]));
    assert_eq!(state["prompt"]["kind"], "optional-deployment");
    assert_eq!(state["figures"]["stormtrooper.1c"]["health"], 3);
    assert_eq!(state["winner"], json!(null));
}

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write(SAVE, "shopping list");
    sandbox.run(&new_mission("strength-of-command", SAVE)).fails_with("already exists");
    assert_eq!(sandbox.read(SAVE), b"shopping list");
    assert_eq!(sandbox.files("."), [SAVE]);
}

#[test]
fn a_refused_setup_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&new_mission("picnic", SAVE)).fails_with("picnic");
    let with_creature = [new_mission("strength-of-command", SAVE), vec!["--open", "nexu"]].concat();
    sandbox.run(&with_creature).fails_with("Creature");
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for call in
        ["dance", "do", "check", "list pies", "show game.ron --loud", "new mission strength-of-command"]
    {
        let outcome = sandbox.run(&call.split(' ').collect::<Vec<_>>()).exits(2);
        assert!(outcome.stdout.is_empty() && !outcome.stderr.is_empty(), "{outcome:?}");
    }
}

#[test]
fn version_names_the_release() {
    let outcome = Sandbox::new().run(&["--version"]).succeeds();
    assert_eq!(outcome.stdout, format!("holotable {}\n", env!("CARGO_PKG_VERSION")));
}

/// The help of a command and of all below it, each after the words that call the command.
fn help_pages(sandbox: &Sandbox, words: &[&str]) -> Vec<(String, String)> {
    let help = sandbox.run(&[words, &["--help"]].concat()).succeeds().stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut pages: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .flat_map(|name| help_pages(sandbox, &[words, &[name]].concat()))
        .collect();
    pages.push(([&["holotable"], words].concat().join(" "), help));
    pages
}

#[test]
fn every_subcommand_has_examples_and_a_place_in_the_man_page() {
    let sandbox = Sandbox::new();
    let man = sandbox.run(&["man"]).succeeds().has_no_warning().stdout.replace("\\-", "-");
    assert_has(&man, ".TH holotable 1");
    assert_has(&man, "Imperial Assault or Legion");
    assert_has(&man, "HOLOTABLE_HOME");
    let pages = help_pages(&sandbox, &[]);
    assert!(pages.iter().any(|(call, _)| call == "holotable new legion"));
    for (call, help) in pages {
        let (_, examples) = help.split_once("Examples:\n").expect(&call);
        assert_has(examples, &call);
        examples.lines().for_each(|example| assert_has(&man, example.trim()));
    }
}

#[test]
fn the_examples_of_new_set_up_their_games() {
    let sandbox = Sandbox::new();
    sandbox.write("p1.txt", include_str!("../armies/troopers.txt"));
    sandbox.write("p2.txt", include_str!("../armies/pirates.txt"));
    sandbox.write("blue.txt", include_str!("../armies/empire.txt"));
    sandbox.write("red.txt", include_str!("../armies/alliance.txt"));
    let help = sandbox.run(&["new", "--help"]).succeeds().stdout;
    let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("  holotable ")).collect();
    assert_eq!(examples.len(), 4);
    for example in examples {
        sandbox.run(&example.split(' ').collect::<Vec<_>>()).succeeds();
    }
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = sandbox.run(&["completions", shell]).succeeds().has_no_warning().stdout;
        assert_has(&script, "skirmish");
        assert_has(&script, "threat-level");
    }
    sandbox.run(&["completions", "dos"]).exits(2).warns("bash");
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn a_missing_file_exits_with_1() {
    let sandbox = Sandbox::new();
    for subcommand in ["do", "show", "play", "check"] {
        sandbox.run(&[subcommand, "absent.ron"]).fails_with("absent.ron");
    }
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn the_dashboard_asks_for_a_terminal() {
    assert_eq!(Sandbox::new().run(&[]).fails_with("needs a terminal").stdout, "");
}

#[test]
fn do_acknowledges_each_command_once() {
    let sandbox = Sandbox::with_game();
    let outcome = sandbox.act(&["damage gaarkhan 2", "note ok", "DAM Jyn 1"]).succeeds().has_no_warning();
    assert_eq!(outcome.oks(), 3);
    assert!(outcome.stdout.starts_with("Gaarkhan") && outcome.stdout.ends_with("\nok\n"), "{outcome:?}");
    assert_eq!(sandbox.state()["figures"]["jyn-odan"]["damage"], 1);
}

#[test]
fn do_reads_standard_input_when_given_no_commands() {
    let sandbox = Sandbox::with_game();
    let script = "damage gaarkhan 2\r\n\n# a comment\n  damage gaarkhan 1";
    assert_eq!(sandbox.run_with_input(&["do", SAVE], script).succeeds().oks(), 2);
    assert_eq!(sandbox.run_with_input(&["do", SAVE, "note alone"], script).succeeds().oks(), 1);
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 3);
}

#[test]
fn do_stops_at_the_first_refusal() {
    let sandbox = Sandbox::with_game();
    let commands = ["damage gaarkhan 1", "damage nobody 1", "damage gaarkhan 5"];
    assert_eq!(sandbox.act(&commands).fails_with("nobody").oks(), 1);
    assert_eq!(sandbox.run_with_input(&["do", SAVE], &commands.join("\n")).fails_with("nobody").oks(), 1);
    assert_eq!(sandbox.state()["figures"]["gaarkhan"]["damage"], 2);
}

#[test]
fn refusals_and_show_leave_the_save_alone() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.read(SAVE);
    for command in ["dance", "damage gaarkhan", "damage gaarkhan lots", "open command-hub", "redo"] {
        let outcome = sandbox.act(&[command]).exits(1);
        assert!(outcome.stdout.is_empty() && !outcome.stderr.is_empty(), "{outcome:?}");
    }
    assert_has(&sandbox.run(&["show", SAVE]).succeeds().stdout, "stormtrooper.1a");
    assert_eq!(sandbox.read(SAVE), before);
}

#[test]
fn a_seat_sees_only_its_own_secrets() {
    let sandbox = Sandbox::with_game();
    for (seat, knows) in [("imperial", true), ("rebel", false), ("watch", false)] {
        for format in [&[][..], &["--json"]] {
            let shown = sandbox.run(&[&["show", SAVE, "--seat", seat], format].concat()).succeeds().stdout;
            assert_eq!(shown.to_lowercase().contains("probe"), knows, "{seat} sees:\n{shown}");
        }
    }
    sandbox.run(&["show", SAVE, "--seat", "jester"]).fails_with("jester");
}

#[test]
fn a_seat_acts_only_for_itself() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["next"]).succeeds();
    sandbox.act(&["--seat", "watch", "damage gaarkhan 1"]).exits(1);
    sandbox.act(&["--seat", "rebel", "deploy probe-droid"]).exits(1);
    sandbox.act(&["--seat", "rebel", "done"]).exits(1);
    sandbox.act(&["--seat", "imperial", "deploy probe-droid"]).succeeds();
    assert_eq!(sandbox.state()["hand"], json!([]));
}

#[test]
fn show_into_a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::with_game();
    for args in [&["show", SAVE][..], &["show", SAVE, "--json"], &["list", "cards"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Outcome::of(sandbox.command(PROGRAM).args(args).stdout(writer), "").succeeds().has_no_warning();
    }
}

#[test]
fn list_puts_the_id_first() {
    let sandbox = Sandbox::new();
    for (what, id) in [("missions", "strength-of-command"), ("cards", "kayn-somos"), ("heroes", "gaarkhan")] {
        assert!(ids(&sandbox.run(&["list", what]).succeeds().has_no_warning()).contains(&id), "{id}");
    }
}

#[test]
fn check_names_every_faulty_file() {
    let sandbox = Sandbox::new();
    sandbox.write("good.ron", MISSION);
    sandbox.write("syntax.ron", "Mission((\n    id: oops");
    sandbox.write("card.ron", MISSION.replace("imperial-officer", "imperial-chef"));
    sandbox.run(&["check", "good.ron"]).succeeds().has_no_warning();
    let outcome = sandbox.run(&["check", "syntax.ron", "good.ron", "card.ron"]);
    let outcome = outcome.fails_with("syntax.ron: line 2").warns("card.ron").warns("imperial-chef");
    assert_eq!(outcome.stdout, "good.ron: ok\n");
}

#[test]
fn check_reads_key_files() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.ron", "// Mine\n{ \"damage\": \"x f5\" }");
    sandbox.run(&["check", "mine.ron"]).succeeds().has_no_warning();
    sandbox.write("keys.ron", r#"{ "damge": "x" }"#);
    sandbox.run(&["check", "keys.ron"]).fails_with("Did you mean damage");
}

#[test]
fn control_sequences_are_never_printed() {
    const RAW: &str = "\x1b]0;title\x07\x1b[2J\u{9b}31m\u{202e}";
    const IN_RON: &str = r"\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}31m\u{202e}\r";
    let sandbox = Sandbox::new();
    let mission = renamed_mission("noisy")
        .replace("Strength of Command", &format!("Noisy{IN_RON}"))
        .replace("Open a door", &format!("Open{IN_RON}"));
    sandbox.write("data/noisy.ron", mission);
    let outcomes = [
        sandbox.run(&new_mission("noisy", SAVE)).succeeds(),
        sandbox.act(&[&format!("note hello{RAW}")]).succeeds(),
        sandbox.act(&[&format!("damage {RAW} 1")]).exits(1),
        sandbox.run(&["show", SAVE]).succeeds(),
        sandbox.run(&["show", SAVE, "--json"]).succeeds(),
        sandbox.run(&["list", "missions"]).succeeds(),
        sandbox.run(&["check", RAW]).exits(1),
    ];
    for outcome in outcomes {
        let mut printed = outcome.stdout.chars().chain(outcome.stderr.chars());
        assert!(printed.all(|c| c == '\n' || !(c.is_control() || c == '\u{202e}')), "{outcome:?}");
    }
}

#[test]
fn a_data_folder_adds_missions_and_a_broken_file_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("data/broken.ron", "Mission((");
    sandbox.write("data/missions/homemade.ron", renamed_mission("homemade"));
    let listing = sandbox.run(&["list", "missions"]).succeeds().warns("broken.ron");
    assert!(ids(&listing).contains(&"homemade") && ids(&listing).contains(&"strength-of-command"));
    sandbox.run(&new_mission("homemade", SAVE)).succeeds();
    assert_eq!(sandbox.state()["mission"], "homemade");
}

#[test]
fn review_adds_up_a_game_and_leaves_its_save_alone() {
    let sandbox = Sandbox::with_game();
    sandbox.act(&["damage gaarkhan 4", "damage gaarkhan 1", "undo"]).succeeds();
    let before = sandbox.read(SAVE);
    let review = sandbox.run(&["review", SAVE, "--json"]).succeeds().json();
    assert_eq!(review["figures"]["gaarkhan"]["damage_taken"], 4);
    let words = sandbox.run(&["review", SAVE, "--seat", "rebel"]).succeeds().stdout;
    assert_has(&words, "Gaarkhan");
    assert!(!words.contains("Probe"), "The hand is a secret:\n{words}");
    assert_eq!(sandbox.read(SAVE), before);
    sandbox.run(&["review", "nothing.ron"]).fails_with("no such file");
}
