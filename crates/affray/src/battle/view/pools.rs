//! What an actor can draw on: its own resources, those of its statuses, its team and the field, and items.

use super::View;
use crate::battle::BattleDefinition;
use crate::battle::state::{ActorId, Holder, Number, Pool, Site, Via};
use crate::ruleset::resource::{Resource, position_among};
use crate::ruleset::{ItemIndex, ResourceId};

/// One resource of one holder.
#[derive(Clone, Copy)]
pub(crate) struct PoolRef<'a> {
    pub site: Site,
    pub position: usize,
    pub resource: &'a Resource,
}

impl PoolRef<'_> {
    /// Whose it is, if it is kept with a fighter.
    #[inline(always)]
    pub fn fighter(self) -> Option<ActorId> {
        match self.site {
            Site {
                holder: Holder::Actor(actor),
                via: Via::Itself,
            } => Some(actor),
            _ => None,
        }
    }
}

impl BattleDefinition {
    #[inline(always)]
    pub(crate) fn own_pool(&self, actor: ActorId, id: ResourceId) -> Option<PoolRef<'_>> {
        let own = &self[actor].blueprint.traits.resources;
        position_among(own, id).map(|position| PoolRef {
            site: Holder::Actor(actor).into(),
            position,
            resource: &own[position],
        })
    }
}

impl<'a> View<'a> {
    /// The nearest with this name. Of several statuses that have it, that at `near` is meant.
    #[inline(always)]
    pub(crate) fn find_pool(
        self,
        actor: ActorId,
        id: ResourceId,
        near: Site,
    ) -> Option<PoolRef<'a>> {
        self.definition
            .own_pool(actor, id)
            .or_else(|| self.find_further_pool(actor, id, near))
    }

    #[inline(never)]
    fn find_further_pool(self, actor: ActorId, id: ResourceId, near: Site) -> Option<PoolRef<'a>> {
        let mut found = None;
        self.each_traits(actor, |traits, held| {
            if (found.is_none() || held.site == near)
                && !matches!(held.site.via, Via::Skill(_))
                && let Some(position) = position_among(&traits.resources, id)
            {
                found = Some(PoolRef {
                    site: held.site,
                    position,
                    resource: &traits.resources[position],
                });
            }
        });
        found
    }

    /// Without its holder's.
    pub(crate) fn resource_name(self, id: ResourceId) -> String {
        let name = self.definition.rules().resources.id(id).unwrap_or("hp");
        name.rsplit('.').next().unwrap_or(name).into()
    }

    pub(crate) fn pools_at(self, site: Site) -> impl Iterator<Item = PoolRef<'a>> {
        let resources = self
            .definition
            .traits_at(site)
            .into_iter()
            .flat_map(|traits| &traits.resources);
        resources
            .enumerate()
            .map(move |(position, resource)| PoolRef {
                site,
                position,
                resource,
            })
    }

    /// Its own, and then those of its statuses.
    pub(crate) fn pools_of(self, holder: Holder) -> impl Iterator<Item = PoolRef<'a>> {
        let statuses = self.state.statuses_of(holder).iter();
        let sites = statuses.map(move |held| held.at(holder).site);
        std::iter::once(holder.into())
            .chain(sites)
            .flat_map(move |site| self.pools_at(site))
    }

    #[inline(always)]
    pub(crate) fn pool(self, at: PoolRef) -> Pool {
        if let Some(&own) = at
            .fighter()
            .and_then(|actor| self.state.pool(actor, at.position))
        {
            return own;
        }
        let change = |number: fn(u32) -> Number| {
            self.state.numbers.get(at.site, number(at.position as u32)) as i32
        };
        Pool {
            amount: at.resource.start + change(Number::Amount),
            max: at.resource.max + change(Number::Max),
            refresh: at.resource.refresh,
        }
    }

    /// The items that an actor has on it, each with its position among those that it began with.
    pub(crate) fn carried(self, actor: ActorId) -> impl Iterator<Item = (u32, ItemIndex, i32)> {
        let listed = (0..).zip(&self.definition[actor].blueprint.carries);
        listed.map(move |(position, &(item, count))| {
            let change = self
                .state
                .numbers
                .get(Holder::Actor(actor).into(), Number::Carried(position));
            (position, item, count + change as i32)
        })
    }

    /// Those on it, and its team's.
    pub(crate) fn count_items(self, actor: ActorId, item: ItemIndex) -> i64 {
        let own = self
            .carried(actor)
            .find(|own| own.1 == item)
            .map_or(0, |own| own.2);
        i64::from(own) + i64::from(self.state.in_stock(self.state[actor].team, item))
    }
}
