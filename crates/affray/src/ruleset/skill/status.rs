//! Statuses, checked.

use std::collections::BTreeSet;

use super::trigger::{Action, Bearer, Trigger};
use crate::gather::Gather;
use crate::limits;
use crate::pack::{self, At, Countdown, HeldBy, Lifetime, Occasion, Pack, Stacking};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::{Checker, SOME_TURNS};
use crate::ruleset::formula::{Expr, Formula, Quantity, Scope, Surroundings, Term};
use crate::ruleset::traits::{self, Holding, Traits};
use crate::ruleset::{Catalog, Rules, StatusId, TagId};

/// The remaining turns of a status that lasts to the end of the battle.
pub(crate) const WHOLE_BATTLE: u32 = u32::MAX;

pub(crate) struct Status {
    /// As a `u32`, where it is fixed.
    pub duration: Quantity,
    pub counts: Countdown,
    pub held_by: HeldBy,
    pub tick_hp: i32,
    /// In place of `tick_hp`, when that is not a plain number.
    pub tick_formula: Option<Formula>,
    pub prevents_action: bool,
    pub is_persistent: bool,
    pub stacking: Stacking,
    pub max_stacks: u16,
    pub is_per_source: bool,
    pub replaces: StatusSet,
    pub opposite: Option<StatusId>,
    pub lasts_while: Option<Formula>,
    /// With their [bits](Rules::type_bit).
    pub types: Option<(Box<[String]>, u64)>,
    pub suppresses: Box<[Bearer]>,
    pub tags: Box<[TagId]>,
    /// Its triggers are filled in once the skills that they may use are compiled.
    pub traits: Traits,
    /// Whether landing takes no more than putting it in its bearer's list.
    pub is_simple: bool,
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
    pub fn only(status: StatusId) -> Self {
        Self {
            ids: vec![status],
            tags: Vec::new(),
        }
    }

    /// `guard`, `cover`, `taunt` and `shield` are the engine's own, unless the pack has such a status or tag.
    pub fn find(name: &str, rules: &Rules) -> Option<Self> {
        let set = Self {
            ids: Vec::from_iter(rules.statuses.find(name)),
            tags: Vec::from_iter(rules.tags.find(name)),
        };
        let built_in = || rules.statuses.find_any(&format!("#{name}")).map(Self::only);
        Some(set).filter(|set| !set.is_empty()).or_else(built_in)
    }

    pub fn names(rules: &Rules) -> impl Iterator<Item = &str> {
        rules.statuses.ids().chain(rules.tags.ids())
    }

    pub(crate) fn compile(names: &[String], at: At, rules: &Rules, checker: &mut Checker) -> Self {
        let mut set = Self::default();
        for (index, name) in checker.list(at, names.iter().enumerate()) {
            match Self::find(name, rules) {
                Some(found) => set.extend(&found),
                None => checker.unknown(at.index(index), "status or tag", name, Self::names(rules)),
            }
        }
        set
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.tags.is_empty()
    }

    pub fn has_built_in(&self) -> bool {
        self.ids.iter().any(|id| id.is_built_in())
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
            .gather::<BTreeSet<_>>(),
    )
}

/// Guard, cover, taunt and shield, in the order of their handles. Each keeps its number as its strength.
pub(crate) fn built_in(rules: &Rules, checker: &mut Checker) -> Vec<Status> {
    let once = |counts| pack::Status::new().duration(1).counts(counts);
    let written = [
        (
            once(Countdown::TurnStarts),
            Some((Occasion::DamageTaken, i32::MAX, Action::Guard)),
        ),
        (
            once(Countdown::SourceTurns).per_source(true),
            Some((Occasion::Targeted, i32::MAX, Action::Cover)),
        ),
        (
            once(Countdown::Turns)
                .per_source(true)
                .stacking(Stacking::Longest),
            None,
        ),
        (
            pack::Status::new().duration("battle"),
            Some((Occasion::DamageTaken, i32::MIN, Action::Shield)),
        ),
    ];
    let compile = |(written, trigger): (_, Option<_>)| {
        let mut status = compile("", &written, At::Root, rules, checker);
        match trigger {
            Some((before, priority, action)) => status
                .traits
                .add_trigger(Trigger::built_in(before, priority, action).into()),
            None => status.traits.extras |= Extras::PLANS,
        }
        Status {
            is_simple: false,
            ..status
        }
    };
    written.into_iter().map(compile).collect()
}

pub(crate) fn surroundings(id: &str) -> Surroundings {
    Surroundings {
        is_on_status: true,
        holder: Some(id.into()),
        ..Surroundings::default()
    }
}

pub(crate) fn compile(
    id: &str,
    written: &pack::Status,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Status {
    let duration = checker.required(at.key("duration"), written.duration.as_ref());
    let duration = duration.map_or(1.into(), |own| {
        self::duration(own, at.key("duration"), rules, checker)
    });
    let keys = traits::Keys {
        triggers: &[],
        ..traits::Keys::of_status(written)
    };
    let (mut traits, tick, lasts_while) = checker.in_place(surroundings(id), |checker| {
        let tick = (written.tick_hp.as_ref()).map(|tick| {
            checker.amount(
                tick,
                Scope::Amount,
                Some(Term::MAX_HP),
                at.key("tick_hp"),
                rules,
            )
        });
        let lasts_while = (written.lasts_while.as_ref())
            .map(|own| Expr::compile(own, Scope::Standing, at.key("lasts_while"), rules, checker));
        (
            traits::compile(keys, Holding::Status, at, rules, checker),
            tick,
            lasts_while,
        )
    });
    lasts_while
        .iter()
        .for_each(|expr| traits.keep_up_with(expr));
    let tick_hp = tick
        .as_ref()
        .and_then(Formula::as_constant)
        .map(|constant| constant.round() as i32);
    let tick_formula = tick.filter(|_| tick_hp.is_none());
    let stacking = written.stacking.unwrap_or_default();
    let stacks = matches!(stacking, Stacking::Stack | Stacking::Independent);
    checker.needs(
        at.key("max_stacks"),
        written.max_stacks.is_some(),
        stacks,
        "`stacking = \"stack\"`",
    );
    let max_stacks = written.max_stacks.unwrap_or(if stacks { 99 } else { 1 });
    let held_by = written.held_by.unwrap_or_default();
    let is_shared = held_by != HeldBy::Actor;
    let counts = (written.counts).unwrap_or(if is_shared {
        Countdown::Rounds
    } else {
        Countdown::Turns
    });
    let only_for_actors = [
        (
            "counts",
            matches!(counts, Countdown::Turns | Countdown::TurnStarts),
        ),
        ("persistent", written.persistent == Some(true)),
        ("types", written.types.is_some()),
    ];
    checker.all_need(
        at,
        &only_for_actors,
        !is_shared,
        "a status that an actor holds",
    );
    traits.extras |= Extras::ODD_STATUSES.when(
        tick_formula.is_some()
            || counts != Countdown::Turns
            || written.per_source == Some(true)
            || stacking == Stacking::Independent,
    ) | Extras::SHARES.when(is_shared);
    traits.broadcast |= Extras::ROUNDS.when(
        counts == Countdown::Rounds
            || traits
                .resources
                .iter()
                .any(|own| is_shared && own.refresh != 0),
    );
    traits.extras |= Extras::ODD_STATUSES.when(!traits.resources.is_empty());
    let (at_suppresses, mut suppresses) = (at.key("suppresses"), Vec::new());
    for (index, name) in checker.list(at_suppresses, written.suppresses.iter().enumerate()) {
        let gear = rules.gear_called(name);
        if gear.is_empty() {
            let known = rules
                .abilities
                .ids()
                .chain(rules.equipment.ids())
                .chain(rules.gear_tags.keys().map(String::as_str));
            checker.unknown(
                at_suppresses.index(index),
                "ability, equipment or tag",
                name,
                known,
            );
        }
        suppresses.extend(gear);
    }

    traits.extras |= (Extras::ALTERED | Extras::RESISTANCE | Extras::SCALED_STATS)
        .when(written.types.is_some() || !suppresses.is_empty());
    let (replaces, is_per_source) = (
        StatusSet::compile(&written.replaces, at.key("replaces"), rules, checker),
        written.per_source.unwrap_or_default(),
    );
    let opposite = (written.opposite.as_ref())
        .and_then(|id| checker.find(at.key("opposite"), "status", id, &rules.statuses));
    if written.opposite.as_deref() == Some(id) {
        checker.error(at.key("opposite"), || {
            "a status cannot be its own opposite".into()
        });
    }
    Status {
        is_simple: counts == Countdown::Turns
            && !(is_per_source || traits.extras.any(Extras::LIVE) || opposite.is_some())
            && replaces.is_empty()
            && traits.resources.is_empty()
            && !traits.extras.any(Extras::ALTERED)
            && !matches!(
                stacking,
                Stacking::Extend | Stacking::Longest | Stacking::Independent
            ),
        duration,
        counts,
        held_by,
        tick_hp: tick_hp.unwrap_or(0),
        tick_formula,
        prevents_action: written.prevents_action.unwrap_or_default(),
        is_persistent: written.persistent.unwrap_or_default(),
        stacking,
        max_stacks: checker.within(at.key("max_stacks"), max_stacks, 1..=limits::STACKS as i32)
            as u16,
        is_per_source,
        replaces,
        opposite,
        lasts_while: lasts_while.map(Formula::new),
        types: written.types.as_ref().map(|types| {
            (
                checker
                    .list(at.key("types"), types.iter())
                    .cloned()
                    .collect(),
                rules.type_bits(types),
            )
        }),
        suppresses: suppresses.into(),
        tags: checker
            .list(at.key("tags"), written.tags.iter())
            .filter_map(|tag| rules.tags.find(tag))
            .collect(),
        is_additive: (traits.modifiers.iter())
            .all(|own| own.is_flat() && rules.stat_rules.is_sum(own.stat)),
        feeds_derived: (traits.modifiers.iter())
            .any(|own| rules.stat_rules.feeds_derived(own.stat)),
        traits,
    }
}

/// Gives each status its triggers, which may use skills that apply statuses, and makes opposites mutual.
pub(crate) fn finish_all(pack: &Pack, rules: &mut Rules, checker: &mut Checker) {
    let at = At::Root.key("statuses");
    for (id, written) in &pack.statuses {
        let handle = rules.statuses.find(id).unwrap_or_default();
        let triggers = checker.in_place(surroundings(id), |checker| {
            super::trigger::compile_all(
                &written.triggers,
                Bearer::Status(handle),
                at.key(id).key("triggers"),
                rules,
                checker,
            )
        });
        let status = &mut rules.statuses.items[handle.index()];
        triggers
            .into_iter()
            .for_each(|trigger| status.traits.add_trigger(trigger));
        status.is_simple &= status.traits.broadcast == Extras::NONE
            && !status
                .traits
                .extras
                .any(Extras::trigger(pack::Occasion::StatusGained));
        if let Some(opposite) = status.opposite {
            let other = &mut rules.statuses.items[opposite.index()];
            other.is_simple = false;
            other.opposite.get_or_insert(handle);
        }
    }
}

pub(crate) fn duration(
    written: &Lifetime,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Quantity {
    let text = written.as_str().trim();
    if text.eq_ignore_ascii_case("battle") {
        return (WHOLE_BATTLE as i32).into();
    }
    let is_name = rules.stats.find(text).is_some() || rules.resources.find(text).is_some();
    if text.chars().all(char::is_alphabetic) && !is_name {
        checker.error(at, || {
            format!("expected a whole number, a formula or \"battle\", found `{text:.60}`")
        });
        return 1.into();
    }
    checker
        .whole(&written.0, Scope::Amount, SOME_TURNS, at, rules)
        .into()
}
