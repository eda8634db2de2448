//! The kinds of effect: whom each is meant for and which keys it reads, and those beyond damage and healing, checked.

use std::sync::Arc;

use super::effect::amount;
use super::set::Call;
use super::status::StatusSet;
use crate::extension::EffectFn;
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{self, At, EffectKind, Has, Percent, Side};
use crate::ruleset::check::{Checker, SOME_TURNS};
use crate::ruleset::formula::{self, Expr, Fact, Formula, Quantity, Ratio, Scope, Term, Who};
use crate::ruleset::space::tiles;
use crate::ruleset::{ItemIndex, ResourceId, Rules, SpeciesId};

#[derive(Clone)]
pub(crate) enum Special {
    Custom {
        handler: EffectFn,
        power: i32,
    },
    Revive(Formula),
    Shield(Formula),
    Cleanse(Cleanse),
    Resource {
        resource: ResourceId,
        amount: Formula,
        steals: bool,
    },
    Hp {
        amount: Formula,
        steals: bool,
    },
    RestorePp(Option<Call>, Formula),
    /// With the percent of its HP that it then has.
    Transform(Form, Option<i32>),
    Summon(Summon),
    /// The percent of damage that it blocks.
    Guard(Quantity),
    Cover,
    Taunt {
        turns: Quantity,
    },
    Escape,
    /// By how much initiative, and whether it is taken away.
    Hasten(Formula, bool),
    SetClock(Option<Formula>),
    ExtraTurn,
    SpendTurn,
    Swap,
    Push(Formula),
    Exchange,
    /// With its radius.
    Terrain(char, Option<Formula>),
    Convert,
    Capture {
        bonus: Quantity,
    },
    Down,
    /// With what picks its target.
    UseSkill(Call, Option<Arc<Formula>>),
    /// The same, and whether even one who cannot act does.
    Force(Call, Option<Arc<Formula>>, bool),
    ExtraAction,
    Enter,
    SetVariable(Arc<str>, Formula),
    EndBattle {
        is_won: bool,
    },
    /// Of every skill, when there is no set. Without an amount, they are ready again.
    Cooldown(Option<Call>, Option<Formula>),
    Item {
        item: Option<ItemIndex>,
        amount: Formula,
        steals: bool,
    },
    Edit(Edit),
    /// Of this much of the damage, or else of the whole point.
    Redirect(Option<Formula>),
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Of(SpeciesId),
    OfTarget,
    Original,
}

/// What a trigger does to the point that it comes before.
#[derive(Clone)]
pub(crate) enum Edit {
    Change(Formula),
    Cancel,
}

#[derive(Clone)]
pub(crate) struct Cleanse {
    /// Every status of the target's own, when it is empty.
    pub statuses: StatusSet,
    pub most: Option<Quantity>,
    pub stacks: Option<Quantity>,
    pub steals: bool,
}

#[derive(Clone)]
pub(crate) struct Summon {
    pub species: SpeciesId,
    pub count: Quantity,
    pub level: Option<Quantity>,
}

/// Whom a kind of effect is meant for, and the keys that it reads besides those that all do.
fn describe(kind: EffectKind) -> (Side, &'static str) {
    use EffectKind::*;
    match kind {
        Physical | Magical => (
            Side::Enemy,
            "power amount variance damage_type crit_multiplier damage parts recoil drain",
        ),
        Heal => (Side::Ally, "power amount variance"),
        Buff | Cover | Escape | Cancel | ExtraTurn | Swap | Exchange | ExtraAction | Enter
        | EndBattle | Win => (Side::Ally, ""),
        Debuff | Convert | Down | SpendTurn => (Side::Enemy, ""),
        Custom => (Side::Enemy, "power handler"),
        Revive | Shield | Haste | Change | Redirect => (Side::Ally, "power amount"),
        Delay | SetClock | Push => (Side::Enemy, "power amount"),
        Terrain => (Side::Enemy, "power amount tile"),
        Cleanse => (Side::Ally, "statuses count stacks steals"),
        Resource => (Side::Ally, "power amount resource steals"),
        Item => (Side::Ally, "power amount item steals"),
        Summon => (Side::Ally, "summon count level"),
        Guard => (Side::Ally, "amount"),
        Taunt => (Side::Enemy, "turns"),
        Capture => (Side::Enemy, "bonus"),
        UseSkill => (Side::Enemy, "skill aim"),
        SetVariable => (Side::Ally, "power amount variable"),
        Force => (Side::Ally, "skill aim insists"),
        Cooldown | RestorePp => (Side::Ally, "power amount skill"),
        Transform => (Side::Ally, "into amount"),
    }
}

/// Whom an effect is meant for. One that takes something away is meant for enemies.
pub(crate) fn usual_side(effect: &pack::Effect) -> Side {
    let amounts = [
        effect.amount.as_ref().map(pack::Formula::as_str),
        effect.power.as_ref().map(pack::Number::as_str),
    ];
    let is_loss = amounts
        .into_iter()
        .flatten()
        .any(|text| text.trim_start().starts_with('-'));
    match effect.effect {
        Some(EffectKind::Resource | EffectKind::Item | EffectKind::RestorePp) if is_loss => {
            Side::Enemy
        }
        Some(_) if effect.steals == Some(true) => Side::Enemy,
        Some(EffectKind::Cooldown) if !is_loss && amounts != [None; 2] => Side::Enemy,
        Some(EffectKind::Transform) if effect.into.as_deref() == Some("target") => Side::Enemy,
        kind => kind.map_or(Side::Enemy, |kind| describe(kind).0),
    }
}

/// Keys that do nothing for their effect are harmless, and nearly always a slip.
pub(super) fn warn_unread(written: &pack::Effect, at: At, checker: &mut Checker) {
    let Some(kind) = written.effect else { return };
    let is_read = |key| describe(kind).1.split(' ').any(|read| read == key);
    if written
        .crit_chance
        .as_ref()
        .is_some_and(|chance| chance.as_whole() != Some(0))
        && !is_read("damage")
    {
        checker.warn(at.key("crit_chance"), || {
            "only damage can be critical".into()
        });
    }
    let keys = [
        ("power", written.power.is_some()),
        (
            "variance",
            written.variance.is_some_and(|percent| percent.0 != 0),
        ),
        ("damage_type", written.damage_type.is_some()),
        (
            "crit_multiplier",
            written
                .crit_multiplier
                .is_some_and(|percent| percent.0 != 200),
        ),
        ("damage", written.damage.is_some()),
        ("parts", !written.parts.is_empty()),
        ("recoil", written.recoil.is_some()),
        ("drain", written.drain.is_some()),
        ("amount", written.amount.is_some()),
        ("handler", written.handler.is_some()),
        ("resource", written.resource.is_some()),
        ("statuses", !written.statuses.is_empty()),
        ("summon", written.summon.is_some()),
        ("count", written.count.is_some()),
        ("level", written.level.is_some()),
        ("turns", written.turns.is_some()),
        ("bonus", written.bonus.is_some()),
        ("stacks", written.stacks.is_some()),
        ("steals", written.steals.is_some()),
        ("into", written.into.is_some()),
        ("tile", written.tile.is_some()),
        ("item", written.item.is_some()),
        ("skill", written.skill.is_some()),
        ("aim", written.aim.is_some()),
        ("insists", written.insists.is_some()),
        ("variable", written.variable.is_some()),
    ];
    for (key, _) in keys
        .into_iter()
        .filter(|&(key, is_given)| is_given && !is_read(key))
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

/// The share in `+25%` or `-25%`.
fn signed_share(text: &str) -> Option<Ratio> {
    formula::signed_decimal(text).filter(|_| text.starts_with(['+', '-']) && text.ends_with('%'))
}

/// An `amount` that can only be a whole percent, from 1 to 100.
fn whole_percent(amount: &pack::Formula) -> Option<i32> {
    let percent = amount.0.trim().trim_end_matches('%').parse().ok();
    percent.filter(|percent| (1..=100).contains(percent))
}

/// Refuses an effect on a point that is not about to happen, or that does not allow it.
fn check_edit(needs: Has, verb: &str, at: At, checker: &mut Checker) {
    let place = &checker.surroundings;
    match (place.occasion, place.facts.any(Has::BEFORE)) {
        (Some(_), true) if place.facts.any(needs) => {}
        (Some(on), true) => checker.error(at.key("effect"), || {
            format!("`{}` cannot be {verb}", on.name())
        }),
        _ => checker.needs(at.key("effect"), true, false, "a trigger that has `before`"),
    }
}

pub(crate) fn compile(
    kind: EffectKind,
    written: &pack::Effect,
    power: Expr,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Special> {
    let (max_hp, steals) = (Term::MAX_HP, written.steals.unwrap_or_default());
    let given = |whole, checker: &mut Checker| {
        amount(written, whole, at, rules, checker)
            .or(written.power.as_ref().map(|_| Formula::new(power.clone())))
    };
    let call = |checker: &mut Checker| {
        let name = checker.required(at.key("skill"), written.skill.as_ref())?;
        let call = Call::compile(name, at.key("skill"), rules, checker)?;
        checker.called.extend(call.named());
        Some(call)
    };
    let aim = |checker: &mut Checker| {
        Some(
            Formula::compile(
                written.aim.as_ref()?,
                Scope::Amount,
                at.key("aim"),
                rules,
                checker,
            )
            .into(),
        )
    };
    let skills = |checker: &mut Checker| {
        Call::compile(written.skill.as_ref()?, at.key("skill"), rules, checker)
    };
    let required = |whole, checker: &mut Checker| {
        let amount = given(whole, checker);
        checker.required(at.key("amount"), amount)
    };
    let up_to = |most: i32, key, own: &Option<pack::Number>, checker: &mut Checker| {
        let number = checker.whole(
            &own.as_ref()?.0,
            Scope::Amount,
            1..=most,
            at.key(key),
            rules,
        );
        Some(Quantity::from(number))
    };
    Some(match kind {
        EffectKind::Custom => {
            let name = checker.required(at.key("handler"), written.handler.as_ref())?;
            checker.needs(
                at.key("power"),
                power.as_whole().is_none(),
                false,
                "a plain number here",
            );
            Special::Custom {
                handler: checker.registered(
                    at.key("handler"),
                    "effect",
                    name,
                    &rules.extensions.effects,
                )?,
                power: power.as_whole()?,
            }
        }
        EffectKind::Revive => Special::Revive(given(Some(max_hp.clone()), checker).unwrap_or(
            Formula::of_recipient(Expr::share_of(max_hp, Ratio::new(1, 4)), true),
        )),
        EffectKind::Shield => Special::Shield(required(Some(max_hp), checker)?),
        EffectKind::Cleanse => Special::Cleanse(Cleanse {
            statuses: StatusSet::compile(&written.statuses, at.key("statuses"), rules, checker),
            most: up_to(limits::LIST as i32, "count", &written.count, checker),
            stacks: up_to(limits::STACKS as i32, "stacks", &written.stacks, checker),
            steals,
        }),
        EffectKind::Resource
            if written.resource.as_deref() == Some("hp")
                && rules.resources.find("hp").is_none() =>
        {
            Special::Hp {
                amount: required(Some(max_hp), checker)?,
                steals,
            }
        }
        EffectKind::Transform => {
            let form = match written.into.as_deref() {
                Some("target") if rules.actors.find("target").is_none() => Form::OfTarget,
                Some(id) => Form::Of(checker.find(at.key("into"), "actor", id, &rules.actors)?),
                None => Form::Original,
            };
            let share = written.amount.as_ref().map(whole_percent);
            if share == Some(None) {
                checker.error(at.key("amount"), || {
                    "this is the percent of its new HP that it has, from 1 to 100".into()
                });
            }
            Special::Transform(form, share.flatten())
        }
        EffectKind::Resource => {
            let name = checker.required(at.key("resource"), written.resource.as_ref())?;
            checker.find(at.key("resource"), "resource", name, &rules.resources)?;
            let resource = rules.resource_of(&checker.surroundings, name)?;
            let amount = required(
                Some(Term::Of(Who::Target, Fact::MaxResource(resource))),
                checker,
            )?;
            Special::Resource {
                resource,
                amount,
                steals,
            }
        }
        EffectKind::RestorePp => Special::RestorePp(
            skills(checker),
            given(None, checker).unwrap_or(Formula::constant(limits::TURNS as i32)),
        ),
        EffectKind::Summon => {
            let count = up_to(limits::ACTORS as i32, "count", &written.count, checker);
            let level = up_to(limits::LEVEL, "level", &written.level, checker);
            let id = checker.required(at.key("summon"), written.summon.as_ref())?;
            Special::Summon(Summon {
                species: checker.find(at.key("summon"), "actor", id, &rules.actors)?,
                count: count.unwrap_or(1.into()),
                level,
            })
        }
        EffectKind::Guard => Special::Guard(written.amount.as_ref().map_or(50.into(), |own| {
            checker
                .rate(own, Scope::Amount, 0..=100, at.key("amount"), rules)
                .into()
        })),
        EffectKind::Cover => Special::Cover,
        EffectKind::Taunt => Special::Taunt {
            turns: up_to(*SOME_TURNS.end(), "turns", &written.turns, checker).unwrap_or(1.into()),
        },
        EffectKind::Escape => Special::Escape,
        EffectKind::Delay | EffectKind::Haste => {
            Special::Hasten(required(None, checker)?, kind == EffectKind::Delay)
        }
        EffectKind::SetClock => Special::SetClock(given(None, checker)),
        EffectKind::ExtraTurn => Special::ExtraTurn,
        EffectKind::SpendTurn => Special::SpendTurn,
        EffectKind::Swap => Special::Swap,
        EffectKind::Push => {
            checker.recall.ranks = true;
            Special::Push(required(None, checker)?)
        }
        EffectKind::Exchange => {
            checker.recall.ranks = true;
            Special::Exchange
        }
        EffectKind::Terrain => {
            let tile = checker.required(at.key("tile"), written.tile.as_ref())?;
            let symbol = tiles::common_symbol(tile, at.key("tile"), rules, checker)?;
            // As a distance, it may have a fraction.
            let plain = (written.amount.as_ref().filter(|own| !own.0.contains('%')))
                .and_then(|own| formula::signed_decimal(own.0.trim()));
            let radius = plain.map(Formula::constant);
            Special::Terrain(symbol, radius.or_else(|| given(None, checker)))
        }
        EffectKind::Convert => Special::Convert,
        EffectKind::Capture => Special::Capture {
            bonus: written.bonus.as_ref().map_or(100.into(), |own| {
                let (at, range) = (at.key("bonus"), 0..=limits::MULTIPLIER);
                match own.as_whole() {
                    Some(percent) => checker.multiplier(at, Percent(percent)).into(),
                    None => checker.rate(&own.0, Scope::Amount, range, at, rules).into(),
                }
            }),
        },
        EffectKind::Down => Special::Down,
        EffectKind::UseSkill => Special::UseSkill(call(checker)?, aim(checker)),
        EffectKind::Force => Special::Force(
            call(checker)?,
            aim(checker),
            written.insists.unwrap_or_default(),
        ),
        EffectKind::ExtraAction => Special::ExtraAction,
        EffectKind::Enter => Special::Enter,
        EffectKind::EndBattle | EffectKind::Win => Special::EndBattle {
            is_won: kind == EffectKind::Win,
        },
        EffectKind::SetVariable => {
            let name = checker.required(at.key("variable"), written.variable.as_deref())?;
            Special::SetVariable(name.into(), required(None, checker)?)
        }
        EffectKind::Cooldown => Special::Cooldown(skills(checker), given(None, checker)),
        EffectKind::Item => {
            checker.handles_items = true;
            if usual_side(written) == Side::Ally {
                checker.required(at.key("item"), written.item.as_ref());
            }
            Special::Item {
                item: (written.item.as_ref())
                    .and_then(|id| checker.find(at.key("item"), "item", id, &rules.items)),
                amount: given(None, checker).unwrap_or(Formula::constant(if steals {
                    -1
                } else {
                    1
                })),
                steals,
            }
        }
        EffectKind::Change => {
            check_edit(Has::CHANGE, "changed", at, checker);
            // A signed percent is a change by so much, as in a modifier.
            let signed = written
                .amount
                .as_ref()
                .and_then(|amount| signed_share(amount.0.trim()));
            let by_share = signed.map(|share| {
                Formula::new(Expr::share_of(
                    Term::Amount,
                    (share + 1.into()).max(Ratio::ZERO),
                ))
            });
            Special::Edit(Edit::Change(
                by_share.or_else(|| required(Some(Term::Amount), checker))?,
            ))
        }
        EffectKind::Cancel => {
            check_edit(Has::CANCEL, "cancelled", at, checker);
            Special::Edit(Edit::Cancel)
        }
        EffectKind::Redirect => {
            check_edit(Has::REDIRECT, "redirected", at, checker);
            let (share, point) = (
                given(Some(Term::Amount), checker),
                checker.surroundings.occasion.map(|on| on.point()),
            );
            checker.needs(
                at.key("amount"),
                share.is_some(),
                point == Some(Point::Damage),
                "`damage_dealt` and `damage_taken`",
            );
            Special::Redirect(share)
        }
        EffectKind::Physical
        | EffectKind::Magical
        | EffectKind::Heal
        | EffectKind::Buff
        | EffectKind::Debuff => return None,
    })
}
