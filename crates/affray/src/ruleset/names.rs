//! Stats and resources are declared by being used. This finds their names, so that formulas and effects
//! can then refer to them by index.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::check::Checker;
use super::formula::Surroundings;
use super::stats::StatNames;
use super::traits::each_holder;
use super::{Catalog, Handle, ResourceId, Rules};
use crate::gather::Gather;
use crate::pack::{At, Member, Pack, Team};

/// Names that are declared by being used, of each kind.
#[derive(Default)]
pub(super) struct Declared {
    stats: BTreeSet<String>,
    resources: BTreeSet<String>,
    tags: BTreeSet<String>,
}

impl Declared {
    /// Declares them in rules that have compiled no entry yet.
    pub fn add_to(&self, rules: &mut Rules) {
        fn joined<H: Handle, T>(own: &Catalog<H, T>, more: &BTreeSet<String>) -> Catalog<H, T> {
            let own = own.ids().map(String::from);
            Catalog::with_ids(&own.chain(more.iter().cloned()).gather::<BTreeSet<_>>())
        }
        let Self {
            stats,
            resources,
            tags,
        } = self;
        for name in stats {
            rules.stats.add(name);
        }
        if !resources.is_empty() {
            rules.resources = joined(&rules.resources, resources);
            rules.resources.items = rules.resources.ids().map(|_| false.into()).collect();
        }
        if !tags.is_empty() {
            rules.tags = joined(&rules.tags, tags);
        }
    }
}

#[cfg(feature = "toml")]
impl Declared {
    /// Those of `words` that a pack declares. The engine's own stats need no declaring.
    pub fn among<'a>(words: impl IntoIterator<Item = &'a str>, rules: &Rules) -> Self {
        let mut found = Self::default();
        for word in words {
            let is_stat = (rules.stats.find(word)).is_some_and(|stat| !stat.is_built_in());
            let is_resource = rules.resources.find(word).is_some();
            found.stats.extend(is_stat.then(|| word.into()));
            found.resources.extend(is_resource.then(|| word.into()));
            found
                .tags
                .extend(rules.tags.find(word).map(|_| word.into()));
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.stats.is_empty() && self.resources.is_empty() && self.tags.is_empty()
    }

    /// Whether `rules` declare a name that `other` do not, or not as the same kind.
    pub fn has_new(rules: &Rules, other: &Rules) -> bool {
        (rules.stats.names()).any(|name| other.stats.find(name).is_none())
            || (rules.resources.ids()).any(|name| other.resources.find(name).is_none())
            || rules.tags.ids().any(|name| other.tags.find(name).is_none())
    }
}

fn members(pack: &Pack) -> impl Iterator<Item = &Member> {
    let teams = pack
        .encounters
        .values()
        .flat_map(|encounter| &encounter.teams);
    let party = pack
        .party
        .iter()
        .flat_map(|party| party.members.iter().chain(&party.reserves));
    teams.flat_map(Team::everyone).chain(party)
}

pub(super) fn resources(pack: &Pack) -> Catalog<ResourceId, AtomicBool> {
    let mut names = BTreeSet::new();
    each_holder(pack, &mut |_, holder, keys| {
        for name in keys.resources.keys() {
            names.insert(name.clone());
            names.extend(holder.map(|holder| format!("{holder}.{name}")));
        }
    });
    // Actors that are built at run time may be the only ones who have what a skill spends.
    let changes = (pack.equipment.values().map(|own| &own.changes))
        .chain(pack.abilities.values().map(|own| &own.changes));
    let spent = changes
        .chain([&pack.skills])
        .flat_map(|skills| skills.values())
        .flat_map(|skill| skill.cost.keys())
        .filter(|&name| name != "hp");
    names.extend(
        members(pack)
            .flat_map(|member| member.resources.keys())
            .chain(spent)
            .cloned(),
    );
    let mut catalog = Catalog::with_ids(&names);
    catalog.items = catalog.ids().map(|_| false.into()).collect();
    catalog
}

impl Rules {
    /// The index of a resource that a formula or an effect uses: its holder's own, where that has one by this name.
    pub(super) fn resource_of(&self, place: &Surroundings, name: &str) -> Option<ResourceId> {
        let plain = self.resources.find(name)?;
        self.resources[plain].store(true, Ordering::Relaxed);
        let own = (place.holder.as_ref())
            .and_then(|holder| self.resources.find(&format!("{holder}.{name}")));
        own.or(Some(plain))
    }

    pub(super) fn is_used(&self, resource: &str) -> bool {
        self.resources
            .find(resource)
            .is_some_and(|id| self.resources[id].load(Ordering::Relaxed))
    }
}

pub(super) fn stats(pack: &Pack, names: &mut StatNames, checker: &mut Checker) {
    for name in pack.stats.keys() {
        names.read(At::Root.key("stats").key(name), name, checker);
    }
    each_holder(pack, &mut |at, _, keys| {
        for name in keys.modifiers.keys() {
            names.changed(at.key("modifiers").key(name), name, checker);
        }
    });
    for name in members(pack).flat_map(|member| member.modifiers.keys()) {
        names.add(name);
    }
    let actors = pack
        .actors
        .values()
        .map(|actor| (&actor.stats, &actor.growth));
    for (stats, growth) in actors.chain(members(pack).map(|member| (&member.stats, &member.growth)))
    {
        for name in stats.keys().chain(growth.keys()) {
            names.add(name);
        }
    }
}
