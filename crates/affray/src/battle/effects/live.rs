//! Keeps up to date what hangs on a formula: modifiers, the maxima of resources, and statuses that last while something holds.

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Holder, Site};
use crate::battle::view::View;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::stats::StatId;

impl View<'_> {
    /// A status over an actor that is to end. One of a team or the field is asked of the first actor there.
    fn lapsed(self, actor: ActorId) -> Option<Site> {
        self.statuses_over(actor).find_map(|(holder, instance)| {
            let status = self.rules_of(instance.status);
            let (condition, held) = (status.lasts_while.as_ref()?, instance.at(holder));
            let is_asked =
                holder == Holder::Actor(actor) || self.first_under(holder) == Some(actor);
            (is_asked
                && !self
                    .reckon_in(&held.into(), condition, actor, actor)
                    .is_true())
            .then_some(held.site)
        })
    }
}

impl Engine<'_> {
    /// Follows any change to an actor that a formula could read.
    #[inline(always)]
    pub(crate) fn keep_up(&mut self, actor: ActorId) {
        if self.state[actor].extras.any(Extras::KEPT_UP) {
            self.aside().follow_change(actor);
        }
    }

    #[inline(never)]
    fn follow_change(&mut self, actor: ActorId) {
        let is_observed = self.state[actor].extras.any(Extras::OBSERVED);
        self.refresh_live(actor);
        for other in self.state.actors().take_while(|_| is_observed) {
            if other != actor && self.state[other].extras.any(Extras::OBSERVES) {
                self.refresh_live(other);
            }
        }
    }

    /// Follows a change that is nobody's own, such as the round or who stands.
    #[inline(always)]
    pub(crate) fn keep_all_up(&mut self) {
        if self
            .state
            .broadcast
            .any(Extras::SOMEONE_IS_LIVE | Extras::GROUND)
        {
            self.aside().refresh_all();
        }
    }

    #[inline(never)]
    fn refresh_all(&mut self) {
        self.refresh_zones();
        self.state
            .actors()
            .for_each(|actor| self.refresh_live(actor));
    }

    #[inline(never)]
    fn refresh_live(&mut self, actor: ActorId) {
        if !self.state[actor].extras.any(Extras::LIVE) {
            return;
        }
        // Counted out, since a trigger may bring a status back as fast as it goes.
        for _ in 0..self.view().statuses_over(actor).count() {
            let Some(site) = self.view().lapsed(actor) else {
                break;
            };
            self.remove_status_at(site);
        }
        let (view, _, scratch) = self.parts();
        let first = scratch.stats.len();
        view.each_traits(actor, |traits, _| {
            scratch
                .stats
                .extend(traits.live.iter().map(|live| live.stat))
        });
        // That may cost HP, which the others may read.
        scratch.stats[first..].sort_unstable_by_key(|&stat| (stat != StatId::MAX_HP, stat));
        let (mut has_changed, mut feeds_derived, mut last) = (false, false, None);
        for index in first..self.scratch.stats.len() {
            let stat = self.scratch.stats[index];
            if last.replace(stat) != Some(stat) {
                let before = self.view().stat(actor, stat);
                self.refresh_stat(actor, stat);
                has_changed |= before != self.view().stat(actor, stat);
                feeds_derived |= self.definition.rules().stat_rules.feeds_derived(stat);
            }
        }
        self.scratch.stats.truncate(first);
        if has_changed {
            self.refresh_dependants(actor, feeds_derived);
        }
    }

    #[inline(never)]
    pub(crate) fn refresh_maxima(&mut self, actor: ActorId) {
        for (position, resource) in self.definition[actor]
            .blueprint
            .traits
            .resources
            .iter()
            .enumerate()
        {
            if resource.max_formula.is_some() {
                let view = self.view();
                let (max, _) = resource
                    .bounds(|formula| formula.of_stats(&|stat| view.stat(actor, stat)).round());
                let pool = self.state.pool_mut(actor, position);
                (pool.max, pool.amount) = (max, pool.amount.min(max));
            }
        }
    }
}
