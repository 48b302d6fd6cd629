//! Tests that play whole commands and screens in memory. `tests/binary` drives the real program.

mod abilities;
mod armies;
mod attacks;
mod campaign;
mod cases;
mod content;
mod corrections;
mod dashboard;
mod faults;
mod harness;
mod legion;
mod legion_armies;
mod lists;
mod manual;
mod missions;
mod offers;
mod properties;
mod released;
mod review;
mod screens;
mod script_host;
mod scripts;
mod secrets;
mod skirmish;
mod structure;
mod walkthroughs;
