//! An open save: its lock, and whether the file under its name is still the one that this game wrote.

use super::SaveError;
use crate::system::disk;
use crate::system::lock::{self, Lock, Taken};
use same_file::Handle;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub const MAX_SAVE_BYTES: u64 = 256 << 20;
/// A file's times are too coarse to show every change, so this much of its end is always compared.
const ALWAYS_COMPARED: usize = 256 << 10;

pub struct SaveFile {
    path: PathBuf,
    handle: Handle,
    lock: Lock,
    /// As of the last write or comparison.
    stamp: Option<Stamp>,
}

/// What any write to a file alters.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Unlike `modified`, no program can set this back.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Stamp {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

/// What stands under the save's name.
pub enum Found {
    /// The game's own file, or an identical copy that is now taken for it.
    Same,
    Nothing,
    /// The whole game and more, as when it has been played on elsewhere.
    Longer,
    Other,
}

impl SaveFile {
    pub fn create(path: &Path, contents: &[u8]) -> Result<SaveFile, SaveError> {
        let lock = Lock::try_take(path).map_err(|Taken| SaveError::Exists(path.into()))?;
        let file = disk::create(path, contents).map_err(|error| SaveError::of_new_file(path, error))?;
        SaveFile::hold(path, file, lock)
    }

    /// Also returns the file's contents.
    pub fn open(path: &Path) -> Result<(SaveFile, Vec<u8>), SaveError> {
        let failed = |error| SaveError::Open(path.into(), error);
        let file = open_regular(path, true).map_err(failed)?;
        let lock = Lock::try_take(path).map_err(|Taken| SaveError::InUse(path.into()))?;
        let save = SaveFile::hold(path, file, lock)?;
        let contents = read_from(save.handle.as_file(), 0).map_err(failed)?;
        Ok((save, contents))
    }

    fn hold(path: &Path, file: File, lock: Lock) -> Result<SaveFile, SaveError> {
        lock_itself(&file, &lock).map_err(|Taken| SaveError::InUse(path.into()))?;
        let handle = Handle::from_file(file).map_err(|error| SaveError::Open(path.into(), error))?;
        Ok(SaveFile { path: path.into(), stamp: stamp(&handle), handle, lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_at(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.handle.as_file();
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(bytes)?;
        self.sync()
    }

    pub fn cut_to(&mut self, length: usize) -> io::Result<()> {
        self.handle.as_file().set_len(length as u64)?;
        self.sync()
    }

    fn sync(&mut self) -> io::Result<()> {
        self.stamp = stamp(&self.handle);
        disk::sync(self.handle.as_file())
    }

    /// Compares what stands under the save's name with the game's `contents`.
    pub fn inspect(&mut self, contents: &[u8]) -> Found {
        // A link whose target has gone still holds the name, and counts as another file.
        if self.path.symlink_metadata().is_err() {
            return Found::Nothing;
        }
        self.compare(contents).unwrap_or(Found::Other)
    }

    fn compare(&mut self, contents: &[u8]) -> io::Result<Found> {
        let is_replaced = !lock::is_at(&self.handle, &self.path);
        let copy = is_replaced.then(|| Handle::from_file(open_regular(&self.path, true)?)).transpose()?;
        let handle = copy.as_ref().unwrap_or(&self.handle);
        let stamp = stamp(handle);
        if stamp.as_ref().is_some_and(|stamp| stamp.length > MAX_SAVE_BYTES) {
            return Ok(Found::Other);
        }
        let is_untouched = !is_replaced && stamp == self.stamp;
        let from = if is_untouched { contents.len().saturating_sub(ALWAYS_COMPARED) } else { 0 };
        match read_from(handle.as_file(), from)?.strip_prefix(&contents[from..]) {
            Some([]) => {}
            Some(_) => return Ok(Found::Longer),
            None => return Ok(Found::Other),
        }
        if let Some(copy) = copy {
            self.handle = copy;
            // A sync tool may have replaced the whole folder.
            if !self.lock.is_held() {
                self.lock = Lock::try_take(&self.path).unwrap_or_default();
            }
            if lock_itself(self.handle.as_file(), &self.lock).is_err() {
                return Ok(Found::Other);
            }
        }
        self.stamp = stamp;
        Ok(Found::Same)
    }

    /// Writes the save under its old name, which is free.
    pub fn write_again(&mut self, contents: &[u8]) -> Result<(), SaveError> {
        std::fs::create_dir_all(disk::folder_of(&self.path))
            .map_err(|error| SaveError::Write(self.path.clone(), error))?;
        self.unlock();
        *self = SaveFile::create(&self.path, contents)?;
        Ok(())
    }

    pub fn unlock(&mut self) {
        self.lock = Lock::default();
    }
}

/// The first release knows only of a lock on the save itself. On Windows that is a last resort: it bars readers.
fn lock_itself(file: &File, beside: &Lock) -> Result<(), Taken> {
    if cfg!(unix) || !beside.is_held() { lock::try_lock(file) } else { Ok(()) }
}

fn stamp(handle: &Handle) -> Option<Stamp> {
    handle.as_file().metadata().ok().map(Stamp::from)
}

/// A save's contents, without its lock.
pub fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    open_regular(path, false)
        .and_then(|file| read_from(&file, 0))
        .map_err(|error| SaveError::Open(path.into(), error))
}

fn read_from(mut file: &File, offset: usize) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    file.seek(SeekFrom::Start(offset as u64))?;
    file.read_to_end(&mut contents).map(|_| contents)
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

pub fn too_large() -> io::Error {
    io::Error::other(format!("a save may be at most {} MB", MAX_SAVE_BYTES >> 20))
}
