//! Games against Holotable.

mod endings;
mod rebels;
