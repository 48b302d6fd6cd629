//! The files of `data/`, which are built into the program.

use super::files::{self, DataFile};
use include_dir::{Dir, File, include_dir};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// The bytes of every file, however deep.
fn sources() -> Vec<&'static [u8]> {
    let (mut folders, mut sources) = (vec![&SHIPPED], Vec::new());
    while let Some(folder) = folders.pop() {
        sources.extend(folder.files().map(File::contents));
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

/// The files of one kind. A test makes sure that all of them parse.
pub fn parse(word: &str) -> Vec<DataFile> {
    let wanted = sources().into_iter().filter(|bytes| starts_with(bytes, word));
    wanted.filter_map(|bytes| files::parse(std::str::from_utf8(bytes).ok()?).ok()).collect()
}
