//! In seeded random play, whatever a question offers is accepted.

use super::harness::{SETUPS, Table, any_command, seeded};
use crate::base::names::Keyword;
use crate::base::{Refusal, Ruling, Seat, Viewer};
use crate::view::{Dialog, Input};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// What is listed although a rule forbids it, because the table may overrule: a command, and part of the reason.
/// It must then be accepted with `force`.
const LISTED_FOR_FORCING: &[(&str, &str)] = &[
    // A price list shows what is out of reach too.
    ("agenda buy", " costs "),
    ("buy", " costs "),
    ("class", " costs "),
    ("deploy", " costs "),
    ("learn", " costs "),
    ("reinforce", " costs "),
    ("surge", "to spend"),
    // The table may use a card that Holotable does not know.
    ("declare", "dice are rolled"),
    ("reroll", "no reroll left"),
    ("reroll", "at most once"),
    ("rolled", "results, from"),
    // The books have exceptions, and a correction can name any card.
    ("answer", "There are only"),
    ("answer", "The map has only"),
    ("answer", "can count at most"),
    ("deploy", "is unique"),
    ("mount", "does not go on"),
    ("mount", "no slot free"),
    ("prepare open", "more open groups"),
    ("record", "does not belong in row"),
    ("sell", "be sold"),
    ("swap", "open group"),
    ("trade", "Only Item cards"),
];

/// Why a template's menus did not lead to a whole command.
enum Stop {
    /// The player has to type or point, or the menu is empty.
    NoMenu,
    /// The game did not know the blank, so it is asked for by its bare name.
    NoPrompt(String),
}

fn complete(
    table: &Table,
    template: &str,
    dice: &mut ChaCha8Rng,
    prompted: &mut BTreeSet<String>,
) -> Result<String, Stop> {
    let view = table.view(Viewer::Everything);
    let mut left: Vec<String> = template.split_whitespace().rev().map(String::from).collect();
    let mut words = Vec::new();
    while let Some(word) = left.pop() {
        let Some(blank) = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) else {
            words.push(word);
            continue;
        };
        let prompt = view.blank_prompt(blank, &words).unwrap();
        if prompt.input == Input::Text && prompt.prompt == "type it" && !["text", "command"].contains(&blank)
        {
            return Err(Stop::NoPrompt(blank.into()));
        }
        prompted.insert(blank.into());
        let chosen = match prompt.input {
            Input::Then(template) => template,
            Input::Keys(choices) | Input::Search(choices) => {
                choices.choose(dice).ok_or(Stop::NoMenu)?.template.clone()
            }
            _ => return Err(Stop::NoMenu),
        };
        left.extend(chosen.split_whitespace().rev().map(String::from));
    }
    Ok(words.join(" "))
}

/// Both sides see a question's keys, and some are the other side's. One with no owner may be the whole table's.
fn enter(table: &Table, dialog: &Dialog, line: &str) -> Ruling {
    let sides = table.view(Viewer::Everything).sides();
    let typists = sides.map(Seat::word).into_iter().chain(dialog.owner.is_none().then_some("shared"));
    let mut results: Vec<Ruling> =
        typists.map(|typist| table.clone().run(&format!("{typist}> {line}"))).collect();
    results.sort_by_key(|result| (result.is_err(), matches!(result, Err(Refusal::Seat(_)))));
    results.remove(0)
}

fn is_listed_for_forcing(line: &str, refusal: &Refusal) -> bool {
    LISTED_FOR_FORCING
        .iter()
        .any(|(command, reason)| line.starts_with(command) && refusal.to_string().contains(reason))
}

#[test]
fn whatever_is_offered_is_accepted() {
    let games = std::env::var("HOLOTABLE_GAMES").map_or(4 * SETUPS.len(), |games| games.parse().unwrap());
    let (mut accepted, mut faults) = (0, BTreeSet::new());
    for (seed, setup) in SETUPS.iter().cycle().take(games).enumerate() {
        let (mut table, mut dice) = (Table::new(setup), seeded(seed as u64));
        for _ in 0..100 {
            let line = any_command(&table, Viewer::Everything, &mut dice);
            if line.starts_with("force") || table.run(&line).is_err() {
                continue;
            }
            let Some(dialog) = table.view(Viewer::Everything).dialog() else { continue };
            for offer in &dialog.offers {
                let line = match complete(&table, &offer.template, &mut dice, &mut BTreeSet::new()) {
                    Ok(line) => line,
                    Err(Stop::NoMenu) => continue,
                    Err(Stop::NoPrompt(blank)) => panic!("`{}` has no prompt for {blank}", offer.template),
                };
                let result = match enter(&table, &dialog, &line) {
                    Err(refusal) if is_listed_for_forcing(&line, &refusal) => {
                        enter(&table, &dialog, &format!("force {line}"))
                    }
                    // A weapon that was typed in can make a pool too large for anything but cutting it down.
                    Err(refusal) if refusal.to_string().contains("at most 60 dice") => Ok(()),
                    result => result.inspect(|()| accepted += 1),
                };
                faults.extend(
                    result.err().map(|refusal| format!("{} offers `{line}`: {refusal}", dialog.kind)),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(accepted > games * 50, "only {accepted} offers were accepted");
}

/// Some blanks have a prompt only at their moment, so this asks that each has one at some time.
#[test]
fn every_blank_of_every_command_has_a_prompt() {
    let (mut prompted, mut unprompted) = (BTreeSet::new(), BTreeSet::new());
    for (seed, setup) in SETUPS.iter().enumerate() {
        let (mut table, mut dice) = (Table::new(setup), seeded(seed as u64));
        let mut commands = Vec::new();
        for _ in 0..100 {
            // A new stage gets more tries, since it may soon be over.
            let is_new =
                std::mem::replace(&mut commands, table.view(Viewer::Everything).commands()) != commands;
            for spec in commands.repeat(if is_new { 30 } else { 1 }) {
                if let Err(Stop::NoPrompt(blank)) =
                    complete(&table, &spec.template(), &mut dice, &mut prompted)
                {
                    unprompted.insert(blank);
                }
            }
            table.run(&any_command(&table, Viewer::Everything, &mut dice)).ok();
        }
    }
    assert!(prompted.len() > 80, "only {} blanks were met", prompted.len());
    assert_eq!(&unprompted - &prompted, BTreeSet::new());
}
