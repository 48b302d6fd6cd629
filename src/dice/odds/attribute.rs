//! The odds of an attribute test.

use crate::dice::assault::Die;

/// The chance that these dice show at least `needed` surges.
pub fn chance_of_surges(dice: &[Die], needed: i32) -> f64 {
    let needed = usize::try_from(needed).unwrap_or(0);
    let surges = |die: &Die| die.faces().map(|face| usize::try_from(face.surge).unwrap_or(0));
    if needed > dice.iter().filter_map(|die| surges(die).into_iter().max()).sum() {
        return 0.0;
    }
    // The chance of at least each number of surges from the dice counted so far.
    let mut at_least = vec![0.0; needed + 1];
    at_least[0] = 1.0;
    for faces in dice.iter().map(surges) {
        for count in (1..=needed).rev() {
            at_least[count] =
                faces.iter().map(|shown| at_least[count.saturating_sub(*shown)]).sum::<f64>() / 6.0;
        }
    }
    at_least[needed]
}
