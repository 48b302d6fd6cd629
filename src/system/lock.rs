//! Keeping two Holotables from writing one file.
//!
//! The lock is on a hidden file beside it. One on the file itself would be lost when a sync tool replaces that
//! file, and on Windows it would shut readers out.

use super::disk::folder_of;
use same_file::Handle;
use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// Some network shares give a file a new identity each time that it is opened, and no try would succeed.
const MAX_TRIES: usize = 100;

/// Another process holds the lock.
#[derive(Debug)]
pub struct Taken;

/// It holds nothing where no lock file can be made, as in a read-only folder.
#[derive(Default)]
pub struct Lock(Option<(PathBuf, Handle)>);

impl Lock {
    pub fn try_take(guarded: &Path) -> Result<Lock, Taken> {
        Lock::take(guarded, try_lock)
    }

    pub fn wait_for(guarded: &Path) -> Lock {
        let wait = |file: &File| {
            let _ = file.lock();
            Ok(())
        };
        Lock::take(guarded, wait).unwrap_or_default()
    }

    fn take(guarded: &Path, lock: impl Fn(&File) -> Result<(), Taken>) -> Result<Lock, Taken> {
        let guarded = guarded.canonicalize().unwrap_or_else(|_| guarded.into());
        let name = [".".as_ref(), guarded.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = folder_of(&guarded).join(OsString::from_iter(name));
        for _ in 0..MAX_TRIES {
            let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let Ok(handle) = opened.and_then(Handle::from_file) else { return Ok(Lock(None)) };
            lock(handle.as_file())?;
            // Its last holder may have removed it just then, and a lock on a removed file guards nothing.
            if is_at(&handle, &path) {
                return Ok(Lock(Some((path, handle))));
            }
        }
        Ok(Lock(None))
    }

    pub fn is_held(&self) -> bool {
        self.0.as_ref().is_some_and(|(path, handle)| is_at(handle, path))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((path, _)) = self.0.as_ref().filter(|_| self.is_held()) {
            // One that is left behind does no harm.
            let _ = std::fs::remove_file(path);
        }
    }
}

/// Whether the path still leads to this open file.
pub fn is_at(handle: &Handle, path: &Path) -> bool {
    // Opening a pipe could wait for ever.
    path.is_file() && Handle::from_path(path).is_ok_and(|found| found == *handle)
}

/// A file system that has no locks is no reason to refuse a game.
pub fn try_lock(file: &File) -> Result<(), Taken> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Taken),
        _ => Ok(()),
    }
}
