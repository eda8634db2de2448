//! Exact counts, what they are of, and the rates that are worked out from them.

pub(crate) mod counts;
pub(crate) mod distribution;
pub(crate) mod fingerprint;
pub(crate) mod health;
pub(crate) mod rate;
pub(crate) mod seeds;
