//! Warnings about names that match nothing. Stats, resources and types are free text, so a typo in
//! one is legal and would otherwise just do nothing.

use std::collections::BTreeSet;

use super::Rules;
use super::check::Checker;
use super::stats::BUILT_IN;
use crate::pack::path::{At, Path, Step};
use crate::pack::{Pack, closest, did_you_mean};

/// What other games call the built-in stats.
const SYNONYMS: [(&str, &str); 7] = [
    ("hp", "max_hp"),
    ("health", "max_hp"),
    ("attack", "atk"),
    ("defense", "def"),
    ("speed", "initiative"),
    ("accuracy", "acc"),
    ("evasion", "eva"),
];

/// The names that the pack's actors have between them.
#[derive(Default)]
struct Owned<'a> {
    stats: BTreeSet<&'a str>,
    resources: BTreeSet<&'a str>,
}

pub(super) fn pack(pack: &Pack, rules: &Rules, added: &[Path], checker: &mut Checker) {
    let mut owned = Owned::default();
    let teams = pack
        .encounters
        .values()
        .flat_map(|encounter| &encounter.teams);
    let members = teams.flat_map(|team| team.members.iter().chain(&team.bench));
    let actors = pack
        .actors
        .values()
        .map(|actor| (&actor.stats, &actor.resources));
    for (stats, resources) in actors.chain(members.map(|member| (&member.stats, &member.resources)))
    {
        owned.stats.extend(stats.keys().map(String::as_str));
        owned.resources.extend(resources.keys().map(String::as_str));
    }
    modified_stats(pack, rules, &owned, checker);
    spent_resources(pack, &owned, checker);
    misspelt_stats(pack, rules, checker);
    charts(pack, rules, checker);
    for path in added {
        overridden_stat(path, rules, checker);
    }
}

fn stat_hint(stat: &str, rules: &Rules) -> String {
    match SYNONYMS.iter().find(|(synonym, _)| *synonym == stat) {
        Some((_, meant)) => format!("; did you mean `{meant}`?"),
        None => did_you_mean(stat, rules.stats.read_names()),
    }
}

fn modified_stats(pack: &Pack, rules: &Rules, owned: &Owned, checker: &mut Checker) {
    for (id, status) in &pack.statuses {
        for stat in status.modifiers.keys() {
            if !rules.stats.is_read(stat) && !owned.stats.contains(stat.as_str()) {
                checker.warn(
                    At::Root.key("statuses").key(id).key("modifiers").key(stat),
                    || {
                        let mut hint = stat_hint(stat, rules);
                        if hint.is_empty() {
                            hint = did_you_mean(stat, owned.stats.iter().copied());
                        }
                        format!("no actor has a stat `{stat}`, and no rule reads it{hint}")
                    },
                );
            }
        }
    }
}

fn spent_resources(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    for (id, skill) in &pack.skills {
        for resource in skill.cost.keys() {
            if !owned.resources.contains(resource.as_str()) {
                checker.warn(
                    At::Root.key("skills").key(id).key("cost").key(resource),
                    || {
                        let hint = did_you_mean(resource, owned.resources.iter().copied());
                        format!("no actor has a resource `{resource}`{hint}")
                    },
                );
            }
        }
    }
}

/// A game may keep stats of its own, so only one that resembles a stat of the rules is suspect.
fn misspelt_stats(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    const MOST_COMPARED: usize = 100;
    let mut seen = BTreeSet::new();
    for (id, actor) in &pack.actors {
        for stat in actor.stats.keys().filter(|stat| !rules.stats.is_read(stat)) {
            if seen.len() == MOST_COMPARED || !seen.insert(stat) {
                continue;
            }
            let synonym = SYNONYMS.iter().find(|(synonym, _)| synonym == stat);
            let resistances = rules
                .stats
                .read_names()
                .filter(|name| name.starts_with("res_"));
            let meant = match stat.strip_prefix("res_") {
                Some(kind) => closest(kind, resistances.map(|name| &name["res_".len()..]))
                    .map(|kind| format!("res_{kind}")),
                None => (synonym.map(|&(_, meant)| meant))
                    .or_else(|| closest(stat, BUILT_IN[1..].iter().copied()))
                    .map(str::to_owned),
            };
            if let Some(meant) = meant.filter(|meant| !actor.stats.contains_key(meant)) {
                checker.warn(
                    At::Root.key("actors").key(id).key("stats").key(stat),
                    || format!("no rule reads a stat `{stat}`; did you mean `{meant}`?"),
                );
            }
        }
    }
}

fn charts(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    for (id, chart) in &pack.charts {
        for attacker in chart.keys() {
            if pack
                .damage_types
                .get(attacker)
                .is_some_and(|kind| kind.chart.is_some())
            {
                continue;
            }
            checker.warn(At::Root.key("charts").key(id).key(attacker), || match rules
                .damage_types
                .find(attacker)
            {
                Some(_) => format!(
                    "this row is never read: set `chart = \"{id}\"` in `damage_types.{attacker}`"
                ),
                None => {
                    let hint = did_you_mean(attacker, rules.damage_types.ids());
                    format!("this row is never read: no damage type is called `{attacker}`{hint}")
                }
            });
        }
    }
}

/// An override that changes nothing would pass off the old figures as the new ones.
fn overridden_stat(path: &Path, rules: &Rules, checker: &mut Checker) {
    if let [
        Step::Key(section),
        Step::Key(id),
        Step::Key(table),
        Step::Key(stat),
    ] = &path.0[..]
        && matches!(table.as_str(), "stats" | "modifiers")
        && !rules.stats.is_read(stat)
    {
        checker.error(At::Root.key(section).key(id).key(table).key(stat), || {
            let hint = stat_hint(stat, rules);
            format!("no rule reads a stat `{stat}`, so setting it changes nothing{hint}")
        });
    }
}
