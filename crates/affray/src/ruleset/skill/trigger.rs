//! Triggers, checked. What one does is a skill: one of the pack's, or its own effects made into one.

use std::sync::Arc;

use super::conditions::{self, Conditions};
use super::{Skill, effect};
use crate::limits;
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, Audience, Limit, Occasion, Side, TargetMode, TargetState};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::Checker;
use crate::ruleset::recall::Recall;
use crate::ruleset::{EquipmentId, Rules, SkillId, StatusId, skill};

/// What a trigger is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bearer {
    /// The actor itself.
    Actor,
    /// One of its statuses.
    Status(StatusId),
    /// A piece of its equipment.
    Equipment(EquipmentId),
}

pub(crate) struct Trigger {
    pub name: Option<Arc<str>>,
    pub bearer: Bearer,
    pub on: Occasion,
    pub below: i32,
    pub when: Conditions,
    pub chance: i32,
    pub skill: Arc<Skill>,
    pub limit: u32,
    pub consumes: bool,
    pub chains: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Triggers {
    pub all: Vec<Arc<Trigger>>,
    /// Their occasions.
    pub extras: Extras,
}

impl Triggers {
    pub fn extend(&mut self, other: &Self) {
        self.all.extend(other.all.iter().cloned());
        self.extras |= other.extras;
    }

    pub fn recall(&self) -> Recall {
        let needs = |trigger: &Arc<Trigger>| trigger.when.recall() | trigger.skill.recall();
        self.all.iter().map(needs).collect()
    }
}

pub(crate) fn compile_all(
    written: &[pack::Trigger],
    bearer: Bearer,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Triggers {
    let listed = checker.list(at, written.iter().enumerate());
    let all: Vec<_> = listed
        .filter_map(|(index, own)| compile(own, bearer, at.index(index), rules, checker))
        .map(Arc::new)
        .collect();
    Triggers {
        extras: all
            .iter()
            .map(|trigger| Extras::trigger(trigger.on))
            .collect(),
        all,
    }
}

fn compile(
    written: &pack::Trigger,
    bearer: Bearer,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Trigger> {
    let on = checker.required(at.key("on"), written.on);
    let (is_threshold, is_on_status) = (
        on == Some(Occasion::HpBelow),
        matches!(bearer, Bearer::Status(_)),
    );
    if is_threshold {
        checker.required(at.key("below"), written.below);
    }
    checker.needs(
        at.key("below"),
        written.below.is_some(),
        is_threshold || on.is_none(),
        "`on = \"hp_below\"`",
    );
    checker.needs(
        at.key("consumes"),
        written.consumes.is_some(),
        is_on_status,
        "a status's trigger",
    );
    checker.needs(
        at.key("limit"),
        written.limit.is_some(),
        !is_on_status,
        "an actor or equipment; for a status, use `consumes`",
    );
    let limit = written.limit.unwrap_or(if is_threshold {
        Limit::Count(1)
    } else {
        Limit::Unlimited
    });
    let limit = match limit {
        Limit::Unlimited => u32::MAX,
        count => checker.limit(at.key("limit"), Some(count), limits::TURNS as usize) as u32,
    };
    let when = conditions::compile(written.when.as_ref(), at.key("when"), rules, checker);
    let chance = checker
        .percent(at.key("chance"), written.chance)
        .unwrap_or(100);
    let below = checker.percent(at.key("below"), written.below).unwrap_or(0);
    let skill = action(written, on, at, rules, checker)?;
    if on == Some(Occasion::Downed)
        && skill.aim.mode == TargetMode::User
        && skill.aim.state == TargetState::Standing
    {
        checker.warn(at.key("on"), || {
            "its owner is down by then, so this never fires; only `revive` and `summon` work for the downed, and `to` aims at others".into()
        });
    }
    Some(Trigger {
        name: written.name.as_deref().map(Arc::from),
        bearer,
        on: on?,
        below,
        when,
        chance,
        skill,
        limit,
        consumes: written.consumes.unwrap_or_default(),
        chains: written.chains.unwrap_or_default(),
    })
}

fn action(
    written: &pack::Trigger,
    on: Option<Occasion>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Arc<Skill>> {
    let shared = written.laid_over(pack::Effect::new());
    if let Some(id) = &written.skill {
        if !Shares::<pack::Effect>::shares_nothing(written)
            || !written.effects.is_empty()
            || written.to.is_some()
        {
            checker.error(at.key("skill"), || {
                "give `skill`, or effects and `to`, not both".into()
            });
        }
        return checker
            .find(at.key("skill"), "skill", id, &rules.skills)
            .map(|skill| Arc::clone(&rules.skills[skill]));
    }
    let has_other = matches!(
        on,
        None | Some(Occasion::HitDealt | Occasion::HitTaken | Occasion::DownedOther)
    );
    let first = effect::leading(&shared, &written.effects);
    let usual = match first.as_ref().map_or(Side::Ally, effect::usual_side) {
        Side::Enemy if has_other => Audience::Other,
        Side::Enemy => Audience::Enemies,
        _ => Audience::User,
    };
    checker.needs(
        at.key("to"),
        written.to == Some(Audience::Other),
        has_other,
        "a trigger on a hit",
    );
    let (target, side) = match written.to.unwrap_or(usual) {
        Audience::User => (TargetMode::User, Side::Ally),
        Audience::Other => (TargetMode::Single, Side::Any),
        Audience::Allies => (TargetMode::AllAllies, Side::Ally),
        Audience::Enemies => (TargetMode::AllEnemies, Side::Enemy),
        Audience::AllOthers => (TargetMode::AllOthers, Side::Any),
    };
    let keys = pack::Skill::new()
        .target(target)
        .side(side)
        .always_hit(true)
        .needs_sight(false);
    let keys = keys.effects(written.effects.clone());
    Some(Arc::new(skill::compile_parts(
        SkillId::NAMELESS,
        &keys,
        &shared,
        at,
        rules,
        checker,
    )))
}
