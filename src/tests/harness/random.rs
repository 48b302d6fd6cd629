//! A seeded player who enters anything that the dashboard lets it.

use super::Table;
use crate::base::Viewer;
use crate::view::Input;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Fills a template as a player at the dashboard might, from what `viewer` is offered.
pub fn fill(table: &Table, viewer: Viewer, template: &str, dice: &mut ChaCha8Rng) -> Option<String> {
    let view = table.view(viewer);
    let rows = view.game_view().rows;
    let mut pending: Vec<String> = template.split_whitespace().rev().map(String::from).collect();
    let mut words: Vec<String> = Vec::new();
    while let Some(word) = pending.pop() {
        let Some(blank) = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) else {
            words.push(word);
            continue;
        };
        let mut row = || rows.choose(dice).map(|row| row.name.clone());
        match view.blank_prompt(blank, &words).ok()?.input {
            Input::Then(template) => pending.extend(template.split_whitespace().rev().map(String::from)),
            Input::Row => words.push(row()?),
            Input::Square(prompt) => {
                let near: Vec<_> = prompt.stops.iter().filter(|stop| stop.mark.is_some()).collect();
                let any = crate::geometry::Square::new(dice.random_range(0..20), dice.random_range(0..20));
                words.push(
                    near.choose(dice)
                        .filter(|_| dice.random_bool(0.9))
                        .map_or(any.to_string(), |stop| stop.words.clone()),
                )
            }
            Input::MarkedRows | Input::RowList => words.push(format!("{},{}", row()?, row()?)),
            Input::Amount => words.push([0, 1, 1, 2, 3, 5, 9, 9999].choose(dice)?.to_string()),
            Input::Change => words.push(["+1", "-1", "+4", "-9999", "+9999"].choose(dice)?.to_string()),
            Input::Word | Input::Text => words.push(
                ["0", "1", "2", "3", "9999", "red,blue", "星🙂", "x", "\"\""].choose(dice)?.to_string(),
            ),
            Input::Keys(choices) | Input::Search(choices) | Input::Ranked(choices) => {
                pending.extend(choices.choose(dice)?.template.split_whitespace().rev().map(String::from))
            }
        }
    }
    Some(words.join(" "))
}

/// Any command, often an answer to the open question, and sometimes forced.
pub fn any_command(table: &Table, viewer: Viewer, dice: &mut ChaCha8Rng) -> String {
    let view = table.view(viewer);
    let offer = view
        .dialog()
        .filter(|_| dice.random_bool(0.7))
        .and_then(|dialog| dialog.offers.choose(dice).cloned());
    let spec = *view.commands().choose(dice).unwrap();
    let ends = matches!(spec.name, "end" | "concede") && dice.random_bool(0.9);
    let template = offer.map_or(if ends { "next".into() } else { spec.template() }, |offer| offer.template);
    let line = fill(table, viewer, &template, dice).unwrap_or("done".into());
    if dice.random_bool(0.15) { format!("force {line}") } else { line }
}
