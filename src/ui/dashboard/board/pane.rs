//! The box that holds the map, which scrolls only when what matters is out of sight.

use crate::geometry::{Patch, Square};
use crate::ui::draw::{Canvas, Hit};
use crate::view::map::{MapView, Overlay, Picture, Scale};
use crate::view::{Piece, Tone};
use ratatui::layout::Rect;
use std::cell::Cell;

/// The rows' numbers stand on the left border and beside it, and the columns' letters on the top one.
const FRAME: (i32, i32) = (3, 2);
/// With fewer squares than this in sight, the roomy scale would hide the game.
const LEAST_ROOMY: (i32, i32) = (16, 13);

/// So many rows may be left empty, so that the map does not jump whenever a box of offers comes or goes.
const SLACK: i32 = 4;

#[derive(Default)]
pub struct MapPane {
    /// The player wants the usual panes instead.
    pub is_put_away: bool,
    /// The player's choice, if any.
    wants_room: Option<bool>,
    /// What is kept in sight.
    pub focus: Option<Patch>,
    /// Where some seat is pointing.
    pub pointer: Option<Square>,
    origin: Cell<Square>,
    /// As it was last drawn.
    drawn_at: Cell<Option<Scale>>,
}

/// The columns and rows of the box that holds a whole map.
pub fn box_size(map: &MapView, scale: Scale) -> (u16, u16) {
    let (width, height) = scale.size(scale.extent(map).size());
    ((width + FRAME.0) as u16, (height + FRAME.1) as u16)
}

fn squares_in(area: Rect, scale: Scale) -> (i32, i32) {
    let (across, down) = scale.pitch();
    (
        ((i32::from(area.width) - FRAME.0 - 1) / across).max(0),
        ((i32::from(area.height) - FRAME.1 - scale.margin()) / down).max(0),
    )
}

/// The first of `shown` squares out of `all`, so that those from `first` to `last` are among them, with a margin.
/// It stays where it is while that leaves at most `slack` squares empty.
fn scrolled(origin: i32, shown: i32, all: i32, (first, last): (i32, i32), slack: i32) -> i32 {
    let margin = i32::from(last - first + 3 <= shown);
    let is_in_sight = origin <= (first - margin).max(0) && (last + margin).min(all - 1) < origin + shown;
    let origin = if is_in_sight { origin } else { (first + last + 1 - shown) / 2 };
    if is_in_sight && shown < all && origin + shown <= all + slack {
        origin.max(0)
    } else {
        origin.min(all - shown).max(0)
    }
}

impl MapPane {
    /// For a box of at most this size.
    pub fn scale_in(&self, map: &MapView, most: Rect) -> Scale {
        let ((across, down), whole) = (squares_in(most, Scale::Roomy), map.grid.bounds());
        let has_room = across >= whole.width.min(LEAST_ROOMY.0) && down >= whole.height.min(LEAST_ROOMY.1);
        let flat = if across >= whole.width { Scale::Broad } else { Scale::Tight };
        if self.wants_room.unwrap_or(has_room) { Scale::Roomy } else { flat }
    }

    pub fn zoom(&mut self) {
        self.wants_room = Some(self.drawn_at.get() != Some(Scale::Roomy));
    }

    fn window(&self, map: &MapView, area: Rect, scale: Scale, focus: Option<Patch>, slack: i32) -> Patch {
        let ((across, down), whole, origin) = (squares_in(area, scale), scale.extent(map), self.origin.get());
        let size = (across.min(whole.width), down.min(whole.height));
        let focus = focus.unwrap_or(Patch::new(origin, size));
        let at = Square::new(
            scrolled(origin.x, size.0, whole.width, (focus.at.x, focus.last().x), 0),
            whole.at.y
                + scrolled(
                    origin.y - whole.at.y,
                    size.1,
                    whole.height,
                    (focus.at.y - whole.at.y, focus.last().y - whole.at.y),
                    slack,
                ),
        );
        self.origin.set(at);
        Patch::new(at, (size.0, size.1.min(whole.last().y + 1 - at.y)))
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        map: &MapView,
        scale: Scale,
        overlay: &Overlay,
        footer: &[Piece],
    ) {
        canvas.framed(area, &[], Tone::Muted);
        self.drawn_at.set(Some(scale));
        // Everybody is kept in sight, if there is room.
        let (focus, (across, down)) = (overlay.focus.or(self.focus), squares_in(area, scale));
        let all = map.miniatures.iter().map(|own| own.body.base).chain(focus).reduce(Patch::around);
        let all = all.filter(|all| all.width <= across && all.height <= down);
        let slack = if overlay.cursor.is_some() { 0 } else { SLACK / scale.pitch().1 };
        let window = self.window(map, area, scale, overlay.cursor.or(all).or(focus), slack);
        if window.area() == 0 {
            return;
        }
        let picture = Picture::new(map, overlay, window, scale, canvas.inks());
        let (left, top) = (area.x + FRAME.0 as u16 - 1, area.y + 1);
        let place = |(column, row): (i32, i32), width: i32| {
            Rect::new(left + column as u16, top + row as u16, width as u16, 1)
        };
        picture.rows().zip(top..).for_each(|(glyphs, y)| canvas.glyphs((left, y).into(), glyphs));
        let tone = |is_at_cursor: bool| if is_at_cursor { Tone::Key } else { Tone::Plain };
        for square in (Patch { height: 1, ..window }).squares() {
            let name = tone(overlay.cursor.is_some_and(|cursor| cursor.at.x == square.x))
                .of(Square::column_name(square.x));
            canvas.line(Rect { y: area.y, ..place((picture.middle_of(square).0, 0), 2) }, &[name]);
        }
        for square in (Patch { width: 1, ..window }).squares().filter(|square| square.y >= 0) {
            let name = tone(overlay.cursor.is_some_and(|cursor| cursor.at.y == square.y))
                .of(format!("{:>2}", square.y + 1));
            canvas.line(Rect { x: area.x, ..place((0, picture.place_of(square).1), 2) }, &[name]);
        }
        for square in window.squares().filter(|square| square.y >= 0) {
            canvas.hotspot(place(picture.place_of(square), scale.pitch().0), Hit::Square(square));
        }
        if let Some(cursor) = overlay.cursor.filter(|cursor| window.covers(cursor.at)) {
            canvas.put_cursor(place(picture.middle_of(cursor.at), 1).as_position());
        }
        let bottom = Rect { x: area.x + 1, y: area.bottom() - 1, width: area.width - 2, height: 1 };
        canvas.line(bottom, &beyond(map, window));
        if !footer.is_empty() {
            canvas.footer(area, footer);
        }
    }
}

/// Which ways the map goes on, each with the labels of those that are out of sight there.
fn beyond(map: &MapView, window: Patch) -> Vec<Piece> {
    let (whole, last) = (map.grid.bounds().last(), window.last());
    let ways =
        [('↑', window.at.y > 0), ('↓', last.y < whole.y), ('←', window.at.x > 0), ('→', last.x < whole.x)];
    let way_to = |at: Square| {
        [at.y < window.at.y, at.y > last.y, at.x < window.at.x, true].iter().position(|is_so| *is_so)
    };
    let mut pieces = Vec::new();
    for (index, (arrow, _)) in ways.into_iter().enumerate().filter(|(_, (_, goes_on))| *goes_on) {
        let unseen = map
            .miniatures
            .iter()
            .filter(|own| own.body.base.gap(window) > 0 && way_to(own.body.base.at) == Some(index));
        pieces.push(Tone::Plain.of(arrow));
        pieces
            .extend(unseen.filter_map(|own| Some(own.side.map_or(Tone::Warning, Tone::Side).of(own.label?))));
    }
    pieces
}
