//! The engine through its public API, a module per subject. It is one binary, to link only once.
#![cfg(feature = "toml")]

mod support;

mod ai;
mod attacker;
mod campaign;
mod capture;
mod cookbook;
mod costs;
mod damage;
mod dice;
mod ending;
mod events;
mod extensions;
mod greedy;
mod loading;
mod mechanics;
mod monsters;
mod narration;
mod order;
mod pitfalls;
mod players;
mod properties;
mod reading;
mod refusals;
mod saves;
mod setup;
mod statuses;
mod swap;
mod tactics;
mod targeting;
