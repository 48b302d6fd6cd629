//! The files of `data/`, which are built into the program.

use super::files::{self, DataFile};
use super::script::Script;
use include_dir::{Dir, File, include_dir};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Every file, however deep.
fn sources() -> Vec<&'static File<'static>> {
    let (mut folders, mut sources) = (vec![&SHIPPED], Vec::new());
    while let Some(folder) = folders.pop() {
        sources.extend(folder.files());
        folders.extend(folder.dirs());
    }
    sources
}

/// How much of a file is enough to hold its opening comment and its first word.
const HEAD_BYTES: usize = 1024;

/// Whether a file's first word is `word`, or its singular, as `Mission` is of `Missions`.
fn starts_with(bytes: &[u8], word: &str) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let first = files::first_line(&head).and_then(|line| line.split('(').next());
    first.is_some_and(|first| first == word || Some(first) == word.strip_suffix('s'))
}

/// Where the last two fields of a shipped mission begin. They are most of it, and only its own game needs them.
const SCRIPT_STARTS: &str = "\n    setup:";

/// The files of one kind, and of a mission only its heading. A test makes sure that all of them parse.
pub fn parse(word: &str) -> Vec<DataFile> {
    let wanted = sources().into_iter().filter(|file| starts_with(file.contents(), word));
    let parse = |text: &str| match text.split_once(SCRIPT_STARTS).filter(|_| word == "Missions") {
        Some((heading, _)) => files::parse(&format!("{heading}))")),
        None => files::parse(text),
    };
    wanted.filter_map(|file| parse(file.contents_utf8()?).ok()).collect()
}

/// A whole mission. Its file is named after its id.
pub fn mission(id: &str) -> Option<Script> {
    let is_its = |file: &&File| {
        file.path().file_stem().is_some_and(|stem| stem == id) && starts_with(file.contents(), "Mission")
    };
    match files::parse(sources().into_iter().find(is_its)?.contents_utf8()?) {
        Ok(DataFile::Mission(script)) => Some(*script),
        _ => None,
    }
}
