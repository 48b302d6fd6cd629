//! The deeds in an entry of the first release. It kept no events, but the wording of its log will never change.

use super::Deed;
use crate::base::Id;
use crate::engine::{LogKind, LogLine};

fn first_number(text: &str) -> Option<i32> {
    text.split(' ').next()?.parse().ok()
}

/// What an attack came to, if this is the line with its arithmetic.
fn result(text: &str) -> Option<i32> {
    if text.starts_with("Miss: ") {
        return Some(0);
    }
    let is_sum = text.starts_with("Hit:") || text.starts_with("Hit (") || text.contains(" to defend - ");
    first_number(text.rsplit_once(" = ").filter(|_| is_sum)?.1.trim_end_matches('.'))
}

/// `find` gives the figure that has a title, and the Health that it had before these lines.
pub fn deeds<'a>(
    lines: impl Iterator<Item = &'a LogLine>,
    find: impl Fn(&str) -> Option<(Id, i32)>,
) -> Vec<Deed> {
    let (mut deeds, mut declared, mut credited) = (Vec::new(), None, None);
    for line in lines {
        let text = line.text.as_str();
        if line.kind == LogKind::Event || text.contains(" strain") && !text.contains(" recovers ") {
            // What follows is the mission's doing, or comes of strain.
            credited = None;
        } else if line.kind != LogKind::Plain {
            continue;
        } else if let Some(rolled) = result(text) {
            credited = declared.map(|(attacker, _)| attacker);
            deeds.extend(declared.map(|(attacker, target)| Deed::Attack {
                attacker,
                target,
                rolled,
                expected: None,
            }));
        } else if text.starts_with("Blast ") || text.starts_with("Cleave ") {
            credited = declared.map(|(attacker, _)| attacker);
        } else if let Some((attacker, target)) = text.split_once(" attacks ") {
            let pair = find(attacker).zip(find(target.trim_end_matches('.')));
            declared = pair.map(|((by, _), (at, _))| (by, at)).or(declared);
        } else if let Some(((to, health), rest)) =
            text.split_once(" suffers ").and_then(|(title, rest)| Some((find(title)?, rest)))
        {
            let suffered = match rest.split_once(" - ") {
                Some((_, sum)) => first_number(sum),
                // Legion gives no sum, and says what is left unless nothing is.
                None => first_number(rest)
                    .map(|wounds| if rest.contains(':') { wounds } else { wounds.min(health) }),
            };
            deeds.extend(suffered.map(|suffered| Deed::Damage { to, by: credited, suffered }));
        }
    }
    deeds
}
