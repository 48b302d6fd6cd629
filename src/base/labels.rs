//! The keys that pick figures, and when one may pass to another figure.
//!
//! A game keeps its freed labels in one text, oldest first, with a mark for each of the latest round ends.

const ROUND_END: char = '|';
/// A label is fresh in mind for the rest of its round, and for the whole of the next.
const ROUND_ENDS_TO_REST: usize = 2;

/// A label that nobody has had comes first, and one that is fresh in mind last. Capitals cost a Shift.
pub fn free(taken: &str, freed: &str) -> Option<char> {
    let rank = |label: &char| {
        let place = freed.rfind(*label);
        let is_fresh =
            place.is_some_and(|place| freed[place..].matches(ROUND_END).count() < ROUND_ENDS_TO_REST);
        (is_fresh, label.is_ascii_uppercase(), place)
    };
    ('a'..='z').chain('A'..='Z').filter(|label| !taken.contains(*label)).min_by_key(rank)
}

pub fn release(label: Option<char>, freed: &mut String) {
    freed.retain(|other| Some(other) != label);
    freed.extend(label);
}

pub fn note_round_end(freed: &mut String) {
    if let Some(oldest) =
        freed.find(ROUND_END).filter(|_| freed.matches(ROUND_END).count() >= ROUND_ENDS_TO_REST)
    {
        freed.remove(oldest);
    }
    freed.extend((!freed.is_empty()).then_some(ROUND_END));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_rests_for_a_whole_round_and_then_until_the_alphabet_is_used_up() {
        let (most, mut freed): (String, String) = (('c'..='z').collect(), String::new());
        release(Some('b'), &mut freed);
        release(Some('a'), &mut freed);
        note_round_end(&mut freed);
        assert_eq!(free(&most, &freed), Some('A'));
        (0..9).for_each(|_| note_round_end(&mut freed));
        assert_eq!((free(&most, &freed), free("", &freed), freed.len()), (Some('b'), Some('c'), 4));
    }
}
