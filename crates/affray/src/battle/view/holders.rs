//! All that acts on an actor: its own traits, and those of its statuses, the skill that it is using, its team and the field.

use super::{Found, View};
use crate::battle::state::{ActorId, Held, Holder, Site, StatusInstance, Via};
use crate::pack::{HeldBy, Occasion, Stacking, Timing};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Group;
use crate::ruleset::skill::status::Status;
use crate::ruleset::skill::trigger::Trigger;
use crate::ruleset::space::geometry::Band;
use crate::ruleset::traits::Traits;
use crate::ruleset::{Bearer, StatusId};

/// A trigger, with who would fire it and where it is held.
#[derive(Clone, Copy)]
pub(crate) struct Listener {
    pub owner: ActorId,
    pub held: Held,
    pub position: u32,
}

impl StatusInstance {
    #[inline(always)]
    pub(crate) fn at(&self, holder: Holder) -> Held {
        let site = Site {
            holder,
            via: Via::Status(self.status, self.copy),
        };
        Held {
            site,
            potency: self.potency,
            source: self.source,
        }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn rules_of(self, status: StatusId) -> &'a Status {
        &self.definition.rules().statuses[status]
    }

    /// Who gets a status that is given to an actor.
    #[inline(always)]
    pub(crate) fn holder_for(self, actor: ActorId, status: StatusId) -> Holder {
        match self.rules_of(status).held_by {
            HeldBy::Actor => Holder::Actor(actor),
            HeldBy::Team => Holder::Team(self.state[actor].team),
            HeldBy::Field => Holder::Field,
        }
    }

    pub(crate) fn holders_over(self, actor: ActorId) -> [Holder; 3] {
        [
            Holder::Actor(actor),
            Holder::Team(self.state[actor].team),
            Holder::Field,
        ]
    }

    /// The first standing actor, in this round's order, on whom it acts.
    pub(crate) fn first_under(self, holder: Holder) -> Option<ActorId> {
        let mut actors = self.state.order.actors();
        actors.find(|&actor| self.state[actor].is_standing() && self.state.covers(holder, actor))
    }

    /// Whether an actor stands outside a status of its team's or the field's, being immune to it.
    #[inline(always)]
    pub(crate) fn is_sheltered(self, actor: ActorId, status: StatusId) -> bool {
        (self.definition[actor].blueprint.traits.immune_to)
            .contains(status, self.definition.rules())
    }

    /// Its own, its team's and the field's.
    pub(crate) fn statuses_over(
        self,
        actor: ActorId,
    ) -> impl Iterator<Item = (Holder, &'a StatusInstance)> {
        let count = if self.state[actor].extras.any(Extras::SHARES) {
            3
        } else {
            1
        };
        let holders = self.holders_over(actor).into_iter().take(count);
        holders.flat_map(move |holder| {
            self.state
                .statuses_of(holder)
                .iter()
                .map(move |held| (holder, held))
        })
    }

    /// Where the status at a site is among its holder's.
    #[inline]
    pub(crate) fn position_at(self, Site { holder, via }: Site) -> Option<usize> {
        let Via::Status(status, copy) = via else {
            return None;
        };
        self.state
            .statuses_of(holder)
            .iter()
            .position(|held| (held.status, held.copy) == (status, copy))
    }

    /// What would tell a new status from the others of its kind that a holder has, or make it one of them.
    pub(crate) fn copy_for(self, holder: Holder, new: &StatusInstance) -> u16 {
        let (rules, held) = (self.rules_of(new.status), self.state.statuses_of(holder));
        match rules.stacking {
            Stacking::Independent => (0..)
                .find(|&copy| {
                    held.iter()
                        .all(|own| (own.status, own.copy) != (new.status, copy))
                })
                .unwrap_or(0),
            _ if rules.is_per_source => new.source.map_or(0, |source| source.0 + 1),
            _ => 0,
        }
    }

    /// With their [bits](crate::ruleset::Rules::type_bit).
    #[inline(always)]
    pub(crate) fn types_of(self, (actor, fighter): Found) -> (&'a [String], u64) {
        if fighter.extras.any(Extras::ALTERED)
            && let Some((types, bits)) = self.given_types(actor)
        {
            return (types, *bits);
        }
        let blueprint = &self.definition[actor].blueprint;
        (&blueprint.types, blueprint.type_bits)
    }

    #[cold]
    fn given_types(self, actor: ActorId) -> Option<&'a (Box<[String]>, u64)> {
        let mut latest_first = self.state.statuses_of(Holder::Actor(actor)).iter().rev();
        latest_first.find_map(|held| self.rules_of(held.status).types.as_ref())
    }

    #[inline(always)]
    pub(crate) fn is_suppressed(self, actor: ActorId, bearer: Bearer) -> bool {
        self.state[actor].extras.any(Extras::ALTERED) && self.has_suppressor(actor, bearer)
    }

    #[inline(never)]
    fn has_suppressor(self, actor: ActorId, bearer: Bearer) -> bool {
        self.statuses_over(actor).any(|(holder, held)| {
            self.rules_of(held.status).suppresses.contains(&bearer)
                && (holder == Holder::Actor(actor) || !self.is_sheltered(actor, held.status))
        })
    }

    /// From any source.
    #[inline]
    pub(crate) fn position_of_status(self, holder: Holder, status: StatusId) -> Option<usize> {
        self.state
            .statuses_of(holder)
            .iter()
            .position(|held| held.status == status)
    }

    /// In the order in which their triggers answer.
    #[inline(always)]
    pub(crate) fn each_traits(self, actor: ActorId, visit: impl FnMut(&'a Traits, Held)) {
        self.each_traits_among(actor, self.state[actor].extras.any(Extras::SHARES), visit);
    }

    #[inline(always)]
    pub(crate) fn each_traits_among(
        self,
        actor: ActorId,
        may_share: bool,
        mut visit: impl FnMut(&'a Traits, Held),
    ) {
        let holder = Holder::Actor(actor);
        visit(
            &self.definition[actor].blueprint.traits,
            Site::from(holder).into(),
        );
        for instance in self.state.statuses_of(holder) {
            let status = self.rules_of(instance.status);
            visit(&status.traits, instance.at(holder));
        }
        if may_share {
            self.each_shared_traits(actor, &mut visit);
        }
    }

    #[inline(never)]
    fn each_shared_traits(self, actor: ActorId, visit: &mut dyn FnMut(&'a Traits, Held)) {
        if let Some(tile) = self.tile_under(actor) {
            visit(&tile.traits, Held::default());
        }
        let [own, team, field] = self.holders_over(actor);
        let using = self.state[actor].using.map(|skill| Site {
            holder: own,
            via: Via::Skill(skill),
        });
        for site in using.into_iter().chain([team.into(), field.into()]) {
            self.definition
                .traits_at(site)
                .into_iter()
                .for_each(|traits| visit(traits, site.into()));
            for instance in self
                .state
                .statuses_of(site.holder)
                .iter()
                .take_while(|_| site.holder != own)
            {
                let status = self.rules_of(instance.status);
                if !self.is_sheltered(actor, instance.status) {
                    visit(&status.traits, instance.at(site.holder));
                }
            }
        }
    }

    /// The triggers that answer what happens to `subject`: its own, and then those of whoever watches it.
    #[inline(always)]
    pub(crate) fn each_listener(
        self,
        on: Occasion,
        timing: Timing,
        subject: ActorId,
        mut visit: impl FnMut(Listener, &'a Trigger),
    ) {
        let extras = self.state[subject].extras;
        if !extras.any(Extras::trigger(on)) {
            return;
        }
        self.each_listener_of(subject, on, timing, subject, &mut visit);
        if extras.any(Extras::WATCHED) && self.definition.moments.is_watched(on, timing) {
            self.each_watcher(on, timing, subject, &mut visit);
        }
    }

    #[inline(never)]
    fn each_watcher(
        self,
        on: Occasion,
        timing: Timing,
        subject: ActorId,
        visit: &mut dyn FnMut(Listener, &'a Trigger),
    ) {
        for owner in self.state.order.actors() {
            let fighter = &self.state[owner];
            if fighter.extras.any(Extras::WATCHES) && fighter.is_standing() && owner != subject {
                self.each_listener_of(owner, on, timing, subject, &mut |listener, trigger| {
                    visit(listener, trigger)
                });
            }
        }
    }

    #[inline(always)]
    pub(crate) fn each_listener_of(
        self,
        owner: ActorId,
        on: Occasion,
        timing: Timing,
        subject: ActorId,
        visit: &mut impl FnMut(Listener, &'a Trigger),
    ) {
        let relation = if owner == subject {
            Group::USER
        } else {
            self.relation(owner, subject)
        };
        let extras = self.state[owner].extras;
        self.each_traits_among(
            owner,
            extras.any(Extras::SHARES) || self.definition.shared_moments.has(on, timing),
            #[inline(always)]
            |traits, held| {
                if !traits.moments.has(on, timing) {
                    return;
                }
                for (position, trigger) in (0..).zip(&traits.triggers) {
                    if (trigger.on, trigger.timing) == (on, timing)
                        && trigger.of.overlaps(relation)
                        && !(extras.any(Extras::ALTERED)
                            && self.has_suppressor(owner, trigger.bearer))
                        && (!trigger.is_of_source || held.source == Some(subject))
                        && trigger
                            .within
                            .is_none_or(|distance| self.is_within(owner, subject, distance))
                    {
                        visit(
                            Listener {
                                owner,
                                held,
                                position,
                            },
                            trigger,
                        );
                    }
                }
            },
        );
    }

    /// Whether a trigger of the actor's own answers this when it happens to someone else.
    pub(crate) fn watches(self, actor: ActorId, on: Occasion) -> bool {
        let own = self.definition.actors.get(actor.index());
        let mut triggers = own.iter().flat_map(|own| &own.blueprint.traits.triggers);
        triggers.any(|trigger| trigger.on == on && trigger.of != Group::USER)
    }

    /// Where there are no positions, everyone is.
    pub(crate) fn is_within(self, one: ActorId, other: ActorId, distance: i32) -> bool {
        !self.definition.has_positions
            || Band::up_to(distance).spans(self.state[one].spot, self.state[other].spot)
    }

    #[inline(always)]
    pub(crate) fn is_prevented(self, actor: ActorId) -> bool {
        let fighter = &self.state[actor];
        (!fighter.statuses.is_empty() || fighter.extras.any(Extras::SHARES))
            && self.preventer(actor).is_some()
    }

    /// A status that keeps an actor from acting.
    #[inline(never)]
    pub(crate) fn preventer(self, actor: ActorId) -> Option<StatusId> {
        let first = |holder| {
            let mut all = self
                .state
                .statuses_of(holder)
                .iter()
                .map(|held| held.status);
            all.find(|&status| {
                self.rules_of(status).prevents_action
                    && (holder == Holder::Actor(actor) || !self.is_sheltered(actor, status))
            })
        };
        match first(Holder::Actor(actor)) {
            None if !self.state.shared.is_empty() => {
                first(Holder::Team(self.state[actor].team)).or_else(|| first(Holder::Field))
            }
            own => own,
        }
    }

    pub(crate) fn is_immune(self, actor: ActorId, status: StatusId) -> bool {
        let mut is_immune = false;
        self.each_traits(actor, |traits, _| {
            is_immune |= traits.immune_to.contains(status, self.definition.rules())
        });
        is_immune
    }
}
