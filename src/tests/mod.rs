//! Tests that play whole commands and screens in memory. `tests/binary` drives the real program.

mod armies;
mod attacks;
mod campaign;
mod content;
mod faults;
mod figures;
mod harness;
mod legion;
mod legion_armies;
mod manual;
mod mission;
mod missions;
mod properties;
mod released;
mod screens;
mod scripts;
mod skirmish;
mod structure;
