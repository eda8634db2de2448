//! What answers a moment of the battle: a pack's triggers and a game's hooks.

pub(crate) mod hooks;
pub(crate) mod triggers;
