//! Where each pane goes, for a window of any size.

use super::draft::DraftStage;
use super::rows::RowsPane;
use super::{Dashboard, Mode};
use crate::base::{Seat, Viewer};
use crate::ui::draw::{Canvas, row, text};
use crate::view::{Rich, Tone};
use ratatui::layout::{Constraint, Rect};

const FULL_WIDTH: u16 = 72;
const CARD_FROM_WIDTH: u16 = 120;
/// The least that the figures and the side panels need, borders included.
const LEAST_BODY: u16 = 6;
const LEAST_LOG: u16 = 3;

fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

fn take_right(area: &mut Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}

impl Dashboard {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let room = usize::from(area.width);
        self.draw_tracker(canvas, take_top(&mut area, 2));
        self.draw_bar(canvas, take_bottom(&mut area, 1));
        let notice = self.notice_lines(room).unwrap_or_default();
        // A mistyped label is refused while its question stays up.
        if notice.is_empty() || !matches!(self.mode, Mode::Idle | Mode::Reader(_)) {
            self.draw_prompt(canvas, take_bottom(&mut area, 1));
        }
        canvas.lines(take_bottom(&mut area, notice.len().min(4) as u16), &notice);
        match &self.mode {
            Mode::Reader(reader) if reader.hides_panes => {}
            _ if self.log.full_screen => self.log.draw(canvas, area),
            _ => self.draw_panes(canvas, area),
        }
        self.draw_popup(canvas, area);
    }

    fn draw_panes(&self, canvas: &mut Canvas, mut area: Rect) {
        if let Some(lesson) = self.lesson(usize::from(area.width) - 2) {
            let inner =
                canvas.boxed(take_top(&mut area, lesson.lines.len() as u16 + 2), &lesson.title, lesson.tone);
            canvas.lines(inner, &lesson.lines);
        }
        let pane = self.question_pane(usize::from(area.width) - 2, area.height.saturating_sub(5).into());
        let pane_height = pane
            .as_ref()
            .map_or(0, |pane| pane.lines.len().min(99) as u16 + 2)
            .min(area.height.saturating_sub(3));
        let left = area.height - pane_height;
        // The log gives way to the figures, down to two lines.
        let wanted = (self.game_view.rows.len() as u16 + 2)
            .max(area.height * 7 / 10)
            .min(left.saturating_sub(LEAST_LOG + 1));
        let log_height = if left >= LEAST_BODY + LEAST_LOG { left - wanted.max(LEAST_BODY) } else { 0 };
        self.log.draw(canvas, take_bottom(&mut area, log_height));
        if let Some(pane) = pane {
            let inner = canvas.boxed(take_bottom(&mut area, pane_height), &pane.title, pane.tone);
            // The keys are at the end, and matter most.
            canvas.lines(inner, &pane.lines[pane.lines.len().saturating_sub(inner.height.into())..]);
        }
        let width = area.width;
        if let Some(card) = self.card.as_ref().filter(|_| width >= CARD_FROM_WIDTH) {
            let inner = canvas.boxed(take_right(&mut area, width * 7 / 25), &card.title, Tone::Muted);
            canvas.paragraph(inner, &card.lines);
        }
        if width >= FULL_WIDTH {
            self.draw_panels(canvas, take_right(&mut area, (width / 4).clamp(29, 40)));
        } else if area.height > LEAST_BODY {
            let firsts = self.game_view.panels.iter().filter_map(|panel| panel.lines.first().cloned());
            canvas.lines(take_top(&mut area, 1), &text::flow(firsts, width.into()));
        }
        if !self.game_view.page.is_empty() {
            let inner = canvas.boxed(area, self.game_view.rows_title, Tone::Muted);
            let first = crate::ui::draw::window_start(
                self.game_view.page_focus,
                self.game_view.page.len(),
                inner.height.into(),
            );
            return canvas.paragraph(inner, &self.game_view.page[first..]);
        }
        let picking = matches!(&self.mode, Mode::Draft(draft) if matches!(draft.stage, DraftStage::Row | DraftStage::RowList(_)))
            || matches!(self.mode, Mode::Marking);
        let pane = RowsPane {
            title: self.game_view.rows_title,
            rows: &self.game_view.rows,
            selected: self.selected,
            marked: &self.marked,
            picking,
        };
        pane.draw(canvas, area);
    }

    fn draw_tracker(&self, canvas: &mut Canvas, area: Rect) {
        let tracker = &self.game_view.tracker;
        let mut round = Rich::new();
        if tracker.round > 0 {
            round.push(Tone::Strong.of(format!("Round {}", tracker.round)));
            round.extend(tracker.limit.map(|limit| Tone::Strong.of(format!("/{limit}"))));
            let dots = |limit: i32| {
                (1..=limit).map(|round| if round <= tracker.round { '●' } else { '○' }).collect::<String>()
            };
            round.extend(
                tracker
                    .limit
                    .filter(|limit| *limit <= 12 && area.width >= FULL_WIDTH)
                    .map(|limit| Tone::Info.of(format!(" {}", dots(limit)))),
            );
            round.push(Tone::Plain.of("  "));
        }
        round.extend(tracker.status.iter().cloned());
        let state = match self.viewer {
            _ if self.last_save_failed => Tone::Bad.of(" NOT SAVED "),
            Viewer::Seat(seat) if seat != Seat::Watch => Tone::Secret.of(format!(" {seat} view ")),
            _ => Tone::Muted.of(" saved "),
        };
        let mut top = row(area, 0);
        canvas.line(take_right(&mut top, text::columns(&state.text) as u16), &[state]);
        let title_room = usize::from(top.width).saturating_sub(text::width(&round) + 3);
        let title = if title_room >= 6 {
            format!(" {}  ", text::cut(&self.game_view.title, title_room))
        } else {
            " ".into()
        };
        canvas.line(top, &[vec![Tone::Strong.of(title)], round].concat());
        let mut second = row(area, 1);
        let corner = [self.who_is_on(), self.clock.clone()].concat();
        canvas.line(take_right(&mut second, text::width(&corner) as u16), &corner);
        canvas.line(second, &[vec![Tone::Plain.of(" ")], tracker.ready.clone()].concat());
    }

    /// The panels share one box. When it is short, each keeps its first lines.
    fn draw_panels(&self, canvas: &mut Canvas, area: Rect) {
        let Some(first) = self.game_view.panels.first() else { return };
        let mut inner = canvas.boxed(area, &first.title, Tone::Muted);
        let wrapped: Vec<Vec<Rich>> = self
            .game_view
            .panels
            .iter()
            .map(|panel| text::wrap_all(&panel.lines, inner.width.into()))
            .collect();
        let mut heights: Vec<usize> = wrapped.iter().map(Vec::len).collect();
        while heights.iter().sum::<usize>() + heights.len() - 1 > inner.height.into()
            && let Some(tallest) = heights.iter_mut().filter(|height| **height > 1).max()
        {
            *tallest -= 1;
        }
        let mut cut = false;
        for (index, (lines, height)) in wrapped.iter().zip(heights).enumerate() {
            if index > 0 && inner.height < 2 {
                cut = true;
                break;
            } else if index > 0 {
                canvas.divider(take_top(&mut inner, 1), &self.game_view.panels[index].title);
            }
            let place = take_top(&mut inner, height as u16);
            cut |= usize::from(place.height) < lines.len();
            canvas.lines(place, lines);
        }
        if let Some(key) = self.key_for("rules") {
            canvas.footer(area, &crate::ui::draw::hint(key, if cut { "more" } else { "rules" }));
        }
    }

    fn draw_popup(&self, canvas: &mut Canvas, area: Rect) {
        let (picker, title, is_help) = match &self.mode {
            Mode::Reader(reader) => {
                return reader.most.set(canvas.reader(
                    area,
                    &reader.panel,
                    reader.scroll,
                    if reader.unasked { "go on" } else { "close" },
                ));
            }
            Mode::Reminders(picker) => (picker, "Rule reminders".into(), false),
            Mode::Help(picker) => (picker, "Keys and commands".into(), true),
            Mode::Draft(draft) => match &draft.stage {
                DraftStage::Search(picker) => {
                    (picker, format!("{}: {}", draft.shown.join(" "), draft.prompt), false)
                }
                _ => return,
            },
            _ => return,
        };
        let outer = area.centered_horizontally(Constraint::Length(100));
        canvas.clear(outer);
        let inner = canvas.boxed(outer, &title, Tone::Key);
        if matches!(self.mode, Mode::Reminders(_)) {
            return super::guide::draw_reminders(canvas, inner, picker);
        }
        canvas.picker(inner, picker, |choice| {
            Tone::Key.of(if is_help { text::pad(&self.keys_text(&choice.template), 9) } else { " ".into() })
        });
    }
}
