//! A click does what the keys would that lead to the same place.

use super::draft::DraftStage;
use super::{Dashboard, Exit, Mode};
use crate::base::Id;
use crate::ui::draw::Hit;
use crate::ui::input::{Event, Key};

impl Dashboard {
    pub(super) fn click(&mut self, column: u16, row: u16) -> Option<Exit> {
        let hit = self.hotspots.borrow().at(column, row)?;
        let events = match (hit, &mut self.mode) {
            (Hit::Keys(keys), _) => keys.into_iter().map(Event::Key).collect(),
            (Hit::Choice(lines), Mode::Reminders(_)) => vec![Event::Wheel { lines, row }],
            (Hit::Choice(lines), _) => vec![Event::Wheel { lines, row }, Event::Key(Key::Enter)],
            (hit, Mode::Review(review)) => {
                review.click(hit);
                Vec::new()
            }
            (Hit::Row(id), _) => Vec::from_iter(self.point_at(id).map(Event::Key)),
            (Hit::Entry(_), _) => Vec::new(),
        };
        let exit = events.iter().find_map(|event| self.handle(event));
        self.refresh();
        exit
    }

    /// Selects a figure. Returns the key that then picks it, if one is being asked for.
    fn point_at(&mut self, id: Id) -> Option<Key> {
        self.scene.selected = self.scene.index_of(id)?;
        self.scene.log.focused = false;
        let row = self.scene.selected_row()?;
        match &self.mode {
            Mode::Marking => row.label.map(Key::Char),
            Mode::Draft(draft) => match &draft.stage {
                DraftStage::Row => Some(Key::Enter),
                DraftStage::RowList(_) => Some(Key::Char(' ')),
                DraftStage::Keys(choices) => choices
                    .iter()
                    .find(|choice| choice.key == row.label && choice.label == row.full_title())?
                    .key
                    .map(Key::Char),
                _ => None,
            },
            _ => None,
        }
    }
}
