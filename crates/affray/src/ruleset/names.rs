//! Stats and resources are declared by being used. This finds their names, so that formulas and effects
//! can then refer to them by index.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::check::Checker;
use super::stats::StatNames;
use super::{Catalog, Handle, ResourceId, Rules};
use crate::pack::{At, Member, Pack};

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
            Catalog::with_ids(&own.chain(more.iter().cloned()).collect::<BTreeSet<_>>())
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
    teams
        .flat_map(|team| team.members.iter().chain(&team.bench))
        .chain(party)
}

pub(super) fn resources(pack: &Pack) -> Catalog<ResourceId, AtomicBool> {
    let owned = (pack.actors.values().map(|actor| &actor.resources))
        .chain(members(pack).map(|member| &member.resources));
    // Actors that are built at run time may be the only ones who have what a skill spends.
    let spent = pack.skills.values().flat_map(|skill| skill.cost.keys());
    let mut catalog = Catalog::with_ids(
        owned
            .flat_map(|resources| resources.keys())
            .chain(spent)
            .collect::<BTreeSet<_>>(),
    );
    catalog.items = catalog.ids().map(|_| false.into()).collect();
    catalog
}

impl Rules {
    /// The index of a resource that a formula or an effect uses.
    pub(super) fn note_used(&self, resource: &str) -> Option<ResourceId> {
        self.resources
            .find(resource)
            .inspect(|&id| self.resources[id].store(true, Ordering::Relaxed))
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
    let statuses = pack
        .statuses
        .iter()
        .map(|(id, status)| ("statuses", id, &status.modifiers));
    let equipment = pack
        .equipment
        .iter()
        .map(|(id, piece)| ("equipment", id, &piece.modifiers));
    for (section, id, modifiers) in statuses.chain(equipment) {
        for name in modifiers.keys() {
            names.changed(
                At::Root.key(section).key(id).key("modifiers").key(name),
                name,
                checker,
            );
        }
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
