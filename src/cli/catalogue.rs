//! `holotable list` and `holotable check`.

use super::args::Listing;
use super::output;
use crate::content::Library;
use color_eyre::eyre::{Result, bail};
use std::path::PathBuf;

pub fn list(what: Listing, library: &Library) -> Result<()> {
    library.problems.iter().for_each(output::warn);
    let rows: Vec<(&String, String)> = match what {
        Listing::Missions => library
            .missions
            .iter()
            .map(|(id, script)| (id, format!("{} ({})", script.name, script.product)))
            .collect(),
        Listing::Cards => library
            .cards
            .iter()
            .map(|(id, card)| {
                (id, format!("{}, {}, cost {}", card.full_title(), card.affiliation, card.cost))
            })
            .collect(),
        Listing::Heroes => {
            library.heroes.iter().map(|(id, hero)| (id, format!("{}, {}", hero.name, hero.title))).collect()
        }
    };
    let widest = rows.iter().map(|(id, _)| id.len()).max().unwrap_or(0);
    Ok(output::print(rows.iter().map(|(id, text)| format!("{id:widest$}  {text}")))?)
}

pub fn check(files: &[PathBuf], library: &Library) -> Result<()> {
    // Files that are checked together may name each other's cards, in any order.
    let mut library = library.clone();
    for file in files {
        if let Ok(data) = library.load_file(file) {
            library.shelve(data);
        }
    }
    let mut faults = Vec::new();
    for file in files {
        match library.load_file(file) {
            Ok(_) => output::print([format!("{}: ok", file.display())])?,
            Err(found) => faults.extend(found),
        }
    }
    if faults.is_empty() { Ok(()) } else { bail!(faults.join("\n")) }
}
