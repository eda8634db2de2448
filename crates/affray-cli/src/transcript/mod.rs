//! A battle written down as it happens, for people or as JSON Lines. `run` and `replay` print the same one.

mod explanation;
mod letters;
mod log;
mod map;
mod printer;
mod roster;

pub use letters::Letters;
pub use log::Log;
pub use printer::{JsonLines, Outlet, Printer};
