//! Games against Holotable.

mod aims;
mod campaigns;
mod endings;
mod fairness;
mod rebels;
mod screens;
mod skirmishes;

pub const AFTERMATH: &str =
    "mission aftermath --heroes gaarkhan,jyn-odan,fenn-signis,diala-passil --threat-level 2 --empire auto";
pub const SPARRING: &str = "skirmish balance-of-the-force --army tests/armies/han.txt --army tests/armies/vader.txt --board --auto p2";
