//! The rules of Legion.

pub mod army;
