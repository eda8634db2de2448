#![doc = include_str!("../README.md")]

mod battle;
pub mod limits;
pub mod pack;
mod ruleset;
mod text;

pub use battle::{
    ActiveStatus, ActorId, ActorKey, ActorView, Battle, CaptureOption, Cause, Command,
    CommandError, Decision, Event, EventKind, Field, FinalHp, KnownSkill, LegalActions, Outcome,
    Place, ResourceView, Setup, SetupError, Sink, SkillOption, TeamId, TeamKey, TeamView,
};
pub use pack::PackError;
pub use ruleset::{Entry, Ruleset, SkillId, StatusId};
pub use text::printable;
