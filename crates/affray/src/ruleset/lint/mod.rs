//! Warnings about names that match nothing. Stats, resources and types are free text, so a typo in
//! one is legal and would otherwise just do nothing.

mod actors;
mod charts;
mod resources;
mod schedules;
mod spelling;
mod stats;

use std::collections::BTreeSet;

use super::Rules;
use super::check::Checker;
use crate::gather::Gather;
use crate::pack::diagnostic::path::Step;
use crate::pack::{At, Pack, Path, Targeting, did_you_mean, stem_of};
use actors::{Owned, each_actor};

pub(super) fn pack(pack: &Pack, rules: &Rules, added: &[Path], checker: &mut Checker) {
    let owned = Owned::by_anyone(pack);
    stats::modified(pack, rules, &owned, checker);
    stats::misspelt(pack, rules, checker);
    stats::of_damage_types(pack, rules, &owned, checker);
    resources::that_nobody_has(pack, &owned, checker);
    resources::that_a_user_lacks(pack, &owned, checker);
    charts::rows(pack, rules, checker);
    charts::types(pack, rules, &owned, checker);
    schedules::unread_keys(pack, checker);
    named_actors(pack, &owned, checker);
    overrides(pack, rules, added, checker);
}

pub(super) fn known_types(pack: &Pack) -> BTreeSet<String> {
    let rows = pack.charts.values().flat_map(|chart| chart.rows.values());
    let mut types: BTreeSet<_> = rows.flat_map(|row| row.keys()).gather();
    each_actor(pack, |_, written| types.extend(written.types));
    types.extend(
        pack.statuses
            .values()
            .flat_map(|status| status.types.iter().flatten()),
    );
    types.into_iter().cloned().gather()
}

/// Those in a targeting's `fixed`, and in a rule's `swap`.
fn named_actors(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    let check = |at: At, id: &str, checker: &mut Checker| {
        let stem = stem_of(id);
        if !owned.ids.contains(stem) {
            checker.warn(at, || {
                let hint = did_you_mean(stem, owned.ids.iter().copied());
                format!("no actor or member is called `{stem}`{hint}")
            });
        }
    };
    let check_fixed = |at: At, targeting: &Option<Targeting>, checker: &mut Checker| {
        for (index, id) in targeting.iter().flat_map(|own| &own.fixed).enumerate() {
            check(at.key("targeting").key("fixed").index(index), id, checker);
        }
    };
    for (section, skills) in [("skills", &pack.skills), ("items", &pack.items)] {
        for (id, skill) in skills {
            check_fixed(At::Root.key(section).key(id), &skill.targeting, checker);
        }
    }
    each_actor(pack, |at, written| {
        for (key, ai) in [("ai", written.ai), ("tame_ai", written.tame_ai)] {
            let (at, Some(ai)) = (at.key(key), ai) else {
                continue;
            };
            check_fixed(at, &ai.targeting, checker);
            for (index, rule) in ai.rules.iter().flatten().enumerate() {
                if let Some(id) = rule.swap.as_deref().filter(|&id| id != "healthiest") {
                    check(at.key("rules").index(index).key("swap"), id, checker);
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
