//! The `[renamed]` table, checked.

use super::Rules;
use super::check::Checker;
use crate::gather::Gather;
use crate::pack::{At, Map, Pack, Renamed};

/// The id that an old one has come to, through however many renamings. `None` when they go round in a circle.
pub(crate) fn latest<'a>(renamed: &'a Map<String>, old: &'a str) -> Option<&'a str> {
    let ids = std::iter::successors(Some(old), |&id| renamed.get(id).map(String::as_str));
    ids.take(LONGEST_CHAIN + 1)
        .find(|&id| !renamed.contains_key(id))
}

const LONGEST_CHAIN: usize = 100;

impl Renamed {
    /// Each section, with what an entry of it is called.
    pub(crate) fn sections(&self) -> [(&'static str, &'static str, &Map<String>); 10] {
        [
            ("actors", "actor", &self.actors),
            ("skills", "skill", &self.skills),
            ("items", "item", &self.items),
            ("equipment", "equipment", &self.equipment),
            ("abilities", "ability", &self.abilities),
            ("statuses", "status", &self.statuses),
            ("currencies", "currency", &self.currencies),
            ("regions", "region", &self.regions),
            ("stats", "stat", &self.stats),
            ("resources", "resource", &self.resources),
        ]
    }
}

pub(super) fn check(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    let (at, sections) = (
        At::Root.key("renamed"),
        pack.renamed.iter().flat_map(Renamed::sections),
    );
    for (section, kind, renamed) in sections.filter(|own| !own.2.is_empty()) {
        let ids: std::collections::BTreeSet<&str> = match section {
            "actors" => rules.actors.ids().gather(),
            "skills" => rules.skills.ids().gather(),
            "items" => rules.items.ids().gather(),
            "equipment" => rules.equipment.ids().gather(),
            "abilities" => rules.abilities.ids().gather(),
            "statuses" => rules.statuses.ids().gather(),
            "currencies" => rules.currencies.ids().gather(),
            "regions" => pack.regions.keys().map(String::as_str).gather(),
            "stats" => rules.stats.names().gather(),
            _ => rules.resources.ids().gather(),
        };
        let at = at.key(section);
        for (old, next) in renamed {
            let at = at.key(old);
            match latest(renamed, old) {
                _ if ids.contains(old.as_str()) => checker.error(at, || {
                    format!("the pack still has the {kind} `{old}`, so a save could mean either; write the old id first, as in `old = \"new\"`")
                }),
                None => checker.error(at, || {
                    format!("renaming `{old}` comes to no end within {LONGEST_CHAIN} steps")
                }),
                Some(new) if new == next && !ids.contains(new) => {
                    checker.unknown(at, kind, new, ids.iter().copied())
                }
                Some(_) => {}
            }
        }
    }
}
