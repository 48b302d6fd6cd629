//! What an attack would become with an offer taken.

use super::{Attack, Pool};
use crate::assault::field::Field;
use crate::assault::field::abilities::{Ask, Case, Choices, Taken};
use crate::content::abilities::Does;
use crate::dice::assault::{Die, Symbols};
use crate::dice::odds::{Prospect, Rolled};

/// An offer with more ways of taking it than this is judged by the first of them.
const MOST_WAYS: usize = 12;

impl Attack {
    pub fn faces(&self) -> Option<Vec<Rolled>> {
        let dice = self.dice.iter().filter(|_| self.has_faces());
        let faces = dice
            .map(|thrown| Some(Rolled { die: thrown.die, face: thrown.face?, can_reroll: !thrown.rerolled }));
        faces.collect::<Option<Vec<Rolled>>>().filter(|faces| !faces.is_empty())
    }

    /// `is_rolled` says that what the dice show is to count.
    pub fn prospect(&self, pool: &Pool, is_rolled: bool) -> Prospect {
        if !is_rolled {
            return Prospect { matchup: pool.matchup(self.distance()), rolled: Vec::new() };
        }
        let (mut matchup, rolled) = (self.matchup_now(pool), self.faces().unwrap_or_default());
        if rolled.is_empty() {
            // Totals, or a die that has joined late: only what has no face yet is left to chance.
            let shown: Symbols =
                self.totals.unwrap_or_else(|| self.dice.iter().filter_map(|thrown| thrown.symbols()).sum());
            let open = self.dice.iter().filter(|thrown| self.totals.is_none() && thrown.face.is_none());
            (matchup.attack, matchup.defense) =
                open.map(|thrown| thrown.die).partition(|die: &Die| die.is_attack());
            (matchup.attack_rerolls, matchup.defense_rerolls, matchup.rerolls) = (0, 0, Vec::new());
            matchup.bonus = matchup.bonus + shown;
        }
        Prospect { matchup, rolled }
    }
}

impl Field {
    /// The attack after each way of taking an offer. One that hangs on a roll of its own has none.
    pub(in crate::assault::field) fn ways_to_take(&self, attack: &Attack, case: &Case) -> Vec<Attack> {
        let ability = case.ability();
        if !ability.has(|does| does.changes_attack() || matches!(does, Does::Apply(..))) {
            return Vec::new();
        }
        let dice = if ability.has(Does::asks_for_a_die) {
            self.pool(attack).map(|pool| pool.dice).unwrap_or_default()
        } else {
            Vec::new()
        };
        let (mut open, mut ways) = (vec![Choices::default()], Vec::new());
        while let Some(mut choices) = open.pop().filter(|_| ways.len() < MOST_WAYS) {
            match self.plan(case, &ability.does, &choices, &dice).1 {
                None => {
                    let taken = Taken { ability: case.source.id(), you: case.you, that: case.that, choices };
                    ways.extend(self.with_taken(attack, taken));
                }
                Some(Ask::Figures { among, .. }) => {
                    choices.figures.push(among.into_iter().take(1).collect());
                    open.push(choices);
                }
                Some(Ask::Option { options, .. }) => open.extend(options.iter().map(|(number, _)| Choices {
                    options: [&choices.options[..], &[*number]].concat(),
                    ..choices.clone()
                })),
                Some(Ask::Face(_) | Ask::Surges { .. }) => return Vec::new(),
            }
        }
        ways
    }
}
