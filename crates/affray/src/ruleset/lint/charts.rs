//! Chart entries that no hit can reach.

use std::collections::{BTreeMap, BTreeSet};

use super::actors::{Owned, each_actor};
use super::spelling::Speller;
use crate::pack::{At, Pack, did_you_mean};
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;

pub(super) fn rows(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    for (id, chart) in &pack.charts {
        for attacker in chart.rows.keys() {
            let read = (pack.damage_types.get(attacker)).and_then(|kind| kind.chart.as_ref());
            // An unknown chart is an error of its own.
            if read.is_some_and(|read| read == id || !pack.charts.contains_key(read)) {
                continue;
            }
            checker.warn(At::Root.key("charts").key(id).key(attacker), || {
                let cause = if let Some(read) = read {
                    format!("`damage_types.{attacker}` reads the chart `{read}`")
                } else if rules.damage_types.find(attacker).is_some() {
                    format!("set `chart = \"{id}\"` in `damage_types.{attacker}`")
                } else {
                    let hint = did_you_mean(attacker, rules.damage_types.ids());
                    format!("no damage type is called `{attacker}`{hint}")
                };
                format!("this row is never read: {cause}")
            });
        }
    }
}

/// A chart may list types that nobody has yet, and an actor may have types that no chart lists. Only
/// where the two are one slip apart is either suspect, and then the one that nothing else vouches for.
pub(super) fn types(pack: &Pack, rules: &Rules, owned: &Owned, checker: &mut Checker) {
    let mut mentions = BTreeMap::<&str, usize>::new();
    let rows = pack.charts.values().flat_map(|chart| chart.rows.values());
    for column in rows.flat_map(|row| row.keys()) {
        *mentions.entry(column).or_default() += 1;
    }
    let is_vouched_for =
        |column: &str| owned.types.contains(column) || rules.damage_types.find(column).is_some();

    let mut speller = Speller::new(owned.types.iter().copied());
    let mut seen = BTreeSet::new();
    for (id, chart) in &pack.charts {
        for (attacker, row) in &chart.rows {
            for column in row.keys().map(String::as_str) {
                if !is_vouched_for(column)
                    && seen.insert(column)
                    && let Some(meant) = speller.meant(column)
                    && !row.contains_key(meant)
                    && (mentions[column] == 1 || !mentions.contains_key(meant))
                {
                    checker.warn(
                        At::Root.key("charts").key(id).key(attacker).key(column),
                        || format!("no actor has a type `{column}`; did you mean `{meant}`?"),
                    );
                }
            }
        }
    }

    let columns = mentions.keys().copied();
    let mut speller = Speller::new(columns.filter(|column| is_vouched_for(column)));
    let mut seen = BTreeSet::new();
    each_actor(pack, |at, written| {
        for (index, kind) in written.types.iter().enumerate() {
            if !mentions.contains_key(kind.as_str())
                && rules.damage_types.find(kind).is_none()
                && seen.insert(kind)
                && let Some(meant) = speller.meant(kind)
            {
                checker.warn(at.key("types").index(index), || {
                    format!("no chart lists a type `{kind}`; did you mean `{meant}`?")
                });
            }
        }
    });
}
