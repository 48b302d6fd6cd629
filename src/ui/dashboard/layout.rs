//! Where each pane goes, for a window of any size. `docs/architecture.md` has a plan of it.
//!
//! The panes are bands, each as wide as the window. A terminal can then scroll the log itself, for a few bytes.

use super::figures::{Figures, arrange};
use super::panels;
use super::question_pane::QuestionPane;
use super::scene::Scene;
use crate::base::Id;
use crate::ui::draw::{Canvas, hint, share, take_bottom, take_right, take_top, text, window_start};
use crate::ui::input::Key;
use crate::view::{Panel, Tone};
use ratatui::layout::Rect;

/// What an attack needs from side to side. Its cards get what is left, if that is enough for one.
pub const ATTACK_WIDTH: u16 = 80;
/// The least and the most width of a card beside an attack.
const CARD_WIDTH: (u16, u16) = (32, 56);
/// The least width of a box in the band of panels, and the most height of that band.
const BAND: (u16, u16) = (38, 20);
/// A box with one line in it.
pub const LEAST_BOX: u16 = 3;

/// What the screen around a scene adds to it.
#[derive(Clone, Default)]
pub struct Surround<'a> {
    pub marked: &'a [Id],
    pub is_picking: bool,
    /// How many lines at the bottom a long notice covers.
    pub covered: u16,
    /// The keys that open the selected figure's whole card, and all the rules.
    pub card_key: Option<Key>,
    pub rules_key: Option<Key>,
    /// Once anything has been said between seats.
    pub chat: Option<Panel>,
    pub overlay: crate::view::map::Overlay,
    /// In place of what the map says of itself.
    pub map_footer: crate::view::Rich,
}

/// The inside of a question's box.
#[derive(Clone, Copy)]
pub struct PaneRoom {
    pub width: usize,
    /// An attack takes just so many at each of its steps, if it can.
    pub attack_lines: usize,
    pub most_lines: usize,
}

impl Scene {
    /// The lines that are kept for an attack, with its border. From the second size on it has a histogram.
    pub(super) fn attack_height(&self, body: u16) -> u16 {
        let faces = if self.view.shows_faces { 3 } else { 0 };
        faces
            + match body {
                ..28 => 8,
                28..44 => 14,
                _ => 19,
            }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        body: Rect,
        surround: &Surround,
        question: impl FnOnce(PaneRoom) -> Option<QuestionPane>,
    ) {
        match self.shown_map() {
            Some(map) => self.draw_with_map(canvas, body, (map, surround), question),
            None => self.draw_bands(canvas, body, surround, true, question),
        }
    }

    pub(super) fn draw_bands(
        &self,
        canvas: &mut Canvas,
        mut body: Rect,
        surround: &Surround,
        has_log: bool,
        question: impl FnOnce(PaneRoom) -> Option<QuestionPane>,
    ) {
        let (mut stage, kept) = (body, self.attack_height(body.height));
        if !self.view.rows.is_empty() {
            let wanted = body.height.saturating_sub(kept + 2).max(body.height / 3);
            // A defeat and its undo must not switch the rows between two forms, so a tighter one holds for the round.
            let (setting, (held_for, crowding)) = ((body, self.view.tracker.round), self.crowding.get());
            let arrangement = arrange(
                &self.view.rows,
                body.width.into(),
                wanted.into(),
                body.height.saturating_sub(LEAST_BOX + 2).into(),
                if held_for == setting { crowding } else { 0 },
            );
            self.crowding.set((setting, arrangement.crowding));
            let figures = Figures {
                view: &self.view,
                selected: self.selected,
                marked: surround.marked,
                is_picking: surround.is_picking,
            };
            figures.draw(canvas, take_top(&mut stage, arrangement.height as u16 + 2), &arrangement);
        }
        let whole_stage = stage.height;
        take_bottom(&mut body, surround.covered);
        stage = stage.intersection(body);

        // A long question covers figures sooner than move them, unless one of them is to be picked.
        let most = if surround.is_picking { stage.height } else { body.height };
        let (beside, cards_abreast) = self.room_for_cards(body.width);
        // The log keeps what is left, if that is worth a box and no stacked cards need it.
        let least_left = if beside > 0 && !cards_abreast { kept } else { LEAST_BOX };
        let kept = if stage.height < kept + least_left { stage.height } else { kept };
        let inside = |lines: u16| usize::from(lines.saturating_sub(2));
        if let Some(pane) = question(PaneRoom {
            width: inside(body.width - beside),
            attack_lines: inside(kept),
            most_lines: inside(most),
        }) {
            let wanted = (pane.lines.len().min(999) as u16 + 2).min(most);
            let mut place = take_bottom(
                &mut body,
                if stage.height < wanted + LEAST_BOX { wanted.max(stage.height) } else { wanted },
            );
            self.draw_fighters_cards(canvas, take_right(&mut place, beside), cards_abreast);
            pane.draw(canvas, place);
            stage = stage.intersection(body);
        }
        self.draw_page(canvas, &mut stage);
        let without_band = stage.height;
        if !self.is_in_attack() {
            let most = whole_stage.div_ceil(2).min(stage.height.saturating_sub(LEAST_BOX + 1));
            let heights = if has_log { 0..=most } else { stage.height..=stage.height };
            self.draw_band(canvas, &mut stage, heights, surround);
        }
        if has_log && stage.height >= LEAST_BOX {
            self.log.draw(canvas, stage, &self.keys);
            // A band of one line would cut the objective's count off.
            let band_shows = match without_band - stage.height {
                0 => 0,
                LEAST_BOX => usize::from(BAND.0) - 2,
                _ => usize::MAX,
            };
            if text::columns(&self.view.goal) > band_shows {
                canvas.footer(Rect { height: 1, ..stage }, &[Tone::Strong.of(&self.view.goal)]);
            }
        }
    }

    /// The columns beside an attack, and whether its two cards stand side by side in them.
    fn room_for_cards(&self, width: u16) -> (u16, bool) {
        match width.saturating_sub(ATTACK_WIDTH) {
            spare if spare < CARD_WIDTH.0 || !self.is_in_attack() => (0, false),
            spare if spare < 2 * CARD_WIDTH.0 => (spare, false),
            spare => (spare.min(2 * CARD_WIDTH.1), true),
        }
    }

    fn draw_fighters_cards(&self, canvas: &mut Canvas, area: Rect, are_abreast: bool) {
        canvas.clear(area);
        let cards: Vec<&Panel> = self.cards.iter().filter(|_| !area.is_empty()).collect();
        let boxes = cards.chunks(if are_abreast { 1 } else { 2 });
        let count = boxes.len();
        for (index, cards) in boxes.enumerate() {
            panels::draw(canvas, share(area, index, count), cards);
        }
    }

    /// The game's own panels and, as the window widens, cards and the rules so far.
    fn draw_band(
        &self,
        canvas: &mut Canvas,
        stage: &mut Rect,
        heights: std::ops::RangeInclusive<u16>,
        surround: &Surround,
    ) {
        let [score, mission, others @ ..] = &self.view.panels[..] else { return };
        // The tracker has the score too, so its panel comes last, and is the first to go.
        let own: Vec<&Panel> = others.iter().chain([score]).collect();
        let mut boxes = match stage.width / BAND.0 {
            2 => vec![vec![mission], own],
            _ => vec![[vec![mission], own].concat()],
        };
        let has_room_for_chat = stage.width / BAND.0 > 2;
        if let (Some(chat), Some(first)) =
            (surround.chat.as_ref().filter(|_| !has_room_for_chat), boxes.first_mut())
        {
            first.insert(0, chat);
        }
        boxes.extend(surround.chat.iter().filter(|_| has_room_for_chat).map(|chat| vec![chat]));
        let first_card = boxes.len();
        let more = self.cards.iter().chain([&self.rules]).filter(|panel| !panel.lines.is_empty());
        boxes.extend(
            more.map(|panel| vec![panel]).take(usize::from(stage.width / BAND.0).saturating_sub(first_card)),
        );
        // Its height does not follow the selected card, or the log would jump at every arrow.
        let content = match boxes.len() > first_card {
            true => BAND.1,
            false => boxes
                .iter()
                .map(|own| panels::height(own, stage.width / boxes.len() as u16))
                .max()
                .unwrap_or(0),
        };
        let height = content.clamp(*heights.start(), *heights.end());
        if height < LEAST_BOX {
            return;
        }
        let band = take_top(stage, height);
        let count = boxes.len();
        for (index, own) in boxes.iter_mut().enumerate() {
            let place = share(band, index, count);
            if own.last().is_some_and(|last| std::ptr::eq(*last, score))
                && own.len() > 1
                && panels::height(own, place.width) > height
            {
                own.pop();
            }
            let is_card = index == first_card && !self.cards.is_empty();
            let is_rules = index < first_card || index >= first_card + self.cards.len();
            let key = if is_card { surround.card_key } else { surround.rules_key.filter(|_| is_rules) };
            if let (true, Some(key)) = (panels::draw(canvas, place, own), key) {
                canvas.footer(place, &hint(key, "more"));
            }
        }
    }

    /// A page has no rows to keep still, so it takes what it needs of all but the least log.
    fn draw_page(&self, canvas: &mut Canvas, stage: &mut Rect) {
        if self.view.page.is_empty() || stage.is_empty() {
            return;
        }
        let lines = text::wrap_all(&self.view.page, usize::from(stage.width) - 2);
        let most = if stage.height > 3 * LEAST_BOX { stage.height - LEAST_BOX } else { stage.height };
        let inner = canvas.boxed(
            take_top(stage, (lines.len().min(999) as u16 + 2).min(most)),
            self.view.rows_title,
            Tone::Muted,
        );
        canvas.lines(inner, &lines[window_start(self.view.page_focus, lines.len(), inner.height.into())..]);
    }
}
