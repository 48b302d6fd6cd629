//! Where the round stands, and how much each side has left.

use crate::assault::Phase;
use crate::assault::field::Field;
use crate::base::Seat;
use crate::base::text::{capitalised, joined};
use crate::view::{Census, Gauge, Play, Rich, Tone, Tracker, line};

const PHASES: [&str; 2] = ["Activation", "Status"];

impl Field {
    /// All but the round and the score.
    pub fn tracker(&self, phase: Phase) -> Tracker {
        let play = |phase: usize, turn: Option<Seat>, now: Rich| {
            let left = turn.map_or([0; 2], |side| [side, side.opponent()].map(|side| self.ready_count(side)));
            let done = self.groups.values().map(|group| group.activated).sum();
            Some(Play { phases: &PHASES, phase, turn, done, left, now })
        };
        let (status, play) = match phase {
            Phase::Activation => (
                [line("Activation: "), self.turn_status()].concat(),
                play(0, self.turn(), self.turn_status()),
            ),
            Phase::Status => (line("Status Phase"), play(1, None, Rich::new())),
            phase => (line(capitalised(phase)), None),
        };
        Tracker { status, ready: self.ready_summary(), play, ..Tracker::default() }
    }

    /// All but the title, the score and the winner.
    pub fn census(&self) -> Census<'static> {
        let health = self.sides().map(|side| {
            let figures = self.figures.values().filter(|figure| figure.side == Some(side));
            Gauge { side, name: "Health", value: figures.map(|figure| figure.health_left()).sum() }
        });
        Census {
            health: health.into(),
            newest: self.figures.keys().next_back().copied(),
            ..Census::default()
        }
    }

    fn turn_status(&self) -> Rich {
        match (self.active_group().and_then(|id| self.groups.get(&id)), self.turn()) {
            (Some(group), _) => vec![Tone::Side(group.side).of(format!("{} acting", group.title))],
            (None, Some(side)) => vec![Tone::Side(side).of(format!("{} to act", side.title()))],
            (None, None) => vec![Tone::Strong.of("all done, end the round")],
        }
    }

    /// How many activations each side has left, and then whose they are, the side to act first.
    fn ready_summary(&self) -> Rich {
        let count =
            |side: Seat| Tone::Side(side).of(format!("{} ({})  ", side.title(), self.ready_count(side)));
        let mut summary = vec![Tone::Muted.of("Ready: ")];
        summary.extend(self.sides().map(count));
        let turn = self.turn().unwrap_or(self.first_side);
        for side in [turn, turn.opponent()].into_iter().filter(|side| self.ready_count(*side) > 0) {
            let groups = self.groups.values().filter(|group| group.side == side && group.ready > 0);
            summary.push(Tone::Muted.of(format!("│ {} ", joined(groups.map(|group| &group.title), ", "))));
        }
        summary
    }
}
