//! One moment of a game as the panes show it, whether that is now or in a review.

use super::key_names::KeyNames;
use super::log::LogPane;
use crate::base::{Id, Viewer};
use crate::command::Spec;
use crate::session::SeatView;
use crate::ui::input::Key;
use crate::view::{GameView, Panel, Readiness, Rich, Row};
use ratatui::layout::Rect;
use std::cell::Cell;

#[derive(Default)]
pub struct Scene {
    /// Labels and answers refer to this.
    pub view: GameView,
    pub selected: usize,
    /// The attacker's and the target's, or else the selected figure's and the acting one's.
    pub cards: Vec<Panel>,
    /// The briefing, less what the panels already say.
    pub rules: Panel,
    pub log: LogPane,
    pub keys: KeyNames,
    pub map: super::board::MapPane,
    /// The figure that the map last followed, for being selected.
    followed: Option<Id>,
    /// How tightly the figures were last set, and the place and the round that this holds for.
    pub crowding: Cell<((Rect, i32), usize)>,
    /// The moment and the viewer that all this is for.
    stamp: Option<(u64, Viewer)>,
    card_ids: Vec<Id>,
}

impl Scene {
    /// `moment` changes whenever the game does. Most keys change nothing in it, and then cost nothing here.
    pub fn refresh(&mut self, seat_view: &SeatView, moment: u64, bindings: &[(&'static Spec, Vec<Key>)]) {
        let stamp = Some((moment, seat_view.viewer()));
        let is_new = std::mem::replace(&mut self.stamp, stamp) != stamp;
        if is_new {
            self.take_in(seat_view, bindings);
        }
        let selected = self.selected_row().map(|row| row.id);
        if std::mem::replace(&mut self.followed, selected) != selected && !is_new {
            let base = self
                .view
                .map
                .as_ref()
                .zip(selected)
                .and_then(|(map, id)| map.miniature(id))
                .map(|own| own.body.base);
            self.map.focus = base.or(self.map.focus);
        }
        let card_ids = self.in_the_limelight();
        if is_new || card_ids != self.card_ids {
            self.cards = card_ids.iter().filter_map(|id| seat_view.card(*id)).collect();
            self.card_ids = card_ids;
        }
        self.log.refresh(seat_view, is_new);
    }

    fn take_in(&mut self, seat_view: &SeatView, bindings: &[(&'static Spec, Vec<Key>)]) {
        let selected = self.selected_row().map(|row| row.id);
        let before = std::mem::replace(&mut self.view, seat_view.game_view_for_a_screen());
        let view = &mut self.view;
        (self.map.focus, self.map.pointer) = (view.map.as_ref().and_then(|map| map.focus), None);
        if before.is_in_sequence && view.is_in_sequence {
            // One that falls keeps its place until the Blast is dealt, so that the others stay in theirs.
            for (index, row) in before.rows.into_iter().enumerate() {
                if view.rows.iter().all(|other| other.id != row.id) {
                    let fallen = Row { label: None, health: (0, row.health.1), tags: Vec::new(), ..row };
                    view.rows.insert(index.min(view.rows.len()), fallen);
                }
            }
        }
        let kept = view.rows.iter().position(|row| Some(row.id) == selected);
        self.selected = kept.unwrap_or(self.selected).min(view.rows.len().saturating_sub(1));
        self.rules = seat_view.briefing();
        let is_said = |line: &Rich| {
            view.panels.iter().any(|panel| panel.lines.contains(line)) || view.page.contains(line)
        };
        self.rules.lines.retain(|line| !line.is_empty() && !is_said(line));
        self.keys = KeyNames::new(bindings, view.dialog.as_ref());
        let panels = view.panels.iter_mut().chain([&mut self.rules]).map(|panel| &mut panel.lines);
        panels
            .chain(view.dialog.as_mut().map(|dialog| &mut dialog.lines))
            .for_each(|lines| self.keys.spell_all(lines));
    }

    fn in_the_limelight(&self) -> Vec<Id> {
        if let Some(fight) = self.view.fight() {
            return fight.attacker.into_iter().chain([fight.target]).collect();
        }
        let selected = self.selected_row();
        let is_other = |row: &&Row| {
            selected.is_none_or(|selected| selected.readiness != Readiness::Acting)
                && row.readiness == Readiness::Acting
        };
        selected.into_iter().chain(self.view.rows.iter().find(is_other)).map(|row| row.id).collect()
    }

    pub fn selected_row(&self) -> Option<&Row> {
        self.view.rows.get(self.selected)
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.view.rows.iter().position(|row| row.id == id)
    }

    pub fn move_selection(&mut self, rows: isize) {
        self.selected = self.selected.saturating_add_signed(rows).min(self.view.rows.len().saturating_sub(1));
    }

    pub fn is_in_attack(&self) -> bool {
        self.view.fight().is_some()
    }
}
