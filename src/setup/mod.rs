//! Setting a game up, in terms that do not depend on which game it is.

mod army_builder;
mod wizard;

pub use army_builder::{ArmyBuilder, ArmyRow, BUILD_ARMY, FreeChoice, NewArmyBuilder, RowPlace, army_page};
pub use wizard::{Answers, WizardPage};
