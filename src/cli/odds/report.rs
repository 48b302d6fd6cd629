//! Printing odds, the same way for every game.

use crate::cli::output;
use crate::dice::odds::Odds;
use color_eyre::eyre::Result;
use serde_json::json;

/// The length of the histogram's longest bar.
const BAR_WIDTH: f64 = 40.0;

pub struct Report {
    pub heading: Vec<String>,
    /// What the odds count, as the title of its column.
    pub unit: &'static str,
    pub odds: Odds,
    /// The defender's, if it is known.
    pub health: Option<i32>,
}

impl Report {
    pub fn print(self, json: bool) -> Result<()> {
        let Report { heading: mut lines, unit, odds, health } = self;
        if json {
            let mut report = json!({ "mean": odds.mean(), "distribution": odds.distribution });
            if let Some(health) = health {
                report["health"] = health.into();
                report["chance_to_defeat"] = odds.at_least(health).into();
            }
            return Ok(output::print_json(&report)?);
        }
        lines.push(String::new());
        lines.extend(histogram(&odds, unit));
        lines.extend([String::new(), format!("Mean {}: {:.2}", unit.to_lowercase(), odds.mean())]);
        if let Some(health) = health {
            lines.push(format!("Chance to defeat ({health} Health): {}", percent(odds.at_least(health))));
        }
        Ok(output::print(lines)?)
    }
}

fn histogram(odds: &Odds, unit: &str) -> Vec<String> {
    let likeliest = odds.distribution.iter().copied().fold(0.0, f64::max);
    let possible = (0..).zip(&odds.distribution).filter(|(_, chance)| **chance > 0.0);
    let rows = possible.map(|(damage, chance)| {
        let bar = "#".repeat((chance / likeliest * BAR_WIDTH).round() as usize);
        format!("{damage:6}  {:>7}  {:>8}  {bar}", percent(*chance), percent(odds.at_least(damage)))
    });
    std::iter::once(format!("{unit:>6}  Exactly  At least")).chain(rows).collect()
}

/// Rounding never makes a chance look impossible or certain when it is not.
fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.001 {
        "<0.1%".into()
    } else if chance > 0.999 && chance < 1.0 - 1e-12 {
        ">99.9%".into()
    } else {
        format!("{:.1}%", chance * 100.0)
    }
}
