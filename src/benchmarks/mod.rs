//! What the benchmarks in `benches/` measure. This is not a supported interface.

pub mod board;
pub mod dashboard;
pub mod game;
pub mod odds;
pub mod rival;
pub mod ssh;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
