//! What has been released, frozen in `tests/released`. `docs/saves.md` says how the format may grow.

pub mod corpus;
mod missions;
mod probe;
pub mod schema;
pub mod transcript;

use std::path::{Path, PathBuf};

pub const FORMAT_1: &str = "tests/released/format-1";

/// The frozen files with this extension.
pub fn frozen(extension: &str) -> Vec<PathBuf> {
    let games = std::fs::read_dir(Path::new(FORMAT_1).join("games")).unwrap();
    let mut paths: Vec<PathBuf> = games.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}
