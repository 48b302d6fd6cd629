//! Odds that a question would like shown. Working them out can take a while, so a view only describes them.

use super::{Rich, Tone};
use crate::base::text::listed;
use crate::dice::odds::Prospect;
use crate::dice::odds::{self, Matchup, Odds, Rolled};

/// How many bars fit on a line of the smallest full layout.
const MOST_BARS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forecast {
    Attack {
        matchup: Matchup,
        health: i32,
    },
    Reroll {
        matchup: Matchup,
        rolled: Vec<Rolled>,
    },
    Volley {
        volley: crate::dice::legion::Volley,
        health: i32,
    },
    /// It comes to one line for each offer, which is empty if the offer changes no damage.
    Gains {
        now: Prospect,
        offers: Vec<Gain>,
    },
}

/// What an attack could become with one offer taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gain {
    pub by_attacker: bool,
    /// One for each way of taking it.
    pub prospects: Vec<Prospect>,
}

impl Gain {
    fn line(&self, now: f64) -> Rich {
        let changes = self.prospects.iter().filter_map(|prospect| Some(prospect.mean().ok()? - now));
        let best = changes.reduce(if self.by_attacker { f64::max } else { f64::min });
        let tone = |change: f64| {
            if (change > 0.0) == self.by_attacker && change.abs() >= 0.05 { Tone::Good } else { Tone::Muted }
        };
        // Rounding must not leave a minus before a zero.
        best.map(|change| tone(change).of(format!("{:+.1}", (change * 10.0).round() / 10.0 + 0.0)))
            .into_iter()
            .collect()
    }
}

/// A chance that is never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        share if share > 1e-9 && share < 0.5 => "<1%".into(),
        share if (99.5..100.0 - 1e-9).contains(&share) => ">99%".into(),
        share => format!("{:.0}%", share.abs()),
    }
}

impl Forecast {
    /// How many lines [`Forecast::work_out`] usually gives, so that room can be kept for them.
    pub fn height(&self) -> usize {
        if matches!(self, Forecast::Reroll { .. }) { 1 } else { 2 }
    }

    pub fn work_out(&self) -> Vec<Rich> {
        let lines = match self {
            Forecast::Gains { now, offers } => {
                return now
                    .mean()
                    .map(|now| offers.iter().map(|gain| gain.line(now)).collect())
                    .unwrap_or_default();
            }
            Forecast::Attack { matchup, health } => odds::odds(matchup)
                .map(|odds| summary(&odds, "damage", *health))
                .map_err(|limit| limit.to_string()),
            Forecast::Volley { volley, health } => crate::dice::legion_odds::wounds(volley)
                .map(|odds| summary(&odds, "wounds", *health))
                .map_err(|limit| limit.to_string()),
            Forecast::Reroll { matchup, rolled } => {
                let sides = [(true, matchup.attack_rerolls), (false, matchup.defense_rerolls)]
                    .into_iter()
                    .filter(|(attacking, rerolls)| {
                        *rerolls > 0 || matchup.rerolls.iter().any(|reroll| reroll.by_attacker == *attacking)
                    });
                sides
                    .map(|(attacking, _)| {
                        advice(matchup, rolled, attacking).map_err(|limit| limit.to_string())
                    })
                    .collect()
            }
        };
        lines.unwrap_or_else(|limit| vec![vec![Tone::Muted.of(format!("No odds: {limit}"))]])
    }
}

fn summary(odds: &Odds, unit: &str, health: i32) -> Vec<Rich> {
    let chances = &odds.distribution;
    // A big attack almost never deals a little, so those results make way first.
    let unlikely = chances
        .iter()
        .enumerate()
        .filter(|(amount, chance)| *amount > 0 && **chance < 0.005)
        .map(|(amount, _)| amount);
    let skipped: Vec<usize> = unlikely.take(chances.len().saturating_sub(MOST_BARS)).collect();
    let tallest = chances.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let mut bars = Rich::new();
    for (amount, chance) in chances.iter().enumerate().filter(|(amount, _)| !skipped.contains(amount)) {
        let bar =
            ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((chance / tallest * 7.0).round() as usize).min(7)];
        let tone = if amount as i32 >= health { Tone::Good } else { Tone::Info };
        bars.extend([
            Tone::Strong.of(format!("{amount} ")),
            tone.of(bar),
            Tone::Plain.of(format!("{}  ", percent(*chance))),
        ]);
    }
    vec![
        vec![Tone::Strong.of(format!(
            "Mean {:.2} {unit}. Chance to defeat: {}",
            odds.mean(),
            percent(odds.at_least(health))
        ))],
        bars,
    ]
}

fn advice(matchup: &Matchup, rolled: &[Rolled], attacking: bool) -> Result<Rich, odds::TooLarge> {
    let advice = odds::best_reroll(matchup, rolled, attacking)?;
    let who = if attacking { "Attacker" } else { "Defender" };
    let dice =
        advice.dice.iter().filter_map(|index| Some(format!("{} ({})", index + 1, rolled.get(*index)?.die)));
    Ok(vec![match advice.dice.is_empty() {
        true => Tone::Muted.of(format!("{who}: no reroll is better than keeping these.")),
        false => Tone::Info.of(format!(
            "{who}: best reroll is die {}; mean damage {:.2} to {:.2}.",
            listed(dice, "and"),
            advice.mean_if_kept,
            advice.mean_if_rerolled
        )),
    }])
}
