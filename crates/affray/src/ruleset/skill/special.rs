//! The effects that the core rules do not have, checked.

use super::effect::amount;
use super::status::StatusSet;
use crate::extension::EffectFn;
use crate::limits;
use crate::pack::{self, At, EffectKind, Percent};
use crate::ruleset::check::{Checker, SOME_TURNS};
use crate::ruleset::formula::{Fact, Formula, Ratio};
use crate::ruleset::stats::StatId;
use crate::ruleset::{ResourceId, Rules, SpeciesId};

#[derive(Clone)]
pub(crate) enum Special {
    Custom {
        handler: EffectFn,
        power: i32,
    },
    Revive(Formula),
    Shield(Formula),
    /// Of every status, when the set is empty.
    Cleanse(StatusSet),
    Resource(ResourceId, Formula),
    RestorePp(Formula),
    Summon(Summon),
    /// The percent of damage that is still taken.
    Guard(i32),
    Cover,
    Taunt {
        turns: u32,
    },
    Escape,
    /// By how much initiative, and whether it is taken away.
    Hasten(Formula, bool),
    SetClock(Option<Formula>),
    Convert,
    Capture {
        bonus: i32,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Summon {
    pub species: SpeciesId,
    pub count: usize,
    pub level: Option<i32>,
}

pub(crate) fn compile(
    kind: EffectKind,
    written: &pack::Effect,
    power: i32,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Special> {
    let max_hp = Fact::Stat(StatId::MAX_HP);
    let given = |whole, checker: &mut Checker| {
        amount(written, whole, at, rules, checker)
            .or(written.power.map(|_| Formula::constant(power)))
    };
    let required = |whole, checker: &mut Checker| {
        let amount = given(whole, checker);
        checker.required(at.key("amount"), amount)
    };
    Some(match kind {
        EffectKind::Custom => {
            let name = checker.required(at.key("handler"), written.handler.as_ref())?;
            Special::Custom {
                handler: checker.registered(
                    at.key("handler"),
                    "effect",
                    name,
                    &rules.extensions.effects,
                )?,
                power,
            }
        }
        EffectKind::Revive => Special::Revive(
            given(Some(max_hp.clone()), checker)
                .unwrap_or(Formula::share_of(max_hp, Ratio::new(1, 4))),
        ),
        EffectKind::Shield => Special::Shield(required(Some(max_hp), checker)?),
        EffectKind::Cleanse => Special::Cleanse(StatusSet::compile(
            &written.statuses,
            at.key("statuses"),
            rules,
            checker,
        )),
        EffectKind::Resource => {
            let name = checker.required(at.key("resource"), written.resource.as_ref())?;
            let resource = checker.find(at.key("resource"), "resource", name, &rules.resources)?;
            rules.note_used(name);
            Special::Resource(
                resource,
                required(Some(Fact::MaxResource(resource)), checker)?,
            )
        }
        EffectKind::RestorePp => Special::RestorePp(
            given(None, checker).unwrap_or(Formula::constant(limits::TURNS as i32)),
        ),
        EffectKind::Summon => {
            let count = checker.within(
                at.key("count"),
                written.count.unwrap_or(1),
                1..=limits::ACTORS as i32,
            ) as usize;
            let level = written
                .level
                .map(|level| checker.within(at.key("level"), level, 1..=limits::LEVEL));
            let id = checker.required(at.key("summon"), written.summon.as_ref())?;
            Special::Summon(Summon {
                species: checker.find(at.key("summon"), "actor", id, &rules.actors)?,
                count,
                level,
            })
        }
        EffectKind::Guard => {
            let text = written
                .amount
                .as_ref()
                .map_or("50", |amount| amount.0.trim().trim_end_matches('%'));
            let blocked = text
                .parse::<i32>()
                .ok()
                .filter(|percent| (0..=100).contains(percent));
            if blocked.is_none() {
                checker.error(at.key("amount"), || {
                    "a guard's amount is the percent of damage that it blocks, from 0 to 100".into()
                });
            }
            Special::Guard(100 - blocked?)
        }
        EffectKind::Cover => Special::Cover,
        EffectKind::Taunt => Special::Taunt {
            turns: checker.within(at.key("turns"), written.turns.unwrap_or(1), SOME_TURNS) as u32,
        },
        EffectKind::Escape => Special::Escape,
        EffectKind::Delay | EffectKind::Haste => {
            Special::Hasten(required(None, checker)?, kind == EffectKind::Delay)
        }
        EffectKind::SetClock => Special::SetClock(given(None, checker)),
        EffectKind::Convert => Special::Convert,
        EffectKind::Capture => Special::Capture {
            bonus: checker.multiplier(at.key("bonus"), written.bonus.unwrap_or(Percent(100))),
        },
        EffectKind::Physical
        | EffectKind::Magical
        | EffectKind::Heal
        | EffectKind::Buff
        | EffectKind::Debuff => return None,
    })
}
