//! The dashboard as the terminal's loop drives it, with its output thrown away.

use super::Outcome;
use super::game::Save;
use crate::home::Home;
use crate::ui::terminal::Painter;
use crate::ui::{App, Event, Key, Theme};
use ratatui::layout::Rect;

const WINDOW: Rect = Rect::new(0, 0, 200, 60);

pub struct Screen {
    app: App,
    painter: Painter,
    save: Save,
}

impl Screen {
    pub fn open(save: Save) -> Outcome<Screen> {
        let (home, theme) = (Home::at(save.folder.path()), Theme { colour: true, ascii: false });
        let app = App::new(home, save.library.clone(), theme, None, Some((save.resume()?.0, None)));
        Ok(Screen { app, painter: Painter::default(), save })
    }

    /// Handles each key, then draws the frame and encodes the cells that changed.
    pub fn press(&mut self, keys: &str) -> Outcome<()> {
        let mut keys = keys.chars().map(|sign| if sign == '\n' { Key::Enter } else { Key::Char(sign) });
        if keys.any(|key| self.app.handle(&Event::Key(key)).is_break()) {
            return Err("the dashboard quit".into());
        }
        let mut frame = Painter::blank(WINDOW);
        let cursor = self.app.draw(&mut frame);
        std::hint::black_box(self.painter.paint(frame, cursor)?);
        Ok(())
    }

    /// What any frame costs: clearing the cells and comparing them with the last frame's.
    pub fn draw_nothing(&mut self) -> Outcome<()> {
        std::hint::black_box(self.painter.paint(Painter::blank(WINDOW), None)?);
        Ok(())
    }

    /// How many entries the save holds, which shows whether keys did anything.
    pub fn entries(&self) -> Outcome<u64> {
        Ok(crate::session::Session::peek(&self.save.path())?.0.length())
    }
}
