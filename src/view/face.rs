//! The faces of dice, drawn so that they can be matched to those on the table.

use super::Tone;
use crate::base::text::joined;
use crate::dice::assault::Symbols;

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub key: char,
    pub symbols: Symbols,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lettering {
    Icons,
    Words,
}

/// Each icon, with its short word and its whole one.
const ICONS: [(&str, &str, &str); 5] = [
    ("✸", "dmg", "damage"),
    ("↯", "srg", "surge"),
    ("▼", "blk", "block"),
    ("⊘", "evd", "evade"),
    ("✕", "dodge", "dodge"),
];

fn counts(symbols: Symbols) -> [usize; 5] {
    [symbols.damage, symbols.surge, symbols.block, symbols.evade, symbols.dodge]
        .map(|count| count.max(0) as usize)
}

impl Lettering {
    /// All of a face but its Accuracy, in at most ten columns.
    pub fn spell(self, symbols: Symbols) -> String {
        let shown = ICONS.into_iter().zip(counts(symbols)).filter(|(_, count)| *count > 0);
        let text = match self {
            Lettering::Words if symbols.dodge > 0 => "dodge".into(),
            Lettering::Words => joined(shown.map(|((_, word, _), count)| format!("{count}{word}")), " "),
            Lettering::Icons => {
                joined(shown.flat_map(|((icon, ..), count)| std::iter::repeat_n(icon, count)), " ")
            }
        };
        if text.is_empty() { "blank".into() } else { text }
    }
}

impl Face {
    /// Empty on a face that has none.
    pub fn accuracy(&self) -> String {
        if self.symbols.accuracy > 0 { format!("acc {}", self.symbols.accuracy) } else { String::new() }
    }

    /// What the icons on these faces mean.
    pub fn legend(faces: &[Face]) -> String {
        let all = counts(faces.iter().map(|face| face.symbols).sum());
        joined(
            ICONS
                .into_iter()
                .zip(all)
                .filter(|(_, count)| *count > 0)
                .map(|((icon, _, word), _)| format!("{icon} {word}")),
            "  ",
        )
    }
}
