//! Costs that cannot be paid.

use std::collections::BTreeSet;

use super::actors::{Owned, each_actor};
use crate::gather::Gather;
use crate::limits;
use crate::pack::{At, Pack, closest, did_you_mean};
use crate::ruleset::check::Checker;

/// The resources that the pack's rules use.
pub(super) fn spent(pack: &Pack) -> BTreeSet<&str> {
    let costs = pack.skills.values().flat_map(|skill| skill.cost.keys());
    costs.map(String::as_str).gather()
}

pub(super) fn that_nobody_has(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    for (id, skill) in &pack.skills {
        for resource in skill.cost.keys() {
            if !owned.resources.contains(resource.as_str()) && resource != "hp" {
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

pub(super) fn that_a_user_lacks(pack: &Pack, owned: &Owned, checker: &mut Checker) {
    each_actor(pack, |at, written| {
        let Some(user) = written.id.or(written.base) else {
            return;
        };
        let base = written.base.and_then(|base| pack.actors.get(base));
        let pools = [Some(written.resources), base.map(|base| &base.resources)];
        // An actor may be a template, whose members bring the resource.
        let has = |name: &str| {
            pools.iter().flatten().any(|pool| pool.contains_key(name))
                || owned.lent_resources.contains(name)
                || !written.is_member && owned.added_resources.contains(&(user, name))
        };
        let mut seen = BTreeSet::new();
        for (index, id) in written.skills.iter().enumerate().take(limits::LIST) {
            let Some(skill) = pack.skills.get(id).filter(|_| seen.insert(id)) else {
                continue;
            };
            // Stopping at the first that it lacks bounds the search by the resources that it has.
            let lacked = (skill.cost.iter().take(limits::LIST))
                .find(|&(name, amount)| amount.as_whole() != Some(0) && !has(name));
            if let Some((name, _)) = lacked
                && owned.resources.contains(name.as_str())
            {
                checker.warn(at.key("skills").index(index), || {
                    let own = pools.iter().flatten().flat_map(|pool| pool.keys());
                    let hint = closest(name, own.map(String::as_str))
                        .map(|own| format!("; did you mean that for its `{own}`?"));
                    let hint = hint.unwrap_or_default();
                    format!("`{user}` can never use `{id}`: it has no resource `{name}`{hint}")
                });
            }
        }
    });
}
