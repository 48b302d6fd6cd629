//! The total that a list states for itself.

use super::entry::is_points;

/// More readings than this are not searched for one that adds up.
const MAX_READINGS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub points: i32,
    /// It is written as a sum. Otherwise it may only be the size of the game, as in `800 points`.
    pub is_sum: bool,
    pub in_title: bool,
    /// It stands below Command cards, so it may be theirs.
    pub below_commands: bool,
}

impl Total {
    /// Reads `790/800`, `Total: 40`, `775 total` or `40 pts`.
    pub(super) fn read(line: &str) -> Option<Total> {
        let line = line.to_lowercase();
        let tokens = tokens(&line);
        let word = |index: usize| tokens.get(index).copied().unwrap_or_default();
        let points = (0..tokens.len()).find_map(|index| {
            let (before, after) = (index.checked_sub(1).map_or("", word), word(index + 1));
            let is_labelled = ["total", "value", "="].contains(&before) || is_points(before);
            let counts_something =
                ["act", "card", "fig", "group", "unit"].iter().any(|noun| after.starts_with(noun));
            let is_total = match after {
                "/" => word(index + 2).parse::<i32>().is_ok() && !word(index + 3).starts_with(['/', 'c']),
                _ if after == "bid" || word(index + 2) == "bid" || counts_something => false,
                _ => is_points(after) || after == "total" || is_labelled || tokens.len() == 1,
            };
            word(index).parse().ok().filter(|_| is_total && before != "/")
        })?;
        let is_sum = tokens.len() == 1 || tokens.iter().any(|token| ["/", "=", "total"].contains(token));
        Some(Total { points, is_sum, ..Total::default() })
    }

    pub fn mismatch(self, found: impl std::fmt::Display) -> String {
        format!(
            "The list gives its total as {}, but its cards come to {found}. Is one missing or misread?",
            self.points
        )
    }
}

/// Runs of digits, runs of letters, and the signs that make a sum.
fn tokens(line: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let is_like: fn(char) -> bool =
            if first.is_numeric() { char::is_numeric } else { char::is_alphabetic };
        let end = rest.find(|c| !is_like(c)).unwrap_or(rest.len()).max(first.len_utf8());
        tokens.extend((is_like(first) || "/=".contains(first)).then_some(&rest[..end]));
        rest = &rest[end..];
    }
    tokens
}

/// Given what each line may cost, the one choice for each that adds up to `total`, if there is just one.
pub fn settle_by_total(costs: &[Vec<i32>], total: i32) -> Option<Vec<usize>> {
    let readings = costs
        .iter()
        .try_fold(1_usize, |count, line| Some(count * line.len()).filter(|count| *count <= MAX_READINGS))?;
    let reading = |mut number: usize| -> Vec<usize> {
        let choose = |line: &Vec<i32>| {
            let choice = number % line.len();
            number /= line.len();
            choice
        };
        costs.iter().map(choose).collect()
    };
    let adds_up = |choices: &Vec<usize>| {
        costs.iter().zip(choices).map(|(line, choice)| line[*choice]).sum::<i32>() == total
    };
    let mut found = (0..readings).map(reading).filter(adds_up);
    found.next().filter(|_| found.next().is_none())
}
