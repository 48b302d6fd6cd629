//! Tells which game an army list is for, since both games' lists share a folder.

use crate::content::Library;
use crate::setup::NewArmyBuilder;
use crate::{assault, legion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListGame {
    Assault,
    Legion,
}

impl ListGame {
    /// The game that reads the list with fewer faults. A tie goes to Imperial Assault.
    pub fn of(text: &str, library: &Library) -> ListGame {
        let is_legion = legion::army::Army::recognises(text).unwrap_or_else(|| {
            ListGame::Legion.faults(text, library) < ListGame::Assault.faults(text, library)
        });
        if is_legion { ListGame::Legion } else { ListGame::Assault }
    }

    pub fn new_builder(self) -> NewArmyBuilder {
        match self {
            ListGame::Assault => assault::army::present::new_builder,
            ListGame::Legion => legion::army::present::new_builder,
        }
    }

    /// Lines that cannot be read, which weigh most, and building rules that are broken.
    fn faults(self, text: &str, library: &Library) -> (usize, usize) {
        let mut army = self.new_builder()();
        match army.import(text, library) {
            Ok(()) => (0, army.checks().len()),
            Err(faults) => (faults.len(), 0),
        }
    }
}
