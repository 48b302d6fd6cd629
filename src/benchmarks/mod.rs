//! What the benchmarks in `benches/` measure. This is not a supported interface.

pub mod odds;
pub mod ssh;
