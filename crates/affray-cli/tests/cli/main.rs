//! The `affray` binary, run as a user would run it.

mod caveats;
mod check;
mod clock;
mod explain;
mod export;
mod lab;
mod log;
mod mechanics;
mod new;
mod play;
#[cfg(unix)]
mod pty;
mod replay;
mod report;
mod rpgmaker;
mod script;
mod serve;
mod session;
mod sim;
mod support;
mod tactics;
mod terminal;
mod tutorial;
mod usage;
mod whole_game;
