//! The files of `data/`, which `build.rs` packs into the program.

use super::files::{self, DataFile};
use super::script::Script;
use std::ops::Range;

struct File {
    /// Its first word, which says what it holds.
    word: &'static str,
    stem: &'static str,
    bytes: Range<usize>,
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/data.rs"));
static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/data.lz4"));

impl File {
    fn text(&self) -> Option<String> {
        String::from_utf8(lz4_flex::block::decompress_size_prepended(&PACKED[self.bytes.clone()]).ok()?).ok()
    }
}

/// Where the last two fields of a shipped mission begin. They are most of it, and only its own game needs them.
const SCRIPT_STARTS: &str = "\n    setup:";

/// The files of one kind, and of a mission only its heading. A test makes sure that all of them parse.
pub fn parse(word: &str) -> Vec<DataFile> {
    // `Mission` is the singular of `Missions`.
    let wanted = FILES.iter().filter(|file| file.word == word || Some(file.word) == word.strip_suffix('s'));
    let parse = |text: &str| match text.split_once(SCRIPT_STARTS).filter(|_| word == "Missions") {
        Some((heading, _)) => files::parse(&format!("{heading}))")),
        None => files::parse(text),
    };
    wanted.filter_map(|file| parse(&file.text()?).ok()).collect()
}

/// A mission's file, and a map's, is named after its id.
fn named(word: &str, id: &str) -> Option<DataFile> {
    files::parse(&FILES.iter().find(|file| file.stem == id && file.word == word)?.text()?).ok()
}

pub fn map(id: &str) -> Option<super::maps::Map> {
    if let DataFile::Map(map) = named("Map", id)? { Some(*map) } else { None }
}

/// With its setup and events.
pub fn mission(id: &str) -> Option<Script> {
    match named("Mission", id)? {
        DataFile::Mission(script) => Some(*script),
        _ => None,
    }
}
