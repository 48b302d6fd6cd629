//! Writing files so that a crash leaves them whole. Only their owner can read them.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::NamedTempFile;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits until the file's contents are on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // On macOS that asks for a full flush, which a network share does not offer.
    #[cfg(unix)]
    let synced = synced.or_else(|error| {
        use rustix::io::Errno;
        let unsupported = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
        match Errno::from_io_error(&error) {
            Some(number) if unsupported.contains(&number) => Ok(rustix::fs::fsync(file)?),
            _ => Err(error),
        }
    });
    synced
}

fn draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new().prefix(".holotable").tempfile_in(folder_of(path))?;
    draft.write_all(contents)?;
    sync(draft.as_file())?;
    Ok(draft)
}

/// Makes a file under a name that must be free.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<File> {
    let file = match draft(path, contents)?.persist_noclobber(path) {
        Ok(file) => file,
        Err(refused) if refused.error.kind() == ErrorKind::AlreadyExists => return Err(refused.error),
        // A share or a memory stick may only have the rename that overwrites, so the name is claimed first.
        Err(refused) => {
            File::create_new(path)?;
            refused.file.persist(path)?
        }
    };
    // Not every platform can sync a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(file)
}

/// Replaces a file in one step, and makes its folder if it must.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder_of(path))?;
    draft(path, text.as_bytes())?.persist(path)?;
    Ok(())
}

/// Makes a fresh file that standard output is sent to owner-only. One that holds something is the user's to keep.
#[cfg(unix)]
pub fn keep_output_private() {
    use rustix::fs::{FileType, Mode, fchmod, fstat};
    let output = io::stdout();
    if fstat(&output).is_ok_and(|file| FileType::from_raw_mode(file.st_mode).is_file() && file.st_size == 0) {
        // A file system without owners has nothing to set.
        let _ = fchmod(&output, Mode::RUSR | Mode::WUSR);
    }
}

/// A file takes the permissions of its folder here.
#[cfg(not(unix))]
pub fn keep_output_private() {}
