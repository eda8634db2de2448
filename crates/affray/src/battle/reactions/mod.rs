//! What answers a point of the battle: a pack's triggers and a game's hooks.

mod answers;
mod built_in;
mod calls;
pub(crate) mod dispatch;
pub(crate) mod hooks;
mod triggers;
