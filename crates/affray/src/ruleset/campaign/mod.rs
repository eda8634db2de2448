//! What a campaign reads: the party, levels, rewards and loot.

pub(crate) mod loot;
pub(crate) mod party;
pub(crate) mod progress;
pub(crate) mod rewards;
pub(crate) mod route;
pub(crate) mod takeover;
