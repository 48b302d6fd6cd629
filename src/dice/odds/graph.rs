//! One side's dice on their way to a total.
//!
//! After a player picks dice to reroll, all that matters is the sum of the dice kept and the colours
//! in hand. A great many rolls share each such position, so each position is valued only once.

use crate::base::names::Keyword;
use crate::dice::assault::{Die, Symbols};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// A position's place in its graph. It is narrow because millions are listed.
pub type Node = u32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    shown: Symbols,
    /// How many dice of each colour are still to be rolled.
    in_hand: [u8; Die::ALL.len()],
}

impl Position {
    pub fn showing(self, face: Symbols) -> Position {
        Position { shown: self.shown + face, ..self }
    }

    pub fn holding(mut self, die: Die) -> Position {
        self.in_hand[die as usize] += 1;
        self
    }

    pub fn dice_in_hand(&self) -> usize {
        usize::from(self.in_hand.iter().sum::<u8>())
    }
}

impl Hash for Position {
    /// Hashes one packed number, since hashing field by field is several times the work.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Symbols { damage, surge, accuracy, block, evade, dodge, .. } = self.shown;
        let shown = [damage, surge, accuracy, block, evade, dodge].map(|amount| amount as u8);
        let fields = shown.into_iter().chain(self.in_hand);
        state.write_u64(fields.fold(0, |packed, field| packed << 5 ^ u64::from(field)));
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
    totals: Vec<Symbols>,
    nodes: HashMap<Position, Node>,
    useful_accuracy: i32,
    scale: i64,
}

impl Graph {
    /// An empty graph for a pool of this many dice.
    pub fn new(dice: usize, useful_accuracy: i32) -> Graph {
        let scale = std::iter::repeat_n(6, dice).product();
        Graph { steps: Vec::new(), totals: Vec::new(), nodes: HashMap::new(), useful_accuracy, scale }
    }

    /// Finds or adds a position, with all that it leads to.
    pub fn node(&mut self, mut position: Position) -> Node {
        position.shown.accuracy = position.shown.accuracy.min(self.useful_accuracy);
        if let Some(node) = self.nodes.get(&position) {
            return *node;
        }
        let step = if let Some(&die) = Die::ALL.iter().find(|die| position.in_hand[**die as usize] > 0) {
            let mut rest = position;
            rest.in_hand[die as usize] -= 1;
            Step::Roll(die.faces().map(|face| self.node(rest.showing(face))))
        } else {
            self.totals.push(position.shown);
            Step::Total(self.totals.len() - 1)
        };
        let node = self.steps.len() as Node;
        self.steps.push(step);
        self.nodes.insert(position, node);
        node
    }

    /// Every sum that the dice can end on.
    pub fn totals(&self) -> &[Symbols] {
        &self.totals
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
        let mut totals = vec![0.0; self.totals.len()];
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
