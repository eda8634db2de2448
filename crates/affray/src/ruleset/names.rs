//! Stats and resources are declared by being used. This finds their names, so that formulas and effects
//! can then refer to them by index.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::check::Checker;
use super::stats::StatNames;
use super::{Catalog, ResourceId, Rules};
use crate::pack::{At, Member, Pack};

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
