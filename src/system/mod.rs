//! What differs between operating systems and file systems: durable files, locks and signals.

pub mod disk;
pub mod lock;
pub mod signals;
