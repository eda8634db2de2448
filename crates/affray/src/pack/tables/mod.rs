//! Every table that a pack can have, with its keys.

pub(crate) mod actor;
pub(crate) mod ai;
pub(crate) mod ai_player;
pub(crate) mod balance;
pub(crate) mod caveat;
pub(crate) mod chart;
pub(crate) mod damage_type;
pub(crate) mod definitions;
pub(crate) mod encounter;
pub(crate) mod formula;
pub(crate) mod monster;
pub(crate) mod movement;
pub(crate) mod party;
pub(crate) mod points;
pub(crate) mod renamed;
pub(crate) mod rewards;
pub(crate) mod route;
pub(crate) mod settings;
pub(crate) mod skill;
pub(crate) mod space;
pub(crate) mod stats;
pub(crate) mod status;
pub(crate) mod targeting;
pub(crate) mod traits;
pub(crate) mod trigger;
