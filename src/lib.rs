//! Holotable is a terminal dashboard that runs beside a tabletop game.
//!
//! The supported interfaces are the command line, the command language and the file formats, which
//! the manual in `docs/` describes. The library exposes only [`run`].

// No key, file or client may reach a panic.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

// Each module imports only from those listed before it in `docs/architecture.md`.
mod army_list;
mod assault;
mod base;
mod cli;
mod command;
mod content;
mod dice;
mod engine;
mod game;
mod geometry;
mod home;
mod legion;
mod session;
mod setup;
mod ssh;
mod system;
mod ui;
mod view;

#[doc(hidden)]
pub mod benchmarks;
#[cfg(test)]
mod tests;

pub use cli::run;
