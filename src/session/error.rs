//! Why a save cannot be opened or written, and what to do about it.

use super::lines::Unreadable;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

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

impl SaveError {
    pub(super) fn of_new_file(path: &Path, error: io::Error) -> SaveError {
        match error.kind() {
            ErrorKind::AlreadyExists => SaveError::Exists(path.into()),
            _ => SaveError::Write(path.into(), error),
        }
    }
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
