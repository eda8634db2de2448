//! Statuses, checked.

use std::collections::BTreeSet;

use super::trigger::Triggers;
use crate::limits;
use crate::pack::{self, At, Duration, Pack, Stacking};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::{Checker, SOME_TURNS};
use crate::ruleset::formula::{Fact, Formula, Scope};
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::modifiers::{self, Modifier};
use crate::ruleset::{Catalog, Rules, StatusId, TagId};

/// The remaining turns of a status that lasts to the end of the battle.
pub(crate) const WHOLE_BATTLE: u32 = u32::MAX;

pub(crate) struct Status {
    pub duration: u32,
    pub tick_hp: i32,
    /// In place of `tick_hp`, when that is not a plain number.
    pub tick_formula: Option<Formula>,
    pub prevents_action: bool,
    pub is_persistent: bool,
    pub stacking: Stacking,
    pub max_stacks: u16,
    pub modifiers: Box<[Modifier]>,
    pub tags: Box<[TagId]>,
    pub immune_to: StatusSet,
    /// Filled in once the skills that they may use are compiled.
    pub triggers: Triggers,
    /// What it gives its bearer.
    pub extras: Extras,
    /// Whether each modifier only adds to a stat that is a plain sum.
    pub is_additive: bool,
    /// Whether a derived stat reads one that it modifies.
    pub feeds_derived: bool,
}

/// Statuses that are named by id or by tag.
#[derive(Clone, Default)]
pub(crate) struct StatusSet {
    ids: Vec<StatusId>,
    tags: Vec<TagId>,
}

impl StatusSet {
    pub(crate) fn compile(names: &[String], at: At, rules: &Rules, checker: &mut Checker) -> Self {
        let mut set = Self::default();
        for (index, name) in checker.list(at, names.iter().enumerate()) {
            let (id, tag) = (rules.statuses.find(name), rules.tags.find(name));
            if id.is_none() && tag.is_none() {
                checker.unknown(
                    at.index(index),
                    "status or tag",
                    name,
                    rules.statuses.ids().chain(rules.tags.ids()),
                );
            }
            set.ids.extend(id);
            set.tags.extend(tag);
        }
        set
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.tags.is_empty()
    }

    pub fn extend(&mut self, other: &Self) {
        self.ids.extend(&other.ids);
        self.tags.extend(&other.tags);
    }

    pub fn contains(&self, status: StatusId, rules: &Rules) -> bool {
        self.ids.contains(&status)
            || rules.statuses[status]
                .tags
                .iter()
                .any(|tag| self.tags.contains(tag))
    }
}

pub(crate) fn tags(pack: &Pack) -> Catalog<TagId, ()> {
    Catalog::with_ids(
        pack.statuses
            .values()
            .flat_map(|status| &status.tags)
            .collect::<BTreeSet<_>>(),
    )
}

pub(crate) fn compile(
    written: &pack::Status,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Status {
    let duration = checker.required(at.key("duration"), written.duration);
    let modifiers = modifiers::compile(&written.modifiers, at.key("modifiers"), rules, checker);
    let at_tick = at.key("tick_hp");
    let tick = (written.tick_hp.as_ref()).map(|tick| {
        checker.amount(
            tick,
            Scope::Amount,
            Some(Fact::Stat(StatId::MAX_HP)),
            at_tick,
            rules,
        )
    });
    let tick_hp = tick
        .as_ref()
        .and_then(Formula::as_constant)
        .map(|constant| constant.round() as i32);
    let tick_formula = tick.filter(|_| tick_hp.is_none());
    let stacking = written.stacking.unwrap_or_default();
    let is_persistent = written.persistent.unwrap_or_default();
    let stacks = stacking == Stacking::Stack;
    checker.needs(
        at.key("max_stacks"),
        written.max_stacks.is_some(),
        stacks,
        "`stacking = \"stack\"`",
    );
    let max_stacks = written.max_stacks.unwrap_or(if stacks { 99 } else { 1 });
    let immune_to = StatusSet::compile(&written.immune_to, at.key("immune_to"), rules, checker);
    Status {
        duration: duration.map_or(1, |duration| turns(duration, at.key("duration"), checker)),
        tick_hp: tick_hp.unwrap_or(0),
        prevents_action: written.prevents_action.unwrap_or_default(),
        is_persistent,
        stacking,
        max_stacks: checker.within(at.key("max_stacks"), max_stacks, 1..=limits::STACKS as i32)
            as u16,
        tags: checker
            .list(at.key("tags"), written.tags.iter())
            .filter_map(|tag| rules.tags.find(tag))
            .collect(),
        triggers: Triggers::default(),
        extras: modifiers.iter().map(Modifier::extras).collect::<Extras>()
            | Extras::TICK_FORMULA.when(tick_formula.is_some())
            | Extras::IMMUNITY.when(!immune_to.is_empty()),
        is_additive: (modifiers.iter())
            .all(|own| own.is_flat() && rules.stat_rules.is_sum(own.stat)),
        feeds_derived: (modifiers.iter()).any(|own| rules.stat_rules.feeds_derived(own.stat)),
        tick_formula,
        modifiers,
        immune_to,
    }
}

pub(crate) fn turns(duration: Duration, at: At, checker: &mut Checker) -> u32 {
    match duration {
        Duration::Turns(turns) => checker.within(at, turns, SOME_TURNS) as u32,
        Duration::Battle => WHOLE_BATTLE,
    }
}
