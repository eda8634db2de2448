//! What goes on between battles.

mod patrol;

pub use patrol::{PatrolView, Patrols};
