//! The saved armies, from which the builder opens.

use super::{Builder, Purpose};
use crate::army_list::ListGame;
use crate::content::Library;
use crate::home::Home;
use crate::setup::BUILD_ARMY;
use crate::ui::draw::{Canvas, hint};
use crate::ui::input::{Event, Key};
use crate::ui::picker::Picker;
use crate::view::{Choice, Tone, heading, line};
use ratatui::layout::Rect;
use std::ops::ControlFlow;
use std::sync::Arc;

pub struct SavedArmies {
    game: ListGame,
    picker: Picker,
    builder: Option<Builder>,
}

impl SavedArmies {
    pub fn new(game: ListGame, library: &Library) -> SavedArmies {
        let saved = library.armies.iter().filter(|(_, text)| ListGame::of(text, library) == game).map(
            |(file, text)| {
                let mut army = game.new_builder()();
                let detail = army
                    .import(text, library)
                    .map_or_else(|_| "has faults to mend".into(), |()| army.totals());
                Choice::new(file, if army.name().is_empty() { file } else { army.name() }).detail(detail)
            },
        );
        let choices = std::iter::once(Choice::new(BUILD_ARMY, "Build or paste a new army")).chain(saved);
        SavedArmies { game, picker: Picker::new(choices.collect()), builder: None }
    }

    pub fn handle(&mut self, event: &Event, library: &mut Arc<Library>, home: &Home) -> ControlFlow<()> {
        match (&mut self.builder, event) {
            (Some(builder), _) => {
                if builder.handle(event, library, home).is_some() {
                    *self = SavedArmies::new(self.game, library);
                }
            }
            (None, Event::Key(Key::Enter)) => {
                self.builder = self.picker.current().map(|choice| {
                    let mut builder = Builder::new(self.game.new_builder(), Purpose::Keep, library);
                    if let Some(text) = library.armies.get(&choice.template) {
                        builder.open(&choice.template, text, library);
                    }
                    builder
                });
            }
            (None, Event::Key(Key::Esc)) if self.picker.query.text().is_empty() => {
                return ControlFlow::Break(());
            }
            (None, Event::Key(Key::Esc)) => self.picker.clear_query(),
            (None, _) => self.picker.handle(event),
        }
        ControlFlow::Continue(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(builder) = &self.builder {
            return builder.draw(canvas, area);
        }
        let title = match self.game {
            ListGame::Assault => "Armies",
            ListGame::Legion => "Legion armies, original edition",
        };
        let head = [heading(title), line("Build an army, or open a saved one to change or export it.")];
        let keys = vec![hint("↑↓", "move"), hint("Enter", "open"), hint("Esc", "back")];
        let inner = crate::ui::start::page(canvas, area, "Armies", &head, &[], keys);
        canvas.picker(inner, &self.picker, |_| Tone::Plain.of(" "));
    }
}
