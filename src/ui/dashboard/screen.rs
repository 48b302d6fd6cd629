//! Putting the whole dashboard together: the tracker, the scene, the bottom lines and any popup.

use super::draft::DraftStage;
use super::layout::Surround;
use super::tracker::{self, Corners};
use super::{Dashboard, Mode};
use crate::base::Id;
use crate::base::{Seat, Viewer};
use crate::geometry::Patch;
use crate::ui::draw::{Canvas, take_bottom, take_top, text};
use crate::view::Rich;
use crate::view::Tone;
use crate::view::map::{Inks, Overlay};
use ratatui::layout::{Constraint, Rect};

const MOST_NOTICE_LINES: usize = 4;

impl Dashboard {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match &self.mode {
            Mode::Review(review) => review.draw(canvas, area, self.banner()),
            _ => self.draw_play(canvas, area),
        }
        self.hotspots.replace(canvas.take_hotspots());
    }

    fn draw_play(&self, canvas: &mut Canvas, mut area: Rect) {
        tracker::draw(canvas, take_top(&mut area, 2), &self.scene.view, &self.corners());
        let bar = take_bottom(&mut area, 1);
        let (mut foot, prompt) = (area, take_bottom(&mut area, 1));
        let mut notice = self.notice_lines(area.width.into());
        notice.truncate(MOST_NOTICE_LINES);
        // A mistyped label is refused while its question stays up.
        if notice.is_empty() || !matches!(self.mode, Mode::Idle | Mode::Reader(_)) {
            self.draw_prompt(canvas, prompt);
            foot = area;
        }
        let notice_area = take_bottom(&mut foot, notice.len() as u16);
        let open = area.intersection(foot);
        match &self.mode {
            Mode::Reader(reader) if reader.hides_panes => {}
            Mode::Look(look) => self.draw_look(canvas, open, look),
            _ if self.scene.log.full_screen => self.scene.log.draw(canvas, open, &self.scene.keys),
            _ => self.draw_panes(canvas, area, area.height - open.height),
        }
        canvas.clear(notice_area);
        canvas.lines(notice_area, &notice);
        self.draw_popup(canvas, open);
        // Last, since a popup learns only as it is drawn whether it scrolls.
        self.draw_bar(canvas, bar);
    }

    fn corners(&self) -> Corners {
        let state = match self.viewer {
            _ if self.last_save_failed => Tone::Bad.of(" NOT SAVED "),
            Viewer::Everything => Tone::Secret.of(" all secrets "),
            Viewer::Seat(Seat::Watch) => Tone::Muted.of(" saved "),
            Viewer::Seat(seat) => Tone::Secret.of(format!(" {seat} view ")),
        };
        Corners { clock: self.clock.clone(), state: vec![state], guests: self.who_is_on() }
    }

    pub(super) fn is_picking(&self) -> bool {
        match &self.mode {
            Mode::Draft(draft) => matches!(draft.stage, DraftStage::Row | DraftStage::RowList(_)),
            mode => matches!(mode, Mode::Marking),
        }
    }

    fn draw_panes(&self, canvas: &mut Canvas, mut area: Rect, covered: u16) {
        self.draw_lesson(canvas, &mut area);
        let is_idle = matches!(self.mode, Mode::Idle);
        let key = |name: &str| self.key_for(name).filter(|key| is_idle && !self.is_offered(*key));
        let (overlay, map_footer) = self.overlay(canvas.inks());
        let surround = Surround {
            overlay,
            map_footer,
            marked: &self.marked,
            is_picking: self.is_picking(),
            covered,
            card_key: key("card"),
            rules_key: key("rules"),
            chat: (!self.chat.lines.is_empty()).then(|| self.chat.panel()),
        };
        let lettering = canvas.lettering();
        self.scene.draw(canvas, area, &surround, |room| self.question_pane(room, lettering));
    }

    /// What the entry under way adds to the map, and says under it.
    fn overlay(&self, inks: Inks) -> (Overlay, Rich) {
        let (overlay, footer) = match (&self.mode, &self.scene.view.map) {
            (Mode::Draft(draft), Some(map)) => match &draft.stage {
                DraftStage::Square(pick) => pick.overlay(map, inks),
                _ => {
                    let targets =
                        draft.shortlist.iter().flatten().filter_map(|choice| Id::parse(&choice.template));
                    let singled_out: Vec<Id> = targets.collect();
                    let concerned = draft.rows_so_far().chain(singled_out.iter().copied());
                    let bases = concerned.filter_map(|id| map.miniature(id)).map(|own| own.body.base);
                    let focus = bases.reduce(Patch::around);
                    (Overlay { singled_out, focus, ..Overlay::default() }, Rich::new())
                }
            },
            _ => {
                let target = self.scene.view.fight().map(|fight| fight.target);
                (Overlay { singled_out: Vec::from_iter(target), ..Overlay::default() }, Rich::new())
            }
        };
        (Overlay { pointer: self.scene.map.pointer, ..overlay }, footer)
    }

    fn draw_popup(&self, canvas: &mut Canvas, area: Rect) {
        let (picker, title) = match &self.mode {
            Mode::Reader(reader) => {
                let close = if reader.unasked { "go on" } else { "close" };
                return reader.most.set(canvas.reader(area, &reader.panel, reader.scroll, close));
            }
            Mode::Reminders(picker) => (picker, "Rule reminders".into()),
            Mode::Help(picker) => (picker, "Keys".into()),
            Mode::Draft(draft) => match &draft.stage {
                DraftStage::Search(picker) => (picker, format!("{}: {}", draft.so_far(), draft.prompt)),
                _ => return,
            },
            _ => return,
        };
        let outer = area.centered_horizontally(Constraint::Length(110));
        canvas.clear(outer);
        let inner = canvas.boxed(outer, &title, Tone::Key);
        match self.mode {
            Mode::Reminders(_) => super::guide::draw_reminders(canvas, inner, picker),
            Mode::Help(_) => canvas.picker(inner, picker, |choice| {
                Tone::Key.of(text::pad(&self.keys_text(&choice.template), 10))
            }),
            _ => canvas.picker(inner, picker, |_| Tone::Plain.of(" ")),
        }
    }
}
