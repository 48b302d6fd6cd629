//! A game in memory: its state, its log, and what can be undone. Nothing here touches a file.

use super::entry::{EntryKind, GameId, JournalEntry, Request, Start, UndoRole};
use crate::base::tracked::Tracked;
use crate::base::{Id, Seat};
use crate::engine::{LogKind, LogLine};
use crate::game::{Game, GameChange};

#[derive(Clone, Debug)]
pub struct History {
    pub(super) game: Game,
    pub(super) game_id: GameId,
    /// When the latest entry was made, in seconds since 1970.
    pub(super) last_played: u64,
    pub(super) seed: u64,
    pub(super) last_id: Id,
    pub(super) log: Vec<Logged>,
    pub(super) done: Vec<UndoGroup>,
    pub(super) undone: Vec<UndoGroup>,
    pub(super) request: Option<Request>,
    /// What the latest entry did, if the log does not say.
    pub(super) recap: Option<Recap>,
    pub(super) clock: super::clock::Clock,
    /// No save holds this.
    pub(super) holdup: Option<super::rival::Holdup>,
    length: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    pub line: LogLine,
    /// The number of the entry that put it in the log.
    pub entry: u64,
    /// The seat that entered it, on the first line of each entry.
    pub by: Option<Seat>,
    /// The name of the chapter that it opens.
    pub chapter: Option<Box<str>>,
    /// Undo leaves it in the log.
    lasting: bool,
}

/// What one undo takes back.
#[derive(Clone, Debug)]
pub(super) struct UndoGroup {
    /// Applied last to first, these take it back if it is done, and restore it if it is undone.
    changes: Vec<GameChange>,
    /// The entry that put it in the log, which may be a redo.
    pub first_entry: u64,
    /// The entry that first made it, and those that were folded into it.
    pub origin: u64,
    pub folded: Vec<u64>,
    /// Its log lines, while it is undone.
    pub log: Vec<Logged>,
    /// The one seat that entered all of it, if there is one.
    pub by: Option<Seat>,
    pub reveals: bool,
    pub opens: bool,
    pub follows: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Recap {
    pub lead: String,
    pub lines: Vec<LogLine>,
}

impl UndoGroup {
    /// Takes it back if it is done, and restores it if it is undone.
    pub fn flip(&mut self, game: &mut Game) -> Option<()> {
        self.changes =
            self.changes.drain(..).rev().map(|change| game.apply(change)).collect::<Option<_>>()?;
        Some(())
    }
}

impl History {
    pub(crate) fn new(start: Start) -> History {
        let game_id = start.game_id();
        let Start { at, game, seed, last_id, log, .. } = start;
        let mut history = History {
            game,
            game_id,
            last_played: at,
            seed,
            last_id,
            log: Vec::new(),
            done: Vec::new(),
            undone: Vec::new(),
            request: None,
            recap: None,
            clock: Default::default(),
            holdup: None,
            length: 1,
        };
        history.add_lines(log, 0, None, true);
        history
    }

    /// The game, as the entry has left it, names any chapter that the lines open.
    fn add_lines(&mut self, lines: Vec<LogLine>, entry: u64, mut by: Option<Seat>, lasting: bool) {
        let first = self.log.len();
        self.log.extend(lines.into_iter().map(|line| Logged {
            line,
            entry,
            by: by.take(),
            chapter: None,
            lasting,
        }));
        let heads = self.log[first..].iter_mut().filter(|logged| logged.line.kind == LogKind::Chapter);
        for (head, back) in heads.rev().zip(0..) {
            head.chapter = self.game.standing().chapters().into_iter().nth_back(back).map(Box::from);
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
    pub(crate) fn apply(&mut self, entry: JournalEntry) -> Option<()> {
        let number = self.length;
        let moves_on = !matches!(entry.kind, EntryKind::Play { undo: UndoRole::Outside, .. });
        self.request.take_if(|request| entry.closes_request || (request.lapses && moves_on));
        self.last_id = entry.last_id.unwrap_or(self.last_id);
        self.recap = None;
        self.last_played = entry.at;
        if let Some(clock) = entry.clock {
            self.clock = clock;
        }
        match entry.kind {
            EntryKind::Play { changes, log, reveals, undo } => {
                let changes =
                    changes.into_iter().map(|change| self.game.apply(change)).collect::<Option<_>>()?;
                let lasting = undo == UndoRole::Outside;
                self.add_lines(log.into(), number, entry.by, lasting);
                if !lasting {
                    let opens = undo == UndoRole::Opens;
                    self.done.push(UndoGroup {
                        changes,
                        first_entry: number,
                        origin: number,
                        folded: Vec::new(),
                        log: Vec::new(),
                        by: entry.by,
                        reveals,
                        opens,
                        follows: entry.follows,
                    });
                    self.undone.clear();
                }
                if undo == UndoRole::Closes {
                    self.fold();
                }
            }
            EntryKind::Undo => while self.undo()? {},
            EntryKind::Redo => {
                self.redo(number)?;
                let recap = self.recap.take();
                while self.undone.last().is_some_and(|group| group.follows) {
                    self.redo(number)?;
                }
                self.recap = recap;
            }
            EntryKind::Request(request) => self.request = Some(request),
            EntryKind::Decline(reason) => self.recap = Some(Recap { lead: reason, lines: Vec::new() }),
        }
        self.length += 1;
        Some(())
    }

    /// Returns whether the group followed from the one before.
    fn undo(&mut self) -> Option<bool> {
        let mut group = self.done.pop()?;
        group.flip(&mut self.game)?;
        let tail = self.log.split_off(self.log.partition_point(|logged| logged.entry < group.first_entry));
        let (lasting, removed): (Vec<_>, Vec<_>) = tail.into_iter().partition(|logged| logged.lasting);
        self.log.extend(lasting);
        self.recap = Some(Recap {
            lead: "Undone".into(),
            lines: removed.iter().map(|logged| logged.line.clone()).collect(),
        });
        self.undone.push(UndoGroup { log: removed, ..group });
        self.undone.last().map(|group| group.follows)
    }

    fn redo(&mut self, number: u64) -> Option<()> {
        let mut group = self.undone.pop()?;
        group.flip(&mut self.game)?;
        self.recap = Some(Recap {
            lead: "Redone".into(),
            lines: group.log.iter().map(|logged| logged.line.clone()).collect(),
        });
        self.log.extend(group.log.drain(..).map(|logged| Logged { entry: number, ..logged }));
        self.done.push(UndoGroup { first_entry: number, ..group });
        Some(())
    }

    /// Whether the players have entered anything that still stands.
    pub(super) fn can_undo(&self) -> bool {
        self.done.iter().rev().any(|group| !group.follows)
    }

    /// Makes one group of everything since the group that opened a sequence, such as an attack.
    fn fold(&mut self) {
        let Some(first) = self.done.iter().rposition(|group| group.opens) else { return };
        let rest = self.done.split_off(first + 1);
        if let Some(whole) = self.done.last_mut() {
            whole.opens = false;
            for group in rest {
                whole.changes.extend(group.changes);
                whole.folded.push(group.origin);
                whole.folded.extend(group.folded);
                whole.reveals |= group.reveals;
                whole.by = whole.by.filter(|seat| Some(*seat) == group.by);
            }
        }
    }

    /// The log lines of the group that an undo would take back.
    pub(super) fn latest_lines(&self) -> impl Iterator<Item = &Logged> {
        let first = self.done.last().map_or(self.length, |group| group.first_entry);
        self.log
            .iter()
            .skip(self.log.partition_point(|logged| logged.entry < first))
            .filter(|logged| !logged.lasting)
    }
}
