//! The user's own folders: settings, data files and saves.

mod reading;

pub use reading::{find_mission, find_skirmish, read_data_file, read_data_folder, read_text};

use crate::base::text::slug;
use crate::content::{Library, files};
use crate::system::disk;
use crate::system::lock::Lock;
use etcetera::BaseStrategy;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MAX_RECENT: usize = 50;

pub enum ArmyNotSaved {
    /// Its file holds a different army.
    NameTaken,
    Disk(String),
}

#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The platform's folders, unless `HOLOTABLE_HOME` names one folder for everything.
    pub fn locate() -> Home {
        if let Some(folder) = std::env::var_os("HOLOTABLE_HOME").filter(|folder| !folder.is_empty()) {
            return Home::at(Path::new(&folder));
        }
        match etcetera::base_strategy::choose_native_strategy() {
            Ok(platform) => Home {
                config: platform.config_dir().join("holotable"),
                data: platform.data_dir().join("holotable"),
            },
            Err(_) => Home::at(Path::new("holotable")),
        }
    }

    pub fn at(folder: &Path) -> Home {
        Home { config: folder.into(), data: folder.into() }
    }

    pub fn keys_file(&self) -> PathBuf {
        self.config.join("keys.ron")
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub fn ssh_folder(&self) -> PathBuf {
        self.config.join("ssh")
    }

    pub fn data_folder(&self) -> PathBuf {
        self.data.join("data")
    }

    fn armies_folder(&self) -> PathBuf {
        self.data.join("armies")
    }

    /// The text of each saved army by its file's name, and why any file was left out.
    pub fn armies(&self) -> (BTreeMap<String, String>, Vec<String>) {
        let (mut armies, mut problems) = (BTreeMap::new(), Vec::new());
        for entry in std::fs::read_dir(self.armies_folder()).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if path.is_file() && !name.starts_with('.') {
                match read_text(&path) {
                    Ok(text) => drop(armies.insert(name.strip_suffix(".txt").unwrap_or(&name).into(), text)),
                    Err(fault) => problems.push(format!("{}: {fault}", path.display())),
                }
            }
        }
        (armies, problems)
    }

    /// Saves a list under its name. `may_replace` judges any other text that the file holds.
    pub fn save_army(
        &self,
        name: &str,
        text: &str,
        may_replace: impl Fn(&str) -> bool,
    ) -> Result<PathBuf, ArmyNotSaved> {
        let stem: String = slug(name).chars().take(100).collect();
        let path = self.armies_folder().join(format!("{}.txt", if stem.is_empty() { "army" } else { &stem }));
        if path.exists() {
            let old = read_text(&path).unwrap_or_default();
            if old != text && !may_replace(&old) {
                return Err(ArmyNotSaved::NameTaken);
            }
        }
        disk::replace(&path, text)
            .map_err(|error| ArmyNotSaved::Disk(format!("Cannot write {}: {error}", path.display())))?;
        Ok(path)
    }

    fn remembered_file(&self) -> PathBuf {
        self.config.join("remembered.ron")
    }

    fn recent_file(&self) -> PathBuf {
        self.data.join("recent.ron")
    }

    /// The shipped content with the user's own on top.
    pub fn library(&self) -> Library {
        let mut library = Library::with_own_files(read_data_folder(&self.data_folder()));
        let (armies, problems) = self.armies();
        library.armies = armies;
        library.unreadable.extend(problems);
        match read_or_default(&self.remembered_file()) {
            Ok(remembered) => library.remembered = remembered,
            Err(problem) => library.unreadable.push(problem),
        }
        library
    }

    /// Keeps answers for later games. An empty value forgets.
    pub fn remember(&self, answers: &[(String, String)]) -> Result<(), String> {
        if answers.is_empty() {
            return Ok(());
        }
        update_ron(&self.remembered_file(), |remembered: &mut BTreeMap<String, String>| {
            remembered.extend(answers.iter().cloned());
            remembered.retain(|_, value| !value.is_empty());
        })
    }

    /// A name in the saves folder that no file has yet.
    pub fn new_save(&self, title: &str, mut newest: impl FnMut(&Path) -> PathBuf) -> io::Result<PathBuf> {
        std::fs::create_dir_all(self.saves_folder())?;
        let mut names =
            (1..).map(|number: u32| self.saves_folder().join(format!("{}-{number}.ron", slug(title))));
        // A game that went on in another file keeps its old name.
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err() && newest(path) == *path;
        names.find(is_free).ok_or_else(|| io::Error::other("no name is free"))
    }

    /// Lists a save on the start screen, wherever it is kept.
    pub fn note_recent(&self, save: &Path) {
        let Ok(save) = std::path::absolute(save) else { return };
        let _lock = Lock::wait_for(&self.recent_file());
        let mut recent: Vec<PathBuf> = read_or_default(&self.recent_file()).unwrap_or_default();
        recent.retain(|other| *other != save);
        recent.insert(0, save);
        recent.truncate(MAX_RECENT);
        // The list is only a convenience, so a game goes on without it.
        let _ = write_ron(&self.recent_file(), &recent);
    }

    /// Every known save, the last played first. `newest` leads from a save to the file that its game goes on in.
    pub fn saves(&self, mut newest: impl FnMut(&Path) -> PathBuf) -> Vec<(PathBuf, SystemTime)> {
        let kept =
            std::fs::read_dir(self.saves_folder()).into_iter().flatten().flatten().map(|entry| entry.path());
        let kept = kept.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let elsewhere: Vec<PathBuf> = read_or_default(&self.recent_file()).unwrap_or_default();
        let dated = |path: PathBuf| Some((path.canonicalize().ok()?, path.metadata().ok()?.modified().ok()?));
        let mut saves: Vec<(PathBuf, SystemTime)> =
            kept.chain(elsewhere).map(|path| newest(&path)).filter_map(dated).collect();
        saves.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        saves.dedup();
        saves
    }
}

/// A file that is absent or empty holds the default.
pub fn read_or_default<T: serde::de::DeserializeOwned + Default>(path: &Path) -> Result<T, String> {
    if !path.exists() {
        return Ok(T::default());
    }
    read_text(path)
        .and_then(
            |source| {
                if files::first_mark(&source).is_some() { files::parse(&source) } else { Ok(T::default()) }
            },
        )
        .map_err(|fault| format!("{}: {fault}", path.display()))
}

/// Changes a file of settings, while no other Holotable does. It is written only if that makes a difference.
pub fn update_ron<T>(path: &Path, change: impl FnOnce(&mut T)) -> Result<(), String>
where
    T: serde::Serialize + serde::de::DeserializeOwned + Default + Clone + PartialEq,
{
    // If this fails, so does the write, which reports it.
    let _ = std::fs::create_dir_all(disk::folder_of(path));
    let _lock = Lock::wait_for(path);
    let before: T = read_or_default(path)?;
    let mut after = before.clone();
    change(&mut after);
    if after == before { Ok(()) } else { write_ron(path, &after) }
}

fn write_ron(path: &Path, value: &impl serde::Serialize) -> Result<(), String> {
    let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new()).map_err(io::Error::other);
    text.and_then(|text| disk::replace(path, &(text + "\n")))
        .map_err(|error| format!("Cannot write {}: {error}", path.display()))
}
