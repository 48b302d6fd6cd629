//! The odds of an attack in which it matters which faces are up, and not only what they add up to.
//!
//! Each side's dice pass through three graphs: the roll, the attacker's rerolls and the defender's. Either player may
//! have a say in either side's dice, so values are kept for every pair of positions.

use super::advice::Advice;
use super::graph::{Graph, Node, Position};
use super::surges::Spending;
use super::twists::{Face, Faces, Reroll, Scope, Shown};
use super::{Matchup, Odds, Rolled, TooLarge};
use rustc_hash::FxHashMap as HashMap;

/// Either keeps an answer to about a second.
const MAX_CHOICES: usize = 8_000_000;
const MAX_PAIRS: usize = 30_000_000;
/// Each way of using a player's rerolls is one bit of a `u64`.
const MAX_WAYS: usize = 64;
/// The sets that can be picked of 10 dice.
const MAX_PLACES: i64 = 1 << 10;
/// Whole numbers below this are exact in an `f64`.
const MAX_EXACT: i64 = 1 << 53;

/// What one way of using a player's rerolls allows on one side's dice.
#[derive(Clone, Default, PartialEq)]
struct Allowance {
    any: usize,
    particular: Vec<(Faces, usize)>,
    /// Every die that shows one of these must be rerolled.
    all: Faces,
}

/// An allowance on the dice of one roll, with a bit for each die.
struct Leave {
    any: u32,
    particular: Vec<(u32, u32)>,
    all: u32,
}

impl Allowance {
    fn on(&self, open: &[Face]) -> Leave {
        let dice =
            |faces: Faces| open.iter().rev().fold(0, |set, face| set << 1 | u32::from(faces.contains(*face)));
        let all = dice(self.all);
        let particular = self.particular.iter().map(|(faces, most)| (dice(*faces) & !all, *most as u32));
        Leave { any: self.any as u32, particular: particular.collect(), all }
    }
}

impl Leave {
    /// How many dice it covers, if these are picked.
    fn covers(&self, picked: u32) -> u32 {
        let particular = self.particular.iter().map(|(dice, most)| (picked & dice).count_ones().min(*most));
        self.any + particular.sum::<u32>() + self.all.count_ones()
    }

    fn allows(&self, picked: u32, count: u32) -> bool {
        picked & self.all == self.all && (count <= self.any || count <= self.covers(picked))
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
    /// Fewest dice first.
    choices: Vec<Vec<Choice>>,
    graph: Graph,
}

impl Stage {
    /// `stay_open` says whether the next turn may still pick the dice that are kept.
    fn new(before: &Graph, turn: &Turn, side: usize, stay_open: bool) -> Result<Stage, TooLarge> {
        let (mut graph, mut listed, marked) = (before.successor(), 0, before.marked());
        let mut choices = Vec::with_capacity(before.ends().len());
        let most_open = before.ends().iter().map(|end| end.open().count()).max().unwrap_or(0);
        let mut sets: Vec<u32> = (0..1 << most_open).collect();
        sets.sort_by_key(|set| set.count_ones());
        // Counting bits is slow where the processor is not known to have an instruction for it.
        let counts: Vec<u32> = (0..1_u32 << most_open).map(u32::count_ones).collect();
        for end in before.ends() {
            let open: Vec<Face> = end.open().collect();
            let leaves: Vec<Leave> = turn.ways.iter().map(|way| way[side].on(&open)).collect();
            let most = leaves.iter().map(|leave| leave.covers(u32::MAX)).max().unwrap_or(0);
            let placed = |picked: u32| {
                let place = |position: Position, (index, face): (usize, &Face)| match picked >> index & 1 {
                    1 => position.holding(face.die()),
                    _ if stay_open => position.opening(*face),
                    _ => position.settling(*face, marked),
                };
                open.iter().enumerate().fold(end.without_open(), place)
            };
            // Where only their sum is kept of the dice, it is quicker to take the picked ones out of it.
            let (all_kept, is_plain) =
                (placed(0), !stay_open && !open.iter().any(|face| marked.contains(*face)));
            let mut own = Vec::with_capacity(choices.last().map_or(0, Vec::len));
            // Of dice that show the same face, only the first ones need be picked.
            let twins = (1..open.len())
                .filter(|index| open[*index] == open[index - 1])
                .fold(0, |set, index| set | 1 << index);
            let sets = sets.iter().copied().take_while(|set| counts[*set as usize] <= most);
            for picked in sets.filter(|set| set >> open.len() == 0 && set & twins & !(set << 1) == 0) {
                let allowed = leaves
                    .iter()
                    .enumerate()
                    .filter(|(_, leave)| leave.allows(picked, counts[picked as usize]));
                let ways = allowed.fold(0, |ways, (index, _)| ways | 1 << index);
                if ways == 0 {
                    continue;
                }
                let position = if is_plain {
                    let rests = std::iter::successors(Some(picked), |rest| Some(rest & rest.wrapping_sub(1)));
                    let dice =
                        rests.take_while(|rest| *rest != 0).map(|rest| open[rest.trailing_zeros() as usize]);
                    dice.fold(all_kept, Position::picking_up)
                } else {
                    placed(picked)
                };
                own.push(Choice { ways, picked, node: graph.node(position) });
            }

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
    stages: [Stage; 2],
    means: Grid<i64>,
    /// 1 for the attacker and -1 for the defender, so that more is always better.
    sign: i64,
    /// For a choice of attack dice and each defense roll, the signed mean after the best choice of defense dice, times
    /// `MAX_PLACES`. A great many attack rolls share each row.
    matched: Grid<f64>,
    /// For each attack roll, the row of each of its choices.
    rows: Vec<Vec<u32>>,
}

impl Valued {
    /// `worth` is that of an end of the attack's graph, beside each end of the defense's.
    fn new(turn: &Turn, stages: [Stage; 2], worth: impl Fn(usize) -> Vec<i64>) -> Result<Valued, TooLarge> {
        let [attack, defense] = [&stages[0].graph, &stages[1].graph];
        let (mut distinct, mut places) = (Vec::new(), HashMap::default());
        let mut row_of = |choice: &Choice| {
            *places.entry((choice.ways, choice.node)).or_insert_with(|| {
                distinct.push(*choice);
                distinct.len() as u32 - 1
            })
        };
        let rows =
            stages[0].choices.iter().map(|choices| choices.iter().map(&mut row_of).collect()).collect();
        let defense_rolls = stages[1].choices.len();
        if (attack.size() * defense.size()).max(distinct.len() * defense_rolls) > MAX_PAIRS {
            return Err(TooLarge::Abilities);
        }
        let cells = attack.row_means(defense.size(), |end| {
            let worths = worth(end);
            defense.means(|other| worths[other])
        });
        let (means, sign) = (Grid { width: defense.size(), cells }, if turn.is_attackers { 1 } else { -1 });
        let mut valued = Valued { stages, means, sign, matched: Grid::new(0, 0, |_, _| 0.0), rows };
        valued.matched = Grid::new(distinct.len(), defense_rolls, |row, roll| {
            valued.match_for(distinct[row], roll).1 as f64 * MAX_PLACES as f64
        });
        Ok(valued)
    }

    /// The best choice of defense dice that goes with one of attack dice, and its signed mean.
    fn match_for(&self, attack: Choice, defense_roll: usize) -> (Choice, i64) {
        let (means, choices) = (self.means.row(attack.node as usize), &self.stages[1].choices[defense_roll]);
        let allowed = choices.iter().filter(|choice| attack.ways & choice.ways != 0);
        let valued = allowed.map(|choice| (*choice, self.sign * means[choice.node as usize]));
        valued.fold((choices[0], i64::MIN), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// Beside each defense roll, the best choice after an attack roll, and its mean. The first of equals rerolls
    /// fewest dice.
    fn best(&self, attack_roll: usize) -> impl Iterator<Item = (Choice, i64)> {
        // Most of the time goes here. With its place folded into each mean, the loop needs no branch and runs as SIMD.
        let mut keys = vec![f64::MIN; self.matched.width];
        for (place, row) in self.rows[attack_roll].iter().enumerate() {
            let earliness = (MAX_PLACES - 1 - place as i64) as f64;
            for (best, key) in keys.iter_mut().zip(self.matched.row(*row as usize)) {
                *best = if key + earliness > *best { key + earliness } else { *best };
            }
        }
        keys.into_iter().map(move |key| {
            let (mean, earliness) =
                ((key as i64).div_euclid(MAX_PLACES), (key as i64).rem_euclid(MAX_PLACES));
            (self.stages[0].choices[attack_roll][(MAX_PLACES - 1 - earliness) as usize], self.sign * mean)
        })
    }

    /// The chance of each pair of ends after this turn, given that of each pair of rolls before it.
    fn play(&self, before: &Grid<f64>) -> Grid<f64> {
        let [attack, defense] = [&self.stages[0].graph, &self.stages[1].graph];
        let mut reached = vec![0.0; self.means.cells.len()];
        for (attack_roll, chances) in before.cells.chunks(before.width).enumerate() {
            for (defense_roll, ((first, _), chance)) in self.best(attack_roll).zip(chances).enumerate() {
                let (second, _) = self.match_for(first, defense_roll);
                reached[first.node as usize * self.means.width + second.node as usize] += chance;
            }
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
        if damage.cells.iter().any(|damage| i64::from(*damage) >= MAX_EXACT / MAX_PLACES / scale) {
            return Err(TooLarge::Abilities);
        }
        let scaled = |row: usize| damage.row(row).iter().map(|damage| i64::from(*damage) * scale).collect();
        let second = Valued::new(&second, late, scaled)?;
        let first = Valued::new(&first, early, |row| second.best(row).map(|(_, mean)| mean).collect())?;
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
    let (attack, best) = contest.first.best(0).next().ok_or(TooLarge::Abilities)?;
    let (defense, _) = contest.first.match_for(attack, 0);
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
