//! The odds of an attribute test.

use crate::dice::assault::Die;

/// The order in which dice that show no surge are best rerolled.
pub fn by_promise(dice: &[Die]) -> Vec<Die> {
    let mut dice = dice.to_vec();
    dice.sort_by_key(|die| -die.faces().iter().map(|face| face.surge).sum::<i32>());
    dice
}

/// The chance that these dice show at least `needed` surges, if up to `rerolls` that show none are rerolled.
pub fn chance_of_surges(dice: &[Die], rerolls: i32, needed: i32) -> f64 {
    let needed = usize::try_from(needed).unwrap_or(0);
    let rerolls = usize::try_from(rerolls).unwrap_or(0).min(dice.len());
    let surges = |die: &Die| die.faces().map(|face| usize::try_from(face.surge).unwrap_or(0));
    if needed > dice.iter().filter_map(|die| surges(die).into_iter().max()).sum() {
        return 0.0;
    }
    // By rerolls left, the chance of at least each number of surges from the dice counted so far.
    let mut at_least = vec![vec![0.0; needed + 1]; rerolls + 1];
    at_least.iter_mut().for_each(|row| row[0] = 1.0);
    for faces in by_promise(dice).iter().rev().map(surges) {
        let rest = at_least.clone();
        for (left, count) in (0..=rerolls).flat_map(|left| (1..=needed).map(move |count| (left, count))) {
            let kept = |left: usize, shown: usize| rest[left][count.saturating_sub(shown)];
            let after = |shown: usize| match (shown, left) {
                (0, 1..) => faces.iter().map(|again| kept(left - 1, *again)).sum::<f64>() / 6.0,
                _ => kept(left, shown),
            };
            at_least[left][count] = faces.iter().map(|shown| after(*shown)).sum::<f64>() / 6.0;
        }
    }
    at_least[rerolls][needed]
}
