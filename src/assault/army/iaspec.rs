//! iaspec, the JSON that other army builders export.

use super::import::{Mention, Reading};
use super::index::{Index, Listed, prefer, unknown};
use crate::content::{Library, lists};
use serde_json::Value;

/// Keys that exporters write in place of the format's own.
const ALIASES: [(&str, &str); 3] =
    [("unshakeable", "unshakable"), ("tempoaryalliancescum", "temporaryalliancemercenary"), COMPANION];

/// A companion has no card of its own here, and is matched to the upgrade that brings it.
const COMPANION: (&str, &str) = ("salaciousbcrumb", "indenturedjester");

pub fn read(text: &str, index: &Index, library: &Library) -> Reading {
    let mut reading = Reading::default();
    let root: Value = match serde_json::from_str(text) {
        Ok(root) => root,
        Err(error) => return Reading::failed(format!("This is not valid JSON: {error}.")),
    };
    let army = &root["army"];
    let Some(deployments) = army["deployments"].as_array() else {
        return Reading::failed("This JSON is not an iaspec list: it has no army.deployments.".into());
    };
    reading.title = lists::title(army["name"].as_str().unwrap_or_default());
    let mut items: Vec<(&Value, &str)> = deployments.iter().map(|item| (item, "deployment")).collect();
    for deck in [&root["commandCards"], &army["commandCards"]] {
        match deck {
            Value::Array(cards) if items.len() == deployments.len() => {
                items.extend(cards.iter().map(|item| (item, "card")))
            }
            Value::Array(_) | Value::Null => {}
            _ => reading.faults.push("commandCards must be an array.".into()),
        }
    }
    if items.len() > lists::MAX_LINES {
        return Reading::failed(format!("A list may have at most {} entries.", lists::MAX_LINES));
    }
    let is = |item: &Value, key: &str| item["deployment"]["iaspecName"] == key;
    if deployments.iter().any(|item| is(item, COMPANION.1)) {
        items.retain(|(item, _)| !is(item, COMPANION.0));
    }
    for (item, wrapper) in items {
        let card = item.get(wrapper).unwrap_or(item);
        let [key, name] = ["iaspecName", "name"].map(|field| card[field].as_str().unwrap_or_default());
        let mut cards =
            index.find(ALIASES.iter().find(|(alias, _)| *alias == key).map_or(key, |(_, own)| own));
        if cards.is_empty() {
            cards = index.find(name);
        }
        cards.retain(|card| matches!(card, Listed::Command(_)) == (wrapper == "card"));
        prefer(&mut cards, |found| found.iaspec.as_deref() == Some(key) && found.unique);
        prefer(&mut cards, |found| found.elite == (card["elite"] == true || key.starts_with("elite")));
        let [written, shown] = [[key, name], [name, key]]
            .map(|both| both.into_iter().find(|text| !text.is_empty()).unwrap_or_default());
        let line = text
            .lines()
            .position(|line| line.contains(&format!("\"{written}\"")))
            .map_or(1, |index| index + 1);
        if cards.is_empty() {
            reading.faults.push(format!("line {line}: {}", unknown(shown, library)));
        } else {
            reading.mentions.push(Mention { line, name: shown.into(), cards, ..Mention::default() });
        }
    }
    reading
}
