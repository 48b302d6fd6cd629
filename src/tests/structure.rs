//! The shape of the source tree.

use std::collections::BTreeSet;
use std::path::Path;

/// A module imports only from the layers before its own.
const LAYERS: [&[&str]; 14] = [
    &["base"],
    &["dice", "geometry"],
    &["content"],
    &["engine"],
    &["command", "view"],
    &["setup"],
    &["assault", "legion"],
    &["game", "army_list"],
    &["system"],
    &["session", "home"],
    &["ui"],
    &["ssh"],
    &["cli"],
    &["benchmarks"],
];

struct Source {
    /// Such as `assault::field::health`.
    module: Vec<String>,
    whole: String,
    /// Without its comments.
    text: String,
}

#[derive(PartialEq)]
enum Part {
    Rules,
    Commands,
    Presentation,
    Other,
}

impl Source {
    fn new(module: &str, text: &str) -> Source {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        Source {
            module: module.split("::").map(String::from).collect(),
            whole: text.into(),
            text: code.collect::<Vec<_>>().join("\n"),
        }
    }

    fn part(&self) -> Part {
        let is_in = |name: &str| self.module.iter().any(|own| own == name);
        match self.module[0].as_str() {
            "assault" | "legion" if is_in("present") => Part::Presentation,
            "assault" | "legion" if is_in("commands") => Part::Commands,
            "assault" | "legion" => Part::Rules,
            _ => Part::Other,
        }
    }

    /// Every path that follows `root::`, with its braces multiplied out.
    fn paths_from(&self, root: &str) -> Vec<Vec<String>> {
        let starts =
            self.text.match_indices(&format!("{root}::")).map(|(index, _)| index).collect::<Vec<_>>();
        let is_start =
            |index: &usize| !self.text[..*index].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c));
        starts
            .into_iter()
            .filter(is_start)
            .flat_map(|index| expand(&mut &self.text[index + root.len() + 2..]))
            .collect()
    }

    /// What it names of this crate, from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let relative = self.paths_from("super").into_iter().map(|path| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            [&self.module[..self.module.len().saturating_sub(ups + 1)], &path[ups..]].concat()
        });
        // In a test module, `super::*` is the file itself.
        let relative = relative.filter(|path| path != &["*"]);
        let children = ["present", "commands"].into_iter().filter(|child| !self.paths_from(child).is_empty());
        let children = children.map(|child| [&self.module[..], &[child.into()]].concat());
        self.paths_from("crate").into_iter().chain(relative).chain(children).collect()
    }

    fn faults(&self) -> Vec<String> {
        let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
        let own = self.module[0].as_str();
        let barred: &[&str] = match self.part() {
            Part::Rules => &["view", "setup", "present", "command", "commands"],
            Part::Commands => &["view", "setup", "present"],
            Part::Presentation | Part::Other => &[],
        };
        let is_allowed = |path: &Vec<String>| {
            let is_below = layer(&path[0]).zip(layer(own)).is_some_and(|(used, own)| used < own);
            // A module's name counts at the root, and `present` and `commands` at any depth.
            let names = path
                .iter()
                .take(1)
                .chain(path.iter().filter(|name| ["present", "commands"].contains(&name.as_str())));
            (path[0] == own || is_below) && names.into_iter().all(|name| !barred.contains(&name.as_str()))
        };
        let faults = self.imports().into_iter().filter(|path| !is_allowed(path));
        faults.map(|path| format!("{} imports {}", self.module.join("::"), path.join("::"))).collect()
    }

    fn functions(&self, lead: &str) -> BTreeSet<&str> {
        self.text.split(lead).skip(1).filter_map(|rest| rest.split(['(', '<']).next()).collect()
    }
}

/// Reads one path or tree of paths off the front of `text`.
fn expand(text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut paths = Vec::new();
        while !text.trim_start().starts_with('}') {
            paths.extend(expand(text));
            *text = text.trim_start_matches(|c| c != ',' && c != '}').trim_start_matches(',');
        }
        *text = &text.trim_start()[1..];
        return paths;
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_*".contains(c)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { expand(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect()
}

fn sources_in(folder: &Path) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources.extend(sources_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let stem = path.with_extension("");
            let names = stem.iter().skip(1).map(|name| name.to_str().unwrap()).filter(|name| *name != "mod");
            sources.push(Source::new(
                &names.collect::<Vec<_>>().join("::"),
                &std::fs::read_to_string(&path).unwrap(),
            ));
        }
    }
    sources
}

fn sources() -> Vec<Source> {
    let mut sources = sources_in(Path::new("src"));
    sources.retain(|source| !["lib", "main", "tests"].contains(&source.module[0].as_str()));
    sources
}

#[test]
fn imports_point_from_the_edges_toward_the_rules() {
    let sources = sources();
    let modules: BTreeSet<&str> = sources.iter().map(|source| source.module[0].as_str()).collect();
    assert_eq!(modules, LAYERS.into_iter().flatten().copied().collect());
    assert_eq!(sources.iter().flat_map(Source::faults).collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    for (module, line) in [
        ("engine::flow", "use crate::{ui, ssh};"),
        ("engine::flow", "use crate::{base::{Id, Seat}, session::History as Past};"),
        ("engine::flow", "use crate::*;"),
        ("engine::flow", "use super::super::home;"),
        ("legion::unit", "use crate::assault::Phase;"),
        ("legion::unit", "let row = crate::view::Row::default();"),
        ("legion::unit", "use super::{Legion, present::profile};"),
        ("legion::unit", "use crate::command::Spec;"),
        ("legion", "use present::wizard;"),
        ("assault::mission::flow", "use crate::assault::field::{commands::HasField};"),
        ("assault::mission::commands", "use super::present;"),
    ] {
        assert!(!Source::new(module, line).faults().is_empty(), "{module}: {line}");
    }
    let fine =
        Source::new("legion::present::log", "use crate::{view::Log, base::{self, Id}}; use super::profile;");
    assert_eq!((fine.imports().len(), fine.faults()), (4, Vec::new()));
}

/// A method needs no import, so one that presentation adds to a type of the rules could slip past the test above.
#[test]
fn the_rules_call_no_method_that_only_presentation_has() {
    let (shown, others): (Vec<_>, Vec<_>) =
        sources().into_iter().partition(|source| source.part() == Part::Presentation);
    let reachable = others.iter().filter(|source| {
        source.part() != Part::Other || LAYERS[..4].concat().contains(&source.module[0].as_str())
    });
    let known: BTreeSet<&str> = reachable.flat_map(|source| source.functions("fn ")).collect();
    let methods: BTreeSet<&str> = shown.iter().flat_map(|source| source.functions("    pub fn ")).collect();
    assert!(methods.contains("dialog"));
    for source in others.iter().filter(|source| source.part() != Part::Other) {
        for method in methods.difference(&known) {
            assert!(
                !source.text.contains(&format!(".{method}(")),
                "{} calls {method}",
                source.module.join("::")
            );
        }
    }
}

#[test]
fn nothing_that_the_rules_can_reach_touches_a_file_clock_or_terminal() {
    for source in sources().iter().filter(|source| LAYERS[..8].concat().contains(&source.module[0].as_str()))
    {
        let module = source.module.join("::");
        for path in source.paths_from("std") {
            assert!(
                !["fs", "io", "net", "env", "time", "process", "path"].contains(&path[0].as_str()),
                "{module} uses {path:?}"
            );
        }
        for banned in ["crossterm", "ratatui", "println!", "rand::rng(", "rand::random"] {
            assert!(!source.text.contains(banned), "{module} uses {banned}");
        }
    }
}

#[test]
fn the_manual_defines_every_rule_id_that_the_code_cites() {
    let page = std::fs::read_to_string("docs/rule-ids.md").unwrap();
    let defined: BTreeSet<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| ")?.split(' ').next()).collect();
    let prefix = |id: &str| {
        id.rsplit_once('-')
            .filter(|(_, number)| number.parse::<u8>().is_ok())
            .map(|(prefix, _)| prefix.to_string())
    };
    let prefixes: BTreeSet<String> = defined.iter().filter_map(|id| prefix(id)).collect();
    let mut cited = 0;
    for source in sources() {
        let words = source.whole.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for id in words.filter(|word| prefix(word).is_some_and(|prefix| prefixes.contains(&prefix))) {
            assert!(defined.contains(id), "{} cites {id}", source.module.join("::"));
            cited += 1;
        }
    }
    assert!(cited > 100);
}
