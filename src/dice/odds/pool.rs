//! The distinct rolls of a pool of dice, and the rerolls that each allows.

use super::graph::{Graph, Node, Position};
use crate::dice::assault::{Die, Symbols};

/// A roll of one side's dice, regardless of their order.
pub struct Roll {
    pub chance: f64,
    /// Where each choice of dice to reroll leads, fewest dice first.
    pub choices: Box<[Node]>,
}

/// Sorted, so that dice of one colour are together.
pub struct Pool(Vec<Die>);

impl Pool {
    pub fn new(dice: impl Iterator<Item = Die>) -> Pool {
        let mut dice: Vec<Die> = dice.collect();
        dice.sort_unstable();
        Pool(dice)
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn distinct_rolls(&self) -> u64 {
        let multisets = |dice: &[Die]| binomial(dice.len() + distinct_faces(dice[0]).len() - 1, dice.len());
        self.0.chunk_by(Die::eq).map(multisets).product()
    }

    /// An upper bound, since dice that show the same face are interchangeable.
    pub fn choices_per_roll(&self, rerolls: usize) -> u64 {
        (0..=rerolls.min(self.size())).map(|count| binomial(self.size(), count)).sum()
    }

    /// Stands in for all the rolls, when no choice depends on which of them came up.
    pub fn unseen_roll(&self, graph: &mut Graph) -> Roll {
        let start = self.0.iter().copied().fold(Position::default(), Position::holding);
        Roll { chance: 1.0, choices: Box::new([graph.node(start)]) }
    }

    pub fn rolls(&self, rerolls: usize, graph: &mut Graph) -> Vec<Roll> {
        let colours: Vec<Vec<Handful>> = self.0.chunk_by(Die::eq).map(handfuls).collect();
        let mut lister = Lister { rerolls, graph, rolls: Vec::new() };
        lister.list(&colours, 1.0, vec![Position::default()]);
        lister.rolls
    }
}

fn binomial(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, taken| ways * (n - taken) as u64 / (taken + 1) as u64)
}

/// Each face, with the chance of rolling it.
fn distinct_faces(die: Die) -> Vec<(Symbols, f64)> {
    let mut faces = die.faces();
    faces.sort_unstable();
    faces.chunk_by(Symbols::eq).map(|same| (same[0], same.len() as f64 / 6.0)).collect()
}

/// A roll of the dice of one colour.
#[derive(Clone)]
struct Handful {
    die: Die,
    chance: f64,
    /// Each face shown, with the number of dice that show it.
    faces: Vec<(Symbols, usize)>,
    unrolled: usize,
}

fn handfuls(dice: &[Die]) -> Vec<Handful> {
    let mut found = vec![Handful { die: dice[0], chance: 1.0, faces: Vec::new(), unrolled: dice.len() }];
    for (face, chance) in distinct_faces(dice[0]) {
        for handful in found.clone() {
            found.extend((1..=handful.unrolled).map(|count| Handful {
                die: handful.die,
                chance: handful.chance * binomial(handful.unrolled, count) as f64 * chance.powi(count as i32),
                faces: handful.faces.iter().copied().chain([(face, count)]).collect(),
                unrolled: handful.unrolled - count,
            }));
        }
    }
    found.retain(|handful| handful.unrolled == 0);
    found
}

struct Lister<'a> {
    rerolls: usize,
    graph: &'a mut Graph,
    rolls: Vec<Roll>,
}

impl Lister<'_> {
    /// Lists every roll of the remaining colours, given the choices among the dice before them.
    fn list(&mut self, colours: &[Vec<Handful>], chance: f64, mut choices: Vec<Position>) {
        let Some((colour, later)) = colours.split_first() else {
            choices.sort_by_key(Position::dice_in_hand);
            let choices = choices.into_iter().map(|choice| self.graph.node(choice)).collect();
            return self.rolls.push(Roll { chance, choices });
        };
        for handful in colour {
            let widened = handful.faces.iter().fold(choices.clone(), |choices, (face, count)| {
                self.widen(&choices, handful.die, *face, *count)
            });
            self.list(later, chance * handful.chance, widened);
        }
    }

    /// Extends each choice in every way of keeping or rerolling `count` identical dice.
    fn widen(&self, choices: &[Position], die: Die, face: Symbols, count: usize) -> Vec<Position> {
        let mut widened = Vec::with_capacity(choices.len() * (count + 1));
        for choice in choices {
            for rerolled in 0..=count.min(self.rerolls - choice.dice_in_hand()) {
                let kept = (rerolled..count).fold(*choice, |position, _| position.showing(face));
                widened.push((0..rerolled).fold(kept, |position, _| position.holding(die)));
            }
        }
        widened
    }
}
