//! The dashboard in the thick of a game.

mod entries;
mod picture;
mod reading;
mod seats;
mod secrecy;
