//! What a formula can read.

use std::sync::Arc;

use crate::ruleset::skill::set::SkillSet;
use crate::ruleset::skill::status::StatusSet;
use crate::ruleset::stats::StatId;
use crate::ruleset::{Bearer, DamageTypeId, ItemIndex, ResourceId, Rules, SkillId, StatusId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    User,
    Target,
    /// Who gave the status.
    Source,
    /// To whom a trigger's moment happens.
    Subject,
    /// The other party to it.
    Other,
    /// In a count or a sum.
    Each,
}

impl Who {
    /// Whether [`Facts::stat`](super::Facts::stat) has its stats at hand.
    pub fn is_at_hand(self) -> bool {
        matches!(self, Self::User | Self::Target | Self::Each)
    }
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Term {
    Of(Who, Fact),
    Round,
    Distance,
    /// Of the hit that set off a trigger, or of all that this use of a skill has dealt so far.
    Damage,
    Strength,
    Stacks,
    Party(PartyFact),
    Variable(Box<str>),
    Hit(HitFact),
    /// Of this skill, or else of the one that a trigger's moment has.
    Skill(Option<SkillId>, SkillFact),
    Amount,
    EventStacks,
    IsRedirected,
    /// From the user to the other end of a step.
    StepDistance,
    IsStatus(Arc<StatusSet>),
    IsResource(ResourceId),
    Roll(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HitFact {
    Critical,
    Missed,
    Is(DamageTypeId),
    Effectiveness,
    // These are put into the pack's formulas as each effect is compiled.
    Power,
    Attack,
    Defense,
    CritChance,
}

#[derive(Clone)]
pub(crate) enum SkillFact {
    Id,
    Is(SkillSet),
    Power,
    Accuracy,
    Hostile,
    Single,
    Item,
}

/// What a campaign knows.
#[derive(Clone)]
pub(crate) enum PartyFact {
    /// The highest among the active.
    Level,
    Size,
    Has(Box<str>),
    Captured(Box<str>),
    Flag(Box<str>),
}

/// Something about one actor.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Fact {
    Stat(StatId),
    Hp,
    HpPercent,
    Shield,
    Turn,
    Allies,
    Enemies,
    Resource(ResourceId),
    MaxResource(ResourceId),
    Has(StatusId),
    /// Types, by their [bits](crate::ruleset::Rules::type_bit).
    IsAnyOf(u64),
    /// A type that has no bit.
    Is(Box<str>),
    /// Whether it has the type that is named like the hit's.
    IsOfHitType,
    /// Any of some statuses, abilities and pieces of equipment.
    HasAny(Arc<(StatusSet, Vec<Bearer>)>),
    Stacks(Arc<StatusSet>),
    TurnsLeft(Arc<StatusSet>),
    /// These three leave out the modifiers that have formulas, so that those can read them.
    RestingStat(StatId),
    RestingHpPercent,
    RestingMaxResource(ResourceId),
    /// With no status on it.
    BaseStat(StatId),
    /// What it takes of a damage type, where 1 is all of it.
    Takes(DamageTypeId),
    /// A number that no other actor has.
    Id,
    Standing,
    /// Whether it can act, and has a turn to come in this round.
    HasTurn,
    /// From 1, as its first team lists it.
    Position,
    Gauge,
    Height,
    /// From 1, the front of its team's line.
    Rank,
    /// These two are towards the other of the user and the target.
    Angle,
    Cover,
    /// These three are seen from the user.
    IsAlly,
    Distance,
    InSight,
    LastSkill,
    Streak(SkillSet),
    Chose(SkillSet),
    CanUse(SkillSet),
    Cooldown(SkillSet),
    Pp(SkillSet),
    Items(ItemIndex),
    Variable(Box<str>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Summary {
    Count,
    Sum,
    Highest,
    Lowest,
}

/// Actors, seen from the user. The first three are standing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crowd {
    Allies,
    Enemies,
    Everyone,
    Bench,
    Fallen,
    /// Wherever they are.
    All,
}

impl Fact {
    pub fn is_of_type(name: &str, rules: &Rules) -> Self {
        match rules.type_bit(name) {
            0 => Self::Is(name.into()),
            bit => Self::IsAnyOf(bit),
        }
    }
}

impl Term {
    pub const MAX_HP: Self = Self::Of(Who::Target, Fact::Stat(StatId::MAX_HP));
}
