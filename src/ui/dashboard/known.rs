//! Not asking what is known: who is acting, which of one token or door, which side a seat plays.
//!
//! The first release asked all of these, and fingers that learnt it still answer. So the next key after a question
//! that was skipped is taken for its answer, if it could be one. Another meaning of that key moves to its capital.

use super::draft::{CommandDraft, DraftStage};
use super::{Dashboard, Mode};
use crate::base::Seat;
use crate::ui::input::{Event, Key};
use crate::view::{Known, Row};

#[derive(Clone)]
pub struct Skipped {
    /// The entry as it stood at the question.
    pub asked: CommandDraft,
    /// The keys that answer it.
    keys: Vec<char>,
    /// The one that gives the answer which was taken.
    taken: Option<char>,
    /// The side of the figure that was taken to be acting.
    side: Option<Seat>,
}

/// A skipped question whose entry has already gone to the game.
pub struct Afterword {
    skipped: Box<Skipped>,
    /// The version of the game that it made, unless it was refused.
    made: Option<u64>,
}

impl Skipped {
    pub fn is_answered_by(&self, event: &Event) -> bool {
        match event {
            Event::Key(Key::Char(key)) => self.keys.contains(key),
            Event::Key(Key::Up | Key::Down | Key::Enter) => self.side.is_some(),
            _ => false,
        }
    }
}

impl CommandDraft {
    /// Makes sure that no key answers both this question and the skipped one, or else goes back to that.
    pub(super) fn with_keys_apart(mut self) -> CommandDraft {
        let Some(skipped) = self.skipped.take() else { return self };
        let is_taken = |key: char| skipped.keys.contains(&key);
        match &mut self.stage {
            DraftStage::Row | DraftStage::Square(_) => {}
            DraftStage::Search(_) if skipped.keys.iter().all(char::is_ascii_digit) => {}
            DraftStage::Keys(choices) => {
                let digits_clash = choices
                    .iter()
                    .filter_map(|choice| choice.key)
                    .any(|key| key.is_ascii_digit() && is_taken(key));
                for key in choices.iter_mut().filter_map(|choice| choice.key.as_mut()) {
                    *key = match key.to_digit(10) {
                        Some(digit @ 1..) if digits_clash => char::from_digit(digit + 9, 36).unwrap_or(*key),
                        _ if is_taken(*key) => key.to_ascii_uppercase(),
                        _ => *key,
                    };
                }
                if choices.iter().filter_map(|choice| choice.key).any(is_taken) {
                    return skipped.asked;
                }
            }
            _ => return skipped.asked,
        }
        self.skipped = Some(skipped);
        self
    }
}

impl Dashboard {
    fn labels_where(&self, wanted: impl Fn(&Row) -> bool) -> Vec<char> {
        self.scene.view.rows.iter().filter(|row| wanted(row)).filter_map(|row| row.label).collect()
    }

    fn plays(&self, row: &Row) -> bool {
        row.side.is_some_and(|side| self.actor().acts_for(side))
    }

    /// Fills the blank that the entry stands at. Returns false if it must be asked after all.
    pub(super) fn skip_asking(&mut self, draft: &mut CommandDraft, known: Known) -> bool {
        if let Known::Likely(id) = known {
            self.scene.selected = self.scene.index_of(id).unwrap_or(self.scene.selected);
            return false;
        }
        let asked = draft.clone();
        let skipped = match (&known, &asked.stage) {
            (Known::Choice(template), DraftStage::Keys(choices)) => {
                let Some(choice) = choices.iter().find(|choice| choice.template == *template) else {
                    return false;
                };
                draft.choose(choice);
                Skipped {
                    keys: choices.iter().filter_map(|choice| choice.key).collect(),
                    taken: choice.key,
                    side: None,
                    asked,
                }
            }
            (Known::Acting(ids) | Known::OnlyActing(ids), DraftStage::Row) => {
                let selected = self.scene.selected_row().map(|row| row.id).filter(|id| ids.contains(id));
                let index = selected.or(ids.first().copied()).and_then(|id| self.scene.index_of(id));
                let Some(index) = index.filter(|index| self.plays(&self.scene.view.rows[*index])) else {
                    return false;
                };
                // With nothing to follow, a label could not be told from the next command. Enter takes the selected.
                if draft.is_at_last_blank() {
                    self.scene.selected = index;
                    return false;
                }
                let row = &self.scene.view.rows[index];
                draft.fill_with(row);
                let keys = self.labels_where(|other| {
                    matches!(known, Known::Acting(_)) || other.id == row.id || other.is_grouped_with(row)
                });
                Skipped { keys, taken: row.label, side: row.side, asked }
            }
            _ => return false,
        };
        draft.skipped = Some(Box::new(skipped));
        true
    }

    /// After a skipped attacker, a friend is the attacker instead. A foe is the target, unless a label follows.
    pub(super) fn take_row(&mut self, draft: &mut CommandDraft, index: usize) -> bool {
        let Some(row) = self.scene.view.rows.get(index) else { return false };
        let Some(Skipped { mut asked, side, .. }) = draft.skipped.take().map(|skipped| *skipped) else {
            draft.fill_with(row);
            return true;
        };
        asked.fill_with(row);
        if row.side == side {
            *draft = asked;
            return true;
        }
        draft.fill_with(row);
        let keys = self.labels_where(|other| self.plays(row) && other.is_foe_of(row));
        draft.skipped = Some(Box::new(Skipped { asked, keys, taken: None, side: None }));
        true
    }

    pub(super) fn await_afterword(&mut self, skipped: Option<Box<Skipped>>, is_made: bool) {
        let may_be_the_attacker =
            skipped.as_ref().is_some_and(|skipped| skipped.taken.is_none() && !skipped.keys.is_empty());
        if let Some(refusal) = self.notice.as_mut().filter(|_| !is_made && may_be_the_attacker) {
            refusal.text += " If it is the other that attacks, press its target's label.";
        }
        self.afterword =
            skipped.map(|skipped| Afterword { skipped, made: is_made.then_some(self.own_version) });
    }

    /// Once another seat has played on, the next key is no afterword.
    pub(super) fn drop_stale_afterword(&mut self, version: u64) {
        self.afterword.take_if(|afterword| afterword.made.is_some_and(|made| made != version));
    }

    /// The key that does what `key` usually would.
    pub(super) fn unshadowed(&self, key: Key) -> Key {
        match (key, &self.afterword) {
            (Key::Char(key), Some(afterword)) if afterword.skipped.keys.contains(&key) => {
                Key::Char(key.to_ascii_uppercase())
            }
            _ => key,
        }
    }

    /// Returns what is left of the event for the dashboard to act on.
    pub(super) fn hear_afterword(&mut self, event: &Event) -> Option<Event> {
        let (Some(Afterword { skipped, made }), Event::Key(Key::Char(key))) = (self.afterword.take(), event)
        else {
            return Some(event.clone());
        };
        let small = key.to_ascii_lowercase();
        if !skipped.keys.contains(key) {
            let is_moved = skipped.keys.contains(&small) && self.is_offered(Key::Char(small));
            return Some(Event::Key(Key::Char(if is_moved { small } else { *key })));
        } else if skipped.taken == Some(*key) {
            return None;
        }
        let now = self.session.lock().view(self.viewer).version();
        if made.is_none_or(|made| made == now && self.submit("undo", None)) {
            (self.mode, self.notice) = (Mode::Idle, None);
            self.continue_entry(skipped.asked, event);
        } else {
            self.refuse_late_answer();
        }
        None
    }
}
