//! A map in characters.

use super::signs::Inks;
use super::{MapView, Miniature};
use crate::base::Id;
use crate::geometry::{Edge, Line, Patch, Square};
use crate::view::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A square is 3 columns by 1 row, and a level line runs along the foot of the square above it.
    Tight,
    /// The same, with 4 columns.
    Broad,
    /// A square is 4 by 2, and every line has a place of its own.
    Roomy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub sign: char,
    pub tone: Tone,
    /// A line runs along its foot.
    pub is_underlined: bool,
}

/// What a screen adds to a map.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// For squares with nobody on them. A later one covers an earlier.
    pub marks: Vec<(Square, char, Tone)>,
    /// Those that can be attacked, or that see the cursor's square.
    pub singled_out: Vec<Id>,
    pub cursor: Option<Patch>,
    /// What must be in sight, where there is no cursor.
    pub focus: Option<Patch>,
    pub pointer: Option<Square>,
    pub shows_tiles: bool,
}

pub struct Picture {
    /// The squares that it shows.
    window: Patch,
    scale: Scale,
    inks: Inks,
    width: i32,
    glyphs: Vec<Glyph>,
}

const BLANK: Glyph = Glyph { sign: ' ', tone: Tone::Plain, is_underlined: false };

impl Scale {
    /// The columns and rows from one square to the next.
    pub fn pitch(self) -> (i32, i32) {
        match self {
            Scale::Tight => (3, 1),
            Scale::Broad => (4, 1),
            Scale::Roomy => (4, 2),
        }
    }

    /// The rows that only lines take, at the top of a picture.
    pub fn margin(self) -> i32 {
        self.pitch().1 - 1
    }

    /// All the squares of a map. Where lines have no rows of their own, the topmost need a row of squares above them.
    pub fn extent(self, map: &MapView) -> Patch {
        let (whole, above) = (map.grid.bounds(), 1 - self.margin());
        Patch::new(whole.at.step((0, -above)), (whole.width, whole.height + above))
    }

    /// Of a picture of so many squares.
    pub fn size(self, (across, down): (i32, i32)) -> (i32, i32) {
        (across * self.pitch().0 + 1, down * self.pitch().1 + self.margin())
    }
}

impl Picture {
    pub fn new(map: &MapView, overlay: &Overlay, window: Patch, scale: Scale, inks: Inks) -> Picture {
        let (width, height) = scale.size(window.size());
        let mut picture =
            Picture { window, scale, inks, width, glyphs: vec![BLANK; (width * height).max(0) as usize] };
        picture.draw_floor(map);
        let trail = map.trail.iter().map(|base| (base.at, inks.trail(), Tone::Info));
        trail
            .chain(overlay.marks.iter().copied())
            .for_each(|(square, sign, tone)| picture.mark(square, sign, tone));
        for token in &map.tokens {
            token
                .at
                .squares()
                .for_each(|square| picture.draw_token(square, inks.token(token.sign), token.tone, overlay));
        }
        let mut miniatures: Vec<&Miniature> = map.miniatures.iter().collect();
        miniatures.sort_by_key(|own| own.blocks_sight);
        miniatures
            .into_iter()
            .for_each(|own| picture.draw_base(own, overlay.singled_out.contains(&own.id), None));
        map.proposed.iter().for_each(|own| picture.draw_base(own, false, own.side.map(Tone::Side)));
        if overlay.shows_tiles {
            picture.draw_tiles(map);
        }
        picture.draw_lines(map);
        overlay.pointer.into_iter().for_each(|square| picture.draw_pointer(square));
        overlay.cursor.into_iter().flat_map(Patch::squares).for_each(|square| picture.light(square));
        picture
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Glyph]> {
        self.glyphs.chunks(self.width.max(1) as usize)
    }

    /// The column of a square's left edge, and the row of its middle.
    pub fn place_of(&self, square: Square) -> (i32, i32) {
        let (across, down) = self.scale.pitch();
        ((square.x - self.window.at.x) * across, (square.y - self.window.at.y) * down + self.scale.margin())
    }

    /// Where a square's own sign stands.
    pub fn middle_of(&self, square: Square) -> (i32, i32) {
        let (left, row) = self.place_of(square);
        (left + self.scale.pitch().0 - 2, row)
    }

    fn glyph(&mut self, (column, row): (i32, i32)) -> Option<&mut Glyph> {
        let is_inside = (0..self.width).contains(&column) && row >= 0;
        self.glyphs.get_mut(is_inside.then(|| (row * self.width + column) as usize)?)
    }

    fn put(&mut self, place: (i32, i32), sign: char, tone: Tone) {
        if let Some(glyph) = self.glyph(place) {
            *glyph = Glyph { sign, tone, is_underlined: false };
        }
    }

    fn inside_of(&self, square: Square) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (left, row) = self.place_of(square);
        let columns = if self.window.covers(square) { self.scale.pitch().0 } else { 0 };
        (left + 1..left + columns).map(move |column| (column, row))
    }

    fn mark(&mut self, square: Square, sign: char, tone: Tone) {
        if self.window.covers(square) {
            self.put(self.middle_of(square), sign, tone);
        }
    }

    fn draw_floor(&mut self, map: &MapView) {
        for square in self.window.squares().filter(|square| map.grid.has(*square)) {
            match self.inks.ground(map.grid.ground(square)) {
                Some((sign, tone)) => self.inside_of(square).for_each(|place| self.put(place, sign, tone)),
                None => {
                    let zone = map
                        .areas
                        .iter()
                        .find(|area| area.tone.is_some() && area.at.iter().any(|patch| patch.covers(square)));
                    // Before anyone stands there, a zone has its initial, for those who see no colour.
                    let initial = zone
                        .filter(|_| map.miniatures.iter().all(|own| own.side.is_none()))
                        .and_then(|zone| zone.name.chars().next());
                    let sign = initial
                        .filter(char::is_ascii)
                        .map_or(self.inks.floor(), |sign| sign.to_ascii_lowercase());
                    self.mark(square, sign, zone.and_then(|zone| zone.tone).unwrap_or(Tone::Muted))
                }
            }
        }
        map.unlaid.iter().for_each(|square| self.mark(*square, '?', Tone::Secret));
    }

    /// A mark moves aside for it, so that both show.
    fn draw_token(&mut self, square: Square, sign: char, tone: Tone, overlay: &Overlay) {
        if let Some((_, mark, tone)) =
            overlay.marks.iter().rfind(|(marked, ..)| *marked == square && self.window.covers(square))
        {
            let (column, row) = self.middle_of(square);
            self.put((column + 1, row), *mark, *tone);
        }
        self.mark(square, sign, tone);
    }

    /// A large base is one block, with its label on each of its squares.
    fn draw_base(&mut self, miniature: &Miniature, is_singled_out: bool, tone: Option<Tone>) {
        let (base, ([open, close], own_tone)) = (miniature.body.base, self.inks.base(miniature.side));
        let ((left, top), (last, bottom)) = (self.place_of(base.at), self.place_of(base.last()));
        let (tone, right) = (tone.unwrap_or(own_tone), last + self.scale.pitch().0 - 1);
        let close = if is_singled_out { '!' } else { close };
        let first_row = self.place_of(self.window.at).1;
        for (column, row) in
            (top.max(first_row)..=bottom).flat_map(|row| (left + 1..=right).map(move |column| (column, row)))
        {
            let sign = if column == right {
                close
            } else if column == left + 1 {
                open
            } else {
                ' '
            };
            self.put((column, row), sign, tone);
        }
        base.squares().for_each(|square| self.mark(square, miniature.label.unwrap_or('?'), tone));
    }

    fn draw_tiles(&mut self, map: &MapView) {
        let tile_of = |square: Square| map.tiles.iter().rposition(|tile| tile.covers(square));
        for square in self.window.squares().filter(|square| map.grid.has(*square)) {
            let (left, row) = self.place_of(square);
            if tile_of(square) != tile_of(square.step((-1, 0))) {
                self.put((left, row), self.inks.pick('╎', '\''), Tone::Info);
            }
            let is_open = map.grid.line(Edge { after: square, is_level: true }) == Line::Open;
            if is_open && tile_of(square) != tile_of(square.step((0, -1))) {
                self.draw_level(square, [self.inks.pick('╌', '\''), ','], Tone::Info);
            }
        }
        for tile in &map.tiles {
            let is_free = |square: &Square| {
                map.miniature_on(*square).is_none()
                    && map.tokens.iter().all(|token| !token.at.covers(*square))
            };
            let Some(middle) =
                tile.at.first().map(|patch| patch.at.step(((patch.width - 1) / 2, (patch.height - 1) / 2)))
            else {
                continue;
            };
            let squares = tile.at.iter().flat_map(|patch| patch.squares());
            // A tight square has no room for a third character, so that takes the place of the next edge.
            let is_tight = self.scale == Scale::Tight;
            let is_cramped = |square: &Square| is_tight && !tile.covers(square.step((1, 0)));
            let best = squares
                .min_by_key(|square| (!is_free(square), is_cramped(square), square.gap(middle)))
                .unwrap_or(middle);
            let (left, row) = self.place_of(best);
            let signs = tile
                .number
                .chars()
                .take(3)
                .zip(left + 1..)
                .filter(|_| self.window.covers(best))
                .collect::<Vec<(char, i32)>>();
            signs.into_iter().for_each(|(sign, column)| self.put((column, row), sign, Tone::Key));
        }
    }

    /// Above a square, with its sign for each scale.
    fn draw_level(&mut self, square: Square, [level, low]: [char; 2], tone: Tone) {
        let ((left, row), across) = (self.place_of(square), self.scale.pitch().0);
        if self.scale == Scale::Roomy {
            return (left + 1..left + across).for_each(|column| self.put((column, row - 1), level, tone));
        }
        let (floor, is_tight) = (self.inks.floor(), self.scale == Scale::Tight);
        for column in left..left + across {
            match self.glyph((column, row - 1)) {
                Some(glyph) if column == left && glyph.sign != ' ' => {}
                // What a square holds is underlined. Its last column has the line itself, unless that is a wall,
                // and there is room or the column ends a base.
                Some(glyph)
                    if glyph.tone == Tone::Key
                        || ![' ', floor].contains(&glyph.sign)
                            && (column < left + across - 1
                                || tone == Tone::Plain && (!is_tight || ")]!".contains(glyph.sign))) =>
                {
                    glyph.is_underlined = true
                }
                Some(glyph) => *glyph = Glyph { sign: low, tone, is_underlined: false },
                None => {}
            }
        }
    }

    fn draw_lines(&mut self, map: &MapView) {
        let line = |square: Square, is_level: bool| map.grid.line(Edge { after: square, is_level });
        let corners = Patch::new(self.window.at, (self.window.width + 1, self.window.height + 1));
        for square in (Patch { height: self.window.height, ..corners }).squares() {
            if let Some(strokes) = self.inks.strokes(line(square, false)) {
                self.put(self.place_of(square), strokes.upright, strokes.tone);
            }
        }
        for square in corners.squares() {
            if let Some(strokes) =
                self.inks.strokes(line(square, true)).filter(|_| square.x <= self.window.last().x)
            {
                self.draw_level(square, [strokes.level, strokes.low], strokes.tone);
            }
            let arms = [
                line(square.step((0, -1)), false),
                line(square.step((-1, 0)), true),
                line(square, true),
                line(square, false),
            ];
            let strongest = arms.into_iter().max().and_then(|line| self.inks.strokes(line).zip(Some(line)));
            if let Some(((strokes, strongest), sign)) = strongest
                .zip(self.inks.corner(arms.map(|arm| arm > Line::Impassable)))
                .filter(|_| self.scale == Scale::Roomy)
            {
                let sign = match arms {
                    [Line::Open, left, right, Line::Open] if left == right => strokes.level,
                    [up, Line::Open, Line::Open, down] if up == down => strokes.upright,
                    _ => sign,
                };
                let (left, row) = self.place_of(square);
                self.put(
                    (left, row - 1),
                    sign,
                    if strongest == Line::Wall { Tone::Plain } else { strokes.tone },
                );
            }
        }
        for (door, edge) in map.doors.iter().filter_map(|door| Some((door, door.edges.first()?))) {
            let (left, row) = self.place_of(edge.after);
            let place = if edge.is_level { (left + 2, row - 1) } else { (left, row) };
            door.label
                .into_iter()
                .for_each(|label| self.put(place, label, Tone::Chip(crate::base::Seat::Watch)));
        }
    }

    fn draw_pointer(&mut self, square: Square) {
        let (left, row) = self.place_of(square);
        if self.window.covers(square) {
            self.put((left, row), self.inks.pick('▶', '>'), Tone::Secret);
            self.put((left + self.scale.pitch().0, row), self.inks.pick('◀', '<'), Tone::Secret);
        }
    }

    fn light(&mut self, square: Square) {
        for place in self.inside_of(square) {
            self.glyph(place).into_iter().for_each(|glyph| glyph.tone = Tone::Chip(crate::base::Seat::Watch));
        }
    }
}
