//! An attack's dice, read off the table or rolled by the app.

use super::{Attack, MAX_DICE, Stage};
use crate::base::names::Keyword;
use crate::base::{Reason, Refusal, Ruling};
use crate::dice::legion::{AttackDie, Face, Results, Volley};
use crate::legion::questions::throw;
use crate::legion::{Context, Legion, Notice};

fn count(faces: &[Face], wanted: Face) -> i32 {
    faces.iter().filter(|face| **face == wanted).count() as i32
}

fn require_at_most(entered: i32, dice: i32, cx: &mut Context) -> Ruling {
    cx.require_rule(entered <= dice, format!("That is {entered} results, from {dice} dice."))
}

fn defense_dice(volley: &Volley, rolled: Results) -> i32 {
    volley.defense_dice(volley.unstopped(volley.convert(rolled)))
}

/// Aims are spent only while there is something to reroll.
fn roll_attack_dice(attack: &mut Attack, volley: &Volley, cx: &mut Context) {
    let colours = AttackDie::ALL.iter().zip(volley.dice);
    let colours = colours.flat_map(|(die, count)| std::iter::repeat_n(*die, count as usize));
    let mut dice: Vec<(AttackDie, Face)> = colours.map(|die| (die, throw(&die.faces(), cx))).collect();
    cx.emit(Notice::AttackDiceRolled(dice.clone()));
    attack.aims = 0;
    while attack.aims < volley.aims {
        let again = volley.aimed(&dice);
        if again.is_empty() {
            break;
        }
        attack.aims += 1;
        again.iter().for_each(|index| dice[*index].1 = throw(&dice[*index].0.faces(), cx));
        cx.emit(Notice::AimRerolled(again.iter().map(|index| dice[*index].1).collect()));
    }
    attack.aims_spared = volley.aims - attack.aims;
    let faces: Vec<Face> = dice.into_iter().map(|(_, face)| face).collect();
    attack.rolled = Some(Results {
        hits: count(&faces, Face::Hit),
        crits: count(&faces, Face::Crit),
        surges: count(&faces, Face::Surge),
    });
}

impl Legion {
    pub(super) fn enter_attack_dice(
        &self,
        attack: &mut Attack,
        results: Results,
        cx: &mut Context,
    ) -> Ruling {
        if attack.rolled.replace(results).is_some() {
            return Refusal::input("The attack dice are already in.");
        }
        require_at_most(
            results.hits + results.crits + results.surges,
            self.volley(attack)?.dice.iter().sum(),
            cx,
        )
    }

    pub(super) fn enter_defense_dice(
        &self,
        attack: &mut Attack,
        blocks: i32,
        surges: i32,
        cx: &mut Context,
    ) -> Ruling {
        let Some(rolled) = attack.rolled else { return Refusal::input("The attack dice come first.") };
        attack.defended = Some((blocks, surges));
        require_at_most(blocks + surges, defense_dice(&self.volley(attack)?, rolled), cx)
    }

    pub(super) fn roll_dice(&self, attack: &mut Attack, cx: &mut Context) -> Ruling {
        let reason =
            Reason::from("That unit has no weapon yet. Enter one from its card with ").command("weapon", ".");
        cx.require_rule(self.stage_of(attack) != Stage::Unarmed, reason)?;
        let volley = self.volley(attack)?;
        attack.app_rolled = true;
        match (attack.rolled, attack.defended) {
            (None, _) => roll_attack_dice(attack, &volley, cx),
            (Some(rolled), None) => {
                let dice = defense_dice(&volley, rolled);
                if dice > MAX_DICE {
                    return Refusal::input(format!(
                        "Holotable rolls at most {MAX_DICE} dice. Roll these {dice} at the table."
                    ));
                }
                let faces: Vec<Face> = (0..dice).map(|_| throw(&volley.defense.faces(), cx)).collect();
                attack.defended = Some((count(&faces, Face::Block), count(&faces, Face::Surge)));
                cx.emit(Notice::DefenseDiceRolled(faces));
            }
            (Some(_), Some(_)) => return Refusal::input("The dice are already rolled."),
        }
        Ok(())
    }
}
