//! The odds of an attack in which it matters which faces are up, and not only what they add up to.
//!
//! Each side's dice pass through three graphs: the roll, the attacker's rerolls and the defender's. Either player may
//! have a say in either side's dice, so values are kept for every pair of positions.

use super::advice::Advice;
use super::graph::{Graph, Node, Position};
use super::surges::Spending;
use super::twists::{Face, Faces, Reroll, Scope, Shown};
use super::{Matchup, Odds, Rolled, TooLarge};

/// Either keeps an answer to about a second.
const MAX_CHOICES: usize = 8_000_000;
const MAX_PAIRS: usize = 30_000_000;
/// Each way of using a player's rerolls is one bit of a `u64`.
const MAX_WAYS: usize = 64;

/// What one way of using a player's rerolls allows on one side's dice.
#[derive(Clone, Default, PartialEq)]
struct Allowance {
    any: usize,
    particular: Vec<(Faces, usize)>,
    /// Every die that shows one of these must be rerolled.
    all: Faces,
}

impl Allowance {
    fn allows(&self, open: &[Face], picked: u32) -> bool {
        let is_picked = |index: &usize| picked >> index & 1 == 1;
        let count = |faces: Faces| {
            (0..open.len()).filter(is_picked).filter(|index| faces.contains(open[*index])).count()
        };
        let due = open.iter().filter(|face| self.all.contains(**face)).count();
        let covered: usize =
            self.particular.iter().map(|(faces, most)| count(Faces(faces.0 & !self.all.0)).min(*most)).sum();
        picked.count_ones() as usize <= self.any + covered + due && (due == 0 || count(self.all) == due)
    }
}

/// One player's turn to reroll.
#[derive(Default)]
struct Turn {
    is_attackers: bool,
    /// Each has the allowance on the attack dice, and that on the defense dice.
    ways: Vec<[Allowance; 2]>,
}

impl Turn {
    fn of(matchup: &Matchup, is_attackers: bool) -> Result<Turn, TooLarge> {
        let mut plain = <[Allowance; 2]>::default();
        match is_attackers {
            true => plain[0].any = matchup.attack_rerolls.min(99),
            false => plain[1].any = matchup.defense_rerolls.min(99),
        }
        let mut ways = vec![plain];
        for reroll in matchup.rerolls.iter().filter(|reroll| reroll.by_attacker == is_attackers) {
            ways = ways.into_iter().flat_map(|way| widened(way, *reroll)).collect();
            ways.dedup();
            if ways.len() > MAX_WAYS {
                return Err(TooLarge::Abilities);
            }
        }
        Ok(Turn { is_attackers, ways })
    }

    fn none() -> Turn {
        Turn { is_attackers: false, ways: vec![Default::default()] }
    }

    fn touches(&self, side: usize) -> bool {
        self.ways.iter().any(|way| way[side] != Allowance::default())
    }
}

/// The ways of using one more reroll beside those of `way`.
fn widened(way: [Allowance; 2], reroll: Reroll) -> Vec<[Allowance; 2]> {
    let faces = reroll.scope.faces();
    let sides = [Scope::Attack, Scope::Defense].map(|side| Faces(side.faces().0 & faces.0));
    let with = |counts: [usize; 2]| {
        let mut way = way.clone();
        for side in (0..2).filter(|side| sides[*side] != Faces::default()) {
            let Allowance { any, particular, all } = &mut way[side];
            match (reroll.most, reroll.scope, particular.iter_mut().find(|(known, _)| *known == faces)) {
                (None, ..) => all.0 |= sides[side].0,
                (_, Scope::Attack | Scope::Defense | Scope::Both, _) => *any += counts[side],
                (_, _, Some((_, most))) => *most += counts[side],
                (_, _, None) => particular.push((faces, counts[side])),
            }
        }
        way
    };
    match (reroll.most, reroll.scope) {
        (None, _) => vec![way.clone(), with([0, 0])],
        (Some(most), Scope::Both) => (0..=most).map(|first| with([first, most - first])).collect(),
        (Some(most), _) => vec![with([most, most])],
    }
}

#[derive(Clone, Copy)]
struct Choice {
    /// The ways that allow it.
    ways: u64,
    /// Bits for the open dice, in their order.
    picked: u32,
    node: Node,
}

/// One side's dice through a turn: what can be done with each roll, and the graph in which that is rolled out.
struct Stage {
    choices: Vec<Vec<Choice>>,
    graph: Graph,
}

impl Stage {
    /// `stay_open` says whether the next turn may still pick the dice that are kept.
    fn new(before: &Graph, turn: &Turn, side: usize, stay_open: bool) -> Result<Stage, TooLarge> {
        let (mut graph, mut listed) = (before.successor(), 0);
        let mut choices = Vec::with_capacity(before.ends().len());
        for end in before.ends() {
            let open: Vec<Face> = end.open().collect();
            let mut own = Vec::new();
            // Of dice that show the same face, only the first ones need be picked.
            let twins = (1..open.len())
                .filter(|index| open[*index] == open[index - 1])
                .fold(0, |set, index| set | 1 << index);
            for picked in (0..1_u32 << open.len()).filter(|picked| picked & twins & !(picked << 1) == 0) {
                let allowed = turn.ways.iter().enumerate().filter(|(_, way)| way[side].allows(&open, picked));
                let ways = allowed.fold(0, |ways, (index, _)| ways | 1 << index);
                if ways == 0 {
                    continue;
                }
                let place = |position: Position, (index, face): (usize, &Face)| match picked >> index & 1 {
                    1 => position.holding(face.die()),
                    _ if stay_open => position.opening(*face),
                    _ => position.settling(*face, graph.marked()),
                };
                let position = open.iter().enumerate().fold(end.without_open(), place);
                own.push(Choice { ways, picked, node: graph.node(position) });
            }
            own.sort_by_key(|choice| choice.picked.count_ones());
            listed += own.len();
            if listed > MAX_CHOICES {
                return Err(TooLarge::Abilities);
            }
            choices.push(own);
        }
        Ok(Stage { choices, graph })
    }
}

/// A number for each pair of an attack position and a defense position, row by row.
struct Grid<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    fn new(height: usize, width: usize, cell: impl Fn(usize, usize) -> T) -> Grid<T> {
        let mut cells = Vec::with_capacity(height * width);
        (0..height).for_each(|row| cells.extend((0..width).map(|column| cell(row, column))));
        Grid { width, cells }
    }

    fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }
}

/// One turn on both sides' dice, with the mean damage of every pair of positions that it can lead to.
struct Valued {
    turn: Turn,
    stages: [Stage; 2],
    means: Grid<i64>,
}

impl Valued {
    /// `worth` is that of a pair of ends of the stages' graphs.
    fn new(turn: Turn, stages: [Stage; 2], worth: impl Fn(usize, usize) -> i64) -> Result<Valued, TooLarge> {
        let [attack, defense] = [&stages[0].graph, &stages[1].graph];
        if attack.size() * defense.size() > MAX_PAIRS {
            return Err(TooLarge::Abilities);
        }
        let cells = attack.row_means(defense.size(), |end| defense.means(|other| worth(end, other)));
        Ok(Valued { means: Grid { width: defense.size(), cells }, turn, stages })
    }

    /// The best choices after a pair of rolls, and their mean. The first of equals rerolls fewest dice.
    fn best(&self, attack: usize, defense: usize) -> (Choice, Choice, i64) {
        let [attack, defense] = [&self.stages[0].choices[attack], &self.stages[1].choices[defense]];
        let sign = if self.turn.is_attackers { 1 } else { -1 };
        let mut best = (attack[0], defense[0], i64::MIN);
        for first in attack {
            let means = self.means.row(first.node as usize);
            for second in defense.iter().filter(|second| first.ways & second.ways != 0) {
                let mean = sign * means[second.node as usize];
                if mean > best.2 {
                    best = (*first, *second, mean);
                }
            }
        }
        (best.0, best.1, sign * best.2)
    }

    /// The chance of each pair of ends after this turn, given that of each pair of rolls before it.
    fn play(&self, before: &Grid<f64>) -> Grid<f64> {
        let [attack, defense] = [&self.stages[0].graph, &self.stages[1].graph];
        let mut reached = vec![0.0; self.means.cells.len()];
        for (index, chance) in before.cells.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            let (first, second, _) = self.best(index / before.width, index % before.width);
            reached[first.node as usize * self.means.width + second.node as usize] += chance;
        }
        let rows = attack.roll_out_rows(self.means.width, reached);
        let cells =
            rows.chunks(self.means.width).flat_map(|row| defense.roll_out((0..).zip(row.iter().copied())));
        Grid { width: defense.ends().len(), cells: cells.collect() }
    }
}

struct Contest {
    rolls: [Graph; 2],
    first: Valued,
    second: Valued,
    damage: Grid<u32>,
    /// Means are multiplied by this, so that ties are exact.
    scale: i64,
}

impl Contest {
    fn new(
        matchup: &Matchup,
        starts: [Position; 2],
        dice: usize,
        [first, second]: [Turn; 2],
    ) -> Result<Contest, TooLarge> {
        let spending = Spending::new(matchup);
        let roll = |side: usize| {
            let accuracy = if side == 0 { spending.useful_accuracy() } else { 0 };
            let mut graph =
                Graph::of_faces(accuracy, spending.marked(), first.touches(side) || second.touches(side));
            graph.node(starts[side]);
            graph
        };
        let rolls = [roll(0), roll(1)];
        let early = |side: usize| Stage::new(&rolls[side], &first, side, second.touches(side));
        let early = [early(0)?, early(1)?];
        let late = |side: usize| Stage::new(&early[side].graph, &second, side, false);
        let late = [late(0)?, late(1)?];
        let [attack, defense] = [late[0].graph.ends(), late[1].graph.ends()];
        let damage = Grid::new(attack.len(), defense.len(), |row, column| {
            let [attack, defense] = [attack[row].shown(), defense[column].shown()];
            spending.damage_of(Shown {
                sum: attack.sum + defense.sum,
                faces: Faces(attack.faces.0 | defense.faces.0),
            })
        });
        let scale = 6_i64.pow(dice as u32);
        let second = Valued::new(second, late, |row, column| i64::from(damage.row(row)[column]) * scale)?;
        let first = Valued::new(first, early, |row, column| second.best(row, column).2)?;
        Ok(Contest { rolls, first, second, damage, scale })
    }
}

pub fn odds(matchup: &Matchup) -> Result<Odds, TooLarge> {
    let dice = || matchup.attack.iter().chain(&matchup.defense).copied();
    let start = |attacking: bool| {
        dice().filter(|die| die.is_attack() == attacking).fold(Position::default(), Position::holding)
    };
    let turns = [Turn::of(matchup, true)?, Turn::of(matchup, false)?];
    let contest = Contest::new(matchup, [start(true), start(false)], dice().count(), turns)?;
    let [attack, defense] =
        contest.rolls.each_ref().map(|graph| graph.roll_out([(graph.size() as Node - 1, 1.0)].into_iter()));
    if attack.len() * defense.len() > MAX_PAIRS {
        return Err(TooLarge::Abilities);
    }
    let rolled = Grid::new(attack.len(), defense.len(), |row, column| attack[row] * defense[column]);
    let ended = contest.second.play(&contest.first.play(&rolled));
    let mut odds = Odds { distribution: Vec::new() };
    contest
        .damage
        .cells
        .iter()
        .zip(ended.cells)
        .for_each(|(damage, chance)| odds.add(*damage as usize, chance));
    Ok(odds)
}

pub fn best_reroll(matchup: &Matchup, rolled: &[Rolled], for_attacker: bool) -> Result<Advice, TooLarge> {
    let face = |rolled: &Rolled| Face::new(rolled.die, rolled.face);
    let marked = Spending::new(matchup).marked();
    // In the order of a position's open dice.
    let mut dice: Vec<(usize, &Rolled)> = rolled.iter().enumerate().collect();
    dice.sort_by_key(|(_, rolled)| face(rolled));
    let side = |attacking: bool| dice.iter().filter(move |(_, rolled)| rolled.die.is_attack() == attacking);
    let start = |attacking: bool| {
        side(attacking).fold(Position::default(), |position, (_, rolled)| match rolled.can_reroll {
            true => position.opening(face(rolled)),
            false => position.settling(face(rolled), marked),
        })
    };
    let reply = if for_attacker { Turn::of(matchup, false)? } else { Turn::none() };
    let contest = Contest::new(
        matchup,
        [start(true), start(false)],
        rolled.len(),
        [Turn::of(matchup, for_attacker)?, reply],
    )?;
    let (attack, defense, best) = contest.first.best(0, 0);
    let picked = |attacking: bool, choice: Choice| {
        let open = side(attacking).filter(|(_, rolled)| rolled.can_reroll).enumerate();
        open.filter(move |(bit, _)| choice.picked >> bit & 1 == 1).map(|(_, (index, _))| *index)
    };
    let mut dice: Vec<usize> = picked(true, attack).chain(picked(false, defense)).collect();
    dice.sort_unstable();
    let [kept_attack, kept_defense] =
        contest.first.stages.each_ref().map(|stage| stage.choices[0][0].node as usize);
    let unscaled = |mean: i64| mean as f64 / contest.scale as f64;
    Ok(Advice {
        dice,
        mean_if_kept: unscaled(contest.first.means.row(kept_attack)[kept_defense]),
        mean_if_rerolled: unscaled(best),
    })
}
