//! Which key does what: the defaults of the command table, patched by the user's key file.

use super::input::Key;
use super::terminal::Decoder;
use crate::base::names;
use crate::command::Topic::Screen;
use crate::command::{Spec, verb};
use std::collections::BTreeMap;

/// The rows of the command table that act on the screen, and not on the game.
pub static SCREEN: &[Spec] = &[
    verb(Screen, "up", "Select the figure above, or scroll the log").key("k up"),
    verb(Screen, "down", "Select the figure below, or scroll the log").key("j down"),
    verb(Screen, "focus", "Move between the figures and the log")
        .called("switch pane")
        .key("h l left right tab"),
    verb(Screen, "top", "Go to the top").key("g home"),
    verb(Screen, "bottom", "Go to the bottom").key("G end"),
    verb(Screen, "older", "Scroll the log back a page").called("older lines").key("pageup ctrl-u"),
    verb(Screen, "newer", "Scroll the log forward a page").called("newer lines").key("pagedown ctrl-d"),
    verb(Screen, "search", "Search the log").key("/"),
    verb(Screen, "log", "Give the log the whole screen").called("full log").key("L"),
    verb(Screen, "select", "Mark or unmark the selected figure, to change several at once")
        .called("mark")
        .key("space"),
    verb(Screen, "select-group", "Mark figures by their labels").called("mark by label").key("*"),
    verb(Screen, "card", "Show the selected figure's card").key("i"),
    verb(Screen, "rules", "Show the mission rules revealed so far").key("m"),
    verb(Screen, "map", "Look round the map, with its tile numbers; Enter points at a square").key("]"),
    verb(Screen, "sight", "Show what a figure can see, or who can see a square").key(";"),
    Spec {
        grammar: [" {square}", ""],
        ..verb(Screen, "ping", "Point at a square, on every screen").called("point").key("~")
    },
    verb(Screen, "panes", "Put the map away for the usual panes, or bring it back")
        .called("map or panes")
        .key("}"),
    verb(Screen, "reminders", "Look a rule of the game up").called("look up a rule").key("R"),
    verb(Screen, "secrets", "Reveal or hide secrets on a shared screen").key("V"),
    verb(Screen, "command-line", "Type a command; Tab completes, Up recalls")
        .called("type a command")
        .key(":"),
    verb(Screen, "help", "List every key and command").key("?"),
    verb(Screen, "review", "Look back over the game: any entry, charts, figures and luck").key("["),
    verb(Screen, "chat", "Read what the players have written to each other").key("@"),
    verb(Screen, "export", "Write the log and the review as Markdown, beside the save").key("J"),
    verb(Screen, "host", "Start or stop hosting over SSH, or stand in for an empty seat").key("H"),
    verb(Screen, "leave", "Go back to the start screen; the game is saved").key("Q"),
    verb(Screen, "quit", "Quit; the game is saved").key("q"),
];

/// Those of them that only a game with maps has.
pub const OF_THE_MAP: [&str; 4] = ["map", "sight", "ping", "panes"];

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// The user's keys, by command. They replace that command's defaults.
    rebound: BTreeMap<&'static str, Vec<Key>>,
}

impl Keymap {
    /// Reads a key file's entries, such as `"damage": "x f5"`. Faulty keys are reported and left out.
    pub fn new(entries: &BTreeMap<String, String>) -> (Keymap, Vec<String>) {
        let known: Vec<&'static Spec> = crate::game::commands_by_game()
            .into_iter()
            .flat_map(|(_, specs)| specs)
            .chain(crate::session::session_specs())
            .chain(SCREEN)
            .collect();
        let (mut keymap, mut faults) = (Keymap::default(), Vec::new());
        for (name, keys) in entries {
            let Some(spec) = known.iter().find(|spec| spec.name.eq_ignore_ascii_case(name.trim())) else {
                faults.push(names::unknown(
                    name,
                    "command",
                    &known.iter().map(|spec| spec.name).collect::<Vec<_>>(),
                ));
                continue;
            };
            let mut bound = Vec::new();
            for word in keys.split_whitespace() {
                match keymap.free_key(word) {
                    Ok(key) => bound.push(key),
                    Err(fault) => faults.push(format!("{}: {fault}", spec.name)),
                }
            }
            // An empty entry takes the command's keys away, while one with only faults leaves them.
            if !bound.is_empty() || keys.trim().is_empty() {
                keymap.rebound.insert(spec.name, bound);
            }
        }
        (keymap, faults)
    }

    fn free_key(&self, word: &str) -> Result<Key, String> {
        let key = Key::parse(word).ok_or_else(|| {
            format!("\"{word}\" is not a key. Write one character, or a name such as space, f5 or ctrl-r.")
        })?;
        if matches!(key, Key::Esc | Key::Ctrl('c' | 'l' | 'z')) {
            return Err(format!("{word} cannot be rebound."));
        } else if !Decoder::can_give(key) {
            return Err(format!("a terminal cannot send {key} as a key of its own. Choose another."));
        }
        match self.rebound.iter().find(|(_, keys)| keys.contains(&key)) {
            Some((other, _)) => Err(format!("{key} is also given to {other}.")),
            None => Ok(key),
        }
    }

    pub fn load(path: &std::path::Path) -> (Keymap, Vec<String>) {
        match crate::home::read_or_default(path) {
            Ok(entries) => {
                let (keymap, faults) = Keymap::new(&entries);
                (keymap, faults.iter().map(|fault| format!("{}: {fault}", path.display())).collect())
            }
            Err(fault) => (Keymap::default(), vec![fault]),
        }
    }

    /// A default key that the user has given to another command is lost to this one.
    pub fn keys(&self, spec: &Spec) -> Vec<Key> {
        let free = |key: &Key| self.rebound.values().all(|keys| !keys.contains(key));
        self.rebound
            .get(spec.name)
            .cloned()
            .unwrap_or_else(|| spec.keys.split(' ').filter_map(Key::parse).filter(free).collect())
    }
}
