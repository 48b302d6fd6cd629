//! Upright bars, as lines of text.

use super::{Rich, Tone};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub struct Bar {
    /// How much of the chart's height it fills, from 0 to 1.
    pub share: f64,
    /// It stands on top of the bar.
    pub value: String,
    pub label: String,
    pub tone: Tone,
}

/// A block of a size that a share of 0 to 1 calls for. Even the least is seen.
pub fn spark(share: f64) -> &'static str {
    EIGHTHS[1 + ((share * 7.0).round() as usize).min(7)]
}

/// Gives `height` lines for the bars, one above for the tallest one's value, and one below for the labels.
/// Each bar takes `pitch` columns, with the gap after it.
pub fn upright(bars: &[Bar], height: usize, pitch: usize) -> Vec<Rich> {
    let width = pitch - 1;
    let cell = |bar: &Bar, level: usize| {
        let eighths = (bar.share * (height * 8) as f64).ceil() as usize;
        match eighths.saturating_sub(level * 8) {
            0 if level == eighths.div_ceil(8) => Tone::Plain.of(format!("{:^width$} ", bar.value)),
            filled => bar.tone.of(EIGHTHS[filled.min(8)].repeat(width) + " "),
        }
    };
    let levels = (0..=height).rev().map(|level| bars.iter().map(|bar| cell(bar, level)).collect());
    let labels = bars.iter().map(|bar| Tone::Strong.of(format!("{:^width$} ", bar.label)));
    levels.chain([labels.collect()]).collect()
}
