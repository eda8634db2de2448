//! Effects, checked.

use super::conditions::{self, Conditions};
use super::damage::{self, Damage, Part, Rolls};
use super::damage_type::{MAGICAL, PHYSICAL};
use super::special::{self, Special};
use super::status;
use crate::limits;
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, EffectKind, Recipient, Side};
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::formula::{Fact, Formula, Scope};
use crate::ruleset::recall::Recall;
use crate::ruleset::stats::StatId;
use crate::ruleset::{Rules, StatusId};

#[derive(Clone)]
pub(crate) struct Effect {
    pub operation: Operation,
    pub applies: Box<[Application]>,
    /// `None` for an effect that simply happens once.
    pub pacing: Option<Box<Pacing>>,
}

/// Whether an effect happens, and how often.
#[derive(Clone)]
pub(crate) struct Pacing {
    pub when: Conditions,
    pub chance: i32,
    pub fewest_hits: u32,
    /// How many more there can be.
    pub hits_spread: u32,
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Operation {
    Damage(Damage),
    Heal(Heal),
    /// The effect is its statuses alone.
    Nothing,
    Special(Box<Special>),
}

#[derive(Clone)]
pub(crate) struct Heal {
    pub power: i32,
    pub variance: u32,
    /// In place of `matk` and the power.
    pub formula: Option<Box<Formula>>,
}

#[derive(Clone)]
pub(crate) struct Application {
    pub status: StatusId,
    pub chance: i32,
    pub to: Recipient,
    /// Replaces the status's own.
    pub duration: Option<u32>,
    pub stacks: u16,
    pub strength: Option<Box<Formula>>,
}

impl Effect {
    pub fn special(&self) -> Option<&Special> {
        match &self.operation {
            Operation::Special(special) => Some(special),
            _ => None,
        }
    }

    pub fn mean_hits(&self) -> f64 {
        let mean =
            |pacing: &Pacing| f64::from(pacing.fewest_hits) + f64::from(pacing.hits_spread) / 2.0;
        self.pacing.as_deref().map_or(1.0, mean)
    }

    pub fn recall(&self) -> Recall {
        let of_condition = self.pacing.as_ref().map(|pacing| pacing.when.recall());
        of_condition.unwrap_or_default()
            | Recall::all_if(matches!(self.special(), Some(Special::Custom { .. })))
    }

    pub fn summons(&self) -> bool {
        matches!(self.special(), Some(Special::Summon(_)))
    }

    /// Whether it is one flat hit with nothing to follow, one heal or only statuses, and has no formula.
    pub fn is_plain(&self) -> bool {
        let is_plain = match &self.operation {
            Operation::Damage(damage) => {
                damage.is_flat() && damage.drain == 0 && damage.recoil.is_none()
            }
            Operation::Heal(heal) => heal.formula.is_none(),
            Operation::Nothing => true,
            Operation::Special(_) => false,
        };
        is_plain && self.pacing.is_none() && self.applies.iter().all(|own| own.strength.is_none())
    }
}

/// A skill's effects: those on each target, and those that come once on the user afterwards.
#[derive(Default)]
pub(crate) struct Effects {
    pub on_targets: Vec<Effect>,
    pub on_user: Vec<Effect>,
}

/// Compiles the short form in `shared`, or the long form in `listed` with `shared` as its defaults.
pub(crate) fn compile_all(
    shared: &pack::Effect,
    listed: &[pack::Effect],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Effects {
    let mut effects = Effects::default();
    if listed.is_empty() {
        warn_unread(shared, at, checker);
        effects
            .on_targets
            .extend(compile(shared, at, rules, checker));
        return effects;
    }
    if shared.effect.is_some() {
        checker.error(at.key("effect"), || {
            "give `effect` or `effects`, not both".into()
        });
    }
    checker.needs(
        at.key("chance"),
        shared.chance.is_some(),
        false,
        "`effect`; give it to each of `effects`",
    );
    let mut defaults = pack::Effect {
        chance: None,
        ..shared.clone()
    };
    let applies = std::mem::take(&mut defaults.applies);
    // The defaults are checked once where they stand, and not again under each effect.
    let errors = checker.errors();
    compile(
        &defaults.clone().effect(EffectKind::Physical),
        at,
        rules,
        checker,
    );
    if checker.errors() > errors {
        defaults = pack::Effect::new();
    }
    for (key, is_given, reader) in [
        ("handler", shared.handler.is_some(), EffectKind::Custom),
        ("resource", shared.resource.is_some(), EffectKind::Resource),
        ("statuses", !shared.statuses.is_empty(), EffectKind::Cleanse),
        ("summon", shared.summon.is_some(), EffectKind::Summon),
        ("turns", shared.turns.is_some(), EffectKind::Taunt),
        ("bonus", shared.bonus.is_some(), EffectKind::Capture),
    ] {
        if is_given && listed.iter().all(|own| own.effect != Some(reader)) {
            checker.warn(at.key(key), || "none of `effects` reads this key".into());
        }
    }
    let is_aimed_at_enemies = leading(shared, listed)
        .is_some_and(|first| first.effect.is_some() && usual_side(&first) == Side::Enemy);
    let at_list = at.key("effects");
    for (index, own) in checker.list(at_list, listed.iter().enumerate()) {
        let at = at_list.index(index);
        warn_unread(own, at, checker);
        // An effect's own way to say how much takes the place of the defaults' way.
        let mut usual = defaults.clone();
        let has_rolls = own.damage.is_some() || !own.parts.is_empty();
        if has_rolls || own.power.is_some() {
            usual.amount = None;
        }
        if has_rolls || own.amount.is_some() {
            (usual.damage, usual.parts) = (None, Vec::new());
        }
        let written = pack::Effect {
            when: own.when.clone(),
            chance: own.chance,
            ..own.laid_over(usual)
        };
        let helps = matches!(
            written.effect,
            Some(EffectKind::Resource | EffectKind::Shield | EffectKind::Guard)
        ) && usual_side(&written) == Side::Ally;
        if helps && is_aimed_at_enemies && own.to.is_none() {
            checker.warn(at.key("effect"), || "this goes to the enemy that is hit; say who is meant with `to = \"self\"` or `to = \"target\"`".into());
        }
        let list = if own.to == Some(Recipient::User) {
            &mut effects.on_user
        } else {
            &mut effects.on_targets
        };
        list.extend(compile(&written, at, rules, checker));
    }
    if !applies.is_empty() {
        let applies = applications(&applies, at.key("applies"), rules, checker);
        effects.on_targets.push(Effect {
            operation: Operation::Nothing,
            applies,
            pacing: None,
        });
    }
    effects
}

/// The effect that says whom a skill or a trigger aims at: the first that is not for the user, with its defaults.
pub(crate) fn leading(shared: &pack::Effect, listed: &[pack::Effect]) -> Option<pack::Effect> {
    if listed.is_empty() {
        return Some(shared.clone());
    }
    let first = listed.iter().find(|own| own.to != Some(Recipient::User))?;
    Some(first.laid_over(shared.clone()))
}

/// Whom an effect is meant for.
pub(crate) fn usual_side(effect: &pack::Effect) -> Side {
    use EffectKind::*;
    match effect.effect {
        Some(Resource)
            if effect
                .amount
                .as_ref()
                .is_some_and(|amount| amount.0.trim_start().starts_with('-')) =>
        {
            Side::Enemy
        }
        Some(Resource) if effect.power.is_some_and(|power| power < 0) => Side::Enemy,
        Some(
            Heal | Buff | Revive | Shield | Cleanse | Resource | RestorePp | Summon | Guard | Cover
            | Escape | Haste,
        ) => Side::Ally,
        Some(
            Physical | Magical | Debuff | Custom | Taunt | Delay | SetClock | Convert | Capture,
        )
        | None => Side::Enemy,
    }
}

/// Keys that do nothing for their effect are harmless, and nearly always a slip.
fn warn_unread(written: &pack::Effect, at: At, checker: &mut Checker) {
    use EffectKind::*;
    let Some(kind) = written.effect else { return };
    let is_damage = matches!(kind, Physical | Magical);
    if written.crit_chance.is_some_and(|chance| chance.0 > 0) && !is_damage {
        checker.warn(at.key("crit_chance"), || {
            "only damage can be critical".into()
        });
    }
    let takes_amount = is_damage
        || matches!(
            kind,
            Heal | Revive | Shield | Resource | RestorePp | Guard | Delay | Haste | SetClock
        );
    let keys = [
        (
            "power",
            written.power.is_some(),
            kind == Custom || takes_amount && kind != Guard,
        ),
        (
            "variance",
            written.variance.is_some_and(|percent| percent.0 != 0),
            is_damage || kind == Heal,
        ),
        ("damage_type", written.damage_type.is_some(), is_damage),
        (
            "crit_multiplier",
            written
                .crit_multiplier
                .is_some_and(|percent| percent.0 != 200),
            is_damage,
        ),
        ("damage", written.damage.is_some(), is_damage),
        ("parts", !written.parts.is_empty(), is_damage),
        ("recoil", written.recoil.is_some(), is_damage),
        ("drain", written.drain.is_some(), is_damage),
        ("amount", written.amount.is_some(), takes_amount),
        ("handler", written.handler.is_some(), kind == Custom),
        ("resource", written.resource.is_some(), kind == Resource),
        ("statuses", !written.statuses.is_empty(), kind == Cleanse),
        ("summon", written.summon.is_some(), kind == Summon),
        ("count", written.count.is_some(), kind == Summon),
        ("level", written.level.is_some(), kind == Summon),
        ("turns", written.turns.is_some(), kind == Taunt),
        ("bonus", written.bonus.is_some(), kind == Capture),
    ];
    for (key, ..) in keys
        .into_iter()
        .filter(|&(_, is_given, is_read)| is_given && !is_read)
    {
        checker.warn(at.key(key), || {
            "this kind of effect does not read this key".into()
        });
    }
    if written.amount.is_some() && written.power.is_some() {
        checker.warn(at.key("power"), || {
            "`amount` takes the place of `power`".into()
        });
    }
}

fn compile(written: &pack::Effect, at: At, rules: &Rules, checker: &mut Checker) -> Option<Effect> {
    let kind = checker.required(at.key("effect"), written.effect);
    let built_in = if kind == Some(EffectKind::Magical) {
        MAGICAL
    } else {
        PHYSICAL
    };
    let type_id = written.damage_type.as_deref().unwrap_or(built_in);
    let damage_type = checker.find(
        at.key("damage_type"),
        "damage type",
        type_id,
        &rules.damage_types,
    );
    let power = checker.number(at.key("power"), written.power, ANY_STAT);
    let variance = checker
        .percent(at.key("variance"), written.variance)
        .unwrap_or(0) as u32;
    let crit_chance = checker
        .percent(at.key("crit_chance"), written.crit_chance)
        .unwrap_or(0);
    let crit_multiplier = (written.crit_multiplier).map_or(200, |percent| {
        checker.multiplier(at.key("crit_multiplier"), percent)
    });
    let applies = applications(&written.applies, at.key("applies"), rules, checker);
    let rolls = Rolls::compile(
        written.damage.as_ref(),
        &written.parts,
        written.recoil.as_ref(),
        at,
        rules,
        checker,
    );
    let pacing = pacing(written, at, rules, checker);
    let operation = match kind? {
        EffectKind::Physical | EffectKind::Magical => {
            let part = Part::of_type(damage_type.unwrap_or_default(), rules);
            let mut damage = Damage::new(
                Part {
                    power,
                    crit_chance,
                    crit_multiplier,
                    ..part
                },
                variance,
                rules,
            );
            damage.fill(&rolls, rules);
            if written.amount.is_some() && (written.damage.is_some() || !written.parts.is_empty()) {
                checker.error(at.key("amount"), || {
                    "give `amount`, or `damage` or `parts`; an amount can throw dice itself".into()
                });
            }
            damage.formula = amount(
                written,
                Some(Fact::Stat(StatId::MAX_HP)),
                at,
                rules,
                checker,
            )
            .map(Box::new);
            damage.drain = written.drain.map_or(0, |percent| {
                checker.within(at.key("drain"), percent.0, 0..=limits::MULTIPLIER)
            });
            Operation::Damage(damage)
        }
        EffectKind::Heal => {
            let formula = amount(
                written,
                Some(Fact::Stat(StatId::MAX_HP)),
                at,
                rules,
                checker,
            )
            .map(Box::new);
            Operation::Heal(Heal {
                power,
                variance,
                formula,
            })
        }
        EffectKind::Buff | EffectKind::Debuff => Operation::Nothing,
        kind => Operation::Special(Box::new(special::compile(
            kind, written, power, at, rules, checker,
        )?)),
    };
    Some(Effect {
        operation,
        applies,
        pacing,
    })
}

pub(crate) fn amount(
    written: &pack::Effect,
    whole: Option<Fact>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Formula> {
    (written.amount.as_ref())
        .map(|amount| checker.amount(amount, Scope::Amount, whole, at.key("amount"), rules))
}

fn pacing(
    written: &pack::Effect,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Box<Pacing>> {
    if written.when.is_none() && written.chance.is_none() && written.hits.is_none() {
        return None;
    }
    let hits = written
        .hits
        .as_ref()
        .map(|hits| damage::roll(hits, 1..=limits::HITS, at.key("hits"), checker));
    let (fewest_hits, hits_spread) = hits.unwrap_or((1, 0));
    Some(Box::new(Pacing {
        when: conditions::compile(written.when.as_ref(), at.key("when"), rules, checker),
        chance: checker
            .percent(at.key("chance"), written.chance)
            .unwrap_or(100),
        fewest_hits: fewest_hits as u32,
        hits_spread,
    }))
}

fn applications(
    written: &[pack::Application],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[Application]> {
    let listed = checker.list(at, written.iter().enumerate());
    let compile = |(index, written): (usize, &pack::Application)| {
        let at = at.index(index);
        let chance = checker
            .percent(at.key("chance"), written.chance)
            .unwrap_or(100);
        let duration =
            (written.duration).map(|duration| status::turns(duration, at.key("duration"), checker));
        let stacks = checker.within(
            at.key("stacks"),
            written.stacks.unwrap_or(1),
            1..=limits::STACKS as i32,
        ) as u16;
        let strength = (written.strength.as_ref()).map(|strength| {
            Box::new(checker.amount(strength, Scope::Amount, None, at.key("strength"), rules))
        });
        let id = checker.required(at.key("status"), written.status.as_ref())?;
        let status = checker.find(at.key("status"), "status", id, &rules.statuses)?;
        let can_stack = rules.statuses[status].stacking == pack::Stacking::Stack;
        checker.needs(
            at.key("stacks"),
            stacks > 1,
            can_stack,
            "a status that has `stacking = \"stack\"`",
        );
        Some(Application {
            status,
            chance,
            to: written.to.unwrap_or_default(),
            duration,
            stacks,
            strength,
        })
    };
    listed.filter_map(compile).collect()
}
