//! Where the panes go when there is a map: it stands at the left, and the log stays as wide as the window.

use super::pane::box_size;
use super::roster::Roster;
use crate::ui::dashboard::layout::{ATTACK_WIDTH, LEAST_BOX, PaneRoom, Surround};
use crate::ui::dashboard::panels;
use crate::ui::dashboard::question_pane::QuestionPane;
use crate::ui::dashboard::scene::Scene;
use crate::ui::draw::{Canvas, take_bottom, take_right, take_top};
use crate::view::map::{MapView, Scale};
use crate::view::{Panel, Tone};
use ratatui::layout::Rect;

const LEAST_ROSTER: u16 = 25;
/// A question takes the log's place sooner than leave the map less than this.
const LEAST_MAP: u16 = 12;

impl Scene {
    pub fn shown_map(&self) -> Option<&MapView> {
        self.view.map.as_ref().filter(|_| !self.map.is_put_away)
    }

    /// The scale, and the columns of the map's box, where `beside` are kept for something else.
    pub(super) fn fit_map(&self, map: &MapView, area: Rect, beside: u16) -> (Scale, u16) {
        let most = Rect { width: area.width.saturating_sub(beside), ..area };
        let scale = self.map.scale_in(map, most);
        // A narrow map still has its footer.
        (scale, box_size(map, scale).0.max(44).min(most.width))
    }

    pub fn draw_with_map(
        &self,
        canvas: &mut Canvas,
        mut body: Rect,
        (map, surround): (&MapView, &Surround),
        question: impl FnOnce(PaneRoom) -> Option<QuestionPane>,
    ) {
        let most = Rect { height: body.height.saturating_sub((body.height / 6).max(LEAST_BOX + 1)), ..body };
        let wide = self.fit_map(map, most, ATTACK_WIDTH);
        let is_wide = body.width > ATTACK_WIDTH
            && wide.1 >= box_size(map, self.fit_map(map, most, LEAST_ROSTER).0).0.min(90);
        let (scale, width) = if is_wide {
            wide
        } else {
            self.fit_map(map, most, if body.width < 2 * LEAST_ROSTER { 0 } else { LEAST_ROSTER })
        };
        let roster = Roster {
            view: &self.view,
            selected: self.selected_row().map(|row| row.id),
            marked: surround.marked,
        };
        let mut height = if is_wide {
            box_size(map, scale).1.max(body.height * 3 / 4).min(most.height)
        } else {
            box_size(map, scale).1.max(roster.height(most.height)).min(most.height)
        };
        take_bottom(&mut body, surround.covered);
        let mut question = Some(question);
        if let Some(question) = question.take_if(|_| !is_wide) {
            let inside = |lines: u16| usize::from(lines.saturating_sub(2));
            let most_lines = inside(body.height.saturating_sub(LEAST_MAP / 2).max(body.height / 2));
            let attack_lines = inside(self.attack_height(body.height * 2 / 3)).min(most_lines);
            if let Some(pane) = question(PaneRoom { width: inside(body.width), attack_lines, most_lines }) {
                pane.draw(canvas, take_bottom(&mut body, pane.lines.len().min(most_lines) as u16 + 2));
            }
        }
        let with_log = body.height.saturating_sub(LEAST_BOX);
        height = if with_log >= height.min(LEAST_MAP) { height.min(with_log) } else { body.height };
        let mut top = take_top(&mut body, height);
        let beside_width = top.width - width;
        let mut beside = take_right(&mut top, beside_width);
        let footer = if surround.map_footer.is_empty() { &map.status } else { &surround.map_footer };
        self.map.draw(canvas, top, map, scale, &surround.overlay, footer);
        match question {
            Some(question) => {
                self.draw_bands(canvas, beside, &Surround { covered: 0, ..surround.clone() }, false, question)
            }
            None if beside.width >= LEAST_ROSTER => {
                let wanted = roster.height(beside.height);
                let rows = if beside.height < wanted + LEAST_BOX { beside.height } else { wanted };
                roster.draw(canvas, take_top(&mut beside, rows));
                let own = self.view.panels.iter().skip(1).filter(|panel| !panel.lines.is_empty());
                let panels: Vec<&Panel> =
                    surround.chat.iter().chain(own).filter(|_| !beside.is_empty()).collect();
                panels::draw(canvas, beside, &panels);
            }
            None => {}
        }
        if body.height >= LEAST_BOX {
            self.log.draw(canvas, body, &self.keys);
            if !self.view.goal.is_empty() && !is_wide {
                canvas.footer(Rect { height: 1, ..body }, &[Tone::Strong.of(&self.view.goal)]);
            }
        }
    }
}
