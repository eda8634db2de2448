//! Skills, checked: whom they aim at, what they cost and the effects they are made of.

pub(crate) mod conditions;
pub(crate) mod damage;
pub(crate) mod damage_type;
pub(crate) mod effect;
pub(crate) mod item;
pub(crate) mod special;
pub(crate) mod status;
pub(crate) mod timing;
pub(crate) mod trigger;

use std::ops::{BitAnd, BitOr};
use std::sync::Arc;

use super::ai::targeting::{self, Targeting};
use super::check::{ANY_AMOUNT, ANY_TURNS, Checker};
use super::space::geometry::Band;
use super::{Rules, SkillId};
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, EffectKind, Side, TargetMode, TargetState};
use crate::ruleset::recall::Recall;
use conditions::Conditions;
use damage::{Damage, Rolls};
use effect::{Effect, Operation};
use special::Special;
use timing::Timing;

#[derive(Clone)]
pub(crate) struct Skill {
    pub id: SkillId,
    pub aim: Aim,
    pub accuracy: i32,
    pub evadable: bool,
    pub cooldown: u32,
    /// 0 is unlimited.
    pub max_pp: u32,
    pub cost: Box<[(String, i32)]>,
    pub when: Option<Box<Conditions>>,
    pub effects: Box<[Effect]>,
    /// Done once to the user, after the targets.
    pub own_effects: Box<[Effect]>,
    pub always_hit: bool,
    /// Whether it is a roll to hit the standing, and one [plain](Effect::is_plain) effect.
    pub is_plain: bool,
    /// Whether it has one effect on each target, which happens once and without fail.
    pub is_single: bool,
    pub range: Option<Range>,
    pub blast: Option<Blast>,
    pub needs_sight: bool,
    pub motives: Box<[String]>,
    /// Whether using it on someone counts as attacking them.
    pub is_hostile: bool,
    pub targeting: Option<Arc<Targeting>>,
    /// How many targets a command may name.
    pub max_targets: usize,
    pub timing: Timing,
}

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub band: Band,
    /// Percents.
    pub near: i32,
    pub far: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Blast {
    pub radius: i32,
    pub group: Group,
}

/// The keys of an actor that stand in for those its skills leave out.
pub(crate) struct Habits {
    pub range: Option<Range>,
    pub rolls: Rolls,
    pub targeting: Option<Targeting>,
}

impl Skill {
    pub fn band(&self) -> Band {
        self.range.map_or(Band::ANY, |range| range.band)
    }

    pub fn serves(&self, motive: &str) -> bool {
        self.motives.is_empty() || self.motives.iter().any(|own| own == motive)
    }

    /// With how often each hits on average.
    pub fn damages(&self) -> impl Iterator<Item = (&Damage, f64)> {
        self.effects
            .iter()
            .filter_map(|effect| match &effect.operation {
                Operation::Damage(damage) => Some((damage, effect.mean_hits())),
                _ => None,
            })
    }

    /// What its first effect is, when that is none of the core's five.
    pub fn special(&self) -> Option<&Special> {
        self.effects.first()?.special()
    }

    /// This skill in the hands of one actor, so that a battle need only look at the skill.
    pub(super) fn wielded(self: &Arc<Self>, habits: &Habits, rules: &Rules) -> Arc<Self> {
        if habits.range.is_none() && habits.rolls.is_empty() && habits.targeting.is_none() {
            return Arc::clone(self);
        }
        let mut skill = Self::clone(self);
        skill.range = skill.range.or(habits.range);
        for effect in skill.effects.iter_mut().chain(&mut skill.own_effects) {
            if let Operation::Damage(damage) = &mut effect.operation {
                damage.fill(&habits.rolls, rules);
            }
        }
        if skill.targeting.is_none() && skill.aim.mode == TargetMode::Single {
            // An actor's targeting steers its AI, and leaves what a command may do as it is.
            let fitted = |own: &Targeting| Arc::new(own.fitted(&mut { skill.aim.group }));
            skill.targeting = habits.targeting.as_ref().map(fitted);
        }
        Arc::new(skill.finish())
    }

    /// A skill's own targeting is part of its rules.
    fn aim_by(&mut self, targeting: &Targeting) {
        self.targeting = Some(Arc::new(targeting.fitted(&mut self.aim.group)));
        self.max_targets = match targeting.fixed.is_empty() {
            true => targeting.max_targets,
            false => crate::limits::ACTORS,
        };
    }

    pub fn scales_with_range(&self) -> bool {
        self.range
            .is_some_and(|range| (range.near, range.far) != (100, 100))
    }

    /// Decides what would otherwise be asked at each use.
    fn finish(mut self) -> Self {
        self.is_single = matches!(&*self.effects, [only] if only.pacing.is_none());
        self.is_plain = matches!(&*self.effects, [only] if only.is_plain())
            && self.own_effects.is_empty()
            && self.aim.state == TargetState::Standing
            && !(self.always_hit || self.scales_with_range());
        self
    }

    /// What using it looks back at. Aiming it is its user's business.
    pub fn recall(&self) -> Recall {
        let effects = self.effects.iter().chain(&self.own_effects);
        effects
            .map(Effect::recall)
            .chain(self.when.iter().map(|when| when.recall()))
            .collect()
    }
}

/// Who counts as a valid target.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub group: Group,
    pub state: TargetState,
    pub hurt_only: bool,
    pub capturable_only: bool,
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

impl BitOr for Group {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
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
    let mut shared = written.laid_over(pack::Effect::new());
    if written.charge_only == Some(true) && written.effects.is_empty() {
        shared.effect.get_or_insert(EffectKind::Debuff);
    }
    shared.chance = written.chance;
    compile_parts(id, written, &shared, at, rules, checker)
}

/// Takes the keys of an effect from `shared`, and the rest from `written`.
pub(super) fn compile_parts(
    id: SkillId,
    written: &pack::Skill,
    shared: &pack::Effect,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Skill {
    let effect::Effects {
        on_targets: effects,
        on_user,
    } = effect::compile_all(shared, &written.effects, at, rules, checker);
    let first = effect::leading(shared, &written.effects);
    let first = first.as_ref();
    let (usual_side, kind) = (
        first.map_or(Side::Ally, effect::usual_side),
        first.and_then(|first| first.effect),
    );
    let is_for_user = first.is_none()
        || matches!(
            kind,
            Some(EffectKind::Summon | EffectKind::Guard | EffectKind::Escape)
        );
    let mode = written.target.unwrap_or(if is_for_user {
        TargetMode::User
    } else {
        TargetMode::Single
    });
    let allowed = if kind == Some(EffectKind::Cover) {
        Group::OTHERS
    } else {
        Group::EVERYONE
    };
    let aim = Aim {
        group: Group::of_side(written.side.unwrap_or(usual_side)) & Group::of_mode(mode) & allowed,
        state: written
            .state
            .unwrap_or(if kind == Some(EffectKind::Revive) {
                TargetState::Downed
            } else if mode == TargetMode::User && effects.iter().any(Effect::summons) {
                // Whoever is downed can still leave something behind.
                TargetState::Any
            } else {
                TargetState::Standing
            }),
        hurt_only: kind == Some(EffectKind::Heal) && id != SkillId::NAMELESS,
        capturable_only: kind == Some(EffectKind::Capture),
        mode,
    };
    if aim.state == TargetState::Downed
        && !matches!(kind, None | Some(EffectKind::Revive | EffectKind::Custom))
    {
        checker.warn(at.key("state"), || {
            "only `revive` and `custom` effects do anything to the downed".into()
        });
    }
    if aim.group == Group::NOBODY && id == SkillId::NAMELESS {
        checker.warn(at.key("to"), || {
            "this effect cannot reach them, so the trigger never fires".into()
        });
    } else if aim.group == Group::NOBODY && !effects.is_empty() {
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
    let mut skill = Skill {
        id,
        aim,
        cost: cost.filter(|&(_, amount)| amount > 0).collect(),
        when: (written.when.as_ref()).map(|when| {
            Box::new(conditions::compile_untargeted(
                Some(when),
                at.key("when"),
                rules,
                checker,
            ))
        }),
        accuracy: checker
            .percent(at.key("accuracy"), written.accuracy)
            .unwrap_or(100),
        evadable: written.evadable.unwrap_or(usual_side == Side::Enemy),
        cooldown: checker.number(at.key("cooldown"), written.cooldown, ANY_TURNS) as u32,
        max_pp: checker.number(at.key("max_pp"), written.max_pp, ANY_TURNS) as u32,
        effects: effects.into(),
        own_effects: on_user.into(),
        always_hit: written.always_hit.unwrap_or_default(),
        range: (written.range.as_ref()).map(|own| range(own, at.key("range"), checker)),
        blast: (written.blast.as_ref()).map(|own| blast(own, at.key("blast"), checker)),
        needs_sight: written.needs_sight.unwrap_or(true),
        motives: checker
            .list(at.key("motives"), written.motives.iter())
            .cloned()
            .collect(),
        is_hostile: match &written.motives[..] {
            [] => written.side.unwrap_or(usual_side) != Side::Ally && usual_side == Side::Enemy,
            motives => motives
                .iter()
                .any(|motive| motive == "damage" || motive == "weaken"),
        },
        targeting: None,
        max_targets: 1,
        is_plain: false,
        is_single: false,
        timing: timing::compile(id, written, at, rules, checker),
    };
    let at_targeting = at.key("targeting");
    checker.needs(
        at_targeting,
        written.targeting.is_some(),
        mode == TargetMode::Single,
        "`target = \"single\"`",
    );
    let targeting = (written.targeting.as_ref())
        .map(|own| targeting::compile(own, at_targeting, rules, checker));
    if let Some(targeting) = targeting.filter(|_| mode == TargetMode::Single) {
        skill.aim_by(&targeting);
    }
    skill.finish()
}

pub(super) fn range(written: &pack::Range, at: At, checker: &mut Checker) -> Range {
    let mut multiplier = |key, percent: Option<_>| {
        percent.map_or(100, |percent| checker.multiplier(at.key(key), percent))
    };
    Range {
        near: multiplier("near", written.near),
        far: multiplier("far", written.far),
        band: checker.band(at, written.min, written.max),
    }
}

fn blast(written: &pack::Blast, at: At, checker: &mut Checker) -> Blast {
    let radius = checker
        .required(at.key("radius"), written.radius)
        .unwrap_or_default();
    Blast {
        radius: checker.distance(at.key("radius"), radius),
        group: Group::of_side(written.side.unwrap_or(Side::Any)),
    }
}
