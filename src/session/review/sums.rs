//! Counting a game up, in one pass over the entries that still stand.

use super::Replay;
use crate::base::{Id, Seat, Viewer};
use crate::content::files::dialect;
use crate::engine::LogKind;
use crate::game::{Account, Deed, format_1};
use crate::session::lines::account_texts;
use crate::view::{Census, Gauge, Row};
use std::collections::BTreeMap;
use std::ops::AddAssign;

/// One mission, skirmish or battle.
#[derive(Default)]
pub struct Chapter {
    pub title: String,
    pub winner: Option<Seat>,
    /// As it stood once it was set up.
    pub opening: Standing,
    pub rounds: Vec<Round>,
    /// In the order in which they arrived. Figures that have had the same name count as one.
    pub figures: Vec<Fighter>,
    pub rolls: Vec<Roll>,
}

#[derive(Clone, Default)]
pub struct Standing {
    pub scores: Vec<Gauge>,
    pub health: Vec<Gauge>,
}

pub struct Round {
    pub number: i32,
    /// A position of the replay.
    pub begins: usize,
    /// Once it was over, or as far as it has got.
    pub after: Standing,
}

#[derive(Clone)]
pub struct Fighter {
    pub name: String,
    pub title: String,
    pub side: Option<Seat>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub attacks: i64,
    /// What foes and objects suffered from it, so none past their Health.
    pub dealt: i64,
    pub taken: i64,
    /// The attacks whose odds are known, what they came to, and their means.
    pub with_odds: i64,
    pub rolled: i64,
    pub expected: f64,
}

/// An attack whose odds are known.
pub struct Roll {
    pub position: usize,
    pub round: i32,
    pub attacker: String,
    pub target: String,
    pub side: Option<Seat>,
    pub rolled: i32,
    pub expected: f64,
}

impl Roll {
    pub fn luck(&self) -> f64 {
        f64::from(self.rolled) - self.expected
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.attacks += more.attacks;
        self.dealt += more.dealt;
        self.taken += more.taken;
        self.with_odds += more.with_odds;
        self.rolled += more.rolled;
        self.expected += more.expected;
    }
}

/// The figures of these chapters, each added up over all of them, side by side.
pub fn fighters(chapters: &[Chapter]) -> Vec<Fighter> {
    let mut all: Vec<Fighter> = Vec::new();
    for fighter in chapters.iter().flat_map(|chapter| &chapter.figures) {
        match all.iter_mut().find(|known| known.name == fighter.name) {
            Some(known) => known.tally += fighter.tally,
            None => all.push(fighter.clone()),
        }
    }
    all.sort_by_key(|fighter| (fighter.side.is_none(), fighter.side));
    all
}

/// A side's sums in these chapters.
pub fn tally_of(side: Seat, chapters: &[Chapter]) -> Tally {
    let mut tally = Tally::default();
    let figures = chapters.iter().flat_map(|chapter| &chapter.figures);
    figures.filter(|fighter| fighter.side == Some(side)).for_each(|fighter| tally += fighter.tally);
    tally
}

/// The chapter that is being counted.
#[derive(Default)]
struct Counter {
    chapter: Chapter,
    /// Each figure's index in the chapter's.
    cast: BTreeMap<Id, usize>,
}

impl Counter {
    fn meet(&mut self, rows: Vec<Row>) {
        let figures = &mut self.chapter.figures;
        for row in rows {
            let index = figures.iter().position(|known| known.name == row.name).unwrap_or_else(|| {
                figures.push(Fighter {
                    title: row.full_title(),
                    name: row.name.clone(),
                    side: row.side,
                    tally: Tally::default(),
                });
                figures.len() - 1
            });
            self.cast.insert(row.id, index);
        }
    }

    fn fighter(&mut self, id: Id) -> Option<&mut Fighter> {
        self.chapter.figures.get_mut(*self.cast.get(&id)?)
    }

    fn titled(&self, title: &str) -> Option<Id> {
        self.cast.iter().rfind(|(_, index)| self.chapter.figures[**index].title == title).map(|(id, _)| *id)
    }

    fn add(&mut self, deed: Deed, position: usize) -> Option<()> {
        match deed {
            Deed::Attack { attacker, target, rolled, expected } => {
                let (round, target) = (
                    self.chapter.rounds.last().map_or(0, |round| round.number),
                    self.fighter(target)?.title.clone(),
                );
                let Fighter { title, side, tally, .. } = self.fighter(attacker)?;
                tally.attacks += 1;
                let expected = expected?;
                *tally += Tally { with_odds: 1, rolled: rolled.into(), expected, ..Tally::default() };
                let roll =
                    Roll { position, round, attacker: title.clone(), target, side: *side, rolled, expected };
                self.chapter.rolls.push(roll);
            }
            Deed::Damage { to, by, suffered } => {
                let victim = self.fighter(to)?;
                victim.tally.taken += i64::from(suffered);
                let side = victim.side;
                self.fighter(by?).filter(|dealer| dealer.side != side)?.tally.dealt += i64::from(suffered);
            }
        }
        Some(())
    }

    /// The entry that begins a round also ends the one before, with its scoring and deployments.
    fn note(&mut self, census: Census, round: i32, position: usize) {
        let (chapter, now) = (&mut self.chapter, Standing { scores: census.scores, health: census.health });
        chapter.winner = census.winner;
        if census.is_in_setup || chapter.rounds.is_empty() {
            chapter.opening = now.clone();
        }
        match chapter.rounds.last_mut() {
            Some(latest) if latest.number == round => return latest.after = now,
            Some(latest) => latest.after = now.clone(),
            None => {}
        }
        if round > 0 {
            chapter.rounds.push(Round { number: round, begins: position, after: now });
        }
    }
}

/// Leaves the replay at its end.
pub fn count(replay: &mut Replay, save: &[u8], viewer: Viewer) -> Vec<Chapter> {
    let accounts = account_texts(save);
    let (mut chapters, mut open): (Vec<Chapter>, Option<Counter>) = (Vec::new(), None);
    for position in 0..=replay.end() {
        replay.seek(position);
        let game = &replay.history().game;
        let Some(census) = game.present().census() else {
            chapters.extend(open.take().map(|counter| counter.chapter));
            continue;
        };
        let counter = open.get_or_insert_with(|| Counter {
            chapter: Chapter { title: census.title.into(), ..Chapter::default() },
            ..Counter::default()
        });
        if census.newest.is_some_and(|id| !counter.cast.contains_key(&id)) {
            counter.meet(rows(replay));
        }
        counter.note(census, game.standing().round(), position);
        let entries = replay.latest().map_or(vec![0], |entry| [&[entry.origin], &entry.folded[..]].concat());
        let texts: Vec<&str> = entries.iter().filter_map(|number| *accounts.get(*number as usize)?).collect();
        let deeds = match texts.is_empty() {
            true => logged_deeds(replay, counter, viewer),
            false => texts.into_iter().flat_map(|text| recorded_deeds(text, viewer)).collect(),
        };
        for deed in deeds {
            counter.add(deed, position);
        }
    }
    chapters.extend(open.map(|counter| counter.chapter));
    chapters
}

fn rows(replay: &Replay) -> Vec<Row> {
    replay.history().game.present().game_view(Viewer::PUBLIC).rows
}

fn recorded_deeds(account: &str, viewer: Viewer) -> Vec<Deed> {
    let events = dialect().from_str::<Account>(account).unwrap_or_default().events.into_iter();
    events
        .filter(|event| event.only.is_none_or(|seat| viewer.knows(seat)))
        .filter_map(|event| event.is.deed())
        .collect()
}

fn logged_deeds(replay: &mut Replay, counter: &Counter, viewer: Viewer) -> Vec<Deed> {
    let (position, first) = (replay.position(), replay.first_entry());
    let from = replay.history().log.partition_point(|logged| logged.entry < first);
    // Only a defeat can hide how much Health a figure had.
    let mut before = Vec::new();
    if replay.history().log[from..].iter().any(|logged| logged.line.kind == LogKind::Defeat) {
        replay.seek(position.saturating_sub(1));
        before = rows(replay);
        replay.seek(position);
    }
    let lines =
        replay.history().log[from..].iter().map(|logged| &logged.line).filter(|line| line.is_for(viewer));
    format_1::deeds(lines, |title| {
        let id = counter.titled(title)?;
        Some((id, before.iter().find(|row| row.id == id).map_or(i32::MAX, |row| row.health.0)))
    })
}
