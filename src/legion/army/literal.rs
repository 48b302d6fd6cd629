//! Lines that hold a name exactly as it is written, where the list reader would look for counts and costs.

use crate::base::text::slug;
use std::fmt;

#[derive(Clone, Copy)]
pub enum Literal<'a> {
    /// A unit to enter by hand.
    Unit(&'a str),
    Upgrade(&'a str),
}

impl Literal<'_> {
    pub fn read(line: &str) -> Option<Literal<'_>> {
        let upgrade = line.trim().strip_prefix("+ \"").and_then(|rest| rest.strip_suffix('"'));
        let unit = line.split_once(':').filter(|(label, _)| slug(label) == "custom");
        upgrade.map(Literal::Upgrade).or(unit.map(|(_, name)| Literal::Unit(name)))
    }

    /// A line that the list reader takes for an entry of the same kind.
    pub fn stand_in(self) -> &'static str {
        match self {
            Literal::Unit(_) => "1x custom",
            Literal::Upgrade(_) => "  + 1x quoted",
        }
    }
}

impl fmt::Display for Literal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Literal::Unit(name) => write!(formatter, "Custom: {name}"),
            Literal::Upgrade(name) => write!(formatter, "  + \"{name}\""),
        }
    }
}
