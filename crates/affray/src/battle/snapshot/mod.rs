//! A battle written down by ids, and built again from that on a pack that may have been patched.

mod format;
mod restore;
mod take;

pub(crate) use format::{SavedBattle, SavedPhase, SavedState};
pub(crate) use restore::{lay_over, stage};

use serde_json::json;

use super::Battle;
use crate::Ruleset;
use crate::save::{Save, SaveError, SaveKind, StateHash};

impl Battle {
    /// Everything that is needed to go on later. It holds the dice, so do not show it to a player.
    pub fn save(&self) -> Save {
        Save::new(SaveKind::Battle, &self.snapshot())
    }

    /// Goes on from a save. The actors, skills and statuses are those of `rules`, which may have been
    /// patched since; the map, schedule and objectives are those that the battle began with.
    ///
    /// # Errors
    /// When the save holds no battle, or names content that is gone.
    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        Self::restore(rules, &save.data_for(rules, SaveKind::Battle)?)
    }

    /// A digest of the state, dice included. Two machines that have it in common are in step.
    pub fn state_hash(&self) -> StateHash {
        StateHash::of(&json!(self.play_snapshot()))
    }
}
