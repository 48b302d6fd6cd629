//! Ticking off the boxes and packs that the group owns.

use crate::base::text::joined;
use crate::content::Library;
use crate::content::collection::{COLLECTION_KEY, Collection};
use crate::home::Home;
use crate::ui::draw::{Canvas, hint};
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, Tone, heading, line};
use ratatui::layout::Rect;
use std::ops::ControlFlow;

pub struct CollectionScreen {
    owned: Collection,
    picker: Picker,
    problem: Option<String>,
}

impl CollectionScreen {
    pub fn new(library: &Library) -> CollectionScreen {
        let choices = library
            .products()
            .into_iter()
            .map(|product| Choice::new(product, library.product_title(product)));
        CollectionScreen {
            owned: library.collection(),
            picker: Picker::new(choices.collect()),
            problem: None,
        }
    }

    pub fn handle(&mut self, event: &Event, home: &Home) -> ControlFlow<()> {
        match (event, self.picker.current()) {
            (Event::Key(Key::Esc), _) if !self.picker.query.text().is_empty() => self.picker.clear_query(),
            (Event::Key(Key::Esc | Key::Tab), _) => return ControlFlow::Break(()),
            (Event::Key(Key::Enter), Some(choice)) => {
                if !self.owned.0.remove(&choice.template) {
                    self.owned.0.insert(choice.template.clone());
                }
                self.problem = home.remember(&[(COLLECTION_KEY.into(), joined(&self.owned.0, ","))]).err();
                self.picker.clear_query();
            }
            _ => self.picker.handle(event),
        }
        ControlFlow::Continue(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let head = [
            heading("Your Imperial Assault collection"),
            line(
                "Lists offer only what is ticked; with nothing ticked, everything. A campaign keeps the collection that it began with.",
            ),
        ];
        let keys =
            vec![hint("↑↓", "move"), hint("Enter", "tick or untick"), hint("Esc", "done; it is saved")];
        let inner = super::page(canvas, area, "Collection", &head, self.problem.as_slice(), keys);
        canvas.picker(inner, &self.picker, |choice| {
            Tone::Good.of(if self.owned.0.contains(&choice.template) { "✓ " } else { "  " })
        });
    }
}
