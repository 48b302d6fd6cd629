//! One side's dice on their way to a total.
//!
//! After a player picks dice to reroll, all that matters is the sum of the dice kept and the colours
//! in hand. A great many rolls share each such position, so each position is valued only once.

use super::twists::{Face, Faces, Shown};
use crate::base::names::Keyword;
use crate::dice::assault::{Die, Symbols};
use rustc_hash::FxHashMap as HashMap;
use std::sync::LazyLock;

/// A position's place in its graph. It is narrow because millions are listed.
pub type Node = u32;

/// The symbols on some dice, a byte for each, which 15 dice cannot overflow. Copying, hashing and comparing
/// positions is most of the work, so they are kept small.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sum(u64);

/// By face.
static SUMS: LazyLock<[Sum; 6 * Die::ALL.len()]> =
    LazyLock::new(|| std::array::from_fn(|face| Sum::of(Face(face as u8).symbols())));

impl Sum {
    fn of(Symbols { damage, surge, accuracy, block, evade, dodge, .. }: Symbols) -> Sum {
        Sum(u64::from_le_bytes([accuracy, damage, surge, block, evade, dodge, 0, 0].map(|count| count as u8)))
    }

    fn symbols(self) -> Symbols {
        let [accuracy, damage, surge, block, evade, dodge, ..] = self.0.to_le_bytes().map(i32::from);
        Symbols { damage, surge, accuracy, block, evade, dodge, pierce: 0 }
    }

    fn with_accuracy_at_most(self, most: i32) -> Sum {
        Sum(self.0 - (self.0 & 0xff).saturating_sub(most as u64))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    shown: Sum,
    /// How many dice of each colour are still to be rolled, a byte for each.
    in_hand: u64,
    /// Those faces among the dice in `shown` that some ability looks for.
    marks: Faces,
    /// The dice that may yet be picked for a reroll: six bits for each face, plus one, in order from the lowest bits.
    open: u64,
}

impl Position {
    pub fn showing(self, face: Symbols) -> Position {
        Position { shown: Sum(self.shown.0 + Sum::of(face).0), ..self }
    }

    pub fn holding(mut self, die: Die) -> Position {
        self.in_hand += 1 << (8 * die as u32);
        self
    }

    pub fn settling(mut self, face: Face, marked: Faces) -> Position {
        self.marks.0 |= marked.0 & 1 << face.0;
        Position { shown: Sum(self.shown.0 + SUMS[usize::from(face.0)].0), ..self }
    }

    /// Takes a settled die that bears no mark back in hand.
    pub fn picking_up(self, face: Face) -> Position {
        Position { shown: Sum(self.shown.0 - SUMS[usize::from(face.0)].0), ..self }.holding(face.die())
    }

    pub fn opening(mut self, face: Face) -> Position {
        let place = 6 * self.open().take_while(|other| *other < face).count();
        let (later, earlier) = (self.open >> place, self.open & ((1 << place) - 1));
        self.open = (later << 6 | u64::from(face.0 + 1)) << place | earlier;
        self
    }

    pub fn open(&self) -> impl Iterator<Item = Face> + use<> {
        let rests = std::iter::successors(Some(self.open), |rest| Some(rest >> 6));
        rests.take_while(|rest| *rest != 0).map(|rest| Face((rest & 63) as u8 - 1))
    }

    pub fn without_open(self) -> Position {
        Position { open: 0, ..self }
    }

    pub fn shown(&self) -> Shown {
        Shown { sum: self.shown.symbols(), faces: self.marks }
    }

    pub fn dice_in_hand(&self) -> usize {
        usize::from(self.in_hand.to_le_bytes().iter().sum::<u8>())
    }

    /// The first die in hand, and the position without it.
    fn next_die(self) -> Option<(Die, Position)> {
        let die = *Die::ALL.get(self.in_hand.trailing_zeros() as usize / 8)?;
        Some((die, Position { in_hand: self.in_hand - (1 << (8 * die as u32)), ..self }))
    }
}

enum Step {
    /// No die is in hand. This is an index into the totals.
    Total(usize),
    /// Where each face of the next die leads.
    Roll([Node; 6]),
}

pub struct Graph {
    /// A node comes after every node that it leads to.
    steps: Vec<Step>,
    ends: Vec<Position>,
    nodes: HashMap<Position, Node>,
    useful_accuracy: i32,
    scale: i64,
    marked: Faces,
    /// The dice that are rolled here may be picked for a reroll.
    opens: bool,
    /// The six faces of each die.
    faces: [[Face; 6]; Die::ALL.len()],
}

impl Graph {
    /// An empty graph for a pool of this many dice.
    pub fn new(dice: usize, useful_accuracy: i32) -> Graph {
        let scale = std::iter::repeat_n(6, dice).product();
        Graph { scale, ..Graph::of_faces(useful_accuracy, Faces::default(), false) }
    }

    /// An empty graph that keeps track of faces. Its means are not scaled.
    pub fn of_faces(useful_accuracy: i32, marked: Faces, opens: bool) -> Graph {
        // Where Accuracy is of no use, faces that differ in nothing else are one, which leaves far fewer rolls.
        let is_alike = |face: Face, other: Face| {
            let [own, others] = [face, other].map(|face| Symbols { accuracy: 0, ..face.symbols() });
            useful_accuracy == 0 && own == others && !marked.contains(face) && !marked.contains(other)
        };
        let faces = std::array::from_fn(|die| {
            let faces: [Face; 6] = std::array::from_fn(|face| Face::new(Die::ALL[die], face));
            faces.map(|face| faces.into_iter().find(|other| is_alike(face, *other)).unwrap_or(face))
        });
        Graph {
            faces,
            steps: Vec::new(),
            ends: Vec::new(),
            nodes: HashMap::default(),
            useful_accuracy,
            scale: 1,
            marked,
            opens,
        }
    }

    /// An empty graph for rerolls of this one's dice. No die is rerolled twice.
    pub fn successor(&self) -> Graph {
        Graph::of_faces(self.useful_accuracy, self.marked, false)
    }

    pub fn marked(&self) -> Faces {
        self.marked
    }

    pub fn size(&self) -> usize {
        self.steps.len()
    }

    /// Finds or adds a position, with all that it leads to.
    pub fn node(&mut self, mut position: Position) -> Node {
        position.shown = position.shown.with_accuracy_at_most(self.useful_accuracy);
        if let Some(node) = self.nodes.get(&position) {
            return *node;
        }
        let step = if let Some((die, rest)) = position.next_die() {
            Step::Roll(self.faces[die as usize].map(|face| {
                self.node(if self.opens { rest.opening(face) } else { rest.settling(face, self.marked) })
            }))
        } else {
            self.ends.push(position);
            Step::Total(self.ends.len() - 1)
        };
        let node = self.steps.len() as Node;
        self.steps.push(step);
        self.nodes.insert(position, node);
        node
    }

    /// Every sum that the dice can end on.
    pub fn totals(&self) -> Vec<Symbols> {
        self.ends.iter().map(|end| end.shown.symbols()).collect()
    }

    pub fn ends(&self) -> &[Position] {
        &self.ends
    }

    /// The same as `means`, unscaled, for a row of `width` worths at a time.
    pub fn row_means(&self, width: usize, worths: impl Fn(usize) -> Vec<i64>) -> Vec<i64> {
        let mut means: Vec<i64> = Vec::with_capacity(self.steps.len() * width);
        for step in &self.steps {
            match step {
                Step::Total(total) => means.extend(worths(*total)),
                Step::Roll(faces) => (0..width).for_each(|column| {
                    means.push(
                        faces.iter().map(|next| means[*next as usize * width + column]).sum::<i64>() / 6,
                    )
                }),
            }
        }
        means
    }

    /// The same as `roll_out`, for a row of `width` chances at each node.
    pub fn roll_out_rows(&self, width: usize, mut reached: Vec<f64>) -> Vec<f64> {
        let mut totals = vec![0.0; self.ends.len() * width];
        for (node, step) in self.steps.iter().enumerate().rev() {
            let (earlier, row) = reached[..(node + 1) * width].split_at_mut(node * width);
            match step {
                Step::Total(total) => totals[total * width..][..width].copy_from_slice(row),
                Step::Roll(faces) => faces.iter().for_each(|next| {
                    let next = &mut earlier[*next as usize * width..][..width];
                    next.iter_mut().zip(&*row).for_each(|(sum, chance)| *sum += chance / 6.0);
                }),
            }
        }
        totals
    }

    /// The factor that makes every mean a whole number, so that ties are exact.
    pub fn scale(&self) -> i64 {
        self.scale
    }

    /// Each node's mean, times the scale, given the worth of each total.
    pub fn means(&self, worth: impl Fn(usize) -> i64) -> Vec<i64> {
        let mut means: Vec<i64> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            means.push(match step {
                Step::Total(total) => worth(*total) * self.scale,
                Step::Roll(faces) => faces.iter().map(|next| means[*next as usize]).sum::<i64>() / 6,
            });
        }
        means
    }

    /// The chance of each total, given the chances of starting from some nodes.
    pub fn roll_out(&self, starts: impl Iterator<Item = (Node, f64)>) -> Vec<f64> {
        let mut reached = vec![0.0; self.steps.len()];
        starts.for_each(|(node, chance)| reached[node as usize] += chance);
        let mut totals = vec![0.0; self.ends.len()];
        for (node, step) in self.steps.iter().enumerate().rev() {
            let chance = reached[node];
            match step {
                Step::Total(total) => totals[*total] = chance,
                Step::Roll(faces) => faces.iter().for_each(|next| reached[*next as usize] += chance / 6.0),
            }
        }
        totals
    }
}
