//! Looking round the map, which then has the whole screen. No key here reaches the game.

use super::cursor::{Cursor, Outlook};

use crate::base::Seat;
use crate::base::text::counted;
use crate::geometry::Square;
use crate::ui::dashboard::{Dashboard, Mode, panels};
use crate::ui::draw::{Canvas, hint, take_right, text};
use crate::ui::input::{Event, Key};
use crate::view::map::{MapView, Overlay};
use crate::view::{Panel, Rich, Tone, line};
use ratatui::layout::Rect;

const LEAST_LEGEND: u16 = 25;

pub struct Look {
    pub cursor: Cursor,
    /// Where it began, which distances are counted from.
    start: Square,
    /// The map of a game that has no board.
    setup: Option<MapView>,
    shows_sight: bool,
    shows_tiles: bool,
}

impl Dashboard {
    fn map_of<'a>(&'a self, look: &'a Look) -> Option<&'a MapView> {
        look.setup.as_ref().or(self.scene.view.map.as_ref())
    }

    /// Without a square, it starts at the selected figure.
    pub(in crate::ui::dashboard) fn look_round(&mut self, at: Option<Square>, shows_sight: bool) {
        let setup = self
            .scene
            .view
            .map
            .is_none()
            .then(|| self.session.lock().view(self.viewer).setup_map())
            .flatten();
        let Some(map) = setup.as_ref().or(self.scene.view.map.as_ref()) else {
            self.notice = Some(Tone::Muted.of("There is no map to show just now."));
            return;
        };
        let selected =
            self.scene.selected_row().and_then(|row| map.miniature(row.id)).map(|own| own.body.base);
        let start = at
            .or(selected.or(map.focus).map(|base| base.at))
            .or(map.grid.squares().next())
            .unwrap_or_default();
        let shows_tiles = setup.is_some() && !shows_sight;
        self.mode =
            Mode::Look(Box::new(Look { cursor: Cursor::at(start), start, setup, shows_sight, shows_tiles }));
    }

    pub(in crate::ui::dashboard) fn look(&mut self, mut look: Box<Look>, event: &Event) {
        let key = match event {
            Event::Key(key) => *key,
            Event::Wheel { lines, .. } => {
                if *lines < 0 {
                    Key::Up
                } else {
                    Key::Down
                }
            }
            Event::Paste(_) | Event::Click { .. } => return self.mode = Mode::Look(look),
        };
        let Some(map) = look.setup.as_ref().or(self.scene.view.map.as_ref()) else { return };
        match key {
            _ if look.cursor.handle(key, map) => {}
            Key::Esc => return,
            Key::Enter if look.setup.is_some() => return,
            Key::Enter => self.point_out(look.cursor.square),
            Key::Char('#') => look.shows_tiles = !look.shows_tiles,
            Key::Char('+' | '-' | '=') => self.scene.map.zoom(),
            _ if self.key_for("sight") == Some(key) => look.shows_sight = !look.shows_sight,
            _ if self.key_for("map") == Some(key) => return,
            _ => {}
        }
        self.mode = Mode::Look(look);
    }

    /// Every screen shows it, until the game moves on.
    pub(in crate::ui::dashboard) fn point_out(&mut self, square: Square) {
        if self.scene.view.map.as_ref().is_some_and(|map| map.grid.has(square)) {
            self.session.lock().presence.point(self.actor().seat, square);
        } else {
            self.notice = Some(Tone::Bad.of(format!("{square} is not on this game's board.")));
        }
    }

    pub(in crate::ui::dashboard) fn draw_look(&self, canvas: &mut Canvas, mut area: Rect, look: &Look) {
        let Some(map) = self.map_of(look) else { return };
        let (inks, square) = (canvas.inks(), look.cursor.square);
        let mut overlay = Overlay {
            cursor: Some(square.into()),
            pointer: self.scene.map.pointer,
            shows_tiles: look.shows_tiles,
            ..Overlay::default()
        };
        let mut footer = Rich::new();
        if look.shows_sight && map.grid.has(square) {
            let figure = map.miniature_on(square).filter(|own| own.side.is_some());
            let outlook = Outlook::from(
                map,
                figure.map_or(square.into(), |own| own.body),
                figure.map(|own| own.id),
                true,
            );
            outlook.add_to(&mut overlay, figure.is_some(), inks);
            footer = outlook.describe();
        }
        let (scale, map_width) = self.scene.fit_map(map, area, 0);
        let spare = area.width - map_width;
        let width = if spare >= LEAST_LEGEND {
            spare
        } else if look.shows_tiles && area.width >= 80 {
            LEAST_LEGEND
        } else {
            0
        };
        let beside = take_right(&mut area, width);
        self.scene.map.draw(canvas, area, map, scale, &overlay, &footer);
        let sides: [Seat; 2] = self.session.lock().view(self.viewer).sides();
        let legend =
            Panel::new("Signs", text::flow(inks.legend(sides), usize::from(beside.width).saturating_sub(2)));
        let doubts = Panel::new("Check in the book", map.doubts.iter().map(line).collect());
        let tiles = tile_list(map, square);
        let shown = if look.shows_tiles { [&tiles, &doubts] } else { [&legend, &doubts] };
        panels::draw(
            canvas,
            beside,
            &Vec::from_iter(shown.into_iter().filter(|panel| !panel.lines.is_empty() && !beside.is_empty())),
        );
    }

    pub(in crate::ui::dashboard) fn look_prompt(&self, look: &Look) -> Rich {
        let Some(map) = self.map_of(look) else { return Rich::new() };
        let square = look.cursor.square;
        let tile = map.tiles.iter().rfind(|tile| tile.covers(square)).filter(|_| look.shows_tiles);
        let far = map
            .grid
            .distance(&[look.start], &[square])
            .filter(|distance| *distance > 0 && map.grid.has(square));
        let far = far.map(|distance| format!("{} from {}", counted(distance, "space"), look.start));
        let more = tile.map(|tile| tile.describe()).or(far).map(|text| Tone::Muted.of(format!("  {text}")));
        [Rich::from_iter(self.banner()), line(" "), look.cursor.describe(map), Rich::from_iter(more)].concat()
    }

    pub(in crate::ui::dashboard) fn look_hints(&self, look: &Look) -> Vec<Rich> {
        let sight = self.key_for("sight").map(|key| hint(key, "sight"));
        let point = look.setup.is_none().then(|| hint("Enter", "point"));
        let rest = [hint("#", "tiles"), hint("+", "zoom"), hint("Tab", "next thing")];
        [hint("←↑↓→", "or a name")].into_iter().chain(sight).chain(point).chain(rest).collect()
    }
}

/// The nearest to the cursor first, since a short window cannot list them all.
fn tile_list(map: &MapView, square: Square) -> Panel {
    let mut tiles: Vec<_> = map.tiles.iter().collect();
    tiles.sort_by_key(|tile| tile.at.iter().map(|patch| patch.gap(square.into())).min());
    let lines = tiles
        .into_iter()
        .map(|tile| vec![if tile.covers(square) { Tone::Key } else { Tone::Plain }.of(tile.describe())]);
    Panel::new("Tiles, nearest first", lines.collect())
}
