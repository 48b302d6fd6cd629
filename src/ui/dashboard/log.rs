//! The log pane. It holds only the lines in sight, so a long game costs a frame nothing.

use super::key_names::KeyNames;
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
    /// Chat has a pane of its own, though a search still finds it.
    pub leaves_out_chat: bool,
    /// How many lines back from the newest the pane is scrolled.
    scroll: usize,
    /// Older entries than this are dimmed.
    pub lit_from: u64,
    /// Newest first. The first `newer` are below the pane, and fill it once it is scrolled to the start.
    lines: Vec<Logged>,
    newer: usize,
    /// The scroll and the search that `lines` are for.
    fetched: (usize, String),
    area: Cell<Rect>,
    /// By how many lines the last frame was scrolled less, to be full.
    overshoot: Cell<usize>,
}

pub fn styled(logged: &Logged, keys: &KeyNames) -> Rich {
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
    let mut line = vec![tone.of(format!("{lead}{}", logged.text()))];
    if logged.line.kind != LogKind::Note {
        keys.spell(&mut line);
    }
    line
}

impl LogPane {
    pub fn refresh(&mut self, view: &SeatView, has_changed: bool) {
        let query = self.query.text().trim().to_lowercase();
        if !has_changed
            && !self.lines.is_empty()
            && (self.scroll, &query) == (self.fetched.0, &self.fetched.1)
        {
            return;
        }
        let leaves_out_chat = self.leaves_out_chat;
        let matching = || {
            view.log().rev().filter(|logged| match query.is_empty() {
                true => !(leaves_out_chat && logged.line.kind == LogKind::Note),
                false => logged.text().to_lowercase().contains(&query),
            })
        };
        if self.scroll > 0 {
            self.scroll = matching().take(self.scroll.saturating_add(1)).count().saturating_sub(1);
        }
        self.newer = self.scroll.min(WINDOW);
        self.lines = matching().skip(self.scroll - self.newer).take(self.newer + WINDOW).cloned().collect();
        self.fetched = (self.scroll, query);
    }

    pub fn scroll_by(&mut self, back: isize) {
        self.scroll = self.scroll.saturating_sub(self.overshoot.take()).saturating_add_signed(back);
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

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, keys: &KeyNames) {
        self.area.set(area);
        let title = if self.query.text().is_empty() {
            "Log".into()
        } else {
            format!("Log: lines with \"{}\"", self.query.text())
        };
        let title = if self.focused { format!("› {title}") } else { title };
        let inner = canvas.boxed(area, &title, if self.focused { Tone::Key } else { Tone::Muted });
        let height = usize::from(inner.height);
        let wrapped = |logged: &Logged| {
            let round =
                if logged.line.round > 0 { format!("R{} ", logged.line.round) } else { String::new() };
            let mut line = styled(logged, keys);
            line.insert(0, Tone::Muted.of(round));
            line.iter_mut()
                .filter(|_| logged.entry < self.lit_from)
                .for_each(|piece| piece.tone = Tone::Muted);
            text::wrap(&line, inner.width.into())
        };
        let (newer, shown) = self.lines.split_at(self.newer.min(self.lines.len()));
        // A line that is too long for the whole pane keeps its start.
        let mut rows: Vec<Rich> = shown
            .iter()
            .flat_map(|logged| wrapped(logged).into_iter().take(height).rev())
            .take(height)
            .collect();
        rows.reverse();
        let fillers = newer.iter().rev().map(wrapped).take_while(|lines| {
            let fits = rows.len() + lines.len() <= height;
            rows.extend(lines.iter().filter(|_| fits).cloned());
            fits
        });
        self.overshoot.set(fillers.count());
        let below = self.scroll.saturating_sub(self.overshoot.get());
        canvas.lines(inner, &rows);
        if self.lines.is_empty() {
            canvas.line(inner, &[Tone::Muted.of("Nothing matches. Esc shows the whole log.")]);
        } else if below > 0 {
            canvas.footer(area, &[Tone::Warning.of(format!("↓ {below} newer"))]);
        }
    }
}
