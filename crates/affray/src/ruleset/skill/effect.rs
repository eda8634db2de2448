//! Effects, checked.

use std::sync::Arc;

use super::Group;
use super::application::{self, Application};
use super::conditions::{self, Conditions};
use super::damage::{self, Damage, Part, Rolls};
use super::damage_type::{MAGICAL, PHYSICAL};
use super::hit_formulas::WrittenDamage;
use super::special::{self, Special, usual_side};
use crate::limits;
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, EffectKind, Has, Recipient, Side};
use crate::ruleset::Rules;
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::formula::{Expr, Formula, Function, Quantity, Scope, Term, Who};
use crate::ruleset::recall::Recall;
use crate::ruleset::stats::StatId;

#[derive(Clone)]
pub(crate) struct Effect {
    pub operation: Operation,
    pub applies: Box<[Application]>,
    /// `None` for an effect that simply happens once.
    pub pacing: Option<Box<Pacing>>,
    pub to: Recipient,
    /// What picks one of several recipients, by being highest.
    pub score: Option<Arc<Formula>>,
}

/// Whether an effect happens, and how often.
#[derive(Clone)]
pub(crate) struct Pacing {
    pub when: Conditions,
    pub chance: Quantity,
    pub fewest_hits: Quantity,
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

impl Recipient {
    /// Those whom it names, when they are several.
    pub(crate) fn group(self) -> Option<Group> {
        match self {
            Self::Allies => Some(Group::ALLIES),
            Self::Enemies => Some(Group::ENEMIES),
            Self::AllOthers => Some(Group::OTHERS),
            Self::Everyone => Some(Group::EVERYONE),
            Self::Target
            | Self::User
            | Self::Other
            | Self::Subject
            | Self::Source
            | Self::Bearer => None,
        }
    }
}

impl Checker<'_> {
    /// Refuses one that this place does not have.
    pub fn recipient(&mut self, to: Recipient, at: At) {
        let (occasion, is_on_status) = (self.surroundings.occasion, self.surroundings.is_on_status);
        let has_other = occasion.is_some_and(|on| on.point().has(Has::OTHER | Has::CULPRIT));
        match occasion.filter(|_| to == Recipient::Other && !has_other) {
            Some(on) => self.error(at, || format!("`{}` has no other party", on.name())),
            None => self.needs(at, to == Recipient::Other, has_other, "a trigger"),
        }
        self.needs(
            at,
            to == Recipient::Subject,
            occasion.is_some(),
            "a trigger",
        );
        self.needs(
            at,
            matches!(to, Recipient::Source | Recipient::Bearer),
            is_on_status,
            "a status's trigger",
        );
    }

    /// A `highest` or a `lowest`, as a formula whose highest wins.
    pub fn score(
        &mut self,
        [highest, lowest]: [&Option<pack::Formula>; 2],
        at: At,
        rules: &Rules,
    ) -> Option<Arc<Formula>> {
        if highest.is_some() && lowest.is_some() {
            self.error(at.key("lowest"), || {
                "give `highest` or `lowest`, not both".into()
            });
        }
        let mut compile =
            |key, written| Expr::compile(written, Scope::Amount, at.key(key), rules, self);
        let expr = match (highest, lowest) {
            (Some(highest), _) => compile("highest", highest),
            (None, lowest) => Expr::call(Function::Negate, [compile("lowest", lowest.as_ref()?)]),
        };
        Some(Formula::new(expr).into())
    }
}

impl Effect {
    pub fn special(&self) -> Option<&Special> {
        match &self.operation {
            Operation::Special(special) => Some(special),
            _ => None,
        }
    }

    pub fn mean_hits(&self) -> f64 {
        let mean = |pacing: &Pacing| {
            f64::from(pacing.fewest_hits.fixed.max(1)) + f64::from(pacing.hits_spread) / 2.0
        };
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
        is_plain
            && self.to == Recipient::Target
            && self.pacing.is_none()
            && self.applies.iter().all(|own| own.is_plain)
    }
}

/// A skill's effects: those on each target, and those that come once afterwards, mostly on the user.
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
        special::warn_unread(shared, at, checker);
        let list = if is_after_targets(shared) {
            &mut effects.on_user
        } else {
            &mut effects.on_targets
        };
        list.extend(compile(shared, at, rules, checker));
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
        special::warn_unread(own, at, checker);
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
            chance: own.chance.clone(),
            to: own.to,
            per_hit: own.per_hit,
            highest: own.highest.clone(),
            lowest: own.lowest.clone(),
            ..own.laid_over(usual)
        };
        let helps = matches!(
            written.effect,
            Some(EffectKind::Resource | EffectKind::Shield | EffectKind::Guard)
        ) && usual_side(&written) == Side::Ally;
        if helps && is_aimed_at_enemies && own.to.is_none() {
            checker.warn(at.key("effect"), || "this goes to the enemy that is hit; say who is meant with `to = \"self\"` or `to = \"target\"`".into());
        }
        checker.needs(
            at.key("per_hit"),
            own.per_hit.is_some(),
            own.to == Some(Recipient::User),
            "`to = \"self\"`",
        );
        let list = if is_after_targets(own) && own.per_hit != Some(true) {
            &mut effects.on_user
        } else {
            &mut effects.on_targets
        };
        list.extend(compile(&written, at, rules, checker));
    }
    if !applies.is_empty() {
        let applies = application::compile_all(&applies, at.key("applies"), rules, checker);
        effects.on_targets.push(Effect {
            operation: Operation::Nothing,
            applies,
            pacing: None,
            to: Recipient::Target,
            score: None,
        });
    }
    effects
}

fn is_after_targets(effect: &pack::Effect) -> bool {
    effect.to.is_some_and(|to| to != Recipient::Target)
        || matches!(effect.effect, Some(EffectKind::Change | EffectKind::Cancel))
}

/// The effect that says whom a skill or a trigger aims at: the first that is for its targets, with its defaults.
pub(crate) fn leading(shared: &pack::Effect, listed: &[pack::Effect]) -> Option<pack::Effect> {
    if listed.is_empty() {
        return Some(shared.clone()).filter(|own| !is_after_targets(own));
    }
    let first = listed.iter().find(|own| !is_after_targets(own))?;
    Some(first.laid_over(shared.clone()))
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
    let power = (written.power.as_ref()).map_or(0.into(), |own| {
        checker.whole(&own.0, Scope::Amount, ANY_STAT, at.key("power"), rules)
    });
    let variance = checker
        .percent(at.key("variance"), written.variance)
        .unwrap_or(0) as u32;
    let crit_chance = (written.crit_chance.as_ref()).map_or(0.into(), |own| {
        checker.odds(&own.0, at.key("crit_chance"), rules)
    });
    let crit_multiplier = (written.crit_multiplier).map_or(200, |percent| {
        checker.multiplier(at.key("crit_multiplier"), percent)
    });
    let applies = application::compile_all(&written.applies, at.key("applies"), rules, checker);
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
                    power: power.as_whole().unwrap_or(0),
                    crit_chance: crit_chance.as_whole().unwrap_or(0),
                    crit_multiplier,
                    ..part
                },
                variance,
                rules,
            );
            if written.amount.is_some() && (written.damage.is_some() || !written.parts.is_empty()) {
                checker.error(at.key("amount"), || {
                    "give `amount`, or `damage` or `parts`; an amount can throw dice itself".into()
                });
            }
            let amount = (written.amount.as_ref()).map(|own| {
                checker.amount_unbound(
                    own,
                    Scope::Amount,
                    Some(Term::MAX_HP),
                    at.key("amount"),
                    rules,
                )
            });
            damage.written = WrittenDamage::new(amount, power, crit_chance, rules, checker);
            damage.fill(&rolls, rules);
            damage.drain = written.drain.map_or(0, |percent| {
                checker.within(at.key("drain"), percent.0, 0..=limits::MULTIPLIER)
            });
            Operation::Damage(damage)
        }
        EffectKind::Heal => {
            let of_power = || {
                let matk = Expr::call(
                    Function::Max,
                    [Expr::stat(Who::User, StatId::MATK), 0.into()],
                );
                let sum = Expr::call(Function::Add, [matk, power.clone()]);
                Formula::new(Expr::call(Function::Max, [sum, 1.into()]))
            };
            let formula = amount(written, Some(Term::MAX_HP), at, rules, checker);
            let formula = formula
                .or(power.as_whole().is_none().then(of_power))
                .map(Box::new);
            Operation::Heal(Heal {
                power: power.as_whole().unwrap_or(0),
                variance,
                formula,
            })
        }
        EffectKind::Buff | EffectKind::Debuff => Operation::Nothing,
        kind => Operation::Special(Box::new(special::compile(
            kind, written, power, at, rules, checker,
        )?)),
    };
    let (to, score) = (
        written.to.unwrap_or_default(),
        checker.score([&written.highest, &written.lowest], at, rules),
    );
    checker.recipient(to, at.key("to"));
    checker.needs(
        at.key("to"),
        score.is_some(),
        to.group().is_some(),
        "a `to` that names several, since it has `highest` or `lowest`",
    );
    if kind == Some(EffectKind::Enter) && to.group().is_none() {
        checker.error(at.key("effect"), || {
            "say who enters, as in `effects = [{ effect = \"enter\", to = \"allies\" }]`".into()
        });
    }
    Some(Effect {
        operation,
        applies,
        pacing,
        to,
        score,
    })
}

pub(crate) fn amount(
    written: &pack::Effect,
    whole: Option<Term>,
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
    let (at_hits, range) = (at.key("hits"), 1..=limits::HITS);
    let (fewest_hits, hits_spread) = match &written.hits {
        None => (1.into(), 0),
        Some(pack::Roll {
            formula: Some(formula),
            min: None,
            max: None,
        }) => (
            checker
                .whole(formula, Scope::Amount, range, at_hits, rules)
                .into(),
            0,
        ),
        Some(hits) => {
            let (fewest, spread) = damage::roll(hits, range, at_hits, checker);
            (fewest.into(), spread)
        }
    };
    Some(Box::new(Pacing {
        when: conditions::compile(written.when.as_ref(), at.key("when"), rules, checker),
        chance: checker.chance(written.chance.as_ref(), at.key("chance"), rules),
        fewest_hits,
        hits_spread,
    }))
}
