//! Tells which game an army list is for, since both games' lists share a folder.

use crate::content::Library;
use crate::content::lists::{self, Fault, Names, Weight};
use crate::setup::NewArmyBuilder;
use crate::{assault, legion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListGame {
    Assault,
    Legion,
}

impl ListGame {
    /// The game that the list's form shows, or else that reads it with fewer faults. A tie goes to Imperial Assault.
    pub fn of(text: &str, library: &Library) -> ListGame {
        let is_legion = is_legion_by_form(text).unwrap_or_else(|| {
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

    pub fn title(self) -> &'static str {
        match self {
            ListGame::Assault => "Imperial Assault",
            ListGame::Legion => "Legion",
        }
    }

    fn other(self) -> ListGame {
        if self == ListGame::Legion { ListGame::Assault } else { ListGame::Legion }
    }

    fn has_card(self, name: &str, library: &Library) -> bool {
        let name = lists::key(name);
        match self {
            ListGame::Assault => library.cards().values().any(|card| lists::key(&card.name) == name),
            ListGame::Legion => library.units().values().any(|card| lists::key(&card.name) == name),
        }
    }

    /// From the weightiest: unknown names, other lines that cannot be read, loose matches, and warnings.
    fn faults(self, text: &str, library: &Library) -> [usize; 4] {
        let mut army = self.new_builder()();
        match army.import(text, library) {
            // A first line that it could only take for a title is the other game's card.
            Ok(())
                if text.trim_start().starts_with(army.name())
                    && self.other().has_card(army.name(), library)
                    && !self.has_card(army.name(), library) =>
            {
                [usize::MAX; 4]
            }
            Ok(()) => {
                let loose = army.remarks().iter().filter(|remark| remark.weight == Weight::Reading).count();
                // An upgrade of Legion's may have any name, so it is no better a match than a short one.
                let unchecked = army.rows().iter().filter(|row| row.cost.is_none()).count();
                [0, 0, loose + unchecked, army.checks().len()]
            }
            Err(faults) => {
                let is_unknown = |fault: &&Fault| fault.doubt.as_ref().is_none_or(|doubt| doubt.is_unknown);
                [faults.iter().filter(is_unknown).count(), faults.len(), 0, 0]
            }
        }
    }
}

fn is_legion_by_form(text: &str) -> Option<bool> {
    if let Some(json) = lists::json(text) {
        return Some(json.contains("\"units\""));
    }
    let list = lists::read(text, &Names::<()>::default()).ok()?;
    let has_heading =
        |names: &[&str]| list.headings.iter().any(|heading| names.iter().any(|name| heading.names(name)));
    match &list.game {
        Some(game) if game.contains("legion") => Some(true),
        _ if has_heading(&["deployment-cards"]) => Some(false),
        _ => has_heading(&["corps", "operatives", "special-forces"]).then_some(true),
    }
}
