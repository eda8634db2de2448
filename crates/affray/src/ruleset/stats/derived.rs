//! The pack's `stats` table: bounds, and stats that are derived from others.

use super::StatId;
use super::modifiers::{Modifier, Potency, Tally, modified};
use crate::gather::SharedSort;
use crate::limits;
use crate::pack::{self, At, Map};
use crate::ruleset::Rules;
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::formula::{Fact, Formula, Scope, Term};

#[derive(Default)]
pub(crate) struct StatRules {
    /// By [`StatId`]; empty when the pack has no `stats` table.
    rules: Vec<Option<StatRule>>,
    /// Each after all that it reads.
    pub derived: Vec<StatId>,
    /// Those of them that read any stat.
    pub dependent: Vec<StatId>,
    /// All that those read, sorted.
    inputs: Vec<StatId>,
}

struct StatRule {
    formula: Option<Formula>,
    min: i32,
    max: i32,
}

impl StatRules {
    /// Whether its value is just the sum of its base and its modifiers, and changing it changes nothing else.
    pub fn is_sum(&self, stat: StatId) -> bool {
        stat != StatId::MAX_HP && !stat.is_special() && self.rule(stat).is_none()
    }

    pub fn feeds_derived(&self, stat: StatId) -> bool {
        self.inputs.binary_search(&stat).is_ok()
    }

    fn rule(&self, stat: StatId) -> Option<&StatRule> {
        self.rules.get(stat.index())?.as_ref()
    }

    fn inputs_of(&self, stat: StatId) -> impl Iterator<Item = StatId> {
        let formula = self.rule(stat).and_then(|rule| rule.formula.as_ref());
        formula
            .into_iter()
            .flat_map(Formula::terms)
            .filter_map(|term| match term {
                Term::Of(_, Fact::Stat(read)) => Some(read),
                _ => None,
            })
    }

    pub fn is_derived(&self, stat: StatId) -> bool {
        self.rule(stat).is_some_and(|rule| rule.formula.is_some())
    }

    /// The effective value of one stat. `own` is the actor's base, and `other` gives effective stats.
    #[inline(always)]
    pub fn effective(
        &self,
        stat: StatId,
        own: Option<i32>,
        modifiers: impl Fn(&mut Tally),
        other: impl Fn(StatId) -> i32,
    ) -> i32 {
        let rule = self.rule(stat);
        let derived = || Some(rule?.formula.as_ref()?.of_stats(&other).round());
        let base = own.map(i64::from).or_else(derived).unwrap_or(0);
        let value = modified(base, modifiers);
        stat.bound(rule.map_or(value, |rule| value.clamp(rule.min.into(), rule.max.into())))
    }

    /// Every stat of an actor who has no statuses, by [`StatId`].
    pub fn at_rest(&self, count: usize, own: &[(StatId, i32)], lasting: &[Modifier]) -> Vec<i32> {
        self.all_effective(
            count,
            own,
            lasting.iter().map(|modifier| (modifier, Potency::ONE)),
        )
    }

    pub fn all_effective<'a>(
        &self,
        count: usize,
        own: &[(StatId, i32)],
        modifiers: impl Iterator<Item = (&'a Modifier, Potency)> + Clone,
    ) -> Vec<i32> {
        let mut values = vec![0; count];
        let bounded = StatId::all(self.rules.len()).filter(|&stat| self.rule(stat).is_some());
        let plain = own
            .iter()
            .map(|&(stat, _)| stat)
            .chain(modifiers.clone().map(|(modifier, _)| modifier.stat))
            .chain(bounded);
        for stat in plain
            .filter(|&stat| !self.is_derived(stat))
            .chain(self.derived.iter().copied())
        {
            let each = |tally: &mut Tally| {
                let own = modifiers
                    .clone()
                    .filter(|(modifier, _)| modifier.stat == stat);
                own.for_each(|(modifier, potency)| tally.add(modifier, potency));
            };
            values[stat.index()] = self.effective(stat, base_of(own, stat), each, |other| {
                values[other.index()]
            });
        }
        values
    }
}

/// `own` is sorted.
pub(crate) fn base_of(own: &[(StatId, i32)], stat: StatId) -> Option<i32> {
    own.binary_search_by_key(&stat, |&(stat, _)| stat)
        .ok()
        .map(|found| own[found].1)
}

pub(crate) fn compile(
    written: &Map<pack::Stat>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> StatRules {
    let mut compiled = StatRules::default();
    if written.len() > limits::STAT_RULES {
        checker.error(at, || {
            format!(
                "{} entries are too many: the limit is {}",
                written.len(),
                limits::STAT_RULES
            )
        });
        return compiled;
    }
    for (name, stat) in written {
        checker.id(at.key(name), name);
        let (at, Some(id)) = (at.key(name), rules.stats.find(name)) else {
            continue;
        };
        let mut bound = |key, value: Option<i64>, usual| {
            value.map_or(usual, |value| checker.within(at.key(key), value, ANY_STAT))
        };
        let (min, max) = (
            bound("min", stat.min, -limits::STAT),
            bound("max", stat.max, limits::STAT),
        );
        checker.ordered(at, min, max);
        checker.needs(
            at.key("formula"),
            stat.formula.is_some(),
            id != StatId::LEVEL,
            "a stat other than `level`",
        );
        let formula = (stat.formula.as_ref())
            .map(|text| Formula::compile(text, Scope::Derived, at.key("formula"), rules, checker));
        compiled.rules.resize_with(rules.stats.len(), || None);
        compiled.rules[id.index()] = Some(StatRule {
            formula,
            min: min.min(max),
            max,
        });
    }
    compiled.derived = in_order(&compiled, at, rules, checker);
    compiled.dependent = compiled
        .derived
        .iter()
        .copied()
        .filter(|&stat| compiled.inputs_of(stat).next().is_some())
        .collect();
    compiled.inputs = (compiled.derived.iter())
        .flat_map(|&stat| compiled.inputs_of(stat))
        .collect();
    compiled.inputs.shared_sort();
    compiled
}

/// Sorts the derived stats so that each follows what it reads, and names each cycle.
fn in_order(compiled: &StatRules, at: At, rules: &Rules, checker: &mut Checker) -> Vec<StatId> {
    let reads = |stat| -> Vec<StatId> {
        let inputs = compiled.inputs_of(stat);
        inputs.filter(|&read| compiled.is_derived(read)).collect()
    };
    let (mut ordered, mut is_seen) = (Vec::new(), vec![false; compiled.rules.len()]);
    for first in StatId::all(compiled.rules.len()).filter(|&stat| compiled.is_derived(stat)) {
        let mut path: Vec<(StatId, Vec<StatId>)> = Vec::new();
        let mut next = Some(first);
        loop {
            if let Some(stat) = next {
                if let Some(start) = path.iter().position(|&(earlier, _)| earlier == stat) {
                    let cycle = path[start..].iter().map(|&(stat, _)| stat).chain([stat]);
                    checker.error(at.key(rules.stats.name(stat)).key("formula"), || {
                        let names: Vec<&str> =
                            cycle.map(|stat| &**rules.stats.name(stat)).collect();
                        format!(
                            "these stats are derived from each other: `{}`",
                            names.join("` → `")
                        )
                    });
                } else if !std::mem::replace(&mut is_seen[stat.index()], true) {
                    path.push((stat, reads(stat)));
                }
            }
            let Some((_, unread)) = path.last_mut() else {
                break;
            };
            next = unread.pop();
            if next.is_none() {
                ordered.extend(path.pop().map(|(stat, _)| stat));
            }
        }
    }
    ordered
}

impl Rules {
    /// Every stat, each after those that it is derived from.
    pub fn stats_in_order(&self) -> impl Iterator<Item = StatId> {
        let plain = StatId::all(self.stats.len()).filter(|&stat| !self.stat_rules.is_derived(stat));
        plain.chain(self.stat_rules.derived.iter().copied())
    }
}
