//! How battles are played: on which threads, who counts them, and what stops them.

pub(crate) mod campaign;
pub(crate) mod guard;
mod pool;
mod recorder;
pub(crate) mod simulator;
pub(crate) mod watch;
