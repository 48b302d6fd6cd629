//! A click does what the keys would that lead to the same place.

use super::draft::DraftStage;
use super::{Dashboard, Exit, Mode};
use crate::base::Id;
use crate::geometry::Square;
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
            (Hit::Square(square), _) => Vec::from_iter(self.click_square(square).map(Event::Key)),
        };
        let exit = events.iter().find_map(|event| self.handle(event));
        self.refresh();
        exit
    }

    /// A first click brings the cursor, and a second takes its square. Otherwise a figure is as its row is.
    fn click_square(&mut self, square: Square) -> Option<Key> {
        let figure = self.scene.view.map.as_ref().and_then(|map| map.miniature_on(square)).map(|own| own.id);
        let cursor = match &mut self.mode {
            Mode::Look(look) => &mut look.cursor,
            Mode::Draft(draft) => match &mut draft.stage {
                DraftStage::Square(pick) => &mut pick.cursor,
                _ => return self.point_at(figure?),
            },
            Mode::Idle if figure.is_none() => {
                self.look_round(Some(square), true);
                return None;
            }
            _ => return self.point_at(figure?),
        };
        cursor.jump_to(square).then_some(Key::Enter)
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
