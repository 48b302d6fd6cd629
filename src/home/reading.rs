//! Reading the files that users write, wherever they are.

use crate::base::{Refusal, Ruling, text};
use crate::content::files::DataFile;
use crate::content::proofread::{Proof, proofread};
use crate::content::script::Script;
use crate::content::skirmishes::SkirmishMission;
use crate::content::{Library, OwnFile};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FILE_BYTES: u64 = 4 << 20;
/// How deep below a data folder files are looked for. It also stops a loop of links.
const MAX_FOLDER_DEPTH: usize = 4;

/// Reads a text file in any common encoding. The error does not repeat the path.
pub fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot be read: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    }
    text::decode(&bytes)
}

/// Every RON file below `folder`.
pub fn read_data_folder(folder: &Path) -> Vec<OwnFile> {
    ron_files(folder, MAX_FOLDER_DEPTH)
        .iter()
        .map(|path| (path.display().to_string(), read_text(path)))
        .collect()
}

fn ron_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && depth > 0 {
            found.extend(ron_files(&path, depth - 1));
        } else if path.is_file()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Reads and checks one file. Each fault starts with the file's name.
pub fn read_data_file(path: &Path, library: &Library) -> Result<DataFile, Vec<String>> {
    let named = |fault: &String| format!("{}: {fault}", path.display());
    let source = read_text(path).map_err(|fault| vec![named(&fault)])?;
    let Proof { mended, mut faults } = proofread(&source);
    faults.extend(mended.iter().flat_map(|data| library.faults(data)));
    mended.filter(|_| faults.is_empty()).ok_or_else(|| faults.iter().map(named).collect())
}

/// The file that `text` names, or `None` if it is to be taken for an id.
fn named_file(text: &str, is_id: bool, library: &Library) -> Ruling<Option<DataFile>> {
    if is_id || !(Path::new(text).is_file() || text.contains(['/', '\\', '.'])) {
        return Ok(None);
    }
    read_data_file(Path::new(text), library).map(Some).or_else(|faults| Refusal::input(faults.join("\n")))
}

/// A mission by its id, or the first in a file.
pub fn find_mission(id_or_path: &str, library: &Library) -> Ruling<Arc<Script>> {
    match named_file(id_or_path, library.missions().contains_key(id_or_path), library)? {
        None => library.mission(id_or_path),
        Some(DataFile::Mission(script)) => Ok(script.into()),
        Some(DataFile::Missions(mut scripts)) if !scripts.is_empty() => Ok(scripts.swap_remove(0).into()),
        Some(_) => Refusal::input(format!("{id_or_path} is a data file, but not a campaign mission.")),
    }
}

/// A skirmish mission by its id, or the first in a file.
pub fn find_skirmish(id_or_path: &str, library: &Library) -> Ruling<Arc<SkirmishMission>> {
    match named_file(id_or_path, library.skirmishes().contains_key(id_or_path), library)? {
        None => library.skirmish(id_or_path),
        Some(DataFile::Skirmishes(mut missions)) if !missions.is_empty() => {
            Ok(missions.swap_remove(0).into())
        }
        Some(_) => Refusal::input(format!("{id_or_path} is a data file, but holds no skirmish mission.")),
    }
}
