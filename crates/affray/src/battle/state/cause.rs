//! What an event is put down to.

use super::ActorId;
use crate::ruleset::{Bearer, SkillId, StatusId};

/// What brought an event about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The course of the battle, or the choice of the actor whose turn it is.
    #[default]
    Rules,
    /// A command that only the host gives.
    Host,
    /// The use of this skill.
    Skill(SkillId),
    /// This status.
    Status(StatusId),
    /// Damage dealt back for a hit of this skill.
    Knockback(SkillId),
    /// The use of this item.
    Item(SkillId),
    /// A trigger.
    #[non_exhaustive]
    Trigger {
        /// The actor whose trigger it is.
        owner: ActorId,
        /// What it is written on.
        bearer: Bearer,
    },
    /// One of the game's hooks.
    Hook,
}

impl Cause {
    pub(crate) fn skill(self) -> Option<SkillId> {
        match self {
            Self::Skill(skill) | Self::Item(skill) => Some(skill),
            _ => None,
        }
    }
}
