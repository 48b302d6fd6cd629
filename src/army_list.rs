//! Tells which game an army list is for, since both games' lists share a folder.

use crate::content::Library;
use crate::content::lists::{self, Names, Weight};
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

    /// From the weightiest: the other game's cards, unknown names, other faults, loose matches, and warnings.
    fn faults(self, text: &str, library: &Library) -> [usize; 5] {
        let is_foreign = |name: &str| self.other().has_card(name, library) && !self.has_card(name, library);
        let mut army = self.new_builder()();
        match army.import(text, library) {
            Ok(()) => {
                // Such a card on the first line passes for the title.
                let foreign =
                    usize::from(text.trim_start().starts_with(army.name()) && is_foreign(army.name()));
                let loose = army.remarks().iter().filter(|remark| remark.weight == Weight::Reading).count();
                // An upgrade of Legion's may have any name, so it is no better a match than a short one.
                let unchecked = army.rows().iter().filter(|row| row.cost.is_none()).count();
                [foreign, 0, 0, loose + unchecked, army.checks().len()]
            }
            Err(faults) => {
                let doubts = faults.iter().filter_map(|fault| fault.doubt.as_ref());
                let foreign =
                    doubts.clone().filter(|doubt| doubt.is_unknown && is_foreign(&doubt.key)).count();
                let ambiguous = doubts.filter(|doubt| !doubt.is_unknown).count();
                [foreign, faults.len() - ambiguous, ambiguous, 0, 0]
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
