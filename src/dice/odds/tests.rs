use super::enumeration::{self, Turn};
use super::*;
use Die::{Black, Blue, Green, Red, White, Yellow};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64], context: &impl std::fmt::Debug) {
    let close = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(close, "{found:?} is not {wanted:?} for {context:?}");
}

#[test]
fn the_reference_cases_match() {
    #[derive(serde::Deserialize)]
    struct Case {
        attack: Vec<Die>,
        defense: Vec<Die>,
        surges: Vec<(i32, Symbols)>,
        bonus: Symbols,
        distance: i32,
        rerolls: (usize, usize),
        mean: f64,
        distribution: Vec<f64>,
    }
    let cases: Vec<Case> = ron::from_str(include_str!("reference.ron")).unwrap();
    assert_eq!(cases.len(), 30);
    for Case { attack, defense, surges, bonus, distance, rerolls, mean, distribution } in cases {
        let surges = surges.into_iter().map(|(cost, gives)| SurgeOption { cost, gives }).collect();
        let (attack_rerolls, defense_rerolls) = rerolls;
        let matchup = Matchup {
            attack,
            defense,
            bonus,
            surges,
            distance,
            attack_rerolls,
            defense_rerolls,
            ..Matchup::default()
        };
        let found = odds(&matchup).unwrap();
        assert_close(&[found.mean()], &[mean], &matchup);
        if !distribution.is_empty() {
            assert_close(&found.distribution, &distribution, &matchup);
        }
    }
}

fn random_matchup(rng: &mut ChaCha8Rng, attack_dice: usize, defense_dice: usize) -> Matchup {
    fn amount(rng: &mut ChaCha8Rng) -> i32 {
        [0, 0, 0, 0, 1, 2, -1, -2][rng.random_range(0..8)]
    }
    fn offence(rng: &mut ChaCha8Rng) -> Symbols {
        let (damage, accuracy, pierce) = (rng.random_range(-1..=3), amount(rng), amount(rng));
        Symbols { damage, accuracy, pierce, dodge: -i32::from(rng.random_bool(0.15)), ..Symbols::default() }
    }
    Matchup {
        attack: (0..attack_dice).map(|_| [Red, Blue, Green, Yellow][rng.random_range(0..4)]).collect(),
        defense: (0..defense_dice).map(|_| [Black, White][rng.random_range(0..2)]).collect(),
        bonus: Symbols { surge: amount(rng), block: amount(rng), evade: amount(rng), ..offence(rng) },
        surges: (0..rng.random_range(0..=3))
            .map(|_| SurgeOption { cost: rng.random_range(0..=2), gives: offence(rng) })
            .collect(),
        distance: rng.random_range(0..=4),
        attack_rerolls: rng.random_range(0..=2),
        defense_rerolls: rng.random_range(0..=2),
        ..Matchup::default()
    }
}

#[test]
fn odds_match_plain_enumeration() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let sizes = [(0, 0, 3), (0, 1, 3), (1, 1, 30), (2, 0, 20), (3, 0, 8), (2, 1, 20), (1, 2, 12), (3, 1, 2)];
    for (attack_dice, defense_dice, cases) in sizes {
        for _ in 0..cases {
            let matchup = random_matchup(&mut rng, attack_dice, defense_dice);
            let wanted = enumeration::odds(&matchup).distribution;
            assert_close(&odds(&matchup).unwrap().distribution, &wanted, &matchup);
        }
    }
}

#[test]
fn advice_matches_plain_enumeration() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for case in 0..200 {
        let matchup = random_matchup(&mut rng, case % 5, case % 3);
        let rolled: Vec<Rolled> = (matchup.defense.iter().chain(&matchup.attack))
            .map(|die| Rolled { die: *die, face: rng.random_range(0..6), can_reroll: rng.random_bool(0.8) })
            .collect();
        for (for_attacker, turn, next) in [
            (true, Turn::AttackerRerolls, Turn::DefenderRerolls),
            (false, Turn::DefenderRerolls, Turn::SpendSurges),
        ] {
            let context = (&matchup, &rolled, for_attacker);
            let advice = best_reroll(&matchup, &rolled, for_attacker).unwrap();
            let (dice, best) = enumeration::play(&matchup, &rolled, turn);
            let mean = |dice: &[usize]| enumeration::roll(&matchup, &rolled, dice, next).odds().mean();
            let found = [advice.mean_if_kept, advice.mean_if_rerolled, mean(&advice.dice)];
            assert_close(&found, &[mean(&[]), best.odds().mean(), best.odds().mean()], &context);
            assert_eq!(advice.dice.len(), dice.len(), "{context:?}");
            let is_own = |rolled: Rolled| rolled.can_reroll && rolled.die.is_attack() == for_attacker;
            assert!(advice.dice.iter().all(|index| is_own(rolled[*index])), "{context:?}");
        }
    }
}

#[test]
fn attribute_tests_count_surges() {
    let found =
        [i32::MIN, 0, 1, 2, 3, 4, i32::MAX].map(|needed| chance_of_surges(&[Blue, Yellow], 0, needed));
    assert_close(&found, &[1.0, 1.0, 28.0 / 36.0, 12.0 / 36.0, 2.0 / 36.0, 0.0, 0.0], &"blue and yellow");
    // A blue die shows a surge on two faces in six, and gets a second try.
    assert_close(&[chance_of_surges(&[Blue], 1, 1)], &[1.0 - 16.0 / 36.0], &"a reroll");
    assert_close(&[chance_of_surges(&[], 0, 0), chance_of_surges(&[], 0, 1)], &[1.0, 0.0], &"no dice");
}

#[test]
fn at_least_takes_any_amount() {
    let odds = odds(&Matchup { attack: vec![Red], ..Matchup::default() }).unwrap();
    let found = [i32::MIN, 0, 2, 3, 4, i32::MAX].map(|damage| odds.at_least(damage));
    assert_close(&found, &[1.0, 1.0, 5.0 / 6.0, 2.0 / 6.0, 0.0, 0.0], &"red");
    assert!(odds.at_least(4).is_sign_positive());
}

#[test]
fn the_largest_amounts_do_not_overflow() {
    let most = Symbols { damage: 99_999, surge: 99_999, ..Symbols::default() };
    let matchup = Matchup {
        attack: vec![Red; 10],
        defense: vec![Black; 5],
        bonus: most,
        surges: vec![SurgeOption { cost: 1, gives: most }; 12],
        distance: -99_999,
        attack_rerolls: 1,
        defense_rerolls: usize::MAX,
        ..Matchup::default()
    };
    assert!(odds(&matchup).unwrap().mean() > 13.0 * 99_999.0);
}

#[test]
fn each_limit_is_named() {
    let refusal = |matchup| odds(&matchup).unwrap_err().to_string();
    let none = Matchup::default;
    assert!(refusal(Matchup { attack: vec![Red; 11], ..none() }).contains("10 attack dice"));
    assert!(refusal(Matchup { defense: vec![White; 6], ..none() }).contains("5 defense dice"));
    assert!(refusal(Matchup { surges: vec![SurgeOption::default(); 13], ..none() }).contains("12 surge"));
    assert!(refusal(Matchup { distance: i32::MIN, ..none() }).contains("-99999 to 99999"));
    let attack = [Red, Blue, Green, Yellow].repeat(2);
    assert!(refusal(Matchup { attack, attack_rerolls: usize::MAX, ..none() }).contains("5 attack rerolls"));
    let rolled = [Rolled { die: Red, face: 0, can_reroll: true }; 11];
    assert_eq!(best_reroll(&none(), &rolled, true), Err(TooLarge::AttackDice));
}

#[test]
fn the_rerolls_that_the_manual_promises_are_allowed() {
    let pool = |dice: &[Die], size| pool::Pool::new(dice.iter().copied().cycle().take(size));
    // These orders give the pools of each size with the most distinct rolls.
    let attack = [Blue, Green, Yellow, Red, Blue, Green, Yellow, Red, Blue, Green];
    for (attack_dice, defense_dice, rerolls) in [(7, 5, 7), (8, 4, 3), (9, 3, 2), (10, 4, 1)] {
        let (attack, defense) = (pool(&attack, attack_dice), pool(&[White, Black], defense_dice));
        assert_eq!(limits::check_rerolls(&attack, &defense, rerolls), Ok(()), "{attack_dice} dice");
    }
}
