//! Warnings about names that match nothing. Stats, resources and types are free text, so a typo in
//! one is legal and would otherwise just do nothing.

mod charts;
mod holders;
mod resources;
mod spelling;
mod stats;

use std::collections::BTreeSet;

use super::Rules;
use super::check::Checker;
use crate::pack::diagnostic::path::Step;
use crate::pack::{At, Pack, Path, Targeting, did_you_mean};
use holders::{Owned, each_holder};

pub(super) fn pack(pack: &Pack, rules: &Rules, added: &[Path], checker: &mut Checker) {
    let owned = Owned::by_anyone(pack);
    stats::modified(pack, rules, &owned, checker);
    stats::misspelt(pack, rules, checker);
    stats::of_damage_types(pack, rules, &owned, checker);
    resources::that_nobody_has(pack, &owned, checker);
    resources::that_a_user_lacks(pack, &owned, checker);
    charts::rows(pack, rules, checker);
    charts::types(pack, rules, &owned, checker);
    fixed_targets(pack, &owned, checker);
    swaps(pack, &owned, checker);
    overrides(pack, rules, added, checker);
}

pub(super) fn known_types(pack: &Pack) -> BTreeSet<String> {
    let rows = pack.charts.values().flat_map(|chart| chart.rows.values());
    let mut types: BTreeSet<_> = rows.flat_map(|row| row.keys()).collect();
    each_holder(pack, |_, holder| types.extend(holder.types));
    types.extend(
        pack.statuses
            .values()
            .flat_map(|status| status.types.iter().flatten()),
    );
    types.into_iter().cloned().collect()
}

fn fixed_targets(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    let mut check = |at: At, targeting: &Option<Targeting>| {
        let fixed = targeting.iter().flat_map(|targeting| &targeting.fixed);
        for (index, id) in fixed.enumerate() {
            let stem = id.split_once('#').map_or(id.as_str(), |(stem, _)| stem);
            if !owned.ids.contains(stem) {
                checker.warn(at.key("targeting").key("fixed").index(index), || {
                    let hint = did_you_mean(stem, owned.ids.iter().copied());
                    format!("no actor or member is called `{stem}`{hint}")
                });
            }
        }
    };
    for (section, skills) in [("skills", &pack.skills), ("items", &pack.items)] {
        for (id, skill) in skills {
            check(At::Root.key(section).key(id), &skill.targeting);
        }
    }
    each_holder(pack, |at, holder| {
        for (key, ai) in [("ai", holder.ai), ("tame_ai", holder.tame_ai)] {
            if let Some(ai) = ai {
                check(at.key(key), &ai.targeting);
            }
        }
    });
}

fn swaps(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    each_holder(pack, |at, holder| {
        for (key, ai) in [("ai", holder.ai), ("tame_ai", holder.tame_ai)] {
            let listed = ai.into_iter().flat_map(|ai| ai.rules.iter().flatten());
            for (index, rule) in listed.enumerate() {
                if let Some(stem) = rule.swap.as_deref().and_then(|id| id.split('#').next())
                    && stem != "healthiest"
                    && !owned.ids.contains(stem)
                {
                    checker.warn(at.key(key).key("rules").index(index).key("swap"), || {
                        let hint = did_you_mean(stem, owned.ids.iter().copied());
                        format!("no actor or member is called `{stem}`{hint}")
                    });
                }
            }
        }
    });
}

/// An override that changes nothing would pass off the old figures as the new ones.
fn overrides(pack: &Pack, rules: &Rules, added: &[Path], checker: &mut Checker) {
    if added.is_empty() {
        return;
    }
    let (spent, meta) = (resources::spent(pack), Step::Key("meta".into()));
    for path in added {
        let [section, _, within @ .., Step::Key(table), Step::Key(name)] = &path.0[..] else {
            continue;
        };
        if *section == meta || within.contains(&meta) {
            continue;
        }
        let (cause, hint) = match table.as_str() {
            "stats" | "modifiers" | "growth" if !rules.stats.is_read(name) => {
                ("no rule reads a stat", stats::hint(name, rules))
            }
            "resources" if !spent.contains(name.as_str()) && !rules.is_used(name) => (
                "no skill spends a resource",
                did_you_mean(name, spent.iter().copied()),
            ),
            _ => continue,
        };
        follow(At::Root, &path.0, &mut |at| {
            checker.error(at, || {
                format!("{cause} `{name}`, so setting it changes nothing{hint}")
            });
        });
    }
}

fn follow(at: At, steps: &[Step], arrive: &mut impl FnMut(At)) {
    match steps {
        [] => arrive(at),
        [Step::Key(key), rest @ ..] => follow(at.key(key), rest, arrive),
        [Step::Index(index), rest @ ..] => follow(at.index(*index), rest, arrive),
    }
}
