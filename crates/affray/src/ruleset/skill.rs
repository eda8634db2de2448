//! Skills, checked: whom they aim at, what they cost and the effects they are made of.

use std::ops::BitAnd;

use super::check::{ANY_AMOUNT, ANY_TURNS, Checker};
use super::effect::{self, Effect, Operation};
use super::{Rules, SkillId};
use crate::pack::path::At;
use crate::pack::table::Shares;
use crate::pack::{self, Side, TargetMode, TargetState};

pub(crate) struct Skill {
    pub id: SkillId,
    pub aim: Aim,
    pub accuracy: i32,
    pub evadable: bool,
    pub cooldown: u32,
    /// 0 is unlimited.
    pub max_pp: u32,
    pub cost: Box<[(String, i32)]>,
    pub effects: Box<[Effect]>,
}

/// Who counts as a valid target.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub group: Group,
    pub state: TargetState,
    pub hurt_only: bool,
    pub mode: TargetMode,
}

/// A set of actors, seen from the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group(u8);

impl Group {
    pub const NOBODY: Self = Self(0);
    pub const USER: Self = Self(1);
    pub const TEAMMATES: Self = Self(2);
    pub const ALLIES: Self = Self(1 | 2);
    pub const ENEMIES: Self = Self(4);
    pub const OTHERS: Self = Self(2 | 4);
    pub const EVERYONE: Self = Self(1 | 2 | 4);

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn of_side(side: Side) -> Self {
        match side {
            Side::Enemy => Self::ENEMIES,
            Side::Ally => Self::ALLIES,
            Side::Any => Self::EVERYONE,
        }
    }

    fn of_mode(mode: TargetMode) -> Self {
        match mode {
            TargetMode::Single => Self::EVERYONE,
            TargetMode::User => Self::USER,
            TargetMode::AllAllies => Self::ALLIES,
            TargetMode::AllEnemies => Self::ENEMIES,
            TargetMode::AllOthers => Self::OTHERS,
        }
    }
}

impl BitAnd for Group {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

pub(super) fn compile(
    id: SkillId,
    written: &pack::Skill,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Skill {
    let shared = written.laid_over(pack::Effect::new());
    let (effects, usual_side) = effect::compile_all(&shared, &written.effects, at, rules, checker);
    let mode = written.target.unwrap_or_default();
    let aim = Aim {
        group: Group::of_side(written.side.unwrap_or(usual_side)) & Group::of_mode(mode),
        state: written.state.unwrap_or(TargetState::Standing),
        hurt_only: matches!(
            effects.first().map(|first| &first.operation),
            Some(Operation::Heal(_))
        ),
        mode,
    };
    if aim.group == Group::NOBODY && !effects.is_empty() {
        checker.warn(at.key("target"), || {
            "this mode leaves the skill no valid target, so it can never be used; \
             set `side` to aim at the other side"
                .into()
        });
    }
    let at_cost = at.key("cost");
    let cost = checker.list(at_cost, written.cost.iter());
    let cost = cost.map(|(resource, &amount)| {
        (
            resource.clone(),
            checker.within(at_cost.key(resource), amount, ANY_AMOUNT),
        )
    });
    Skill {
        id,
        aim,
        cost: cost.filter(|&(_, amount)| amount > 0).collect(),
        accuracy: checker
            .percent(at.key("accuracy"), written.accuracy)
            .unwrap_or(100),
        evadable: written.evadable.unwrap_or(usual_side == Side::Enemy),
        cooldown: checker.number(at.key("cooldown"), written.cooldown, ANY_TURNS) as u32,
        max_pp: checker.number(at.key("max_pp"), written.max_pp, ANY_TURNS) as u32,
        effects,
    }
}
