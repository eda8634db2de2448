//! Stats that are given, changed or read under a name that nothing else uses.

use std::collections::BTreeSet;

use super::actors::{Owned, each_actor};
use super::spelling::Speller;
use crate::gather::Gather;
use crate::pack::{At, Pack, closest, did_you_mean};
use crate::ruleset::check::Checker;
use crate::ruleset::stats::BUILT_IN;
use crate::ruleset::{Rules, traits};

/// The built-in stat that other games call `stat`.
fn synonym(stat: &str) -> Option<&'static str> {
    match stat.to_ascii_lowercase().as_str() {
        "hp" | "health" => Some("max_hp"),
        "attack" => Some("atk"),
        "defense" | "defence" => Some("def"),
        "speed" => Some("initiative"),
        "accuracy" => Some("acc"),
        "evasion" => Some("eva"),
        _ => None,
    }
}

pub(super) fn hint(stat: &str, rules: &Rules) -> String {
    match synonym(stat) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None => did_you_mean(stat, rules.stats.read_names()),
    }
}

pub(super) fn modified(pack: &Pack, rules: &Rules, owned: &Owned, checker: &mut Checker) {
    traits::each_holder(pack, &mut |at, _, keys| {
        for stat in keys.modifiers.keys() {
            if !rules.stats.is_read(stat) && !owned.stats.contains(stat.as_str()) {
                checker.warn(at.key("modifiers").key(stat), || {
                    let mut hint = hint(stat, rules);
                    if hint.is_empty() {
                        hint = did_you_mean(stat, owned.stats.iter().copied());
                    }
                    format!("no actor has a stat `{stat}`, and no rule reads it{hint}")
                });
            }
        }
    });
}

/// A game may keep stats of its own, so only one that resembles a stat of the rules is suspect.
pub(super) fn misspelt(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    const MOST_COMPARED: usize = 1_000;
    let read = rules.stats.read_names();
    let mut resisted = Speller::new(read.filter_map(|name| name.strip_prefix("res_")));
    // Dexterity is one slip from `def`, and too common to be taken for one.
    let mut seen = BTreeSet::from(["dex"]);
    each_actor(pack, |at, written| {
        let given = (written.stats.keys().map(|stat| ("stats", stat)))
            .chain(written.growth.keys().map(|stat| ("growth", stat)));
        for (key, stat) in given.filter(|(_, stat)| !rules.stats.is_read(stat)) {
            if seen.len() == MOST_COMPARED || !seen.insert(stat) {
                continue;
            }
            let meant = match stat.strip_prefix("res_") {
                Some(kind) => resisted.meant(kind).map(|kind| format!("res_{kind}")),
                None => synonym(stat)
                    .or_else(|| closest(stat, BUILT_IN[1..].iter().copied()))
                    .map(str::to_owned),
            };
            let is_given = |meant: &String| match key {
                "stats" => written.stats.contains_key(meant),
                _ => written.growth.contains_key(meant),
            };
            if let Some(meant) = meant.filter(|meant| !is_given(meant)) {
                checker.warn(at.key(key).key(stat), || {
                    format!("no rule reads a stat `{stat}`; did you mean `{meant}`?")
                });
            }
        }
    });
}

/// A damage type's defenses may be stats that nobody has yet, unless they resemble one that is in use.
pub(super) fn of_damage_types(pack: &Pack, rules: &Rules, owned: &Owned, checker: &mut Checker) {
    let mut modified = Vec::new();
    traits::each_holder(pack, &mut |_, _, keys| {
        modified.extend(keys.modifiers.keys())
    });
    let in_use: BTreeSet<_> = (owned.stats.iter().chain(&BUILT_IN[1..]).copied())
        .chain(
            modified
                .into_iter()
                .chain(pack.stats.keys())
                .map(String::as_str),
        )
        .gather();
    // `res_night` is no slip for the `res_light` of another damage type.
    let is_taken = |stat: &str| {
        let kind = stat.strip_prefix("res_");
        kind.is_some_and(|kind| rules.damage_types.find(kind).is_some())
            && rules.stats.is_read(stat)
    };
    let mut speller = Speller::new(in_use.iter().copied().filter(|stat| !is_taken(stat)));
    for (id, kind) in &pack.damage_types {
        for (key, stat) in [
            ("attack", &kind.attack),
            ("defense", &kind.defense),
            ("resistance", &kind.resistance),
        ] {
            let Some(stat) = stat.as_deref().filter(|stat| !in_use.contains(stat)) else {
                continue;
            };
            let hint = match synonym(stat).or_else(|| speller.meant(stat)) {
                Some(meant) => format!("; did you mean `{meant}`?"),
                None if key == "attack" && !pack.actors.is_empty() => ", so it adds nothing".into(),
                None => continue,
            };
            checker.warn(At::Root.key("damage_types").key(id).key(key), || {
                format!("no actor has a stat `{stat}`{hint}")
            });
        }
    }
}
