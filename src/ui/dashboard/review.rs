//! Looking back over the game, in place of the dashboard. No key here reaches the game.

use super::layout::Surround;
use super::scene::Scene;
use super::tracker::{self, Corners};
use super::{Dashboard, Mode};
use crate::base::Seat;
use crate::command::Spec;
use crate::session::review::{Landmark, Page, Review};
use crate::ui::draw::{Canvas, Hit, hint, take_bottom, take_top, text};
use crate::ui::input::{Event, Key};
use crate::view::{Piece, Rich, Tone, line};
use ratatui::layout::Rect;
use std::cell::Cell;

const PAGE: isize = 10;

pub struct ReviewScreen {
    review: Review,
    scene: Scene,
    /// `None` is the replay.
    page: Option<Page>,
    scroll: usize,
    /// How far the page could scroll when it was last drawn.
    most: Cell<usize>,
    /// The digits so far of an entry to go to.
    wanted: Option<String>,
}

fn tabs() -> impl Iterator<Item = Option<Page>> + Clone {
    std::iter::once(None).chain(Page::ALL.map(Some))
}

impl Dashboard {
    pub(super) fn open_review(&mut self) {
        let session = self.session.lock();
        let (record, library) = (session.record(), session.library());
        // Other seats play on while the sums are worked out.
        drop(session);
        let review = Review::new(record, library, self.viewer);
        self.mode = Mode::Review(Box::new(ReviewScreen {
            review,
            scene: Scene::default(),
            page: None,
            scroll: 0,
            most: Cell::default(),
            wanted: None,
        }));
    }
}

impl ReviewScreen {
    pub fn refresh(&mut self, bindings: &[(&'static Spec, Vec<Key>)]) {
        let replay = self.review.replay();
        self.scene.log.lit_from = replay.first_entry();
        self.scene.refresh(&self.review.view(), replay.position() as u64, bindings);
    }

    fn position(&self) -> usize {
        self.review.replay().position()
    }

    fn go_to(&mut self, position: usize) {
        self.review.seek(position);
        self.page = None;
        self.scene.log.follow();
    }

    /// The start of the round that the replay is in, or of the first.
    fn here(&self) -> Option<Landmark> {
        self.review
            .landmarks()
            .rfind(|mark| mark.position <= self.position())
            .or(self.review.landmarks().next())
    }

    fn jump(&mut self, is_forward: bool, counts: fn(&Landmark) -> bool) {
        let (now, mut marks) =
            (self.position(), self.review.landmarks().filter(counts).map(|mark| mark.position));
        let position = if is_forward {
            marks.find(|mark| *mark > now).unwrap_or(usize::MAX)
        } else {
            marks.rfind(|mark| *mark < now).unwrap_or(0)
        };
        drop(marks);
        self.go_to(position);
    }

    fn turn_page(&mut self, by: usize) {
        self.page = tabs().cycle().skip_while(|tab| *tab != self.page).nth(by).flatten();
        self.scroll = 0;
    }

    fn step(&mut self, lines: isize) {
        match self.page {
            Some(_) => self.scroll = self.scroll.saturating_add_signed(lines).min(self.most.get()),
            None => self.scene.move_selection(lines),
        }
    }

    pub fn click(&mut self, hit: Hit) {
        match hit {
            Hit::Entry(position) => self.go_to(position),
            Hit::Row(id) => self.scene.selected = self.scene.index_of(id).unwrap_or(0),
            Hit::Keys(_) | Hit::Choice(_) | Hit::Square(_) => {}
        }
    }

    /// Returns false once it is to close.
    pub fn handle(&mut self, event: &Event) -> bool {
        let key = match event {
            Event::Key(key) => *key,
            Event::Wheel { lines, .. } if self.page.is_none() => {
                if *lines < 0 {
                    Key::Left
                } else {
                    Key::Right
                }
            }
            Event::Wheel { lines, .. } => {
                if *lines < 0 {
                    Key::Up
                } else {
                    Key::Down
                }
            }
            Event::Paste(_) | Event::Click { .. } => return true,
        };
        if let Some(digits) = self.wanted.take() {
            self.type_number(digits, key);
            return true;
        }
        match key {
            Key::Esc | Key::Char('q') => return false,
            Key::Tab => self.turn_page(1),
            Key::BackTab => self.turn_page(Page::ALL.len()),
            Key::Up | Key::Char('k') => self.step(-1),
            Key::Down | Key::Char('j') => self.step(1),
            Key::PageUp if self.page.is_some() => self.step(-PAGE),
            Key::PageDown if self.page.is_some() => self.step(PAGE),
            Key::Left | Key::Char('h') => self.go_to(self.position().saturating_sub(1)),
            Key::Right | Key::Char('l' | ' ') => self.go_to(self.position() + 1),
            Key::PageUp | Key::PageDown | Key::Char('[' | ']') => {
                self.jump(matches!(key, Key::PageDown | Key::Char(']')), |_| true)
            }
            Key::Char('{' | '}') => self.jump(key == Key::Char('}'), |mark| mark.round == 1),
            Key::Home | Key::Char('g') => self.go_to(0),
            Key::End | Key::Char('G') => self.go_to(usize::MAX),
            Key::Char('e') => self.wanted = Some(String::new()),
            Key::Char(digit @ '1'..='9') => {
                let is_it = |mark: &Landmark| {
                    self.here().is_some_and(|here| here.chapter == mark.chapter)
                        && digit.to_digit(10) == Some(mark.round as u32)
                };
                let position =
                    self.review.landmarks().find(is_it).map_or(self.position(), |mark| mark.position);
                self.go_to(position);
            }
            _ => {}
        }
        true
    }

    fn type_number(&mut self, mut digits: String, key: Key) {
        match key {
            Key::Esc => return,
            Key::Enter => return self.go_to(digits.parse().unwrap_or(self.position())),
            Key::Backspace => drop(digits.pop()),
            Key::Char(digit @ '0'..='9') if digits.len() < 9 => digits.push(digit),
            _ => {}
        }
        self.wanted = Some(digits);
    }

    /// `banner` says if the game in play is waiting for somebody.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, banner: Option<Piece>) {
        self.draw_tabs(canvas, take_top(&mut area, 1), banner);
        let bar = take_bottom(&mut area, 1);
        match self.page {
            Some(page) => self.draw_page(canvas, area, page),
            None => self.draw_replay(canvas, area),
        }
        let keys = match (&self.wanted, self.page) {
            (Some(digits), _) => {
                vec![vec![Tone::Strong.of(format!("Go to entry: {digits}_"))], hint("Enter", "go")]
            }
            (None, None) => {
                let missions =
                    self.review.landmarks().any(|mark| mark.chapter > 0).then(|| hint("{ }", "mission"));
                [hint("←→", "entry"), hint("[ ]", "round")]
                    .into_iter()
                    .chain(missions)
                    .chain([hint("Tab", "charts"), hint("e", "go to entry"), hint("1-9", "round")])
                    .collect()
            }
            (None, Some(_)) => [hint("Tab", "next page")]
                .into_iter()
                .chain((self.most.get() > 0).then(|| hint("↑↓", "scroll")))
                .chain([hint("e", "go to entry")])
                .collect(),
        };
        super::bar::draw_hints(
            canvas,
            bar,
            keys,
            vec![hint("Esc", if self.wanted.is_some() { "cancel" } else { "close" })],
        );
    }

    fn draw_tabs(&self, canvas: &mut Canvas, area: Rect, banner: Option<Piece>) {
        let mut pieces = vec![Tone::Secret.of(" Review  ")];
        let current = tabs().position(|tab| tab == self.page).unwrap_or(0);
        for (index, tab) in tabs().enumerate() {
            let title = format!(" {} ", tab.map_or("Replay", Page::title));
            let place = Rect { x: area.x + text::width(&pieces) as u16, width: title.len() as u16, ..area };
            canvas.hotspot(
                place,
                Hit::Keys(vec![Key::Tab; (index + tabs().count() - current) % tabs().count()]),
            );
            pieces.push(if tab == self.page { Tone::Chip(Seat::Watch) } else { Tone::Plain }.of(title));
        }
        canvas.line(area, &[pieces, Vec::from_iter(banner)].concat());
    }

    fn draw_page(&self, canvas: &mut Canvas, area: Rect, page: Page) {
        let inner = canvas.boxed(area, page.title(), Tone::Muted);
        let inner = Rect { x: inner.x + 1, width: inner.width.saturating_sub(2), ..inner };
        let lines = text::wrap_all(
            &self.review.page(page, (inner.width.into(), inner.height.into())),
            inner.width.into(),
        );
        self.most.set(lines.len().saturating_sub(inner.height.into()));
        canvas.lines(inner, &lines[self.scroll.min(self.most.get())..]);
        if self.scroll < self.most.get() {
            canvas.footer(area, &hint("↓", "more"));
        }
    }

    fn draw_replay(&self, canvas: &mut Canvas, mut area: Rect) {
        tracker::draw(canvas, take_top(&mut area, 2), &self.scene.view, &Corners::default());
        self.draw_timeline(canvas, take_bottom(&mut area, 1));
        self.scene.draw(canvas, area, &Surround::default(), |_| None);
    }

    /// The whole game from left to right, with the number of each round where it begins.
    fn draw_timeline(&self, canvas: &mut Canvas, area: Rect) {
        let (now, end) = (self.position(), self.review.replay().end());
        let mut pieces: Rich = line(format!(" Entry {now:>0$} of {end} ", end.to_string().len()));
        let start = text::width(&pieces);
        let last = usize::from(area.width).saturating_sub(start + 2).max(1);
        let column = |position: usize| position * last / end.max(1);
        let mut cells: Rich = (0..=last)
            .map(|x| if x <= column(now) { Tone::Info.of("━") } else { Tone::Muted.of("─") })
            .collect();
        for mark in self.review.landmarks() {
            cells[column(mark.position)] = Tone::Plain.of((mark.round % 10).to_string());
        }
        cells[column(now)] = Tone::Key.of("●");
        for x in 0..=last {
            canvas.hotspot(
                Rect { x: area.x + (start + x) as u16, width: 1, ..area },
                Hit::Entry((x * end).div_ceil(last)),
            );
        }
        pieces.extend(cells);
        canvas.line(area, &pieces);
    }
}
