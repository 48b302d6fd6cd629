//! The save file: locking it, appending to it durably, and repairing it.

use super::History;
use super::entry::{JournalEntry, Start};
use super::lines::{self, Damage, Unreadable};
use crate::base::text::counted;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const MAX_SAVE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0} already exists, and Holotable never overwrites a file. Choose another name.")]
    Exists(PathBuf),
    #[error(
        "{0} is locked: another Holotable has it open for play. Enter the command there, or quit that one first."
    )]
    InUse(PathBuf),
    #[error("{0} {1}. The file is untouched.")]
    Unreadable(PathBuf, Unreadable),
    #[error("Cannot open {0}: {cause}.", cause = cause(.1))]
    Open(PathBuf, io::Error),
    #[error("Cannot write {0}: {cause}. Nothing was changed.", cause = cause(.1))]
    Write(PathBuf, io::Error),
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full. Free some space and try again".into()
        }
        ErrorKind::FileTooLarge => {
            "the file would pass the size limit. Lift the limit, or move the save".into()
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "the file or its folder is read-only, or not yours. Use a folder that you can write to".into()
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => "there is no such file or folder".into(),
        _ => error.to_string(),
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// Everything acknowledged so far, from which a lost file is written again.
    contents: Vec<u8>,
    /// A failed append could not be cut back, so the next one must do that first.
    untidy: bool,
    pub notices: Vec<String>,
}

impl Journal {
    pub fn create(path: &Path, start: &Start) -> Result<Journal, SaveError> {
        let line = lines::encode(0, start, &start.account)
            .map_err(|error| SaveError::Write(path.into(), io::Error::other(error)))?;
        let contents = (lines::header() + &line).into_bytes();
        let file = write_new(path, &contents)?;
        Ok(Journal { path: path.into(), file, contents, untidy: false, notices: Vec::new() })
    }

    pub fn open(path: &Path) -> Result<(Journal, History), SaveError> {
        let failed = |error| SaveError::Open(path.into(), error);
        let mut file = open_regular(path, true).map_err(failed)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(SaveError::InUse(path.into())),
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                return Err(failed(error));
            }
            _ => {}
        }
        let contents = read_all(&mut file).map_err(failed)?;
        let reading = lines::read(&contents).map_err(|why| SaveError::Unreadable(path.into(), why))?;
        let mut journal = Journal { path: path.into(), file, contents, untidy: false, notices: Vec::new() };
        if let Some(damage) = &reading.damage {
            journal.repair(damage, reading.intact)?;
        }
        Ok((journal, reading.history))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Keeps what cannot be read in a file of its own, and only then cuts it off.
    fn repair(&mut self, damage: &Damage, intact: usize) -> Result<(), SaveError> {
        let (suffix, kept, what) = match damage {
            Damage::Torn => ("torn", &self.contents[intact..], "It is set aside in"),
            Damage::Corrupt { .. } => ("damaged", &self.contents[..], "The original file is kept as"),
        };
        let (copy, _) = write_beside(&self.path, suffix, kept)?;
        self.contents.truncate(intact);
        self.cut_back().map_err(|error| SaveError::Write(self.path.clone(), error))?;
        self.notices.push(format!("{} {what} {}.", describe(damage), copy.display()));
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.untidy = true;
        self.file.set_len(self.contents.len() as u64)?;
        self.file.sync_data()?;
        self.untidy = false;
        Ok(())
    }

    pub fn append(&mut self, number: u64, entry: &JournalEntry) -> Result<(), SaveError> {
        self.ensure_in_place()?;
        self.write_line(number, entry).map_err(|error| {
            // If this fails too, `untidy` stays set.
            let _ = self.cut_back();
            SaveError::Write(self.path.clone(), error)
        })
    }

    fn write_line(&mut self, number: u64, entry: &JournalEntry) -> io::Result<()> {
        // A crash can leave a whole entry without its line end.
        let gap = if self.contents.ends_with(b"\n") { "" } else { "\n" };
        let line =
            gap.to_string() + &lines::encode(number, entry, &entry.account).map_err(io::Error::other)?;
        if (self.contents.len() + line.len()) as u64 > MAX_SAVE_BYTES {
            return Err(too_large());
        }
        if self.untidy {
            self.cut_back()?;
        }
        self.file.seek(SeekFrom::Start(self.contents.len() as u64))?;
        self.file.write_all(line.as_bytes())?;
        self.file.sync_data()?;
        self.contents.extend(line.as_bytes());
        Ok(())
    }

    /// Notices a save that was deleted, moved or overwritten, and writes the game out again.
    pub fn ensure_in_place(&mut self) -> Result<(), SaveError> {
        // A link whose target has gone still holds the name, and counts as another file.
        let Ok(found) = self.path.metadata().or_else(|_| self.path.symlink_metadata()) else {
            std::fs::create_dir_all(folder_of(&self.path))
                .map_err(|error| SaveError::Write(self.path.clone(), error))?;
            self.file = write_new(&self.path, &self.contents)?;
            self.notices
                .push(format!("{} had been deleted or moved, and is written again.", self.path.display()));
            return Ok(());
        };
        if !is_same_file(&found, &self.file) || (found.len() != self.contents.len() as u64 && !self.untidy) {
            let (path, file) = write_beside(&self.path, "continued.ron", &self.contents)?;
            self.notices.push(format!(
                "Another program changed {}, so this game goes on in {}.",
                self.path.display(),
                path.display()
            ));
            (self.path, self.file) = (path, file);
        }
        Ok(())
    }
}

pub fn peek(path: &Path) -> Result<(History, Option<String>), SaveError> {
    let contents = open_regular(path, false)
        .and_then(|mut file| read_all(&mut file))
        .map_err(|error| SaveError::Open(path.into(), error))?;
    let reading = lines::read(&contents).map_err(|why| SaveError::Unreadable(path.into(), why))?;
    Ok((reading.history, reading.damage.as_ref().map(describe)))
}

fn describe(damage: &Damage) -> String {
    match damage {
        Damage::Torn => "The save's last line is torn: it was cut off before it was complete.".into(),
        Damage::Corrupt { line, lost } => {
            format!(
                "The save is damaged at line {line}. The game opens at the last good entry; lost from there on: {}.",
                counted(lost, "line")
            )
        }
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("a save may be at most {} MB", MAX_SAVE_BYTES >> 20))
}

/// Opening a pipe or a device could wait for ever.
fn open_regular(path: &Path, write: bool) -> io::Result<File> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    File::options().read(true).write(write).open(path)
}

fn read_all(file: &mut File) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    file.read_to_end(&mut contents).map(|_| contents)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Creates a file that is whole, synced and locked from the moment that it has its name.
fn write_new(path: &Path, contents: &[u8]) -> Result<File, SaveError> {
    let attempt = || -> io::Result<File> {
        let mut draft = tempfile::Builder::new().prefix(".holotable").tempfile_in(folder_of(path))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        // Nobody else knows this file yet, so only a file system without locks can refuse.
        let _ = draft.as_file().try_lock();
        let file = draft.persist_noclobber(path)?;
        // Not every platform can sync a folder.
        let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
        Ok(file)
    };
    attempt().map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => SaveError::Exists(path.into()),
        _ => SaveError::Write(path.into(), error),
    })
}

/// Writes `game.ron.SUFFIX`, or `game.ron.2.SUFFIX` and so on if that is taken.
fn write_beside(path: &Path, suffix: &str, contents: &[u8]) -> Result<(PathBuf, File), SaveError> {
    let mut copy = path.with_added_extension(suffix);
    for number in 2.. {
        if copy.symlink_metadata().is_err() {
            break;
        }
        copy = path.with_added_extension(format!("{number}.{suffix}"));
    }
    write_new(&copy, contents).map(|file| (copy, file))
}

#[cfg(unix)]
fn is_same_file(found: &std::fs::Metadata, file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|own| (own.dev(), own.ino()) == (found.dev(), found.ino()))
}

/// Elsewhere the lock is mandatory, and the length check has to do.
#[cfg(not(unix))]
fn is_same_file(_: &std::fs::Metadata, _: &File) -> bool {
    true
}
