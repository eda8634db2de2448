//! Effects, checked.

use super::check::{ANY_STAT, Checker};
use super::damage::{Damage, Part, Rolls};
use super::damage_type::{MAGICAL, PHYSICAL};
use super::features::Features;
use super::{Rules, StatusId, status};
use crate::extension::EffectFn;
use crate::pack::path::At;
use crate::pack::table::Shares;
use crate::pack::{self, EffectKind, Recipient, Side};

#[derive(Clone)]
pub(crate) struct Effect {
    pub operation: Operation,
    pub applies: Box<[Application]>,
}

#[derive(Clone)]
pub(crate) enum Operation {
    Damage(Damage),
    Heal(Heal),
    Custom(Custom),
    /// The effect is its statuses alone.
    Nothing,
}

#[derive(Clone)]
pub(crate) struct Custom {
    pub handler: EffectFn,
    pub power: i32,
}

#[derive(Clone)]
pub(crate) struct Heal {
    pub power: i32,
    pub variance: u32,
}

#[derive(Clone)]
pub(crate) struct Application {
    pub status: StatusId,
    pub chance: i32,
    pub to: Recipient,
    /// Replaces the status's own.
    pub duration: Option<u32>,
}

impl Effect {
    pub fn features(&self, rules: &Rules) -> Features {
        let statuses = self
            .applies
            .iter()
            .map(|application| rules.statuses[application.status].features);
        statuses.collect::<Features>()
            | match &self.operation {
                Operation::Damage(damage) => damage.features(),
                Operation::Custom(_) => Features::EXTENDED,
                Operation::Heal(_) | Operation::Nothing => Features::NONE,
            }
    }
}

/// Compiles the short form in `shared`, or the long form in `listed` with `shared` as its defaults.
/// Also gives the side that the first effect is meant for.
pub(super) fn compile_all(
    shared: &pack::Effect,
    listed: &[pack::Effect],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> (Box<[Effect]>, Side) {
    if listed.is_empty() {
        let effect = compile(shared, at, rules, checker);
        return (effect.into_iter().collect(), usual_side(shared));
    }
    if shared.effect.is_some() {
        checker.error(at.key("effect"), || {
            "give `effect` or `effects`, not both".into()
        });
    }
    let mut defaults = shared.clone();
    let applies = std::mem::take(&mut defaults.applies);
    // The defaults are checked once where they stand, and not again under each effect.
    let errors = checker.errors();
    let warns = std::mem::replace(&mut checker.warns, false);
    compile(
        &defaults.clone().effect(EffectKind::Physical),
        at,
        rules,
        checker,
    );
    checker.warns = warns;
    if checker.errors() > errors {
        defaults = pack::Effect::new();
    }
    let at_list = at.key("effects");
    let mut effects = Vec::new();
    for (index, own) in checker.list(at_list, listed.iter().enumerate()) {
        checker.warns = warns && defaults.shares_nothing();
        let written = own.laid_over(defaults.clone());
        effects.extend(compile(&written, at_list.index(index), rules, checker));
    }
    checker.warns = warns;
    if !applies.is_empty() {
        effects.push(Effect {
            operation: Operation::Nothing,
            applies: applications(&applies, at.key("applies"), rules, checker),
        });
    }
    (effects.into(), usual_side(&listed[0]))
}

fn usual_side(effect: &pack::Effect) -> Side {
    match effect.effect {
        Some(EffectKind::Heal | EffectKind::Buff) => Side::Ally,
        Some(
            EffectKind::Physical | EffectKind::Magical | EffectKind::Debuff | EffectKind::Custom,
        )
        | None => Side::Enemy,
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
    let operation = match kind? {
        EffectKind::Custom => {
            let name = checker.required(at.key("handler"), written.handler.as_ref())?;
            let handler =
                checker.registered(at.key("handler"), "effect", name, &rules.extensions.effects)?;
            Operation::Custom(Custom { handler, power })
        }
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
            );
            damage.fill(&rolls, rules);
            Operation::Damage(damage)
        }
        EffectKind::Heal => Operation::Heal(Heal { power, variance }),
        EffectKind::Buff | EffectKind::Debuff => Operation::Nothing,
    };
    if crit_chance > 0 && !matches!(operation, Operation::Damage(_)) {
        checker.warn(at.key("crit_chance"), || {
            "only damage can be critical".into()
        });
    }
    if !rolls.is_empty() && !matches!(operation, Operation::Damage(_)) {
        checker.warn(at.key("effect"), || {
            "only damage reads `damage`, `parts` and `recoil`".into()
        });
    }
    Some(Effect { operation, applies })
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
        let id = checker.required(at.key("status"), written.status.as_ref())?;
        Some(Application {
            status: checker.find(at.key("status"), "status", id, &rules.statuses)?,
            chance,
            to: written.to.unwrap_or_default(),
            duration,
        })
    };
    listed.filter_map(compile).collect()
}
