//! iaspec, the JSON that other army builders export.

use super::index::{Listed, prefer};
use super::mention::{Mention, Reading};
use crate::content::cards::PlayMode;
use crate::content::lists::{self, Findings, Part};
use serde_json::Value;

/// Keys that exporters write in place of the format's own.
const ALIASES: [(&str, &str); 3] =
    [("unshakeable", "unshakable"), ("tempoaryalliancescum", "temporaryalliancemercenary"), COMPANION];

/// A companion has no card of its own here, and is matched to the upgrade that brings it.
const COMPANION: (&str, &str) = ("salaciousbcrumb", "indenturedjester");

pub fn read<'a>(text: &str, findings: &mut Findings<'a, Listed>) -> Result<Reading<'a>, String> {
    let mut reading = Reading::default();
    let root: Value =
        serde_json::from_str(text).map_err(|error| format!("This is not valid JSON: {error}."))?;
    let army = &root["army"];
    let Some(deployments) = army["deployments"].as_array() else {
        return Err("This JSON is not an iaspec list: it has no army.deployments.".into());
    };
    reading.title = lists::title(army["name"].as_str().unwrap_or_default());
    let mut items: Vec<(&Value, &str)> = deployments.iter().map(|item| (item, "deployment")).collect();
    for deck in [&root["commandCards"], &army["commandCards"]] {
        match deck {
            Value::Array(cards) if items.len() == deployments.len() => {
                items.extend(cards.iter().map(|item| (item, "card")))
            }
            Value::Array(_) | Value::Null => {}
            _ => return Err("commandCards must be an array.".into()),
        }
    }
    if items.len() > lists::MAX_LINES {
        return Err(format!("A list may have at most {} entries.", lists::MAX_LINES));
    }
    let is = |item: &Value, key: &str| item["deployment"]["iaspecName"] == key;
    if deployments.iter().any(|item| is(item, COMPANION.1)) {
        items.retain(|(item, _)| !is(item, COMPANION.0));
    }
    for ((item, wrapper), number) in items.into_iter().zip(1..) {
        let card = item.get(wrapper).unwrap_or(item);
        let [key, name] =
            ["iaspecName", "name"].map(|field| lists::title(card[field].as_str().unwrap_or_default()));
        let own_key = ALIASES.iter().find(|(alias, _)| *alias == key).map_or(&*key, |(_, own)| own);
        let mut cards = findings.names.exact(own_key);
        if cards.is_empty() {
            cards = findings.names.exact(&name);
        }
        cards.retain(|found| found.is_command == (wrapper == "card"));
        prefer(&mut cards, |found| found.serves_in(PlayMode::Skirmish));
        prefer(&mut cards, |found| found.iaspec.as_ref() == Some(&key) && found.unique);
        prefer(&mut cards, |found| found.elite == (card["elite"] == true || key.starts_with("elite")));
        let (place, name) = (format!("card {number}"), if name.is_empty() { key } else { name });
        if cards.is_empty() {
            cards
                .extend(findings.unknown(&place, &name, "", &[]).and_then(|pick| findings.picked_card(pick)));
        }
        let cost = card["deploymentCost"].as_i64().and_then(|cost| i32::try_from(cost).ok());
        if !cards.is_empty() {
            let written = Part { name, cost, ..Part::default() };
            reading.mentions.push(Mention { place, written, cards, ..Mention::default() });
        }
    }
    Ok(reading)
}
