//! Skills, checked: whom they aim at, what they cost and the effects they are made of.

pub(crate) mod application;
pub(crate) mod conditions;
pub(crate) mod damage;
pub(crate) mod damage_type;
pub(crate) mod effect;
pub(crate) mod hit_formulas;
pub(crate) mod item;
pub(crate) mod rolls;
pub(crate) mod set;
pub(crate) mod special;
pub(crate) mod status;
pub(crate) mod timing;
pub(crate) mod trigger;

use std::ops::{BitAnd, BitOr};
use std::sync::Arc;

use super::ai::targeting::{self, Targeting};
use super::check::{ANY_AMOUNT, ANY_TURNS, Checker};
use super::formula::{
    Expr, Formula, Function, Quantity, Scope, SkillFact, Surroundings, Term, Who,
};
use super::space::geometry::Band;
use super::stats::StatId;
use super::traits::{self, Holding, Traits};
use super::{DamageTypeId, Rules, SkillId};
use crate::limits;
use crate::pack::Recipient;
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, EffectKind, Has, Side, TargetMode, TargetState};
use crate::ruleset::recall::Recall;
use conditions::Conditions;
use damage::{Damage, Rolls};
use effect::{Effect, Operation};
use rolls::Roll;
use special::{Special, usual_side};
use timing::Timing;

#[derive(Clone)]
pub(crate) struct Skill {
    pub id: SkillId,
    pub aim: Aim,
    pub accuracy: i32,
    /// The whole chance to hit, where it is more than `accuracy`, `acc` and `eva`.
    pub hit: Option<Arc<Formula>>,
    pub evadable: bool,
    pub cooldown: Quantity,
    /// 0 is unlimited.
    pub max_pp: u32,
    pub cost: Box<[(String, Quantity)]>,
    pub when: Option<Box<Conditions>>,
    /// Whether that reads `can_use`, which then passes over this skill.
    pub is_last_resort: bool,
    pub can_target: Option<Arc<Formula>>,
    pub rolls: Box<[Roll]>,
    pub target_rolls: Box<[Roll]>,
    pub traits: Option<Arc<Traits>>,
    /// `None` when it reaches all its targets.
    pub picks: Option<Box<Quantity>>,
    pub repeats: Quantity,
    /// In percent of a gauge.
    pub cast_time: Option<Arc<Formula>>,
    /// Whether it has rolls, traits, picks or repeats.
    pub is_elaborate: bool,
    /// That of its first effect, where that is a plain number.
    pub power: i32,
    /// That of its first damage.
    pub kind: Option<DamageTypeId>,
    pub effects: Box<[Effect]>,
    /// Done once after the targets, mostly to the user.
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
    pub per_height: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Blast {
    pub radius: i32,
    pub group: Group,
}

/// The keys of an actor that stand in for those its skills leave out.
pub(crate) struct SkillDefaults {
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

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.own_effects)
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

    /// What its first effect is, when that is more than damage, healing or statuses.
    pub fn special(&self) -> Option<&Special> {
        self.effects.first()?.special()
    }

    /// This skill in the hands of one actor, so that a battle need only look at the skill.
    pub(super) fn wielded(self: &Arc<Self>, defaults: &SkillDefaults, rules: &Rules) -> Arc<Self> {
        if defaults.range.is_none() && defaults.rolls.is_empty() && defaults.targeting.is_none() {
            return Arc::clone(self);
        }
        let mut skill = Self::clone(self);
        skill.range = skill.range.or(defaults.range);
        for effect in skill.effects.iter_mut().chain(&mut skill.own_effects) {
            if let Operation::Damage(damage) = &mut effect.operation {
                damage.fill(&defaults.rolls, rules);
            }
        }
        if skill.targeting.is_none() && skill.aim.mode == TargetMode::Single {
            // An actor's targeting steers its AI, and leaves what a command may do as it is.
            let fitted = |own: &Targeting| Arc::new(own.fitted(&mut { skill.aim.group }));
            skill.targeting = defaults.targeting.as_ref().map(fitted);
        }
        Arc::new(skill.finish())
    }

    /// A skill's own targeting is part of its rules.
    fn aim_by(&mut self, targeting: &Targeting) {
        self.targeting = Some(Arc::new(targeting.fitted(&mut self.aim.group)));
        self.max_targets = match targeting.fixed.is_empty() {
            true => targeting.max_targets,
            false => limits::ACTORS,
        };
    }

    pub fn scales_with_range(&self) -> bool {
        self.range
            .is_some_and(|range| (range.near, range.far) != (100, 100))
    }

    /// Decides what would otherwise be asked at each use.
    fn finish(mut self) -> Self {
        self.is_single = matches!(&*self.effects, [only] if only.pacing.is_none() && only.to == Recipient::Target);
        let kind = self.damages().next().map(|(damage, _)| damage.main.kind);
        self.kind = kind;
        self.is_elaborate = self.picks.is_some()
            || self.repeats.fixed != 1
            || self.traits.is_some()
            || !self.rolls.is_empty()
            || !self.target_rolls.is_empty();
        self.is_plain = matches!(&*self.effects, [only] if only.is_plain())
            && self.own_effects.is_empty()
            && self.aim.state == TargetState::Standing
            && !(self.always_hit
                || self.is_elaborate
                || self.hit.is_some()
                || self.scales_with_range());
        self
    }

    /// What using it looks back at. Aiming it is its user's business.
    pub fn recall(&self, rules: &Rules) -> Recall {
        self.all_effects()
            .map(Effect::recall)
            .chain(self.when.iter().map(|when| when.recall()))
            .chain(self.traits.iter().map(|traits| traits.recall(rules)))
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
            TargetMode::Single | TargetMode::Everyone => Self::EVERYONE,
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
    shared.chance = written.chance.clone();
    let surroundings = Surroundings {
        skill: Some(id),
        facts: Has::SKILL | Has::HIT,
        holder: rules.skill_id(id).map(Into::into),
        ..Surroundings::default()
    };
    checker.in_place(surroundings, |checker| {
        checker.rolls_read.clear();
        let own_rolls = rolls::compile([&written.rolls, &written.target_rolls], at, rules, checker);
        let mut skill = compile_parts(id, written, &shared, at, rules, checker);
        let read = std::mem::take(&mut checker.rolls_read);
        [skill.rolls, skill.target_rolls] = rolls::to_roll(&own_rolls, &read, Some(id), rules);
        checker.surroundings.facts = Has::NOTHING;
        let traits = traits::compile(
            traits::Keys::of_skill(written),
            Holding::Gear(trigger::Bearer::Skill(id)),
            at,
            rules,
            checker,
        );
        skill.traits = (!traits.is_empty()).then(|| traits.into());
        skill.finish()
    })
}

/// The chance to hit, as a plain accuracy or else as a formula of the whole.
fn hit_chance(
    written: &pack::Skill,
    id: SkillId,
    evadable: bool,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> (i32, Option<Arc<Formula>>) {
    let accuracy = (written.accuracy.as_ref()).map_or(100.into(), |own| {
        checker.odds(&own.0, at.key("accuracy"), rules)
    });
    let whole = match (&rules.settings.hit, accuracy.as_whole()) {
        (Some(hit), _) if evadable && id.named().is_some() && written.always_hit != Some(true) => {
            checker.note_reads(hit);
            let own = |term: &Term| {
                matches!(term, Term::Skill(None, SkillFact::Accuracy)).then(|| accuracy.clone())
            };
            hit.bound(&own).of_skill(id)
        }
        (_, Some(plain)) => return (plain, None),
        (_, None) => {
            let evasion = if evadable {
                Expr::stat(Who::Target, StatId::EVA)
            } else {
                0.into()
            };
            let aimed = Expr::call(
                Function::Add,
                [accuracy.clone(), Expr::stat(Who::User, StatId::ACC)],
            );
            Expr::call(Function::Subtract, [aimed, evasion])
        }
    };
    (
        accuracy.as_whole().unwrap_or(100),
        Some(Formula::new(whole).into()),
    )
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
        first.map_or(Side::Ally, self::usual_side),
        first.and_then(|first| first.effect),
    );
    let is_for_user = first.is_none() && written.side != Some(Side::Enemy)
        || matches!(
            kind,
            Some(
                EffectKind::Summon
                    | EffectKind::Guard
                    | EffectKind::Escape
                    | EffectKind::SetVariable
                    | EffectKind::EndBattle
                    | EffectKind::Win
                    | EffectKind::ExtraAction
            )
        );
    let mode = written.target.unwrap_or(if is_for_user {
        TargetMode::User
    } else {
        TargetMode::Single
    });
    let suits_user =
        mode == TargetMode::User && matches!(kind, Some(EffectKind::Terrain | EffectKind::Push));
    let side = (written.side).unwrap_or(if mode == TargetMode::Everyone || suits_user {
        Side::Any
    } else {
        usual_side
    });
    if (mode, written.side, side) == (TargetMode::AllOthers, None, Side::Enemy) {
        checker.warn(at.key("target"), || {
            "an attack on `all_others` spares allies; add `side = \"any\"` to hit them too, or write `all_enemies`".into()
        });
    }
    let allowed = if kind == Some(EffectKind::Cover) {
        Group::OTHERS
    } else {
        Group::EVERYONE
    };
    let aim = Aim {
        group: Group::of_side(side) & Group::of_mode(mode) & allowed,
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
        hurt_only: written
            .hurt_only
            .unwrap_or(kind == Some(EffectKind::Heal) && id != SkillId::NAMELESS),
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
    // These are asked of a menu, before anything has been rolled or hit.
    let of_menu = Surroundings {
        facts: checker.surroundings.facts.without(Has::HIT),
        rolls: Vec::new(),
        ..checker.surroundings.clone()
    };
    let (cost, when, can_target) = checker.in_place(of_menu, |checker| {
        checker.asks_what_is_usable = false;
        let when = (written.when.as_ref()).map(|when| {
            Box::new(conditions::compile_untargeted(
                Some(when),
                at.key("when"),
                rules,
                checker,
            ))
        });
        checker.surroundings.is_question = true;
        let cost = cost.map(|(resource, amount)| {
            let amount = checker.quantity(
                Some(amount),
                0,
                Scope::Condition,
                ANY_AMOUNT,
                at_cost.key(resource),
                rules,
            );
            (resource.clone(), amount)
        });
        let cost = cost
            .filter(|(_, amount)| amount.fixed > 0 || !amount.is_fixed())
            .collect();
        let can_target = (written.can_target.as_ref()).map(|own| {
            Formula::compile(own, Scope::Condition, at.key("can_target"), rules, checker).into()
        });
        (cost, when, can_target)
    });
    let (is_last_resort, evadable) = (
        checker.asks_what_is_usable,
        written.evadable.unwrap_or(usual_side == Side::Enemy),
    );
    let (accuracy, hit) = hit_chance(written, id, evadable, at, rules, checker);
    checker.needs(
        at.key("picks"),
        written.picks.is_some(),
        !matches!(mode, TargetMode::Single | TargetMode::User),
        "a `target` that names several",
    );
    let cast_time = written.cast_time.as_ref().map(|own| {
        checker.rate(
            &own.0,
            Scope::Amount,
            0..=limits::MULTIPLIER,
            at.key("cast_time"),
            rules,
        )
    });
    let mut skill = Skill {
        id,
        aim,
        picks: written.picks.as_ref().map(|count| {
            let range = 1..=limits::HITS;
            Box::new(
                checker
                    .whole(&count.0, Scope::Amount, range, at.key("picks"), rules)
                    .into(),
            )
        }),
        repeats: checker.quantity(
            written.repeats.as_ref(),
            1,
            Scope::Amount,
            1..=limits::HITS,
            at.key("repeats"),
            rules,
        ),
        cast_time: cast_time.map(|own| Formula::new(own).into()),
        cost,
        when,
        is_last_resort,
        can_target,
        rolls: Box::default(),
        target_rolls: Box::default(),
        traits: None,
        is_elaborate: false,
        kind: None,
        power: (first.and_then(|first| first.power.as_ref()?.as_whole()))
            .map_or(0, |power| power as i32),
        accuracy,
        hit,
        evadable,
        cooldown: checker.quantity(
            written.cooldown.as_ref(),
            0,
            Scope::Amount,
            ANY_TURNS,
            at.key("cooldown"),
            rules,
        ),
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
        per_height: checker.distance(at.key("per_height"), written.per_height.unwrap_or_default()),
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
