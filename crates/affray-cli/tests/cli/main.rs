//! The `affray` binary, run as a user would run it.

mod check;
mod log;
mod script;
mod sim;
mod support;
mod terminal;
mod usage;
