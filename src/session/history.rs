//! A game in memory: its state, its log, and what can be undone. Nothing here touches a file.

use super::entry::{Deed, Entry, Request, Start};
use crate::base::tracked::Tracked;
use crate::base::{Id, Seat};
use crate::engine::{LogLine, UndoRole};
use crate::game::{Game, GameChange};

#[derive(Clone, Debug)]
pub struct History {
    pub(super) game: Game,
    pub(super) seed: u64,
    pub(super) last_id: Id,
    pub(super) log: Vec<Logged>,
    pub(super) done: Vec<Step>,
    pub(super) undone: Vec<Step>,
    pub(super) request: Option<Request>,
    /// What the latest entry did, if the log does not say.
    pub(super) recap: Option<Recap>,
    pub(super) clock: super::clock::Clock,
    length: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    pub line: LogLine,
    /// The number of the entry that put it in the log.
    pub entry: u64,
    /// The seat that entered it, on the first line of each entry.
    pub by: Option<Seat>,
    /// Undo leaves it in the log.
    lasting: bool,
}

/// What one undo takes back.
#[derive(Clone, Debug)]
pub(super) struct Step {
    /// Applied last to first, these cross the step: backwards if it is done, forwards if it is undone.
    changes: Vec<GameChange>,
    first_entry: u64,
    /// Its log lines, while it is undone.
    pub log: Vec<Logged>,
    /// The one seat that entered all of it, if there is one.
    pub by: Option<Seat>,
    pub reveals: bool,
    opens: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Recap {
    pub lead: String,
    pub lines: Vec<LogLine>,
}

impl History {
    pub(crate) fn new(start: Start) -> History {
        let log =
            start.log.into_iter().map(|line| Logged { line, entry: 0, by: None, lasting: true }).collect();
        let Start { game, seed, last_id, .. } = start;
        History {
            game,
            seed,
            last_id,
            log,
            done: Vec::new(),
            undone: Vec::new(),
            request: None,
            recap: None,
            clock: Default::default(),
            length: 1,
        }
    }

    /// How many entries there are, which is also the number of the next.
    pub fn length(&self) -> u64 {
        self.length
    }

    #[cfg(test)]
    pub fn undo_depth(&self) -> usize {
        self.done.len()
    }

    #[cfg(test)]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns `None` if the entry does not fit the game so far. A planned entry always fits.
    pub(crate) fn apply(&mut self, entry: Entry) -> Option<()> {
        let number = self.length;
        let moves_on = !matches!(entry.deed, Deed::Play { undo: UndoRole::Outside, .. });
        self.request.take_if(|request| entry.settles || (request.fleeting && moves_on));
        self.last_id = entry.last_id.unwrap_or(self.last_id);
        self.recap = None;
        if let Some(clock) = entry.clock {
            self.clock = clock;
        }
        match entry.deed {
            Deed::Play { changes, log, reveals, undo } => {
                let changes =
                    changes.into_iter().map(|change| self.game.apply(change)).collect::<Option<_>>()?;
                let lasting = undo == UndoRole::Outside;
                self.log.extend(log.into_iter().enumerate().map(|(index, line)| Logged {
                    line,
                    entry: number,
                    by: entry.by.filter(|_| index == 0),
                    lasting,
                }));
                if !lasting {
                    let opens = undo == UndoRole::Opens;
                    self.done.push(Step {
                        changes,
                        first_entry: number,
                        log: Vec::new(),
                        by: entry.by,
                        reveals,
                        opens,
                    });
                    self.undone.clear();
                }
                if undo == UndoRole::Closes {
                    self.fold();
                }
            }
            Deed::Undo => {
                let mut step = self.done.pop()?;
                self.cross(&mut step)?;
                let tail =
                    self.log.split_off(self.log.partition_point(|logged| logged.entry < step.first_entry));
                let (lasting, removed): (Vec<_>, Vec<_>) =
                    tail.into_iter().partition(|logged| logged.lasting);
                self.log.extend(lasting);
                self.recap = Some(Recap {
                    lead: "Undone".into(),
                    lines: removed.iter().map(|logged| logged.line.clone()).collect(),
                });
                self.undone.push(Step { log: removed, ..step });
            }
            Deed::Redo => {
                let mut step = self.undone.pop()?;
                self.cross(&mut step)?;
                self.recap = Some(Recap {
                    lead: "Redone".into(),
                    lines: step.log.iter().map(|logged| logged.line.clone()).collect(),
                });
                self.log.extend(step.log.drain(..).map(|logged| Logged { entry: number, ..logged }));
                self.done.push(Step { first_entry: number, ..step });
            }
            Deed::Ask(request) => self.request = Some(request),
            Deed::Decline(reason) => self.recap = Some(Recap { lead: reason, lines: Vec::new() }),
        }
        self.length += 1;
        Some(())
    }

    fn cross(&mut self, step: &mut Step) -> Option<()> {
        step.changes =
            step.changes.drain(..).rev().map(|change| self.game.apply(change)).collect::<Option<_>>()?;
        Some(())
    }

    /// Makes one step of everything since the step that opened a sequence, such as an attack.
    fn fold(&mut self) {
        let Some(first) = self.done.iter().rposition(|step| step.opens) else { return };
        let rest = self.done.split_off(first + 1);
        if let Some(whole) = self.done.last_mut() {
            whole.opens = false;
            for step in rest {
                whole.changes.extend(step.changes);
                whole.reveals |= step.reveals;
                whole.by = whole.by.filter(|seat| Some(*seat) == step.by);
            }
        }
    }

    /// The log lines of the step that an undo would take back.
    pub(super) fn latest_lines(&self) -> impl Iterator<Item = &Logged> {
        let first = self.done.last().map_or(self.length, |step| step.first_entry);
        self.log
            .iter()
            .skip(self.log.partition_point(|logged| logged.entry < first))
            .filter(|logged| !logged.lasting)
    }
}
