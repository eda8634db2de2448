//! What a player, an AI or the host can ask of a battle.

use serde::{Deserialize, Serialize};

use crate::pack::Duration;

/// One request to a battle. It names things by id, and has the same shape as JSON:
/// `{"command":"use_skill","actor":"hero","skill":"firebolt","target":"slime"}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Uses a skill.
    #[non_exhaustive]
    UseSkill {
        /// The actor whose turn it is.
        actor: String,
        /// One of its skills.
        skill: String,
        /// Needed when the skill takes a single target, and not read otherwise.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    /// Trades places with a teammate on the bench. It costs the turn, unless the battle is asking
    /// who should replace `actor`.
    #[non_exhaustive]
    Swap {
        /// The actor who leaves.
        actor: String,
        /// The actor who comes in.
        with: String,
    },
    /// Tries to capture an enemy, and costs the turn either way.
    #[non_exhaustive]
    Capture {
        /// The actor whose turn it is.
        actor: String,
        /// A standing enemy with a `capture_rate`.
        target: String,
        /// Multiplies the chance, in percent. Default: 100.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bonus: Option<i64>,
    },
    /// Ends the turn.
    #[non_exhaustive]
    Pass {
        /// The actor whose turn it is.
        actor: String,
    },
    /// Has the actor's own AI choose and act.
    #[non_exhaustive]
    Auto {
        /// The actor that the battle is waiting for.
        actor: String,
    },
    /// The host gives a standing actor a status, with no roll and at no turn's cost.
    #[non_exhaustive]
    ApplyStatus {
        /// Who gets it.
        #[serde(alias = "actor")]
        target: String,
        /// The status.
        status: String,
        /// Replaces the status's own duration.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        duration: Option<Duration>,
    },
    /// The host takes a status away, at no turn's cost.
    #[non_exhaustive]
    RemoveStatus {
        /// Who has it.
        #[serde(alias = "actor")]
        target: String,
        /// The status.
        status: String,
    },
}

impl Command {
    /// A [`Command::UseSkill`] for a skill that finds its own targets.
    pub fn use_skill(actor: impl Into<String>, skill: impl Into<String>) -> Self {
        Self::UseSkill {
            actor: actor.into(),
            skill: skill.into(),
            target: None,
        }
    }

    /// A [`Command::UseSkill`] with a target.
    pub fn use_skill_on(
        actor: impl Into<String>,
        skill: impl Into<String>,
        target: impl Into<String>,
    ) -> Self {
        Self::UseSkill {
            actor: actor.into(),
            skill: skill.into(),
            target: Some(target.into()),
        }
    }

    /// A [`Command::Swap`].
    pub fn swap(actor: impl Into<String>, with: impl Into<String>) -> Self {
        Self::Swap {
            actor: actor.into(),
            with: with.into(),
        }
    }

    /// A [`Command::Capture`]; a `bonus` of 100 changes nothing.
    pub fn capture(actor: impl Into<String>, target: impl Into<String>, bonus: i64) -> Self {
        Self::Capture {
            actor: actor.into(),
            target: target.into(),
            bonus: Some(bonus),
        }
    }

    /// A [`Command::Pass`].
    pub fn pass(actor: impl Into<String>) -> Self {
        Self::Pass {
            actor: actor.into(),
        }
    }

    /// A [`Command::Auto`].
    pub fn auto(actor: impl Into<String>) -> Self {
        Self::Auto {
            actor: actor.into(),
        }
    }

    /// A [`Command::ApplyStatus`]; with no `duration`, the status lasts as long as the pack says.
    pub fn apply_status(
        target: impl Into<String>,
        status: impl Into<String>,
        duration: Option<Duration>,
    ) -> Self {
        Self::ApplyStatus {
            target: target.into(),
            status: status.into(),
            duration,
        }
    }

    /// A [`Command::RemoveStatus`].
    pub fn remove_status(target: impl Into<String>, status: impl Into<String>) -> Self {
        Self::RemoveStatus {
            target: target.into(),
            status: status.into(),
        }
    }
}
