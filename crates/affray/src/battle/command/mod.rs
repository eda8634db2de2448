//! What a player, an AI or the host can ask of a battle.

pub(crate) mod choices;
pub(crate) mod error;
pub(crate) mod host;
pub(crate) mod menu;
pub(crate) mod skills;
pub(crate) mod validate;

use super::CommandError;
use crate::commands::{TAG, commands};
use crate::pack::{Duration, Member, Point, Tagged};

commands! {
    /// One request to a battle. It names things by id, and has the same shape as JSON:
    /// `{"command":"use_skill","actor":"hero","skill":"firebolt","target":"slime"}`.
    ///
    /// ```
    /// use affray::Command;
    ///
    /// let read = Command::from_json(r#"{"command":"use_skill","actor":"dog","skill":"bite","target":"rat"}"#)?;
    /// assert_eq!(read, Command::use_skill_on("dog", "bite", "rat"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum Command {
        /// Uses a skill, or charges one that is too long for what is left of the turn.
        #[non_exhaustive]
        UseSkill {
            /// The actor whose turn it is.
            actor: String,
            /// One of its skills.
            skill: String,
            /// Needed when the skill takes a single target, and not read otherwise.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            target: Option<String>,
            /// Further targets, for a skill whose targeting has `max_targets`.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            targets: Vec<String>,
        },
        /// Uses one of the team's items.
        #[non_exhaustive]
        UseItem {
            /// The actor whose turn it is.
            actor: String,
            /// The item.
            item: String,
            /// As for a skill.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            target: Option<String>,
            /// As for a skill.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            targets: Vec<String>,
        },
        /// Moves, in a battle with positions. The turn stays open while it has time or movement left.
        #[non_exhaustive]
        Move {
            /// The actor whose turn it is.
            actor: String,
            /// Where to.
            to: Point,
        },
        /// Begins the turn of one of the actors who are ready: in a player's team phase, or on call on a clock.
        #[non_exhaustive]
        Activate {
            /// Who goes next.
            actor: String,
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
            /// What its ticks and modifiers are multiplied by. Default: 1.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            strength: Option<i64>,
            /// How many stacks it adds, as far as the status takes them. Default: 1.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            stacks: Option<i64>,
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
        /// The host brings actors in. They first act next round.
        #[non_exhaustive]
        Join {
            /// Their team.
            team: String,
            /// Who they are, as in an encounter. With no `at`, they appear beside a teammate.
            member: Box<Member>,
            /// Whether they go to the bench.
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            bench: bool,
        },
        /// The host takes an actor out of the battle for good.
        #[non_exhaustive]
        Leave {
            /// Who leaves.
            actor: String,
        },
        /// The host moves an actor to another team.
        #[non_exhaustive]
        ChangeTeam {
            /// Who changes sides.
            actor: String,
            /// Its new team.
            team: String,
        },
        /// The host puts a standing actor anywhere that it can stand.
        #[non_exhaustive]
        Teleport {
            /// Who.
            actor: String,
            /// Where.
            to: Point,
        },
        /// The host allows or forbids one of an actor's skills.
        #[non_exhaustive]
        EnableSkill {
            /// Whose skill.
            actor: String,
            /// The skill.
            skill: String,
            /// Whether it can be used from now on.
            enabled: bool,
        },
        /// The host gives PP back to an actor on the field or the bench.
        #[non_exhaustive]
        RestorePp {
            /// Whose.
            actor: String,
            /// Default: each of its skills.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            skill: Option<String>,
            /// How much to each. Default: all of it.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            amount: Option<i64>,
        },
        /// The host stores a number in the battle, for hooks to read.
        #[non_exhaustive]
        SetVariable {
            /// The actor it belongs to, if not the battle as a whole.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            actor: Option<String>,
            /// Its name.
            name: String,
            /// Its value.
            value: i64,
        },
        /// The host says what time it is, on a `clock` schedule. A time that has passed already changes nothing.
        #[non_exhaustive]
        AdvanceClock {
            /// Milliseconds since the battle began. Leave out the time for which the game was paused.
            to: i64,
        },
        /// The host ends the battle.
        #[non_exhaustive]
        EndBattle {
            /// The winning team; left out, it is a draw.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            winner: Option<String>,
        },
    }
}

impl Command {
    /// Reads a command from JSON.
    ///
    /// # Errors
    /// With the code `invalid_command`, and the key that is at fault.
    pub fn from_json(text: &str) -> Result<Self, CommandError> {
        Tagged::read_text(text, TAG, Self::read)
            .map_err(|cause| CommandError::InvalidCommand { cause })
    }

    /// A [`Command::UseSkill`] for a skill that finds its own targets.
    pub fn use_skill(actor: impl Into<String>, skill: impl Into<String>) -> Self {
        Self::UseSkill {
            actor: actor.into(),
            skill: skill.into(),
            target: None,
            targets: Vec::new(),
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
            targets: Vec::new(),
        }
    }

    /// A [`Command::UseSkill`] with several targets.
    pub fn use_skill_on_each(
        actor: impl Into<String>,
        skill: impl Into<String>,
        targets: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::UseSkill {
            actor: actor.into(),
            skill: skill.into(),
            target: None,
            targets: targets.into_iter().map(Into::into).collect(),
        }
    }

    /// A [`Command::UseItem`] for an item that finds its own targets.
    pub fn use_item(actor: impl Into<String>, item: impl Into<String>) -> Self {
        Self::UseItem {
            actor: actor.into(),
            item: item.into(),
            target: None,
            targets: Vec::new(),
        }
    }

    /// A [`Command::UseItem`] with a target.
    pub fn use_item_on(
        actor: impl Into<String>,
        item: impl Into<String>,
        target: impl Into<String>,
    ) -> Self {
        Self::UseItem {
            actor: actor.into(),
            item: item.into(),
            target: Some(target.into()),
            targets: Vec::new(),
        }
    }

    /// A [`Command::Move`].
    pub fn move_to(actor: impl Into<String>, to: impl Into<Point>) -> Self {
        Self::Move {
            actor: actor.into(),
            to: to.into(),
        }
    }

    /// A [`Command::Activate`].
    pub fn activate(actor: impl Into<String>) -> Self {
        Self::Activate {
            actor: actor.into(),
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
        Self::apply_status_with(target, status, duration, None, None)
    }

    /// A [`Command::ApplyStatus`] with a chosen strength or number of stacks.
    pub fn apply_status_with(
        target: impl Into<String>,
        status: impl Into<String>,
        duration: Option<Duration>,
        strength: Option<i64>,
        stacks: Option<i64>,
    ) -> Self {
        Self::ApplyStatus {
            target: target.into(),
            status: status.into(),
            duration,
            strength,
            stacks,
        }
    }

    /// A [`Command::RemoveStatus`].
    pub fn remove_status(target: impl Into<String>, status: impl Into<String>) -> Self {
        Self::RemoveStatus {
            target: target.into(),
            status: status.into(),
        }
    }

    /// A [`Command::Join`] onto the field.
    pub fn join(team: impl Into<String>, member: impl Into<Member>) -> Self {
        Self::Join {
            team: team.into(),
            member: Box::new(member.into()),
            bench: false,
        }
    }

    /// A [`Command::Join`] onto the bench.
    pub fn join_bench(team: impl Into<String>, member: impl Into<Member>) -> Self {
        Self::Join {
            team: team.into(),
            member: Box::new(member.into()),
            bench: true,
        }
    }

    /// A [`Command::Leave`].
    pub fn leave(actor: impl Into<String>) -> Self {
        Self::Leave {
            actor: actor.into(),
        }
    }

    /// A [`Command::ChangeTeam`].
    pub fn change_team(actor: impl Into<String>, team: impl Into<String>) -> Self {
        Self::ChangeTeam {
            actor: actor.into(),
            team: team.into(),
        }
    }

    /// A [`Command::Teleport`].
    pub fn teleport(actor: impl Into<String>, to: impl Into<Point>) -> Self {
        Self::Teleport {
            actor: actor.into(),
            to: to.into(),
        }
    }

    /// A [`Command::EnableSkill`].
    pub fn enable_skill(actor: impl Into<String>, skill: impl Into<String>, enabled: bool) -> Self {
        Self::EnableSkill {
            actor: actor.into(),
            skill: skill.into(),
            enabled,
        }
    }

    /// A [`Command::RestorePp`].
    pub fn restore_pp(actor: impl Into<String>, skill: Option<&str>, amount: Option<i64>) -> Self {
        Self::RestorePp {
            actor: actor.into(),
            skill: skill.map(Into::into),
            amount,
        }
    }

    /// A [`Command::SetVariable`], on an actor or on the battle.
    pub fn set_variable(actor: Option<&str>, name: impl Into<String>, value: i64) -> Self {
        Self::SetVariable {
            actor: actor.map(Into::into),
            name: name.into(),
            value,
        }
    }

    /// A [`Command::AdvanceClock`].
    pub fn advance_clock(to: i64) -> Self {
        Self::AdvanceClock { to }
    }

    /// A [`Command::EndBattle`]; no `winner` is a draw.
    pub fn end_battle(winner: Option<&str>) -> Self {
        Self::EndBattle {
            winner: winner.map(Into::into),
        }
    }
}
