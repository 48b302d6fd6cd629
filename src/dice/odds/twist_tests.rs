//! Particular rerolls, turned dice and conversions, against an enumeration that shares no code with them.

use super::*;
use crate::dice::assault::Die::*;
use crate::dice::assault::Symbol;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn covers(scope: Scope, rolled: &Rolled) -> bool {
    let face = rolled.die.faces()[rolled.face];
    match scope {
        Scope::Attack => rolled.die.is_attack(),
        Scope::Defense => !rolled.die.is_attack(),
        Scope::Both => true,
        Scope::Colour(die) => rolled.die == die,
        Scope::SingleIcon => face.damage + face.surge == 1,
    }
}

/// Every set of dice that these rerolls can pick between them, as bits.
fn picks(rerolls: &[Reroll], dice: &[Rolled]) -> Vec<u32> {
    let mut sets = vec![0];
    for reroll in rerolls {
        let open =
            (0..dice.len()).filter(|index| dice[*index].can_reroll && covers(reroll.scope, &dice[*index]));
        let open = open.fold(0, |set, index| set | 1 << index);
        let own: Vec<u32> = match reroll.most {
            None => vec![0, open],
            Some(most) => {
                (0..=open).filter(|set| set & !open == 0 && set.count_ones() as usize <= most).collect()
            }
        };
        sets = sets.iter().flat_map(|set| own.iter().map(move |more| set | more)).collect();
        sets.sort_unstable();
        sets.dedup();
    }
    sets
}

/// The mean after throwing the `picked` dice. Turn 0 is the attacker's, 1 the defender's, and 2 the end.
fn throw(matchup: &Matchup, dice: &[Rolled], picked: u32, can_reroll: bool, turn: u8) -> f64 {
    if picked == 0 {
        return play(matchup, dice, turn);
    }
    let (index, mut dice) = (picked.trailing_zeros() as usize, dice.to_vec());
    let each = (0..6).map(|face| {
        dice[index] = Rolled { face, can_reroll, ..dice[index] };
        throw(matchup, &dice, picked & (picked - 1), can_reroll, turn)
    });
    each.sum::<f64>() / 6.0
}

fn play(matchup: &Matchup, dice: &[Rolled], turn: u8) -> f64 {
    if turn == 2 {
        let mut rolls = vec![dice.to_vec()];
        for index in (0..dice.len())
            .filter(|index| matchup.turns.contains(Face::new(dice[*index].die, dice[*index].face)))
        {
            rolls.extend((0..6).map(|face| {
                let mut turned = dice.to_vec();
                turned[index].face = face;
                turned
            }));
        }
        let mut conversions = matchup.conversions.clone();
        conversions.sort();
        let damage = |dice: &Vec<Rolled>| convert(matchup, &conversions, dice, sum(dice) + matchup.bonus);
        return rolls.iter().map(damage).max().unwrap().into();
    }
    let by_attacker = turn == 0;
    let (scope, most) = if by_attacker {
        (Scope::Attack, matchup.attack_rerolls)
    } else {
        (Scope::Defense, matchup.defense_rerolls)
    };
    let mut rerolls = vec![Reroll { by_attacker, scope, most: Some(most) }];
    rerolls.extend(matchup.rerolls.iter().filter(|reroll| reroll.by_attacker == by_attacker));
    let means = picks(&rerolls, dice).into_iter().map(|picked| throw(matchup, dice, picked, false, turn + 1));
    means.reduce(if by_attacker { f64::max } else { f64::min }).unwrap()
}

fn sum(dice: &[Rolled]) -> Symbols {
    dice.iter().map(|rolled| rolled.die.faces()[rolled.face]).sum()
}

fn convert(matchup: &Matchup, conversions: &[Conversion], dice: &[Rolled], total: Symbols) -> i32 {
    let Some((first, rest)) = conversions.split_first() else {
        let sets = (0..1_u32 << matchup.surges.len()).map(|set| {
            matchup
                .surges
                .iter()
                .enumerate()
                .filter(move |(index, _)| set >> index & 1 == 1)
                .map(|(_, surge)| surge)
        });
        let affordable =
            sets.filter(|set| set.clone().map(|surge| surge.cost).sum::<i32>() <= total.surges_to_spend());
        return affordable
            .filter_map(|set| (total + set.map(|surge| surge.gives).sum()).damage_at(matchup.distance))
            .max()
            .unwrap_or(0);
    };
    let next = |total| convert(matchup, rest, dice, total);
    let traded = |from: Symbol, into: Symbols, count: i32| {
        let mut total = (0..count).fold(total, |total, _| total + into);
        *total.slot(from) -= count;
        next(total)
    };
    let held = |symbol| total.count(symbol).max(0);
    match *first {
        Conversion::IfShown(face, gives)
            if dice.iter().any(|rolled| Face::new(rolled.die, rolled.face) == face) =>
        {
            next(total + gives)
        }
        Conversion::IfNoneRolled(symbol, gives) if sum(dice).count(symbol) == 0 => next(total + gives),
        Conversion::IfShown(..) | Conversion::IfNoneRolled(..) => next(total),
        Conversion::ByAttacker(from, into, most) => {
            (0..=most.min(held(from))).map(|count| traded(from, into, count)).max().unwrap()
        }
        Conversion::ByDefender(from, into, most) => {
            (0..=most.min(held(from))).map(|count| traded(from, into, count)).min().unwrap()
        }
        Conversion::All(from, into) => traded(from, into, held(from)),
        Conversion::ForEach(symbol, gives) => next((0..held(symbol)).fold(total, |total, _| total + gives)),
        Conversion::Only(results) => next(Symbols { accuracy: total.accuracy, ..results }),
    }
}

fn one(symbol: Symbol) -> Symbols {
    let mut symbols = Symbols::default();
    *symbols.slot(symbol) = 1;
    symbols
}

fn twisted(rng: &mut ChaCha8Rng, case: usize) -> Matchup {
    use Symbol::*;
    let conversions = [
        Conversion::IfShown(Face::new(White, 0), one(Dodge)),
        Conversion::IfShown(Face::new(Black, 5), one(Block).times(2)),
        Conversion::IfNoneRolled(Block, one(Block)),
        Conversion::ByAttacker(Damage, one(Surge), 1),
        Conversion::ByAttacker(Surge, one(Damage), 9),
        Conversion::All(Dodge, one(Evade)),
        Conversion::ByDefender(Block, one(Evade), 1),
        Conversion::ByDefender(Evade, one(Block), 9),
        Conversion::ForEach(Evade, one(Block)),
        Conversion::Only(one(Damage)),
    ];
    let scopes = [Scope::Attack, Scope::Defense, Scope::Both, Scope::Colour(Black), Scope::SingleIcon];
    let reroll = |rng: &mut ChaCha8Rng| Reroll {
        by_attacker: rng.random_bool(0.5),
        scope: *scopes.choose(rng).unwrap(),
        most: *[None, Some(1), Some(1), Some(2)].choose(rng).unwrap(),
    };
    let (attack_dice, defense_dice) = [(2, 1), (2, 1), (1, 2), (2, 0)][case % 4];
    Matchup {
        attack: (0..attack_dice).map(|_| *[Red, Blue, Green, Yellow].choose(rng).unwrap()).collect(),
        defense: (0..defense_dice).map(|_| *[Black, White].choose(rng).unwrap()).collect(),
        bonus: one(*[Damage, Surge, Accuracy, Evade].choose(rng).unwrap()),
        surges: [one(Damage).times(2), one(Accuracy)].map(|gives| SurgeOption { cost: 1, gives }).into(),
        distance: rng.random_range(0..=4),
        attack_rerolls: rng.random_range(0..=1),
        defense_rerolls: rng.random_range(0..=1),
        rerolls: (0..case % 3).map(|_| reroll(rng)).collect(),
        turns: [Faces::default(), Faces::default(), Scope::SingleIcon.faces(), Scope::Attack.faces()]
            [rng.random_range(0..4)],
        conversions: vec![conversions[case % conversions.len()], *conversions[..9].choose(rng).unwrap()],
    }
}

#[test]
fn odds_with_twists_match_plain_enumeration() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    // A turned die takes its Accuracy with it, even where the bonus alone is enough.
    let (bonus, turns) = (one(Symbol::Accuracy), Scope::Attack.faces());
    let turned = Matchup { attack: vec![Blue], bonus, distance: 1, turns, ..Matchup::default() };
    for matchup in (0..30).map(|case| twisted(&mut rng, case)).chain([turned]) {
        let dice: Vec<Rolled> = matchup
            .attack
            .iter()
            .chain(&matchup.defense)
            .map(|die| Rolled { die: *die, face: 0, can_reroll: true })
            .collect();
        let (found, wanted) =
            (odds(&matchup).unwrap(), throw(&matchup, &dice, (1 << dice.len()) - 1, true, 0));
        assert!((found.mean() - wanted).abs() < 1e-9, "{} is not {wanted} for {matchup:?}", found.mean());
        assert!((found.distribution.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{matchup:?}");
    }
}

#[test]
fn advice_with_twists_matches_plain_enumeration() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for case in 0..300 {
        let matchup = twisted(&mut rng, case);
        let dice: Vec<Rolled> = (matchup.defense.iter().chain(&matchup.attack))
            .map(|die| Rolled { die: *die, face: rng.random_range(0..6), can_reroll: rng.random_bool(0.8) })
            .collect();
        for turn in [0, 1] {
            let advice = best_reroll(&matchup, &dice, turn == 0).unwrap();
            let picked = advice.dice.iter().fold(0, |set, index| set | 1 << index);
            let found = [
                advice.mean_if_kept,
                advice.mean_if_rerolled,
                throw(&matchup, &dice, picked, false, turn + 1),
            ];
            let best = play(&matchup, &dice, turn);
            for (found, wanted) in found.into_iter().zip([play(&matchup, &dice, turn + 1), best, best]) {
                assert!(
                    (found - wanted).abs() < 1e-9,
                    "{found} is not {wanted} for {matchup:?} {dice:?} {turn}"
                );
            }
        }
    }
}
