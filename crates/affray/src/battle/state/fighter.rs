//! One actor's share of a battle's state.

use super::arena::{List, Span};
use super::{ActorId, Place, TeamId};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::status::WHOLE_BATTLE;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::stats::modifiers::Potency;
use crate::ruleset::stats::{BUILT_IN, StatId};
use crate::ruleset::{SkillId, StatusId};

// In this order, so that what every turn reads shares its cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Fighter {
    pub extras: Extras,
    pub hp: i32,
    /// The effective values of the built-in stats.
    pub stats: [i32; BUILT_IN.len()],
    /// Its own turns so far, which is the clock that cooldowns run on.
    pub turns: u32,
    /// The first round in which it may act; `u32::MAX` unless it is standing.
    pub acts_from: u32,
    pub team: TeamId,
    /// Its position among everyone's ids, for breaking ties.
    pub rank: u16,
    pub place: Place,
    /// Whether its team may still fill its place from the bench.
    pub is_vacancy: bool,
    pub slots: Span,
    /// Its first resource. Few actors have more, and this one costs them no loop.
    pub main_resource: Pool,
    pub other_resources: Span,
    /// In the order they were first applied.
    pub statuses: List,
    /// The effective values of the pack's own stats, where they differ from the base.
    pub shifted_stats: List,
    pub spot: Spot,
    /// Carried-over initiative, or the gauge of charge time.
    pub bank: i64,
    /// How many actors' most recent turns aimed at it.
    pub times_targeted: u16,
    /// Whether it leaves when the battle is next settled.
    pub is_leaving: bool,
    /// Whether a reaction has stunned it since its turn began.
    pub is_interrupted: bool,
    /// Whether it was a reaction that last took it off the field. Only the skill that it was using asks.
    pub was_felled: bool,
    /// Whether downing it earns nothing.
    pub is_worthless: bool,
    /// The team that it joined, if it was not there from the start.
    pub arrived_for: Option<TeamId>,
    pub captured_by: Option<TeamId>,
    /// The last of its turns in which a monster did not wait.
    pub acted_on_turn: u32,
    /// Added to its initiative for the next round.
    pub nudge: i64,
    /// Whether it stands with no HP, since its downing was cancelled.
    pub is_spared: bool,
    /// Whether some status may be counting its turns.
    pub is_source: bool,
    /// These two are kept when some formula reads them. Of two in one team, the lower `line` stands in front.
    pub facing: Option<crate::pack::Facing>,
    pub line: u16,
    /// The skill that it is in the middle of, if that holds anything.
    pub using: Option<SkillId>,
    /// With how many times in a row, when that is remembered.
    pub last_skill: Option<(SkillId, u32)>,
}

// Finding a fighter is then one shift.
const _: () = assert!(size_of::<Fighter>() == 256);

impl Fighter {
    /// The [`Extras`] that these fields alone account for.
    pub fn own_extras(&self) -> Extras {
        Extras::ODD_STATUSES.when(self.is_source)
            | Extras::SHARES.when(self.using.is_some())
            | Extras::DEFENSES.when(StatId::DEFENSES.into_iter().any(|stat| self.get(stat) != 0))
            | Extras::UNDYING.when(self.get(StatId::UNDYING) > 0 || self.is_spared)
            | Extras::ALWAYS_HITS.when(self.get(StatId::ALWAYS_HIT) > 0)
            | Extras::RESISTANCE.when(!self.shifted_stats.is_empty())
            | Extras::INTERRUPTED.when(self.is_interrupted || self.was_felled)
    }

    /// One who is still undying when it leaves the fight keeps 1 HP.
    #[inline]
    pub fn leave_alive(&mut self) {
        if self.hp <= 0 && !self.is_spent() {
            (self.hp, self.is_spared) = (1, false);
        }
    }

    /// The effective value of a built-in stat.
    #[inline]
    pub fn get(&self, stat: StatId) -> i32 {
        self.stats[stat.index()]
    }

    #[inline]
    pub fn max_hp(&self) -> i32 {
        self.get(StatId::MAX_HP)
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        self.place == Place::Standing
    }

    /// Whether it is out of HP and cannot do without.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.hp <= 0 && self.get(StatId::UNDYING) <= 0 && !self.is_spared
    }

    /// -1 when it always acts first, 1 when last, and else 0.
    #[inline]
    pub fn class(&self) -> i8 {
        i8::from(self.get(StatId::ALWAYS_LAST) > 0) - i8::from(self.get(StatId::ALWAYS_FIRST) > 0)
    }

    #[inline]
    pub fn is_below(&self, percent: i32) -> bool {
        i64::from(self.hp) * 100 < i64::from(percent) * i64::from(self.max_hp())
    }
}

/// The state of one known skill.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct SlotState {
    /// The first of its owner's turns in which it may be used again.
    pub ready_on_turn: u32,
    /// Stays at 1 when the skill is unlimited.
    pub pp: u32,
    pub charge: i64,
    pub used_on_turn: u32,
    /// In that turn.
    pub uses: u16,
    pub is_disabled: bool,
}

impl SlotState {
    #[inline]
    pub fn uses_in(&self, turn: u32) -> u16 {
        if self.used_on_turn == turn {
            self.uses
        } else {
            0
        }
    }
}

/// One resource, with the two numbers that each turn's refresh needs.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Pool {
    pub amount: i32,
    pub max: i32,
    pub refresh: i32,
}

impl Pool {
    #[inline(always)]
    pub fn add(&mut self, amount: i32) {
        self.amount = (self.amount + amount).min(self.max).max(0);
    }
}

/// A status on its bearer.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct StatusInstance {
    pub status: StatusId,
    pub turns_left: u32,
    /// The last of its bearer's turns in which it ticked or was first applied. A team and the field count everyone's.
    pub seen_on_turn: u32,
    pub potency: Potency,
    pub source: Option<ActorId>,
    /// 0, unless its holder can have several of its kind.
    pub copy: u16,
}

impl StatusInstance {
    /// One that has yet to land.
    #[inline(always)]
    pub fn new(
        status: StatusId,
        turns_left: u32,
        potency: Potency,
        source: Option<ActorId>,
    ) -> Self {
        Self {
            status,
            turns_left,
            seen_on_turn: 0,
            potency,
            source,
            copy: 0,
        }
    }

    pub fn duration(&self) -> Option<u32> {
        (self.turns_left != WHOLE_BATTLE).then_some(self.turns_left)
    }
}

/// How an actor looks to others, kept up to date with its stats.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Threat {
    /// The mean damage of its strongest skill, before any defense.
    pub damage: f64,
    /// That skill's greatest range.
    pub reach: f64,
    /// In percent, summed over the damage types.
    pub resistance: f64,
}
