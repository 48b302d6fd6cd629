//! The log pane. It holds only the lines in sight, so a long game costs a frame nothing.

use crate::engine::LogKind;
use crate::session::{Logged, SeatView};
use crate::ui::draw::{Canvas, text};
use crate::ui::editor::Editor;
use crate::view::{Rich, Tone};
use ratatui::layout::Rect;
use std::cell::Cell;

/// More lines than the tallest window shows.
const WINDOW: usize = 200;

#[derive(Default)]
pub struct LogPane {
    pub query: Editor,
    pub focused: bool,
    pub full_screen: bool,
    /// How many lines back from the newest the pane is scrolled.
    scroll: usize,
    /// Newest first.
    lines: Vec<Logged>,
    area: Cell<Rect>,
    /// How many lines the pane held when it last reached the start of the log.
    top_page: Cell<usize>,
}

pub fn styled(logged: &Logged) -> Rich {
    let (lead, tone) = match logged.line.kind {
        _ if logged.line.only.is_some() => ("Secret: ", Tone::Secret),
        LogKind::Plain => ("", Tone::Plain),
        LogKind::Round | LogKind::Chapter => ("", Tone::Strong),
        LogKind::Event => ("◆ ", Tone::Key),
        LogKind::Instruction => ("› ", Tone::Plain),
        LogKind::Defeat => ("", Tone::Bad),
        LogKind::Warning => ("! ", Tone::Warning),
        LogKind::Note => ("", Tone::Good),
    };
    vec![tone.of(format!("{lead}{}", logged.text()))]
}

impl LogPane {
    pub fn refresh(&mut self, view: &SeatView) {
        let query = self.query.text().trim().to_lowercase();
        let matching = || {
            view.log()
                .rev()
                .filter(|logged| query.is_empty() || logged.text().to_lowercase().contains(&query))
        };
        let page = self.top_page.get().max(1);
        if self.scroll > 0 {
            self.scroll = self
                .scroll
                .min(matching().take(self.scroll.saturating_add(page)).count().saturating_sub(page));
        }
        self.lines = matching().skip(self.scroll).take(WINDOW).cloned().collect();
    }

    pub fn scroll_by(&mut self, back: isize) {
        self.scroll = self.scroll.saturating_add_signed(back);
    }

    pub fn page(&self) -> isize {
        (self.area.get().height as isize - 3).max(1)
    }

    pub fn follow(&mut self) {
        self.scroll = 0;
    }

    pub fn reset(&mut self) {
        *self = LogPane::default();
    }

    pub fn toggle_full_screen(&mut self) {
        self.full_screen = !self.full_screen;
        self.focused = self.full_screen;
    }

    pub fn is_under(&self, row: u16) -> bool {
        (self.area.get().top()..self.area.get().bottom()).contains(&row)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.area.set(area);
        let title = if self.query.text().is_empty() {
            "Log".into()
        } else {
            format!("Log: lines with \"{}\"", self.query.text())
        };
        let title = if self.focused { format!("› {title}") } else { title };
        let inner = canvas.boxed(area, &title, if self.focused { Tone::Key } else { Tone::Muted });
        let height = usize::from(inner.height);
        let (mut rows, mut whole): (Vec<Rich>, usize) = (Vec::new(), 0);
        for logged in &self.lines {
            if rows.len() >= height {
                break;
            }
            let round = Tone::Muted.of(if logged.line.round > 0 {
                format!("R{} ", logged.line.round)
            } else {
                String::new()
            });
            rows.extend(
                text::wrap(&[vec![round], styled(logged)].concat(), inner.width.into()).into_iter().rev(),
            );
            whole += usize::from(rows.len() <= height);
        }
        self.top_page.set(if whole == self.lines.len() { whole } else { 1 });
        rows.truncate(height);
        rows.reverse();
        canvas.lines(inner, &rows);
        if self.lines.is_empty() {
            canvas.line(inner, &[Tone::Muted.of("Nothing matches. Esc shows the whole log.")]);
        } else if self.scroll > 0 {
            canvas.footer(area, &[Tone::Warning.of(format!("↓ {} newer", self.scroll))]);
        }
    }
}
