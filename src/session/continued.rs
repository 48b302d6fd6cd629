//! The files that a game goes on in when another program has changed its save, and the way back to them.

use super::entry::GameId;
use super::{lines, save_file};
use crate::base::text::only_if;
use crate::system::disk::folder_of;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub const SUFFIX: &str = "continued.ron";

/// `game.ron.SUFFIX`, or `game.ron.2.SUFFIX` and so on if that is taken.
pub fn free_name_beside(path: &Path, suffix: &str) -> PathBuf {
    let path = link_target(path).unwrap_or_else(|| path.into());
    let mut name = path.with_added_extension(suffix);
    for number in 2.. {
        if name.symlink_metadata().is_err() {
            break;
        }
        name = path.with_added_extension(format!("{number}.{suffix}"));
    }
    name
}

fn link_target(path: &Path) -> Option<PathBuf> {
    path.is_symlink().then(|| path.canonicalize().ok())?
}

/// Finds continuations. It lists each folder once, however many of its saves it is asked about.
#[derive(Default)]
pub struct Finder {
    names_by_folder: BTreeMap<PathBuf, Vec<OsString>>,
}

impl Finder {
    fn continuations(&mut self, path: &Path) -> Vec<PathBuf> {
        let names = self.names_by_folder.entry(folder_of(path).into()).or_insert_with_key(|folder| {
            let names =
                std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
            names.filter(|name| name.as_encoded_bytes().ends_with(SUFFIX.as_bytes())).collect()
        });
        let files = names.iter().map(|name| path.with_file_name(name));
        files.filter(|file| lineage(file).iter().skip(1).any(|earlier| earlier == path)).collect()
    }

    /// The file that holds the latest play of the game once saved as `path`, and a notice if there are several.
    pub fn newest(&mut self, path: &Path) -> (PathBuf, Option<String>) {
        let mut files = self.continuations(path);
        files.extend(link_target(path).into_iter().flat_map(|target| self.continuations(&target)));
        choose(path, files.into_iter().filter_map(Version::read).collect())
    }
}

struct Version {
    path: PathBuf,
    game: GameId,
    last_played: u64,
}

impl Version {
    fn read(path: PathBuf) -> Option<Version> {
        let history = lines::read(&save_file::read(&path).ok()?).ok()?.history;
        Some(Version { path, game: history.game_id, last_played: history.last_played })
    }
}

fn choose(path: &Path, mut later: Vec<Version>) -> (PathBuf, Option<String>) {
    if later.is_empty() {
        return (path.into(), None);
    }
    let own = Version::read(path.into());
    let is_same_game = |version: &Version| own.as_ref().is_none_or(|own| own.game == version.game);
    // Within one second, the file that was made last has the longer name or the higher number.
    later.sort_by_key(|version| {
        (is_same_game(version), version.last_played, version.path.as_os_str().len(), version.path.clone())
    });
    let Some(latest) = later.pop() else { return (path.into(), None) };
    let (asked, other) = (path.display(), latest.path.display());
    if !is_same_game(&latest) {
        (path.into(), Some(format!("An earlier game that was saved as {asked} goes on in {other}.")))
    } else if own.as_ref().is_some_and(|own| own.last_played > latest.last_played) {
        (
            path.into(),
            Some(format!("{other} holds another version of this game, which was played less recently.")),
        )
    } else {
        let advice = only_if(own.is_some(), " To open the other version, copy it to a new name.");
        let notice =
            format!("Another program changed {asked}, so this is the game as it went on in {other}.{advice}");
        (latest.path, Some(notice))
    }
}

/// The path, and then each that it would be the continuation of.
pub fn lineage(path: &Path) -> Vec<PathBuf> {
    let before = |path: &PathBuf| {
        let stem = path.to_str()?.strip_suffix(SUFFIX)?.strip_suffix('.')?;
        let numbered = stem.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
        Some(numbered.map_or(stem, |(stem, _)| stem).into())
    };
    std::iter::successors(Some(path.into()), before).collect()
}
