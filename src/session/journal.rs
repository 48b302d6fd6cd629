//! The journal on disk: appending to it durably, repairing it, and writing it again when its file is taken away.

use super::entry::{JournalEntry, Start};
use super::lines::{self, Damage};
use super::save_file::{self, Found, MAX_SAVE_BYTES, SaveFile};
use super::{History, Record, SaveError, continued};
use crate::system::disk;
use std::io;
use std::path::Path;

pub struct Journal {
    file: SaveFile,
    /// Everything acknowledged so far, from which a lost file is written again.
    contents: Vec<u8>,
    /// A failed append could not be cut back, so the next one must do that first.
    untidy: bool,
    /// How often the game has had to go on in another file.
    pub moves: usize,
    pub notices: Vec<String>,
}

impl Journal {
    pub fn create(path: &Path, start: &Start) -> Result<Journal, SaveError> {
        let line = lines::encode(0, start, &start.account)
            .map_err(|error| SaveError::Write(path.into(), io::Error::other(error)))?;
        let contents = (lines::header() + &line).into_bytes();
        let file = SaveFile::create(path, &contents)?;
        Ok(Journal { file, contents, untidy: false, moves: 0, notices: Vec::new() })
    }

    pub fn open(path: &Path) -> Result<(Journal, History), SaveError> {
        let (path, notice) = continued::Finder::default().newest(path);
        let (file, contents) = SaveFile::open(&path)?;
        let reading = lines::read(&contents).map_err(|why| SaveError::Unreadable(path, why))?;
        let mut journal =
            Journal { file, contents, untidy: false, moves: 0, notices: Vec::from_iter(notice) };
        if let Some(damage) = &reading.damage {
            journal.repair(damage, reading.intact)?;
        }
        Ok((journal, reading.history))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn contents(&self) -> &[u8] {
        &self.contents
    }

    pub fn unlock(&mut self) {
        self.file.unlock();
    }

    /// Keeps what cannot be read in a file of its own, and only then cuts it off.
    fn repair(&mut self, damage: &Damage, intact: usize) -> Result<(), SaveError> {
        let (suffix, kept, what) = match damage {
            Damage::Torn => ("torn", &self.contents[intact..], "It is set aside in"),
            _ => ("damaged", &self.contents[..], "The original file is kept as"),
        };
        let copy = continued::free_name_beside(self.path(), suffix);
        disk::create(&copy, kept).map_err(|error| SaveError::of_new_file(&copy, error))?;
        self.contents.truncate(intact);
        self.cut_back().map_err(|error| SaveError::Write(self.path().into(), error))?;
        self.notices.push(format!("{damage} {what} {}.", copy.display()));
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.untidy = true;
        self.file.cut_to(self.contents.len())?;
        self.untidy = false;
        Ok(())
    }

    pub fn append(&mut self, number: u64, entry: &JournalEntry) -> Result<(), SaveError> {
        let found = self.file.inspect(&self.contents);
        self.put_right(found)?;
        self.write_line(number, entry).map_err(|error| {
            // If this fails too, `untidy` stays set.
            let _ = self.cut_back();
            SaveError::Write(self.path().into(), error)
        })
    }

    fn write_line(&mut self, number: u64, entry: &JournalEntry) -> io::Result<()> {
        // A crash can leave a whole entry without its line end.
        let gap = if self.contents.ends_with(b"\n") { "" } else { "\n" };
        let line =
            gap.to_string() + &lines::encode(number, entry, &entry.account).map_err(io::Error::other)?;
        if (self.contents.len() + line.len()) as u64 > MAX_SAVE_BYTES {
            return Err(save_file::too_large());
        }
        if self.untidy {
            self.cut_back()?;
        }
        self.file.write_at(self.contents.len(), line.as_bytes())?;
        self.contents.extend(line.as_bytes());
        Ok(())
    }

    /// Writes the game out again if its save was deleted, moved or overwritten.
    fn put_right(&mut self, found: Found) -> Result<(), SaveError> {
        match found {
            Found::Same => {}
            Found::Longer if self.untidy => {}
            Found::Nothing => {
                self.file.write_again(&self.contents)?;
                self.notices.push(format!(
                    "{} had been deleted or moved, and is written again.",
                    self.path().display()
                ));
            }
            Found::Longer | Found::Other => {
                let new = continued::free_name_beside(self.path(), continued::SUFFIX);
                let old = std::mem::replace(&mut self.file, SaveFile::create(&new, &self.contents)?);
                self.moves += 1;
                self.notices.push(format!(
                    "Another program changed {}, so this game goes on in {}. Resuming opens the one that was played last.",
                    old.path().display(),
                    new.display()
                ));
            }
        }
        Ok(())
    }

    /// Makes sure that the game is on disk, with no entry to add.
    pub fn ensure_kept(&mut self) -> Result<(), SaveError> {
        match self.file.inspect(&self.contents) {
            // Nothing of this game is lost, and a continuation would hide the later play.
            Found::Longer if !self.untidy => {
                let path = self.path().display();
                self.notices.push(format!("Another program added to {path}. Resume it to see what."));
                Ok(())
            }
            found => self.put_right(found),
        }
    }
}

pub fn peek(path: &Path) -> Result<(Record, Vec<String>), SaveError> {
    let (path, notice) = continued::Finder::default().newest(path);
    let save = save_file::read(&path)?;
    let reading = lines::read(&save).map_err(|why| SaveError::Unreadable(path, why))?;
    Ok((
        Record { history: reading.history, save },
        notice.into_iter().chain(reading.damage.as_ref().map(Damage::to_string)).collect(),
    ))
}
