//! The whole interface, driven by keys and drawn to a buffer.

use super::LIBRARY;
use crate::base::{Seat, Viewer};
use crate::home::Home;
use crate::session::{SeatView, Session, Submission};
use crate::ui::{App, Event, Key, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::Value;

pub const THEME: Theme = Theme { colour: true, ascii: false };

pub struct Screen {
    pub app: App,
    pub home: tempfile::TempDir,
}

/// Characters, and key names in angle brackets.
pub fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(first) = text.chars().next() {
        let named = text.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        keys.push(named.map_or(Key::Char(first), |(name, _)| Key::parse(name).unwrap()));
        text = named.map_or(&text[first.len_utf8()..], |(_, rest)| rest);
    }
    keys
}

pub fn text_of(buffer: &Buffer) -> String {
    let rows = buffer
        .content
        .chunks(buffer.area.width.max(1).into())
        .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.map(|row| row.trim_end().to_string() + "\n").collect()
}

impl Screen {
    pub fn start() -> Screen {
        let home = tempfile::tempdir().unwrap();
        Screen { app: App::new(Home::at(home.path()), LIBRARY.clone(), THEME, None, None), home }
    }

    /// The dashboard, after some commands.
    pub fn game(setup: &str, commands: &str) -> Screen {
        Screen::game_with(setup, commands, THEME, None)
    }

    pub fn game_with(setup: &str, commands: &str, theme: Theme, seat: Option<Seat>) -> Screen {
        let home = tempfile::tempdir().unwrap();
        let (setup, forced) = crate::cli::parse_setup(setup, &LIBRARY).unwrap();
        let mut session =
            Session::create(&home.path().join("game.ron"), &setup, 7, forced, LIBRARY.clone()).unwrap();
        for line in commands.split_terminator(';') {
            session.submit(Submission { line, ..Submission::default() }).unwrap();
        }
        Screen {
            app: App::new(Home::at(home.path()), LIBRARY.clone(), theme, None, Some((session, seat))),
            home,
        }
    }

    pub fn press(&mut self, text: &str) -> &mut Screen {
        for key in keys(text) {
            assert!(self.app.handle(&Event::Key(key)).is_continue());
        }
        self
    }

    pub fn frame(&self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.app.draw(&mut buffer);
        buffer
    }

    /// Clicks on the first place where this is shown at 80x24.
    #[track_caller]
    pub fn click(&mut self, wanted: &str) -> &mut Screen {
        let text = self.shows(wanted).text(80, 24);
        let place = text
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line.split_once(wanted)?.0.chars().count() as u16, row)));
        let (column, row) = place.unwrap();
        assert!(self.app.handle(&Event::Click { column, row }).is_continue());
        self
    }

    pub fn text(&self, width: u16, height: u16) -> String {
        text_of(&self.frame(width, height))
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Screen {
        let text = self.text(80, 24);
        assert!(text.contains(wanted), "no \"{wanted}\" in\n{text}");
        self
    }

    #[track_caller]
    pub fn hides(&mut self, unwanted: &str) -> &mut Screen {
        let text = self.text(160, 50);
        assert!(!text.contains(unwanted), "\"{unwanted}\" in\n{text}");
        self
    }

    pub fn snapshot(&mut self, name: &str) -> &mut Screen {
        self.snapshot_at(name, [(80, 24), (160, 50)])
    }

    pub fn snapshot_at<const N: usize>(&mut self, name: &str, sizes: [(u16, u16); N]) -> &mut Screen {
        let text = sizes.map(|(width, height)| self.text(width, height)).concat();
        let sizes = sizes.map(|(width, height)| format!("{width}x{height}")).join(", then ");
        insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, text, &sizes);
        });
        self
    }

    /// A value of the game as it is on disk.
    pub fn at(&self, path: &str) -> Value {
        let (history, _) = Session::peek(&self.home.path().join("game.ron")).unwrap();
        Value::from(SeatView::new(&history, &LIBRARY, Viewer::Everything).json())
            .pointer(&format!("/{path}"))
            .cloned()
            .unwrap_or_default()
    }
}
