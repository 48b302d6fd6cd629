//! The rules of Imperial Assault. Comments cite the rule ids of `docs/rules.md`.

pub mod army;
pub mod field;
pub mod mission;
