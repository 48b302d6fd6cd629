//! Tests that drive the built program from outside, as a script or a player does.
#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod cli;
mod hosting;
mod legion;
mod mission;
mod outside;
mod saves;
mod skirmish;
mod solo;
mod ssh;
mod ssh_client;
mod support;
mod terminal;
mod writer;
